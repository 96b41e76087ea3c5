//! Sculpting the height of the ground, and restoring the generated terrain.

use serde::{Deserialize, Serialize};

use super::paint::{Reader, Surface};
use super::{roads, store};
use crate::edit::outcome::Outcome;
use crate::world::{Floor, Height, PlacedRoad, TilePos, TileRect, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sculpt {
    Raise,
    Lower,
    /// To the height where the stroke began.
    Flatten,
    Smooth,
    /// Evenly from the height where the stroke began to the height where it ends.
    Ramp,
    /// Removes hand-made heights and street-level tiles.
    Revert,
}

/// The heights that sculpting starts from.
struct Land {
    reader: Reader,
    rivers: Vec<PlacedRoad>,
}

impl Land {
    /// A river lies a step below its land. If its own level were stored, each stroke would sink it by another step.
    fn height(&mut self, pos: TilePos) -> Outcome<Height> {
        let is_under = |river: &PlacedRoad| river.line.nearest(pos.centre()).distance <= river.level_half_width();
        Ok(Height::clamped(self.reader.height(pos)?.steps() + i32::from(self.rivers.iter().any(is_under))))
    }
}

impl Sculpt {
    pub const ALL: [Self; 6] = [Self::Raise, Self::Lower, Self::Flatten, Self::Smooth, Self::Ramp, Self::Revert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Raise => "Raise",
            Self::Lower => "Lower",
            Self::Flatten => "Flatten",
            Self::Smooth => "Smooth",
            Self::Ramp => "Ramp",
            Self::Revert => "Revert to generated",
        }
    }

    fn height_at(self, before: &mut Land, pos: TilePos, (from, to): (TilePos, TilePos)) -> Outcome<Height> {
        let mut steps = |pos| before.height(pos).map(Height::steps);
        Ok(Height::clamped(match self {
            Self::Raise => steps(pos)? + 1,
            Self::Lower => steps(pos)? - 1,
            Self::Flatten => steps(from)?,
            Self::Revert => steps(pos)?,
            Self::Smooth => (TileRect::single(pos).grown(1).tiles().map(steps).sum::<Outcome<i32>>()? + 4) / 9,
            Self::Ramp => {
                let way = (to - from).corner();
                let share = ((pos - from).corner().dot(way) / way.length_squared().max(1.0)).clamp(0.0, 1.0);
                let start = f64::from(steps(from)?);
                let end = f64::from(steps(to)?);
                (start + (end - start) * share).round() as i32
            }
        }))
    }
}

impl Surface<'_> {
    /// Sculpts some tiles. Heights are read from the world `before` the stroke, so one stroke raises them only once.
    pub fn sculpt(
        self,
        world: &mut World,
        before: &World,
        runs: &[TileRect],
        sculpt: Sculpt,
        span: (TilePos, TilePos),
    ) -> Outcome {
        let street = Self { floor: Floor::STREET, ..self };
        let bounds = runs.iter().copied().fold(TileRect::spanning(span.0, span.1), TileRect::union);
        let rivers = before.roads_in(bounds.grown(1)).into_iter().filter(roads::is_river).collect();
        let mut land = Land { reader: Reader::new(before), rivers };
        for ((holder, floor), cells) in street.sort(before, runs, false)? {
            let mut heights = Vec::new();
            for (local, pos, _) in cells {
                let height = sculpt.height_at(&mut land, pos, span)?;
                // A building's floor stays level, and ground that does not change stores nothing.
                if sculpt == Sculpt::Revert {
                    heights.push((local, None));
                } else if height != land.height(pos)? && street.cover(land.reader.chunk(pos)?, pos).is_none() {
                    heights.push((local, Some(height)));
                }
            }
            store::change_content(world, holder, |content| {
                let reverted = content.floors.get_mut(&floor).filter(|_| sculpt == Sculpt::Revert);
                for grid in reverted.into_iter().flat_map(|storey| storey.layers.values_mut()) {
                    heights.iter().for_each(|&(local, _)| grid.set(local, None));
                }
                heights.into_iter().for_each(|(local, height)| content.heights.set(local, height));
            })?;
        }
        Ok(())
    }
}
