//! Perlin noise that tiles seamlessly across the world's edges.

use noise::core::perlin::perlin_2d;
use noise::permutationtable::NoiseHasher;

use crate::world::geometry::{TilePos, TileSize, hash};

/// One layer of noise over a world. It uses no trigonometry, so every platform gets the same values.
#[derive(Debug)]
pub(super) struct Perlin {
    seed: u64,
    /// Lattice cells along each axis of the world.
    period: [isize; 2],
    cells_per_tile: [f64; 2],
}

impl Perlin {
    /// `frequency` is in cycles per tile, and is rounded to a whole number of cycles per world.
    pub fn new(seed: u64, layer: u64, frequency: f64, world: TileSize) -> Self {
        let sides = [world.width, world.height].map(f64::from);
        // With one cell, every lattice point would share a gradient.
        let cells = sides.map(|side| (side * frequency).round().max(2.0));
        Self {
            seed: hash::mix(hash::mix(seed).wrapping_add(layer)),
            period: cells.map(|cells| cells as isize),
            cells_per_tile: [cells[0] / sides[0], cells[1] / sides[1]],
        }
    }

    /// From −1 to 1, at the centre of a tile that is already wrapped.
    pub fn at(&self, pos: TilePos) -> f64 {
        let point =
            [(f64::from(pos.x) + 0.5) * self.cells_per_tile[0], (f64::from(pos.y) + 0.5) * self.cells_per_tile[1]];
        perlin_2d(point.into(), self)
    }
}

impl NoiseHasher for Perlin {
    fn hash(&self, corner: &[isize]) -> usize {
        // A wrapped tile lies inside the period, so only the far corner of the last cell is outside it.
        let wrap = |axis: usize| if corner[axis] == self.period[axis] { 0 } else { corner[axis] as i32 };
        (hash::at(self.seed, TilePos::new(wrap(0), wrap(1))) & 0xff) as usize
    }
}

/// Layers of noise, each twice as fine and half as strong as the last.
#[derive(Debug)]
pub struct Octaves {
    layers: Vec<(Perlin, TilePos)>,
    world: TileSize,
}

impl Octaves {
    pub fn new(seed: u64, first_layer: u64, frequency: f64, count: u32, world: TileSize) -> Self {
        let layer = |octave: u32| {
            let perlin = Perlin::new(seed, first_layer + u64::from(octave), frequency * f64::from(1 << octave), world);
            // Perlin noise is zero on its lattice, so unshifted layers would all vanish at the same places.
            let shift = TilePos::new(
                (perlin.seed % world.width as u64) as i32,
                ((perlin.seed >> 32) % world.height as u64) as i32,
            );
            (perlin, shift)
        };
        Self { layers: (0..count).map(layer).collect(), world }
    }

    /// From −1 to 1, at a tile that is already wrapped.
    pub fn at(&self, pos: TilePos) -> f64 {
        let wrap = |value: i32, side: i32| if value >= side { value - side } else { value };
        let mut sum = 0.0;
        let mut strength = 0.7;
        for (perlin, shift) in &self.layers {
            sum += strength
                * perlin.at(TilePos::new(
                    wrap(pos.x + shift.x, self.world.width),
                    wrap(pos.y + shift.y, self.world.height),
                ));
            strength *= 0.5;
        }
        sum.clamp(-1.0, 1.0)
    }
}
