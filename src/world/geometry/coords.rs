//! Positions, sizes and rectangles, and how they wrap at the edges of the world.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::rows::Rows;

/// The side of a chunk, in tiles. One chunk is one tile of the overmap.
pub const CHUNK: i32 = 32;
const REGION_CHUNKS: i32 = 8;

macro_rules! position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(from = "(i32, i32)", into = "(i32, i32)")]
        pub struct $name {
            /// Grows east.
            pub x: i32,
            /// Grows south.
            pub y: i32,
        }

        impl $name {
            /// The position `x` east and `y` south of the origin.
            pub const fn new(x: i32, y: i32) -> Self {
                Self { x, y }
            }

            /// This position moved `dx` east and `dy` south.
            pub const fn offset(self, dx: i32, dy: i32) -> Self {
                Self::new(self.x + dx, self.y + dy)
            }
        }

        impl From<(i32, i32)> for $name {
            fn from((x, y): (i32, i32)) -> Self {
                Self::new(x, y)
            }
        }

        impl From<$name> for (i32, i32) {
            fn from(pos: $name) -> Self {
                (pos.x, pos.y)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}, {}", self.x, self.y)
            }
        }
    };
}

position!(
    /// The position of a tile. It may lie outside the world: [`WorldSize::wrap`] brings it back inside.
    TilePos
);
position!(
    /// The position of a chunk, which is also the position of its tile on the overmap.
    ChunkPos
);
position!(
    /// The position of a region: a square of 8×8 chunks whose edits are stored in one file.
    RegionPos
);

impl TilePos {
    /// The origin, which is the north-west tile of a world, a chunk or a prefab.
    pub const ZERO: Self = Self::new(0, 0);

    /// The steps north, east, south and west.
    pub const STEPS: [Self; 4] = [Self::new(0, -1), Self::new(1, 0), Self::new(0, 1), Self::new(-1, 0)];

    /// The tiles north, east, south and west of it.
    pub fn neighbours(self) -> [Self; 4] {
        Self::STEPS.map(|step| self + step)
    }

    /// Both coordinates multiplied by a number.
    pub const fn scaled(self, by: i32) -> Self {
        Self::new(self.x * by, self.y * by)
    }

    /// The chunk that holds this tile.
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos::new(self.x.div_euclid(CHUNK), self.y.div_euclid(CHUNK))
    }

    /// The tile under a point, which is measured in tiles.
    pub fn under(point: glam::DVec2) -> Self {
        // `floor` is a call into the maths library on a processor without SSE4, and roads do this for every segment.
        let down = |value: f64| (value as i32).saturating_sub(i32::from(value < f64::from(value as i32)));
        Self::new(down(point.x), down(point.y))
    }

    /// The point at its north-west corner.
    pub fn corner(self) -> glam::DVec2 {
        glam::DVec2::new(self.x.into(), self.y.into())
    }

    /// The point in the middle of this tile.
    pub fn centre(self) -> glam::DVec2 {
        self.corner() + 0.5
    }

    /// This tile's position within its chunk.
    pub const fn local(self) -> Self {
        Self::new(self.x.rem_euclid(CHUNK), self.y.rem_euclid(CHUNK))
    }
}

impl Add for TilePos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.offset(other.x, other.y)
    }
}

impl Sub for TilePos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.offset(-other.x, -other.y)
    }
}

impl ChunkPos {
    /// The north-west tile.
    pub const fn origin(self) -> TilePos {
        TilePos::new(self.x * CHUNK, self.y * CHUNK)
    }

    /// The 32×32 tiles of this chunk.
    pub const fn rect(self) -> TileRect {
        TileRect::new(self.origin(), TileSize::new(CHUNK, CHUNK))
    }

    /// The region that holds this chunk.
    pub(crate) const fn region(self) -> RegionPos {
        RegionPos::new(self.x.div_euclid(REGION_CHUNKS), self.y.div_euclid(REGION_CHUNKS))
    }

    /// This chunk's cell in its region's overmap paint.
    pub(crate) const fn in_region(self) -> TilePos {
        TilePos::new(self.x.rem_euclid(REGION_CHUNKS), self.y.rem_euclid(REGION_CHUNKS))
    }
}

impl RegionPos {
    /// The north-west chunk.
    pub const fn first_chunk(self) -> ChunkPos {
        ChunkPos::new(self.x * REGION_CHUNKS, self.y * REGION_CHUNKS)
    }

    /// The tiles of this region.
    pub const fn rect(self) -> TileRect {
        let side = REGION_CHUNKS * CHUNK;
        TileRect::new(self.first_chunk().origin(), TileSize::new(side, side))
    }
}

/// A width and a height in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "(i32, i32)")]
pub struct TileSize {
    /// Tiles from west to east.
    pub width: i32,
    /// Tiles from north to south.
    pub height: i32,
}

impl TileSize {
    /// A size of `width` by `height` tiles.
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// The greater of the width and the height.
    pub fn longest_side(self) -> i32 {
        self.width.max(self.height)
    }

    /// A rectangle of this size at the origin.
    pub const fn rect(self) -> TileRect {
        TileRect::new(TilePos::ZERO, self)
    }
}

impl<'de> Deserialize<'de> for TileSize {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let size = Self::from(<(i32, i32)>::deserialize(deserializer)?);
        if size.width < 0 || size.height < 0 {
            return Err(serde::de::Error::custom(format!(
                "the size is {size}, but a width or a height cannot be negative"
            )));
        }
        Ok(size)
    }
}

impl From<(i32, i32)> for TileSize {
    fn from((width, height): (i32, i32)) -> Self {
        Self::new(width, height)
    }
}

impl From<TileSize> for (i32, i32) {
    fn from(size: TileSize) -> Self {
        (size.width, size.height)
    }
}

impl fmt::Display for TileSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}

/// The tiles from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TileRect {
    /// The north-west tile.
    pub min: TilePos,
    /// One tile past the south-east tile, on both axes.
    pub max: TilePos,
}

impl TileRect {
    /// The rectangle of some size whose north-west tile is `min`.
    pub const fn new(min: TilePos, size: TileSize) -> Self {
        Self { min, max: min.offset(size.width, size.height) }
    }

    /// The rectangle that holds only one tile.
    pub const fn single(tile: TilePos) -> Self {
        Self::new(tile, TileSize::new(1, 1))
    }

    /// The smallest rectangle that holds both tiles.
    pub fn spanning(a: TilePos, b: TilePos) -> Self {
        Self { min: TilePos::new(a.x.min(b.x), a.y.min(b.y)), max: TilePos::new(a.x.max(b.x) + 1, a.y.max(b.y) + 1) }
    }

    /// Its width and height.
    pub const fn size(self) -> TileSize {
        TileSize::new(self.max.x - self.min.x, self.max.y - self.min.y)
    }

    /// The middle tile. On a side of even length, it is the one east or south of the middle.
    pub const fn centre(self) -> TilePos {
        self.min.offset(self.size().width / 2, self.size().height / 2)
    }

    /// The point halfway between its corners.
    pub(crate) fn middle(self) -> glam::DVec2 {
        self.min.corner().midpoint(self.max.corner())
    }

    /// The south-east tile.
    pub const fn last(self) -> TilePos {
        self.max.offset(-1, -1)
    }

    /// Whether it holds no tile.
    pub const fn is_empty(self) -> bool {
        self.min.x >= self.max.x || self.min.y >= self.max.y
    }

    /// Whether it holds a tile. Positions are not wrapped.
    pub const fn contains(self, pos: TilePos) -> bool {
        self.min.x <= pos.x && pos.x < self.max.x && self.min.y <= pos.y && pos.y < self.max.y
    }

    /// Whether it holds all of another rectangle.
    pub const fn encloses(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.last())
    }

    /// The tiles that both rectangles hold. The result may be empty.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: TilePos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: TilePos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// Whether the rectangles share a tile. Use [`WorldSize::overlaps`] to compare across the world's edge.
    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: TilePos::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: TilePos::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The rectangle with `margin` more tiles on every side. A negative margin shrinks it.
    pub const fn grown(self, margin: i32) -> Self {
        Self { min: self.min.offset(-margin, -margin), max: self.max.offset(margin, margin) }
    }

    /// The rectangle moved by an offset.
    pub fn moved(self, by: TilePos) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// Steps from the rectangle to a tile, a diagonal counting as one; 0 inside.
    pub fn distance(self, pos: TilePos) -> i32 {
        let (before, after) = (self.min - pos, pos - self.last());
        before.x.max(before.y).max(after.x).max(after.y).max(0)
    }

    /// Every tile, row by row.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = TilePos> + Clone {
        Rows::new([self.min.x, self.min.y], [self.max.x, self.max.y]).map(|[x, y]| TilePos::new(x, y))
    }

    /// The tiles along its edges.
    pub fn border(self) -> impl Iterator<Item = TilePos> + Clone {
        self.tiles().filter(move |&pos| !self.grown(-1).contains(pos))
    }

    /// Every chunk that the rectangle touches, row by row and unwrapped.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPos> + Clone {
        let (first, last) = (self.min.chunk(), self.last().chunk());
        let rows = if self.is_empty() { 0..0 } else { first.y..last.y + 1 };
        rows.flat_map(move |y| (first.x..=last.x).map(move |x| ChunkPos::new(x, y)))
    }
}

/// The size of a world in chunks. Both axes wrap: leaving by one edge enters by the opposite one.
///
/// Make one with `WorldSize::try_from((width, height))`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(i32, i32)", into = "(i32, i32)")]
pub struct WorldSize {
    width: i32,
    height: i32,
}

impl WorldSize {
    /// The widths and heights that a world can have, in chunks.
    pub const SIDES: std::ops::RangeInclusive<i32> = 4..=1024;

    /// Chunks from west to east.
    pub const fn width(self) -> i32 {
        self.width
    }

    /// Chunks from north to south.
    pub const fn height(self) -> i32 {
        self.height
    }

    /// The same size in tiles.
    pub const fn tiles(self) -> TileSize {
        TileSize::new(self.width * CHUNK, self.height * CHUNK)
    }

    /// The position inside the world of a tile that may lie beyond its edges.
    pub const fn wrap(self, pos: TilePos) -> TilePos {
        TilePos::new(pos.x.rem_euclid(self.width * CHUNK), pos.y.rem_euclid(self.height * CHUNK))
    }

    /// The position inside the world of a point, in tiles, that may lie beyond its edges.
    pub fn wrap_point(self, point: glam::DVec2) -> glam::DVec2 {
        point.rem_euclid(self.tiles().rect().max.corner())
    }

    /// The step from one point to another, the short way round.
    pub fn point_delta(self, from: glam::DVec2, to: glam::DVec2) -> glam::DVec2 {
        let half = self.tiles().rect().centre().corner();
        self.wrap_point(to - from + half) - half
    }

    /// The position inside the world of a chunk that may lie beyond its edges.
    pub const fn wrap_chunk(self, pos: ChunkPos) -> ChunkPos {
        ChunkPos::new(pos.x.rem_euclid(self.width), pos.y.rem_euclid(self.height))
    }

    /// The step from one tile to another, the short way round.
    pub fn delta(self, from: TilePos, to: TilePos) -> TilePos {
        let half = self.tiles().rect().centre();
        self.wrap(to - from + half) - half
    }

    /// Every offset that makes `rect` touch `area` and is a whole multiple of the world's size.
    pub fn shifts(self, rect: TileRect, area: TileRect) -> impl Iterator<Item = TilePos> + use<> {
        let TileSize { width, height } = self.tiles();
        let (low, high) = (area.min - rect.max, area.last() - rect.min);
        let laps = TileRect {
            min: TilePos::new(low.x.div_euclid(width) + 1, low.y.div_euclid(height) + 1),
            max: TilePos::new(high.x.div_euclid(width) + 1, high.y.div_euclid(height) + 1),
        };
        laps.tiles().map(move |lap| TilePos::new(lap.x * width, lap.y * height))
    }

    /// Moves a rectangle by whole multiples of the world's size, so that it is as near to `pos` as it can be.
    pub fn near(self, rect: TileRect, pos: TilePos) -> TileRect {
        rect.moved(pos + self.delta(pos, rect.centre()) - rect.centre())
    }

    /// Whether two rectangles share a tile once both are wrapped.
    pub fn overlaps(self, a: TileRect, b: TileRect) -> bool {
        self.shifts(a, b).next().is_some()
    }
}

impl Default for WorldSize {
    fn default() -> Self {
        Self { width: 200, height: 200 }
    }
}

impl TryFrom<(i32, i32)> for WorldSize {
    type Error = String;
    fn try_from((width, height): (i32, i32)) -> Result<Self, String> {
        if Self::SIDES.contains(&width) && Self::SIDES.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(format!("a world is 4×4 to 1024×1024 overmap tiles, not {width}×{height}"))
        }
    }
}

impl From<WorldSize> for (i32, i32) {
    fn from(size: WorldSize) -> Self {
        (size.width, size.height)
    }
}
