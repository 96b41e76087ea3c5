//! Finding roads from the ground tiles: their direction, their centre lines and their junctions.

use crate::edit::generators::land::Land;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Catalog, Key, KindShape, TileDef, TilePos, TileRect};

/// The tiles of the project's first road kind, so that drawn roads and overmap roads join.
pub struct Materials {
    pub road: Key,
    pub pavement: Key,
    pub line: Key,
    pub bridge: Key,
}

impl Materials {
    pub fn of(catalog: &Catalog) -> Outcome<Self> {
        let found = catalog.kinds().find_map(|(_, _, kind)| {
            let KindShape::Road(style) = &kind.shape else { return None };
            let road = kind.ground[0].0.clone();
            Some(Self { road, pavement: style.verge.clone(), line: style.line.clone(), bridge: style.bridge.clone() })
        });
        found.ok_or_else(|| {
            Refusal("Roads take their tiles from an overmap kind with the shape Road, and this project has none".into())
        })
    }

    pub fn is_road(&self, ground: Option<&TileDef>) -> bool {
        ground.is_some_and(|ground| ground.key == self.road)
    }
}

/// How far the carriageway runs from a tile, each way along one axis.
#[derive(Clone, Copy)]
pub struct Span {
    pub before: i32,
    pub after: i32,
}

impl Span {
    pub fn length(self) -> i32 {
        self.before + self.after + 1
    }

    /// Whether it runs further than any road is wide.
    fn is_long(self) -> bool {
        self.length() >= Network::SIGHT
    }
}

/// What a tile of carriageway is part of.
#[derive(Clone, Copy)]
pub enum Part {
    /// A road that runs east or south, with its span across.
    Straight(TilePos, Span),
    Junction,
    /// Too small to be either.
    Patch,
}

#[derive(Clone, Copy)]
pub struct Network<'a> {
    pub land: &'a Land,
    pub work_area: &'a WorkArea,
    pub materials: &'a Materials,
}

const EAST: TilePos = TilePos::new(1, 0);
const SOUTH: TilePos = TilePos::new(0, 1);

impl Network<'_> {
    /// One more than the widest road.
    pub const SIGHT: i32 = 16;

    pub fn is_road(self, pos: TilePos) -> bool {
        self.materials.is_road(self.land.ground(self.work_area, pos))
    }

    pub fn span(self, pos: TilePos, axis: TilePos) -> Span {
        let run =
            |way: i32| (1..Self::SIGHT).take_while(|step| self.is_road(pos + axis.scaled(way * step))).count() as i32;
        Span { before: run(-1), after: run(1) }
    }

    pub fn part(self, pos: TilePos) -> Option<Part> {
        let [east, south] = self.is_road(pos).then(|| [EAST, SOUTH].map(|axis| self.span(pos, axis)))?;
        Some(match (east.is_long(), south.is_long()) {
            (true, true) => Part::Junction,
            (true, false) => Part::Straight(EAST, south),
            (false, true) => Part::Straight(SOUTH, east),
            (false, false) => Part::Patch,
        })
    }

    /// The square where roads meet, from any tile of it.
    pub fn junction(self, pos: TilePos) -> TileRect {
        let [north, east, south, west] = TilePos::STEPS.map(|step| {
            (1..Self::SIGHT)
                .take_while(|&count| matches!(self.part(pos + step.scaled(count)), Some(Part::Junction)))
                .count() as i32
        });
        TileRect::spanning(pos.offset(-west, -north), pos.offset(east, south))
    }

    /// The steps that lead out of a junction along a road.
    pub fn arms(self, junction: TileRect) -> Vec<TilePos> {
        let leaves = |step: &TilePos| {
            let mut outward = (1..).map(|count| junction.centre() + step.scaled(count));
            outward.find(|&pos| !junction.contains(pos)).is_some_and(|pos| self.is_road(pos))
        };
        TilePos::STEPS.into_iter().filter(leaves).collect()
    }

    /// The nearest tile of a road's centre line, which stops half a width short of a dead end.
    pub fn centre_near(self, pos: TilePos) -> Option<TilePos> {
        match self.part(pos)? {
            Part::Straight(along, across) => {
                let ahead = self.span(pos, along);
                let half = across.length() / 2;
                let inward = (half - ahead.before).max(0) - (half - ahead.after).max(0);
                let sideways = (across.length() - 1) / 2 - across.before;
                Some(pos + along.scaled(inward) + TilePos::new(along.y, along.x).scaled(sideways))
            }
            Part::Junction => Some(self.junction(pos).centre()),
            Part::Patch => None,
        }
    }
}
