//! Two branches that each import a map of one game.

use image::imageops::{flip_horizontal, flip_vertical};

use super::Repository;
use crate::suite::games::{TestMap, added_layers, letters, project, write_map};
use crate::suite::support::Shell;
use crate::world::Value;

#[test]
fn maps_that_share_a_sheet_a_layer_and_a_class_merge_cleanly() {
    let repository = Repository::round(project(), true);
    let shell = &repository.0;
    let property = |name: &str| format!(r#"<properties><property name="{name}" type="int" value="3"/></properties>"#);
    for (file, name, layers) in [
        ("a.tmx", "age", [("Base", "111"), ("Trees", "220"), ("Sky", "004")]),
        ("b.tmx", "size", [("Base", "111"), ("Rocks", "320"), ("Sky", "400")]),
    ] {
        let tiles = format!(r#"<tile id="1">{}</tile>"#, property(name));
        let objects = format!(r#"<object id="1" class="guard" x="4" y="4"><point/>{}</object>"#, property(name));
        TestMap { layers: &layers, tiles: &tiles, objects: &objects }.write(shell, file);
    }
    let import = |file: &'static str| move |shell: &Shell| _ = shell.run(&format!("import {file} --into p"));
    assert!(repository.merge_with(import("a.tmx"), import("b.tmx")));
    shell.run("check p");
    let world = shell.world("p");
    let tile = world.catalog().tile_by_key("dots_2").unwrap();
    assert_eq!((tile.layer.as_str(), Vec::from_iter(tile.properties.values())), ("trees", vec![&Value::Int(3); 2]));
    assert_eq!((added_layers(&world).len(), world.catalog().tilesets().len()), (3, 2));
    assert_eq!([letters(shell, "--prefab a"), letters(shell, "--prefab b")], ["ggw", "wgr"]);

    // Now both branches start with the sheet, and each guesses a new layer for one of its tiles.
    write_map(shell, "c.tmx", &[("Base", "111"), ("Lamps", "333")]);
    write_map(shell, "d.tmx", &[("Base", "111"), ("Signs", "033")]);
    assert!(repository.merge_with(import("c.tmx"), import("d.tmx")));
    assert_eq!(shell.world("p").catalog().tile_by_key("dots_3").unwrap().layer.as_str(), "lamps");

    write_map(shell, "d.tmx", &[("Base", "11111"), ("Signs", "33334")]);
    let choose = |shell: &Shell| shell.apply("p", r#"EditTile(tile: "dots_3", layer: "object")"#);
    assert!(repository.merge_with(choose, import("d.tmx --update")));
    assert_eq!(shell.world("p").catalog().tile_by_key("dots_3").unwrap().layer.as_str(), "object");
    assert_eq!(letters(shell, "--prefab d"), "bbbbw");
    shell.run("check p");
}

#[test]
fn layers_of_one_name_merge_cleanly_whatever_their_look_spelling_and_height() {
    let repository = Repository::round(project(), true);
    let shell = &repository.0;
    write_map(shell, "a.tmx", &[("Base", "111"), ("Path", "020"), ("Mist", "300"), ("Secret", "004")]);
    write_map(
        shell,
        "b.tmx",
        &[("Base", "111"), ("Walls", "044"), ("path", "020"), ("Mist", "300"), ("Secret", "003")],
    );
    shell.edit("a.tmx", |map| {
        map.replace(r#""Mist""#, r#""Mist" opacity="0.5""#).replace(r#""Secret""#, r#""Secret" visible="0""#)
    });
    let import = |file: &'static str| move |shell: &Shell| _ = shell.run(&format!("import {file} --into p"));
    assert!(repository.merge_with(import("b.tmx"), import("a.tmx")));
    assert_eq!([letters(shell, "--prefab a"), letters(shell, "--prefab b")], ["?gr", "bgb"]);
    let mut names = added_layers(&shell.world("p"));
    names.sort();
    assert_eq!(names, ["Mist", "Mist 2", "Path", "Secret", "Secret 2", "Walls"]);
    shell.run("check p");
}

/// Maps whose tilesets have some names, each with a sheet of its own. Their first two tiles are `rg`, `bw` and `gr`.
fn write_namesakes(shell: &Shell, maps: [(&str, &str); 3]) {
    let sheet = shell.picture("sheet.png");
    let sheets = [sheet.clone(), flip_vertical(&sheet), flip_horizontal(&sheet)];
    for (index, ((file, name), sheet)) in maps.into_iter().zip(sheets).enumerate() {
        write_map(shell, file, &[("Base", "12")]);
        shell.edit(file, |map| map.replace("sheet.png", &format!("art{index}.png")).replace("Dots", name));
        sheet.save(shell.path(&format!("art{index}.png"))).unwrap();
    }
}

#[test]
fn different_sheets_of_one_name_merge_cleanly_with_the_keys_of_an_import_in_order() {
    let long = "A tileset whose name is longer than any key";
    for (maps, keys) in [
        ([("a.tmx", "Dots"), ("b.tmx", "dots"), ("c.tmx", "Dots")], ["dots_1", "dots_2_1", "dots_3_1"]),
        (
            [("east/a.tmx", long), ("east/b.tmx", long), ("west/c.tmx", &format!("{long} too"))],
            [
                "a_tileset_whose_name_is_longer_than_1",
                "a_tileset_whose_name_is_longer_t_2_1",
                "a_tileset_whose_name_is_longer_t_3_1",
            ],
        ),
    ] {
        let repository = Repository::round(project(), true);
        let shell = &repository.0;
        write_namesakes(shell, maps);
        if maps[0].0.contains('/') {
            shell.edit("game.tiled-project", |_| "{}".into());
        }
        shell.edit("0 broken.tmx", |_| "<map".into());
        let import = |index: usize, shell: &Shell| _ = shell.run(&format!("import {} --into p", maps[index].0));
        // Each branch brings one that the other lacks, and both bring the last, in another order.
        let ours = |shell: &Shell| [2, 0].into_iter().for_each(|index| import(index, shell));
        let theirs = |shell: &Shell| {
            import(1, shell);
            shell.run(&format!("import {} --into p --name twin", maps[2].0));
        };
        assert!(repository.merge_with(ours, theirs));
        assert_eq!(
            ["a", "b", "c", "twin"].map(|name| letters(shell, &format!("--prefab {name}"))),
            ["rg", "bw", "gr", "gr"]
        );
        let world = shell.world("p");
        let colours = keys.map(|key| world.catalog().tile_by_key(key).unwrap().colour.0);
        assert_eq!(colours, [[255, 0, 0], [0, 0, 255], [0, 255, 0]]);
        shell.run("check p");
    }
}
