//! The shadows that buildings cast to the south-east, where there is no sun to follow.

use glam::IVec2;

use super::painter::{Painter, SHADOW};
use crate::render::picture::Area;
use crate::world::{APRON, Floor, TilePos};

const TILES_PER_STOREY: f32 = 0.45;
/// The longest shadow, in tiles. A chunk holds only the apron of its neighbours, and height shifts use one tile of
/// that.
const LONGEST: f32 = APRON as f32 - 1.0;

impl Painter<'_> {
    /// Darkens whatever lies on a floor in the shadow of the storeys at and above it.
    pub fn cast_shadows(&mut self, floor: Floor) {
        let massing = &self.composed.massing;
        if massing.highest() <= floor || floor < Floor::STREET || self.has_sun() {
            return;
        }
        let storeys = |local: TilePos| (massing.column(local).0 >> floor.number()).trailing_ones();
        if self.near().tiles().all(|local| storeys(local) == 0) {
            return;
        }
        let mut spans: Vec<Vec<(i32, i32)>> = vec![Vec::new(); self.picture.size.y as usize];
        // A floor's own rooms get no shadow from that floor.
        let mut rooms = spans.clone();
        let near = self.near();
        for y in near.min.y..near.max.y {
            let cells: Vec<_> = (near.min.x..near.max.x)
                .map(|x| TilePos::new(x, y))
                .map(|local| (self.cell(local), storeys(local)))
                .collect();
            for run in cells.chunk_by(|a, b| (a.0.min.y, a.1) == (b.0.min.y, b.1)).filter(|run| run[0].1 > 0) {
                let (min, max) = (run[0].0.min, run[run.len() - 1].0.max);
                let length = ((run[0].1 as f32 * TILES_PER_STOREY).min(LONGEST) * self.scale as f32).round() as i32;
                for row in min.y.max(0)..(max.y + length).min(self.picture.size.y) {
                    spans[row as usize].push((min.x + (row + 1 - max.y).max(0), max.x + (row - min.y).min(length)));
                    rooms[row as usize].extend((row < max.y).then_some((min.x, max.x)));
                }
            }
        }
        // Several floors may be painted into one picture, and the lower ones already have their shadows.
        let beneath = |&local: &TilePos| floor > Floor::STREET && !massing.is_surface(floor, local);
        let lower = Vec::from_iter(self.window.grown(1).tiles().filter(beneath).map(|local| self.cell(local)));
        for run in lower.chunk_by(|a, b| (a.max.x, a.min.y) == (b.min.x, b.min.y)) {
            for row in run[0].min.y.max(0)..run[0].max.y.min(self.picture.size.y) {
                if !spans[row as usize].is_empty() {
                    rooms[row as usize].push((run[0].min.x, run[run.len() - 1].max.x));
                }
            }
        }
        let mut edges = Vec::new();
        for (y, (spans, rooms)) in (0..).zip(spans.iter().zip(&rooms)).filter(|(_, (spans, _))| !spans.is_empty()) {
            const ROOM: i32 = -10_000;
            edges.clear();
            for (list, weight) in [(spans, 1), (rooms, ROOM)] {
                edges.extend(list.iter().flat_map(|&(from, to)| [(from, weight), (to, -weight)]));
            }
            edges.sort_unstable();
            let mut depth = 0;
            for pair in edges.windows(2) {
                depth += pair[0].1;
                if depth > 0 {
                    self.picture
                        .wash(Area { min: IVec2::new(pair[0].0, y), max: IVec2::new(pair[1].0, y + 1) }, SHADOW);
                }
            }
        }
    }
}
