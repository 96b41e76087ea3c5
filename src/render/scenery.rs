//! Entities with a sprite of their own, in a flat picture. They are scenery, unlike those that have their type's.

use glam::{DVec2, IVec2};

use super::art::{Art, SpriteKey};
use super::entities::piece_of;
use super::picture::{Area, Picture, over};
use crate::world::{Catalog, PlacedEntity, TilePos};

/// Draws a sprite on the picture of a chunk, which has `scale` pixels to a tile and one more all round.
pub fn draw(
    picture: &mut Picture,
    (catalog, art): (&Catalog, &Art),
    placed: &PlacedEntity,
    (origin, scale): (TilePos, i32),
    clock: f64,
) {
    let Some(piece) = piece_of(catalog, placed) else { return };
    let entity = &placed.entity;
    let opacity = (entity.opacity * 255.0).round() as u8;
    let sprite = art.sprite(SpriteKey { opacity, ..SpriteKey::plain(piece.at(catalog, clock), scale) });
    let position = (entity.position() - origin.corner()) * f64::from(scale) + 1.0;
    let turn = DVec2::from_angle(f64::from(entity.heading).to_radians());
    let stretch = entity.scale.as_dvec2();
    // From the position to the sprite's top-left, before it is stretched and turned.
    let corner = sprite.offset.as_dvec2() - f64::from(scale) / 2.0;
    let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y]
        .map(|at| position + turn.rotate((corner + at * sprite.picture.size.as_dvec2()) * stretch));
    let [low, high] = [DVec2::min, DVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
    let back = DVec2::new(turn.x, -turn.y);
    picture.rows(Area { min: low.floor().as_ivec2(), max: high.ceil().as_ivec2() }, |first, row| {
        for (below, x) in row.iter_mut().zip(0..) {
            let pixel = (first + IVec2::new(x, 0)).as_dvec2() + 0.5;
            let texel = back.rotate(pixel - position) / stretch - corner;
            *below = over(sprite.picture.get(texel.floor().as_ivec2()), *below);
        }
    });
}
