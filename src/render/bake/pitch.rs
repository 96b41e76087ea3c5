//! The slopes of a pitched roof, which rise evenly from every side of its outline.

use glam::Vec2;

use crate::scene::Roofs;
use crate::world::{APRON, Catalog, TilePos, TileRect};

/// A point of a roof.
pub(super) struct Slope {
    /// Tiles from the eaves. A chunk sees only its apron, so a roof is level beyond that distance.
    pub inset: f32,
    /// The way that it falls.
    pub faces: Vec2,
}

/// One cell of a pitched roof. Hips and ridges run through its corners, its middle and the middles of its sides, so the
/// insets of those nine points describe it.
pub(super) struct Slopes([[f32; 3]; 3]);

impl Slopes {
    /// There are none where the roof is flat, or there is no roof.
    pub fn of(catalog: &Catalog, roofs: &Roofs, local: TilePos) -> Option<Self> {
        roofs.roofing(local).filter(|&roofing| catalog.tile(roofing).pitched)?;
        let mut insets = [[APRON as f32; 3]; 3];
        let near = TileRect::single(local).grown(APRON).intersection(crate::world::Chunk::WITH_APRON);
        for other in near.tiles().filter(|&other| !roofs.joins(local, other)) {
            let apart = |step: i32| [0.0, 0.5, 1.0].map(|at: f32| (step as f32 - at).max(at - step as f32 - 1.0));
            for (row, dy) in insets.iter_mut().zip(apart(other.y - local.y)) {
                row.iter_mut().zip(apart(other.x - local.x)).for_each(|(inset, dx)| *inset = inset.min(dx.max(dy)));
            }
        }
        Some(Self(insets))
    }

    /// `at` runs from 0 to 1 across the cell.
    pub fn at(&self, at: Vec2) -> Slope {
        let from_middle = at - 0.5;
        let [x, y] = from_middle.to_array().map(|offset| if offset < 0.0 { 0 } else { 2 });
        let middle = self.0[1][1];
        let corner = self.0[y][x];
        let outward = match from_middle.x.abs() > from_middle.y.abs() {
            true => Vec2::new(self.0[1][x] - middle, corner - self.0[1][x]),
            false => Vec2::new(corner - self.0[y][1], self.0[y][1] - middle),
        };
        let rise = outward * 2.0 * from_middle.signum();
        Slope { inset: middle + rise.dot(from_middle), faces: -rise }
    }
}
