//! Writing LDtk projects, and drawing their levels as LDtk does.

use image::{Pixel, Rgba, RgbaImage};
use serde_json::{Value as Json, json};

use crate::suite::support::Shell;

pub const BACKGROUND: [u8; 4] = [16, 32, 48, 255];

/// The tiles of the sheet.
pub const ROCK: u32 = 0;
pub const CRACKED: u32 = 1;
/// Only its top half has anything on it.
pub const GRASS: u32 = 2;
/// Its left and its right differ.
pub const EDGE: u32 = 3;
pub const VINE: u32 = 4;

/// Two rows of three tiles, with a margin and spacing.
pub fn sheet() -> RgbaImage {
    RgbaImage::from_fn(30, 20, |x, y| {
        let (id, [x, y]) = (y / 10 * 3 + x / 10, [x, y].map(|pixel| (pixel % 10).wrapping_sub(1)));
        let is_clear = x >= 8 || y >= 8 || id == GRASS && y >= 4 || id == VINE && x % 2 == 0;
        Rgba(if is_clear { [0; 4] } else { [40 * id as u8 + 20, 30 * x as u8, 20 * y as u8, 255] })
    })
}

pub fn tile(id: u32, [x, y]: [i32; 2], flips: u8, rule: i64) -> Json {
    json!({"px": [x, y], "src": [1 + id % 3 * 10, 1 + id / 3 * 10], "f": flips, "t": id, "d": [rule, 0], "a": 1})
}

fn with(mut base: Json, changes: Json) -> Json {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn rule(uid: i64, id: u32, pattern: [i32; 9], changes: Json) -> Json {
    let rule = json!({"uid": uid, "active": true, "size": 3, "pattern": pattern, "tileRectsIds": [[id]], "tileMode": "Single",
        "chance": 1, "breakOnMatch": true, "flipX": false, "flipY": false, "xModulo": 1, "yModulo": 1, "checker": "None",
        "perlinActive": false, "perlinSeed": 7, "perlinScale": 0.2, "perlinOctaves": 2});
    with(rule, changes)
}

fn layer_def(uid: i64, name: &str, kind: &str, changes: Json) -> Json {
    with(json!({"uid": uid, "identifier": name, "__type": kind, "gridSize": 8, "intGridValues": []}), changes)
}

pub fn field(name: &str, kind: &str, value: Json) -> Json {
    json!({"__identifier": name, "__type": kind, "__value": value})
}

pub fn entity(iid: &str, def: i64, px: [i32; 2], size: [u32; 2], fields: &[Json]) -> Json {
    json!({"iid": iid, "defUid": def, "px": px, "__pivot": [0.5, 1], "width": size[0], "height": size[1], "fieldInstances": fields})
}

/// The tiles that the rules of [`project`] make, in the order that LDtk draws them. The dice crack every third wall.
fn auto_tiles(rows: &[&str]) -> Vec<Json> {
    let is_wall =
        |x: i32, y: i32| Some(*rows.get(usize::try_from(y).ok()?)?.as_bytes().get(usize::try_from(x).ok()?)? == b'#');
    let mut by_rule: [Vec<Json>; 5] = Default::default();
    for (x, y) in (0..rows.len() as i32).flat_map(|y| (0..rows[0].len() as i32).map(move |x| (x, y))) {
        if is_wall(x, y) != Some(true) {
            continue;
        }
        let px = [x * 8, y * 8];
        by_rule[0].extend((is_wall(x, y - 1) == Some(false)).then(|| tile(GRASS, px, 0, 11)));
        by_rule[1].extend((is_wall(x, y + 1) == Some(false)).then(|| tile(VINE, [px[0] + 2, px[1] + 5], 0, 12)));
        match [-1, 1].map(|side| is_wall(x + side, y) == Some(false)) {
            [true, _] => by_rule[2].push(tile(EDGE, px, 0, 13)),
            [_, true] => by_rule[2].push(tile(EDGE, px, 1, 13)),
            _ if (x + y) % 3 == 0 => by_rule[3].push(tile(CRACKED, px, 0, 14)),
            _ => by_rule[4].push(tile(ROCK, px, 0, 15)),
        }
    }
    by_rule.into_iter().rev().flatten().collect()
}

/// In `rows`, `#` is a wall and `~` is water. Its layers are the entities, the loose tiles and the walls.
pub fn level(name: &str, [x, y, depth]: [i32; 3], rows: &str) -> Json {
    let rows = Vec::from_iter(rows.split(' '));
    let values = Vec::from_iter(rows.concat().chars().map(|cell| ".#~".find(cell).unwrap()));
    let layer = |uid: i64, changes| {
        let empty = json!({"layerDefUid": uid, "__cWid": rows[0].len(), "__cHei": rows.len(), "__opacity": 1, "__pxTotalOffsetX": 0,
            "__pxTotalOffsetY": 0, "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": []});
        with(empty, changes)
    };
    json!({"identifier": name, "iid": format!("id of {name}"), "worldX": x, "worldY": y, "worldDepth": depth,
        "pxWid": rows[0].len() * 8, "pxHei": rows.len() * 8, "__bgColor": "#102030", "fieldInstances": [], "layerInstances": [
        layer(1, json!({})),
        layer(2, json!({"__tilesetDefUid": 9})),
        layer(3, json!({"__tilesetDefUid": 9, "intGridCsv": values, "autoLayerTiles": auto_tiles(&rows)})),
    ]})
}

pub fn project(levels: &[Json]) -> Json {
    let rules = [
        rule(11, GRASS, [0, -1, 0, 0, 1, 0, 0, 0, 0], json!({"breakOnMatch": false})),
        rule(
            12,
            VINE,
            [0, 0, 0, 0, 1, 0, 0, -1, 0],
            json!({"breakOnMatch": false, "tileXOffset": 2, "tileYOffset": 5}),
        ),
        rule(13, EDGE, [0, 0, 0, -1, 1, 0, 0, 0, 0], json!({"flipX": true})),
        rule(14, CRACKED, [0, 0, 0, 0, 1, 0, 0, 0, 0], json!({"chance": 0.3})),
        rule(15, ROCK, [0, 0, 0, 0, 1, 0, 0, 0, 0], json!({})),
    ];
    let values = json!([{"value": 1, "identifier": "rock", "color": "#000000"}, {"value": 2, "identifier": "water", "color": "#0000ff"}]);
    let groups = json!([{"uid": 10, "name": "Cave", "active": true, "rules": rules}]);
    let fields = json!([
        {"identifier": "life", "__type": "Int", "canBeNull": false, "defaultOverride": {"id": "V_Int", "params": [30]}},
        {"identifier": "weapon", "__type": "LocalEnum.Item", "canBeNull": true},
        {"identifier": "friend", "__type": "EntityRef", "canBeNull": true},
    ]);
    json!({"iid": "a project", "jsonVersion": "1.5.3", "defaultGridSize": 8, "worldLayout": "Free", "levels": levels, "defs": {
        "layers": [
            layer_def(1, "Things", "Entities", json!({})),
            layer_def(2, "Loose", "Tiles", json!({})),
            layer_def(3, "Collisions", "IntGrid", json!({"intGridValues": values, "autoRuleGroups": groups})),
        ],
        "entities": [
            {"uid": 20, "identifier": "Mob", "width": 8, "height": 8, "color": "#ff8000", "fieldDefs": fields, "tileRenderMode": "Stretch"},
            {"uid": 21, "identifier": "Trap", "width": 8, "height": 8, "color": "#ff0000", "resizableX": true},
        ],
        "tilesets": [{"uid": 9, "identifier": "Cave", "relPath": "cave.png", "tileGridSize": 8, "spacing": 2, "padding": 1, "pxWid": 30,
            "enumTags": [{"enumValueId": "Slippery", "tileIds": [VINE]}], "customData": [{"tileId": ROCK, "data": "hard"}]}],
        "enums": [{"identifier": "Item", "values": [{"id": "Sword"}, {"id": "Bow"}]}],
    }})
}

pub fn write(shell: &Shell, project: &Json) {
    sheet().save(shell.path("cave.png")).unwrap();
    std::fs::write(shell.path("game.ldtk"), project.to_string()).unwrap();
}

/// A level's background colour and tiles.
pub fn drawn(level: &Json) -> RgbaImage {
    let number = |value: &Json| value.as_i64().unwrap();
    let sheet = sheet();
    let mut picture =
        RgbaImage::from_pixel(number(&level["pxWid"]) as u32, number(&level["pxHei"]) as u32, BACKGROUND.into());
    let layers = level["layerInstances"].as_array().unwrap().iter().rev();
    for tile in
        layers.flat_map(|layer| ["autoLayerTiles", "gridTiles"].map(|key| layer[key].as_array().unwrap())).flatten()
    {
        for step in (0..8).flat_map(|y| (0..8).map(move |x| [x, y])) {
            let flipped = |axis: usize| if number(&tile["f"]) >> axis & 1 == 1 { 7 - step[axis] } else { step[axis] };
            let [x, y] = [0, 1].map(|axis| (number(&tile["src"][axis]) + flipped(axis)) as u32);
            let mut pixel = sheet[(x, y)];
            pixel[3] = (f64::from(pixel[3]) * tile["a"].as_f64().unwrap()).round() as u8;
            let [x, y] = [0, 1].map(|axis| (number(&tile["px"][axis]) + step[axis]) as u32);
            picture.get_pixel_mut_checked(x, y).into_iter().for_each(|beneath| beneath.blend(&pixel));
        }
    }
    picture
}
