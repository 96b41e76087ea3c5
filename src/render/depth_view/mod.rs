//! The depth view: each lower floor smaller and dimmer, in the four modes and the fades between them.

mod actors;
mod backdrops;
mod decks;
mod floors;
mod fog;
mod game_sprites;
mod lens;
mod light;
mod map;
mod night;
mod overlays;
mod pick;
mod scenes;
mod stage;
mod taxi;
mod vessels;
mod walls;

pub use game_sprites::Projection;
pub use pick::Hit;
