//! Describing the overmap objects that a player sees when looking up.

use super::error::GameError;
use super::session::Session;
use super::stance::PlayerId;
use crate::scene::heading_of;
use crate::world::{CHUNK, TilePos};

/// How far away an object can be seen, in overmap tiles.
const SIGHT: i32 = 12;
const COMPASS: [&str; 8] = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

impl Session {
    /// A line for each object that is near and higher than a player, the nearest first.
    ///
    /// For example: `Albatross: nearby to the north-east (dx +3, dy +2), 60 m above`. East and north are positive.
    pub fn look_up(&self, player: PlayerId) -> Result<Vec<String>, GameError> {
        let (position, metres) = self.whereabouts(player)?;
        let size = self.planet().size();
        let mut lines = Vec::new();
        for (_, object, craft) in
            self.sky.iter().filter(|(_, _, craft)| !craft.is_on_the_ground() && craft.metres > metres)
        {
            let [from, to] = [position, craft.position].map(|point| TilePos::under(point).chunk().origin());
            let step = size.delta(from, to);
            let (dx, dy) = (step.x / CHUNK, -step.y / CHUNK);
            let way = COMPASS[(heading_of(step.corner()) / 45.0).round() as usize % 8];
            let place = match dx.abs().max(dy.abs()) {
                0 => "overhead".into(),
                1..=2 => format!("close to the {way}"),
                3..=6 => format!("nearby to the {way}"),
                7..=SIGHT => format!("far to the {way}"),
                _ => continue,
            };
            lines.push((
                dx * dx + dy * dy,
                format!("{}: {place} (dx {dx:+}, dy {dy:+}), {:.0} m above", object.name, craft.metres - metres),
            ));
        }
        lines.sort();
        Ok(lines.into_iter().map(|(_, line)| line).collect())
    }
}
