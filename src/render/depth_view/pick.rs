//! What lies under a pixel of the depth view.

use glam::{DVec2, Vec2, Vec3};

use super::lens::Lens;
use super::stage::Stage;
use crate::render::draw_list::DrawList;
use crate::render::renderer::Renderer;
use crate::scene::{DepthRules, FLOORS_SEEN_ON_FOOT, Massing, Tier, View};
use crate::world::{EntityId, Floor, PlacementId, Role, TilePos};

/// How many levels of each storey are tested. Perspective makes walls lean, so a pixel can hit one between floors.
const STEPS_PER_STOREY: i32 = 8;

/// The thing under a pixel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The tile, wrapped.
    pub tile: TilePos,
    /// The floor. A roof counts as the floor that it covers.
    pub floor: Floor,
    /// The placements that lead to the prefab that it belongs to.
    pub path: Vec<PlacementId>,
    /// The entity, if the pixel shows one.
    pub entity: Option<EntityId>,
}

impl Renderer {
    /// What the last frame of a view showed at a pixel of a target of `size`.
    pub fn pick(&mut self, view: &View, size: [u32; 2], pixel: Vec2) -> Option<Hit> {
        match self.decks.as_ref().map(|decks| self.settled(view, decks.vessel)) {
            Some((view, _)) => self.on_decks(|renderer| renderer.pick_in_world(&view, size, pixel)),
            None => self.pick_in_world(view, size, pixel),
        }
    }

    fn pick_in_world(&mut self, view: &View, size: [u32; 2], pixel: Vec2) -> Option<Hit> {
        let world = self.world().clone();
        let view = &View { position: world.size().wrap_point(view.position), ..view.clone() };
        let rules = DepthRules(world.settings());
        let lens = Lens::scope(rules, view).unwrap_or(Lens::of(rules, view));
        let stage = Stage::new(self, &world, (view, lens), DrawList::new(size, Vec3::ZERO, view.clock));
        let pixel = pixel - stage.list.reach;
        let hit = stage.pick_tile(pixel);
        let hit = stage.pick_actor(pixel, hit.as_ref()).or(hit)?;
        Some(Hit { tile: world.size().wrap(hit.tile), ..hit })
    }
}

impl Stage<'_> {
    fn tile_under(&self, pixel: Vec2, level: f32) -> TilePos {
        let point = self.view.position + (pixel / self.lens.building_scale(level)).as_dvec2();
        TilePos::under(point + DVec2::Y * f64::from(self.lift_at(point)))
    }

    fn pick_tile(&self, pixel: Vec2) -> Option<Hit> {
        let hit = |tile: TilePos, floor| {
            let chunk = &self.chunk_at(tile)?.chunk;
            let owner = chunk.floor(floor).and_then(|tiles| tiles.owner(tile.local()));
            let path = owner.map_or_else(Vec::new, |owner| chunk.instances()[chunk.building_of(owner)].path.clone());
            Some(Hit { tile, floor, path, entity: None })
        };
        if self.view.is_on_foot() {
            let own = self.view.floor().number();
            return (own - FLOORS_SEEN_ON_FOOT..=own).rev().filter_map(Floor::new).find_map(|floor| {
                let tile = self.tile_under(pixel, floor.number() as f32);
                let chunk = &self.chunk_at(tile)?.chunk;
                [Role::Ground, Role::Wall]
                    .iter()
                    .find_map(|&role| chunk.top_tile(chunk.floor(floor)?, role, tile.local()))?;
                hit(tile, floor)
            });
        }
        let top = Floor::HIGHEST.above().number() as f32;
        let levels =
            (0..=(top * STEPS_PER_STOREY as f32) as i32).rev().map(|step| step as f32 / STEPS_PER_STOREY as f32);
        let found = levels.filter(|_| self.lens.standing > 0.0).find_map(|level| {
            let tile = self.tile_under(pixel, level);
            let floor = Floor::level(level.ceil() as i32);
            let massing = &self.chunk_at(tile)?.massing;
            let storey = Massing::storey_at(level);
            if massing.is_solid(storey, tile.local()) && (self.is_shown(storey) || self.is_shown(floor)) {
                hit(tile, storey)
            } else {
                hit(tile, floor)
                    .filter(|_| level.fract() == 0.0 && self.is_shown(floor) && massing.is_surface(floor, tile.local()))
            }
        });
        let tile = self.tile_under(pixel, 0.0);
        found.or_else(|| hit(tile, Floor::STREET)).or(Some(Hit {
            tile,
            floor: Floor::STREET,
            path: Vec::new(),
            entity: None,
        }))
    }

    fn pick_actor(&self, pixel: Vec2, covering: Option<&Hit>) -> Option<Hit> {
        let actor = self.actors.iter().rev().filter(|actor| actor.own.is_none()).find(|actor| {
            let level = actor.pose.altitude;
            let spot = self.spot(actor.pose.position, level, 0.0);
            let is_uncovered = covering.is_none_or(|hit| {
                let is_building = !self.view.is_on_foot()
                    && self.chunk_at(hit.tile).is_some_and(|near| near.massing.is_solid(hit.floor, hit.tile.local()));
                level >= (hit.floor.number() + i32::from(is_building)) as f32
                    && (actor.flies || !self.view.is_on_foot() || self.lens.distance(level) >= 0.0)
            });
            is_uncovered && self.presence(Tier::Reduced, level) > 0.0 && spot.at.distance(pixel / spot.scale) < 0.9
        })?;
        Some(Hit {
            tile: TilePos::under(actor.pose.position),
            floor: actor.floor(),
            path: actor.path.clone(),
            entity: Some(actor.id),
        })
    }
}
