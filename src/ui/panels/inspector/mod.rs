//! The properties of the selection, of what is open, or else of the world.

mod areas;
mod entities;
mod instance;
mod object;

use egui::{DragValue, RichText, Ui};

pub use object::vessels;

use crate::edit;
use crate::ui::actions::Action;
use crate::ui::theme;
use crate::ui::widgets::{self, fact, property};
use crate::ui::workspace::Workspace;
use crate::world::Orientation;

pub(super) fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(theme::TEXT_STRONG));
}

/// Two numbers on a grid. It gives them once they have been changed and let go of.
pub(super) fn pair(ui: &mut Ui, label: &str, names: [&str; 2], values: (i32, i32), step: i32) -> Option<(i32, i32)> {
    let id = ui.make_persistent_id(label);
    let mut edited: [i32; 2] = ui.data(|data| data.get_temp(id)).unwrap_or(values.into());
    let mut is_held = false;
    property(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (value, name) in edited.iter_mut().zip(names) {
            let field = DragValue::new(value).range(-1_000_000..=1_000_000).speed(f64::from(step) / 8.0);
            let field = ui.add(field).accessible_name(name).on_hover_text(name);
            is_held |= field.dragged() || field.has_focus();
        }
        ui.response()
    });
    ui.data_mut(|data| if is_held { _ = data.insert_temp(id, edited) } else { data.remove::<[i32; 2]>(id) });
    let snapped = edited.map(|value| (value + step / 2).div_euclid(step) * step);
    Some(snapped.into()).filter(|&snapped| !is_held && snapped != values)
}

impl Workspace {
    pub fn inspector_panel(&mut self, ui: &mut Ui) {
        let entities = self.editor.selected_entities();
        if let Some(first) = entities.first() {
            ui.push_id(first.id, |ui| self.inspect_entities(ui, &entities));
        } else if let Some(area) = self.editor.area().cloned() {
            self.inspect_area(ui, &area);
        } else if let Some((id, object)) = self.editor.selected_object().map(|(id, object)| (id, object.clone())) {
            ui.push_id(id, |ui| self.inspect_object(ui, id, &object));
        } else if let Some(district) = self.editor.selected_district() {
            ui.push_id(district, |ui| self.inspect_district(ui, district));
        } else if let Some(copy) = self.editor.selected() {
            ui.push_id(copy.id(), |ui| self.inspect_copy(ui, &copy, false));
        } else if let Some(scope) = self.editor.scope() {
            ui.push_id(scope.id(), |ui| self.inspect_copy(ui, &scope, true));
        } else {
            self.inspect_world(ui);
        }
    }

    fn inspect_world(&mut self, ui: &mut Ui) {
        let world = self.editor.world().clone();
        title(ui, "World");
        let mut name = world.header().name.clone();
        if property(ui, "Name", |ui| ui.add(widgets::text_field(&mut name))).changed() {
            self.adjust("Rename the world", |world| edit::change_header(world, |header| header.name = name));
        }
        fact(ui, "Seed", world.header().seed);
        fact(ui, "Overmap", format!("{}×{}", world.size().width(), world.size().height()));
        fact(ui, "Tiles", world.size().tiles());
        fact(ui, "Start", world.header().start);
        widgets::section(ui, "POIs");
        if self.preload.is_some() {
            // Their names are in their prefabs, which are still being read.
            return widgets::advice(ui, "Reading…");
        }
        let mut pois: Vec<_> =
            world.pois().map(|(id, poi)| (world.poi_name(poi).unwrap_or("Unreadable POI"), id, poi.size)).collect();
        pois.sort_by_key(|&(name, id, _)| (name, id));
        if pois.is_empty() {
            widgets::advice(ui, "None yet. Choose Place POI and drag a footprint on the canvas.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, id, size) in pois {
            let row = widgets::plain_row(ui, name, &size.to_string(), false);
            if widgets::hinted(row, || "Select it and zoom to it".into()).clicked() {
                self.editor.reveal(&[id]);
                self.zoom_to_selection();
            }
        }
    }

    /// Buttons that turn the selection, whatever the tool, and then some actions.
    fn selection_buttons(&mut self, ui: &mut Ui, actions: &[Action]) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (action, turn) in [
                (Action::Rotate, Orientation::CLOCKWISE),
                (Action::FlipX, Orientation::FLIP_X),
                (Action::FlipY, Orientation::FLIP_Y),
            ] {
                if widgets::icon_button(ui, action.entry().icon, action.entry().name, &action.tooltip(ui.ctx()), false)
                    .clicked()
                {
                    let outcome = self.editor.turn_selection(turn);
                    self.report(outcome);
                }
            }
            actions.iter().for_each(|&action| self.action_button(ui, action));
        });
    }
}
