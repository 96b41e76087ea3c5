//! Pictures of patterns, drawn straight from the sheets so that a whole pattern is one or two meshes.

use egui::emath::Rot2;
use egui::{Color32, Mesh, Painter, Rect, Vec2, pos2, vec2};

use super::graphics::Graphics;
use crate::edit::primitives::pattern::{Pattern, Tiling};
use crate::world::{Catalog, Cell, Orientation, Origin, TilePos, TileRect, TileSize};

/// Pixels left off each edge of a piece, so that filtering does not reach its neighbours in the sheet.
const INSET: f32 = 0.05;
/// A thumbnail shows at most this many tiles each way.
const THUMBNAIL_TILES: i32 = 6;

/// A piece of art, in its sheet's pixels.
pub fn piece_rect((x, y): Origin, (width, height): (u32, u32)) -> Rect {
    Rect::from_min_size(pos2(x as f32, y as f32), vec2(width as f32, height as f32))
}

/// Collects the art of cells, in the order of drawing.
struct Meshes<'a> {
    graphics: &'a mut Graphics,
    catalog: &'a Catalog,
    tint: Color32,
    meshes: Vec<Mesh>,
}

impl Meshes<'_> {
    fn add(&mut self, cell: &Cell, turn: Orientation, square: Rect) -> Option<()> {
        let Cell::Tile { key, orientation, pin } = cell else { return None };
        let id = self.catalog.tile_id(key.as_str());
        let tile = self.catalog.tile(id);
        let sheet = self.catalog.tileset_of(id)?;
        let side = self.catalog.tilesets()[sheet].tile_size;
        let texture = self.graphics.sheet(sheet)?;
        let (frames, size, offset) = match tile.joins.as_ref().filter(|_| pin.is_some()) {
            Some(joins) => (&joins.frames, (side, side), (0, 0)),
            None => (&tile.art, tile.size.unwrap_or((side, side)), tile.offset),
        };
        let piece = piece_rect(frames[usize::from(pin.unwrap_or(0)) % frames.len()], size);
        let share = |corner: egui::Pos2| (corner.to_vec2() / texture.size_vec2()).to_pos2();
        let scale = square.width() / side as f32;
        let corner = square.min + vec2(offset.0 as f32, offset.1 as f32) * scale;
        // Art with gaps between its cells is drawn a cell at a time.
        let (count, part) = match tile.gap {
            0 => (TileSize::new(1, 1), piece.size()),
            _ => (TileSize::new(size.0.div_ceil(side) as i32, size.1.div_ceil(side) as i32), Vec2::splat(side as f32)),
        };

        if self.meshes.last().is_none_or(|mesh| mesh.texture_id != texture.id()) {
            self.meshes.push(Mesh::with_texture(texture.id()));
        }
        let mesh = self.meshes.last_mut()?;
        let first = mesh.vertices.len();
        for step in count.rect().tiles().map(|cell| vec2(cell.x as f32, cell.y as f32)) {
            let pixels = Rect::from_min_size(piece.min + step * (side + tile.gap) as f32, part).shrink(INSET);
            let rect = Rect::from_min_size(corner + step * square.width(), part * scale);
            mesh.add_rect_with_uv(rect, Rect::from_min_max(share(pixels.min), share(pixels.max)), self.tint);
        }
        let turn = if tile.upright || tile.joins.is_some() { Orientation::UPRIGHT } else { orientation.then(turn) };
        let mirror = vec2(if turn.mirrored() { -1.0 } else { 1.0 }, 1.0);
        let rotation = Rot2::from_angle(std::f32::consts::FRAC_PI_2 * f32::from(turn.turns()));
        for vertex in &mut mesh.vertices[first..] {
            vertex.pos = square.center() + rotation * ((vertex.pos - square.center()) * mirror);
        }
        Some(())
    }
}

/// A pattern as it would be painted.
pub struct PatternPicture<'a> {
    pub pattern: &'a Pattern,
    pub tiling: Tiling,
    /// The layer that it would go on, if one is chosen.
    pub layer: Option<usize>,
    pub tint: Color32,
}

impl PatternPicture<'_> {
    /// Draws it on some tiles, each given with its square on screen.
    pub fn draw(&self, painter: &Painter, graphics: &mut Graphics, catalog: &Catalog, squares: &[(TilePos, Rect)]) {
        let mut meshes = Meshes { graphics, catalog, tint: self.tint, meshes: Vec::new() };
        for cells in self.pattern.by_layer(catalog, self.layer).unwrap_or_default().values() {
            for &(pos, square) in squares {
                if let Some(cell) = cells.get(&self.tiling.source(pos)) {
                    meshes.add(cell, self.tiling.turn, square);
                }
            }
        }
        painter.extend(meshes.meshes.into_iter().map(egui::Shape::mesh));
    }
}

/// Draws a pattern, or the corner of a large one, as large as fits in a rectangle.
pub fn thumbnail(painter: &Painter, graphics: &mut Graphics, catalog: &Catalog, pattern: &Pattern, rect: Rect) {
    let most = TileRect::new(TilePos::ZERO, (THUMBNAIL_TILES, THUMBNAIL_TILES).into());
    let shown = pattern.size().rect().intersection(most);
    let side = rect.size().min_elem() / shown.size().longest_side() as f32;
    let corner = rect.center() - vec2(shown.size().width as f32, shown.size().height as f32) * side / 2.0;
    let square =
        |pos: TilePos| Rect::from_min_size(corner + vec2(pos.x as f32, pos.y as f32) * side, Vec2::splat(side));
    let squares: Vec<_> = shown.tiles().map(|pos| (pos, square(pos))).collect();
    let tiling = Tiling::new(pattern, TilePos::ZERO, Orientation::UPRIGHT);
    let picture = PatternPicture { pattern, tiling, layer: None, tint: Color32::WHITE };
    picture.draw(&painter.with_clip_rect(rect), graphics, catalog, &squares);
}
