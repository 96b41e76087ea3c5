//! The tiles, entity types and kinds that the benchmarks use. Like a style, they are data.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::world::Key;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Materials {
    /// Grounds to paint with, in turn.
    pub brushes: [Key; 3],
    /// The grounds of a world that is painted all over.
    pub patches: [Key; 8],
    pub wall: Key,
    pub pavement: Key,
    pub carriageway: Key,
    pub line: Key,
    pub lamp: Key,
    pub lawn: Key,
    pub tree: Key,
    pub pad_marking: Key,
    // Entity types.
    pub pad: Key,
    pub person: Key,
    pub car: Key,
    // Kinds.
    pub paved: Key,
    pub plains: Key,
}

pub static MATERIALS: LazyLock<Materials> =
    LazyLock::new(|| ron::from_str(include_str!("materials.ron")).expect("the benchmarks' materials are valid"));
