//! What holds for any roads. Each round draws some at random, across the world's edge.

use fastrand::Rng;

use super::{cell, hills};
use crate::edit::Editor;
use crate::edit::history::transcript::Syntax;
use crate::script;
use crate::suite::support::{documents, rect, scripted};
use crate::world::{APRON, Chunk, ChunkPos, DirtyRegions, Tile, TilePos, World};

const ROUNDS: u64 = 3;
const STYLES: [&str; 9] = ["street", "street", "avenue", "lane", "footpath", "quay", "river", "fence", "tree_row"];

/// Hills with a sea, an overmap road, a painted road, a POI, paint and a cliff.
fn land() -> World {
    scripted(
        &hills(),
        r#"Overmap(kind: "ocean", shape: Rect(1, -2, 2, 2)), Overmap(kind: "road", shape: Rect(-2, 1, 5, 1)),
        Road(through: [(-20, -50), (-20, 30)]), Poi(name: "Yard", area: (0, 0, 32, 32)), Close,
        Paint(tile: "lawn", shape: Rect(-10, -10, 30, 30)), Paint(tile: "crate", shape: Outline(-8, -8, 20, 20)),
        Sculpt(how: Raise, shape: Rect(-50, -20, 25, 40), times: 3)"#,
    )
}

fn points(rng: &mut Rng) -> String {
    let count = rng.usize(2..6);
    Vec::from_iter((0..count).map(|_| format!("({}, {})", f64::from(rng.i32(-240..240)) / 4.0, rng.i32(-60..60))))
        .join(", ")
}

/// Five roads named R0 to R4, and a roundabout.
fn roads(rng: &mut Rng) -> Vec<String> {
    let mut roads = Vec::from_iter((0..5).map(|index| {
        let style = STYLES[rng.usize(..STYLES.len())];
        format!(
            r#"RoadPath(name: "R{index}", points: [{}], style: "{style}", curved: {}, no_snap: true, width: None)"#,
            points(rng),
            rng.bool()
        )
    }));
    roads.push(format!("Roundabout(at: ({}, {}), radius: {})", rng.i32(-40..40), rng.i32(-40..40), rng.i32(8..16)));
    roads
}

fn chunks(world: &World) -> Vec<Chunk> {
    rect(-96, -96, 192, 192).chunks().map(|pos| world.chunk(pos).unwrap()).collect()
}

fn cells(chunk: &Chunk) -> Vec<(i32, Vec<Option<Tile>>)> {
    Chunk::TILES.grown(APRON).tiles().map(|local| cell(chunk, local)).collect()
}

fn differing(ours: &World, theirs: &World) -> Vec<ChunkPos> {
    let pairs = chunks(ours).into_iter().zip(chunks(theirs));
    pairs.filter(|(ours, theirs)| cells(ours) != cells(theirs)).map(|(ours, _)| ours.pos()).collect()
}

#[test]
fn deleting_or_narrowing_leaves_no_trace_and_the_order_of_adding_does_not_matter() {
    let land = land();
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        let mut roads = roads(&mut rng);
        let world = scripted(&land, &roads.join(","));
        assert!(differing(&world, &land).len() > 4);

        let deleted = scripted(&world, r#"Delete("R0")"#);
        assert_eq!(differing(&deleted, &scripted(&land, &roads[1..].join(","))), [], "seed {seed}");
        let names = Vec::from_iter(world.roads().map(|placed| format!(r#"Delete("{}")"#, placed.id)));
        assert!(documents(&scripted(&world, &names.join(","))) == documents(&land), "seed {seed}");

        let widened = roads.join(",").replacen("width: None", "width: 21", 1);
        let narrowed = scripted(&land, &format!(r#"{widened}, EditRoad(road: "R0", width: None)"#));
        assert_eq!(differing(&narrowed, &world), [], "seed {seed}");

        rng.shuffle(&mut roads);
        assert_eq!(differing(&scripted(&land, &roads.join(",")), &world), [], "seed {seed}");
    }
}

#[test]
fn a_road_whose_points_were_moved_hides_the_same_paint_as_one_drawn_there() {
    let land = scripted(&land(), r#"Paint(tile: "soil", shape: Every(3, 2, (-60, -60, 120, 120)))"#);
    let covered = |world: &World| world.roads().next().unwrap().road.covered.clone();
    let mut rng = Rng::with_seed(1);
    let mut corners = [(-50, 5), (-30, -20), (-10, 0), (10, 20), (30, -5), (45, 10), (55, -30)];
    let drawn = |corners: &[(i32, i32)]| format!(r#"RoadPath(name: "R", points: {corners:?}, curved: true)"#);
    let mut world = scripted(&land, &drawn(&corners));
    for moved in [3, 0, 6, 1, 0] {
        corners[moved] = (rng.i32(-55..55), rng.i32(-55..55));
        world = scripted(&world, &format!(r#"EditRoad(road: "R", points: {corners:?})"#));
        assert!(covered(&world) == covered(&scripted(&land, &drawn(&corners))), "{corners:?}");
    }
}

#[test]
fn neighbouring_chunks_agree_on_every_cell_that_they_share() {
    let land = land();
    for seed in 0..2 * ROUNDS {
        let world = scripted(&land, &roads(&mut Rng::with_seed(seed)).join(","));
        let chunks = chunks(&world);
        for chunk in &chunks {
            for local in Chunk::TILES.grown(APRON).tiles().filter(|&local| !Chunk::TILES.contains(local)) {
                let pos = chunk.world_pos(local);
                let Some(owner) = chunks.iter().find(|other| other.pos() == pos.chunk()) else { continue };
                assert_eq!(cell(chunk, local), cell(owner, pos.local()), "seed {seed}, at {pos}");
            }
        }
    }
}

#[test]
fn every_chunk_that_an_edit_changes_is_dirty() {
    let land = land();
    for seed in 0..ROUNDS {
        let mut rng = Rng::with_seed(seed);
        let mut world = scripted(&land, &roads(&mut rng).join(","));
        let mut area =
            || format!("Rect({}, {}, {}, {})", rng.i32(-60..50), rng.i32(-60..50), rng.i32(1..20), rng.i32(1..20));
        let edits = [
            format!(r#"Paint(tile: "water", shape: {})"#, area()),
            format!(r#"Paint(tile: "asphalt", shape: {})"#, area()),
            format!("Sculpt(how: Raise, shape: {}, times: 4)", area()),
            r#"Paint(tile: "lawn", shape: Rect(-10, -10, 30, 30))"#.into(),
            format!(r#"EditRoad(road: "R1", points: [{}])"#, points(&mut rng)),
            r#"EditRoad(road: "R2", width: 12)"#.into(),
            r#"Move(what: "Yard", by: (-32, 0))"#.into(),
            r#"Delete("R3")"#.into(),
        ];
        let mut before = chunks(&world);
        for edit in edits {
            let edited = scripted(&world, &edit);
            let dirty = DirtyRegions::between(&world, &edited);
            let after = chunks(&edited);
            for (old, new) in before.iter().zip(&after).filter(|(old, _)| !dirty.touches(old)) {
                assert!(cells(old) == cells(new), "seed {seed}, {edit}, chunk {}", old.pos());
            }
            (world, before) = (edited, after);
        }
    }
}

#[test]
fn a_chunk_keeps_its_other_floors_only_while_roads_leave_its_rooms_alone() {
    let world = scripted(
        &hills(),
        r#"Building(area: (36, 34, 10, 10), storeys: 3), Entity(type: "person", at: Cells([(50, 50)])),
        Poi(name: "Yard", area: (64, 32, 32, 32)), Paint(tile: "floor_wood", shape: Rect(10, 2, 6, 13)), Close,
        RoadPath(name: "R", points: [(20, 56), (120, 56)])"#,
    );
    let mut editor = Editor::new(world);
    let stations = Default::default();
    let positions = [ChunkPos::new(1, 1), ChunkPos::new(2, 1)];
    let mut chunks = positions.map(|pos| (editor.world().chunk(pos).unwrap(), None));
    for (edit, are_kept) in [
        (r#"EditRoad(road: "R", points: [(20, 52), (120, 57)])"#, [true, true]),
        (r#"EditRoad(road: "R", points: [(20, 52), (120, 26)])"#, [true, false]),
        (r#"Paint(tile: "sand", shape: Cells([(50, 40)]))"#, [false, false]),
    ] {
        editor.run("Edit", script::commands(format!("[{edit}]").as_bytes(), Syntax::Ron).unwrap()).unwrap();
        for ((chunk, under_roads), is_kept) in chunks.iter_mut().zip(are_kept) {
            let fresh = editor.world().chunk(chunk.pos()).unwrap();
            let kept = editor.world().chunk_with_new_roads(chunk, under_roads, &stations).unwrap();
            assert_eq!(kept.is_some(), is_kept, "{edit} at {}", chunk.pos());
            *chunk = kept.unwrap_or_else(|| fresh.clone());
            assert!(chunk.floors().count() > 1 && chunk.floors().eq(fresh.floors()) && cells(chunk) == cells(&fresh));
            assert_eq!(chunk.entities(), fresh.entities());
        }
    }
}

#[test]
fn moving_a_point_or_painting_beside_a_road_dirties_only_what_is_near() {
    let world = scripted(
        &hills(),
        r#"RoadPath(name: "Long", points: [(0, 112), (40, 112), (80, 112), (120, 112), (160, 112), (200, 112)])"#,
    );
    let touched = |edits: &str| {
        let dirty = DirtyRegions::between(&world, &scripted(&world, edits));
        let all = rect(0, 0, 256, 256).chunks().filter(|&pos| dirty.touches(&world.chunk(pos).unwrap()));
        Vec::from_iter(all.map(ChunkPos::origin))
    };
    assert_eq!(touched(r#"Paint(tile: "sand", shape: Cells([(110, 104)]))"#), [TilePos::new(96, 96)]);
    let moved = touched(
        r#"EditRoad(road: "Long", points: [(0, 112), (40, 112), (80, 112), (120, 112), (160, 112), (198, 114)])"#,
    );
    assert!(
        !moved.is_empty() && moved.iter().all(|corner| corner.x >= 96 && (64..=128).contains(&corner.y)),
        "{moved:?}"
    );
}
