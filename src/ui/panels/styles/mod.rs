//! The styles of roads, buildings and districts: a list, the chosen style's form, and a sample that follows it.
//!
//! A kind of style has a file here with its [`Page`], and a line in [`PAGES`].

mod building;
mod close_up;
mod district;
mod form;
mod page;
mod road;
mod rooms;
mod sample;
mod stage;
mod tile_setup;

use std::collections::BTreeMap;

use egui::{Align, Layout, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use self::form::Form;
use self::page::Page;
use self::sample::{LiveSample, Sampling};
use crate::edit::commands::{AddStyle, NameStyle};
use crate::edit::primitives::uses::Subject;
use crate::ui::actions::Action;
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::query::QueryCache;
use crate::ui::widgets::fields;
use crate::ui::workspace::action_buttons::action_text_button;
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{DocumentKey, Key, StyleKind, World};

const PAGES: &[Page] = &[road::PAGE, building::PAGE, district::PAGE];

const LIST_WIDTH: f32 = 176.0;
const FORM_WIDTH: f32 = 330.0;
/// With less room than this beside the form, the sample goes above it.
const LEAST_SAMPLE: f32 = 220.0;

#[derive(Default)]
pub struct Styles {
    /// Until one is chosen, the first page.
    kind: Option<StyleKind>,
    chosen: BTreeMap<StyleKind, Key>,
    sample: LiveSample,
    thumbnails: BTreeMap<DocumentKey, QueryCache<Sampling<true>>>,
}

fn margin(left: f32, right: f32) -> egui::Frame {
    egui::Frame::new().inner_margin(egui::Margin { left: left as i8, right: right as i8, ..Default::default() })
}

impl Styles {
    pub const ID: PanelId = PanelId("Styles");

    fn add(&mut self, workspace: &mut Workspace, kind: StyleKind, like: Option<&Key>) {
        let label = format!("{} a {}", if like.is_some() { "Duplicate" } else { "Add" }, kind.noun());
        let added = workspace.editor.run(&label, AddStyle { kind, name: None, like: like.cloned() });
        self.chosen.extend(added.as_ref().ok().and_then(|effects| Some((kind, effects.key.clone()?))));
        workspace.notices.report(added);
    }

    fn add_button(&mut self, ui: &mut Ui, workspace: &mut Workspace, kind: StyleKind) {
        let label = format!("New {}", kind.noun());
        let button = ui.button((widgets::icon_text(Icon::Plus), label.as_str())).accessible_name(label.clone());
        if button.on_hover_text("Start a style that has no tiles yet").clicked() {
            self.add(workspace, kind, None);
        }
    }

    fn tabs(&mut self, ui: &mut Ui) -> &'static Page {
        let current = PAGES.iter().find(|page| Some(page.kind) == self.kind).unwrap_or(&PAGES[0]);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for page in PAGES {
                let button = egui::Button::new(page.title).selected(page.kind == current.kind);
                if ui.add(button).on_hover_text(page.about).clicked() {
                    self.kind = Some(page.kind);
                }
            }
        });
        ui.add_space(theme::GAP / 2.0);
        current
    }

    fn invite(&mut self, ui: &mut Ui, workspace: &mut Workspace, page: &Page) {
        widgets::invitation(ui, Icon::SwatchBook, |ui| {
            widgets::advice(ui, page.about);
            if workspace.editor.world().catalog().tiles().next().is_none() {
                widgets::advice(ui, "It needs tiles, and this project has none yet.");
                return action_text_button(ui, workspace, Action::AddSheet);
            }
            self.add_button(ui, workspace, page.kind);
        });
    }

    fn list(&mut self, ui: &mut Ui, workspace: &mut Workspace, page: &'static Page, styles: &[(&Key, &str)]) {
        self.add_button(ui, workspace, page.kind);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(theme::GAP / 2.0);
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::PICTURE_ROW, styles.len(), |ui, rows| {
            for &(key, name) in &styles[rows] {
                let cache = self.thumbnails.entry(page.kind.document_key(key.clone())).or_default();
                let sampling = Sampling::new(ui, workspace, page, key, 0);
                let sample = sampling.and_then(|sampling| cache.get(ui.ctx(), workspace.editor.world(), &sampling));
                let picture = || sample?.as_ref().as_ref().ok()?.pictures.first().cloned();
                if widgets::picture_row(ui, (name, ""), self.chosen.get(&page.kind) == Some(key), picture).clicked() {
                    self.chosen.insert(page.kind, key.clone());
                }
            }
        });
    }

    /// A style's name, with the buttons that act on it whole.
    fn header(&mut self, ui: &mut Ui, workspace: &mut Workspace, kind: StyleKind, (key, name): (&Key, &str)) {
        let subject = Subject::Style(kind, key.clone());
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), theme::ROW),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if widgets::icon_button(ui, Icon::Trash2, "Delete style", "", false).clicked() {
                    workspace.open_dialog(UsesPrompt::delete(workspace.editor.world(), subject.clone(), name));
                }
                if widgets::icon_button(ui, Icon::Copy, "Duplicate style", "", false).clicked() {
                    self.add(workspace, kind, Some(key));
                }
                let tooltip = format!("Files and scripts call it {key}. Click to rename that everywhere");
                if widgets::icon_button(ui, Icon::KeyRound, "Rename the style's key", &tooltip, false).clicked() {
                    workspace.open_dialog(UsesPrompt::rename(workspace.editor.world(), subject));
                }
                ui.add_space(theme::GAP);
                ui.spacing_mut().text_edit_width = ui.available_width();
                let mut to = name.to_owned();
                if fields::settled_text(ui, "Style name", &mut to, "Name").changed() {
                    let command = NameStyle { kind, style: key.clone(), to };
                    let outcome = workspace.editor.run(&format!("Rename the {} {name}", kind.noun()), command);
                    workspace.notices.report(outcome);
                }
            },
        );
        ui.add_space(theme::GAP / 2.0);
    }

    fn form(&mut self, ui: &mut Ui, workspace: &mut Workspace, world: &World, page: &Page, style: (&Key, &str)) {
        ui.push_id((page.kind, style.0), |ui| {
            self.header(ui, workspace, page.kind, style);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if let Some(command) = (page.form)(&mut Form { ui, world, graphics: &mut workspace.graphics }, style.0)
                {
                    workspace.adjust(&format!("Change the {} {}", page.kind.noun(), style.1), command);
                }
            });
        });
    }
}

impl Panel for Styles {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(Self::ID, "Styles", Home::Centre).on_request()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let page = self.tabs(ui);
        let world = workspace.editor.world().clone();
        let styles = world.style_names(page.kind);
        let chosen = styles.iter().find(|&&(key, _)| self.chosen.get(&page.kind) == Some(key));
        let Some(&style) = chosen.or(styles.first()) else { return self.invite(ui, workspace, page) };
        self.chosen.insert(page.kind, style.0.clone());

        let list = egui::Panel::left("styles").frame(margin(0.0, theme::GAP)).resizable(false).exact_size(LIST_WIDTH);
        list.show(ui, |ui| self.list(ui, workspace, page, &styles));
        let beside = ui.available_width() - FORM_WIDTH;
        let sample = match beside >= LEAST_SAMPLE {
            true => egui::Panel::right("sample beside").exact_size(beside),
            false => egui::Panel::top("sample above").exact_size(ui.available_height() * 0.4),
        };
        let sample = sample.frame(margin(theme::GAP, 0.0)).resizable(false);
        sample.show(ui, |ui| self.sample.show(ui, workspace, page, style.0));
        margin(theme::GAP, theme::GAP).show(ui, |ui| self.form(ui, workspace, &world, page, style));
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.sample.cache.update();
        self.thumbnails.retain(|key, _| workspace.editor.world().slot(key).is_some());
        self.thumbnails.values_mut().for_each(QueryCache::update);
    }

    fn handle(&mut self, event: &PanelEvent, _: &mut Workspace) {
        if let PanelEvent::Renamed(Subject::Style(kind, _), key) = event {
            self.chosen.insert(*kind, key.clone());
        }
    }

    fn is_settled(&self) -> bool {
        self.sample.cache.is_settled() && self.thumbnails.values().all(QueryCache::is_settled)
    }
}
