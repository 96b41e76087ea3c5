//! The subcommands, run as a build would run them.

use std::path::Path;

use serde_json::json;

use crate::edit::Editor;
use crate::edit::tools::PoiTool;
use crate::project::Project;
use crate::suite::support::{Shell, Verbs, files, paved, rect};

#[test]
fn new_makes_the_world_that_was_asked_for() {
    let shell = Shell::new();
    shell.run("new 'Ünï cödé' --seed 7 --size 40x30 --tile-size 16");
    let info = shell.json("info 'Ünï cödé/world.ron'");
    assert_eq!(
        [&info["size"], &info["seed"], &info["buildings"], &info["pois"], &info["name"]],
        [&json!([40, 30]), &json!(7), &json!(0), &json!([]), &json!("Ünï cödé")]
    );
    shell.run("render 'Ünï cödé' --region -3,-3,10,6 --out flat.png");
    assert_eq!(shell.picture("flat.png").dimensions(), (160, 96));
    shell.fails("new other --size 3x200", 2, &["4×4 to 1024×1024"]);
}

#[test]
fn the_embedded_city_is_the_one_in_the_repository_and_saves_byte_for_byte() {
    let shell = Shell::new();
    shell.run("new city --template city");
    assert!(files(&shell.path("city")) == files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("projects/sample-city")));
    let info = shell.json("info city");
    assert_eq!([&info["name"], &info["start"]], [&json!("Port Meridian"), &json!([4311, 3385])]);
    let market = info["pois"].as_array().unwrap().iter().find(|poi| poi["name"] == "Market").unwrap();
    assert_eq!([&market["x"], &market["y"], &market["width"], &market["height"]], [4288, 3360, 96, 64]);
}

#[test]
fn a_bundle_repeats_exactly_holds_no_generated_tiles_and_prints_as_its_project_does() {
    let shell = Shell::new();
    shell.run("new city --template city");
    let bytes = ["a", "b", "a"].map(|name| {
        shell.run(&format!("export city --out {name}.skyworld"));
        std::fs::read(shell.path(&format!("{name}.skyworld"))).unwrap()
    });
    assert!(bytes[0] == bytes[1] && bytes[1] == bytes[2]);
    for command in [
        "info SOURCE --json",
        "inspect SOURCE --at 4300,3370 --size 40x40 --json",
        "inspect SOURCE --at -2,-2 --size 4x4",
    ] {
        assert_eq!(shell.run(&command.replace("SOURCE", "city")), shell.run(&command.replace("SOURCE", "a.skyworld")));
    }
    let sizes = ["4x4", "1024x1024"].map(|size| {
        shell.run(&format!("new {size} --seed 1 --size {size}"));
        shell.run(&format!("export {size} --out empty.skyworld"));
        shell.path("empty.skyworld").metadata().unwrap().len()
    });
    assert!(sizes[0].abs_diff(sizes[1]) < 64, "{sizes:?}");
}

fn shell_with_a_shop() -> Shell {
    let (shell, mut editor) = (Shell::new(), Editor::new(paved()));
    editor.stroke(PoiTool::ID, (5, 5), (5, 5)).unwrap();
    editor.build(rect(0, 0, 5, 4), 1);
    Project::create(&shell.path("shop"), editor.world()).unwrap();
    shell
}

#[test]
fn inspect_goes_row_by_row_with_wrapped_coordinates() {
    let tiles = json!({"tiles": [
        {"x": 383, "y": 0, "overmap": "paved", "height": 2, "walkable": true, "poi": null, "floors": [{"floor": 0, "layers": {"ground": "pavement"}}]},
        {"x": 0, "y": 0, "overmap": "paved", "height": 2, "walkable": false, "poi": "POI 1", "floors": [
            {"floor": 0, "layers": {"ground": "floor_wood", "wall": "wall_brick"}}, {"floor": 1, "layers": {"roof": "roof_concrete"}}]},
    ]});
    assert_eq!(shell_with_a_shop().json("inspect shop --at -1,384 --size 2x1"), tiles);
}

#[test]
fn render_reports_the_depth_view_and_repeats_exactly() {
    let shell = shell_with_a_shop();
    let report = shell.json("render shop --out a.png --at -3,2 --altitude 2 --size 320x200 --overlay lod");
    assert_eq!(
        [&report["mode"], &report["zoom"], &report["visible_depth"], &report["budget_ms"], &report["over_budget"]],
        [&json!("flight"), &json!(1.76), &json!(2), &json!(0.39), &json!(false)]
    );
    let street = &report["floors"][1];
    assert_eq!(
        [&street["floor"], &street["distance"], &street["scale"], &street["z_index"], &street["lod"]],
        [&json!(0), &json!(2.0), &json!(0.9409), &json!(-200), &json!("full")]
    );
    assert!(report["frame_ms"].as_f64().unwrap() > 0.0 && !report["adapter"].as_str().unwrap().is_empty());
    shell.run("render shop --out b.png --at 381,386 --altitude 2 --size 320x200 --overlay lod");
    assert!(shell.picture("a.png") == shell.picture("b.png"));
    assert_eq!(
        shell.json("render shop --out b.png --at 2,2 --altitude 2 --mode ground --size 64x64")["mode"],
        "ground"
    );
    shell.fails("render shop --out b.png --at 2,2", 2, &["--altitude"]);
    shell.fails("render shop --out b.png --region 0,0,4,4 --fog haze", 2, &["cannot be used"]);
    shell.fails("render shop --out b.png --region 0,0,6400,6400", 1, &["204800×204800", "limit"]);
}

#[test]
fn a_prefab_renders_alone_with_its_empty_tiles_transparent() {
    let shell = shell_with_a_shop();
    shell.run("render shop --prefab 'POI 1' --floor 0 --out poi.png");
    shell.run("render shop --prefab 'Building 1' --floor 0 --out room.png");
    shell.run("render shop --prefab 'Building 1' --out roof.png");
    shell.run("render shop --region 0,0,5,4 --floor 0 --out region.png");
    let (poi, room) = (shell.picture("poi.png"), shell.picture("room.png"));
    assert_eq!((poi.dimensions(), poi[(80, 64)].0[3], poi[(500, 500)].0[3]), ((1024, 1024), 255, 0));
    assert!(room == shell.picture("region.png") && room != shell.picture("roof.png"));
    shell.fails("render shop --prefab Tower --out x.png", 1, &["Tower", "Building 1"]);
}

#[test]
fn bench_compares_every_altitude_with_both_baselines() {
    let report = Shell::new().json("bench --frames 1 --only depth --altitudes 0,10");
    let frames = report["frames"].as_array().unwrap();
    assert_eq!(
        (&frames[0]["altitude"], &frames[frames.len() - 1]["altitude"], &report["size"]),
        (&json!(0.0), &json!(10.0), &json!([1920, 1080]))
    );
    for key in ["frames", "frames_without_effects", "frames_at_night", "frames_in_fog"] {
        let [ms, pass, passes] =
            ["frame_ms", "one_pass_ms", "tile_passes"].map(|figure| report[key][1][figure].as_f64().unwrap());
        assert!((passes - ms / pass).abs() < 1e-9);
    }
}

#[test]
fn bench_reports_each_figure_of_the_runtime() {
    let report = &Shell::new().json("bench --frames 1 --only runtime")["runtime"];
    for name in ["opening_ratio", "composing_ratio", "memory_ratio", "route_speed_up", "unreachable_ms"] {
        assert!(report[name]["value"].as_f64().unwrap() > 0.0, "{name}");
    }
    assert_eq!(report["route_percent_longer"]["meets_target"], true);
}

#[test]
fn a_distant_picture_has_the_colours_of_a_close_one() {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 8x8");
    shell.apply(
        "p",
        r#"Paint(tile: "snow", shape: Rect(0, 0, 128, 128)), Paint(tile: "asphalt", shape: Rect(32, 32, 32, 64))"#,
    );
    shell.run("render p --region 0,0,256,128 --size 256x128 --out close.png");
    shell.run("render p --region 0,0,256,128 --size 64x32 --out distant.png");
    let [close, distant] =
        ["close.png", "distant.png"].map(|name| image::imageops::thumbnail(&shell.picture(name), 8, 4));
    let worst = close.iter().zip(distant.iter()).map(|(close, distant)| close.abs_diff(*distant)).max().unwrap();
    assert!(worst <= 8 && distant[(0, 0)][0] > 180 && distant[(1, 1)][0] < 150, "{worst}");
}

#[test]
fn a_flat_picture_is_whole_however_chunks_divide_it() {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 8x8");
    shell.apply("p", r#"Paint(tile: "snow", shape: Ellipse(-2, -6, 9, 44)), Building(area: (-3, 28, 8, 8))"#);
    shell.run("render p --region -3,-5,7,41 --out tall.png");
    let tall = shell.picture("tall.png");
    for (y, rows) in [(-5, 5), (0, 32), (30, 6)] {
        shell.run(&format!("render p --region -3,{y},7,{rows} --out part.png"));
        let part = image::imageops::crop_imm(&tall, 0, (y + 5) as u32 * 32, 7 * 32, rows * 32).to_image();
        assert!(shell.picture("part.png") == part, "from row {y}");
    }
    // Some chunks are narrower than a pixel here, and are left out.
    for (width, height) in [(3, 5), (101, 2), (1, 333)] {
        shell.run(&format!("render p --region -1,-1,250,250 --size {width}x{height} --out small.png"));
        let small = shell.picture("small.png");
        assert!(small.dimensions() == (width, height) && small.pixels().all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn it_installs_completions_and_a_desktop_entry() {
    let shell = Shell::new();
    assert!(shell.run("completions fish").contains("-l bake"));
    if cfg!(target_os = "linux") {
        shell.command("desktop-entry").env("XDG_DATA_HOME", shell.path("data")).assert().success();
        let entry = std::fs::read_to_string(shell.path("data/applications/skywright.desktop")).unwrap();
        assert!(entry.contains("/skywright\" %f\n"), "{entry}");
        assert_eq!(shell.picture("data/icons/hicolor/256x256/apps/skywright.png").dimensions(), (256, 256));
    } else {
        shell.fails("desktop-entry", 1, &["Linux"]);
    }
}

#[test]
fn bench_times_single_edits_on_a_tenfold_world() {
    let report = &Shell::new().json("bench --frames 1 --only edits")["edits"];
    assert!(["dab", "undo", "move_poi", "late_dab"].iter().all(|key| report[key]["value"].as_f64().unwrap() > 0.0));
}

#[test]
fn bench_times_the_checks_whole_and_after_each_edit() {
    let report = &Shell::new().json("bench --frames 1 --only checks --blocks 50")["checks"];
    for key in ["check", "problems_dab", "problems_building", "problems_prefab", "problems_poi"] {
        assert!(report[key]["value"].as_f64().unwrap() > 0.0, "{key}");
    }
}

#[test]
fn bench_builds_a_metropolis_that_passes_the_checks_and_can_be_kept() {
    let shell = Shell::new();
    let report = &shell.json("bench --frames 1 --only metropolis --blocks 50 --keep cities")["metropolis"];
    assert!(
        ["build", "links", "entities", "single_entities"]
            .iter()
            .all(|key| report[key]["value"].as_f64().unwrap() > 0.0)
    );
    let info = shell.json("info cities/whole");
    assert_eq!([&info["buildings"], &info["prefabs"]], [500, 100]);
    assert!(info["entities"].as_u64().unwrap() > 2000, "{info}");
    shell.run("check cities/tenth --deny-warnings");
    shell.fails("bench --only metropolis --keep cities", 1, &["cities", "not empty"]);
}
