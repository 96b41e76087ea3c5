//! The preview's switches.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{DragValue, PopupCloseBehavior, Slider, Ui};
use lucide_icons::Icon;

use super::ruler::altitude_field;
use crate::scene::{Fog, Tier, TimeOfDay, View};
use crate::ui::actions::Action;
use crate::ui::layout::Layout;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_button;
use crate::ui::workspace::preview_camera::PreviewCamera;
use crate::ui::{theme, widgets};
use crate::world::Floor;

fn choices<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    widgets::property_of_width(ui, label, 48.0, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        options.into_iter().for_each(|(option, name)| _ = ui.selectable_value(value, option, name));
        ui.response()
    });
}

fn options(ui: &mut Ui, view: &mut View, screen: &mut Option<u32>) {
    widgets::section(ui, "Overlays");
    ui.checkbox(&mut view.overlays.lod, "LOD tiers");
    ui.checkbox(&mut view.overlays.chunks, "Chunk grid");
    ui.checkbox(&mut view.overlays.walkability, "Walkability")
        .on_hover_text("Blocked tiles are orange, and cliffs are yellow lines");
    ui.checkbox(&mut view.overlays.obstacles, "Obstacles at this altitude")
        .on_hover_text("What the taxi would hit is pink");
    widgets::section(ui, "Picture");
    let screens = [1280, 1920, 2560].map(|pixels| (Some(pixels), format!("{pixels} px")));
    choices(ui, "Screen", screen, screens.into_iter().chain([(None, "Actual size".into())]));
    choices(ui, "Fog", &mut view.fog, Fog::ALL.iter().map(|&fog| (fog, widgets::capitalised(fog.name()))));
    let tiers = Tier::ALL.iter().map(|&tier| (Some(tier), widgets::capitalised(tier.name())));
    choices(ui, "Tier", &mut view.forced_tier, [(None, "By distance".into())].into_iter().chain(tiers));
    ui.horizontal(|ui| {
        let mut is_solo = view.solo.is_some();
        let mut number = view.solo.unwrap_or_default().number();
        ui.checkbox(&mut is_solo, "Solo a floor");
        let field = DragValue::new(&mut number).range(Floor::LOWEST.number()..=Floor::HIGHEST.number()).speed(0.1);
        is_solo |= ui.add(field).accessible_name("Solo floor").changed();
        view.solo = Floor::new(number).filter(|_| is_solo);
    });
    ui.checkbox(&mut view.passenger_frame, "Passenger's window");
    ui.checkbox(&mut view.avatar, "Taxi and walker");
    ui.checkbox(&mut view.ground_scope, "Ground scope").on_hover_text("Shows the ground from sky mode");
}

/// The few controls that a small preview has room for. The last leads to the rest.
pub(super) fn small_toolbar(ui: &mut Ui, workspace: &mut Workspace) {
    widgets::toolbar(ui, |ui| {
        [Action::Play, Action::Walk].into_iter().for_each(|action| action_button(ui, workspace, action));
        ui.add_space(theme::GAP / 2.0);
        ui.weak("Floors up");
        ui.add_space(theme::GAP / 2.0);
        altitude_field(ui, workspace);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let more = Action::Switch(Layout::Fly);
            let button = widgets::bare_icon_button(ui, Icon::Expand, "Larger preview", false);
            if widgets::hinted(button, || more.tooltip(ui.ctx())).clicked() {
                workspace.requests.actions.push(more);
            }
            action_button(ui, workspace, Action::FindCamera);
        });
    });
}

pub(super) fn preview_toolbar(ui: &mut Ui, workspace: &mut Workspace) {
    widgets::toolbar(ui, |ui| {
        [Action::Play, Action::Walk, Action::PassThrough, Action::LodOverlay]
            .into_iter()
            .for_each(|action| action_button(ui, workspace, action));
        let PreviewCamera { view, screen, .. } = &mut workspace.preview;
        let button =
            egui::Button::new("Options").frame_when_inactive(false).right_text(widgets::icon_text(Icon::ChevronDown));
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::from_button(button)
            .config(config)
            .ui(ui, |ui| options(ui, view, screen))
            .0
            .accessible_name("Options")
            .on_hover_text("Overlays, fog, a forced tier and a solo floor");

        // The width that is left once the clock and the four buttons after it have theirs.
        let room = |ui: &Ui| ui.available_size_before_wrap().x - 4.0 * (theme::ROW + 4.0) - 54.0;
        if room(ui) > 70.0 {
            ui.label(widgets::icon_text(if view.time.ambient() < 0.5 { Icon::Moon } else { Icon::Sun }));
        }
        let mut minutes = view.time.minutes();
        ui.spacing_mut().slider_width = room(ui).clamp(28.0, 200.0);
        let slider = ui
            .add(Slider::new(&mut minutes, 0..=TimeOfDay::MINUTES - 1).show_value(false))
            .accessible_name("Time of day")
            .on_hover_text("Time of day");
        // egui's slider misses a tap that is over within one frame.
        let is_tapped = ui.input(|input| input.pointer.primary_pressed() && input.pointer.primary_clicked());
        if let Some(at) = slider.hover_pos().filter(|_| is_tapped) {
            minutes = egui::remap_clamp(at.x, slider.rect.x_range(), 0.0..=f32::from(TimeOfDay::MINUTES - 1)) as u16;
        }
        let clock = DragValue::new(&mut minutes).range(0..=TimeOfDay::MINUTES - 1).update_while_editing(false);
        let clock = clock.custom_formatter(|minutes, _| TimeOfDay::from_minutes(minutes as u16).to_string());
        ui.add(clock.custom_parser(|text| text.parse::<TimeOfDay>().ok().map(|time| time.minutes().into())))
            .accessible_name("Time");
        view.time = TimeOfDay::from_minutes(minutes);
        [Action::FindCamera, Action::AddBookmark, Action::CopyView, Action::SavePicture]
            .into_iter()
            .for_each(|action| action_button(ui, workspace, action));
    });
}
