//! Finding roads from the ground tiles: their direction, their centre lines and their junctions.

use crate::edit::generators::land::Land;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::roads;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Key, KindShape, RoadProfile, TileDef, TilePos, TileRect, World};

/// The tiles that a road is painted with. The project's usual road style gives them, except that the ground and the
/// centre line are those of its first road kind, if it has one, so that painted roads and overmap roads join.
pub struct Materials {
    pub road: Key,
    pub pavement: Key,
    pub line: Option<Key>,
    pub bridge: Key,
    pub crossing: Option<Key>,
    pub stop_line: Option<Key>,
    pub rail: Option<Key>,
    pub lamp: Option<Key>,
    pub tree: Option<Key>,
}

impl Materials {
    pub fn of(world: &World) -> Outcome<Self> {
        let key = roads::usual_style(world).ok();
        let style = key.map(|key| world.get::<RoadProfile>(key)).transpose()?.flatten().cloned().unwrap_or_default();
        let of_kind = world.catalog().kinds().find_map(|(_, _, kind)| {
            let KindShape::Road(own) = &kind.shape else { return None };
            Some(([&kind.ground[0].0, &own.verge, &own.bridge], Some(own.line.clone())))
        });
        let of_style = style.surface.as_ref().map(|surface| {
            let pavement = style.sides.first().map_or(surface, |side| &side.tile);
            let centre_line = style.lines.iter().find(|line| line.inset.is_none()).and_then(|line| line.tile.clone());
            ([surface, pavement, style.deck.as_ref().unwrap_or(pavement)], centre_line)
        });
        let Some((grounds, line)) = of_kind.or(of_style) else {
            return refuse("Roads take their tiles from a road style, and this project has none with a surface");
        };
        let [road, pavement, bridge] = grounds.map(Key::clone);
        Ok(Self {
            road,
            pavement,
            line,
            bridge,
            crossing: style.crossing.clone(),
            stop_line: style.stop_line.clone(),
            rail: style.rail.clone(),
            lamp: style.rows.iter().find(|row| row.spacing.is_some()).map(|row| row.tile.clone()),
            tree: style.tree.clone(),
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
