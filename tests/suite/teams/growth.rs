//! A prefab that grows on one branch moves nothing that the other branch built.

use super::{Repository, TOWN};
use crate::project::Project;
use crate::suite::support::{Shell, paved, scripted, tile};

/// The house stands at (10, 10), and is 7 tiles a side.
const WEST: &str = "Room(area: (6, 10, 5, 3))";

fn put(object: &str, x: i32, y: i32) -> String {
    format!(r#"Paint(tile: "{object}", shape: Cells([({x}, {y})]))"#)
}

#[test]
fn two_growths_merge() {
    let repository = Repository::new(true);
    assert!(repository.merge(WEST, "Room(area: (4, 14, 7, 3)), Room(area: (12, 6, 4, 5))"));
    for corner in [(6, 10), (6, 12), (4, 14), (4, 16), (12, 6), (15, 6), (16, 16)] {
        assert_eq!(repository.tile(0, "wall", corner), "wall_brick", "{corner:?}");
    }
    assert_eq!(repository.tile(0, "wall", (13, 16)), "door_brick");
}

#[test]
fn growth_merges_with_paint_inside_and_with_new_moved_and_turned_instances() {
    let town =
        format!(r#"{TOWN}, Place(prefab: "House", at: (40, 10), name: "Moved"), Open("House"), {}"#, put("bed", 4, 2));
    let repository = Repository::of(&scripted(&paved(), &town), true);
    let theirs = format!(
        r#"Place(prefab: "House", at: (256, 40)), Place(prefab: "House", at: (60, 40), turn: "r90"),
           Move(what: "Moved", by: (0, 50)), Open("House"), {}"#,
        put("table", 5, 5)
    );
    assert!(repository.merge(WEST, &theirs));
    for bed in [(14, 12), (260, 42), (64, 44), (44, 62)] {
        assert_eq!(repository.tile(0, "object", bed), "bed", "{bed:?}");
    }
    assert_eq!(repository.tile(0, "object", (15, 15)), "table");
    // The new room reaches over a region's border in one instance, and is to the north in the turned one.
    assert_eq!([(252, 40), (66, 36)].map(|at| repository.tile(0, "wall", at)), ["wall_brick"; 2]);
}

#[test]
fn a_poi_that_both_sides_resized_holds_the_work_of_both() {
    let repository = Repository::new(true);
    let side = |area, x| format!(r#"Resize(what: "Yard", area: {area}), Open("Yard"), {}"#, put("crate", x, 1));
    assert!(repository.merge(&side("(64, 96, 64, 32)", 1), &side("(96, 96, 64, 32)", 62)));
    assert_eq!([(65, 97), (158, 97)].map(|at| repository.tile(0, "object", at)), ["crate"; 2]);
    let world = repository.0.world("p");
    assert_eq!(world.pois().next().unwrap().1.rect(), crate::suite::support::rect(64, 96, 96, 32));
}

#[test]
fn cutting_off_ground_that_the_other_side_built_on_is_a_conflict() {
    let wide = scripted(&paved(), r#"Poi(name: "Yard", area: (64, 96, 64, 32))"#);
    for (x, is_clean) in [(40, true), (8, false)] {
        let repository = Repository::of(&wide, true);
        let theirs = format!(r#"Open("Yard"), {}"#, put("crate", x, 1));
        assert_eq!(repository.merge(r#"Resize(what: "Yard", area: (96, 96, 32, 32))"#, &theirs), is_clean);
        if !is_clean {
            repository.0.apply("p", r#"Settle(side: Theirs), Fix(rule: "cut-off")"#);
        }
        assert_eq!(repository.tile(0, "object", (64 + x, 97)), "crate");
    }
}

#[test]
fn growth_rewrites_only_the_rows_that_it_touches_and_scripts_count_from_the_new_corner() {
    let shell = Shell::new();
    let town = scripted(&paved(), TOWN);
    let house = town.prefab_ids().find(|&id| town.prefab(id).unwrap().name == "House").unwrap();
    Project::create(&shell.path("p"), &town).unwrap();
    let read = |file: &str| std::fs::read_to_string(shell.path(&format!("p/{file}.ron"))).unwrap();
    let before = [read("regions/0_0"), read(&format!("prefabs/{house}"))];
    shell.apply("p", WEST);
    let after = read(&format!("prefabs/{house}"));
    assert_eq!(read("regions/0_0"), before[0]);
    assert!(after.contains("size: (7, 7)") && after.contains("west: 4") && after.contains(r#"0: "-4*. "#), "{after}");
    let mut lower_rows =
        before[1].lines().filter(|line| ["4:", "5:", "6:"].iter().any(|row| line.trim().starts_with(row))).peekable();
    assert!(lower_rows.peek().is_some() && lower_rows.all(|row| after.contains(row)));

    shell.apply("p", &format!(r#"Place(prefab: "House", at: (50, 50)), Open("House"), {}"#, put("bed", 1, 1)));
    let world = shell.world("p");
    assert_eq!([(7, 11), (51, 51)].map(|at| tile(&world, 0, "object", at)), ["bed"; 2]);
    assert_eq!(world.prefab(house).unwrap().size, (11, 7).into());
}

#[test]
fn a_room_that_a_merge_puts_outside_a_poi_is_a_problem_with_a_fix() {
    let repository = Repository::new(true);
    assert!(repository.merge(WEST, r#"Place(prefab: "House", at: (97, 100))"#));
    assert!(repository.0.run("check p").contains("[cut-off] House reaches outside its POI"));
    repository.0.apply("p", r#"Fix(rule: "cut-off")"#);
    assert!(repository.tile(0, "wall", (96, 101)) == "wall_brick" && !repository.0.run("check p").contains("cut-off"));
}
