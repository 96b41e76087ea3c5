//! Laying, changing and removing a whole district.

use std::sync::Arc;

use glam::DVec2;

use super::blocks::Vacancy;
use super::outline::Outline;
use super::painted::Painter;
use super::parts::keeping;
use super::raster::Mask;
use super::record::{HandWork, Record};
use super::survey::Use;
use super::{patterns, streets};
use crate::edit::generators::land::Land;
use crate::edit::generators::roads::{Materials, Network};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::store::{self, random_bits};
use crate::edit::primitives::{buildings, districts};
use crate::progress::Progress;
use crate::world::{
    CentreLine, District, DistrictId, DistrictPlan, DistrictTheme, Key, Layout, StreetPattern, TilePos, TileRect,
    Transform, World, polygon,
};

/// Neighbours may overlap by this many tiles, so that they can share a street.
const OVERLAP: f32 = 12.0;

/// What to lay a district from, in the world's tiles. What is left out stays as it is, or has its usual value.
#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    pub outline: Option<Vec<DVec2>>,
    pub style: Option<Key>,
    pub pattern: Option<StreetPattern>,
    /// Of the blocks' long sides, clockwise from east.
    pub degrees: Option<f64>,
    pub open_edge: Option<bool>,
    pub centre: Option<DVec2>,
    pub falloff: Option<f64>,
    pub density: Option<f32>,
    pub storeys: Option<(i32, i32)>,
    pub seed: Option<u64>,
}

/// Refuses an outline that a district cannot have. The district `moving` does not count as an obstacle.
pub fn check(world: &World, outline: &Outline, moving: Option<DistrictId>) -> Outcome {
    let bounds = outline.bounds();
    let size = bounds.grown(District::MARGIN).size();
    let whole = world.size().tiles();
    if size.width > whole.width || size.height > whole.height {
        return refuse("It would wrap round the world and meet itself");
    }
    let is_near =
        |other: &District| districts::rect(world, other).is_some_and(|rect| world.size().overlaps(rect, bounds));
    let mut core = None;
    for (_, other) in world.districts().filter(|&(id, other)| Some(id) != moving && is_near(other)) {
        let theirs = districts::outline_near(world, other, bounds.centre()).unwrap_or_default();
        let core: &Mask = core.get_or_insert_with(|| {
            let depths = outline.tiles().depths();
            let deepest = depths.rect().tiles().filter_map(|pos| depths.get(pos)).fold(0.0, f32::max);
            // A narrow outline is judged by its middle.
            Mask::from_fn(bounds, |pos| depths.get(pos).is_some_and(|depth| depth > OVERLAP.min(deepest - 1.0)))
        });
        let theirs = Outline::new(&theirs)?.tiles();
        if core.tiles().any(|pos| theirs.has(pos)) {
            return refuse(format!("It would cover {}. Click that one to re-roll or remove it", other.name));
        }
    }
    Ok(())
}

fn theme(world: &World, key: &Key) -> Outcome<Arc<DistrictTheme>> {
    let theme = world.get::<DistrictTheme>(key.clone())?.cloned();
    theme.ok_or_else(|| Refusal(format!("The district style {key} is missing. Choose another for the district")))
}

/// A district with nothing laid yet. It belongs to a POI that holds `held`.
fn begin(world: &World, area: TileRect, held: TileRect, name: Option<&str>) -> Outcome<Record> {
    let poi = buildings::enclosing_poi(world, held);
    let own = poi.as_ref().map_or(area.moved(world.size().wrap(area.min) - area.min), |poi| {
        districts::frame_in(poi).inverse().rect(poi.on_own_lap(world, area))
    });
    let taken = world.districts().map(|(_, other)| other.name.as_str());
    let name = name.map_or_else(|| store::unused_name("District", taken), str::to_owned);
    let district = District::new(name, poi.map(|poi| poi.id()), own);
    Record::of(world, DistrictId::from_bits(random_bits()), district)
}

/// Lays a rectangle with a painted grid of streets. Returns what the user should know too.
pub fn lay_rectangle(
    world: &mut World,
    area: TileRect,
    plan: DistrictPlan,
    name: Option<&str>,
    progress: &Progress,
) -> Outcome<(DistrictId, Vec<String>)> {
    if !District::SIDES.contains(&area.size().width) || !District::SIDES.contains(&area.size().height) {
        return refuse(format!(
            "A district is {} to {} tiles on a side",
            District::SIDES.start(),
            District::SIDES.end()
        ));
    }
    check(world, &Outline::new(&polygon::corners(area))?, None)?;
    let mut record = begin(world, area, area, name)?.stopped_by(progress);
    record.district.style = Some(districts::stock_style(world, plan.style)?);
    record.district.plan = plan;
    record.district.street_seed = plan.seed;
    Ok((record.id, record.lay_all(world, HandWork::default())?))
}

/// Lays a district whose streets are roads. Returns what the user should know too.
pub fn lay(
    world: &mut World,
    outline: &Outline,
    style: &Key,
    settings: &Settings,
    name: Option<&str>,
    progress: &Progress,
) -> Outcome<(DistrictId, Vec<String>)> {
    check(world, outline, None)?;
    // The street along its edge must lie in the POI too, to move with it.
    let mut record = begin(world, outline.bounds(), outline.bounds().grown(1), name)?.stopped_by(progress);
    record.district.plan.storeys = theme(world, style)?.storeys;
    record.district.plan.seed = 0;
    let settings = Settings { outline: Some(outline.points().into()), style: Some(style.clone()), ..settings.clone() };
    record.take_settings(world, &settings, true)?;
    Ok((record.id, record.lay_all(world, HandWork::default())?))
}

/// The courses of the streets that an outline would have on open land, for a preview.
pub fn sketch(world: &World, outline: &Outline, style: &Key, settings: &Settings) -> Outcome<Vec<Vec<DVec2>>> {
    // Finding the middle is slow, and only rings need it.
    let centre = (settings.pattern != Some(StreetPattern::Radial)).then_some(DVec2::ZERO);
    let layout = fitted(outline, &*theme(world, style)?, &Settings { centre, ..settings.clone() });
    let lines = patterns::lines(&layout, outline, settings.seed.unwrap_or(0));
    let inside = outline.tiles();
    let mut courses = Vec::new();
    for course in lines.iter().filter_map(|line| CentreLine::through(&line.points, line.is_curved)) {
        let points = Vec::from_iter((0..course.length() as i32 / 2).map(|step| course.point_at(f64::from(step * 2))));
        let runs = points.split(|&point| !inside.has_all(TileRect::single(TilePos::under(point)).grown(1)));
        courses.extend(runs.filter(|run| run.len() > 5).map(Vec::from));
    }
    Ok(courses)
}

/// A layout without streets. The outline and the settings are in the same tiles.
fn fitted(outline: &Outline, theme: &DistrictTheme, settings: &Settings) -> Layout {
    let pattern = settings.pattern.unwrap_or_default();
    let centre = settings.centre.unwrap_or_else(|| outline.middle());
    let degrees = settings.degrees.unwrap_or_else(|| outline.grain());
    Layout {
        outline: outline.points().into(),
        pattern,
        open_edge: settings.open_edge.unwrap_or(false),
        centre,
        falloff: settings.falloff.unwrap_or(0.0),
        lattice: patterns::fit(outline, pattern, degrees, centre, theme.block),
        streets: Default::default(),
        paths: Default::default(),
    }
}

/// Changes a district's settings. A new outline alone lays only the blocks that it touches again, and anything else
/// lays them all. Returns what the user should know.
pub fn change(world: &mut World, id: DistrictId, settings: &Settings, progress: &Progress) -> Outcome<Vec<String>> {
    let mut record = Record::find(world, id)?.stopped_by(progress);
    if let Some(points) = &settings.outline {
        check(world, &Outline::new(points)?, Some(id))?;
    }
    let is_outline_alone = *settings == Settings { outline: settings.outline.clone(), ..Settings::default() };
    if let Some(layout) = record.district.layout.as_ref().filter(|_| is_outline_alone) {
        let earlier = Outline::new(&layout.outline)?;
        let theme = record.theme(world)?;
        record.take_settings(world, settings, false)?;
        record.lay_streets(world, &theme, Some(earlier))?;
        record.relay_changed_blocks(world, &theme, |_| true)?;
        return record.store(world).map(|()| Vec::new());
    }
    let by_hand = record.take_up_all(world)?;
    let kept = by_hand.buildings;
    let is_untouched = by_hand.is_empty() && !record.has_locks() && !record.has_edited_streets(world);
    record.take_settings(world, settings, is_untouched)?;
    let done = format!("Laid again from seed {}{}", record.district.plan.seed, keeping(kept));
    Ok([vec![done], record.lay_all(world, by_hand)?].concat())
}

/// Takes away all that a district laid, apart from what was edited or locked.
pub fn remove(world: &mut World, id: DistrictId) -> Outcome {
    let mut record = Record::find(world, id)?;
    record.take_up_all(world)?.put_back(world)?;
    record.remove_streets(world)?;
    districts::forget(world, id)
}

impl Record {
    pub fn theme(&self, world: &World) -> Outcome<Arc<DistrictTheme>> {
        theme(world, &districts::style_of(world, &self.district)?)
    }

    /// A painted grid stays while anything is locked, since a new one could not keep clear of that.
    fn repaints_streets(&self) -> bool {
        self.district.layout.is_none() && !self.has_locks()
    }

    fn take_up_all(&mut self, world: &mut World) -> Outcome<HandWork> {
        let covered = if self.repaints_streets() {
            Mask::from_fn(self.reach(), |_| true)
        } else if self.district.layout.is_some() {
            self.covered()
        } else {
            self.blocks.clone()
        };
        let mut deserted = self.blocks.clone();
        for block in self.blocks.parts().iter().filter(|block| block.tiles().all(|pos| self.locked.has(pos))) {
            block.tiles().for_each(|pos| deserted.set(pos, false));
        }
        let (by_hand, _) = self.take_up(world, &covered.only(|pos| !self.locked.has(pos)), &deserted)?;
        self.district.briefs.clear();
        self.drop_unused_designs(world)?;
        Ok(by_hand)
    }

    /// With `may_move_streets`, they follow a new seed or style. Otherwise they move only if that is asked for.
    fn take_settings(&mut self, world: &mut World, settings: &Settings, may_move_streets: bool) -> Outcome {
        let is_restyled = settings.style.is_some() && settings.style != self.district.style;
        self.district.style =
            Some(settings.style.clone().map_or_else(|| districts::style_of(world, &self.district), Ok)?);
        let theme = self.theme(world)?;
        let plan = &mut self.district.plan;
        *plan = DistrictPlan {
            style: theme.stands_for.unwrap_or(plan.style),
            density: settings.density.unwrap_or(plan.density),
            storeys: settings.storeys.unwrap_or(plan.storeys),
            seed: settings.seed.unwrap_or(plan.seed),
        };
        if may_move_streets {
            self.district.street_seed = plan.seed;
        }
        let old = self.district.layout.clone();
        let Settings { outline, pattern, degrees, open_edge, centre, falloff, .. } = settings.clone();
        if old.is_none() && outline.is_none() && pattern.is_none() {
            let is_for_layout = degrees.is_some() || open_edge.is_some() || centre.is_some() || falloff.is_some();
            return if is_for_layout {
                refuse("Its streets are painted. Give it `streets` or an `outline` too")
            } else {
                Ok(())
            };
        }
        if old.is_none() && self.has_locks() {
            return refuse("Its streets are painted, and stay while anything in it is locked");
        }

        let area = self.area();
        let to_own = |near: TileRect| {
            Transform::shifting(world.size().near(near, area.centre()).min - near.min).then(self.frame.inverse())
        };
        let outline = outline.map_or_else(|| self.outline(), |points| Outline::new(&points))?;
        let own = outline.transformed(to_own(outline.bounds()));
        if self.district.poi.is_some()
            && buildings::enclosing_poi(world, outline.bounds()).map(|poi| poi.id()) != self.district.poi
        {
            return refuse(format!("{} moves with its POI, and must stay inside that", self.district.name));
        }
        let centre = centre.map(|centre| to_own(TileRect::single(TilePos::under(centre))).point(centre));
        if centre.is_some_and(|centre| !own.bounds().grown(256).contains(TilePos::under(centre))) {
            return refuse("The centre is at most 256 tiles outside the district");
        }
        let degrees = degrees.map(|degrees| districts::turned_degrees(degrees, self.frame.inverse()));
        let mut layout = fitted(
            &own,
            &theme,
            &Settings {
                pattern: pattern.or(old.as_ref().map(|old| old.pattern)),
                degrees: degrees.or(old.as_ref().map(|old| old.lattice.degrees)),
                open_edge: open_edge.or(old.as_ref().map(|old| old.open_edge)),
                centre: centre.or(old.as_ref().map(|old| old.centre)),
                falloff: falloff.or(old.as_ref().map(|old| old.falloff)),
                ..Settings::default()
            },
        );
        if let Some(old) = old {
            layout.paths = old.paths;
            let is_recentred = layout.pattern == StreetPattern::Radial && layout.centre != old.centre;
            let is_turned = (layout.lattice.degrees - old.lattice.degrees + 0.005).rem_euclid(360.0) > 0.01;
            if layout.pattern != old.pattern || is_turned || is_recentred || is_restyled && may_move_streets {
                self.remove_streets(world)?;
            } else {
                layout.lattice = old.lattice;
                layout.streets = old.streets;
            }
        }
        self.district.at = own.bounds().min;
        self.district.size = own.bounds().size();
        self.district.layout = Some(layout);
        self.district.validate_settings().map_err(Refusal)
    }

    fn paint_streets(&mut self, world: &mut World, theme: &DistrictTheme) -> Outcome<Mask> {
        let land = Land::survey(world, &[self.reach().grown(Network::SIGHT)])?;
        let materials = Materials::of(world)?;
        let [(_, street), _] = streets::styles(world, theme)?;
        let (area, seed) = (self.area(), self.district.street_seed);
        let mut enclosed = area;
        self.lay_on(world, &Mask::from_fn(self.reach(), |_| true), true, |_, work_area| {
            let mut painter = Painter { land: &land, materials: &materials, work_area };
            painter.level(area)?;
            enclosed = painter.lay_streets(area, theme, &street, seed);
            Ok(())
        })?;
        Ok(Mask::from_fn(enclosed, |_| true))
    }

    /// Lays the streets, and every block that is not locked.
    fn lay_all(mut self, world: &mut World, by_hand: HandWork) -> Outcome<Vec<String>> {
        self.district.validate_settings().map_err(Refusal)?;
        let theme = self.theme(world)?;
        let is_painted = self.repaints_streets();
        let inside = if is_painted { self.paint_streets(world, &theme)? } else { self.inside()? };
        self.blocks = self.locked.clone();
        self.lay_streets(world, &theme, None)?;
        let survey = self.survey(world)?;
        if inside.tiles().filter(|&pos| survey.use_of(pos) != Use::Water).count() * 5 < inside.tiles().count()
            && !is_painted
        {
            return refuse("That area is almost all water. Paint land on the overmap first");
        }
        self.blocks = self.open_land(world, &survey, &inside);
        let tiles = self.blocks.only(|pos| !self.locked.has(pos));
        let seed = self.district.plan.seed;
        let vacancy =
            Vacancy { tiles: &tiles, by_hand, replaced: Vec::new(), is_whole: true, is_bare: !is_painted, seed };
        let notes = self.fill(world, &theme, &survey, vacancy)?;
        self.store(world)?;
        Ok(notes)
    }
}
