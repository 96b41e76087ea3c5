//! Commanding overmap objects.

use glam::DVec2;

use super::error::{GameError, refuse};
use super::landing::{LANDING_REACH, LandingSite, Surveyor};
use super::session::Session;
use crate::scene::aviation::craft::{Condition, Craft, Helm, Order};
use crate::world::{ObjectId, SkyPoint, TilePos};

/// Metres to which a vessel without a route takes off.
const TAKE_OFF_METRES: f64 = 40.0;
const NO_OBJECT: GameError = GameError::NoSuch("overmap object");

impl Session {
    fn craft_mut(&mut self, id: ObjectId) -> Result<&mut Craft, GameError> {
        self.sky.crafts.get_mut(&id).map(|(_, craft)| craft).ok_or(NO_OBJECT)
    }

    fn surveyor(&mut self, id: ObjectId) -> Result<Surveyor<'_>, GameError> {
        let (object, _) = self.sky.get(id).ok_or(NO_OBJECT)?;
        Ok(Surveyor::new((&self.planet, &self.sky), &mut self.ground, (id, object))?)
    }

    /// Tells an overmap object where to go. A wreck refuses, and so does a vessel that is told to come down where
    /// [`Self::landing_site`] has an objection.
    pub fn order(&mut self, id: ObjectId, order: Order) -> Result<(), GameError> {
        let (object, craft) = self.sky.get(id).ok_or(NO_OBJECT)?;
        if matches!(craft.condition, Condition::Stricken | Condition::Crashed) {
            return refuse("It is a wreck");
        }
        let ordered = Craft { order, ..craft.clone() };
        ordered.validate().map_err(GameError::Refused)?;
        if let Some(point) = ordered.landing_point().filter(|_| object.vessel.is_some())
            && let Some(obstacle) = self.landing_site(id, point)?.objection()
        {
            return refuse(format!("It cannot land there: {obstacle}"));
        }
        self.craft_mut(id).map(|craft| craft.order = order)
    }

    /// Takes an object off its route, and sets the levers of its helm. One that has landed stays until it is told to
    /// climb.
    pub fn steer(&mut self, id: ObjectId, helm: Helm) -> Result<(), GameError> {
        self.order(id, Order::Helm(helm))
    }

    /// Switches an object's power on or off. Without power it falls or sinks, and crashes unless power returns in time.
    pub fn set_power(&mut self, id: ObjectId, is_on: bool) -> Result<(), GameError> {
        self.craft_mut(id).map(|craft| craft.is_switched_on = is_on)
    }

    /// Burns gas for speed, while there is any.
    pub fn set_boost(&mut self, id: ObjectId, is_on: bool) -> Result<(), GameError> {
        self.craft_mut(id).map(|craft| craft.is_boosting = is_on)
    }

    /// Sets the seconds of electricity and of gas that an object has left.
    pub fn refuel(&mut self, id: ObjectId, charge: Option<f64>, gas: f64) -> Result<(), GameError> {
        let craft = self.craft_mut(id)?;
        let refuelled = Craft { charge: charge.map(|charge| charge.max(0.0)), gas: gas.max(0.0), ..craft.clone() };
        refuelled.validate().map_err(GameError::Refused)?;
        *craft = refuelled;
        Ok(())
    }

    /// The footprint that an object would have if it landed on a point, and what is in its way there. It is quick
    /// enough to call in every frame, and loads no chunk into the session.
    pub fn landing_site(&mut self, id: ObjectId, point: DVec2) -> Result<LandingSite, GameError> {
        Ok(self.surveyor(id)?.site_under(point)?)
    }

    /// Orders an object to land on what is under it. It is refused, with the reason, if that will not do.
    pub fn land_here(&mut self, id: ObjectId) -> Result<(), GameError> {
        let position = self.craft_mut(id)?.position;
        let site = self.landing_site(id, position)?;
        self.order(id, Order::Land(site.middle()))
    }

    /// Orders an object to land on the nearest clear site, and returns the middle of that site.
    ///
    /// A clear site has no [`Obstacle`](crate::runtime::Obstacle).
    pub fn land(&mut self, id: ObjectId) -> Result<TilePos, GameError> {
        let position = self.craft_mut(id)?.position;
        let Some(area) = self.surveyor(id)?.nearest_clear(position)? else {
            return refuse(format!("There is no clear, dry ground within {LANDING_REACH} tiles"));
        };
        self.order(id, Order::Land(area.middle()))?;
        Ok(area.centre())
    }

    /// Sends an object back up to the nearest stop of its route, or to where it started.
    pub fn take_off(&mut self, id: ObjectId) -> Result<(), GameError> {
        let (object, craft) = self.sky.get(id).ok_or(NO_OBJECT)?;
        let distance = |stop: &SkyPoint| self.planet.size().point_delta(craft.position, stop.position()).length();
        let aloft = object.route.iter().chain([&object.at]).enumerate().filter(|(_, stop)| stop.2 > 0.0);
        let order = match aloft.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) {
            Some((index, _)) => Order::Rejoin(index),
            None => Order::FlyTo(SkyPoint::over(craft.position, TAKE_OFF_METRES)),
        };
        self.order(id, order)
    }
}
