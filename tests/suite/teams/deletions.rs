//! What one branch deletes and the other changes, including where git takes the deletion for a rename.

use super::{Repository, TOWN, paint};
use crate::suite::support::{paved, scripted};
use crate::suite::window::Window;

const SHED: &str = r#"Prefab(name: "Shed", size: (6, 6)), Room(area: (0, 0, 6, 6)), Door((2, 5)), Close"#;
const FURNISH: &str = r#"Open("Shed"), Paint(tile: "bed", shape: Cells([(2, 2)]))"#;

/// A repository with a shed in its library, and the operation that deletes it.
fn with_shed() -> (Repository, String) {
    let world = scripted(&paved(), &format!("{TOWN}, {SHED}"));
    (Repository::of(&world, true), format!(r#"Delete("{}")"#, world.loaded_prefabs_named("Shed")[0]))
}

/// Whether the prefab of some name holds a bed, or none if there is no such prefab.
fn has_bed(repository: &Repository, name: &str) -> Option<bool> {
    let world = repository.0.world("p");
    let prefab = world.prefab_ids().map(|id| world.prefab(id).unwrap()).find(|prefab| prefab.name == name)?;
    Some(ron::to_string(prefab).unwrap().contains(r#""bed""#))
}

#[test]
fn an_emptied_region_keeps_its_file_so_no_work_follows_it_elsewhere() {
    for has_driver in [true, false] {
        let repository = Repository::of(&scripted(&paved(), &paint("sand", 8, 8, 8)), has_driver);
        let moved = format!("Erase(shape: Rect(8, 8, 8, 1)), {}", paint("sand", 264, 8, 8));
        let is_clean = repository.merge(&moved, &paint("table", 100, 100, 1));
        assert!(repository.0.path("p/regions/0_0.ron").exists() && (is_clean || !has_driver));
        let elsewhere = std::fs::read_to_string(repository.0.path("p/regions/1_0.ron")).unwrap();
        assert!(elsewhere.contains("sand") && !elsewhere.contains("table"));
    }

    let shell = Repository::of(&scripted(&crate::suite::support::seeded(1, 12), &paint("sand", 8, 8, 8)), false).0;
    shell.apply("p", "Erase(shape: Rect(8, 8, 8, 1))");
    assert_eq!(std::fs::read_to_string(shell.path("p/regions/0_0.ron")).unwrap(), "Region(\n  id: \"0_0\",\n)\n");
}

#[test]
fn a_file_that_one_side_deleted_is_in_problems_with_both_choices() {
    for (is_deleted_here, choice) in [(true, "Keep it"), (true, "Delete it"), (false, "Keep it"), (false, "Delete it")]
    {
        let (repository, delete) = with_shed();
        let [ours, theirs] = if is_deleted_here { [&*delete, FURNISH] } else { [FURNISH, &*delete] };
        assert!(!repository.merge(ours, theirs));
        let shell = &repository.0;
        let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
        window.toggle_problems();
        assert!(window.shows(if is_deleted_here { "ours deletes it, theirs changes it" } else { "theirs deletes it" }));
        window.click(choice);
        window.press_with(egui::Modifiers::COMMAND, egui::Key::S);
        assert!(!repository.is_merging());
        assert_eq!(has_bed(&repository, "Shed"), (choice == "Keep it").then_some(true));
        shell.run("check p");
    }
}

#[test]
fn work_in_a_deleted_prefab_never_lands_in_a_similar_new_one() {
    for keeper in ["Theirs", "Ours"] {
        let (repository, delete) = with_shed();
        let replace = format!("{delete}, {}", SHED.replace("Shed", "Barn"));
        let [ours, theirs] = if keeper == "Ours" { [FURNISH, &*replace] } else { [&*replace, FURNISH] };
        assert!(!repository.merge(ours, theirs));
        let report = repository.0.command("check p").output().unwrap();
        assert!(String::from_utf8_lossy(&report.stdout).contains(r#"[merge-conflict] Prefab "Shed""#));
        repository.0.apply("p", &format!("Settle(side: {keeper})"));
        assert_eq!(["Shed", "Barn"].map(|name| has_bed(&repository, name)), [Some(true), Some(false)]);
        assert!(!repository.is_merging());
    }
}

#[test]
fn two_similar_prefabs_that_replace_one_both_stay_whole() {
    let (repository, delete) = with_shed();
    let replace = |name| format!("{delete}, {}", SHED.replace("Shed", name));
    repository.merge(&replace("Barn"), &format!("{}, {}", replace("Hut"), FURNISH.replace("Shed", "Hut")));
    assert_eq!(["Shed", "Barn", "Hut"].map(|name| has_bed(&repository, name)), [None, Some(false), Some(true)]);
}

#[test]
fn keeping_a_deleted_poi_brings_back_both_of_its_files() {
    let yard = format!(r#"{TOWN}, Open("Yard"), {}"#, paint("crate", 1, 1, 1));
    let inside = format!(r#"Open("Yard"), {}"#, paint("bed", 2, 2, 1));
    for (change, crate_at) in [(&*inside, (97, 97)), (r#"Move(what: "Yard", by: (32, 0))"#, (129, 97))] {
        for keeper in ["Ours", "Theirs"] {
            let repository = Repository::of(&scripted(&paved(), &yard), true);
            let [ours, theirs] =
                if keeper == "Ours" { [change, r#"Delete("Yard")"#] } else { [r#"Delete("Yard")"#, change] };
            assert!(!repository.merge(ours, theirs));
            let report = repository.0.command("check p").output().unwrap();
            assert_eq!(String::from_utf8_lossy(&report.stdout).matches("[merge-conflict]").count(), 1);
            repository.0.apply("p", &format!("Settle(side: {keeper})"));
            assert!(repository.tile(0, "object", crate_at) == "crate" && !repository.is_merging());
        }
    }
}

#[test]
fn a_file_under_another_name_is_refused_unless_it_is_a_definition() {
    let shell = Repository::new(false).0;
    std::fs::copy(shell.path("p/types/person.ron"), shell.path("p/types/guard.ron")).unwrap();
    assert!(shell.world("p").catalog().entity_type("guard").is_some());
    std::fs::copy(shell.path("p/regions/0_0.ron"), shell.path("p/regions/1_1.ron")).unwrap();
    shell.fails("info p", 1, &["1_1.ron", r#"its id is "0_0", but its name says "1_1""#]);
}

#[test]
fn what_both_sides_moved_into_other_regions_is_in_problems_with_both_choices() {
    let side = |x, y| {
        format!(
            r#"Move(what: "House", to: ({x}, {y})), Move(what: "Cab", to: ({x}, {})), Rename(what: "Cab", to: "Cab {x}")"#,
            y + 20
        )
    };
    for (choice, (x, y)) in [("Keep this one", (10, 300)), ("Keep the other", (300, 10))] {
        let repository = Repository::new(true);
        assert!(repository.merge(&side(300, 10), &side(10, 300)));
        let shell = &repository.0;
        assert!(shell.run("check p").contains("[placed-twice] House is also at 300, 10"));
        shell.apply("p", &format!(r#"Fix(rule: "placed-twice", fix: "{choice}")"#));
        assert_eq!(shell.json("list p entities")["items"][0]["name"], format!("Cab {x}"));
        for (sort, y) in [("buildings", y), ("entities", y + 20)] {
            let list = shell.json(&format!("list p {sort}"));
            let places = list["items"].as_array().unwrap().iter().map(|item| format!("{} {}", item["x"], item["y"]));
            assert_eq!(Vec::from_iter(places), [format!("{x} {y}")]);
        }
    }
}

#[test]
fn an_open_window_shows_a_merge_that_stopped_without_changing_a_file() {
    let (repository, delete) = with_shed();
    assert!(!repository.merge(FURNISH, &delete) && repository.git("merge --abort"));
    let shell = &repository.0;
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.press(egui::Key::F8);
    assert!(!window.shows("theirs deletes it") && !repository.git("merge -q --no-edit other"));
    window.wait_for("theirs deletes it");
}
