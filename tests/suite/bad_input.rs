//! Bad input gets a message that names the file and the cause. Nothing panics, and nothing is overwritten.

use std::io::Cursor;

use crate::edit::Editor;
use crate::edit::primitives::paint;
use crate::edit::tools::BrushTool;
use crate::project::Project;
use crate::runtime::Bundle;
use crate::suite::support::{Shell, Verbs, expect_failure, files, paved, rect};
use crate::world::{ChunkPos, LoadError};

const REGION: &str = "p/regions/0_0.ron";

fn project() -> Shell {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &paved()).unwrap();
    shell
}

#[test]
fn a_missing_or_foreign_project_is_named() {
    let shell = project();
    shell.fails("info nowhere", 1, &["nowhere"]);
    shell.fails("nowhere", 1, &["nowhere"]);
    shell.fails("info p/kinds", 1, &["kinds", "no world.ron"]);
    shell.fails("info p/tilesets/default.png", 1, &["default.png", "not a Skywright bundle"]);
    shell.edit("p/tilesets/default.png", |_| "a pointer to a file that was never fetched".into());
    shell.fails("export p --out x.skyworld", 1, &["default.png", "not a PNG"]);
    shell.fails("render p --region 0,0,1,1 --out x.png", 1, &["default.png", "not a PNG"]);
}

#[test]
fn a_malformed_file_is_named_with_its_line_and_cause() {
    for (file, from, to, words) in [
        ("p/world.ron", "seed: 1,", "seed: one,", &["world.ron:5:"][..]),
        ("p/world.ron", "seed: 1,", "seed: 1, sede: 2,", &["world.ron:5:", "sede"]),
        ("p/world.ron", "format: 2,", "format: 3, novelty: 1,", &["world.ron", "format version 3"]),
        ("p/world.ron", "(12, 12)", "(12, 5000)", &["world.ron:6:", "1024×1024"]),
        ("p/world.ron", "ceiling: 10", "ceiling: 90", &["world.ron", "depth.ceiling is 90"]),
        ("p/world.ron", "clarity: 0.87", "clarity: NaN", &["world.ron", "depth.clarity"]),
        (REGION, "3: \"8*pav\"", "3: \"8*oops\"", &["0_0.ron:", "row 3", "oops"]),
        (REGION, "3: \"8*pav\"", "3: \"4000000000*pav\"", &["0_0.ron:", "limit"]),
        (REGION, "3: \"8*pav\"", "3: \"-2*. 8*pav\"", &["0_0.ron", "outside its 1024 rows and columns"]),
        (REGION, "3: \"8*pav\"", "2: \"8*pav\"", &["0_0.ron:", "appears twice"]),
        (REGION, "  overmap", "<<<<<<< HEAD\n  overmap", &["0_0.ron:3:1"]),
        ("p/tilesets/default.ron", "default.png", "../../secret.png", &["default.ron", "must be named"]),
    ] {
        let shell = project();
        shell.edit(file, |text| text.replacen(from, to, 1));
        shell.fails("export p --out out.skyworld", 1, words);
        assert!(!shell.path("out.skyworld").exists());
    }
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let shell = project();
    let clean = shell.run("inspect p --at 0,0 --size 3x3");
    for file in ["p/world.ron", REGION, "p/kinds/paved.ron"] {
        shell.edit(file, |text| format!("\u{feff}// By hand\n{text}\n\n").replace('\n', "\r\n"));
    }
    for stray in [".DS_Store", "0_0.ron.orig", "0_0.ron~", "notes.txt"] {
        shell.edit(&format!("p/regions/{stray}"), |_| "not RON".into());
    }
    assert_eq!(shell.run("inspect p --at 0,0 --size 3x3"), clean);
}

#[test]
fn a_prefab_that_is_missing_or_contains_itself_is_named() {
    let shell = project();
    let holding = |id| format!("(floors: {{0: (placements: {{\"000000000001\": (prefab: \"{id}\", at: (0, 0))}})}})");
    shell.edit(REGION, |_| format!("Region(content: {})", holding("00000000000a")));
    shell.fails("export p --out x.skyworld", 1, &["00000000000a", "missing"]);
    std::fs::create_dir(shell.path("p/prefabs")).unwrap();
    shell.edit("p/prefabs/00000000000a.ron", |_| {
        format!("Prefab(name: \"Loop\", size: (4, 4), content: {})", holding("00000000000a"))
    });
    for command in ["info p", "inspect p --at 1,1", "export p --out x.skyworld"] {
        shell.fails(command, 1, &["00000000000a.ron", "Loop", "contains itself"]);
    }
}

#[test]
fn a_broken_region_is_never_painted_over_and_the_rest_still_saves() {
    let shell = project();
    shell.edit(REGION, |_| "Region(oops".into());
    let mut project = Project::open(&shell.path("p")).unwrap();
    let mut editor = Editor::new(project.world().clone());
    assert!(editor.stroke(BrushTool::ID, (5, 5), (5, 5)).unwrap_err().0.contains("0_0.ron:1:"));
    editor.paint("grass", rect(300, 300, 1, 1));
    project.save(editor.world()).unwrap();
    assert_eq!(std::fs::read_to_string(shell.path(REGION)).unwrap(), "Region(oops");
    assert!(std::fs::read_to_string(shell.path("p/regions/1_1.ron")).unwrap().contains("grass"));
}

#[test]
fn any_damage_to_a_bundle_is_an_error() {
    let bytes = crate::export::bundle::to_bytes(&paved()).unwrap();
    let check =
        |bytes: Vec<u8>| Bundle::from_reader("city.skyworld", Cursor::new(bytes)).and_then(|bundle| bundle.verify());
    assert_eq!(check(bytes.clone()), Ok(()));
    for at in (0..64).chain((64..bytes.len()).step_by(bytes.len() / 40)).chain(bytes.len() - 8..bytes.len()) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 0x10;
        assert!(check(flipped).unwrap_err().to_string().contains("city.skyworld"), "a flip at {at}");
        assert!(check(bytes[..at].to_vec()).unwrap_err().to_string().contains("city.skyworld"), "a cut at {at}");
    }
}

#[test]
fn a_bundle_reads_only_the_blocks_that_a_chunk_needs() {
    let mut world = crate::suite::support::seeded(1, 64);
    paint::overmap(&mut world, &[rect(0, 0, 64, 64)], Some(&crate::suite::support::key("paved"))).unwrap();
    let mut bytes = crate::export::bundle::to_bytes(&world).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    let bundle = Bundle::from_reader("city.skyworld", Cursor::new(bytes)).unwrap();
    assert_eq!(bundle.chunk(ChunkPos::new(28, 28)).unwrap().kind().as_str(), "paved");
    assert!(
        matches!(bundle.chunk(ChunkPos::new(60, 60)), Err(LoadError::Damaged { cause, .. }) if cause.contains("regions/7_7.ron"))
    );
}

#[test]
fn nothing_that_is_not_ours_is_overwritten() {
    let shell = project();
    let before = files(&shell.path(""));
    shell.fails("new p", 1, &["not empty"]);
    shell.fails("export p --out p/world.ron", 1, &["world.ron", "left alone"]);
    shell.fails("export p --out p", 1, &["left alone"]);
    shell.fails("render p --region 0,0,2,2 --out p/world.ron", 1, &["world.ron", "left alone"]);
    assert!(files(&shell.path("")) == before);
}

/// A limit on file size fails a write part of the way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_everything_as_it_was() {
    let shell = project();
    shell.run("export p --out old.skyworld");
    shell.apply("p", r#"World(name: "Changed")"#);
    let before = files(&shell.path(""));
    for (line, file) in [("export p --out old.skyworld", "old.skyworld"), ("new fresh", "fresh")] {
        let mut command = assert_cmd::Command::new("sh");
        command.current_dir(shell.path("")).args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {line}"),
            crate::suite::support::program().to_str().unwrap(),
        ]);
        expect_failure(command, 1, &["cannot write", file, "too large"]);
    }
    assert!(files(&shell.path("")) == before && !shell.path("fresh").exists());
}

#[test]
fn without_an_adapter_only_the_depth_view_fails() {
    let shell = project();
    let blind = |line| {
        let mut command = shell.command(line);
        command.env("WGPU_BACKEND", "vulkan").env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
        command
    };
    expect_failure(
        blind("render p --at 0,0 --altitude 1 --out x.png"),
        1,
        &["no graphics adapter", "mesa-vulkan-drivers"],
    );
    assert!(!shell.path("x.png").exists());
    blind("render p --region 0,0,2,2 --out x.png").assert().success();
}

#[test]
fn a_save_never_overwrites_a_file_that_changed_on_disk() {
    for file in [REGION, "p/regions/1_1.ron"] {
        let shell = project();
        std::fs::remove_file(shell.path("p/regions/1_1.ron")).unwrap();
        let mut project = Project::open(&shell.path("p")).unwrap();
        let mut editor = Editor::new(project.world().clone());
        editor.paint("grass", rect(250, 250, 10, 10));
        shell.edit(file, |_| r#"Region(overmap: (legend: {"s": "snow"}, rows: {0: "s"}))"#.into());
        let before = files(&shell.path("p"));
        let error = project.save(editor.world()).unwrap_err().to_string();
        assert!(error.contains(&file[10..]) && error.contains("changed on disk"), "{error}");
        assert!(files(&shell.path("p")) == before);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_editor_says_so() {
    let shell = project();
    let mut command = shell.command("p");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    expect_failure(command, 1, &["cannot open a window: neither WAYLAND_DISPLAY"]);
}
