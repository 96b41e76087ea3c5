//! The Rules panel and the actions on a selection, used with the pointer.

use egui::Key;

use super::markings;
use crate::edit::primitives::rules;
use crate::suite::brushes::{letters, with_own_sheet};
use crate::suite::support::rect;
use crate::suite::window::Window;

fn names(window: &Window) -> Vec<String> {
    rules::in_order(window.world()).iter().map(|(_, rule)| rule.name.clone()).collect()
}

fn from_menu(window: &mut Window, menu: &str, item: &str) {
    window.click(menu);
    window.click(item);
}

#[test]
fn a_rule_is_made_by_clicking_pictures_and_says_what_it_does() {
    let (_shell, window) = &mut with_own_sheet(r#"Paint(tile: "own_2", shape: Rect(3, 3, 2, 1))"#);
    from_menu(window, "World", "Decoration rules");
    assert!(window.shows("Paint one decoration on the canvas"));
    window.click("Add rule");
    assert!(window.shows("It has no tile to put"));

    window.click("Choose tiles to put");
    window.choose_tile("own 5");
    window.press(Key::Escape);
    window.enter_number("Chance", "100");
    window.click("Choose tiles to look for");
    window.choose_tile("own 2");
    window.click("Pattern cell 0,-1");
    assert_eq!(markings(window.world(), 2, 3, 4, 2), ["....", ".55."]);
    assert!(window.shows("It puts 2 tiles"));
    let sample = window.rect("Sample of the rule").center();
    assert_eq!(window.pixel(sample), [175, 0, 0, 255]);

    window.click("Must not be");
    window.click("Pattern cell 1,-1");
    assert_eq!(markings(window.world(), 2, 4, 4, 1), ["..5."]);
    window.click("Flip across");
    assert_eq!(markings(window.world(), 2, 4, 4, 1), [".55."]);
    window.click("Empty");
    window.click("Pattern cell 2,2");
    assert!(window.shows("Its pattern matches no cell"));
    window.right_click("Pattern cell 2,2");
    assert!(window.shows("It puts 2 tiles"));

    window.click("History");
    for step in ["Add the rule Rule 1", "Change the chance of the rule Rule 1", "Change the flips of the rule Rule 1"] {
        assert!(window.shows(step), "{step}");
    }
}

#[test]
fn rules_are_ordered_switched_off_copied_and_deleted_in_the_list() {
    let (_shell, window) =
        &mut with_own_sheet(r#"AddRule(name: "One", tiles: ["own_1"]), AddRule(name: "Two", tiles: ["own_2"])"#);
    window.go_to("Decoration rules");
    window.click("Two");
    assert!(window.shows("Earlier rules take all of its cells"));
    window.drag_through(&["Two", "Two", "One", "One"].map(|name| window.rect(name).center()));
    assert_eq!(markings(window.world(), 0, 0, 1, 1), ["2"]);
    window.click("Switch off the rule Two");
    assert!(window.shows("It is switched off") && markings(window.world(), 0, 0, 1, 1) == ["1"]);
    window.click("Move rule down");
    window.click("Duplicate rule");
    window.enter_text("Rule name", "Three");
    assert_eq!(names(window), ["One", "Two", "Three"]);
    window.click("One");
    window.click("Evenly spaced");
    assert_eq!(markings(window.world(), 0, 0, 4, 2), ["1.1.", "...."]);
    window.click("Delete rule");
    assert_eq!(names(window), ["Two", "Three"]);
}

#[test]
fn an_example_on_the_canvas_becomes_a_rule_whose_tiles_can_be_rubbed_out() {
    let (_shell, window) = &mut with_own_sheet(
        r#"Paint(tile: "own_2", shape: Rect(0, 0, 5, 1)), Paint(tile: "own_5", shape: Cells([(0, 1)]), layer: "object")"#,
    );
    let objects = |window: &Window| letters(window.world(), "object", rect(0, 1, 6, 1)).concat();
    from_menu(window, "Edit", "Make a rule from the selection");
    assert!(window.shows("Select an example first"));
    window.press(Key::R);
    window.drag_tiles((0, 0), (0, 1));
    let bare = window.pixel(window.point((3, 1)));
    from_menu(window, "Edit", "Make a rule from the selection");
    assert_eq!((names(window), objects(window)), (vec!["own 5 by own 2".into()], "55555.".into()));
    assert!(window.pixel(window.point((3, 1))) != bare);

    window.go_to("Select nothing");
    window.press(Key::E);
    window.click_tile((3, 1));
    assert_eq!((objects(window).as_str(), window.pixel(window.point((3, 0)))[1]), ("555.5.", 0));
    window.press(Key::R);
    window.drag_tiles((2, 1), (4, 2));
    from_menu(window, "Edit", "Bring back decorations");
    assert_eq!(objects(window), "55555.");
}
