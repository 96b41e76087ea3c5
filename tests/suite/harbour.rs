//! The harbour sample, which is made from `blank` with only what a user has.

use std::collections::BTreeSet;
use std::path::Path;

use egui::{Key, Modifiers};

use crate::project::template::{Choices, Template};
use crate::suite::support::{Shell, files};
use crate::suite::window::Window;
use crate::ui::Startup;

#[test]
fn the_harbour_is_what_its_operations_build() {
    let shell = Shell::new();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    shell.run("new harbour --template blank --seed 3 --size 8x8 --tile-size 16");
    let mut apply = shell.command("apply --repeatable");
    apply.current_dir(root).arg(shell.path("harbour")).arg("projects/harbour.ron").assert().success();
    let built = files(&shell.path("harbour"));
    assert!(built == files(&root.join("projects/harbour")), "run scripts/rebuild-harbour");
    assert!(built.values().map(Vec::len).sum::<usize>() < 400_000, "the program embeds it");
}

#[test]
fn the_harbour_has_no_problems_no_stock_art_and_one_of_everything() {
    let shell = Shell::new();
    shell.run("new h --template harbour");
    assert_eq!(shell.json("check h --deny-warnings"), serde_json::json!({"problems": [], "waived": []}));
    let listed = |what: &str| shell.json(&format!("list h {what}"))["items"].as_array().unwrap().clone();
    assert!(listed("tilesets").iter().all(|sheet| sheet["tile_size"] == 16));
    assert!(listed("roads").iter().filter(|road| road["curved"] == true).count() >= 5);
    assert!(["rules", "districts", "paths"].map(listed).iter().all(|items| !items.is_empty()));
    let buildings = listed("buildings");
    let prefabs = BTreeSet::from_iter(buildings.iter().map(|building| building["prefab"].as_str().unwrap()));
    assert!(buildings.len() >= 30 && prefabs.len() <= 7, "the district places only the hand-made houses: {prefabs:?}");

    let [now, later] = ["0", "0.5"].map(|clock| {
        shell.run(&format!("render h --out square.png --region 120,114,16,12 --clock {clock}"));
        shell.picture("square.png")
    });
    assert!(now != later, "the fountain plays");
    shell.fails("new other --template harbour --size 9x9", 2, &["8x8"]);
}

#[test]
fn the_welcome_page_and_new_world_both_open_the_harbour() {
    let shell = Shell::new();
    let sample = Template::Harbour.make(Choices::default()).unwrap();
    let mut window = Window::start(Startup { may_welcome: true, ..Startup::default() }, &shell.path("preferences.ron"));
    window.click("Sample: Gull Haven");
    assert_eq!(window.world().header(), sample.header());
    assert!(window.is_centred_on(sample.header().start.into()));

    window.press_with(Modifiers::COMMAND, Key::N);
    window.click("Harbour");
    window.enter_text("Name", "Mine");
    let made = window.world();
    assert_eq!((&*made.header().name, made.size(), made.settings()), ("Mine", sample.size(), sample.settings()));
}
