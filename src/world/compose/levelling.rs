//! Levelling the ground under instances, and sloping the ground round them.

use super::chunk::{Chunk, index};
use super::content::Target;
use super::instance::Instance;
use crate::world::definitions::Feature;
use crate::world::geometry::{Floor, Height, TilePos};

/// How many tiles the slope round a levelled instance can reach: one for each step of height.
pub const GRADE: i32 = Height::MAX.steps();

impl Chunk {
    pub(super) fn level_instances(&mut self, instances: Vec<Instance>) {
        // At each depth of nesting, all slopes are made before any footprint is levelled, so that a neighbour's slope
        // never tilts a building's floor.
        for depth in 1..=instances.iter().map(|instance| instance.path.len()).max().unwrap_or(0) {
            let level = || instances.iter().enumerate().filter(|(_, instance)| instance.path.len() == depth);
            level().for_each(|(_, instance)| self.level(instance, &instances, GRADE));
            for (index, instance) in level() {
                self.level(instance, &instances, 0);
                self.add_heights(&instance.prefab.content, &Target::of(instance, index));
            }
        }
        self.instances = instances;
    }

    /// Levels the ground under an instance, and slopes the ground within `margin` tiles toward it by one step a tile.
    /// Water stays as it is, unless the instance or one inside it painted that.
    fn level(&mut self, instance: &Instance, all: &[Instance], margin: i32) {
        let Some(base) = instance.base.filter(|_| instance.floor == Floor::STREET) else { return };
        let Some(street) = self.floors.get(&Floor::STREET) else { return };
        let rect = instance.rect.moved(TilePos::ZERO - self.pos.origin());
        for local in rect.grown(margin).intersection(Self::WITH_APRON).tiles() {
            let Some(cell) = index(local) else { continue };
            let ground = street.layers[self.catalog.ground_layer()].get(cell);
            let painter = || all.get(usize::from(street.owner.get(cell)).checked_sub(1)?);
            let is_own = || painter().is_some_and(|painter| painter.path.starts_with(&instance.path));
            if self.catalog.tile(ground.id).feature != Some(Feature::Water) || is_own() {
                let slack = rect.distance(local);
                let steps = self.heights.get(cell).steps().clamp(base.steps() - slack, base.steps() + slack);
                self.heights.set(cell, Height::clamped(steps));
            }
        }
    }
}
