//! A vessel's picture from above, with the steps of its tiles rounded off.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec4};

use super::bake::{Baker, ReliefStyle};
use super::picture::Picture;
use super::span::Span;
use super::still::Still;
use super::texture::Texture;
use crate::world::{Document, DocumentKey, Prefab, PrefabId};

/// The most texels to a tile, and along a side.
const FINEST: (i32, i32) = (16, 1024);
/// Tiles of clear border, which leave room for rounding and for the shadow's soft edge.
const BORDER: i32 = 2;

pub struct Hull {
    pub picture: Arc<Texture>,
    pub shadow: Arc<Texture>,
    /// The tiles that both cover, from the vessel's middle.
    pub tiles: Span,
    /// The floors from its lowest deck to its roof.
    pub height: f32,
}

/// Averages each pixel of a row with those within a radius, and turns rows into columns.
fn blur_and_turn(pixels: &[Vec4], width: usize, radius: usize) -> Vec<Vec4> {
    let height = pixels.len() / width;
    let mut turned = vec![Vec4::ZERO; pixels.len()];
    for (y, row) in pixels.chunks(width).enumerate() {
        let mut sum: Vec4 = row.iter().take(radius).sum();
        for x in 0..width {
            sum += row.get(x + radius).copied().unwrap_or_default();
            turned[x * height + y] = sum / (2 * radius + 1) as f32;
            sum -= x.checked_sub(radius).map_or(Vec4::ZERO, |behind| row[behind]);
        }
    }
    turned
}

fn packed(size: IVec2, pixels: impl Iterator<Item = Vec4>) -> Picture {
    Picture {
        size,
        pixels: pixels
            .map(|pixel| u32::from_le_bytes((pixel * 255.0 + 0.5).to_array().map(|channel| channel as u8)))
            .collect(),
    }
}

impl Hull {
    /// There is none if the prefab cannot be drawn.
    pub fn of(baker: &Baker, id: PrefabId, prefab: &Prefab) -> Option<Self> {
        let mut world = baker.world.clone();
        world.put(DocumentKey::Prefab(id), Document::Prefab(prefab.without_sky(world.catalog()).into()));
        let scale = (FINEST.1 / prefab.size.longest_side()).clamp(2, FINEST.0);
        let tiles = IVec2::new(prefab.size.width, prefab.size.height);
        let size = Some((tiles * scale).as_uvec2().into());
        let still = Still { area: prefab.size.rect(), prefab: Some(id), floor: None, size, clock: 0.0 };
        let mut picture = Picture::new((tiles + 2 * BORDER) * scale);
        picture.copy(
            &Picture::from_image(&still.draw_with(&world, (&baker.art, ReliefStyle::Unshaded), || {}).ok()?),
            IVec2::splat(BORDER * scale),
        );

        let size = picture.size;
        let sharp =
            Vec::from_iter(picture.pixels.iter().map(|pixel| Vec4::from(pixel.to_le_bytes().map(f32::from)) / 255.0));
        let blurred = |radius: usize| {
            let widths = [size.x, size.y, size.x, size.y].map(|width| width as usize);
            widths.into_iter().fold(sharp.clone(), |pixels, width| blur_and_turn(&pixels, width, radius))
        };
        let soft = blurred(scale as usize * 3 / 4);
        // How much of the hull lies round a point. It is about a half at the edge, and 1 along the middle.
        let bulk = blurred((scale * tiles.min_element()) as usize / 5);
        let rounded = sharp.iter().zip(&soft).zip(&bulk).map(|((&sharp, &soft), bulk)| {
            // Where the rounded outline lies outside the tiles, it takes the colour of those nearby.
            let colour = (sharp + soft / soft.w.max(0.01) * (1.0 - sharp.w)).truncate();
            let inset = (soft.w - 0.42) * 1.8;
            let rim = 0.7 + 0.3 * (inset * 6.0).clamp(0.0, 1.0);
            let dome = 0.62 + 0.46 * ((bulk.w - 0.35) / 0.65).clamp(0.0, 1.0).sqrt();
            (colour * rim * dome).min(glam::Vec3::ONE).extend(1.0) * (inset * scale as f32 + 0.5).clamp(0.0, 1.0)
        });
        let shadow = packed(size, soft.iter().copied()).resized((size / 4).max(IVec2::ONE));
        let reach = tiles.as_vec2() / 2.0 + Vec2::splat(BORDER as f32);
        Some(Self {
            picture: baker.uploader.upload_smooth(&packed(size, rounded)),
            shadow: baker.uploader.upload_smooth(&shadow),
            tiles: Span { min: -reach, max: reach },
            height: prefab.floors_tall(),
        })
    }
}
