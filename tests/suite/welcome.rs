//! The welcome page, and the tutorial that it leads to.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::suite::support::Shell;
use crate::suite::window::Window;
use crate::ui::Startup;

fn start_without_a_project(shell: &Shell) -> Window {
    Window::start(Startup { may_welcome: true, ..Startup::default() }, &shell.path("preferences.ron"))
}

#[test]
fn the_welcome_page_opens_the_sample_and_recent_projects_until_it_is_switched_off() {
    let (shell, mut window) = Window::on_the_seam();
    assert!(!window.shows("Recent projects"));
    window.click("Help");
    drop(window);

    let mut window = start_without_a_project(&shell);
    assert!(window.shows("Continue with Test") && !window.shows("World canvas"));
    let card = window.rect("Sample: Port Meridian");
    let picture = window.harness.render().unwrap();
    let row = (card.left() as u32..card.right() as u32).map(|x| picture[(x, card.top() as u32 + 50)].0);
    assert!(std::collections::BTreeSet::from_iter(row).len() > 50, "the card shows the city");
    window.press_with(Modifiers::COMMAND, Key::N);
    window.click("Cancel");
    window.click("Sample: Port Meridian");
    assert!(window.shows("World canvas") && window.world().header().name == "Port Meridian");

    window.go_to("welcome");
    window.click("Show this page when Skywright starts");
    window.click("p");
    assert!(window.shows("World canvas") && window.world().header().name == "Test");
    drop(window);
    assert!(start_without_a_project(&shell).shows("World canvas"));
}

#[test]
fn the_tutorial_is_followed_beside_the_canvas_without_its_markup() {
    let shell = Shell::new();
    let mut window = start_without_a_project(&shell);
    window.click("Tutorial: your first town");
    assert!(window.shows("World canvas"));
    for words in
        ["Choose File › New world", "Click three points", "They share a wall, and", "Fly over it", "a game loads, or"]
    {
        assert!(window.shows(words), "{words}");
        let mut texts =
            window.harness.query_all_by_role(Role::Label).filter_map(|label| label.accesskit_node().value());
        assert_eq!(texts.find(|text| text.contains(['*', '`', '[', ']']) || text.contains(".md")), None);
        drop(texts);
        window.click("Next");
    }
}
