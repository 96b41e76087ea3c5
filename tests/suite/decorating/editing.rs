//! What painting, erasing, copying and changing definitions do with decorations.

use super::{SNOW, markings, world};
use crate::edit::Editor;
use crate::edit::editor::brush::Ink;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::rules;
use crate::edit::tools::{BrushTool, PickerTool};
use crate::suite::brushes::letters;
use crate::suite::support::{Verbs, documents, key, rect, run_script, scripted, tile};
use crate::world::{DecorationRule, World};

fn snowy_lawn() -> World {
    world(&format!(r#"Paint(tile: "lawn", shape: Rect(-2, 0, 4, 1)), {SNOW}"#))
}

#[test]
fn paint_wins_and_an_erased_decoration_stays_away_until_it_is_brought_back() {
    let after = |edits: &str| markings(&scripted(&snowy_lawn(), edits), -2, 0, 4, 1).concat();
    let rub = r#"Erase(shape: Rect(-1, 0, 2, 1), layer: "marking")"#;
    assert_eq!(after(r#"Paint(tile: "sand", shape: Cells([(0, 0)]), layer: "marking")"#), "wwdw");
    assert_eq!(after(rub), "w..w");
    assert_eq!(after(&format!("{rub}, {rub}")), "w..w");
    assert_eq!(after(&format!("{rub}, RestoreDecorations(Rect(0, 0, 9, 9))")), "w.ww");
    assert_eq!(after(r#"Erase(shape: Rect(-1, 0, 2, 1)), Paint(tile: "lawn", shape: Cells([(0, 0)]))"#), "w.ww");
}

#[test]
fn a_decoration_is_erased_inside_a_turned_instance() {
    let world = world(&format!(
        r#"{SNOW}, Prefab(name: "Bed", size: (1, 3)), Paint(tile: "lawn", shape: Rect(0, 0, 1, 3)), Close,
        Place(prefab: "Bed", at: (0, 0), turn: "r90", name: "Mine"), Enter("Mine"), Erase(shape: Cells([(0, 0)]), layer: "marking")"#
    ));
    assert_eq!(markings(&world, 0, 0, 3, 1), [".ww"]);
    assert_eq!(
        markings(&scripted(&world, r#"Enter("Mine"), RestoreDecorations(Rect(0, 0, 3, 1))"#), 0, 0, 3, 1),
        ["www"]
    );
}

#[test]
fn nothing_that_copies_tiles_stores_a_decoration() {
    let mut editor = Editor::new(scripted(
        &snowy_lawn(),
        r#"KeepStamp(name: "Strip", area: (-2, 0, 4, 1)), Stamp(stamp: "Strip", at: (10, 10)),
        MoveTiles(tiles: (shape: Rect(10, 10, 2, 1)), by: (0, 3)), MakePrefab(tiles: (shape: Rect(12, 10, 2, 1)))"#,
    ));
    editor.choose_ink(Ink::Tile(key("sand")));
    editor.stroke(PickerTool::ID, (-2, 0), (1, 0)).unwrap();
    editor.stroke(BrushTool::ID, (20, 20), (20, 20)).unwrap();
    assert_eq!([(10, 13), (12, 10), (20, 20)].map(|at| tile(editor.world(), 0, "marking", at)), ["snow"; 3]);
    for (path, bytes) in documents(editor.world()) {
        let is_content = ["regions/", "prefabs/", "stamps/"].iter().any(|folder| path.starts_with(folder));
        assert!(!is_content || !String::from_utf8(bytes).unwrap().contains("snow"), "{path}");
    }
    editor.stroke(PickerTool::ID, (0, 0), (0, 0)).unwrap();
    assert!(*editor.ink() == Ink::Tile(key("snow")));
}

#[test]
fn a_fill_passes_through_decorations() {
    let world = world(
        r#"Paint(tile: "lawn", shape: Rect(0, 0, 5, 1)),
        AddRule(pattern: {"0,0": Is(["lawn"])}, tiles: ["fence"], spacing: (modulo: (2, 1))),
        Paint(tile: "sand", shape: Fill((1, 0)))"#,
    );
    assert_eq!(letters(&world, "ground", rect(0, 0, 6, 1)), ["ddddd."]);
}

#[test]
fn a_rule_follows_its_tiles_and_layers_when_they_are_renamed_or_deleted() {
    let renamed = scripted(
        &snowy_lawn(),
        r#"RenameDefinition(what: Tile("lawn"), to: "turf"), RenameDefinition(what: Tile("snow"), to: "frost"),
        RenameDefinition(what: Layer("marking"), to: "decal"), RenameDefinition(what: Layer("ground"), to: "soil")"#,
    );
    assert_eq!(letters(&renamed, "decal", rect(-3, 0, 6, 1)), [".tttt."]);

    let replaced = scripted(&snowy_lawn(), r#"DeleteDefinition(what: Tile("snow"), replace_with: "gravel")"#);
    assert_eq!(markings(&replaced, -2, 0, 4, 1), ["llll"]);

    let emptied = scripted(&snowy_lawn(), r#"EraseUses(Tile("snow"))"#);
    let messages = Vec::from_iter(crate::check::run(&emptied).into_iter().map(|problem| problem.message));
    assert_eq!(messages, [r#"The rule "Snow" does nothing. It has no tile to put. Add one"#]);
}

#[test]
fn a_rule_that_cannot_work_says_why_and_a_wrong_one_is_refused() {
    for (fields, words) in [
        (r#"layer: "ground""#, "cannot replace the ground"),
        (r#"source: "roof""#, "Roofs are made after"),
        (r#"source: "marking""#, "fills only empty cells"),
        (r#"pattern: {"1,1": Is([])}"#, "one of no tiles"),
        ("chance: 0.0", "chance is 0"),
    ] {
        let world = scripted(&snowy_lawn(), &format!(r#"EditRule(rule: "Snow", {fields})"#));
        let fault = rules::in_order(&world)[0].1.fault(world.catalog()).unwrap_or_default();
        assert!(fault.contains(words) && !world.has_decorations(), "{fields}: {fault}");
    }
    for (fields, words) in [
        (r#"tiles: ["snoww"]"#, "no tile snoww"),
        (r#"layer: "sky""#, "no layer sky"),
        (r#"pattern: {"3,0": Empty}"#, "each from -2 to 2"),
        ("chance: 1.5", "chance is 1.5"),
        ("spacing: (modulo: (0, 1))", "modulo is 0"),
        ("noise: (octaves: 40)", "octaves is 40"),
        ("index: 1", "index is 0 to 0"),
    ] {
        let script = format!(r#"[EditRule(rule: "Snow", {fields})]"#);
        let error = run_script(&snowy_lawn(), &script, Syntax::Ron).err().unwrap().to_string();
        assert!(error.contains(words), "{fields}: {error}");
    }
}

/// The rule that an example gives, and the world that it then decorates.
#[track_caller]
fn learnt(example: &str, area: &str) -> (DecorationRule, World) {
    let world = world(&format!("{example}, RuleFromExample(shape: Rect{area})"));
    (DecorationRule::clone(&rules::in_order(&world)[0].1), world)
}

#[test]
fn an_example_on_plain_ground_is_scattered_as_thickly() {
    let example = r#"Paint(tile: "lawn", shape: Rect(0, 0, 20, 20)),
        Paint(tile: "crate", shape: Cells([(1, 1)])), Paint(tile: "chair", shape: Cells([(3, 2)]))"#;
    let (rule, _) = learnt(example, "(0, 0, 5, 4)");
    assert_eq!((rule.pattern.len(), rule.chance, rule.tiles.len(), rule.layer.as_str()), (1, 0.1, 2, "object"));
    let (rule, world) = learnt(example, "(1, 1, 1, 1)");
    let crates = letters(&world, "object", rect(0, 0, 24, 20)).concat().matches('e').count();
    assert!(rule.name == "Crate on Lawn" && (20..60).contains(&crates), "{} {crates}", rule.name);
}

#[test]
fn an_example_beside_something_goes_wherever_that_is() {
    let pond = r#"Paint(tile: "water", shape: Rect(0, 0, 4, 2))"#;
    let objects = |world: &World| letters(world, "object", rect(-1, -1, 6, 4));
    let (rule, world) = learnt(&format!(r#"{pond}, Paint(tile: "crate", shape: Cells([(1, 2)]))"#), "(1, 1, 1, 2)");
    assert_eq!(
        (rule.name.as_str(), objects(&world)),
        ("Crate by Water", ["......", "......", "......", ".eeee."].map(String::from).into())
    );

    let turned = format!(r#"{pond}, Paint(tile: "chair", shape: Cells([(4, 0)]), turn: "r90")"#);
    assert_eq!(objects(&learnt(&turned, "(3, 0, 2, 1)").1), [".rrrr.", "r....r", "r....r", ".rrrr."]);

    let wall = r#"Paint(tile: "wall_brick", shape: Rect(0, 0, 4, 1)), Paint(tile: "snow", shape: Cells([(1, 1)]), layer: "marking")"#;
    assert_eq!(markings(&learnt(wall, "(1, 0, 1, 2)").1, -1, 1, 6, 1), [".wwww."]);

    let error = run_script(&world, "[RuleFromExample(shape: Rect(2, 1, 1, 2))]", Syntax::Ron).err().unwrap();
    assert!(error.to_string().contains("no decoration here"), "{error}");
}
