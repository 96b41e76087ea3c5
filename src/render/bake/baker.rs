//! Choosing what to paint for each style, and whether an earlier picture can be patched.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec3};

use super::baked_floor::{BakeResult, BakedFloor, PatchBase};
use super::composed::Composed;
use super::facades::Facades;
use super::flipbook::{Flipbook, Tracks};
use super::painter::{Painter, Shown};
use super::playhead::Playhead;
use super::style::{Detail, ReliefStyle, ScaledStyle, Style};
use super::{casters, surface, walls};
use crate::render::art::Art;
use crate::render::frame_gate::FrameGate;
use crate::render::picture::{Picture, translucent};
use crate::render::texture::Uploader;
use crate::scene::LightMap;
use crate::world::{Chunk, ChunkPos, Floor, FloorSet, LoadError, Settings, StationCache, TileRect, World};

/// What baking needs. It is cheap to clone into a worker.
#[derive(Clone)]
pub struct Baker {
    pub world: World,
    pub art: Arc<Art>,
    pub uploader: Uploader,
    /// How many times cells have been painted, by this baker and its clones.
    pub paintings: Arc<AtomicU64>,
    facades: Arc<OnceLock<Facades>>,
    stations: Arc<StationCache>,
}

impl Baker {
    pub fn new(world: &World, uploader: Uploader) -> Self {
        let art = Arc::new(Art::load(world));
        Self {
            world: world.clone(),
            art,
            uploader,
            paintings: Arc::default(),
            facades: Arc::default(),
            stations: Arc::default(),
        }
    }

    /// A baker for a world that has the same art.
    pub fn for_another(&self, world: &World) -> Self {
        Self { world: world.clone(), ..self.clone() }
    }

    /// A clone for a background job, whose uploads wait while this thread builds a frame.
    pub fn in_background(&self) -> Self {
        let mut baker = self.clone();
        baker.uploader.gate = Some(FrameGate::of_this_thread());
        baker
    }

    /// Composes a chunk of its world. `earlier` is its version before an edit, whose baked floors can then be patched.
    pub fn compose(&self, pos: ChunkPos, earlier: Option<&Composed>) -> Result<Composed, LoadError> {
        Composed::new(&self.world, pos, earlier, &self.stations)
    }

    /// Reads the art again, after it has changed.
    pub fn load_art(&mut self, world: &World) {
        self.art = Arc::new(Art::load(world));
        self.facades = Arc::default();
    }

    /// Whether a world's settings would paint the same cells differently. Its relief changes the cells themselves.
    pub fn is_restyled_by(&self, world: &World) -> bool {
        let baked_in = |Settings { effects, depth, .. }: &Settings| {
            (effects.sun, effects.hill_shading, effects.roofs, depth.dim_colour)
        };
        baked_in(self.world.settings()) != baked_in(world.settings())
    }

    pub fn facades(&self) -> &Facades {
        // A frame may be waiting for them, so they do not wait for its end.
        let uploader = || Uploader { gate: None, ..self.uploader.clone() };
        self.facades.get_or_init(|| Facades::new(self.world.catalog(), &self.art, &uploader()))
    }

    /// Bakes a floor. Given a `patch_base` from an earlier version of the chunk, it paints only what has changed.
    pub fn bake(&self, composed: &Composed, scaled_style: ScaledStyle, patch_base: Option<PatchBase>) -> BakeResult {
        let patch_base =
            patch_base.zip(composed.change.as_ref()).filter(|(patch_base, change)| patch_base.stamp == change.since);
        let changed = patch_base.map(|(patch_base, change)| (patch_base, change.area(scaled_style.style)));
        let settings = self.world.settings();
        let whole = match (scaled_style.style, &changed) {
            (_, Some((patch_base, None))) => return BakeResult::Same(patch_base.stamp),
            (Style::Walls, _) => {
                BakedFloor { walls: walls::storeys(self.facades(), settings, composed), ..BakedFloor::default() }
            }
            (Style::Casters, _) => BakedFloor {
                casters: casters::boxes(settings, composed),
                beacons: casters::beacons(settings, composed),
                ..BakedFloor::default()
            },
            (Style::Surface(cut), _) => surface::paint(&self.art, settings, composed, cut, scaled_style.scale)
                .map(|picture| BakedFloor::whole(&picture, 1, scaled_style.scale, &self.uploader))
                .unwrap_or_default(),
            (Style::Light { floor, indoors }, _) => self.light(&composed.chunk, floor, indoors),
            _ => {
                let paint = |window| self.paint(composed, scaled_style, window, Playhead::default());
                let tracks = |painter: &Painter, area| {
                    Tracks::paint(painter, area, |window, playhead| {
                        self.paint(composed, scaled_style, window, playhead).picture
                    })
                };
                if let Some((patch_base, Some(area))) = changed {
                    let area = area.intersection(Chunk::TILES);
                    if area.is_empty() {
                        return BakeResult::Same(patch_base.stamp);
                    }
                    let flipbook = |painter: &Painter, old| {
                        Flipbook::patched(old, (area, tracks(painter, area)), scaled_style.scale, &self.uploader)
                    };
                    if let Some(patch) = BakeResult::patch(paint(area), area, patch_base, flipbook) {
                        return patch;
                    }
                }
                let painter = paint(Chunk::TILES);
                let flipbook = Flipbook::new(tracks(&painter, Chunk::TILES), scaled_style.scale, &self.uploader);
                BakedFloor { flipbook, ..BakedFloor::from_painter(&painter, &self.uploader) }
            }
        };
        BakeResult::Whole(whole)
    }

    fn paint<'a>(
        &'a self,
        composed: &'a Composed,
        scaled_style: ScaledStyle,
        window: TileRect,
        playhead: Playhead<'a>,
    ) -> Painter<'a> {
        self.paintings.fetch_add(1, Ordering::Relaxed);
        let painter = |relief| {
            let mut painter =
                Painter::new(&self.art, self.world.settings(), composed, (window, scaled_style.scale), relief);
            painter.playhead = playhead;
            painter.hides_sky = relief == ReliefStyle::Lifted && self.world.is_vessel_only();
            painter
        };
        match scaled_style.style {
            Style::Walls | Style::Casters | Style::Surface(_) | Style::Light { .. } => {
                unreachable!("these are not pictures of cells")
            }
            Style::Plan(cut, hidden, toggled, relief) => {
                let mut painter = painter(relief);
                painter.toggled = toggled;
                match cut {
                    Some(cut) => plan(painter, cut, hidden),
                    None if hidden == FloorSet::NONE => from_above(painter, Floor::STREET, Detail::Objects),
                    None => stacked(painter, hidden),
                }
            }
            Style::Rooftops => from_above(painter(ReliefStyle::Lifted), Floor::STREET.above(), Detail::Flat),
            Style::Contours => {
                let mut painter = painter(ReliefStyle::Off);
                painter.contours();
                painter
            }
            Style::Aerial(floor, detail) => {
                let mut painter = painter(ReliefStyle::Lifted);
                painter.aerial(floor, detail);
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
        let picture = Picture { size: IVec2::splat(LightMap::SIDE), pixels };
        BakedFloor::whole(&picture, LightMap::SAMPLES_PER_TILE, LightMap::SAMPLES_PER_TILE, &self.uploader)
    }
}

fn from_above(mut painter: Painter, lowest: Floor, detail: Detail) -> Painter {
    let massing = &painter.composed.massing;
    for floor in
        (lowest.number()..=massing.highest().number()).map(Floor::level).filter(|&floor| massing.has_surface(floor))
    {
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
