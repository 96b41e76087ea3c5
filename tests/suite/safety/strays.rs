//! A `.ron` file with an unexpected name is pointed out, and can be put right without losing anything.

use std::fs;

use egui::{Key, Modifiers};

use crate::project::Project;
use crate::suite::support::{Shell, copy_folder, documents, files, frozen, paved, scripted, tile};
use crate::suite::window::Window;

const FIX: &str = r#"Fix(rule: "stray-file")"#;

/// A project, and the path in it of its one POI.
fn project() -> (Shell, String) {
    let shell = Shell::new();
    let edits = r#"Poi(name: "Market", area: (32, 32, 32, 32)), Close, Paint(tile: "sand", shape: Cells([(2, 2)]))"#;
    let world = scripted(&paved(), edits);
    Project::create(&shell.path("p"), &world).unwrap();
    let poi = format!("pois/{}.ron", world.pois().next().unwrap().0);
    (shell, poi)
}

fn rename(shell: &Shell, from: &str, to: &str) {
    let [from, to] = [from, to].map(|name| shell.path("p").join(name));
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    fs::rename(from, to).unwrap();
}

fn warnings(shell: &Shell) -> Vec<String> {
    let output = shell.command("check p").output().unwrap();
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .filter(|line| line.contains("[stray-file]"))
        .map(Into::into)
        .collect()
}

#[test]
fn an_export_says_which_file_it_left_out() {
    let (shell, poi) = project();
    rename(&shell, &poi, "pois/market.ron");
    let output = shell.command("export p --out p.skyworld").output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("pois/market.ron was left out"));
}

#[test]
fn a_renamed_file_is_named_in_a_warning_and_the_fix_puts_it_back_as_it_was() {
    let (shell, poi) = project();
    shell.edit(&format!("p/{poi}"), |text| format!("// Open on Sundays\n{text}"));
    let before = files(&shell.path("p"));
    for (from, to) in [
        (poi.as_str(), "pois/market.ron"),
        (poi.as_str(), "pois/old town/märkte 2.ron"),
        (poi.as_str(), "prefabs/misplaced.ron"),
        ("regions/0_0.ron", "regions/0_0 (copy).ron"),
        ("regions/0_0.ron", "regions/0_0.RON"),
        ("types/person.ron", "types/Person.ron"),
    ] {
        rename(&shell, from, to);
        let found = warnings(&shell);
        assert!(
            found.len() == 1 && found[0].contains(to) && found[0].ends_with(&format!("should be {from}")),
            "{found:?}"
        );
        shell.fails("check p --deny-warnings", 1, &["did not pass"]);
        shell.apply("p", FIX);
        assert!(files(&shell.path("p")) == before, "{to}");
    }
}

#[test]
fn a_file_without_an_id_is_placed_by_its_name_or_gets_a_new_id() {
    let shell = Shell::new();
    copy_folder(&frozen("project"), &shell.path("p"));
    let before = Project::open(&frozen("project")).unwrap().world().clone();
    rename(&shell, "regions/0_0.ron", "regions/0_0 - Copy.ron");
    rename(&shell, "bookmarks/0000000000a3.ron", "bookmarks/the best view.ron");
    shell.apply("p", FIX);
    let after = shell.world("p");
    assert!(documents(&after)["regions/0_0.ron"] == documents(&before)["regions/0_0.ron"]);
    assert!(after.bookmarks().map(|(_, bookmark)| bookmark).eq(before.bookmarks().map(|(_, bookmark)| bookmark)));
    assert_eq!(warnings(&shell), [] as [String; 0]);
}

#[test]
fn a_second_version_or_a_broken_file_is_set_aside_and_nothing_is_overwritten() {
    let (shell, _) = project();
    let other_version = fs::read_to_string(shell.path("p/regions/0_0.ron")).unwrap().replace("sand", "snow");
    shell.edit("p/regions/0_0 (copy).ron", |_| other_version);
    shell.edit("p/regions/0_0 (copy).ron.bak", |_| "an earlier one".into());
    fs::write(shell.path("p/prefabs/notes.ron"), b"\xff not text").unwrap();
    // An editor's lock file, and a script beside the project's folders.
    shell.edit("p/regions/.#0_0.ron", |_| "hidden".into());
    shell.edit("p/edits.ron", |_| "[]".into());
    let found = warnings(&shell);
    assert!(
        found.len() == 2 && found[0].contains("UTF-8") && found[1].ends_with("version of regions/0_0.ron"),
        "{found:?}"
    );
    shell.run("export p --out p.skyworld");

    let mut expected = files(&shell.path("p"));
    for (from, to) in
        [("regions/0_0 (copy).ron", "regions/0_0 (copy) 2.ron.bak"), ("prefabs/notes.ron", "prefabs/notes.ron.bak")]
    {
        let bytes = expected.remove(std::path::Path::new(from)).unwrap();
        expected.insert(to.into(), bytes);
    }
    shell.apply("p", FIX);
    assert!(files(&shell.path("p")) == expected);
    assert_eq!(warnings(&shell), [] as [String; 0]);
}

#[test]
fn a_kill_at_any_step_of_the_fix_leaves_the_file_under_one_name() {
    let (shell, _) = project();
    rename(&shell, "regions/0_0.ron", "regions/0_0 (copy 2).ron");
    let mut project = Project::open(&shell.path("p")).unwrap();
    let fixed = scripted(project.world(), FIX);
    let versions = [documents(project.world()), documents(&fixed)];
    let mut steps = 0;
    let mut copy = || {
        steps += 1;
        copy_folder(&shell.path("p"), &shell.path(&format!("killed{steps}")));
        Ok(())
    };
    project.save_probed(&fixed, &mut copy).unwrap();
    assert!((1..=steps).all(|step| versions.contains(&documents(&shell.world(&format!("killed{step}"))))));
    assert_eq!(tile(&shell.world("p"), 0, "ground", (2, 2)), "sand");
}

#[test]
fn the_window_notices_a_renamed_file_and_its_fix_can_be_undone() {
    let (shell, poi) = project();
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.toggle_problems();
    rename(&shell, &poi, "pois/market.ron");
    window.wait_for("pois/market.ron is left out");
    assert_eq!(window.world().pois().count(), 0);
    window.click("Rename it");
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(window.world().pois().count() == 1 && !window.shows("is left out"));
    assert!(shell.path("p").join(&poi).exists() && !shell.path("p/pois/market.ron").exists());
    window.press_with(Modifiers::COMMAND, Key::Z);
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(!shell.path("p").join(&poi).exists() && shell.path("p/pois/market.ron").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn the_files_of_a_folder_in_capitals_are_strays() {
    let (shell, _) = project();
    let before = documents(&shell.world("p"));
    fs::rename(shell.path("p/regions"), shell.path("p/Regions")).unwrap();
    assert!(warnings(&shell).iter().any(|warning| warning.contains("It should be regions/0_0.ron")));
    shell.apply("p", FIX);
    assert!(documents(&shell.world("p")) == before);
}
