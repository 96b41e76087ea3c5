//! Finding out whether a place will do for a vessel to come down on, and finding one that will.

use glam::DVec2;

use super::ground::{Ground, Obstacle};
use crate::scene::aviation::sky::Sky;
use crate::world::{LoadError, ObjectId, OvermapObject, TilePos, TileRect, TileSize, World};

/// How far from a vessel to search for a landing site, in tiles.
pub(super) const LANDING_REACH: i32 = 160;
/// A search tries this many places each way.
const TRIES: i32 = 40;

/// The ground that a vessel would cover if it landed, which it does with its bow to the north.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LandingSite {
    /// The footprint. It may reach past the world's edge, and wraps.
    pub area: TileRect,
    /// The tiles that are in the way. Those outside an exit may lie just beyond the footprint.
    pub obstacles: Vec<(TilePos, Obstacle)>,
}

impl LandingSite {
    /// The gravest of its obstacles. With none, the site will do.
    pub fn objection(&self) -> Option<Obstacle> {
        self.obstacles.iter().map(|&(_, obstacle)| obstacle).min()
    }

    /// The point that the vessel is over as it comes down.
    pub fn middle(&self) -> DVec2 {
        self.area.middle()
    }
}

/// The size of an object's vessel. One without a vessel takes a single tile.
pub(super) fn hull_size(planet: &World, object: &OvermapObject) -> Result<TileSize, LoadError> {
    object.vessel.map_or(Ok(TileSize::new(1, 1)), |vessel| Ok(planet.prefab(vessel)?.size))
}

/// Judges places for one object.
pub(super) struct Surveyor<'a> {
    planet: &'a World,
    ground: &'a mut Ground,
    hull: TileRect,
    exits: Vec<TilePos>,
    /// Where other objects lie or are coming down, each with how far this one's middle must keep from there.
    claims: Vec<(DVec2, DVec2)>,
}

impl<'a> Surveyor<'a> {
    pub fn new(
        (planet, sky): (&'a World, &Sky),
        ground: &'a mut Ground,
        (id, object): (ObjectId, &OvermapObject),
    ) -> Result<Self, LoadError> {
        let hull = hull_size(planet, object)?.rect();
        let mut claims = Vec::new();
        for (_, other, craft) in sky.iter().filter(|&(other, ..)| other != id) {
            let lying = craft.is_on_the_ground().then_some(craft.position);
            if let Some(point) = lying.or(craft.crash_site).or(craft.landing_point()) {
                let hulls = (hull.max + hull_size(planet, other)?.rect().max).corner() / 2.0 + 2.0;
                claims.push((point, hulls.max(DVec2::splat(object.reach() + other.reach()))));
            }
        }
        let exits = object.vessel.map(|vessel| ground.exits(planet, vessel)).transpose()?.unwrap_or_default();
        Ok(Self { planet, ground, hull, exits, claims })
    }

    fn footprint(&self, middle: TilePos) -> TileRect {
        self.hull.moved(self.planet.size().wrap(middle) - self.hull.centre())
    }

    /// Shows each obstacle of a footprint to `is_fatal`, until that says yes. Returns whether it did.
    fn any_obstacle(
        &mut self,
        area: TileRect,
        mut is_fatal: impl FnMut(TilePos, Obstacle) -> bool,
    ) -> Result<bool, LoadError> {
        let is_too_near = |&(point, distance): &(DVec2, DVec2)| {
            self.planet.size().point_delta(area.middle(), point).abs().cmplt(distance).all()
        };
        if self.claims.iter().any(is_too_near) && area.tiles().any(|at| is_fatal(at, Obstacle::Vessel)) {
            return Ok(true);
        }
        for at in area.tiles() {
            if self.ground.plot(self.planet, at)?.obstacle.is_some_and(|obstacle| is_fatal(at, obstacle)) {
                return Ok(true);
            }
        }
        for at in self.exits.iter().map(|&exit| area.min + exit) {
            if !self.ground.plot(self.planet, at)?.is_walkable && is_fatal(at, Obstacle::BlockedExit) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The site whose middle tile is under a point.
    pub fn site_under(&mut self, point: DVec2) -> Result<LandingSite, LoadError> {
        let area = self.footprint(TilePos::under(self.planet.size().wrap_point(point)));
        let mut obstacles = Vec::new();
        self.any_obstacle(area, |at, obstacle| {
            obstacles.push((at, obstacle));
            false
        })?;
        obstacles.sort();
        obstacles.dedup_by_key(|&mut (at, _)| at);
        Ok(LandingSite { area, obstacles })
    }

    /// The nearest footprint within some tiles that has no obstacle as grave as `least`.
    fn nearest(&mut self, point: DVec2, reach: i32, least: Obstacle) -> Result<Option<TileRect>, LoadError> {
        let mut steps = Vec::from_iter(TileRect::single(TilePos::ZERO).grown(TRIES).tiles());
        steps.sort_by_key(|step| step.x * step.x + step.y * step.y);
        for step in steps {
            let area = self.footprint(TilePos::under(point) + step.scaled(reach / TRIES));
            if !self.any_obstacle(area, |_, obstacle| obstacle <= least)? {
                return Ok(Some(area));
            }
        }
        Ok(None)
    }

    pub fn nearest_clear(&mut self, point: DVec2) -> Result<Option<TileRect>, LoadError> {
        self.nearest(point, LANDING_REACH, Obstacle::BlockedExit)
    }

    /// Where a vessel that is coming down over a point will hit. With no clear ground in reach, it makes for anywhere
    /// that is not a building or a road, such as the sea.
    pub fn crash_site(&mut self, point: DVec2) -> Result<DVec2, LoadError> {
        let area = match self.nearest(point, LANDING_REACH, Obstacle::Clutter)? {
            Some(area) => Some(area),
            None => self.nearest(point, 2 * LANDING_REACH, Obstacle::Vessel)?,
        };
        Ok(area.unwrap_or(self.footprint(TilePos::under(point))).middle())
    }
}
