//! Two branches that each import a map of one game.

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

#[test]
fn two_sheets_whose_tilesets_have_one_name_merge_cleanly() {
    let repository = Repository::round(project(), true);
    let shell = &repository.0;
    write_map(shell, "a.tmx", &[("Base", "12")]);
    write_map(shell, "b.tmx", &[("Base", "12")]);
    shell.edit("b.tmx", |map| map.replace("sheet.png", "dots.png"));
    image::imageops::flip_vertical(&shell.picture("sheet.png")).save(shell.path("dots.png")).unwrap();
    let import = |file: &'static str| move |shell: &Shell| _ = shell.run(&format!("import {file} --into p"));
    assert!(repository.merge_with(import("a.tmx"), import("b.tmx")));
    assert_eq!([letters(shell, "--prefab a"), letters(shell, "--prefab b")], ["rg", "bw"]);
    shell.run("check p");
}
