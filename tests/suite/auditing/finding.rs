//! Each rule finds the fault that is planted for it, once, and nothing in what is sound.

use super::{CROWD, HOLE, HOUSE, audit, run, world};
use crate::audit::{Audit, Auditor};
use crate::check;
use crate::project::template::{Choices, Template};
use crate::suite::support::{rect, scripted};
use crate::world::{TileRect, World};

const CLUTTER: &str =
    r#"Paint(tile: "snow", shape: Rect(96, 96, 48, 48)), Paint(tile: "bush", shape: Rect(100, 100, 40, 40)),"#;
const ZONE: &str = r#"Entity(type: "zone", name: "Palace", at: Cells([(100, 100)]), size: (71, 9), properties: {"use": Choice("no fly")}),"#;

fn messages(audit: &Audit) -> Vec<String> {
    let described = |finding: &crate::audit::Finding| {
        format!("{} {} {} {}", finding.rule.name(), finding.object, finding.message, finding.flags(&finding.view))
    };
    audit.findings.iter().filter(|finding| finding.waiver.is_none()).map(described).collect()
}

#[track_caller]
fn expect(edits: &str, rule: &str, words: &str, within: TileRect) {
    let world = world(edits);
    let audit = audit(&world);
    let [finding] = &audit.findings[..] else { panic!("{edits}: {:#?}", messages(&audit)) };
    let is_there = world.size().overlaps(TileRect::single(finding.tile()), within);
    assert!(
        finding.rule.name() == rule && finding.message.contains(words) && is_there,
        "{edits}: {:?}",
        messages(&audit)
    );
    let waived = scripted(&world, &format!("Waive(rule: {rule:?}, object: {:?})", finding.object));
    assert!(super::audit(&waived).findings[0].waiver.is_some(), "{edits}");
}

#[track_caller]
fn expect_nothing(world: &World) {
    assert_eq!(messages(&audit(world)), [""; 0]);
}

#[test]
fn a_crowd_is_one_finding_that_blames_the_people() {
    expect(CROWD, "over-budget", "Person", rect(100, 100, 40, 40));
    let across_the_seam = audit(&world(r#"Entity(type: "person", at: Rect(-20, -20, 40, 40))"#));
    let [finding] = &across_the_seam.findings[..] else { panic!("{:#?}", messages(&across_the_seam)) };
    assert!(finding.areas.len() > 1 && finding.view.altitude == 2.5, "the sprites have not begun to fade");
    assert!(finding.message.contains("At altitude 2.99 it reaches"), "{}", finding.message);
    assert!(finding.blame[0].cause == "sprites" && finding.blame[0].count > 600, "{:?}", finding.blame);
}

#[test]
fn a_view_between_the_swept_places_is_found_and_shown_before_its_fade() {
    // Only a camera near 128, 128 takes in both queues, and only from just under the tier's boundary.
    let queues = r#"Settings(costs: (sprite_us: 25.0)), Entity(type: "person", at: Rect(108, 118, 1, 21)),
        Entity(type: "person", at: Rect(147, 118, 1, 21))"#;
    let audit = audit(&world(queues));
    let [finding] = &audit.findings[..] else { panic!("{:#?}", messages(&audit)) };
    assert!(rect(126, 125, 5, 7).contains(finding.tile()) && finding.blame[0].count >= 38, "{:?}", messages(&audit));
    assert_eq!((finding.view.altitude, finding.second_view.as_ref().map(|view| view.altitude)), (2.99, Some(2.5)));
}

#[test]
fn waiving_a_crowd_does_not_waive_the_traffic_beside_it() {
    let crowd = world(CROWD);
    let waiver = format!(r#"Waive(rule: "over-budget", object: {:?})"#, audit(&crowd).findings[0].object);
    let jammed = audit(&scripted(&crowd, &format!(r#"{waiver}, Entity(type: "car", at: Rect(140, 110, 60, 20))"#)));
    assert!(matches!(&messages(&jammed)[..], [only] if only.contains("entities/car@")), "{:?}", messages(&jammed));
}

#[test]
fn each_target_has_its_own_screen_and_limit_and_lamps_count_at_night() {
    let targets = r#"Settings(targets: {"desktop": (screen: (1920, 1080), limit_ms: 5.0), "watch": (screen: (320, 200), limit_ms: 3.0),
        "handheld": (screen: (1280, 800), limit_ms: 2.5)})"#;
    expect(&format!("{CROWD} {targets}"), "over-budget", "on handheld", rect(100, 100, 40, 40));
    let lamps = r#"Settings(costs: (light_us: 20.0)), Paint(tile: "lamp", shape: Every(4, 4, (100, 100, 40, 40)))"#;
    expect(lamps, "over-budget", "at night", rect(60, 80, 120, 80));
}

#[test]
fn the_sweep_takes_both_sides_of_each_boundary() {
    let world = world(&format!("{HOLE} Settings(depth: (ceiling: 4, reduced_from: 1.3, minimal_from: 3.5))"));
    let wanted = [0.5, 1.0, 1.29, 1.3, 2.0, 2.29, 2.3, 3.0, 3.29, 3.3, 3.49, 3.5, 4.0];
    let found = audit(&world).heat.altitudes().to_vec();
    assert!(found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.011), "{found:?}");
}

#[test]
fn what_a_tier_drops_or_recolours_pops_unless_it_is_a_landmark() {
    expect(CLUTTER, "pop", "the reduced tier of floor 0 drops Bush", rect(100, 100, 40, 40));
    expect_nothing(&world(&format!(
        r#"{CLUTTER} EditTile(tile: "bush", landmark: true), Settings(costs: (object_us: 0.1))"#
    )));
    let wrong_colour =
        r##"Paint(tile: "lawn", shape: Rect(96, 96, 48, 48)), EditTile(tile: "lawn", colour: "#ff00ff")"##;
    expect(
        wrong_colour,
        "pop",
        "between altitudes 5.5 and 6, where the minimal tier of floor 0 draws Lawn",
        rect(96, 96, 48, 48),
    );
}

#[test]
fn a_quick_zoom_is_no_pop() {
    // A ground of stripes changes everywhere with the zoom.
    let stripes = r#"Paint(tile: "snow", shape: Rect(96, 96, 64, 64)), Paint(tile: "asphalt", shape: Every(2, 1, (96, 96, 64, 64))),
        Settings(depth: (ceiling: 4, ground_zoom: 8.0, ceiling_zoom: 1.0), costs: (object_us: 0.0)),"#;
    // The bushes are suspected, and drawn, but are painted so faintly that too little changes.
    let faint = r#"Paint(tile: "bush", shape: Rect(96, 96, 64, 64)), EditLayer(layer: "object", opacity: 0.28)"#;
    expect_nothing(&world(&format!("{stripes} {faint}")));
}

#[test]
fn holes_and_exposed_rooms_are_found_once_for_all_instances() {
    expect_nothing(&world(&format!("{HOUSE} Repeat(2), Room(area: (0, 6, 9, 3), kind: Setback)")));
    let either_house = rect(-4, -4, 73, 41);
    for (edits, rule, words) in [
        ("NoRoof(Rect(3, 3, 2, 2))", "hole", "House: the roof over floor 0 has a hole (8 tiles"),
        (
            "Repeat(2), NoRoof(Rect(1, 1, 7, 7))",
            "exposed-room",
            "a room on floor 2 shows from the air, as it has no roof",
        ),
        (r#"Erase(shape: Rect(0, 2, 1, 2), layer: "wall")"#, "exposed-room", "where it has no wall"),
    ] {
        expect(&format!("{HOUSE} {edits}"), rule, words, either_house);
    }
    expect(HOLE, "hole", "the ground has a hole (12 tiles", rect(222, 40, 4, 3));
    expect(r#"Paint(tile: "sky", shape: Every(3, 3, (-9, 50, 19, 4)))"#, "hole", "(14 tiles", rect(-9, 50, 19, 4));
}

#[test]
fn the_emptiness_round_a_blank_worlds_island_is_no_hole() {
    let blank =
        Template::Blank.make(Choices { size: (8, 8).try_into().ok(), seed: Some(1), ..Choices::default() }).unwrap();
    let sheet = crate::suite::support::frozen("project/tilesets/plain.png");
    let island = scripted(
        &blank,
        &format!(
            r#"AddTileset(file: {sheet:?}, name: "Own", tile_size: 8), Paint(tile: "own_1", shape: Rect(20, 20, 30, 30), layer: "ground")"#
        ),
    );
    expect_nothing(&island);
    let holed = audit(&scripted(&island, r#"Erase(shape: Rect(30, 30, 4, 4), layer: "ground")"#));
    assert!(matches!(&messages(&holed)[..], [only] if only.contains("(16 tiles")), "{:?}", messages(&holed));
}

#[test]
fn water_must_be_level_but_a_river_may_fall() {
    let lake = r#"Paint(tile: "water", shape: Rect(20, 20, 50, 20)),"#;
    expect_nothing(&world(lake));
    let raised = format!("{lake} Level(height: 4, shape: Rect(28, 24, 10, 5))");
    expect(&raised, "uneven-water", "heights from 2 to 4", rect(27, 23, 12, 7));
    assert!(check::run(&scripted(&world(&raised), r#"Fix(rule: "uneven-water")"#)).is_empty());
    let sea = r#"Overmap(kind: "ocean", shape: Rect(2, 2, 6, 6)), Poi(name: "Reef", area: (128, 128, 32, 32), height: 0),
        Level(height: 2, shape: Rect(0, 0, 32, 32))"#;
    expect(sea, "uneven-water", "The water in Reef", rect(127, 127, 34, 34));

    let river = world(
        r#"Level(height: 5, shape: Rect(0, 90, 60, 20)), RoadPath(points: [(20, 100), (120, 100)], style: "river")"#,
    );
    let levels = [25, 110].map(|x| crate::suite::support::height(&river, (x, 100)));
    assert!(levels[0] > levels[1] && check::run(&river).is_empty(), "{levels:?}");
}

#[test]
fn a_pad_needs_clear_ground_under_a_sky_that_can_be_flown() {
    let pad = |floor: i32, x: i32, y: i32| {
        format!(r#"Floor({floor}), Entity(type: "pad", name: "Top", at: Cells([({x}, {y})]), size: (3, 3)),"#)
    };
    let hall = r#"Building(area: (90, 90, 9, 9), storeys: 1),"#;
    let deck = r#"Floor(2), Paint(tile: "deck", shape: Rect(88, 88, 13, 13)),"#;
    for sound in [pad(0, 94, 94), format!("{hall} {}", pad(1, 94, 94)), format!("{deck} {}", pad(0, 94, 94))] {
        expect_nothing(&world(&sound));
    }
    let no_fly = |(x, y, width, height)| {
        format!(
            r#"Entity(type: "zone", at: Cells([({x}, {y})]), size: ({width}, {height}), properties: {{"use": Choice("no fly")}}),"#
        )
    };
    let sides = [(94, 74, 45, 5), (94, 114, 45, 5), (74, 94, 5, 45), (114, 94, 5, 45)].map(no_fly);
    expect_nothing(&world(&format!("{} {}", sides[1..].concat(), pad(0, 94, 94))));
    let ring = r#"Paint(tile: "floor_wood", shape: Outline(89, 89, 11, 11)), Paint(tile: "wall_brick", shape: Outline(89, 89, 11, 11)),"#;
    for (edits, words) in [
        (format!("{hall} {}", pad(0, 94, 94)), "Top cannot be flown to: it is indoors"),
        (pad(-1, 94, 94), "underground"),
        (pad(3, 94, 94), "no ground or roof"),
        (format!(r#"Paint(tile: "crate", shape: Cells([(94, 94)])), {}"#, pad(0, 94, 94)), "blocked by Crate"),
        (format!("Settings(depth: (ceiling: 1)), {deck} {}", pad(2, 94, 94)), "above the flight ceiling of 1"),
        (format!("{ring} {deck} {}", pad(0, 94, 94)), "no way in from the side"),
        (format!("{ZONE} {}", pad(0, 94, 97)), "it lies in the no-fly zone Palace"),
        (format!("{} {}", sides.concat(), pad(0, 94, 94)), "no-fly zones close all round it"),
    ] {
        expect(&edits, "unreachable-pad", words, rect(94, 94, 1, 4));
    }
}

#[test]
fn a_path_or_a_route_must_keep_out_of_a_no_fly_zone() {
    let path = r#"FlightPath(name: "Tour", speed: 10.0, points: [(130, 60, 5.0), (130, 140, 5.0)]),"#;
    expect(
        &format!("{ZONE} {path}"),
        "no-fly-zone",
        "Tour enters the no-fly zone Palace after 3.6 s",
        rect(130, 95, 1, 2),
    );
    let past_the_entry = run(&mut Auditor::new(Some(rect(125, 100, 10, 3))), &world(&format!("{ZONE} {path}")));
    assert!(matches!(&messages(&past_the_entry)[..], [only] if only.contains("--overlay obstacles")));
    let ship = r#"Object(name: "Gull", at: (2.2, 1.0, 60.0), route: [(2.2, 6.0, 60.0)]),"#;
    expect(&format!("{ZONE} {ship}"), "no-fly-zone", "Gull enters", rect(69, 95, 3, 2));
    let across_the_seam = r#"Entity(type: "zone", at: Cells([(2, 50)]), size: (21, 5), properties: {"use": Choice("no fly")}),
        FlightPath(points: [(380, 20, 5.0), (380, 80, 5.0)])"#;
    expect(across_the_seam, "no-fly-zone", "a no-fly zone", rect(380, 47, 1, 2));
    for allowed in [
        r#"properties: {"active": Bool(false)}"#,
        r#"own: {"ceiling": Number(4.0)}"#,
        "polygon: [(65, 96), (136, 96), (65, 60)]",
    ] {
        let edits = format!(
            r#"{ZONE} FlightPath(points: [(130, 98, 5.0), (130, 140, 5.0)]), EditEntity(entity: "Palace", {allowed})"#
        );
        assert!(check::run(&world(&edits)).is_empty(), "{allowed}");
    }
}

#[test]
fn a_region_leaves_out_what_lies_elsewhere() {
    let world = world(&format!("{CROWD} {HOLE}"));
    let rules = |region| {
        Vec::from_iter(run(&mut Auditor::new(Some(region)), &world).findings.iter().map(|found| found.rule.name()))
    };
    assert_eq!(
        [rect(110, 110, 20, 20), rect(-170, 30, 20, 20), rect(300, 300, 9, 9)].map(rules),
        [vec!["over-budget"], vec!["hole"], vec![]]
    );
}

#[test]
fn after_an_edit_only_its_place_is_redone_and_the_findings_are_those_of_a_fresh_audit() {
    let mut world = world(&format!(r#"{HOUSE} Close, Paint(tile: "cobbles", shape: Every(32, 32, (0, 0, 384, 384)))"#));
    let mut auditor = Auditor::new(None);
    let views = run(&mut auditor, &world).views_redone;
    for (edit, findings, most_redone) in [
        (CROWD, 1, views / 2),
        (HOLE, 2, views / 3),
        (r#"Open("House"), NoRoof(Rect(3, 3, 2, 2))"#, 3, views * 2 / 3),
        (r#"Note(text: "Later", at: (5, 5))"#, 3, 0),
        (r#"Paint(tile: "cobbles", shape: Rect(222, 40, 4, 3))"#, 2, views / 3),
        ("Settings(budget: (limit_ms: 9.0))", 1, views),
    ] {
        world = scripted(&world, edit);
        let (followed, fresh) = (run(&mut auditor, &world), audit(&world));
        assert!(followed.views_redone <= most_redone, "{edit} redid {} of {views}", followed.views_redone);
        assert_eq!((messages(&followed), followed.findings.len()), (messages(&fresh), findings), "{edit}");
        assert!(followed.heat.picture(0, 3) == fresh.heat.picture(0, 3), "{edit}");
    }
}

#[test]
fn both_samples_pass_without_a_waiver() {
    for template in [Template::City, Template::Harbour] {
        let audit = audit(&template.make(Choices::default()).unwrap());
        assert!(audit.findings.is_empty() && audit.heat.views() > 1000, "{:#?}", messages(&audit));
    }
}
