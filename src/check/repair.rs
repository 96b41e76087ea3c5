//! What the quick fixes share.

use std::collections::BTreeMap;

use crate::edit::command::batch::Batch;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::shape::Shape;
use crate::edit::commands;
use crate::edit::outcome::{Outcome, Refusal};
use crate::edit::primitives::work_area::{WorkArea, differing, layer_pairs};
use crate::world::{Cell, TilePos, TileRect, World};

/// Lets `repair` change the stored tiles of an area, and gives the commands that paint the result.
pub fn repaint(
    world: &World,
    cursor: Cursor,
    area: TileRect,
    repair: impl FnOnce(&mut WorkArea) -> Outcome,
) -> Outcome<Batch> {
    let scope = cursor.scope(world)?;
    let before = scope.surface().read(world, &[area])?;
    let mut after = before.clone();
    repair(&mut after)?;
    let mut batch = Batch::at(cursor, Batch::default());
    for (floor, layer, [old, new]) in layer_pairs(&before.content, &after.content) {
        let mut by_cell = BTreeMap::<_, Vec<_>>::new();
        for run in differing(&old, &new).into_iter().map(TileRect::single).filter(|&run| scope.area(run).is_ok()) {
            by_cell.entry(new.get(run.min)).or_default().push(run);
        }
        for (cell, runs) in by_cell {
            let shape = Shape::of(&runs);
            batch.push(commands::GoToFloor(floor));
            match cell {
                Some(Cell::Tile { key, orientation, .. }) => batch.push(commands::Paint {
                    tile: key.clone(),
                    shape,
                    layer: Some(layer.clone()),
                    turn: *orientation,
                    variant: None,
                    on_floor: true,
                }),
                _ => batch.push(commands::Erase {
                    shape,
                    layer: Some(layer.clone()),
                    except: Vec::new(),
                    from_above: false,
                }),
            }
        }
    }
    Ok(batch)
}

/// The first step, going outward on a grid, that passes a test.
pub fn nearest_step(grid: i32, fits: impl Fn(TilePos) -> bool) -> Outcome<TilePos> {
    let ring = |reach| {
        let mut steps: Vec<_> = TileRect::single(TilePos::ZERO).grown(reach).border().collect();
        steps.sort_by_key(|step| step.x.abs() + step.y.abs());
        steps
    };
    (1..=32)
        .flat_map(ring)
        .map(|step| step.scaled(grid))
        .find(|&step| fits(step))
        .ok_or_else(|| Refusal("There is no free place near it".into()))
}
