//! Exports for other engines, and imports. `scripts/peers` checks them against the real programs.

mod byond;
mod definitions;
mod dialogs;
mod exporting;
mod formats;
mod from_tiled;
mod godot;
mod importing;
mod numbers;

use crate::suite::support::Shell;

/// Text that breaks any format which does not escape it.
const AWKWARD: &str = "a \"b\" [c] \\ d\nЖ 世";

/// A project named p, with a two-storey house in a POI on the seam, a tree elsewhere, and two entities.
fn village() -> Shell {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 8x8");
    shell.apply(
        "p",
        &format!(
            r#"Poi(name: {AWKWARD:?}, area: (-32, 0, 64, 32), height: 2),
            Prefab(name: "House", size: (8, 6)), Room(area: (0, 0, 8, 6)), Door((3, 5)), Repeat(1), Close,
            Place(prefab: "House", at: (4, 4)),
            Paint(tile: "bench", shape: Cells([(1, 1)]), turn: "r90"), Paint(tile: "bench", shape: Cells([(2, 1)]), turn: "m0"),
            Paint(tile: "tree_oak", shape: Cells([(100, 100)])),
            Entity(type: "zone", at: Cells([(20, 20)]), size: (4, 2), name: {AWKWARD:?}, properties: {{"note": Text({AWKWARD:?}), "use": Choice("safe")}}),
            Entity(type: "person", at: Cells([(16, 9)]), name: "Ada", heading: 90.0, properties: {{"route": Route([(2, -3, 0.5)])}})"#
        ),
    );
    shell
}

fn text(shell: &Shell, file: &str) -> String {
    std::fs::read_to_string(shell.path(file)).unwrap()
}

fn json(shell: &Shell, file: &str) -> serde_json::Value {
    serde_json::from_str(&text(shell, file)).unwrap()
}

/// A sheet of 8-pixel tiles: red, green, and a blue one whose left half is white.
fn write_sheet(shell: &Shell) {
    let colour = |x, _| {
        image::Rgba(
            [[255, 0, 0, 255], [0, 255, 0, 255], [255; 4], [0, 0, 255, 255]]
                [(x as usize / 8).min(2) + usize::from(x >= 20)],
        )
    };
    image::RgbaImage::from_fn(24, 8, colour).save(shell.path("sheet.png")).unwrap();
}

/// A map of 3×2 tiles on that sheet.
fn write_map(shell: &Shell, name: &str, layers: &str) {
    write_sheet(shell);
    let tileset =
        r#"<tileset firstgid="1" name="Dots" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>"#;
    shell.edit(name, |_| {
        format!(
            r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">{tileset}{layers}</map>"#
        )
    });
}

fn csv_layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{cells}</data></layer>"#)
}
