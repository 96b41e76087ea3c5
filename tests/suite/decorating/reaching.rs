//! Decorations in pictures, on the command line, in exports and in a game.

use super::{SNOW, world};
use crate::project::Project;
use crate::render::PlanView;
use crate::runtime::{Place, Session, Space};
use crate::suite::rendering::studio::{Camera, view};
use crate::suite::support::{Shell, bundled, files, key, scripted};
use crate::world::{Cell, ChunkPos, Floor, FloorSet, Spot, TilePos, World};

/// A crate two tiles west of any lawn.
const CRATES: &str = r#"AddRule(name: "Crates", pattern: {"2,0": Is(["lawn"])}, tiles: ["crate"])"#;

/// A world with that rule, and one where the same crates were painted.
fn ruled_and_painted() -> [World; 2] {
    let lawn = r#"Paint(tile: "lawn", shape: Rect(33, 30, 1, 4))"#;
    [CRATES, r#"Paint(tile: "crate", shape: Rect(31, 30, 1, 4))"#].map(|crates| world(&format!("{lawn}, {crates}")))
}

#[test]
fn the_canvas_and_the_preview_draw_decorations_as_painted_tiles_and_follow_edits() {
    let shots = |camera: &mut Camera| {
        let plan = PlanView { centre: (32.0, 32.0).into(), scale: 16.0, floor: None, hidden: FloorSet::NONE };
        [camera.shoot_plan(&plan), camera.shoot(&view((32, 32), 0.0)), camera.shoot(&view((32, 32), 1.5))]
    };
    let [ruled, painted] = ruled_and_painted();
    let wanted = shots(&mut Camera::new(&painted));
    let no_lawn = scripted(&ruled, "Erase(shape: Rect(33, 30, 1, 4))");
    let no_rule = scripted(&ruled, r#"Delete("Crates")"#);
    for before in [no_lawn, no_rule] {
        let mut camera = Camera::new(&before);
        assert!(shots(&mut camera).iter().zip(&wanted).all(|(shot, wanted)| shot != wanted));
        camera.renderer.set_world(&ruled);
        assert!(shots(&mut camera) == wanted);
    }
}

#[test]
fn the_command_line_and_every_export_show_decorations_as_painted_tiles() {
    let shell = Shell::new();
    for (name, world) in ["ruled", "painted"].into_iter().zip(ruled_and_painted()) {
        Project::create(&shell.path(name), &world).unwrap();
        shell.run(&format!("export {name} --out {name}.skyworld"));
        shell.run(&format!("render {name}.skyworld --out {name}.png --region 28,28,8,8"));
        for format in ["tiled", "godot", "dmm"] {
            shell.run(&format!("export {name} --out {name}-{format} --format {format} --region 0,0,64,64"));
        }
    }
    assert!(shell.picture("ruled.png") == shell.picture("painted.png"));
    for format in ["tiled", "godot", "dmm"] {
        assert!(
            files(&shell.path(&format!("ruled-{format}"))) == files(&shell.path(&format!("painted-{format}"))),
            "{format}"
        );
    }
    let found = &shell.json("inspect ruled.skyworld --at 31,30")["tiles"][0];
    assert_eq!(found["floors"][0]["layers"]["object"], "crate");
    assert_eq!((&found["floors"][0]["rules"]["object"], &found["walkable"]), (&"Crates".into(), &false.into()));
    assert!(shell.run("inspect ruled --at 31,30").contains(r#"object = crate (rule "Crates")"#));

    shell.apply("ruled", SNOW);
    let names = |flags: &str| {
        let listed = shell.json(&format!("list ruled rules {flags}"));
        Vec::from_iter(listed["items"].as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap().to_owned()))
    };
    assert_eq!([names(""), names("--region 33,30,1,1")], [vec!["Crates", "Snow"], vec!["Snow"]]);
}

#[test]
fn a_games_changes_move_decorations_in_the_next_chunk_and_can_clear_one() {
    let place = |x, y| Place::on_planet(Spot::new(TilePos::new(x, y), Floor::STREET));
    let mut session = Session::new(&bundled(&world(CRATES))).unwrap();
    session.add_player(place(32, 8)).unwrap();
    // The last cell of the apron, whose lawn lies beyond it.
    let is_free = |session: &Session| {
        session.chunk(Space::Planet, ChunkPos::new(0, 0)).unwrap().is_walkable(Floor::STREET, TilePos::new(35, 8))
    };
    assert!(is_free(&session));
    session.set_tile(place(37, 8), "ground", Cell::tile(key("lawn"))).unwrap();
    assert!(!is_free(&session));
    session.set_tile(place(35, 8), "object", Cell::Clear).unwrap();
    assert!(is_free(&session));
}
