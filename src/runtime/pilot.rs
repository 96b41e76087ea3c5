//! Keeping a vessel that has left its route off the buildings, and bringing it down only on clear ground.

use glam::DVec2;

use super::decks::placement_of;
use super::ground::Ground;
use super::landing::{Surveyor, hull_size};
use crate::scene::aviation::airframe::bow;
use crate::scene::aviation::craft::{Craft, Helm, Order};
use crate::scene::aviation::sky::{Move, Sky, SkyEvent};
use crate::world::{Floor, LoadError, ObjectId, SkyPoint, TilePos, TileRect, TileSize, World};

/// Metres that a hull keeps above a roof.
const HEADROOM: f64 = 1.0;

pub(super) struct Pilot<'a> {
    pub planet: &'a World,
    pub ground: &'a mut Ground,
}

impl Pilot<'_> {
    /// The least height at which a hull clears every building and landed vessel that is under it. Over open ground it
    /// is 0.
    fn safe_metres(&mut self, id: ObjectId, hull: TileSize, craft: &Craft) -> Result<f64, LoadError> {
        let (half, ahead) = (hull.rect().max.corner() / 2.0, bow(craft.heading));
        let is_under = |at: &TilePos| {
            let way = at.centre() - craft.position;
            DVec2::new(way.dot(ahead.perp()), way.dot(ahead)).abs().cmplt(half).all()
        };
        let reach = ahead.perp().abs() * half.x + ahead.abs() * half.y;
        let area = TileRect::spanning(TilePos::under(craft.position - reach), TilePos::under(craft.position + reach));
        let mut top = Floor::STREET;
        for at in area.tiles().filter(is_under) {
            top = top.max(self.ground.plot(self.planet, at)?.top);
        }
        for (_, other) in self.planet.overlay().vessels.iter().filter(|&(&other, _)| other != placement_of(id)) {
            if self.planet.size().near(other.rect(), area.centre()).intersection(area).tiles().any(|at| is_under(&at)) {
                top = other.hull.content.floors.keys().map(|deck| deck.above()).fold(top, Floor::max);
            }
        }
        Ok(if top > Floor::STREET { f64::from(top.number() as f32 * Floor::METRES) + HEADROOM } else { 0.0 })
    }

    /// Changes a move for what is on the ground. A route is flown as it was drawn: the checks look after those.
    pub fn correct(&mut self, sky: &Sky, step: Move) -> Result<Option<SkyEvent>, LoadError> {
        let Move { id, airframe, now, next, seconds } = step;
        if airframe.object.vessel.is_none() || now.is_on_the_ground() && next.is_on_the_ground() {
            return Ok(None);
        }
        if !now.has_power() {
            return self.come_down(sky, Move { id, airframe, now, next, seconds }).map(|()| None);
        }
        if let Some(point) = now.landing_point().filter(|_| next.metres < now.metres) {
            let site = Surveyor::new((self.planet, sky), self.ground, (id, airframe.object))?.site_under(point)?;
            if site.objection().is_some() {
                *next = Craft { order: Order::Helm(Helm::default()), ..now.halted(next) };
                return Ok(Some(SkyEvent::WavedOff(id)));
            }
        }
        if matches!(next.order, Order::Route(_) | Order::FlyTo(_)) {
            return Ok(None);
        }
        let hull = hull_size(self.planet, airframe.object)?;
        let (needed, had) = (self.safe_metres(id, hull, next)?, self.safe_metres(id, hull, now)?);
        if next.metres >= needed {
            return Ok(None);
        }
        let is_steered = matches!(next.order, Order::Helm(_));
        // A vessel that is among buildings already may go any way that is no worse.
        if now.metres >= needed || is_steered && now.metres < had && needed <= had {
            if next.metres < now.metres {
                *next = Craft { metres: now.metres, climb: 0.0, condition: now.condition, ..next.clone() };
            }
            return Ok(None);
        }
        let climb = if is_steered { next.climb } else { airframe.climb_rate() };
        let metres = (now.metres + climb * seconds).clamp(had.min(now.metres), SkyPoint::MAX_METRES);
        let condition = if next.is_on_the_ground() { now.condition } else { next.condition };
        *next = Craft { metres, climb: (metres - now.metres) / seconds, condition, ..now.halted(next) };
        Ok(is_steered.then_some(SkyEvent::Obstructed(id)))
    }

    /// Gives a vessel without power somewhere to crash. On its way there, it slides over the roofs that it meets.
    fn come_down(&mut self, sky: &Sky, Move { id, airframe, now, next, .. }: Move) -> Result<(), LoadError> {
        let Some(site) = now.crash_site else {
            let site =
                Surveyor::new((self.planet, sky), self.ground, (id, airframe.object))?.crash_site(now.position)?;
            if next.is_on_the_ground() {
                *next = now.clone();
            }
            next.crash_site = Some(site);
            return Ok(());
        };
        if !next.is_on_the_ground() && self.planet.size().point_delta(next.position, site).length() > 1.0 {
            let needed = self.safe_metres(id, hull_size(self.planet, airframe.object)?, next)?;
            if (next.metres..=now.metres).contains(&needed) {
                (next.metres, next.climb) = (needed, 0.0);
            }
        }
        Ok(())
    }
}
