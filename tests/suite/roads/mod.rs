//! Roads as objects.

mod cells;
mod editing;
mod heights;
mod properties;
mod reaching;

use std::sync::LazyLock;

use crate::edit::history::transcript::Syntax;
use crate::suite::support::{rect, run_script, scripted, seeded};
use crate::world::{Chunk, Floor, Tile, TilePos, TileRect, TileSize, World};

/// The area that most tests draw in.
const TOWN: TileRect = TileSize::new(128, 128).rect();

/// 8×8 overmap tiles of level meadow, at height 2, with nothing on it.
fn meadow() -> World {
    static MEADOW: LazyLock<World> = LazyLock::new(|| {
        let edits =
            r#"EditKind(kind: "paved", ground: [("meadow", 1.0)]), Overmap(kind: "paved", shape: Rect(0, 0, 8, 8))"#;
        scripted(&seeded(1, 8), edits)
    });
    MEADOW.clone()
}

/// 8×8 overmap tiles of steep hills, with trees and boulders.
fn hills() -> World {
    scripted(&seeded(3, 8), r#"Settings(height_frequency: 0.04), Overmap(kind: "hills", shape: Rect(0, 0, 8, 8))"#)
}

fn town(edits: &str) -> Street {
    Street::of(&scripted(&meadow(), edits))
}

#[track_caller]
fn refusal(world: &World, edits: &str) -> String {
    run_script(world, &format!("[{edits}]"), Syntax::Ron).map(drop).unwrap_err().to_string()
}

/// The composed street of the 128×128 tiles south-east of the origin.
struct Street {
    chunks: Vec<Chunk>,
}

impl Street {
    fn of(world: &World) -> Self {
        Self { chunks: TOWN.chunks().map(|pos| world.chunk(pos).unwrap()).collect() }
    }

    fn chunk(&self, pos: TilePos) -> &Chunk {
        self.chunks.iter().find(|chunk| chunk.pos() == pos.chunk()).unwrap()
    }

    fn tile(&self, layer: &str, pos: impl Into<TilePos>) -> &str {
        let pos = pos.into();
        self.chunk(pos).tile(Floor::STREET, layer, pos.local()).map_or("", |tile| tile.key.as_str())
    }

    fn height(&self, pos: impl Into<TilePos>) -> i32 {
        let pos = pos.into();
        self.chunk(pos).height(pos.local()).steps()
    }

    /// The first letter of each tile in an area, or a dot for none.
    fn letters(&self, layer: &str, (x, y, width, height): (i32, i32, i32, i32)) -> String {
        rect(x, y, width, height).tiles().map(|pos| self.tile(layer, pos).chars().next().unwrap_or('.')).collect()
    }

    fn find(&self, layer: &str, key: &str) -> Vec<TilePos> {
        TOWN.tiles().filter(|&pos| self.tile(layer, pos) == key).collect()
    }

    /// Whether someone can walk between two tiles, using only those that pass a test.
    fn connects(&self, from: (i32, i32), to: (i32, i32), is_used: impl Fn(TilePos) -> bool) -> bool {
        let steps = |&pos: &TilePos| {
            let can_step =
                |next: &TilePos| self.chunk(pos).can_step(Floor::STREET, pos.local(), pos.local() + (*next - pos));
            Vec::from_iter(
                pos.neighbours().into_iter().filter(|&next| TOWN.contains(next) && is_used(next)).filter(can_step),
            )
        };
        pathfinding::prelude::bfs_reach(TilePos::from(from), steps).any(|pos| pos == to.into())
    }

    /// A tile on which it differs from another, if any.
    fn difference(&self, other: &Self) -> Option<TilePos> {
        TOWN.tiles().find(|&pos| cell(self.chunk(pos), pos.local()) != cell(other.chunk(pos), pos.local()))
    }
}

/// All that the street of a chunk holds on one tile.
fn cell(chunk: &Chunk, local: TilePos) -> (i32, Vec<Option<Tile>>) {
    let street = chunk.floor(Floor::STREET).unwrap();
    (chunk.height(local).steps(), (0..chunk.catalog().layers().len()).map(|layer| street.tile(layer, local)).collect())
}
