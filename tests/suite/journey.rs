//! The designer's whole job in the window, from a new world to a game loading its export.

use egui::{Key, Modifiers, Role, vec2};

use crate::runtime::Bundle;
use crate::suite::support::{Shell, documents, rect, tile};
use crate::suite::window::Window;
use crate::world::{ChunkPos, TileRect};

const CTRL: Modifiers = Modifiers::COMMAND;

fn kind(window: &Window, x: i32, y: i32) -> &str {
    window.world().painted_kind(ChunkPos::new(x, y)).unwrap().map_or("", |key| key.as_str())
}

fn footprints(window: &Window) -> Vec<TileRect> {
    window.world().pois().map(|(_, poi)| poi.rect()).collect()
}

fn make_a_world_and_zoom_to_its_seam(window: &mut Window) {
    window.press_with(CTRL, Key::N);
    window.type_into(Role::TextInput, "Name", "Seamside");
    window.type_into(Role::TextInput, "Seed", "42");
    window.click("Create");
    assert_eq!((window.world().header().seed, window.world().size().tiles()), (42, (6400, 6400).into()));
    assert!(
        window.scale((3200, 3200)) * 6400.0 <= window.rect("World canvas").width() + 5.0,
        "the whole overmap shows"
    );

    // Space and a drag bring the seam to the middle, and the wheel zooms about the pointer.
    window.harness.key_down(Key::Space);
    window.drag_through(&[window.point((300, 3200)), window.point((1800, 3200)), window.point((3500, 3200))]);
    window.harness.key_up(Key::Space);
    let seam = window.point((0, 3200));
    window.wheel(seam, 440.0);
    assert!(window.point((0, 3200)).distance(seam) < 2.0 && (1.0..2.0).contains(&window.scale((0, 3200))));
}

fn paint_the_overmap(window: &mut Window) {
    window.click("Paved");
    window.press(Key::P);
    window.drag_tiles((-80, 3140), (80, 3290));
    assert_eq!([kind(window, -3, 98), kind(window, 2, 102), kind(window, 3, 102)], ["paved", "paved", ""]);
    window.click("Ocean");
    window.press(Key::B);
    window.press(Key::CloseBracket);
    window.drag_tiles((-110, 3020), (80, 3020));
    assert_eq!([kind(window, -4, 94), kind(window, 0, 95), kind(window, 0, 96)], ["ocean", "ocean", ""]);
    window.press(Key::OpenBracket);
    window.click("Road");
    window.press(Key::L);
    window.drag_tiles((-80, 3310), (80, 3310));
    window.click("Park");
    window.press(Key::F);
    window.drag_tiles((0, 3020), (0, 3020));
    window.press(Key::E);
    window.drag_tiles((16, 3020), (16, 3020));
    window.press(Key::I);
    window.drag_tiles((16, 3310), (16, 3310));
    window.drag_tiles((16, 3340), (16, 3340));
    assert_eq!(
        [kind(window, -3, 103), kind(window, -4, 95), kind(window, 0, 94), kind(window, 0, 104)],
        ["road", "park", "", "road"]
    );
    assert_eq!(tile(window.world(), 0, "ground", (17, 3330)), "asphalt");
}

fn place_pois(window: &mut Window) {
    window.press(Key::O);
    window.drag_tiles((-20, 3210), (20, 3210));
    assert_eq!(footprints(window), [rect(6368, 3200, 64, 32)]);
    window.press(Key::O);
    window.drag_tiles((10, 3170), (50, 3220));
    assert!(window.shows("It would overlap POI 1") && footprints(window).len() == 1);
    window.drag_tiles((70, 3140), (70, 3140));
    assert_eq!(footprints(window).len(), 2);
    window.press(Key::Delete);

    window.drag_tiles((0, 3216), (0, 3180));
    assert_eq!(footprints(window), [rect(6368, 3168, 64, 32)]);
    window.drag_tiles((32, 3184), (64, 3184));
    assert_eq!(footprints(window), [rect(6368, 3168, 96, 32)]);
    window.press(Key::Z);
    assert_eq!(footprints(window), [rect(0, 3136, 32, 96)]);
    window.drag_tiles((0, 3184), (-32, 3184));
    assert_eq!(footprints(window), [rect(6368, 3136, 64, 96)]);
}

fn stack_a_building(window: &mut Window) {
    window.double_click_tile((0, 3184));
    window.press(Key::U);
    window.drag_tiles((-6, 3180), (5, 3189));
    window.press(Key::Enter);
    assert_eq!(tile(window.world(), 1, "roof", (0, 3184)), "roof_concrete");
    window.click("Tiles");
    window.choose_tile("Table");
    window.drag_tiles((-2, 3183), (1, 3183));
    let on_the_floor = window.point((3, 3186));
    window.click("Duplicate floor");
    let undimmed = window.pixel(on_the_floor);
    window.choose_tile("Marble floor");
    window.press(Key::F);
    window.drag_tiles((3, 3186), (3, 3186));
    window.click("Add floor above");
    assert!(window.pixel(on_the_floor)[0] < undimmed[0] - 50, "the floor beneath an empty one is dimmed");
    window.click("Move floor down");
    let stack = |window: &Window| [0, 1, 2].map(|number| tile(window.world(), number, "ground", (3, 3186)));
    assert_eq!(stack(window), ["floor_wood", "", "floor_marble"]);
    window.click("Move floor up");
    window.click("Remove floor");
    assert_eq!(stack(window), ["floor_wood", "floor_marble", ""]);
    let (from, to) = (window.rect("Floor 1").center(), window.rect("Floor 0").center());
    window.drag_through(&[from, from + vec2(0.0, 10.0), to]);
    assert_eq!(stack(window), ["floor_marble", "floor_wood", ""]);
    assert_eq!([1, 2].map(|number| tile(window.world(), number, "roof", (0, 3184))), ["", "roof_concrete"]);
}

fn fly_and_see_an_edit(window: &mut Window) {
    window.click("Whole world");
    window.harness.hover_at(window.point((0, 3184)));
    window.press(Key::G);
    window.click("Fly layout");
    let (picture, ruler) = (window.rect("Preview picture"), window.rect("Altitude scrubber"));
    let start = window.view();
    window.harness.hover_at(picture.center());
    window.hold_key(Key::A, 6);
    window.hold_key(Key::E, 12);
    let flown = window.view();
    assert!(
        window.world().size().point_delta(start.position, flown.position).x < -0.5
            && flown.altitude > start.altitude + 0.5
    );
    window.drag_through(&[picture.center(), picture.center() + vec2(0.0, 20.0), picture.center() + vec2(0.0, 40.0)]);
    assert!(window.view().position.y < flown.position.y - 1.0);
    window.drag_through(&[ruler.center_bottom() - vec2(0.0, 12.0), ruler.center() + vec2(0.0, 60.0), ruler.center()]);
    assert!((6.5..10.0).contains(&window.view().altitude));
    window.click("LOD overlay");
    assert!(
        ["full d<3", "reduced d<6", "minimal d≥6", "flat colour", "Model: 0.", "Measured here"]
            .iter()
            .all(|text| window.shows(text))
    );
    window.click("LOD overlay");

    window.click("Build layout");
    window.enter_number("Altitude", "1");
    window.harness.hover_at(window.point((0, 3178)));
    window.press(Key::G);
    window.choose_tile("Lawn");
    window.press(Key::B);
    (0..4).for_each(|_| window.press(Key::CloseBracket));
    let beside_the_taxi = window.rect("Preview picture").center() - vec2(16.0, 4.0);
    let is_green = |[red, green, _, _]: [u8; 4]| green > red + 30;
    assert!(!is_green(window.pixel(beside_the_taxi)));
    window.hold_through(&[window.point((-1, 3178))]);
    window.harness.step();
    assert!(
        is_green(window.pixel(beside_the_taxi)),
        "the edit shows in the next frame, while the button is still down"
    );
    window.let_go(window.point((-1, 3178)));
}

#[test]
fn a_designer_paints_places_stacks_flies_undoes_saves_and_exports() {
    let shell = Shell::new();
    let window = &mut Window::open(None, &shell.path("preferences.ron"));
    assert_eq!(window.world().header().name, "Port Meridian");
    make_a_world_and_zoom_to_its_seam(window);
    let empty = documents(window.world());
    paint_the_overmap(window);
    place_pois(window);
    stack_a_building(window);
    fly_and_see_an_edit(window);
    let finished = documents(window.world());

    window.press_with(CTRL, Key::S);
    window.enter_path("Folder", &shell.path("seamside"));
    const STEPS: usize = 23;
    for step in 1..=STEPS {
        window.press_with(CTRL, Key::Z);
        assert_eq!(documents(window.world()) == empty, step == STEPS, "one step to a stroke, at step {step}");
    }
    window.press_with(CTRL, Key::O);
    assert!(window.shows("Save the changes to Seamside?"));
    window.click("Cancel");
    (0..STEPS).for_each(|_| window.press_with(CTRL | Modifiers::SHIFT, Key::Z));
    assert!(documents(window.world()) == finished);

    window.click("File");
    window.click("Open the sample city");
    assert_eq!(window.world().header().name, "Port Meridian");
    window.press_with(CTRL, Key::O);
    window.click(shell.path("seamside").to_str().unwrap());
    assert!(documents(window.world()) == finished);
    window.click("File");
    window.click("Export…");
    window.enter_path("File", &shell.path("seamside.skyworld"));

    let bundle = Bundle::open(shell.path("seamside.skyworld")).unwrap();
    let drawn = [
        (0, "ground", (3, 3186)),
        (1, "object", (6399, 3183)),
        (1, "wall", (6394, 3180)),
        (2, "roof", (0, 3184)),
        (0, "ground", (6399, 3178)),
        (0, "ground", (17, 3330)),
    ];
    assert_eq!(
        drawn.map(|(number, layer, at)| tile(bundle.world(), number, layer, at)),
        ["floor_marble", "table", "wall_brick", "roof_concrete", "lawn", "asphalt"]
    );
}

#[test]
fn the_layout_and_the_last_project_are_remembered_and_unsaved_work_is_asked_about() {
    let shell = Shell::new();
    shell.run("new first --seed 1 --size 8x8");
    let mut window = Window::open(Some(&shell.path("first")), &shell.path("preferences.ron"));
    let canvas = window.rect("World canvas");
    let divider = canvas.left_center() - vec2(33.5, 0.0);
    window.drag_through(&[divider, divider + vec2(40.0, 0.0), divider + vec2(120.0, 0.0)]);
    let moved = window.rect("World canvas");
    assert!(moved.left() > canvas.left() + 100.0);

    window.type_into(Role::TextInput, "Name", "Be \"quoted\"");
    window.press(Key::Enter);
    window.press_with(CTRL, Key::N);
    window.click("Save");
    assert!(window.shows("Roll another seed") && shell.json("info first")["name"] == "Be \"quoted\"");
    window.press(Key::Escape);
    window.press_with(CTRL, Key::O);
    window.enter_path("Folder", &shell.path("nowhere"));
    assert!(window.shows("nowhere: "));
    drop(window);

    let mut window = Window::open(None, &shell.path("preferences.ron"));
    assert_eq!((window.world().header().seed, window.rect("World canvas")), (1, moved));
    window.click("View");
    window.click("Reset layout");
    assert_eq!(window.rect("World canvas"), canvas);
}

#[test]
fn search_runs_actions_and_goes_to_places_and_undo_comes_back_to_the_change() {
    let shell = Shell::new();
    let window = &mut Window::open(None, &shell.path("preferences.ron"));
    let search = Window::go_to;
    search(window, "market");
    assert!(window.is_centred_on((4336, 3392)));
    window.double_click_tile((4312, 3405));
    window.press(Key::Enter);
    search(window, "floor dup");
    window.click("History");
    assert!(window.shows("Duplicate floor in Market hall"));

    search(window, "-10 20");
    assert!(window.is_centred_on((6390, 20)));
    window.press_with(CTRL, Key::Z);
    assert!(window.rect("World canvas").contains(window.harness.state().canvas_point((4312.0, 3405.0).into())));
}
