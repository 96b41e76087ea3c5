//! Naming the things that make a view dear.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::bill::Cause;
use super::counts::{Figure, Thing, visit};
use super::lens::Lens;
use crate::qa::rounding::thousandths;
use crate::scene::Massing;
use crate::world::{LoadError, World};

const MOST_NAMED: usize = 5;

/// What all the things with one name cost in a view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blame {
    /// The name of a tile or an entity type, or for walls of a building.
    pub what: String,
    /// The name of a [`Cause`].
    pub cause: String,
    pub count: u64,
    pub ms: f64,
}

/// The dearest things in a view, the dearest first. It composes the view's chunks and walks their cells.
pub fn blame(world: &World, lens: &Lens, position: DVec2, figures: &[Figure]) -> Result<Vec<Blame>, LoadError> {
    let catalog = world.catalog();
    let mut counts = BTreeMap::<Cause, BTreeMap<String, f32>>::new();
    let mut add = |cause: Cause, name: &str, count: f32| {
        let named = counts.entry(cause).or_default();
        match named.get_mut(name) {
            Some(known) => *known += count,
            None => _ = named.insert(name.into(), count),
        }
    };
    for pos in lens.area(position).chunks() {
        let chunk = world.chunk_with_dynamic_pois(pos)?;
        let massing = Massing::of(&chunk);
        for window in lens.windows.iter().filter(|window| window.floor <= massing.highest()) {
            visit(&chunk, &massing, window.floor, |local, thing, tile| {
                let drawn = thing.drawn_as(window.tier, lens.lamps_are_lit);
                let Some((cause, share)) = drawn.filter(|_| window.holds((pos.origin() + local).centre() - position))
                else {
                    return;
                };
                let building = || {
                    let owner = chunk.floor(window.floor)?.owner(local).filter(|_| thing == Thing::Wall)?;
                    Some(chunk.instances()[chunk.building_of(owner)].name())
                };
                let unnamed = if thing == Thing::Wall { "Painted rooms" } else { "Ground and roofs" };
                add(cause, tile.map(|id| catalog.tile(id).name.as_str()).or_else(building).unwrap_or(unnamed), share);
            });
        }
    }
    lens.visit_figures(position, figures, |figure, cause| {
        let key = figure.type_key.as_str();
        add(cause, catalog.entity_type(key).map_or(key, |known| known.name.as_str()), 1.0);
    });
    let mut blamed = Vec::new();
    for (cause, named) in counts {
        blamed.extend(named.into_iter().map(|(what, count)| Blame {
            what,
            cause: cause.name().into(),
            count: count.round() as u64,
            ms: thousandths(count * lens.empty.unit_ms[cause as usize]),
        }));
    }
    blamed.retain(|blame| blame.ms > 0.0);
    blamed.sort_by(|a, b| b.ms.total_cmp(&a.ms));
    blamed.truncate(MOST_NAMED);
    Ok(blamed)
}
