//! One frame of the depth view while it is being put together.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::lens::{Lens, eased};
use crate::render::bake::{Composed, LEAST_SCALE_FOR_CURVES, ScaledStyle, Style};
use crate::render::draw_list::DrawList;
use crate::render::entities::visible_tiles;
use crate::render::frame::Drew;
use crate::render::game_actors::GameSprite;
use crate::render::renderer::Renderer;
use crate::render::shade::{Receiver, Shade};
use crate::scene::{DepthRules, Fog, Piece, Pose, Sunlight, Tier, TimeOfDay, VesselPose, View};
use crate::world::{ChunkPos, Colour, EntityId, Floor, PlacementId, Settings, TilePos, TileRect, World};

const HAZE: Vec3 = Vec3::new(0.72, 0.79, 0.88);
/// The share of its own colour that a floor keeps through one floor of haze.
const HAZE_CLARITY: f32 = 0.935;
/// How much of a floor the air hides when it is dimmed fully. Air is never opaque, so hues stay recognisable.
const AIR_OPACITY: f32 = 0.25;
/// The share of what it hides that the air gives back as scattered light, so that distance is pale and not murky.
const SCATTERED: f32 = 0.35;
/// With night lights, lamps come on while the ambient light is within this of the project's threshold.
const TWILIGHT: f32 = 0.2;
const LOD_TINT: f32 = 0.3;

/// How decks in the air lie to the ground, whose look they take on when they are about to land.
#[derive(Clone, Copy)]
pub(super) struct Settling {
    /// What the lowest deck is multiplied by.
    pub shade: f32,
    /// The part of that which is the tint of the ground's height. People do not take it.
    pub tint: f32,
    /// Tiles by which the camera lies north of the walker.
    pub sunk: f32,
    /// Radians by which the bow, which is drawn upward, is turned from north.
    pub turn: f32,
}

impl Settling {
    pub const NONE: Self = Self { shade: 1.0, tint: 1.0, sunk: 0.0, turn: 0.0 };
}

pub(super) struct Stage<'a> {
    pub renderer: &'a mut Renderer,
    pub world: &'a World,
    pub view: &'a View,
    pub rules: DepthRules<'a>,
    pub lens: Lens,
    pub sunlight: Sunlight,
    /// How brightly lamps shine.
    pub lamps: f32,
    /// The vessel from whose deck the ground is seen.
    pub aboard: Option<VesselPose>,
    pub settling: Settling,
    pub list: DrawList,
    pub actors: Vec<Actor>,
    pub drew: BTreeMap<Floor, Drew>,
}

impl<'a> Stage<'a> {
    pub fn new(renderer: &'a mut Renderer, world: &'a World, (view, lens): (&'a View, Lens), list: DrawList) -> Self {
        let settings = world.settings();
        let mut stage = Self {
            renderer,
            world,
            view,
            rules: DepthRules(settings),
            lens,
            sunlight: if settings.effects.sun { Sunlight::at(view.time) } else { Sunlight::overcast(view.time) },
            lamps: lamps(view.time, settings),
            aboard: None,
            settling: Settling::NONE,
            list,
            actors: Vec::new(),
            drew: BTreeMap::new(),
        };
        stage.actors = stage.find_actors();
        stage
    }

    /// Pixels to a tile on a level.
    pub fn scale(&self, level: f32) -> f32 {
        self.lens.scale(level)
    }

    pub fn visible(&self, level: f32) -> TileRect {
        visible_tiles(self.view.position, self.list.reach, self.scale(level))
    }

    /// A chunk's corner, in tiles from the camera.
    pub fn corner(&self, pos: ChunkPos) -> Vec2 {
        (pos.origin().corner() - self.view.position).as_vec2()
    }

    pub fn chunk_at(&self, pos: TilePos) -> Option<&Composed> {
        self.renderer.scene_cache.chunk(pos.chunk()).map(|composed| &**composed)
    }

    /// How far north the ground's height shifts something at a point, in tiles. It is interpolated, so that moving
    /// things do not jump.
    pub fn lift_at(&self, point: glam::DVec2) -> f32 {
        let lift = |pos: TilePos| {
            self.chunk_at(pos).map_or(0.0, |near| self.world.settings().lift(near.chunk.height(pos.local())))
        };
        between_tiles(point, lift)
    }

    pub fn scaled_style(&self, style: Style, level: f32) -> ScaledStyle {
        // A small view in flight shrinks pictures that are fine enough to follow a road's curve.
        let least = if self.lens.standing > 0.0 { LEAST_SCALE_FOR_CURVES as f32 } else { 0.0 };
        ScaledStyle::new(style, self.world.settings(), self.lens.building_scale(level).max(least))
    }

    pub fn is_shown(&self, floor: Floor) -> bool {
        self.view.solo.is_none_or(|solo| solo == floor)
    }

    /// The opacity, on a level, of the details that a tier draws and the next tier does not. On the way to the map, every
    /// level loses one tier's and then the other's.
    pub fn presence(&self, tier: Tier, level: f32) -> f32 {
        let by_distance = || self.rules.presence(tier, self.lens.depth - level);
        let flattening = 2.0 * self.lens.standing - f32::from(tier == Tier::Full);
        self.view.forced_tier.map_or_else(by_distance, |forced| f32::from(forced <= tier)) * flattening.clamp(0.0, 1.0)
    }

    /// What lies between the camera and something at a distance below it: dimming, haze, the LOD tint and the sky.
    pub fn veil(&self, distance: f32) -> Shade {
        let settings = self.world.settings();
        let dimming = self.rules.dimming(distance.min(self.rules.ceiling()) * self.lens.dimming);
        // A fixed colour is darkened less than the art, so that distant floors stay visible at night.
        let daylight = self.view.time.light().lerp(Vec3::ONE, 0.15);
        let mut shade = match settings.effects.air {
            true => {
                let hidden = dimming * AIR_OPACITY;
                Shade::PLAIN.toward(self.sunlight.air, hidden).painted(Vec3::splat(1.0 + SCATTERED * hidden))
            }
            false => Shade::PLAIN.toward(settings.depth.dim_colour.to_vec3() * daylight, dimming),
        };
        if self.view.fog == Fog::Haze {
            shade = shade.toward(HAZE * daylight, 1.0 - HAZE_CLARITY.powf(distance.max(0.0)));
        }
        if self.view.overlays.lod && distance > 0.0 {
            let tier = self.view.forced_tier.unwrap_or(self.rules.tier(distance));
            shade = shade.toward(tier.colour().to_vec3(), LOD_TINT);
        }
        shade.toward(self.sunlight.open_sky, self.lens.sky)
    }

    /// The shade of what lies or stands on a floor, daylight included.
    pub fn shade(&self, floor: Floor) -> Shade {
        let veil = self.veil(self.lens.distance(floor.number() as f32));
        let settings = self.world.settings();
        let exposure = if self.world.is_vessel_only() { 1.0 } else { street_exposure(settings) };
        let veil =
            if floor == Floor::STREET { veil.painted(Vec3::splat(self.settling.shade * exposure)) } else { veil };
        let is_street = floor == Floor::STREET || floor < Floor::STREET && self.view.floor() >= Floor::STREET;
        match self.list.light {
            Some(_) => Shade { receiver: Some(if is_street { Receiver::Street } else { Receiver::Upper }), ..veil },
            None => veil.painted(self.sunlight.total()),
        }
    }

    /// Sets what shows where nothing is drawn, unless the list is drawn over another.
    pub fn set_background(&mut self, colour: Vec3) {
        self.list.background = self.list.background.and(Some(colour));
    }

    pub fn tally(&mut self, floor: Floor) -> &mut Drew {
        self.drew.entry(floor).or_default()
    }
}

fn lamps(time: TimeOfDay, settings: &Settings) -> f32 {
    let early = eased((settings.lamp_threshold + TWILIGHT - time.ambient()) / TWILIGHT);
    time.lamps(settings).max(early * f32::from(settings.effects.night_lights))
}

/// Relief darkens nearly all ground. In the sun the street is brightened, so that ground of middling height is not dull.
pub(super) fn street_exposure(settings: &Settings) -> f32 {
    let darkening = f32::from(settings.relief.shade) / 255.0;
    1.0 + 2.4 * darkening * f32::from(settings.effects.sun)
}

/// Blends a value between the four tile centres round a point.
pub(super) fn between_tiles(point: glam::DVec2, value: impl Fn(TilePos) -> f32) -> f32 {
    let first = TilePos::under(point - 0.5);
    let share = (point - first.centre()).as_vec2();
    let row = |dy| value(first.offset(0, dy)) * (1.0 - share.x) + value(first.offset(1, dy)) * share.x;
    row(0) * (1.0 - share.y) + row(1) * share.y
}

/// An entity where it is at this frame's clock.
#[derive(Clone)]
pub(super) struct Actor {
    pub path: Vec<PlacementId>,
    pub id: EntityId,
    pub pose: Pose,
    pub flies: bool,
    /// Whether its art is larger than a tile, as a car's is.
    pub is_large: bool,
    pub piece: Option<Piece>,
    /// A game's own sprite, if it is that and not an entity.
    pub own: Option<Box<GameSprite>>,
    pub stretch: glam::Vec2,
    pub opacity: f32,
    pub colour: Colour,
}

impl Actor {
    pub fn floor(&self) -> Floor {
        Floor::level(if self.flies { self.pose.altitude.floor() } else { self.pose.altitude.round() } as i32)
    }
}
