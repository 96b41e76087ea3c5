//! The form of one rule: where it matches, what it puts there, and how often.

use egui::{Align, Layout, Ui, vec2};

use super::pattern::{self, Pen};
use super::sample::{self, Sampling};
use super::settings::{self, explain, heading};
use crate::edit::commands::EditRule;
use crate::edit::primitives::rules;
use crate::ui::query::QueryCache;
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::tile_strip::{self, Picking};
use crate::ui::widgets::{fields, property};
use crate::ui::workspace::Workspace;
use crate::world::{Catalog, DecorationRule, Key, RuleId};

const LEFT_WIDTH: f32 = pattern::WIDTH + 16.0;
/// The narrowest and the widest that the right column is. With less room, it goes under the left one.
const RIGHT_WIDTHS: [f32; 2] = [230.0, 420.0];

#[derive(Default)]
pub struct RuleForm {
    pen: Option<(RuleId, Pen)>,
    pub sample: QueryCache<Sampling>,
}

fn layer_choice(ui: &mut Ui, label: &str, catalog: &Catalog, key: &mut Key, layers: Vec<usize>) {
    let layers = layers.into_iter().rev().map(|index| &catalog.layers()[index]);
    property(ui, label, |ui| fields::choice(ui, label, key, layers.map(|layer| (layer.id.clone(), &layer.name))));
}

/// The part of a rule that an edit changed, for the history.
fn changed_part(old: &DecorationRule, new: &DecorationRule) -> &'static str {
    let parts = [
        (old.pattern != new.pattern, "pattern"),
        (old.tiles != new.tiles, "tiles"),
        (old.source != new.source, "source layer"),
        (old.layer != new.layer, "layer"),
        (old.chance != new.chance, "chance"),
        (old.seed != new.seed, "seed"),
        (old.noise != new.noise, "patches"),
        (old.spacing != new.spacing, "spacing"),
        ((old.flip_x, old.flip_y, old.rotate) != (new.flip_x, new.flip_y, new.rotate), "flips"),
        (old.group != new.group, "group"),
        (old.stops != new.stops, "stopping"),
    ];
    parts.into_iter().find(|&(differs, _)| differs).map_or("obstacles", |(_, part)| part)
}

/// The first tiles that a rule is given choose its layers, so that it works without a second setting.
fn follow_tiles(catalog: &Catalog, old: &DecorationRule, rule: &mut DecorationRule) {
    if old.tiles.is_empty() && !rule.tiles.is_empty() {
        rule.layer = rules::layer_for(catalog, rule.tiles.first());
    }
    let is_new_subject = rule.pattern != old.pattern
        && rule.pattern.iter().all(|(cell, test)| test.tiles().is_empty() || old.pattern.get(cell) != Some(test));
    let is_usual = rules::source_for(catalog, old).is_none_or(|usual| usual == old.source);
    if let Some(source) = rules::source_for(catalog, rule).filter(|_| is_new_subject && is_usual) {
        rule.source = source;
    }
}

impl RuleForm {
    pub fn forget_pen(&mut self) {
        self.pen = None;
    }

    fn show_pattern(&mut self, ui: &mut Ui, workspace: &mut Workspace, id: RuleId, rule: &mut DecorationRule) {
        let catalog = workspace.editor.world().catalog().clone();
        self.pen.take_if(|(of, _)| *of != id);
        let (_, pen) = self.pen.get_or_insert_with(|| (id, Pen::for_rule(rule)));
        heading(ui, "Where");
        let sources = (0..catalog.layers().len()).filter(|&layer| layer != catalog.roof_layer());
        layer_choice(ui, "Look at", &catalog, &mut rule.source, sources.collect());
        explain(ui, "Choose what a cell of that layer must hold, and click cells. The tile goes on the outlined one.");
        let picker = &mut TilePicker { catalog: &catalog, graphics: &mut workspace.graphics };
        if pattern::show(ui, picker, pen, rule) {
            workspace.notices.warn("Choose the tiles to look for first");
        }
        explain(ui, "Dark cells are ignored. Right-click a cell to ignore it.");
        settings::flips(ui, rule);
    }

    fn show_tiles(ui: &mut Ui, workspace: &mut Workspace, rule: &mut DecorationRule) {
        let catalog = workspace.editor.world().catalog().clone();
        heading(ui, "What it puts");
        let picker = &mut TilePicker { catalog: &catalog, graphics: &mut workspace.graphics };
        tile_strip::show(ui, picker, "tiles to put", &mut rule.tiles, Picking::Several);
        layer_choice(ui, "On layer", &catalog, &mut rule.layer, rules::decorated_layers(&catalog).collect());
        explain(ui, "Each cell gets one at random, unless that layer already has a tile there.");
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, id: RuleId, stored: &DecorationRule) {
        let mut rule = stored.clone();
        let room = ui.available_width() - theme::GAP;
        let beside = room - LEFT_WIDTH - 2.0 * theme::GAP;
        let is_wide = beside >= RIGHT_WIDTHS[0];
        let layout = if is_wide { Layout::left_to_right(Align::Min) } else { Layout::top_down(Align::Min) };
        let column = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                contents(ui)
            });
        };
        ui.with_layout(layout, |ui| {
            column(ui, LEFT_WIDTH, &mut |ui| {
                self.show_pattern(ui, workspace, id, &mut rule);
                heading(ui, "Result");
                sample::show(ui, workspace, &mut self.sample, id, stored);
            });
            ui.add_space(theme::GAP);
            column(ui, if is_wide { beside } else { room }.min(RIGHT_WIDTHS[1]), &mut |ui| {
                Self::show_tiles(ui, workspace, &mut rule);
                settings::show(ui, workspace.editor.world(), &mut rule);
            });
        });
        if rule != *stored {
            follow_tiles(workspace.editor.world().catalog(), stored, &mut rule);
            let label = format!("Change the {} of the rule {}", changed_part(stored, &rule), rule.name);
            workspace.adjust(&label, EditRule::between(id.into(), None, stored, &rule));
        }
    }
}
