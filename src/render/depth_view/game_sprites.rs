//! Drawing a game's own sprites, and telling it where the world lies on screen.

use glam::{DVec2, Vec2};

use super::lens::Lens;
use super::stage::{Actor, Stage, between_tiles};
use crate::render::draw_list::Quad;
use crate::render::entities::Spot;
use crate::render::game_actors::GameSprite;
use crate::render::renderer::Renderer;
use crate::render::shade::Shade;
use crate::render::span::Span;
use crate::scene::{DepthRules, Pose, View};
use crate::world::{Colour, EntityId, TilePos, TileRect};

/// Where a view puts the world on screen, for a game that draws over it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    /// The point, in tiles, that shows in the middle. Relief shifts raised ground north, so it is not quite the camera's.
    pub centre: DVec2,
    /// Pixels to a tile on the street.
    pub scale: f32,
    /// The factor by which each floor is larger than the one below.
    pub per_floor: f32,
}

impl Renderer {
    /// The projection of a view that has just been drawn.
    pub fn projection(&mut self, view: &View) -> Projection {
        let of_world = |renderer: &Self, view: &View| {
            let settings = renderer.world().settings();
            let lens = Lens::scope(DepthRules(settings), view).unwrap_or(Lens::of(DepthRules(settings), view));
            let lift = |pos: TilePos| {
                renderer.cached_chunk(pos.chunk()).map_or(0.0, |(chunk, _)| settings.lift(chunk.height(pos.local())))
            };
            let centre = view.position + DVec2::Y * f64::from(between_tiles(view.position, lift));
            Projection { centre, scale: lens.scale(0.0), per_floor: lens.scale(1.0) / lens.scale(0.0) }
        };
        match self.decks.as_ref().map(|decks| self.settled(view, decks.vessel)) {
            Some((view, _)) => self.on_decks(|renderer| of_world(renderer, &view)),
            None => of_world(self, view),
        }
    }
}

impl Stage<'_> {
    /// The game's sprites that may show in an area.
    pub fn game_sprites(&self, area: TileRect) -> impl Iterator<Item = Actor> {
        self.renderer.game_actors.sprites.iter().filter_map(move |sprite| {
            let position = self.view.position + self.world.size().point_delta(self.view.position, sprite.position);
            let reach = sprite.corners[0].abs().max(sprite.corners[1].abs()).length().min(1e4) as i32;
            area.grown(reach).contains(TilePos::under(position)).then(|| Actor {
                path: Vec::new(),
                id: EntityId::default(),
                pose: Pose { position, altitude: sprite.altitude, heading: sprite.heading, is_moving: true },
                flies: sprite.flies,
                is_large: false,
                piece: None,
                own: Some(sprite.clone().into()),
                stretch: Vec2::ONE,
                opacity: sprite.opacity,
                colour: Colour([255; 3]),
            })
        })
    }

    pub fn draw_game_sprite(&mut self, sprite: &GameSprite, spot: Spot, shade: Shade) -> bool {
        self.list.push(Quad {
            corners: sprite.quad_at(spot.at),
            may_skip_filtering: sprite.heading % 90.0 == 0.0,
            ..Quad::flat(&sprite.image.0, Span::default(), spot.scale, shade)
        })
    }
}
