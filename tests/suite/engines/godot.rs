//! Godot's text resources, decoded from its documented layout, since CI has no Godot.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{AWKWARD, json, text, village};
use crate::suite::support::{floor, rect};
use crate::world::{ChunkPos, TilePos};

/// Each section's heading, with its `name = value` lines.
fn sections(text: &str) -> Vec<(&str, BTreeMap<&str, &str>)> {
    let mut sections = Vec::<(_, BTreeMap<_, _>)>::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix('[') {
            Some(heading) => sections.push((heading, BTreeMap::new())),
            None => sections.last_mut().unwrap().1.extend([line.split_once(" = ").unwrap()]),
        }
    }
    sections
}

/// x, y, source, column, row and alternative.
fn cells(value: &str) -> Vec<[u16; 6]> {
    let bytes =
        BASE64_STANDARD.decode(value.strip_prefix("PackedByteArray(\"").unwrap().strip_suffix("\")").unwrap()).unwrap();
    let words: Vec<_> = bytes.chunks(2).map(|pair| u16::from_le_bytes(pair.try_into().unwrap())).collect();
    assert_eq!(words[0], 0);
    words[1..].chunks(6).map(|cell| cell.try_into().unwrap()).collect()
}

#[test]
fn every_cell_of_a_scene_is_declared_and_is_what_inspect_reports() {
    let shell = village();
    shell.run("export p --out out --format godot");
    let (tile_set, scene) = (text(&shell, "out/tileset.tres"), text(&shell, "out/chunks/0_0.tscn"));
    let (tile_set, scene) = (sections(&tile_set), sections(&scene));
    let sources: Vec<_> = tile_set
        .iter()
        .filter(|(heading, _)| heading.contains("TileSetAtlasSource"))
        .map(|(_, fields)| fields)
        .collect();
    let resource = &tile_set.last().unwrap().1;
    assert_eq!([resource["tile_size"], sources[0]["texture_region_size"]], ["Vector2i(32, 32)"; 2]);
    assert_eq!([resource["custom_data_layer_0/name"], resource["custom_data_layer_4/name"]], ["\"key\"", "\"height\""]);
    assert!(scene[0].0.ends_with("format=4]"));

    let (mut found, mut heights, mut turns, mut floor) = (BTreeMap::new(), BTreeMap::new(), Vec::new(), 0);
    for (_, fields) in &scene {
        floor = fields.get("metadata/floor").map_or(floor, |number| number.parse().unwrap());
        for [x, y, source, column, row, alternative] in
            fields.get("tile_map_data").into_iter().flat_map(|data| cells(data))
        {
            let data = |field: &str| {
                sources[usize::from(source)][&*format!("{column}:{row}/0{field}")].parse::<Value>().unwrap()
            };
            assert_eq!(data(""), 0);
            match fields["metadata/role"] {
                "\"art\"" => {}
                "\"height\"" => _ = heights.insert((x, y), data("/custom_data_4")),
                _ => {
                    turns.extend((data("/custom_data_0") == "bench").then_some(alternative));
                    found.insert(
                        (x, y, floor, fields["metadata/layer"].trim_matches('"').to_owned()),
                        data("/custom_data_0"),
                    );
                }
            }
        }
    }
    let mut expected = BTreeMap::new();
    for tile in shell.json("inspect p --at 0,0 --size 32x32")["tiles"].as_array().unwrap() {
        let [x, y] = ["x", "y"].map(|axis| tile[axis].as_u64().unwrap() as u16);
        assert_eq!(heights[&(x, y)], tile["height"]);
        for floor in tile["floors"].as_array().unwrap() {
            let layers = floor["layers"].as_object().unwrap().clone().into_iter();
            expected.extend(layers.map(|(layer, key)| ((x, y, floor["floor"].as_i64().unwrap(), layer), key)));
        }
    }
    assert_eq!(found, expected);
    // A quarter turn clockwise is a transpose and then a horizontal flip.
    assert_eq!(turns, [0x5000, 0x1000]);

    let (_, zone) = scene.iter().find(|(_, fields)| fields.get("metadata/type") == Some(&"\"zone\"")).unwrap();
    assert_eq!(
        (zone["metadata/name"].parse::<Value>().unwrap(), zone["metadata/size"]),
        (json!(AWKWARD), "Vector2i(4, 2)")
    );
    assert_eq!(
        zone["metadata/properties"].parse::<Value>().unwrap(),
        json!({"active": true, "note": AWKWARD, "use": "safe"})
    );
}

/// The numbers of a packed array, or none if a node lacks it.
fn numbers(fields: &BTreeMap<&str, &str>, name: &str) -> Vec<f64> {
    let inside = fields.get(name).map(|value| value.split_once('(').unwrap().1.trim_end_matches(')'));
    inside.into_iter().flat_map(|inside| inside.split(", ")).map(|number| number.parse().unwrap()).collect()
}

#[test]
fn each_floors_obstacles_stop_just_the_steps_that_the_rules_do() {
    let shell = village();
    shell.apply(
        "p",
        r#"Open("House"), Stairs(at: (1, 1)), Close, Level(height: 5, shape: Rect(28, 12, 4, 3)),
        EditTile(tile: "flowers", barriers: [(0, -1)], upright: false), Paint(tile: "flowers", shape: Cells([(24, 24)]), turn: "r90")"#,
    );
    shell.run("export p --out out --format godot --region 0,0,32,32");
    let chunk = shell.world("p").chunk(ChunkPos::new(0, 0)).unwrap();
    let scene = text(&shell, "out/chunks/0_0.tscn");
    let floors = Vec::from_iter(sections(&scene).into_iter().filter(|(_, fields)| fields.contains_key("level")));
    assert_eq!(Vec::from_iter(floors.iter().map(|(_, fields)| fields["level"])), ["0", "1", "2"]);
    let mut climbs = Vec::new();
    for (_, fields) in &floors {
        let level = floor(fields["level"].parse().unwrap());
        let rectangles = [numbers(fields, "blocked"), numbers(fields, "cliffs")].concat();
        let is_free = |point: glam::DVec2| {
            let holds = |own: &[f64]| {
                (own[0]..own[0] + own[2]).contains(&point.x) && (own[1]..own[1] + own[3]).contains(&point.y)
            };
            !rectangles.chunks(4).any(holds)
        };
        let flags = BASE64_STANDARD.decode(fields["cells"].split('"').nth(1).unwrap()).unwrap();
        for (at, flags) in rect(0, 0, 32, 32).tiles().zip(flags) {
            assert_eq!([is_free(at.centre()), flags & 1 == 1], [chunk.is_walkable(level, at); 2], "{at} on {level}");
            climbs.extend((flags > 3).then_some((level.number(), at, flags >> 2)));
            for to in TilePos::STEPS.map(|step| at + step).into_iter().filter(|_| flags & 1 == 1) {
                let is_open = is_free(to.centre()) && is_free(at.centre().midpoint(to.centre()));
                assert_eq!(is_open, chunk.can_step(level, at, to), "{at} to {to} on {level}");
            }
        }
    }
    assert!(!numbers(&floors[0].1, "cliffs").is_empty() && chunk.is_barred(floor(0), (24, 24).into(), (25, 24).into()));
    assert_eq!(climbs, [(0, TilePos::new(5, 5), 1), (1, TilePos::new(5, 5), 2)]);
    // The house has 28 tiles of outer wall on each storey, and ends above the second.
    assert_eq!([0, 1, 2].map(|level| numbers(&floors[level].1, "walls").len() / 6), [28, 28, 0]);
    assert_eq!(
        (numbers(&floors[0].1, "tops").len(), &numbers(&floors[1].1, "tops")[..4]),
        (0, &[4.0, 4.0, 8.0, 6.0][..])
    );
}

#[test]
fn it_has_lights_paths_links_and_every_file_that_it_names() {
    let shell = village();
    shell.apply(
        "p",
        r#"Paint(tile: "lamp", shape: Cells([(22, 3)])), Entity(type: "pad", at: Cells([(26, 26)]), size: (3, 3), name: "A"),
        Link(from: "A", property: "next stop", to: "Ada")"#,
    );
    shell.run("export p --out out --format godot --region 0,0,32,32");
    let scene = text(&shell, "out/chunks/0_0.tscn");
    let scene = sections(&scene);
    let find = |part: &str| &scene.iter().find(|(heading, _)| heading.contains(part)).unwrap().1;
    assert_eq!(find("PointLight2D")["position"], "Vector2(720, 112)");
    assert!(find("Curve2D")["_data"].contains("(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, -96, 0, 0, 0, 0, 0, 0)"));
    let ada = find("name=\"person_");
    let path = ada["metadata/routes"].split_once("../").unwrap().1.split_once('"').unwrap().0;
    assert_eq!(find(&format!("name=\"{path}\" type=\"Path2D\""))["position"], ada["position"]);
    let pad = find("name=\"pad_");
    assert_eq!(pad["metadata/links"], r#"["next stop"]"#);
    assert!(pad["metadata/properties"].contains(&format!("\"next stop\": {}", ada["metadata/id"])));
    let looks = json(&shell, "out/looks.json");
    assert_eq!(looks["types"]["pad"]["properties"]["next stop"]["variable"], "next_stop");
    assert_eq!(looks["types"]["zone"]["properties"]["use"]["options"][2], "safe");

    let mut named = vec![ada["metadata/picture"].parse::<Value>().unwrap()["file"].as_str().unwrap().into()];
    named.push(std::path::PathBuf::from(looks["avatars"]["taxi"]["file"].as_str().unwrap()));
    for (file, bytes) in crate::suite::support::files(&shell.path("out")) {
        let source = String::from_utf8(bytes).unwrap_or_default();
        let paths = source.split(" path=\"").skip(1).chain(source.split("preload(\"").skip(1));
        named.extend(paths.map(|rest| file.with_file_name(rest.split_once('"').unwrap().0)));
    }
    assert!(named.len() > 40);
    named.iter().for_each(|file| assert!(shell.path("out").join(file).is_file(), "{file:?}"));
}

#[test]
fn landmarks_are_listed_by_their_colour_in_the_minimal_tier() {
    let shell = village();
    shell.apply(
        "p",
        r##"Erase(shape: Rect(20, 20, 8, 8), layer: "object"), EditTile(tile: "crate", landmark: true, colour: "#102030"),
        EditTile(tile: "tree_oak", colour: "#405060"), Paint(tile: "crate", shape: Cells([(21, 21)])),
        Paint(tile: "tree_oak", shape: Cells([(24, 25)])), Paint(tile: "flowers", shape: Cells([(22, 22)]))"##,
    );
    shell.run("export p --out out --format godot --region 20,20,8,8");
    let file = json(&shell, "out/manifest.json")["chunks"][0]["file"].as_str().unwrap().to_owned();
    let scene = text(&shell, &format!("out/{file}"));
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for listed in sections(&scene).iter().filter_map(|(_, fields)| fields.get("metadata/landmarks").copied()) {
        for (colour, data) in listed.trim_matches(['{', '}']).split(", ").map(|entry| entry.split_once(": ").unwrap()) {
            found
                .entry(colour.trim_matches('"'))
                .or_default()
                .extend(cells(data).iter().map(|cell| (cell[0], cell[1])));
        }
    }
    assert_eq!(found["#102030"], [(1, 1)]);
    assert!(found["#405060"].contains(&(4, 5)) && !found.values().flatten().any(|&at| at == (2, 2)), "{found:?}");
}

#[test]
fn solid_tiles_have_shapes_and_open_ground_has_navigation() {
    let shell = village();
    shell.run("export p --out out --format godot --region 0,0,1,1");
    let tile_set = text(&shell, "out/tileset.tres");
    let has = |key: &str| {
        let tile = tile_set.split_once(&format!("/custom_data_0 = \"{key}\"")).unwrap().0.rsplit_once('\n').unwrap().1;
        let square = "physics_layer_0/polygon_0/points = PackedVector2Array(-16, -16, 16, -16, 16, 16, -16, 16)";
        [square, "navigation_layer_0/polygon = "].map(|line| tile_set.contains(&format!("\n{tile}/{line}")))
    };
    let expected = [[true, false], [true, false], [false, true], [false, false]];
    assert_eq!(["wall_brick", "water", "sand", "flowers"].map(has), expected);
}
