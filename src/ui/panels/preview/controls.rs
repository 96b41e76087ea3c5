//! Flying with the keys and the mouse, and selecting what is clicked.

use egui::{Response, Ui};
use glam::{DVec2, DVec3};

use crate::edit::editor::selection;
use crate::edit::primitives::entities::EntityRef;
use crate::scene::{DepthRules, View, heading_of, turn_between};
use crate::ui::actions::steering::Steering;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::preview_walls::{flown, walked};

/// The share of the picture that the ground moves in a second, so that flying feels alike at every altitude and size.
const SPEED: f64 = 0.4;
const FLOORS_A_SECOND: f32 = 2.5;
const BOOST: f32 = 3.0;
const WHEEL_PER_FLOOR: f32 = 100.0;

/// Returns whether something stopped the walker or the taxi.
pub(super) fn fly(ui: &Ui, workspace: &mut Workspace, response: &Response, is_on_ruler: bool, is_main: bool) -> bool {
    let seconds = workspace.frame_seconds();
    let preview = &mut workspace.preview;
    let rules = DepthRules(workspace.editor.world().settings());
    let points_per_tile = preview.points_per_tile(workspace.editor.world());
    let keys = if preview.has_keys { Steering::read(ui.ctx()) } else { Steering::default() };
    let wish = keys.way.normalize_or_zero();
    let boost = if keys.is_fast { BOOST } else { 1.0 };
    let (wheel, notches) = ui.input(|input| {
        let notches = input.events.iter().filter_map(|event| {
            if let egui::Event::MouseWheel { delta, .. } = event { Some(delta.y.clamp(-1.0, 1.0)) } else { None }
        });
        if response.hovered() || is_on_ruler { (input.smooth_scroll_delta().y, notches.sum()) } else { (0.0, 0.0) }
    });

    let goal = (wish * boost).as_dvec2() * SPEED * f64::from(preview.size.max_elem()) / points_per_tile;
    preview.velocity = goal + (preview.velocity - goal) * (-9.0 * f64::from(seconds)).exp();
    if wish == glam::Vec2::ZERO && preview.velocity.length() * points_per_tile < 4.0 {
        preview.velocity = DVec2::ZERO;
    }
    let dragged = DVec2::new(response.drag_delta().x.into(), response.drag_delta().y.into()) / points_per_tile;
    let step = preview.velocity * f64::from(seconds) - dragged;
    let renderer = &workspace.graphics.renderer;
    let camera = |view: &View| view.position.extend(view.altitude.into());
    let mut is_stopped = false;
    if step != DVec2::ZERO {
        let turn = turn_between(preview.view.heading, heading_of(step));
        preview.view.heading = (preview.view.heading + turn * (12.0 * seconds).min(1.0)).rem_euclid(360.0);
        // From the air, a drag pans the picture as it would a map.
        let made = match preview.view.is_on_foot() {
            _ if preview.passes_through => step,
            true => walked(renderer, preview.view.position, preview.view.floor(), step),
            false if response.dragged() => step,
            false => flown(renderer, camera(&preview.view), step.extend(0.0)).truncate(),
        };
        is_stopped = made != step;
        preview.view.position += made;
        preview.was_steered = true;
    }
    // Above the ceiling a floor matters less, so the camera climbs faster.
    let pace = (preview.view.altitude / rules.ceiling()).max(1.0);
    let rise = if preview.is_walking {
        (keys.steps as f32 + notches).round()
    } else {
        (keys.climb * boost * FLOORS_A_SECOND * seconds + wheel / WHEEL_PER_FLOOR) * pace
    };
    if rise != 0.0 {
        let made = match preview.is_walking || preview.passes_through {
            true => rise,
            false => flown(renderer, camera(&preview.view), DVec3::Z * f64::from(rise)).z as f32,
        };
        is_stopped |= made != rise;
        preview.climb_to(renderer, preview.view.altitude + made);
    }
    if preview.was_steered {
        // Beside a large preview the canvas is its map, and keeps the camera in view.
        let canvas = &mut workspace.canvas.camera;
        if is_main && !canvas.rect.contains(canvas.nearest_on_screen(preview.view.position)) {
            canvas.look_at(preview.view.position);
        }
        ui.ctx().request_repaint();
    }
    if response.hovered() {
        ui.ctx().set_cursor_icon(if response.dragged() {
            egui::CursorIcon::Grabbing
        } else {
            egui::CursorIcon::Default
        });
    }
    is_stopped
}

/// Selects what is under a pixel, and shows it on the canvas on its own floor.
pub(super) fn select_in_preview(workspace: &mut Workspace, size: [u32; 2], pixel: glam::Vec2) {
    let Some(hit) = workspace.graphics.renderer.pick(&workspace.preview.view, size, pixel) else { return };
    workspace.editor.choose_tool(crate::edit::tools::SelectTool::ID);
    let mut shown = hit.tile;
    match hit.entity {
        Some(id) => {
            selection::reveal_entity(&mut workspace.editor, EntityRef { path: hit.path, id });
            let placed = workspace.editor.selected_entities().pop();
            shown = placed.as_ref().map_or(shown, |placed| placed.entity.at);
            workspace.editor.show_floor(placed.map_or(hit.floor, |placed| placed.floor));
        }
        None => {
            let poi = workspace.editor.world().poi_at(hit.tile).map(|(id, _)| vec![id]);
            workspace.editor.reveal(&if hit.path.is_empty() { poi.unwrap_or_default() } else { hit.path });
            workspace.editor.show_floor(hit.floor);
        }
    }
    workspace.canvas.camera.look_at(shown.centre());
    workspace.context.request_repaint();
}
