//! Projects with pieces missing, odd names, and too much in them.

use egui::{Key, Modifiers};

use crate::project::Project;
use crate::suite::support::{Shell, copy_folder, files, frozen, paved, scripted, tile};
use crate::suite::window::Window;

#[test]
fn what_is_missing_opens_as_a_placeholder_shows_in_problems_and_survives_saving() {
    let shell = Shell::new();
    let edits = r#"World(start: (0, 0)), Prefab(name: "Shed", size: (3, 3)), Close, Place(prefab: "Shed", at: (4, 4)),
        Paint(tile: "sand", shape: Rect(-9, 4, 3, 3))"#;
    let world = scripted(&paved(), edits);
    Project::create(&shell.path("p"), &world).unwrap();
    let (shed, whole) = (format!("p/prefabs/{}.ron", world.prefab_ids().next().unwrap()), files(&shell.path("p")));
    shell.edit("p/regions/1_0.ron", |text| text.replace(r#""sand""#, r#""lava""#));
    [&shed, "p/tilesets/default.png"].iter().for_each(|name| std::fs::remove_file(shell.path(name)).unwrap());

    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.toggle_problems();
    assert!(["3 errors", "the tile lava", "uses the prefab", "default.png"].iter().all(|text| window.shows(text)));
    std::fs::write(shell.path("p/tilesets/default.png"), &whole[std::path::Path::new("tilesets/default.png")]).unwrap();
    window.wait_for("2 errors");
    let is_marked = |window: &mut Window, at| {
        let [red, green, ..] = window.pixel(window.point(at) + egui::vec2(0.0, 1.0));
        red > green + 40 || red < 60
    };
    assert_eq!([(5, 5), (-8, 5), (0, -9)].map(|at| is_marked(&mut window, at)), [true, true, false]);

    window.paint("Lawn", (-9, 12), (9, 12));
    window.press_with(Modifiers::COMMAND, Key::S);
    assert!(std::fs::read_to_string(shell.path("p/regions/1_0.ron")).unwrap().contains("lava"));
    std::fs::write(shell.path(&shed), &whole[std::path::Path::new(&shed[2..])]).unwrap();
    window.wait_for("1 error");
    assert!(!is_marked(&mut window, (5, 5)));
    assert_eq!(
        (&shell.json("info p")["buildings"], tile(&shell.world("p"), 0, "ground", (0, 12))),
        (&1.into(), "lawn".into())
    );
}

#[test]
fn a_poi_whose_prefab_is_missing_is_one_error() {
    let shell = Shell::new();
    copy_folder(&frozen("project"), &shell.path("p"));
    std::fs::remove_file(shell.path("p/prefabs/00000000000b.ron")).unwrap();
    assert_eq!(shell.json("inspect p --at 128,0")["tiles"][0]["poi"], "Missing prefab");
    shell.fails("export p --out x.skyworld", 1, &["0000000000d1.ron uses the prefab 00000000000b"]);
}

#[test]
fn any_name_is_kept_as_text_and_none_becomes_a_file_name_that_some_system_refuses() {
    let names = ["Дом", "дом", "家/../../x", "a\\b \"c\" <d>", "CON", "nul", "Shed", "SHED", " .", "e\u{301}\n"];
    let shell = Shell::new();
    let mut world = scripted(
        &paved(),
        &names.map(|name| format!("Prefab(name: {}, size: (2, 2)), Close,", ron::to_string(name).unwrap())).concat(),
    );
    for name in names {
        let key = crate::world::Key::unused(name, |key| world.catalog().entity_type(key).is_some());
        let entity_type = crate::world::EntityType::new(name, Default::default());
        world.put(crate::world::DocumentKey::EntityType(key), crate::world::Document::EntityType(entity_type.into()));
    }
    Project::create(&shell.path("p"), &world).unwrap();
    let opened = shell.world("p");
    for name in names {
        assert!(opened.prefab_ids().any(|id| opened.prefab(id).unwrap().name == name), "{name}");
        assert!(opened.catalog().entity_types().any(|(_, entity_type)| entity_type.name == name), "{name}");
    }
    for path in files(&shell.path("")).into_keys() {
        let stem = path.file_stem().unwrap().to_str().unwrap();
        assert!(path.starts_with("p") && !["con", "nul"].contains(&stem), "{path:?}");
        assert!(stem.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.')), "{path:?}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let wide = format!(
        r#"(legend: {{"g": "grass"}}, rows: {{{}}})"#,
        (0..32).map(|row| format!(r#"{}: "1024*g","#, row * 32)).collect::<String>()
    );
    let layers: String = (0..4000).map(|layer| format!(r#""l{layer}": {wide},"#)).collect();
    let entities =
        |count: u64| (0..count).map(|id| format!(r#""{id:012x}": (type: "machine", at: (0, 0)),"#)).collect::<String>();
    let copies: String = (0..600).map(|id| format!(r#""{id:012x}": (prefab: "00000000000a", at: (0, 0)),"#)).collect();
    let prefab = |floor: String| format!(r#"Prefab(name: "P", size: (64, 32), content: (floors: {{0: ({floor})}}))"#);
    let mut huge_image = std::fs::read(frozen("project/tilesets/plain.png")).unwrap();
    huge_image[16..24].copy_from_slice([60_000u32; 2].map(u32::to_be_bytes).as_flattened());
    let checksum = crc32fast::hash(&huge_image[12..29]);
    huge_image[29..33].copy_from_slice(&checksum.to_be_bytes());
    let hut = "prefabs/00000000000a.ron";
    for (written, words) in [
        (vec![(hut, prefab(format!("layers: {{{layers}}}")).into_bytes())], "limit of 60000 blocks"),
        (vec![(hut, prefab(format!("entities: {{{}}}", entities(100_001))).into())], "limit of 100000 entries"),
        (
            vec![
                (hut, prefab(format!("entities: {{{}}}", entities(2000))).into()),
                ("prefabs/00000000000b.ron", prefab(format!("placements: {{{copies}}}")).into()),
            ],
            "1000000 entities",
        ),
        (vec![(hut, prefab(String::new()).replace("64", "5000").into())], "from 1 to 1024"),
        (vec![(hut, vec![b' '; (64 << 20) + 1])], "limit of 64 MiB"),
        (vec![("tilesets/plain.png", huge_image)], "at most 8192 pixels"),
    ] {
        let shell = Shell::new();
        copy_folder(&frozen("project"), &shell.path("p"));
        written.iter().for_each(|(name, bytes)| std::fs::write(shell.path("p").join(name), bytes).unwrap());
        shell.fails("export p --out x.skyworld", 1, &[written[0].0.rsplit('/').next().unwrap(), words]);
    }
}
