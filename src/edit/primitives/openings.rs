//! Doors and windows, in walls that are stored and in those that a road lays.

use super::buildings;
use super::paint::Surface;
use super::work_area::WorkArea;
use crate::edit::outcome::{Outcome, refuse};
use crate::world::{Cell, Feature, Floor, Key, Orientation, RoadCover, Role, TilePos, TileRect, World};

impl Surface<'_> {
    /// The stored tiles of an area, with the walls that its roads lay. Also the cells on which a road has something standing.
    fn with_drawn_walls(self, world: &World, area: TileRect) -> Outcome<(WorkArea, Vec<TilePos>)> {
        let mut work_area = self.read(world, &[area])?;
        let is_outdoors = self.floor == Floor::STREET && self.scope.is_none_or(|scope| scope.is_poi());
        let covers = if is_outdoors { world.road_cover(area)? } else { Vec::new() };
        let drawn =
            Vec::from_iter(covers.into_iter().filter(|&(_, cover)| cover == RoadCover::Standing).map(|(pos, _)| pos));
        let catalog = world.catalog();
        for chunk_pos in area.chunks().filter(|_| !drawn.is_empty()) {
            let chunk = world.undecorated().street_without_buildings(chunk_pos)?;
            for &pos in drawn.iter().filter(|pos| pos.chunk() == chunk_pos) {
                for layer in catalog.layers_with(Role::Wall) {
                    let tile = chunk.floor(self.floor).and_then(|street| street.tile(layer, pos.local()));
                    let cell = tile.map(|tile| Cell::tile(catalog.tile(tile.id).key.clone()));
                    work_area.set(self.floor, &catalog.layers()[layer].id, pos, cell);
                }
            }
        }
        Ok((work_area, drawn))
    }

    /// What a click of the door or window tool makes of the wall on or beside a tile, and whether a road lays that wall.
    pub fn opening_tiles(self, world: &World, near: TilePos, feature: Feature) -> Outcome<(Vec<(TilePos, Key)>, bool)> {
        let floor = self.floor;
        let (walls, drawn) = self.with_drawn_walls(world, TileRect::single(near).grown(3))?;
        let Some(pos) = walls.wall_near(floor, near).filter(|pos| drawn.contains(pos)) else {
            return Ok((vec![walls.opening(floor, near, feature)?], false));
        };
        let has_feature = |pos| walls.tile(floor, Role::Wall, pos).is_some_and(|wall| wall.feature == Some(feature));
        let is_alike = |&next: &TilePos| {
            drawn.contains(&next)
                && walls.tile(floor, Role::Wall, next).is_some()
                && has_feature(next) == has_feature(pos)
        };
        let beside = Vec::from_iter(pos.neighbours().into_iter().filter(is_alike));
        let cells = match beside.iter().find(|&&next| !walls.is_wall_corner(floor, next)) {
            _ if feature != Feature::Door || !walls.is_wall_corner(floor, pos) => vec![pos],
            Some(&straight) if !has_feature(pos) => vec![straight],
            // A slanting wall is all corners, each open to one side, so a way through it takes two.
            _ => [pos].into_iter().chain(beside.into_iter().find(|&next| walls.is_wall_corner(floor, next))).collect(),
        };
        let toggled = cells.into_iter().map(|pos| Ok((pos, walls.toggled_wall(floor, pos, feature)?)));
        Ok((toggled.collect::<Outcome<_>>()?, true))
    }

    /// Makes the wall on or beside a tile a door or a window, or a wall again.
    pub fn opening(self, world: &mut World, near: TilePos, feature: Feature) -> Outcome {
        let (tiles, is_drawn) = self.opening_tiles(world, near, feature)?;
        if !is_drawn {
            return self.put_walls(world, TileRect::single(near).grown(2), tiles);
        }
        for (pos, key) in tiles {
            let cell = [TileRect::single(pos)];
            // A wall that was painted here would stay behind when the road moves.
            self.rework(world, &cell, |work_area| {
                work_area.remove(self.floor, pos, &[Role::Wall]);
                Ok(())
            })?;
            if world.catalog().tile_by_key(key.as_str()).is_some_and(|tile| tile.feature == Some(feature)) {
                self.paint(world, &cell, &key, Orientation::UPRIGHT)?;
            }
        }
        Ok(())
    }

    fn put_walls(self, world: &mut World, area: TileRect, tiles: Vec<(TilePos, Key)>) -> Outcome {
        self.rework(world, &[area], |work_area| {
            for (pos, key) in tiles {
                work_area.put_as(Role::Wall, self.floor, pos, key.as_str(), Orientation::UPRIGHT);
            }
            Ok(())
        })
    }

    /// The tiles of a run of wall that take a row of windows: every other one, and none where walls meet.
    pub fn window_row(self, world: &World, from: TilePos, to: TilePos) -> Outcome<Vec<(TilePos, Key)>> {
        let run = TileRect::spanning(from, to);
        buildings::check_loose(run)?;
        let (work_area, _) = self.with_drawn_walls(world, run.grown(2))?;
        let is_outer = |pos: TilePos| {
            let indoors = pos.neighbours().map(|near| work_area.is_indoor(self.floor, near));
            work_area.is_walled(self.floor, pos) && indoors.contains(&true) && indoors.contains(&false)
        };
        let is_plain = |pos| {
            work_area
                .tile(self.floor, Role::Wall, pos)
                .is_some_and(|wall| wall.feature.is_none() && (wall.facade.is_some() || is_outer(pos)))
        };
        let spots = run.tiles().filter(|&pos| (pos.x - from.x + pos.y - from.y) % 2 == 0 && is_plain(pos));
        Ok(spots.filter_map(|pos| work_area.opening(self.floor, pos, Feature::Window).ok()).collect())
    }

    pub fn windows(self, world: &mut World, from: TilePos, to: TilePos) -> Outcome {
        let row = self.window_row(world, from, to)?;
        if row.is_empty() {
            return refuse(format!("Floor {} has no outer wall there to put windows in", self.floor));
        }
        self.put_walls(world, TileRect::spanning(from, to).grown(1), row)
    }
}
