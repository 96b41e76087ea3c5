//! The buildings that a district chooses among: the designer's prefabs, and a few designs that it generates and reuses.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use crate::edit::generators::design::{self, Brief, Front};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::library;
use crate::world::{
    Catalog, Cell, DistrictPlan, DistrictTheme, Feature, Floor, Key, Orientation, Prefab, PrefabId, Role, TilePos,
    TileSize, World, hash,
};

/// One building is designed for the land that this many of middling size would cover. Reusing designs keeps the library
/// short.
const FOOTPRINTS_PER_DESIGN: usize = 6;

/// The index of south among `TilePos::STEPS`.
const SOUTH: u8 = 2;

#[derive(Clone)]
enum Source {
    /// It is generated when it is first placed.
    Brief {
        style: Key,
        seed: u64,
    },
    Prefab(PrefabId),
}

#[derive(Clone)]
pub struct Design {
    source: Source,
    /// Along the street, and back from it.
    pub size: TileSize,
    pub storeys: i32,
    /// The side of its prefab that faces the street, as an index among `TilePos::STEPS`.
    front: u8,
    /// Its index among the weights.
    pub group: usize,
    /// How often it has been placed. One that a re-roll is replacing starts high.
    pub uses: u32,
}

impl Design {
    /// Only the front of a generated building has doors, so that can touch its neighbours.
    pub fn is_generated(&self) -> bool {
        matches!(self.source, Source::Brief { .. })
    }

    /// How it is turned to face one of `TilePos::STEPS`.
    pub fn turned_to(&self, side: u8, rng: &mut Rng) -> Orientation {
        Orientation::new(side + 4 - self.front, self.is_generated() && rng.bool())
    }
}

pub struct Designs {
    pub all: Vec<Design>,
    /// The weight of each group: first the generated buildings, and then each tag.
    weights: Vec<f64>,
    /// The prefabs that briefs have become.
    pub made: BTreeMap<u64, PrefabId>,
    /// Those of them that are new.
    pub fresh: Vec<PrefabId>,
    /// What the user should know.
    pub notes: BTreeSet<String>,
}

/// The doors on a prefab's street floor from which no wall stands in the way along a step.
pub fn doors_towards(catalog: &Catalog, prefab: &Prefab, step: TilePos) -> Vec<TilePos> {
    let Some(storey) = prefab.content.floors.get(&Floor::STREET) else { return Vec::new() };
    let walls = Vec::from_iter(
        catalog.layers_with(Role::Wall).filter_map(|layer| storey.layers.get(&catalog.layers()[layer].id)),
    );
    let is_door = |cell: &Cell| {
        let tile = cell.key().and_then(|key| catalog.tile_by_key(key.as_str()));
        tile.is_some_and(|tile| matches!(tile.feature, Some(Feature::Door | Feature::Airlock)))
    };
    let is_clear = |&door: &TilePos| {
        let mut way = (1..).map(|count| door + step.scaled(count)).take_while(|&pos| prefab.size.rect().contains(pos));
        way.all(|pos| walls.iter().all(|grid| grid.get(pos).and_then(Cell::key).is_none()))
    };
    let doors = walls.iter().flat_map(|grid| grid.iter()).filter(|(_, cell)| is_door(cell));
    doors.map(|(pos, _)| pos).filter(is_clear).collect()
}

impl Designs {
    /// The same plan gives the same designs in the same order, and more land only adds to them.
    pub fn new(world: &World, theme: &DistrictTheme, plan: DistrictPlan, land: usize) -> Outcome<Self> {
        let generated = theme.buildings.iter().map(|&(_, weight)| weight).sum();
        let mut designs = Self {
            all: Vec::new(),
            weights: [generated].into_iter().chain(theme.prefabs.iter().map(|&(_, weight)| weight)).collect(),
            made: BTreeMap::new(),
            fresh: Vec::new(),
            notes: BTreeSet::new(),
        };
        let (least, most) = plan.storeys;
        let rng = &mut Rng::with_seed(plan.seed);
        let footprint = theme.frontage.0.midpoint(theme.frontage.1) * theme.depth.0.midpoint(theme.depth.1);
        for index in 0..(land / (footprint as usize * FOOTPRINTS_PER_DESIGN)).clamp(7, 22) {
            // Both extremes of height appear, and every third is small, for corners and slanting streets.
            let is_small = index % 3 == 1;
            let tallest = if is_small { least.midpoint(most) } else { most };
            let storeys = [most, least].get(index).copied().unwrap_or_else(|| rng.i32(least..=tallest));
            let extra = if is_small { 0 } else { (storeys - 3).clamp(0, 6) / 2 };
            let mut side = |(low, high): (i32, i32), extra: i32| match index {
                1 => low,
                _ if is_small => rng.i32(low..=high.min(low + 1)),
                _ => rng.i32(low..=high) + extra,
            };
            let size = TileSize::new(side(theme.frontage, extra), side(theme.depth, extra / 2));
            designs.commission(world, &theme.buildings, size, storeys, rng);
        }
        for (group, (tag, _)) in (1..).zip(&theme.prefabs).filter(|(_, (_, weight))| *weight > 0.0) {
            designs.add_tagged(world, tag, group)?;
        }
        if designs.all.is_empty() && theme.parks < 1.0 {
            return refuse(format!(
                "The district style {} has nothing to build. Give it a building style, or a tag that some prefabs have",
                theme.name
            ));
        }
        Ok(designs)
    }

    /// Adds a design to generate, in one of some building styles.
    pub fn commission(&mut self, world: &World, styles: &[(Key, f64)], size: TileSize, storeys: i32, rng: &mut Rng) {
        if let Some(style) = design::choose(world, styles, storeys, rng) {
            let source = Source::Brief { style, seed: rng.u64(..) };
            self.all.push(Design { source, size, storeys, front: SOUTH, group: 0, uses: 0 });
        }
    }

    fn add_tagged(&mut self, world: &World, tag: &str, group: usize) -> Outcome {
        let mut tagged = Vec::new();
        for id in world.prefab_ids() {
            let prefab = world.prefab(id)?;
            if !prefab.generated && prefab.tags.iter().any(|own| own.eq_ignore_ascii_case(tag.trim())) {
                tagged.push((id, prefab));
            }
        }
        if tagged.is_empty() {
            self.notes.insert(format!("No prefab of your own has the tag {tag:?}"));
        }
        // Ids are random, and the same script must lay the same district.
        tagged.sort_by_key(|(_, prefab)| &prefab.name);
        for (id, prefab) in tagged {
            let has_door =
                |&side: &u8| !doors_towards(world.catalog(), prefab, TilePos::STEPS[usize::from(side)]).is_empty();
            let front = [SOUTH, 1, 3, 0].into_iter().find(has_door).unwrap_or(SOUTH);
            let size = Orientation::new(front, false).size(prefab.size);
            self.all.push(Design {
                source: Source::Prefab(id),
                size,
                storeys: library::storeys(prefab),
                front,
                group,
                uses: 0,
            });
        }
        Ok(())
    }

    /// Picks a group by its weight, from among those that have a design which fits.
    pub fn pick_group(&self, fitting: &[usize], rng: &mut Rng) -> Option<usize> {
        let groups = BTreeSet::from_iter(fitting.iter().map(|&index| self.all[index].group));
        let mut left = rng.f64() * groups.iter().map(|&group| self.weights[group]).sum::<f64>();
        groups.into_iter().find(|&group| {
            left -= self.weights[group];
            left <= 0.0
        })
    }

    fn hash(design: &Design, seed: u64) -> u64 {
        // Short enough for a file to show.
        hash::at(seed ^ design.storeys as u64, TilePos::new(design.size.width, design.size.height)) >> 24
    }

    /// The hashes of the designs that it would generate.
    pub fn briefs(&self) -> BTreeSet<u64> {
        let hash = |design: &Design| match design.source {
            Source::Brief { seed, .. } => Some(Self::hash(design, seed)),
            Source::Prefab(_) => None,
        };
        self.all.iter().filter_map(hash).collect()
    }

    /// Makes the designs of some prefabs the last to be chosen, and commissions a few others of their sizes.
    pub fn replace(&mut self, world: &World, theme: &DistrictTheme, prefabs: &[PrefabId], seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let generated = prefabs.iter().filter_map(|&id| world.prefab(id).ok()).filter(|prefab| prefab.generated);
        for prefab in generated.take(4) {
            self.commission(world, &theme.buildings, prefab.size, library::storeys(prefab).max(1), rng);
        }
        for design in &mut self.all {
            let prefab = match design.source {
                Source::Brief { seed, .. } => self.made.get(&Self::hash(design, seed)).copied(),
                Source::Prefab(id) => Some(id),
            };
            design.uses += if prefab.is_some_and(|prefab| prefabs.contains(&prefab)) { 1000 } else { 0 };
        }
    }

    pub fn prefab(&mut self, world: &mut World, index: usize) -> Outcome<PrefabId> {
        self.all[index].uses += 1;
        let design = &self.all[index];
        let (style, seed) = match &design.source {
            Source::Prefab(id) => return Ok(*id),
            Source::Brief { style, seed } => (style.clone(), *seed),
        };
        let hash = Self::hash(design, seed);
        if let Some(&id) = self.made.get(&hash) {
            return Ok(id);
        }
        let brief =
            Brief { style, size: design.size, storeys: design.storeys, front: Front::South, footprint: None, seed };
        let (id, left_out) = brief.make(world, None)?;
        self.notes.extend(left_out);
        self.made.insert(hash, id);
        self.fresh.push(id);
        Ok(id)
    }
}
