//! Lining each block with buildings that face its streets.

use std::sync::Arc;

use super::site::{STREET, Site};
use super::streets::Streets;
use crate::edit::generators::design::{self, Brief, Front};
use crate::edit::generators::random::pick;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::store::random_bits;
use crate::world::{DistrictStyle, Orientation, Placement, PlacementId, PrefabId, TilePos, TileRect, TileSize};

/// One building is designed for every so many tiles of land. Reusing designs keeps the library short.
const LAND_PER_DESIGN: i32 = 420;

impl Site<'_> {
    /// Tiles between a building and the pavement.
    fn forecourt(&self) -> i32 {
        i32::from(self.plan.style == DistrictStyle::Residential && self.plan.density < 0.6) * 2
    }

    /// A block's strips of lots, each with how its buildings are turned to face the street.
    fn rows(block: TileRect) -> Vec<(TileRect, Orientation)> {
        let middle = block.centre().y;
        if block.size().height < 2 * design::SMALLEST.height {
            return vec![(block, Orientation::UPRIGHT)];
        }
        vec![
            (TileRect { max: TilePos::new(block.max.x, middle), ..block }, Orientation::new(2, false)),
            (TileRect { min: TilePos::new(block.min.x, middle), ..block }, Orientation::UPRIGHT),
        ]
    }

    /// Designs the buildings. The first is the tallest and the second the lowest, so that both extremes appear.
    fn draw_designs(&mut self, count: i32, depth: i32) -> Outcome<Vec<(PrefabId, TileSize)>> {
        let (least, most) = self.plan.storeys;
        let mut designs = Vec::new();
        for index in 0..count {
            let storeys = [most, least].get(index as usize).copied().unwrap_or_else(|| self.rng.i32(least..=most));
            let (narrowest, widest) = match (self.plan.style, storeys) {
                _ if index == 1 => (7, 8),
                (DistrictStyle::Industrial, _) => (12, 22),
                (DistrictStyle::Residential, ..=2) => (7, 10),
                (_, ..=4) => (7, 12),
                _ => (10, 14),
            };
            let deepest = depth.min(if widest <= 10 { 10 } else { widest.min(18) }).max(design::SMALLEST.height);
            let shallowest = (deepest - 2).max(design::SMALLEST.height);
            let size = TileSize::new(self.rng.i32(narrowest..=widest), self.rng.i32(shallowest..=deepest));
            let id = self.design(size, storeys)?;
            self.designs.push(id);
            designs.push((id, size));
        }
        Ok(designs)
    }

    pub(super) fn design(&mut self, size: TileSize, storeys: i32) -> Outcome<PrefabId> {
        let seed = self.rng.u64(..);
        let style = design::for_district(self.world, self.plan.style, storeys, seed)?;
        let brief = Brief { style, size, storeys, front: Front::South, footprint: None, seed };
        Ok(brief.make(self.world, None)?.0)
    }

    pub(super) fn place(&mut self, prefab: PrefabId, lot: TileRect, orientation: Orientation) {
        let placements = &mut self.work_area.content.floors.entry(STREET).or_default().placements;
        let placement = Placement { orientation, ..Placement::new(prefab, lot.min) };
        Arc::make_mut(placements).insert(PlacementId::from_bits(random_bits()), placement);
    }

    pub(super) fn build_blocks(&mut self, streets: &Streets) -> Outcome {
        let blocks = self.blocks(streets);
        let rows: Vec<_> = blocks.iter().copied().flat_map(Self::rows).collect();
        let land: i32 = rows.iter().map(|(row, _)| row.size().width * row.size().height).sum();
        let mut depths: Vec<_> = rows.iter().map(|(row, _)| row.size().height - self.forecourt()).collect();
        depths.sort_unstable();
        let designs = self
            .draw_designs((land / LAND_PER_DESIGN).clamp(5, 16), depths.get(depths.len() / 5).copied().unwrap_or(0))?;
        blocks.into_iter().for_each(|block| self.surface(block));
        let mut unused = designs.clone();
        rows.into_iter().for_each(|(row, orientation)| self.build_row(row, orientation, &designs, &mut unused));
        Ok(())
    }

    fn build_row(
        &mut self,
        row: TileRect,
        orientation: Orientation,
        designs: &[(PrefabId, TileSize)],
        unused: &mut Vec<(PrefabId, TileSize)>,
    ) {
        let density = self.plan.density;
        let faces_south = orientation == Orientation::UPRIGHT;
        let forecourt = self.forecourt();
        let strip = |x: i32, width: i32| TileRect::new(TilePos::new(x, row.min.y), (width, row.size().height).into());
        let lot = |x: i32, size: TileSize| {
            TileRect::new(
                TilePos::new(x, if faces_south { row.max.y - forecourt - size.height } else { row.min.y + forecourt }),
                size,
            )
        };
        let mut x = row.min.x;
        let mut open_from = row.min.x;
        let mut last = None;
        while x < row.max.x {
            let fits = |&&(id, size): &&(PrefabId, TileSize)| {
                Some(id) != last && row.encloses(lot(x, size)) && self.is_vacant(lot(x, size))
            };
            let fresh = unused.iter().find(fits).copied();
            let fitting: Vec<_> = designs.iter().filter(fits).copied().collect();
            if fitting.is_empty() {
                x += 1;
            } else if self.rng.f32() < (1.0 - density) * 0.55 {
                x += self.rng.i32(7..=11);
            } else {
                let (id, size) = fresh.unwrap_or_else(|| pick(&mut self.rng, &fitting));
                unused.retain(|&(other, _)| other != id);
                self.leave_open(strip(open_from, x - open_from));
                self.place(id, lot(x, size), orientation);
                self.tend(strip(x, size.width), lot(x, size), faces_south);
                (open_from, last) = (x + size.width, Some(id));
                x = open_from + (self.rng.f32() * (1.0 - density) * 6.0).round() as i32;
            }
        }
        self.leave_open(strip(open_from, row.max.x - open_from));
    }
}
