//! The operations that a script can name. Their positions are in the tiles of whatever is open.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::edit::Sculpt;
use crate::edit::roads::RoadPlan;
use crate::edit::rooms::{Reach, RoomKind};
use crate::edit::{Outcome, Refusal, shapes};
use crate::world::{
    DistrictStyle, Extent, Floor, Height, Key, Lift, Orientation, PathPoint, SkyPoint, TilePos, TileRect, TileSize,
    Value,
};

/// x, y, width and height.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "(i32, i32, i32, i32)")]
pub struct Area(pub TileRect);

/// x and y.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "(i32, i32)")]
pub struct At(pub TilePos);

const FURTHEST: i32 = 1 << 20;
const LONGEST: i32 = 1 << 15;

impl TryFrom<(i32, i32)> for At {
    type Error = String;

    fn try_from((x, y): (i32, i32)) -> Result<Self, String> {
        let is_near = [x, y].iter().all(|value| (-FURTHEST..=FURTHEST).contains(value));
        is_near.then_some(Self(TilePos::new(x, y))).ok_or_else(|| format!("a position is at most {FURTHEST} from 0"))
    }
}

impl TryFrom<(i32, i32, i32, i32)> for Area {
    type Error = String;

    fn try_from((x, y, width, height): (i32, i32, i32, i32)) -> Result<Self, String> {
        if [width, height].iter().all(|side| (1..=LONGEST).contains(side)) {
            Ok(Self(TileRect::new(At::try_from((x, y))?.0, TileSize::new(width, height))))
        } else {
            Err(format!("an area is x, y, width and height, and its sides are 1 to {LONGEST}"))
        }
    }
}

#[derive(Clone, Deserialize)]
pub enum Shape {
    Rect(i32, i32, i32, i32),
    Outline(i32, i32, i32, i32),
    Ellipse(i32, i32, i32, i32),
    Ring(i32, i32, i32, i32),
    /// A round brush of some size, drawn through some cells.
    Line(i32, Vec<At>),
    Cells(Vec<At>),
    /// Every so many cells east and south within an area.
    Every(u16, u16, Area),
}

impl Shape {
    pub fn runs(&self) -> Outcome<Vec<TileRect>> {
        let rect = |x, y, width, height| Area::try_from((x, y, width, height)).map(|area| area.0).map_err(Refusal);
        Ok(match *self {
            Self::Rect(x, y, width, height) => vec![rect(x, y, width, height)?],
            Self::Outline(x, y, width, height) => shapes::outline(rect(x, y, width, height)?),
            Self::Ellipse(x, y, width, height) => shapes::ellipse(rect(x, y, width, height)?),
            Self::Ring(x, y, width, height) => shapes::ring(rect(x, y, width, height)?),
            Self::Line(size, ref through) => {
                let is_long = |pair: &[At]| TileRect::single(pair[0].0).distance(pair[1].0) > LONGEST;
                if !(1..=crate::edit::Editor::MAX_BRUSH).contains(&size)
                    || through.len() < 2
                    || through.windows(2).any(is_long)
                {
                    return Err(Refusal(format!(
                        "A line has a brush of 1 to 64, and goes through two or more cells at most {LONGEST} apart"
                    )));
                }
                through.windows(2).flat_map(|pair| shapes::stroke(pair[0].0, pair[1].0, size, false)).collect()
            }
            Self::Cells(ref cells) => cells.iter().map(|at| TileRect::single(at.0)).collect(),
            Self::Every(east, south, Area(area)) => {
                let is_picked = |pos: &TilePos| {
                    (pos.x - area.min.x) % i32::from(east.max(1)) == 0
                        && (pos.y - area.min.y) % i32::from(south.max(1)) == 0
                };
                crate::edit::paint::cells(&[area])?.filter(is_picked).map(TileRect::single).collect()
            }
        })
    }

    /// Where a stroke of it starts and ends.
    pub fn ends(&self, runs: &[TileRect]) -> (TilePos, TilePos) {
        match self {
            Self::Line(_, through) => (through[0].0, through[through.len() - 1].0),
            _ => {
                (runs.first().map_or(TilePos::ZERO, |run| run.min), runs.last().map_or(TilePos::ZERO, |run| run.last()))
            }
        }
    }
}

fn one() -> i32 {
    1
}

fn usual_density() -> f32 {
    crate::world::DistrictPlan::default().density
}

fn usual_storeys() -> (i32, i32) {
    crate::world::DistrictPlan::default().storeys
}

fn one_floor() -> Extent {
    Extent::Floor
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Operation {
    World {
        name: Option<String>,
        start: Option<At>,
    },
    /// Its shape is in overmap tiles. Without a kind it gives them back to the seed.
    Overmap {
        kind: Option<Key>,
        shape: Shape,
    },

    /// A POI or a prefab, by name.
    Open(String),
    Close,
    Floor(Floor),

    Paint {
        tile: Key,
        shape: Shape,
        #[serde(default)]
        turn: Orientation,
        variant: Option<u8>,
    },
    /// Tiles by weight, on a share of the shape's cells.
    Scatter {
        tiles: Vec<(Key, u32)>,
        shape: Shape,
        share: Option<f64>,
    },
    Erase {
        shape: Shape,
        layer: Option<Key>,
    },
    NoRoof(Shape),
    Sculpt {
        how: Sculpt,
        shape: Shape,
        #[serde(default = "one")]
        times: i32,
    },
    Level {
        height: Height,
        shape: Shape,
    },

    Road {
        through: Vec<At>,
        #[serde(default)]
        plan: RoadPlan,
    },
    District {
        name: Option<String>,
        area: Area,
        #[serde(default)]
        style: DistrictStyle,
        #[serde(default = "usual_density")]
        density: f32,
        #[serde(default = "usual_storeys")]
        storeys: (i32, i32),
        #[serde(default)]
        seed: u64,
    },
    Reroll {
        district: String,
        seed: u64,
    },
    Poi {
        name: String,
        area: Area,
        height: Option<Height>,
        #[serde(default)]
        uneven: bool,
        #[serde(default)]
        dynamic: bool,
    },

    /// Makes an empty prefab, and opens it.
    Prefab {
        name: String,
        size: TileSize,
        roof: Option<Key>,
        #[serde(default)]
        tags: Vec<String>,
    },
    /// Makes a furnished prefab.
    Design {
        name: String,
        size: TileSize,
        #[serde(default)]
        style: DistrictStyle,
        storeys: i32,
        #[serde(default)]
        seed: u64,
        roof: Option<Key>,
    },
    Room {
        area: Area,
        #[serde(default)]
        kind: RoomKind,
        wall: Option<Key>,
        flooring: Option<Key>,
    },
    Door(At),
    Window(At),
    Windows(At, At),
    Stairs {
        at: At,
        #[serde(default)]
        reach: Reach,
    },
    Lift {
        at: At,
        #[serde(default)]
        reach: Reach,
    },
    /// Copies the current floor so many times, and goes to the last copy.
    Repeat(i32),
    Place {
        prefab: String,
        at: At,
        #[serde(default)]
        turn: Orientation,
        name: Option<String>,
        #[serde(default)]
        properties: BTreeMap<String, Value>,
    },

    KeepStamp {
        name: String,
        area: Area,
        #[serde(default = "one_floor")]
        extent: Extent,
        layer: Option<Key>,
    },
    Stamp {
        stamp: String,
        at: At,
        #[serde(default)]
        turn: Orientation,
    },
    Entity {
        #[serde(rename = "type")]
        type_key: Key,
        at: Shape,
        #[serde(default)]
        name: String,
        #[serde(default)]
        heading: f32,
        size: Option<TileSize>,
        #[serde(default)]
        properties: BTreeMap<String, Value>,
    },
    /// Between entities, by name.
    Link {
        from: String,
        property: String,
        to: String,
    },
    FlightPath {
        name: String,
        speed: Option<f64>,
        points: Vec<PathPoint>,
    },
    /// Makes a sealed vessel of three decks.
    Airship(String),
    Object {
        name: String,
        at: SkyPoint,
        vessel: Option<String>,
        #[serde(default)]
        radius: u8,
        #[serde(default)]
        route: Vec<SkyPoint>,
        speed: Option<f64>,
        #[serde(default)]
        lifted_by: Lift,
    },
    /// Every warning of a rule whose message holds some words.
    Waive {
        rule: String,
        about: String,
        #[serde(default)]
        reason: String,
    },
}
