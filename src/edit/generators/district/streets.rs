//! Keeping a district's roads in step with its outline and its pattern. A street that was edited is left alone.

use std::collections::BTreeSet;

use super::network::{Street, Surroundings};
use super::outline::Outline;
use super::patterns;
use super::raster::Mask;
use super::record::Record;
use super::survey::Survey;
use crate::edit::outcome::{Outcome, Refusal, carry_on};
use crate::edit::primitives::{roads, store};
use crate::world::{DistrictTheme, DocumentKey, Floor, Key, LaidStreet, Layout, Road, RoadId, RoadProfile, World};

pub fn checksum(road: &Road) -> u32 {
    let shape = (&road.name, &road.points, road.width, road.curved, road.island);
    crc32fast::hash(ron::to_string(&shape).unwrap_or_default().as_bytes())
}

pub fn is_as_laid(world: &World, id: RoadId, laid: &LaidStreet) -> bool {
    world.road(id).is_some_and(|placed| placed.road.style == laid.style && checksum(&placed.road) == laid.checksum)
}

/// The road styles of a district's ordinary streets and of its main ones.
pub fn styles(world: &World, theme: &DistrictTheme) -> Outcome<[(Key, RoadProfile); 2]> {
    let street = theme.street.clone().map_or_else(|| roads::usual_style(world), Ok)?;
    let with_profile = |key: Key| {
        let missing =
            || Refusal(format!("The district style {} names the road style {key}, which is missing", theme.name));
        let profile = RoadProfile::clone(world.get::<RoadProfile>(key.clone())?.ok_or_else(missing)?);
        Ok::<_, Refusal>((key, profile))
    };
    Ok([with_profile(street.clone())?, with_profile(theme.main_street.clone().unwrap_or(street))?])
}

impl Record {
    fn laid_streets(&self) -> impl Iterator<Item = (RoadId, &LaidStreet)> {
        self.district.layout.iter().flat_map(|layout| &layout.streets).map(|(&id, laid)| (id, laid))
    }

    /// Whether any of its streets has been changed or deleted.
    pub fn has_edited_streets(&self, world: &World) -> bool {
        self.laid_streets().any(|(id, laid)| !is_as_laid(world, id, laid))
    }

    /// Removes the streets that are as they were laid. The others become roads like any other.
    pub fn remove_streets(&mut self, world: &mut World) -> Outcome {
        for (id, laid) in self.district.layout.iter_mut().flat_map(|layout| std::mem::take(&mut layout.streets)) {
            if is_as_laid(world, id, &laid) {
                roads::remove(world, id)?;
            }
        }
        Ok(())
    }

    /// The streets that each of some outlines would have. They are given as the layout's is.
    fn plan_streets(
        &self,
        world: &World,
        theme: &DistrictTheme,
        layout: &Layout,
        outlines: &[Outline],
    ) -> Outcome<Vec<Vec<Street>>> {
        let mut bare = self.without_paths(world);
        self.laid_streets().for_each(|(id, _)| _ = bare.swap(DocumentKey::Road(id), None));
        let area = self.reach().union(self.blocks.rect());
        let survey = Survey::of(&bare, area, &self.blocks)?;
        let standing = self.standing(world)?.into_iter().filter(|(_, is_as_laid)| *is_as_laid);
        let movable = BTreeSet::from_iter(standing.map(|(instance, _)| instance.path));
        let mut fixed = Vec::from_iter(self.locked.tiles());
        for instance in world.instances_in(area)? {
            if !instance.is_poi && instance.floor == Floor::STREET && !movable.contains(&instance.path) {
                fixed.extend(instance.rect.tiles());
            }
        }
        let half_widths =
            styles(world, theme)?.map(|(_, style)| f64::from(style.width) / 2.0 + f64::from(style.side_width()));
        let surroundings = Surroundings { survey: &survey, buildings: &Mask::of(&fixed), half_widths };
        let plan = |outline: &Outline| {
            let mut lines = patterns::lines(layout, outline, self.district.street_seed);
            lines.iter_mut().flat_map(|line| &mut line.points).for_each(|point| *point = self.frame.point(*point));
            let mut streets = surroundings.streets(&outline.transformed(self.frame), &lines, !layout.open_edge);
            surroundings.tie_loose_ends(&mut streets);
            streets
        };
        Ok(outlines.iter().map(plan).collect())
    }

    /// Lays the streets of its layout. With the outline that it had before, only the lines that the change touches are
    /// laid again.
    pub fn lay_streets(&mut self, world: &mut World, theme: &DistrictTheme, earlier: Option<Outline>) -> Outcome {
        let Some(mut layout) = self.district.layout.clone() else { return Ok(()) };
        let outlines = Vec::from_iter([Outline::new(&layout.outline)?].into_iter().chain(earlier));
        let plans = self.plan_streets(world, theme, &layout, &outlines)?;
        let styles = styles(world, theme)?.map(|(key, _)| key);
        let on_line =
            |plan: usize, line: i32| Some(Vec::from_iter(plans.get(plan)?.iter().filter(|street| street.line == line)));
        let planned = plans[0].iter().map(|street| street.line);
        for line in BTreeSet::from_iter(planned.chain(layout.streets.values().map(|laid| laid.line))) {
            carry_on(&self.progress)?;
            let wanted = on_line(0, line).unwrap_or_default();
            let mut old =
                Vec::from_iter(layout.streets.iter().filter(|(_, laid)| laid.line == line).map(|(&id, _)| id));
            let is_there = |street: &&Street| {
                old.iter().filter_map(|&id| world.road(id)).any(|placed| {
                    let points = placed.points();
                    let is_near = |(&ours, &theirs)| world.size().point_delta(ours, theirs).length() < 0.1;
                    placed.road.style == styles[usize::from(street.is_main)]
                        && points.len() == street.points.len()
                        && points.iter().zip(&street.points).all(is_near)
                })
            };
            let is_edited = old.iter().any(|id| !is_as_laid(world, *id, &layout.streets[id]));
            let is_untouched = on_line(1, line).is_some_and(|before| before == wanted);
            if is_edited || is_untouched || old.len() == wanted.len() && wanted.iter().all(is_there) {
                continue;
            }
            // A road that is changed, and not replaced, keeps its name and shows what was painted on it.
            old.sort_by_cached_key(|&id| world.road(id).map(|placed| placed.road.name.clone()));
            for id in old.split_off(wanted.len().min(old.len())) {
                layout.streets.remove(&id);
                roads::remove(world, id)?;
            }
            for (index, street) in wanted.into_iter().enumerate() {
                let style = styles[usize::from(street.is_main)].clone();
                let shape = |road: &mut Road| {
                    road.style = style.clone();
                    road.points.clone_from(&street.points);
                    road.curved = street.is_curved;
                    road.district = Some(self.id);
                };
                let id = match old.get(index) {
                    Some(&id) => roads::change(world, id, shape).map(|()| id)?,
                    None => {
                        let mut road = Road::new(style.clone(), Vec::new());
                        let taken = world.roads().map(|placed| placed.road.name.as_str());
                        road.name = store::unused_name(&format!("{} street", self.district.name), taken);
                        shape(&mut road);
                        roads::add(world, road)?
                    }
                };
                let checksum = world.road(id).map_or(0, |placed| checksum(&placed.road));
                layout.streets.insert(id, LaidStreet { line, style, checksum });
            }
        }
        self.district.layout = Some(layout);
        Ok(())
    }
}
