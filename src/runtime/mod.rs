//! What a game calls.
//!
//! A [`Bundle`] is an exported world. A [`Session`] plays one: it streams chunks round its players, keeps what
//! the game changes, and flies the overmap's objects.
//!
//! ```no_run
//! use skywright::runtime::{Bundle, Event, Place, Session};
//! use skywright::world::{Spot, TilePos};
//!
//! let mut session = Session::new(&Bundle::open("city.skyworld")?)?;
//! let start = session.planet().header().start;
//! let player = session.add_player(Place::on_planet(Spot::on_street(start)))?;
//! session.step(player, TilePos::new(1, 0))?;
//! session.advance(1.0 / 60.0)?;
//! for event in session.take_events() {
//!     if let Event::Loaded(space, pos) = event {
//!         println!("{pos} is loaded because of {:?}", session.reasons(space, pos));
//!     }
//! }
//! std::fs::write("game.skysave", session.save())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ahead;
mod air;
mod baked;
mod bundle;
mod changes;
pub(crate) mod container;
mod decks;
mod entities;
mod error;
mod footprint;
mod ground;
mod landing;
mod light;
mod loaded;
mod look_up;
mod networks;
mod orders;
mod pilot;
mod place;
mod players;
mod preloading;
mod reload;
mod replica;
mod routes;
mod save;
mod session;
mod snapshot;
mod solids;
mod stance;
mod streaming;
mod taxi;
mod tile_light;
mod tiles;
mod vessels;
mod walk_map;
mod wreck;
mod zones;

pub use crate::scene::aviation::craft::{Condition, Craft, Helm, Order};
pub use crate::scene::aviation::sky::{Sky, SkyEvent};
pub use ahead::{ChunkRequest, PreparedChunk};
pub use air::AirZone;
pub use baked::{BakedChunk, BakedEntity};
pub use bundle::Bundle;
pub use container::BUNDLE_VERSION;
pub use entities::EntityKey;
pub use error::GameError;
pub use footprint::Footprint;
pub use ground::Obstacle;
pub use landing::LandingSite;
pub use loaded::{Reason, ScopeId};
pub use networks::Network;
pub use place::{Place, Space};
pub use replica::{Feed, Replica};
pub use routes::{Route, Router};
pub use save::SAVE_VERSION;
pub use session::{Event, Session};
pub use snapshot::{FloorSnapshot, SeenEntity, SeenObject, SeenTile, Snapshot};
#[cfg(feature = "editor")]
pub(crate) use solids::{EDGE, is_blocked};
pub use stance::{PlayerId, Stance, Step};
pub use tiles::Tiles;
#[cfg(feature = "editor")]
pub(crate) use walk_map::WalkMap;
