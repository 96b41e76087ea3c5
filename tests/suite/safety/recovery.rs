//! Unsaved work, after the editor has ended badly.

use std::path::PathBuf;

use egui::{Key, Modifiers};

use crate::diagnostics::{crash, logging};
use crate::suite::support::{Shell, documents, files, tile};
use crate::suite::window::Window;

const CTRL: Modifiers = Modifiers::COMMAND;

fn snapshots(shell: &Shell) -> Vec<PathBuf> {
    let folders = shell.path("recovery").read_dir().into_iter().flatten().flatten();
    let paths =
        folders.flat_map(|folder| folder.path().read_dir().into_iter().flatten().flatten()).map(|entry| entry.path());
    let mut found: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "snapshot")).collect();
    found.sort();
    found
}

/// No frame runs meanwhile: an idle window must still be written.
#[track_caller]
fn wait_for_snapshots(shell: &Shell, count: usize) {
    let is_there = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        snapshots(shell).len() == count
    };
    assert!((0..3000).any(is_there));
}

fn start_again(shell: &Shell) -> Window {
    Window::open(None, &shell.path("preferences.ron"))
}

#[test]
fn a_panic_loses_nothing_and_recovery_merges_with_what_has_changed_since() {
    let (shell, mut window) = Window::on_the_seam();
    let before = files(&shell.path("p"));
    window.paint("Lawn", (1, 5), (2, 5));
    let panic = std::panic::AssertUnwindSafe(move || {
        let _window = window;
        std::panic::resume_unwind(Box::new("a bug"))
    });
    assert!(std::panic::catch_unwind::<_, ()>(panic).is_err() && files(&shell.path("p")) == before);
    shell.apply("p", r#"Paint(tile: "sand", shape: Cells([(3, 5)]))"#);

    let mut window = start_again(&shell);
    assert!(window.shows("Recover the unsaved work on Test?"));
    window.click("Recover");
    assert_eq!([2, 3].map(|x| tile(window.world(), 0, "ground", (x, 5))), ["lawn", "sand"]);
    assert_eq!(tile(&shell.world("p"), 0, "ground", (2, 5)), "pavement");
    window.press_with(CTRL, Key::S);
    assert_eq!(tile(&shell.world("p"), 0, "ground", (2, 5)), "lawn");
    wait_for_snapshots(&shell, 0);
}

#[test]
fn untitled_work_falls_back_to_an_older_snapshot_and_a_running_editors_is_not_offered() {
    let shell = Shell::new();
    let mut window = start_again(&shell);
    window.enter_text("Name", "First");
    wait_for_snapshots(&shell, 1);
    let first = documents(window.world());
    window.enter_text("Name", "Second");
    assert!(!start_again(&shell).shows("Recover the"));
    drop(window);
    let newest = snapshots(&shell).pop().unwrap();
    std::fs::write(&newest, &std::fs::read(&newest).unwrap()[..9000]).unwrap();

    let mut window = start_again(&shell);
    assert!(window.shows("work on First?") && window.shows("The newest snapshot is damaged"));
    window.click("Later");
    window.go_to("Recover unsaved");
    window.click("Recover");
    assert!(documents(window.world()) == first);
    window.press_with(CTRL, Key::Q);
    window.click("Don't save");
    drop(window);
    assert_eq!(snapshots(&shell), [] as [PathBuf; 0]);
}

#[test]
fn a_lost_graphics_device_closes_the_window_with_the_work_kept() {
    let shell = Shell::new();
    let mut window = start_again(&shell);
    window.enter_text("Name", "Lost");
    window.harness.state().lose_device();
    window.harness.step();
    assert!(
        window
            .harness
            .output()
            .viewport_output
            .values()
            .any(|output| output.commands.contains(&egui::ViewportCommand::Close))
    );
    let mut next = start_again(&shell);
    assert!(next.shows("work on Lost?"));
    next.click("Discard");
    assert!(!snapshots(&shell).is_empty());
    next.click("Discard for good");
    assert_eq!(snapshots(&shell), [] as [PathBuf; 0]);
}

/// As when a destructor panics too: nothing that owns the window is dropped.
struct ExitsWhileUnwinding;

impl Drop for ExitsWhileUnwinding {
    fn drop(&mut self) {
        std::process::exit(7);
    }
}

#[test]
fn the_crash_handler_writes_a_snapshot_and_names_the_log_before_anything_unwinds() {
    const FOLDER: &str = "SKYWRIGHT_TEST_CRASH_IN";
    // The handler is for a whole process, so this test runs itself in another, which crashes.
    if let Some(folder) = std::env::var_os(FOLDER).map(PathBuf::from) {
        logging::start(Some(folder.join("crash.log")), false);
        crash::install_handler();
        let mut window = Window::open(None, &folder.join("preferences.ron"));
        window.type_into(egui::Role::TextInput, "Name", "Last words");
        window.harness.key_press(Key::Enter);
        window.harness.step();
        let _exits = ExitsWhileUnwinding;
        panic!("on purpose");
    }
    let shell = Shell::new();
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.args([std::thread::current().name().unwrap(), "--exact"]).env(FOLDER, shell.path(""));
    let output = command.output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(7), "{report}");
    assert!(
        ["on purpose", "has a recovery snapshot", "crash.log"].iter().all(|part| report.contains(part)),
        "{report}"
    );
    let log = std::fs::read_to_string(shell.path("crash.log")).unwrap();
    assert!(log.contains("on purpose") && log.contains("the_crash_handler_writes_a_snapshot"), "{log}");
    assert!(start_again(&shell).shows("work on Last words?"));
}
