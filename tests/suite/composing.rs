//! How the seed, hand edits and prefabs combine into a chunk.

use crate::edit::command::things::Thing;
use crate::edit::editor::brush::Ink;
use crate::edit::primitives::paint;
use crate::edit::tools::{BuildingTool, FillTool, PoiTool, RoomTool};
use crate::edit::{Editor, commands};
use crate::suite::support::{Verbs, floor, height, key, paved, rect, scripted, seeded, tile};
use crate::world::{Census, Height, Orientation, TilePos};

#[test]
fn indoor_cells_and_their_walls_get_a_roof_where_nothing_covers_them() {
    let mut editor = Editor::new(paved());
    editor.paint("floor_wood", rect(10, 10, 6, 4));
    editor.paint("wall_brick", rect(9, 10, 1, 4));
    editor.paint("wall_brick", rect(3, 10, 1, 4));
    editor.paint("railing", rect(16, 10, 1, 4));
    editor.show_floor(floor(1));
    editor.paint("floor_wood", rect(10, 10, 2, 4));
    editor.paint("deck", rect(12, 10, 1, 4));
    let roofs = |editor: &Editor, number| [3, 9, 10, 12, 13, 16].map(|x| tile(editor.world(), number, "roof", (x, 11)));
    assert_eq!(roofs(&editor, 1), ["", "roof_concrete", "", "", "roof_concrete", ""]);
    assert_eq!(roofs(&editor, 2), ["", "", "roof_concrete", "", "", ""]);

    editor.paint("roof_vent", rect(10, 11, 4, 1));
    assert_eq!(roofs(&editor, 1), ["", "roof_concrete", "", "", "roof_vent", ""]);
    assert_eq!(roofs(&editor, 2), ["", "", "roof_vent", "", "", ""]);
}

#[test]
fn no_generated_tree_stands_in_a_building() {
    let mut world = seeded(4, 8);
    paint::overmap(&mut world, &[rect(0, 0, 8, 8)], Some(&key("forest"))).unwrap();
    let mut editor = Editor::new(world);
    let trees = |editor: &Editor| {
        let chunk = editor.world().chunk(TilePos::new(40, 40).chunk()).unwrap();
        rect(4, 4, 20, 20).tiles().filter(|&local| chunk.tile(floor(0), "object", local).is_some()).count()
    };
    assert!(trees(&editor) > 20);
    editor.build(rect(36, 36, 20, 20), 1);
    assert_eq!(trees(&editor), 0);
}

#[test]
fn a_placement_levels_the_ground_with_a_walkable_margin_unless_it_opts_out() {
    let mut editor = Editor::new(paved());
    editor.build(rect(0, 40, 6, 6), 1);
    let building = editor.selected().unwrap();
    let heights = |editor: &mut Editor, base| {
        editor
            .run(
                "Level",
                commands::EditInstance { instance: (&building).into(), ground: Some(base), ..Default::default() },
            )
            .unwrap();
        [-4, -3, -2, -1, 0, 5, 6].map(|x| height(editor.world(), (x, 42)))
    };
    assert_eq!(heights(&mut editor, Some(Height::MAX)), [2, 2, 3, 4, 5, 5, 4]);
    assert_eq!(heights(&mut editor, None), [2; 7]);
}

#[test]
fn copies_are_linked_and_turn_with_their_placement() {
    let mut editor = Editor::new(paved());
    editor.build(rect(10, 10, 8, 5), 1);
    let original = editor.selected().unwrap();
    BuildingTool::take_up(&mut editor, original.placement.prefab);
    editor.orientation = Orientation::CLOCKWISE;
    editor.stroke(BuildingTool::ID, (0, 44), (0, 44)).unwrap();
    assert_eq!(editor.selected().unwrap().rect.size(), (5, 8).into());

    // Painted in the turned copy, across the seam, at its north-east inner corner.
    editor.open_selected();
    editor.paint("chair", rect(1, 41, 1, 1));
    assert_eq!(tile(editor.world(), 0, "object", (1, 41)), "chair");
    assert_eq!(tile(editor.world(), 0, "object", (11, 11)), "chair");
    let chunk = editor.world().chunk(TilePos::ZERO.chunk()).unwrap();
    let chair =
        chunk.floor(floor(0)).unwrap().tile(chunk.catalog().layer_index("object").unwrap(), TilePos::new(11, 11));
    assert_eq!(chair.unwrap().orientation, Orientation::CLOCKWISE.inverse());

    editor.options_mut::<BuildingTool>().prefab = Some(original.placement.prefab);
    editor.open(&original.path);
    editor.orientation = Orientation::UPRIGHT;
    assert!(editor.stroke(BuildingTool::ID, (14, 12), (14, 12)).unwrap_err().0.contains("cannot contain itself"));
}

#[test]
fn a_later_building_covers_an_earlier_one() {
    let mut editor = Editor::new(paved());
    for (x, wall) in [(250, "wall_brick"), (256, "wall_glass"), (252, "wall_wood")] {
        editor.options_mut::<RoomTool>().style.wall = key(wall);
        editor.build(rect(x, 10, 9, 5), 1);
    }
    assert_eq!(
        [250, 258, 264].map(|x| tile(editor.world(), 0, "wall", (x, 10))),
        ["wall_brick", "wall_wood", "wall_glass"]
    );
}

#[test]
fn a_dynamic_poi_is_left_for_the_game_to_spawn() {
    let mut editor = Editor::new(paved());
    editor.stroke(PoiTool::ID, (40, 40), (40, 40)).unwrap();
    let id = editor.selected().unwrap().id();
    editor.paint("grass", rect(40, 40, 1, 1));
    let instance = Thing::Instance(vec![id]).into();
    editor.run("Dynamic", commands::EditInstance { instance, dynamic: Some(true), ..Default::default() }).unwrap();
    let pos = TilePos::new(40, 40);
    assert_eq!(tile(editor.world(), 0, "ground", (40, 40)), "pavement");
    assert_eq!(
        editor
            .world()
            .chunk_with_dynamic_pois(pos.chunk())
            .unwrap()
            .tile(floor(0), "ground", pos.local())
            .unwrap()
            .key
            .as_str(),
        "grass"
    );
}

#[test]
fn floors_are_added_copied_reordered_and_removed_round_the_street() {
    let mut editor = Editor::new(paved());
    editor.build(rect(10, 10, 5, 5), 1);
    editor.open_selected();
    let stack = |editor: &Editor| [-1, 0, 1, 2, 3].map(|number| tile(editor.world(), number, "ground", (12, 12)));
    editor.change_floors("Copy", commands::Repeat(1)).unwrap();
    editor.choose_ink(Ink::Tile(key("floor_metal")));
    editor.stroke(FillTool::ID, (12, 12), (12, 12)).unwrap();
    editor.show_floor(floor(0));
    editor.change_floors("Add", commands::AddFloor(commands::Beside::Above)).unwrap();
    assert_eq!(
        stack(&editor),
        ["", "floor_wood", "floor_wood", "floor_metal", ""],
        "one between two others is a shell"
    );
    editor.show_floor(floor(2));
    editor.change_floors("Move", commands::MoveFloor(floor(0))).unwrap();
    assert_eq!(stack(&editor), ["", "floor_metal", "floor_wood", "floor_wood", ""]);
    editor.show_floor(floor(-1));
    editor.paint("floor_tile", rect(12, 12, 1, 1));
    editor.show_floor(floor(0));
    editor.change_floors("Remove", commands::RemoveFloor).unwrap();
    assert_eq!(stack(&editor), ["floor_tile", "floor_wood", "floor_wood", "", ""]);
    assert_eq!(Census::of(editor.world()).unwrap().tallest_floors, 2);
}

#[test]
fn a_stack_stops_at_floor_60() {
    let mut editor = Editor::new(paved());
    editor.build(rect(10, 10, 3, 3), 61);
    editor.open_selected();
    assert_eq!(editor.change_floors("Copy", commands::Repeat(1)).unwrap_err().0, "Floors run from -8 to 60");
    let chunk = editor.world().chunk(TilePos::ZERO.chunk()).unwrap();
    assert_eq!(chunk.tile(floor(60).above(), "roof", TilePos::new(11, 11)).unwrap().key.as_str(), "roof_concrete");
}

#[test]
fn levelling_a_placement_moves_no_water_but_its_own() {
    let world = scripted(
        &paved(),
        r#"Paint(tile: "water", shape: Rect(20, 40, 16, 4)),
        Poi(name: "Lake", area: (64, 32, 32, 32), uneven: true), Paint(tile: "water", shape: Rect(0, 0, 32, 16)),
        Poi(name: "Mound", area: (32, 32, 32, 32), height: 5), Paint(tile: "water", shape: Rect(10, 10, 4, 4)),
        Prefab(name: "Hut", size: (6, 6)), Room(area: (0, 0, 6, 6)), Close,
        Place(prefab: "Hut", at: (80, 48), name: "Boathouse"), EditInstance(instance: "Boathouse", ground: 5)"#,
    );
    let heights = |places: &[(i32, i32)]| Vec::from_iter(places.iter().map(|&place| height(&world, place)));
    assert_eq!(heights(&[(31, 41), (33, 41), (64, 40), (82, 47)]), [2; 4], "beside a POI, in it, and beside a house");
    assert_eq!(heights(&[(31, 50), (64, 55), (82, 54), (43, 43)]), [4, 4, 4, 5], "the land, and the POI's own pool");
}
