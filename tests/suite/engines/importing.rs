//! `skywright import`. The maps here are written for these tests.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{AWKWARD, csv_layer, village, write_map, write_sheet};
use crate::import::{self, Import, Options};
use crate::suite::support::{Shell, documents, height, rect, tile};
use crate::world::{Colour, Entity, Value, Waypoint, World};

fn project() -> Shell {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 8x8 --tile-size 8");
    shell
}

/// The colour at the top-left of each cell of a prefab, as a letter.
fn letters(shell: &Shell, prefab: &str) -> String {
    shell.run(&format!("render p --prefab {prefab} --out look.png"));
    let picture = shell.picture("look.png");
    let corners = picture.enumerate_pixels().filter(|(x, y, _)| x % 8 == 0 && y % 8 == 0);
    let letter = |(.., pixel): (_, _, &image::Rgba<u8>)| match pixel.0 {
        [.., 0] => '.',
        [255, 0, 0, 255] => 'r',
        [0, 255, 0, 255] => 'g',
        [0, 0, 255, 255] => 'b',
        [255, 255, 255, 255] => 'w',
        _ => '?',
    };
    corners.map(letter).collect()
}

fn notes(shell: &Shell, line: &str) -> String {
    String::from_utf8(shell.command(line).assert().success().get_output().stderr.clone()).unwrap()
}

fn entities(world: &World, x: i32, y: i32) -> Vec<Entity> {
    let mut found: Vec<_> =
        world.entities_in(rect(x, y, 32, 32)).unwrap().into_iter().map(|placed| placed.entity).collect();
    found.sort_by_key(|entity| entity.name.clone());
    found
}

#[test]
fn every_encoding_gives_the_same_prefab_and_shares_one_tileset() {
    let (shell, gids) = (project(), [1u32, 2, 0, 3, 0x8000_0003, 0x1000_0001]);
    let (bytes, csv) = (gids.map(u32::to_le_bytes).concat(), gids.map(|gid| gid.to_string()).join(",\r\n"));
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let packed = [
        ("", bytes.clone()),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd::encode_all(&bytes[..], 0).unwrap()),
    ];
    let packed = packed.map(|(name, bytes)| (name, BASE64_STANDARD.encode(bytes)));
    let xml = packed
        .iter()
        .map(|(name, text)| format!("<data encoding=\"base64\" compression=\"{name}\">\n  {text}\n</data>"));
    let plain = [
        format!("<data encoding=\"csv\">{csv}</data>"),
        format!("<data>{}</data>", gids.map(|gid| format!("<tile gid=\"{gid}\"/>")).concat()),
    ];
    let mut files = Vec::new();
    for (number, data) in xml.chain(plain).enumerate() {
        files.push(format!("{number}.tmx"));
        write_map(&shell, &files[number], &format!("<layer name=\"Base\" width=\"3\" height=\"2\">{data}</layer>"));
    }
    shell.edit("dots.tsj", |_| {
        r#"{"type": "tileset", "name": "Dots", "tilewidth": 8, "tileheight": 8, "image": "sheet.png"}"#.into()
    });
    let json =
        packed.iter().map(|(name, text)| format!(r#""encoding": "base64", "compression": "{name}", "data": "{text}""#));
    for data in json.chain([format!(r#""data": [{csv}]"#)]) {
        files.push(format!("{}.tmj", files.len()));
        let map = format!(
            r#"{{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{{"firstgid": 1, "source": "dots.tsj"}}], "layers": [{{"type": "tilelayer", "name": "Base", "width": 3, "height": 2, {data}}}]}}"#
        );
        shell.edit(files.last().unwrap(), |_| format!("\u{feff}{map}"));
    }
    for file in &files {
        assert_eq!(notes(&shell, &format!("import {file} --into p --name {file}")), "");
        assert_eq!(letters(&shell, file), "rg.wbr", "{file}");
    }
    assert_eq!((shell.world("p").catalog().tilesets().len(), shell.world("p").catalog().layers().len()), (2, 8));
}

#[test]
fn layers_keep_their_order_their_look_and_the_floors_given() {
    let shell = project();
    let hidden = csv_layer("Secret", "1,1,1,1,1,1").replace("<layer", "<layer visible=\"0\"");
    let upstairs = format!(
        r#"<group name="Up" opacity="0.5"><properties><property name="floor" type="int" value="2"/></properties>{}</group>"#,
        csv_layer("Glass", "0,0,0,0,0,2")
    );
    write_map(
        &shell,
        "m.tmx",
        &[
            csv_layer("Base", "1,1,1,1,1,0"),
            csv_layer("Object", "2,2,0,0,0,0"),
            csv_layer("Wall", "3,0,0,0,0,0"),
            hidden,
            upstairs,
        ]
        .concat(),
    );
    shell.run("import m.tmx --into p --collision none");
    assert_eq!(letters(&shell, "m"), "wgrrr?");
    assert_eq!(shell.picture("look.png")[(16, 8)].0, [0, 255, 0, 128]);
    shell.fails("import m.tmx --into p --layer Walls=1", 1, &["no layer named \"Walls\"", "\"Wall\""]);
    shell.run("import m.tmx --into p --as ground --at -1,-1 --layer Wall=1:overhead --collision none");
    let floors = shell.json("inspect p --at 255,255")["tiles"][0]["floors"].to_string();
    assert_eq!(
        floors,
        r#"[{"floor":0,"layers":{"ground":"dots_1","object":"dots_2","Secret":"dots_1"}},{"floor":1,"layers":{"Wall 3":"dots_3"}}]"#
    );
    assert_eq!(tile(&shell.world("p"), 2, "glass_50", (1, 0)), "dots_2");
}

#[test]
fn objects_and_templates_become_entities_and_the_rest_is_listed() {
    let shell = project();
    shell.edit("chest.tx", |_| {
        r#"<template><object name="Chest" type="loot" template="chest.tx"><properties><property name="gold" type="float" value="1234567.891"/>
        <property name="locked" type="bool" value="true"/></properties><point/></object></template>"#.into()
    });
    let objects = r##"<objectgroup name="Things">
        <object id="1" template="chest.tx" x="20" y="12"><properties><property name="key" type="object" value="2"/>
          <property name="glow" type="color" value="#80ff8000"/><property name="none" type="color" value=""/><property name="story">one
two &amp; "three"</property><property name="stats" type="class"><properties><property name="weight" type="int" value="4"/></properties></property></properties></object>
        <object id="2" name="Guard" class="person" x="1" y="1"><polyline points="0,0 16,0 16,8"/></object>
        <object id="3" name="Pond" x="0" y="0" width="24" height="16"><ellipse/></object>
      </objectgroup>"##;
    write_map(&shell, "m.tmx", &(csv_layer("Base", "1,1,1,1,1,1") + objects));
    let notes = notes(&shell, "import m.tmx --into p --at 64,64");
    for lost in ["become polygons: Pond", "person as Person", "transparency: glow of Chest"] {
        assert!(notes.contains(lost), "{lost} is not in {notes}");
    }
    let world = shell.world("p");
    let [chest, guard, pond] = &entities(&world, 64, 64)[..] else { panic!("three entities were expected") };
    assert_eq!((chest.type_key.as_str(), chest.at, pond.rect()), ("loot", (66, 65).into(), rect(64, 64, 3, 2)));
    let expected = [
        Value::Number(1_234_567.891),
        Value::Bool(true),
        Value::Colour(Colour([255, 128, 0])),
        Value::Text("one\ntwo & \"three\"".into()),
        Value::Int(4),
    ];
    assert_eq!(
        ["gold", "locked", "glow", "story", "stats.weight"].map(|name| chest.properties[name].clone()),
        expected
    );
    assert_eq!(
        &crate::edit::primitives::entities::follow(&world, &[], &chest.properties["key"]).unwrap().entity,
        guard
    );
    assert_eq!(
        (guard.type_key.as_str(), &guard.properties["route"]),
        ("person", &Value::Route(vec![Waypoint(2, 0, 0.0), Waypoint(2, 1, 0.0)]))
    );
    shell.run("export p --out p.skyworld");
}

#[test]
fn our_own_export_comes_back_with_its_floors_heights_and_entities() {
    let shell = village();
    shell.run("export p --out out --format tiled");
    shell.run("new q --seed 99 --size 8x8");
    shell.apply("q", r#"Poi(name: "Site", area: (0, 0, 32, 32)), Paint(tile: "statue", shape: Cells([(25, 25)]))"#);
    assert_eq!(notes(&shell, "import out/chunks/0_0.tmj --into q --as ground"), "");
    let tiles = |project| {
        let tiles =
            shell.json(&format!("inspect {project} --at 0,0 --size 32x32"))["tiles"].as_array().unwrap().clone();
        Vec::from_iter(tiles.iter().map(|tile| (tile["height"].clone(), tile["floors"].clone())))
    };
    assert!(tiles("p") == tiles("q"));
    let [there, here] = ["p", "q"].map(|project| entities(&shell.world(project), 0, 0));
    assert_eq!((&there, there[1].name.as_str(), shell.world("q").catalog().tilesets().len()), (&here, AWKWARD, 1));
}

#[test]
fn pictures_become_heights_and_overmap_kinds() {
    let shell = village();
    image::ImageBuffer::from_fn(6, 1, |x, _| image::Luma([x as u16 * 13_107])).save(shell.path("deep.png")).unwrap();
    image::GrayAlphaImage::from_fn(3, 1, |x, _| image::LumaA([[25, 255], [26, 255], [255, 0]][x as usize]))
        .save(shell.path("shallow.png"))
        .unwrap();
    shell.run("import deep.png --into p --at 29,20");
    shell.run("import shallow.png --into p --as heights --at -2,20");
    let world = shell.world("p");
    assert_eq!([29, 30, 31, 32, 33, 34, -2, -1, 0].map(|x| height(&world, (x, 20))), [0, 1, 2, 3, 4, 5, 0, 1, 2]);

    let colour = |key| world.catalog().kind(world.catalog().kind_id(key).unwrap()).colour.0;
    let colours = [colour("desert"), colour("road"), colour("ocean").map(|channel| channel + 3)];
    image::RgbImage::from_fn(3, 1, |x, _| image::Rgb(colours[x as usize])).save(shell.path("land.png")).unwrap();
    assert!(notes(&shell, "import land.png --into p --at -32,160").contains("nearest: Ocean (1)"));
    assert_eq!(
        [224, 0, 32].map(|x| shell.json(&format!("inspect p --at {x},160"))["tiles"][0]["overmap"].clone()),
        ["desert", "road", "ocean"]
    );
    shell.fails("import land.png --into p --as heights", 1, &["land.png", "greyscale"]);
    write_sheet(&shell);
    shell.fails("import sheet.png --into p", 1, &["sheet.png", "24×8", "only 8×8"]);
}

#[test]
fn a_bad_map_is_refused_by_name_and_changes_nothing() {
    let shell = project();
    let before = documents(&shell.world("p"));
    let deep = "<group>".repeat(100_000);
    for (from, to, words) in [
        ("orthogonal", "isometric", "it is isometric"),
        ("1,2,3,1,2,3", "1,2,3", "\"Base\": 3×2 tiles need 6 cells of data, and it has 3"),
        ("1,2,3,1,2,3", "1,2,x,1,2,3", "\"x\" is not the number"),
        ("\"csv\"", "\"base64\"", "not base64"),
        ("sheet.png", "gone.png", "gone.png"),
        ("name=\"Dots\" tilewidth=\"8\" tileheight=\"8\"", "source=\"gone.tsx\"", "gone.tsx"),
        ("Base\" width=\"3\" height=\"2\"", "Base\" width=\"900000\" height=\"900000\"", "limit"),
        ("width=\"3\" height=\"2\" tile", "width=\"2000\" height=\"2\" tile", "import it as ground"),
        ("</layer></map>", "\n", "line 2"),
        ("<layer", &deep, "nests deeper"),
    ] {
        write_map(&shell, "bad.tmx", &csv_layer("Base", "1,2,3,1,2,3"));
        shell.edit("bad.tmx", |map| map.replacen(from, to, 1));
        shell.fails("import bad.tmx --into p", 1, &["bad.tmx", words]);
    }
    shell.edit("other.json", |_| r#"{"name": "a package"}"#.into());
    shell.fails("import other.json --into p", 1, &["other.json", "not a Tiled map"]);
    shell.edit("other.json", |_| r#"{"tilewidth": 8.0, "tileheight": 8, "layers": [{"type": "TileLayer"}]}"#.into());
    shell.fails("import other.json --into p", 1, &["other.json", "\"TileLayer\" is not a type"]);
    assert!(documents(&shell.world("p")) == before);
}

#[test]
fn a_damaged_map_never_panics() {
    let (shell, mut rng) = (project(), fastrand::Rng::with_seed(7));
    let objects = r#"<objectgroup offsetx="3"><object id="1" gid="2" x="8" y="8" width="8" height="8" rotation="10"/><object x="1" y="1"><polygon points="0,0 9,9 0,9"/></object></objectgroup>"#;
    write_map(
        &shell,
        "m.tmx",
        &(csv_layer("Base", "1,2,3,1,2,3").replace("<layer", "<layer offsety=\"3\" opacity=\"1\"") + objects),
    );
    let map = super::text(&shell, "m.tmx")
        .replace("<image", "<tileoffset x=\"1\" y=\"1\"/><image")
        .replace("name=\"Dots\"", "margin=\"0\" spacing=\"0\"");
    let digits: Vec<_> = map.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    let (world, mut accepted) = (shell.world("p"), 0);
    for _ in 0..600 {
        let (at, mut world) = (digits[rng.usize(..digits.len())], world.clone());
        let odd = rng
            .choice(["", "0", "-1", "255", "99999", "4294967295", "2147483647", "-2147483648", "1e30", "NaN", "inf"])
            .unwrap();
        shell.edit("m.tmx", |_| [&map[..at], odd, &map[at + 1..]].concat());
        let Ok(import) = Import::read(&shell.path("m.tmx")) else { continue };
        let options = Options { target: rng.choice(import.targets()), ..Options::default() };
        accepted += usize::from(import.apply(&mut world, &options).is_ok());
    }
    assert!((50..550).contains(&accepted), "{accepted} of 600 were accepted");
}

#[test]
fn xml_and_json_give_the_same_project_and_may_use_each_others_files() {
    let shell = project();
    write_sheet(&shell);
    shell.edit("dots.tsx", |_| {
        r#"<tileset name="Dots" tilewidth="8" tileheight="8" objectalignment="topleft"><image source="sheet.png" trans="00ff00"/>
        <tile id="0" type="lava" probability="0.5"><objectgroup><object width="4" height="4"/></objectgroup><animation><frame tileid="2" duration="9"/></animation></tile>
        <wangsets><wangset name="Shore"/></wangsets></tileset>"#.into()
    });
    shell.edit("dots.tsj", |_| {
        r##"{"name": "Dots", "tilewidth": 8, "tileheight": 8, "objectalignment": "topleft", "image": "sheet.png", "transparentcolor": "#00ff00",
        "tiles": [{"id": 0, "type": "lava", "probability": 0.5, "objectgroup": {"objects": [{"width": 4, "height": 4}]}, "animation": [{"tileid": 2, "duration": 9}]}],
        "wangsets": [{"name": "Shore"}]}"##.into()
    });
    shell.edit("pool.tx", |_| {
        r#"<template><tileset firstgid="1" source="dots.tsx"/><object name="Pool" gid="1" width="8" height="8"/></template>"#.into()
    });
    shell.edit("pool.tj", |_| {
        r#"{"type": "template", "tileset": {"firstgid": 1, "source": "dots.tsj"}, "object": {"name": "Pool", "gid": 1, "width": 8, "height": 8}}"#.into()
    });
    shell.edit("m.tmx", |_| {
        r##"<map infinite="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="dots.tsj"/>
        <group name="Up" offsetx="8" tintcolor="#ff0000"><properties><property name="floor" type="int" value="1"/></properties>
          <layer name="Base"><data encoding="csv"><chunk x="-3" y="0" width="3" height="2">1,2,0,3,3,0</chunk></data></layer></group>
        <objectgroup name="Things"><object id="1" template="pool.tj" x="-16" y="8"/>
          <object id="2" name="Sign" x="-24" y="0" width="8" height="8"><text>Keep out</text><properties>
            <property name="seed" type="int" value="123456789012"/><property name="sound" type="file" value="007"/>
            <property name="loot" type="list"><item type="float" value="0.1"/><item type="object" value="1"/></property>
            <property name="stats" type="class"><properties><property name="tame" type="bool" value="true"/></properties></property>
          </properties></object><object id="3" name="Walk" x="-20" y="4"><polyline points="0,0 16,8"/></object></objectgroup></map>"##.into()
    });
    shell.edit("m.tmj", |_| {
        r##"{"infinite": true, "tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 1, "source": "dots.tsx"}], "layers": [
        {"type": "group", "name": "Up", "offsetx": 8, "tintcolor": "#ff0000", "properties": [{"name": "floor", "type": "int", "value": 1}],
         "layers": [{"type": "tilelayer", "name": "Base", "chunks": [{"x": -3, "y": 0, "width": 3, "height": 2, "data": [1, 2, 0, 3, 3, 0]}]}]},
        {"type": "objectgroup", "name": "Things", "objects": [{"id": 1, "template": "pool.tx", "x": -16, "y": 8},
          {"id": 2, "name": "Sign", "x": -24, "y": 0, "width": 8, "height": 8, "text": {"text": "Keep out"}, "properties": [
            {"name": "seed", "type": "int", "value": 123456789012}, {"name": "sound", "type": "file", "value": "007"},
            {"name": "loot", "type": "list", "value": [{"type": "float", "value": 0.1}, {"type": "object", "value": 1}]},
            {"name": "stats", "type": "class", "value": {"tame": true}}]},
          {"id": 3, "name": "Walk", "x": -20, "y": 4, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 8}]}]}]}"##.into()
    });
    let [(world, notes), (from_json, json_notes)] = ["m.tmx", "m.tmj"].map(|file| {
        let mut world = shell.world("p");
        fastrand::seed(1);
        let options = Options { at: Some((64, 64).into()), ..Options::default() };
        let report = import::Import::read(&shell.path(file)).unwrap().apply(&mut world, &options).unwrap();
        (world, report.digest())
    });
    let without_records =
        |world| Vec::from_iter(documents(world).into_iter().filter(|(path, _)| !path.starts_with("imports/")));
    assert!(without_records(&world) == without_records(&from_json));
    assert_eq!(notes, json_notes);
    for lost in ["left out: Shore in Dots", "its font: Sign"] {
        assert!(notes.iter().any(|note| note.ends_with(lost)), "{lost} is not in {notes:?}");
    }
    let base = world.catalog().layers().iter().find(|layer| layer.name == "Base").unwrap().id.as_str();
    assert_eq!([(65, 64), (66, 64), (66, 65)].map(|at| tile(&world, 1, base, at)), ["dots_1", "", "dots_3"]);
    assert!(world.catalog().tile_by_key("dots_1").unwrap().solid);
    let [pool, sign, walk] = &entities(&world, 64, 64)[..] else { panic!("three entities were expected") };
    assert_eq!((pool.type_key.as_str(), pool.at), ("lava", (65, 65).into()));
    assert_eq!(
        ["seed", "sound", "stats.tame", "text"].map(|name| sign.properties[name].clone()),
        [Value::Int(123_456_789_012), Value::Text("007".into()), Value::Bool(true), Value::Text("Keep out".into())]
    );
    assert!(matches!(sign.properties["loot"].items(), [Value::Number(0.1), Value::Link(..)]));
    assert_eq!(walk.properties["route"], Value::Route(vec![Waypoint(2, 1, 0.0)]));
}

#[test]
fn options_come_from_json_and_a_refused_import_leaves_the_world_alone() {
    let shell = project();
    write_map(&shell, "m.tmx", &(csv_layer("Twin", "1,1,1,1,1,1") + &csv_layer("Twin", "2,0,0,0,0,0")));
    let before = shell.world("p");
    let run = |options: &str| {
        let mut world = before.clone();
        let result = import::Import::read(&shell.path("m.tmx"))
            .unwrap()
            .apply(&mut world, &serde_json::from_str(options).unwrap());
        assert_eq!(world.is_same(&before), result.is_err());
        result.map(|report| (world, report.summary)).map_err(|error| format!("{error:#}"))
    };
    assert!(run("{}").unwrap().1.contains("the prefab \"m\""));
    let (world, _) = run(r#"{"at": [-1, 5], "layers": [{"name": "Twin", "index": 1, "floor": 2}]}"#).unwrap();
    assert_eq!([tile(&world, 0, "ground", (255, 5)), tile(&world, 2, "ground", (255, 5))], ["dots_1", "dots_2"]);
    for (options, words) in [
        (r#"{"target": "Prefab", "at": [0, 0]}"#, "has no place"),
        (r#"{"target": "Ground", "name": "Hut"}"#, "only a prefab or a tileset has a name"),
        (r#"{"layers": [{"name": "Twin", "index": 2, "floor": 0}]}"#, "at index 2"),
    ] {
        assert!(run(options).err().unwrap().contains(words), "{options}");
    }
    // It is found to be too wide only after its tiles have been added.
    shell.edit("m.tmx", |map| map.replacen("width=\"3\"", "width=\"300\"", 1));
    assert!(run(r#"{"target": "Ground"}"#).err().unwrap().contains("the world only"));
}
