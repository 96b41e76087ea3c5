//! The roads of one chunk, worked out from their centre lines.

use super::bands::{Bands, Ground, Part};
use super::course::Course;
use super::fittings::{Fitting, Fittings, Footing, JUNCTION_REACH, approach};
use super::land::{Land, PaintedRoad};
use super::mouths::{Mouth, Stretch};
use super::recall::Recall;
use super::stations::Station;
use crate::world::compose::chunk::Tile;
use crate::world::compose::instance::Instance;
use crate::world::compose::road_art::Band;
use crate::world::compose::site::Site;
use crate::world::definitions::TileId;
use crate::world::documents::RoadPurpose;
use crate::world::error::LoadError;
use crate::world::geometry::{TilePos, TileRect, polygon};
use crate::world::ids::PrefabId;
use crate::world::roads::PlacedRoad;
use crate::world::state::World;

/// How far beyond a cell the height of a road can follow another's, and then slope the land: four tiles for each.
pub const GRADING_REACH: i32 = 8;

/// What a road puts on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoadCover {
    /// The surface of a street or a path, with any median or island.
    Surface,
    /// A pavement, a verge, a bank or the side of a bridge.
    Side,
    /// The water of a river.
    Water,
    /// A wall, a fence or a tree, on ground that no road lays.
    Standing,
}

/// All positions are relative to the chunk's corner.
pub struct Layout<'a> {
    pub(super) land: Land<'a>,
    /// The cells that it is worked out for.
    pub(super) area: TileRect,
    /// The roads that can change those cells, with what each meets.
    pub(super) roads: Vec<(PlacedRoad, Vec<Station>)>,
    pub(super) mouths: Vec<Mouth>,
    /// Row by row.
    grounds: Vec<Option<Ground>>,
    pub(super) bands: Vec<Band>,
    pub(super) fittings: Fittings,
    /// The cells whose art a band or a strip stands for, as a layer and a cell, with the tile if it was put there.
    pub(super) smooth: Vec<(usize, TilePos, Option<Tile>)>,
    pub(super) world: &'a World,
}

impl<'a> Layout<'a> {
    /// Works out an area of the world, counted from `origin`. It is `None` if no road is near.
    pub fn of(
        world: &'a World,
        area: TileRect,
        origin: TilePos,
        is_included: &dyn Fn(&Instance) -> bool,
        recall: Option<Recall>,
    ) -> Result<Option<Self>, LoadError> {
        Self::on(world, area, origin, recall, |seen, placed| {
            let mut pois = world.poi_instances_in(seen)?;
            pois.retain(is_included);
            let is_shown =
                |id| world.poi(id).is_some_and(|poi| !poi.dynamic) || pois.iter().any(|poi| poi.path[0] == id);
            placed.retain(|road| road.road.poi.is_none_or(is_shown));
            world.site_with(seen, &pois)
        })
    }

    /// The same for a prefab by itself, in a world whose roads are in the prefab's tiles.
    pub fn of_prefab(
        world: &'a World,
        prefab: PrefabId,
        area: TileRect,
        origin: TilePos,
    ) -> Result<Option<Self>, LoadError> {
        Self::on(world, area, origin, None, |_, _| world.site_of(prefab))
    }

    /// `site` gives the land of an area, and takes out the roads that are not on it.
    fn on(
        world: &'a World,
        area: TileRect,
        origin: TilePos,
        recall: Option<Recall>,
        site: impl FnOnce(TileRect, &mut Vec<PlacedRoad>) -> Result<Site<'a>, LoadError>,
    ) -> Result<Option<Self>, LoadError> {
        let near = world.roads_in(area.grown(GRADING_REACH));
        let Some(reach) = near.iter().map(PlacedRoad::reach).max() else { return Ok(None) };
        // A road is surveyed past the area, and looks sideways from there.
        let surveyed_area = area.grown(JUNCTION_REACH + reach / 2);
        let seen = surveyed_area.grown(2 * reach);
        let mut placed = world.roads_in(seen);
        let land = Land::new(site(seen.grown(16), &mut placed)?, world.catalog(), origin);
        recall.inspect(|recall| recall.swap_terrain(&land));
        let courses = placed.iter().map(|road| Course::new(world, road, seen, &land));
        let mut courses = courses.collect::<Result<Vec<_>, _>>()?;
        courses.sort_by(Course::compare);

        let [area, surveyed_area] = [area, surveyed_area].map(|rect| rect.moved(TilePos::ZERO - origin));
        let mut bands = Bands::new(world);
        let mut fittings = Fittings::default();
        let mut roads = Vec::new();
        let mut mouths = Vec::<Mouth>::new();
        for course in
            courses.iter().filter(|course| course.road.areas().any(|part| part.intersects(area.grown(GRADING_REACH))))
        {
            let surveyed = course.survey(surveyed_area, &courses, |places, near| {
                let survey = || places.iter().map(|&(along, _)| course.station(along, near, &land)).collect();
                match recall {
                    Some(recall) => recall.stations((world.land_version(), origin), (course, near), places, survey),
                    None => survey(),
                }
            })?;
            bands.add(&surveyed, area);
            fittings.add(&surveyed, world.catalog());
            // An arm holds the corner, the crossing and the stop line.
            for mouth in surveyed.mouths(&courses, &land, approach(course) as i32 + 1)? {
                if mouths.iter().all(|known| known.tiles != mouth.tiles) {
                    fittings.add_mouth(&mouth, world.catalog());
                    mouths.push(mouth);
                }
            }
            roads.push((course.road.clone(), surveyed.stations));
        }
        Stretch::all(&mouths).iter().for_each(|stretch| bands.add_stretch(stretch));
        fittings.cells.retain(|fitting| area.contains(fitting.cell));
        let (grounds, bands) = bands.finish(area);
        Ok(Some(Self { land, area, roads, mouths, grounds, bands, fittings, smooth: Vec::new(), world }))
    }

    /// Gives back what it took from a [`Recall`], with the terrain that it has generated since.
    pub fn remember(&self, recall: Recall) {
        recall.swap_terrain(&self.land);
    }

    /// The uppermost band on a cell of its area.
    pub(super) fn ground(&self, cell: TilePos) -> Option<Ground> {
        let within = cell - self.area.min;
        self.grounds[(within.y * self.area.size().width + within.x) as usize]
    }

    /// The roundabouts whose centre lines enclose a cell.
    pub(super) fn islands_at(&self, cell: TilePos) -> impl Iterator<Item = &PlacedRoad> {
        let roads = self.roads.iter().map(|(road, _)| road);
        roads.filter(move |road| road.has_island() && polygon::contains(road.line.vertices(), cell.centre()))
    }

    /// The painted road that a cell belongs to, if that stays as it is under a band or a fitting of some purpose.
    pub(super) fn kept_road(
        &self,
        cell: TilePos,
        beneath: TileId,
        ground: Option<Ground>,
    ) -> Result<Option<PaintedRoad>, LoadError> {
        // A street opens a painted road's verge, but one of another surface stops at the kerb.
        let is_paved = |ground: Ground| {
            ground.purpose == RoadPurpose::Traffic && (ground.tile == beneath || !self.land.is_carriageway(beneath))
        };
        if ground.is_some_and(is_paved) {
            return Ok(None);
        }
        Ok(self.land.painted_road(cell, beneath)?.filter(|_| self.islands_at(cell).next().is_none()))
    }

    /// Whether the roads and the land leave room for a fitting.
    pub(super) fn has_room(&self, fitting: &Fitting) -> Result<bool, LoadError> {
        let ground = self.ground(fitting.cell);
        let beneath = self.land.ground(fitting.cell)?;
        let is_at_sea = fitting.purpose == RoadPurpose::Water && self.land.is_water(beneath);
        if is_at_sea || self.kept_road(fitting.cell, beneath, ground)?.is_some() {
            return Ok(false);
        }
        let Some(ground) = ground else {
            let is_rail = fitting.is_in_strip && fitting.purpose >= RoadPurpose::Walking;
            return Ok(fitting.footing != Footing::Surface && (is_rail || !self.land.is_water(beneath)));
        };
        Ok(match fitting.footing {
            _ if ground.purpose > fitting.purpose => false,
            Footing::Surface => ground.purpose == fitting.purpose && ground.part == Part::Surface,
            Footing::Beside => ground.part < Part::Surface,
            Footing::Anywhere => !ground.is_carriageway(),
        })
    }
}

impl World {
    /// The tiles of an area on which roads put something, whatever is painted or built over them.
    pub fn road_cover(&self, area: TileRect) -> Result<Vec<(TilePos, RoadCover)>, LoadError> {
        let mut found = Vec::new();
        for chunk in area.chunks() {
            let Some(layout) = Layout::of(self, chunk.rect().intersection(area), chunk.origin(), &|_| true, None)?
            else {
                continue;
            };
            let mut cells = std::collections::BTreeMap::new();
            for fitting in &layout.fittings.cells {
                cells.extend(layout.has_room(fitting)?.then_some((fitting.cell, RoadCover::Standing)));
            }
            for (cell, ground) in layout.area.tiles().filter_map(|cell| Some((cell, layout.ground(cell)?))) {
                let cover = match ground.part {
                    _ if ground.is_water() => RoadCover::Water,
                    Part::Side(_) | Part::Deck => RoadCover::Side,
                    _ => RoadCover::Surface,
                };
                cells.insert(cell, cover);
            }
            found.extend(cells.into_iter().map(|(cell, cover)| (cell + chunk.origin(), cover)));
        }
        Ok(found)
    }
}
