//! Centre lines, crossings and stop lines, worked out from the shape of the carriageway.

use std::collections::{HashMap, HashSet};

use super::network::{Materials, Network, Part};
use crate::edit::generators::land::Land;
use crate::edit::primitives::shapes::facing;
use crate::edit::primitives::work_area::WorkArea;
use crate::world::{Floor, Key, Orientation, Role, TilePos, TileRect};

/// Tiles from a junction: the crossing takes the first two, and the stop line the third.
const APPROACH: i32 = 3;

struct Painter<'a> {
    network: Network<'a>,
    parts: HashMap<TilePos, Option<Part>>,
    junctions: Vec<(TileRect, Vec<TilePos>)>,
}

type Marking<'a> = Option<(&'a str, Orientation)>;

impl<'a> Painter<'a> {
    fn part(&mut self, pos: TilePos) -> Option<Part> {
        *self.parts.entry(pos).or_insert_with(|| self.network.part(pos))
    }

    /// The junction on a tile, with its arms.
    fn junction(&mut self, pos: TilePos) -> Option<&(TileRect, Vec<TilePos>)> {
        let Part::Junction = self.part(pos)? else { return None };
        if !self.junctions.iter().any(|(rect, _)| rect.contains(pos)) {
            let rect = self.network.junction(pos);
            self.junctions.push((rect, self.network.arms(rect)));
        }
        self.junctions.iter().find(|(rect, _)| rect.contains(pos))
    }

    /// A tile's marking, and whether a junction decided it.
    fn marking(&mut self, pos: TilePos) -> Option<(Marking<'a>, bool)> {
        let materials = self.network.materials;
        let turned = |key: &'a Option<Key>, orientation| key.as_ref().map(|key| (key.as_str(), orientation));
        let line = turned(&materials.line, Orientation::UPRIGHT);
        let has_line = |width: i32| width >= 5 && width % 2 == 1;
        if let Some((rect, arms)) = self.junction(pos) {
            // A bend carries the centre line round.
            let is_bend = arms.len() == 2 && has_line(rect.size().width) && has_line(rect.size().height);
            let is_on_arm = |&arm: &TilePos| (0..Network::SIGHT).any(|count| rect.centre() + arm.scaled(count) == pos);
            return Some((line.filter(|_| is_bend && arms.iter().any(is_on_arm)), true));
        }
        let Part::Straight(along, across) = self.part(pos)? else { return None };
        let centre_line = line.filter(|_| across.before == across.after && has_line(across.length()));
        for (distance, way) in (1..=APPROACH).flat_map(|distance| [(distance, 1), (distance, -1)]) {
            let heading = along.scaled(way);
            if across.length() >= 3
                && self.junction(pos + heading.scaled(distance)).is_some_and(|(_, arms)| arms.len() > 2)
            {
                // Traffic keeps to the right.
                let right = Orientation::CLOCKWISE.apply(heading);
                let is_inbound = (across.before - across.after) * (right.x + right.y) > 0;
                let marking = match distance {
                    APPROACH if is_inbound => turned(&materials.stop_line, facing(heading)),
                    APPROACH => centre_line,
                    _ => turned(&materials.crossing, facing(along)),
                };
                return Some((marking, true));
            }
        }
        let ahead = self.network.span(pos, along);
        Some((centre_line.filter(|_| ahead.before.min(ahead.after) >= across.length() / 2), false))
    }
}

/// Marks the `new` carriageway, and whatever is `near` a junction that it has made.
pub fn paint(
    land: &Land,
    materials: &Materials,
    work_area: &mut WorkArea,
    near: impl Iterator<Item = TilePos>,
    new: &HashSet<TilePos>,
) {
    let before = work_area.clone();
    let network = Network { land, work_area: &before, materials };
    let mut painter = Painter { network, parts: HashMap::new(), junctions: Vec::new() };
    for pos in near.filter(|&pos| network.is_road(pos)).collect::<HashSet<_>>() {
        let Some((marking, _)) = painter.marking(pos).filter(|&(_, at_junction)| at_junction || new.contains(&pos))
        else {
            continue;
        };
        // Store the ground too, because that hides the centre line of an overmap road underneath.
        work_area.remove(Floor::STREET, pos, &[Role::Ground]);
        work_area.put(Floor::STREET, pos, materials.road.as_str());
        marking.into_iter().for_each(|(key, orientation)| work_area.put_turned(Floor::STREET, pos, key, orientation));
    }
}
