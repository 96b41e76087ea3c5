//! Notes and reference pictures, from the command line and in the window.

use egui::{Key, Modifiers, Role};
use image::{Rgb, RgbImage};
use serde_json::json;

use super::{assert_refused, street, window_on};
use crate::project::Project;
use crate::suite::support::{Shell, files, scripted};
use crate::suite::window::Window;
use crate::world::{Note, ReferencePicture};

/// A red picture, twice as wide as it is high.
fn save_sketch(shell: &Shell, name: &str) {
    RgbImage::from_pixel(128, 64, Rgb([255, 0, 0])).save(shell.path(name)).unwrap();
}

#[test]
fn notes_are_pinned_listed_resolved_and_deleted_by_a_script() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &street()).unwrap();
    shell.apply(
        "p",
        r#"Note(text: "Too dark", at: (-1, 4), floor: 2), Note(text: "Spare", at: (9, 9)),
        Poi(area: (64, 64, 32, 32)), Note(text: "Add a \"well\"\nhere", at: (3, 4)), Close,
        EditNote(note: "Too dark", resolved: true), Delete("Spare")"#,
    );
    let items = shell.json("list p notes")["items"].clone();
    let row = |index: usize| json!(["name", "x", "y", "floor", "resolved"].map(|key| &items[index][key]));
    assert_eq!(
        [row(0), row(1)],
        [json!(["Add a \"well\"\nhere", 67, 68, 0, false]), json!(["Too dark", 383, 4, 2, true])]
    );
    assert_eq!(shell.run("list p notes --region -2,0,3,9").lines().count(), 2);
    assert_refused(&street(), r#"Note(text: " ", at: (0, 0))"#, "needs some text");
    assert_refused(&street(), r#"Open("Hut"), Note(text: "Hm", at: (0, 0))"#, "pinned on the world");
}

#[test]
fn a_note_goes_with_the_building_or_the_poi_under_it() {
    let start = scripted(
        &street(),
        r#"Poi(name: "Yard", area: (64, 64, 32, 32)), Close, Note(text: "Hut", at: (-19, -2)),
        Note(text: "Lawn", at: (66, 67)), Note(text: "Road", at: (13, 10))"#,
    );
    for (edits, hut, lawn) in [
        (r#"Turn(what: "West", turn: "r180")"#, (-16, 0), (66, 67)),
        (r#"Move(what: "West", to: (70, 70)), Move(what: "Yard", by: (32, 0))"#, (103, 71), (98, 67)),
        // West takes the place of East, which must not take the note further.
        (r#"MoveGroup(things: ["West", "East"], by: (32, 4))"#, (13, 2), (66, 67)),
        (r#"MoveTiles(tiles: (shape: Rect(-21, -4, 8, 7)), by: (0, 20))"#, (-19, 18), (66, 67)),
        (r#"Duplicate(things: ["West"], by: (0, 20))"#, (-19, -2), (66, 67)),
    ] {
        let world = scripted(&start, edits);
        let at = |text| world.all::<Note>().find(|(_, note)| note.text == text).unwrap().1.at;
        let wanted = [hut, lawn, (13, 10)].map(|at| world.size().wrap(at.into()));
        assert_eq!(["Hut", "Lawn", "Road"].map(at), wanted, "{edits}");
    }
}

#[test]
fn neither_notes_nor_pictures_reach_an_export_or_a_render() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &street()).unwrap();
    let exported = |folder: &str| {
        std::fs::create_dir(shell.path(folder)).unwrap();
        shell.run(&format!("export p --out {folder}/world.skyworld"));
        shell.run(&format!("export p --out {folder}/maps --format tiled --region 0,0,32,32"));
        shell.run(&format!("render p --out {folder}/map.png --region 0,0,16,16"));
        files(&shell.path(folder))
    };
    let before = exported("before");
    save_sketch(&shell, "plan.jpg");
    shell.apply(
        "p",
        r#"Note(text: "Secret", at: (4, 4)), Reference(file: "plan.jpg", at: (1.5, 2), width: 12.0, locked: true)"#,
    );
    std::fs::remove_file(shell.path("plan.jpg")).unwrap();
    assert!(exported("after") == before);

    let plan = &shell.json("list p references")["items"][0];
    assert_eq!(
        json!(["name", "x", "width", "height", "opacity"].map(|key| &plan[key])),
        json!(["plan", 1.5, 12.0, 6.0, 0.5])
    );
    assert_eq!(shell.picture(&format!("p/references/{}.png", plan["id"].as_str().unwrap())).dimensions(), (128, 64));
    assert_refused(&shell.world("p"), r#"Move(what: "plan", by: (1, 0))"#, "is locked");
    shell.run("check p");
    shell.apply("p", r#"Delete("plan")"#);
    assert!(files(&shell.path("p")).keys().all(|path| !path.starts_with("references")));

    shell.edit("words.png", |_| "no picture".into());
    shell.edit("edits.ron", |_| r#"[Reference(file: "words.png", at: (0, 0))]"#.into());
    shell.fails("apply p edits.ron", 1, &["words.png cannot be read as a picture"]);
}

fn notes(window: &Window) -> Vec<Note> {
    window.world().all::<Note>().map(|(_, note)| Note::clone(note)).collect()
}

#[test]
fn a_note_is_written_on_the_canvas_dragged_found_in_its_panel_and_resolved() {
    let (_shell, window) = &mut window_on(&street());
    let is_pinned = |window: &mut Window, tile| {
        let [red, green, ..] = window.pixel(window.point(tile) - egui::vec2(8.0, 0.0));
        red > 240 && green < 160
    };
    window.press_with(Modifiers::SHIFT, Key::N);
    window.click_tile((-9, 20));
    window.type_into(Role::MultilineTextInput, "New note", "Never mind");
    window.press(Key::Escape);
    assert!(notes(window).is_empty() && !window.shows("Pin it"));

    window.click_tile((-2, 20));
    window.harness.event(egui::Event::Text("Needs a well".into()));
    window.press(Key::Enter);
    assert_eq!((&*notes(window)[0].text, notes(window)[0].at), ("Needs a well", (382, 20).into()));
    window.press(Key::R);
    window.drag_tiles((-2, 20), (25, 22));
    assert_eq!(notes(window)[0].at, (25, 22).into());
    window.type_into(Role::MultilineTextInput, "Note text", "Needs a pump");
    window.press(Key::Enter);
    window.press(Key::Escape);
    assert!(is_pinned(window, (25, 22)));

    window.press_with(Modifiers::SHIFT, Key::F8);
    window.click("Needs a pump");
    assert!(window.is_centred_on((25, 22)));
    window.click("Resolve Needs a pump");
    window.press(Key::Escape);
    assert!(notes(window)[0].resolved && window.shows("Every note is resolved") && !is_pinned(window, (25, 22)));
    window.click("Show 1 resolved");
    window.click("Needs a pump");
    window.press(Key::Delete);
    assert!(notes(window).is_empty());
}

fn picture(window: &Window) -> ReferencePicture {
    ReferencePicture::clone(window.world().all::<ReferencePicture>().next().unwrap().1)
}

#[test]
fn a_picture_is_laid_over_the_map_moved_scaled_by_a_measure_and_locked() {
    let (shell, window) = &mut window_on(&street());
    window.resize(1600.0, 1400.0);
    let redness = |window: &mut Window| {
        let [red, green, ..] = window.pixel(window.point((3, 3)));
        i32::from(red) - i32::from(green)
    };
    save_sketch(shell, "plan.png");
    window.go_to("Add a reference picture");
    window.enter_path("File", &shell.path("plan.png"));
    assert!((100..160).contains(&redness(window)), "the map shows through it");
    window.enter_number("Opacity", "1");
    assert!(redness(window) > 240);

    [("Picture width", "40"), ("Picture x", "-20"), ("Picture y", "-10")]
        .into_iter()
        .for_each(|(field, value)| window.enter_number(field, value));
    window.drag_tiles((0, 0), (2, 1));
    assert_eq!(picture(window).at, (-18.0, -9.0).into());
    let [corner, further] = [(22.0, 11.0), (30.0, 15.0)].map(|at| window.harness.state().canvas_point(at.into()));
    window.drag_through(&[corner, further]);
    assert_eq!((picture(window).at, picture(window).width), ((-18.0, -9.0).into(), 48.0));

    window.press_with(Modifiers::SHIFT, Key::R);
    window.drag_tiles((0, 0), (8, 0));
    window.enter_number("True length", "12");
    window.click("Scale the picture");
    assert!(picture(window).width == 72.0 && window.shows("12 tiles, 12 m"));

    window.press(Key::R);
    window.click("Lock plan");
    window.click_tile((14, 3));
    assert!(window.shows("This instance"), "the click went through it to a house");
    window.click("Hide plan");
    assert!(redness(window) < 30);
}

#[test]
fn a_measure_crosses_the_seam_and_adds_up_its_legs() {
    let (_shell, window) = &mut window_on(&street());
    window.press_with(Modifiers::SHIFT, Key::R);
    window.drag_tiles((-2, 20), (2, 23));
    assert!(window.shows("5 tiles, 5 m") && window.shows("4 across, 3 down, heading 127°"));
    window.drag_tiles_with(Modifiers::SHIFT, (2, 30), (2, 30));
    assert!(window.shows("12 tiles, 12 m") && window.shows("2 legs, the last 7"));
    window.right_click_at(window.point((9, 9)));
    assert!(window.shows("5 tiles, 5 m"));
}
