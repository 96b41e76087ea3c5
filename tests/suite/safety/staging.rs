//! Files that are replaced whole, and what is left when that is cut short.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::project::staging::{self, Staging};
use crate::suite::support::{Shell, files, program};

fn litter(shell: &Shell, folder: &str) -> Vec<PathBuf> {
    files(&shell.path(folder)).into_keys().filter(|path| path.to_string_lossy().contains(".staged-")).collect()
}

#[test]
fn the_next_export_removes_what_a_killed_one_staged() {
    let shell = Shell::new();
    shell.run("new p --seed 7");
    let mut export = Command::new(program());
    export.current_dir(shell.path("")).args("export p --out x --format tiled --region 0,0,1280,1280".split(' '));
    let mut export = export.stdout(Stdio::null()).spawn().unwrap();
    while !shell.path("x").exists() || litter(&shell, "x").len() < 10 {
        assert!(export.try_wait().unwrap().is_none(), "it finished before it could be killed");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    export.kill().unwrap();
    export.wait().unwrap();
    // One from the first release, and a user's own file with a similar name.
    shell.edit("x/.staged-Ab3dE9", |_| "half".into());
    shell.edit("x/.staged-notes.txt", |_| "mine".into());
    shell.run("export p --out x --format tiled --region 0,0,32,32");
    assert_eq!(litter(&shell, "x"), [PathBuf::from(".staged-notes.txt")]);
}

#[test]
fn what_a_running_program_has_staged_is_left_alone() {
    let shell = Shell::new();
    let slow = Staging::default();
    slow.write(shell.path("x/slow"), b"slow").unwrap();
    staging::replace(&shell.path("x/quick"), b"quick").unwrap();
    slow.commit().unwrap();
    assert_eq!(Vec::from_iter(files(&shell.path("x")).into_values()), [&b"quick"[..], b"slow"]);
    assert_eq!(shell.path("x").read_dir().unwrap().count(), 2);
}

#[test]
fn a_file_that_a_game_has_open_is_replaced_and_the_game_keeps_the_old_one() {
    let shell = Shell::new();
    staging::replace(&shell.path("bundle"), b"old").unwrap();
    let mut open = std::fs::File::open(shell.path("bundle")).unwrap();
    staging::replace(&shell.path("bundle"), b"new").unwrap();
    let mut seen = String::new();
    open.read_to_string(&mut seen).unwrap();
    assert_eq!([seen, std::fs::read_to_string(shell.path("bundle")).unwrap()], ["old", "new"]);
}
