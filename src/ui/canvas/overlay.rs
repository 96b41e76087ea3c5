//! What is drawn over the map: the grid, POIs, the selection, the tool's ghost, the camera and its path.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::DVec2;

use super::districts::draw_districts;
use super::ghost::draw_pointer_ghost;
use super::labels::Labels;
use super::marks::{draw_area, draw_entities, draw_problem};
use super::measure::draw_measure;
use super::notes::draw_notes;
use super::outline::outline;
use super::references::Pictures;
use super::roads::draw_roads;
use super::sky::draw_objects;
use super::systems::{Systems, draw_systems};
use crate::edit::editor::{annotations, picking};
use crate::edit::primitives::group::Member;
use crate::edit::primitives::paths;
use crate::edit::tools::{PathTool, SelectTool, select};
use crate::render::Nearby;
use crate::scene::Flight;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{CHUNK, TilePos};

/// Points by which a flight point must be clear of the last labelled one to get its own label.
const LABEL_SPACING: egui::Vec2 = vec2(48.0, 32.0);
/// With more POIs than this in view, their outlines and names would hide the map, so only the large ones get them.
const MOST_POIS: usize = 100;

pub(super) fn canvas_overlay(
    ui: &Ui,
    workspace: &mut Workspace,
    painter: &Painter,
    nearby: &mut Nearby,
    systems: &mut Systems,
    pictures: &mut Pictures,
) {
    let mut labels = Labels::default();
    pictures.draw(painter, workspace, &mut labels);
    let heat = systems.heat.draw(painter, workspace);
    let mut legend = draw_systems(painter, workspace, systems, &mut labels);
    legend.extend(heat);
    if workspace.preferences.shows_grid {
        draw_grid(painter, workspace);
    }
    draw_scope(painter, workspace);
    draw_pois(painter, workspace, &mut labels);
    draw_selection(painter, workspace);
    draw_districts(painter, workspace, &mut labels);
    draw_roads(painter, workspace, super::input::REACH / workspace.canvas.camera.scale());
    draw_area(painter, workspace);
    draw_entities(painter, workspace, nearby, &mut labels);
    draw_problem(painter, workspace);
    draw_objects(painter, workspace, &mut labels);
    draw_path(painter, workspace, &mut labels);
    draw_notes(painter, workspace, &mut labels);
    draw_measure(painter, workspace, &mut labels);
    let arrow = draw_camera(painter, workspace);
    labels.draw(painter, arrow);
    if !legend.is_empty() {
        let corner = (painter.clip_rect().left_bottom(), Align2::LEFT_BOTTOM);
        widgets::spoken_tag(ui, painter, corner, &legend.join("\n"), theme::TEXT_STRONG);
    }
    draw_pointer_ghost(painter, workspace);
}

fn draw_grid(painter: &Painter, workspace: &Workspace) {
    let camera = &workspace.canvas.camera;
    let world = workspace.editor.world().size().tiles();
    let area = camera.visible();
    let rect = camera.rect;
    let is_working_on_tiles = workspace.editor.tool() != SelectTool::ID || workspace.editor.scope().is_some();
    let tile_alpha = if is_working_on_tiles { (camera.scale() * 3.5 - 39.0).clamp(0.0, 42.0) } else { 0.0 };
    let chunk_alpha = (camera.scale() * f64::from(CHUNK) * 2.8 - 22.0).clamp(0.0, 72.0);
    let lines = [
        ((1, 1), theme::grid_line(tile_alpha as u8)),
        ((CHUNK, CHUNK), theme::grid_line(chunk_alpha as u8)),
        (world.into(), Color32::from_white_alpha(70)),
    ];
    for ((across, down), colour) in lines.into_iter().filter(|(_, colour)| colour.a() > 0) {
        let at = |x, y| camera.to_screen(TilePos::new(x, y).corner());
        for x in area.min.x.div_euclid(across)..=area.max.x.div_euclid(across) {
            painter.vline(at(x * across, 0).x, rect.y_range(), (1.0, colour));
        }
        for y in area.min.y.div_euclid(down)..=area.max.y.div_euclid(down) {
            painter.hline(rect.x_range(), at(0, y * down).y, (1.0, colour));
        }
    }
}

/// Dims everything round the open prefab.
fn draw_scope(painter: &Painter, workspace: &Workspace) {
    let Some(scope) = workspace.editor.scope() else { return };
    let camera = &workspace.canvas.camera;
    let all = camera.rect;
    let open = camera.screen_rect(scope.rect_near(workspace.editor.world(), TilePos::under(camera.centre)));
    let inner = Rect::from_min_max(all.clamp(open.min), all.clamp(open.max));
    let beside = Rect::from_x_y_ranges(all.x_range(), inner.y_range());
    let mut mesh = Mesh::default();
    for part in [
        all.with_max_y(inner.top()),
        all.with_min_y(inner.bottom()),
        beside.with_max_x(inner.left()),
        beside.with_min_x(inner.right()),
    ] {
        mesh.add_colored_rect(part, theme::SURROUNDINGS);
    }
    painter.add(mesh);
    outline(painter, open, 1.0, theme::TEXT_STRONG);
}

fn draw_pois(painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
    if workspace.editor.scope().is_some() {
        return;
    }
    let world = workspace.editor.world();
    let camera = &workspace.canvas.camera;
    let mut footprints = world.poi_footprints_in(camera.visible());
    if footprints.len() > MOST_POIS {
        let least_side = f64::from(camera.rect.area() / MOST_POIS as f32).sqrt() / camera.scale();
        footprints.retain(|(_, footprint)| f64::from(footprint.size().longest_side()) >= least_side);
    }
    for poi in footprints.into_iter().filter_map(|(id, _)| world.poi(id)) {
        for rect in camera.appearances(poi.rect()) {
            outline(painter, rect, 1.0, Color32::from_white_alpha(170));
            let shown = rect.intersect(painter.clip_rect());
            if shown.width() > 70.0 && shown.height() > 30.0 {
                let name = world.poi_name(poi).unwrap_or("Unreadable POI");
                let name = if poi.dynamic { &format!("{name} (dynamic)") } else { name };
                labels.add_within(shown, (shown.min, Align2::LEFT_TOP), name, theme::TEXT_STRONG);
            }
        }
    }
}

fn draw_selection(painter: &Painter, workspace: &Workspace) {
    let camera = &workspace.canvas.camera;
    let editor = &workspace.editor;
    let hovered = workspace.canvas.hovered.filter(|_| editor.tool() == SelectTool::ID && !editor.is_dragging());
    if let Some(instance) = hovered
        .filter(|&pointer| picking::road_to_select(editor, pointer).is_none())
        .filter(|&pointer| {
            picking::own_entity_at(editor, pointer).is_none() && annotations::at(editor, pointer).is_none()
        })
        .and_then(|pointer| select::instance_at(editor, pointer))
    {
        camera.appearances(instance.rect).for_each(|rect| outline(painter, rect, 1.5, theme::TEXT_STRONG));
    }
    for member in if editor.has_group() { editor.selected_members() } else { Vec::new() } {
        let Member::Building(building) = member else { continue };
        for rect in camera.appearances(building.rect) {
            painter.rect_filled(rect, 0, theme::ACCENT.gamma_multiply(0.15));
            outline(painter, rect, 2.0, theme::ACCENT);
        }
    }
    let Some(instance) = editor.selected() else { return };
    for rect in camera.appearances(instance.rect) {
        outline(painter, rect, 2.0, theme::ACCENT);
        let handles = [rect.left(), rect.center().x, rect.right()]
            .map(|x| [rect.top(), rect.center().y, rect.bottom()].map(|y| pos2(x, y)));
        for &at in handles.as_flattened().iter().filter(|&&at| {
            instance.is_poi() && editor.tool() == SelectTool::ID && rect.size().min_elem() > 28.0 && at != rect.center()
        }) {
            painter.rect(
                Rect::from_center_size(at, vec2(8.0, 8.0)),
                1,
                theme::TEXT_STRONG,
                (1.0, theme::ACCENT_FILL),
                StrokeKind::Outside,
            );
        }
    }
}

/// Outlines the ground that the preview shows, with an arrow for its heading. Returns the arrow's rectangle.
fn draw_camera(painter: &Painter, workspace: &Workspace) -> Rect {
    let camera = &workspace.canvas.camera;
    let world = workspace.editor.world();
    let position = camera.centre + world.size().point_delta(camera.centre, workspace.preview.view.position);
    let centre = camera.to_screen(position);
    let reach = workspace.preview.ground_reach(world);
    let footprint = Rect::from_min_max(camera.to_screen(position - reach), camera.to_screen(position + reach));
    outline(painter, footprint, 1.5, theme::FLIGHT);
    let turn = egui::emath::Rot2::from_angle(workspace.preview.view.heading.to_radians());
    let arrow = [vec2(0.0, -8.0), vec2(5.5, 6.0), vec2(-5.5, 6.0)].map(|corner| centre + turn * corner);
    painter.add(Shape::convex_polygon(arrow.into(), theme::FLIGHT, (1.0, theme::BACKDROP)));
    Rect::from_center_size(centre, vec2(20.0, 20.0))
}

fn draw_path(painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
    let camera = &workspace.canvas.camera;
    let world = workspace.editor.world();
    let Some(flight) = workspace
        .editor
        .path
        .filter(|_| !world.is_vessel_only())
        .and_then(|id| Flight::new(paths::get(world, id)?, world.size()))
    else {
        return;
    };
    let first = flight.points().next().map_or(DVec2::ZERO, |(_, point, _)| point);
    let wrap = camera.centre + world.size().point_delta(camera.centre, first) - first;
    let points: Vec<Pos2> = flight.points().map(|(_, point, _)| camera.to_screen(point + wrap)).collect();
    painter.line(points.clone(), Stroke::new(4.0, Color32::from_black_alpha(110)));
    painter.line(points.clone(), Stroke::new(2.0, theme::FLIGHT));
    let mut crowded = Rect::NOTHING;
    for (at, (_, _, altitude)) in points.into_iter().zip(flight.points()) {
        painter.circle(at, 4.5, theme::FLIGHT, (1.0, theme::BACKDROP));
        if workspace.editor.tool() == PathTool::ID && painter.clip_rect().contains(at) && !crowded.contains(at) {
            labels.add((at + vec2(7.0, -4.0), Align2::LEFT_BOTTOM), format!("{altitude}"), theme::FLIGHT);
            crowded = Rect::from_center_size(at, LABEL_SPACING * 2.0);
        }
    }
}
