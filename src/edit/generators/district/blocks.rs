//! Finding the blocks that a district's streets leave, and laying some of them or all.

use fastrand::Rng;

use super::designs::Designs;
use super::raster::Mask;
use super::record::{HandWork, Record};
use super::site::{STREET, Site, Skyline};
use super::survey::{Survey, Use};
use crate::edit::outcome::{Outcome, carry_on};
use crate::edit::primitives::districts::{self, checksum};
use crate::world::{DistrictTheme, PrefabId, RoadProfile, StreetPattern, TilePos, TileRect, World, hash};

/// A block with more tiles than this is too large for a square, unless it is the hub of radial streets.
const LARGEST_SQUARE: usize = 560;

/// Some tiles of a district's blocks that have been taken up, and are to be laid.
pub struct Vacancy<'a> {
    pub tiles: &'a Mask,
    pub by_hand: HandWork,
    /// The prefabs that stood there, if others are wanted in their place.
    pub replaced: Vec<PrefabId>,
    /// Whether they are whole blocks, apart from what is locked. Otherwise they are lots.
    pub is_whole: bool,
    /// Whether nothing of the district lies there, not even its levelling.
    pub is_bare: bool,
    pub seed: u64,
}

impl Record {
    pub fn survey(&self, world: &World) -> Outcome<Survey> {
        carry_on(&self.progress)?;
        Survey::of(&self.without_paths(world), self.reach().union(self.blocks.rect()), &self.blocks)
    }

    /// The open land among some tiles, without that of any other district.
    pub fn open_land(&self, world: &World, survey: &Survey, inside: &Mask) -> Mask {
        let mut land = Mask::from_fn(self.reach(), |pos| inside.has(pos) && survey.use_of(pos) == Use::Open);
        for (_, other) in world.districts().filter(|&(id, _)| id != self.id) {
            let Some((rect, frame)) = districts::rect(world, other).zip(districts::frame(world, other.poi)) else {
                continue;
            };
            let transform = districts::contents_frame(other, frame);
            for shift in world.size().shifts(rect, inside.rect()) {
                other.blocks.iter().for_each(|(pos, _)| land.set(transform.tile(pos) + shift, false));
            }
        }
        land
    }

    /// The tiles that may be blocks. A rectangle's outer streets may have moved to join other roads.
    pub fn inside(&self) -> Outcome<Mask> {
        if self.district.layout.is_some() {
            return Ok(self.outline()?.tiles());
        }
        let blocks = self.blocks.tiles().map(TileRect::single).reduce(TileRect::union);
        Ok(Mask::from_fn(blocks.map_or(self.area(), |blocks| blocks.union(self.area().grown(-15))), |_| true))
    }

    /// Works out the blocks and lots of a district that was stored without them.
    pub fn recall_blocks(&mut self, world: &World) -> Outcome {
        if self.district.style.is_none() && self.district.blocks.is_empty() {
            self.blocks = self.open_land(world, &self.survey(world)?, &self.inside()?);
            self.lots = self.standing(world)?.into_iter().map(|(instance, _)| instance.rect).collect();
        }
        Ok(())
    }

    fn skyline(&self) -> Skyline {
        self.district.layout.as_ref().map_or_else(Skyline::default, |layout| Skyline {
            centre: self.frame.point(layout.centre),
            radius: layout.outline.iter().map(|point| point.distance(layout.centre)).fold(0.0, f64::max),
            falloff: layout.falloff,
        })
    }

    /// Lays some tiles, and returns what the user should know.
    pub fn fill(
        &mut self,
        world: &mut World,
        theme: &DistrictTheme,
        survey: &Survey,
        vacancy: Vacancy,
    ) -> Outcome<Vec<String>> {
        let Vacancy { tiles, by_hand, replaced, is_whole, is_bare, seed } = vacancy;
        let plan = self.district.plan;
        self.drop_unused_briefs(world);
        let mut designs = Designs::new(world, theme, plan, self.blocks.tiles().count())?;
        designs.made.clone_from(&self.district.briefs);
        let planned = designs.briefs();
        designs.replace(world, theme, &replaced, seed);

        let mut free = tiles.clone();
        by_hand.tiles().for_each(|pos| free.set(pos, false));
        let own = self.laid.floors.get(&STREET).map(|street| street.placements.clone()).unwrap_or_default();
        for instance in world
            .instances_in(tiles.rect().grown(1))?
            .iter()
            .filter(|instance| !instance.is_poi && instance.floor == STREET)
        {
            // Another building may have a door on any side.
            let is_own = instance.path.iter().any(|id| own.contains_key(id));
            free.fill(instance.rect.grown(i32::from(!is_own)), false);
        }

        let skyline = self.skyline();
        let radial = self.district.layout.as_ref().filter(|layout| layout.pattern == StreetPattern::Radial);
        let hub = radial.map(|layout| TilePos::under(self.frame.point(layout.lattice.origin)));
        let corner = self.area().min;
        let mut blocks = self.blocks.parts();
        blocks.retain(|block| block.tiles().any(|pos| tiles.has(pos)));
        // The tallest designs go first, and so belong in the middle.
        blocks.sort_by_key(|block| (block.rect().centre().centre().distance(skyline.centre) * skyline.falloff) as i32);
        let mut lots = std::mem::take(&mut self.lots);
        let footpath = theme.park.footpath.as_ref().filter(|_| self.district.layout.is_some());
        let profile = footpath.map(|key| world.get::<RoadProfile>(key.clone())).transpose()?.flatten().cloned();
        let mut paths = Vec::new();
        let progress = self.progress.clone();
        self.lay_on(world, tiles, is_bare, |world, work_area| {
            for block in &blocks {
                carry_on(&progress)?;
                let area = block.only(|pos| tiles.has(pos));
                let first = area.tiles().next().unwrap_or_default();
                let mut site = Site {
                    rng: Rng::with_seed(hash::at(seed, first - corner)),
                    free: area.only(|pos| free.has(pos)),
                    world,
                    work_area,
                    designs: &mut designs,
                    survey,
                    theme,
                    plan,
                    skyline,
                    block,
                    area,
                    lots: &mut lots,
                    footpath: profile.as_deref(),
                    paths: &mut paths,
                };
                site.lay(is_whole, hub.is_some_and(|hub| block.has(hub)), blocks.len() >= 4)?;
            }
            Ok(())
        })?;
        self.lots = lots;
        footpath.map_or(Ok(()), |style| self.lay_paths(world, style, paths))?;
        by_hand.put_back(world)?;
        for id in designs.fresh {
            self.district.designs.insert(id, checksum(world, id)?);
        }
        self.district.briefs = designs.made.into_iter().filter(|(brief, _)| planned.contains(brief)).collect();
        Ok(designs.notes.into_iter().collect())
    }

    /// A design that has been edited or deleted is not placed again.
    fn drop_unused_briefs(&mut self, world: &World) {
        let designs = &self.district.designs;
        self.district.briefs.retain(|_, id| designs.get(id).is_some_and(|&made| checksum(world, *id) == Ok(made)));
    }
}

impl Site<'_> {
    /// A block is left open by chance only `among_many`, so that a small district always has buildings.
    fn lay(&mut self, is_whole: bool, is_hub: bool, among_many: bool) -> Outcome {
        let theme = self.theme;
        let size = self.block.tiles().count();
        let is_vacant = is_whole && self.free == *self.block;
        let [park, square] =
            [theme.parks, theme.squares].map(|share| self.rng.f64() < share && is_vacant && among_many);
        let is_square = is_hub && is_vacant && size <= 2 * LARGEST_SQUARE || square && size <= LARGEST_SQUARE;
        self.prepare_ground();
        match theme.courts.first() {
            Some(court) if is_square => self.lay_square(court),
            _ if theme.parks >= 1.0 || park => self.lay_park(is_whole)?,
            court => {
                let is_built = self.build_lots(is_whole)?;
                match court.filter(|_| !is_built && is_vacant && (50..=LARGEST_SQUARE).contains(&size)) {
                    Some(court) => self.lay_square(court),
                    None => self.use_leftovers(),
                }
            }
        }
        if is_whole {
            self.bring_to_life();
        }
        Ok(())
    }
}
