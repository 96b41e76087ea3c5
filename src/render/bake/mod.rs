//! Baking: flattening one floor of a chunk into a picture, in each of the styles that the views need.

mod baked_floor;
mod change;
mod facade;
mod painter;
mod relief;
mod shadow;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{IVec2, Vec3};

pub use baked_floor::{BakeResult, BakedFloor, PatchBase};
pub use painter::{Detail, Painter, Shown};
pub use relief::ReliefStyle;

use self::change::Change;
use super::Art;
use super::picture::{Picture, translucent};
use super::pipeline::Uploader;
use crate::scene::{LightMap, Massing};
use crate::world::{CELLS, Chunk, ChunkPos, Floor, FloorSet, LoadError, Settings, Tile, TileRect, World};

/// The most pixels to a tile. Finer pictures would cost much memory and show little more.
const FINEST_SCALE: i32 = 64;
/// A picture may be shrunk to this share of its size before a coarser one takes over.
const MOST_SHRINKING: f32 = 0.55;

/// A chunk with its buildings' shapes.
pub struct Composed {
    pub chunk: Chunk,
    pub massing: Massing,
    /// A unique version number, by which a baked floor records which version of the chunk it shows.
    pub stamp: u64,
    change: Option<Change>,
}

impl Composed {
    /// Composes a chunk. `earlier` is its version before an edit, whose baked floors can then be patched.
    pub fn new(world: &World, pos: ChunkPos, earlier: Option<&Self>) -> Result<Self, LoadError> {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        let chunk = world.chunk_with_dynamic_pois(pos)?;
        let composed =
            Self { massing: Massing::of(&chunk), stamp: STAMPS.fetch_add(1, Ordering::Relaxed), ..Self::flat(chunk) };
        Ok(Self { change: earlier.and_then(|earlier| Change::between(earlier, &composed)), ..composed })
    }

    /// Wraps a chunk without working out its buildings' shapes.
    pub fn flat(chunk: Chunk) -> Self {
        Self { chunk, massing: Massing::default(), stamp: 0, change: None }
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        let layers = self.chunk.catalog().layers().len();
        let planes = self.chunk.floors().map(|(_, tiles)| 1 + (0..layers).filter(|&layer| tiles.uses(layer)).count());
        CELLS * (planes.sum::<usize>() * size_of::<Tile>() + 2 * size_of::<u64>())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// The editor's canvas: one floor over the dimmed ones beneath, or without one, everything from above.
    /// The floors of the set are hidden.
    Plan(Option<Floor>, FloorSet),
    /// Everything from above in flat colours.
    Map,
    /// A floor as seen from the air.
    Aerial(Floor, Detail),
    /// A cut through the buildings on a storey. It is in flat colours, so that it is the same on every storey.
    Section(Floor),
    /// A floor with its rooms, but without the objects that are sorted among the people.
    OnFoot(Floor),
    /// A storey's outer walls.
    Facade(Floor),
    Light {
        floor: Floor,
        indoors: bool,
    },
}

impl Style {
    pub const ROOFS: Self = Self::Plan(None, FloorSet::NONE);
}

/// A style at some pixels to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScaledStyle {
    pub style: Style,
    pub scale: i32,
    finest: i32,
}

impl ScaledStyle {
    /// The coarsest picture that still looks sharp at some pixels to a tile.
    pub fn new(style: Style, settings: &Settings, pixels_per_tile: f32) -> Self {
        let art = (settings.tile_size as i32).min(FINEST_SCALE);
        let finest = match style {
            Style::Map | Style::Aerial(_, Detail::Flat) => art.min(8),
            Style::Light { .. } => LightMap::SAMPLES_PER_TILE,
            _ => art,
        };
        let mut scaled_style = Self { style, scale: finest, finest };
        scaled_style.scale =
            scaled_style.scales().find(|&scale| scale as f32 * MOST_SHRINKING <= pixels_per_tile).unwrap_or(2);
        scaled_style
    }

    fn scales(self) -> impl Iterator<Item = i32> + Clone {
        std::iter::successors(Some(self.finest), |&scale| (scale > 2).then_some((scale + 1) / 2))
    }

    /// Roughly what baking it costs.
    pub fn cost(self) -> usize {
        (self.scale * self.scale).max(48) as usize
    }

    /// This style and scale, followed by others that can be shown until it is baked.
    pub fn with_stand_ins(self) -> impl Iterator<Item = Self> {
        let other = match self.style {
            Style::Aerial(floor, Detail::Objects) => Some(Style::Aerial(floor, Detail::Tiles)),
            Style::Aerial(floor, Detail::Tiles) => Some(Style::Aerial(floor, Detail::Objects)),
            Style::Plan(floor, hidden) if hidden != FloorSet::NONE => Some(Style::Plan(floor, FloorSet::NONE)),
            Style::Plan(Some(_), _) => Some(Style::ROOFS),
            _ => None,
        };
        let styles = [self.style].into_iter().chain(other);
        [self]
            .into_iter()
            .chain(styles.flat_map(move |style| self.scales().map(move |scale| Self { style, scale, ..self })))
    }
}

/// What baking needs. It is cheap to clone into a worker.
#[derive(Clone)]
pub struct Baker {
    pub world: World,
    pub art: Arc<Art>,
    pub uploader: Uploader,
}

impl Baker {
    /// Bakes a floor. Given a `patch_base` from an earlier version of the chunk, it paints only what has changed.
    pub fn bake(&self, composed: &Composed, scaled_style: ScaledStyle, patch_base: Option<PatchBase>) -> BakeResult {
        let patch_base =
            patch_base.zip(composed.change.as_ref()).filter(|(patch_base, change)| patch_base.stamp == change.since);
        let changed = patch_base.map(|(patch_base, change)| (patch_base, change.area(scaled_style.style)));
        let whole = match (scaled_style.style, changed) {
            (_, Some((patch_base, None))) => return BakeResult::Same(patch_base.stamp),
            (Style::Facade(floor), _) => facade::bake(self, composed, floor, scaled_style.scale),
            (Style::Light { floor, indoors }, _) => self.light(&composed.chunk, floor, indoors),
            _ => {
                if let Some((patch_base, Some(area))) = changed {
                    let area = area.intersection(Chunk::TILES);
                    if area.is_empty() {
                        return BakeResult::Same(patch_base.stamp);
                    }
                    // A slope is painted from the pixels north of it, so paint one more row there.
                    let painted = area.union(area.moved((0, -1).into())).intersection(Chunk::TILES);
                    if let Some(patch) =
                        BakeResult::patch(&self.paint(composed, scaled_style, painted), area, patch_base)
                    {
                        return patch;
                    }
                }
                BakedFloor::from_painter(&self.paint(composed, scaled_style, Chunk::TILES), &self.uploader)
            }
        };
        BakeResult::Whole(whole)
    }

    fn paint<'a>(&'a self, composed: &'a Composed, scaled_style: ScaledStyle, window: TileRect) -> Painter<'a> {
        let painter =
            |relief| Painter::new(&self.art, self.world.settings(), composed, (window, scaled_style.scale), relief);
        match scaled_style.style {
            Style::Facade(_) | Style::Light { .. } => unreachable!("these are not pictures of cells"),
            Style::Plan(Some(cut), hidden) => plan(painter(ReliefStyle::Shaded), cut, hidden),
            Style::ROOFS => from_above(painter(ReliefStyle::Shaded), Detail::Objects),
            Style::Plan(None, hidden) => stacked(painter(ReliefStyle::Shaded), hidden),
            Style::Map => from_above(painter(ReliefStyle::Shaded), Detail::Flat),
            Style::Aerial(floor, detail) => {
                let mut painter = painter(ReliefStyle::Lifted);
                painter.aerial(floor, detail);
                painter
            }
            Style::Section(floor) => {
                let mut painter = painter(ReliefStyle::Lifted);
                painter.roofs(floor, |local| composed.massing.is_solid(floor, local), Detail::Flat);
                painter.hatch();
                painter
            }
            Style::OnFoot(floor) => {
                let mut painter = painter(ReliefStyle::Lifted);
                painter.floor(floor, Shown::UnderObjects);
                painter.cast_shadows(floor);
                painter
            }
        }
    }

    fn light(&self, chunk: &Chunk, floor: Floor, indoors: bool) -> BakedFloor {
        let Some(map) = chunk.floor(floor).and_then(|tiles| LightMap::of(chunk, tiles, indoors)) else {
            return BakedFloor::default();
        };
        let pixels = map.samples().iter().map(|&light| translucent(light, 1.0)).collect();
        let texture = self.uploader.upload(&Picture { size: IVec2::splat(LightMap::SIDE), pixels });
        let scale = LightMap::SAMPLES_PER_TILE as f32;
        BakedFloor {
            texture: Some(texture),
            origin: glam::Vec2::splat(scale),
            scale,
            light: Some(map),
            ..BakedFloor::default()
        }
    }
}

fn from_above(mut painter: Painter, detail: Detail) -> Painter {
    let massing = &painter.composed.massing;
    for floor in (0..=massing.highest().number()).map(Floor::level).filter(|&floor| massing.has_surface(floor)) {
        painter.aerial(floor, detail);
    }
    painter
}

/// Every floor that is not hidden. A roof is hidden with the floor that it covers.
fn stacked(mut painter: Painter, hidden: FloorSet) -> Painter {
    for (floor, _) in painter.composed.chunk.floors() {
        let has_roofs = !hidden.contains(Floor::level(floor.number() - 1));
        match hidden.contains(floor) {
            false => painter.floor(floor, if has_roofs { Shown::Everything } else { Shown::WithoutRoofs }),
            true if has_roofs => painter.floor(floor, Shown::OnlyRoofs),
            true => {}
        }
    }
    painter
}

/// The floor being edited at full strength, the one below dimmed, and the rest dimmed further.
fn plan(mut painter: Painter, cut: Floor, hidden: FloorSet) -> Painter {
    let dim = |painter: &mut Painter, amount| {
        let wash = translucent(painter.settings.depth.dim_colour.to_vec3().lerp(Vec3::ZERO, 0.2), amount);
        painter.picture.wash(painter.picture.area(), wash);
    };
    let below = Floor::level(cut.number() - 1);
    for floor in (0..below.number()).map(Floor::level).filter(|&floor| !hidden.contains(floor)) {
        painter.floor(floor, Shown::Everything);
    }
    // A basement is drawn over a faint plan of the floor above, to line it up with.
    if cut < Floor::STREET && !hidden.contains(cut.above()) {
        painter.floor(cut.above(), Shown::WithoutRoofs);
    }
    if below > Floor::STREET || cut < Floor::STREET {
        dim(&mut painter, 0.35);
    }
    if below < cut && !hidden.contains(below) && painter.composed.chunk.floor(below).is_some() {
        painter.floor(below, Shown::Everything);
    }
    if cut != Floor::STREET || painter.composed.chunk.floor(below).is_some() {
        dim(&mut painter, 0.55);
    }
    if !hidden.contains(cut) {
        painter.floor(cut, Shown::WithoutRoofs);
    }
    painter
}
