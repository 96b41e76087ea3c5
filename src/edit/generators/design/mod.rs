//! Designing a furnished building from a style, a size and a seed. Its front faces south.

mod airship;
mod brief;
mod exterior;
mod furnishing;
mod layout;
mod recipe;

use std::sync::Arc;

use fastrand::Rng;

use self::layout::Layout;
use self::recipe::Recipe;
use super::random::pick;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::store::{self, random_bits};
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Catalog, Document, DocumentKey, Feature, Floor, Orientation, Prefab, PrefabId, TileRect, World};

pub use airship::airship;
pub use brief::{Brief, SMALLEST};

impl Brief {
    fn draw(self, catalog: &Arc<Catalog>) -> Outcome<Prefab> {
        let rng = &mut Rng::with_seed(self.seed);
        let recipe = Recipe::choose(self, rng);
        let mut work_area = WorkArea::new(catalog);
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
                recipe.setbacks.contains(&floor.number()).then(|| exterior::step_back(&mut body, rng)).flatten();
            let purposes = if floor == Floor::STREET { recipe.street } else { recipe.upstairs };
            work_area.room(
                floor,
                body,
                recipe.wall,
                if floor == Floor::STREET { recipe.flooring } else { recipe.upper_flooring },
            );
            let layout = Layout::divide(&mut work_area, floor, body.grown(-1), purposes.len(), rng);
            exterior::dress(&mut work_area, floor, body, terrace, &recipe, rng);
            rooms.extend(layout.rooms.into_iter().zip(purposes).map(|(room, &purpose)| (floor, room, purpose)));
        }
        for &(feature, pos) in &shafts {
            work_area.link(&floors, pos, feature, Orientation::UPRIGHT)?;
        }
        rooms.iter().for_each(|&(floor, room, purpose)| furnishing::furnish(&mut work_area, floor, room, purpose, rng));
        for _ in 0..1 + self.storeys / 2 {
            let (floor, room, _) = pick(rng, &rooms);
            furnishing::add_occupant(&mut work_area, floor, room, recipe.occupant, rng);
        }
        exterior::top_off(&mut work_area, floors[floors.len() - 1], body, &recipe, rng);
        work_area.content.floors.values_mut().for_each(|storey| storey.id = store::new_storey().id);
        Ok(Prefab {
            roof: catalog.tile_by_key(recipe.roof).map(|roof| roof.key.clone()),
            tags: vec![self.style.name().to_lowercase(), recipe.noun.to_owned()],
            content: work_area.content,
            ..Prefab::new(&recipe.name(), self.size)
        })
    }

    /// Adds the design to the library, under a name of its own unless one is given.
    pub fn make(self, world: &mut World, name: Option<&str>) -> Outcome<PrefabId> {
        self.check()?;
        let mut prefab = self.draw(world.catalog())?;
        prefab.name = name.map_or_else(|| world.unused_prefab_name(&prefab.name, 1), str::to_owned);
        let id = PrefabId::from_bits(random_bits());
        store::drop_empty_layers(&mut prefab);
        store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
        Ok(id)
    }
}
