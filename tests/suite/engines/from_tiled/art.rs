//! Sheets, layers and pictures.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec2;
use serde_json::json;

use super::{BLUE, CLEAR, GREEN, RED, dots, draw, import, layer, picture, project, properties, write};
use crate::suite::engines::json;
use crate::world::{Colour, Value};

#[test]
fn a_layer_keeps_its_tint_parallax_and_properties_and_exports_them() {
    let shell = project();
    let own = layer("Far", r##"tintcolor="#ff80ffff" parallaxx="0.5""##, "10")
        .replace("<data", &(properties(&[("depth", "int", "3")]) + "<data"));
    write(
        &shell,
        (2, 1),
        &[&dots(""), &format!(r##"<group tintcolor="#80ffff" parallaxx="0.5" parallaxy="2">{own}</group>"##)],
    );
    assert_eq!(import(&shell, "m.tmx"), "");
    assert_eq!(picture(&shell, "m")[(0, 0)].0, [64, 0, 0, 255]);
    let world = shell.world("p");
    let far = world.catalog().layers().iter().find(|layer| layer.name == "Far").unwrap();
    assert_eq!(
        (far.tint, far.parallax, &far.properties["depth"]),
        (Some(Colour([64, 255, 255])), Vec2::new(0.25, 2.0), &Value::Int(3))
    );

    shell.apply("p", r#"Place(prefab: "m", at: (0, 0))"#);
    shell.run("export p --format tiled --out x");
    let map = json(&shell, "x/chunks/0_0.tmj");
    let far = map["layers"].as_array().unwrap().iter().find(|layer| layer["name"] == format!("0 {}", far.id)).unwrap();
    assert_eq!(json!([far["tintcolor"], far["parallaxx"], far["parallaxy"]]), json!(["#40ffff", 0.25, 2.0]));
}

#[test]
fn an_embedded_sheet_is_read_and_only_opaque_pixels_of_its_transparent_colour_are_cleared() {
    let shell = project();
    draw(&shell, "keyed.png", (8, 8), |x, _| [GREEN, [0, 255, 0, 128], RED][x.min(2) as usize]);
    let data = BASE64_STANDARD.encode(std::fs::read(shell.path("keyed.png")).unwrap());
    let tileset = format!(
        r#"<tileset firstgid="1" name="Keyed" tilewidth="8" tileheight="8"><image format="png" trans="00ff00"><data encoding="base64">
        {data}</data></image></tileset>"#
    );
    write(&shell, (1, 1), &[&tileset, &layer("Base", "", "1")]);
    assert_eq!(import(&shell, "m.tmx"), "");
    let picture = picture(&shell, "m");
    assert_eq!([0, 1, 2].map(|x| picture[(x, 0)].0), [CLEAR, [0, 255, 0, 128], RED]);
}

#[test]
fn image_layers_are_drawn_where_tiled_draws_them() {
    let shell = project();
    let colour = |x: u32, y: u32| [x as u8, y as u8, 7, 255];
    draw(&shell, "wide.png", (150, 140), colour);
    draw(&shell, "strip.png", (5, 2), |x, _| if x == 0 { GREEN } else { BLUE });
    let layers = r#"<imagelayer name="Sky" offsetx="-3" offsety="5"><image source="wide.png"/></imagelayer>
        <imagelayer name="Strip" offsetx="2" offsety="9" repeatx="1"><image source="strip.png"/></imagelayer>
        <imagelayer name="Gone"><image source="gone.png"/></imagelayer>"#;
    write(&shell, (20, 18), &[layers]);
    assert!(import(&shell, "m.tmx --at 0,0").contains("gone.png"));
    shell.run("render p --region 0,0,20,18 --out look.png");
    let picture = shell.picture("look.png");
    for (x, y, pixel) in picture.enumerate_pixels().filter(|&(x, y, _)| (x < 147 || y == 9) && y >= 5) {
        let strip = if x % 5 == 2 { GREEN } else { BLUE };
        assert_eq!(pixel.0, if (9..11).contains(&y) { strip } else { colour(x + 3, y - 5) }, "at {x}, {y}");
    }
}

#[test]
fn large_art_stays_whole_in_tileds_order_and_over_the_edge() {
    let shell = project();
    draw(&shell, "tall.png", (16, 48), |_, _| GREEN);
    let tall =
        r#"<tileset firstgid="5" name="Tall" tilewidth="16" tileheight="48"><image source="tall.png"/></tileset>"#;
    write(&shell, (2, 3), &[&dots(""), tall, &layer("Things", "", "11 00 53")]);
    assert_eq!(import(&shell, "m.tmx"), "");
    let picture = picture(&shell, "m");
    assert_eq!(picture.dimensions(), (16, 48), "what hangs over the north edge is kept");
    assert_eq!(
        [(0, 0), (0, 24), (8, 24), (0, 40), (8, 40)].map(|at| picture[at].0),
        [GREEN, GREEN, GREEN, GREEN, BLUE]
    );
}

#[test]
fn a_sheet_that_cannot_be_read_matters_only_if_it_is_used() {
    let shell = project();
    let missing = r#"<tileset firstgid="5" source="gone.tsx"/>
        <tileset firstgid="6" name="Lost" tilewidth="8" tileheight="8"><image source="lost.png"/></tileset>
        <tileset firstgid="7" name="Some" tilewidth="8" tileheight="8"><tile id="0"><image source="absent.png"/></tile>
        <tile id="1"><image source="sheet.png"/></tile></tileset>"#;
    write(&shell, (1, 1), &[&dots(""), missing, &layer("Base", "", "8")]);
    let notes = import(&shell, "m.tmx");
    for (gid, file) in [("5", "gone.tsx"), ("6", "lost.png"), ("7", "absent.png")] {
        assert!(notes.contains(file), "{file} is not in {notes}");
        write(&shell, (1, 1), &[&dots(""), missing, &layer("Base", "", gid)]);
        shell.fails("import m.tmx --into p", 1, &["m.tmx", file]);
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_tiles_properties_and_terrain() {
    let shell = project();
    shell.edit("old.json", |_| {
        r##"{"version": 1, "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "properties": {"gravity": 2, "sky": "#ff102030"}, "propertytypes": {"gravity": "float", "sky": "color"},
        "tilesets": [{"firstgid": 1, "name": "Dots", "tilewidth": 8, "tileheight": 8, "image": "sheet.png",
          "tileproperties": {"1": {"solid": "true", "cost": 3}}, "tilepropertytypes": {"1": {"solid": "string", "cost": "int"}},
          "terrains": [{"name": "Moss", "tile": 0}],
          "tiles": {"0": {"terrain": [0, 0, 0, 0], "probability": 0.25}, "2": {"terrain": [0, -1, -1, -1]}}}],
        "layers": [{"type": "tilelayer", "name": "Base", "width": 2, "height": 1, "data": [1.0, 2.0]}]}"##
            .into()
    });
    assert_eq!(import(&shell, "old.json"), "");
    let world = shell.world("p");
    let [first, second] = ["dots_1", "dots_2"].map(|key| world.catalog().tile_by_key(key).unwrap());
    assert_eq!((first.weight(0), second.solid, &second.properties["cost"]), (0.25, true, &Value::Int(3)));
    let moss = world.catalog().tiles().find(|(_, tile)| tile.name == "Moss").unwrap().1;
    assert_eq!(moss.auto_tile.as_ref().unwrap().pieces[0].marks.map(|mark| mark.0), [1, 0, 1, 0, 1, 0, 1, 1]);
    let map = &world.prefab(world.prefab_ids().next().unwrap()).unwrap().properties;
    assert_eq!([&map["gravity"], &map["sky"]], [&Value::Number(2.0), &Value::Colour(Colour([0x10, 0x20, 0x30]))]);
}

#[test]
fn sprites_on_one_row_keep_their_order_and_those_beyond_the_edge_cover_nothing() {
    let shell = project();
    let sprite = |(gid, x): (i32, i32)| format!(r#"<object gid="{gid}" x="{x}" y="8" width="8" height="8"/>"#);
    let sprites = String::from_iter((0..6).map(|step| (1 + step % 2, 4 * step)).chain([(3, -16)]).map(sprite));
    write(&shell, (4, 1), &[&dots(""), r#"<objectgroup name="Things">"#, &sprites, "</objectgroup>"]);
    assert!(import(&shell, "m.tmx").contains("wholly beyond the map's edge"));
    let picture = picture(&shell, "m");
    assert_eq!([2, 6, 10, 14, 18, 22].map(|x| picture[(x, 4)].0), [RED, GREEN, RED, GREEN, RED, GREEN]);
}
