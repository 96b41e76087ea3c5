//! Rooms, balconies and atriums, the doors and windows in their walls, and the stairs between them.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::work_area::WorkArea;
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::world::{Catalog, Cell, Feature, Floor, Key, Orientation, Part, Role, TileDef, TilePos, TileRect};

/// What a drag of the room tool makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomKind {
    #[default]
    Room,
    /// Outdoor ground within a railing. Over a room it is a terrace.
    Balcony,
    /// A hole to the floor below, within a railing.
    Atrium,
    /// Takes part of the floor away, and walls what is left.
    Setback,
}

impl RoomKind {
    pub const ALL: [Self; 4] = [Self::Room, Self::Balcony, Self::Atrium, Self::Setback];

    pub fn name(self) -> &'static str {
        match self {
            Self::Room => "Room",
            Self::Balcony => "Balcony",
            Self::Atrium => "Atrium",
            Self::Setback => "Setback",
        }
    }

    /// Whether it adds to a building. The other kinds cut into one.
    pub fn adds(self) -> bool {
        matches!(self, Self::Room | Self::Balcony)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomStyle {
    pub kind: RoomKind,
    pub wall: Key,
    pub flooring: Key,
    /// The ground of a balcony.
    pub decking: Key,
}

impl Default for RoomStyle {
    /// It names no tiles until it is [mended](Self::mend).
    fn default() -> Self {
        let [wall, flooring, decking] = [Key::NO_TILE; 3].map(Key::built_in);
        Self { kind: RoomKind::Room, wall, flooring, decking }
    }
}

impl RoomStyle {
    /// Replaces each tile that the project lacks with the one that plays that part, if any does.
    pub fn mend(&mut self, catalog: &Catalog) {
        let Self { wall, flooring, decking, .. } = self;
        for (key, part) in [(wall, Part::Wall), (flooring, Part::Flooring), (decking, Part::Decking)] {
            if catalog.tile_by_key(key.as_str()).is_none() {
                *key = catalog.part(part).cloned().unwrap_or(Key::built_in(Key::NO_TILE));
            }
        }
    }
}

/// The tile that plays a part of a room, or what to do about having none.
pub fn part(catalog: &Catalog, part: Part) -> Outcome<Key> {
    let (what, how) = match part {
        Part::Flooring => ("floor", "tick Indoor for a tile"),
        Part::Decking => ("outdoor ground", "put a tile on the ground layer"),
        Part::Railing => ("railing for balconies", "put a tile on a wall layer and tick Low"),
        _ => ("wall", "put a tile on a wall layer"),
    };
    catalog.part(part).cloned().ok_or_else(|| Refusal(format!("This project has no {what} yet. In Tilesets, {how}")))
}

/// The floors that new stairs or a lift join to the current one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    Up,
    Down,
    #[default]
    All,
}

/// The variant of a wall that has a feature, such as a door. Without a feature, the plain wall.
///
/// It picks a tile of the wall's layer and auto-tile group, or else one that is no auto-tile, from the wall's own sheet
/// if it can. Among several, it takes the one whose key, and then whose name, shares the most words with the wall's.
pub fn matching<'a>(catalog: &'a Catalog, wall: &TileDef, feature: Option<Feature>) -> Option<&'a TileDef> {
    let group = |tile: &TileDef| tile.joining_group().cloned();
    let sheet = |tile: &TileDef| catalog.tileset_of(catalog.tile_id(tile.key.as_str()));
    let is_wall = |tile: &TileDef| {
        let mut layers = catalog.layers_with(Role::Wall);
        !tile.low && layers.any(|layer| catalog.layers()[layer].id == tile.layer)
    };
    let likeness = |tile: &&TileDef| {
        Reverse((shared_words(tile.key.as_str(), wall.key.as_str()), shared_words(&tile.name, &wall.name)))
    };
    let candidates = || catalog.tiles().map(|(_, tile)| tile).filter(|tile| tile.feature == feature);
    let of_its_group = candidates().filter(|tile| tile.layer == wall.layer && group(tile) == group(wall));
    // A plain door has no group to say which wall it came from, and a fence has no use for a door.
    let fits = |tile: &&TileDef| if feature.is_some() { !wall.low && tile.joins.is_none() } else { is_wall(tile) };
    let is_grouped = feature.is_some() || wall.joining_group().is_some() || is_wall(wall);
    of_its_group
        .filter(|_| is_grouped)
        .min_by_key(likeness)
        .or_else(|| candidates().filter(fits).min_by_key(|tile| (sheet(tile) != sheet(wall), likeness(tile))))
}

fn opening_name(feature: Feature) -> &'static str {
    if feature == Feature::Door { "door" } else { "window" }
}

/// How many words two keys or names have in common, other than those that every wall or door has.
fn shared_words(one: &str, other: &str) -> usize {
    let words = |text| str::split(text, ['_', '-', ' ']);
    let is_telling = |word: &&str| !["wall", "door", "window"].iter().any(|common| common.eq_ignore_ascii_case(word));
    words(one).filter(is_telling).filter(|word| words(other).any(|held| held.eq_ignore_ascii_case(word))).count()
}

impl WorkArea {
    /// Moves each edge that runs beside a wall onto that wall, so that neighbouring rooms share one.
    pub fn snapped(&self, floor: Floor, rect: TileRect) -> TileRect {
        let mut snapped = rect;
        for step in TilePos::STEPS {
            let edge = rect.border().filter(|&pos| !rect.contains(pos + step));
            let walls = |by: i32| edge.clone().filter(|&pos| self.is_walled(floor, pos + step.scaled(by))).count();
            if walls(1) >= 2 && walls(1) > walls(0) {
                snapped = snapped.union(rect.moved(step));
            }
        }
        snapped
    }

    /// The tiles that a room of a kind would change.
    pub fn room_rect(&self, floor: Floor, rect: TileRect, kind: RoomKind) -> Outcome<TileRect> {
        let rect = if kind == RoomKind::Room { self.snapped(floor, rect) } else { rect };
        match kind {
            RoomKind::Room if rect.grown(-1).is_empty() => refuse("Drag out at least 3×3 tiles"),
            RoomKind::Atrium if !rect.grown(1).tiles().all(|pos| self.is_indoor(floor, pos)) => {
                refuse("An atrium must lie inside a room, on an upper floor")
            }
            RoomKind::Atrium
                if !rect.tiles().any(|pos| floor.offset(-1).is_some_and(|below| self.has_below(below, pos))) =>
            {
                refuse("An atrium opens onto a lower floor, and there is none here")
            }
            RoomKind::Setback if rect.tiles().all(|pos| self.ground(floor, pos).is_none()) => {
                refuse(format!("There is nothing on floor {floor} here to cut away"))
            }
            _ => Ok(rect),
        }
    }

    fn has_below(&self, floor: Floor, pos: TilePos) -> bool {
        self.content.floors.range(..=floor).any(|(&lower, _)| self.ground(lower, pos).is_some())
    }

    pub fn build(&mut self, floor: Floor, rect: TileRect, style: &RoomStyle) -> Outcome {
        let rect = self.room_rect(floor, rect, style.kind)?;
        match style.kind {
            RoomKind::Room => self.room(floor, rect, style.wall.as_str(), style.flooring.as_str()),
            RoomKind::Balcony => self.balcony(floor, rect, style.decking.as_str(), style.wall.as_str()),
            RoomKind::Atrium => self.atrium(floor, rect, style.wall.as_str()),
            RoomKind::Setback => self.cut_away(floor, rect, style.wall.as_str()),
        }
        Ok(())
    }

    /// Its key, or one that puts nothing if the project has none.
    fn railing(&self) -> String {
        self.catalog.part(Part::Railing).map(Key::to_string).unwrap_or_default()
    }

    fn put_wall(&mut self, floor: Floor, pos: TilePos, wall: &str) {
        if !self.is_walled(floor, pos) {
            self.remove(floor, pos, &[Role::Object]);
            self.put(floor, pos, wall);
        }
    }

    /// Builds a room. Walls that are already on its outline stay, with their doors and windows.
    pub fn room(&mut self, floor: Floor, rect: TileRect, wall: &str, flooring: &str) {
        for pos in rect.tiles() {
            let is_inner = rect.grown(-1).contains(pos);
            if is_inner || !self.is_indoor(floor, pos) {
                self.put(floor, pos, flooring);
            }
            if is_inner { self.remove(floor, pos, &[Role::Wall]) } else { self.put_wall(floor, pos, wall) }
        }
    }

    /// Empties an area. Rooms that this leaves open get new walls, of the material that was cut.
    pub fn cut_away(&mut self, floor: Floor, rect: TileRect, fallback: &str) {
        let catalog = self.catalog.clone();
        let cut = rect.tiles().filter_map(|pos| self.tile(floor, Role::Wall, pos)).find(|wall| wall.facade.is_some());
        let wall = cut.and_then(|wall| matching(&catalog, wall, None)).map_or(fallback, |wall| wall.key.as_str());
        rect.tiles().for_each(|pos| self.clear(floor, pos));
        for pos in rect.grown(1).border() {
            if self.is_indoor(floor, pos) && self.tile(floor, Role::Wall, pos).is_none_or(|held| held.facade.is_none())
            {
                self.remove(floor, pos, &[Role::Wall]);
                self.put_wall(floor, pos, wall);
            }
        }
    }

    /// Builds a balcony, and adds a door from the room beside it if there is none.
    pub fn balcony(&mut self, floor: Floor, rect: TileRect, decking: &str, wall: &str) {
        if rect.tiles().any(|pos| self.is_indoor(floor, pos) && !self.is_walled(floor, pos)) {
            self.cut_away(floor, rect, wall);
        }
        let open: Vec<_> = rect.tiles().filter(|&pos| !self.is_walled(floor, pos)).collect();
        open.iter().for_each(|&pos| self.put(floor, pos, decking));
        let railing = self.railing();
        for &pos in &open {
            let is_edge = TileRect::single(pos).grown(1).tiles().any(|near| self.ground(floor, near).is_none());
            self.remove(floor, pos, &[Role::Wall]);
            if is_edge && floor != Floor::STREET {
                self.put(floor, pos, &railing);
            }
        }
        let is_free = |pos| self.tile(floor, Role::Wall, pos).is_none();
        let mut ways: Vec<_> = (open.iter().filter(|&&pos| is_free(pos)))
            .flat_map(|&pos| TilePos::STEPS.map(|step| (pos + step, pos + step.scaled(2))))
            .filter(|&(wall, room)| self.is_walled(floor, wall) && self.is_indoor(floor, room) && is_free(room))
            .collect();
        let is_door = |pos| self.tile(floor, Role::Wall, pos).is_some_and(|wall| wall.feature == Some(Feature::Door));
        ways.sort_by_key(|&(wall, room)| {
            (
                !is_door(wall),
                self.tile(floor, Role::Object, room).is_some(),
                (wall - rect.centre()).corner().length_squared() as i64,
            )
        });
        if let Some(&(wall, _)) = ways.first() {
            self.open_wall(floor, wall, Feature::Door);
        }
    }

    /// Builds an atrium. With no floor above it, it is a light well and gets walls instead of a railing.
    fn atrium(&mut self, floor: Floor, rect: TileRect, wall: &str) {
        let is_covered =
            self.content.floors.range(floor.above()..).any(|(&upper, _)| self.ground(upper, rect.centre()).is_some());
        rect.tiles().for_each(|pos| self.clear(floor, pos));
        let railing = self.railing();
        for pos in rect.grown(1).border() {
            self.put_wall(floor, pos, if is_covered { &railing } else { wall });
        }
    }

    /// Makes a wall a door or a window of its own material, where there is one.
    pub fn open_wall(&mut self, floor: Floor, pos: TilePos, feature: Feature) {
        let catalog = self.catalog.clone();
        if let Some(opening) =
            self.tile(floor, Role::Wall, pos).and_then(|wall| matching(&catalog, wall, Some(feature)))
        {
            self.put_as(Role::Wall, floor, pos, opening.key.as_str(), Orientation::UPRIGHT);
        }
    }

    /// Makes a door a window, or else the wall beside it.
    pub fn close_door(&mut self, floor: Floor, pos: TilePos) {
        let plain = |near| self.tile(floor, Role::Wall, near).filter(|wall| wall.feature.is_none());
        let wall = pos.neighbours().into_iter().find_map(plain).map(|wall| wall.key.clone());
        self.open_wall(floor, pos, Feature::Window);
        let is_door = self.tile(floor, Role::Wall, pos).is_some_and(|tile| tile.feature == Some(Feature::Door));
        if let Some(wall) = wall.filter(|_| is_door) {
            self.put_as(Role::Wall, floor, pos, wall.as_str(), Orientation::UPRIGHT);
        }
    }

    /// The wall on or beside a tile.
    pub fn wall_near(&self, floor: Floor, near: TilePos) -> Option<TilePos> {
        [near].into_iter().chain(near.neighbours()).find(|&pos| self.tile(floor, Role::Wall, pos).is_some())
    }

    /// Whether walls run from a tile both across and down.
    pub fn is_wall_corner(&self, floor: Floor, pos: TilePos) -> bool {
        let [north, east, south, west] = pos.neighbours().map(|pos| self.tile(floor, Role::Wall, pos).is_some());
        (north || south) && (east || west)
    }

    /// What a click of the door or window tool makes of the wall on or beside a tile. A second click closes it again.
    pub fn opening(&self, floor: Floor, near: TilePos, feature: Feature) -> Outcome<(TilePos, Key)> {
        let pos = self.wall_near(floor, near).unwrap_or(near);
        let opens = self.tile(floor, Role::Wall, pos).is_some_and(|wall| wall.feature != Some(feature));
        if opens && self.is_wall_corner(floor, pos) {
            return refuse(format!("A {} cannot go where walls meet", opening_name(feature)));
        }
        Ok((pos, self.toggled_wall(floor, pos, feature)?))
    }

    /// The door or the window for the wall on a tile, or the wall again if it is one already.
    pub fn toggled_wall(&self, floor: Floor, pos: TilePos, feature: Feature) -> Outcome<Key> {
        let what = opening_name(feature);
        let missing = || Refusal(format!("A {what} goes into a wall, and floor {floor} has none here"));
        let wall = self.tile(floor, Role::Wall, pos).ok_or_else(missing)?;
        let wanted = Some(feature).filter(|_| wall.feature != Some(feature));
        match matching(&self.catalog, wall, wanted) {
            Some(tile) => Ok(tile.key.clone()),
            None if wall.low => refuse(format!("{} has no {what}: erase a tile of it for a gap", wall.name)),
            None if wanted.is_none() => {
                refuse("There is no wall to close it with. In Tilesets, put a tile on a wall layer")
            }
            None => refuse(format!("{} has no {what}. In Tilesets, give a tile the feature {feature:?}", wall.name)),
        }
    }

    /// The floors that stairs or a lift on a tile would join, from the bottom up.
    pub fn shaft(&self, floor: Floor, pos: TilePos, reach: Reach) -> Outcome<Vec<Floor>> {
        let can_land = |&floor: &Floor| {
            floor == Floor::STREET
                || [pos].into_iter().chain(pos.neighbours()).any(|near| self.ground(floor, near).is_some())
        };
        let run = |step: i32, most: usize| {
            let onward = std::iter::successors(floor.offset(step), move |floor| floor.offset(step));
            onward.take_while(can_land).take(most).collect::<Vec<_>>()
        };
        let (down, up) = match reach {
            Reach::Up => (0, 1),
            Reach::Down => (1, 0),
            Reach::All => (usize::MAX, usize::MAX),
        };
        let floors: Vec<_> = run(-1, down).into_iter().rev().chain([floor]).chain(run(1, up)).collect();
        if !can_land(&floor) {
            refuse(format!("Floor {floor} has no ground here"))
        } else if floors.len() < 2 {
            let way = ["above", "below", "above or below"][reach as usize];
            refuse(format!("There is no floor {way} to join here. Build one first"))
        } else if let Some(blocked) = floors.iter().find(|&&floor| self.is_walled(floor, pos)) {
            refuse(format!("A wall on floor {blocked} is in the way"))
        } else {
            Ok(floors)
        }
    }

    /// Puts stairs or a lift on each floor that it joins, and opens the way: furniture and railings go, and a hole gets a landing.
    pub fn link(&mut self, floors: &[Floor], pos: TilePos, feature: Feature, orientation: Orientation) -> Outcome {
        let key = with_feature(&self.catalog, feature)?;
        self.link_with(floors, pos, &key, orientation);
        Ok(())
    }

    /// The same with a chosen tile, in place of the project's first.
    pub fn link_with(&mut self, floors: &[Floor], pos: TilePos, key: &Key, orientation: Orientation) {
        for &floor in floors {
            let landing =
                [pos].into_iter().chain(pos.neighbours()).find_map(|near| Some(self.ground(floor, near)?.key.clone()));
            self.remove(floor, pos, &[Role::Wall, Role::Object]);
            if let Some(landing) = landing.filter(|_| floor != Floor::STREET) {
                let ground = self.catalog.layers()[self.catalog.ground_layer()].id.clone();
                self.set(floor, &ground, pos, Some(Cell::tile(landing)));
            }
            let is_railing =
                |work_area: &Self, near| work_area.tile(floor, Role::Wall, near).is_some_and(|wall| wall.low);
            let is_free = |near| self.ground(floor, near).is_some() && self.tile(floor, Role::Wall, near).is_none();
            if !pos.neighbours().into_iter().any(is_free)
                && let Some(gate) = pos.neighbours().into_iter().find(|&near| is_railing(self, near))
            {
                self.remove(floor, gate, &[Role::Wall]);
            }
            self.put_as(Role::Object, floor, pos, key.as_str(), orientation);
        }
    }
}

/// The project's first tile with a feature.
pub fn with_feature(catalog: &Catalog, feature: Feature) -> Outcome<Key> {
    let found = catalog.tiles().find(|(_, tile)| tile.feature == Some(feature));
    found
        .map(|(_, tile)| tile.key.clone())
        .ok_or_else(|| Refusal(format!("No tile of this project has the feature {feature:?}")))
}
