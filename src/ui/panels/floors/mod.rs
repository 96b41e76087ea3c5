//! The floors of the open prefab, or of the world.

mod elevation;

use egui::{Rect, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;

use crate::edit::commands;
use crate::edit::primitives::locate::Located;
use crate::ui::actions::Action;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::action_buttons::action_button;
use crate::ui::workspace::{PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{Floor, TileRect};

const BUILT_ROW: f32 = 32.0;
const SWITCH: f32 = 20.0;

#[derive(Default)]
pub struct Floors {
    /// The floor that the list last scrolled to.
    scrolled_to: Option<Floor>,
}

impl Panel for Floors {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId("Floors"), "Floors", Home::BottomRight)
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        use Action::*;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for action in
                [AddFloor, AddFloorBelow, DuplicateFloor, RepeatFloor, RaiseFloor, LowerFloor, RemoveFloor, SoloFloor]
            {
                action_button(ui, workspace, action);
            }
        });
        let scope = workspace.editor.scope();
        let base = scope.as_ref().map_or(0, |scope| scope.floor.number());
        let stored =
            scope.iter().flat_map(|scope| scope.prefab.content.floors.keys().map(|floor| floor.number() + base));
        let offered = scope
            .as_ref()
            .is_none_or(Located::is_poi)
            .then(|| [0, highest_floor_in_view(workspace)])
            .into_iter()
            .flatten();
        let numbers: Vec<_> = stored.chain(offered).chain([workspace.editor.floor.number()]).collect();
        let lowest = numbers.iter().copied().min().unwrap_or(0);
        let highest = numbers.iter().copied().max().unwrap_or(0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let roofs = widgets::plain_row(ui, "Roofs", "from above", workspace.editor.from_above);
            if roofs
                .on_hover_text("Roofs appear by themselves over indoor floors. Roof tiles from the palette go on top")
                .clicked()
            {
                workspace.editor.from_above = true;
            }
            // One more row than there are basements, so that there is always a way down.
            for floor in (lowest - i32::from(lowest >= base)..=highest).rev().filter_map(Floor::new) {
                self.floor_row(ui, workspace, scope.as_ref(), floor);
            }
            if scope.is_none() {
                ui.add_space(theme::GAP);
                widgets::advice(ui, "Double-click a building to add, copy and reorder its floors.");
            }
        });
    }
}

impl Floors {
    fn floor_row(&mut self, ui: &mut Ui, workspace: &mut Workspace, scope: Option<&Located>, floor: Floor) {
        let local = scope
            .and_then(|scope| scope.local_floor(floor).filter(|local| scope.prefab.content.floors.contains_key(local)));
        let building = scope.filter(|scope| !scope.is_poi());
        let name = scope
            .zip(local)
            .map(|(scope, local)| scope.prefab.content.floors[&local].name.as_str())
            .filter(|name| !name.is_empty());
        let is_current = !workspace.editor.from_above && floor == workspace.editor.floor;
        let height = if building.and(local).is_some() { BUILT_ROW } else { theme::ROW };
        let sense = if local.is_some() { Sense::click_and_drag() } else { Sense::click() };
        let row =
            widgets::highlighted(ui, vec2(ui.available_width(), height), &format!("Floor {floor}"), is_current, sense);
        if is_current && self.scrolled_to.replace(floor) != Some(floor) {
            row.scroll_to_me(None);
        }
        if !ui.is_rect_visible(row.rect) && !row.dragged() {
            return;
        }
        let (rest, switches) = row.rect.split_left_right_at_x(row.rect.right() - 2.0 * SWITCH);
        let mut text_left = rest.left() + 6.0;
        let mut text_right = rest.right();
        if let Some((building, local)) = building.zip(local) {
            let world = workspace.editor.world().clone();
            if let Some(picture) = workspace.graphics.thumbnail(&world, building.placement.prefab, Some(local)) {
                widgets::fitted(
                    ui.painter(),
                    picture,
                    Rect::from_min_size(rest.min, vec2(BUILT_ROW + 4.0, BUILT_ROW)).shrink(2.0),
                );
            }
            let strip = rest.with_min_x(rest.right() - (rest.width() - 96.0).clamp(0.0, 110.0));
            elevation::draw(ui.painter(), strip, &world, building, local);
            text_left = rest.left() + BUILT_ROW + 8.0;
            text_right = strip.left();
        }
        let note = match (building, local) {
            (Some(_), Some(_)) => "",
            (Some(_), None) => "  not built",
            _ if floor == Floor::STREET => "  street",
            _ if floor < Floor::STREET => "  basement",
            _ => "",
        };
        let painter = ui.painter_at(rest.with_max_x(text_right - 2.0));
        let text = name.map_or(format!("Floor {floor}"), |name| format!("{floor}  {name}"));
        let label = painter.text(
            egui::pos2(text_left, rest.center().y),
            egui::Align2::LEFT_CENTER,
            text,
            theme::BODY,
            if is_current { theme::TEXT_STRONG } else { theme::TEXT },
        );
        painter.text(label.right_center(), egui::Align2::LEFT_CENTER, note, theme::SMALL, theme::TEXT_WEAK);
        floor_switches(ui, workspace, switches, floor);
        if row.clicked() || row.drag_started() {
            workspace.editor.show_floor(floor);
        }
        if local.is_some() {
            drag_floor(ui, workspace, row, floor);
        }
    }
}

/// The top storey of whatever the canvas shows, and at least one above the street to build on.
fn highest_floor_in_view(workspace: &Workspace) -> i32 {
    let visible = workspace.canvas.camera.visible();
    let near = visible.intersection(TileRect::single(visible.centre()).grown(128));
    let roofs = near
        .chunks()
        .filter_map(|pos| workspace.graphics.renderer.cached_chunk(pos))
        .map(|(_, massing)| massing.highest().number());
    roofs.fold(2, i32::max) - 1
}

fn floor_switches(ui: &mut Ui, workspace: &mut Workspace, rect: Rect, floor: Floor) {
    let (eye, padlock) = rect.split_left_right_at_fraction(0.5);
    let switch = |rect, name, icons, is_on| widgets::row_switch(ui, rect, name, icons, is_on);
    if switch(
        eye,
        format!("Hide floor {floor}"),
        [Icon::Eye, Icon::EyeOff],
        workspace.editor.hidden_floors().contains(floor),
    ) {
        if std::mem::take(&mut workspace.editor.is_solo) {
            return;
        }
        workspace.editor.hidden.toggle(floor);
    }
    let Some(lock) = workspace.editor.lock_of(floor) else { return };
    let locks = &mut workspace.editor.history.locks;
    if switch(padlock, format!("Lock floor {floor}"), [Icon::LockOpen, Icon::Lock], locks.contains(&lock))
        && !locks.remove(&lock)
    {
        locks.insert(lock);
    }
}

fn drag_floor(ui: &Ui, workspace: &mut Workspace, row: egui::Response, floor: Floor) {
    row.dnd_set_drag_payload(floor);
    if let Some(dragged) = row.dnd_hover_payload::<Floor>().filter(|dragged| **dragged != floor) {
        ui.painter().hline(
            row.rect.x_range(),
            if *dragged < floor { row.rect.top() } else { row.rect.bottom() },
            (2.0, theme::ACCENT),
        );
    }
    if row.dnd_release_payload::<Floor>().is_some() {
        let outcome = workspace.editor.change_floors("Reorder floors", commands::MoveFloor(floor));
        workspace.notices.report(outcome);
    }
    row.on_hover_text("Click to edit this floor, or drag it to reorder");
}
