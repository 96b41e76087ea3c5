//! The estimate, the audit and its report, and handing a bug over.

mod estimating;
mod finding;
mod handing_over;
mod reporting;
mod window;

use std::sync::LazyLock;

use serde_json::Value;

use crate::audit::{Audit, Auditor};
use crate::progress::Progress;
use crate::project::Project;
use crate::render::Gpu;
use crate::suite::support::{Shell, paved, scripted};
use crate::world::World;

/// 1,600 people, on every tile of a square.
const CROWD: &str = r#"Entity(type: "person", at: Rect(100, 100, 40, 40)),"#;
/// A sound house, left open, that is placed twice. One instance lies across the world's corner.
const HOUSE: &str = r#"Prefab(name: "House", size: (9, 9)), Room(area: (0, 0, 9, 9)), Door((4, 8)), Close,
    Place(prefab: "House", at: (-4, -4)), Place(prefab: "House", at: (60, 28)), Open("House"),"#;
/// Open air where the ground should be, across the edge of a chunk.
const HOLE: &str = r#"Paint(tile: "sky", shape: Rect(222, 40, 4, 3)),"#;

/// It has unit costs of its own, so that tuning the defaults changes no test's sums.
fn world(edits: &str) -> World {
    let costs = "tile_us: 0.025, flat_us: 0.002, object_us: 0.6, wall_us: 0.1, sprite_us: 2.0, dot_us: 0.3";
    scripted(&paved(), &format!("Settings(costs: ({costs})), {edits}"))
}

fn run(auditor: &mut Auditor, world: &World) -> Audit {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());
    auditor.run(world, &GPU, &Progress::default()).unwrap()
}

fn audit(world: &World) -> Audit {
    run(&mut Auditor::new(None), world)
}

/// A paved project named p.
fn project(edits: &str) -> Shell {
    let shell = Shell::new();
    Project::create(&shell.path("p"), &world(edits)).unwrap();
    shell
}

fn report(shell: &Shell, folder: &str) -> Value {
    serde_json::from_slice(&std::fs::read(shell.path(folder).join("report.json")).unwrap()).unwrap()
}
