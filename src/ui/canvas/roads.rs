//! Drawing over roads: the ghost of a new one, and the outline and handles of the selected one.

use egui::{Color32, Mesh, Painter, Pos2, Stroke};
use glam::DVec2;

use super::polygon;
use crate::edit::editor::polygons::Grip;
use crate::edit::editor::{picking, road_points};
use crate::edit::tool::ghost::RoadGhost;
use crate::edit::tools::SelectTool;
use crate::ui::theme;
use crate::ui::tile_picker::road_bands;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::camera::Camera;
use crate::world::{CentreLine, PlacedRoad};

/// Points. However far out the canvas is, a road's outline stays this wide.
const LEAST_HALF_WIDTH: f64 = 2.0;
/// Points. The radius of the dot that becomes a point when it is dragged.
const DOT: f32 = 3.5;

/// The left and the right edge of a line, on screen.
fn edges(camera: &Camera, line: &CentreLine, half_width: f64) -> [Vec<Pos2>; 2] {
    let offset = half_width.max(LEAST_HALF_WIDTH / camera.scale());
    let on_screen = |points: Vec<DVec2>| points.into_iter().map(|point| camera.to_screen(point)).collect();
    [-offset, offset].map(|offset| on_screen(line.part(0.0..line.length(), offset)))
}

fn outline(painter: &Painter, camera: &Camera, line: &CentreLine, half_width: f64, (width, colour): (f32, Color32)) {
    let [left, right] = edges(camera, line, half_width);
    if line.is_closed() {
        [left, right].iter().for_each(|ring| polygon::outline(painter, ring, width, colour));
    } else {
        polygon::outline(painter, &Vec::from_iter(left.into_iter().chain(right.into_iter().rev())), width, colour);
    }
}

fn fill(painter: &Painter, [left, right]: [Vec<Pos2>; 2], colour: Color32) {
    let mut mesh = Mesh::default();
    for (first, (left, right)) in (0..).step_by(2).zip(left.into_iter().zip(right)) {
        [left, right].into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
        if first > 0 {
            mesh.add_triangle(first - 2, first - 1, first);
            mesh.add_triangle(first - 1, first, first + 1);
        }
    }
    painter.add(mesh);
}

pub(super) fn draw_road_ghost(painter: &Painter, workspace: &Workspace, ghost: &RoadGhost) {
    let camera = &workspace.canvas.camera;
    let bands = road_bands(workspace.editor.world().catalog(), &ghost.style, ghost.width);
    let outer = bands.first().map_or(0.5, |&(half_width, _)| half_width);
    let Some(&last) = ghost.points.last() else { return };
    let in_points = |tiles: f64| (tiles * camera.scale()).max(LEAST_HALF_WIDTH) as f32;
    // Each band is filled only as far in as the next, or they would show through each other.
    let inner = bands.iter().skip(1).map(|&(half_width, _)| Some(half_width)).chain([None]);
    for (&(half_width, colour), inner) in bands.iter().zip(inner) {
        let colour = colour.gamma_multiply(0.8);
        match (&ghost.line, inner) {
            (Some(line), Some(inner)) => {
                let sides = edges(camera, line, half_width).into_iter().zip(edges(camera, line, inner));
                sides.for_each(|(outside, inside)| fill(painter, [outside, inside], colour));
            }
            (Some(line), None) => fill(painter, edges(camera, line, half_width), colour),
            (None, _) => _ = painter.circle_filled(camera.to_screen(last), in_points(half_width), colour),
        }
    }
    match &ghost.line {
        Some(line) => outline(painter, camera, line, outer, (1.5, theme::ACCENT)),
        None => _ = painter.circle_stroke(camera.to_screen(last), in_points(outer), (1.5, theme::ACCENT)),
    }
    ghost.points.iter().for_each(|&point| polygon::handle(painter, camera.to_screen(point)));
    if ghost.is_joined {
        painter.circle_stroke(camera.to_screen(last), 3.0 * DOT, (2.0, theme::TEXT_STRONG));
    }
}

fn draw_grip(painter: &Painter, camera: &Camera, grip: Grip) {
    match grip.is_new {
        true => _ = painter.circle(camera.to_screen(grip.at), DOT, theme::ACCENT, (1.0, theme::BACKDROP)),
        false => polygon::handle(painter, camera.to_screen(grip.at)),
    }
}

/// Outlines the selected road, and the one that a click would select.
pub(super) fn draw_roads(painter: &Painter, workspace: &Workspace, reach: f64) {
    let camera = &workspace.canvas.camera;
    let editor = &workspace.editor;
    let is_selecting = editor.tool() == SelectTool::ID;
    let hovered = workspace.canvas.hovered.filter(|_| is_selecting && !editor.is_dragging());
    let outlined = |road: &PlacedRoad, stroke| outline(painter, camera, &road.line, road.outer_half_width(), stroke);
    let under = hovered.filter(|&pointer| picking::own_entity_at(editor, pointer).is_none());
    if let Some(road) = under.and_then(|pointer| picking::road_to_select(editor, pointer)) {
        outlined(&road, (1.5, theme::TEXT_STRONG));
    }
    let Some(road) = road_points::selected(editor, camera.centre) else { return };
    outlined(&road, (2.0, theme::ACCENT));
    if is_selecting {
        let line = road.line.vertices().iter().map(|&vertex| camera.to_screen(vertex)).collect();
        painter.line(line, Stroke::new(1.0, theme::ACCENT));
        let grips = road_points::grips(editor.world(), &road, camera.visible(), reach);
        let shown = grips.into_iter().filter(|grip| !grip.is_new || !editor.is_dragging());
        let held = hovered.and_then(|pointer| road_points::grip_at(editor, pointer));
        shown.chain(held).for_each(|grip| draw_grip(painter, camera, grip));
    }
}
