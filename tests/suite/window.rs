//! Drives the real window with pointer and key events.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::edit::primitives::store::change_header;
use crate::project::Project;
use crate::suite::support::{Shell, paved};
use crate::ui::{App, Startup};
use crate::world::{TilePos, World};

pub struct Window {
    pub harness: Harness<'static, App>,
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    pub fn open(project: Option<&Path>, preferences: &Path) -> Self {
        let project = project.map(|path| Project::open(path).unwrap());
        Self::start(Startup { project, ..Startup::default() }, preferences)
    }

    pub fn start(startup: Startup, preferences: &Path) -> Self {
        let recovery = Some(preferences.with_file_name("recovery"));
        let startup = Startup { preferences: Some(preferences.into()), recovery, ..startup };
        // egui_dock gives its dividers no accessible names, which that check would refuse.
        let builder = Harness::builder()
            .with_accessibility_check(false)
            .with_size([1600.0, 960.0])
            .with_step_dt(1.0 / 30.0)
            .wgpu();
        let mut window = Self { harness: builder.build_eframe(|creation| App::new(creation, startup).unwrap()) };
        window.settle();
        window
    }

    /// On a paved project named p, looking at the corner of the world.
    pub fn on_the_seam() -> (Shell, Self) {
        Self::on_pavement_at((0, 0))
    }

    pub fn on_pavement_at(start: (i32, i32)) -> (Shell, Self) {
        let (shell, mut world) = (Shell::new(), paved());
        change_header(&mut world, |header| header.start = start.into()).unwrap();
        Project::create(&shell.path("p"), &world).unwrap();
        let window = Self::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
        (shell, window)
    }

    pub fn world(&self) -> &World {
        self.harness.state().world()
    }

    /// Runs frames until nothing moves and no background work is left.
    pub fn settle(&mut self) {
        self.harness.run_steps(3);
        for _ in 0..20_000 {
            if self.harness.state().is_settled() {
                return self.harness.step();
            }
            self.wait();
        }
        panic!("the window never settled");
    }

    /// A frame spent waiting for other threads. Unless a camera needs the time, the window's clock stands still,
    /// or how busy the machine is would decide whether a notice has gone and whether two clicks make a pair.
    fn wait(&mut self) {
        std::thread::sleep(std::time::Duration::from_millis(3));
        let now = self.harness.ctx.input(|input| input.time);
        self.harness.input_mut().time = (!self.harness.state().is_camera_moving()).then_some(now);
        self.harness.step();
        self.harness.input_mut().time = None;
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        let button = self.harness.query_all_by_role_and_label(Role::Button, label).last();
        button
            .or_else(|| self.harness.query_all_by_label(label).last())
            .unwrap_or_else(|| panic!("nothing is labelled {label}"))
            .rect()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until some text shows, for what comes from outside the window or with time.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        let has_come = (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(3));
            self.harness.step();
            self.shows(text)
        });
        assert!(has_come, "{text:?} never showed");
        self.settle();
    }

    pub fn drop_files(&mut self, paths: &[std::path::PathBuf]) {
        self.harness.input_mut().dropped_files =
            paths.iter().map(|path| std::sync::Arc::new(Dropped(path.clone())) as _).collect();
        self.settle();
    }

    /// Draws a line of a tile.
    pub fn paint(&mut self, tile: &str, from: (i32, i32), to: (i32, i32)) {
        self.click("Tiles");
        self.choose_tile(tile);
        self.press(Key::L);
        self.drag_tiles(from, to);
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.rect(label).center());
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag_through(&[at]);
    }

    fn button(&self, pos: Pos2, pressed: bool) {
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    pub fn shift_click(&mut self, label: &str) {
        self.harness.get_by_role_and_label(Role::Button, label).click_modifiers(Modifiers::SHIFT);
        self.settle();
    }

    /// A press and a release within one frame, as a trackpad gives on a slow machine.
    pub fn tap(&mut self, pos: Pos2) {
        self.harness.hover_at(pos);
        self.harness.step();
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.harness.input_mut().events.extend([true, false].map(button));
        self.settle();
    }

    pub fn hold_through(&mut self, points: &[Pos2]) {
        self.harness.hover_at(points[0]);
        self.button(points[0], true);
        points[1..].iter().for_each(|&at| self.harness.hover_at(at));
        self.harness.step();
    }

    /// Lets go, without waiting for what that starts.
    pub fn lift(&mut self, at: Pos2) {
        self.button(at, false);
    }

    pub fn let_go(&mut self, at: Pos2) {
        self.lift(at);
        self.settle();
    }

    pub fn drag_through(&mut self, points: &[Pos2]) {
        self.hold_through(points);
        self.let_go(points[points.len() - 1]);
    }

    /// Where a tile is on the canvas, which it must be.
    #[track_caller]
    pub fn point(&self, tile: (i32, i32)) -> Pos2 {
        let at = self.harness.state().canvas_point(TilePos::from(tile).centre());
        assert!(self.rect("World canvas").contains(at), "{tile:?} is off the canvas");
        at
    }

    #[track_caller]
    pub fn drag_tiles(&mut self, from: (i32, i32), to: (i32, i32)) {
        let (from, to) = (self.point(from), self.point(to));
        self.drag_through(&[from, from.lerp(to, 0.5), to]);
    }

    #[track_caller]
    pub fn click_tile(&mut self, tile: (i32, i32)) {
        self.pause();
        self.click_at(self.point(tile));
    }

    /// Long enough that the next click is not the second of a pair.
    fn pause(&mut self) {
        self.harness.run_steps(20);
    }

    pub fn drag_tiles_with(&mut self, modifiers: Modifiers, from: (i32, i32), to: (i32, i32)) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        for (pos, pressed) in [(self.point(from), true), (self.point(to), false)] {
            self.harness.hover_at(pos);
            self.harness.event(Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers });
        }
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    pub fn right_click(&mut self, label: &str) {
        self.right_click_at(self.rect(label).center());
    }

    pub fn right_click_at(&mut self, pos: Pos2) {
        self.drag_with(PointerButton::Secondary, pos, pos);
    }

    /// Drags with any button, a frame to each event.
    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.harness.hover_at(pos);
            self.harness.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
        }
        self.settle();
    }

    /// Picks an option of a drop-down list.
    #[track_caller]
    pub fn choose(&mut self, list: &str, option: &str) {
        self.click_at(self.harness.get_all_by_role_and_label(Role::ComboBox, list).last().unwrap().rect().center());
        self.click(option);
    }

    /// Runs the first match of the search box.
    pub fn go_to(&mut self, text: &str) {
        self.press_with(Modifiers::COMMAND, Key::K);
        self.enter_text("Search text", text);
    }

    pub fn resize(&mut self, width: f32, height: f32) {
        self.harness.set_size(vec2(width, height));
        self.settle();
    }

    /// Opens the list of problems, or closes it.
    pub fn toggle_problems(&mut self) {
        self.press(Key::F8);
    }

    pub fn is_centred_on(&self, tile: (i32, i32)) -> bool {
        self.point(tile).distance(self.rect("World canvas").center()) < 20.0 + self.scale(tile)
    }

    #[track_caller]
    pub fn enter_text(&mut self, label: &str, text: &str) {
        self.type_into(Role::TextInput, label, text);
        self.press(Key::Enter);
    }

    pub fn double_click_tile(&mut self, tile: (i32, i32)) {
        let at = self.point(tile);
        self.harness.hover_at(at);
        self.harness.run_steps(25);
        [true, false, true].into_iter().for_each(|pressed| self.button(at, pressed));
        self.let_go(at);
    }

    pub fn wheel(&mut self, at: Pos2, points: f32) {
        self.harness.hover_at(at);
        let (unit, phase, source) =
            (egui::MouseWheelUnit::Point, egui::TouchPhase::Move, egui::MouseWheelSource::Wheel);
        self.harness.event(Event::MouseWheel {
            unit,
            delta: vec2(0.0, points),
            phase,
            source,
            modifiers: Modifiers::NONE,
        });
        self.harness.run_steps(20);
        self.settle();
    }

    /// Points of the canvas to a tile.
    pub fn scale(&self, near: (i32, i32)) -> f32 {
        self.point((near.0 + 1, near.1)).x - self.point(near).x
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn hold_key(&mut self, key: Key, frames: usize) {
        self.harness.key_down(key);
        self.harness.run_steps(frames);
        self.harness.key_up(key);
        self.settle();
    }

    /// Replaces the text of a field or a number.
    #[track_caller]
    pub fn type_into(&mut self, role: Role, label: &str, text: &str) {
        self.click_at(self.harness.get_all_by_role_and_label(role, label).last().unwrap().rect().center());
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.settle();
    }

    #[track_caller]
    pub fn enter_number(&mut self, label: &str, text: &str) {
        self.type_into(Role::SpinButton, label, text);
        self.press(Key::Enter);
    }

    pub fn enter_path(&mut self, label: &str, path: &Path) {
        self.enter_text(label, path.to_str().unwrap());
    }

    pub fn choose_tile(&mut self, name: &str) {
        self.type_into(Role::TextInput, "Search tiles", name);
        self.click_at(self.harness.get_by_role_and_label(Role::Button, name).rect().center());
    }

    /// The preview's view, as the command that it copies.
    pub fn copied_view(&mut self) -> String {
        self.copied_by(Event::Key {
            key: Key::F6,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        })
    }

    pub fn copied_by_click(&mut self, label: &str) -> String {
        let pos = self.rect(label).center();
        self.hold_through(&[pos]);
        let button = PointerButton::Primary;
        self.copied_by(Event::PointerButton { pos, button, pressed: false, modifiers: Modifiers::NONE })
    }

    pub fn copied_by(&mut self, event: Event) -> String {
        self.harness.event(event);
        self.harness.step();
        let commands = &self.harness.output().platform_output.commands;
        let copied = commands.iter().find_map(|command| {
            if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None }
        });
        self.harness.key_up(Key::F6);
        self.settle();
        copied.expect("something was copied")
    }

    pub fn view(&mut self) -> crate::scene::View {
        crate::qa::ViewArguments::read(&self.copied_view()).unwrap()
    }

    pub fn pixel(&mut self, at: Pos2) -> [u8; 4] {
        self.harness.render().unwrap()[(at.x as u32, at.y as u32)].0
    }
}
