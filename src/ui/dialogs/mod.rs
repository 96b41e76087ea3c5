//! The modal dialogs. One is open at a time.

mod export;
mod import;
mod new_world;
mod path;
mod path_field;
mod recover;
mod reseed;
mod search;
mod sheet;
mod shortcuts;
mod type_paths;
mod uses;

use egui::{Align, Key, Layout, RichText, Ui};

pub use path::PathPurpose;

use crate::edit::floors;
use crate::edit::sheets::Sheet;
use crate::edit::uses::Subject;
use crate::merge::Side;
use crate::project::Project;
use crate::project::recovery::Orphan;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::files::Departure;
use crate::ui::{theme, widgets};
use crate::world::{DocumentKey, World};

pub(super) const WIDTH: f32 = 460.0;

pub enum Dialog {
    NewWorld(new_world::NewWorld),
    Path(path::PathPrompt),
    Export(Box<export::ExportForm>),
    Import(Box<import::ImportForm>),
    Unsaved(Departure),
    Recover(recover::Offer),
    /// The project as it is on disk, and the files of it that cannot be merged with our edits.
    Clash(Box<(Project, String)>),
    PasteView {
        text: String,
        error: Option<String>,
    },
    Failure(&'static str, String),
    /// The seed being tried, which is a draft until it is kept.
    Reseed(String),
    Search(search::Search),
    Shortcuts(shortcuts::Shortcuts),
    NewSheet(sheet::NewSheet),
    Uses(uses::UsesPrompt),
    /// How many times the current floor is to be repeated.
    Repeat(String),
}

/// A row of buttons, the main one first. Enter presses that, and the index pressed is returned.
pub(super) fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(theme::GAP);
    let mut pressed = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (index, &label) in labels.iter().enumerate() {
                let button = egui::Button::new(label).min_size(egui::vec2(84.0, theme::ROW + 2.0));
                if ui.add(if index == 0 { button.fill(theme::ACCENT_FILL) } else { button }).clicked() {
                    pressed = Some(index);
                }
            }
        })
    });
    pressed.or(ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter)).then_some(0))
}

/// Whether Enter has just left a field. It then does not press the dialog's main button too.
pub(super) fn is_entered(ui: &Ui, field: &egui::Response) -> bool {
    field.lost_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter))
}

/// A text field that takes the keys, with its text selected, whenever nothing else has them.
pub(super) fn first_field(ui: &mut Ui, text: &mut String, hint: &str) -> egui::Response {
    let output = widgets::text_field(text).hint_text(hint).show(ui);
    let takes_keys = ui.memory(|memory| memory.focused().is_none()) && !output.response.lost_focus();
    if takes_keys {
        output.response.request_focus();
    }
    selected_if(ui, output, takes_keys)
}

fn selected_if(ui: &Ui, mut output: egui::text_edit::TextEditOutput, selects_all: bool) -> egui::Response {
    if selects_all {
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), output.response.id);
    }
    output.response.response
}

pub(super) fn seed_field(ui: &mut Ui, seed: &mut String) {
    widgets::property(ui, "Seed", |ui| {
        let output = widgets::text_field(seed).desired_width(140.0).show(ui);
        let is_entered = output.response.gained_focus();
        let field = selected_if(ui, output, is_entered);
        if widgets::icon_button(ui, lucide_icons::Icon::Dices, "Roll another seed", "", false).clicked() {
            *seed = crate::project::template::random_seed().to_string();
        }
        field
    });
}

pub(super) fn parse_seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| "A seed is a whole number from 0 up, of at most 19 digits".into())
}

pub(super) fn error_line(ui: &mut Ui, error: Option<&String>) {
    if let Some(error) = error {
        ui.add(egui::Label::new(RichText::new(error).color(theme::WARNING)).wrap().selectable(true));
    }
}

impl Dialog {
    pub fn new_world() -> Self {
        Self::NewWorld(new_world::NewWorld::default())
    }

    pub fn path(purpose: PathPurpose, suggestion: &std::path::Path) -> Self {
        Self::Path(path::PathPrompt::new(purpose, suggestion))
    }

    pub fn export(request: &crate::export::Request, area: crate::world::TileRect) -> Self {
        Self::Export(export::ExportForm::new(request, area).into())
    }

    pub fn import(workspace: &Workspace, file: &std::path::Path) -> Self {
        Self::Import(import::ImportForm::new(workspace, file).into())
    }

    pub fn awaits_export(&self) -> bool {
        matches!(self, Self::Export(form) if form.is_running)
    }

    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Import(form) if form.is_busy())
    }

    pub fn new_sheet(workspace: &Workspace, source: &std::path::Path, sheet: Sheet) -> Self {
        Self::NewSheet(sheet::NewSheet::new(workspace, source, sheet))
    }

    pub fn rename(world: &World, subject: Subject) -> Self {
        let (_, name) = subject.in_words();
        Self::Uses(uses::UsesPrompt::new(world, subject, &name, uses::Intent::Rename(name.clone())))
    }

    pub fn delete(world: &World, subject: Subject, name: &str) -> Self {
        Self::Uses(uses::UsesPrompt::new(world, subject, name, uses::Intent::Delete(None)))
    }

    pub fn recover(orphans: Vec<Orphan>) -> Self {
        Self::Recover(recover::Offer { orphans, error: None, is_doubted: false })
    }

    pub fn clash(project: Project, files: &[DocumentKey]) -> Self {
        Self::Clash(Box::new((project, files.iter().take(12).map(DocumentKey::path).collect::<Vec<_>>().join("\n"))))
    }

    pub fn paste_view() -> Self {
        Self::PasteView { text: String::new(), error: None }
    }

    pub fn show(workspace: &mut Workspace) {
        let Some(mut dialog) = workspace.dialog.take() else { return };
        let context = workspace.context.clone();
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(2.0 * theme::GAP);
        let (id, is_trial) = (egui::Id::unique(std::mem::discriminant(&dialog)), matches!(dialog, Self::Reseed(_)));
        // Hung from its top, so that its fields hold still when rows come and go beneath them.
        let top = egui::vec2(0.0, (context.content_rect().height() * 0.3 - 150.0).max(theme::ROW).round());
        let mut modal =
            egui::Modal::new(id).frame(frame).area(egui::Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, top));
        if is_trial {
            // Out of the way of what it changes.
            let area =
                egui::Modal::default_area(id).anchor(egui::Align2::RIGHT_BOTTOM, egui::Vec2::splat(-2.0 * theme::ROW));
            modal = modal.area(area).backdrop_color(egui::Color32::TRANSPARENT);
        }
        let modal = modal.show(&context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = theme::GAP;
            dialog.contents(ui, workspace)
        });
        // It is placed by its size in the frame before, and would otherwise jump from under the next click.
        let rect = modal.response.rect;
        if context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id.with("rect"), egui::Rect::NOTHING), rect))
            != rect
        {
            context.request_repaint();
        }
        let is_done = modal.inner || !modal.any_popup_open && context.input(|input| input.key_pressed(Key::Escape));
        if is_done {
            if is_trial {
                workspace.editor.history.cancel();
            }
            context.request_repaint();
        } else {
            workspace.dialog.get_or_insert(dialog);
        }
    }

    /// Says whether the dialog is done.
    fn contents(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> bool {
        match self {
            Self::NewWorld(form) => form.show(ui, workspace),
            Self::Reseed(text) => reseed::show(ui, text, workspace),
            Self::Search(search) => search.show(ui, workspace),
            Self::Path(prompt) => prompt.show(ui, workspace),
            Self::Export(form) => form.show(ui, workspace),
            Self::Import(form) => form.show(ui, workspace),
            Self::Unsaved(departure) => {
                ui.heading(format!("Save the changes to {}?", workspace.name()));
                widgets::advice(ui, "If you do not, everything since the last save is lost.");
                let pressed = buttons(ui, &["Save", "Don't save", "Cancel"]);
                match pressed {
                    Some(0) => workspace.save(Some(departure.clone())),
                    Some(1) => workspace.depart_now(departure.clone()),
                    _ => {}
                }
                pressed.is_some()
            }
            Self::Recover(offer) => offer.show(ui, workspace),
            Self::Clash(clash) => {
                ui.heading("Your edits clash with changes on disk");
                widgets::advice(
                    ui,
                    "One side deleted these files and the other changed them, or both changed a picture. Everything else is merged.",
                );
                ui.label(&clash.1);
                let pressed = buttons(ui, &["Keep mine", "Take theirs", "Later"]);
                if let Some(side) = pressed.and_then(|index| [Side::Ours, Side::Theirs].get(index)) {
                    workspace.take_in(clash.0.clone(), Some(*side));
                }
                if pressed == Some(2) || ui.input(|input| input.key_pressed(Key::Escape)) {
                    workspace.disk.give_up_saving();
                }
                pressed.is_some()
            }
            Self::PasteView { text, error } => {
                ui.heading("Go to a view");
                widgets::advice(
                    ui,
                    "Paste a skywright render command from a bug report. Pasting one anywhere in the window works too.",
                );
                widgets::property(ui, "Command", |ui| first_field(ui, text, "Paste it here"));
                error_line(ui, error.as_ref());
                let pressed = buttons(ui, &["Go", "Cancel"]);
                if pressed == Some(0) {
                    *error = workspace.go_to_view(text).err().map(|refusal| refusal.0);
                    return error.is_none();
                }
                pressed.is_some()
            }
            Self::Failure(title, message) => {
                ui.heading(*title);
                error_line(ui, Some(message));
                buttons(ui, &["Close"]).is_some()
            }
            Self::Shortcuts(sheet) => sheet.show(ui, workspace),
            Self::NewSheet(form) => form.show(ui, workspace),
            Self::Uses(prompt) => prompt.show(ui, workspace),
            Self::Repeat(text) => {
                ui.heading(format!("Repeat floor {}", workspace.editor.floor));
                widgets::property(ui, "More floors", |ui| first_field(ui, text, ""));
                let times = text.trim().parse().ok().filter(|times| (1..=60).contains(times));
                error_line(ui, times.is_none().then(|| "Type a number from 1 to 60".into()).as_ref());
                match (buttons(ui, &["Repeat", "Cancel"]), times) {
                    (Some(0), Some(times)) => {
                        let outcome = workspace.editor.change_floors("Repeat floor", |world, prefab, floor| {
                            floors::repeat(world, prefab, floor, times)
                        });
                        workspace.report(outcome);
                        true
                    }
                    (pressed, _) => pressed == Some(1),
                }
            }
        }
    }
}
