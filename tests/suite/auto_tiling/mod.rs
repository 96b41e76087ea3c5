//! Auto-tiles. The test art has a border of three pixels, so the right picture of any shape can be worked out.

mod drawing;
mod editing;
mod panel;

use image::{Rgba, RgbaImage};

use crate::edit::primitives::store::change_header;
use crate::edit::primitives::templates::Template;
use crate::render::{Art, Still};
use crate::suite::support::{Shell, paved, scripted};
use crate::world::{Matches, TilePos, TileRect, World};

const SIDE: i32 = 16;
const BORDER: i32 = 3;
const WATER: Rgba<u8> = Rgba([0, 0, 255, 255]);
const GRASS: Rgba<u8> = Rgba([0, 255, 0, 255]);
const SAND: Rgba<u8> = Rgba([255, 0, 0, 255]);
const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// Whether a pixel is further than the border from every cell that is outside a shape.
fn is_inside(matches: Matches, (x, y): (i32, i32), is_own: impl Fn(TilePos) -> bool) -> bool {
    let steps = TileRect::single(TilePos::ZERO).grown(1).tiles();
    let mut steps = steps.filter(|step| matches != Matches::Sides || step.x == 0 || step.y == 0);
    let cell = |at: i32, step: i32| (at + step * BORDER).div_euclid(SIDE);
    steps.all(|step| is_own(TilePos::new(cell(x, step.x), cell(y, step.y))))
}

/// Whether a pixel of a piece shows its own terrain.
fn is_inside_piece(matches: Matches, bits: u8, (x, y): (i32, i32)) -> bool {
    let has = |index: u8| bits >> index & 1 == 1;
    if matches == Matches::Corners {
        let is_own = |cell: TilePos| has([[7, 1], [5, 3]][cell.y as usize][cell.x as usize]);
        return is_inside(matches, (x + SIDE / 2, y + SIDE / 2), is_own);
    }
    let index = |cell: TilePos| [[7, 0, 1], [6, 8, 2], [5, 4, 3]][(cell.y + 1) as usize][(cell.x + 1) as usize];
    is_inside(matches, (x, y), |cell| cell == TilePos::ZERO || has(index(cell)))
}

/// A sheet of 12×12 cells. Its first three are the tiles `grass_`, `sand_` and `water_`.
struct Sheet(RgbaImage);

impl Sheet {
    fn new() -> Self {
        let plain = |x: u32, y: u32| [GRASS, SAND, WATER].get(x as usize / 16).filter(|_| y < 16).copied();
        Self(RgbaImage::from_fn(192, 192, |x, y| plain(x, y).unwrap_or(CLEAR)))
    }

    /// Draws a template from a column and a row on.
    fn with(mut self, template: Template, (left, top): (u32, u32), [inside, outside]: [Rgba<u8>; 2]) -> Self {
        for ((column, row), bits) in template.cells() {
            for (x, y) in (0..16).flat_map(|y| (0..16).map(move |x| (x, y))) {
                let is_own = is_inside_piece(template.matches(), bits, (x as i32, y as i32));
                self.0[((left + column) * 16 + x, (top + row) * 16 + y)] = if is_own { inside } else { outside };
            }
        }
        self
    }

    /// A world with this sheet as `own`, and its grass round the origin.
    fn world(&self, shell: &Shell, edits: &str) -> World {
        self.0.save(shell.path("own.png")).unwrap();
        let named = ["Grass", "Sand", "Water"].iter().zip(1..).map(|(name, number)| {
            let key = format!("{}_", name.to_lowercase());
            format!(
                r#"EditTile(tile: "own_{number}", name: "Own {name}"),
                RenameDefinition(what: Tile("own_{number}"), to: "{key}"),"#
            )
        });
        let script = format!(
            r#"Settings(tile_size: 16), AddTileset(file: {:?}, tile_size: 16), {}
            Paint(tile: "grass_", shape: Rect(-16, -16, 64, 32)), {edits}"#,
            shell.path("own.png"),
            String::from_iter(named),
        );
        let mut world = scripted(&paved(), &script);
        change_header(&mut world, |header| header.start = TilePos::ZERO).unwrap();
        world
    }
}

fn picture(world: &World, area: TileRect) -> RgbaImage {
    Still { area, prefab: None, floor: None, size: None, clock: 0.0 }.draw(world, &Art::load(world), || {}).unwrap()
}

/// A colour without its shading.
fn pure(Rgba(pixel): Rgba<u8>) -> Rgba<u8> {
    Rgba(pixel.map(|channel| if channel > 100 { 255 } else { 0 }))
}

/// Expects each pixel of an area to have the colour that `wanted` gives for its place in the world.
#[track_caller]
fn assert_shows(world: &World, area: TileRect, what: &str, wanted: impl Fn((i32, i32)) -> Rgba<u8>) {
    for (x, y, &pixel) in picture(world, area).enumerate_pixels() {
        let at = (area.min.x * SIDE + x as i32, area.min.y * SIDE + y as i32);
        assert_eq!(pure(pixel), wanted(at), "{what}: the pixel at {at:?}");
    }
}

fn paint(tile: &str, cells: &[TilePos]) -> String {
    let cells: String = cells.iter().map(|cell| format!("({}, {}),", cell.x, cell.y)).collect();
    format!("Paint(tile: {tile:?}, shape: Cells([{cells}]))")
}

/// About three in five of the cells of an area, in a random order.
fn scattered(seed: u64, area: TileRect) -> Vec<TilePos> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut cells: Vec<_> = area.tiles().filter(|_| rng.u8(..5) < 3).collect();
    rng.shuffle(&mut cells);
    cells
}
