//! What a seed gives.

use std::collections::BTreeSet;

use crate::edit::primitives::paint;
use crate::suite::support::{contents, height, key, rect, seeded, tile};
use crate::world::{Chunk, ChunkPos, Floor, TilePos, World};

fn with_kinds(mut world: World, kinds: &[(&str, [i32; 4])]) -> World {
    for &(kind, [x, y, width, height]) in kinds {
        paint::overmap(&mut world, &[rect(x, y, width, height)], Some(&key(kind))).unwrap();
    }
    world
}

/// These numbers are a promise to every stored project. If one changes, so has their terrain.
#[test]
fn generator_version_1_gives_the_same_tiles_for_ever() {
    let checksum = |world: &World, stride: usize| {
        let chunks: Vec<_> = world.size().tiles().rect().chunks().collect();
        let overmap: String =
            chunks.iter().map(|&pos| world.catalog().kind_key(world.kind_at(pos).unwrap()).as_str()).collect();
        let tiles: String = chunks.iter().step_by(stride).map(|&pos| contents(&world.chunk(pos).unwrap())).collect();
        [overmap, tiles].map(|text| crc32fast::hash(text.as_bytes()))
    };
    let kinds = [
        ("ocean", [0, 0, 2, 5]),
        ("hills", [2, 0, 3, 2]),
        ("road", [0, 2, 5, 1]),
        ("road", [3, 1, 1, 3]),
        ("park", [2, 4, 1, 1]),
        ("farmland", [4, 4, 1, 1]),
    ];
    let found = [
        checksum(&seeded(7, 200), 397),
        checksum(&seeded(u64::MAX, 37), 41),
        checksum(&with_kinds(seeded(0, 5), &kinds), 1),
    ];
    assert_eq!(found, [[2449187586, 3173572596], [1835956154, 901874342], [612197155, 2826684640]]);
}

#[test]
fn a_world_has_every_natural_kind() {
    let world = seeded(7, 200);
    let kinds: BTreeSet<_> = world
        .size()
        .tiles()
        .rect()
        .chunks()
        .map(|pos| world.catalog().kind_key(world.kind_at(pos).unwrap()).as_str())
        .collect();
    assert_eq!(Vec::from_iter(kinds), ["beach", "desert", "forest", "hills", "ocean", "plains", "snow"]);
}

#[test]
fn hills_follow_the_height_formula_and_water_is_level() {
    let hills = with_kinds(seeded(3, 8), &[("hills", [0, 0, 8, 8])]);
    let ocean = with_kinds(seeded(3, 8), &[("ocean", [0, 0, 8, 8])]);
    let mut seen = BTreeSet::new();
    for pos in rect(0, 0, 128, 128).chunks() {
        let (land, water) = (hills.chunk(pos).unwrap(), ocean.chunk(pos).unwrap());
        for local in Chunk::TILES.tiles() {
            let noise = hills.terrain().height_noise(pos.origin() + local);
            assert_eq!(land.height(local).steps(), ((noise + 1.0) * 2.5).floor() as i32);
            assert_eq!(water.height(local).steps(), 0);
            assert!(!water.is_walkable(Floor::STREET, local));
            seen.insert(land.height(local).steps());
        }
    }
    assert!(seen.is_superset(&BTreeSet::from([0, 1, 2, 3, 4])), "{seen:?}");
}

#[test]
fn the_noise_joins_at_the_seam_of_any_size() {
    for side in [4, 37, 200] {
        let (world, last) = (seeded(11, side), side * 32 - 1);
        let noise = |x, y| world.terrain().height_noise(TilePos::new(x, y));
        let steepest = |x: i32| {
            (0..=last)
                .map(|y| (noise(x, y) - noise(x + 1, y)).abs().max((noise(y, x) - noise(y, x + 1)).abs()))
                .fold(0.0, f64::max)
        };
        assert!(steepest(last) < 0.15, "a step of {} at the seam of {side}", steepest(last));
    }
}

#[test]
fn neighbouring_chunks_agree_on_the_tiles_that_both_see() {
    let world = with_kinds(seeded(5, 6), &[("ocean", [5, 0, 1, 3]), ("hills", [0, 0, 1, 6]), ("road", [4, 1, 4, 1])]);
    for pos in world.size().tiles().rect().chunks() {
        let (west, east) = (world.chunk(pos).unwrap(), world.chunk(pos.offset(1, 0)).unwrap());
        for local in rect(0, 0, 4, 32).tiles() {
            let seen = |chunk: &Chunk, at| {
                (
                    chunk.height(at),
                    ["ground", "object"].map(|layer| chunk.tile(Floor::STREET, layer, at).map(|tile| tile.key.clone())),
                )
            };
            assert_eq!(seen(&west, local.offset(32, 0)), seen(&east, local), "at {local} east of {pos}");
        }
    }
    assert_eq!(
        contents(&world.chunk(ChunkPos::new(-1, 7)).unwrap()),
        contents(&world.chunk(ChunkPos::new(5, 1)).unwrap())
    );
}

#[test]
fn natural_kinds_meet_along_an_irregular_edge() {
    let world = with_kinds(seeded(2, 8), &[("ocean", [0, 0, 4, 8]), ("plains", [4, 0, 4, 8])]);
    let coast = |y| (112..144).find(|&x| !tile(&world, 0, "ground", (x, y)).contains("water")).unwrap();
    let columns: BTreeSet<_> = (0..256).step_by(16).map(|y| coast(y + 5)).collect();
    assert!(columns.len() >= 5, "the coast lies only at {columns:?}");
}

#[test]
fn roads_join_their_neighbours_across_the_seam_and_bridge_water() {
    let world = with_kinds(seeded(2, 8), &[("plains", [0, 0, 4, 8]), ("ocean", [4, 0, 4, 8]), ("road", [6, 2, 3, 1])]);
    for x in [240, 255, 0, 16] {
        assert_eq!(tile(&world, 0, "ground", (x, 81)), "asphalt");
    }
    assert_eq!(
        [
            tile(&world, 0, "marking", (255, 80)),
            tile(&world, 0, "ground", (224, 84)),
            tile(&world, 0, "ground", (16, 84))
        ],
        ["road_line", "bridge", "pavement"]
    );
    assert_ne!(tile(&world, 0, "ground", (30, 81)), "asphalt");
    assert_eq!(height(&world, (224, 81)), 0);
}

#[test]
fn a_new_world_starts_on_dry_land() {
    for seed in 0..16 {
        let world = seeded(seed, 200);
        assert!(!tile(&world, 0, "ground", world.header().start.into()).contains("water"), "seed {seed}");
    }
}
