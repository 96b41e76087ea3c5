//! What a server would send an observer.

use super::playing;
use crate::runtime::{PlayerId, Session, Snapshot};
use crate::scene::{DepthRules, Mode, Tier};
use crate::world::TilePos;

const BLOCK: &str = r#"
    Prefab(name: "Block", size: (9, 7), roof: "roof_slate"), Room(area: (0, 0, 9, 7)), Repeat(3),
    Floor(0), Paint(tile: "bed", shape: Cells([(2, 2)])), Entity(type: "person", at: Cells([(4, 4)])), Close,
    Place(prefab: "Block", at: (-4, 0)), Entity(type: "car", at: Cells([(0, 12)])), Paint(tile: "crate", shape: Cells([(2, 12)]))"#;

fn from_the_air(session: &mut Session, player: PlayerId, altitude: f32) -> Snapshot {
    session.fly(player, TilePos::new(0, 10).centre(), altitude).unwrap();
    session.snapshot(player, 16).unwrap()
}

/// The floors on which a tile or an entity is sent.
fn floors_with(snapshot: &Snapshot, name: &str) -> Vec<i32> {
    let holds = |seen: &&crate::runtime::FloorSnapshot| {
        let mut tiles = seen.tiles.iter().flat_map(|tile| &tile.layers).filter_map(|(_, cell)| cell.key());
        tiles.any(|key| key.as_str() == name) || seen.entities.iter().any(|entity| entity.type_key.as_str() == name)
    };
    snapshot.floors.iter().filter(holds).map(|seen| seen.floor.number()).collect()
}

#[test]
fn on_foot_it_has_the_interior_and_two_floors_each_way() {
    let (session, player) = playing(BLOCK, (0, 3));
    let snapshot = session.snapshot(player, 16).unwrap();
    assert_eq!((snapshot.is_airborne, snapshot.mode), (false, Mode::Ground));
    assert_eq!(snapshot.floors.iter().map(|seen| seen.floor.number()).collect::<Vec<_>>(), [-2, -1, 0, 1, 2]);
    assert_eq!(["bed", "person", "car"].map(|name| floors_with(&snapshot, name)), [[0]; 3]);
}

#[test]
fn from_the_air_it_has_the_previews_floors_and_tiers_and_never_an_interior() {
    let (mut session, player) = playing(BLOCK, (0, 10));
    session.call_taxi(player).unwrap();
    for altitude in [0.5, 2.0, 4.5, 5.9, 8.0, 10.0] {
        let snapshot = from_the_air(&mut session, player, altitude);
        let plan = DepthRules(session.planet().settings()).plan(&session.view(player).unwrap());
        assert!(
            snapshot
                .floors
                .iter()
                .rev()
                .map(|seen| (seen.floor, seen.tier))
                .eq(plan.floors.iter().map(|seen| (seen.floor, seen.tier)))
        );
        assert!(snapshot.is_airborne && snapshot.floors.len() == altitude.ceil() as usize);
        assert!(
            ["bed", "floor_wood", "person"].iter().all(|name| floors_with(&snapshot, name).is_empty()),
            "{altitude}"
        );
        let street = snapshot.floors[0].tier;
        assert_eq!(
            ["crate", "car", "pavement", "roof_slate"].map(|name| !floors_with(&snapshot, name).is_empty()),
            [street == Tier::Full, street != Tier::Minimal, street != Tier::Minimal, altitude > 4.0 && altitude < 10.0],
            "{altitude}"
        );
        let block = snapshot.footprints.iter().find(|footprint| footprint.floors.number() == 4).unwrap();
        let slate = session.planet().catalog().tile_by_key("roof_slate").unwrap().colour;
        assert_eq!((block.at, block.size, block.colour), ((-4, 0).into(), (9, 7).into(), slate));
        assert_eq!(serde_json::from_str::<Snapshot>(&serde_json::to_string(&snapshot).unwrap()).unwrap(), snapshot);
    }
    let map = from_the_air(&mut session, player, 20.0);
    assert!(
        map.mode == Mode::Map && map.floors.is_empty() && map.overmap.iter().any(|(_, kind)| kind.as_str() == "paved")
    );
    assert_eq!(from_the_air(&mut session, player, 40.0).mode, Mode::Sky);
}
