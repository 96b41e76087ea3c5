//! What a Tiled map means, once it is imported. The maps here are written for these tests.

mod art;
mod collision;
mod entities_out;
mod objects;
mod round_trip;
mod terrain;

use image::RgbaImage;

use crate::suite::support::{Shell, rect};
use crate::world::{Entity, Floor, TilePos, World};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// A blank project named p with tiles of 8 pixels, beside a sheet of a red, a green, a blue and a blank one.
fn project() -> Shell {
    let shell = Shell::new();
    shell.run("new p --template blank --size 4x4 --tile-size 8");
    draw(&shell, "sheet.png", (32, 8), |x, _| [RED, GREEN, BLUE, CLEAR][x as usize / 8]);
    shell
}

fn draw(shell: &Shell, name: &str, (width, height): (u32, u32), colour: impl Fn(u32, u32) -> [u8; 4]) {
    RgbaImage::from_fn(width, height, |x, y| colour(x, y).into()).save(shell.path(name)).unwrap();
}

/// The tileset of that sheet, with more inside it.
fn dots(more: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="Dots" tilewidth="8" tileheight="8"><image source="sheet.png"/>{more}</tileset>"#
    )
}

fn properties(all: &[(&str, &str, &str)]) -> String {
    let property = |(name, kind, value): &(&str, &str, &str)| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    format!("<properties>{}</properties>", String::from_iter(all.iter().map(property)))
}

/// Its rows have a digit for each gid, and spaces between them.
fn layer(name: &str, attributes: &str, rows: &str) -> String {
    let cells = Vec::from_iter(rows.chars().filter(|&digit| digit != ' ').map(String::from)).join(",");
    let width = rows.split(' ').next().unwrap().len();
    let height = rows.split(' ').count();
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

/// Writes m.tmx.
fn write(shell: &Shell, (width, height): (i32, i32), parts: &[&str]) {
    shell.edit("m.tmx", |_| {
        format!(r#"<map width="{width}" height="{height}" tilewidth="8" tileheight="8">{}</map>"#, parts.concat())
    });
}

/// Runs `import` with some arguments, and returns its notes.
fn import(shell: &Shell, arguments: &str) -> String {
    let output = shell.command(&format!("import {arguments} --into p")).assert().success();
    let messages = String::from_utf8_lossy(&output.get_output().stderr).into_owned();
    String::from_iter(messages.lines().filter(|line| line.starts_with("note:")).map(|line| format!("{line}\n")))
}

fn picture(shell: &Shell, prefab: &str) -> RgbaImage {
    shell.run(&format!("render p --prefab {prefab} --out look.png"));
    shell.picture("look.png")
}

/// The rows of the world's corner, with `#` where nobody can stand.
fn blocked(world: &World, (width, height): (i32, i32)) -> String {
    let chunk = world.chunk(TilePos::ZERO.chunk()).unwrap();
    let letter = |x, y| if chunk.is_walkable(Floor::STREET, TilePos::new(x, y)) { '.' } else { '#' };
    Vec::from_iter((0..height).map(|y| String::from_iter((0..width).map(|x| letter(x, y))))).join(" ")
}

/// Those in the world's first chunk, by name.
fn entities(world: &World) -> Vec<Entity> {
    let mut found =
        Vec::from_iter(world.entities_in(rect(0, 0, 32, 32)).unwrap().into_iter().map(|placed| placed.entity));
    found.sort_by_key(|entity| entity.name.clone());
    found
}
