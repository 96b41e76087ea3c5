//! What has no art of its own: selected tiles, zones, routes, links, districts and the place of a problem.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Shape, Stroke};

use super::labels::Labels;
use super::outline::outline;
use crate::edit::editor::{picking, selection};
use crate::edit::primitives::districts;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::tools::{DistrictTool, LinkTool, SelectTool};
use crate::render::{Nearby, Patience};
use crate::ui::theme;
use crate::ui::workspace::Workspace;
use crate::world::{PlacedEntity, TileRect, Value};

/// Points to a tile, below which entities are not marked.
const LEAST_SCALE: f64 = 2.0;
/// Tiles outside the view within which a zone's middle is looked for.
const ZONE_REACH: i32 = 128;

fn line(painter: &Painter, points: Vec<Pos2>, colour: Color32) {
    painter.line(points.clone(), Stroke::new(3.5, Color32::from_black_alpha(110)));
    painter.line(points, Stroke::new(1.5, colour));
}

pub(super) fn draw_area(painter: &Painter, workspace: &Workspace) {
    let Some(area) = workspace.editor.area() else { return };
    let camera = &workspace.canvas.camera;
    for shift in workspace.editor.world().size().shifts(area.bounds(), camera.visible()) {
        let mut mesh = Mesh::default();
        area.runs().iter().for_each(|run| {
            mesh.add_colored_rect(camera.screen_rect(run.moved(shift)), theme::ACCENT.gamma_multiply(0.22))
        });
        painter.add(mesh);
        for stroke in [Stroke::new(3.0, theme::BACKDROP), Stroke::new(1.5, theme::TEXT_STRONG)] {
            let edges = area.edges().iter().map(|ends| ends.map(|corner| camera.to_screen((corner + shift).corner())));
            painter.extend(edges.map(|ends| Shape::line_segment(ends, stroke)));
        }
    }
}

pub(super) fn draw_districts(painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
    let world = workspace.editor.world();
    let selected = workspace.editor.selected_district();
    if workspace.editor.tool() != DistrictTool::ID && selected.is_none() {
        return;
    }
    for (id, found) in world.districts() {
        let (width, colour) = if Some(id) == selected { (2.0, theme::ACCENT) } else { (1.0, theme::TEXT) };
        for rect in districts::rect(world, found).into_iter().flat_map(|rect| workspace.canvas.camera.appearances(rect))
        {
            outline(painter, rect, width, colour);
            labels.add_within(rect, (rect.right_top(), Align2::RIGHT_TOP), &found.name, colour);
        }
    }
}

/// Zones, and entities that have no sprite.
pub(super) fn draw_entities(painter: &Painter, workspace: &mut Workspace, nearby: &mut Nearby, labels: &mut Labels) {
    let camera = &workspace.canvas.camera;
    let editor = &workspace.editor;
    let world = editor.world();
    let near =
        (camera.scale() >= LEAST_SCALE).then(|| nearby.within(world, camera.visible(), ZONE_REACH, Patience::Live));
    if near.is_none() {
        nearby.pause();
    } else if !nearby.is_complete() {
        workspace.context.request_repaint();
    }
    for placed in near.iter().flat_map(|near| near.visiting(camera.visible().grown(2))) {
        let entity = &placed.entity;
        let known = world.catalog().entity_type(placed.entity.type_key.as_str());
        if entity.size.is_none() && known.is_some_and(|known| known.sprite.is_some())
            || !picking::is_shown(editor, placed)
        {
            continue;
        }
        let colour = theme::colour(known.map_or(crate::world::Colour::MISSING, |known| known.colour));
        let rect = camera.screen_rect(entity.rect());
        if entity.size.is_none() {
            painter.circle(rect.center(), (rect.width() * 0.35).max(3.0), colour, (1.0, theme::BACKDROP));
            continue;
        }
        painter.rect_filled(rect, 0, colour.gamma_multiply(0.12));
        outline(painter, rect, 1.5, colour);
        if rect.width() > 90.0 && rect.intersects(painter.clip_rect()) {
            labels.add_within(rect, (rect.left_bottom(), Align2::LEFT_BOTTOM), entities::name(world, entity), colour);
        }
    }
    let hovered = workspace.canvas.hovered.filter(|_| !editor.is_dragging()).and_then(|pointer| match editor.tool() {
        tool if tool == SelectTool::ID => picking::own_entity_at(editor, pointer),
        tool if tool == LinkTool::ID => picking::entity_at(editor, pointer),
        _ => None,
    });
    hovered
        .filter(|placed| !editor.selected_refs().contains(&EntityRef::of(placed)))
        .iter()
        .for_each(|placed| ring(painter, workspace, placed, theme::TEXT_STRONG));
    for placed in editor.selected_entities() {
        ring(painter, workspace, &placed, theme::ACCENT);
        draw_routes_and_links(painter, workspace, &placed);
    }
}

fn ring(painter: &Painter, workspace: &Workspace, placed: &PlacedEntity, colour: Color32) {
    for rect in workspace.canvas.camera.appearances(placed.entity.rect()) {
        if placed.entity.size.is_some() {
            outline(painter, rect, 2.0, colour);
            for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()]
                .into_iter()
                .filter(|_| colour == theme::ACCENT && selection::resizable(&workspace.editor).is_some())
            {
                painter.rect_filled(egui::Rect::from_center_size(corner, egui::vec2(7.0, 7.0)), 1, theme::TEXT_STRONG);
            }
        } else {
            for stroke in [(4.0, Color32::from_black_alpha(110)), (2.0, colour)] {
                painter.circle_stroke(rect.center(), (rect.width() * 0.8).max(8.0), stroke);
            }
        }
    }
}

/// Draws an entity's routes and links.
fn draw_routes_and_links(painter: &Painter, workspace: &Workspace, placed: &PlacedEntity) {
    let start = workspace.canvas.camera.nearest_on_screen(placed.entity.at.centre());
    let scale = workspace.canvas.camera.scale() as f32;
    for value in placed.entity.properties.values() {
        if let Value::Route(stops) = value {
            let stops: Vec<_> =
                stops.iter().map(|stop| start + egui::vec2(stop.0 as f32, stop.1 as f32) * scale).collect();
            line(painter, [&[start], &stops[..], &[start]].concat(), theme::ACCENT);
            stops.iter().for_each(|&stop| _ = painter.circle(stop, 3.5, theme::ACCENT, (1.0, theme::BACKDROP)));
        } else if let Some(target) = entities::follow(workspace.editor.world(), &placed.path, value) {
            line(
                painter,
                vec![start, workspace.canvas.camera.nearest_on_screen(target.entity.at.centre())],
                theme::FLIGHT,
            );
            ring(painter, workspace, &target, theme::FLIGHT);
        }
    }
}

pub(super) fn draw_problem(painter: &Painter, workspace: &Workspace) {
    let Some(problem) = workspace.checks.shown() else { return };
    let Some(spot) = problem.spot.filter(|spot| spot.floor == workspace.editor.floor) else { return };
    if let Some(area) = problem.extent.filter(|area| area.size().longest_side() > 1) {
        return workspace
            .canvas
            .camera
            .appearances(area.moved(spot.at))
            .for_each(|rect| outline(painter, rect, 2.5, theme::WARNING));
    }
    for rect in workspace.canvas.camera.appearances(TileRect::single(spot.at)) {
        for stroke in [(5.0, theme::BACKDROP), (2.5, theme::WARNING)] {
            painter.circle_stroke(rect.center(), rect.width().max(14.0), stroke);
        }
    }
}
