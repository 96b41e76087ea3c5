//! What a game adds among the world's entities: sprites of its own, and the entities that it has changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec3};
use image::RgbaImage;

use super::picture::Picture;
use super::span::Span;
use super::texture::{Texture, Uploader};
use crate::world::{EntityId, PlacedEntity, PlacementId};

/// A game's own picture, from [`Renderer::load_sprite`](crate::render::Renderer::load_sprite). It is freed with its last clone.
#[derive(Clone)]
pub struct SpriteImage(pub(super) Arc<Texture>);

impl SpriteImage {
    pub(super) fn new(image: &RgbaImage, uploader: &Uploader) -> Self {
        // A clear border lets filtering smooth the edges of a turned sprite.
        let inner = Picture::from_image(image);
        let mut picture = Picture::new(inner.size + 2);
        picture.copy(&inner, IVec2::ONE);
        Self(uploader.upload(&picture))
    }
}

/// A game's own sprite. Like an entity it is scaled, dimmed and lit by its floor, and hidden by what is over it.
#[derive(Clone)]
#[non_exhaustive]
pub struct GameSprite {
    /// Its picture.
    pub image: SpriteImage,
    /// Where it stands, in tiles. It wraps.
    pub position: DVec2,
    /// Its altitude in floors.
    pub altitude: f32,
    /// Whether it is in the air, and not on the floor nearest its altitude.
    pub flies: bool,
    /// Where the top-left and the bottom-right of its picture lie, in tiles from its position. Swap them to mirror it.
    pub corners: [Vec2; 2],
    /// Degrees clockwise that it is turned about its position.
    pub heading: f32,
    /// What its colours are multiplied by.
    pub tint: Vec3,
    /// From 0, invisible, to 1, opaque.
    pub opacity: f32,
    /// Whether it keeps its own colours in the dark, and casts no shadow, as a marker should.
    pub glows: bool,
}

impl GameSprite {
    /// An upright sprite of one tile that stands on a floor.
    pub fn new(image: SpriteImage, position: DVec2, altitude: f32) -> Self {
        Self {
            image,
            position,
            altitude,
            flies: false,
            corners: [Vec2::splat(-0.5), Vec2::splat(0.5)],
            heading: 0.0,
            tint: Vec3::ONE,
            opacity: 1.0,
            glows: false,
        }
    }

    /// The corners of its texture, border included, when it stands at some tiles from the camera.
    pub(super) fn quad_at(&self, at: Vec2) -> [Vec2; 4] {
        let [first, last] = self.corners;
        let texel = (last - first) / (self.image.0.size - 2.0).max(Vec2::ONE);
        let turn = Vec2::from_angle(self.heading.to_radians());
        Span { min: first - texel, max: last + texel }.corners().map(|corner| at + turn.rotate(corner))
    }
}

/// What a game adds to the depth view, for [`Renderer::show_actors`](crate::render::Renderer::show_actors).
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct GameActors {
    /// Its own sprites.
    pub sprites: Vec<GameSprite>,
    /// Entities that it has added or changed.
    pub entities: Vec<PlacedEntity>,
    /// The id and the path of each of the world's entities that it has changed or removed.
    pub hidden: BTreeSet<(EntityId, Vec<PlacementId>)>,
}

impl GameActors {
    pub(super) fn hides(&self, placed: &PlacedEntity) -> bool {
        let mut with_its_id = self.hidden.range((placed.id, Vec::new())..).take_while(|(id, _)| *id == placed.id);
        with_its_id.any(|(_, path)| *path == placed.path)
    }
}
