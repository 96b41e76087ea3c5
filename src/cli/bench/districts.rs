//! Laying a large district in each pattern, against a painted grid of the same size.

use anyhow::{Context as _, Result};

use super::materials::MATERIALS;
use super::measure::medians;
use super::report::Figure;
use crate::edit::command::batch::Batch;
use crate::edit::command::context::Context;
use crate::edit::command::cursor::Cursor;
use crate::edit::command::shape::{At, Bounds, Point};
use crate::edit::commands::{DistrictPart, DistrictShape, LayDistrict, RerollPart};
use crate::edit::history::log::Done;
use crate::edit::primitives::paint;
use crate::project::template;
use crate::world::{District, Header, StreetPattern, TilePos, TileRect, World, WorldSize, polygon};

const AREA: TileRect = TileRect { min: TilePos::new(64, 64), max: TilePos::new(320, 320) };

fn after(world: &World, commands: impl Into<Batch>) -> Result<World> {
    Ok(Done::run(Context::new(world.clone(), Cursor::default()), commands.into())?.context.world)
}

pub fn run(rounds: u32) -> Result<Vec<Figure>> {
    let mut land = template::empty(Header::new("Plains", 1, WorldSize::default()))?;
    paint::overmap(&mut land, &[TileRect::new(TilePos::ZERO, (16, 16).into())], Some(&MATERIALS.plains))?;
    let grid = LayDistrict {
        name: None,
        area: Bounds(AREA),
        style: Default::default(),
        density: None,
        storeys: None,
        seed: 1,
    };
    let shape = |streets, angle| DistrictShape {
        outline: Some(polygon::corners(AREA).map(Point).into()),
        streets: Some(streets),
        angle,
        seed: Some(1),
        ..Default::default()
    };
    let shapes = [
        ("slanting_grid", "a grid at 30°", shape(StreetPattern::Grid, Some(30.0))),
        ("organic", "organic streets", shape(StreetPattern::Organic, None)),
        ("radial", "radial streets", shape(StreetPattern::Radial, None)),
    ];
    let town = after(&land, shapes[0].2.clone())?;
    let lots = &town.districts().next().context("no district was laid")?.1.lots;
    let (corner, size) = lots.get(lots.len() / 2).context("the district has no lots")?;
    let middle = TileRect::new(*corner, *size).centre() + AREA.grown(District::MARGIN).min;
    let reroll = RerollPart { part: DistrictPart::Block(At(middle)), seed: 2 };
    let lay = |index: usize| after(&land, shapes[index].2.clone()).map(drop);
    let times = medians(
        rounds.min(7),
        &mut [
            &mut || after(&land, grid.clone()).map(drop),
            &mut || lay(0),
            &mut || lay(1),
            &mut || lay(2),
            &mut || after(&town, reroll.clone()).map(drop),
        ],
    )?;
    let compared = |((key, streets, _), time): (&(&'static str, &str, _), &f64)| {
        let what =
            format!("a 256×256 district with {streets}: {time:.0} ms against {:.0} ms for a painted grid", times[0]);
        Figure::at_most(2.0, key, time / times[0], what)
    };
    let mut figures = Vec::from_iter(shapes.iter().zip(&times[1..]).map(compared));
    figures.push(Figure::at_least(0.0, "block_ms", times[4], "milliseconds to re-roll one of its blocks".into()));
    Ok(figures)
}
