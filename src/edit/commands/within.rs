//! How a command names the part of the world that it keeps to.

use serde::{Deserialize, Serialize};

use super::selected_tiles::SelectedTiles;
use crate::edit::command::context::Context;
use crate::edit::command::members;
use crate::edit::command::shape::Shape;
use crate::edit::command::things::Name;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::limit::Limit;
use crate::world::Extent;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Within {
    #[default]
    Everywhere,
    /// POIs, buildings and entities, with all that they hold.
    Things(Vec<Name>),
    /// The tiles of an area on every floor, with the buildings and entities on them.
    Area(i32, i32, i32, i32),
    /// The same, for any selection of tiles.
    Tiles(SelectedTiles),
}

impl Within {
    /// None for everywhere.
    pub fn limit(&self, context: &mut Context) -> Outcome<Option<Limit>> {
        let tiles = match self {
            Self::Everywhere => return Ok(None),
            Self::Things(names) => {
                let found: Vec<_> =
                    names.iter().map(|name| members::find(&context.world, name)).collect::<Outcome<_>>()?;
                return Limit::of_things(&context.world, &found).map(Some);
            }
            &Self::Area(x, y, width, height) => {
                let shape = Shape::Rect(x, y, width, height);
                &SelectedTiles { shape, extent: Some(Extent::Stack), layer: None, from_above: false }
            }
            Self::Tiles(tiles) => tiles,
        };
        tiles.with(context, |cutting, context| Limit::of_tiles(&context.world, cutting).map(Some))
    }
}
