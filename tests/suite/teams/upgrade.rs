//! Format 1 projects and branches.

use super::{Repository, TOWN, paint};
use crate::merge;
use crate::project::Project;
use crate::suite::support::{Shell, documents, files, frozen, paved, scripted, seeded};
use crate::suite::window::Window;
use crate::world::{FORMAT_VERSION, World};

fn released_project() -> Shell {
    let shell = Shell::new();
    for (name, bytes) in files(&frozen("project")) {
        let path = shell.path("p").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    shell
}

/// Writes a world over the project as the release of format 1 did: with no ids, and no files for empty regions.
fn save_in_format_1(shell: &Shell, world: &World) {
    let wanted = documents(world);
    for name in
        files(&shell.path("p")).into_keys().filter(|name| name.extension().is_some_and(|ending| ending == "ron"))
    {
        std::fs::remove_file(shell.path("p").join(name)).unwrap();
    }
    for (name, bytes) in wanted {
        let path = shell.path("p").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    shell.edit("p/world.ron", |text| text.replace(&format!("format: {FORMAT_VERSION}"), "format: 1"));
}

fn format_1_repository(world: &World) -> Repository {
    let shell = Shell::new();
    Project::create(&shell.path("p"), world).unwrap();
    save_in_format_1(&shell, world);
    Repository::round(shell, true)
}

#[test]
fn only_a_save_upgrades_and_it_upgrades_every_file_keeps_comments_and_says_so() {
    let shell = released_project();
    shell.edit("p/regions/0_0.ron", |text| format!("// Ask Planning (room 4) first\n{text}"));
    let (before, world) = (files(&shell.path("p")), documents(&shell.world("p")));
    _ = shell.command("check p").output().unwrap();
    shell.run("export p --out p.skyworld");
    shell.edit("nothing.ron", |_| "[]".into());
    shell.run("apply p nothing.ron --dry-run");
    assert!(files(&shell.path("p")) == before);

    let says_upgraded = || {
        let output = shell.command("apply p nothing.ron").output().unwrap();
        String::from_utf8_lossy(&output.stderr).contains("upgraded to format 2")
    };
    assert!(says_upgraded() && !says_upgraded());
    let after = shell.world("p");
    assert!(documents(&after) == world);
    for key in after.document_keys().filter(|key| key.path().ends_with(".ron")) {
        let text = std::fs::read_to_string(shell.path("p").join(key.path())).unwrap();
        let wanted = key.stated_id().map_or("format: 2".into(), |id| format!("(\n  id: {id:?},"));
        assert!(text.contains(&wanted) || key.path() == "exports/byond.ron", "{key}");
        assert!(merge::sides(&after, key).unwrap().unwrap().agree());
    }
    assert!(std::fs::read_to_string(shell.path("p/regions/0_0.ron")).unwrap().starts_with("// Ask Planning (room 4)"));
}

#[test]
fn the_window_says_that_it_upgraded_and_goes_on_saving() {
    let shell = released_project();
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.press_with(egui::Modifiers::COMMAND, egui::Key::S);
    assert!(window.shows("upgraded to format 2"));
    assert!(!Project::open(&shell.path("p")).unwrap().is_outdated());
    assert!(documents(window.world()) == documents(&shell.world("p")));
}

#[test]
fn a_format_1_branch_merges_into_a_format_2_one() {
    let town = scripted(&paved(), TOWN);
    let repository = format_1_repository(&town);
    let theirs = format!(r#"World(name: "Old"), {} Open("House"), {}"#, paint("lawn", 3, 5, 3), paint("bed", 3, 3, 1));
    let ours = format!("{} Room(area: (6, 10, 5, 3))", paint("sand", 0, 5, 3));
    assert!(
        repository
            .merge_with(|shell| shell.apply("p", &ours), |shell| save_in_format_1(shell, &scripted(&town, &theirs)))
    );
    let found = [("ground", (2, 5)), ("ground", (3, 5)), ("object", (13, 13)), ("wall", (6, 10))];
    assert_eq!(found.map(|(layer, at)| repository.tile(0, layer, at)), ["sand", "lawn", "bed", "wall_brick"]);
    let project = Project::open(&repository.0.path("p")).unwrap();
    assert!(project.world().header().name == "Old" && !project.is_outdated());
}

#[test]
fn a_region_that_a_format_1_branch_emptied_takes_no_work_with_it() {
    let strokes = |x| (8..20).map(|y| paint("sand", x, y, 8)).collect::<String>();
    let base = scripted(&seeded(1, 12), &strokes(8));
    let moved = scripted(&seeded(1, 12), &(strokes(264) + &paint("sand", 264, 20, 2)));
    let furnished = scripted(&base, &paint("table", 100, 100, 1));
    for is_upgraded in [true, false] {
        let repository = format_1_repository(&base);
        let ours = |shell: &Shell| {
            save_in_format_1(shell, &furnished);
            if is_upgraded {
                shell.apply("p", "");
            }
        };
        assert!(!repository.merge_with(ours, |shell| save_in_format_1(shell, &moved)));
        repository.0.apply("p", "Settle(side: Ours)");
        assert_eq!([(100, 100), (356, 100)].map(|at| repository.tile(0, "object", at) == "table"), [true, false]);
        assert!(repository.tile(0, "ground", (264, 20)) == "sand" && !repository.is_merging());
    }
}
