//! Footprints block walking, and a game gets the collision shapes.

use serde_json::json;

use super::{TILES, with_sheet, with_tiles};
use crate::edit::history::transcript::Syntax;
use crate::runtime::{Place, Route, Session, Space};
use crate::suite::support::{bundled, floor, key, rect, run_script, scripted};
use crate::world::{Cell, CollisionShape, Spot, TilePos};

#[test]
fn a_tree_blocks_at_its_trunk_and_a_footprint_reaches_across_chunks() {
    let (shell, _) = with_tiles(
        r#"Paint(tile: "tree", shape: Cells([(31, 5)])), Paint(tile: "hall", shape: Cells([(-8, -8)]), turn: "r90")"#,
    );
    let blocked = |area: &str| {
        let report = shell.json(&format!("inspect p {area}"));
        let blocked = report["tiles"].as_array().unwrap().iter().filter(|tile| tile["walkable"] == false);
        json!(Vec::from_iter(blocked.map(|tile| json!([tile["x"], tile["y"], tile["blocked_by"]["tile"]]))))
    };
    assert_eq!(blocked("--at 29,1 --size 6x6"), json!([[31, 5, "tree"], [32, 5, "tree"]]));
    assert_eq!(blocked("--at -8,-8 --size 16x16"), json!([[7, 376, "hall"], [376, 7, "hall"], [7, 7, "hall"]]));
    assert!(shell.run("inspect p --at 7,7").contains("blocked by hall at 376, 376"));
}

#[test]
fn a_game_that_plants_large_art_changes_routes_in_other_chunks() {
    let (_shell, world) = with_tiles("");
    let mut session = Session::new(&bundled(&world)).unwrap();
    let spot = |x, y| Spot::on_street(TilePos::new(x, y));
    session.add_player(Place::on_planet(spot(38, 25))).unwrap();
    let passes = |session: &mut Session| {
        let route = session.route(Space::Planet, spot(38, 25), spot(40, 25)).unwrap();
        let is_walkable = session.chunk(Space::Planet, (1, 0).into()).unwrap().is_walkable(floor(0), (7, 25).into());
        [is_walkable, matches!(route, Route::Found(way) if way.contains(&spot(39, 25)))]
    };
    assert_eq!(passes(&mut session), [true; 2]);
    session.set_tile(Place::on_planet(spot(24, 40)), "object", Cell::tile(key("hall"))).unwrap();
    assert_eq!(passes(&mut session), [false; 2]);
}

#[test]
fn the_checks_find_a_door_that_a_footprint_blocks() {
    let (shell, _) = with_tiles(r#"Room(area: (40, 20, 7, 5)), Door((43, 24))"#);
    let report = || String::from_utf8(shell.command("check p").output().unwrap().stdout).unwrap();
    assert!(!report().contains("no-way-in"));
    shell.apply("p", r#"Paint(tile: "hall", shape: Cells([(28, 39)]))"#);
    assert!(report().contains("no-way-in"), "{}", report());
}

#[test]
fn a_game_gets_each_shape_once_in_world_coordinates_turned_with_its_tile() {
    let (_shell, world) = with_tiles(
        r#"EditTile(tile: "hall", collision: [Rectangle(112.0, 0.0, 144.0, 8.0)]),
           EditTile(tile: "own_71", layer: "object", collision: [Ellipse(0.0, 0.0, 8.0, 4.0), Polygon([(0.0, 0.0), (16.0, 0.0), (0.0, 8.0)])]),
           Paint(tile: "hall", shape: Cells([(-10, 20)])), Paint(tile: "own_71", shape: Cells([(3, 4)]), turn: "r90")"#,
    );
    let mut tiles = Session::new(&bundled(&world)).unwrap().tiles(Space::Planet).unwrap();
    let turned = [
        CollisionShape::Ellipse(3.75, 4.0, 0.25, 0.5),
        CollisionShape::Polygon(vec![(4.0, 4.0), (4.0, 5.0), (3.5, 4.0)]),
    ];
    let on_cell = tiles.chunk_at(TilePos::ZERO).unwrap().colliders_at(floor(0), (3, 4).into());
    assert_eq!(Vec::from_iter(on_cell.into_iter().map(|found| found.shape)), turned);
    let mut shapes =
        |area| Vec::from_iter(tiles.colliders_in(floor(0), area).unwrap().into_iter().map(|found| found.shape));
    let eaves = [CollisionShape::Rectangle(-3.0, 5.0, 9.0, 0.5)];
    assert_eq!(shapes(rect(-5, 5, 20, 1)), eaves);
    assert_eq!(shapes(rect(5, 5, 1, 1)), eaves);
    assert_eq!(shapes(rect(3, 4, 1, 1)), turned);
    assert_eq!(shapes(rect(6, 5, 5, 5)), []);
}

#[test]
fn large_art_that_cannot_work_is_refused_with_the_reason() {
    let (_shell, world) = with_tiles("");
    for (edit, words) in [
        (r#"AddLargeTile(tileset: "own", cell: (0, 0), size: (17, 2))"#, "at most 16×16"),
        (r#"AddLargeTile(tileset: "own", cell: (272, 0), size: (2, 2))"#, "outside own.png"),
        (r#"AddLargeTile(tileset: "own", cell: (256, 128), size: (2, 2))"#, "blank"),
        (r#"EditTile(tile: "tree", size: (32, 272))"#, "at most 16×16"),
        (r#"EditTile(tile: "tree", offset: (-2147483648, 0))"#, "at most 16 tiles"),
        (r#"EditTile(tile: "tree", footprint: [(2147483647, 0)])"#, "at most 16 tiles"),
        (r#"EditTile(tile: "tree", collision: [Polygon([(0.0, 0.0), (1.0, 1.0)])])"#, "corners"),
        (r#"EditTile(tile: "tree", collision: [Ellipse(0.0, 0.0, -1.0, 1.0)])"#, "above 0"),
        (r#"EditTile(tile: "tree", collision: [Rectangle(1e300, 0.0, 1e300, 1.0)])"#, "at most 16 tiles"),
    ] {
        let error = run_script(&world, &format!("[{edit}]"), Syntax::Ron).err().unwrap().to_string();
        assert!(error.contains(words), "{edit}: {error}");
    }
}

#[test]
fn cutting_a_sheet_again_carries_the_shapes_and_leaves_out_the_spacing() {
    let (shell, world) = with_sheet(&format!(
        r#"{TILES}, DeleteDefinition(what: Tile("tree")), EditTile(tile: "hall", size: (48, 32), offset: (0, 0),
           footprint: [(1, 1)], collision: [Rectangle(4.0, 8.0, 16.0, 2.0)]), Paint(tile: "hall", shape: Cells([(0, 0)]))"#
    ));
    let edit = r#"CutTileset(tileset: "own", tile_size: 8, spacing: 8)"#;
    let world = scripted(&world, edit);
    assert_eq!(world.catalog().tile_by_key("hall").unwrap().collision, [CollisionShape::Rectangle(2.0, 4.0, 8.0, 1.0)]);
    shell.apply("p", edit);
    shell.run("render p --region 0,0,3,2 --size 3x2 --out a.png");
    assert_eq!(super::rgb(shell.picture("a.png")[(2, 1)]), super::hall_colour(2, 1));
}

#[test]
fn a_rule_keeps_whole_footprints_clear_of_walls_water_and_each_other() {
    let (_shell, world) = with_tiles(
        r#"Paint(tile: "wall_brick", shape: Rect(-4, -20, 1, 40)), Paint(tile: "water", shape: Rect(5, -20, 1, 40)),
           AddRule(pattern: {"0,0": Is(["pavement"])}, tiles: ["tree"], layer: "object", chance: 0.5, seed: 1, avoids_objects: true)"#,
    );
    let is_pivot = |x, y| crate::suite::support::tile(&world, 0, "object", (x, y)) == "tree";
    let columns = Vec::from_iter((-6..8).map(|x| (x, Vec::from_iter((-8..8).filter(|&y| is_pivot(x, y))))));
    for pair in columns.windows(2) {
        let [(x, rows), (_, next)] = pair else { unreachable!() };
        assert_eq!(rows.is_empty(), [-5, -4, 4, 5].contains(x), "column {x}");
        assert!(rows.iter().all(|y| !next.contains(y)), "column {x}");
    }
}
