//! How large and how distant each level looks in one frame.

use crate::scene::{DepthRules, View};

/// Floors of climbing after take-off over which the open rooms fade into roofs.
const TAKE_OFF_FADE: f32 = 0.1;
/// Floors of climbing after take-off over which buildings rise past the camera.
const RISING: f32 = 0.8;
/// The share of its dimming that the map loses on the way to the sky.
const MAP_CLEARING: f32 = 0.6;
/// Floors above the top of map mode over which the ground scope's picture comes out of the sky.
const SCOPE_FADE: f32 = 1.0;
/// A scope looks from far away, so buildings lean less: by this share of the usual.
const SCOPE_LEAN: f32 = 0.4;
/// A deck keeps the walker's zoom, at which the ground would look near from any height. So above this many floors the
/// ground shrinks by a further factor for each floor.
const DECK_WIDENS_FROM: f32 = 4.0;
const DECK_WIDENING: f32 = 0.96;

#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// Pixels to a tile on the street.
    street: f32,
    /// The factor by which each floor is larger than the one below.
    per_floor: f32,
    /// The camera's level.
    pub eye: f32,
    /// The level from which distances count. Above the ceiling, it is the ceiling.
    pub depth: f32,
    /// The share of their height that buildings keep. The map has none.
    pub standing: f32,
    /// The share of their height that buildings keep above `depth`.
    rise: f32,
    /// The share of its distance that dims a floor.
    pub dimming: f32,
    /// How far the ground has faded into the sky.
    pub sky: f32,
    /// How much of the walker's picture shows over the flyer's.
    pub on_foot: f32,
}

/// From 0 to 1 as a value does, but starting and stopping gently.
pub(super) fn eased(value: f32) -> f32 {
    let value = value.clamp(0.0, 1.0);
    value * value * (3.0 - 2.0 * value)
}

fn rise(rules: DepthRules, climbed: f32) -> f32 {
    f32::from(rules.0.effects.towers) * eased(climbed / RISING)
}

fn sky(rules: DepthRules, altitude: f32) -> f32 {
    eased((altitude - rules.fades_from()) / (rules.sky_from() - rules.fades_from()))
}

/// How much a walker who has been carried some floors up still sees into rooms.
pub(super) fn grounded(climbed: f32) -> f32 {
    (1.0 - climbed / TAKE_OFF_FADE).clamp(0.0, 1.0)
}

impl Lens {
    pub fn of(rules: DepthRules, view: &View) -> Self {
        let walking = |airborne: f32, on_foot: f32| airborne + (on_foot - airborne) * view.footing;
        let floor = view.floor().number() as f32;
        let street = rules.pixels_per_tile(view, 0.0);
        let through_map = (view.altitude - rules.ceiling()) / (rules.sky_from() - rules.ceiling()).max(1.0);
        Self {
            street,
            per_floor: rules.pixels_per_tile(view, 1.0) / street,
            eye: walking(view.altitude, floor),
            depth: walking(view.altitude.min(rules.ceiling()), floor),
            standing: walking(rules.standing(view.altitude), 1.0),
            rise: walking(rise(rules, view.altitude), 0.0),
            dimming: walking(1.0 - MAP_CLEARING * through_map.clamp(0.0, 1.0), 1.0),
            sky: walking(sky(rules, view.altitude), 0.0),
            on_foot: view.footing.max(if view.altitude > 0.0 { grounded(view.altitude) } else { 0.0 }),
        }
    }

    /// The ground scope, if a view looks through it. It shows the art at its own size, undimmed.
    pub fn scope(rules: DepthRules, view: &View) -> Option<Self> {
        let above = view.altitude - rules.sky_from();
        (view.ground_scope && above > 0.0 && !view.is_on_foot()).then(|| Self {
            street: rules.0.tile_size as f32 * view.pixel_scale,
            per_floor: rules.scale(-SCOPE_LEAN),
            eye: View::MAX_ALTITUDE,
            depth: rules.ceiling(),
            standing: 1.0,
            rise: 1.0,
            dimming: 0.0,
            sky: 1.0 - eased(above / SCOPE_FADE),
            on_foot: 0.0,
        })
    }

    /// The ground from a vessel that is `climbed` floors up. The view's altitude is that of the walker's deck above the ground.
    pub fn from_deck(rules: DepthRules, view: &View, climbed: f32) -> Self {
        let settings = rules.0;
        let shrunk = DECK_WIDENING.powf((climbed - DECK_WIDENS_FROM).max(0.0));
        let deck = settings.depth.ground_zoom * settings.tile_size as f32 * view.pixel_scale;
        Self {
            street: deck * rules.scale(view.altitude) * shrunk,
            // What is level with the deck keeps the deck's scale.
            per_floor: rules.scale(-1.0) / shrunk.powf(view.altitude.max(1.0).recip()),
            eye: view.altitude,
            depth: view.altitude,
            standing: 1.0,
            rise: rise(rules, climbed),
            dimming: 1.0,
            sky: sky(rules, climbed),
            on_foot: grounded(climbed),
        }
    }

    /// Pixels to a tile on a level.
    pub fn scale(&self, level: f32) -> f32 {
        self.street * self.per_floor.powf(level)
    }

    /// The same for part of a building, which may not yet have risen past the camera.
    pub fn building_scale(&self, level: f32) -> f32 {
        self.scale(level.min(self.depth) + (level - self.depth).max(0.0) * self.rise)
    }

    /// How far below the camera a level seems.
    pub fn distance(&self, level: f32) -> f32 {
        self.depth - level * self.standing
    }
}
