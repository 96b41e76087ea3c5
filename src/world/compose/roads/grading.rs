//! The heights of roads and rivers, and the slopes from them to the land.

use super::land::cell_at;
use super::layout::{GRADING_REACH, Layout};
use super::stations::Station;
use crate::world::compose::chunk::{Chunk, index};
use crate::world::documents::RoadPurpose;
use crate::world::error::LoadError;
use crate::world::geometry::{Floor, Height, TilePos, TileRect};
use crate::world::roads::PlacedRoad;

/// Further than any two heights are apart.
const FAR: i32 = 100;

/// A height for some of the cells of an area.
struct Heights {
    area: TileRect,
    cells: Vec<Option<i32>>,
}

impl Heights {
    fn new(area: TileRect) -> Self {
        Self { area, cells: vec![None; (area.size().width * area.size().height) as usize] }
    }

    fn place(&self, cell: TilePos) -> usize {
        ((cell.y - self.area.min.y) * self.area.size().width + cell.x - self.area.min.x) as usize
    }

    /// For each cell, the least of `sign` times a height plus the steps to that height's cell.
    fn spread(&self, sign: i32) -> Vec<i32> {
        let mut limits = Vec::from_iter(self.cells.iter().map(|height| height.map_or(FAR, |height| sign * height)));
        let width = self.area.size().width as usize;
        // One pass each way reaches every cell by its shortest path.
        for _ in 0..2 {
            for place in 0..limits.len() {
                let column = place % width;
                let mut nearest = if column > 0 { limits[place - 1] } else { FAR };
                if let Some(above) = place.checked_sub(width) {
                    let row = &limits[above - column.min(1)..=above + usize::from(column + 1 < width)];
                    nearest = row.iter().copied().fold(nearest, i32::min);
                }
                limits[place] = limits[place].min(nearest + 1);
            }
            limits.reverse();
        }
        limits
    }

    /// For each cell, the lowest and highest that it can be with no cliff between it and these heights.
    fn slopes(&self) -> Vec<(i32, i32)> {
        if self.cells.iter().all(Option::is_none) {
            return vec![(-FAR, FAR); self.cells.len()];
        }
        self.spread(-1).into_iter().map(|lowest| -lowest).zip(self.spread(1)).collect()
    }

    /// For each cell within a distance of a road, the place along it that is nearest, and how near.
    fn nearest(&self, road: &PlacedRoad, distance: f64) -> Vec<Option<(f64, f64)>> {
        let mut found = vec![None::<(f64, f64)>; self.cells.len()];
        road.line.visit_near(self.area, distance, |cell, place| {
            let held = &mut found[self.place(cell)];
            if held.is_none_or(|(_, distance)| place.distance < distance) {
                *held = Some((place.along, place.distance));
            }
        });
        found
    }
}

impl Layout<'_> {
    /// Water is level from bank to bank. Where two rivers meet, it has the lower level.
    fn water_levels(&self, area: TileRect) -> Heights {
        let mut levels = Heights::new(area);
        for (river, _) in self.roads.iter().filter(|(road, _)| road.style.purpose == RoadPurpose::Water) {
            for (place, nearest) in levels.nearest(river, river.level_half_width()).into_iter().enumerate() {
                let Some((along, _)) = nearest else { continue };
                let level = river.level_at(along).steps();
                levels.cells[place] = Some(levels.cells[place].map_or(level, |other| other.min(level)));
            }
        }
        levels
    }

    fn height_at(&self, road: &PlacedRoad, station: &Station) -> Result<i32, LoadError> {
        let smooth = self.land.smooth_height(cell_at(road.line.point_at(station.along)))?;
        Ok(smooth.max(station.water.map_or(0, |water| water + 1)).min(Height::MAX.steps()))
    }

    /// A road is level from side to side, and no two neighbouring cells of any roads are more than a step apart.
    fn road_levels(&self, area: TileRect) -> Result<Heights, LoadError> {
        let mut levels = Heights::new(area);
        let mut owners = vec![None; levels.cells.len()];
        for (road, stations) in self.roads.iter().filter(|(road, _)| road.style.purpose != RoadPurpose::Water) {
            let has_bridge = road.style.deck.is_some() && stations.iter().any(|station| station.water.is_some());
            if !road.style.graded && !has_bridge {
                continue;
            }
            let heights =
                stations.iter().map(|station| self.height_at(road, station)).collect::<Result<Vec<_>, _>>()?;
            for (place, nearest) in levels.nearest(road, road.level_half_width()).into_iter().enumerate() {
                let Some((along, distance)) = nearest else { continue };
                let station =
                    stations.partition_point(|station| station.along < along - 0.5).min(stations.len().max(1) - 1);
                let claim = Some((distance > road.outer_half_width(), std::cmp::Reverse(road.style.purpose), distance));
                let is_levelled =
                    stations.get(station).is_some_and(|station| road.style.graded || station.water.is_some());
                if is_levelled && (owners[place].is_none() || claim < owners[place]) {
                    owners[place] = claim;
                    levels.cells[place] = Some(heights[station]);
                }
            }
        }
        if levels.cells.iter().any(Option::is_some) {
            let highest = levels.spread(1);
            levels.cells.iter_mut().zip(highest).for_each(|(level, highest)| *level = level.map(|_| highest));
        }
        Ok(levels)
    }

    /// Whether there is no river, and the roads and the land are all at one height already, as in most of a town.
    fn is_flat(&self, chunk: &Chunk, area: TileRect) -> Result<bool, LoadError> {
        let level = chunk.height(area.min);
        if self.roads.iter().any(|(road, _)| road.style.purpose == RoadPurpose::Water)
            || area.tiles().any(|cell| chunk.height(cell) != level)
        {
            return Ok(false);
        }
        for (road, stations) in &self.roads {
            for station in stations {
                if self.height_at(road, station)? != level.steps() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Changes the heights of a chunk whose buildings have been levelled. Those keep their floors and their slopes.
    pub fn grade(&self, chunk: &mut Chunk) -> Result<(), LoadError> {
        let graded = self.area.intersection(Chunk::WITH_APRON);
        if self.is_flat(chunk, graded)? {
            return Ok(());
        }
        let water = self.water_levels(graded.grown(GRADING_REACH));
        let roads = self.road_levels(water.area)?;
        let [banks, slopes] = [&water, &roads].map(Heights::slopes);
        let Some(street) = chunk.floors.get(&Floor::STREET) else { return Ok(()) };
        let buildings = chunk.instances.iter().filter(|instance| !instance.is_poi && instance.floor == Floor::STREET);
        let buildings = Vec::from_iter(
            buildings
                .filter_map(|building| Some((building.rect.moved(TilePos::ZERO - self.land.origin), building.base?))),
        );
        for (cell, stored) in graded.tiles().filter_map(|cell| Some((cell, index(cell)?))) {
            let place = water.place(cell);
            let within = |height: i32, (lowest, highest): (i32, i32)| height.max(lowest).min(highest);
            let before = chunk.heights.get(stored).steps();
            let is_water = self.land.is_water(street.layers[self.land.catalog.ground_layer()].get(stored).id);
            let mut height = water.cells[place].unwrap_or(if is_water { before } else { within(before, banks[place]) });
            // A painted road crosses a river at its own height.
            if height != before && self.kept_road(cell, self.land.ground(cell)?, None)?.is_some() {
                height = before;
            }
            if !is_water {
                height = roads.cells[place].unwrap_or(within(height, slopes[place]));
            }
            if height == before || buildings.iter().any(|(rect, _)| rect.contains(cell)) {
                continue;
            }
            for (rect, base) in buildings.iter().filter(|_| !is_water) {
                height = within(height, (base.steps() - rect.distance(cell), base.steps() + rect.distance(cell)));
            }
            chunk.heights.set(stored, Height::clamped(height));
        }
        Ok(())
    }
}
