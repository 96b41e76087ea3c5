//! What a floor's node knows besides its tiles. `storey.gd` makes its body, its navigation and its outer walls from this.
//!
//! A tile's own shapes cannot say where a floor has a hole or a cliff, and a TileSet has one physics layer for all floors.

use std::collections::BTreeSet;

use glam::{DVec2, Vec3};
use image::{Rgba, RgbaImage};

use super::survey::{Cell, Survey};
use super::values::{bytes, packed};
use crate::render::encode_png;
use crate::runtime::{EDGE, is_blocked};
use crate::scene::{Side, is_opaque};
use crate::world::{Chunk, Colour, Floor, Role, TilePos, TileRect, World, hash};

/// How far round a map its obstacles are listed, so that the navigation meshes of neighbours agree along their edge.
const MARGIN: i32 = 2;
/// The share of windows, in hundredths, that are lit at night.
const LIT_WINDOWS: u64 = 58;
/// The colour of the open side of a room.
const NO_WALL: Colour = Colour([115; 3]);

/// Covers the cells that have a value with few rectangles of equal ones.
fn rectangles<T: Copy + PartialEq>(area: TileRect, value: impl Fn(TilePos) -> Option<T>) -> Vec<(TileRect, T)> {
    area.joined(&Vec::from_iter(area.tiles().map(value)))
}

fn numbers(rect: TileRect) -> [i32; 4] {
    [rect.min.x, rect.min.y, rect.size().width, rect.size().height]
}

fn covering(area: TileRect, test: impl Fn(TilePos) -> bool) -> Vec<f64> {
    rectangles(area, |at| test(at).then_some(()))
        .into_iter()
        .flat_map(|(rect, ())| numbers(rect).map(f64::from))
        .collect()
}

/// Red, green and blue as one number.
fn rgb(Colour([red, green, blue]): Colour) -> i32 {
    i32::from_be_bytes([0, red, green, blue])
}

/// A thin rectangle along each run of edges that pass a test. It is given a cell and its neighbour to the east or south.
fn edges(survey: &Survey, test: impl Fn(&Chunk, TilePos, TilePos) -> bool) -> Vec<f64> {
    let mut found = Vec::new();
    for step in [TilePos::new(1, 0), TilePos::new(0, 1)] {
        // The line is part of the value, so that a run stays one cell thick.
        let line = |at: TilePos| {
            let Cell { chunk, local, .. } = survey.cell(at);
            test(chunk, local, local + step).then_some(at.x * step.x + at.y * step.y)
        };
        for (run, _) in rectangles(survey.area().grown(MARGIN), line) {
            let min = (run.min + step).corner() - step.corner() * EDGE / 2.0;
            let size = run.size().rect().max.corner() - step.corner() * (1.0 - EDGE);
            found.extend([min.x, min.y, size.x, size.y]);
        }
    }
    found
}

/// The outlines of the shapes that tiles have of their own, in pixels.
fn shapes(world: &World, survey: &Survey, floor: Floor) -> Vec<String> {
    if world.catalog().tiles().all(|(_, tile)| tile.collision.is_empty()) {
        return Vec::new();
    }
    let near = survey.area().grown(MARGIN);
    let outlines = |chunk: &Chunk, local: TilePos, at: TilePos| {
        Vec::from_iter(chunk.colliders_at(floor, local).into_iter().map(|collider| {
            let place = |corner: DVec2| (corner + (at - collider.at).corner()) * f64::from(world.settings().tile_size);
            let corners = collider.shape.outline().into_iter().flat_map(|corner| place(corner).as_vec2().to_array());
            packed("Vector2", corners)
        }))
    };
    let mut found = BTreeSet::new();
    for at in near.tiles() {
        let Cell { chunk, local, .. } = survey.cell(at);
        found.extend(outlines(chunk, local, at));
    }
    for (&corner, chunk) in &survey.map.chunks {
        let shift = corner - survey.map.area.min;
        let large = chunk.floor(floor).into_iter().flat_map(|tiles| tiles.large_tiles());
        for large in large.filter(|large| large.extent.moved(shift).intersects(near)) {
            found.extend(outlines(chunk, large.pivot, large.pivot + shift));
        }
    }
    found.into_iter().collect()
}

/// The bits of `storey.gd`'s `Cell`.
fn flags(cell: Cell, floor: Floor) -> u8 {
    let Cell { chunk, massing, local } = cell;
    let climbs = |step| floor.offset(step).is_some_and(|to| chunk.can_climb(floor, local, to));
    let bits = [chunk.is_walkable(floor, local), massing.is_solid(floor, local), climbs(1), climbs(-1)];
    bits.into_iter().zip(0..).map(|(is_set, bit)| u8::from(is_set) << bit).sum()
}

/// A cell's colour in the minimal tier, if it shows from the air.
fn flat_colour(Cell { chunk, massing, local }: Cell, floor: Floor) -> Option<Colour> {
    let catalog = chunk.catalog();
    let tiles = chunk.floor(floor).filter(|_| floor == Floor::STREET || massing.is_surface(floor, local))?;
    let ground = tiles.tile(catalog.ground_layer(), local).map(|tile| tile.id);
    Some(catalog.tile(ground.or(tiles.roofing(local))?).colour)
}

/// A PNG with a pixel for each cell, and for a border of one. There is none if no cell has a colour.
fn picture(survey: &Survey, colour: impl Fn(Cell) -> Option<Colour>) -> Option<String> {
    let area = survey.area().grown(1);
    let pixel = |x: u32, y: u32| {
        let colour = colour(survey.cell(area.min.offset(x as i32, y as i32)));
        Rgba(colour.map_or([0; 4], |Colour([red, green, blue])| [red, green, blue, 255]))
    };
    let image = RgbaImage::from_fn(area.size().width as u32, area.size().height as u32, pixel);
    image.pixels().any(|pixel| pixel[3] > 0).then(|| encode_png(&image).ok().map(|png| bytes(&png)))?
}

/// What the ground's colours are multiplied by. Ground of middling height is left about as it is.
fn shade(world: &World, Cell { chunk, local, .. }: Cell) -> Colour {
    let relief = &world.settings().relief;
    let exposure = 1.0 + 2.4 * f32::from(relief.shade) / 255.0 * f32::from(world.settings().effects.sun);
    Colour(Vec3::splat(f32::from(relief.tint(chunk.height(local))) * exposure).to_array().map(|level| level as u8))
}

/// Six numbers for each tile of outer wall: x, y, the side that it faces, its colour, whether it is lit at night, and
/// its key's place in a list.
fn outer_walls(survey: &Survey, floor: Floor) -> (Vec<i32>, Vec<String>) {
    let (mut walls, mut keys) = (Vec::new(), Vec::new());
    for at in survey.area().tiles() {
        let Cell { chunk, massing, local } = survey.cell(at);
        let is_outer = |side: Side| massing.is_solid(floor, local) && !massing.is_solid(floor, local + side.outward());
        for (_, number) in Side::ALL.into_iter().zip(0..).filter(|&(side, _)| is_outer(side)) {
            let wall = chunk.floor(floor).and_then(|tiles| chunk.top_tile(tiles, Role::Wall, local));
            let wall = wall.map(|wall| chunk.catalog().tile(wall.id));
            let key = format!("\"{}\"", wall.map_or("", |wall| wall.key.as_str()));
            let place = keys.iter().position(|known| *known == key).unwrap_or(keys.len());
            keys.extend((place == keys.len()).then_some(key));
            let is_lit = hash::at(floor.number() as u64, chunk.world_pos(local)) % 100 < LIT_WINDOWS;
            walls.extend([
                at.x,
                at.y,
                number,
                rgb(wall.map_or(NO_WALL, |wall| wall.colour)),
                is_lit.into(),
                place as i32,
            ]);
        }
    }
    (walls, keys)
}

/// Five numbers for each rectangle over which a building ends: its place, and its roof's colour.
fn tops(survey: &Survey, floor: Floor) -> Vec<i32> {
    let roof = |at| {
        let Cell { chunk, massing, local } = survey.cell(at);
        let is_top = massing.is_solid(floor, local) && !massing.is_solid(floor.above(), local);
        let tiles = chunk.floor(floor).filter(|_| is_top)?;
        Some(chunk.catalog().tile(chunk.roof_of(tiles, local)).colour)
    };
    let all = rectangles(survey.area(), roof).into_iter();
    all.flat_map(|(rect, colour)| numbers(rect).into_iter().chain([rgb(colour)])).collect()
}

/// The lines of a floor's node.
pub fn describe(world: &World, survey: &Survey, floor: Floor) -> String {
    let area = survey.area();
    let cells = Vec::from_iter(area.tiles().map(|at| flags(survey.cell(at), floor)));
    let blocked = covering(area.grown(MARGIN), |at| {
        let Cell { chunk, local, .. } = survey.cell(at);
        is_blocked(chunk, floor, local)
    });
    let barriers = edges(survey, |chunk, from, to| chunk.is_barred(floor, from, to));
    let cliffs = edges(survey, |chunk, from, to| chunk.is_cliff(floor, from, to));
    let opaque = covering(area, |at| {
        let Cell { chunk, local, .. } = survey.cell(at);
        chunk.floor(floor).is_some_and(|tiles| is_opaque(chunk, tiles, local))
    });
    let (walls, wall_keys) = outer_walls(survey, floor);
    let shapes = shapes(world, survey, floor);
    let is_street = floor == Floor::STREET && survey.map.is_placed;
    let variables = [
        ("level", Some(floor.to_string())),
        ("size", Some(format!("Vector2i({}, {})", area.size().width, area.size().height))),
        ("tile_size", Some(world.settings().tile_size.to_string())),
        ("cells", Some(bytes(&cells))),
        ("blocked", Some(packed("Float32", blocked.into_iter().chain(barriers)))),
        ("cliffs", Some(packed("Float32", cliffs))),
        ("shapes", Some(format!("Array[PackedVector2Array]([{}])", shapes.join(", ")))),
        ("opaque", Some(packed("Float32", opaque))),
        ("walls", Some(packed("Int32", walls))),
        ("wall_keys", Some(packed("String", wall_keys))),
        ("tops", Some(packed("Int32", tops(survey, floor)))),
        ("flat", picture(survey, |cell| flat_colour(cell, floor))),
        ("relief", is_street.then(|| picture(survey, |cell| Some(shade(world, cell)))).flatten()),
    ];
    let is_empty = |value: &String| value.ends_with("()") || value.ends_with("([])");
    let line =
        |(name, value): (&str, Option<String>)| Some(format!("{name} = {}\n", value.filter(|own| !is_empty(own))?));
    variables.into_iter().filter_map(line).collect()
}
