//! Importing whole games: many maps, worlds, updates and LDtk projects. The files here are written for these tests.

mod batches;
mod dialog;
mod ldtk;
mod ldtk_project;
mod updating;

use image::{Rgba, RgbaImage};

use crate::suite::support::Shell;
use crate::world::World;

/// The tiles of the sheet, from 1, each with the letter that [`letters`] gives it.
const COLOURS: [(char, [u8; 3]); 6] =
    [('r', [255, 0, 0]), ('g', [0, 255, 0]), ('b', [0, 0, 255]), ('w', [255; 3]), ('y', [255, 255, 0]), ('k', [0; 3])];

pub fn project() -> Shell {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 8x8 --tile-size 8");
    write_sheet(&shell, 2, "rgbw");
    shell
}

/// A sheet of 8-pixel tiles, with some to a row.
fn write_sheet(shell: &Shell, columns: u32, tiles: &str) {
    let pixel = |x: u32, y: u32| {
        let letter = tiles.chars().nth((y / 8 * columns + x / 8) as usize);
        let colour = COLOURS.iter().find(|(own, _)| Some(*own) == letter);
        Rgba(colour.map_or([0; 4], |&(_, [red, green, blue])| [red, green, blue, 255]))
    };
    let rows = (tiles.len() as u32).div_ceil(columns);
    RgbaImage::from_fn(columns * 8, rows * 8, pixel).save(shell.path("sheet.png")).unwrap();
}

/// A Tiled map whose tileset is its own copy.
#[derive(Default)]
pub struct TestMap<'a> {
    /// Each name with its rows of tile numbers, such as `"12 30"`.
    pub layers: &'a [(&'a str, &'a str)],
    /// What its tileset says of its tiles, in XML.
    pub tiles: &'a str,
    pub objects: &'a str,
}

impl TestMap<'_> {
    pub fn write(&self, shell: &Shell, file: &str) {
        let rows = Vec::from_iter(self.layers[0].1.split(' '));
        let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
        let layers = self.layers.iter().map(|(name, cells)| {
            let cells = Vec::from_iter(cells.replace(' ', "").chars().map(String::from)).join(",");
            format!(r#"<layer name="{name}" {size}><data encoding="csv">{cells}</data></layer>"#)
        });
        let objects = if self.objects.is_empty() {
            String::new()
        } else {
            format!(r#"<objectgroup name="Things">{}</objectgroup>"#, self.objects)
        };
        let sheet = "../".repeat(file.matches('/').count()) + "sheet.png";
        let map = format!(
            r#"<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="Dots" tilewidth="8" tileheight="8"><image source="{sheet}"/>{}</tileset>{}{objects}</map>"#,
            self.tiles,
            String::from_iter(layers)
        );
        std::fs::create_dir_all(shell.path(file).parent().unwrap()).unwrap();
        std::fs::write(shell.path(file), map).unwrap();
    }
}

pub fn write_map(shell: &Shell, file: &str, layers: &[(&str, &str)]) {
    TestMap { layers, ..TestMap::default() }.write(shell, file);
}

/// Each map with its position in pixels.
fn write_world(shell: &Shell, file: &str, maps: &[(&str, i32, i32)]) {
    let maps = Vec::from_iter(maps.iter().map(|(name, x, y)| serde_json::json!({"fileName": name, "x": x, "y": y})));
    std::fs::write(shell.path(file), serde_json::json!({"type": "world", "maps": maps}).to_string()).unwrap();
}

/// The colour in the middle of each cell that `render` draws with some flags, row by row.
pub fn letters(shell: &Shell, flags: &str) -> String {
    shell.run(&format!("render p {flags} --out look.png"));
    let picture = shell.picture("look.png");
    let letter = |x: u32, y: u32| match picture[(x * 8 + 4, y * 8 + 4)].0 {
        [.., 0] => '.',
        [red, green, blue, _] => {
            COLOURS.iter().find(|(_, own)| *own == [red, green, blue]).map_or('?', |&(letter, _)| letter)
        }
    };
    let row = |y| String::from_iter((0..picture.width() / 8).map(|x| letter(x, y)));
    Vec::from_iter((0..picture.height() / 8).map(row)).join(" ")
}

/// The names of the layers that imports have added, from the bottom up.
pub fn added_layers(world: &World) -> Vec<String> {
    let names = world.catalog().layers().iter().map(|layer| layer.name.clone());
    names.filter(|name| name.starts_with(char::is_uppercase)).collect()
}

/// What `import --json` says was lost.
fn losses(report: &serde_json::Value) -> String {
    let line =
        |loss: &serde_json::Value| format!("{}: {}\n", loss["file"].as_str().unwrap(), loss["what"].as_str().unwrap());
    report["losses"].as_array().unwrap().iter().map(line).collect()
}

/// The name, x, y and floor of each building.
fn buildings(shell: &Shell) -> Vec<(String, i64, i64, i64)> {
    let listed = shell.json("list p buildings");
    let entry = |item: &serde_json::Value| {
        let [x, y, floor] = ["x", "y", "floor"].map(|key| item[key].as_i64().unwrap());
        (item["name"].as_str().unwrap().to_owned(), x, y, floor)
    };
    let mut found = Vec::from_iter(listed["items"].as_array().unwrap().iter().map(entry));
    found.sort();
    found
}
