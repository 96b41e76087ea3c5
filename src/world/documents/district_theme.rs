//! District styles: what a district's streets, buildings and open land are made of.

use serde::{Deserialize, Serialize};

use super::district::{DistrictPlan, DistrictStyle};
use super::style::{Named, References, Style, StyleKind};
use crate::world::document_kind::{DocumentKind, PrefabNames, UsedBy};
use crate::world::error::in_range;
use crate::world::ids::Key;
use crate::world::merging::merge_fields;
use crate::world::text::is_default;

/// A district style. All lengths are in tiles. Where one entry is picked from a list, repeating it makes it likelier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DistrictTheme {
    /// The name that the editor shows.
    pub name: String,
    /// The style of the `District` command that it stands for.
    #[serde(skip_serializing_if = "is_default")]
    pub stands_for: Option<DistrictStyle>,

    /// The road style of its streets. Without one, the project's usual style.
    #[serde(skip_serializing_if = "is_default")]
    pub street: Option<Key>,
    /// The road style of every fourth street, if that differs.
    #[serde(skip_serializing_if = "is_default")]
    pub main_street: Option<Key>,
    /// The usual distance from one street to the next, along a block and across it.
    pub block: (i32, i32),

    /// The building styles that it generates, each with its weight.
    #[serde(skip_serializing_if = "is_default")]
    pub buildings: Vec<(Key, f64)>,
    /// The tags of the prefabs that it places, each with its weight.
    #[serde(skip_serializing_if = "is_default")]
    pub prefabs: Vec<(String, f64)>,
    /// The fewest and the most storeys, unless a district has its own.
    pub storeys: (i32, i32),
    /// The least and the most width of a generated building. Tall ones are wider.
    pub frontage: (i32, i32),
    /// The least and the most depth of a generated building.
    pub depth: (i32, i32),
    /// How far buildings stand back from the street at the lowest density. At the highest, they stand on it.
    #[serde(skip_serializing_if = "is_default")]
    pub setback: i32,

    /// Each block is covered with one of these.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Vec<Key>,
    /// The ground from a door to the street.
    #[serde(skip_serializing_if = "is_default")]
    pub path: Option<Key>,
    /// The ground of the alleys through long blocks. Without one, there are none.
    #[serde(skip_serializing_if = "is_default")]
    pub alley: Option<Key>,
    /// What is in front of a building.
    #[serde(skip_serializing_if = "is_default")]
    pub front: Planting,
    /// What is behind a building.
    #[serde(skip_serializing_if = "is_default")]
    pub yard: Planting,
    /// Each yard is enclosed by one of these.
    #[serde(skip_serializing_if = "is_default")]
    pub fences: Vec<Key>,
    /// What is on the land that is left over.
    #[serde(skip_serializing_if = "is_default")]
    pub green: Planting,
    /// The uses of vacant lots. The first is also that of a square.
    #[serde(skip_serializing_if = "is_default")]
    pub courts: Vec<Court>,
    /// The share of blocks that are left open as squares.
    #[serde(skip_serializing_if = "is_default")]
    pub squares: f64,
    /// The share of blocks that are parks.
    #[serde(skip_serializing_if = "is_default")]
    pub parks: f64,
    /// What its parks are made of.
    #[serde(skip_serializing_if = "is_default")]
    pub park: Park,

    /// What stands along the streets.
    #[serde(skip_serializing_if = "is_default")]
    pub furniture: Vec<Key>,
    /// The entity types that walk round each block.
    #[serde(skip_serializing_if = "is_default")]
    pub walkers: Vec<Key>,
    /// The entity types that drive round each block, and park in its bays.
    #[serde(skip_serializing_if = "is_default")]
    pub vehicles: Vec<Key>,
}

/// Ground, with things scattered over it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Planting {
    /// Without one, the block's own ground.
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Option<Key>,
    /// What is scattered.
    #[serde(skip_serializing_if = "is_default")]
    pub things: Vec<Key>,
    /// The chance that a tile has one, from 0 to 1. No two touch.
    #[serde(skip_serializing_if = "is_default")]
    pub share: f64,
}

/// A use of open land, such as a square, a car park or an allotment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Court {
    /// The name that the editor shows.
    pub name: String,
    /// Its ground, and what is scattered there.
    #[serde(skip_serializing_if = "is_default")]
    pub planting: Planting,
    /// It runs round the edge, with a gate.
    #[serde(skip_serializing_if = "is_default")]
    pub fence: Option<Key>,
    /// What stands in the middle.
    #[serde(skip_serializing_if = "is_default")]
    pub centre: Option<Key>,
    /// Four of these face the middle.
    #[serde(skip_serializing_if = "is_default")]
    pub seat: Option<Key>,
    /// What stands round the edge, in turn.
    #[serde(skip_serializing_if = "is_default")]
    pub border: Vec<Key>,
    /// What stands in rows, such as stalls or containers.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Option<Key>,
    /// The marking between parked vehicles.
    #[serde(skip_serializing_if = "is_default")]
    pub bay: Option<Key>,
}

/// A park: paths to a square in the middle, among lawns, woods, meadows and a pond.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Park {
    /// The road style of its paths, in a district whose streets are roads.
    #[serde(skip_serializing_if = "is_default")]
    pub footpath: Option<Key>,
    /// The ground of its paths where they are not roads.
    #[serde(skip_serializing_if = "is_default")]
    pub path: Option<Key>,
    /// What stands along its paths, in turn.
    #[serde(skip_serializing_if = "is_default")]
    pub furniture: Vec<Key>,
    /// Most of it.
    #[serde(skip_serializing_if = "is_default")]
    pub lawn: Planting,
    /// Some patches of it.
    #[serde(skip_serializing_if = "is_default")]
    pub wood: Planting,
    /// Other patches.
    #[serde(skip_serializing_if = "is_default")]
    pub meadow: Planting,
    /// The water of its pond.
    #[serde(skip_serializing_if = "is_default")]
    pub pond: Option<Key>,
    /// What lies round the pond.
    #[serde(skip_serializing_if = "is_default")]
    pub shore: Planting,
    /// The building style of its pavilion.
    #[serde(skip_serializing_if = "is_default")]
    pub pavilion: Option<Key>,
}

impl Default for DistrictTheme {
    fn default() -> Self {
        Self {
            name: String::new(),
            stands_for: None,
            street: None,
            main_street: None,
            block: (46, 31),
            buildings: Vec::new(),
            prefabs: Vec::new(),
            storeys: DistrictPlan::default().storeys,
            frontage: (7, 12),
            depth: (8, 10),
            setback: 0,
            ground: Vec::new(),
            path: None,
            alley: None,
            front: Planting::default(),
            yard: Planting::default(),
            fences: Vec::new(),
            green: Planting::default(),
            courts: Vec::new(),
            squares: 0.0,
            parks: 0.0,
            park: Park::default(),
            furniture: Vec::new(),
            walkers: Vec::new(),
            vehicles: Vec::new(),
        }
    }
}

impl DistrictTheme {
    /// The distances that there can be from one street to the next.
    pub const BLOCKS: std::ops::RangeInclusive<i32> = 20..=2048;
    /// The widths and depths that it can ask of a generated building.
    pub const SIDES: std::ops::RangeInclusive<i32> = 7..=40;
    /// How far buildings can stand back from the street.
    pub const SETBACKS: std::ops::RangeInclusive<i32> = 0..=8;
    /// The weights that a building style or a tag can have.
    pub const WEIGHTS: std::ops::RangeInclusive<f64> = 0.0..=1000.0;

    fn plantings(&mut self) -> impl Iterator<Item = &mut Planting> {
        let Park { lawn, wood, meadow, shore, .. } = &mut self.park;
        let courts = self.courts.iter_mut().map(|court| &mut court.planting);
        [&mut self.front, &mut self.yard, &mut self.green, lawn, wood, meadow, shore].into_iter().chain(courts)
    }
}

impl Style for DistrictTheme {
    fn references(&mut self, visit: &mut References) {
        visit.optional(Named::Style(StyleKind::Road), &mut self.street);
        visit.optional(Named::Style(StyleKind::Road), &mut self.main_street);
        visit.optional(Named::Style(StyleKind::Road), &mut self.park.footpath);
        visit.entries(Named::Style(StyleKind::Building), &mut self.buildings, |entry| &mut entry.0);
        visit.optional(Named::Style(StyleKind::Building), &mut self.park.pavilion);
        for tile in [&mut self.path, &mut self.alley, &mut self.park.path, &mut self.park.pond] {
            visit.optional(Named::Tile, tile);
        }
        for tiles in [&mut self.ground, &mut self.fences, &mut self.furniture, &mut self.park.furniture] {
            visit.list(Named::Tile, tiles);
        }
        for planting in self.plantings() {
            visit.optional(Named::Tile, &mut planting.ground);
            visit.list(Named::Tile, &mut planting.things);
        }
        for Court { fence, centre, seat, border, rows, bay, .. } in &mut self.courts {
            [fence, centre, seat, rows, bay].into_iter().for_each(|tile| visit.optional(Named::Tile, tile));
            visit.list(Named::Tile, border);
        }
        visit.list(Named::EntityType, &mut self.walkers);
        visit.list(Named::EntityType, &mut self.vehicles);
    }
}

impl DocumentKind for DistrictTheme {
    type Id = Key;

    const PATH: &str = "styles/districts/{}.ron";
    const TYPE_NAME: &str = "DistrictTheme";
    const USED_BY: UsedBy = UsedBy::Designers;
    const EXPANDED_DEPTH: usize = 2;

    fn title(&self, _: &Self::Id, _: PrefabNames) -> String {
        format!("District style {:?}", self.name)
    }

    fn validate(&self) -> Result<(), String> {
        in_range("the length of a block", self.block.0, Self::BLOCKS)?;
        in_range("the depth of a block", self.block.1, Self::BLOCKS)?;
        DistrictPlan { storeys: self.storeys, ..DistrictPlan::default() }.validate()?;
        for (what, (least, most)) in [("frontage", self.frontage), ("depth", self.depth)] {
            in_range(&format!("the least {what}"), least, Self::SIDES)?;
            in_range(&format!("the most {what}"), most, least..=*Self::SIDES.end())?;
        }
        in_range("the setback", self.setback, Self::SETBACKS)?;
        let mut weights = self.buildings.iter().map(|entry| entry.1).chain(self.prefabs.iter().map(|entry| entry.1));
        weights.try_for_each(|weight| in_range("a weight", weight, Self::WEIGHTS))?;
        in_range("the share of squares", self.squares, 0.0..=1.0)?;
        in_range("the share of parks", self.parks, 0.0..=1.0)?;
        self.clone().plantings().try_for_each(|planting| in_range("a share", planting.share, 0.0..=1.0))
    }
}

merge_fields!(DistrictTheme {
    name,
    stands_for,
    street,
    main_street,
    block,
    buildings,
    prefabs,
    storeys,
    frontage,
    depth,
    setback,
    ground,
    path,
    alley,
    front,
    yard,
    fences,
    green,
    courts,
    squares,
    parks,
    park,
    furniture,
    walkers,
    vehicles,
});
