//! The modal dialogs. One is open at a time.

mod new_world;
mod path;
mod reseed;
mod search;

use egui::{Align, Key, Layout, RichText, Ui};

pub use path::PathPurpose;

use super::files::Departure;
use super::workspace::Workspace;
use super::{actions, theme, widgets};

const WIDTH: f32 = 460.0;

pub enum Dialog {
    NewWorld(new_world::NewWorld),
    Path(path::PathPrompt),
    Unsaved(Departure),
    PasteView {
        text: String,
        error: Option<String>,
    },
    Failure(&'static str, String),
    /// The seed being tried, which is a draft until it is kept.
    Reseed(String),
    Search(search::Search),
    Shortcuts,
}

/// A row of buttons, the main one first. Enter presses that, and the index pressed is returned.
fn buttons(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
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

/// A text field that takes the keys, with its text selected, whenever nothing else has them.
fn first_field(ui: &mut Ui, text: &mut String, hint: &str) -> egui::Response {
    let length = text.chars().count();
    let mut output = widgets::text_field(text).hint_text(hint).show(ui);
    if ui.memory(|memory| memory.focused().is_none()) && !output.response.lost_focus() {
        output.response.request_focus();
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::two(
            egui::text::CCursor::new(0),
            egui::text::CCursor::new(length),
        )));
        output.state.store(ui.ctx(), output.response.id);
    }
    output.response.response
}

fn seed_field(ui: &mut Ui, seed: &mut String) {
    widgets::property(ui, "Seed", |ui| {
        let field = ui.add(widgets::text_field(seed).desired_width(140.0));
        if widgets::icon_button(ui, lucide_icons::Icon::Dices, "Roll another seed", "", false).clicked() {
            *seed = crate::project::template::random_seed().to_string();
        }
        field
    });
}

fn parse_seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| "A seed is a whole number from 0 up, of at most 19 digits".into())
}

fn error_line(ui: &mut Ui, error: Option<&String>) {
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

    pub fn paste_view() -> Self {
        Self::PasteView { text: String::new(), error: None }
    }

    pub fn show(workspace: &mut Workspace) {
        let Some(mut dialog) = workspace.dialog.take() else { return };
        let context = workspace.context.clone();
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(2.0 * theme::GAP);
        let (id, is_trial) = (egui::Id::unique(std::mem::discriminant(&dialog)), matches!(dialog, Self::Reseed(_)));
        let mut modal = egui::Modal::new(id).frame(frame);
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
            Self::PasteView { text, error } => {
                ui.heading("Go to a view");
                widgets::advice(
                    ui,
                    "Paste a skywright render command from a bug report. Pasting one anywhere in the window works too.",
                );
                widgets::property(ui, "Command", |ui| first_field(ui, text, "--at 3200,3200 --altitude 5"));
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
            Self::Shortcuts => {
                ui.heading("Keyboard shortcuts");
                let height = ui.ctx().content_rect().height() * 0.65;
                egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let by_hand = [
                        ("Pan the canvas", "Middle drag, or Space and drag"),
                        ("Pick what is under the pointer", "Right-click, or Alt and click"),
                        ("Fly, in the preview", "W A S D, Q and E, Shift"),
                    ];
                    let keyed = actions::TABLE
                        .iter()
                        .map(|entry| (entry.name, entry.action.shortcut_text(ui.ctx())))
                        .filter(|(_, keys)| !keys.is_empty());
                    for (name, keys) in
                        by_hand.map(|(name, keys)| (name, keys.to_owned())).into_iter().chain(keyed).collect::<Vec<_>>()
                    {
                        widgets::plain_row(ui, name, &keys, false);
                    }
                });
                buttons(ui, &["Close"]).is_some()
            }
        }
    }
}
