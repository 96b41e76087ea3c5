//! The floors below the camera: their pictures by tier, the outer walls between them, and the cut at the top.

use glam::{Vec2, Vec3};

use super::stage::Stage;
use crate::render::bake::{BakedFloor, Detail, ScaledStyle, Style};
use crate::render::draw_list::{Lighting, Quad, Shade, SightMap, Span};
use crate::render::picture::Picture;
use crate::render::plan_view::chunks_from_centre;
use crate::scene::{FLOORS_SEEN_ON_FOOT, Fog, Massing, Side, Sight, Tier};
use crate::world::{ChunkPos, Floor, TilePos};

/// Tiles beyond the screen that are prepared ahead of the camera.
const LOOK_AHEAD: i32 = 12;
/// Floors of climbing over which a building's hatched cross-section fades into its roof.
const ROOF_FADE: f32 = 0.6;
const OBSTACLE: Vec3 = Vec3::new(0.13, 0.15, 0.22);

/// One picture of a floor, in every chunk.
#[derive(Clone, Copy)]
struct Pass {
    floor: Floor,
    /// The level at which it is drawn: the floor's number, except for the storey that the camera is level with.
    level: f32,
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

enum Step {
    Picture(Pass),
    /// An opaque picture, and another fading over it.
    CrossFade(Pass, Pass),
    /// A storey's outer walls, up to a level.
    Walls(Floor, f32),
    /// Whoever is outdoors on a floor, and the taxi's shadow.
    Outdoors(Floor),
    /// Objects and people in order from north to south, then what hangs over them.
    Sorted(Floor, f32),
}

impl Pass {
    fn new(floor: Floor, style: Style, opacity: f32) -> Self {
        Self { floor, level: floor.number() as f32, style, opacity, part: Part::Whole }
    }
}

impl Stage<'_> {
    /// Draws flight, and over it the walker's floors.
    pub fn draw_floors(&mut self) {
        let on_foot = self.on_foot;
        let mut steps = Vec::new();
        if on_foot < 1.0 {
            self.flight_steps(&mut steps);
        }
        if on_foot > 0.0 {
            self.walking_steps(on_foot, &mut steps);
        }
        let lowest = if on_foot > 0.0 { (self.view.floor().number() - FLOORS_SEEN_ON_FOOT).min(0) as f32 } else { 0.0 };
        let area = self.visible(lowest).grown(2);
        let chunks = chunks_from_centre(area);
        let ahead: Vec<_> = area.grown(LOOK_AHEAD).chunks().filter(|pos| !chunks.contains(pos)).collect();
        self.renderer.scene_cache.want_chunks(&chunks, &ahead);
        let [needed, might_need] = [&chunks, &ahead].map(|chunks| self.plates_for(&steps, chunks));
        self.renderer.scene_cache.want_baked_floors(&needed, &might_need);
        if self.view.fog == Fog::Visibility {
            self.list.sight = Some(self.sight(area));
        }

        for step in steps {
            match step {
                Step::Picture(pass) => chunks.iter().for_each(|&pos| self.draw_picture(pass, pos)),
                Step::CrossFade(under, over) => chunks.iter().for_each(|&pos| self.draw_cross_fade(under, over, pos)),
                Step::Walls(floor, top) => chunks.iter().for_each(|&pos| self.draw_walls(floor, top, pos)),
                Step::Outdoors(floor) => self.draw_outdoors(floor),
                Step::Sorted(floor, opacity) => self.draw_sorted(floor, opacity),
            }
        }
    }

    fn flight_steps(&self, steps: &mut Vec<Step>) {
        let altitude = self.view.altitude.clamp(0.0, self.rules.ceiling());
        let storey = Massing::storey_at(altitude);
        for floor in (0..=storey.number()).map(Floor::level).filter(|&floor| self.is_shown(floor)) {
            self.tier_passes(floor, floor.number() as f32, 1.0, steps);
            steps.push(Step::Outdoors(floor));
            steps.push(Step::Walls(floor, altitude.min(floor.number() as f32 + 1.0)));
        }
        if self.is_shown(storey) {
            steps.push(Step::Picture(Pass { level: altitude, ..Pass::new(storey, Style::Section(storey), 1.0) }));
        }
        let arriving = 1.0 - (storey.number() as f32 + 1.0 - altitude) / ROOF_FADE;
        if arriving > 0.0 && self.is_shown(storey.above()) {
            self.tier_passes(storey.above(), altitude, arriving, steps);
        }
    }

    /// Adds a floor's picture in its own tier, and over it the more detailed tier while that fades out.
    fn tier_passes(&self, floor: Floor, level: f32, opacity: f32, steps: &mut Vec<Step>) {
        let [full, reduced] = [Tier::Full, Tier::Reduced].map(|tier| self.presence(tier, self.distance(level)));
        let whole =
            if floor == Floor::STREET && self.view.solo.is_none() { Part::OutsideBuildings } else { Part::Whole };
        let pass = |detail, share: f32, part| Pass {
            level,
            part,
            ..Pass::new(floor, Style::Aerial(floor, detail), opacity * share)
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
        let own = if self.view.footing > 0.0 { self.view.floor() } else { Floor::STREET };
        let deepest = if self.view.footing > 0.0 { own.number() - FLOORS_SEEN_ON_FOOT } else { own.number() };
        for floor in (deepest..=own.number()).filter_map(Floor::new).filter(|&floor| self.is_shown(floor)) {
            if self.presence(Tier::Reduced, self.distance(floor.number() as f32)) > 0.0 {
                let part = if self.view.footing > 0.0 { Part::Whole } else { Part::RoundBuildings };
                steps.push(Step::Picture(Pass { part, ..Pass::new(floor, Style::OnFoot(floor), opacity) }));
            } else {
                steps.push(Step::Picture(Pass::new(floor, Style::Aerial(floor, Detail::Flat), opacity)));
            }
            steps.push(Step::Sorted(floor, opacity));
            if floor < own && opacity >= 1.0 {
                steps.push(Step::Walls(floor, floor.number() as f32 + 1.0));
            }
        }
    }

    pub fn light_look(&self, floor: Floor, indoors: bool) -> Option<ScaledStyle> {
        (self.view.time.lamps(self.world.settings()) > 0.0)
            .then(|| self.scaled_style(Style::Light { floor, indoors }, 0.0))
    }

    /// Whether a chunk has anything for a style to show.
    fn has(&self, pos: ChunkPos, style: Style) -> bool {
        self.renderer.scene_cache.chunk(pos).is_some_and(|near| match style {
            Style::Aerial(floor, _) => near.massing.has_surface(floor),
            Style::Section(floor) | Style::Facade(floor) => near.massing.has_solid(floor),
            Style::OnFoot(floor) | Style::Light { floor, .. } => near.chunk.floor(floor).is_some(),
            Style::Plan(..) | Style::Map => true,
        })
    }

    fn looks_of(&self, pass: Pass) -> (ScaledStyle, Option<ScaledStyle>) {
        let light = self
            .light_look(pass.floor, matches!(pass.style, Style::OnFoot(_)))
            .filter(|_| !matches!(pass.style, Style::Section(_)));
        (self.scaled_style(pass.style, pass.level), light)
    }

    fn plates_for(&self, steps: &[Step], chunks: &[ChunkPos]) -> Vec<(ChunkPos, ScaledStyle)> {
        let scaled_styles = steps.iter().flat_map(|step| match *step {
            Step::Picture(pass) => [Some(self.looks_of(pass).0), self.looks_of(pass).1, None],
            Step::CrossFade(under, over) => {
                [Some(self.looks_of(under).0), Some(self.looks_of(over).0), self.looks_of(over).1]
            }
            Step::Walls(floor, top) => [Some(self.scaled_style(Style::Facade(floor), top)), None, None],
            Step::Outdoors(_) | Step::Sorted(..) => [None; 3],
        });
        let scaled_styles: Vec<_> = scaled_styles.flatten().collect();
        chunks
            .iter()
            .flat_map(|&pos| {
                scaled_styles
                    .iter()
                    .filter(move |scaled_style| self.has(pos, scaled_style.style))
                    .map(move |&scaled_style| (pos, scaled_style))
            })
            .collect()
    }

    /// The street fills the screen, so it is worth mixing in one pass where that gives the same picture.
    fn draw_cross_fade(&mut self, under: Pass, over: Pass, pos: ChunkPos) {
        let shade = self.shade(over.level, self.distance(over.level));
        let place = (self.corner(pos), self.scale(over.level));
        let scaled_styles = [under, over].map(|pass| self.looks_of(pass).0);
        let [flat, tiles] = scaled_styles.map(|scaled_style| {
            self.renderer
                .scene_cache
                .baked_floor(pos, scaled_style)
                .filter(|baked_floor| baked_floor.is_opaque && baked_floor.flipbook.is_none())
        });
        match flat.zip(tiles).filter(|_| over.part == Part::OutsideBuildings) {
            Some((flat, tiles)) if self.list.can_mix(place.1 / tiles.scale, shade) => {
                let showed = u32::from(tiles.draw_mixed(&mut self.list, (flat, over.opacity), place, shade));
                let drew = self.tally(over.floor);
                (drew.flat_chunks, drew.tile_chunks) = (drew.flat_chunks + showed, drew.tile_chunks + showed);
            }
            _ => [under, over].into_iter().for_each(|pass| self.draw_picture(pass, pos)),
        }
    }

    fn draw_picture(&mut self, pass: Pass, pos: ChunkPos) {
        let street =
            || self.renderer.scene_cache.baked_floor(pos, self.scaled_style(Style::OnFoot(Floor::STREET), 0.0));
        let is_buried = pass.floor < Floor::STREET
            && self.view.floor() >= Floor::STREET
            && self.view.solo.is_none()
            && street().is_some_and(|street| street.is_opaque);
        if is_buried || !self.has(pos, pass.style) {
            return;
        }
        let (scaled_style, light) = self.looks_of(pass);
        let mut shade = self.shade(self.sight_level(pass.level), self.distance(pass.level)).faded(pass.opacity);
        if matches!(pass.style, Style::Section(_)) {
            shade = Shade { level: Shade::PLAIN.level, ..shade.toward(OBSTACLE * self.view.time.light(), 0.62) };
        }
        let place = (self.corner(pos), self.scale(pass.level));
        let scene_cache = &self.renderer.scene_cache;
        // If the camera enters another tier or mode before its pictures are baked, use any picture of this floor.
        let others = [Style::Aerial(pass.floor, Detail::Tiles), Style::Aerial(pass.floor, Detail::Flat)]
            .map(|style| self.scaled_style(style, pass.level));
        let stand_in = || {
            others
                .iter()
                .filter(|_| pass.opacity >= 1.0 && !matches!(pass.style, Style::Section(_)))
                .find_map(|&scaled_style| scene_cache.baked_floor(pos, scaled_style))
        };
        let Some(baked_floor) = scene_cache.baked_floor(pos, scaled_style).or_else(stand_in) else { return };
        let cells = match pass.part {
            Part::Whole => &baked_floor.cover,
            Part::Objects => &baked_floor.object_cover,
            Part::OutsideBuildings => &baked_floor.outside_buildings,
            Part::RoundBuildings => &baked_floor.round_buildings,
        };
        if baked_floor.draw(
            &mut self.list,
            cells,
            place,
            shade,
            light.and_then(|light| scene_cache.baked_floor(pos, light)),
        ) {
            let has_objects = !baked_floor.object_cover.is_empty();
            let drew = self.tally(pass.floor);
            match pass.style {
                Style::Aerial(_, Detail::Flat) => drew.flat_chunks += 1,
                Style::Section(_) => {}
                _ => {
                    drew.tile_chunks += u32::from(pass.part != Part::Objects);
                    drew.object_chunks += u32::from(has_objects);
                }
            }
        }
    }

    /// The walls that face the camera. The others lie behind their own roof, which leans outward.
    fn draw_walls(&mut self, floor: Floor, top: f32, pos: ChunkPos) {
        let bottom = floor.number() as f32;
        let baked_floor = self
            .renderer
            .scene_cache
            .baked_floor(pos, self.scaled_style(Style::Facade(floor), top))
            .filter(|_| self.has(pos, Style::Facade(floor)));
        let Some(BakedFloor { texture: Some(texture), glow, walls, .. }) = baked_floor.filter(|_| top > bottom) else {
            return;
        };
        let corner = self.corner(pos);
        let scales = [self.scale(top), self.scale(bottom)];
        let textured = self.presence(Tier::Reduced, self.distance(bottom));
        let shade = self.shade(self.sight_level(top), self.distance((top + bottom) / 2.0));
        let mut drawn = 0;
        for is_flat in
            [true, false].into_iter().filter(|&is_flat| if is_flat { textured < 1.0 } else { textured > 0.0 })
        {
            drawn = 0;
            for wall in walls {
                let vector = |step: TilePos| step.corner().as_vec2();
                let outward = vector(wall.run.side.outward());
                let along = vector(wall.run.side.along());
                let start = corner + vector(wall.run.start) + outward.max(Vec2::ZERO)
                    - Vec2::Y * self.world.settings().lift(wall.run.ground);
                if start.dot(outward) >= 0.0 {
                    continue;
                }
                let end = start + along * wall.run.length as f32;
                let sunlight = match wall.run.side {
                    Side::North => 0.9,
                    Side::West => 0.82,
                    Side::South => 0.68,
                    Side::East => 0.58,
                };
                let shade = shade.painted(Vec3::splat(sunlight));
                let Span { min, max } = wall.texels;
                let texels = Span { min: min.with_y(max.y + (min.y - max.y) * (top - bottom)), max };
                let light = glow.as_ref().map(|texture| Lighting { texture, texels, glows: true });
                let quad = Quad {
                    texture,
                    texels,
                    corners: [start, end, start, end],
                    scales,
                    shade: shade.faded(textured),
                    light,
                    is_opaque: true,
                    may_skip_filtering: false,
                };
                let flat = Quad {
                    texture: &self.renderer.sprites.white,
                    texels: Span::new(Vec2::splat(0.25), Vec2::splat(0.5)),
                    may_skip_filtering: true,
                    shade: shade.painted(wall.colour.to_vec3() * 0.8),
                    light: None,
                    ..quad
                };
                drawn += u32::from(self.list.push(if is_flat { flat } else { quad }));
            }
        }
        self.tally(floor).walls += drawn;
    }

    /// On foot every floor shares the walker's lines of sight.
    pub fn sight_level(&self, level: f32) -> f32 {
        if self.view.is_on_foot() { 0.0 } else { level }
    }

    fn sight(&self, area: crate::world::TileRect) -> SightMap {
        let eye = self.view.position;
        let sight = if self.view.is_on_foot() {
            Sight::on_foot(eye, self.view.floor(), area, |pos| self.chunk_at(pos).map(|near| &near.chunk))
        } else {
            Sight::airborne(eye, self.view.altitude.max(0.3), area, |pos| {
                self.chunk_at(pos).map_or(Floor::STREET, |near| near.massing.skyline(pos.local()))
            })
        };
        // On foot a sample is either visible or hidden. A low maximum softens the edge between the two.
        let highest = if self.view.is_on_foot() { 0.75 } else { Sight::HIDDEN };
        let pixels =
            sight.samples().iter().map(|lowest| (lowest.min(highest) / Sight::HIDDEN * 255.0).round() as u32).collect();
        let picture =
            Picture { size: glam::IVec2::new(area.size().width, area.size().height) * Sight::SAMPLES_PER_TILE, pixels };
        let first = (area.min.corner() - eye).as_vec2() - Vec2::Y * self.lift_at(eye);
        SightMap {
            texture: self.renderer.pipeline.uploader.upload(&picture),
            tiles: Span::new(first, (area.max - area.min).corner().as_vec2()),
            unseen: (self.list.background * 0.3).extend(0.86),
        }
    }
}
