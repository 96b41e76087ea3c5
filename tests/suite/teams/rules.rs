//! Decoration rules that two branches add and change.

use super::Repository;
use crate::edit::primitives::rules;
use crate::suite::support::{paved, scripted};

#[test]
fn both_sides_add_rules_and_change_different_parts_of_one() {
    let world = scripted(&paved(), r#"AddRule(name: "Snow", pattern: {"0,0": Anything}, tiles: ["snow"])"#);
    let repository = Repository::of(&world, true);
    assert!(repository.merge(
        r#"AddRule(tiles: ["sand"]), EditRule(rule: "Snow", pattern: {"0,0": Anything, "0,1": Empty}, index: 1)"#,
        r#"AddRule(tiles: ["lawn"]), EditRule(rule: "Snow", pattern: {"0,0": Anything, "1,0": Empty}, chance: 0.5)"#,
    ));
    let merged = rules::in_order(&repository.0.world("p"));
    let snow = &merged[2].1;
    assert_eq!((merged.len(), snow.name.as_str(), snow.pattern.len(), snow.chance), (3, "Snow", 3, 0.5));
    repository.0.run("check p");
}
