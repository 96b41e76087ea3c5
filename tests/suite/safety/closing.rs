//! Closing the window with unsaved work.

use eframe::App;
use egui::{Key, Modifiers, RawInput, ViewportCommand, ViewportEvent, ViewportId};

use crate::suite::support::tile;
use crate::suite::window::Window;

/// Closes a minimised window as eframe does, without a frame. It gives what the window asks of the system.
fn close_minimised(window: &mut Window) -> Vec<ViewportCommand> {
    let mut input = RawInput::default();
    let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
    viewport.minimized = Some(true);
    viewport.events.push(ViewportEvent::Close);
    let context = window.harness.ctx.clone();
    let logic = |context: &egui::Context| window.harness.state_mut().logic(context, &mut eframe::Frame::_new_kittest());
    context.run_logic(&input, logic).viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
}

#[test]
fn closing_a_minimised_window_brings_it_back_to_ask_about_unsaved_work() {
    let (shell, mut window) = Window::on_the_seam();
    window.paint("Lawn", (1, 5), (2, 5));
    let asked = close_minimised(&mut window);
    assert!(asked.contains(&ViewportCommand::CancelClose) && asked.contains(&ViewportCommand::Minimized(false)));
    window.settle();
    assert!(window.shows("Save the changes to Test?"));
    window.click("Cancel");
    window.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(tile(&shell.world("p"), 0, "ground", (2, 5)), "lawn");
    assert_eq!(close_minimised(&mut window), [ViewportCommand::Close]);
}

#[test]
fn the_quit_key_asks_even_while_a_dialog_has_the_keys() {
    let (_shell, mut window) = Window::on_the_seam();
    window.paint("Lawn", (1, 5), (2, 5));
    window.press_with(Modifiers::COMMAND, Key::K);
    window.press_with(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Q);
    assert!(window.shows("Save the changes to Test?"));
}
