//! The ground that roads lay, as bands from the bottom up, and which band each cell belongs to.

use std::collections::BTreeMap;

use super::course::{grown, without};
use super::fittings::{approach, cells_along};
use super::mouths::{Mouth, Stretch};
use super::stations::Surveyed;
use crate::world::compose::road_art::{Band, NUDGE};
use crate::world::definitions::TileId;
use crate::world::documents::{RoadProfile, RoadPurpose};
use crate::world::geometry::ribbon::{self, End, Ribbon};
use crate::world::geometry::{TilePos, TileRect};
use crate::world::ids::Key;
use crate::world::state::World;

/// The side of the squares of cells that are measured against the same few segments.
const BLOCK: i32 = 8;

/// A part of a road's cross-section. Among roads of one purpose, each is laid over those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Island,
    /// It counts down from 0 at the surface's edge.
    Side(i32),
    Deck,
    Surface,
    Middle,
    /// The deck of a footbridge, which takes the place of its surface.
    Boardwalk,
}

/// What a band is. Bands are laid in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ground {
    pub purpose: RoadPurpose,
    pub part: Part,
    /// The width of the widest style that has it, so that a street is laid over a lane that joins it.
    rank: i32,
    pub tile: TileId,
}

impl Ground {
    fn band(self, rounding: f64) -> Band {
        Band { tile: self.tile, rounding, ribbons: Vec::new(), is_river: self.purpose == RoadPurpose::Water }
    }

    pub fn is_carriageway(self) -> bool {
        self.purpose == RoadPurpose::Traffic && self.part == Part::Surface
    }

    pub fn is_water(self) -> bool {
        self.purpose == RoadPurpose::Water && self.part >= Part::Surface
    }
}

/// A style's tile for a part, and how far beyond the surface's edge that part reaches.
fn part_of(style: &RoadProfile, part: Part) -> Option<(&Key, i32)> {
    match part {
        Part::Island => style.island.as_ref().map(|tile| (tile, 0)),
        Part::Side(depth) => {
            let sides = style.sides.get(..=depth.unsigned_abs() as usize)?;
            Some((&sides.last()?.tile, sides.iter().map(|side| side.width).sum()))
        }
        Part::Deck | Part::Boardwalk => style.deck.as_ref().map(|tile| (tile, style.side_width().max(1))),
        Part::Surface => style.surface.as_ref().map(|tile| (tile, 0)),
        Part::Middle => style.middle.as_ref().map(|middle| (&middle.tile, -middle.inset)),
    }
}

pub struct Bands<'a> {
    world: &'a World,
    styles: Vec<&'a RoadProfile>,
    bands: BTreeMap<Ground, Band>,
    /// Cells that belong to a band although their middles lie outside it.
    extra: Vec<(TilePos, Ground)>,
    /// The ribbons that are drawn in place of some that cells are measured from, each with its band and its index there.
    drawn: Vec<(Ground, usize, Ribbon)>,
}

impl<'a> Bands<'a> {
    pub fn new(world: &'a World) -> Self {
        let styles = world.all::<RoadProfile>().map(|(_, style)| &**style).collect();
        Self { world, styles, bands: BTreeMap::new(), extra: Vec::new(), drawn: Vec::new() }
    }

    /// A part of a style, with the radius of its corners. Both follow from every style that shares its tile, and not
    /// from the roads that happen to be near, so they are the same in every chunk.
    fn ground(&self, style: &RoadProfile, part: Part) -> Option<(Ground, f64)> {
        let (key, _) = part_of(style, part)?;
        let tile = self.world.catalog().tile_id(key.as_str());
        let mut ground = Ground { purpose: style.purpose, part, rank: 0, tile };
        let mut rounding = 0.0_f64;
        for other in self.styles.iter().filter(|other| other.purpose == style.purpose) {
            if let Some((_, beyond)) = part_of(other, part).filter(|&(theirs, _)| theirs == key) {
                ground.rank = ground.rank.max(other.width);
                rounding = rounding.max(other.rounding - f64::from(beyond.max(0)));
            }
        }
        Some((ground, rounding))
    }

    /// Adds the part of a road that lies in an area.
    pub fn add(&mut self, surveyed: &Surveyed, area: TileRect) {
        let course = surveyed.course;
        let style = &course.road.style;
        let length = course.line().length();
        let body = surveyed.body();
        let deck = if style.purpose == RoadPurpose::Walking { Part::Boardwalk } else { Part::Deck };
        let sides = (0..style.sides.len() as i32).map(|index| Part::Side(-index));
        for part in sides.chain([deck, Part::Surface, Part::Middle]) {
            let Some(((ground, rounding), (_, beyond))) = self.ground(style, part).zip(part_of(style, part)) else {
                continue;
            };
            let half_width = course.road.half_width() + f64::from(beyond);
            let ranges = match part {
                _ if half_width < 0.5 => continue,
                Part::Deck | Part::Boardwalk => surveyed.bridges(),
                Part::Middle if style.purpose == RoadPurpose::Water => body.clone(),
                Part::Middle if course.road.has_island() => continue,
                Part::Middle => {
                    // Traffic turns round the end of a median.
                    let open = grown(&surveyed.junctions(), approach(course) + half_width);
                    without(&body, &open)
                }
                _ => body.clone(),
            };
            let mut ribbons = Vec::<Ribbon>::new();
            for range in ranges {
                let end = |index: usize, along: f64| match part {
                    Part::Middle => End::Round,
                    _ if along == 0.0 || along == length => course.ends[index].shape,
                    _ => End::Square,
                };
                let first = ribbons.len();
                ribbons.extend(course.ribbons(range.clone(), half_width, [end(0, range.start), end(1, range.end)]));
                let cut = |index: usize| course.ends[index].cut.map(|way| (course.line().ends()[index], way));
                if let Some(ribbon) = ribbons[first..].first_mut().filter(|_| range.start == 0.0) {
                    ribbon.cuts[0] = cut(0);
                }
                if let Some(ribbon) = ribbons[first..].last_mut().filter(|_| range.end == length) {
                    ribbon.cuts[1] = cut(1);
                }
                // A slanting path of one tile's width could not be walked without its corners.
                if part == Part::Surface && course.road.width() == 1 {
                    self.extra.extend(cells_along(&course.line().part(range, 0.0)).map(|cell| (cell, ground)));
                }
            }
            if !ribbons.is_empty() {
                let band = ground.band(rounding);
                self.bands.entry(ground).or_insert(band).ribbons.extend(ribbons);
            }
        }
        if let Some((ground, _)) = self.ground(style, Part::Island).filter(|_| course.road.has_island()) {
            let inside = course.line().bounds().intersection(area).tiles();
            self.extra.extend(inside.filter(|cell| course.is_on_island(cell.centre())).map(|cell| (cell, ground)));
        }
    }

    /// Adds a painted road round the streets that open onto it.
    pub fn add_stretch(&mut self, stretch: &Stretch) {
        let Mouth { course, verge, .. } = stretch.mouth;
        for (part, beside) in [(Part::Surface, 0)].into_iter().chain((*verge > 0).then_some((Part::Side(0), *verge))) {
            let Some((ground, rounding)) = self.ground(&course.road.style, part) else { continue };
            let band = self.bands.entry(ground).or_insert(ground.band(rounding));
            self.drawn.push((ground, band.ribbons.len(), stretch.ribbon(beside, Stretch::RUN_ON)));
            band.ribbons.push(stretch.ribbon(beside, 0));
        }
    }

    /// The uppermost band on each cell of an area, row by row, and the bands themselves.
    pub fn finish(mut self, area: TileRect) -> (Vec<Option<Ground>>, Vec<Band>) {
        let size = area.size();
        let index = |cell: TilePos| ((cell.y - area.min.y) * size.width + cell.x - area.min.x) as usize;
        let mut cells = vec![None; (size.width * size.height) as usize];
        let block_of = |cell: TilePos| TilePos::new(cell.x.div_euclid(BLOCK), cell.y.div_euclid(BLOCK));
        for block in TileRect::spanning(block_of(area.min), block_of(area.last())).tiles() {
            let block = TileRect::new(block.scaled(BLOCK), (BLOCK, BLOCK).into());
            for (&ground, band) in self.bands.iter().rev() {
                let near =
                    |ribbon: &Ribbon| ribbon.near(block.centre().corner(), 0.71 * f64::from(BLOCK), band.rounding);
                let ribbons = Vec::from_iter(band.ribbons.iter().filter_map(near));
                for cell in block.intersection(area).tiles().filter(|_| !ribbons.is_empty()) {
                    let held = &mut cells[index(cell)];
                    if held.is_none() && ribbon::distance(&ribbons, band.rounding, cell.centre() - NUDGE, 0.0) < 0.0 {
                        *held = Some(ground);
                    }
                }
            }
        }
        for (cell, ground) in self.extra.into_iter().filter(|&(cell, _)| area.contains(cell)) {
            cells[index(cell)] = cells[index(cell)].max(Some(ground));
        }
        for (ground, index, ribbon) in self.drawn {
            self.bands.entry(ground).and_modify(|band| band.ribbons[index] = ribbon);
        }
        (cells, self.bands.into_values().collect())
    }
}
