//! The list of uses, each of which leads to its place.

use egui::{ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use crate::edit::Outcome;
use crate::edit::command::things::Thing;
use crate::edit::editor::{members, selection};
use crate::edit::primitives::area::Combine;
use crate::edit::primitives::finding::{self, Found, Shown};
use crate::edit::primitives::uses::Subject;
use crate::ui::query::{Change, Query, QueryCache};
use crate::ui::workspace::{Workspace, navigation};
use crate::ui::{theme, widgets};
use crate::world::{Floor, Spot, TileRect, World};

#[derive(Clone, PartialEq)]
pub struct UsesOf(Subject);

impl Query for UsesOf {
    /// With what was asked, because an answer may be for an earlier question.
    type Answer = (Subject, Outcome<Vec<Found>>);
    const IGNORES: Change = Change::Nothing;

    fn answer(&self, world: &World) -> Self::Answer {
        (self.0.clone(), finding::list(world, &self.0, None))
    }
}

#[derive(Default)]
pub struct Results {
    pub found: QueryCache<UsesOf>,
    /// The row that was gone to last.
    visited: Option<Shown>,
}

fn thing(found: &Found) -> Option<Thing> {
    match &found.place.as_ref()?.1 {
        Shown::Instance(path) => Some(Thing::Instance(path.clone())),
        Shown::Entity(entity) => Some(Thing::Entity(entity.clone())),
        Shown::Cells(..) => None,
    }
}

fn go_to(workspace: &mut Workspace, spot: Spot, shown: &Shown) -> Outcome {
    let editor = &mut workspace.editor;
    match shown {
        Shown::Instance(path) => {
            editor.reveal(path);
            if editor.scope().is_some_and(|scope| !scope.is_poi()) {
                editor.show_floor(spot.floor);
            }
        }
        Shown::Entity(entity) => selection::reveal_entity(editor, entity.clone()),
        Shown::Cells(path, cells) => {
            editor.open(path);
            editor.show_floor(spot.floor);
            editor.from_above = spot.floor == Floor::STREET && editor.scope().is_none_or(|scope| scope.is_poi());
            let runs = Vec::from_iter(cells.iter().copied().map(TileRect::single));
            selection::select_tiles(editor, &runs, Combine::Replace)?;
        }
    }
    navigation::zoom_to_selection(workspace);
    Ok(())
}

impl Results {
    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, subject: Option<Subject>) {
        let Some(subject) = subject else {
            return widgets::advice(
                ui,
                "Choose what to find, or select a building or an entity and ask for Find uses.",
            );
        };
        let answer = self.found.get(ui.ctx(), workspace.editor.history.committed(), &UsesOf(subject.clone()));
        let found = match answer.as_deref().filter(|(asked, _)| *asked == subject) {
            None => return widgets::advice(ui, "Looking…"),
            Some((_, Err(refusal))) => return widgets::advice(ui, &refusal.0),
            Some((_, Ok(found))) if found.is_empty() => return widgets::advice(ui, "Nothing uses it."),
            Some((_, Ok(found))) => found,
        };
        ui.horizontal(|ui| {
            ui.weak(widgets::counted(found.iter().map(|found| found.count).sum(), "use"));
            if !matches!(subject, Subject::Tile(_)) && ui.button("Select them all").clicked() {
                workspace.editor.open(&[]);
                members::select(&mut workspace.editor, found.iter().filter_map(thing).collect(), Combine::Replace);
                navigation::zoom_to_selection(workspace);
            }
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW, found.len(), |ui, rows| {
            found[rows].iter().for_each(|found| self.row(ui, workspace, found));
        });
    }

    fn row(&mut self, ui: &mut Ui, workspace: &mut Workspace, found: &Found) {
        let text = match (&*found.inside, found.instances) {
            ("", _) => found.name.clone(),
            (inside, 0) => format!("{} in {inside}, which is not placed", found.name),
            (inside, 1) => format!("{} in {inside}", found.name),
            (inside, instances) => format!("{} in each of {instances} instances of {inside}", found.name),
        };
        let Some((spot, shown)) = &found.place else {
            let row = widgets::list_row(ui, (&text, ""), false, (22.0, theme::ROW), Sense::hover());
            return widgets::row_icon(ui, &row, Icon::File, theme::TEXT_WEAK);
        };
        let thing = thing(found);
        let is_selected = match &thing {
            Some(thing) => members::contains(&workspace.editor, thing),
            None => workspace.editor.area().is_some() && self.visited.as_ref() == Some(shown),
        };
        let row =
            widgets::list_row(ui, (&text, &widgets::place(*spot)), is_selected, (22.0, theme::ROW), Sense::click());
        let icon = match shown {
            Shown::Instance(_) => Icon::Building2,
            Shown::Entity(_) => Icon::User,
            Shown::Cells(..) => Icon::Grid2x2,
        };
        widgets::row_icon(ui, &row, icon, theme::TEXT_WEAK);
        if !row.clicked() {
            return;
        }
        match thing.filter(|_| ui.input(|input| input.modifiers.shift || input.modifiers.command)) {
            Some(thing) => members::click(&mut workspace.editor, thing, Combine::Add),
            None => {
                self.visited = Some(shown.clone());
                let outcome = go_to(workspace, *spot, shown);
                workspace.notices.report(outcome);
            }
        }
    }
}
