//! A route on foot.

use serde_json::{Value as Json, json};

use crate::runtime::Route;
use crate::world::Spot;

/// What `skywright route --json` prints.
pub fn route(route: &Route) -> Json {
    let (steps, result): (&[Spot], _) = match route {
        Route::Found(steps) => (steps, "found"),
        Route::None => (&[], "none"),
        Route::LimitReached => (&[], "limit"),
    };
    let steps = Vec::from_iter(steps.iter().map(|spot| [spot.at.x, spot.at.y, spot.floor.number()]));
    json!({"steps": steps, "result": result})
}
