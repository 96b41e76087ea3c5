//! Turning the merge driver on.

use super::{Repository, TOWN, paint};
use crate::project::Project;
use crate::suite::support::{Shell, paved, scripted, tile};
use crate::suite::window::Window;

fn merges_one_row(repository: &Repository, project: &str) -> bool {
    let stroke = |tile, x| move |shell: &Shell| shell.apply(project, &paint(tile, x, 5, 3));
    repository.merge_with(stroke("sand", 0), stroke("lawn", 3))
}

#[test]
fn the_button_sets_up_a_clone_and_keeps_its_own_attributes() {
    let repository = Repository::new(false);
    let shell = &repository.0;
    shell.edit("p/.gitattributes", |_| "*.psd binary".into());
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.click("File");
    window.click("Set up git merging");
    assert!(window.shows("Two lines were added to .gitattributes"));
    assert!(!repository.git_output("config merge.skywright.driver").stdout.is_empty());

    // Here the button has named the test program, so the command names the real one.
    assert!(!shell.run("git-setup p").contains("Two lines"));
    assert!(std::fs::read_to_string(shell.path("p/.gitattributes")).unwrap().starts_with("*.psd binary\n/world.ron"));
    repository.commit();
    assert!(merges_one_row(&repository, "p"));
}

#[test]
fn a_project_whose_path_starts_with_a_hyphen_merges_with_either_line() {
    for is_by_hand in [true, false] {
        let shell = Shell::new();
        Project::create(&shell.path("p/-city"), &scripted(&paved(), TOWN)).unwrap();
        let repository = Repository::round(shell, false);
        if is_by_hand {
            assert!(repository.git("config merge.skywright.driver 'skywright merge %O %A %B %P'"));
        } else {
            repository.0.run("git-setup p/-city");
        }
        assert!(merges_one_row(&repository, "p/-city"));
        let world = repository.0.world("p/-city");
        assert_eq!([2, 3].map(|x| tile(&world, 0, "ground", (x, 5))), ["sand", "lawn"]);
    }
}

#[test]
fn setting_up_outside_a_clone_says_why() {
    let shell = Shell::new();
    shell.run("new p");
    shell.fails("git-setup p", 1, &["p is not in a git clone"]);
}
