//! A map that is part of the way to being content.

use super::art::Art;
use crate::import::model::{Layer, Map};
use crate::import::options::Assignment;
use crate::import::report::Notes;
use crate::world::Content;

pub struct Draft<'m> {
    pub map: &'m Map,
    /// The layers to import, from the bottom up, each with where it goes.
    pub layers: Vec<(&'m Layer, &'m Assignment)>,
    pub art: Art<'m>,
    pub content: Content,
    pub notes: Notes,
}
