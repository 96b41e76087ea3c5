//! The log file, and what stays off the terminal.

use crate::suite::support::{Shell, copy_folder, frozen};

const LOG: &str = "state/skywright/skywright.log";

fn project() -> Shell {
    let shell = Shell::new();
    copy_folder(&frozen("project"), &shell.path("p"));
    shell
}

/// Runs a command, as on a machine without a desktop, and gives its stdout and stderr.
fn run(shell: &Shell, line: &str) -> [String; 2] {
    let mut command = shell.command(line);
    command.env("XDG_STATE_HOME", shell.path("state")).env_remove("XDG_RUNTIME_DIR").env_remove("DISPLAY");
    // Whatever the drivers do, the Vulkan loader then prints as they start.
    let output = command.env("VK_LOADER_DEBUG", "layer").output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn log(shell: &Shell) -> String {
    std::fs::read_to_string(shell.path(LOG)).unwrap()
}

#[test]
fn the_log_keeps_each_run_and_its_error_and_v_shows_it() {
    let shell = project();
    let [plain, messages] = run(&shell, "info p");
    assert_eq!(messages, "");
    run(&shell, "info missing");
    assert!(log(&shell).contains(r#"["info", "p"]"#) && log(&shell).contains("ERROR skywright::cli: missing"));
    for line in ["-v info p", "info p --verbose"] {
        let [results, messages] = run(&shell, line);
        assert!(results == plain && messages.contains("opening p") && messages.contains(LOG), "{messages}");
    }
    shell.fails("p info p", 2, &["give the project after the command"]);
}

#[test]
fn the_graphics_drivers_messages_go_to_the_log_and_later_errors_to_the_terminal() {
    let shell = project();
    let render = "render p --at 47,13 --altitude 2 --size 32x32 --out";
    let [_, messages] = run(&shell, &format!("{render} a.png"));
    // The loader also says when it stops, which it does only because it was asked to talk.
    assert!(messages.lines().all(|line| line.contains("Unloading")), "{messages}");
    assert!(log(&shell).contains("Searching for layer"));
    assert!(run(&shell, &format!("{render} a.png -v"))[1].contains("Searching for layer"));
    assert!(run(&shell, &format!("{render} p/world.ron/a.png"))[1].contains("error: cannot write"));
}

#[test]
fn a_large_log_is_set_aside_and_one_that_cannot_be_written_stops_nothing() {
    let shell = project();
    shell.edit("state", |_| "in the way".into());
    let [results, messages] = run(&shell, "render p --at 47,13 --altitude 2 --size 32x32 --out a.png");
    assert!(results.starts_with("Wrote") && !messages.contains("Searching for layer"), "{messages}");
    std::fs::remove_file(shell.path("state")).unwrap();
    run(&shell, "info p");
    shell.edit(LOG, |text| text.repeat(20_000));
    run(&shell, "info p");
    assert!(log(&shell).lines().count() == 1 && shell.path("state/skywright/skywright.old.log").exists());
}
