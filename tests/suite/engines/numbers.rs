//! Exported tile numbers, as art is added.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{json, text, write_sheet};
use crate::suite::support::Shell;

/// A world with a road, large art, and a tile from a second tileset whose last cell is not a tile yet.
fn project() -> Shell {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 4x4 --tile-size 8");
    write_sheet(&shell);
    shell.apply(
        "p",
        r#"AddTileset(file: "sheet.png", name: "Own", tile_size: 8), DeleteDefinition(what: Tile("own_3")),
        EditTile(tile: "statue", footprint: [(0, 0), (1, 0)]), Paint(tile: "statue", shape: Cells([(3, 3)])),
        RoadPath(points: [(-4, 20), (40, 24)]), Paint(tile: "own_2", shape: Cells([(1, 1)]))"#,
    );
    shell
}

/// Exports into two folders. Returns the cells of each layer in both, and what the tilesets call each tile.
fn export(shell: &Shell, folder: &str) -> (Vec<String>, BTreeSet<String>) {
    for format in ["tiled", "godot"] {
        shell.run(&format!("export p --format {format} --out {folder}-{format} --region 0,0,32,32"));
    }
    let map = json(shell, &format!("{folder}-tiled/chunks/0_0.tmj"));
    let mut cells = Vec::from_iter(map["layers"].as_array().unwrap().iter().map(Value::to_string));
    let scene = text(shell, &format!("{folder}-godot/chunks/0_0.tscn"));
    cells.extend(scene.lines().filter(|line| line.starts_with("tile_map_data")).map(String::from));
    let tile_set = text(shell, &format!("{folder}-godot/tileset.tres"));
    let sources = tile_set.lines().filter_map(|line| line.strip_prefix("sources/")?.split_once(' '));
    sources.for_each(|(id, _)| assert!(id.parse::<i16>().is_ok(), "Godot would draw nothing from the source {id}"));
    (cells, tile_set.lines().filter(|line| line.contains("/custom_data_0 = ")).map(String::from).collect())
}

#[test]
fn new_tiles_and_tilesets_change_no_number_even_in_a_new_folder() {
    let shell = project();
    let (cells, tiles) = export(&shell, "a");
    shell.apply(
        "p",
        r#"AddTile(tileset: "default", cell: (3, 5)), AddTile(tileset: "own", cell: (16, 0)),
        AddTileset(file: "sheet.png", name: "Aardvark", tile_size: 8), EditTile(tile: "aardvark_1", solid: true, footprint: [(0, 0)])"#,
    );
    let (new_cells, new_tiles) = export(&shell, "b");
    assert!(new_cells == cells && new_tiles.is_superset(&tiles) && new_tiles.len() > tiles.len() + 3);
}

#[test]
fn a_folder_keeps_its_numbers_when_an_early_tile_gains_a_variant_or_goes() {
    let shell = project();
    let (cells, tiles) = export(&shell, "a");
    shell.apply("p", r#"EditTile(tile: "own_1", art: [(0, 0), (16, 0)])"#);
    let (new_cells, new_tiles) = export(&shell, "a");
    assert!(new_cells == cells && new_tiles.is_superset(&tiles) && new_tiles.len() == tiles.len() + 1);
    assert!(export(&shell, "b").0 != cells, "a new folder knows nothing of the order in which art came");
    shell.apply("p", r#"DeleteDefinition(what: Tile("own_1"))"#);
    assert!(export(&shell, "a").0 == cells);

    for damaged in ["<<<<<<< ours", r#"{"tile_size": 8, "slots": {}, "cells": {"tiles_": {"a": [4000000000, 9]}}}"#] {
        shell.edit("a-tiled/tile_numbers.json", |_| damaged.into());
        shell.fails("export p --format tiled --out a-tiled", 1, &["tile_numbers.json is damaged"]);
    }
}
