//! Lines of sight from the camera, for the visibility fog.

use glam::{DVec2, Vec2};

use super::lamps::is_opaque;
use crate::world::{Chunk, Floor, TilePos, TileRect};

/// For each point of an area, the lowest level that the camera can see there.
#[derive(Clone, Debug)]
pub struct Sight {
    area: TileRect,
    lowest: Vec<f32>,
}

impl Sight {
    /// Samples along one side of a tile.
    pub const SAMPLES_PER_TILE: i32 = 3;
    /// The level of a sample at which nothing can be seen. It is higher than any building.
    pub const HIDDEN: f32 = 64.0;

    /// Lines of sight from the air. Each tile is as high as `skyline` says, and hides lower things behind it.
    pub fn airborne(eye: DVec2, altitude: f32, area: TileRect, skyline: impl Fn(TilePos) -> Floor) -> Self {
        let tops: Vec<f32> = area.tiles().map(|pos| skyline(pos).number() as f32).collect();
        Self::sweep(eye, altitude, area, &tops)
    }

    /// Lines of sight on foot. Walls hide whatever is behind them, and level 0 means the walker's floor.
    pub fn on_foot<'a>(
        eye: DVec2,
        floor: Floor,
        area: TileRect,
        chunk_at: impl Fn(TilePos) -> Option<&'a Chunk>,
    ) -> Self {
        let is_wall = |pos: TilePos| {
            chunk_at(pos)
                .is_some_and(|chunk| chunk.floor(floor).is_some_and(|tiles| is_opaque(chunk, tiles, pos.local())))
        };
        let tops: Vec<f32> = area.tiles().map(|pos| if is_wall(pos) { Self::HIDDEN } else { 0.0 }).collect();
        Self::sweep(eye, 1.0, area, &tops)
    }

    /// Casts a ray to every sample of the area's edge, keeping the steepest thing passed so far.
    fn sweep(eye: DVec2, eye_level: f32, area: TileRect, tops: &[f32]) -> Self {
        let per_tile = Self::SAMPLES_PER_TILE;
        let (width, height) = (area.size().width * per_tile, area.size().height * per_tile);
        let mut lowest = vec![0.0f32; (width * height) as usize];
        let eye = (eye - area.min.corner()).as_vec2() * per_tile as f32;
        let edge = (0..width)
            .flat_map(|x| [(x, 0), (x, height - 1)])
            .chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
        for (x, y) in edge {
            let ray = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - eye;
            let steps = ray.abs().max_element().ceil().max(1.0);
            // A tile hides only what is beyond it, so its slope waits until the ray has left it.
            let mut horizon = f32::NEG_INFINITY;
            let mut pending = f32::NEG_INFINITY;
            let mut current = usize::MAX;
            for step in 1..=steps as i32 {
                let sample = (eye + ray * (step as f32 / steps))
                    .as_ivec2()
                    .clamp(glam::IVec2::ZERO, glam::IVec2::new(width - 1, height - 1));
                let tile = (sample.y / per_tile * area.size().width + sample.x / per_tile) as usize;
                if tile != current {
                    (horizon, current) = (horizon.max(pending), tile);
                }
                if tops[tile] > 0.0 {
                    pending = pending.max((tops[tile] - eye_level) / step as f32);
                }
                lowest[(sample.y * width + sample.x) as usize] =
                    (eye_level + horizon * step as f32).clamp(0.0, Self::HIDDEN);
            }
        }
        Self { area, lowest }
    }

    /// The tiles that the samples cover.
    pub fn area(&self) -> TileRect {
        self.area
    }

    /// The lowest visible level of every sample, row by row.
    pub fn samples(&self) -> &[f32] {
        &self.lowest
    }
}
