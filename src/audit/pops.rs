//! Pops: changes between two near altitudes that the zoom does not explain.
//!
//! In flight every floor shrinks by the same factor as the camera climbs. So the two pictures are drawn at one scale,
//! which takes the zoom out, and whatever then differs is a change in the world's look.

use std::collections::BTreeMap;

use anyhow::Result;
use image::imageops;

use super::finding::{Finding, SCREEN, object_at, view_over};
use super::swatches::Swatches;
use super::sweep::{Crossing, Place, Sweep, neighbourhoods, square_of};
use super::top_view::{LATER_TIERS, TopView};
use crate::check::audited::POP;
use crate::progress::Progress;
use crate::qa::{Camera, Tolerance, thousandths};
use crate::render::Gpu;
use crate::scene::{DepthRules, Massing, Tier, View};
use crate::world::{TileId, TilePos, World};

/// How many times smaller than a finding's picture the pair is drawn.
const SHRINK: u32 = 4;
/// The pair is compared in squares of about a tile, so that losing fine texture is no pop.
const SQUARES: [u32; 2] = [32, 18];
/// A pop changes a quarter of those squares, each by more than half a floor of dimming can.
const POPS: Tolerance = Tolerance { levels: 24, percent: 25.0 };
/// How many of a group's most suspect views are drawn before the group is cleared.
const TRIED: usize = 4;

pub struct Judge<'a> {
    pub world: &'a World,
    pub gpu: &'a Gpu,
    pub swatches: &'a Swatches,
    /// It is made when the first suspect is drawn.
    pub camera: Option<Camera>,
}

impl Judge<'_> {
    /// The percentage of the picture that changes between two views, if that is a pop.
    fn change(&mut self, views: &[View; 2]) -> Result<Option<f64>> {
        let size = SCREEN.map(|side| side / SHRINK);
        let camera = match &mut self.camera {
            Some(camera) => camera,
            none => none.insert(Camera::on(self.gpu, self.world, size)?),
        };
        let scale = |view| DepthRules(self.world.settings()).pixels_per_tile(view, 0.0);
        let [lower, higher] = views.each_ref().map(|view| {
            let view = View { pixel_scale: scale(&views[0]) / scale(view) / SHRINK as f32, ..view.clone() };
            camera.picture(&view, size).map(|picture| imageops::thumbnail(&picture, SQUARES[0], SQUARES[1]))
        });
        let difference = POPS.compare(&lower?, &higher?);
        Ok(difference.is_beyond_tolerance.then_some(difference.percent))
    }

    /// The tile that accounts for most of the suspect cells in a picture.
    fn culprit(&self, at: TilePos, crossing: &Crossing) -> Result<Option<TileId>> {
        let area = crossing.area(at);
        let mut counts = BTreeMap::<TileId, usize>::new();
        for pos in area.chunks() {
            let chunk = self.world.chunk_with_dynamic_pois(pos)?;
            let top_view = TopView::of(&chunk, &Massing::of(&chunk), self.swatches);
            top_view.visit_changes(self.world.settings(), |local, floor, tier, tile| {
                if (floor, tier) == (crossing.floor, crossing.tier) && area.contains(pos.origin() + local) {
                    *counts.entry(tile).or_default() += 1;
                }
            });
        }
        Ok(counts.into_iter().max_by_key(|&(_, count)| count).map(|(tile, _)| tile))
    }

    fn try_view(&mut self, at: TilePos, crossing: &Crossing) -> Result<Option<Finding>> {
        let views = crossing.altitudes.map(|altitude| view_over(at, altitude));
        let Some(percent) = self.change(&views)? else { return Ok(None) };
        let tier = LATER_TIERS[crossing.tier];
        let catalog = self.world.catalog();
        let name = self.culprit(at, crossing)?.map_or("its tiles", |tile| catalog.tile(tile).name.as_str());
        let what =
            if tier == Tier::Reduced { format!("drops {name}") } else { format!("draws {name} in another colour") };
        let [lower, higher] = crossing.altitudes.map(thousandths);
        let message = format!(
            "{percent:.0}% of the picture changes between altitudes {lower} and {higher}, where the {tier} tier of floor {} {what}",
            crossing.floor
        );
        let [view, second] = views;
        Ok(Some(Finding { second_view: Some(second), ..Finding::new(POP, object_at(tier.name(), at), message, view) }))
    }

    /// One finding for each group of neighbouring places at which the same tier makes a pop.
    pub fn findings(&mut self, sweep: &Sweep, places: &[&Place], progress: &Progress) -> Result<Vec<Finding>> {
        let mut suspicions = BTreeMap::new();
        for (place, tier) in places.iter().flat_map(|place| [(place, 0), (place, 1)]) {
            suspicions.extend(place.suspicions[tier].as_ref().map(|suspicion| ((tier, place.at), suspicion)));
        }
        let groups = neighbourhoods(suspicions.keys().copied(), self.world.size());
        progress.expect(groups.len());
        let mut findings = Vec::new();
        for mut group in groups {
            group.sort_by(|a, b| suspicions[b].share.total_cmp(&suspicions[a].share));
            for key in group.iter().take(TRIED) {
                let suspicion = suspicions[key];
                if suspicion.finding.get().is_none() {
                    _ = suspicion.finding.set(self.try_view(key.1, &sweep.crossings[suspicion.crossing])?);
                }
                if let Some(Some(finding)) = suspicion.finding.get() {
                    let areas = group.iter().map(|&(_, at)| square_of(at)).collect();
                    findings.push(Finding { areas, ..finding.clone() });
                    break;
                }
            }
            progress.advance()?;
        }
        Ok(findings)
    }
}
