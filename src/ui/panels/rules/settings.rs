//! The settings that say on how many of its matches a rule puts a tile, each with a line that explains it.

use egui::{Response, RichText, Slider, SliderClamping, Ui};
use lucide_icons::Icon;

use crate::edit::primitives::rules;
use crate::ui::widgets::{fields, property};
use crate::ui::{theme, widgets};
use crate::world::{Checker, DecorationRule, Noise, Spacing, World};

/// The room that a slider leaves for its number and a button.
const BESIDE_SLIDER: f32 = 104.0;

pub fn explain(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).font(theme::SMALL).color(theme::TEXT_WEAK)).wrap());
    ui.add_space(theme::GAP / 2.0);
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(theme::GAP / 2.0);
    ui.label(RichText::new(text).color(theme::TEXT_STRONG));
}

fn slider(ui: &mut Ui, slider: Slider) -> Response {
    ui.spacing_mut().slider_width = (ui.available_width() - BESIDE_SLIDER).max(40.0);
    ui.add(slider.clamping(SliderClamping::Edits).update_while_editing(false))
}

/// Edits a number from 0 to 1 as a percentage. Merely showing it does not round it.
fn percentage(ui: &mut Ui, share: &mut f64) -> Response {
    let mut percent = *share * 100.0;
    let response = slider(ui, Slider::new(&mut percent, 0.0..=100.0).max_decimals(1).suffix("%"));
    if response.changed() {
        *share = (percent * 10.0).round() / 1000.0;
    }
    response
}

fn chance(ui: &mut Ui, world: &World, rule: &mut DecorationRule) {
    property(ui, "Chance", |ui| {
        let response = percentage(ui, &mut rule.chance);
        if widgets::icon_button(ui, Icon::Dices, "Pick other cells", "", false).clicked() {
            rule.seed = rules::unused_seed(world, rule.seed.wrapping_add(1));
        }
        response
    });
    explain(ui, "How many of the matching cells get a tile.");
}

fn noise(ui: &mut Ui, rule: &mut DecorationRule) {
    let mut is_on = rule.noise.is_some();
    ui.checkbox(&mut is_on, "In patches");
    explain(ui, "Noise keeps it to irregular patches, like a meadow's flowers.");
    rule.noise = is_on.then(|| rule.noise.unwrap_or(Noise { seed: rule.seed, ..Noise::default() }));
    let Some(noise) = &mut rule.noise else { return };
    property(ui, "Patch size", |ui| {
        let size = Slider::new(&mut noise.scale, Noise::SCALES).logarithmic(true).max_decimals(1);
        slider(ui, size).on_hover_text("About the width of a patch, in tiles")
    });
    // The noise seldom leaves the middle half of its range.
    let mut cover = 0.5 - noise.threshold;
    if property(ui, "Cover", |ui| percentage(ui, &mut cover)).on_hover_text("About how much is patch").changed() {
        noise.threshold = ((0.5 - cover) * 1000.0).round() / 1000.0;
    }
    property(ui, "Roughness", |ui| {
        slider(ui, Slider::new(&mut noise.octaves, 1..=Noise::MAX_OCTAVES)).on_hover_text("Octaves of noise")
    });
    property(ui, "Noise seed", |ui| fields::number(ui, "Noise seed", &mut noise.seed, 0..=u32::MAX, 0.1));
    explain(ui, "Rules with the same noise share their patches.");
}

fn spacing(ui: &mut Ui, world: &World, rule: &mut DecorationRule) {
    let mut is_on = rule.spacing != Spacing::default();
    if ui.checkbox(&mut is_on, "Evenly spaced").changed() {
        rule.spacing = if is_on { Spacing { modulo: (2, 2), ..Spacing::default() } } else { Spacing::default() };
    }
    explain(ui, "Keeps it to a grid, like lamps along a wall.");
    if !is_on {
        return;
    }
    let Spacing { modulo, offset, checker } = &mut rule.spacing;
    let pair = |ui: &mut Ui, label: &str, (x, y): &mut (i32, i32), least: i32, most: (i32, i32)| {
        property(ui, label, |ui| {
            fields::number(ui, &format!("{label} across"), x, least..=most.0, 0.05);
            ui.weak("across");
            fields::number(ui, &format!("{label} down"), y, least..=most.1, 0.05);
            ui.weak("down")
        });
    };
    pair(ui, "Every", modulo, 1, (Spacing::MAX_MODULO, Spacing::MAX_MODULO));
    pair(ui, "Offset", offset, 0, (modulo.0 - 1, modulo.1 - 1));
    let checkers = [
        (Checker::Off, "Off"),
        (Checker::Rows, "Shift every second row"),
        (Checker::Columns, "Shift every second column"),
    ];
    property(ui, "Checker", |ui| fields::choice(ui, "Checker", checker, checkers));
    let size = world.size().tiles();
    if size.width % modulo.0 != 0 || size.height % modulo.1 != 0 {
        explain(ui, &format!("The world is {size} tiles, so the gap across its edge is a little wider."));
    }
}

pub fn show(ui: &mut Ui, world: &World, rule: &mut DecorationRule) {
    heading(ui, "How often");
    chance(ui, world, rule);
    noise(ui, rule);
    spacing(ui, world, rule);
    ui.checkbox(&mut rule.avoids_objects, "Keep clear of walls and objects");
    explain(ui, "Skips a cell that has one painted or generated on it.");

    heading(ui, "Other rules");
    ui.checkbox(&mut rule.stops, "Stop later rules");
    explain(ui, "Where it puts a tile, later rules of its group put none, even on other layers.");
    property(ui, "Group", |ui| fields::settled_text(ui, "Rule group", &mut rule.group, "None"));
}

/// The ways in which the pattern also matches.
pub fn flips(ui: &mut Ui, rule: &mut DecorationRule) {
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut rule.flip_x, "Flip across").on_hover_text("Also match mirrored east to west");
        ui.checkbox(&mut rule.flip_y, "Flip down").on_hover_text("Also match mirrored north to south");
        ui.checkbox(&mut rule.rotate, "Turn").on_hover_text("Also match turned by quarter turns");
    });
    explain(ui, "The pattern also matches flipped or turned, and the tile follows it.");
}
