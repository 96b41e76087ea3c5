//! The entities that say where to fly, and where not to.

use super::survey::{Fact, Survey};
use crate::edit::command::things::Thing;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::entities::EntityRef;
use crate::scene::no_fly_altitudes;
use crate::world::{Catalog, ChunkPos, Part, PlacedEntity};

/// The pads and the no-fly zones whose middles lie in a chunk.
#[derive(Default, PartialEq)]
pub struct Airspace {
    pub pads: Vec<PlacedEntity>,
    pub zones: Vec<NoFlyZone>,
}

#[derive(PartialEq)]
pub struct NoFlyZone {
    pub placed: PlacedEntity,
    /// In floors.
    pub altitudes: std::ops::Range<f64>,
}

impl NoFlyZone {
    fn of(placed: &PlacedEntity, catalog: &Catalog) -> Option<Self> {
        no_fly_altitudes(placed, catalog).map(|altitudes| Self { placed: placed.clone(), altitudes })
    }

    pub fn in_words(&self) -> String {
        match self.placed.entity.name.as_str() {
            "" => "a no-fly zone".into(),
            name => format!("the no-fly zone {name}"),
        }
    }
}

/// What a waiver calls an entity.
pub fn object_of(placed: &PlacedEntity) -> String {
    format!("entity:{}", Thing::Entity(EntityRef::of(placed)))
}

impl Fact for Airspace {
    type Of = ChunkPos;

    fn work_out(survey: &Survey, pos: ChunkPos) -> Outcome<Self> {
        // The header is read for its parts.
        survey.header();
        let catalog = survey.world_in(pos.rect()).catalog();
        let pad_type = catalog.part(Part::Pad);
        let mut airspace = Self::default();
        for placed in survey.world_in(pos.rect()).entities_in(pos.rect())? {
            airspace.zones.extend(NoFlyZone::of(&placed, catalog));
            airspace.pads.extend(Some(placed).filter(|placed| Some(&placed.entity.type_key) == pad_type));
        }
        Ok(airspace)
    }

    fn is_unchanged(&self, before: &Self) -> bool {
        self == before
    }
}
