//! The pictures that lie over the canvas, to be traced.

use egui::{Rect, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::edit::Selection;
use crate::edit::commands::EditReference;
use crate::edit::primitives::references;
use crate::ui::actions::Action;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::ui::workspace::action_buttons::action_text_button;
use crate::ui::workspace::{PanelId, Workspace, navigation};
use crate::world::{ReferenceId, ReferencePicture};

#[derive(Default)]
pub struct References;

impl Panel for References {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId::REFERENCES, "Pictures", Home::BottomRight).on_request().scrolling()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let world = workspace.editor.world().clone();
        action_text_button(ui, workspace, Action::AddReference);
        let mut all = Vec::from_iter(world.all::<ReferencePicture>());
        all.sort_by_cached_key(|(_, reference)| fields::sort_key(&reference.name));
        if all.is_empty() {
            widgets::advice(ui, "Lay a sketch or a map over the canvas to trace it. It is left out of exports.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        all.into_iter().for_each(|(id, reference)| _ = ui.push_id(id, |ui| picture_row(ui, workspace, id, reference)));
    }
}

fn picture_row(ui: &mut Ui, workspace: &mut Workspace, id: ReferenceId, old: &ReferencePicture) {
    let is_selected = workspace.editor.selection == Some(Selection::Reference(id));
    let opacity = format!("{:.0}%", old.opacity * 100.0);
    let row = widgets::list_row(ui, (&old.name, &opacity), is_selected, (2.0 * theme::ROW, theme::ROW), Sense::click());
    let eye = Rect::from_min_size(row.rect.min, egui::Vec2::splat(theme::ROW));
    let padlock = eye.translate(vec2(theme::ROW, 0.0));
    let hiding = format!("{} {}", if old.hidden { "Show" } else { "Hide" }, old.name);
    let locking = format!("{} {}", if old.locked { "Unlock" } else { "Lock" }, old.name);
    let mut new = old.clone();
    new.hidden ^= widgets::row_switch(ui, eye, hiding.clone(), [Icon::Eye, Icon::EyeOff], old.hidden);
    new.locked ^= widgets::row_switch(ui, padlock, locking.clone(), [Icon::LockOpen, Icon::Lock], old.locked);
    if new != *old {
        let label = if new.hidden == old.hidden { locking } else { hiding };
        let outcome = workspace.editor.run(&label, EditReference::between(id.into(), old, &new));
        workspace.notices.report(outcome);
    } else if row.clicked() {
        workspace.editor.selection = Some(Selection::Reference(id));
        if !workspace.editor.world().size().overlaps(references::rect(old), workspace.canvas.camera.visible()) {
            navigation::zoom_to_selection(workspace);
        }
    }
}
