//! The views that an audit looks at: a grid of places, each at every altitude, on each target's screen.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::finding::{Finding, SCREEN, view_over};
use super::groups::groups;
use super::search::Lenses;
use super::survey::Surveys;
use super::top_view::LATER_TIERS;
use crate::qa::estimate::{Cause, Estimate, Figure, Lens, targets};
use crate::scene::{DepthRules, Tier, TimeOfDay, View};
use crate::world::{BudgetTarget, ChunkPos, Floor, Settings, TilePos, TileRect, TileSize, WorldSize};

/// Tiles from one place to the next. It is less than a screen shows from the lowest altitude.
pub const SPACING: i32 = 16;
/// Views are swept with the lamps lit, when they cost most.
pub const NIGHT: TimeOfDay = TimeOfDay::from_minutes(23 * 60);
/// Floors below a tier's boundary at which it has not yet begun to fade.
const FADE: f32 = 0.5;
/// Below this altitude, the rooms are still closing after take-off.
const AIRBORNE: f32 = 0.1;
/// A view is suspected of a pop when a tier changes this share of it.
const SUSPECT_SHARE: f32 = 0.15;

/// The square of tiles that a place stands for, given any of them.
pub fn square_of(tile: TilePos) -> TileRect {
    let corner = TilePos::new(tile.x.div_euclid(SPACING), tile.y.div_euclid(SPACING)).scaled(SPACING);
    TileRect::new(corner, TileSize::new(SPACING, SPACING))
}

/// Splits places, each with a cause, into groups of neighbours that have the same cause.
pub fn neighbourhoods<C: Copy + Ord>(
    places: impl IntoIterator<Item = (C, TilePos)>,
    size: WorldSize,
) -> Vec<Vec<(C, TilePos)>> {
    let steps = TileRect::single(TilePos::ZERO).grown(1).border();
    groups(places, |(cause, at)| steps.clone().map(move |step| (cause, size.wrap(at + step.scaled(SPACING)))))
}

/// The dearest view of a place on one target, where that is over budget.
pub struct Overrun {
    pub at: TilePos,
    pub altitude: usize,
    pub ms: f32,
    /// The dearest cause. A type of entity is one cause whether it is sprites or dots, and so is the ground.
    pub cause: String,
    /// It is worked out only for a view that is reported.
    pub finding: OnceLock<Finding>,
}

/// The largest change that one tier makes at a place, where that may be a pop.
pub struct Suspicion {
    pub crossing: usize,
    pub share: f32,
    /// What drawing it showed, if it has been drawn.
    pub finding: OnceLock<Option<Finding>>,
}

/// The views from over one square.
pub struct Place {
    /// Its middle.
    pub at: TilePos,
    /// For each target and altitude, the tile that it is seen from and the estimate there.
    pub ms: Vec<Vec<(TilePos, f32)>>,
    /// For each target.
    pub overruns: Vec<Option<Overrun>>,
    /// For each later tier.
    pub suspicions: [Option<Suspicion>; 2],
}

/// The altitudes between which a floor goes into a later tier.
pub struct Crossing {
    pub floor: Floor,
    /// An index into [`LATER_TIERS`].
    pub tier: usize,
    pub altitudes: [f32; 2],
    /// Tiles from the camera to the edges of a picture, on that floor, from the lower altitude.
    pub reach: glam::Vec2,
}

pub struct Sweep {
    pub targets: Vec<(String, BudgetTarget)>,
    pub altitudes: Vec<f32>,
    pub crossings: Vec<Crossing>,
    /// For each target, one for each altitude.
    lenses: Vec<Vec<Lenses>>,
    /// The tiles that any view shows from over the origin.
    reach: TileRect,
}

/// The lowest altitude, in hundredths of a floor, at which a floor has reached a tier, if flight goes so high.
fn boundary(rules: DepthRules, floor: i32, tier: Tier) -> Option<i32> {
    let ceiling = rules.0.depth.ceiling as i32;
    (100 * floor + 1..=100 * ceiling).find(|&hundredths| rules.tier(hundredths as f32 / 100.0 - floor as f32) >= tier)
}

pub fn night_view(at: TilePos, altitude: f32) -> View {
    View { time: NIGHT, ..view_over(at, altitude) }
}

impl Sweep {
    pub fn new(settings: &Settings) -> Self {
        let rules = DepthRules(settings);
        let ceiling = settings.depth.ceiling as i32;
        let lens = |altitude, target| Lens::new(settings, &night_view(TilePos::ZERO, altitude), target);
        let picture = BudgetTarget { screen: SCREEN.into(), limit_ms: 0.0 };
        let mut hundredths = BTreeSet::from_iter((1..=ceiling).map(|floors| 100 * floors).chain([50]));
        let mut crossings = Vec::new();
        for (floor, tier) in (0..ceiling).flat_map(|floor| [(floor, 0), (floor, 1)]) {
            let Some(boundary) = boundary(rules, floor, LATER_TIERS[tier]) else { continue };
            hundredths.extend([boundary - 1, boundary].into_iter().filter(|&side| side > 0));
            let altitudes = [((boundary as f32 - 100.0 * FADE) / 100.0).max(AIRBORNE), boundary as f32 / 100.0];
            let floor = Floor::level(floor);
            let reach = lens(altitudes[0], picture).reach_on(floor);
            crossings.extend((altitudes[0] < altitudes[1]).then_some(Crossing { floor, tier, altitudes, reach }));
        }
        let altitudes = Vec::from_iter(hundredths.into_iter().map(|hundredths| hundredths as f32 / 100.0));
        let targets = targets(settings);
        let lenses_of = |target| Vec::from_iter(altitudes.iter().map(|&altitude| lens(altitude, target)));
        let lenses = Vec::from_iter(targets.iter().map(|&(_, target)| lenses_of(target)));
        let pictures = lenses_of(picture);
        let areas = lenses.iter().flatten().chain(&pictures).map(|lens| lens.area(TilePos::ZERO.centre()));
        let reach = areas.reduce(TileRect::union).unwrap_or_default();
        let lenses = lenses.iter().map(|of| of.iter().map(|lens| Lenses::new(lens, SPACING)).collect()).collect();
        Self { reach, targets, altitudes, crossings, lenses }
    }

    /// The tiles that the views from a chunk's places show.
    pub fn seen_from(&self, pos: ChunkPos) -> TileRect {
        self.reach.moved(pos.origin()).union(self.reach.moved(pos.rect().last()))
    }

    /// Sweeps the places of a chunk. All that they show must have been surveyed.
    pub fn places_of(&self, pos: ChunkPos, surveys: &Surveys) -> Vec<Place> {
        let figures = surveys.figures_in(self.seen_from(pos));
        let counts = |pos| surveys.get(pos).map(|survey| &survey.counts);
        let place = |at: TilePos| {
            let suspicions = [0, 1].map(|tier| self.suspicion(at, tier, surveys));
            let mut place = Place { at, ms: Vec::new(), overruns: Vec::new(), suspicions };
            for lenses in &self.lenses {
                let estimate = |lens: &Lens, position| lens.estimate(position, counts, &figures);
                let views = Vec::from_iter(lenses.iter().map(|lenses| lenses.dearest(square_of(at), &estimate)));
                place.ms.push(views.iter().map(|(at, estimate)| (*at, estimate.ms())).collect());
                place.overruns.push(overrun(&views, lenses, &figures));
            }
            place
        };
        pos.rect().tiles().filter(|&tile| square_of(tile).centre() == tile).map(place).collect()
    }

    fn suspicion(&self, at: TilePos, tier: usize, surveys: &Surveys) -> Option<Suspicion> {
        let share = |crossing: &Crossing| {
            let chunks = crossing.area(at).chunks().filter_map(|pos| Some((pos, surveys.get(pos)?)));
            let changed = chunks.filter_map(|(pos, survey)| {
                let (_, sums) = survey.changes.iter().find(|(floor, _)| *floor == crossing.floor)?;
                Some(sums.around((at - pos.origin()).centre().as_vec2(), crossing.reach)[tier])
            });
            changed.sum::<f32>() / (4.0 * crossing.reach.element_product())
        };
        let crossings = self.crossings.iter().enumerate().filter(|(_, crossing)| crossing.tier == tier);
        let (crossing, share) = crossings.map(|(index, of)| (index, share(of))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        (share >= SUSPECT_SHARE).then(|| Suspicion { crossing, share, finding: OnceLock::new() })
    }
}

impl Crossing {
    /// The tiles of its floor that a picture shows from over a tile.
    pub fn area(&self, at: TilePos) -> TileRect {
        let reach = self.reach.as_dvec2();
        TileRect::spanning(TilePos::under(at.centre() - reach), TilePos::under(at.centre() + reach))
    }
}

/// `views` and `lenses` have one for each altitude.
fn overrun(views: &[(TilePos, Estimate)], lenses: &[Lenses], figures: &[Figure]) -> Option<Overrun> {
    let over = views.iter().enumerate().filter(|(_, (_, estimate))| estimate.is_over());
    let (altitude, &(at, ref worst)) = over.max_by(|a, b| a.1.1.ms().total_cmp(&b.1.1.ms()))?;
    let cause = match worst.causes().first().map_or(Cause::Tiles, |&(cause, _)| cause) {
        Cause::Sprites | Cause::Dots => {
            format!("entities/{}", lenses[altitude].exact().dearest_type(at.centre(), figures)?)
        }
        Cause::Flat => Cause::Tiles.name().into(),
        other => other.name().into(),
    };
    Some(Overrun { at, altitude, ms: worst.ms(), cause, finding: OnceLock::new() })
}
