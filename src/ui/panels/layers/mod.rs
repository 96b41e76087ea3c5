//! The layers that every floor has: which one is painted on, and which ones show.

mod form;

use egui::{Align, Layout, Rect, Response, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;

use self::form::layer_form;
use crate::edit::commands;
use crate::edit::history::Lock;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::{PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{Key, Layer};

const ROW: f32 = 22.0;
const SWITCH: f32 = 22.0;
const OPACITY: f32 = 44.0;

#[derive(Default)]
pub struct Layers {
    /// Whether the current layer's settings show in place of the list.
    shows_form: bool,
    /// The layer that the list last scrolled to.
    scrolled_to: Option<Key>,
}

/// The index of the layer whose row is being dragged.
struct Dragged(usize);

impl Panel for Layers {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Layers"), "Layers", Home::BottomLeft)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let catalog = workspace.editor.world().catalog().clone();
        let layers = catalog.layers();
        let current = workspace.editor.current_layer();
        self.shows_form &= current.is_some();
        self.header(ui, workspace, layers, current);
        let area = ScrollArea::vertical().id_salt(self.shows_form).auto_shrink(false);
        area.show(ui, |ui| match current.filter(|_| self.shows_form) {
            Some(index) => _ = ui.push_id(&layers[index].id, |ui| layer_form(ui, workspace, &layers[index])),
            None => {
                ui.spacing_mut().item_spacing.y = 0.0;
                let painted = workspace.editor.ink_layers();
                for index in (0..layers.len()).rev() {
                    self.row(ui, workspace, layers, index, painted.contains(&index));
                }
            }
        });
    }
}

impl Layers {
    fn header(&mut self, ui: &mut Ui, workspace: &mut Workspace, layers: &[Layer], current: Option<usize>) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mut button = |icon, name, is_enabled, is_selected| {
                    let button = |ui: &mut Ui| widgets::icon_button(ui, icon, name, "", is_selected);
                    ui.add_enabled(is_enabled, button).clicked()
                };
                self.shows_form ^= button(Icon::Settings2, "Layer settings", current.is_some(), self.shows_form);
                for (icon, name, step) in
                    [(Icon::ArrowDown, "Move layer down", -1), (Icon::ArrowUp, "Move layer up", 1)]
                {
                    let to = current.and_then(|from| from.checked_add_signed(step)).filter(|&to| to < layers.len());
                    if let (true, Some(from), Some(to)) = (button(icon, name, to.is_some(), false), current, to) {
                        move_layer(workspace, &layers[from], to);
                    }
                }
                if button(Icon::Plus, "Add layer", true, false) {
                    match workspace.editor.run("Add a layer", commands::AddLayer::default()) {
                        Ok(effects) => workspace.editor.choose_layer(effects.key),
                        Err(refusal) => workspace.notices.warn(refusal),
                    }
                }
                ui.add_space(theme::GAP / 2.0);
                let auto =
                    widgets::list_row(ui, ("Auto", ""), current.is_none(), (SWITCH - 4.0, theme::ROW), Sense::click());
                widgets::row_icon(ui, &auto, Icon::WandSparkles, theme::TEXT);
                if auto
                    .on_hover_text("Each tile goes on its default layer. Click a layer to paint any tile there")
                    .clicked()
                {
                    workspace.editor.choose_layer(None);
                }
            });
        });
    }

    /// `is_painted` says that the ink goes on this layer.
    fn row(&mut self, ui: &mut Ui, workspace: &mut Workspace, layers: &[Layer], index: usize, is_painted: bool) {
        let layer = &layers[index];
        let is_current = workspace.editor.layers.current() == Some(&layer.id);
        let name = format!("Layer {}", layer.name);
        let row = widgets::highlighted(ui, vec2(ui.available_width(), ROW), &name, is_current, Sense::click_and_drag());
        if is_current && self.scrolled_to.replace(layer.id.clone()).as_ref() != Some(&layer.id) {
            row.scroll_to_me(None);
        }
        if !ui.is_rect_visible(row.rect) && !row.dragged() {
            return;
        }
        let (eye, rest) = row.rect.split_left_right_at_x(row.rect.left() + SWITCH);
        let (rest, switches) = rest.split_left_right_at_x(rest.right() - 2.0 * SWITCH);
        let (text, opacity) = rest.split_left_right_at_x(rest.right() - OPACITY);
        let colour = match (is_current, workspace.editor.layers.shows(layer)) {
            (true, _) => theme::TEXT_STRONG,
            (_, true) => theme::TEXT,
            (_, false) => theme::TEXT_WEAK,
        };
        let painter = ui.painter_at(text);
        let label = painter.text(
            text.left_center() + vec2(2.0, 0.0),
            egui::Align2::LEFT_CENTER,
            &layer.name,
            theme::BODY,
            colour,
        );
        if is_painted {
            let at = label.right_center() + vec2(6.0, 0.0);
            painter.text(
                at,
                egui::Align2::LEFT_CENTER,
                Icon::Paintbrush.unicode(),
                theme::icon_font(12.0),
                theme::ACCENT,
            );
        }
        opacity_field(ui, workspace, opacity, layer);
        layer_switches(ui, workspace, eye, switches, layer);

        if row.clicked() || row.drag_started() {
            workspace.editor.choose_layer(Some(layer.id.clone()));
        }
        self.shows_form |= is_current && row.double_clicked();
        reorder(ui, workspace, &row, layers, index);
        widgets::hinted(row, || {
            format!(
                "Its role is {:?}\nClick to paint any tile on it, drag to reorder, or double-click for its settings",
                layer.role
            )
        });
    }
}

fn move_layer(workspace: &mut Workspace, layer: &Layer, to: usize) {
    let command = commands::EditLayer::between(layer.id.clone(), Some(to), layer, layer);
    let outcome = workspace.editor.run(&format!("Move the layer {}", layer.name), command);
    workspace.notices.report(outcome);
}

fn reorder(ui: &Ui, workspace: &mut Workspace, row: &Response, layers: &[Layer], index: usize) {
    row.dnd_set_drag_payload(Dragged(index));
    let Some(from) = row.dnd_hover_payload::<Dragged>().map(|dragged| dragged.0).filter(|&from| from != index) else {
        return;
    };
    let edge = if from < index { row.rect.top() } else { row.rect.bottom() };
    ui.painter().hline(row.rect.x_range(), edge, (2.0, theme::ACCENT));
    if let Some(layer) = row.dnd_release_payload::<Dragged>().and(layers.get(from)) {
        move_layer(workspace, layer, index);
    }
}

fn opacity_field(ui: &mut Ui, workspace: &mut Workspace, rect: Rect, layer: &Layer) {
    let mut percent = (layer.opacity * 100.0).round() as u8;
    let ui = &mut ui.new_child(
        egui::UiBuilder::new().id_salt(&layer.id).max_rect(rect).layout(Layout::right_to_left(Align::Center)),
    );
    ui.spacing_mut().interact_size = vec2(OPACITY, ROW - 2.0);
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
    let look = &mut ui.visuals_mut().widgets.inactive;
    look.weak_bg_fill = egui::Color32::TRANSPARENT;
    look.fg_stroke.color = if percent == 100 { theme::TEXT_WEAK } else { theme::FLIGHT };
    let field = ui.add(egui::DragValue::new(&mut percent).range(0..=100).suffix("%").update_while_editing(false));
    let field = field.accessible_name(format!("Opacity of {}", layer.name));
    if field.on_hover_text("Opacity, in the game too. Drag it, or click to type").changed() {
        let mut faded = layer.clone();
        faded.opacity = f32::from(percent) / 100.0;
        let command = commands::EditLayer::between(layer.id.clone(), None, layer, &faded);
        workspace.adjust(&format!("Change the opacity of {}", layer.name), command);
    }
}

fn layer_switches(ui: &Ui, workspace: &mut Workspace, eye: Rect, right: Rect, layer: &Layer) {
    let (solo, padlock) = right.split_left_right_at_fraction(0.5);
    let view = &mut workspace.editor.layers;
    let is_hidden = !view.shows(layer);
    if widgets::row_switch(ui, eye, format!("Hide layer {}", layer.name), [Icon::Eye, Icon::EyeOff], is_hidden) {
        view.set_shown(layer, is_hidden);
    }
    let is_solo = view.solo.as_ref() == Some(&layer.id);
    if widgets::row_switch(ui, solo, format!("Solo layer {}", layer.name), [Icon::Focus; 2], is_solo) {
        view.solo = (!is_solo).then(|| layer.id.clone());
    }
    let lock = Lock::Layer(layer.id.clone());
    let locks = &mut workspace.editor.history.locks;
    let icons = [Icon::LockOpen, Icon::Lock];
    if widgets::row_switch(ui, padlock, format!("Lock layer {}", layer.name), icons, locks.contains(&lock))
        && !locks.remove(&lock)
    {
        locks.insert(lock);
    }
}
