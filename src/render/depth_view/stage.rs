//! One frame of the depth view while it is being put together.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use crate::render::bake::{Composed, ScaledStyle, Style};
use crate::render::draw_list::{DrawList, Shade};
use crate::render::entities::visible_tiles;
use crate::render::frame::Drew;
use crate::render::renderer::Renderer;
use crate::scene::{DepthRules, Fog, Piece, Pose, Tier, View};
use crate::world::{ChunkPos, Colour, EntityId, Floor, PlacementId, TilePos, TileRect, World};

const HAZE: Vec3 = Vec3::new(0.72, 0.79, 0.88);
/// The share of its own colour that a floor keeps through one floor of haze.
const HAZE_CLARITY: f32 = 0.935;
/// Floors of climbing after take-off over which the open rooms fade into roofs.
const TAKE_OFF_FADE: f32 = 0.1;
const LOD_TINT: f32 = 0.3;

pub(super) struct Stage<'a> {
    pub renderer: &'a mut Renderer,
    pub world: &'a World,
    pub view: &'a View,
    pub rules: DepthRules<'a>,
    pub list: DrawList,
    /// How much of the walker's picture shows over the flyer's.
    pub on_foot: f32,
    pub actors: Vec<Actor>,
    pub drew: BTreeMap<Floor, Drew>,
}

impl<'a> Stage<'a> {
    pub fn new(renderer: &'a mut Renderer, world: &'a World, view: &'a View, list: DrawList) -> Self {
        let taking_off = if view.altitude > 0.0 { 1.0 - view.altitude / TAKE_OFF_FADE } else { 0.0 };
        let on_foot = view.footing.max(taking_off);
        let mut stage = Self {
            renderer,
            world,
            view,
            rules: DepthRules(world.settings()),
            list,
            on_foot,
            actors: Vec::new(),
            drew: BTreeMap::new(),
        };
        stage.actors = stage.find_actors();
        stage
    }

    /// Pixels to a tile on a level.
    pub fn scale(&self, level: f32) -> f32 {
        self.rules.pixels_per_tile(self.view, level)
    }

    pub fn visible(&self, level: f32) -> TileRect {
        visible_tiles(self.view.position, self.list.reach, self.scale(level))
    }

    /// How far below the camera a level is.
    pub fn distance(&self, level: f32) -> f32 {
        let airborne = self.view.altitude.min(self.rules.ceiling());
        let on_foot = self.view.floor().number() as f32;
        airborne + (on_foot - airborne) * self.view.footing - level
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
        ScaledStyle::new(style, self.world.settings(), self.scale(level))
    }

    pub fn is_shown(&self, floor: Floor) -> bool {
        self.view.solo.is_none_or(|solo| solo == floor)
    }

    /// The opacity of the details that a tier draws and the next tier does not.
    pub fn presence(&self, tier: Tier, distance: f32) -> f32 {
        self.view.forced_tier.map_or_else(|| self.rules.presence(tier, distance), |forced| f32::from(forced <= tier))
    }

    /// Daylight, dimming, haze and the LOD tint for something on a level, at a distance below the camera.
    pub fn shade(&self, level: f32, distance: f32) -> Shade {
        let settings = self.world.settings();
        let daylight = self.view.time.light();
        let dimming = self.rules.dimming(distance);
        let lamps = self.view.time.lamps(settings) * (1.0 - 0.55 * dimming);
        let mut shade = Shade { lamps, level, ..Shade::PLAIN }.toward(settings.depth.dim_colour.to_vec3(), dimming);
        if self.view.fog == Fog::Haze {
            shade = shade.toward(HAZE, 1.0 - HAZE_CLARITY.powf(distance.max(0.0)));
        }
        // Darken the dim colour less than the art, so that distant floors stay visible at night.
        shade = Shade { multiply: shade.multiply * daylight, add: shade.add * daylight.lerp(Vec3::ONE, 0.15), ..shade };
        if self.view.overlays.lod && distance > 0.0 {
            shade =
                shade.toward(self.view.forced_tier.unwrap_or(self.rules.tier(distance)).colour().to_vec3(), LOD_TINT);
        }
        shade
    }

    pub fn tally(&mut self, floor: Floor) -> &mut Drew {
        self.drew.entry(floor).or_default()
    }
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
    pub piece: Option<Piece>,
    pub stretch: glam::Vec2,
    pub opacity: f32,
    pub colour: Colour,
}

impl Actor {
    pub fn floor(&self) -> Floor {
        Floor::level(if self.flies { self.pose.altitude.floor() } else { self.pose.altitude.round() } as i32)
    }
}
