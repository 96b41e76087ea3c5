//! What a game calls.
//!
//! ```no_run
//! use skywright::runtime::Bundle;
//! use skywright::world::{Floor, TilePos};
//!
//! let bundle = Bundle::open("city.skyworld")?;
//! let pos = TilePos::new(3210, 2877);
//! let chunk = bundle.chunk(pos.chunk())?;
//! println!("{:?}", chunk.tile(Floor::STREET, "ground", pos.local()).map(|tile| &tile.name));
//! # Ok::<(), skywright::world::LoadError>(())
//! ```

mod bundle;
pub(crate) mod container;

pub use bundle::Bundle;
pub use container::BUNDLE_VERSION;
