//! The window, while something else changes its project.

use egui::{Key, Modifiers};

use crate::suite::support::{Shell, files, tile};
use crate::suite::window::Window;

const CTRL: Modifiers = Modifiers::COMMAND;

fn row(world: &crate::world::World) -> [String; 4] {
    [1, 2, 3, 4].map(|x| tile(world, 0, "ground", (x, 5)))
}

fn sand(shell: &Shell, x: i32) {
    shell.apply("p", &format!(r#"Paint(tile: "sand", shape: Cells([({x}, 5)]))"#));
}

#[test]
fn a_clean_project_reloads_and_unsaved_edits_are_merged_and_undo_takes_back_only_ours() {
    let (shell, mut window) = Window::on_the_seam();
    let before = window.pixel(window.point((1, 5)));
    sand(&shell, 1);
    window.wait_for("Reloaded 1 file");
    assert!(window.pixel(window.point((1, 5))) != before);

    window.paint("Lawn", (2, 5), (3, 5));
    sand(&shell, 4);
    window.wait_for("Merged 1 file");
    assert_eq!(row(window.world()), ["sand", "lawn", "lawn", "sand"]);
    assert_eq!(row(&shell.world("p")), ["sand", "pavement", "pavement", "sand"]);
    window.press_with(CTRL, Key::S);
    assert_eq!(row(&shell.world("p")), ["sand", "lawn", "lawn", "sand"]);
    window.press_with(CTRL, Key::Z);
    assert_eq!(row(window.world()), ["sand", "pavement", "pavement", "sand"]);
}

#[test]
fn two_editors_that_paint_one_tile_keep_both_sides_until_one_is_taken() {
    let (shell, mut first) = Window::on_the_seam();
    let mut second = Window::open(Some(&shell.path("p")), &shell.path("second.ron"));
    first.paint("Lawn", (1, 5), (2, 5));
    second.paint("Gravel", (2, 5), (3, 5));
    first.press_with(CTRL, Key::S);
    second.press_with(CTRL, Key::S);
    second.wait_for("floor 0, ground on 1 cell: ours gravel, theirs lawn");
    shell.fails("export p --out x.skyworld", 1, &["merge-conflict", "regions/0_0.ron", "at 2, 5"]);

    second.drag_tiles((4, 5), (4, 5));
    second.click("Take theirs");
    assert!(second.shows("Nothing is wrong"));
    second.press_with(CTRL, Key::Z);
    assert!(second.shows("1 error"));
    second.click("Take theirs");
    second.press_with(CTRL, Key::S);
    assert_eq!(row(&shell.world("p")), ["lawn", "lawn", "gravel", "gravel"]);
    shell.run("check p");
}

#[test]
fn a_file_that_one_side_deleted_and_the_other_changed_is_asked_about() {
    for (answer, is_kept) in [("Keep mine", true), ("Take theirs", false)] {
        let (shell, mut window) = Window::on_the_seam();
        shell.apply("p", r#"Object(name: "Buoy", at: (0.1, 0.1, 30.0))"#);
        window.wait_for("Reloaded");
        window.click_tile((3, 3));
        window.enter_number("Radius", "2");
        std::fs::remove_dir_all(shell.path("p/objects")).unwrap();
        window.wait_for("Your edits clash");
        window.click(answer);
        window.press_with(CTRL, Key::S);
        assert_eq!(shell.world("p").objects().map(|(_, object)| object.radius).eq([2]), is_kept);
    }
}

#[test]
fn a_file_that_breaks_on_disk_is_named_and_never_saved_over_and_the_work_stays_unsaved() {
    let (shell, mut window) = Window::on_the_seam();
    window.paint("Lawn", (1, 5), (2, 5));
    shell.edit("p/regions/0_0.ron", |text| text.replacen("  overmap", "<<<<<<< HEAD\n  overmap", 1));
    window.wait_for("0_0.ron:3:1: a merge has left a conflict marker");
    let broken = files(&shell.path("p"));
    window.press_with(CTRL, Key::S);
    assert!(window.shows("The project was not saved") && files(&shell.path("p")) == broken);
    window.click("Close");
    window.press_with(CTRL, Key::O);
    assert!(window.shows("Save the changes"));
    shell.edit("p/regions/0_0.ron", |text| text.replace("<<<<<<< HEAD\n", ""));
    window.click("Save");
    assert_eq!(row(&shell.world("p"))[..2], ["lawn"; 2]);
}
