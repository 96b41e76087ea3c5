//! The commands that work on several buildings and entities together.

use super::{assert_refused, corners, entity, footprint, position, street};
use crate::edit::primitives::entities;
use crate::suite::support::{rect, scripted, tile};

const HOUSES: &str = r#"["East", "West", "Mid"]"#;

#[test]
fn a_group_turns_about_its_middle_across_the_seam_and_four_turns_bring_it_back() {
    let start = street();
    let turn = r#"MoveGroup(things: ["West", "East", "Ada"], turn: "r90"),"#;
    let turned = scripted(&start, turn);
    assert_eq!(["West", "East"].map(|name| footprint(&turned, name)), [rect(1, -15, 5, 6), rect(-3, 17, 5, 6)]);
    assert_eq!((position(&turned, "Ada"), entity(&turned, "Ada").entity.heading), ((-7.5, 1.5), 90.0));
    let back = scripted(&turned, &turn.repeat(3));
    assert_eq!((corners(&back), position(&back, "Ada")), (corners(&start), position(&start, "Ada")));
}

#[test]
fn what_is_named_twice_or_lies_in_a_named_building_moves_once() {
    let world = scripted(
        &street(),
        r#"Open("Hall"), Entity(type: "person", name: "Cook", at: Cells([(2, 2)])), Close,
        MoveGroup(things: ["Cook", "Mid", "Mid"], by: (1, 2))"#,
    );
    assert_eq!((corners(&world)[1], position(&world, "Cook")), ((-10, -6), (-7.5, -3.5)));
}

#[test]
fn buildings_line_up_on_each_edge_and_space_out() {
    for (edit, wanted) in [
        ("Align(things: $, edge: Left)", [(-20, -3), (-20, -8), (-20, 1)]),
        ("Align(things: $, edge: Centre)", [(-4, -3), (-5, -8), (-4, 1)]),
        ("Align(things: $, edge: Right)", [(12, -3), (10, -8), (12, 1)]),
        ("Align(things: $, edge: Top)", [(-20, -8), (-11, -8), (12, -8)]),
        ("Align(things: $, edge: Middle)", [(-20, -3), (-11, -4), (12, -3)]),
        ("Align(things: $, edge: Bottom)", [(-20, 1), (-11, -1), (12, 1)]),
        ("SpaceOut(things: $, axis: Horizontal)", [(-20, -3), (-5, -8), (12, 1)]),
        ("SpaceOut(things: $, axis: Horizontal, gap: 0)", [(-20, -3), (-14, -8), (-6, 1)]),
        ("SpaceOut(things: $, axis: Vertical, gap: 2)", [(-20, 1), (-11, -8), (12, 8)]),
    ] {
        assert_eq!(corners(&scripted(&street(), &edit.replace('$', HOUSES))), wanted, "{edit}");
    }
}

#[test]
fn entities_leave_the_grid_only_to_line_up_with_one_that_is_off_it() {
    let on_grid = scripted(&street(), r#"Align(things: ["Ada", "West"], edge: Centre)"#);
    assert_eq!(position(&on_grid, "Ada").0, -11.5);
    let free = scripted(
        &street(),
        r#"EditEntity(entity: "Ada", offset: (0.0, -0.25)), Align(things: ["Ada", "Bo"], edge: Top)"#,
    );
    assert_eq!(position(&free, "Bo"), (4.5, 10.25));
}

#[test]
fn copies_link_to_each_other_and_to_what_was_not_copied() {
    let friend_of_the_copy = |things: &str| {
        let script = format!(r#"Poi(area: (-32, 32, 64, 32)), Close, Duplicate(things: {things}, by: (0, 30))"#);
        let world = scripted(&street(), &script);
        let copy = world.entities_in(rect(-4, 40, 1, 1)).unwrap().remove(0);
        assert_eq!(copy.path.len(), 1, "it stands in the POI");
        entities::follow(&world, &copy.path, &copy.entity.properties["friend"]).unwrap().entity.at.y
    };
    assert_eq!([r#"["Ada", "Bo", "East"]"#, r#"["Ada"]"#].map(friend_of_the_copy), [42, 12]);
}

#[test]
fn pois_take_each_others_places_line_up_on_chunks_and_are_copied_with_their_roads() {
    let world = scripted(
        &street(),
        r#"Poi(name: "Farm", area: (32, 32, 32, 32)), RoadPath(points: [(8, 10), (24, 10)]), Close,
        Poi(name: "Mill", area: (64, 32, 32, 64)), Close, Poi(name: "Fort", area: (128, 32, 32, 32)), Close"#,
    );
    for (edit, farm, mill) in [
        ("MoveGroup(things: $, by: (32, 0))", rect(64, 32, 32, 32), rect(96, 32, 32, 64)),
        (r#"MoveGroup(things: $, turn: "r90")"#, rect(64, 32, 32, 32), rect(32, 64, 64, 32)),
        ("Align(things: $, edge: Bottom)", rect(32, 64, 32, 32), rect(64, 32, 32, 64)),
    ] {
        let moved = scripted(&world, &edit.replace('$', r#"["Farm", "Mill"]"#));
        assert_eq!(["Farm", "Mill"].map(|name| footprint(&moved, name)), [farm, mill], "{edit}");
    }
    assert_refused(&world, r#"MoveGroup(things: ["Farm", "Mill"], by: (64, 0))"#, "would overlap Fort");
    assert_refused(&world, r#"MoveGroup(things: ["Farm", "Mill"], by: (5, 0))"#, "multiples of 32");
    let copied = scripted(&world, r#"Duplicate(things: ["Farm", "Mill"], by: (0, 64))"#);
    assert_eq!((copied.pois().count(), tile(&copied, 0, "ground", (48, 106))), (5, "asphalt".into()));
}

#[test]
fn a_group_that_cannot_be_arranged_is_refused_with_the_reason() {
    let world =
        scripted(&street(), r#"Poi(name: "Yard", area: (64, 64, 32, 32)), Close, Note(text: "Hm", at: (1, 1))"#);
    assert_refused(&world, r#"Align(things: ["West", "Yard"], edge: Top)"#, "only go together with other POIs");
    assert_refused(&world, r#"Align(things: ["West", "Hm"], edge: Top)"#, "no building or entity");
    assert_refused(&world, "MoveGroup(things: [], by: (1, 1))", "at least one");
    assert_refused(&world, r#"SpaceOut(things: ["West", "Mid"], axis: Vertical)"#, "at least three");
}
