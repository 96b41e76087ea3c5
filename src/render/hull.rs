//! A vessel's picture from above, with the steps of its tiles rounded off.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec4};

use super::bake::{Baker, Caster, ReliefStyle, boxes};
use super::picture::{Picture, opaque};
use super::span::Span;
use super::still::Still;
use super::texture::Texture;
use crate::world::{Catalog, Document, DocumentKey, Height, PlacementId, Prefab, PrefabId};

/// The most texels to a tile, and along a side.
const FINEST: (i32, i32) = (16, 1024);
/// Tiles of clear border, which leave room for rounding and for the shadow's soft edge.
const BORDER: i32 = 3;
/// The panels that show across an envelope, and along it.
const PANELS: Vec2 = Vec2::new(11.0, 9.0);
/// What darkens the side that is turned from the sun, premultiplied.
const FLANK_SHADE: Vec4 = Vec4::new(0.01, 0.03, 0.09, 0.6);

pub struct Hull {
    pub picture: Arc<Texture>,
    /// Its tiles as they are, which is how it looks on the ground from close by.
    pub square: Arc<Texture>,
    /// The shade on its port side and on its starboard side.
    pub flanks: [Arc<Texture>; 2],
    pub shadow: Arc<Texture>,
    /// What casts its shadow once it has landed, from its middle.
    pub casters: Vec<Caster>,
    /// The tiles that they all cover, from the vessel's middle.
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

/// What each pixel of a hull is multiplied by, so that its pitched roofs look like one envelope of sewn panels.
fn seams(picture: &Picture, catalog: &Catalog) -> impl Iterator<Item = f32> {
    let colours = Vec::from_iter(catalog.tiles().filter(|(_, tile)| tile.pitched).map(|(_, tile)| opaque(tile.colour)));
    let fabric = Vec::from_iter((0..).zip(&picture.pixels).map(|(index, pixel)| {
        colours.contains(pixel).then(|| IVec2::new(index % picture.size.x, index / picture.size.x).as_vec2() + 0.5)
    }));
    let (min, max) = fabric.iter().flatten().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
    // The panels lie on an ellipsoid a little larger than the envelope, so that they do not crowd at its edge.
    let radii = (max - min + 1.0) * 0.55;
    let brightness = move |at: Vec2| {
        let Vec2 { x, y } = (at - min.midpoint(max)) / radii;
        let girth = (1.0 - y * y).sqrt();
        let across = (x / girth).clamp(-1.0, 1.0);
        let angles = Vec2::new(across.asin(), y.asin());
        let in_panel = (angles / std::f32::consts::PI * PANELS + 0.5).fract_gl();
        let panel_pixels = radii * Vec2::new(girth * angles.x.cos(), girth) * std::f32::consts::PI / PANELS;
        let to_seam = in_panel.min(1.0 - in_panel) * panel_pixels;
        let line = (1.0 - to_seam / 1.5).max(Vec2::ZERO).dot(Vec2::new(0.2, 0.1));
        let bulge = 0.05 * (in_panel.x * std::f32::consts::PI).sin();
        (1.0 + bulge - line) * (0.86 + 0.22 * angles.x.cos().powi(2) * girth)
    };
    fabric.into_iter().map(move |at| at.map_or(1.0, brightness))
}

fn casters(baker: &Baker, id: PrefabId, prefab: &Prefab) -> Option<Vec<Caster>> {
    let decks = baker.for_another(&baker.world.only_vessel(PlacementId::default(), id).ok()?);
    let settings = decks.world.settings();
    // Decks in the air lie at the greatest height.
    let middle = prefab.size.rect().max.corner().as_vec2() / 2.0 - Vec2::Y * settings.lift(Height::MAX);
    let mut casters = Vec::new();
    for pos in prefab.size.rect().chunks() {
        let corner = pos.origin().corner().as_vec2() - middle;
        let boxes = boxes(settings, &decks.compose(pos, None).ok()?);
        casters.extend(boxes.into_iter().map(|caster| Caster { tiles: caster.tiles.moved(corner), ..caster }));
    }
    Some(casters)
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
        let drawn = |relief| {
            let mut picture = Picture::new((tiles + 2 * BORDER) * scale);
            let image = still.draw_with(&world, (&baker.art, relief), || {}).ok()?;
            picture.copy(&Picture::from_image(&image), IVec2::splat(BORDER * scale));
            Some(picture)
        };
        let picture = drawn(ReliefStyle::Envelope)?;

        let size = picture.size;
        let sharp = Vec::from_iter(picture.pixels.iter().zip(seams(&picture, world.catalog())).map(|(pixel, seam)| {
            Vec4::from(pixel.to_le_bytes().map(f32::from)) / 255.0 * Vec4::new(seam, seam, seam, 1.0)
        }));
        let blurred = |radii: IVec2| {
            let passes = [(size.x, radii.x), (size.y, radii.y)].repeat(2).into_iter();
            passes
                .fold(sharp.clone(), |pixels, (width, radius)| blur_and_turn(&pixels, width as usize, radius as usize))
        };
        // The steps in its sides are longer than those at its bow.
        let soft = blurred(IVec2::new(3, 6) * scale / 4);
        // How much of the hull lies round a point. It is about a half at the edge, and 1 along the middle.
        let bulk = blurred(IVec2::splat(scale * tiles.min_element() / 5));
        let rounded = sharp.iter().zip(&soft).zip(&bulk).map(|((&sharp, &soft), bulk)| {
            // Where the rounded outline lies outside the tiles, it takes the colour of those nearby.
            let colour = (sharp + soft / soft.w.max(0.01) * (1.0 - sharp.w)).truncate();
            let inset = (soft.w - 0.42) * 1.8;
            let rim = 0.7 + 0.3 * (inset * 6.0).clamp(0.0, 1.0);
            let dome = 0.62 + 0.46 * ((bulk.w - 0.35) / 0.65).clamp(0.0, 1.0).sqrt();
            (colour * rim * dome).min(glam::Vec3::ONE).extend(1.0) * (inset * scale as f32 + 0.5).clamp(0.0, 1.0)
        });
        let rounded = Vec::from_iter(rounded);
        let flank = |side: f32| {
            let shade = (0..).zip(&rounded).map(|(index, pixel)| {
                let outward = side * ((index % size.x) as f32 - size.x as f32 / 2.0) / (tiles.x * scale) as f32 * 2.0;
                FLANK_SHADE * pixel.w * ((outward + 0.2) / 1.1).clamp(0.0, 1.0).powi(2)
            });
            baker.uploader.upload_smooth(&packed(size, shade).resized(size / 2))
        };
        let flanks = [-1.0, 1.0].map(flank);
        let shadow = packed(size, soft.iter().copied()).resized((size / 4).max(IVec2::ONE));
        let reach = tiles.as_vec2() / 2.0 + Vec2::splat(BORDER as f32);
        Some(Self {
            picture: baker.uploader.upload_smooth(&packed(size, rounded.into_iter())),
            square: baker.uploader.upload_smooth(&drawn(ReliefStyle::Unshaded)?),
            flanks,
            shadow: baker.uploader.upload_smooth(&shadow),
            casters: casters(baker, id, prefab).unwrap_or_default(),
            tiles: Span { min: -reach, max: reach },
            height: prefab.floors_tall(),
        })
    }
}
