//! Painting a floor's layers into a picture of its chunk.

use glam::IVec2;

use super::cells::Cells;
use super::composed::Composed;
use super::playhead::Playhead;
use super::style::{Detail, LayerSet, ReliefStyle};
use crate::render::art::{Art, SpriteCache, SpriteKey};
use crate::render::picture::{Area, Picture, Pixel, coloured, opaque, over, scaled, washed};
use crate::scene::{Patch, Patches, Piece, Roofs, may_have_art, pieces};
use crate::world::{APRON, CHUNK, Chunk, ChunkFloor, Colour, Floor, Role, Settings, TilePos, TileRect};

/// The colour of shadows: a premultiplied dark blue.
pub(super) const SHADOW: Pixel = u32::from_le_bytes([3, 6, 18, 72]);
/// What the ground floor of a building shows from the air, where its roof opens round the taxi or is not baked yet.
const FOOTPRINT: Colour = Colour([0x9c, 0x98, 0x94]);
/// How far a cell's art or a building's shadow can reach, in tiles, at the greatest growth and height.
const INFLUENCE: i32 = 5;
/// Art wider than this many tiles casts a drop shadow no longer than art of this width.
const MAX_SHADOW_CASTER: i32 = 6;

/// Which of a floor's layers are painted, rooms included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shown {
    Everything,
    WithoutRoofs,
    OnlyRoofs,
    UnderObjects,
}

/// One thing that a cell shows.
pub(super) enum Shows<'a> {
    Piece(Piece),
    Patches(&'a [Patch]),
}

/// Calls `draw` with what a cell of a layer shows, from the bottom up. `curved` has the layer's patches.
pub(super) fn cell_art<'a>(
    chunk: &Chunk,
    (tiles, layer): (&ChunkFloor, usize),
    curved: Option<&'a Patches>,
    local: TilePos,
    mut draw: impl FnMut(Shows<'a>),
) {
    match curved.and_then(|cells| cells.get(&local)) {
        None => pieces(chunk, tiles, layer, local, |piece| draw(Shows::Piece(piece))),
        Some(patches) if patches.iter().all(|patch| patch.whole_piece().is_some()) => {
            patches.iter().filter_map(Patch::whole_piece).for_each(|piece| draw(Shows::Piece(piece)))
        }
        Some(patches) => draw(Shows::Patches(patches)),
    }
}

pub struct Painter<'a> {
    /// The window, with one more pixel all round so that filtering joins it to its neighbours.
    pub picture: Picture,
    /// The cells of the chunk that are painted.
    pub(super) window: TileRect,
    pub composed: &'a Composed,
    pub settings: &'a Settings,
    pub playhead: Playhead<'a>,

    /// Pixels to a tile.
    pub(super) scale: i32,
    pub(super) relief: ReliefStyle,
    /// Whether the sky round a vessel is left clear, so that what lies below it shows.
    pub(super) hides_sky: bool,
    /// The layers that are left out although the project shows them, or painted although it hides them.
    pub(super) toggled: LayerSet,
    /// The opacity of the layer being painted, out of 255.
    pub(super) opacity: u8,
    /// The tint of the layer being painted.
    pub(super) colour: Option<Colour>,
    pub(super) sprites: SpriteCache<'a>,
    /// The cells that anything was painted on.
    pub(super) touched: Cells,
    /// The cells that objects other than landmarks were painted on.
    pub(super) under_objects: Cells,
}

fn cast_shadow(picture: &mut Picture, caster: &Picture, at: IVec2) {
    picture.combine(caster, at, |_, below, caster| {
        let shaded = below.iter_mut().zip(caster).filter(|&(_, caster)| caster >> 24 > 127);
        shaded.for_each(|(pixel, _)| *pixel = washed(SHADOW, *pixel));
    });
}

impl<'a> Painter<'a> {
    pub fn new(
        art: &'a Art,
        settings: &'a Settings,
        composed: &'a Composed,
        (window, scale): (TileRect, i32),
        relief: ReliefStyle,
    ) -> Self {
        Self {
            picture: Picture::new(IVec2::new(window.size().width, window.size().height) * scale + 2),
            window,
            composed,
            settings,
            playhead: Playhead::default(),
            scale,
            relief,
            hides_sky: false,
            toggled: LayerSet::NONE,
            opacity: u8::MAX,
            colour: None,
            sprites: SpriteCache::new(art),
            touched: Default::default(),
            under_objects: Default::default(),
        }
    }

    /// A painter of the same chunk, at the same scale and moment.
    pub(super) fn sibling(&self, window: TileRect, relief: ReliefStyle) -> Self {
        let playhead = Playhead { painted: Vec::new(), ..self.playhead.clone() };
        let blank = Self::new(self.sprites.art(), self.settings, self.composed, (window, self.scale), relief);
        Self { playhead, toggled: self.toggled, hides_sky: self.hides_sky, ..blank }
    }

    pub(super) fn is_in_depth_view(&self) -> bool {
        matches!(self.relief, ReliefStyle::BeforeLifting | ReliefStyle::Lifted)
    }

    /// Whether each frame adds its own sunlight and shadows to the picture.
    pub(super) fn has_sun(&self) -> bool {
        self.is_in_depth_view() && self.settings.effects.sun
    }

    /// The cells whose own squares can show in the picture. Height lifts some in from the south.
    pub(super) fn overlapping(&self) -> TileRect {
        let south = if self.relief == ReliefStyle::Lifted { 2 } else { 1 };
        TileRect { min: self.window.min.offset(-1, -1), max: self.window.max.offset(1, south) }
    }

    /// The cells, apron included, that can show in the window.
    pub(super) fn near(&self) -> TileRect {
        self.window.grown(INFLUENCE).intersection(Chunk::WITH_APRON)
    }

    /// The cells of [`Self::near`] whose neighbours are all known. A cell's art depends on its neighbours.
    pub(super) fn reach(&self) -> TileRect {
        self.near().intersection(Chunk::TILES.grown(APRON - 1))
    }

    fn corner(&self) -> IVec2 {
        IVec2::new(self.window.min.x, self.window.min.y)
    }

    /// A cell's square in the picture, lifted by its height.
    pub(super) fn cell(&self, local: TilePos) -> Area {
        Area::new(
            (IVec2::new(local.x, local.y) - self.corner()) * self.scale + 1 - IVec2::new(0, self.lift(local)),
            IVec2::splat(self.scale),
        )
    }

    /// The cells whose squares, before lifting, hold some of the picture's pixels.
    pub(super) fn cells_under(&self, pixels: Area) -> TileRect {
        let cell = |pixel: IVec2| {
            let step = (pixel - 1).div_euclid(IVec2::splat(self.scale));
            self.window.min.offset(step.x, step.y)
        };
        TileRect::spanning(cell(pixels.min), cell(pixels.max - 1))
    }

    pub(super) fn touch(&mut self, area: Area, is_object: bool) {
        let first = (area.min - 1).div_euclid(IVec2::splat(self.scale)).max(IVec2::ZERO) + self.corner();
        let last = ((area.max - 2).div_euclid(IVec2::splat(self.scale)) + self.corner()).min(IVec2::splat(CHUNK - 1));
        for row in (first.y..=last.y).filter(|_| first.x <= last.x) {
            let bits = (u32::MAX << first.x) & (u32::MAX >> (CHUNK - 1 - last.x));
            self.touched[row as usize] |= bits;
            self.under_objects[row as usize] |= if is_object { bits } else { 0 };
        }
    }

    pub(super) fn fill(&mut self, area: Area, pixel: Pixel) {
        self.picture.fill(area, pixel);
        self.touch(area, false);
    }

    /// A floor with its rooms open to view.
    pub fn floor(&mut self, floor: Floor, shown: Shown) {
        let chunk = &self.composed.chunk;
        let Some(tiles) = chunk.floor(floor) else { return };
        self.each_layer(floor, |painter, layer, role| match (role, shown) {
            _ if !painter.uses(floor, tiles, layer) => {}
            (Role::Roof, Shown::WithoutRoofs) | (Role::Object | Role::Overhead, Shown::UnderObjects) => {}
            (Role::Roof, _) => {
                painter.roofs(floor, |local| tiles.roofing(local).is_some(), Detail::Tiles);
                painter.layer(floor, tiles, layer, |local| Roofs::has_detail(tiles, layer, local));
            }
            (_, Shown::OnlyRoofs) => {}
            _ => painter.layer(floor, tiles, layer, |_| true),
        });
    }

    /// Has `paint` paint the visible layers from the bottom up. The street's ground and its markings are lifted together.
    fn each_layer(&mut self, floor: Floor, paint: impl Fn(&mut Self, usize, Role)) {
        let layers = Vec::from_iter(self.visible_layers());
        let paint_all = |painter: &mut Self, layers: &[(usize, Role)]| {
            for &(layer, role) in layers {
                painter.use_look_of(layer);
                paint(painter, layer, role);
            }
        };
        if floor != Floor::STREET || self.relief != ReliefStyle::Lifted {
            return paint_all(self, &layers);
        }
        let ground = self.composed.chunk.catalog().ground_layer();
        let lifted = layers.iter().take_while(|&&(layer, role)| layer <= ground || role == Role::Ground).count();
        self.lift_ground(|painter| paint_all(painter, &layers[..lifted]));
        paint_all(self, &layers[lifted..]);
    }

    fn uses(&self, floor: Floor, tiles: &ChunkFloor, layer: usize) -> bool {
        tiles.uses(layer) || self.curved(floor, layer).is_some()
    }

    fn visible_layers(&self) -> impl Iterator<Item = (usize, Role)> + use<'a> {
        let layers = self.composed.chunk.catalog().layers().iter().enumerate();
        let toggled = self.toggled;
        layers
            .filter(move |&(index, layer)| layer.hidden == toggled.contains(index))
            .map(|(index, layer)| (index, layer.role))
    }

    /// Paints with a layer's opacity and tint from here on.
    fn use_look_of(&mut self, layer: usize) {
        let layer = &self.composed.chunk.catalog().layers()[layer];
        self.opacity = layer.alpha();
        self.colour = layer.tint;
    }

    /// One colour on a cell, with the layer's opacity and tint.
    pub(super) fn colour_in(&mut self, area: Area, pixel: Pixel) {
        let pixel = scaled(coloured(pixel, self.colour), self.opacity.into());
        self.picture.rows(area, |_, row| row.iter_mut().for_each(|below| *below = over(pixel, *below)));
        self.touch(area, false);
    }

    /// Paints a floor as seen from the air: roofs and whatever is outdoors, but no room.
    pub fn aerial(&mut self, floor: Floor, detail: Detail) {
        let Composed { chunk, massing, .. } = self.composed;
        let no_tiles = ChunkFloor::default();
        let tiles = chunk.floor(floor).unwrap_or(&no_tiles);
        let has_indoor_art = tiles.large_tiles().iter().any(|large| large.is_indoors);
        let outdoors = |local| {
            !(massing.is_solid(floor, local) || has_indoor_art && tiles.large_at(local).any(|large| large.is_indoors))
        };
        let below = Floor::level(floor.number() - 1);
        let is_roof = |local| {
            massing.is_solid(below, local)
                && massing.is_surface(floor, local)
                && chunk.top_tile(tiles, Role::Ground, local).is_none()
        };
        let catalog = chunk.catalog();
        self.each_layer(floor, |painter, layer, role| {
            if role == Role::Roof && massing.has_solid(below) {
                painter.roofs(floor, is_roof, detail);
            }
            let is_landmark = |local| tiles.tile(layer, local).is_some_and(|tile| catalog.is_landmark(tile.id));
            let is_landmark = |local| is_landmark(local) && outdoors(local);
            let has_detail = |local| Roofs::has_detail(tiles, layer, local);
            match (role, detail) {
                _ if !painter.uses(floor, tiles, layer) => {}
                (_, Detail::Flat) if layer == catalog.ground_layer() => painter.flat_ground(floor, tiles, outdoors),
                (Role::Object, Detail::Flat) => painter.silhouettes(floor, tiles, layer, is_landmark),
                (Role::Object, Detail::Tiles) => painter.layer(floor, tiles, layer, is_landmark),
                (Role::Roof, Detail::Flat) => painter.silhouettes(floor, tiles, layer, has_detail),
                (_, Detail::Flat) => {}
                (Role::Roof, _) => painter.layer(floor, tiles, layer, has_detail),
                _ => painter.layer(floor, tiles, layer, outdoors),
            }
        });
        if floor == Floor::STREET && massing.has_solid(floor) {
            for local in self.reach().tiles().filter(|&local| !outdoors(local)) {
                self.fill(self.cell(local), opaque(FOOTPRINT));
            }
        }
        self.cast_shadows(floor);
    }

    /// The shapes of some cells' art, each in its one colour, with a darker southern edge.
    fn silhouettes(&mut self, floor: Floor, tiles: &ChunkFloor, layer: usize, shown: impl Fn(TilePos) -> bool) {
        let chunk = &self.composed.chunk;
        let cells = chunk.cells_to_draw(tiles, layer, self.reach(), &shown);
        for local in cells.into_iter().filter(|&local| shown(local)) {
            pieces(chunk, tiles, layer, local, |piece| {
                let flat = SpriteKey { is_flat: true, piece, ..self.cut(piece, floor, local) };
                let edge = SpriteKey { tint: flat.tint / 4 * 3, ..flat };
                for (cut, south) in [(edge, (self.scale + 3) / 6), (flat, 0)] {
                    let corner = self.cell(local).min + IVec2::Y * south;
                    let sprite = self.sprites.get(cut);
                    let area = Area::new(corner + sprite.offset, sprite.picture.size);
                    self.picture.blend(&sprite.picture, area.min);
                    self.touch(area, false);
                }
            });
        }
    }

    fn layer(&mut self, floor: Floor, tiles: &ChunkFloor, layer: usize, shown: impl Fn(TilePos) -> bool) {
        let chunk = &self.composed.chunk;
        let role = chunk.catalog().layers()[layer].role;
        let curved = self.curved(floor, layer);
        let has_art = |local| {
            may_have_art(chunk, tiles, layer, local) || curved.is_some_and(|curved| curved.contains_key(&local))
        };
        let has_relief = self.relief != ReliefStyle::Off;
        let is_terrain = has_relief && floor == Floor::STREET && layer == chunk.catalog().ground_layer();
        let mut cells = chunk.cells_to_draw(tiles, layer, self.reach(), |local| !is_terrain && has_art(local));
        cells.retain(|&local| shown(local));
        if is_terrain {
            self.terrain(tiles, layer, &shown);
        }
        let is_clutter = |piece: Piece| has_relief && role == Role::Object && !chunk.catalog().is_landmark(piece.tile);
        let stands = matches!(role, Role::Wall | Role::Object | Role::Overhead);
        let is_under_envelope = self.relief == ReliefStyle::Envelope && role == Role::Wall;
        let has_shadows = has_relief && stands && !is_under_envelope && self.scale >= 8 && self.opacity == u8::MAX;
        for &local in cells.iter().filter(|_| has_shadows) {
            cell_art(chunk, (tiles, layer), curved, local, |art| match art {
                Shows::Piece(piece) => self.drop_shadow(piece, floor, local, is_clutter(piece)),
                Shows::Patches(patches) => {
                    if let Some(picture) = self.patch_picture(patches, local) {
                        let at = self.cell(local).min + self.shadow_offset(picture.size);
                        cast_shadow(&mut self.picture, &picture, at);
                    }
                }
            });
        }
        for local in cells {
            cell_art(chunk, (tiles, layer), curved, local, |art| match art {
                Shows::Piece(piece) => self.piece(piece, floor, local, is_clutter(piece)),
                Shows::Patches(patches) => {
                    if let Some(picture) = self.patch_picture(patches, local) {
                        self.shaded(&picture, local, [self.tint(floor, local).into(); 4]);
                    }
                }
            });
        }
    }

    pub(super) fn cut(&self, piece: Piece, floor: Floor, local: TilePos) -> SpriteKey {
        SpriteKey {
            piece: self.playhead.frame_of(self.composed.chunk.catalog(), piece),
            scale: self.scale,
            // Large art would grow out of the cells that are known to show it.
            growth: self
                .composed
                .chunk
                .catalog()
                .large_extent(piece.tile)
                .map_or_else(|| self.growth(floor, local), |_| 0),
            tint: self.tint(floor, local),
            opacity: self.opacity,
            colour: self.colour,
            is_flat: false,
        }
    }

    /// Records that a piece was painted on some pixels, if it is animated.
    pub(super) fn note_animated(&mut self, piece: Piece, area: Area) {
        if let Some(animation) = piece.animation(self.composed.chunk.catalog()) {
            self.playhead.painted.push((animation, area));
        }
    }

    pub(super) fn piece(&mut self, piece: Piece, floor: Floor, local: TilePos, is_object: bool) {
        let cut = self.cut(piece, floor, local);
        let cell = self.cell(local);
        let sprite = self.sprites.get(cut);
        let at = cell.min + sprite.offset;
        let size = sprite.picture.size;
        if sprite.is_opaque {
            self.picture.copy(&sprite.picture, at);
        } else {
            self.picture.blend(&sprite.picture, at);
        }
        self.touch(Area::new(at, size), is_object);
        self.note_animated(piece, Area::new(at, size));
    }

    /// How far the drop shadow of art of some size falls. Under a moving sun it only sets the art off from the ground.
    fn shadow_offset(&self, size: IVec2) -> IVec2 {
        match self.has_sun() {
            true => IVec2::new(0, (self.scale + 4) / 12),
            false => IVec2::splat((self.scale + size.min_element().min(MAX_SHADOW_CASTER * self.scale)) / 20),
        }
    }

    /// Paints a drop shadow. It is not part of the art, so that it falls south-east however the tile is turned.
    fn drop_shadow(&mut self, piece: Piece, floor: Floor, local: TilePos, is_object: bool) {
        let cut = self.cut(piece, floor, local);
        let cell = self.cell(local);
        let size = self.sprites.get(cut).picture.size;
        let offset = self.shadow_offset(size);
        let sprite = self.sprites.get(cut);
        let at = cell.min + sprite.offset + offset;
        cast_shadow(&mut self.picture, &sprite.picture, at);
        self.note_animated(piece, Area::new(at, size));
        if is_object && floor == Floor::STREET {
            self.touch(Area::new(at, size), true);
        }
    }
}
