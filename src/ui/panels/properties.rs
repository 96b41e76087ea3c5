//! The custom properties of tiles, layers, prefabs and entity types: from the property editor to commands.

use egui::Ui;

use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::edit::primitives::uses::Subject;
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::widgets;
use crate::ui::widgets::properties::{Change, Edit, Holder, PropertyEditor, Row, shared_rows};
use crate::ui::workspace::Workspace;
use crate::world::{Key, Layer, TileDef, Value};

/// The properties of a tile, or those that several share.
pub(super) fn of_tiles(ui: &mut Ui, workspace: &mut Workspace, keys: &[Key]) {
    let catalog = workspace.editor.world().catalog().clone();
    let tiles = Vec::from_iter(keys.iter().filter_map(|key| catalog.tile_by_key(key.as_str())));
    let all = Vec::from_iter(tiles.iter().map(|tile| &tile.properties));
    let rows = shared_rows(&all);
    widgets::section(ui, "Properties");
    if rows.is_empty() {
        widgets::advice(ui, "Facts for your game to read, such as a footstep sound.");
    }
    let editor = PropertyEditor::new(Holder::Plain, all.iter().flat_map(|properties| properties.keys()));
    let Some(edit) = editor.show(ui, rows) else { return };
    let command = |old: &&TileDef| {
        let mut new = TileDef::clone(old);
        edit.apply(&mut new.properties);
        commands::EditTile::between(old.key.clone(), None, old, &new)
    };
    let owner = if let [only] = tiles[..] { only.name.clone() } else { format!("{} tiles", tiles.len()) };
    workspace.adjust(&edit.in_words(&owner), tiles.iter().map(command).collect::<Batch>());
}

pub(super) fn of_layer(ui: &mut Ui, workspace: &mut Workspace, old: &Layer) {
    widgets::section(ui, "Properties");
    let editor = PropertyEditor::new(Holder::Plain, old.properties.keys());
    let Some(edit) = editor.show(ui, old.properties.iter().map(Row::own)) else { return };
    let mut new = old.clone();
    edit.apply(&mut new.properties);
    let label = edit.in_words(&format!("the layer {}", old.name));
    workspace.adjust(&label, commands::EditLayer::between(old.id.clone(), None, old, &new));
}

/// Makes an edit to a property whose values entities or instances may override, so that those follow.
///
/// `set` is the command that adds the property or sets its default.
pub(super) fn change_with_uses(
    workspace: &mut Workspace,
    (subject, owner): (Subject, &str),
    edit: Edit,
    set: impl FnOnce(Value) -> Batch,
) {
    let label = edit.in_words(owner);
    let world = workspace.editor.world();
    match edit.change {
        Change::Add(value) | Change::Set(value) => workspace.adjust(&label, set(value)),
        Change::Retype(default) => workspace.adjust(&label, commands::RetypeProperty { what: subject.into(), default }),
        Change::Rename(_) => workspace.open_dialog(UsesPrompt::rename(world, subject)),
        Change::Remove | Change::Reset => workspace.open_dialog(UsesPrompt::delete(world, subject, &edit.name)),
    }
}
