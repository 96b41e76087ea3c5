//! Steering a vessel, landing it and crashing it.

use glam::{DVec2, dvec2};

use super::sky::{AIRSHIP, aboard, after, named};
use super::{cell, place, playing};
use crate::runtime::{Condition, Craft, Event, GameError, Helm, Obstacle, Order, Session, SkyEvent, Space, Stance};
use crate::scene::{Massing, pose_at, pose_in};
use crate::suite::support::{bundled, paved, rect, scripted, tile};
use crate::world::{Floor, ObjectId, SkyPoint, TilePos, TileRect};

/// Four storeys, right under the airship.
const HOUSE: &str = r#"Prefab(name: "House", size: (9, 9)), Room(area: (0, 0, 9, 9)), Repeat(3), Close,
    Place(prefab: "House", at: (108, 108))"#;
/// Twelve storeys, from 40 tiles north of the airship's bow.
const TOWER: &str = r#"Prefab(name: "Tower", size: (9, 9)), Room(area: (0, 0, 9, 9)), Repeat(11), Close,
    Place(prefab: "Tower", at: (108, 42))"#;

fn flying(edits: &str) -> (Session, ObjectId) {
    let (session, _) = playing(&format!("{AIRSHIP}, {edits}"), (0, 0));
    let gull = named(&session, "Gull").0;
    (session, gull)
}

fn gull(session: &Session) -> Craft {
    named(session, "Gull").1
}

fn sky(events: &[SkyEvent]) -> Vec<Event> {
    events.iter().copied().map(Event::Sky).collect()
}

/// The tiles under the airship, with its bow to the north.
fn footprint(session: &Session) -> TileRect {
    rect(-10, -20, 21, 41).moved(TilePos::under(gull(session).position))
}

#[test]
fn the_helm_steers_throttles_climbs_and_sinks_but_never_to_the_ground() {
    let (mut session, id) = flying(r#"EditObject(object: "Gull", charge: 100.0)"#);
    let mut hold = |helm, seconds| {
        session.steer(id, helm).unwrap();
        assert_eq!(after(&mut session, seconds), []);
        gull(&session)
    };
    let turned = hold(Helm::new(0.0, 1.0, 0.0), 3.0);
    assert_eq!((turned.heading.round(), turned.position), (90.0, dvec2(112.0, 112.0)));
    let ahead = hold(Helm::new(0.5, 0.0, 1.0), 10.0);
    assert_eq!((ahead.velocity.round(), ahead.climb.round(), ahead.metres.round()), (dvec2(3.0, 0.0), 3.0, 89.0));
    assert_eq!((ahead.position.round(), ahead.charge.map(f64::round)), (dvec2(140.0, 112.0), Some(87.0)));
    let low = hold(Helm::new(-1.0, 0.0, -1.0), 40.0);
    assert_eq!((low.velocity.round(), low.metres, low.condition), (dvec2(-6.0, 0.0), Helm::LOWEST, Condition::Flying));

    session.set_boost(id, true).unwrap();
    session.steer(id, Helm::new(1.0, 0.0, 0.0)).unwrap();
    after(&mut session, 10.0);
    assert_eq!((gull(&session).velocity.x.round(), gull(&session).gas.round()), (12.0, 110.0));
    for lever in [1.5, f64::NAN] {
        assert!(matches!(session.steer(id, Helm::new(0.0, lever, 0.0)), Err(GameError::Refused(_))));
    }
}

#[test]
fn a_tower_stops_the_helm_and_the_autopilot_climbs_over_it() {
    let (mut session, id) = flying(&format!(r#"{TOWER}, EditObject(object: "Gull", at: (3.5, 3.5, 10.0))"#));
    session.steer(id, Helm::new(1.0, 0.0, 0.0)).unwrap();
    assert_eq!(after(&mut session, 20.0), sky(&[SkyEvent::Obstructed(id)]));
    assert_eq!((gull(&session).position.y.round(), gull(&session).metres), (71.0, 10.0));

    session.order(id, Order::Land(dvec2(112.5, 0.5))).unwrap();
    let mut over_the_tower = Vec::new();
    while !gull(&session).is_on_the_ground() && session.clock() < 100.0 {
        session.advance(0.25).unwrap();
        over_the_tower.extend(footprint(&session).contains((112, 46).into()).then(|| gull(&session).metres));
    }
    assert!(!over_the_tower.is_empty() && over_the_tower.iter().all(|&metres| metres > 30.0), "{over_the_tower:?}");
    assert_eq!((gull(&session).condition, gull(&session).position), (Condition::Landed, dvec2(112.5, 0.5)));
}

#[test]
fn a_site_says_what_is_in_the_way_and_no_order_lands_a_vessel_there() {
    for (edits, at, obstacle) in [
        (HOUSE, (112, 112), Obstacle::Building),
        (r#"RoadPath(points: [(60, 112), (160, 112)], style: "lane")"#, (112, 112), Obstacle::Road),
        ("Road(through: [(60, 112), (160, 112)])", (112, 112), Obstacle::Road),
        (r#"Overmap(kind: "road", shape: Rect(0, 3, 12, 1))"#, (105, 110), Obstacle::Road),
        (r#"Object(name: "Hut", at: (4.5, 3.5, 0.0))"#, (112, 112), Obstacle::Vessel),
        (r#"Paint(tile: "water", shape: Cells([(102, 92)]))"#, (102, 92), Obstacle::Water),
        (r#"Paint(tile: "cable", shape: Cells([(122, 132)]))"#, (122, 132), Obstacle::Conduit),
        (r#"Paint(tile: "fence", shape: Cells([(110, 110)]))"#, (110, 110), Obstacle::Clutter),
        (r#"Entity(type: "car", at: Cells([(110, 110)]))"#, (110, 110), Obstacle::Clutter),
        (
            r#"Poi(name: "Orchard", area: (96, 96, 32, 32)), Paint(tile: "tree_oak", shape: Cells([(14, 14)])), Close"#,
            (110, 110),
            Obstacle::Clutter,
        ),
        (r#"Paint(tile: "tree_oak", shape: Cells([(112, 132)]))"#, (112, 132), Obstacle::BlockedExit),
    ] {
        let (mut session, id) = flying(edits);
        let below = gull(&session).position;
        let site = session.landing_site(id, below).unwrap();
        assert_eq!((site.area, site.objection()), (rect(102, 92, 21, 41), Some(obstacle)), "{edits}");
        assert!(site.obstacles.contains(&(at.into(), obstacle)), "{edits}");
        let refusal = Err(GameError::Refused(format!("It cannot land there: {obstacle}")));
        assert_eq!(session.land_here(id), refusal);
        assert_eq!(session.order(id, Order::FlyTo(SkyPoint::over(below, 0.0))), refusal);

        let middle = session.land(id).unwrap();
        assert_eq!(after(&mut session, 60.0), sky(&[SkyEvent::Landed(id)]), "{edits}");
        assert!(footprint(&session).centre() == middle && middle != TilePos::under(below), "{edits}");
        assert_eq!(session.landing_site(id, middle.centre()).unwrap().obstacles, []);
    }
}

#[test]
fn a_vessel_turns_north_before_it_touches_down_and_gives_up_if_the_site_is_spoilt() {
    let (mut session, id) = flying("");
    session.steer(id, Helm::new(0.0, 1.0, -1.0)).unwrap();
    after(&mut session, 17.0);
    session.land_here(id).unwrap();
    after(&mut session, 4.0);
    assert_eq!((gull(&session).heading.round(), gull(&session).metres.round()), (30.0, 10.0));
    after(&mut session, 2.0);
    session.set_tile(place(110, 110), "ground", cell("water")).unwrap();
    assert_eq!(after(&mut session, 20.0), sky(&[SkyEvent::WavedOff(id)]));

    session.set_tiles(Space::Planet, "ground", [(place(110, 110).spot, None)]).unwrap();
    let bystander = session.add_player(place(104, 110)).unwrap();
    session.land_here(id).unwrap();
    assert_eq!(after(&mut session, 20.0), sky(&[SkyEvent::Landed(id)]));
    assert_ne!(session.stance(bystander), Ok(Stance::OnFoot(place(104, 110))), "left inside the hull's wall");
    session.steer(id, Helm::new(1.0, 1.0, -1.0)).unwrap();
    assert_eq!(after(&mut session, 5.0), []);
    session.steer(id, Helm::new(0.0, 0.0, 1.0)).unwrap();
    assert_eq!(after(&mut session, 5.0), sky(&[SkyEvent::TookOff(id)]));
}

#[test]
fn a_crash_leaves_a_wreck_beside_the_house_and_the_road_and_a_save_keeps_it() {
    for (lift, metres) in [("Gas", 60.0), ("Repulsors", 60.0), ("Repulsors", 12.0)] {
        let town = format!(
            r#"{AIRSHIP}, {HOUSE}, Road(through: [(20, 130), (220, 130)]),
            EditObject(object: "Gull", lifted_by: {lift})"#
        );
        let bundle = bundled(&scripted(&paved(), &town));
        let mut session = Session::new(&bundle).unwrap();
        let (player, id) = aboard(&mut session);
        session.order(id, Order::FlyTo(SkyPoint(3.5, 3.5, metres))).unwrap();
        after(&mut session, 20.0);
        session.set_power(id, false).unwrap();
        after(&mut session, 0.5);
        let mut resumed = Session::load(&bundle, "falling", &session.save()).unwrap();
        while !gull(&session).is_on_the_ground() {
            let before = gull(&session);
            session.advance(0.1).unwrap();
            assert!(gull(&session).position.distance(before.position) < 2.0 && session.clock() < 100.0, "{lift}");
        }
        assert_eq!(after(&mut resumed, 60.0), sky(&[SkyEvent::Crashed(id)]));

        let area = footprint(&session);
        assert!(!area.intersects(rect(108, 108, 9, 9)) && !area.intersects(rect(20, 127, 200, 7)), "{area:?}");
        let cells = |session: &Session| {
            let mut tiles = session.tiles(Space::Planet).unwrap();
            Vec::from_iter(area.tiles().map(|at| {
                let chunk = tiles.chunk_at(at).unwrap();
                let key = |floor, layer| chunk.tile(floor, layer, at.local()).map(|tile| tile.key.to_string());
                [(0, "ground"), (0, "object"), (2, "ground")].map(|(deck, layer)| key(Floor::level(deck), layer))
            }))
        };
        let wreck = cells(&session);
        let count = |column: usize, key: &str| wreck.iter().filter(|cell| cell[column].as_deref() == Some(key)).count();
        assert!(count(0, "scorched") > 200 && count(1, "debris") > 30 && count(0, "floor_metal") > 40);
        assert!(wreck.iter().filter(|cell| cell[2].is_some()).count() < 100, "the top deck is whole");
        assert!(cells(&resumed) == wreck && cells(&Session::load(&bundle, "wreck", &session.save()).unwrap()) == wreck);

        let Ok(Stance::OnFoot(thrown)) = session.stance(player) else { panic!("not on foot") };
        let chunk = session.planet().chunk(thrown.spot.at.chunk()).unwrap();
        let local = thrown.spot.at.local();
        assert!(chunk.is_walkable(thrown.spot.floor, local) && Massing::of(&chunk).skyline(local) == Floor::STREET);
        assert_eq!(session.take_off(id), Err(GameError::Refused("It is a wreck".into())));
        assert_eq!(tile(session.planet(), 3, "ground", (112, 112)), "floor_wood");
    }
}

#[test]
fn traffic_turns_back_at_a_landed_vessel_without_a_jump() {
    let (mut session, id) = flying(
        r#"Entity(type: "car", at: Cells([(60, 110)]), properties: {"route": Route([(100, 0, 0.0), (100, 4, 0.0), (0, 4, 0.0)])}),
        Entity(type: "person", at: Cells([(104, 100)]), properties: {"route": Route([(2, 0, 0.0)])})"#,
    );
    session.land_here(id).unwrap();
    assert_eq!(after(&mut session, 30.0), sky(&[SkyEvent::Landed(id)]));
    let (planet, hull) = (session.planet(), footprint(&session));
    let outside = planet.entities_in(rect(0, 0, 200, 200)).unwrap().into_iter().filter(|placed| placed.path.is_empty());
    let mut reaches = Vec::new();
    for placed in outside {
        let known = planet.catalog().entity_type(placed.entity.type_key.as_str()).unwrap();
        let clocks = (600..2000).map(|step| f64::from(step) / 20.0);
        assert!(clocks.clone().any(|clock| hull.contains(TilePos::under(pose_at(&placed, known, clock).position))));
        let track = Vec::from_iter(clocks.map(|clock| pose_in(planet, &placed, known, clock).position));
        assert!(track.iter().all(|&point| !hull.grown(1).contains(TilePos::under(point))));
        assert!(track.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.36));
        reaches.push(track.iter().copied().fold(DVec2::ZERO, DVec2::max).x.round());
        if placed.entity.type_key.as_str() == "car" {
            assert!(track[0].distance(pose_at(&placed, known, 30.0).position) < 1e-6);
        }
    }
    assert_eq!(reaches, [100.0, 100.0]);
    let onlooker = session.add_player(place(90, 110)).unwrap();
    for _ in 0..20 {
        session.advance(1.0).unwrap();
        let seen = session.snapshot(onlooker, 40).unwrap().floors.into_iter().flat_map(|floor| floor.entities);
        let people =
            Vec::from_iter(seen.filter(|entity| entity.type_key.as_str() == "person" && entity.key.path.is_empty()));
        assert_eq!(Vec::from_iter(people.iter().map(|person| person.position.x)), [100.0]);
    }
}
