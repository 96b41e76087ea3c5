//! Animations in the exports for Tiled and Godot, and from Tiled's maps.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{colour, frames, sheet, world_with};
use crate::project::Project;
use crate::suite::support::Shell;

const DURATIONS: [u64; 4] = [100, 300, 100, 50];

/// A project named p. Its sea is an auto-tile, and `own_9` has more frames than a row of the atlas has cells.
fn project() -> Shell {
    let shell = Shell::new();
    let shore = ["(0, 0), (0, 32)"; 8].join(", ");
    let long = ["(16, 0), (32, 0)"; 40].join(", ");
    let world = world_with(
        &shell,
        &format!(
            r#"EditTile(tile: "own_1", joins: (group: "sea", frames: [{shore}])),
            AddFrames(tile: "own_1", offsets: [], milliseconds: 100), AddFrames(tile: "own_1", offsets: [(16, 0)], milliseconds: 300),
            AddFrames(tile: "own_1", offsets: [(32, 0)], milliseconds: 100), AddFrames(tile: "own_1", offsets: [(48, 0)], milliseconds: 50),
            AddFrames(tile: "own_9", offsets: [{long}], milliseconds: 20),
            Paint(tile: "own_1", shape: Rect(0, 0, 1, 2)), Paint(tile: "own_9", shape: Rect(1, 0, 1, 1))"#
        ),
    );
    Project::create(&shell.path("p"), &world).unwrap();
    shell
}

/// The colour in the middle of a cell of the atlas's page for the test's tileset.
fn middle(shell: &Shell, (column, row): (u64, u64)) -> [u8; 4] {
    shell.picture("out/tiles_own_0.png")[(column as u32 * 34 + 17, row as u32 * 34 + 17)].0
}

#[test]
fn a_tiled_export_has_the_frames_of_each_piece_and_imports_again() {
    let shell = project();
    shell.run("export p --out out --format tiled");
    let map: Value = serde_json::from_slice(&std::fs::read(shell.path("out/chunks/0_0.tmj")).unwrap()).unwrap();
    let shown = |cell: usize| {
        let (tileset, id) = crate::suite::support::tileset_of(&map, map["layers"][0]["data"][cell].as_u64().unwrap());
        let columns = tileset["columns"].as_u64().unwrap();
        let tile = tileset["tiles"].as_array().unwrap().iter().find(|tile| tile["id"] == id).unwrap();
        let frame = |frame: &Value| {
            let id = frame["tileid"].as_u64().unwrap();
            (middle(&shell, (id % columns, id / columns)), frame["duration"].as_u64().unwrap())
        };
        Vec::from_iter(tile["animation"].as_array().into_iter().flatten().map(frame))
    };
    for (cell, row) in [(0, 0), (32, 2)] {
        assert_eq!(shown(cell), Vec::from_iter((0..4).map(|column| colour(column, row)).zip(DURATIONS)));
    }
    assert_eq!(shown(5), []);

    shell.run("new other --template blank");
    shell.run("import out/chunks/0_0.tmj --into other");
    let other = shell.world("other");
    let animations = other.catalog().tiles().filter_map(|(_, tile)| tile.animation.as_ref());
    let rounds = BTreeSet::from_iter(animations.map(|animation| animation.milliseconds()));
    assert_eq!(rounds, [150, 550, 1520, 1620].into(), "the sheet's two, with the stock taxi's and water's");
}

#[test]
fn a_godot_export_lays_frames_side_by_side_and_declares_no_tile_on_them() {
    let shell = project();
    shell.run("export p --out out --format godot");
    let text = std::fs::read_to_string(shell.path("out/tileset.tres")).unwrap();
    let (_, text) = text.split_once("id=\"page_1\"").unwrap();
    let value = |name: &str| text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(" = "));
    let mut found = BTreeSet::new();
    for (tile, _) in text.lines().filter_map(|line| line.split_once("/animation_frame_0/")) {
        let [column, row] =
            <[&str; 2]>::from(tile.split_once(':').unwrap()).map(|number| number.parse::<u64>().unwrap());
        let columns = value(&format!("{tile}/animation_columns")).map_or(u64::MAX, |count| count.parse().unwrap());
        let frame = |index: u64| {
            let seconds: f64 = value(&format!("{tile}/animation_frame_{index}/duration"))?.parse().unwrap();
            let cell = (column + index % columns, row + index / columns);
            assert_eq!(value(&format!("{}:{}/0", cell.0, cell.1)).is_some(), index == 0);
            Some((cell, (seconds * 1000.0).round() as u64))
        };
        let frames: Vec<_> = (0..).map_while(frame).collect();
        let last = frames[frames.len() - 1].0;
        found.insert((frames.len(), frames[1].1, middle(&shell, frames[1].0), middle(&shell, last)));
    }
    let sea = |row| (4, 300, colour(1, row), colour(3, row));
    assert_eq!(found, [sea(0), sea(2), (81, 20, colour(1, 1), colour(2, 1))].into());
}

#[test]
fn a_tiled_map_brings_its_animations() {
    let shell = Shell::new();
    shell.run("new p --template blank");
    sheet().save(shell.path("own.png")).unwrap();
    shell.edit("m.tmx", |_| {
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="Own" tilewidth="16" tileheight="16"><image source="own.png"/>
          <tile id="1"><animation><frame tileid="2" duration="80"/><frame tileid="8" duration="120"/></animation></tile>
          <tile id="3"><animation><frame tileid="3" duration="80"/><frame tileid="999" duration="80"/></animation></tile>
        </tileset><layer name="Ground" width="2" height="1"><data encoding="csv">2,3</data></layer></map>"#
            .into()
    });
    let output = shell.command("import m.tmx --into p --at 0,0").assert().success();
    assert!(String::from_utf8_lossy(&output.get_output().stderr).contains("stand still: Own 4"));
    let world = shell.world("p");
    assert_eq!(frames(&world, "own_2"), [((16, 0), 80), ((-16, 16), 120)]);
    assert_eq!(frames(&world, "own_3"), [], "a tile that is also a frame stays still");
    shell.run("render p --out p.png --region 0,0,2,1 --size 32x16 --clock 0.1");
    assert_eq!([8, 24].map(|x| shell.picture("p.png")[(x, 8)].0), [colour(0, 1), colour(2, 0)]);
}
