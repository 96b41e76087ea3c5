//! The decoration rules: a list, and the chosen rule's pattern, tiles and settings.

mod form;
mod list;
mod pattern;
mod sample;
mod settings;

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use self::form::RuleForm;
use crate::edit::primitives::rules;
use crate::edit::primitives::uses::Subject;
use crate::ui::actions::Action;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::action_buttons::action_text_button;
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::RuleId;

const LIST_WIDTH: f32 = 220.0;

#[derive(Default)]
pub struct Rules {
    chosen: Option<RuleId>,
    form: RuleForm,
}

impl Rules {
    pub const ID: PanelId = PanelId("Rules");

    fn invite(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        widgets::invitation(ui, Icon::Sprout, |ui| {
            widgets::advice(ui, "A rule decorates the map for you: flowers on grass, or reeds along a shore.");
            if workspace.editor.world().catalog().tiles().next().is_none() {
                widgets::advice(ui, "It needs tiles, and this project has none yet.");
                return action_text_button(ui, workspace, Action::AddSheet);
            }
            widgets::advice(ui, "Paint one decoration on the canvas, and select it with the ground round it.");
            action_text_button(ui, workspace, Action::MakeRule);
            widgets::advice(ui, "Or start with an empty rule.");
            list::add_button(ui, workspace, &mut self.chosen);
        });
    }
}

impl Panel for Rules {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Rules", Home::Centre).on_request()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let all = rules::in_order(workspace.editor.world());
        let Some(index) = all.iter().position(|(id, _)| Some(*id) == self.chosen).or(all.len().checked_sub(1)) else {
            return self.invite(ui, workspace);
        };
        self.chosen = Some(all[index].0);
        let gap = theme::GAP as i8;
        let frame = egui::Frame::new().inner_margin(egui::Margin { right: gap, ..Default::default() });
        let side = egui::Panel::left("rules").frame(frame).resizable(false).exact_size(LIST_WIDTH);
        side.show(ui, |ui| list::show(ui, workspace, &all, &mut self.chosen));
        egui::Frame::new().inner_margin(egui::Margin { left: gap, ..Default::default() }).show(ui, |ui| {
            let (id, rule) = &all[index];
            ui.push_id(id, |ui| {
                list::header(ui, workspace, &all, index, &mut self.chosen);
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form.show(ui, workspace, *id, rule));
            });
        });
    }

    fn update(&mut self, _: &mut Workspace) {
        self.form.sample.update();
    }

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        match event {
            &PanelEvent::RuleAdded(id) => self.chosen = Some(id),
            PanelEvent::Renamed(Subject::Tile(_), _) => self.form.forget_pen(),
            _ => {}
        }
    }

    fn is_settled(&self) -> bool {
        self.form.sample.is_settled()
    }
}
