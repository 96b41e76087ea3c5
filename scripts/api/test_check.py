"""Changes a small crate in many ways, and checks which changes are refused."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from check import HERE, problems
from listing import Listing

RELEASE = """
mod inner {
    #[derive(Clone, Copy)]
    pub enum Side { North, South }
    #[non_exhaustive]
    pub enum Role { Ground, Wall }
    pub struct Size { pub width: i32 }
    #[non_exhaustive]
    pub struct Tile { pub id: u16 }
    pub struct World { name: String }
    impl World {
        pub const fn size(&self, side: Side) -> Size { loop {} }
        pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone { None.into_iter().map(|id| Tile { id }) }
    }
    pub trait Source { fn read(&self); }
    pub struct Secret;
    pub const CHUNK: i32 = 32;
}
pub mod world {
    pub use crate::inner::{CHUNK, Role, Side, Size, Source, Tile, World};
    #[doc(hidden)]
    pub use crate::inner::Secret;
}
"""

# What is replaced, its replacement, and a part of the line that must be reported.
BREAKING = [
    ("{CHUNK, ", "{", "const world::CHUNK"),
    ("pub fn tiles", "#[doc(hidden)] pub fn tiles", "fn world::World::tiles"),
    ("pub mod world", "pub mod planet", "mod world"),
    ("side: Side", "side: &Side", "fn world::World::size"),
    ("Item = Tile> + Clone", "Item = Tile>", "fn world::World::tiles"),
    ("pub const fn", "pub fn", "const-fn world::World::size"),
    ("North, South", "North, South, East", "all-variants world::Side"),
    ("Ground, Wall", "Ground, Roof, Wall", "variant world::Role::Wall = 1"),
    ("pub width: i32", "pub width: i32, pub height: i32", "all-fields world::Size"),
    ("pub width: i32", "pub width: i32, height: i32", "all-fields world::Size"),
    ("pub width: i32", "pub width: u32", "field world::Size.width"),
    ("pub struct Size", "#[non_exhaustive] pub struct Size", "all-fields world::Size"),
    ("Clone, Copy", "Clone", "impl world::Side: std::Copy"),
    ("name: String", "name: std::rc::Rc<str>", "impl world::World: std::Send"),
    ("fn read(&self);", "fn read(&self); fn write(&self);", "all-required world::Source"),
    ("impl World {", "impl World { pub fn secret() -> Vec<Secret> { loop {} }", "exposes a hidden type"),
]

COMPATIBLE = [
    ("inner", "moved"),
    ("side: Side", "renamed: Side"),
    ("pub fn tiles", "pub fn name(&self) {} pub fn tiles"),
    ("Clone, Copy", "Clone, Copy, Debug"),
    ("Ground, Wall", "Ground, Wall, Roof"),
    ("pub id: u16", "pub id: u16, pub pin: Option<u8>"),
    ("name: String", "name: String, seed: u64"),
    ("fn read(&self);", "fn read(&self); fn write(&self) {}"),
    ("pub mod world {", "pub use inner::Side; pub mod world {"),
    ("pub struct Secret;", "pub struct Secret(u8);"),
]


def listing_of(source: str, released: set[str]) -> Listing:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "small.rs").write_text(source, encoding="utf-8")
        command = [str(HERE / "rustdoc-json"), "--edition", "2024", "--out-dir", ".", "small.rs"]
        subprocess.run(command, cwd=folder, check=True)
        return Listing(json.loads((Path(folder) / "small.json").read_text(encoding="utf-8")), released)


class Changes(unittest.TestCase):
    released = listing_of(RELEASE, set()).lines

    def problems_after(self, old: str, new: str) -> list[str]:
        self.assertIn(old, RELEASE)
        listing = listing_of(RELEASE.replace(old, new), self.released)
        return problems(self.released, listing.lines, listing.leaks)

    def test_a_breaking_change_is_named(self) -> None:
        for old, new, reported in BREAKING:
            with self.subTest(new):
                self.assertIn(reported, "\n".join(self.problems_after(old, new)))

    def test_a_compatible_change_passes(self) -> None:
        for old, new in COMPATIBLE:
            with self.subTest(new):
                self.assertEqual(self.problems_after(old, new), [])
