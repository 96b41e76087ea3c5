//! The floors round the camera: their pictures by tier, in order with the walls and the things between them.

use super::stage::{Stage, between_tiles};
use crate::render::bake::{BakedFloor, Detail, ScaledStyle, Style, without};
use crate::render::plan_view::chunks_from_centre;
use crate::render::shade::Shade;
use crate::scene::{FLOORS_SEEN_ON_FOOT, Tier};
use crate::world::{ChunkPos, Floor, TilePos, TileRect};

/// Tiles beyond the screen that are prepared ahead of the camera.
const LOOK_AHEAD: i32 = 12;
/// Floors above the camera over which a roof opens round the taxi.
const HOLE_FADE: f32 = 0.5;

/// One picture of a floor, in every chunk.
#[derive(Clone, Copy)]
struct Pass {
    floor: Floor,
    style: Style,
    opacity: f32,
    part: Part,
}

/// Which cells of a picture are drawn. Every pixel saved counts on software Vulkan.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Whole,
    /// Only the cells with objects, drawn over the same floor without objects.
    Objects,
    /// The street, less what walls and roofs will hide.
    OutsideBuildings,
    /// Only the cells at and beside buildings, drawn over the aerial street, which looks the same elsewhere.
    RoundBuildings,
}

impl Part {
    fn with_footprints(self) -> Self {
        if self == Self::OutsideBuildings { Self::Whole } else { self }
    }

    fn of(self, baked_floor: &BakedFloor) -> &[TileRect] {
        match self {
            Self::Whole => &baked_floor.cover,
            Self::Objects => &baked_floor.object_cover,
            Self::OutsideBuildings => &baked_floor.outside_buildings,
            Self::RoundBuildings => &baked_floor.round_buildings,
        }
    }
}

/// The cells of a chunk in which the two pictures of a cross-fade were drawn at once.
struct Mixed {
    cells: Vec<TileRect>,
    showed: bool,
}

enum Step {
    Picture(Pass),
    /// An opaque picture, and another fading over it.
    CrossFade(Pass, Pass),
    /// A storey's outer walls.
    Walls(Floor),
    /// Whoever is outdoors on a floor, and the taxi's shadow.
    Outdoors(Floor),
    /// The taxi, and what flies level with it.
    Eye(Floor),
    /// Objects and people in order from north to south, then what hangs over them.
    Sorted(Floor, f32),
}

impl Step {
    fn passes(&mut self) -> Vec<&mut Pass> {
        match self {
            Self::Picture(pass) => vec![pass],
            Self::CrossFade(under, over) => vec![under, over],
            _ => Vec::new(),
        }
    }
}

impl Stage<'_> {
    /// Draws flight, and over it the walker's floors.
    pub fn draw_floors(&mut self) {
        let on_foot = self.lens.on_foot;
        let lowest = if on_foot > 0.0 { (self.view.floor().number() - FLOORS_SEEN_ON_FOOT).min(0) as f32 } else { 0.0 };
        self.start_light(self.scale(lowest));
        let area = self.visible(lowest).grown(2);
        let chunks = chunks_from_centre(area);
        let sunward = self.sunward_chunks(area, &chunks);
        let needed = [&chunks[..], &sunward].concat();
        let ahead = Vec::from_iter(area.grown(LOOK_AHEAD).chunks().filter(|pos| !chunks.contains(pos)));
        self.renderer.scene_cache.want_chunks(&needed, &ahead);

        let mut steps = Vec::new();
        if on_foot < 1.0 {
            self.flight_steps(&chunks, &mut steps);
        }
        if on_foot > 0.0 {
            self.walking_steps(on_foot, &mut steps);
        }
        let styles = Vec::from_iter(steps.iter_mut().flat_map(Step::passes).map(|pass| self.style_of(*pass)));
        let styles = [styles, self.light_styles(), vec![self.scaled_style(Style::Walls, 0.0)]].concat();
        let [mut needed, mut might_need] = [&chunks, &ahead].map(|chunks| self.pictures(chunks, &styles));
        needed.extend(self.pictures(&sunward, &self.shadow_styles()));
        might_need.extend(self.pictures(&chunks, &self.take_off_styles(&chunks)));
        self.renderer.scene_cache.want_baked_floors(&needed, &might_need);
        self.draw_light(&chunks, &sunward);
        if self.has_gaps_in_street(&chunks) {
            self.draw_landscape(area);
        }
        if self.shows_footprints() {
            steps.iter_mut().flat_map(Step::passes).for_each(|pass| pass.part = pass.part.with_footprints());
        }

        for step in steps {
            match step {
                Step::Picture(pass) => self.draw_pictures(pass, &chunks, &[]),
                Step::CrossFade(under, over) => self.draw_cross_fade(under, over, &chunks),
                Step::Walls(floor) => self.draw_walls(floor, &chunks),
                Step::Outdoors(floor) => {
                    self.draw_beacons(floor..=floor, &chunks);
                    self.draw_outdoors(floor);
                }
                Step::Eye(floor) => self.draw_eye_level(floor),
                Step::Sorted(floor, opacity) => self.draw_sorted(floor, opacity),
            }
        }
        self.draw_taxi_again();
    }

    /// What a walker in the open would see on taking off. The window bakes it ahead.
    fn take_off_styles(&self, chunks: &[ChunkPos]) -> Vec<ScaledStyle> {
        let is_outdoors = self.lens.on_foot >= 1.0 && !self.is_indoors(self.view.floor(), self.view.position);
        if !is_outdoors || !self.view.avatar || !self.renderer.scene_cache.is_in_window() {
            return Vec::new();
        }
        let mut steps = Vec::new();
        self.flight_steps(chunks, &mut steps);
        let roofs = self.list.light.is_some().then(|| self.surface_style(Floor::HIGHEST.above()));
        steps.iter_mut().flat_map(Step::passes).map(|pass| self.style_of(*pass)).chain(roofs).collect()
    }

    /// Whether the street may be seen inside a building, because a roof is not ready or has opened round the taxi.
    fn shows_footprints(&self) -> bool {
        let top = self.chunk_at(TilePos::under(self.view.position)).map(|near| near.massing.highest());
        let mut overhead = (self.lens.eye as i32..=top.map_or(0, Floor::number)).map(Floor::level);
        !self.renderer.scene_cache.is_complete || overhead.any(|floor| self.hole(floor) > 0.0)
    }

    /// Whether a flyer has outrun the chunks that are ready.
    fn has_gaps_in_street(&self, chunks: &[ChunkPos]) -> bool {
        let scene_cache = &self.renderer.scene_cache;
        let is_missing = |&pos: &ChunkPos| self.stand_in(pos, Floor::STREET).is_none();
        let is_flying = self.lens.on_foot < 1.0 && self.is_shown(Floor::STREET) && !self.world.is_vessel_only();
        is_flying && !scene_cache.is_complete && chunks.iter().any(is_missing)
    }

    fn flight_steps(&self, chunks: &[ChunkPos], steps: &mut Vec<Step>) {
        let roofs =
            chunks.iter().filter_map(|&pos| self.renderer.scene_cache.chunk(pos)).map(|near| near.massing.highest());
        let eye = Floor::level(self.lens.eye as i32).max(Floor::STREET);
        let top = roofs.chain(self.actors.iter().map(|actor| actor.floor())).fold(eye, Floor::max);
        for floor in (0..=top.number()).map(Floor::level) {
            if self.is_shown(floor) {
                // A walker sees nothing overhead, so that fades in at take-off.
                let opacity = if floor.number() as f32 > self.lens.eye { 1.0 - self.lens.on_foot } else { 1.0 };
                self.tier_passes(floor, opacity, steps);
                steps.extend([Step::Outdoors(floor), Step::Walls(floor)]);
            }
            steps.extend((floor == eye).then_some(Step::Eye(floor)));
        }
    }

    /// Adds a floor's picture in its own tier, and over it the more detailed tier while that fades out.
    fn tier_passes(&self, floor: Floor, opacity: f32, steps: &mut Vec<Step>) {
        let [full, reduced] = [Tier::Full, Tier::Reduced].map(|tier| self.presence(tier, floor.number() as f32));
        let whole =
            if floor == Floor::STREET && self.view.solo.is_none() { Part::OutsideBuildings } else { Part::Whole };
        let pass = |detail, share: f32, part| Pass {
            floor,
            style: Style::Aerial(floor, detail),
            opacity: opacity * share,
            part,
        };
        let flat = pass(Detail::Flat, 1.0, whole);
        let tiles = pass(Detail::Tiles, reduced, whole);
        steps.push(match (full, reduced) {
            (1.0.., _) => Step::Picture(pass(Detail::Objects, 1.0, whole)),
            (_, 1.0..) => Step::Picture(tiles),
            (_, ..=0.0) => Step::Picture(flat),
            _ => Step::CrossFade(flat, tiles),
        });
        if 0.0 < full && full < 1.0 {
            steps.push(Step::Picture(pass(Detail::Objects, full, Part::Objects)));
        }
    }

    fn walking_steps(&self, opacity: f32, steps: &mut Vec<Step>) {
        let is_walking = self.view.footing > 0.0;
        let own = if is_walking { self.view.floor() } else { Floor::STREET };
        let deepest = if is_walking { own.number() - FLOORS_SEEN_ON_FOOT } else { own.number() };
        // Further down, a walker sees only what a flyer would.
        for floor in (0..deepest).map(Floor::level).filter(|&floor| opacity >= 1.0 && self.is_shown(floor)) {
            self.tier_passes(floor, 1.0, steps);
            steps.extend([Step::Outdoors(floor), Step::Walls(floor)]);
        }
        for floor in (deepest..=own.number()).filter_map(Floor::new).filter(|&floor| self.is_shown(floor)) {
            let part = if is_walking { Part::Whole } else { Part::RoundBuildings };
            steps.push(Step::Picture(match self.presence(Tier::Reduced, floor.number() as f32) > 0.0 {
                true => Pass { floor, style: Style::OnFoot(floor), opacity, part },
                false => Pass { floor, style: Style::Aerial(floor, Detail::Flat), opacity, part: Part::Whole },
            }));
            steps.push(Step::Sorted(floor, opacity));
            if floor < own && opacity >= 1.0 {
                steps.push(Step::Walls(floor));
            }
        }
    }

    /// Whether a chunk has anything for a style to show.
    fn has(&self, pos: ChunkPos, style: Style) -> bool {
        self.renderer.scene_cache.chunk(pos).is_some_and(|near| match style {
            Style::Aerial(floor, _) => near.massing.has_surface(floor),
            Style::OnFoot(floor) | Style::Light { floor, .. } => near.chunk.floor(floor).is_some(),
            Style::Walls | Style::Casters | Style::Rooftops => near.massing.highest() > Floor::STREET,
            Style::Plan(..) | Style::Contours | Style::Surface(_) => true,
        })
    }

    fn style_of(&self, pass: Pass) -> ScaledStyle {
        self.scaled_style(pass.style, pass.floor.number() as f32)
    }

    fn pictures(&self, chunks: &[ChunkPos], styles: &[ScaledStyle]) -> Vec<(ChunkPos, ScaledStyle)> {
        let all = chunks.iter().flat_map(|&pos| styles.iter().map(move |&scaled_style| (pos, scaled_style)));
        // What a chunk has lost is baked again too, or its walls, shadows and lamplight would stay.
        let is_cached = |pos, scaled_style| self.renderer.scene_cache.baked_floor(pos, scaled_style).is_some();
        all.filter(|&(pos, scaled_style)| self.has(pos, scaled_style.style) || is_cached(pos, scaled_style)).collect()
    }

    /// Where both pictures are opaque they are mixed in one pass, which shades half as many pixels.
    fn draw_cross_fade(&mut self, under: Pass, over: Pass, chunks: &[ChunkPos]) {
        let shade = self.shade(over.floor);
        let scale = self.lens.building_scale(over.floor.number() as f32);
        let can_mix = under.opacity >= 1.0 && self.hole(over.floor) <= 0.0;
        let scaled_styles = [under, over].map(|pass| self.style_of(pass));
        let mut mixed = Vec::new();
        let mark = self.list.mark();
        for &pos in chunks {
            let is_drawn = can_mix && self.has(pos, over.style);
            let place = (self.corner(pos), scale);
            let [flat, tiles] =
                scaled_styles.map(|scaled_style| self.renderer.scene_cache.baked_floor(pos, scaled_style));
            let both = flat.zip(tiles).filter(|(flat, _)| is_drawn && scale >= flat.scale);
            let (cells, showed) = both.map_or_else(Default::default, |(flat, tiles)| {
                tiles.draw_mixed(&mut self.list, over.part.of(tiles), (flat, over.opacity), place, shade)
            });
            mixed.push(Mixed { cells, showed });
        }
        self.list.group_since(mark);
        for pass in [under, over] {
            self.draw_pictures(pass, chunks, &mixed);
        }
    }

    /// How fully a floor fades round the taxi. It does only where it is overhead.
    fn hole(&self, floor: Floor) -> f32 {
        let above = (floor.number() as f32 - self.lens.eye) / HOLE_FADE;
        if above <= 0.0 || !self.view.avatar {
            return 0.0;
        }
        let is_over =
            |pos| f32::from(self.chunk_at(pos).is_some_and(|near| near.massing.skyline(pos.local()) >= floor));
        let point = self.view.position + glam::DVec2::Y * f64::from(self.lift_at(self.view.position));
        above.min(1.0) * (3.0 * between_tiles(point, is_over)).min(1.0) * self.lens.standing
    }

    /// `mixed` has what is drawn already of each chunk, if anything is.
    fn draw_pictures(&mut self, pass: Pass, chunks: &[ChunkPos], mixed: &[Mixed]) {
        let shade = Shade { hole: self.hole(pass.floor), ..self.shade(pass.floor).faded(pass.opacity) };
        let scaled_style = self.style_of(pass);
        let mark = self.list.mark();
        for (index, &pos) in chunks.iter().enumerate() {
            if self.has(pos, pass.style) && !self.is_buried(pass.floor, pos) {
                self.draw_picture(pass, (pos, scaled_style), shade, mixed.get(index));
            }
        }
        self.list.group_since(mark);
    }

    /// Whether a floor lies under a street that has no hole in a chunk.
    fn is_buried(&self, floor: Floor, pos: ChunkPos) -> bool {
        let street =
            || self.renderer.scene_cache.baked_floor(pos, self.scaled_style(Style::OnFoot(Floor::STREET), 0.0));
        floor < Floor::STREET
            && self.view.floor() >= Floor::STREET
            && self.view.solo.is_none()
            && street().is_some_and(|street| street.is_opaque())
    }

    /// Any picture of a floor that is ready, for when the camera enters a tier or a mode before its own are baked.
    fn stand_in(&self, pos: ChunkPos, floor: Floor) -> Option<ScaledStyle> {
        let aerial = [Detail::Tiles, Detail::Flat].map(|detail| Style::Aerial(floor, detail));
        let styles = aerial.into_iter().chain([Style::OnFoot(floor)]);
        let mut styles = styles.map(|style| self.scaled_style(style, floor.number() as f32));
        styles.find(|&scaled_style| self.renderer.scene_cache.baked_floor(pos, scaled_style).is_some())
    }

    fn draw_picture(
        &mut self,
        pass: Pass,
        (pos, scaled_style): (ChunkPos, ScaledStyle),
        shade: Shade,
        mixed: Option<&Mixed>,
    ) {
        let level = pass.floor.number() as f32;
        let place = (self.corner(pos), self.lens.building_scale(level));
        let scene_cache = &self.renderer.scene_cache;
        let stand_in = || self.stand_in(pos, pass.floor).filter(|_| pass.opacity >= 1.0);
        let Some(style) = scene_cache.baked_floor(pos, scaled_style).map(|_| scaled_style).or_else(stand_in) else {
            return;
        };
        let Some(baked_floor) = scene_cache.baked_floor(pos, style) else { return };
        let left = mixed.map(|mixed| without(pass.part.of(baked_floor), &mixed.cells));
        let showed =
            baked_floor.draw(&mut self.list, left.as_deref().unwrap_or(pass.part.of(baked_floor)), place, shade);
        if showed || mixed.is_some_and(|mixed| mixed.showed) {
            let has_objects = !baked_floor.object_cover.is_empty();
            let drew = self.tally(pass.floor);
            if matches!(pass.style, Style::Aerial(_, Detail::Flat)) {
                drew.flat_chunks += 1;
            } else {
                drew.tile_chunks += u32::from(pass.part != Part::Objects);
                drew.object_chunks += u32::from(has_objects);
            }
        }
    }
}
