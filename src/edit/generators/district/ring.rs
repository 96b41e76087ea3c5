//! The outline of the land that roads enclose.

use super::outline::Outline;
use super::raster::{Mask, simplified_ring};
use super::survey::{Survey, Use};
use crate::edit::outcome::{Outcome, carry_on, refuse};
use crate::progress::Progress;
use crate::world::{District, TilePos, TileRect, World};

/// How far the outline lies beyond the kerb. That is near the middle of a street, and closes over a dead end.
const INTO_ROAD: f32 = 3.6;
/// In tiles, as on a bridge.
const WIDEST_PAVEMENT: i32 = 5;

/// The outline round a tile, along the roads and shores that enclose it.
pub fn enclosure(world: &World, pos: TilePos, progress: &Progress) -> Outcome<Outline> {
    // Most rings are small, so the nearest land is read first.
    for reach in [64, 160, *District::SIDES.end()] {
        carry_on(progress)?;
        let area = TileRect::single(pos).grown(reach);
        let survey = Survey::of(world, area, &Mask::of(&[]))?;
        let is_water = |near| survey.use_of(near) == Use::Water;
        let land = Mask::from_fn(area, |near| match survey.use_of(near) {
            Use::Carriageway | Use::Water => false,
            // The pavement of a bridge would lead out of the ring.
            Use::Pavement => !TileRect::single(near).grown(WIDEST_PAVEMENT).tiles().any(is_water),
            Use::Open | Use::Barrier => true,
        });
        let Some(inside) = land.parts().into_iter().find(|part| part.has(pos)) else {
            return refuse("Click on the land inside a ring of roads, not on a road or on water");
        };
        if area.grown(-1).encloses(inside.rect()) {
            let contour = inside.distances(INTO_ROAD as i32 + 1).within(INTO_ROAD).contour();
            let outline = |tolerance| {
                Outline::new(&Vec::from_iter(simplified_ring(&contour, tolerance).into_iter().map(TilePos::centre)))
            };
            return outline(1.6).or_else(|_| outline(3.0));
        }
    }
    refuse("No ring of roads encloses that land. Close the ring, or draw an outline")
}
