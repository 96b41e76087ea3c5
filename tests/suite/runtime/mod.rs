//! The runtime, called as a game calls it.

mod changes;
mod damage;
mod helm;
mod preloading;
mod reloading;
mod routes;
mod sky;
mod snapshots;
mod streaming;
mod systems;
pub mod taxi;

use crate::runtime::{Place, PlayerId, Session};
use crate::suite::support::{bundled, floor, key, paved, scripted};
use crate::world::{Cell, Spot};

fn spot(x: i32, y: i32, number: i32) -> Spot {
    Spot::new((x, y).into(), floor(number))
}

fn place(x: i32, y: i32) -> Place {
    Place::on_planet(spot(x, y, 0))
}

fn cell(tile: &str) -> Cell {
    Cell::tile(key(tile))
}

/// On pavement after some edits, with a player on a tile of the street.
#[track_caller]
fn playing(edits: &str, (x, y): (i32, i32)) -> (Session, PlayerId) {
    let mut session = Session::new(&bundled(&scripted(&paved(), edits))).unwrap();
    let player = session.add_player(place(x, y)).unwrap();
    (session, player)
}
