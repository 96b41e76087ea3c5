//! What a camera takes in of each floor, wherever it is.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use super::bill::{Cause, Estimate, FloorCounts};
use super::counts::{Counts, Figure, Thing};
use crate::scene::{DepthRules, Mode, Tier, View};
use crate::world::{BudgetTarget, ChunkPos, Floor, Key, Settings, TilePos, TileRect};

/// The part of a floor that is on screen.
#[derive(Clone)]
pub(super) struct Window {
    pub floor: Floor,
    pub tier: Tier,
    /// Tiles from the camera to the screen's edges. It is 0 for a floor that the view leaves out.
    pub reach: Vec2,
}

impl Window {
    /// Whether it holds a point, given as the step from the camera.
    pub fn holds(&self, step: DVec2) -> bool {
        step.abs().as_vec2().cmplt(self.reach).all()
    }
}

/// A view without its position, on some screen. One lens serves every place that is seen from its altitude.
pub struct Lens {
    /// From the street up. There are none outside flight mode.
    pub(super) windows: Vec<Window>,
    floors_below: usize,
    pub(super) lamps_are_lit: bool,
    /// The estimate of a view with nothing in it.
    pub(super) empty: Estimate,
}

impl Lens {
    pub fn new(settings: &Settings, view: &View, target: BudgetTarget) -> Self {
        let rules = DepthRules(settings);
        let view = &View { pixel_scale: 1.0, ..view.clone() };
        let plan = rules.plan(view);
        let is_airborne = plan.mode != Mode::Ground && plan.altitude > 0.0;
        let floors_below = if is_airborne { plan.floors.len() } else { 0 };
        let half_screen = Vec2::new(target.screen.0 as f32, target.screen.1 as f32) / 2.0;
        let window = |floor: Floor| {
            let level = floor.number() as f32;
            let is_shown = view.solo.is_none_or(|solo| solo == floor);
            Window {
                floor,
                tier: view.forced_tier.unwrap_or(rules.tier(view.altitude - level)),
                reach: if is_shown { half_screen / rules.pixels_per_tile(view, level) } else { Vec2::ZERO },
            }
        };
        let floors = (0..=Floor::HIGHEST.above().number()).map(Floor::level).filter(|_| floors_below > 0);
        let budget = &settings.budget;
        let compositing_ms = budget.compositing_ms + budget.compositing_per_floor_ms * floors_below as f32;
        Self {
            windows: floors.map(window).collect(),
            floors_below,
            lamps_are_lit: view.time.lamps(settings) > 0.0,
            empty: Estimate {
                floors: Vec::new(),
                unit_ms: Cause::ALL.map(|cause| cause.unit_ms(&settings.costs)),
                compositing_ms: if is_airborne { compositing_ms } else { 0.0 },
                other_ms: budget.other_ms,
                limit_ms: target.limit_ms,
            },
        }
    }

    /// One that takes in all that this does from anywhere within some tiles each way. Its estimate bounds theirs.
    pub fn widened(&self, tiles: f32) -> Self {
        let windows = self.windows.iter().map(|window| Window { reach: window.reach + tiles, ..window.clone() });
        Self { windows: windows.collect(), empty: self.empty.clone(), ..*self }
    }

    /// The type of entity that costs most from over a point.
    pub fn dearest_type(&self, position: DVec2, figures: &[Figure]) -> Option<Key> {
        let mut costs = BTreeMap::<Key, f32>::new();
        self.visit_figures(position, figures, |figure, cause| {
            *costs.entry(figure.type_key.clone()).or_default() += self.empty.unit_ms[cause as usize]
        });
        costs.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(key, _)| key)
    }

    /// Tiles from the camera to the screen's edges, on a floor.
    pub fn reach_on(&self, floor: Floor) -> Vec2 {
        self.windows.iter().find(|window| window.floor == floor).map_or(Vec2::ZERO, |window| window.reach)
    }

    /// The tiles that it shows from over a point, on any floor.
    pub fn area(&self, position: DVec2) -> TileRect {
        // The lowest floor is drawn smallest, and so shows the most.
        let reach = self.windows.iter().map(|window| window.reach).find(|&reach| reach != Vec2::ZERO);
        reach.map_or(TileRect::default(), |reach| {
            TileRect::spanning(TilePos::under(position - reach.as_dvec2()), TilePos::under(position + reach.as_dvec2()))
        })
    }

    /// The estimate from over a point. `counts` is asked for the chunks of [`Self::area`], which are not wrapped.
    pub fn estimate<'a>(
        &self,
        position: DVec2,
        counts: impl Fn(ChunkPos) -> Option<&'a Counts>,
        figures: &[Figure],
    ) -> Estimate {
        let mut floors = Vec::new();
        let mut add = |number: usize, cause: Cause, count: f32| {
            let blank = |window: &Window| FloorCounts { floor: window.floor, tier: window.tier, counts: [0.0; _] };
            floors.extend(self.windows[..=number].iter().skip(floors.len()).map(blank));
            floors[number].counts[cause as usize] += count;
        };
        if let Some(last) = self.floors_below.checked_sub(1) {
            add(last, Cause::Tiles, 0.0);
        }
        for (pos, counts) in self.area(position).chunks().filter_map(|pos| Some((pos, counts(pos)?))) {
            let centre = (position - pos.origin().corner()).as_vec2();
            for (number, (window, sums)) in self.windows.iter().zip(counts.floors()).enumerate() {
                let found = Thing::ALL.into_iter().zip(sums.around(centre, window.reach));
                for (thing, count) in found.filter(|&(_, count)| count > 0.0) {
                    if let Some((cause, share)) = thing.drawn_as(window.tier, self.lamps_are_lit) {
                        add(number, cause, count * share);
                    }
                }
            }
        }
        self.visit_figures(position, figures, |figure, cause| add(figure.floor, cause, 1.0));
        Estimate { floors, ..self.empty.clone() }
    }

    pub(super) fn visit_figures(&self, position: DVec2, figures: &[Figure], mut found: impl FnMut(&Figure, Cause)) {
        for figure in figures {
            if let Some(window) = self.windows.get(figure.floor).filter(|of| of.holds(figure.position - position)) {
                figure.drawn_as(window.tier, self.lamps_are_lit).for_each(|cause| found(figure, cause));
            }
        }
    }
}
