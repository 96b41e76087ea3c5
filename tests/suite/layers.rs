//! Tiles on any layer, and the list of layers.

use egui::{Key, PointerButton};
use image::{Rgba, RgbaImage};

use crate::edit::history::transcript::Syntax;
use crate::project::Project;
use crate::suite::brushes::{cell, with_own_sheet};
use crate::suite::support::{Shell, bundled, files, floor, paved, run_script, scripted, tile};
use crate::suite::window::Window;
use crate::world::{TilePos, World};

fn on_layers<const N: usize>(world: &World, layers: [&str; N], at: (i32, i32)) -> [String; N] {
    layers.map(|layer| tile(world, 0, layer, at))
}

#[test]
fn a_script_paints_any_tile_on_any_layer() {
    let world = scripted(
        &paved(),
        r#"Paint(tile: "bench", shape: Rect(1, 1, 2, 1), layer: "overhead"),
           Paint(tile: "grass", shape: Rect(1, 1, 1, 1), layer: "marking", variant: 1),
           Scatter(tiles: [("sand", 1)], shape: Rect(2, 1, 1, 1), layer: "object"),
           Paint(tile: "gravel", shape: Fill((1, 1)), layer: "overhead")"#,
    );
    let layers = ["ground", "marking", "object", "overhead"];
    assert_eq!(on_layers(&world, layers, (1, 1)), ["pavement", "grass", "", "gravel"]);
    assert_eq!(on_layers(&world, layers, (2, 1)), ["pavement", "", "sand", "gravel"]);
    assert_eq!(on_layers(&world, layers, (3, 1)), ["pavement", "", "", ""], "a fill compares the chosen layer");

    let script = r#"[Paint(tile: "sand", shape: Rect(0, 0, 1, 1), layer: "attic")]"#;
    let error = run_script(&world, script, Syntax::Ron).err().unwrap();
    assert!(error.to_string().contains("no layer attic"), "{error}");
}

#[test]
fn tiles_on_a_chosen_layer_stay_there_when_their_definition_changes() {
    let world = scripted(
        &paved(),
        r#"Paint(tile: "bench", shape: Rect(1, 1, 2, 1)), Paint(tile: "sand", shape: Rect(2, 1, 1, 1), layer: "marking"),
           Paint(tile: "bench", shape: Rect(3, 1, 1, 1), layer: "overhead")"#,
    );
    let row = |edit: &str| {
        let world = scripted(&world, edit);
        [1, 2, 3].map(|x| on_layers(&world, ["marking", "object", "overhead"], (x, 1)).join("/"))
    };
    assert_eq!(row(r#"RenameDefinition(what: Tile("bench"), to: "pew")"#), ["/pew/", "sand/pew/", "//pew"]);
    assert_eq!(row(r#"EditTile(tile: "bench", layer: "marking")"#), ["bench//", "sand/bench/", "//bench"]);
    assert_eq!(
        row(r#"DeleteDefinition(what: Tile("bench"), replace_with: "road_line")"#),
        ["road_line//", "sand/road_line/", "//road_line"]
    );
}

#[test]
fn the_layer_that_a_tile_lies_on_decides_what_it_does() {
    let world = scripted(
        &paved(),
        r#"AddLayer(name: "Inner", role: Wall), AddLayer(name: "Clutter"),
           Paint(tile: "wall_brick", shape: Rect(1, 1, 5, 1), layer: "overhead"),
           Paint(tile: "wall_brick", shape: Rect(1, 3, 5, 1), layer: "inner"), Door((3, 3)),
           Paint(tile: "stairs", shape: Rect(9, 9, 1, 1)), Paint(tile: "sand", shape: Rect(9, 9, 1, 1), layer: "clutter"),
           Floor(1), Paint(tile: "deck", shape: Rect(9, 9, 2, 2)), Paint(tile: "stairs", shape: Rect(9, 9, 1, 1))"#,
    );
    assert_eq!(on_layers(&world, ["wall", "inner"], (3, 3)), ["", "door_brick"]);
    for world in [&world, bundled(&world).world()] {
        let chunk = world.chunk(TilePos::ZERO.chunk()).unwrap();
        assert_eq!([(2, 1), (2, 3), (3, 3)].map(|at| chunk.is_walkable(floor(0), at.into())), [true, false, true]);
        assert!(chunk.can_climb(floor(0), (9, 9).into(), floor(1)), "stairs work under another object");
    }
}

/// The project with its own sheet, and the Layers panel in front.
fn with_layers(edits: &str) -> (Shell, Window) {
    let (shell, mut window) = with_own_sheet(edits);
    window.go_to("Layers");
    (shell, window)
}

#[test]
fn the_current_layer_takes_paint_the_eraser_and_the_picker() {
    let (_shell, window) = &mut with_layers("");
    let stack = |window: &Window, x| on_layers(window.world(), ["ground", "object"], (x, 2)).join("/");
    window.click_at(cell(window, (0, 0)));
    window.drag_tiles((1, 2), (3, 2));
    window.click("Layer object");
    window.click_at(cell(window, (1, 0)));
    window.drag_tiles((1, 2), (3, 2));
    window.press(Key::E);
    window.click_tile((3, 2));
    assert_eq!([1, 3].map(|x| stack(window, x)), ["own_1/own_2", "own_1/"]);

    window.drag_with(PointerButton::Secondary, window.point((2, 2)), window.point((3, 2)));
    window.click_tile((6, 2));
    assert_eq!([6, 7].map(|x| stack(window, x)), ["pavement/own_2", "pavement/"]);
    window.click("Auto");
    window.click_at(cell(window, (2, 0)));
    window.click_tile((7, 2));
    assert_eq!(stack(window, 7), "own_3/");

    window.click("Lock layer object");
    window.press(Key::E);
    window.click_tile((1, 2));
    assert_eq!(stack(window, 1), "pavement/own_2", "the eraser spares a locked layer");
    window.click("Layer object");
    window.click_tile((1, 2));
    assert!(window.shows("The layer object is locked") && stack(window, 1) == "pavement/own_2");

    window.drag_through(&["Layer object", "Layer wall", "Layer overhead"].map(|row| window.rect(row).center()));
    assert_eq!(window.world().catalog().layers().last().unwrap().name, "object");
}

#[test]
fn the_eye_and_solo_change_the_canvas_alone_and_opacity_is_kept() {
    let edits = r#"Paint(tile: "deep_water", shape: Rect(2, 2, 5, 5)), Paint(tile: "own_1", shape: Rect(2, 2, 5, 5), layer: "overhead")"#;
    let (_shell, window) = &mut with_layers(edits);
    let before = window.world().clone();
    let red_and_blue = |window: &mut Window| {
        let [red, _, blue, _] = window.pixel(window.point((4, 4)));
        [red > 110, blue > 60]
    };
    assert_eq!(red_and_blue(window), [true, false]);
    for (switch, wanted) in [("Hide layer overhead", [false, true]), ("Solo layer object", [false, false])] {
        window.click(switch);
        assert_eq!(red_and_blue(window), wanted, "{switch}");
        window.click(switch);
        assert_eq!(red_and_blue(window), [true, false]);
    }
    assert!(window.world().is_same(&before));

    window.enter_number("Opacity of overhead", "50");
    assert_eq!(red_and_blue(window), [true, true]);
    assert_eq!(window.world().catalog().layers().last().unwrap().opacity, 0.5);

    window.click("Layer overhead");
    ["Layer settings", "Hidden in the game", "Layer settings"].into_iter().for_each(|button| window.click(button));
    assert_eq!(red_and_blue(window), [false, true]);
    window.click("Hide layer overhead");
    assert_eq!(red_and_blue(window), [true, true], "a layer that the game hides can still be worked on");
}

#[test]
fn hidden_and_locked_layers_and_recent_tiles_outlast_a_restart() {
    let (shell, mut window) = with_layers("");
    window.click_at(cell(&window, (0, 0)));
    window.click_tile((2, 2));
    window.press_with(egui::Modifiers::COMMAND, Key::S);
    ["Hide layer overhead", "Lock layer ground"].into_iter().for_each(|switch| window.click(switch));
    drop(window);

    let window = &mut Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.click("Recent: own 1");
    window.click_tile((4, 4));
    assert!(window.shows("The layer ground is locked"));
    window.click("Layer overhead");
    window.click_tile((4, 4));
    assert!(window.shows("overhead, which is hidden"));
}

#[test]
fn paint_that_lands_out_of_sight_says_why() {
    let edits = r#"Paint(tile: "own_5", shape: Rect(2, 2, 2, 1), layer: "overhead"), Paint(tile: "chair", shape: Rect(2, 5, 1, 1))"#;
    let (_shell, window) = &mut with_layers(edits);
    window.click_at(cell(window, (0, 0)));
    window.click_tile((2, 2));
    assert!(window.shows("That paint is hidden under own 5, on the layer overhead"));
    window.drag_tiles((3, 2), (6, 2));
    assert!(window.shows("Some of that paint is hidden"));
    window.click_tile((2, 5));
    assert!(!window.shows("hat paint"), "the ground shows round a chair");
    window.wheel(window.rect("Layer wall").center(), -200.0);
    window.click("Hide layer ground");
    window.click_tile((7, 7));
    assert!(window.shows("the layer ground, which is hidden"));
    window.click("Layer roof");
    window.click_tile((7, 7));
    assert!(window.shows("shows only over rooms"));
}

#[test]
fn exports_go_by_the_layer_that_a_tile_lies_on() {
    let shell = Shell::new();
    RgbaImage::from_pixel(16, 16, Rgba([255, 0, 0, 255])).save(shell.path("own.png")).unwrap();
    Project::create(&shell.path("p"), &paved()).unwrap();
    shell.apply(
        "p",
        r#"AddTileset(file: "own.png", tile_size: 16), Paint(tile: "own_1", shape: Rect(1, 1, 1, 1), layer: "wall")"#,
    );
    assert_eq!(shell.json("inspect p --at 1,1")["tiles"][0]["floors"][0]["layers"]["wall"], "own_1");
    shell.run("export p --out out --format dmm --region 0,0,4,4");
    let maps = files(&shell.path("out")).into_iter().filter(|(path, _)| path.extension() == Some("dmm".as_ref()));
    let maps: String = maps.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect();
    assert!(maps.contains("/turf/closed/wall"), "{maps}");
}
