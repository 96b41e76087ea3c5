//! The Audit panel, the estimate in the preview, and bookmarks, in the window.

use egui::{Key, Modifiers};

use super::{CROWD, project};
use crate::suite::support::Shell;
use crate::suite::window::Window;
use crate::world::{BookmarkImage, BookmarkState};

fn open(edits: &str) -> (Shell, Window) {
    let shell = project(&format!("World(start: (70, 100)), {edits}"));
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.click("Fly layout");
    (shell, window)
}

#[test]
fn the_panel_audits_shows_heat_flies_to_a_finding_and_follows_an_edit() {
    let (_shell, mut window) =
        open(&format!(r#"{CROWD} Paint(tile: "cobbles", shape: Every(32, 32, (0, 0, 384, 384)))"#));
    window.click("Audit");
    window.click("Run the audit");
    assert!(window.shows("1 finding in 10944 views") && window.shows("Cost at altitude 2.99"));
    let message = "A view costs";
    let row = egui_kittest::kittest::Queryable::get_by_label_contains(&window.harness, message).rect();
    window.click_at(row.center());
    let view = window.view();
    assert!(view.altitude == 2.5 && (100.0..140.0).contains(&view.position.x) && window.shows("× Person (sprites)"));

    let beside_the_camera = window.point((view.position.x as i32 + 4, view.position.y as i32 + 4));
    let over = window.pixel(beside_the_camera);
    window.enter_number("Altitude", "10");
    let under = window.pixel(beside_the_camera);
    assert!(over[0] > under[0] + 50 && window.shows("Cost at altitude 10"), "{over:?} and {under:?}");

    window.click("Keep as a bookmark");
    assert!(window.world().bookmarks().any(|(_, bookmark)| bookmark.note.starts_with(message)));
    window.click("Waive");
    assert!(window.shows("0 findings") && window.shows("Show 1 waived"));
    let erase =
        crate::script::commands(format!("[{}]", super::HOLE).as_bytes(), crate::edit::history::transcript::Syntax::Ron);
    window.harness.state_mut().editor_mut().run("Erase", erase.unwrap()).unwrap();
    window.settle();
    assert!(window.shows("the ground has a hole") && window.shows(" redone"));
    window.click("Stop");
    assert!(window.shows("Run the audit") && !window.shows("Cost at altitude"));
}

#[test]
fn the_overlay_estimates_each_target_and_a_bookmark_takes_a_note_a_picture_and_a_state() {
    let (shell, mut window) = open(r#"Entity(type: "person", at: Rect(50, 80, 40, 40))"#);
    window.press(Key::F3);
    assert!(window.shows("OVERRUN") && window.shows("  sprites "));
    window.click("Settings");
    window.press(Key::F11);
    window.wheel(window.rect("Ceiling").center(), -900.0);
    window.click("Add a target");
    window.enter_number("Limit of Target 1", "9");
    window.press(Key::F11);
    assert!(window.shows("Target 1: ") && window.shows("of 9 ms"));

    window.press_with(Modifiers::COMMAND, Key::B);
    window.type_into(egui::Role::MultilineTextInput, "Bookmark note", "Too many");
    window.press(Key::Enter);
    window.click("View 1 is fixed");
    let (id, bookmark) = window.world().bookmarks().next().unwrap();
    assert_eq!((bookmark.note.as_str(), bookmark.state), ("Too many", BookmarkState::Fixed));
    let picture =
        image::load_from_memory(&window.world().get::<BookmarkImage>(id).unwrap().unwrap().0).unwrap().into_rgba8();
    assert!(picture.width() == 640 && picture.pixels().any(|pixel| pixel != &picture[(0, 0)]));
    crate::suite::support::assert_replays(&shell.world("p"), window.harness.state_mut().editor_mut());
    window.click("Hide 1 fixed");
    assert!(!window.shows("Go to View 1"));
}
