//! Choosing which buildings and entities are selected together.

use super::state::{Editor, Selection};
use crate::edit::command::things::{Name, Thing};
use crate::edit::primitives::area::Combine;
use crate::edit::primitives::entities;
use crate::edit::primitives::group::Member;

fn is_poi(editor: &Editor, thing: &Thing) -> bool {
    matches!(thing, Thing::Instance(path) if path.len() == 1 && editor.world().poi(path[0]).is_some())
}

/// Whether one or more POIs are selected.
pub fn are_pois(editor: &Editor) -> bool {
    editor.selected_paths().first().is_some_and(|path| is_poi(editor, &Thing::Instance(path.clone())))
}

/// The selected buildings and entities, or POIs.
pub fn things(editor: &Editor) -> Vec<Thing> {
    let buildings = editor.selected_paths().iter().cloned().map(Thing::Instance);
    buildings.chain(editor.selected_refs().iter().cloned().map(Thing::Entity)).collect()
}

pub fn names(editor: &Editor) -> Vec<Name> {
    things(editor).into_iter().map(Name::from).collect()
}

pub fn count(editor: &Editor) -> usize {
    editor.selected_paths().len() + editor.selected_refs().len()
}

pub fn contains(editor: &Editor, thing: &Thing) -> bool {
    match thing {
        Thing::Instance(path) => editor.selected_paths().contains(path),
        Thing::Entity(entity) => editor.selected_refs().contains(entity),
        _ => false,
    }
}

/// Selects some buildings and entities, or adds them to those selected, or takes them away.
///
/// POIs go only with each other, so adding one sort lets go of the other.
pub fn select(editor: &mut Editor, chosen: Vec<Thing>, combine: Combine) {
    let mut all = if combine == Combine::Replace { Vec::new() } else { things(editor) };
    all.retain(|thing| !chosen.contains(thing));
    if let Some(first) = chosen.first().filter(|_| combine != Combine::Subtract) {
        let takes_pois = is_poi(editor, first);
        all.extend(chosen);
        all.retain(|thing| is_poi(editor, thing) == takes_pois);
    }
    let mut buildings = Vec::new();
    let mut entities = Vec::new();
    for thing in all {
        match thing {
            Thing::Instance(path) => buildings.push(path),
            Thing::Entity(entity) => entities.push(entity),
            _ => {}
        }
    }
    editor.selection = match (buildings.len(), entities.len()) {
        (0, 0) => None,
        (0, _) => Some(Selection::Entities(entities)),
        (1, 0) => buildings.pop().map(Selection::Instance),
        _ => Some(Selection::Group { buildings, entities }),
    };
}

/// What a click on a thing does. One that is selected keeps the others with it, unless Shift takes it out.
pub fn click(editor: &mut Editor, thing: Thing, combine: Combine) {
    match (combine, contains(editor, &thing)) {
        (Combine::Replace, true) | (Combine::Subtract, false) => {}
        (_, true) => select(editor, vec![thing], Combine::Subtract),
        (_, false) => select(editor, vec![thing], combine),
    }
}

/// Some of what is selected, such as "2 buildings and 1 entity".
pub fn in_words(editor: &Editor, instances: usize, entities: usize) -> String {
    let (one, many) = if are_pois(editor) { ("POI", "POIs") } else { ("building", "buildings") };
    let counted = |count, one, many| (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }));
    let parts = [counted(instances, one, many), counted(entities, "entity", "entities")];
    Vec::from_iter(parts.into_iter().flatten()).join(" and ")
}

/// The label of a step that does something to all that are selected.
pub fn label(editor: &Editor, verb: &str) -> String {
    match (editor.selected(), &editor.selected_members()[..]) {
        (Some(only), _) => format!("{verb} {}", only.name()),
        (_, [Member::Entity(only)]) => format!("{verb} {}", entities::name(editor.world(), &only.entity)),
        _ => format!("{verb} {}", in_words(editor, editor.selected_paths().len(), editor.selected_refs().len())),
    }
}
