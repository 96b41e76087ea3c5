//! Drawing what the tool is about to do.

use egui::emath::Rot2;
use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, pos2, vec2};

use super::outline::outline;
use super::polygon;
use super::roads::draw_road_ghost;
use crate::edit::editor::brush::Ink;
use crate::edit::primitives::pattern::{Pattern, Tiling};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::ui::tile_art::PatternPicture;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};
use crate::world::{Cell, Entity, Key, Orientation, Prefab, TilePos, TileRect, Transform};

/// With more tiles than this in view, the ghost of a pattern is a plain wash.
const MAX_PATTERN_TILES: usize = 1 << 13;
/// With more buildings than this, the ghost of a group shows only their footprints.
const MAX_GROUP_PICTURES: usize = 24;

/// A picture that fills a rectangle once it is oriented.
fn oriented_image(painter: &Painter, texture: egui::TextureId, rect: Rect, orientation: Orientation) {
    let mut mesh = Mesh::with_texture(texture);
    mesh.add_rect_with_uv(rect, widgets::WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(0.8));
    for vertex in &mut mesh.vertices {
        let corner = orientation.inverse().apply(TilePos::new(vertex.uv.x as i32 * 2 - 1, vertex.uv.y as i32 * 2 - 1));
        vertex.uv = pos2((corner.x + 1) as f32 / 2.0, (corner.y + 1) as f32 / 2.0);
    }
    painter.add(mesh);
}

/// Draws a tile's art in a square on screen, first mirrored if asked and then turned.
fn draw_tile(
    painter: &Painter,
    workspace: &mut Workspace,
    key: &Key,
    square: Rect,
    (is_mirrored, degrees): (bool, f32),
) {
    let catalog = workspace.editor.world().catalog();
    let id = catalog.tile_id(key.as_str());
    let icon = workspace.graphics.icon(id);
    let offset = catalog.tile(id).offset;
    let scale =
        square.width() / catalog.tileset_of(id).map_or(32.0, |sheet| catalog.tilesets()[sheet].tile_size as f32);
    let rect =
        Rect::from_min_size(square.min + vec2(offset.0 as f32, offset.1 as f32) * scale, icon.size_vec2() * scale);
    let mut mesh = Mesh::with_texture(icon.id());
    mesh.add_rect_with_uv(rect, widgets::WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(0.8));
    if is_mirrored {
        mesh.vertices.iter_mut().for_each(|vertex| vertex.pos.x = 2.0 * square.center().x - vertex.pos.x);
    }
    mesh.rotate(Rot2::from_angle(degrees.to_radians()), square.center());
    painter.add(mesh);
}

/// A single tile is drawn with its art, and a larger area in the tile's colour.
fn draw_tiles(painter: &Painter, workspace: &mut Workspace, key: &Key, rects: &[Rect], is_single: bool) {
    let catalog = workspace.editor.world().catalog();
    let tile = catalog.tile(catalog.tile_id(key.as_str()));
    if is_single {
        let turn = if tile.upright { Orientation::UPRIGHT } else { workspace.editor.orientation };
        let blocked = tile.blocked_cells().iter().filter(|_| !tile.footprint.is_empty()).map(|&cell| turn.apply(cell));
        let squares = blocked.map(|cell| rects[0].translate(vec2(cell.x as f32, cell.y as f32) * rects[0].width()));
        fill(painter, &Vec::from_iter(squares), theme::BLOCKED);
        return draw_tile(painter, workspace, key, rects[0], (turn.mirrored(), 90.0 * f32::from(turn.turns())));
    }
    fill(painter, rects, theme::colour(tile.colour).gamma_multiply(0.7));
}

/// Draws the large art that hangs over the edge of a prefab or a stamp, whose own picture ends there.
fn draw_overhangs(painter: &Painter, workspace: &mut Workspace, prefab: &Prefab, at: TilePos, turn: Orientation) {
    let catalog = workspace.editor.world().catalog().clone();
    let placing = Transform::placing(prefab.size, turn, at);
    let large = |cell: &Cell| {
        let Cell::Tile { key, orientation, .. } = cell else { return None };
        let id = catalog.tile_id(key.as_str());
        Some((id, catalog.large_extent(id)?, *orientation))
    };
    let mut found = Vec::new();
    let grids = prefab.content.floors.values().flat_map(|storey| storey.layers.values());
    for grid in grids.filter(|_| catalog.has_large_art()) {
        grid.visit_some(prefab.size.rect(), large, |pos, large| found.push((placing.tile(pos), large)));
    }
    found.sort_by_key(|(pivot, _)| pivot.y);
    for (pivot, (id, extent, orientation)) in found {
        let shown = catalog.tile(id).shown_orientation(orientation.then(turn));
        let extent = TileRect::spanning(pivot + shown.apply(extent.min), pivot + shown.apply(extent.last()));
        if !placing.rect(prefab.size.rect()).encloses(extent) {
            let square = workspace.canvas.camera.screen_rect(TileRect::single(pivot));
            let turned = (shown.mirrored(), 90.0 * f32::from(shown.turns()));
            draw_tile(painter, workspace, &catalog.tile(id).key, square, turned);
        }
    }
}

/// Draws the repeats of a pattern on some areas, and says whether they were few enough to draw.
fn draw_pattern(
    painter: &Painter,
    workspace: &mut Workspace,
    pattern: &Pattern,
    tiling: Tiling,
    areas: &[TileRect],
) -> bool {
    let camera = &workspace.canvas.camera;
    let visible = camera.visible();
    let tiles = areas.iter().flat_map(|area| area.intersection(visible).tiles()).take(MAX_PATTERN_TILES + 1);
    let squares: Vec<_> = tiles.map(|pos| (pos, camera.screen_rect(TileRect::single(pos)))).collect();
    let is_drawn = squares.len() <= MAX_PATTERN_TILES;
    if is_drawn {
        let layer = workspace.editor.current_layer();
        let picture = PatternPicture { pattern, tiling, layer, tint: Color32::WHITE.gamma_multiply(0.8) };
        picture.draw(painter, &mut workspace.graphics, workspace.editor.world().catalog(), &squares);
    }
    is_drawn
}

/// A zone's outline, or the square that an entity stands on with its sprite.
fn draw_entity(painter: &Painter, workspace: &mut Workspace, entity: &Entity) {
    let camera = &workspace.canvas.camera;
    let square = Rect::from_center_size(camera.to_screen(entity.position()), egui::Vec2::splat(camera.scale() as f32));
    let covered = Entity { size: entity.size.or(Some((1, 1).into())), ..entity.clone() };
    let points = Vec::from_iter(covered.outline().into_iter().map(|point| camera.to_screen(point)));
    polygon::fill(painter, &points, theme::ACCENT.gamma_multiply(0.2));
    if let Some(sprite) = entity.shown_sprite(workspace.editor.world().catalog()).cloned() {
        draw_tile(painter, workspace, &sprite, square, (entity.flipped, entity.heading));
    }
    polygon::outline(painter, &points, 2.0, theme::ACCENT);
}

/// Draws what the tool would do where the pointer is.
pub(super) fn draw_pointer_ghost(painter: &Painter, workspace: &mut Workspace) {
    if let Some((pointer, ghost)) =
        workspace.canvas.hovered.and_then(|pointer| Some((pointer, workspace.editor.ghost(pointer)?)))
    {
        draw_ghost(painter, workspace, &ghost, workspace.canvas.camera.to_screen(pointer.at));
    }
}

fn draw_ghost(painter: &Painter, workspace: &mut Workspace, ghost: &Ghost, pointer: Pos2) {
    let world = workspace.editor.world().clone();
    let colour = if ghost.refusal.is_some() { theme::WARNING } else { theme::ACCENT };
    let rects: Vec<_> = ghost.areas.iter().map(|&area| workspace.canvas.camera.screen_rect(area)).collect();
    let is_single = |areas: &[TileRect]| matches!(areas, [area] if area.size() == (1, 1).into());
    match (&ghost.fill, workspace.editor.ink().clone()) {
        (GhostFill::Ink, Ink::Tile(key)) => draw_tiles(painter, workspace, &key, &rects, is_single(&ghost.areas)),
        (&GhostFill::Pattern(tiling), Ink::Pattern(pattern)) => {
            if !draw_pattern(painter, workspace, &pattern, tiling, &ghost.areas) {
                fill(painter, &rects, Color32::from_white_alpha(60));
            }
        }
        (GhostFill::Ink, Ink::Kind(key)) => {
            let kind = world.catalog().kind_id(key.as_str()).map(|id| world.catalog().kind(id));
            fill(painter, &rects, kind.map_or(colour, |kind| theme::colour(kind.colour)).gamma_multiply(0.7));
        }
        (GhostFill::Ink | GhostFill::Outline, _) => fill(painter, &rects, Color32::from_white_alpha(60)),
        _ => fill(painter, &rects, colour.gamma_multiply(0.2)),
    }
    for (area, key) in &ghost.tiles {
        draw_tiles(painter, workspace, key, &[workspace.canvas.camera.screen_rect(*area)], is_single(&[*area]));
    }
    for line in &ghost.lines {
        let camera = &workspace.canvas.camera;
        let width = (camera.scale() as f32 * 4.0).max(1.5);
        painter
            .line(line.iter().map(|&point| camera.to_screen(point)).collect(), (width, Color32::from_white_alpha(110)));
    }
    let picture = match &ghost.fill {
        &GhostFill::Prefab(prefab, turn) => {
            workspace.graphics.prefab_picture(&world, prefab).map(|picture| (picture.id(), turn))
        }
        GhostFill::Stamp(stamp, turn) => {
            workspace.graphics.stamp_picture(&world, stamp).map(|picture| (picture.id(), *turn))
        }
        GhostFill::Entities(entities) => {
            entities.iter().for_each(|entity| draw_entity(painter, workspace, entity));
            None
        }
        GhostFill::Group(buildings, entities) => {
            for &(area, prefab, turn) in buildings {
                let rect = workspace.canvas.camera.screen_rect(area);
                fill(painter, &[rect], colour.gamma_multiply(0.2));
                if buildings.len() <= MAX_GROUP_PICTURES
                    && let Some(picture) = workspace.graphics.prefab_picture(&world, prefab)
                {
                    oriented_image(painter, picture.id(), rect, turn);
                }
                outline(painter, rect, 2.0, colour);
            }
            entities.iter().for_each(|entity| draw_entity(painter, workspace, entity));
            None
        }
        GhostFill::Road(road) => {
            draw_road_ghost(painter, workspace, road);
            None
        }
        GhostFill::Points(points) => {
            let points = Vec::from_iter(points.iter().map(|&point| workspace.canvas.camera.to_screen(point)));
            polygon::fill(painter, &points, colour.gamma_multiply(0.2));
            painter.line(points.clone(), (4.0, Color32::from_black_alpha(85)));
            painter.line(points.clone(), (2.0, colour));
            points.into_iter().for_each(|point| polygon::handle(painter, point));
            None
        }
        _ => None,
    };
    picture.into_iter().for_each(|(texture, turn)| oriented_image(painter, texture, rects[0], turn));
    let held = match &ghost.fill {
        &GhostFill::Prefab(prefab, turn) => world.prefab(prefab).ok().map(|prefab| (prefab, turn)),
        GhostFill::Stamp(stamp, turn) => Some((&stamp.picture, *turn)),
        _ => None,
    };
    held.into_iter().for_each(|(prefab, turn)| draw_overhangs(painter, workspace, prefab, ghost.areas[0].min, turn));
    match (&rects[..], &ghost.fill) {
        (&[rect], GhostFill::Ink | GhostFill::Pattern(_) | GhostFill::Outline) if ghost.refusal.is_none() => {
            outline(painter, rect, 1.0, theme::TEXT_STRONG)
        }
        (&[rect], _) => outline(painter, rect, 2.0, colour),
        // With one run of tiles in each row, the outline goes down their left ends and up their right ends.
        ([_, ..], _) if rects.is_sorted_by(|a, b| a.bottom() <= b.top() + 0.5) => {
            let left = rects.iter().flat_map(|rect| [rect.left_top(), rect.left_bottom()]);
            let right = rects.iter().rev().flat_map(|rect| [rect.right_bottom(), rect.right_top()]);
            let mut corners: Vec<_> = left.chain(right).collect();
            corners.dedup();
            painter.add(Shape::closed_line(corners, (1.0, theme::TEXT_STRONG)));
        }
        _ => {}
    }
    let lines: Vec<_> =
        ghost.caption.iter().cloned().chain(ghost.refusal.iter().map(|refusal| refusal.0.clone())).collect();
    if !lines.is_empty() {
        let colour = if ghost.refusal.is_some() { colour } else { theme::TEXT_STRONG };
        widgets::tag(painter, pointer + vec2(14.0, 16.0), Align2::LEFT_TOP, &lines.join("\n"), colour);
    }
}

fn fill(painter: &Painter, rects: &[Rect], colour: Color32) {
    let mut mesh = Mesh::default();
    rects.iter().for_each(|&rect| mesh.add_colored_rect(rect, colour));
    painter.add(mesh);
}
