//! The sprites and shapes that stand for entities.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::art::SpriteKey;
use super::bake::Baker;
use super::draw_list::{DrawList, Quad};
use super::picture::{Picture, translucent};
use super::shade::Shade;
use super::span::Span;
use super::texture::{Texture, Uploader};
use crate::scene::Piece;
use crate::world::{Catalog, Orientation, PlacedEntity, TilePos, TileRect, hash};

/// The art of an entity. Its ids pick the variant, so the variant stays the same as it moves.
pub fn piece_of(catalog: &Catalog, placed: &PlacedEntity) -> Option<Piece> {
    let sprite = placed.entity.shown_sprite(catalog)?;
    let orientation = Orientation::new(0, placed.entity.flipped);
    let pick = placed.path.iter().fold(hash::mix(placed.id.bits()), |pick, id| hash::mix(pick ^ id.bits()));
    Some(Piece { orientation, ..Piece::variant(catalog, catalog.tile_id(sprite.as_str()), pick) })
}

/// How far outside a view, in tiles, an entity can stand while its sprite shows. `usual` suits art that is not large.
pub fn sprite_reach(catalog: &Catalog, usual: i32) -> i32 {
    catalog.far_reach().map_or(usual, |reach| usual.max(reach + 1))
}

/// Where and how a sprite is drawn.
#[derive(Clone, Copy)]
pub struct Spot {
    /// Its centre, in tiles from the camera.
    pub at: Vec2,
    /// Pixels to a tile.
    pub scale: f32,
    pub heading: f32,
    pub size: f32,
    /// Factors for the art's own width and height, on top of `size`.
    pub stretch: Vec2,
    /// The only tiles, from the camera, that it is drawn on. Such a sprite must have no heading, size or stretch.
    pub clip: Option<Span>,
}

impl Spot {
    pub fn new(at: DVec2, scale: f32, heading: f32) -> Self {
        Self { at: at.as_vec2(), scale, heading, size: 1.0, stretch: Vec2::ONE, clip: None }
    }
}

/// Textures for single pieces of art, and the plain shapes.
pub struct Sprites {
    textures: FxHashMap<SpriteKey, (Arc<Texture>, Span)>,
    white: Arc<Texture>,
    dot: Arc<Texture>,
    pub halo: Arc<Texture>,
    /// The light of headlights that face north.
    pub beam: Arc<Texture>,
    /// One tile of diagonal bands.
    pub hatching: Arc<Texture>,
}

impl Sprites {
    pub fn new(uploader: &Uploader) -> Self {
        let radius = |at: IVec2| (at.as_vec2() + 0.5).distance(Vec2::splat(16.0)) / 16.0;
        let disc = |pixel: &dyn Fn(f32) -> u32| {
            uploader.upload_smooth(&Picture::from_fn(IVec2::splat(32), |at| pixel(radius(at))))
        };
        Self {
            textures: FxHashMap::default(),
            white: uploader.upload(&Picture::from_fn(IVec2::ONE, |_| u32::MAX)),
            dot: disc(&|radius| {
                translucent(
                    Vec3::splat(((0.74 - radius) * 12.0).clamp(0.12, 1.0)),
                    ((0.96 - radius) * 12.0).clamp(0.0, 1.0),
                )
            }),
            halo: disc(&|radius| translucent(Vec3::ONE, (1.0 - radius).max(0.0).powi(2))),
            beam: uploader.upload_smooth(&Picture::from_fn(IVec2::splat(32), |at| {
                let ahead = 1.0 - at.y as f32 / 31.0;
                let aside = (at.x as f32 / 15.5 - 1.0).abs() / (0.4 + 0.6 * ahead);
                translucent(
                    Vec3::ONE,
                    (1.0 - aside * aside).max(0.0) * (1.0 - ahead).powf(1.4) * (ahead * 14.0).min(1.0),
                )
            })),
            hatching: uploader.upload(&Picture::from_fn(IVec2::splat(16), |at| {
                translucent(Vec3::ONE, if (at.x + at.y) % 16 < 7 { 0.85 } else { 0.3 })
            })),
        }
    }

    /// Forgets art that was cut from sheets that have since changed.
    pub fn clear(&mut self) {
        self.textures.clear();
    }

    pub fn draw(&mut self, list: &mut DrawList, baker: &Baker, piece: Piece, spot: Spot, shade: Shade) -> bool {
        let scaled_style =
            super::bake::ScaledStyle::new(super::bake::Style::ROOFS, baker.world.settings(), spot.scale * spot.size);
        let catalog = baker.world.catalog();
        let cut = SpriteKey::plain(piece.at(catalog, list.clock), scaled_style.scale);
        let (texture, tiles) = self.textures.entry(cut).or_insert_with(|| {
            // A clear border lets filtering smooth the edges of a turned sprite.
            let sprite = baker.art.sprite(cut);
            let mut picture = Picture::new(sprite.picture.size + 2);
            picture.copy(&sprite.picture, IVec2::ONE);
            let pixels = Span::new((sprite.offset - 1).as_vec2(), picture.size.as_vec2());
            (baker.uploader.upload(&picture), pixels.mapped(Vec2::splat(1.0 / cut.scale as f32), Vec2::splat(-0.5)))
        });
        let turn = Vec2::from_angle(spot.heading.to_radians()) * spot.size;
        let mut part = *tiles;
        if let Some(clip) = spot.clip {
            part = Span { min: part.min.max(clip.min - spot.at), max: part.max.min(clip.max - spot.at) };
        }
        let showed = part.min.cmplt(part.max).all()
            && list.push(Quad {
                may_skip_filtering: spot.heading % 90.0 == 0.0,
                corners: part.corners().map(|corner| turn.rotate(corner * spot.stretch) + spot.at),
                texels: part.moved(-tiles.min).mapped(Vec2::splat(cut.scale as f32), Vec2::ZERO),
                ..Quad::flat(texture, *tiles, spot.scale, shade)
            });
        if let Some(animation) = piece.animation(catalog).filter(|_| showed) {
            list.changes_at(animation.next_frame_at(list.clock));
        }
        showed
    }

    pub fn draw_dot(&self, list: &mut DrawList, spot: Spot, shade: Shade) -> bool {
        let size = Vec2::splat(0.5 * spot.size);
        list.push(Quad::flat(&self.dot, Span::new(spot.at - size / 2.0, size), spot.scale, shade))
    }

    /// A rectangle of one colour, which the shade gives.
    pub fn draw_block(&self, list: &mut DrawList, tiles: Span, scale: f32, shade: Shade) -> bool {
        list.push(Quad { is_opaque: true, ..Quad::flat(&self.white, tiles, scale, shade) })
    }
}

/// The tiles that a target shows round a camera, at some pixels to a tile.
pub fn visible_tiles(camera: DVec2, reach: Vec2, scale: f32) -> TileRect {
    let reach = (reach / scale).as_dvec2();
    TileRect::spanning(TilePos::under(camera - reach), TilePos::under(camera + reach))
}
