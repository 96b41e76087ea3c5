//! Drawing the things that move or are sorted by y: entities, flyers, objects among walkers, and the taxi.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2, Vec3};

use super::stage::{Actor, Stage, between_tiles};
use crate::render::draw_list::{Quad, Shade, Span};
use crate::render::entities::{Spot, piece_of, sprite_reach};
use crate::render::renderer::Renderer;
use crate::render::standing::{self, Standing};
use crate::scene::{Piece, Pose, ROUTE_REACH, Tier, pieces, pose_in};
use crate::world::{Colour, EntityId, Floor, LargeTile, Part, Role, TilePos, TileRect};

/// Tiles by which a flyer's shadow moves south-east for each floor that it is up.
const SHADOW_DRIFT: f32 = 0.3;
/// How much larger than a person's dot is the dot of something larger than a tile, such as a car.
const LARGE_DOT: f32 = 2.0;
const STAND_IN: Vec3 = Vec3::new(1.0, 0.8, 0.2);
const FLYER_LIGHTS: Vec3 = Vec3::new(0.5, 0.45, 0.3);
/// Overhead tiles within this many tiles of the walker are see-through.
const OVERHEAD_FADE: f32 = 3.0;

impl Stage<'_> {
    pub fn find_actors(&mut self) -> Vec<Actor> {
        if self.view.altitude > 2.0 * self.rules.ceiling() || self.scale(0.0) < 2.0 {
            return Vec::new();
        }
        let area = self.visible(0.0).grown(sprite_reach(self.world.catalog(), 6));
        let catalog = self.world.catalog();
        let Renderer { given, near_camera, scene_cache, .. } = &mut *self.renderer;
        let nearby = given.is_none().then(|| near_camera.within(self.world, area, ROUTE_REACH, scene_cache.patience));
        scene_cache.is_complete &= given.is_some() || near_camera.is_complete();
        let actor = |placed: &crate::world::PlacedEntity| {
            let entity_type = catalog.entity_type(placed.entity.type_key.as_str())?;
            let mut pose = pose_in(self.world, placed, entity_type, self.view.clock);
            if self.renderer.given.is_some() {
                pose.position = self.view.position + self.world.size().point_delta(self.view.position, pose.position);
            }
            area.contains(TilePos::under(pose.position)).then(|| Actor {
                path: placed.path.clone(),
                id: placed.id,
                pose,
                flies: entity_type.flies,
                piece: piece_of(catalog, placed),
                stretch: placed.entity.scale,
                opacity: placed.entity.opacity,
                colour: entity_type.colour,
            })
        };
        let given = self.renderer.given.iter().flat_map(|given| given.iter());
        let mut actors: Vec<_> =
            nearby.iter().flat_map(|found| found.visiting(area)).chain(given).filter_map(actor).collect();
        actors.sort_by(|a, b| {
            a.pose.altitude.total_cmp(&b.pose.altitude).then(a.pose.position.y.total_cmp(&b.pose.position.y))
        });
        actors
    }

    pub fn spot(&self, point: DVec2, level: f32, heading: f32) -> Spot {
        Spot::new(point - self.view.position - DVec2::Y * f64::from(self.lift_at(point)), self.scale(level), heading)
    }

    fn spot_of(&self, actor: &Actor) -> Spot {
        Spot { stretch: actor.stretch, ..self.spot(actor.pose.position, actor.pose.altitude, actor.pose.heading) }
    }

    /// The shade of something that stands at a point, lamplight included.
    fn standing_shade(&self, floor: Floor, point: DVec2, indoors: bool) -> Shade {
        let level = floor.number() as f32;
        let shade = self.shade(self.sight_level(level), self.distance(level));
        let chunk = TilePos::under(point).chunk();
        let lamps = self
            .light_look(floor, indoors)
            .and_then(|scaled_style| self.renderer.scene_cache.baked_floor(chunk, scaled_style)?.light.as_ref());
        let lamplight = lamps.map_or(Vec3::ZERO, |lamps| lamps.at((point - chunk.origin().corner()).as_vec2()));
        Shade { multiply: shade.multiply + lamplight * shade.lamps, ..shade }
    }

    /// A flyer carries its own lights.
    fn flyer_shade(&self, level: f32, distance: f32) -> Shade {
        let shade = self.shade(level, distance);
        Shade { multiply: shade.multiply + FLYER_LIGHTS * shade.lamps, ..shade }
    }

    fn draw_sprite(&mut self, piece: Piece, spot: Spot, shade: Shade) -> bool {
        self.renderer.sprites.draw(&mut self.list, &self.renderer.scene_cache.baker, piece, spot, shade)
    }

    fn draw_shadow(&mut self, piece: Piece, spot: Spot, drift: f32, opacity: f32) {
        let shadow = Shade::PLAIN.times(Vec3::ZERO).faded(0.3 * opacity);
        self.draw_sprite(piece, Spot { at: spot.at + drift, ..spot }, shadow);
    }

    /// An entity as its tier shows it: a sprite, a dot, or not at all.
    fn draw_actor(&mut self, actor: &Actor, opacity: f32, indoors: bool) {
        let opacity = opacity * actor.opacity;
        let floor = actor.floor();
        let level = actor.pose.altitude;
        let distance = self.distance(level);
        let [sprite, dot] = [Tier::Full, Tier::Reduced].map(|tier| self.presence(tier, distance));
        let spot = self.spot_of(actor);
        if let Some(piece) = actor.piece.filter(|_| sprite > 0.0) {
            let shade = if actor.flies {
                self.flyer_shade(self.sight_level(level), distance)
            } else {
                self.standing_shade(floor, actor.pose.position, indoors)
            };
            if !actor.flies {
                self.draw_shadow(piece, spot, 0.1, sprite * opacity);
            }
            self.tally(floor).sprites += u32::from(self.draw_sprite(piece, spot, shade.faded(sprite * opacity)));
        }
        if sprite < 1.0 && dot > 0.0 {
            let dimmed = Shade { level: self.sight_level(level), ..Shade::PLAIN }
                .toward(self.list.background, self.rules.dimming(distance) / 3.0);
            let shade = dimmed.painted(actor.colour.to_vec3()).faded((1.0 - sprite) * dot * opacity);
            let art = actor.piece.and_then(|piece| self.world.catalog().tile(piece.tile).size);
            let spot = Spot { size: if art.is_some() { LARGE_DOT } else { 1.0 }, ..spot };
            self.tally(floor).dots += u32::from(self.renderer.sprites.draw_dot(&mut self.list, spot, shade));
        }
    }

    pub fn is_indoors(&self, floor: Floor, point: DVec2) -> bool {
        let pos = TilePos::under(point);
        self.chunk_at(pos).is_none_or(|near| floor < Floor::STREET || near.massing.is_solid(floor, pos.local()))
    }

    fn avatar(&self, part: Part) -> Option<Piece> {
        let catalog = self.world.catalog();
        let key = catalog.part(part).filter(|_| self.view.avatar)?;
        Some(Piece::variant(catalog, catalog.tile_id(key.as_str()), 0))
    }

    /// From the air: the entities outdoors on a floor, the shadows that fall on it, and the flyers just above it.
    pub fn draw_outdoors(&mut self, floor: Floor) {
        let actors = std::mem::take(&mut self.actors);
        let level = floor.number() as f32;
        for actor in actors.iter().filter(|actor| !actor.flies && actor.floor() == floor) {
            if !self.is_indoors(floor, actor.pose.position) {
                self.draw_actor(actor, 1.0 - self.on_foot, false);
                self.hide_behind_large_art(actor, floor);
            }
        }
        for actor in actors.iter().filter(|actor| actor.flies) {
            self.draw_flyer_shadow(
                actor.piece,
                actor.pose,
                floor,
                self.presence(Tier::Full, self.distance(level)) * (1.0 - self.on_foot),
            );
        }
        let taxi = Pose {
            position: self.view.position,
            altitude: self.view.altitude,
            heading: self.view.heading,
            is_moving: true,
        };
        self.draw_flyer_shadow(self.avatar(Part::Taxi), taxi, floor, 1.0 - self.on_foot);
        for actor in actors.iter().filter(|actor| actor.flies && actor.floor() == floor) {
            if self.distance(actor.pose.altitude) > 0.0 && !self.is_indoors(floor, actor.pose.position) {
                self.draw_actor(actor, 1.0, false);
            }
        }
        self.actors = actors;
    }

    /// From the air: draws again, over an entity, the large art that stands in front of it.
    fn hide_behind_large_art(&mut self, actor: &Actor, floor: Floor) {
        let catalog = self.world.catalog();
        let Some(piece) = actor.piece.filter(|_| catalog.has_large_art()) else { return };
        let level = floor.number() as f32;
        let opacity = self.presence(Tier::Full, self.distance(level));
        let is_shown = |large: &LargeTile| opacity > 0.0 && !large.is_indoors && !catalog.layers()[large.layer].hidden;
        let behind = self.spot_of(actor);
        let clip = Some(standing::span_of(catalog, piece, behind));
        for large in standing::in_front_of(&self.renderer.scene_cache, floor, actor.pose.position, is_shown) {
            let (spot, shade) = self.placing(floor, large, false);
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
        let point = flyer.position + f64::from(SHADOW_DRIFT * height);
        let caught = between_tiles(point, |pos| {
            f32::from(self.chunk_at(pos).is_some_and(|near| near.massing.is_surface(floor, pos.local())))
        });
        let until_ceiling = ((self.rules.ceiling() - flyer.altitude) / 2.0).clamp(0.0, 1.0);
        let spot = self.spot(point, floor.number() as f32, flyer.heading);
        self.draw_shadow(piece, spot, 0.0, 1.3 * opacity * caught * until_ceiling * (height * 8.0).min(1.0));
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
    fn placing(
        &self,
        floor: Floor,
        Standing { at, layer, height, extent, .. }: Standing,
        indoors: bool,
    ) -> (Spot, Shade) {
        let settings = self.world.settings();
        let (tint, steps) =
            if floor == Floor::STREET { (settings.relief.tint(height), height.steps()) } else { (255, 0) };
        let size = if extent.is_some() { 1.0 } else { 1.0 + settings.relief.growth * steps as f32 };
        let centre = at.centre() - self.view.position - DVec2::Y * f64::from(settings.lift(height));
        let spot = Spot { size, ..Spot::new(centre, self.scale(floor.number() as f32), 0.0) };
        let colour = self.world.catalog().layers()[layer].tint_factors() * (f32::from(tint) / 255.0);
        (spot, self.standing_shade(floor, at.centre(), indoors).painted(colour))
    }

    fn draw_piece(&mut self, floor: Floor, standing: Standing, opacity: f32) {
        let Standing { at: pos, piece, .. } = standing;
        let (spot, shade) = self.placing(floor, standing, true);
        // During take-off the aerial street shows too, and already has the shadows of objects that are away from
        // buildings.
        let mut around = TileRect::single(pos.local()).grown(1).tiles();
        if self.view.footing > 0.0
            || self.chunk_at(pos).is_some_and(|near| around.any(|local| near.massing.is_solid(floor, local)))
        {
            self.draw_shadow(piece, spot, 0.1, opacity);
        }
        self.draw_sprite(piece, spot, shade.faded(opacity));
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
        let distance = self.distance(floor.number() as f32);
        let [full, reduced] = [Tier::Full, Tier::Reduced].map(|tier| opacity * self.presence(tier, distance));
        let mut standing: Vec<_> =
            self.actors.iter().filter(|actor| !actor.flies && actor.floor() == floor).cloned().collect();
        let has_walker = floor == self.view.floor();
        if has_walker {
            let pose = Pose {
                position: self.view.position,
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
                piece: Some(piece),
                colour: Colour([255; 3]),
            };
            // The walker goes first in the list, so that it is drawn last among those on its row.
            standing.splice(0..0, self.avatar(Part::Walker).map(walker));
        }
        standing.sort_by(|a, b| b.pose.position.y.total_cmp(&a.pose.position.y));
        let objects = if full > 0.0 { self.pieces_with(Role::Object, floor, area) } else { Vec::new() };
        // A person is drawn over the object on the same tile, such as a chair or stairs.
        for object in objects {
            while let Some(actor) = standing.pop_if(|actor| actor.pose.position.y < f64::from(object.at.y)) {
                self.draw_actor(&actor, opacity, true);
            }
            self.draw_piece(floor, object, full);
        }
        standing.iter().rev().for_each(|actor| self.draw_actor(actor, opacity, true));
        for overhead in self.pieces_with(Role::Overhead, floor, area) {
            let cells = overhead.extent.unwrap_or(TileRect::single(overhead.at));
            let nearest = self.view.position.clamp(cells.min.centre(), cells.last().centre());
            let away = if has_walker { nearest.distance(self.view.position) as f32 } else { f32::MAX };
            self.draw_piece(floor, overhead, reduced * (away - OVERHEAD_FADE + 1.0).clamp(0.25, 1.0));
        }
    }

    /// Draws the taxi and the flyers at or above its level. Higher flyers grow and fade out.
    pub fn draw_airborne(&mut self) {
        let actors = std::mem::take(&mut self.actors);
        let is_under_a_roof = self.view.is_on_foot() && self.is_indoors(self.view.floor(), self.view.position);
        let lamps = self.view.time.lamps(self.world.settings());
        let lit = Shade::PLAIN.times(self.view.time.light().lerp(Vec3::ONE, 0.25 + 0.6 * lamps));
        // The taxi keeps the size that it has at its own altitude, up to the ceiling.
        let zoom = self.rules.zoom(self.view.zoom_altitude.min(self.rules.ceiling()));
        let scale = zoom * self.world.settings().tile_size as f32 * self.view.pixel_scale;
        let spot = Spot::new(DVec2::ZERO, scale, self.view.heading);
        // A dot stands in for a taxi or a walker that the project has no art for.
        for (part, share) in [(Part::Taxi, 1.0 - self.on_foot), (Part::Walker, self.on_foot)] {
            if self.view.avatar && share > 0.0 && self.avatar(part).is_none() {
                let shade = Shade::PLAIN.painted(STAND_IN).faded(share);
                self.renderer.sprites.draw_dot(&mut self.list, spot, shade);
            }
        }
        if let Some(taxi) = self.avatar(Part::Taxi) {
            let glow = Shade::PLAIN.painted(Vec3::new(1.0, 0.9, 0.6)).faded(0.3 * lamps * (1.0 - self.on_foot));
            self.list.push(Quad::flat(
                &self.renderer.sprites.halo,
                Span::new(Vec2::splat(-3.5), Vec2::splat(7.0)),
                spot.scale,
                glow,
            ));
            self.draw_sprite(taxi, spot, lit.faded(1.0 - self.on_foot));
        }
        let leaving_flight = (self.rules.ceiling() + 1.0 - self.view.altitude).clamp(0.0, 1.0);
        for actor in actors.iter().filter(|actor| actor.flies && !is_under_a_roof) {
            let above = -self.distance(actor.pose.altitude);
            if let Some(piece) = actor.piece.filter(|_| above >= 0.0 && self.is_shown(actor.floor())) {
                let spot = self.spot_of(actor);
                let shade = self
                    .flyer_shade(Shade::PLAIN.level, 0.0)
                    .faded((1.0 - above / self.rules.ceiling()).max(0.0).powi(2) * leaving_flight * actor.opacity);
                self.draw_sprite(piece, spot, shade);
            }
        }
    }
}
