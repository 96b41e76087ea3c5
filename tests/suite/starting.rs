//! Starting from a template, and leaving the stock art behind.

use egui::{Key, Modifiers, Role};

use crate::check::{self, Severity};
use crate::edit::{Editor, tools};
use crate::project::template::{self, Choices, Template};
use crate::suite::support::{Shell, Verbs, documents, files, scripted, tile};
use crate::suite::window::Window;
use crate::world::World;

const GREEN: [u8; 4] = [40, 160, 60, 255];

/// Two tiles of a size.
fn write_a_sheet(shell: &Shell, side: u32) {
    image::RgbaImage::from_pixel(2 * side, side, GREEN.into()).save(shell.path("own.png")).unwrap();
}

fn errors(world: &World) -> Vec<String> {
    let problems = check::run(world).into_iter().filter(|problem| problem.severity() == Severity::Error);
    problems.map(|problem| problem.message).collect()
}

#[test]
fn a_blank_world_holds_nothing_and_checks_renders_and_exports_before_and_after_it_has_art() {
    let shell = Shell::new();
    shell.run("new p --template blank --size 4x4 --tile-size 16");
    let names = Vec::from_iter(files(&shell.path("p")).into_keys().filter_map(|path| path.to_str().map(String::from)));
    assert!(!names.iter().any(|name| name.starts_with("tilesets") || name.starts_with("types")), "{names:?}");
    let use_it = |name: &str| {
        shell.run("check p --deny-warnings");
        shell.run(&format!("export p --out {name}.skyworld"));
        for format in ["tiled", "godot", "dmm"] {
            shell.run(&format!("export p --out {name}-{format} --format {format} --region 0,0,32,32"));
        }
        shell.run(&format!("render {name}.skyworld --out {name}.png --region 0,0,4,4"));
        shell.run("render p --out air.png --at 2,2 --altitude 3 --size 64x64");
        shell.picture(&format!("{name}.png"))
    };
    let bare = use_it("bare");
    assert!(bare.dimensions() == (64, 64) && bare.pixels().all(|pixel| pixel[3] == 0));

    write_a_sheet(&shell, 16);
    shell.apply("p", r#"AddTileset(file: "own.png"), Paint(tile: "own_1", shape: Rect(0, 0, 2, 2))"#);
    let painted = use_it("painted");
    assert_eq!((painted[(8, 8)].0, painted[(40, 40)][3]), (GREEN, 0));
}

#[test]
fn no_tool_puts_stock_tiles_into_a_blank_world() {
    let blank = Template::Blank.make(Choices { size: (8, 8).try_into().ok(), ..Choices::default() }).unwrap();
    for &tool in tools::ALL.iter() {
        let mut editor = Editor::new(blank.clone());
        let outcome = editor.stroke(tool, (10, 10), (60, 60));
        assert_eq!(errors(editor.world()), [""; 0], "{} gave {outcome:?}", tool.name);
    }
}

#[test]
fn new_world_offers_the_templates_and_the_tile_size_and_a_blank_one_asks_for_art() {
    let (shell, mut window) = Window::on_the_seam();
    window.press_with(Modifiers::COMMAND, Key::N);
    window.click("Blank");
    window.click("16");
    window.click("Create");
    let catalog = window.world().catalog();
    assert_eq!(
        (window.world().settings().tile_size, catalog.tiles().count(), catalog.entity_types().count()),
        (16, 0, 0)
    );
    assert!(window.shows("This world has no art yet") && window.shows("No problems"));
    for (panel, advice) in [("Entity types", "Click Add type"), ("Tilesets", "Add art…"), ("Kinds", "Ground")] {
        window.click(panel);
        assert!(window.shows(advice), "{panel}");
    }

    write_a_sheet(&shell, 16);
    window.drop_files(&[shell.path("own.png")]);
    window.click("Add");
    assert!(window.world().catalog().tiles().count() == 2 && !window.shows("This world has no art yet"));

    window.press_with(Modifiers::COMMAND, Key::N);
    window.click("Don't save");
    window.click("City");
    window.type_into(Role::TextInput, "Name", "Mine");
    window.click("Create");
    assert!(window.world().header().name == "Mine" && window.world().pois().count() > 3);
}

#[test]
fn the_stock_art_is_removed_in_one_step_that_lists_its_uses_and_spares_other_art() {
    let (shell, mut window) = Window::on_the_seam();
    window.paint("Lawn", (0, 0), (2, 0));
    write_a_sheet(&shell, 32);
    window.drop_files(&[shell.path("own.png")]);
    window.click("Add");
    let before = documents(window.world());

    window.click("File");
    window.click("Remove the stock art…");
    assert!(window.shows("Its tiles are used") && window.shows("The world's default roof"));
    window.click("Delete");
    assert_eq!(window.world().catalog().tiles().count(), 2);
    assert!(tile(window.world(), 0, "ground", (1, 0)).is_empty() && window.shows("No problems"));
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(!shell.path("p/tilesets/default.png").exists() && shell.path("p/tilesets/own.png").exists());
    window.press_with(Modifiers::COMMAND, Key::Z);
    assert!(documents(window.world()) == before);
}

#[test]
fn the_sample_city_has_no_errors_without_the_stock_art() {
    let city = template::sample_city().unwrap();
    let bare = scripted(&city, r#"DeleteDefinition(what: Tileset("default"))"#);
    assert_eq!((bare.catalog().tiles().count(), bare.pois().count()), (0, city.pois().count()));
    assert_eq!(errors(&bare), [""; 0]);
}

#[test]
fn a_dot_stands_in_for_a_taxi_and_a_walker_without_art() {
    let shell = Shell::new();
    shell.run("new p --template blank --size 4x4 --tile-size 16");
    for altitude in [0, 3] {
        shell.run(&format!("render p --out view.png --at 40,40 --altitude {altitude} --size 640x360"));
        let picture = shell.picture("view.png");
        let [red, _, blue, _] = picture[(320, 180)].0;
        assert!(red > 200 && blue < 100 && picture[(20, 20)][0] < 100, "at altitude {altitude}");
    }
}

#[test]
fn a_front_door_is_not_repeated_upstairs_in_a_project_without_windows() {
    let shell = Shell::new();
    shell.run("new p --template blank --size 4x4 --tile-size 16");
    image::RgbaImage::from_pixel(48, 16, GREEN.into()).save(shell.path("own.png")).unwrap();
    shell.apply(
        "p",
        r#"AddTileset(file: "own.png"), EditTile(tile: "own_1", indoor: true), EditTile(tile: "own_2", layer: "wall"),
           EditTile(tile: "own_3", layer: "wall", feature: Door),
           Prefab(name: "Hut", size: (5, 5)), Room(area: (0, 0, 5, 5)), Door((2, 4)), Repeat(1), Close,
           Place(prefab: "Hut", at: (10, 10))"#,
    );
    let project = crate::project::Project::open(&shell.path("p")).unwrap();
    assert_eq!([0, 1].map(|floor| tile(project.world(), floor, "wall", (12, 14))), ["own_3", "own_2"]);
}
