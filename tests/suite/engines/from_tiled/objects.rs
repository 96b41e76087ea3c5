//! Objects, their classes and their properties.

use glam::{DVec2, Vec2};
use serde_json::json;

use super::{BLUE, CLEAR, GREEN, RED, dots, draw, entities, import, layer, picture, project, properties, write};
use crate::suite::engines::json;
use crate::suite::support::Shell;
use crate::world::{Colour, Value};

fn base() -> String {
    layer("Base", "", "1111 1111 1111 1111")
}

#[test]
fn objects_keep_their_layer_place_and_shape_and_only_their_own_properties() {
    let shell = project();
    let objects = format!(
        r#"<objectgroup name="Coins" offsetx="1"><object id="1" name="a" type="event" x="2" y="5">{}<point/></object>
          <object id="2" name="b" type="event" x="31" y="32">{}<point/></object></objectgroup>
        <objectgroup name="Traps"><object id="3" name="c" x="1" y="2" width="30" height="3"/>
          <object id="4" name="d" x="16" y="8" width="8" height="4" rotation="90"/>
          <object id="5" name="e" x="4" y="4"><polygon points="0,0 10,2 3,9"/></object></objectgroup>"#,
        properties(&[("count", "int", "3")]),
        properties(&[("say", "string", "hi")])
    );
    write(&shell, (4, 4), &[&dots(""), &base(), &objects]);
    assert_eq!(import(&shell, "m.tmx --at 0,0"), "");
    let [a, b, c, d, e] = &entities(&shell.world("p"))[..] else { panic!("five entities were expected") };
    assert_eq!([a, b].map(|entity| entity.position() * 8.0), [DVec2::new(3.0, 5.0), DVec2::new(32.0, 32.0)]);
    assert_eq!([a, c].map(|entity| entity.layer.as_str()), ["Coins", "Traps"]);
    let pixels = |entity: &crate::world::Entity| {
        json!(Vec::from_iter(entity.outline().into_iter().map(|point| (point * 8.0).as_ivec2())))
    };
    assert_eq!(pixels(d), json!([[16, 8], [16, 16], [12, 16], [12, 8]]));
    assert_eq!(pixels(e), json!([[4, 4], [14, 6], [7, 13]]));

    shell.run("export p --format tiled --out x");
    let map = json(&shell, "x/chunks/0_0.tmj");
    let exported = |layer: &str, name: &str| {
        let layer = map["layers"].as_array().unwrap().iter().find(|held| held["name"] == layer).unwrap();
        layer["objects"].as_array().unwrap().iter().find(|object| object["name"] == name).unwrap().clone()
    };
    let own = |name| {
        let all = exported("entities 0 Coins", name)["properties"].as_array().unwrap().clone();
        json!(Vec::from_iter(all.into_iter().filter(|held| !held["name"].as_str().unwrap().starts_with("skywright"))))
    };
    assert_eq!(own("a"), json!([{"name": "count", "type": "int", "value": 3}]));
    assert_eq!(own("b"), json!([{"name": "say", "type": "string", "value": "hi"}]));
    let c = exported("entities 0 Traps", "c");
    assert_eq!(json!([c["x"], c["y"], c["width"], c["height"], c["polygon"]]), json!([1.0, 2.0, 30.0, 3.0, null]));
}

#[test]
fn a_tile_object_is_drawn_with_its_flips_its_scale_and_its_rotation() {
    let shell = project();
    draw(&shell, "flag.png", (16, 8), |x, y| [[RED, GREEN], [BLUE, BLUE]][y as usize / 4][x as usize / 8]);
    let flag =
        r#"<tileset firstgid="1" name="Flag" tilewidth="16" tileheight="8"><image source="flag.png"/></tileset>"#;
    let objects = r#"<objectgroup name="Props"><object id="1" name="a" gid="2147483649" x="3" y="9" width="16" height="8"/>
        <object id="2" name="b" gid="1073741825" x="30" y="20" width="32" height="16"/>
        <object id="3" name="c" gid="1" x="5" y="30" rotation="90"/></objectgroup>"#;
    write(&shell, (8, 8), &[flag, objects]);
    assert_eq!(import(&shell, "m.tmx"), "");
    let picture = picture(&shell, "m");
    let at = |spots: [(u32, u32); 4]| spots.map(|at| picture[at].0);
    assert_eq!(at([(2, 1), (3, 1), (18, 1), (18, 8)]), [CLEAR, GREEN, RED, BLUE]);
    assert_eq!(at([(30, 3), (30, 4), (30, 19), (61, 19)]), [CLEAR, BLUE, RED, GREEN]);
    assert_eq!(at([(5, 29), (5, 30), (12, 30), (12, 45)]), [CLEAR, BLUE, RED, GREEN]);
    import(&shell, "m.tmx --at 0,0");
    let [a, b, c] = &entities(&shell.world("p"))[..] else { panic!("three entities were expected") };
    assert_eq!((a.flipped, b.scale, c.heading), (true, Vec2::splat(2.0), 90.0));
}

#[test]
fn a_stretched_sprite_that_only_reaches_over_the_edge_stays_where_it_is() {
    let shell = project();
    let objects = r#"<objectgroup name="Shades"><object id="1" gid="1" x="-27" y="32" width="32" height="32"/>
        <object id="2" gid="3" x="61" y="0" width="32" height="24" rotation="90"/></objectgroup>"#;
    write(&shell, (8, 8), &[&dots(""), objects]);
    assert_eq!(import(&shell, "m.tmx"), "");
    let picture = picture(&shell, "m");
    assert_eq!([4, 5, 60, 61].map(|x| picture[(x, 9)].0), [RED, CLEAR, CLEAR, BLUE]);
}

#[test]
fn sprites_keep_their_order_and_opacity_and_a_background_of_them_stays_behind() {
    let shell = project();
    let behind = r#"<objectgroup name="Far" parallaxx="0.5"><object gid="3" x="20" y="8"/></objectgroup>"#;
    let sprites = r#"<objectgroup name="Low"><object gid="2" x="0" y="10"/><object gid="2" x="8" y="16" visible="0"/></objectgroup>
        <objectgroup name="High" opacity="0.5"><object gid="1" x="0" y="8"/></objectgroup>"#;
    write(&shell, (4, 2), &[&dots(""), behind, &layer("Base", "", "0001 0000"), sprites]);
    assert_eq!(import(&shell, "m.tmx"), "note: Tile objects that are only a background become tiles: Far\n");
    let picture = picture(&shell, "m");
    let seen = [(0, 4), (0, 9), (10, 10), (22, 0), (26, 0)].map(|at| picture[at].0);
    assert_eq!(seen, [[128, 127, 0, 255], GREEN, CLEAR, BLUE, RED]);
    assert!(shell.world("p").catalog().layers().iter().any(|layer| layer.parallax == Vec2::new(0.5, 1.0)));
}

fn write_project(shell: &Shell) {
    shell.edit("game.tiled-project", |_| {
        r##"{"propertyTypes": [
        {"type": "enum", "name": "Mood", "storageType": "int", "values": ["calm", "angry"]},
        {"type": "enum", "name": "Keys", "storageType": "string", "valuesAsFlags": true, "values": ["red", "gold"]},
        {"type": "class", "name": "Stats", "members": [{"name": "pace", "type": "float", "value": 1}, {"name": "armour", "type": "int", "value": 2}]},
        {"type": "class", "name": "Rock", "members": [{"name": "solid", "type": "bool", "value": true}]},
        {"type": "class", "name": "guard", "color": "#ff102030", "members": [{"name": "health", "type": "int", "value": 30},
          {"name": "mood", "type": "int", "propertyType": "Mood", "value": 0},
          {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"armour": 5}}]}]}"##
            .into()
    });
}

#[test]
fn classes_and_enums_come_from_the_tiled_project() {
    let shell = project();
    write_project(&shell);
    let objects = r#"<objectgroup name="People"><object id="1" name="a" type="guard" x="4" y="4"><point/></object>
        <object id="2" name="b" class="guard" x="4" y="4"><point/><properties><property name="mood" type="int" propertytype="Mood" value="1"/>
        <property name="keys" propertytype="Keys" value="red,gold"/><property name="rank" propertytype="Rank" value="high"/>
        </properties></object></objectgroup>"#;
    write(&shell, (4, 4), &[&dots(r#"<tile id="1" type="Rock"/>"#), &base(), objects]);
    assert!(import(&shell, "m.tmx --at 0,0").contains("no defaults or options: Rank"));
    let world = shell.world("p");
    let guard = world.catalog().entity_type("guard").unwrap();
    let choice = |option: &str| Value::Choice(option.into());
    assert_eq!(
        Vec::from_iter(guard.properties.iter().map(|(name, value)| (name.as_str(), value.clone()))),
        [
            ("health", Value::Int(30)),
            ("mood", choice("calm")),
            ("stats.armour", Value::Int(5)),
            ("stats.pace", Value::Number(1.0))
        ]
    );
    assert_eq!(
        (guard.colour, &guard.choices["mood"][..]),
        (Colour([0x10, 0x20, 0x30]), &["calm", "angry"].map(String::from)[..])
    );
    let [a, b] = &entities(&world)[..] else { panic!("two entities were expected") };
    assert!(a.properties.is_empty());
    assert_eq!(
        [&b.properties["mood"], &b.properties["keys"]],
        [&choice("angry"), &Value::List(vec![choice("red"), choice("gold")])]
    );
    assert!(world.catalog().tile_by_key("dots_2").unwrap().solid);
}

#[test]
fn a_class_that_holds_itself_is_refused() {
    let shell = project();
    write_project(&shell);
    shell.edit("game.tiled-project", |text| {
        text.replace(
            r#""name": "Stats", "members": ["#,
            r#""name": "Stats", "members": [{"name": "own", "type": "class", "propertyType": "guard", "value": {}},"#,
        )
    });
    write(&shell, (4, 4), &[r#"<objectgroup><object id="1" type="guard"/></objectgroup>"#]);
    shell.fails("import m.tmx --into p", 1, &["m.tmx", "holds itself"]);
}

#[test]
fn a_class_joins_a_built_in_type_only_with_a_note_and_keeps_its_art() {
    let shell = project();
    std::fs::remove_dir_all(shell.path("p")).unwrap();
    shell.run("new p --size 4x4 --tile-size 8 --seed 1");
    write(
        &shell,
        (4, 4),
        &[&dots(""), r#"<objectgroup><object id="1" type="car" gid="2" x="8" y="16"/></objectgroup>"#],
    );
    assert!(import(&shell, "m.tmx --at 0,0").contains("car as Car"));
    assert_eq!(entities(&shell.world("p"))[0].sprite.as_ref().unwrap().as_str(), "dots_2");
}
