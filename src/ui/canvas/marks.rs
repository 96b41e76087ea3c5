//! What has no art of its own: selected tiles, zones, routes, links and the place of a problem.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Shape, Stroke};

use super::input::REACH;
use super::labels::Labels;
use super::outline::outline;
use super::polygon;
use crate::edit::editor::{large_art, picking, polygons, selection};
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::tools::{LinkTool, SelectTool};
use crate::render::{Nearby, Patience};
use crate::ui::theme;
use crate::ui::workspace::Workspace;
use crate::world::{Entity, PlacedEntity, TileRect, Value};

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
    for rect in large_art::selected(&workspace.editor).into_iter().flat_map(|large| camera.appearances(large.extent)) {
        outline(painter, rect, 2.0, theme::ACCENT);
    }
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
        if entity.size.is_none() && known.is_some() && entity.shown_sprite(world.catalog()).is_some()
            || !picking::is_shown(editor, placed)
        {
            continue;
        }
        let colour = theme::colour(known.map_or(crate::world::Colour::MISSING, |known| known.colour));
        let rect = camera.screen_rect(entity.rect()).translate(offset_on_screen(workspace, entity));
        if entity.size.is_none() {
            painter.circle(rect.center(), (rect.width() * 0.35).max(3.0), colour, (1.0, theme::BACKDROP));
            continue;
        }
        let points = Vec::from_iter(entity.outline().into_iter().map(|point| camera.to_screen(point)));
        polygon::fill(painter, &points, colour.gamma_multiply(0.12));
        polygon::outline(painter, &points, 1.5, colour);
        if rect.width() > 90.0 && rect.intersects(painter.clip_rect()) {
            // A polygon may not reach the corner of its rectangle, so its name stands on its lowest point.
            let lowest = points.iter().max_by(|a, b| a.y.total_cmp(&b.y).then(b.x.total_cmp(&a.x)));
            let anchor = (lowest.copied().unwrap_or(rect.left_bottom()), Align2::LEFT_BOTTOM);
            labels.add_within(rect, anchor, entities::name(world, entity), colour);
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
        // Among buildings, a route round the block would be taken for another outline.
        if !editor.has_group() {
            draw_routes_and_links(painter, workspace, &placed);
        }
    }
}

fn offset_on_screen(workspace: &Workspace, entity: &Entity) -> egui::Vec2 {
    egui::Vec2::from((entity.offset * workspace.canvas.camera.scale()).as_vec2().to_array())
}

/// Outlines a zone that covers `rect` on screen, with handles if it can be reshaped.
fn ring_zone(painter: &Painter, workspace: &Workspace, zone: &Entity, rect: egui::Rect, colour: Color32) {
    let (editor, scale) = (&workspace.editor, workspace.canvas.camera.scale());
    let corner = zone.rect().min.corner() + zone.offset;
    let on_screen = |point: glam::DVec2| rect.min + egui::Vec2::from(((point - corner) * scale).as_vec2().to_array());
    let points = Vec::from_iter(zone.outline().into_iter().map(on_screen));
    polygon::outline(painter, &points, 2.0, colour);
    if colour != theme::ACCENT || editor.selected_refs().len() != 1 || editor.has_group() || editor.is_dragging() {
        return;
    }
    if selection::resizable(editor).is_none() {
        for grip in polygons::grips(&zone.outline(), REACH / scale).into_iter().filter(|grip| grip.is_new) {
            painter.circle(on_screen(grip.at), 3.0, theme::BACKDROP, (1.5, theme::TEXT_STRONG));
        }
    }
    points.into_iter().for_each(|point| polygon::handle(painter, point));
}

fn ring(painter: &Painter, workspace: &Workspace, placed: &PlacedEntity, colour: Color32) {
    for rect in workspace.canvas.camera.appearances(placed.entity.rect()) {
        let rect = rect.translate(offset_on_screen(workspace, &placed.entity));
        if placed.entity.size.is_some() {
            ring_zone(painter, workspace, &placed.entity, rect, colour);
        } else {
            for stroke in [(4.0, Color32::from_black_alpha(110)), (2.0, colour)] {
                painter.circle_stroke(rect.center(), (rect.width() * 0.8).max(8.0), stroke);
            }
        }
    }
}

/// Draws an entity's routes and links.
fn draw_routes_and_links(painter: &Painter, workspace: &Workspace, placed: &PlacedEntity) {
    let start = workspace.canvas.camera.nearest_on_screen(placed.entity.position());
    let scale = workspace.canvas.camera.scale() as f32;
    for value in placed.entity.properties.values().flat_map(Value::items) {
        if let Value::Route(stops) = value {
            let stops: Vec<_> =
                stops.iter().map(|stop| start + egui::vec2(stop.0 as f32, stop.1 as f32) * scale).collect();
            line(painter, [&[start], &stops[..], &[start]].concat(), theme::ACCENT);
            stops.iter().for_each(|&stop| _ = painter.circle(stop, 3.5, theme::ACCENT, (1.0, theme::BACKDROP)));
        } else if let Some(target) = entities::follow(workspace.editor.world(), &placed.path, value) {
            line(
                painter,
                vec![start, workspace.canvas.camera.nearest_on_screen(target.entity.position())],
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
