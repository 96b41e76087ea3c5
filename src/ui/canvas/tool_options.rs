//! Drawing the options of the tool in hand with egui.

use egui::{Response, Ui};

use crate::edit::tool::form::{Form, NumberField, WindowAction};
use crate::ui::actions::Action;
use crate::ui::graphics::Graphics;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::fields;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_button;
use crate::world::{Catalog, Key, PrefabId, TileDef, World};

/// Points. The width of a list that shows a picture beside a name.
const PICTURE_LIST: f32 = 130.0;

struct Row<'a> {
    ui: &'a mut Ui,
    graphics: &'a mut Graphics,
    /// These are drawn after the rest, because they need the whole workspace.
    actions: Vec<Action>,
}

fn with_tooltip(response: Response, tooltip: &str) -> Response {
    if tooltip.is_empty() { response } else { response.on_hover_text(tooltip) }
}

impl Form for Row<'_> {
    fn label(&mut self, text: &str) {
        self.ui.weak(text);
    }

    fn checkbox(&mut self, name: &str, value: &mut bool, tooltip: &str) {
        with_tooltip(self.ui.checkbox(value, name), tooltip);
    }

    fn button(&mut self, name: &str, tooltip: &str) -> bool {
        with_tooltip(self.ui.button(name), tooltip).clicked()
    }

    fn radio(&mut self, name: &str, is_on: bool, tooltip: &str) -> bool {
        with_tooltip(self.ui.selectable_label(is_on, name), tooltip).clicked()
    }

    fn action(&mut self, action: WindowAction) {
        self.actions.push(action.into());
    }

    fn number_field(&mut self, field: NumberField, mut value: f64) -> Option<f64> {
        let response = if field.is_whole {
            let mut whole = value as i64;
            let range = *field.range.start() as i64..=*field.range.end() as i64;
            let response = fields::labelled_number(self.ui, field.name, &mut whole, range, field.speed);
            value = whole as f64;
            response
        } else {
            fields::labelled_number(self.ui, field.name, &mut value, field.range, field.speed)
        };
        with_tooltip(response, field.tooltip).changed().then_some(value)
    }

    fn drop_down(
        &mut self,
        name: &str,
        mut current: Option<usize>,
        options: &[String],
        tooltip: &str,
    ) -> Option<usize> {
        let response = fields::choice(
            self.ui,
            name,
            &mut current,
            options.iter().enumerate().map(|(index, text)| (Some(index), text)),
        );
        let is_picked = with_tooltip(response, tooltip).changed();
        current.filter(|_| is_picked)
    }

    fn tile(&mut self, name: &str, key: &mut Key, catalog: &Catalog, fits: &dyn Fn(&TileDef) -> bool, tooltip: &str) {
        with_tooltip(TilePicker { catalog, graphics: self.graphics }.tile(self.ui, name, key, fits), tooltip);
    }

    fn prefab(
        &mut self,
        name: &str,
        world: &World,
        current: Option<usize>,
        options: &[(String, Option<PrefabId>)],
    ) -> Option<usize> {
        self.ui.spacing_mut().combo_width = PICTURE_LIST;
        TilePicker { catalog: world.catalog(), graphics: self.graphics }
            .prefab(self.ui, name, world, current, options)
            .1
    }

    fn road_style(&mut self, name: &str, key: &mut Key, world: &World) {
        self.ui.spacing_mut().combo_width = PICTURE_LIST;
        TilePicker { catalog: world.catalog(), graphics: self.graphics }.road_style(self.ui, name, key, world);
    }

    fn entity_type(&mut self, name: &str, key: &mut Option<Key>, catalog: &Catalog) {
        if let Some(key) = key {
            self.ui.spacing_mut().combo_width = PICTURE_LIST;
            TilePicker { catalog, graphics: self.graphics }.entity_type(self.ui, name, key, |_| true);
        }
    }
}

pub fn tool_options(ui: &mut Ui, workspace: &mut Workspace) {
    ui.spacing_mut().combo_width = 96.0;
    ui.spacing_mut().interact_size.x = 30.0;
    let mut row = Row { ui, graphics: &mut workspace.graphics, actions: Vec::new() };
    workspace.editor.show_options(&mut row);
    row.actions.into_iter().for_each(|action| action_button(ui, workspace, action));
}
