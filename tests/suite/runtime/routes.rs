//! Routes, against a plain breadth-first search.

use std::collections::{BTreeMap, HashMap, VecDeque};

use proptest::prelude::*;
use serde_json::json;

use super::{place, playing, spot};
use crate::project::Project;
use crate::runtime::{Route, Router, Space};
use crate::suite::support::{Shell, paved, scripted, seeded, seeded_cases};
use crate::world::{Cell, Chunk, ChunkPos, Spot, World};

const TOWER: &str = r#"
    Prefab(name: "Tower", size: (9, 9)), Room(area: (0, 0, 9, 9)), Repeat(2), Stairs(at: (2, 2)), Floor(0), Door((4, 8)), Close,
    Place(prefab: "Tower", at: (-4, -4)),"#;

/// The rules of walking, read straight from the tiles.
struct Plain<'a>(&'a World, BTreeMap<ChunkPos, Chunk>);

impl Plain<'_> {
    fn chunk(&self, spot: Spot) -> &Chunk {
        &self.1[&spot.at.chunk()]
    }

    fn can_stand(&self, spot: Spot) -> bool {
        self.chunk(spot).is_walkable(spot.floor, spot.at.local())
    }

    fn moves(&self, from: Spot) -> Vec<Spot> {
        let height = |spot: Spot| self.chunk(spot).height(spot.at.local()).steps();
        let has_stairs = |spot: Spot| {
            self.chunk(spot)
                .tile(spot.floor, "object", spot.at.local())
                .is_some_and(|tile| tile.key.as_str() == "stairs")
        };
        let beside = from.beside().map(|to| Spot { at: self.0.size().wrap(to.at), ..to });
        let level = beside.into_iter().filter(|&to| to.floor.number() != 0 || (height(from) - height(to)).abs() <= 1);
        let climbs = [-1, 1]
            .into_iter()
            .filter_map(|floors| from.raised(floors))
            .filter(|&to| has_stairs(from) && has_stairs(to));
        level.chain(climbs).filter(|&to| self.can_stand(to)).collect()
    }

    fn distances(&self, from: Spot) -> HashMap<Spot, usize> {
        let mut found: HashMap<_, _> = self.can_stand(from).then_some((from, 0)).into_iter().collect();
        let mut waiting: VecDeque<_> = found.clone().into_iter().collect();
        while let Some((spot, steps)) = waiting.pop_front() {
            for to in self.moves(spot) {
                found.entry(to).or_insert_with(|| {
                    waiting.push_back((to, steps + 1));
                    steps + 1
                });
            }
        }
        found
    }
}

proptest! {
    #![proptest_config(seeded_cases(16))]

    #[test]
    fn a_route_is_legal_and_exists_exactly_when_plain_search_finds_one(
        seed in 0..1000u64,
        obstacles in prop::collection::vec((0..4usize, 0..192, 0..192, 3..90, 3..90), 4..14),
        ends in prop::collection::vec(prop_oneof![4 => (0..192, 0..192, 0..1), 1 => (0..3, 0..3, 0..3)], 24),
    ) {
        let obstacle = |&(sort, x, y, width, height): &(usize, i32, i32, i32, i32)| match sort {
            0 => format!(r#"Paint(tile: "fence", shape: Outline({x}, {y}, {width}, {height})),"#),
            1 => format!(r#"Paint(tile: "water", shape: Rect({x}, {y}, 2, {})),"#, 2 * height),
            2 => format!("Level(height: 5, shape: Rect({x}, {y}, {width}, 9)),"),
            _ => format!(r#"Scatter(tiles: [("boulder", 1)], shape: Rect({x}, {y}, {width}, {height}), share: 0.35),"#),
        };
        let land = r#"Overmap(kind: "plains", shape: Rect(0, 0, 6, 6)), Overmap(kind: "hills", shape: Rect(2, 1, 3, 3)),"#;
        fastrand::seed(seed);
        let world = scripted(&seeded(seed, 6), &format!("{land}{}{TOWER}", obstacles.iter().map(obstacle).collect::<String>()));
        let plain = Plain(&world, world.size().tiles().rect().chunks().map(|pos| (pos, world.chunk(pos).unwrap())).collect());
        let (mut router, ends) = (Router::new(&world), ends.iter().map(|&(x, y, floor)| spot(x, y, floor)).collect::<Vec<_>>());
        for &from in &ends[..3] {
            let distances = plain.distances(from);
            for &to in &ends {
                match router.route(from, to).unwrap() {
                    Route::Found(steps) => {
                        prop_assert_eq!((steps[0], steps[steps.len() - 1]), (from, to));
                        prop_assert!(steps.windows(2).all(|pair| plain.moves(pair[0]).contains(&pair[1])));
                        prop_assert!(steps.len() > distances[&to]);
                    }
                    answer => prop_assert_eq!((answer, distances.get(&to)), (Route::None, None)),
                }
            }
        }
    }
}

#[test]
fn a_route_follows_what_the_game_changes() {
    let (mut session, _) = playing(r#"Paint(tile: "fence", shape: Outline(100, 100, 60, 60))"#, (0, 0));
    let route =
        |session: &mut crate::runtime::Session| session.route(Space::Planet, spot(0, 0, 0), spot(130, 130, 0)).unwrap();
    assert_eq!(route(&mut session), Route::None);
    session.set_tile(place(100, 128), "wall", Cell::Clear).unwrap();
    assert!(matches!(route(&mut session), Route::Found(steps) if steps.contains(&spot(100, 128, 0))));
    session.set_route_limit(2);
    assert_eq!(route(&mut session), Route::LimitReached);
}

#[test]
fn the_command_prints_a_route_over_the_seam_and_up_the_stairs_or_says_why_there_is_none() {
    let shell = Shell::new();
    let yard = r#"Paint(tile: "fence", shape: Outline(100, 100, 9, 9))"#;
    Project::create(&shell.path("p"), &scripted(&paved(), &format!("{TOWER}{yard}"))).unwrap();
    shell.run("export p --out p.skyworld");
    assert_eq!(shell.json("route p --from -1,20 --to 1,20")["steps"], json!([[383, 20, 0], [0, 20, 0], [1, 20, 0]]));
    let upstairs = shell.run("route p.skyworld --from 0,6 --to 0,0,2");
    assert!(
        upstairs.starts_with("0,6,0\n0,5,0\n0,4,0\n") && upstairs.contains("382,382,0\n382,382,1\n382,382,2\n"),
        "{upstairs}"
    );
    assert_eq!(upstairs.lines().count(), 17);
    shell.fails("route p --from 0,6 --to 104,104 --json", 1, &["no route"]);
    shell.fails("route p --from 0,6 --to 100,100", 1, &["nobody can stand on 100, 100"]);
    shell.fails("route p --from 0,6 --to 200,200 --limit 2", 1, &["search limit reached"]);
    shell.fails("route p --from 0,6,99 --to 2,2", 2, &["--from"]);
}
