//! Designing a furnished building from a style, a size and a seed. Its front faces south.

mod airship;
mod exterior;
mod furnishing;
mod layout;
mod recipe;

use std::sync::Arc;

use fastrand::Rng;

pub use airship::airship;

use self::layout::Layout;
use self::recipe::Recipe;
use super::store::{self, random_bits};
use super::work_area::WorkArea;
use super::{Outcome, refuse};
use crate::world::{
    Catalog, DistrictPlan, DistrictStyle, Document, DocumentKey, Feature, Floor, Orientation, Prefab, PrefabId,
    TileRect, TileSize, World,
};

/// The least that holds a room, stairs, and a row in front for awnings and balconies.
pub const SMALLEST: TileSize = TileSize::new(6, 7);
const LONGEST_SIDE: i32 = 64;

/// What to design.
#[derive(Clone, Copy, Debug)]
pub struct Brief {
    pub style: DistrictStyle,
    pub size: TileSize,
    pub storeys: i32,
    pub seed: u64,
}

pub(super) fn pick<T: Copy>(dice: &mut Rng, options: &[T]) -> T {
    options[dice.u32(..options.len() as u32) as usize]
}

impl Brief {
    pub fn check(self) -> Outcome {
        if self.size.width < SMALLEST.width
            || self.size.height < SMALLEST.height
            || self.size.longest_side() > LONGEST_SIDE
        {
            return refuse(format!("A furnished building is {SMALLEST} to {LONGEST_SIDE}×{LONGEST_SIDE} tiles"));
        }
        if !DistrictPlan::STOREYS.contains(&self.storeys) {
            return refuse(format!("A building has 1 to {} storeys", DistrictPlan::STOREYS.end()));
        }
        Ok(())
    }

    fn draw(self, catalog: &Arc<Catalog>) -> Outcome<Prefab> {
        let dice = &mut Rng::with_seed(self.seed);
        let (recipe, mut plot) = (Recipe::choose(self, dice), WorkArea::new(catalog));
        if let Some(missing) = [recipe.wall, recipe.flooring].into_iter().find(|key| catalog.tile_by_key(key).is_none())
        {
            return refuse(format!("Generated buildings use the default tiles, and this project has no {missing}"));
        }
        let floors: Vec<_> = (0..self.storeys).filter_map(Floor::new).collect();
        let mut body = TileRect { max: self.size.rect().max.offset(0, -1), ..self.size.rect() };
        // Every storey has the same corner, so that the stairs stack.
        let shafts =
            [(Feature::Stairs, 1, 2), (Feature::Lift, 2, 5)].into_iter().filter(|&(_, _, least)| self.storeys >= least);
        let shafts: Vec<_> = shafts.map(|(feature, x, _)| (feature, body.min.offset(x, 1))).collect();
        let mut rooms = Vec::new();
        for &floor in &floors {
            let terrace =
                recipe.setbacks.contains(&floor.number()).then(|| exterior::step_back(&mut body, dice)).flatten();
            let purposes = if floor == Floor::STREET { recipe.street } else { recipe.upstairs };
            plot.room(
                floor,
                body,
                recipe.wall,
                if floor == Floor::STREET { recipe.flooring } else { recipe.upper_flooring },
            );
            let layout = Layout::divide(&mut plot, floor, body.grown(-1), purposes.len(), dice);
            exterior::dress(&mut plot, floor, body, terrace, &recipe, dice);
            rooms.extend(layout.rooms.into_iter().zip(purposes).map(|(room, &purpose)| (floor, room, purpose)));
        }
        for &(feature, pos) in &shafts {
            plot.link(&floors, pos, feature, Orientation::UPRIGHT)?;
        }
        rooms.iter().for_each(|&(floor, room, purpose)| furnishing::furnish(&mut plot, floor, room, purpose, dice));
        for _ in 0..1 + self.storeys / 2 {
            let (floor, room, _) = pick(dice, &rooms);
            furnishing::add_occupant(&mut plot, floor, room, recipe.occupant, dice);
        }
        exterior::top_off(&mut plot, floors[floors.len() - 1], body, &recipe, dice);
        plot.content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);
        Ok(Prefab {
            roof: catalog.tile_by_key(recipe.roof).map(|roof| roof.key.clone()),
            tags: vec![self.style.name().to_lowercase(), recipe.noun.to_owned()],
            content: plot.content,
            ..Prefab::new(&recipe.name(), self.size)
        })
    }

    /// Adds the design to the library, under a name of its own unless one is given.
    pub fn make(self, world: &mut World, name: Option<&str>) -> Outcome<PrefabId> {
        self.check()?;
        let mut prefab = self.draw(world.catalog())?;
        let taken = store::loaded_prefabs(world).map(|(_, other)| other.name.as_str());
        prefab.name = name.map_or_else(|| store::unused_name(&prefab.name, taken), str::to_owned);
        let id = PrefabId::from_bits(random_bits());
        store::drop_empty_layers(&mut prefab);
        store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
        Ok(id)
    }
}
