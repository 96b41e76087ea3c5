//! `skywright import --update`

use serde_json::json;

use super::{TestMap, added_layers, buildings, letters, losses, project, write_map, write_sheet, write_world};
use crate::edit::primitives::entities::follow;
use crate::suite::support::{Shell, documents, rect, tile};
use crate::world::{Entity, Value};

fn guard(id: u32, name: &str, x: i32, health: i32) -> String {
    format!(
        r#"<object id="{id}" name="{name}" class="guard" x="{x}" y="4"><point/>
        <properties><property name="health" type="int" value="{health}"/></properties></object>"#
    )
}

fn entities(shell: &Shell) -> Vec<Entity> {
    let placed = shell.world("p").entities_in(rect(0, 0, 64, 64)).unwrap();
    let mut found = Vec::from_iter(placed.into_iter().map(|placed| placed.entity));
    found.sort_by_key(|entity| entity.name.clone());
    found
}

#[test]
fn an_update_keeps_instances_links_and_what_was_changed_here() {
    let shell = project();
    let objects = [guard(1, "Ada", 4, 10), guard(2, "Bob", 12, 10), guard(3, "Cy", 20, 10)].concat();
    TestMap { layers: &[("Base", "111 111"), ("Top", "000 002")], tiles: "", objects: &objects }.write(&shell, "m.tmx");
    shell.run("import m.tmx --into p");
    let id = shell.world("p").prefab_ids().next().unwrap();
    shell.apply("p", &format!(r#"Rename(what: "{id}", to: "Fort"), Place(prefab: "Fort", at: (10, 10))"#));
    let ada = shell.world("p").entities_in(rect(10, 10, 1, 1)).unwrap().remove(0);
    let link = ron::to_string(&Value::Link(ada.path.clone(), ada.id)).unwrap();
    shell.apply(
        "p",
        &format!(
            r#"Entity(type: "person", name: "Spy", at: Cells([(30, 30)]), properties: {{"watches": {link}}}),
            EditEntity(entity: "Ada", heading: 90.0), RenameDefinition(what: Tile("dots_1"), to: "brick"),
            RenameDefinition(what: Layer("top"), to: "upper"), EditLayer(layer: "upper", name: "Upper"),
            Open("Fort"), Paint(tile: "dots_4", shape: Rect(0, 0, 2, 1), layer: "ground")"#
        ),
    );

    let objects = [guard(1, "Ada", 28, 50), guard(2, "Bob", 12, 10), guard(4, "Di", 4, 10)].concat();
    TestMap { layers: &[("Base", "1331 1111"), ("Top", "0000 2000")], tiles: "", objects: &objects }
        .write(&shell, "m.tmx");
    let report = shell.json("import m.tmx --into p --update");
    assert_eq!((&report["prefabs"], &report["updated"]), (&json!(["Fort"]), &json!(1)));
    assert!(losses(&report).contains("stays as it is here: floor 0, ground at 1, 0 of Fort"), "{report}");
    assert_eq!(letters(&shell, "--region 10,10,4,2"), "wwbr grrr");
    let world = shell.world("p");
    assert_eq!(
        (world.prefab_ids().count(), tile(&world, 0, "ground", (13, 10)), added_layers(&world)),
        (1, "brick".into(), vec!["Upper".into()])
    );
    let [ada, bob, di, spy] = &entities(&shell)[..] else { panic!("{:?}", entities(&shell)) };
    assert_eq!(
        (ada.at, ada.heading, ada.value(world.catalog(), "health")),
        ((13, 10).into(), 90.0, Some(&Value::Int(50)))
    );
    assert_eq!([&bob.name, &di.name], ["Bob", "Di"]);
    assert_eq!(&follow(&world, &[], &spy.properties["watches"]).unwrap().entity, ada);

    assert_eq!(losses(&shell.json("import m.tmx --into p --update")), "");
    assert!(documents(&shell.world("p")) == documents(&world), "an update with nothing new changes nothing");
}

#[test]
fn a_map_that_shrinks_keeps_its_size_only_for_work_done_here() {
    let shell = project();
    write_map(&shell, "m.tmx", &[("Base", "1111")]);
    shell.run("import m.tmx --into p");
    write_map(&shell, "m.tmx", &[("Base", "211")]);
    shell.run("import m.tmx --into p --update");
    assert_eq!(letters(&shell, "--prefab m"), "grr");
    shell.apply("p", r#"Open("m"), Paint(tile: "dots_4", shape: Cells([(2, 0)]), layer: "marking")"#);
    write_map(&shell, "m.tmx", &[("Base", "3")]);
    assert!(losses(&shell.json("import m.tmx --into p --update")).contains("keep their size"));
    assert_eq!(letters(&shell, "--prefab m"), "b.w");
}

#[test]
fn a_sheet_that_grows_keeps_its_keys_its_settings_and_its_other_maps() {
    let shell = project();
    write_map(&shell, "a.tmx", &[("Base", "1234")]);
    write_map(&shell, "b.tmx", &[("Base", "43")]);
    shell.run("import a.tmx b.tmx --into p");
    shell.apply("p", r#"EditTile(tile: "dots_3", solid: true)"#);
    // A wider sheet renumbers the tiles of its second row.
    write_sheet(&shell, 3, "kgybw.");
    write_map(&shell, "a.tmx", &[("Base", "3245")]);
    assert!(losses(&shell.json("import a.tmx --into p --dry-run")).contains("second tileset, unless you update"));
    shell.run("import a.tmx --into p --update");
    assert_eq!([letters(&shell, "--prefab a"), letters(&shell, "--prefab b")], ["ygbw", "wb"]);
    let world = shell.world("p");
    let blue = world.catalog().tile_by_key("dots_3").unwrap();
    assert_eq!((world.catalog().tilesets().len(), blue.solid, blue.art[0]), (2, true, (0, 8)));

    write_sheet(&shell, 3, "kgyrw.k..");
    assert!(shell.run("import sheet.png --into p --update").contains("Updated the tileset dots. New tiles: 1"));
    assert_eq!((letters(&shell, "--prefab b").as_str(), shell.world("p").catalog().tilesets().len()), ("wr", 2));

    // The yellow tile goes, and nothing uses it any more.
    write_sheet(&shell, 3, "kg.rw.k..");
    write_map(&shell, "a.tmx", &[("Base", "1245")]);
    assert_eq!(losses(&shell.json("import a.tmx --into p --update")), "");
    assert!(shell.world("p").catalog().tile_by_key("dots_3_2").is_none());
    shell.run("check p");
}

#[test]
fn a_tile_forgets_only_what_no_other_map_says_of_it() {
    let shell = project();
    let tiles = r#"<tile id="0"><properties><property name="hot" type="bool" value="true"/></properties></tile>"#;
    let is_hot = || shell.world("p").catalog().tile_by_key("dots_1").unwrap().properties.contains_key("hot");
    TestMap { layers: &[("Base", "1")], tiles, objects: "" }.write(&shell, "a.tmx");
    write_map(&shell, "b.tmx", &[("Base", "1")]);
    shell.run("import a.tmx b.tmx --into p");
    shell.run("import b.tmx --into p --update");
    assert!(is_hot());
    write_map(&shell, "a.tmx", &[("Base", "1")]);
    shell.run("import a.tmx b.tmx --into p --update");
    assert!(!is_hot());
}

#[test]
fn ground_is_updated_where_it_lies_with_the_choices_that_it_had() {
    let shell = project();
    let objects = guard(1, "Ada", 4, 10) + &guard(2, "Bob", 12, 10);
    TestMap { layers: &[("Base", "111"), ("Top", "002")], tiles: "", objects: &objects }.write(&shell, "m.tmx");
    shell.run("import m.tmx --into p --at 31,5 --layer Top=2");
    shell.apply(
        "p",
        r#"Paint(tile: "dots_4", shape: Cells([(31, 5)]), layer: "ground"), EditEntity(entity: "Ada", heading: 90.0)"#,
    );
    TestMap { layers: &[("Base", "331"), ("Top", "020")], tiles: "", objects: &guard(1, "Ada", 4, 70) }
        .write(&shell, "m.tmx");
    assert!(losses(&shell.json("import m.tmx --into p --update")).contains("cells from 31, 5 (1)"));
    assert_eq!([0, 2].map(|floor| letters(&shell, &format!("--region 31,5,3,1 --floor {floor}"))), ["wbr", ".g."]);
    let [ada] = &entities(&shell)[..] else { panic!("{:?}", entities(&shell)) };
    assert_eq!((ada.heading, ada.value(shell.world("p").catalog(), "health")), (90.0, Some(&Value::Int(70))));
}

#[test]
fn a_world_that_changes_moves_and_adds_maps_but_not_those_moved_here() {
    let shell = project();
    for name in ["a", "b", "c", "d"] {
        write_map(&shell, &format!("{name}.tmx"), &[("Base", "11")]);
    }
    write_world(&shell, "w.world", &[("a.tmx", 0, 0), ("b.tmx", 16, 0), ("c.tmx", 32, 0)]);
    shell.run("import w.world --into p --at 20,20");
    shell.apply("p", r#"Move(what: "c", to: (50, 50))"#);
    write_world(&shell, "w.world", &[("d.tmx", -16, 0), ("a.tmx", 0, 0), ("b.tmx", 0, 8), ("c.tmx", 0, 16)]);
    let report = shell.json("import w.world --into p --update");
    assert_eq!(
        (losses(&report).as_str(), &report["updated"]),
        ("c.tmx: Maps that were moved here too stay where they are: c\n", &json!(3))
    );
    let expected = [("a", 20, 20), ("b", 20, 21), ("c", 50, 50), ("d", 18, 20)];
    assert_eq!(buildings(&shell), expected.map(|(name, x, y)| (name.into(), x, y, 0)));
}

#[test]
fn namesakes_in_other_folders_are_told_apart() {
    let shell = project();
    write_map(&shell, "cave/room.tmx", &[("Base", "1")]);
    write_map(&shell, "castle/room.tmx", &[("Base", "2")]);
    shell.run("import cave --into p");
    assert_eq!(shell.json("import castle cave --into p --update")["prefabs"], json!(["room 1", "room"]));
    write_map(&shell, "castle/room.tmx", &[("Base", "3")]);
    shell.run("import castle --into p --update");
    assert_eq!([letters(&shell, "--prefab room"), letters(&shell, "--prefab 'room 1'")], ["r", "b"]);

    write_map(&shell, "moved/room.tmx", &[("Base", "4")]);
    shell.fails("import moved --into p --update", 1, &["room.tmx", "give the name"]);
    shell.run("import moved --into p --update --name room");
    assert_eq!([letters(&shell, "--prefab room"), letters(&shell, "--prefab 'room 1'")], ["w", "b"]);
}

#[test]
fn a_prefab_without_a_record_is_updated_only_by_name() {
    let shell = project();
    write_map(&shell, "m.tmx", &[("Base", "11")]);
    shell.run("import m.tmx --into p");
    shell.apply("p", r#"Place(prefab: "m", at: (4, 4))"#);
    std::fs::remove_dir_all(shell.path("p/imports")).unwrap();
    write_map(&shell, "m.tmx", &[("Base", "23")]);
    assert_eq!(shell.json("import m.tmx --into p --update --dry-run")["prefabs"], json!(["m 1"]));
    assert!(losses(&shell.json("import m.tmx --into p --update --name m")).contains("no record"));
    assert_eq!((letters(&shell, "--region 4,4,2,1").as_str(), shell.world("p").catalog().tilesets().len()), ("gb", 2));
}
