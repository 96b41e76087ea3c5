//! A baked floor on the device, with its geometry trimmed to the cells that hold something.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::casters::Caster;
use super::cells::{Cells, covered, rectangles};
use super::flipbook::Flipbook;
use super::painter::Painter;
use super::style::ReliefStyle;
use super::walls::Wall;
use crate::render::draw_list::{DrawList, Quad};
use crate::render::picture::{Area, Picture};
use crate::render::shade::Shade;
use crate::render::span::Span;
use crate::render::texture::{Texture, Uploader};
use crate::world::{CHUNK, Chunk, Floor, TilePos, TileRect};

/// In pixels to a tile.
const LEAST_SCALE_FOR_PARTING: f32 = 14.0;

#[derive(Default)]
pub struct BakedFloor {
    /// None where there is nothing to draw.
    pub texture: Option<Arc<Texture>>,
    /// The texel at the chunk's corner.
    pub origin: Vec2,
    /// Texels to a tile.
    pub scale: f32,
    /// The cells that hold anything.
    pub cover: Vec<TileRect>,
    /// The cells that objects other than landmarks are drawn on.
    pub object_cover: Vec<TileRect>,
    /// The cells of the street that no building stands on.
    pub outside_buildings: Vec<TileRect>,
    /// The cells of the street that buildings stand on or beside.
    pub round_buildings: Vec<TileRect>,
    /// The cells through which nothing shows.
    pub(super) opaque: Cells,
    /// For each storey from the street up.
    pub walls: Vec<Vec<Wall>>,
    pub casters: Vec<Caster>,
    /// Each with the floor of its roof, and its place from the chunk's corner.
    pub beacons: Vec<(Floor, Vec2)>,
    /// What is drawn in place of its animated cells.
    pub flipbook: Option<Arc<Flipbook>>,
    pub(super) touched: Cells,
    pub(super) under_objects: Cells,
}

/// What a worker needs to know about a baked floor in order to patch it.
#[derive(Clone)]
pub struct PatchBase {
    /// The stamp of the chunk that it shows.
    pub stamp: u64,
    touched: Cells,
    under_objects: Cells,
    opaque: Cells,
    flipbook: Option<Arc<Flipbook>>,
    texture: Option<Arc<Texture>>,
}

/// A whole baked floor, or an update to the one that was baked from the chunk with some stamp.
pub enum BakeResult {
    Whole(BakedFloor),
    Same(u64),
    /// The new baked floor takes over the old one's texture, once any pixels have been copied into that.
    Patch {
        since: u64,
        baked_floor: BakedFloor,
        pixels: Option<Pixels>,
    },
}

/// An area of a picture, and where in a texture it goes.
pub struct Pixels {
    picture: Picture,
    area: Area,
    texture: Arc<Texture>,
    to: IVec2,
}

impl BakeResult {
    /// A patch for some of the painted cells. There is none if the texture would have to change size.
    /// `flipbook` is given the floor's old flipbook, and makes its new one.
    pub(super) fn patch(
        painter: Painter,
        cells: TileRect,
        patch_base: PatchBase,
        flipbook: impl FnOnce(&Painter, Option<Arc<Flipbook>>) -> Option<Arc<Flipbook>>,
    ) -> Option<Self> {
        let columns = (u32::MAX << cells.min.x) & (u32::MAX >> (CHUNK - cells.max.x));
        let merged = |old: Cells, new: Cells| {
            std::array::from_fn(|y| match (cells.min.y..cells.max.y).contains(&(y as i32)) {
                true => old[y] & !columns | new[y] & columns,
                false => old[y],
            })
        };
        let baked_floor = BakedFloor::shaped(
            &painter,
            merged(patch_base.touched, painter.touched),
            merged(patch_base.under_objects, painter.under_objects),
            merged(patch_base.opaque, opaque_cells(&painter)),
        );
        if bounds(&baked_floor.cover) != bounds(&rectangles(patch_base.touched)) {
            return None;
        }
        let held = bounds(&baked_floor.cover).unwrap_or(Chunk::TILES);
        // A texture's border lies a pixel beyond its cells, so cells that only adjoin it count too.
        let [changed, held] = [cells, held].map(|cells| pixels(&painter, cells));
        let area = Area { min: changed.min.max(held.min), max: changed.max.min(held.max) };
        let baked_floor = BakedFloor { flipbook: flipbook(&painter, patch_base.flipbook), ..baked_floor };
        let texture = patch_base.texture.filter(|_| area.min.cmplt(area.max).all());
        let pixels = texture.map(|texture| Pixels { picture: painter.picture, area, texture, to: area.min - held.min });
        Some(Self::Patch { since: patch_base.stamp, baked_floor, pixels })
    }

    /// Copies a patch's pixels now. No frame may be drawn before it is applied, because that would show them.
    pub fn uploaded(mut self, uploader: &Uploader) -> Self {
        if let Self::Patch { pixels, .. } = &mut self
            && let Some(Pixels { picture, area, texture, to }) = pixels.take()
        {
            uploader.write(&texture, &picture, area, to);
        }
        self
    }

    /// Applies this to the cached floor and its stamp. It gives none if the update was made for another version.
    pub fn applied(self, held: Option<(u64, BakedFloor)>, uploader: &Uploader) -> Option<BakedFloor> {
        let is_for_held = matches!((&self, &held), (Self::Patch { since, .. }, Some((stamp, _))) if since == stamp);
        match (if is_for_held { self.uploaded(uploader) } else { self }, held) {
            (Self::Whole(baked_floor), _) => Some(baked_floor),
            (Self::Same(since), Some((stamp, baked_floor))) if since == stamp => Some(baked_floor),
            (Self::Patch { baked_floor, .. }, Some((_, old))) if is_for_held => {
                Some(BakedFloor { texture: old.texture, ..baked_floor })
            }
            _ => None,
        }
    }
}

fn bounds(cover: &[TileRect]) -> Option<TileRect> {
    cover.iter().copied().reduce(TileRect::union)
}

/// The pixels of some cells in a painter's picture, with a border of one pixel.
fn pixels(painter: &Painter, cells: TileRect) -> Area {
    let [min, max] =
        [cells.min, cells.max].map(|pos| pos - painter.window.min).map(|pos| IVec2::new(pos.x, pos.y) * painter.scale);
    Area { min, max: max + 2 }
}

fn opaque_cells(painter: &Painter) -> Cells {
    let is_opaque = |cell: TilePos| {
        let corner = pixels(painter, TileRect::single(cell)).min + 1;
        let row = |y| painter.picture.row(corner + IVec2::new(0, y), painter.scale as usize);
        (0..painter.scale).all(|y| row(y).iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255)
    };
    let mut cells = Cells::default();
    painter.window.tiles().for_each(|cell| cells[cell.y as usize] |= u32::from(is_opaque(cell)) << cell.x);
    cells
}

impl BakedFloor {
    /// Whether nothing shows through any of the chunk.
    pub fn is_opaque(&self) -> bool {
        self.opaque == [u32::MAX; _]
    }

    pub(super) fn from_painter(painter: &Painter, uploader: &Uploader) -> Self {
        let baked_floor = Self::shaped(painter, painter.touched, painter.under_objects, opaque_cells(painter));
        let texture =
            bounds(&baked_floor.cover).map(|cells| uploader.upload_bordered(&painter.picture, pixels(painter, cells)));
        Self { texture, ..baked_floor }
    }

    /// A picture that lies over the whole chunk, and some pixels past it on each side.
    pub(super) fn whole(picture: &Picture, border: i32, scale: i32, uploader: &Uploader) -> Self {
        let texture = Some(uploader.upload_bordered(picture, picture.area()));
        Self { texture, origin: Vec2::splat(border as f32), scale: scale as f32, ..Self::default() }
    }

    /// Its texture over the whole chunk, whose corner is `corner` tiles from the camera.
    pub fn quad(&self, corner: Vec2, shade: Shade) -> Option<Quad<'_>> {
        let flat = Quad::flat(self.texture.as_ref()?, Span::of(Chunk::TILES).moved(corner), 1.0, shade);
        Some(Quad { texels: self.texels(Chunk::TILES), ..flat })
    }

    pub fn patch_base(&self, stamp: u64) -> PatchBase {
        PatchBase {
            stamp,
            touched: self.touched,
            under_objects: self.under_objects,
            opaque: self.opaque,
            flipbook: self.flipbook.clone(),
            texture: self.texture.clone(),
        }
    }

    /// A baked floor with its geometry, but without a texture yet.
    fn shaped(painter: &Painter, touched: Cells, under_objects: Cells, opaque: Cells) -> Self {
        let cover = rectangles(touched);
        let Some(bounds) = bounds(&cover) else { return Self::default() };
        // Height draws a cell's ground up to two tiles further north than the cell.
        let solid_near = |pos: TilePos| {
            let near = TileRect::spanning(pos, pos.offset(0, 1)).grown(1).tiles();
            near.map(|near| painter.composed.massing.is_solid(Floor::STREET, near))
        };
        let touched_where = |test: &dyn Fn(TilePos) -> bool| {
            let row = |y: usize| (0..CHUNK).map(|x| u32::from(test(TilePos::new(x, y as i32))) << x).sum::<u32>();
            rectangles(std::array::from_fn(|y| touched[y] & row(y)))
        };
        let (outside_buildings, round_buildings) =
            if painter.relief == ReliefStyle::Lifted && painter.composed.massing.has_solid(Floor::STREET) {
                (
                    touched_where(&|pos| !solid_near(pos).all(|solid| solid)),
                    touched_where(&|pos| solid_near(pos).any(|solid| solid)),
                )
            } else {
                (cover.clone(), Vec::new())
            };
        Self {
            origin: 1.0 - bounds.min.corner().as_vec2() * painter.scale as f32,
            scale: painter.scale as f32,
            opaque,
            object_cover: rectangles(under_objects),
            touched,
            under_objects,
            cover,
            outside_buildings,
            round_buildings,
            ..Self::default()
        }
    }

    /// The memory that it takes. Even an empty one counts, so that those are evicted too.
    pub fn bytes(&self) -> usize {
        let shapes =
            self.walls.iter().map(|walls| size_of_val(&walls[..])).sum::<usize>() + size_of_val(&self.casters[..]);
        let flipbook = self.flipbook.as_ref().map_or(0, |flipbook| flipbook.bytes());
        1024 + shapes + flipbook + self.texture.as_ref().map_or(0, |texture| texture.bytes())
    }

    fn texels(&self, cells: TileRect) -> Span {
        Span::of(cells).mapped(Vec2::splat(self.scale), self.origin)
    }

    /// Draws some cells as `share` of this picture and the rest of another, in one pass. That can be done only where both are
    /// opaque and still. It returns those cells, and whether any showed.
    pub fn draw_mixed(
        &self,
        list: &mut DrawList,
        cells: &[TileRect],
        (other, share): (&Self, f32),
        (corner, scale): (Vec2, f32),
        shade: Shade,
    ) -> (Vec<TileRect>, bool) {
        let Some((texture, other_texture)) = self.texture.as_ref().zip(other.texture.as_ref()) else {
            return (Vec::new(), false);
        };
        let wanted = covered(cells);
        let is_plain =
            |floor: &Self, y: usize| floor.opaque[y] & !floor.flipbook.as_ref().map_or(0, |flipbook| flipbook.cells[y]);
        let mixed = rectangles(std::array::from_fn(|y| wanted[y] & is_plain(self, y) & is_plain(other, y)));
        let showed = mixed.iter().fold(false, |showed, &cells| {
            let flat = Quad::flat(texture, Span::of(cells).moved(corner), scale, shade);
            let quad = Quad { texels: self.texels(cells), may_skip_filtering: true, ..flat };
            list.push_mixed(quad, (other_texture, other.texels(cells)), share) | showed
        });
        (mixed, showed)
    }

    /// Draws some of its cells, with the chunk's corner at `corner` tiles from the camera. Says whether any showed.
    pub fn draw(&self, list: &mut DrawList, cells: &[TileRect], (corner, scale): (Vec2, f32), shade: Shade) -> bool {
        let Some(texture) = &self.texture else { return false };
        let push = |list: &mut DrawList, cells: TileRect, texture: &Arc<Texture>, texels: Span, is_opaque: bool| {
            let flat = Quad::flat(texture, Span::of(cells).moved(corner), scale, shade);
            list.push(Quad { texels, is_opaque, may_skip_filtering: true, ..flat })
        };
        let push_still = |list: &mut DrawList, cells: &[TileRect], is_opaque| {
            cells
                .iter()
                .fold(false, |showed, &cells| push(list, cells, texture, self.texels(cells), is_opaque) | showed)
        };
        let flipbook = self.flipbook.as_ref().filter(|_| list.animates_at(scale));
        // From far away, the quads that it would take to part the opaque cells from the others cost more than blending.
        if flipbook.is_none() && (self.is_opaque() || scale < LEAST_SCALE_FOR_PARTING) {
            return push_still(list, cells, self.is_opaque());
        }
        let wanted = covered(cells);
        let still: Cells = std::array::from_fn(|y| wanted[y] & !flipbook.map_or(0, |flipbook| flipbook.cells[y]));
        let mut showed = push_still(list, &rectangles(std::array::from_fn(|y| still[y] & self.opaque[y])), true);
        showed |= push_still(list, &rectangles(std::array::from_fn(|y| still[y] & !self.opaque[y])), false);
        let Some(flipbook) = flipbook else { return showed };
        for (cell, texels, change) in flipbook.at(list.clock) {
            let is_wanted = wanted[cell.y as usize] >> cell.x & 1 == 1;
            if is_wanted && push(list, TileRect::single(cell), &flipbook.texture, texels, flipbook.is_opaque) {
                list.changes_at(change);
                showed = true;
            }
        }
        showed
    }
}
