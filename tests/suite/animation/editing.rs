//! Setting up an animation in the window and from scripts, and when the window repaints.

use std::time::Duration;

use egui::{Key, Pos2, ViewportId, vec2};

use super::{colour, frames, world_with};
use crate::edit::history::transcript::Syntax;
use crate::project::Project;
use crate::suite::support::{Shell, run_script, scripted};
use crate::suite::window::Window;

fn window_with(edits: &str) -> (Shell, Window) {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &world_with(&shell, edits)).unwrap();
    let window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    (shell, window)
}

fn in_tilesets(edits: &str) -> (Shell, Window) {
    let (shell, mut window) = window_with(edits);
    window.go_to("Tilesets");
    window.choose("Tileset", "own");
    (shell, window)
}

fn cell(window: &Window, column: u8, row: u8) -> Pos2 {
    let sheet = window.rect("Sheet");
    sheet.min + vec2(f32::from(column) + 0.5, f32::from(row) + 0.5) * sheet.width() / 8.0
}

fn has_tile(window: &Window, key: &str) -> bool {
    window.world().catalog().tile_by_key(key).is_some()
}

#[test]
fn a_drag_over_the_sheet_animates_a_tile_and_history_names_each_change() {
    let (_shell, window) =
        &mut in_tilesets(r#"EditTile(tile: "own_1", name: "Sea"), EditTile(tile: "own_3", name: "Moss")"#);
    window.click_at(cell(window, 0, 0));
    window.click("Animate");
    window.drag_through(&[cell(window, 0, 0), cell(window, 1, 0), cell(window, 3, 0)]);
    assert_eq!(frames(window.world(), "own_1"), [0, 16, 32, 48].map(|x| ((x, 0), 150)));
    assert_eq!(["own_2", "own_3", "own_4", "own_5"].map(|key| has_tile(window, key)), [false, true, false, true]);

    window.enter_number("Each frame", "200");
    window.enter_number("Frame 2 duration", "500");
    window.click("Frame 4");
    window.click("Remove the frame");
    window.click("Frame 1");
    window.click("Move later");
    window.click("Back and forth");
    assert_eq!(frames(window.world(), "own_1"), [((16, 0), 500), ((0, 0), 200), ((32, 0), 200), ((0, 0), 200)]);

    window.click("Add frames");
    window.click_at(cell(window, 5, 2));
    window.press(Key::Escape);
    window.click_at(cell(window, 6, 2));
    assert_eq!(frames(window.world(), "own_1")[4..], [((80, 32), 200)], "Escape ends the picking");
    window.click_at(cell(window, 2, 0));
    assert!(window.shows("Plays cells of the sheet in turn"), "a frame that is still a tile can be chosen");
    window.click_at(cell(window, 5, 2));
    window.click("Remove the animation");
    assert_eq!(frames(window.world(), "own_1"), [], "a click on a frame chooses its tile");

    window.go_to("History");
    let steps = ["Animate Sea", "Add 3 frames to Sea", "Change the timing of Sea", "Remove a frame of Sea"];
    for step in
        steps.into_iter().chain(["Reorder the frames of Sea", "Add 1 frame to Sea", "Remove the animation of Sea"])
    {
        assert!(window.shows(step), "{step}");
    }
}

#[test]
fn the_frames_of_an_auto_tile_are_picked_as_whole_blocks() {
    let pieces = ["(0, 0), (16, 0), (0, 16), (16, 16)"; 4].join(", ");
    let (_shell, window) =
        &mut in_tilesets(&format!(r#"EditTile(tile: "own_1", joins: (group: "sea", frames: [{pieces}]))"#));
    window.click_at(cell(window, 0, 0));
    window.click("Animate");
    window.drag_through(&[cell(window, 3, 1), cell(window, 4, 1), cell(window, 6, 0)]);
    assert_eq!(frames(window.world(), "own_1"), [0, 32, 64, 96].map(|x| ((x, 0), 150)));
    assert_eq!(["own_3", "own_16", "own_17"].map(|key| has_tile(window, key)), [false, false, true]);

    window.click("Edges move too");
    window.click("Add frames");
    window.click_at(cell(window, 3, 2));
    assert_eq!(frames(window.world(), "own_1")[4], ((48, 32), 150));
}

#[test]
fn several_tiles_are_animated_as_one_block() {
    let (_shell, window) = &mut in_tilesets("");
    window.click_at(cell(window, 0, 0));
    window.harness.event(egui::Event::ModifiersChanged(egui::Modifiers::SHIFT));
    window.click_at(cell(window, 1, 0));
    window.harness.event(egui::Event::ModifiersChanged(egui::Modifiers::NONE));
    window.click("Animate");
    window.drag_through(&[cell(window, 2, 0), cell(window, 3, 0), cell(window, 5, 0)]);
    for key in ["own_1", "own_2"] {
        assert_eq!(frames(window.world(), key), [0, 32, 64].map(|x| ((x, 0), 150)));
    }
}

#[test]
fn scripted_frames_are_checked_and_follow_a_new_cutting() {
    let shell = Shell::new();
    let world = world_with(&shell, r#"AddFrames(tile: "own_2", offsets: [(-16, 0), (32, 16)], milliseconds: 80)"#);
    assert_eq!(frames(&world, "own_2"), [((0, 0), 80), ((-16, 0), 80), ((32, 16), 80)]);
    let recut = scripted(&world, r#"CutTileset(tileset: "own", tile_size: 8, spacing: 2)"#);
    assert_eq!(frames(&recut, "own_2"), [((0, 0), 80), ((-10, 0), 80), ((20, 10), 80)]);
    let tiles = &recut.catalog().tilesets().last().unwrap().tiles;
    assert!(tiles.iter().all(|tile| tile.art[0] != (30, 10)), "a frame does not become a tile again");

    let too_many = format!(r#"AddFrames(tile: "own_2", offsets: [{}])"#, ["(0, 0)"; 126].join(", "));
    for (edit, words) in [
        (r#"AddFrames(tile: "own_2", offsets: [(-32, 0)])"#, "outside the sheet"),
        (r#"AddFrames(tile: "own_2", offsets: [(2147483647, -2147483648)])"#, "outside the sheet"),
        (r#"AddFrames(tile: "own_2", offsets: [(16, 0)], milliseconds: 0)"#, "from 1 to 600000"),
        (r#"EditTile(tile: "own_2", animation: (frames: []))"#, "number of frames"),
        (&too_many, "at most 128 frames"),
    ] {
        let error = run_script(&world, &format!("[{edit}]"), Syntax::Ron).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}

/// Tests how long the window would sleep after each frame of a second, once its notices and fades are over. Chunks that
/// are baked ahead of the camera wake it too, and on a busy machine they come late, so several seconds are tried.
#[track_caller]
fn assert_sleeps(window: &mut Window, test: impl Fn(&[Duration]) -> bool) {
    window.harness.event(egui::Event::PointerGone);
    window.harness.run_steps(60);
    let mut sleeps = [Duration::ZERO; 30];
    for _ in 0..50 {
        sleeps.fill_with(|| {
            window.harness.step();
            window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay
        });
        if test(&sleeps) {
            return;
        }
    }
    panic!("the window slept for {sleeps:?}");
}

#[test]
fn the_window_repaints_only_when_a_frame_in_view_is_due() {
    let animate = r#"AddFrames(tile: "own_1", offsets: [(16, 0)], milliseconds: 500)"#;
    let (_shell, window) =
        &mut window_with(&format!(r#"{animate}, Paint(tile: "own_1", shape: Rect(190, 190, 4, 4))"#));
    let for_ever = |sleeps: &[Duration]| sleeps == [Duration::MAX; 30];
    assert_sleeps(window, for_ever);

    let (shell, window) = &mut window_with(&format!(r#"{animate}, Paint(tile: "own_1", shape: Rect(2, 2, 4, 4))"#));
    assert_sleeps(window, |sleeps| {
        sleeps.iter().all(|sleep| *sleep <= Duration::from_millis(500))
            && sleeps.iter().filter(|sleep| **sleep > Duration::from_millis(100)).count() >= 22
    });

    window.go_to("Shade heights");
    let seen = |window: &mut Window| {
        let mut seen = [0, 1].map(|_| {
            window.harness.run_steps(15);
            window.pixel(window.point((3, 3)))
        });
        seen.sort();
        seen
    };
    assert_eq!(seen(window), [colour(0, 0), colour(1, 0)]);

    window.click("View");
    window.click("Animate tiles");
    assert_eq!(seen(window), [colour(0, 0); 2]);
    let again = &mut Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    assert_sleeps(again, for_ever);
}
