//! LDtk projects.

use image::{GenericImageView, RgbaImage};
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use super::ldtk_project::{self as ldtk, BACKGROUND, EDGE, GRASS, VINE, drawn, entity, field, level, tile, write};
use super::{buildings, losses};
use crate::edit::primitives::entities::follow;
use crate::edit::primitives::rules;
use crate::import::{Import, Options};
use crate::suite::support::{Shell, documents, floor, rect, seeded_cases};
use crate::world::{Colour, TilePos, Value, Waypoint};

const CAVE: &str = "........ ........ ..####.. ..####.. ........ ##....~~";

/// It has no generated trees to hang over a level.
fn project() -> Shell {
    let shell = Shell::new();
    shell.run("new p --template blank --size 4x4 --tile-size 8");
    shell
}

fn render(shell: &Shell, flags: &str) -> RgbaImage {
    shell.run(&format!("render p {flags} --out look.png"));
    shell.picture("look.png")
}

/// How many pixels of `expected` differ by more than rounding does.
fn differences(picture: &RgbaImage, expected: &RgbaImage) -> usize {
    let differs = |(x, y, pixel): &(u32, u32, &image::Rgba<u8>)| {
        (0..4).any(|channel| picture[(*x, *y)][channel].abs_diff(pixel[channel]) > 2)
    };
    expected.enumerate_pixels().filter(differs).count()
}

#[test]
fn stacked_flipped_faint_and_loose_tiles_draw_as_in_ldtk() {
    let shell = project();
    let mut cave = level("Cave", [0, 0, 0], CAVE);
    let mut faint = tile(EDGE, [8, 8], 2, 0);
    faint["a"] = json!(0.5);
    cave["layerInstances"][1]["gridTiles"] =
        json!([tile(EDGE, [8, 8], 3, 0), faint, tile(GRASS, [8, 8], 0, 0), tile(VINE, [13, 11], 1, 0)]);
    write(&shell, &ldtk::project(&[cave.clone()]));
    let report = shell.json("import game.ldtk --into p --at 8,8");
    assert!(losses(&report).contains("game.ldtk: Rules with stamps or offsets are live wherever you paint, and what they had already put comes as tiles: Cave in Collisions"));
    assert_eq!(
        [
            differences(&render(&shell, "--prefab Cave"), &drawn(&cave)),
            differences(&render(&shell, "--region 8,8,8,6"), &drawn(&cave))
        ],
        [0, 0]
    );

    let world = shell.world("p");
    let chunk = world.chunk(TilePos::ZERO.chunk()).unwrap();
    assert_eq!([8, 10, 14].map(|x| chunk.is_walkable(floor(0), TilePos::new(x, 13))), [false, true, true]);
    let properties = |key| &world.catalog().tile_by_key(key).unwrap().properties;
    assert_eq!(
        [&properties("cave_1")["data"], &properties("cave_5")["Slippery"]],
        [&Value::Text("hard".into()), &Value::Bool(true)]
    );
    assert_eq!(properties("collisions_values_3")["value"], Value::Int(2));
    shell.run("export p --out p.skyworld");
}

proptest! {
    #![proptest_config(seeded_cases(6))]

    #[test]
    fn levels_side_by_side_keep_their_own_pictures(seed: u64) {
        let (shell, mut rng) = (project(), fastrand::Rng::with_seed(seed));
        let mut rows = || Vec::from_iter((0..6).map(|_| String::from_iter((0..7).map(|_| rng.choice(['#', '#', '.', '~']).unwrap())))).join(" ");
        let levels = [level("West", [0, 0, 0], &rows()), level("East", [56, 0, 0], &rows())];
        write(&shell, &ldtk::project(&levels));
        shell.run("import game.ldtk --into p --at 28,30");
        let both = render(&shell, "--region 28,30,14,6");
        // A vine of the west level hangs over the east one by two pixels.
        let east = drawn(&levels[1]).view(2, 0, 54, 48).to_image();
        prop_assert_eq!((differences(&both, &drawn(&levels[0])), differences(&both.view(58, 0, 54, 48).to_image(), &east)), (0, 0));
    }
}

#[test]
fn rules_follow_the_values_that_are_painted_here() {
    let shell = project();
    write(&shell, &ldtk::project(&[level("Cave", [0, 0, 0], CAVE)]));
    shell.run("import game.ldtk --into p --at 0,0");
    let names = Vec::from_iter(rules::in_order(&shell.world("p")).iter().map(|(_, rule)| rule.name.clone()));
    assert_eq!(names, ["Cave 1", "Cave 2", "Cave 3", "Cave 4", "Cave 5"]);
    let cell = |x: u32, y: u32| render(&shell, "--region 0,0,8,6").view(x * 8, y * 8, 8, 8).to_image();
    let (corner, plain_edge) = (cell(2, 2), cell(2, 3));
    shell.apply("p", r#"Open("Cave"), Paint(tile: "collisions_values_2", shape: Cells([(2, 1)]))"#);
    assert!(cell(2, 1) == corner, "the new wall gets an edge and grass");
    assert!(
        cell(2, 2).view(0, 0, 8, 4).to_image() == plain_edge.view(0, 0, 8, 4).to_image(),
        "the grass under it goes"
    );
    shell.apply("p", r#"Open("Cave"), Erase(shape: Rect(2, 1, 1, 2), layer: "Collisions")"#);
    assert!(cell(2, 2).pixels().all(|pixel| pixel.0 == BACKGROUND));
}

/// Two empty levels, and one group with some settings, whose rule puts grass on water.
fn ponds(group: Json) -> Json {
    let levels = [level("Dry", [0, 0, 0], "...... ...... ......"), level("Wet", [48, 0, 0], "...... ...... ......")];
    let mut file = ldtk::project(&levels);
    let mut rule = file["defs"]["layers"][2]["autoRuleGroups"][0]["rules"][4].take();
    (rule["pattern"][4], rule["tileRectsIds"]) = (json!(2), json!([[GRASS]]));
    let mut own = json!({"uid": 10, "name": "Weeds", "active": true, "rules": [rule]});
    own.as_object_mut().unwrap().extend(group.as_object().unwrap().clone());
    file["defs"]["layers"][2]["autoRuleGroups"] = json!([own]);
    file
}

/// The cells of the ponds that show anything, once water has been painted on the second row of each.
fn painted_ponds(shell: &Shell, file: &Json, [dry, wet]: [&str; 2]) -> Vec<(u32, u32)> {
    write(shell, file);
    shell.run("import game.ldtk --into p --at 0,0");
    let world = shell.world("p");
    for (level, name) in [("Dry", dry), ("Wet", wet)] {
        let (_, water) = world.catalog().tiles().find(|(_, tile)| tile.name == name).unwrap();
        shell.apply("p", &format!(r#"Open("{level}"), Paint(tile: "{}", shape: Cells([(2, 1)]))"#, water.key));
    }
    let picture = render(shell, "--region 0,0,12,3");
    let cells = (0..12).flat_map(|x| (0..3).map(move |y| (x, y)));
    cells.filter(|&(x, y)| picture[(x * 8 + 1, y * 8 + 1)].0 != BACKGROUND).collect()
}

#[test]
fn optional_rules_and_those_of_biomes_follow_the_values_of_their_own_levels() {
    let mut optional = ponds(json!({"isOptional": true}));
    optional["levels"][1]["layerInstances"][2]["optionalRules"] = json!([10]);
    let mut biomes = ponds(json!({"requiredBiomeValues": ["Bow"]}));
    biomes["defs"]["layers"][2]["biomeFieldUid"] = json!(5);
    for (index, biome) in ["Sword", "Bow"].into_iter().enumerate() {
        biomes["levels"][index]["fieldInstances"] = json!([field("biome", "LocalEnum.Item", json!(biome))]);
        biomes["levels"][index]["fieldInstances"][0]["defUid"] = json!(5);
    }
    for file in [optional, biomes, ponds(json!({"isOptional": true}))] {
        assert_eq!(painted_ponds(&project(), &file, ["water", "water (Weeds)"]), [(8, 1)]);
    }
}

#[test]
fn stamps_and_layers_that_are_moved_by_whole_cells_stay_live() {
    let (shell, mut stamps) = (project(), ponds(json!({})));
    let rule = &mut stamps["defs"]["layers"][2]["autoRuleGroups"][0]["rules"][0];
    (rule["tileRectsIds"], rule["tileMode"], rule["pivotY"]) = (json!([[0, 3, 1, 4]]), json!("Stamp"), json!(1));
    let sheet = &mut stamps["defs"]["tilesets"][0];
    (sheet["spacing"], sheet["padding"], sheet["pxWid"]) = (json!(0), json!(0), json!(24));
    sheet["relPath"] = json!("tight.png");
    RgbaImage::from_pixel(24, 16, [200, 0, 0, 255].into()).save(shell.path("tight.png")).unwrap();
    assert_eq!(painted_ponds(&shell, &stamps, ["water", "Empty"]), [(2, 0), (2, 1), (3, 0), (3, 1)]);

    let mut moved = ponds(json!({}));
    let mut tops = moved["defs"]["layers"][2].clone();
    (tops["uid"], tops["identifier"], tops["__type"]) = (json!(2), json!("Tops"), json!("AutoLayer"));
    tops["autoSourceLayerDefUid"] = json!(3);
    (moved["defs"]["layers"][1], moved["defs"]["layers"][2]["autoRuleGroups"]) = (tops, json!([]));
    (0..2).for_each(|index| moved["levels"][index]["layerInstances"][1]["__pxTotalOffsetY"] = json!(-8));
    assert_eq!(painted_ponds(&project(), &moved, ["water", "Empty"]), [(2, 0)]);
}

#[test]
fn the_stored_tiles_of_a_deep_auto_layer_share_one_layer() {
    let shell = project();
    let mut cave = level("Cave", [0, 0, 0], "... ...");
    let pile = (0..10).map(|step| {
        let mut own = tile([VINE, GRASS][step as usize % 2], [step, step / 2], step as u8 % 4, 99);
        own["a"] = json!(if step == 9 { 0.5 } else { 1.0 });
        own
    });
    cave["layerInstances"][2]["autoLayerTiles"] = pile.collect();
    write(&shell, &ldtk::project(&[cave.clone()]));
    assert!(losses(&shell.json("import game.ldtk --into p")).contains("merged into one for each cell: Collisions art"));
    assert_eq!(differences(&render(&shell, "--prefab Cave"), &drawn(&cave)), 0);
    assert_eq!(super::added_layers(&shell.world("p")), ["Collisions art"]);
}

#[test]
fn with_reroll_no_rolled_tile_is_stored() {
    let cracked = |flags: &str| {
        let shell = project();
        write(&shell, &ldtk::project(&[level("Cave", [0, 0, 0], CAVE)]));
        shell.run(&format!("import game.ldtk --into p --at 0,0 {flags}"));
        let world = shell.world("p");
        let content = &world.prefab(world.prefab_ids().next().unwrap()).unwrap().content;
        let stored = content.floors[&floor(0)].layers.values().flat_map(|grid| grid.iter());
        stored.filter(|(at, cell)| at.y < 5 && cell.key().is_some_and(|key| key.as_str() == "cave_2")).count()
    };
    assert_eq!([cracked(""), cracked("--reroll")], [2, 0]);
}

#[test]
fn entities_keep_their_fields_and_their_references_to_other_levels() {
    let shell = project();
    let mut levels = [level("Up", [0, 0, 0], "...."), level("Down", [32, 8, -1], "....")];
    let fields = [
        field("life", "Int", json!(30)),
        field("speed", "Float", json!(2)),
        field("weapon", "LocalEnum.Item", json!("Bow")),
        field("bag", "Array<LocalEnum.Item>", json!(["Sword", null, "Bow"])),
        field("glow", "Color", json!("#ff0080")),
        field("note", "String", json!(null)),
        field("route", "Array<Point>", json!([{"cx": 3, "cy": 0}])),
        field("friend", "EntityRef", json!({"entityIid": "trap", "levelIid": "id of Down"})),
    ];
    let mut mob = entity("mob", 20, [13, 8], [8, 8], &fields);
    mob["__tile"] = json!({"tilesetUid": 9, "x": 1, "y": 11, "w": 8, "h": 8});
    levels[0]["layerInstances"][0]["entityInstances"] = json!([mob]);
    levels[0]["fieldInstances"] = json!([field("music", "String", json!("drums"))]);
    levels[1]["layerInstances"][0]["entityInstances"] = json!([entity("trap", 21, [12, 8], [24, 8], &[])]);
    write(&shell, &ldtk::project(&levels));
    assert!(losses(&shell.json("import game.ldtk --into p --at 10,10")).contains("bag of Mob"));
    assert_eq!(buildings(&shell), [("Down".into(), 14, 11, -1), ("Up".into(), 10, 10, 0)]);

    let world = shell.world("p");
    let placed = world.entities_in(rect(10, 10, 4, 1)).unwrap().remove(0);
    let (mob, values) = (&placed.entity, placed.entity.values(world.catalog()));
    let choice = |option: &str| Value::Choice(option.into());
    let expected = [
        Value::Int(30),
        Value::Number(2.0),
        choice("Bow"),
        Value::List(vec![choice("Sword"), choice("Bow")]),
        Value::Colour(Colour([255, 0, 128])),
        Value::Route(vec![Waypoint(2, 0, 0.0)]),
    ];
    assert_eq!(["life", "speed", "weapon", "bag", "glow", "route"].map(|name| values[name].clone()), expected);
    assert_eq!((mob.position().to_array(), values.get("note")), ([11.625, 10.5], None));
    let own = world.catalog().entity_type("mob").unwrap();
    assert_eq!(
        (&own.properties["life"], &own.choices["weapon"]),
        (&Value::Int(30), &vec!["Sword".to_owned(), "Bow".into()])
    );
    assert!(mob.shown_sprite(world.catalog()).is_some());
    let trap = follow(&world, &placed.path, &values["friend"]).unwrap();
    assert_eq!((trap.floor, trap.entity.rect()), (floor(-1), rect(14, 11, 3, 1)));
    assert!(
        world
            .prefab_ids()
            .any(|id| world.prefab(id).unwrap().properties.get("music") == Some(&Value::Text("drums".into())))
    );
    assert!(losses(&shell.json("import game.ldtk --into p --as prefab")).contains("friend of"));
}

#[test]
fn a_background_is_cropped_between_its_pixels() {
    let shell = project();
    let mut cave = level("A", [0, 0, 0], "..");
    RgbaImage::from_fn(8, 4, |x, _| [0, 200, 25 * x as u8, 255].into()).save(shell.path("sky.png")).unwrap();
    cave["bgRelPath"] = json!("sky.png");
    cave["__bgPos"] = json!({"cropRect": [1.5, 0, 4, 2], "scale": [4, 4], "topLeftPx": [0, 0]});
    write(&shell, &ldtk::project(&[cave]));
    shell.run("import game.ldtk --into p");
    let picture = render(&shell, "--prefab A");
    assert_eq!([1, 2, 13, 14].map(|x| picture[(x, 0)][2] / 25), [1, 2, 4, 5]);
}

#[test]
fn several_worlds_linear_layouts_own_files_and_backgrounds() {
    let shell = project();
    let mut levels =
        [level("A", [-1, -1, 0], "... ..."), level("B", [-1, -1, 0], ".. .."), level("C", [-1, -1, 0], "..")];
    RgbaImage::from_fn(8, 4, |x, _| [0, 200, 25 * x as u8, 255].into()).save(shell.path("sky.png")).unwrap();
    levels[0]["bgRelPath"] = json!("sky.png");
    levels[0]["__bgPos"] = json!({"cropRect": [4, 0, 4, 4], "scale": [4, 2], "topLeftPx": [3, 8]});
    std::fs::create_dir(shell.path("game")).unwrap();
    shell.edit("game/B.ldtkl", |_| levels[1].to_string());
    (levels[1]["layerInstances"], levels[1]["externalRelPath"]) = (json!(null), json!("game/B.ldtkl"));
    let mut file = ldtk::project(&[]);
    file["worldLayout"] = json!(null);
    file["worlds"] = json!([
        {"identifier": "One", "worldLayout": "LinearVertical", "levels": levels[..2]},
        {"identifier": "Two", "worldLayout": "LinearHorizontal", "levels": levels[2..]},
    ]);
    write(&shell, &file);
    shell.run("import game.ldtk --into p --at 0,0");
    assert_eq!(buildings(&shell), [("A".into(), 0, 0, 0), ("B".into(), 0, 2, 0), ("C".into(), 11, 0, 0)]);
    let picture = render(&shell, "--prefab A");
    assert_eq!(
        [(2, 8), (3, 7), (3, 8), (18, 15)].map(|at| picture[at].0),
        [BACKGROUND, BACKGROUND, [0, 200, 100, 255], [0, 200, 175, 255]]
    );
    shell.fails("import game/B.ldtkl --into p", 1, &["B.ldtkl", "import the .ldtk file"]);
    std::fs::remove_file(shell.path("game/B.ldtkl")).unwrap();
    shell.fails("import game.ldtk --into p", 1, &["game.ldtk", "B.ldtkl"]);
}

#[test]
fn an_update_brings_changed_levels_and_rules_and_keeps_those_changed_here() {
    let shell = project();
    write(&shell, &ldtk::project(&[level("Cave", [0, 0, 0], CAVE)]));
    shell.run("import game.ldtk --into p --at 0,0");
    let before = documents(&shell.world("p"));
    shell.run("import game.ldtk --into p --update");
    assert!(documents(&shell.world("p")) == before);

    shell.apply("p", r#"EditRule(rule: "Cave 4", name: "Cracks")"#);
    let cave = level("Cave", [0, 0, 0], &CAVE.replacen("........", ".###....", 2));
    let mut file = ldtk::project(std::slice::from_ref(&cave));
    file["defs"]["layers"][2]["autoRuleGroups"][0]["rules"][3]["chance"] = json!(0.6);
    write(&shell, &file);
    shell.run("import game.ldtk --into p --update");
    assert_eq!(differences(&render(&shell, "--region 0,0,8,6"), &drawn(&cave)), 0);
    let rules = rules::in_order(&shell.world("p"));
    assert_eq!((rules.len(), rules[3].1.name.as_str(), rules[3].1.chance), (5, "Cracks", 0.6));
}

#[test]
fn a_bad_project_is_refused_with_its_cause() {
    let shell = project();
    for (pointer, value, words) in [
        ("/levels/0/pxWid", json!(4_000_000_000u32), "a side must be from 1 to"),
        ("/levels/0/worldDepth", json!(99), "the depth of the level \"Cave\""),
        ("/levels/0/__bgColor", json!("blue"), "blue"),
        ("/levels/0/layerInstances/2/intGridCsv", json!([1, 0]), "8×6 cells need 48 values, and it has 2"),
        ("/levels/0/layerInstances/2/layerDefUid", json!(77), "no definition"),
        ("/levels", json!([]), "no levels"),
        ("/defs/layers/2/gridSize", json!(1), "from 4 to 256"),
        ("/defs/tilesets/0/relPath", json!("gone.png"), "gone.png"),
        ("/defs", json!("none"), "from LDtk 1.0 or later"),
    ] {
        let mut file = ldtk::project(&[level("Cave", [0, 0, 0], CAVE)]);
        *file.pointer_mut(pointer).unwrap() = value;
        write(&shell, &file);
        shell.fails("import game.ldtk --into p", 1, &["game.ldtk", words]);
    }
    let mut huge = level("Huge", [0, 0, 0], "#");
    (huge["pxWid"], huge["pxHei"]) = (json!(200_000), json!(200_000));
    write(&shell, &ldtk::project(&[huge]));
    shell.fails("import game.ldtk --into p", 1, &["game.ldtk", "more than the limit"]);
}

fn numbers(value: &Json, pointer: String, found: &mut Vec<String>) {
    match value {
        Json::Number(_) => found.push(pointer),
        Json::Array(items) => {
            items.iter().take(5).zip(0..).for_each(|(item, index)| numbers(item, format!("{pointer}/{index}"), found))
        }
        Json::Object(fields) => {
            fields.iter().for_each(|(name, item)| numbers(item, format!("{pointer}/{name}"), found))
        }
        _ => {}
    }
}

#[test]
fn a_damaged_project_never_panics() {
    let (shell, mut rng) = (project(), fastrand::Rng::with_seed(3));
    let mut cave = level("Cave", [0, 0, 0], "... .#. ###");
    cave["layerInstances"][0]["entityInstances"] =
        json!([entity("a", 20, [4, 8], [8, 8], &[field("to", "Point", json!({"cx": 1, "cy": 1}))])]);
    cave["layerInstances"][0]["entityInstances"][0]["__tile"] =
        json!({"tilesetUid": 9, "x": 1, "y": 1, "w": 8, "h": 8});
    cave["layerInstances"][1]["gridTiles"] = json!([tile(VINE, [3, 3], 1, 0)]);
    let file = ldtk::project(&[cave, level("Next", [24, 0, 0], "#")]);
    let mut pointers = Vec::new();
    numbers(&file, String::new(), &mut pointers);
    let odd = json!([0, -1, 3, 255, 65_535, 2_147_483_647, -2_147_483_648i64, 4_294_967_295u32, i64::MIN, 1e30]);
    let (world, mut accepted) = (shell.world("p"), 0);
    for _ in 0..400 {
        let mut file = file.clone();
        *file.pointer_mut(rng.choice(&pointers).unwrap()).unwrap() =
            rng.choice(odd.as_array().unwrap()).unwrap().clone();
        write(&shell, &file);
        let imported = Import::read(&shell.path("game.ldtk"))
            .and_then(|import| import.apply(&mut world.clone(), &Options::default()));
        accepted += usize::from(imported.is_ok());
    }
    assert!((100..380).contains(&accepted), "{accepted} of 400 were accepted");
}
