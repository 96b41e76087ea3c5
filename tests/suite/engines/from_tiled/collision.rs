//! The four ways in which games mark collision.

use super::{RED, blocked, dots, draw, entities, import, layer, project, properties, write};
use crate::runtime::{Route, Router};
use crate::world::{CollisionShape, Floor, Spot, TilePos, World};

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
        ("surfable", "string", "0", true),
        ("surfable", "bool", "false", false),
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

fn tile_with(id: u32, name: &str, value: &str) -> String {
    format!(r#"<tile id="{id}">{}</tile>"#, properties(&[(name, "string", value)]))
}

#[test]
fn ledges_are_crossed_in_one_direction_by_steps_and_routes() {
    let shell = project();
    let ways = |from, to| properties(&[("enter_from", "string", from), ("exit_from", "string", to)]);
    let tiles = dots(&format!(r#"<tile id="1">{}</tile>"#, ways("up", "down")));
    let belt = format!(r#"<object x="24" y="16" width="8" height="8">{}</object>"#, ways("left", "right"));
    let objects =
        format!(r#"<objectgroup name="Collisions">{belt}<object x="24" y="0" width="16" height="16"/></objectgroup>"#);
    write(&shell, (5, 3), &[&tiles, &layer("Base", "", "11111 22111 11111"), &objects]);
    // The map lies over the edge of a chunk too.
    for (x, y) in [(0, 0), (28, 31)] {
        assert_eq!(import(&shell, &format!("m.tmx --at {x},{y}")), "");
        let world = shell.world("p");
        let steps = |[from, to]: [(i32, i32); 2]| {
            let [from, to] = [from, to].map(|at| Spot::on_street(TilePos::from(at).offset(x, y)));
            match Router::new(&world).route(from, to).unwrap() {
                Route::Found(spots) => Some(spots.len() - 1),
                _ => None,
            }
        };
        let ends = [[(0, 0), (0, 2)], [(0, 2), (0, 0)], [(0, 0), (4, 2)], [(4, 2), (0, 0)]];
        assert_eq!(ends.map(steps), [Some(2), Some(6), Some(6), None]);
    }
    let world = shell.world("p");
    assert_eq!([(0, 0), (1, 1), (0, 2)].map(|from| can_step(&world, from, (0, 1))), [true, false, false]);
    assert_eq!([(0, 0), (1, 1), (0, 2)].map(|to| can_step(&world, (0, 1), to)), [false, false, true]);

    shell.apply("p", r#"EditTile(tile: "dots_2", no_entry: [])"#);
    let world = shell.world("p");
    assert_eq!([can_step(&world, (0, 2), (0, 1)), can_step(&world, (0, 1), (0, 0))], [true, false]);
}

#[test]
fn polygons_block_what_they_cover_or_else_a_box() {
    for (flags, expected) in [("", "##. #.."), ("--collision boxes", "##. ##.")] {
        let shell = project();
        let corner = r#"<object x="0" y="0"><polygon points="0,0 16,0 16,8 8,8 8,16 0,16"/></object>"#;
        let objects = format!(r#"<objectgroup name="Collisions">{corner}</objectgroup>"#);
        write(&shell, (3, 2), &[&dots(""), &layer("Base", "", "111 111"), &objects]);
        import(&shell, &format!("m.tmx --at 0,0 {flags}"));
        assert_eq!(blocked(&shell.world("p"), (3, 2)), expected);
    }
}

#[test]
fn a_class_that_mostly_lies_on_other_layers_blocks_only_if_it_is_chosen() {
    let object = |(x, class)| format!(r#"<object class="{class}" x="{x}" width="8" height="8"/>"#);
    let group =
        |name, objects: [_; 2]| format!(r#"<objectgroup name="{name}">{}</objectgroup>"#, objects.map(object).concat());
    let walls = group("Collisions", [(0, "rock"), (8, "warp")]);
    let events = group("Events", [(16, "warp"), (24, "warp")]);
    for (flags, expected) in [("", "#..."), ("--collision layer:Collisions --collision class:warp", "####")] {
        let shell = project();
        write(&shell, (4, 1), &[&dots(""), &layer("Base", "", "1111"), &walls, &events]);
        assert_eq!(import(&shell, &format!("m.tmx --at 0,0 {flags}")).contains("warp on Collisions"), flags.is_empty());
        assert_eq!(blocked(&shell.world("p"), (4, 1)), expected);
    }
}

#[test]
fn tiles_overhead_block_and_the_uppermost_list_of_open_sides_counts() {
    let shell = project();
    let tiles = dots(&(tile_with(1, "enter_from", "up,down") + &tile_with(2, "enter_from", "")));
    let gate = properties(&[("enter_from", "string", "up,down")]);
    let objects = format!(
        r#"<objectgroup name="Collisions"><object x="32" y="8" width="16" height="8"/>
        <object x="40" y="8" width="8" height="8">{gate}</object></objectgroup>"#
    );
    let layers = [
        ("Base", "1111111 3331111 1111111"),
        ("Bridge", "0000000 0200000 0000000"),
        ("Above", "3000000 0020000 0000000"),
    ];
    let layers = String::from_iter(layers.map(|(name, rows)| layer(name, "", rows)));
    write(&shell, (7, 3), &[&tiles, &layers, &objects]);
    import(&shell, "m.tmx --at 0,0");
    let world = shell.world("p");
    assert_eq!(blocked(&world, (7, 3)), "#...... #...#.. .......");
    assert_eq!([1, 2, 5].map(|x| can_step(&world, (x, 0), (x, 1)) && can_step(&world, (x, 1), (x, 2))), [true; 3]);
    assert_eq!([can_step(&world, (3, 1), (2, 1)), can_step(&world, (6, 1), (5, 1))], [false; 2]);
}

#[test]
fn each_map_blocks_as_its_own_copy_of_a_tileset_says() {
    for batches in [&["a.tmx b.tmx --at 0,0"][..], &["a.tmx --at 0,0", "b.tmx --at 2,0"]] {
        let shell = project();
        for (file, tiles) in [("a.tmx", tile_with(1, "solid", "true")), ("b.tmx", String::new())] {
            write(&shell, (2, 1), &[&dots(&tiles), &layer("Base", "", "12")]);
            std::fs::rename(shell.path("m.tmx"), shell.path(file)).unwrap();
        }
        batches.iter().for_each(|files| assert_eq!(import(&shell, files), ""));
        import(&shell, "b.tmx --update");
        let world = shell.world("p");
        assert_eq!(blocked(&world, (4, 1)), ".#..");
        assert!(world.catalog().tile_by_key("dots_2").unwrap().solid);
    }
}

#[test]
fn an_event_among_objects_of_a_collision_class_blocks_nothing() {
    let shell = project();
    let object = |(x, class)| format!(r#"<object class="{class}" x="{x}" width="8" height="8"/>"#);
    let objects = String::from_iter([(0, "collision"), (8, "event"), (16, "")].map(object));
    write(
        &shell,
        (3, 1),
        &[&dots(""), &layer("Base", "", "111"), r#"<objectgroup name="Collisions">"#, &objects, "</objectgroup>"],
    );
    assert!(import(&shell, "m.tmx --at 0,0").contains("event on Collisions"));
    assert_eq!(blocked(&shell.world("p"), (3, 1)), "#.#");
}

#[test]
fn cells_without_a_ground_tile_can_be_walked_on_where_none_is_generated() {
    let shell = project();
    write(&shell, (3, 1), &[&dots(""), &layer("Base", "", "100"), &layer("Furniture", "", "020")]);
    assert_eq!(import(&shell, "m.tmx --at 0,0"), "");
    assert_eq!(blocked(&shell.world("p"), (4, 1)), "...#");
    import(&shell, "m.tmx");
    assert_eq!(super::picture(&shell, "m")[(20, 4)].0, super::CLEAR);
}

#[test]
fn a_small_file_cannot_block_more_cells_than_a_map_may_hold() {
    let shell = project();
    let objects = r#"<object width="8000" height="8000"/>"#.repeat(140);
    write(&shell, (1000, 1000), &[r#"<objectgroup name="Collisions">"#, &objects, "</objectgroup>"]);
    shell.fails("import m.tmx --into p", 1, &["m.tmx", "limit"]);
}
