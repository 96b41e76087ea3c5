//! Loads, plays and draws the worlds that the Skywright editor makes.
//!
//! The editor exports a world as one `.skyworld` file, called a bundle. A game opens the bundle, and reads the world
//! in chunks of 32×32 tiles:
//!
//! ```
//! use skywright::runtime::{Bundle, Place, Session, Space};
//! use skywright::world::{Feature, Floor, Spot, TilePos};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen/1/world.skyworld");
//! let bundle = Bundle::open(path)?;
//!
//! // Read a tile. Positions within a chunk are relative to its north-west corner.
//! let door = TilePos::new(47, 13);
//! let chunk = bundle.chunk(door.chunk())?;
//! let wall = chunk.tile(Floor::STREET, "wall", door.local()).expect("this world has a door here");
//! assert_eq!(wall.feature, Some(Feature::Door));
//! assert!(chunk.is_walkable(Floor::STREET, door.local()));
//!
//! // Or play the world. A session keeps the chunks round its players loaded.
//! let mut session = Session::new(&bundle)?;
//! session.add_player(Place::on_planet(Spot::on_street(door)))?;
//! assert!(session.chunk(Space::Planet, door.chunk()).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Modules
//!
//! | Module | Use it to |
//! |---|---|
//! | [`runtime`] | Open a bundle, stream chunks, change tiles, find routes, and save a game |
//! | [`world`] | Read tiles, entities, prefabs and settings |
//! | [`scene`] | Work out what a camera sees, to draw it with your own engine |
//! | `render` | Draw it with wgpu |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | `runtime`, `world` and `scene`. This is what a game gets with `default-features = false` |
//! | `render` | The `render` module, without any user interface |
//! | `editor` (default) | `render`, and the `skywright` program |
//!
//! Signatures use types from [`glam`], and with `render` from `image` and `wgpu`. All three are re-exported here, so
//! that a game can use the matching versions.

#![deny(missing_docs)]
// These macros panic when the output goes to a full disk. Use `cli::output`.
#![cfg_attr(not(test), warn(clippy::print_stdout, clippy::print_stderr))]
// Parts of `world` serve only the editor. The build with the editor still reports code that nothing uses.
#![cfg_attr(not(feature = "editor"), allow(dead_code, unused_imports))]

pub use glam;
#[cfg(feature = "frames")]
pub use image;
#[cfg(feature = "render")]
pub use wgpu;

#[cfg(feature = "json")]
#[doc(hidden)]
pub mod json; // Shared with bindings/web.
#[cfg(feature = "frames")]
pub mod render;
pub mod runtime;
pub mod scene;
pub mod world;

#[cfg(feature = "editor")]
mod aseprite;
#[cfg(feature = "editor")]
mod audit;
#[cfg(feature = "frames")]
mod bug;
#[cfg(feature = "editor")]
mod check;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod cli; // Only its `main`, for the `skywright` program.
#[cfg(feature = "editor")]
mod diagnostics;
#[cfg(feature = "editor")]
mod edit;
#[cfg(feature = "editor")]
mod export;
#[cfg(feature = "editor")]
mod import;
#[cfg(feature = "editor")]
mod merge;
#[cfg(feature = "editor")]
mod priority;
#[cfg(feature = "editor")]
mod progress;
#[cfg(feature = "editor")]
mod project;
#[cfg(feature = "editor")]
mod qa;
#[cfg(feature = "editor")]
mod script;
#[cfg(feature = "editor")]
mod ui;

// The tests are part of the crate, so that they can reach the editor without making it public.
#[cfg(all(test, feature = "editor"))]
#[path = "../tests/suite/mod.rs"]
mod suite;
