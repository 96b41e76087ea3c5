//! Revising a world: several things at once, find and replace, notes, reference pictures and measuring.

mod annotations;
mod groups;
mod replacing;
mod window;

use crate::edit::command::things::Name;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::entities;
use crate::project::Project;
use crate::suite::support::{Shell, paved, run_script, scripted};
use crate::suite::window::Window;
use crate::world::{PlacedEntity, TileRect, World};

/// Three houses in a ragged row across the seam, and two people who know each other.
fn street() -> World {
    scripted(
        &paved(),
        r#"World(start: (0, 0)),
        Prefab(name: "Hut", size: (6, 5)), Room(area: (0, 0, 6, 5), wall: "wall_wood"), Door((2, 4)), Close,
        Prefab(name: "Hall", size: (8, 7)), Room(area: (0, 0, 8, 7), wall: "wall_brick"), Door((3, 6)), Close,
        EditPrefab(prefab: "Hut", properties: {"rent": Int(1), "thatched": Bool(true)}),
        EditPrefab(prefab: "Hall", properties: {"rent": Int(5)}),
        Place(prefab: "Hut", at: (-20, -3), name: "West"), Place(prefab: "Hall", at: (-11, -8), name: "Mid"),
        Place(prefab: "Hut", at: (12, 1), name: "East", properties: {"rent": Int(2), "thatched": Bool(false)}),
        AddProperty(type: "person", name: "friend", default: Link([], "000000000000")),
        Entity(type: "person", name: "Ada", at: Cells([(-4, 10)])), Entity(type: "person", name: "Bo", at: Cells([(4, 12)])),
        Link(from: "Ada", property: "friend", to: "Bo")"#,
    )
}

fn window_on(world: &World) -> (Shell, Window) {
    let shell = Shell::new();
    Project::create(&shell.path("p"), world).unwrap();
    let window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    (shell, window)
}

/// A building's footprint, on the side of the seam that is nearest to the origin.
#[track_caller]
fn footprint(world: &World, name: &str) -> TileRect {
    world.size().near(Name(name.into()).instance(world).unwrap().rect, (0, 0).into())
}

fn corners(world: &World) -> [(i32, i32); 3] {
    ["West", "Mid", "East"].map(|name| footprint(world, name).min.into())
}

#[track_caller]
fn prefab_of(world: &World, name: &str) -> String {
    Name(name.into()).instance(world).unwrap().prefab.name.clone()
}

#[track_caller]
fn entity(world: &World, name: &str) -> PlacedEntity {
    entities::get(world, &Name(name.into()).entity(world).unwrap()).unwrap()
}

#[track_caller]
fn position(world: &World, name: &str) -> (f64, f64) {
    world.size().point_delta(glam::DVec2::ZERO, entity(world, name).entity.position()).into()
}

#[track_caller]
fn assert_refused(world: &World, edits: &str, words: &str) {
    let message = run_script(world, &format!("[{edits}]"), Syntax::Ron).err().unwrap().to_string();
    assert!(message.contains(words), "{message}");
}
