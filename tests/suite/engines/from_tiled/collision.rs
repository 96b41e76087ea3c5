//! The four ways in which games mark collision.

use super::{RED, blocked, dots, draw, entities, import, layer, project, properties, write};
use crate::world::{CollisionShape, Floor, TilePos, World};

fn can_step(world: &World, from: (i32, i32), to: (i32, i32)) -> bool {
    world.chunk(TilePos::ZERO.chunk()).unwrap().can_step(Floor::STREET, from.into(), to.into())
}

#[test]
fn a_property_blocks_as_a_flag_as_text_or_as_a_number() {
    for (name, kind, value, is_solid) in [
        ("solid", "bool", "true", true),
        ("solid", "bool", "false", false),
        ("Collides", "string", "True", true),
        ("collision", "string", "", true),
        ("isBlocked", "int", "1", true),
        ("blocked", "string", "0", false),
        ("walkable", "string", "no", true),
        ("walkable", "bool", "true", false),
        ("type", "string", "wall", true),
        ("collision_sound", "string", "thud", false),
    ] {
        let shell = project();
        // The fourth tile is blank, as an invisible wall is.
        let tiles = [1, 3].map(|id| format!(r#"<tile id="{id}">{}</tile>"#, properties(&[(name, kind, value)])));
        write(&shell, (3, 1), &[&dots(&tiles.concat()), &layer("Base", "", "111"), &layer("Top", "", "024")]);
        assert_eq!(import(&shell, "m.tmx --at 0,0"), "");
        let world = shell.world("p");
        assert_eq!(blocked(&world, (3, 1)), if is_solid { ".##" } else { "..." }, "{name} = {value}");
        assert!(world.catalog().tile_by_key("dots_2").unwrap().properties.contains_key(name));
    }
}

#[test]
fn a_collision_layer_blocks_only_its_own_cells_and_the_choice_can_be_changed() {
    let parts =
        [dots(""), layer("Base", "", "211"), layer("Collision", r#"visible="0""#, "020"), layer("Bushes", "", "003")];
    for (flags, expected) in [
        ("", ".#."),
        ("--collision none", "..."),
        ("--collision layer:bushes", "..#"),
        ("--collision layer:Bushes --collision layer:Collision", ".##"),
    ] {
        let shell = project();
        write(&shell, (3, 1), &parts.each_ref().map(String::as_str));
        import(&shell, &format!("m.tmx --at 0,0 {flags}"));
        assert_eq!(blocked(&shell.world("p"), (3, 1)), expected, "{flags}");
    }
    let shell = project();
    write(&shell, (3, 1), &parts.each_ref().map(String::as_str));
    shell.fails("import m.tmx --into p --collision layer:Bush", 1, &["layer:Bush", "layer:Bushes"]);
    shell.fails("import m.tmx --into p --collision Bushes", 2, &["layer:NAME"]);
}

#[test]
fn rectangles_block_cells_and_lines_bar_the_steps_across_them() {
    let shell = project();
    let objects = r#"<objectgroup name="Collisions">
        <object id="1" x="0" y="0" width="16" height="8"/>
        <object id="2" x="32" y="0"><polyline points="0,0 0,24"/></object>
        <object id="3" name="Rock" x="1" y="17" width="6" height="14"/>
        <object id="4" name="Thin" x="8" y="23" width="8" height="2"/></objectgroup>"#;
    write(&shell, (5, 4), &[&dots(""), &layer("Base", "", "11111 11111 11111 11111"), objects]);
    assert!(import(&shell, "m.tmx --at 0,0").contains("off the grid block whole cells"));
    let world = shell.world("p");
    assert_eq!(blocked(&world, (5, 4)), "##... ..... #.... #....");
    assert_eq!([0, 1, 2, 3].map(|y| can_step(&world, (3, y), (4, y))), [false, false, false, true]);
    assert_eq!(
        [can_step(&world, (4, 1), (3, 1)), can_step(&world, (1, 2), (1, 3)), can_step(&world, (2, 2), (2, 3))],
        [false, false, true]
    );
    assert_eq!(Vec::from_iter(entities(&world).into_iter().map(|entity| entity.name)), ["Rock", "Thin"]);

    let layer = world.catalog().layers().iter().find(|layer| layer.name == "Blocked").unwrap();
    assert!(layer.hidden);
    let route = shell.json("route p --from 3,2 --to 4,2").to_string();
    assert!(route.contains("[4,3,0]"), "the route goes round the line: {route}");
}

#[test]
fn shapes_stay_shapes_and_large_art_blocks_the_cells_under_them() {
    let shell = project();
    draw(&shell, "tree.png", (24, 32), |_, _| RED);
    let small = dots(
        r#"<tile id="1"><objectgroup><object x="1" y="2" width="4.5" height="3"><ellipse/></object></objectgroup></tile>
        <tile id="2"><objectgroup><object x="0" y="0"><polyline points="0,0 8,0"/></object></objectgroup></tile>"#,
    );
    let tree = r#"<tileset firstgid="5" name="Trees" tilewidth="24" tileheight="32"><tile id="0"><image source="tree.png"/>
        <objectgroup><object x="8" y="16" width="16" height="8"/></objectgroup></tile></tileset>"#;
    let base = layer("Base", "", "111111 111111 111111 111111");
    // The second tree is flipped, and the blue tile turned upside down.
    let things = layer("Things", "", "200000 000000 000000 500000")
        .replace("0,0,0,0,0,0,5,0,0,0", "1073741827,0,0,0,0,0,5,0,0,2147483653");
    write(&shell, (6, 4), &[&small, tree, &base, &things]);
    import(&shell, "m.tmx --at 0,0");
    let world = shell.world("p");
    assert_eq!(blocked(&world, (6, 4)), "#..... ...... .####. ......");
    assert_eq!(world.catalog().tile_by_key("dots_2").unwrap().collision, [CollisionShape::Ellipse(1.0, 2.0, 4.5, 3.0)]);
    assert_eq!([can_step(&world, (0, 2), (0, 1)), can_step(&world, (0, 2), (0, 3))], [true, false]);
}

#[test]
fn a_list_of_open_sides_bars_the_others() {
    let shell = project();
    let tile = |id, ways| {
        format!(
            r#"<tile id="{id}">{}</tile>"#,
            properties(&[("enter_from", "string", ways), ("exit_from", "string", ways)])
        )
    };
    write(&shell, (3, 2), &[&dots(&(tile(1, "left,down") + &tile(2, ""))), &layer("Base", "", "121 113")]);
    assert_eq!(import(&shell, "m.tmx --at 0,0"), "");
    let world = shell.world("p");
    assert_eq!(blocked(&world, (3, 2)), "... ..#");
    assert_eq!([(0, 0), (1, 1), (2, 0)].map(|from| can_step(&world, from, (1, 0))), [true, true, false]);
}

#[test]
fn a_small_file_cannot_block_more_cells_than_a_map_may_hold() {
    let shell = project();
    let objects = r#"<object width="8000" height="8000"/>"#.repeat(140);
    write(&shell, (1000, 1000), &[r#"<objectgroup name="Collisions">"#, &objects, "</objectgroup>"]);
    shell.fails("import m.tmx --into p", 1, &["m.tmx", "limit"]);
}
