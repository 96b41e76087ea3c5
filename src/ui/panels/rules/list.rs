//! The list of rules, and the buttons that add, order and delete them.

use std::sync::Arc;

use egui::{Align, Align2, Layout, Rect, Response, ScrollArea, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

use crate::edit::command::batch::Batch;
use crate::edit::command::things::Thing;
use crate::edit::commands::{AddRule, Delete, EditRule, Rename};
use crate::edit::primitives::paint::Reader;
use crate::edit::primitives::rules;
use crate::ui::actions::Action;
use crate::ui::widgets::fields;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_text_button;
use crate::ui::{theme, widgets};
use crate::world::{CellTest, DecorationRule, PatternCell, RuleId, TilePos};

const ROW: f32 = 32.0;
const SWITCH: f32 = 22.0;
/// A new rule starts sparse, so that its first tile does not bury the map.
const FIRST_CHANCE: f64 = 0.2;

type Listed = (RuleId, Arc<DecorationRule>);

/// The index of the rule whose row is being dragged.
struct Dragged(usize);

/// Runs commands as one step, and returns the rule that they added, if they did.
fn run(workspace: &mut Workspace, label: &str, commands: impl Into<Batch>) -> Option<RuleId> {
    let outcome = workspace.editor.run(label, commands);
    let added = outcome.as_ref().ok().and_then(|effects| effects.things.first()).cloned();
    workspace.notices.report(outcome);
    if let Thing::Rule(id) = added? { Some(id) } else { None }
}

/// Adds a rule that asks for the ground in the middle of the canvas.
pub fn add_button(ui: &mut Ui, workspace: &mut Workspace, chosen: &mut Option<RuleId>) {
    let button = ui.button((widgets::icon_text(Icon::Plus), "Add rule")).accessible_name("Add rule");
    if !button.on_hover_text("Add a rule for the ground in the middle of the canvas").clicked() {
        return;
    }
    let world = workspace.editor.world();
    let middle = TilePos::under(workspace.canvas.camera.centre);
    let ground = Reader::new(world).tile(workspace.editor.working_floor(), world.catalog().ground_layer(), middle);
    let key = ground.ok().flatten().map(|tile| &world.catalog().tile(tile.id).key);
    let key = key.filter(|key| world.catalog().tile_by_key(key.as_str()).is_some());
    let test = key.map_or(CellTest::Anything, |key| CellTest::Is(vec![key.clone()]));
    let blank = rules::blank(world, None);
    let pattern = [(PatternCell::CENTRE, test)].into();
    let rule = DecorationRule { pattern, chance: FIRST_CHANCE, avoids_objects: true, ..blank.clone() };
    let command = AddRule { source: Some(rule.source.clone()), ..AddRule::between(&blank, &rule) };
    *chosen = run(workspace, &format!("Add the rule {}", rule.name), command).or(*chosen);
}

fn duplicate(workspace: &mut Workspace, rule: &DecorationRule) -> Option<RuleId> {
    let blank = rules::blank(workspace.editor.world(), Some(&rule.name));
    let command = AddRule {
        name: Some(blank.name.clone()),
        seed: None,
        source: Some(rule.source.clone()),
        layer: Some(rule.layer.clone()),
        ..AddRule::between(&blank, rule)
    };
    run(workspace, &format!("Duplicate the rule {}", rule.name), command)
}

fn move_rule(workspace: &mut Workspace, (id, rule): &Listed, to: usize) {
    run(workspace, &format!("Move the rule {}", rule.name), EditRule::between((*id).into(), Some(to), rule, rule));
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace, all: &[Listed], chosen: &mut Option<RuleId>) {
    add_button(ui, workspace, chosen);
    action_text_button(ui, workspace, Action::MakeRule);
    widgets::section(ui, "Rules higher in the list go first");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, (id, rule)) in all.iter().enumerate() {
            if rule.group != index.checked_sub(1).map_or("", |above| all[above].1.group.as_str()) {
                ui.add_space(theme::GAP / 2.0);
                widgets::section(ui, if rule.group.is_empty() { "In no group" } else { &rule.group });
                ui.add_space(theme::GAP / 2.0);
            }
            let row = row(ui, workspace, &all[index], *chosen == Some(*id));
            if row.clicked() || row.drag_started() {
                *chosen = Some(*id);
            }
            reorder(ui, workspace, &row, all, index);
        }
    });
}

fn row(ui: &mut Ui, workspace: &mut Workspace, (id, rule): &Listed, is_chosen: bool) -> Response {
    let size = vec2(ui.available_width(), ROW);
    let row = widgets::highlighted(ui, size, &rule.name, is_chosen, Sense::click_and_drag());
    if !ui.is_rect_visible(row.rect) {
        return row;
    }
    let catalog = workspace.editor.world().catalog().clone();
    let (rest, switch) = row.rect.split_left_right_at_x(row.rect.right() - SWITCH);
    let picture = Rect::from_min_size(rest.min, Vec2::splat(ROW)).shrink(3.0);
    let fault = rule.fault(&catalog);
    match rule.tiles.first().filter(|_| fault.is_none()) {
        Some(key) => widgets::fitted(ui.painter(), workspace.graphics.icon(catalog.tile_id(key.as_str())), picture),
        None => {
            let icon = Icon::TriangleAlert.unicode();
            ui.painter().text(picture.center(), Align2::CENTER_CENTER, icon, theme::icon_font(15.0), theme::WARNING);
        }
    }
    let colour = match (rule.off, is_chosen) {
        (true, _) => theme::TEXT_WEAK,
        (_, true) => theme::TEXT_STRONG,
        _ => theme::TEXT,
    };
    let mut name = egui::text::LayoutJob::simple_singleline(rule.name.clone(), theme::BODY, colour);
    name.wrap = egui::text::TextWrapping::truncate_at_width(rest.width() - ROW - theme::GAP);
    let name = ui.painter().layout_job(name);
    ui.painter().galley(rest.left_center() + vec2(ROW + 4.0, -name.size().y / 2.0), name, colour);

    let label = format!("Switch {} the rule {}", if rule.off { "on" } else { "off" }, rule.name);
    let icons = [Icon::Eye, Icon::EyeOff];
    let scope = ui.new_child(egui::UiBuilder::new().id_salt(id).max_rect(switch));
    if widgets::row_switch(&scope, switch, label.clone(), icons, rule.off) {
        run(workspace, &label, EditRule { off: Some(!rule.off), ..EditRule::between((*id).into(), None, rule, rule) });
    }
    widgets::hinted(row, || fault.unwrap_or_else(|| format!("{}\nDrag to reorder", rule.name)))
}

fn reorder(ui: &Ui, workspace: &mut Workspace, row: &Response, all: &[Listed], index: usize) {
    row.dnd_set_drag_payload(Dragged(index));
    let Some(from) = row.dnd_hover_payload::<Dragged>().map(|dragged| dragged.0).filter(|&from| from != index) else {
        return;
    };
    let edge = if from < index { row.rect.bottom() } else { row.rect.top() };
    ui.painter().hline(row.rect.x_range(), edge, (2.0, theme::ACCENT));
    if let Some(moved) = row.dnd_release_payload::<Dragged>().and(all.get(from)) {
        move_rule(workspace, moved, index);
    }
}

/// The name of the rule at an index, with the buttons that act on it whole.
pub fn header(ui: &mut Ui, workspace: &mut Workspace, all: &[Listed], index: usize, chosen: &mut Option<RuleId>) {
    let (id, rule) = &all[index];
    ui.allocate_ui_with_layout(vec2(ui.available_width(), theme::ROW), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if widgets::icon_button(ui, Icon::Trash2, "Delete rule", "", false).clicked() {
            run(workspace, &format!("Delete the rule {}", rule.name), Delete((*id).into()));
            *chosen = all.get(index + 1).map(|(next, _)| *next);
        }
        if widgets::icon_button(ui, Icon::Copy, "Duplicate rule", "", false).clicked() {
            *chosen = duplicate(workspace, rule).or(*chosen);
        }
        let later = Some(index + 1).filter(|&to| to < all.len());
        for (icon, name, to) in
            [(Icon::ArrowDown, "Move rule down", later), (Icon::ArrowUp, "Move rule up", index.checked_sub(1))]
        {
            let button = ui.add_enabled(to.is_some(), |ui: &mut Ui| widgets::icon_button(ui, icon, name, "", false));
            to.filter(|_| button.clicked()).into_iter().for_each(|to| move_rule(workspace, &all[index], to));
        }
        ui.add_space(theme::GAP);
        ui.spacing_mut().text_edit_width = ui.available_width();
        let mut name = rule.name.clone();
        if fields::settled_text(ui, "Rule name", &mut name, "Name").changed() {
            run(workspace, &format!("Rename the rule {}", rule.name), Rename { what: (*id).into(), to: name });
        }
    });
    ui.add_space(theme::GAP / 2.0);
}
