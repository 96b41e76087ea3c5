//! Drawing the things that move or are sorted by y: entities, flyers, objects among walkers, and the taxi.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2, Vec3};

use super::lens::eased;
use super::stage::{Actor, Stage, between_tiles};
use crate::render::entities::{Spot, piece_of, sprite_reach};
use crate::render::renderer::Renderer;
use crate::render::shade::Shade;
use crate::render::span::Span;
use crate::render::standing::{self, Standing};
use crate::scene::{FLOORS_SEEN_ON_FOOT, Piece, Pose, ROUTE_REACH, Tier, pieces, pose_in};
use crate::world::{Colour, EntityId, Floor, LargeTile, Part, Role, TilePos, TileRect};

/// The share of its true length at which a flyer's shadow falls, so that it stays in sight.
const SHADOW_DRIFT: f32 = 0.4;
/// How tall a person or a car is for its shadow, in floors.
const STANDING_HEIGHT: f32 = 0.14;
/// Pixels to a tile between which entities come into sight on the map.
const IN_SIGHT: std::ops::Range<f32> = 3.0..5.0;
/// The least width of a dot, in pixels.
const SMALLEST_DOT: f32 = 5.0;
const NIGHT_DOT: Vec3 = Vec3::new(1.0, 0.94, 0.72);
/// How much larger than a person's dot is the dot of something larger than a tile, such as a car.
const LARGE_DOT: f32 = 2.0;
pub(super) const FLYER_LIGHTS: Vec3 = Vec3::new(0.5, 0.45, 0.3);
/// Overhead tiles within this many tiles of the walker are see-through.
const OVERHEAD_FADE: f32 = 3.0;

impl Stage<'_> {
    /// How fully entities show. They fade out as the map widens.
    pub fn actors_presence(&self) -> f32 {
        let near = eased((self.scale(0.0) / self.view.pixel_scale - IN_SIGHT.start) / (IN_SIGHT.end - IN_SIGHT.start));
        near.max(self.lens.standing) * (1.0 - self.lens.sky)
    }

    pub fn find_actors(&mut self) -> Vec<Actor> {
        if self.actors_presence() <= 0.0 {
            self.renderer.near_camera.pause();
            return Vec::new();
        }
        let area = self.visible(0.0).grown(sprite_reach(self.world.catalog(), if self.lamps > 0.0 { 11 } else { 6 }));
        let catalog = self.world.catalog();
        let Renderer { given, near_camera, scene_cache, .. } = &mut *self.renderer;
        let nearby = given.is_none().then(|| near_camera.within(self.world, area, ROUTE_REACH, scene_cache.patience));
        scene_cache.is_complete &= given.is_some() || near_camera.is_complete();
        let actor = |(placed, is_games): (&crate::world::PlacedEntity, bool)| {
            let entity_type = catalog.entity_type(placed.entity.type_key.as_str())?;
            let mut pose = pose_in(self.world, placed, entity_type, self.view.clock);
            if is_games {
                pose.position = self.view.position + self.world.size().point_delta(self.view.position, pose.position);
            }
            let piece = area.contains(TilePos::under(pose.position)).then(|| piece_of(catalog, placed))?;
            Some(Actor {
                path: placed.path.clone(),
                id: placed.id,
                pose,
                flies: entity_type.flies,
                is_large: piece.is_some_and(|piece| catalog.tile(piece.tile).size.is_some()),
                piece,
                own: None,
                stretch: placed.entity.scale,
                opacity: placed.entity.opacity,
                colour: entity_type.colour,
            })
        };
        let game = &self.renderer.game_actors;
        let given = self.renderer.given.iter().flat_map(|given| given.iter()).chain(&game.entities);
        let found = nearby.iter().flat_map(|found| found.visiting(area)).filter(|placed| !game.hides(placed));
        let entities = found.map(|placed| (placed, false)).chain(given.map(|placed| (placed, true)));
        let mut actors: Vec<_> = entities.filter_map(actor).chain(self.game_sprites(area)).collect();
        actors.sort_by(|a, b| {
            a.pose.altitude.total_cmp(&b.pose.altitude).then(a.pose.position.y.total_cmp(&b.pose.position.y))
        });
        actors
    }

    pub fn spot(&self, point: DVec2, level: f32, heading: f32) -> Spot {
        Spot::new(point - self.view.position - DVec2::Y * f64::from(self.lift_at(point)), self.scale(level), heading)
    }

    fn spot_of(&self, actor: &Actor) -> Spot {
        let Pose { position, altitude, heading, .. } = actor.pose;
        let scale = if actor.flies { self.scale(altitude) } else { self.lens.building_scale(altitude) };
        Spot { stretch: actor.stretch, scale, ..self.spot(position, altitude, heading) }
    }

    pub fn draw_sprite(&mut self, piece: Piece, spot: Spot, shade: Shade) -> bool {
        self.renderer.sprites.draw(&mut self.list, &self.renderer.scene_cache.baker, piece, spot, shade)
    }

    fn shadow(&self, opacity: f32) -> Shade {
        let shadow = Shade::PLAIN.times(Vec3::new(0.01, 0.02, 0.08)).faded(0.3 * opacity * (1.0 - self.lens.sky));
        Shade { add: shadow.multiply, multiply: Vec3::ZERO, ..shadow }
    }

    /// The shadow of something that is `height` floors above where it falls.
    fn draw_shadow(&mut self, piece: Piece, spot: Spot, height: f32, opacity: f32) {
        let shadow = self.shadow(opacity);
        // Whatever casts it asks for its own frames.
        let next_change = self.list.next_change;
        self.draw_sprite(piece, Spot { at: spot.at + self.sunlight.shadow * height, ..spot }, shadow);
        self.list.next_change = next_change;
    }

    /// An entity as its tier shows it: a sprite, a dot, or not at all. A flyer above the camera fades with its height.
    fn draw_actor(&mut self, actor: &Actor, opacity: f32) {
        let floor = actor.floor();
        let level = actor.pose.altitude;
        let distance = self.lens.distance(level);
        let overhead = if actor.flies { (-distance / self.rules.ceiling()).clamp(0.0, 1.0) } else { 0.0 };
        let opacity = opacity * actor.opacity * (1.0 - overhead).powi(2);
        let sprite = self.presence(Tier::Full, level);
        let dot = if actor.pose.is_moving { self.actors_presence() } else { self.presence(Tier::Reduced, level) };
        let spot = self.spot_of(actor);
        let shade = match actor.flies {
            true => self.veil(distance).painted(self.sunlight.total() + FLYER_LIGHTS * self.lamps),
            false if floor == Floor::STREET => self.shade(floor).painted(Vec3::splat(self.settling.tint.recip())),
            false => self.shade(floor),
        };
        // A game's own sprite is drawn in every tier, because the game may depend on its being seen.
        if let Some(own) = &actor.own {
            let opacity = opacity * self.actors_presence();
            if !own.flies && !own.glows {
                let at = spot.at + self.sunlight.shadow * STANDING_HEIGHT;
                self.draw_game_sprite(own, Spot { at, ..spot }, self.shadow(opacity));
            }
            let shade = if own.glows { Shade::PLAIN } else { shade };
            self.tally(floor).sprites +=
                u32::from(self.draw_game_sprite(own, spot, shade.painted(own.tint).faded(opacity)));
            return;
        }
        if let Some(piece) = actor.piece.filter(|_| sprite > 0.0) {
            if !actor.flies {
                self.draw_shadow(piece, spot, STANDING_HEIGHT, sprite * opacity);
            }
            let showed = self.draw_sprite(piece, spot, shade.faded(sprite * opacity));
            self.tally(floor).sprites += u32::from(showed && overhead <= 0.0);
        }
        if sprite < 1.0 && dot > 0.0 {
            let night = if actor.is_large && actor.pose.is_moving { self.night_lights() } else { 0.0 };
            let colour = (actor.colour.to_vec3() * self.sunlight.total().lerp(Vec3::ONE, 0.6)).lerp(NIGHT_DOT, night);
            let shade = self.veil(distance / 4.0).painted(colour).faded((1.0 - sprite) * dot * opacity);
            let least = 2.0 * SMALLEST_DOT * self.view.pixel_scale / spot.scale;
            let size = if actor.is_large { LARGE_DOT.max(1.4 * least) } else { least.max(1.0) };
            self.tally(floor).dots +=
                u32::from(self.renderer.sprites.draw_dot(&mut self.list, Spot { size, ..spot }, shade));
        }
    }

    /// Draws the entities that pass a test.
    fn draw_actors(&mut self, opacity: f32, is_drawn: impl Fn(&Self, &Actor) -> bool) {
        let actors = std::mem::take(&mut self.actors);
        for actor in &actors {
            if opacity > 0.0 && is_drawn(self, actor) {
                self.draw_actor(actor, opacity);
                if !actor.flies {
                    self.hide_behind_large_art(actor, actor.floor());
                }
            }
        }
        self.actors = actors;
    }

    fn is_outdoors(&self, actor: &Actor) -> bool {
        !self.is_indoors(actor.floor(), actor.pose.position)
    }

    /// On the map: whatever moves outdoors. It may have let go of a chunk's cells, and then takes large things to be outside.
    pub fn draw_dots(&mut self) {
        self.draw_actors(1.0, |stage, actor| {
            let is_unknown = || stage.chunk_at(TilePos::under(actor.pose.position)).is_none();
            actor.pose.is_moving && (stage.is_outdoors(actor) || actor.is_large && is_unknown())
        });
    }

    pub fn is_indoors(&self, floor: Floor, point: DVec2) -> bool {
        let pos = TilePos::under(point);
        self.chunk_at(pos).is_none_or(|near| floor < Floor::STREET || near.massing.is_solid(floor, pos.local()))
    }

    pub fn avatar(&self, part: Part) -> Option<Piece> {
        let catalog = self.world.catalog();
        let key = catalog.part(part).filter(|_| self.view.avatar)?;
        Some(Piece::variant(catalog, catalog.tile_id(key.as_str()), 0))
    }

    /// From the air: the entities outdoors on a floor, the shadows that fall on it, and the flyers just above it.
    pub fn draw_outdoors(&mut self, floor: Floor) {
        let level = floor.number() as f32;
        let in_flight = 1.0 - self.lens.on_foot;
        // From an upper floor, a walker too sees the street in this way.
        let standing = if self.view.floor().number() - floor.number() > FLOORS_SEEN_ON_FOOT { 1.0 } else { in_flight };
        self.draw_actors(standing, |stage, actor| !actor.flies && actor.floor() == floor && stage.is_outdoors(actor));
        let flyers =
            Vec::from_iter(self.actors.iter().filter(|actor| actor.flies).map(|actor| (actor.piece, actor.pose)));
        for (piece, pose) in flyers {
            self.draw_flyer_shadow(piece, pose, floor, self.presence(Tier::Full, level) * in_flight);
        }
        let taxi = Pose {
            position: self.view.position,
            altitude: self.view.altitude,
            heading: self.view.heading,
            is_moving: true,
        };
        self.draw_flyer_shadow(self.avatar(Part::Taxi), taxi, floor, in_flight);
        let eye = self.lens.eye;
        let is_here = |stage: &Self, actor: &Actor| actor.flies && actor.floor() == floor && stage.is_outdoors(actor);
        self.draw_actors(1.0, |stage, actor| is_here(stage, actor) && actor.pose.altitude < eye);
        self.draw_actors(in_flight, |stage, actor| is_here(stage, actor) && level > eye);
    }

    /// The vessels below the camera, the taxi, and the flyers of its storey that are no lower.
    pub fn draw_eye_level(&mut self, floor: Floor) {
        self.draw_vessels(false);
        self.draw_taxi();
        let eye = self.lens.eye;
        self.draw_actors(1.0 - self.lens.on_foot, |stage, actor| {
            actor.flies && actor.floor() == floor && actor.pose.altitude >= eye && stage.is_shown(floor)
        });
    }

    /// The flyers above a walker who is outdoors.
    pub fn draw_over_walker(&mut self) {
        let is_under_a_roof = self.view.is_on_foot() && self.is_indoors(self.view.floor(), self.view.position);
        let eye = self.lens.eye;
        self.draw_actors(self.lens.on_foot * f32::from(!is_under_a_roof), |stage, actor| {
            actor.flies && actor.pose.altitude >= eye && stage.is_shown(actor.floor())
        });
    }

    /// From the air: draws again, over an entity, the large art that stands in front of it.
    fn hide_behind_large_art(&mut self, actor: &Actor, floor: Floor) {
        let catalog = self.world.catalog();
        if !catalog.has_large_art() {
            return;
        }
        let level = floor.number() as f32;
        let opacity = self.presence(Tier::Full, level);
        let is_shown = |large: &LargeTile| opacity > 0.0 && !large.is_indoors && !catalog.layers()[large.layer].hidden;
        let behind = self.spot_of(actor);
        let clip = match (actor.piece, &actor.own) {
            (Some(piece), _) => Some(standing::span_of(catalog, piece, behind)),
            (_, Some(own)) => Some(Span::round(own.quad_at(behind.at))),
            _ => return,
        };
        for large in standing::in_front_of(&self.renderer.scene_cache, floor, actor.pose.position, is_shown) {
            let (spot, shade) = self.placing(floor, large);
            self.draw_sprite(
                large.piece,
                Spot { clip, ..spot },
                shade.faded(opacity * catalog.layers()[large.layer].opacity),
            );
        }
    }

    /// Draws the part of a flyer's shadow that falls on one floor's roofs or ground. Higher floors are drawn over the
    /// rest.
    fn draw_flyer_shadow(&mut self, piece: Option<Piece>, flyer: Pose, floor: Floor, opacity: f32) {
        let height = flyer.altitude - floor.number() as f32;
        let Some(piece) = piece.filter(|_| height > 0.0 && opacity > 0.0) else { return };
        let point = flyer.position + (self.sunlight.shadow * SHADOW_DRIFT * height).as_dvec2();
        let caught = between_tiles(point, |pos| {
            f32::from(self.chunk_at(pos).is_some_and(|near| near.massing.is_surface(floor, pos.local())))
        });
        let until_ceiling = ((self.rules.ceiling() - flyer.altitude) / 2.0).clamp(0.0, 1.0);
        let level = floor.number() as f32;
        let spot = Spot { scale: self.lens.building_scale(level), ..self.spot(point, level, flyer.heading) };
        // The moon casts a fainter one than the sun.
        let strength = 1.3 - 0.7 * self.lamps;
        self.draw_shadow(piece, spot, 0.0, strength * opacity * caught * until_ceiling * (height * 8.0).min(1.0));
    }

    /// The pieces on the layers with a role that can show in an area, from north to south.
    fn pieces_with(&self, role: Role, floor: Floor, area: TileRect) -> Vec<Standing> {
        let catalog = self.world.catalog();
        let layers = Vec::from_iter(catalog.layers_with(role).filter(|&layer| !catalog.layers()[layer].hidden));
        let floor_at = |pos| self.chunk_at(pos).and_then(|near| Some((&near.chunk, near.chunk.floor(floor)?)));
        let mut found = Vec::new();
        for (at, (chunk, tiles)) in area.tiles().filter_map(|at| Some((at, floor_at(at)?))) {
            let local = at.local();
            for &layer in layers.iter().filter(|&&layer| tiles.large_at(local).all(|large| large.layer != layer)) {
                pieces(chunk, tiles, layer, local, |piece| {
                    found.push(Standing { at, layer, piece, height: chunk.height(local), extent: None })
                });
            }
        }
        // Every chunk that large art reaches lists it.
        let mut listed = BTreeMap::new();
        for corner in area.chunks().map(|pos| pos.origin()) {
            let Some((chunk, tiles)) = floor_at(corner) else { continue };
            for large in tiles.large_tiles().iter().filter(|large| layers.contains(&large.layer)) {
                listed.insert((corner + large.pivot, large.layer), (chunk, tiles, corner, large));
            }
        }
        if !listed.is_empty() {
            for (chunk, tiles, corner, large) in listed.into_values() {
                Standing::of_large(chunk, tiles, corner, large, &mut found);
            }
            found.sort_by_key(|standing| (standing.at.y, standing.at.x));
        }
        found
    }

    /// Where and how a piece is drawn, to look as it does in a baked floor.
    fn placing(&self, floor: Floor, Standing { at, layer, height, extent, .. }: Standing) -> (Spot, Shade) {
        let settings = self.world.settings();
        let (tint, steps) =
            if floor == Floor::STREET { (settings.relief.tint(height), height.steps()) } else { (255, 0) };
        let size = if extent.is_some() { 1.0 } else { 1.0 + settings.relief.growth * steps as f32 };
        let centre = at.centre() - self.view.position - DVec2::Y * f64::from(settings.lift(height));
        let spot = Spot { size, ..Spot::new(centre, self.lens.building_scale(floor.number() as f32), 0.0) };
        let colour = self.world.catalog().layers()[layer].tint_factors() * (f32::from(tint) / 255.0);
        (spot, self.shade(floor).painted(colour))
    }

    fn draw_piece_shadow(&mut self, floor: Floor, standing: Standing, opacity: f32) {
        let Standing { at: pos, piece, .. } = standing;
        // During take-off the aerial street shows too, and already has the shadows of objects that are away from
        // buildings.
        let mut around = TileRect::single(pos.local()).grown(1).tiles();
        if self.view.footing > 0.0
            || self.chunk_at(pos).is_some_and(|near| around.any(|local| near.massing.is_solid(floor, local)))
        {
            self.draw_shadow(piece, self.placing(floor, standing).0, STANDING_HEIGHT / 2.0, opacity);
        }
    }

    fn draw_piece(&mut self, floor: Floor, standing: Standing, opacity: f32) {
        let (spot, shade) = self.placing(floor, standing);
        self.draw_sprite(standing.piece, spot, shade.faded(opacity));
    }

    /// On foot: a floor's objects and people from north to south, then what hangs over them.
    pub fn draw_sorted(&mut self, floor: Floor, opacity: f32) {
        let area = self.visible(floor.number() as f32).grown(3);
        if area
            .chunks()
            .all(|pos| self.renderer.scene_cache.chunk(pos).is_none_or(|near| near.chunk.floor(floor).is_none()))
        {
            return;
        }
        let [full, reduced] =
            [Tier::Full, Tier::Reduced].map(|tier| opacity * self.presence(tier, floor.number() as f32));
        let mut standing: Vec<_> =
            self.actors.iter().filter(|actor| !actor.flies && actor.floor() == floor).cloned().collect();
        let has_walker = floor == self.view.floor();
        if has_walker {
            let pose = Pose {
                position: self.view.position + DVec2::Y * f64::from(self.settling.sunk),
                altitude: floor.number() as f32,
                heading: self.view.heading,
                is_moving: true,
            };
            let walker = |piece| Actor {
                stretch: Vec2::ONE,
                opacity: 1.0,
                path: Vec::new(),
                id: EntityId::default(),
                pose,
                flies: false,
                is_large: false,
                piece: Some(piece),
                own: None,
                colour: Colour([255; 3]),
            };
            // The walker goes first in the list, so that it is drawn last among those on its row.
            standing.splice(0..0, self.avatar(Part::Walker).map(walker));
        }
        standing.sort_by(|a, b| b.pose.position.y.total_cmp(&a.pose.position.y));
        let objects = if full > 0.0 { self.pieces_with(Role::Object, floor, area) } else { Vec::new() };
        // Their shadows lie on the ground, under them all.
        objects.iter().for_each(|&object| self.draw_piece_shadow(floor, object, full));
        // A person is drawn over the object on the same tile, such as a chair or stairs.
        for object in objects {
            while let Some(actor) = standing.pop_if(|actor| actor.pose.position.y < f64::from(object.at.y)) {
                self.draw_actor(&actor, opacity);
            }
            self.draw_piece(floor, object, full);
        }
        standing.iter().rev().for_each(|actor| self.draw_actor(actor, opacity));
        for overhead in self.pieces_with(Role::Overhead, floor, area) {
            let cells = overhead.extent.unwrap_or(TileRect::single(overhead.at));
            let nearest = self.view.position.clamp(cells.min.centre(), cells.last().centre());
            let away = if has_walker { nearest.distance(self.view.position) as f32 } else { f32::MAX };
            let opacity = reduced * (away - OVERHEAD_FADE + 1.0).clamp(0.25, 1.0);
            self.draw_piece_shadow(floor, overhead, opacity);
            self.draw_piece(floor, overhead, opacity);
        }
    }
}
