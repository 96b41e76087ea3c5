//! Running an audit, and keeping it up to date as the world is edited.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use image::RgbaImage;

use super::finding::Finding;
use super::heat::Heat;
use super::pops::Judge;
use super::survey::{Survey, Surveys};
use super::swatches::Swatches;
use super::sweep::{Place, Sweep, square_of};
use super::{budget, flaws};
use crate::check::{Checker, Rule, audited};
use crate::progress::Progress;
use crate::render::Gpu;
use crate::world::{ChunkPos, DirtyRegions, TileRect, World};

/// The most chunks that one audit surveys, which is two and a half worlds of the usual size.
const MOST_CHUNKS: usize = 100_000;

/// What an audit found.
pub struct Audit {
    /// In order of rule. Waived findings are among them, marked.
    pub findings: Vec<Finding>,
    pub heat: Heat,
    /// How many of its views this run worked out. It kept the others from the run before.
    pub views_redone: usize,
}

/// What is kept from one run to the next.
struct Known {
    world: World,
    swatches: Swatches,
    sweep: Arc<Sweep>,
    surveys: Surveys,
    swept: BTreeMap<ChunkPos, Arc<[Place]>>,
}

impl Known {
    fn nothing(world: &World) -> Result<Self> {
        Ok(Self {
            world: world.clone(),
            swatches: Swatches::of(world)?,
            sweep: Sweep::new(world.settings()).into(),
            surveys: Surveys { size: world.size(), chunks: Default::default() },
            swept: BTreeMap::new(),
        })
    }

    /// What still holds in another version of the world, unless the change can show anywhere.
    fn in_world(mut self, world: &World) -> Option<Self> {
        let dirty = DirtyRegions::between(&self.world, world);
        if dirty.is_total() || self.world.settings() != world.settings() {
            return None;
        }
        self.surveys.chunks.retain(|_, survey| !dirty.touches(&survey.outline));
        self.swept.retain(|&pos, _| self.sweep.seen_from(pos).chunks().all(|seen| self.surveys.get(seen).is_some()));
        Some(Self { world: world.clone(), ..self })
    }

    /// Makes it hold the places of some chunks and no others, and says how many places that took sweeping.
    fn cover(&mut self, chunks: &BTreeSet<ChunkPos>, region: Option<TileRect>, progress: &Progress) -> Result<usize> {
        let Self { world, swatches, sweep, surveys, swept } = self;
        let mut seen = BTreeSet::new();
        for &pos in chunks {
            seen.extend(sweep.seen_from(pos).chunks().map(|near| world.size().wrap_chunk(near)));
            ensure!(
                seen.len() <= MOST_CHUNKS,
                "an audit surveys at most {MOST_CHUNKS} chunks, and this one's views show more: audit a region at a time"
            );
        }
        surveys.chunks.retain(|pos, _| seen.contains(pos));
        swept.retain(|pos, _| chunks.contains(pos));
        let unsurveyed = Vec::from_iter(seen.into_iter().filter(|pos| !surveys.chunks.contains_key(pos)));
        let unswept = Vec::from_iter(chunks.iter().copied().filter(|pos| !swept.contains_key(pos)));
        progress.expect(unsurveyed.len() + unswept.len());
        surveys.chunks.extend(progress.run(&unsurveyed, |&pos| Ok((pos, Survey::of(world, pos, swatches)?)))?);
        let is_wanted = |place: &Place| region.is_none_or(|region| world.size().overlaps(square_of(place.at), region));
        let places_of = |pos| Arc::<[Place]>::from_iter(sweep.places_of(pos, surveys).into_iter().filter(is_wanted));
        let fresh = progress.run(&unswept, |&pos| Ok((pos, places_of(pos))))?;
        let count = fresh.iter().map(|(_, places)| places.len()).sum();
        swept.extend(fresh);
        Ok(count)
    }
}

/// The first run audits everything, and each later one only what has changed.
pub struct Auditor {
    /// Without one, it audits everything that is built.
    region: Option<TileRect>,
    checker: Checker,
    /// It is none during a run, so that the run after a failure starts afresh.
    known: Option<Known>,
}

impl Auditor {
    pub fn new(region: Option<TileRect>) -> Self {
        Self { region, checker: Checker::of_rules(|rule| audited::CHECKED.contains(&rule)), known: None }
    }

    fn chunks_to_sweep(&self, world: &World, built: &BTreeSet<ChunkPos>) -> BTreeSet<ChunkPos> {
        let wrapped = |area: TileRect| area.chunks().map(move |pos| world.size().wrap_chunk(pos));
        match self.region {
            Some(region) => wrapped(region).collect(),
            None => {
                world.roads().flat_map(|road| road.areas()).flat_map(wrapped).chain(built.iter().copied()).collect()
            }
        }
    }

    fn checked(&mut self, world: &World) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for problem in self.checker.check(world).iter() {
            if problem.rule == Rule::UNREADABLE {
                bail!("{}", problem.message);
            }
            let Some(spot) = problem.spot else { continue };
            let area = problem.extent.map_or(TileRect::single(spot.at), |extent| extent.moved(spot.at));
            if self.region.is_none_or(|region| world.size().overlaps(area, region)) {
                let mut finding =
                    Finding::at(problem.rule, problem.object.clone(), problem.message.clone(), spot, world.settings());
                // Pads, paths and zones have no art. The taxi marks the spot, and the overlay the zones.
                if audited::OF_FLYING.contains(&problem.rule) {
                    (finding.view.avatar, finding.view.overlays.obstacles) = (true, true);
                }
                findings.push(finding);
            }
        }
        Ok(findings)
    }

    /// Audits a world, which may be any earlier or later version of the last one. It draws only suspected pops.
    pub fn run(&mut self, world: &World, gpu: &Gpu, progress: &Progress) -> Result<Audit> {
        let world = &world.planet();
        // This also reads every file, so that the next run can tell what has changed in each.
        let checked = self.checked(world)?;
        let mut known =
            self.known.take().and_then(|known| known.in_world(world)).map_or_else(|| Known::nothing(world), Ok)?;
        let built = world.built_chunks();
        let places_redone = known.cover(&self.chunks_to_sweep(world, &built), self.region, progress)?;

        let Known { swatches, sweep, surveys, swept, .. } = &known;
        let places = Vec::from_iter(swept.values().flat_map(|places| places.iter()));
        let mut findings = budget::findings(world, sweep, surveys, &places)?;
        findings.extend(Judge { world, gpu, swatches, camera: None }.findings(sweep, &places, progress)?);
        findings.extend(flaws::findings(world, surveys, &built, self.region));
        findings.extend(checked);
        findings.sort_by_key(|finding| {
            audited::SWEPT.iter().chain(&audited::CHECKED).position(|&rule| rule == finding.rule)
        });
        for finding in &mut findings {
            let waiver = world.waivers().find(|(_, waiver)| finding.is(&waiver.rule, &waiver.object, world.size()));
            finding.waiver = waiver.map(|(id, waiver)| (id, waiver.reason.clone()));
        }
        let heat = Heat::new(sweep.clone(), swept.clone(), surveys, world.settings().budget.other_ms);
        let views_redone = places_redone * sweep.altitudes.len() * sweep.targets.len();
        self.known = Some(known);
        Ok(Audit { findings, heat, views_redone })
    }

    /// The land under the heat of its last run.
    pub fn map(&self, heat: &Heat) -> RgbaImage {
        self.known.as_ref().map_or_else(|| RgbaImage::new(1, 1), |known| heat.map(&known.surveys))
    }
}
