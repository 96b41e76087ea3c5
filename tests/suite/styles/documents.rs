//! What holds for a style of any kind: its file, its uses, and how a project comes by the stock ones.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::edit::history::transcript::Syntax;
use crate::suite::support::{Shell, files, key, paved, run_script, scripted};
use crate::world::{BuildingStyle, World};

fn building(world: &World, name: &str) -> Arc<BuildingStyle> {
    world.get::<BuildingStyle>(key(name)).unwrap().unwrap().clone()
}

fn listed(shell: &Shell) -> BTreeSet<String> {
    let items = shell.json("list p styles")["items"].as_array().unwrap().clone();
    items.iter().map(|item| format!("{} {}", item["kind"].as_str().unwrap(), item["id"].as_str().unwrap())).collect()
}

#[test]
fn a_style_is_added_copied_edited_renamed_and_deleted() {
    let shell = Shell::new();
    shell.run("new p --seed 1");
    shell.apply(
        "p",
        r#"AddStyle(kind: Building, name: "Log hut"), EditBuildingStyle(style: "log_hut", walls: ["wall_wood"]),
        AddStyle(kind: Building, like: "log_hut", name: "Barn"), DeleteDefinition(what: Style(Building, "tower")),
        RenameDefinition(what: Style(Building, "log_hut"), to: "cabin")"#,
    );
    let keys = listed(&shell);
    let has = |name: &str| keys.contains(&format!("building {name}"));
    assert_eq!(["cabin", "barn", "cottage", "log_hut", "tower"].map(has), [true, true, true, false, false]);
    assert_eq!(building(&shell.world("p"), "barn").walls, [key("wall_wood")]);
    assert!(shell.path("p/styles/buildings/cabin.ron").is_file());
    shell.run("check p --deny-warnings");
}

#[test]
fn a_mistyped_style_or_tile_is_refused_by_name() {
    for (script, words) in [
        (r#"EditBuildingStyle(style: "cotage", walls: [])"#, "no building style cotage"),
        (r#"EditBuildingStyle(style: "cottage", walls: ["wall_brik"])"#, "no tile wall_brik"),
        (r#"EditBuildingStyle(style: "cottage", occupants: ["elf"])"#, "no entity type elf"),
        (r#"EditBuildingStyle(style: "cottage", storeys: (3, 2))"#, "the most storeys is 2"),
        (r#"RenameDefinition(what: Style(Building, "cottage"), to: "house")"#, "house is taken"),
    ] {
        let error = run_script(&paved(), &format!("[{script}]"), Syntax::Ron).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn styles_follow_the_tiles_and_types_that_they_name() {
    let world = scripted(
        &paved(),
        r#"RenameDefinition(what: Tile("bed"), to: "cot"), RenameDefinition(what: EntityType("person"), to: "folk"),
        DeleteDefinition(what: Tile("wall_wood")), DeleteDefinition(what: Tile("railing"), replace_with: "fence")"#,
    );
    let style = building(&world, "cottage");
    assert_eq!((&style.rooms[1].by_walls[0], &style.occupants[..]), (&key("cot"), &[key("folk")][..]));
    assert_eq!(
        (&style.walls[..], &style.railing),
        (&["wall_brick", "wall_plaster", "wall_plaster", "wall_stone"].map(key)[..], &Some(key("fence")))
    );

    let bare = scripted(&world, r#"DeleteDefinition(what: Tileset("default"))"#);
    assert_eq!(bare.all::<BuildingStyle>().count(), 0, "the stock styles go with their art");
}

#[test]
fn a_style_that_names_something_missing_is_reported_and_mended() {
    let shell = Shell::new();
    shell.run("new p --seed 1");
    shell.edit("p/styles/buildings/cottage.ron", |text| text.replace("wall_wood", "wall_straw"));
    let report = String::from_utf8(shell.command("check p").assert().code(1).get_output().stdout.clone()).unwrap();
    assert!(report.contains("styles/buildings/cottage.ron uses the tile wall_straw"), "{report}");
    shell.apply("p", r#"Fix(rule: "unknown-tile")"#);
    shell.run("check p --deny-warnings");
}

#[test]
fn a_project_from_before_styles_gets_those_that_it_has_art_for_and_only_a_save_writes_them() {
    let shell = Shell::new();
    shell.run("new p --seed 1");
    let stock = listed(&shell);
    shell.apply("p", r#"DeleteDefinition(what: Tile("bed"))"#);
    std::fs::remove_dir_all(shell.path("p/styles")).unwrap();
    assert_eq!(listed(&shell), BTreeSet::new(), "styles that were deleted stay deleted");
    shell.edit("p/world.ron", |text| text.replace("format: 2", "format: 1"));
    let before = files(&shell.path("p"));
    assert_eq!(listed(&shell), stock);
    shell.run("check p --deny-warnings");
    assert!(files(&shell.path("p")) == before);

    shell.apply("p", r#"DeleteDefinition(what: Style(Building, "tower"))"#);
    assert_eq!(Vec::from_iter(stock.difference(&listed(&shell))), ["building tower"]);
    assert!(shell.path("p/styles/buildings/cottage.ron").is_file());
}

#[test]
fn a_blank_project_has_none() {
    let shell = Shell::new();
    shell.run("new p --template blank");
    assert_eq!(listed(&shell), BTreeSet::new());
}
