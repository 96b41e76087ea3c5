//! Where a rule puts its tiles.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::{SNOW, markings, world};
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::rules;
use crate::suite::brushes::letters;
use crate::suite::support::{floor, rect, run_script, scripted, seeded, tile};
use crate::world::{CellTest, Chunk, ChunkPos, DirtyRegions, Floor, Orientation, TilePos, TileRect, World};

/// The cells of an area that hold a tile on the street's marking layer.
fn marked(world: &World, area: TileRect) -> BTreeSet<TilePos> {
    let in_chunk = |pos: ChunkPos| {
        let chunk = world.chunk(pos).unwrap();
        let cells = pos.rect().intersection(area).tiles();
        cells.filter(move |cell| chunk.tile(Floor::STREET, "marking", cell.local()).is_some())
    };
    area.chunks().flat_map(in_chunk).collect()
}

#[test]
fn each_test_of_a_pattern_asks_what_it_says() {
    let row = r#"PaintPattern(pattern: [(rows: [["sand", "lawn", None, "gravel"]], layer: "overhead")], shape: Rect(-2, 0, 4, 1))"#;
    for (test, wanted) in [
        (r#"Is(["sand", "gravel"])"#, ".w..w."),
        (r#"Not(["sand", "gravel"])"#, "w.ww.w"),
        ("Anything", ".ww.w."),
        ("Empty", "w..w.w"),
    ] {
        let rule = format!(r#"AddRule(source: "overhead", pattern: {{"0,-2": {test}}}, tiles: ["snow"])"#);
        assert_eq!(markings(&world(&format!("{row}, {rule}")), -3, 2, 6, 1), [wanted], "{test}");
    }
}

#[test]
fn flips_and_turns_match_other_ways_and_turn_the_tile() {
    let with = |flags: &str| {
        world(&format!(
            r#"Paint(tile: "sand", shape: Cells([(0, 0)])), AddRule(pattern: {{"1,2": Is(["sand"])}}, tiles: ["snow"], {flags})"#
        ))
    };
    for (flags, rows) in [
        ("", [".w...", ".....", ".....", ".....", "....."]),
        ("flip_x: true", [".w.w.", ".....", ".....", ".....", "....."]),
        ("flip_y: true", [".w...", ".....", ".....", ".....", ".w..."]),
        ("rotate: true", [".w...", "....w", ".....", "w....", "...w."]),
        ("rotate: true, flip_y: true", [".w.w.", "w...w", ".....", "w...w", ".w.w."]),
    ] {
        assert_eq!(markings(&with(flags), -2, -2, 5, 5), rows, "{flags}");
    }
    let chunk = with("rotate: true, flip_x: true").chunk(ChunkPos::new(0, 0)).unwrap();
    let street = chunk.floor(Floor::STREET).unwrap();
    for decoration in street.decorations() {
        let orientation = street.tile(decoration.layer, decoration.local).unwrap().orientation;
        assert_eq!(decoration.local + orientation.apply(TilePos::new(1, 2)), TilePos::ZERO);
    }

    let symmetric = world(r#"AddRule(tiles: ["snow"], flip_x: true)"#).chunk(ChunkPos::new(0, 0)).unwrap();
    let street = symmetric.floor(Floor::STREET).unwrap();
    let orientations = street.decorations().iter().map(|held| street.tile(held.layer, held.local).unwrap().orientation);
    assert_eq!(BTreeSet::from_iter(orientations), [Orientation::UPRIGHT, Orientation::FLIP_X].into());
}

#[test]
fn spacing_keeps_to_its_grid_and_never_crowds_at_the_seam() {
    let spaced = |spacing: &str| world(&format!(r#"AddRule(tiles: ["snow"], spacing: {spacing})"#));
    assert_eq!(
        markings(&spaced("(modulo: (3, 2), offset: (1, 1))"), -3, -1, 8, 3),
        [".w..w..w", "........", ".w..w..w"]
    );
    assert_eq!(markings(&spaced("(modulo: (4, 1), checker: Rows)"), -4, -1, 8, 2), ["..w...w.", "w...w..."]);
    assert_eq!(markings(&spaced("(modulo: (1, 2), checker: Columns)"), -2, -1, 4, 2), [".w.w", "w.w."]);
    // The world is 384 tiles across, so the column at 380 would be only four from the next.
    assert_eq!(markings(&spaced("(modulo: (5, 1))"), -9, 0, 15, 1), ["w........w....w"]);
}

#[test]
fn the_chance_picks_its_share_and_raising_it_keeps_the_cells_that_it_had() {
    let area = rect(-48, -48, 96, 96);
    let picked = |fields: &str| marked(&world(&format!(r#"AddRule(tiles: ["snow"], {fields})"#)), area);
    let [few, more, others] = ["chance: 0.1, seed: 1", "chance: 0.5, seed: 1", "chance: 0.1, seed: 2"].map(picked);
    assert!((830..1010).contains(&few.len()) && (4450..4770).contains(&more.len()), "{} {}", few.len(), more.len());
    assert!(few.is_subset(&more) && few.intersection(&others).count() < 150);
}

#[test]
fn noise_makes_patches_that_carry_on_across_the_seam() {
    let world = world(r#"AddRule(tiles: ["snow"], noise: (seed: 3, scale: 9.0))"#);
    let cells = marked(&world, rect(-32, 0, 64, 384));
    let share = cells.len() as f64 / (64.0 * 384.0);
    assert!((0.4..0.6).contains(&share), "{share}");
    // Unrelated columns would differ in half of their rows.
    for x in [-9, -1, 7] {
        let differing = (0..384).filter(|&y| cells.contains(&(x, y).into()) != cells.contains(&(x + 1, y).into()));
        assert!((1..80).contains(&differing.count()), "{x}");
    }
}

/// Projects store only the rule, so this picture must be the same on every platform and in every release.
#[test]
fn a_rule_always_picks_the_same_cells_and_tiles() {
    let world =
        world(r#"AddRule(tiles: ["snow", "sand", "gravel"], chance: 0.7, seed: 11, noise: (seed: 5, scale: 4.0))"#);
    let picture = [
        ".........dwdddd.l......d",
        "wld......dd.ddl.d.......",
        "dwl.....d.dwdl..........",
        ".l.l...d..wwlw.ld.......",
    ];
    assert_eq!(markings(&world, -12, -2, 24, 4), picture);
}

#[test]
fn earlier_rules_win_and_can_stop_later_ones_of_their_group() {
    let base = world(&format!(
        r#"Paint(tile: "lawn", shape: Rect(0, 0, 2, 1)), {SNOW},
        AddRule(name: "Sand", tiles: ["sand"]), AddRule(name: "Crates", tiles: ["crate"])"#
    ));
    for (edits, wanted) in [
        ("", ["wwd", "eee"]),
        (r#"EditRule(rule: "Sand", index: 0)"#, ["ddd", "eee"]),
        (r#"EditRule(rule: "Snow", off: true)"#, ["ddd", "eee"]),
        (r#"EditRule(rule: "Snow", stops: true)"#, ["wwd", "..e"]),
        (r#"EditRule(rule: "Snow", stops: true, group: "Winter")"#, ["wwd", "eee"]),
        (
            r#"Delete("Sand"), Rename(what: "Snow", to: "Frost"), EditRule(rule: "Frost", tiles: ["gravel"])"#,
            ["ll.", "eee"],
        ),
        // No rule sees another's tiles.
        (r#"EditRule(rule: "Crates", source: "marking", pattern: {"0,0": Anything})"#, ["wwd", "..."]),
        (
            r#"Paint(tile: "fence", shape: Cells([(0, 0)])), EditRule(rule: "Crates", avoids_objects: true)"#,
            ["wwd", ".ee"],
        ),
    ] {
        let world = scripted(&base, edits);
        assert_eq!(
            ["marking", "object"].map(|layer| letters(&world, layer, rect(0, 0, 3, 1)).concat()),
            wanted,
            "{edits}"
        );
    }
}

#[test]
fn moving_a_rule_changes_only_its_file_while_there_is_room() {
    let mut world = world(r#"AddRule(name: "a"), AddRule(name: "b"), AddRule(name: "c")"#);
    let mut files_changed = BTreeSet::new();
    for name in ["c", "b"].repeat(8) {
        let moved = scripted(&world, &format!("EditRule(rule: {name:?}, index: 1)"));
        let order = String::from_iter(rules::in_order(&moved).iter().map(|(_, rule)| rule.name.as_str()));
        assert_eq!(order, if name == "c" { "acb" } else { "abc" });
        files_changed.insert(moved.changes_since(&world).len());
        world = moved;
    }
    assert_eq!(files_changed, [1, 2].into());
}

#[test]
fn rules_keep_the_worlds_directions_on_every_floor_of_a_turned_instance() {
    let world = world(
        r#"Prefab(name: "Hut", size: (6, 5)), Room(area: (0, 0, 6, 5)), Repeat(1), Close,
        Place(prefab: "Hut", at: (-2, -2), turn: "r90"),
        AddRule(source: "wall", pattern: {"0,-1": Anything, "0,0": Empty}, tiles: ["snow"])"#,
    );
    for number in [0, 1] {
        let column = String::from_iter((-3..5).map(|y| tile(&world, number, "marking", (0, y)).pop().unwrap_or('.')));
        assert_eq!(column, "..w....w", "floor {number}");
    }
    assert_eq!(tile(&world, 2, "marking", (0, -1)), "");
}

fn random_edit(rng: &mut Rng) -> String {
    let (x, y) = (rng.i32(-10..10), rng.i32(22..42));
    let shape = format!("shape: Rect({x}, {y}, {}, {})", rng.i32(1..5), rng.i32(1..5));
    match rng.u8(..8) {
        0 => format!(r#"Place(prefab: "Patch", at: ({x}, {y}), turn: "r{}")"#, 90 * rng.u32(..4)),
        1 => format!(r#"Open("Patch"), Paint(tile: "sand", shape: Cells([({}, {})]))"#, rng.i32(0..3), rng.i32(0..2)),
        2 => format!(r#"Erase({shape}, layer: "overhead")"#),
        _ => format!("Floor({}), Paint(tile: {:?}, {shape})", rng.i32(0..4) / 3, rng.choice(["sand", "lawn"]).unwrap()),
    }
}

fn random_rule(rng: &mut Rng) -> String {
    let tests = [r#"Is(["sand"])"#, r#"Is(["lawn", "grass"])"#, r#"Not(["lawn"])"#, "Anything", "Empty"];
    let cells = (0..rng.u8(1..4)).map(|_| ((rng.i32(-2..=2), rng.i32(-2..=2)), rng.choice(tests).unwrap()));
    let cells = BTreeMap::from_iter(cells).into_iter().map(|((x, y), test)| format!(r#""{x},{y}": {test}"#));
    let pattern = Vec::from_iter(cells).join(", ");
    format!(
        r#"AddRule(source: "ground", layer: "overhead", pattern: {{{pattern}}}, tiles: ["snow"], flip_x: {})"#,
        rng.bool()
    )
}

/// Every cell of a chunk and its apron that holds a tile on the overhead layer.
fn overhead(chunk: &Chunk) -> BTreeSet<(Floor, TilePos)> {
    let cells =
        [0, 1].map(floor).into_iter().flat_map(|floor| Chunk::WITH_APRON.tiles().map(move |local| (floor, local)));
    cells.filter(|&(floor, local)| chunk.tile(floor, "overhead", local).is_some()).collect()
}

#[test]
fn every_chunk_agrees_with_matching_cell_by_cell_and_is_dirty_whenever_it_changes() {
    let corner = [(-1, 0), (0, 0), (-1, 1), (0, 1)].map(ChunkPos::from);
    let mut changes = 0;
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let patch = r#"Overmap(kind: "plains", shape: Rect(0, 0, 2, 4)),
            Prefab(name: "Patch", size: (3, 2)), Paint(tile: "lawn", shape: Rect(0, 0, 3, 2)), Close"#;
        let mut world = scripted(&seeded(seed, 4), &format!("{patch}, {}", random_rule(&mut rng)));
        let mut erased = false;
        for _ in 0..12 {
            let edit = random_edit(&mut rng);
            if edit.starts_with("Erase") && seed % 2 == 0 {
                continue;
            }
            let Ok(edited) = run_script(&world, &format!("[{edit}]"), Syntax::Ron) else { continue };
            erased |= edit.starts_with("Erase");
            let dirty = DirtyRegions::between(&world, &edited);
            for old in corner.map(|pos| world.chunk(pos).unwrap()) {
                let has_changed = overhead(&old) != overhead(&edited.chunk(old.pos()).unwrap());
                assert!(dirty.touches(&old) || !has_changed, "seed {seed}: {edit}");
                changes += usize::from(has_changed);
            }
            world = edited;
        }

        let chunks = |world: &World| {
            BTreeMap::from_iter(rect(0, 0, 128, 128).chunks().map(|pos| (pos, world.chunk(pos).unwrap())))
        };
        let (plain, decorated) = (chunks(&world.undecorated()), chunks(&world));
        let at = |chunks: &BTreeMap<ChunkPos, Chunk>, floor, layer, pos: TilePos| {
            chunks[&world.size().wrap(pos).chunk()].tile(floor, layer, pos.local()).map(|tile| tile.key.clone())
        };
        let rule = &rules::in_order(&world)[0].1;
        let matches = |floor, pos: TilePos, turn: Orientation| {
            let passes = rule.pattern.iter().all(|(cell, test)| {
                let found = at(&plain, floor, "ground", pos + turn.apply(cell.0));
                match test {
                    CellTest::Is(tiles) => found.is_some_and(|key| tiles.contains(&key)),
                    CellTest::Not(tiles) => found.is_none_or(|key| !tiles.contains(&key)),
                    CellTest::Anything => found.is_some(),
                    CellTest::Empty => found.is_none(),
                }
            });
            passes && (rule.pattern.values().any(CellTest::needs_a_tile) || at(&plain, floor, "ground", pos).is_some())
        };
        for pos in corner {
            let found = overhead(&world.chunk(pos).unwrap());
            for (floor, local) in [0, 1]
                .map(floor)
                .into_iter()
                .flat_map(|floor| Chunk::WITH_APRON.tiles().map(move |local| (floor, local)))
            {
                let cell = pos.origin() + local;
                let is_found = found.contains(&(floor, local));
                let is_match = matches(floor, cell, Orientation::UPRIGHT)
                    || rule.flip_x && matches(floor, cell, Orientation::FLIP_X);
                assert_eq!(
                    is_found,
                    at(&decorated, floor, "overhead", cell).is_some(),
                    "seed {seed}: the apron at {cell}"
                );
                assert!(is_found == is_match || erased && is_match, "seed {seed}: {cell} on {floor} by {rule:?}");
            }
        }
    }
    assert!(changes > 50, "{changes}");
}
