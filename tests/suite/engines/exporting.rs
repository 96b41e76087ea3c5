//! What every format promises, through the command line.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use super::{AWKWARD, json, text, village};
use crate::export::{self, Cancelled, Progress, Request};
use crate::runtime::Bundle;
use crate::suite::support::{Shell, files, tile};
use crate::world::{ChunkPos, TilePos};

fn covered(shell: &Shell, flags: &str) -> Vec<[i64; 4]> {
    shell.run(&format!("export p --out out --format tiled {flags}"));
    let chunks = json(shell, "out/manifest.json")["chunks"].as_array().unwrap().clone();
    assert_eq!(files(&shell.path("out/chunks")).len(), chunks.len());
    chunks.iter().map(|chunk| ["x", "y", "width", "height"].map(|field| chunk[field].as_i64().unwrap())).collect()
}

#[test]
fn it_covers_the_authored_chunks_a_region_or_everything() {
    let shell = village();
    assert_eq!(covered(&shell, ""), [[0, 0, 32, 32], [224, 0, 32, 32], [96, 96, 32, 32]]);
    assert_eq!(covered(&shell, "--bake").len(), 64);
    assert_eq!(covered(&shell, "--region -3,5,10,4"), [[253, 5, 3, 4], [256, 5, 7, 4]]);
    assert!(shell.path("out/chunks/7_0.tmj").exists() && shell.path("out/chunks/0_0.tmj").exists());
    assert_eq!(covered(&shell, "--region 5,0,9999,1").len(), 8);
}

#[test]
fn the_manifest_describes_the_world() {
    let shell = village();
    shell.apply("p", r#"Airship("Kite"), Object(name: "Kite", at: (2.5, 3.0, 80.0), vessel: "Kite"), FlightPath(name: "Up", points: [(60.0, 60.0, 4.1), (70.0, 60.0, 5.0)])"#);
    for format in ["tiled", "godot", "dmm"] {
        shell.run(&format!("export p --out {format} --format {format}"));
        let manifest = json(&shell, &format!("{format}/manifest.json"));
        assert_eq!(
            (&manifest["pois"][0]["name"], &manifest["settings"]["depth"]["scale"]),
            (&json!(AWKWARD), &json!(0.97))
        );
        let house = &manifest["footprints"][0];
        assert_eq!(
            ["x", "y", "width", "height", "floors"].map(|field| house[field].as_i64().unwrap()),
            [4, 4, 8, 6, 2]
        );
        assert_eq!(
            (&manifest["objects"][0]["x"], &manifest["flight_paths"][0]["points"][0]),
            (&json!(80.0), &json!([60.0, 60.0, 4.1]))
        );
        assert!(shell.path(format).join(manifest["objects"][0]["maps"][0]["file"].as_str().unwrap()).exists());
        let kind = &manifest["overmap"]["kinds"][manifest["overmap"]["rows"][2][5].as_u64().unwrap() as usize];
        assert_eq!(kind["key"], shell.json("inspect p --at 160,64")["tiles"][0]["overmap"]);
    }
}

#[test]
fn it_repeats_exactly_and_rewrites_only_what_changed() {
    for (format, extension) in [("tiled", "tmj"), ("godot", "tscn"), ("dmm", "dmm")] {
        let shell = village();
        let export = |out: &str| shell.run(&format!("export p --out {out} --format {format}"));
        let (_, _, before) = (export("a"), export("b"), files(&shell.path("a")));
        assert!(before == files(&shell.path("b")) && export("a").contains(" 0 written"));
        shell.apply("p", r#"Paint(tile: "statue", shape: Cells([(110, 110)]))"#);
        assert!(export("a").contains(" 1 written"));
        let changed: Vec<_> = files(&shell.path("a"))
            .into_iter()
            .filter(|(name, bytes)| before[name] != *bytes)
            .map(|(name, _)| name)
            .collect();
        assert_eq!(changed, [std::path::PathBuf::from(format!("chunks/3_3.{extension}"))]);
    }
}

#[test]
fn it_never_touches_a_file_that_is_not_its_own() {
    let shell = village();
    std::fs::create_dir(shell.path("out")).unwrap();
    shell.edit("out/manifest.json", |_| "mine".into());
    shell.fails("export p --out out --format godot", 1, &["manifest.json", "not from an export"]);
    assert_eq!(files(&shell.path("out")).len(), 1);
    std::fs::rename(shell.path("out/manifest.json"), shell.path("out/notes.txt")).unwrap();
    shell.run("export p --out out --format godot");
    shell.edit("out/.skywright-export", |list| list + "../p/world.ron\n");
    shell.fails("export p --out out --format tiled", 1, &["holds a godot export"]);
    assert!(shell.run("export p --out out --format godot --region 0,0,1,1").contains("2 removed"));
    assert!(text(&shell, "out/notes.txt") == "mine" && shell.path("p/world.ron").exists());
    shell.fails("export p --out out/notes.txt --format dmm", 1, &["notes.txt", "is a file"]);
}

#[test]
fn a_cancelled_export_leaves_nothing() {
    let (shell, progress) = (village(), Progress::default());
    progress.cancel();
    for exporter in export::formats::ALL {
        let bake = exporter.covers != export::Covers::Definitions;
        let request = Request { format: exporter.format, out: shell.path("out"), region: None, bake };
        assert!(export::run(&shell.world("p"), &request, &progress).unwrap_err().is::<Cancelled>());
        assert!(!shell.path("out").exists());
    }
}

#[test]
fn a_baked_bundle_stores_composed_chunks() {
    let shell = village();
    shell.fails("export p --out a.skyworld --region 0,0,9,9", 2, &["--bake"]);
    shell.run("export p --out a.skyworld --bake --region 0,0,64,9");
    let (bundle, world) = (Bundle::open(shell.path("a.skyworld")).unwrap(), shell.world("p"));
    assert!(bundle.baked(ChunkPos::new(2, 0)).unwrap().is_none());
    for (x, floor, layer) in [(5, 2, "roof"), (4, 1, "wall"), (40, 0, "ground")] {
        let at = TilePos::new(x, 5);
        let baked = bundle.baked(at.chunk()).unwrap().unwrap();
        assert_eq!(
            baked.floors[&floor][layer].get(at.local()).unwrap().key().unwrap().as_str(),
            tile(&world, floor, layer, (x, 5))
        );
    }
    assert_eq!(bundle.baked(ChunkPos::new(8, 0)).unwrap().unwrap().entities.len(), 2);
}

#[test]
fn byond_maps_escape_text_and_follow_the_projects_paths() {
    let shell = village();
    std::fs::create_dir(shell.path("p/exports")).unwrap();
    shell.edit("p/exports/byond.ron", |_| r#"TypePaths(tiles: {"bench": "obj/pew"})"#.into());
    shell.fails("export p --out out --format dmm", 1, &["byond.ron", "\"obj/pew\" is not a type path"]);
    shell.edit("p/exports/byond.ron", |paths| paths.replace("obj/", "/obj/"));
    shell.apply("p", r#"Poi(name: "Wide", area: (0, 192, 256, 32))"#);
    shell.run("export p --out out --format dmm");
    let maps = |name: &str| {
        json(&shell, "out/manifest.json")["pois"].as_array().unwrap().iter().find(|poi| poi["name"] == name).unwrap()["maps"].clone()
    };
    assert_eq!([0, 1].map(|part| maps("Wide")[part]["width"].clone()), [224, 32]);
    let map = text(&shell, &format!("out/{}", maps(AWKWARD)[0]["file"].as_str().unwrap()));
    for expected in [
        "\tname = \"a \\\"b\\\" \\[c\\] \\\\ d\\nЖ 世\";\n",
        "/obj/pew{\n\tdir = 8\n\t},\n",
        "\"route\" = \"2,-3,0.5\"",
        "\n\n(1,1,3) = {\"\n",
    ] {
        assert!(map.contains(expected), "{expected}");
    }
}

#[test]
fn a_preset_and_a_watch_keep_an_export_fresh() {
    let shell = village();
    std::fs::create_dir(shell.path("p/exports")).unwrap();
    shell.edit("p/exports/00000000000a.ron", |_| {
        r#"Preset(name: "Game", format: Tiled, out: "../game", region: (96, 96, 8, 8))"#.into()
    });
    shell.fails("export p --preset Gaem", 1, &["\"Game\""]);
    let mut command = std::process::Command::new(crate::suite::support::program());
    let command = command.current_dir(shell.path("")).args(["export", "p", "--preset", "Game", "--watch"]);
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (lines, (sender, exports)) =
        (BufReader::new(watcher.stdout.take().unwrap()).lines(), std::sync::mpsc::channel());
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let has_statue = || {
        exports
            .recv_timeout(std::time::Duration::from_secs(120))
            .ok()
            .map(|_| text(&shell, "game/chunks/3_3.tmj").contains("statue"))
    };
    let before = has_statue();
    shell.apply("p", r#"Paint(tile: "statue", shape: Cells([(98, 98)]))"#);
    let after = has_statue();
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert_eq!((before, after), (Some(false), Some(true)));
}

#[test]
fn a_folder_that_cannot_take_an_export_is_refused_even_when_watching() {
    let shell = village();
    let before = crate::suite::support::files(&shell.path("p"));
    for out in ["p", "p/prefabs", "p/regions/maps"] {
        shell.fails(&format!("export p --format tiled --out {out}"), 1, &[out, "a project's own files"]);
    }
    shell.fails("export p --format tiled --out p/world.ron --watch", 1, &["is a file"]);
    super::write_map(&shell, "m.tmx", "");
    shell.fails("import m.tmx --into p --name Hut --at 5,5", 2, &["--name"]);
    assert!(crate::suite::support::files(&shell.path("p")) == before);
}

#[test]
fn json_says_what_was_written() {
    let shell = village();
    let first = shell.json("export p --out out --format tiled");
    let mut held = files(&shell.path("out"));
    held.remove(std::path::Path::new(".skywright-export")).unwrap();
    let (count, bytes) = (held.len(), held.values().map(Vec::len).sum::<usize>());
    assert_eq!(first, json!({"out": "out", "files": count, "bytes": bytes, "written": count, "removed": 0}));
    assert_eq!(shell.json("export p --out out --format tiled --region 0,0,32,32")["removed"], 2);
    for written in [1, 0] {
        let said = shell.json("export p --out w.skyworld");
        let bytes = shell.path("w.skyworld").metadata().unwrap().len();
        assert_eq!(said, json!({"out": "w.skyworld", "files": 1, "bytes": bytes, "written": written, "removed": 0}));
    }
}
