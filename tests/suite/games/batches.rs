//! Several maps in one step.

use proptest::prelude::*;
use serde_json::json;

use super::{TestMap, added_layers, buildings, letters, losses, project, write_map, write_world};
use crate::import::{Import, Options};
use crate::progress::Progress;
use crate::render::{Art, Still};
use crate::suite::support::{files, height, seeded_cases};
use crate::world::Value;

#[test]
fn the_maps_of_a_world_land_side_by_side_at_one_height() {
    let shell = project();
    write_map(&shell, "a.tmx", &[("Base", "11 11")]);
    write_map(&shell, "maps/b.tmx", &[("Base", "222 222"), ("Top", "003 000")]);
    write_map(&shell, "c.tmx", &[("Base", "44444")]);
    write_world(&shell, "all.world", &[("a.tmx", -16, 0), ("maps/b.tmx", 0, 0), ("c.tmx", -15, 16)]);
    shell.apply("p", "Level(height: 5, shape: Rect(-1, 10, 2, 2)), Level(height: 1, shape: Rect(1, 10, 3, 3))");
    let report = shell.json("import all.world --into p --at -1,10");
    assert_eq!((&report["prefabs"], &report["region"]), (&json!(["a", "b", "c"]), &json!([255, 10, 5, 3])));
    assert_eq!(losses(&report), "c.tmx: Maps that lie off the grid of their world move to the nearest tile: c\n");
    assert_eq!(letters(&shell, "--region -1,10,5,3"), "rrggb rrggg wwwww");
    assert_eq!(buildings(&shell), [("a".into(), 255, 10, 0), ("b".into(), 1, 10, 0), ("c".into(), 255, 12, 0)]);
    let world = shell.world("p");
    assert_eq!(height(&world, (0, 10)), height(&world, (3, 11)));

    shell.run("import all.world --into p --as ground --at 40,40");
    assert_eq!((letters(&shell, "--region 40,40,5,3").as_str(), buildings(&shell).len()), ("rrggb rrggg wwwww", 3));
    assert_eq!(shell.json("import all.world --into p --as prefab")["region"], json!(null));
    shell.run("check p");
}

#[test]
fn a_world_can_read_positions_from_names() {
    let shell = project();
    write_map(&shell, "ow_0_0.tmx", &[("Base", "11")]);
    write_map(&shell, "ow_1_0.tmx", &[("Base", "22")]);
    write_map(&shell, "ow_1_-1.tmx", &[("Base", "33")]);
    let pattern = json!({"regexp": r"ow_(-?\d+)_(-?\d+)\.tmx", "multiplierX": 16, "multiplierY": 8});
    shell.edit("ow.world", |_| json!({"patterns": [pattern]}).to_string());
    shell.run("import ow.world --into p --at 0,0");
    assert_eq!([letters(&shell, "--region 2,0,2,2"), letters(&shell, "--region 0,1,2,1")], ["bb gg", "rr"]);
    shell.edit("ow.world", |world| world.replace("(-?", "((-?"));
    shell.fails("import ow.world --into p", 1, &["ow.world", "the pattern"]);
}

#[test]
fn a_folder_brings_its_maps_and_places_those_of_its_worlds() {
    let shell = project();
    write_map(&shell, "game/town.tmx", &[("Base", "11")]);
    write_map(&shell, "game/inside/shop.tmx", &[("Base", "2")]);
    write_map(&shell, "game/.backup/old.tmx", &[("Base", "2")]);
    write_world(&shell, "game/outside.world", &[("town.tmx", 0, 0), ("deleted.tmx", 16, 0)]);
    shell.edit("game/package.json", |_| r#"{"name": "a game"}"#.into());
    let report = shell.json("import game --into p --at 5,5");
    assert_eq!(report["prefabs"], json!(["shop", "town"]));
    assert!(
        losses(&report)
            .ends_with("outside.world: Maps that a world lists and that do not exist are left out: deleted\n")
    );
    assert_eq!(buildings(&shell), [("town".into(), 5, 5, 0)]);

    shell.run("import game/town.tmx game/inside/shop.tmx game/town.tmx --into p --at 20,20");
    assert_eq!(letters(&shell, "--region 20,20,3,1"), "rrg");
    shell.fails("import p --into p", 1, &["p holds no Tiled map"]);
    shell.fails("import game --into p --name Town", 2, &["cannot share one name"]);
    shell.fails("import game sheet.png --into p", 1, &["sheet.png is a picture"]);
}

#[test]
fn every_broken_file_is_named_and_nothing_changes() {
    let shell = project();
    for name in ["a", "b", "c", "d"] {
        write_map(&shell, &format!("maps/{name}.tmx"), &[("Base", "11")]);
    }
    let before = files(&shell.path("p"));
    shell.edit("maps/d.tmx", |map| map.replace("sheet.png", "gone.png"));
    shell.fails("import maps --into p", 1, &["d.tmx", "gone.png"]);
    shell.edit("maps/b.tmx", |map| map.replace("orthogonal", "hexagonal"));
    shell.edit("maps/c.tmx", |map| map.replace("1,1", "1"));
    shell.fails("import maps --into p", 1, &["b.tmx", "hexagonal", "c.tmx", "need 2 cells", "d.tmx", "gone.png"]);
    shell.edit("maps/d.tmx", |map| map.replace(r#"name="Dots" tilewidth="8" tileheight="8""#, r#"source="gone.tsx""#));
    shell.fails("import maps --into p", 1, &["3 maps", "b.tmx", "c.tmx", "d.tmx", "gone.tsx"]);
    write_world(&shell, "w.world", &[("maps/a.tmx", 0, 0), ("maps/lost.tmx", 0, 0)]);
    shell.fails("import w.world --into p", 1, &["lost.tmx"]);
    write_world(&shell, "w.world", &[("maps/a.tmx", 0, 0), ("w.world", 0, 0)]);
    shell.fails("import w.world --into p", 1, &["w.world is not a map"]);
    write_map(&shell, "far.tmx", &[("Base", "11")]);
    write_world(&shell, "w.world", &[("maps/a.tmx", 0, 0), ("far.tmx", 8000, 0)]);
    shell.fails("import w.world --into p", 1, &["w.world", "the world only 256×256"]);
    let is_work =
        |path: &std::path::PathBuf| path.extension().is_some_and(|extension| extension == "ron" || extension == "png");
    assert!(
        files(&shell.path("p"))
            .iter()
            .filter(|(path, _)| is_work(path))
            .eq(before.iter().filter(|(path, _)| is_work(path)))
    );
}

#[test]
fn a_second_world_lands_clear_of_the_first_or_says_what_it_covers() {
    let shell = project();
    for (name, tiles) in [("a", "11"), ("b", "22")] {
        write_map(&shell, &format!("{name}.tmx"), &[("Base", tiles)]);
        write_world(&shell, &format!("{name}.world"), &[(format!("{name}.tmx").as_str(), 0, 0)]);
    }
    let first = shell.json("import a.world --into p");
    let at = format!("{},{}", first["region"][0], first["region"][1]);
    let over = shell.json(&format!("import b.world --into p --at {at} --dry-run"));
    assert_eq!(losses(&over), "b.tmx: Maps cover what is already built: b over a\n");
    let foreseen = shell.json("import b.world --into p --dry-run");
    let second = shell.json("import b.world --into p");
    assert_eq!((losses(&second).as_str(), &second["region"]), ("", &foreseen["region"]));
    assert_eq!(letters(&shell, &format!("--region {at},2,1")), "rr");

    shell.run("import a.tmx --into p --at 100,3");
    assert!(losses(&shell.json("import b.tmx --into p --at 101,3")).contains("b over painted tiles"));
}

#[test]
fn the_report_counts_what_came_and_a_repeat_is_told_of_updating() {
    let shell = project();
    let objects = r#"<properties><property name="music" value="calm"/></properties><object id="1" x="4" y="4"><point/></object>
        <object id="2" x="0" y="0" width="8" height="8"><properties><property name="enter_from" value="up"/><property name="exit_from" value="down"/></properties></object>"#;
    TestMap { layers: &[("Base", "11"), ("Collision", "02")], tiles: "", objects }.write(&shell, "m.tmx");
    let report = shell.json("import m.tmx --into p");
    assert_eq!((&report["entities"], &report["placed"]), (&json!(2), &json!(0)));
    assert!(report["collision"].as_array().unwrap().contains(&json!("layer:Collision")), "{report}");
    assert_eq!(
        losses(&report),
        "m.tmx: An object layer's own properties are left out, though its objects keep theirs and block as before: \"music\" on the layer Things\n"
    );
    let again = shell.command("import m.tmx --into p --dry-run").assert().success();
    assert!(String::from_utf8_lossy(&again.get_output().stderr).contains("--update"));
}

#[test]
fn a_dry_run_says_what_the_import_then_does() {
    let shell = project();
    write_map(&shell, "a.tmx", &[("Base", "11"), ("Unused", "00")]);
    write_map(&shell, "b.tmx", &[("Base", "22")]);
    let before = files(&shell.path("p"));
    let foreseen = shell.json("import a.tmx b.tmx --into p --dry-run");
    let text = shell.run("import a.tmx b.tmx --into p --dry-run");
    assert!(text.starts_with("Would import 2 maps") && text.contains("Nothing was changed"), "{text}");
    assert!(files(&shell.path("p")) == before);
    assert_eq!(losses(&foreseen), "a.tmx: Layers with nothing on them are left out: Unused\n");
    let done = shell.json("import a.tmx b.tmx --into p");
    assert_eq!((&done["prefabs"], &done["losses"]), (&json!(["a", "b"]), &foreseen["losses"]));
}

#[test]
fn maps_that_agree_on_an_order_share_their_layers() {
    let shell = project();
    write_map(&shell, "a.tmx", &[("Base", "1"), ("Low", "2"), ("Top", "3")]);
    write_map(&shell, "b.tmx", &[("Base", "1"), ("Low", "2"), ("Mid", "2"), ("Top", "3")]);
    write_map(&shell, "c.tmx", &[("Base", "1"), ("Mid", "2"), ("High", "2"), ("Top", "3")]);
    write_map(&shell, "apart.tmx", &[("Base", "11"), ("Top", "20"), ("Low", "03")]);
    for name in ["a", "b", "c", "apart"] {
        assert_eq!(losses(&shell.json(&format!("import {name}.tmx --into p"))), "");
    }
    assert_eq!(added_layers(&shell.world("p")), ["Low", "Mid", "High", "Top"]);

    write_map(&shell, "against.tmx", &[("Base", "1"), ("Top", "2"), ("Low", "4")]);
    assert!(losses(&shell.json("import against.tmx --into p")).contains("Low as Low 2"));
    assert_eq!(["c", "apart", "against"].map(|name| letters(&shell, &format!("--prefab {name}"))), ["b", "gb", "w"]);
}

#[test]
fn an_imported_path_does_not_hide_an_object_that_is_put_on_it() {
    let shell = project();
    write_map(&shell, "a.tmx", &[("Base", "11"), ("Path", "22"), ("Trees", "03"), ("Above", "03")]);
    shell.run("import a.tmx --into p");
    let paint = |layer, x| format!(r#"Paint(tile: "dots_4", shape: Cells([({x}, 0)]), layer: "{layer}")"#);
    shell.apply("p", &format!(r#"Open("a"), {}"#, paint("object", 0)));
    assert_eq!(letters(&shell, "--prefab a"), "wb");
    let world = shell.world("p");
    let names = Vec::from_iter(world.catalog().layers().iter().map(|layer| layer.name.as_str())).join(" ");
    assert_eq!(names, "ground marking Path roof pipe cable wall object Trees overhead Above");
}

#[test]
fn a_batch_orders_its_layers_once_it_has_seen_every_map() {
    let shell = project();
    write_map(&shell, "a.tmx", &[("Base", "1"), ("Trees", "2")]);
    write_map(&shell, "b.tmx", &[("Base", "1"), ("Rocks", "3")]);
    write_map(&shell, "c.tmx", &[("Base", "1"), ("Rocks", "3"), ("Trees", "2")]);
    shell.run("import a.tmx b.tmx c.tmx --into p");
    assert_eq!(added_layers(&shell.world("p")), ["Rocks", "Trees"]);
}

proptest! {
    #![proptest_config(seeded_cases(12))]

    #[test]
    fn however_maps_order_their_layers_each_draws_its_top_tiles(seed: u64) {
        let (shell, mut rng) = (project(), fastrand::Rng::with_seed(seed));
        let mut maps = Vec::new();
        for number in 0..6 {
            let mut names = ["A", "B", "C", "Wall", "Object"];
            rng.shuffle(&mut names);
            let cells = names.map(|_| String::from_iter((0..4).map(|_| rng.choice("0001234".chars().collect::<Vec<_>>()).unwrap())));
            let layers = Vec::from_iter(names.into_iter().zip(cells.iter().map(String::as_str)));
            write_map(&shell, &format!("{number}.tmx"), &layers);
            let top = |x: usize| cells.iter().rev().map(|row| row.as_bytes()[x] - b'0').find(|&tile| tile != 0);
            maps.push((shell.path(&format!("{number}.tmx")), [0, 1, 2, 3].map(top)));
        }
        let mut world = shell.world("p");
        let mut prefabs = Vec::new();
        for batch in maps.chunks(3) {
            let paths = Vec::from_iter(batch.iter().map(|(path, _)| path.clone()));
            let import = Import::read_all(&paths, &Progress::default()).unwrap();
            prefabs.extend(import.apply(&mut world, &Options::default()).unwrap().prefabs);
        }
        let art = Art::load(&world);
        for (&id, (_, tops)) in prefabs.iter().zip(&maps) {
            let still = Still { area: world.prefab(id).unwrap().size.rect(), prefab: Some(id), floor: None, size: None, clock: 0.0 };
            let picture = still.draw(&world, &art, || {}).unwrap();
            for (x, top) in (0..).zip(tops).filter_map(|(x, top)| Some((x, (*top)?))) {
                prop_assert_eq!(&picture[(x * 8 + 4, 4)].0[..3], &super::COLOURS[usize::from(top) - 1].1[..]);
            }
        }
    }
}

#[test]
fn a_sheet_is_one_tileset_that_learns_from_every_map() {
    let shell = project();
    let about = |id: u32, name: &str, value: &str| {
        format!(r#"<tile id="{id}"><properties><property name="{name}" value="{value}"/></properties></tile>"#)
    };
    TestMap { layers: &[("Base", "11"), ("Decor", "20")], tiles: &about(1, "kind", "bush"), objects: "" }
        .write(&shell, "a.tmx");
    let layers = &[("Base", "11"), ("Carpet", "33"), ("Furniture", "02")];
    TestMap { layers, tiles: &about(1, "sound", "rustle"), objects: "" }.write(&shell, "b.tmx");
    TestMap { layers: &[("Base", "1")], tiles: &about(1, "kind", "chair"), objects: "" }.write(&shell, "c.tmx");
    shell.run("import a.tmx --into p");
    shell.apply("p", r#"EditTile(tile: "dots_2", name: "Shrub")"#);
    shell.run("import b.tmx --into p");
    assert!(losses(&shell.json("import c.tmx --into p")).contains("maps disagree about a tile"));

    let world = shell.world("p");
    let tile = world.catalog().tile_by_key("dots_2").unwrap();
    assert_eq!((world.catalog().tilesets().len(), tile.name.as_str()), (2, "Shrub"));
    assert_eq!(
        ["kind", "sound"].map(|name| tile.properties[name].clone()),
        ["bush", "rustle"].map(|text| Value::Text(text.into()))
    );
    assert_eq!(world.catalog().tile_by_key("dots_3").unwrap().layer.as_str(), "carpet");
    shell.apply("p", r#"Open("b"), Paint(tile: "dots_2", shape: Cells([(0, 0)]))"#);
    assert_eq!(letters(&shell, "--prefab b"), "gg");
}

#[test]
fn an_event_on_a_collision_layer_and_a_map_with_no_tiles_can_be_walked_on() {
    let shell = project();
    shell.run("new blank --template blank --size 8x8 --tile-size 8");
    let objects = r#"<object id="1" class="event" width="8" height="8"/><object id="2" x="8" width="8" height="8"/>"#;
    TestMap { layers: &[("Base", "000")], objects, ..TestMap::default() }.write(&shell, "a.tmx");
    let events = r#"<objectgroup name="Events"><object class="event"/><object class="event"/></objectgroup></map>"#;
    shell.edit("a.tmx", |map| map.replace("Things", "collision").replace("</map>", events));
    shell.run("import a.tmx --into blank --at 10,10");
    let row = shell.json("inspect blank --at 10,10 --size 3x1");
    let walkable = Vec::from_iter(row["tiles"].as_array().unwrap().iter().map(|tile| tile["walkable"] == true));
    assert_eq!(walkable, [true, false, true]);
}
