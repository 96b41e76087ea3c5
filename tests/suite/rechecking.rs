//! Checking only what an edit touched gives the same problems as checking everything.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::check::{self, Checker, Problem, Severity};
use crate::edit::Editor;
use crate::edit::history::History;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::paint;
use crate::project::Project;
use crate::script;
use crate::suite::every_command::{EXAMPLES, filled, start};
use crate::suite::support::{Shell, key, paved, rect, scripted, seeded};
use crate::world::{DocumentKey, World};

/// Edits that make problems and mend them, mostly away from what the problem is about.
const TROUBLE: &[&str] = &[
    r#"Paint(tile: "water", shape: Outline(58, -6, 76, 44))"#,
    r#"Paint(tile: "grass", shape: Rect(57, 1$small, 3, 1))"#,
    r#"World(start: (-40, -60)), Paint(tile: "water", shape: Outline(-50, -70, 24, 24))"#,
    r#"Paint(tile: "water", shape: Rect(-8, -8, 12, 12))"#,
    r#"Paint(tile: "wall_brick", shape: Rect(17, -35, 12, 1))"#,
    r#"Road(through: [(0, -38), (60, -38)])"#,
    r#"Place(prefab: "Cell", at: (-$small, -2)), Place(prefab: "Cell", at: (7$small, 5))"#,
    r#"Open("Cell"), Floor(1), Paint(tile: "deck", shape: Rect(0, 0, 2, 2)), Floor(14), Room(area: (0, 0, 4, 4))"#,
    r#"Open("Hut"), Place(prefab: "Cell", at: (1, 0))"#,
    r#"Enter("Shop"), Room(area: (66, 1, 6, 5))"#,
    r#"Paint(tile: "floor_wood", shape: Rect(90, 90, 9, 9)), Paint(tile: "wall_brick", shape: Outline(90, 90, 9, 9))"#,
    r#"Paint(tile: "floor_wood", shape: Rect(58, 9$small, 34, 2)), Paint(tile: "lift", shape: Cells([(80, 20)]))"#,
    r#"Settings(network_limit: 3), Floor(-1), Paint(tile: "pipe", shape: Rect(-40, 2$small, 120, 1))"#,
    r#"Floor(-1), Erase(shape: Rect(1$small, 20, 1, 5)), Paint(tile: "pipe", shape: Rect(-30, -20, 1, 90))"#,
    r#"FlightPath(points: [(-20, -1, 0.5), (80, 6, 0.5), (20, -38, 1.5)])"#,
    r#"Object(at: (0.0, 0.0, 1.0), route: [(2.2, 0.2, 2.0)]), Object(at: (2.5, 0.5, 2.0))"#,
    r#"Airship("Gull"), Object(at: (8.5, 8.5, 200.0), vessel: "Gull"),
    Open("Gull"), Paint(tile: "door_metal", shape: Cells([(10, 35)]))"#,
    r#"Open("Hut"), Entity(type: "pad", at: Cells([(2, 2)]), properties: {"next stop": Link([], "00000000000$small")})"#,
    r#"Entity(type: "pad", name: "Far", at: Cells([(70, 25)])), Link(from: "Pad", property: "next stop", to: "Far")"#,
    r#"Paint(tile: "water", shape: Rect(-70, -4, 40, 6)), Level(height: 5, shape: Rect(-66, -3, 3$small, 2))"#,
    r#"Entity(type: "zone", at: Cells([(-20, 8)]), size: (7$small, 30), properties: {"use": Choice("no fly")})"#,
    r#"Waive(rule: "no-way-in", about: "")"#,
];

/// Everything that the window shows of a problem, or uses to go to it.
fn described(problem: &Problem) -> String {
    let Problem { object, inside, placement, entity, overmap_object, vessel, extent, waiver, .. } = problem;
    let fixes = Vec::from_iter(problem.fixes.iter().map(|fix| fix.label));
    format!("{problem} {object} {:?}", (inside, placement, entity, overmap_object, vessel, extent, waiver, fixes))
}

struct Checkers([Checker; 2]);

impl Checkers {
    fn new() -> Self {
        Self([Severity::Error, Severity::Warning].map(Checker::of))
    }

    /// Returns the rules that the world breaks.
    #[track_caller]
    fn expect_as_fresh(&mut self, world: &World, after: &str) -> BTreeSet<&'static str> {
        let [errors, warnings] = self.0.each_mut().map(|checker| checker.check(world));
        let followed = Vec::from_iter(check::joined(&errors, &warnings).iter().map(|problem| described(problem)));
        let fresh = check::run(world);
        assert_eq!(followed, Vec::from_iter(fresh.iter().map(described)), "after {after}");
        fresh.iter().map(|problem| problem.rule.name()).collect()
    }

    fn tasks_run(&self) -> usize {
        self.0.iter().map(Checker::tasks_run).sum()
    }
}

#[test]
fn after_any_commands_and_undos_the_problems_are_those_of_a_fresh_check() {
    let mut broken_rules = BTreeSet::new();
    let rounds = std::env::var("SKYWRIGHT_RECHECKS").map_or(2, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        fastrand::seed(round);
        let mut rng = Rng::with_seed(2000 + round);
        let mut editor = Editor::new(start(&mut rng, round));
        let mut checkers = Checkers::new();
        let mut examples = Vec::from_iter(EXAMPLES.iter().map(|&(_, example)| example).chain(TROUBLE.iter().copied()));
        rng.shuffle(&mut examples);
        for example in examples {
            let text = filled(&mut rng, editor.world(), example);
            let batch = script::commands(format!("[{text}]").as_bytes(), Syntax::Ron)
                .unwrap_or_else(|error| panic!("{text}: {error}"));
            if editor.run("Edit", batch).is_err() {
                continue;
            }
            // A fresh check is slow, and a problem that was missed mostly stays missed until the next comparison.
            if TROUBLE.contains(&example) || rng.u8(..8) == 0 {
                broken_rules.extend(checkers.expect_as_fresh(editor.world(), &text));
            } else {
                checkers.0.iter_mut().for_each(|checker| drop(checker.check(editor.world())));
            }
            if rng.u8(..16) == 0 {
                let head = editor.history.head();
                let earlier = head.saturating_sub(*rng.choice(&[1, 1, 3, 20]).unwrap());
                editor.travel(|history| history.go_to(earlier));
                checkers.expect_as_fresh(editor.world(), &format!("undoing from {text} to step {earlier}"));
                editor.travel(|history| history.go_to(head));
            }
        }
    }
    let wanted = "merge-conflict broken-link building-overlap no-way-in no-stairs stairs-to-nowhere open-interior \
        building-on-water building-on-road above-ceiling flight-collision leaking-hull route-collision large-network \
        unreachable-poi uneven-water unreachable-pad no-fly-zone";
    let unseen = Vec::from_iter(wanted.split(' ').filter(|rule| !broken_rules.contains(rule)));
    assert_eq!(unseen, [""; 0], "no edit broke these rules");
}

/// A merge or a hand can remove any file, which no command does.
#[test]
fn the_problems_follow_the_loss_and_the_return_of_any_file() {
    fastrand::seed(1);
    let whole = scripted(
        &paved(),
        r#"Prefab(name: "Cell", size: (3, 3)), Entity(type: "pad", name: "Inner", at: Cells([(1, 1)])), Close,
        Prefab(name: "Hut", size: (6, 5)), Room(area: (0, 0, 6, 5)), Place(prefab: "Cell", at: (1, 1)), Close,
        Poi(name: "Square", area: (64, 0, 32, 32)), Place(prefab: "Hut", at: (4, 4)), Close,
        Entity(type: "pad", name: "West", at: Cells([(9, 9)])), Entity(type: "pad", name: "East", at: Cells([(300, 9)])),
        Link(from: "West", property: "next stop", to: "Inner"), Link(from: "East", property: "next stop", to: "West"),
        Airship("Kite"), Object(at: (5.5, 5.5, 90.0), vessel: "Kite"), Waive(rule: "no-way-in", about: "")"#,
    );
    let mut checkers = Checkers::new();
    let mut broken_rules = BTreeSet::new();
    let is_tried = |key: &&DocumentKey| {
        !matches!(
            key,
            DocumentKey::Header
                | DocumentKey::Tileset(_)
                | DocumentKey::Kind(_)
                | DocumentKey::Rule(_)
                | DocumentKey::EntityType(_)
        )
    };
    for key in whole.document_keys().filter(is_tried) {
        checkers.expect_as_fresh(&whole, "its return");
        let mut damaged = whole.clone();
        damaged.swap(key.clone(), None);
        broken_rules.extend(checkers.expect_as_fresh(&damaged, &format!("the loss of {key}")));
    }
    let wanted = ["broken-link", "unknown-definition", "missing-art", "unreadable"];
    assert!(wanted.iter().all(|rule| broken_rules.contains(rule)), "{broken_rules:?}");
}

#[test]
fn a_project_that_is_read_again_is_checked_only_where_its_files_changed() {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &town(2)).unwrap();
    let mut checkers = Checkers::new();
    checkers.expect_as_fresh(&shell.world("p"), "opening");
    let whole = checkers.tasks_run();
    checkers.expect_as_fresh(&shell.world("p"), "opening again");
    assert!(whole > 100 && checkers.tasks_run() == 0, "{} of {whole} tasks ran", checkers.tasks_run());

    let region = std::fs::read_to_string(shell.path("p/regions/0_0.ron")).unwrap();
    shell.edit("p/regions/0_0.ron", |_| "Region(oops".into());
    assert!(checkers.expect_as_fresh(&shell.world("p"), "damage").contains("unreadable"));
    shell.edit("p/regions/0_0.ron", |_| region);
    assert!(checkers.expect_as_fresh(&shell.world("p"), "repair").is_empty());
}

/// A square of POIs with some to a side, each with a hut of its own design.
fn town(side: i32) -> World {
    let mut world = seeded(1, 24);
    paint::overmap(&mut world, &[rect(0, 0, 24, 24)], Some(&key("paved"))).unwrap();
    let block = |pos: crate::world::TilePos| {
        let (x, y) = pos.scaled(32).into();
        format!(
            r#"Prefab(name: "Hut {pos}", size: (6, 5)), Room(area: (0, 0, 6, 5)), Door((2, 4)), Close,
            Poi(name: "Block {pos}", area: ({x}, {y}, 32, 32)), Place(prefab: "Hut {pos}", at: (10, 10)), Close,"#
        )
    };
    scripted(&world, &rect(1, 1, side, side).tiles().map(block).collect::<String>())
}

#[test]
fn an_edit_runs_as_few_tasks_in_a_large_town_as_in_a_small_one() {
    let edits = [
        r#"Paint(tile: "cobbles", shape: Cells([(50, 50)]))"#,
        r#"Open("Hut 1, 1"), Paint(tile: "floor_wood", shape: Cells([(2, 2)])), Window((0, 2))"#,
        r#"Entity(type: "person", at: Cells([(52, 52)]))"#,
        r#"Bookmark(view: "--at 3,3 --altitude 2")"#,
    ];
    let [small, large] = [2, 7].map(|side| {
        let mut world = town(side);
        let mut checkers = Checkers::new();
        checkers.expect_as_fresh(&world, "building");
        edits.map(|edit| {
            world = scripted(&world, edit);
            checkers.expect_as_fresh(&world, edit);
            checkers.tasks_run()
        })
    });
    assert!(small.iter().zip(large).all(|(&small, large)| small > 0 && large == small), "{small:?} and {large:?}");
}

#[test]
fn the_fix_of_a_listed_problem_is_worked_out_again_after_later_edits() {
    let shut = scripted(&town(1), r#"Open("Hut 1, 1"), Door((2, 4))"#);
    let problem = check::run(&shut).remove(0);

    // The old fix would put the door in the south wall, which now leads nowhere.
    let walled = scripted(&shut, r#"Paint(tile: "water", shape: Rect(40, 47, 10, 1))"#);
    let mut editor = Editor::new(walled.clone());
    let fix = check::fix_again(&walled, &problem, "Add a door").unwrap();
    editor.run(fix.label, fix.commands(&walled).unwrap()).unwrap();
    assert!(check::run(editor.world()).is_empty());

    let refusal = check::fix_again(editor.world(), &problem, "Add a door").err().unwrap();
    assert!(refusal.0.contains("changed or gone"));
    editor.travel(History::undo);
    assert!(check::fix_again(editor.world(), &problem, "Add a door").is_ok());
}
