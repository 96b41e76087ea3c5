//! Branches of one project, merged by real git, and `skywright diff`.

mod any_commands;
mod deletions;
mod districts;
mod growth;
mod imports;
mod notes;
mod roads;
mod rules;
mod set_up;
mod upgrade;

use proptest::prelude::*;

use crate::edit::primitives::floors;
use crate::merge::{self, Side};
use crate::project::Project;
use crate::suite::support::{Shell, floor, paved, scripted, seeded_cases, tile};
use crate::suite::window::Window;
use crate::world::{DocumentKey, RegionPos, World};

const TOWN: &str = r#"World(start: (0, 0)),
    Prefab(name: "House", size: (7, 7)), Room(area: (0, 0, 7, 7)), Repeat(1), Stairs(at: (1, 1)), Floor(0), Door((3, 6)), Close,
    Place(prefab: "House", at: (10, 10)), Entity(type: "car", name: "Cab", at: Cells([(4, 8)])),
    Poi(name: "Yard", area: (96, 96, 32, 32)), Close"#;

struct Repository(Shell);

impl Repository {
    /// With the driver set up, or with no set-up at all.
    fn new(has_driver: bool) -> Self {
        Self::of(&scripted(&paved(), TOWN), has_driver)
    }

    fn of(world: &World, has_driver: bool) -> Self {
        let shell = Shell::new();
        Project::create(&shell.path("p"), world).unwrap();
        Self::round(shell, has_driver)
    }

    /// Starts a repository in a shell's project `p`.
    fn round(shell: Shell, has_driver: bool) -> Self {
        let repository = Self(shell);
        assert!(repository.git("init -q -b main"));
        if has_driver {
            repository.0.run("git-setup p");
        }
        repository.commit();
        repository
    }

    fn git(&self, line: &str) -> bool {
        self.git_output(line).status.success()
    }

    fn is_merging(&self) -> bool {
        !self.git_output("ls-files --unmerged").stdout.is_empty()
    }

    fn git_output(&self, line: &str) -> std::process::Output {
        let program = crate::suite::support::program().parent().unwrap().to_path_buf();
        let path = std::env::join_paths(
            [program].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap())),
        )
        .unwrap();
        let mut command = std::process::Command::new("git");
        command
            .current_dir(self.0.path("p"))
            .env("PATH", path)
            .env("GIT_CONFIG_GLOBAL", self.0.path("none"))
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        command
            .args(["-c", "user.name=Test", "-c", "user.email=test@example.invalid"])
            .args(shlex::split(line).unwrap());
        command.output().expect("these tests need git")
    }

    fn commit(&self) {
        assert!(self.git("add -A") && self.git("commit -q --allow-empty -m Work"));
    }

    /// Says whether git merged the two branches.
    fn merge_with(&self, ours: impl FnOnce(&Shell), theirs: impl FnOnce(&Shell)) -> bool {
        assert!(self.git("checkout -q -B other"));
        theirs(&self.0);
        self.commit();
        assert!(self.git("checkout -q main"));
        ours(&self.0);
        self.commit();
        self.git("merge -q --no-edit other")
    }

    fn merge(&self, ours: &str, theirs: &str) -> bool {
        self.merge_with(|shell| shell.apply("p", ours), |shell| shell.apply("p", theirs))
    }

    fn tile(&self, number: i32, layer: &str, at: (i32, i32)) -> String {
        tile(&self.0.world("p"), number, layer, at)
    }
}

fn paint(tile: &str, x: i32, y: i32, width: i32) -> String {
    format!(r#"Paint(tile: "{tile}", shape: Rect({x}, {y}, {width}, 1)),"#)
}

#[test]
fn different_prefabs_pois_and_regions_merge_in_plain_git() {
    let repository = Repository::new(false);
    let ours = format!(
        r#"{} Poi(name: "Dock", area: (160, 96, 32, 32)), Open("House"), {}"#,
        paint("sand", 0, 0, 3),
        paint("bed", 3, 3, 1)
    );
    let theirs = format!(
        r#"{} Poi(name: "Fort", area: (192, 96, 32, 32)), Open("Yard"), {}"#,
        paint("lawn", 300, 0, 3),
        paint("crate", 3, 3, 1)
    );
    assert!(repository.merge(&ours, &theirs));
    assert_eq!(
        [("ground", (0, 0)), ("ground", (300, 0)), ("object", (13, 13)), ("object", (99, 99))]
            .map(|(layer, at)| repository.tile(0, layer, at)),
        ["sand", "lawn", "bed", "crate"]
    );
    assert_eq!(repository.0.world("p").pois().count(), 3);
}

#[test]
fn properties_merge_one_by_one_and_a_polygon_as_a_whole() {
    let repository = Repository::of(
        &scripted(
            &paved(),
            &format!(r#"{TOWN}, Entity(type: "zone", name: "Bay", polygon: [(0, 0), (4, 0), (0, 4)])"#),
        ),
        true,
    );
    let set = |name: &str| {
        let values = format!(r#"properties: {{"{name}": List([Int(1)])}}"#);
        format!(
            r#"EditTile(tile: "sand", {values}), EditLayer(layer: "wall", {values}),
            EditPrefab(prefab: "House", {values}), EditEntity(entity: "Bay", {values})"#
        )
    };
    let reshape = |x: i32| format!(r#"EditEntity(entity: "Bay", polygon: [(0, 0), ({x}, 0), (0, 4)])"#);
    assert!(repository.merge(&format!("{}, {}", set("ours"), reshape(9)), &set("theirs")));
    for what in ["tiles", "layers", "prefabs", "entities"] {
        let items = repository.0.json(&format!("list p {what}"))["items"].as_array().unwrap().clone();
        let has_both =
            |item: &&serde_json::Value| ["ours", "theirs"].iter().all(|name| item["properties"][name][0] == 1);
        assert_eq!(items.iter().filter(has_both).count(), 1, "{what}");
    }
    // This changes only a point, and the other side only the tile.
    let dent = r#"EditEntity(entity: "Bay", polygon: [(0, 0), (9, 1), (0, 4)])"#;
    assert!(!repository.merge(dent, r#"Move(what: "Bay", by: (20, 0))"#));
}

#[test]
fn one_row_conflicts_in_plain_git_with_the_marker_named_and_merges_with_the_driver() {
    let ours = paint("sand", 0, 5, 3) + r#"Entity(type: "person", at: Cells([(1, 1)]))"#;
    let theirs = paint("lawn", 3, 5, 3) + r#"Entity(type: "van", at: Cells([(2, 1)]))"#;
    let plain = Repository::new(false);
    assert!(!plain.merge(&ours, &theirs));
    plain.0.fails("info p", 1, &["0_0.ron:", ":1: a merge has left a conflict marker"]);

    let repository = Repository::new(true);
    assert!(repository.merge(&ours, &theirs));
    assert_eq!([2, 3].map(|x| repository.tile(0, "ground", (x, 5))), ["sand", "lawn"]);
    assert_eq!(repository.0.json("info p")["entities"], 3);
}

#[test]
fn the_driver_merges_fields_new_files_definitions_and_a_floor_that_was_moved() {
    let repository = Repository::new(true);
    let edit = |shell: &Shell, name: &str, heading: &str, setting: [&str; 2]| {
        shell.edit("p/regions/0_0.ron", |text| text.replace(r#"name: "Cab","#, heading));
        shell.edit("p/world.ron", |text| text.replace(setting[0], setting[1]));
        let tile =
            format!(r##"tiles: [(key: "{name}", name: "New", layer: "ground", colour: "#000000", art: [(0, 0)]),"##);
        shell.edit("p/tilesets/default.ron", |text| text.replacen("tiles: [", &tile, 1));
    };
    let is_merged = repository.merge_with(
        |shell| {
            edit(shell, "ours", r#"name: "Taxi","#, ["ceiling: 10", "ceiling: 12"]);
            let mut project = Project::open(&shell.path("p")).unwrap();
            let mut world = project.world().clone();
            let house = world.prefab_ids().find(|&id| world.prefab(id).unwrap().name == "House").unwrap();
            floors::repeat(&mut world, house, floor(0), 1).unwrap();
            project.save(&world).unwrap();
            shell.apply("p", r#"FlightPath(name: "Ours", points: [])"#);
        },
        |shell| {
            edit(shell, "theirs", r#"name: "Cab", heading: 90.0,"#, ["ground_zoom: 2.0", "ground_zoom: 3.0"]);
            shell.apply("p", &format!(r#"Open("House"), Floor(1), {}"#, paint("bed", 3, 3, 1)));
        },
    );
    let world = repository.0.world("p");
    assert!(is_merged && ["ours", "theirs"].iter().all(|key| world.catalog().tile_by_key(key).is_some()));
    assert_eq!((world.settings().depth.ceiling, world.settings().depth.ground_zoom), (12, 3.0));
    let cab = world.chunk(Default::default()).unwrap().entities()[0].entity.clone();
    assert_eq!((cab.name.as_str(), cab.heading), ("Taxi", 90.0));
    assert_eq!([1, 2].map(|number| repository.tile(number, "object", (13, 13))), ["", "bed"]);
}

#[test]
fn a_true_conflict_fails_the_merge_keeps_both_sides_and_is_settled_in_problems() {
    let repository = Repository::new(true);
    let side = |ground, x, object| {
        format!(r#"{} Open("House"), Floor(1), {}"#, paint(ground, x, 5, 3), paint(object, 3, 3, 1))
    };
    assert!(!repository.merge(&side("sand", 0, "bed"), &side("lawn", 2, "sofa")));
    let shell = &repository.0;
    let text = std::fs::read_to_string(shell.path("p/regions/0_0.ron")).unwrap();
    assert!(ron::from_str::<ron::Value>(&text).is_ok() && text.starts_with("Conflict("));
    let report: serde_json::Value =
        serde_json::from_slice(&shell.command("check p --json").output().unwrap().stdout).unwrap();
    let places: Vec<_> = report["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| format!("{} {} {} {}", found["rule"], found["x"], found["y"], found["floor"]))
        .collect();
    assert_eq!(places, [r#""merge-conflict" 2 5 0"#, r#""merge-conflict" 13 13 1"#]);

    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.toggle_problems();
    assert!(window.shows("ours bed, theirs sofa"));
    window.click("Take ours");
    assert!(window.shows("At 2, 5") && window.shows("ours sand") && !window.shows("ours bed"));
    window.click("Take theirs");
    window.press_with(egui::Modifiers::COMMAND, egui::Key::S);
    repository.commit();
    shell.run("check p --deny-warnings");
    assert_eq!([1, 2, 4].map(|x| repository.tile(0, "ground", (x, 5))), ["sand", "lawn", "lawn"]);
    assert_eq!(repository.tile(1, "object", (13, 13)), "bed");
}

#[test]
fn the_driver_leaves_ours_alone_when_a_file_cannot_be_read() {
    let shell = Shell::new();
    for (name, text) in
        [("base", ""), ("ours", "\u{feff}// Mine\r\nRegion()"), ("theirs", "Region(oops"), ("other", "[1]")]
    {
        shell.edit(name, |_| text.into());
    }
    shell.fails("merge base ours theirs regions/0_0.ron", 1, &["regions/0_0.ron (theirs):1:"]);
    shell.fails("merge base other theirs", 1, &["other", "not a file of a project"]);
    assert!(std::fs::read_to_string(shell.path("ours")).unwrap().contains("Mine"));
}

proptest! {
    #![proptest_config(seeded_cases(48))]

    #[test]
    fn every_cell_that_one_side_changed_is_kept_and_either_side_of_a_conflict_can_be_taken(
        strokes in prop::array::uniform3(prop::collection::vec((0..3usize, 26..38, 30..34, 1..6), 0..5)),
    ) {
        let painted = |world: &_, strokes: &[(usize, i32, i32, i32)]| {
            let stroke = |&(tile, x, y, width): &(usize, _, _, _)| match ["sand", "lawn"].get(tile) {
                Some(tile) => paint(tile, x, y, width),
                None => format!("Erase(shape: Rect({x}, {y}, {width}, 1)),"),
            };
            scripted(world, &strokes.iter().map(stroke).collect::<String>())
        };
        let (base, key) = (painted(&paved(), &strokes[0]), DocumentKey::Region(RegionPos::default()));
        let worlds = [base.clone(), painted(&base, &strokes[1]), painted(&base, &strokes[2])];
        let versions = worlds.each_ref().map(|world| merge::sides(world, &key).unwrap());
        let merged = merge::files(&key, versions.each_ref().map(Option::as_ref)).unwrap().unwrap();
        prop_assert_eq!(&crate::world::Sides::parse(&key, "merged", &merged.to_bytes(&key)).unwrap(), &merged);
        let cell = |document: &crate::world::Document, pos| {
            let crate::world::Document::Region(region) = document else { unreachable!() };
            region.content.floors.get(&floor(0))?.layers.get("ground")?.get(pos).cloned()
        };
        for side in [Side::Ours, Side::Theirs] {
            let settled = merge::settled(&merged, side, |_| true);
            prop_assert!(settled.agree());
            for pos in crate::suite::support::rect(24, 28, 24, 8).tiles() {
                let [base, ours, theirs] = versions.each_ref().map(|version| cell(&version.as_ref().unwrap().ours, pos));
                let expected = if ours == base { theirs } else if theirs == base { ours } else { side.of(ours, theirs) };
                prop_assert_eq!(cell(&settled.ours, pos), expected);
            }
        }
    }
}

#[test]
fn diff_says_what_changed_and_draws_before_and_after() {
    let (shell, old) = (Shell::new(), scripted(&paved(), TOWN));
    let edits = format!(
        r#"World(name: "Town"), {} Entity(type: "van", at: Cells([(20, 7)])), Poi(name: "Dock", area: (160, 96, 32, 32)), Open("House"), Floor(1), {}"#,
        paint("sand", 28, 5, 8),
        paint("bed", 3, 3, 1)
    );
    Project::create(&shell.path("old"), &old).unwrap();
    Project::create(&shell.path("new"), &scripted(&old, &edits)).unwrap();
    shell.run("export old --out old.skyworld");
    assert_eq!(shell.run("diff old old.skyworld --exit-code"), "No differences\n");
    let words = shell.run("diff old new --out diff.png");
    for line in [
        r#"name: "Test" → "Town""#,
        r#"POI "Dock" was added"#,
        r#"Prefab "House" changed"#,
        "floor 1, object: 1 cell in 1×1 at 3, 3, nothing → bed",
        "floor 0, ground: 8 cells in 8×1 at 28, 5, nothing → sand",
        "floor 0, van at 20, 7 was added",
    ] {
        assert!(words.contains(line), "{line} is not in {words}");
    }
    shell.fails("diff old new --exit-code", 1, &["differ"]);
    let picture = shell.picture("diff.png");
    let [before, after] =
        [8, 528].map(|left| image::imageops::crop_imm(&picture, left, 2 * 545 + 27, 512, 512).to_image());
    let differing = before.pixels().zip(after.pixels()).filter(|(before, after)| before != after).count();
    assert!(picture.height() / 545 == 3 && (500..8000).contains(&differing), "{differing}");
}
