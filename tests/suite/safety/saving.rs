//! A save is all or nothing, whatever cuts it short.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::edit::primitives::store;
use crate::project::Project;
use crate::project::turn::Turn;
use crate::suite::support::{Shell, copy_folder, documents, files, frozen, paved, scripted};
use crate::world::{DocumentKey, World};

fn small_project() -> (Shell, Project, World) {
    let shell = Shell::new();
    copy_folder(&frozen("project"), &shell.path("p"));
    std::fs::remove_dir_all(shell.path("p/paths")).unwrap();
    let mut project = Project::open(&shell.path("p")).unwrap();
    // The upgrade, which writes every file.
    project.save(&project.world().clone()).unwrap();
    let edits = r#"World(name: "New"), Paint(tile: "water", shape: Rect(120, 0, 30, 2)), FlightPath(name: "In a new folder", points: [(0, 0, 9)])"#;
    let mut new = scripted(project.world(), edits);
    store::put_or_remove(&mut new, DocumentKey::from_path("bookmarks/0000000000a3.ron").unwrap(), None).unwrap();
    (shell, project, new)
}

#[test]
fn a_failure_at_any_step_leaves_one_whole_version_and_the_save_can_be_tried_again() {
    let mut failures = 0;
    // One step fails, as with a locked file, or every step from it on, as with a disk that has gone.
    for lasts in [false, true] {
        for failing in 0.. {
            let (shell, mut project, new) = small_project();
            let (old, mut step) = (documents(project.world()), 0);
            let result = project.save_probed(&new, &mut || {
                step += 1;
                if step - 1 == failing || lasts && step > failing {
                    Err(std::io::ErrorKind::StorageFull.into())
                } else {
                    Ok(())
                }
            });
            assert!(
                documents(&shell.world("p")) == if result.is_ok() { documents(&new) } else { old },
                "step {failing}"
            );
            failures += usize::from(result.is_err());
            project.save(&new).unwrap();
            assert!(documents(&shell.world("p")) == documents(&new));
            if step <= failing {
                break;
            }
        }
    }
    assert!(failures > 40, "{failures}");
}

#[test]
fn a_kill_at_any_step_of_a_save_or_of_its_undoing_leaves_one_whole_version() {
    let mut seen = [0; 2];
    for failing in [None, Some(24)] {
        let (shell, mut project, new) = small_project();
        let (versions, mut steps) = ([documents(project.world()), documents(&new)], 0);
        let result = project.save_probed(&new, &mut || {
            steps += 1;
            copy_folder(&shell.path("p"), &shell.path(&format!("killed{steps}")));
            if Some(steps) == failing { Err(std::io::ErrorKind::PermissionDenied.into()) } else { Ok(()) }
        });
        assert_eq!(result.err().map(|error| error.to_string().contains("cannot replace")), failing.map(|_| true));
        for step in 1..=steps {
            let opened = documents(&shell.world(&format!("killed{step}")));
            seen[versions.iter().position(|version| *version == opened).unwrap_or_else(|| panic!("step {step}"))] += 1;
        }
    }
    assert!(seen[0] > 20 && seen[1] > 0, "{seen:?}");
}

#[test]
fn a_real_save_that_is_killed_200_times_is_always_whole() {
    let (shell, mut rng, mut cut_short) = (Shell::new(), fastrand::Rng::with_seed(6), 0);
    copy_folder(&frozen("project"), &shell.path("p"));
    shell.edit("p/world.ron", |text| text.replace("(5, 4)", "(40, 40)"));
    let edits = ["sea", "land"]
        .map(|kind| format!(r#"World(name: "{kind}"), Overmap(kind: "{kind}", shape: Rect(0, 0, 40, 40))"#));
    let versions = edits.each_ref().map(|edits| {
        shell.apply("p", edits);
        documents(&shell.world("p"))
    });
    let (mut current, journal, staged) = (1, shell.path("p/.skywright/save/journal"), shell.path("p/.skywright/save"));
    for round in 0..200 {
        _ = std::fs::remove_dir_all(&staged);
        shell.edit("edits.ron", |_| format!("[{}]", edits[1 - current]));
        let mut command = Command::new(crate::suite::support::program());
        let mut child = command
            .current_dir(shell.path(""))
            .args(["apply", "p", "edits.ron"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // Half the kills come while files are written, and half among the renames, which take far less time.
        let (cue, longest) = if round % 2 == 0 { (&staged, 20_000) } else { (&journal, 2_000) };
        while !cue.exists() && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        let due = Instant::now() + Duration::from_micros(rng.u64(..longest) * rng.u64(..=100) / 100);
        while Instant::now() < due {}
        child.kill().unwrap();
        cut_short += usize::from(!child.wait().unwrap().success() && staged.exists());
        let opened = documents(&shell.world("p"));
        current = versions.iter().position(|version| *version == opened).unwrap_or_else(|| panic!("round {round}"));
    }
    assert!(cut_short > 0, "no kill came during a save");
}

#[test]
fn a_save_writes_only_the_files_that_changed() {
    let shell = Shell::new();
    copy_folder(&frozen("project"), &shell.path("p"));
    // The upgrade, which writes every file.
    shell.apply("p", "");
    let before = files(&shell.path("p"));
    shell.apply("p", r#"Paint(tile: "water", shape: Cells([(70, 50)]))"#);
    let changed: Vec<_> = files(&shell.path("p"))
        .into_iter()
        .filter(|(path, bytes)| before.get(path) != Some(bytes))
        .map(|(path, _)| path)
        .collect();
    assert_eq!(changed, [std::path::Path::new("regions/0_0.ron")]);
}

#[test]
fn a_read_only_file_fails_the_whole_save() {
    let (shell, mut project, new) = small_project();
    let (before, path) = (files(&shell.path("p")), shell.path("p/regions/0_0.ron"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let error = format!("{:#}", project.save(&new).unwrap_err());
    assert!(error.contains("0_0.ron: it is read-only") && files(&shell.path("p")) == before, "{error}");
}

#[test]
fn scripts_that_run_at_once_all_take_effect() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    let run = |x: i32| {
        shell.edit(&format!("{x}.ron"), |_| format!(r#"[Paint(tile: "sand", shape: Cells([({x}, 0), ({x}, 300)]))]"#));
        shell.command(&format!("apply p {x}.ron")).output().unwrap()
    };
    let outputs = std::thread::scope(|scope| {
        [0, 1, 2, 3, 4, 5].map(|x| scope.spawn(move || run(x))).map(|run| run.join().unwrap())
    });
    for (x, output) in (0..).zip(outputs) {
        assert!(output.status.success(), "{output:?}");
        assert_eq!([0, 300].map(|y| crate::suite::support::tile(&shell.world("p"), 0, "ground", (x, y))), ["sand"; 2]);
    }
}

fn poi(name: &str) -> String {
    format!("Poi(name: {name:?}, area: (64, 64, 32, 32))")
}

#[test]
fn a_second_script_waits_and_then_runs_on_the_result_of_the_first() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    shell.edit("edits.ron", |_| format!("[{}]", poi("Second")));
    let turn = Turn::take(&shell.path("p"), || panic!("nothing else is running")).unwrap();
    let (mut project, world) = turn.run(|project| Ok(scripted(project.world(), &poi("First")))).unwrap();
    let mut second = Command::new(crate::suite::support::program());
    second.current_dir(shell.path("")).args(["apply", "p", "edits.ron"]).stderr(Stdio::piped());
    let mut second = second.spawn().unwrap();
    let mut messages = BufReader::new(second.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.next().unwrap().starts_with("Waiting for another command"));
    shell.run("apply p edits.ron --dry-run");
    project.save(&world).unwrap();
    drop(turn);
    assert!(messages.next().unwrap().contains("overlap"));
    assert_eq!(second.wait().unwrap().code(), Some(1));
    assert_eq!(shell.world("p").pois().count(), 1);
}

#[test]
fn a_script_runs_again_if_the_window_saves_meanwhile() {
    let shell = Shell::new();
    let mut window = Project::create(&shell.path("p"), &paved()).unwrap();
    let edited = scripted(window.world(), &poi("From the window"));
    let mut seen = Vec::new();
    let script = |project: &Project| {
        seen.push(project.world().pois().count());
        window.save(&edited)
    };
    Turn::take(&shell.path("p"), || {}).unwrap().run(script).unwrap();
    assert_eq!(seen, [0, 1]);
}

#[cfg(unix)]
#[test]
fn no_link_or_journal_leads_a_write_out_of_the_project() {
    for link in ["regions", ".skywright"] {
        let shell = Shell::new();
        Project::create(&shell.path("p"), &crate::suite::support::seeded(1, 12)).unwrap();
        std::fs::create_dir(shell.path("outside")).unwrap();
        std::os::unix::fs::symlink(shell.path("outside"), shell.path("p").join(link)).unwrap();
        shell.edit("edits.ron", |_| r#"[Paint(tile: "sand", shape: Cells([(0, 0)]))]"#.into());
        shell.fails("apply p edits.ron", 1, &[link, "symbolic link"]);
        assert_eq!(shell.path("outside").read_dir().unwrap().count(), 0);
    }
    let (shell, ..) = small_project();
    std::fs::create_dir_all(shell.path("p/.skywright/save")).unwrap();
    shell.edit("p/.skywright/lock", |_| String::new());
    shell.edit("p/.skywright/save/journal", |_| "../outside.ron false 0\nworld.ron true removed\n".into());
    shell.edit("outside.ron", |_| String::new());
    shell.fails("info p", 1, &["journal is damaged"]);
    assert!(shell.path("outside.ron").exists());
}

#[test]
fn new_writes_gits_files_and_keeps_any_that_are_there() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("p")).unwrap();
    shell.edit("p/.gitignore", |_| "mine\n".into());
    shell.run("new p --size 4x4");
    let read = |name| std::fs::read_to_string(shell.path(name)).unwrap();
    assert!(read("p/.gitignore") == "mine\n" && read("p/.gitattributes").contains("merge=skywright"));
}

#[cfg(target_os = "linux")]
#[test]
fn output_to_a_full_disk_neither_panics_nor_denies_a_save() {
    let (shell, ..) = small_project();
    let status = |line: &str| {
        let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
        let mut command = Command::new(crate::suite::support::program());
        command.current_dir(shell.path("")).args(line.split(' ')).stdout(full()).stderr(full());
        command.status().unwrap().code()
    };
    shell.edit("edits.ron", |_| r#"[World(name: "Saved")]"#.into());
    assert_eq!(status("apply p edits.ron --dry-run"), Some(1));
    assert_eq!(status("apply p edits.ron --json"), Some(0));
    assert_eq!(shell.world("p").header().name, "Saved");
    assert_eq!(["new q --size 4x4", "info p", "-v info missing", "info"].map(status), [0, 1, 1, 2].map(Some));
}
