//! A world's sheets, and each piece of art cut from them at the size and orientation asked for.

use std::io::Cursor;
use std::sync::{Arc, PoisonError, RwLock};

use glam::{IVec2, Vec2};
use image::{DynamicImage, ImageFormat, RgbaImage};
use rustc_hash::FxHashMap;

use super::picture::{Area, Picture, coloured, opaque, scaled, tinted};
use crate::scene::Piece;
use crate::world::{Catalog, Colour, LoadError, TileId, TilePos, TileSize, Tileset, Transform, World};

/// A piece of art, ready to be drawn.
pub(super) struct Sprite {
    pub picture: Picture,
    /// The offset of its top-left pixel from its tile's.
    pub offset: IVec2,
    pub is_opaque: bool,
    /// The pixels that are not clear lie within this, counted from its tile's top-left.
    pub inked: Area,
}

/// A piece of art at one scale. Sprites are cached under it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SpriteKey {
    pub piece: Piece,
    /// Pixels to a tile.
    pub scale: i32,
    /// Growth about the tile's centre, in thousandths.
    pub growth: u16,
    pub tint: u8,
    pub opacity: u8,
    /// Its layer's tint.
    pub colour: Option<Colour>,
    /// Whether it is only a silhouette, in its tile's one colour.
    pub is_flat: bool,
}

impl SpriteKey {
    pub fn plain(piece: Piece, scale: i32) -> Self {
        Self { piece, scale, growth: 0, tint: 255, opacity: 255, colour: None, is_flat: false }
    }
}

/// The decoded art of a world.
pub struct Art {
    catalog: Arc<Catalog>,
    sheets: Vec<Result<Picture, LoadError>>,
    sprites: RwLock<FxHashMap<SpriteKey, Arc<Sprite>>>,
}

/// One thread's own cache of sprites, so that it need not lock the shared cache for every cell.
pub(super) struct SpriteCache<'a> {
    art: &'a Art,
    used: FxHashMap<SpriteKey, Arc<Sprite>>,
}

impl<'a> SpriteCache<'a> {
    pub fn new(art: &'a Art) -> Self {
        Self { art, used: FxHashMap::default() }
    }

    pub fn art(&self) -> &'a Art {
        self.art
    }

    pub fn get(&mut self, cut: SpriteKey) -> &Sprite {
        self.used.entry(cut).or_insert_with(|| self.art.sprite(cut))
    }
}

/// Decodes an image file. One that is larger than a sheet may be is refused before its pixels are allocated.
pub(crate) fn decode_image(bytes: &[u8], format: ImageFormat) -> image::ImageResult<DynamicImage> {
    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(Tileset::MAX_IMAGE_SIDE), Some(Tileset::MAX_IMAGE_SIDE));
    reader.limits(limits);
    reader.decode()
}

pub(crate) fn decode_sheet(bytes: &[u8]) -> image::ImageResult<RgbaImage> {
    decode_image(bytes, ImageFormat::Png).map(DynamicImage::into_rgba8)
}

pub(crate) fn encode_png(picture: &RgbaImage) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map(|()| bytes.into_inner())
}

fn decode(world: &World, tileset: &Tileset) -> Result<Picture, LoadError> {
    Ok(Picture::from_image(&decode_sheet(world.image(tileset)?).map_err(|error| world.unusable_image(tileset, error))?))
}

impl Art {
    /// Decodes every sheet of a world. Tiles whose sheet cannot be read are drawn as a chequerboard.
    pub fn load(world: &World) -> Self {
        let sheets = world.catalog().tilesets().iter().map(|tileset| decode(world, tileset)).collect();
        Self { catalog: world.catalog().clone(), sheets, sprites: RwLock::default() }
    }

    /// Fails if any sheet could not be read. Exports and headless pictures call it, because nobody would notice the
    /// chequerboard there.
    pub fn verify(&self) -> Result<(), LoadError> {
        self.sheets.iter().try_for_each(|sheet| sheet.as_ref().map(drop).map_err(Clone::clone))
    }

    /// A whole sheet, by its index in [`Catalog::tilesets`].
    pub fn sheet(&self, index: usize) -> Option<RgbaImage> {
        Some(self.sheets.get(index)?.as_ref().ok()?.to_image())
    }

    /// A tile's first variant at its own size, for a palette.
    pub fn icon(&self, tile: TileId) -> RgbaImage {
        self.original(Piece::variant(&self.catalog, tile, 0)).0.to_image()
    }

    /// Cuts large art into tile-sized images: the piece's own cell first, and then each other cell that it covers, with
    /// its offset.
    pub fn slices(&self, piece: Piece, scale: i32) -> Vec<(TilePos, RgbaImage)> {
        let sprite = self.cut(SpriteKey::plain(piece, scale));
        let [first, last] = [sprite.offset, sprite.offset + sprite.picture.size - 1]
            .map(|at| TilePos::new(at.x.div_euclid(scale), at.y.div_euclid(scale)));
        let others = crate::world::TileRect::spanning(first, last).tiles().filter(|&step| step != TilePos::ZERO);
        let slice = |step: TilePos| {
            let mut picture = Picture::new(IVec2::splat(scale));
            picture.copy(&sprite.picture, sprite.offset - IVec2::new(step.x, step.y) * scale);
            (step == TilePos::ZERO || picture.pixels.iter().any(|&pixel| pixel != 0))
                .then(|| (step, picture.to_image()))
        };
        [TilePos::ZERO].into_iter().chain(others).filter_map(slice).collect()
    }

    /// Whether a piece hides a point, given in tiles from the top-left of its cell. A faint shadow does not.
    #[cfg(feature = "editor")]
    pub(crate) fn covers(&self, piece: Piece, point: glam::DVec2) -> bool {
        let scale = self.catalog.tile_size_of(piece.tile) as i32;
        let sprite = self.sprite(SpriteKey::plain(piece, scale));
        sprite.picture.get((point * f64::from(scale)).floor().as_ivec2() - sprite.offset) >> 24 > 127
    }

    pub(super) fn sprite(&self, cut: SpriteKey) -> Arc<Sprite> {
        if let Some(sprite) = self.sprites.read().unwrap_or_else(PoisonError::into_inner).get(&cut) {
            return sprite.clone();
        }
        let sprite = Arc::new(self.cut(cut));
        self.sprites.write().unwrap_or_else(PoisonError::into_inner).insert(cut, sprite.clone());
        sprite
    }

    /// A piece as its sheet holds it, with its offset and the sheet's pixels to a tile.
    fn original(&self, piece: Piece) -> (Picture, IVec2, i32) {
        let Some((sheet, Ok(pixels))) = self.catalog.tileset_of(piece.tile).map(|sheet| (sheet, &self.sheets[sheet]))
        else {
            let chequer =
                |at: IVec2| opaque(if (at.x / 8 + at.y / 8) % 2 == 0 { Colour::MISSING } else { Colour::default() });
            return (Picture::from_fn(IVec2::splat(32), chequer), IVec2::ZERO, 32);
        };
        let tile = self.catalog.tile(piece.tile);
        let side = self.catalog.tilesets()[sheet].tile_size;
        let (size, offset) =
            if piece.is_main { (tile.size.unwrap_or((side, side)), tile.offset) } else { ((side, side), (0, 0)) };
        let vector = |pair| glam::UVec2::from(pair).min(glam::UVec2::splat(Tileset::MAX_IMAGE_SIDE)).as_ivec2();
        let in_sheet = |at: IVec2| at + at / side as i32 * tile.gap as i32;
        let part = |origin, size| Picture::from_fn(vector(size), |at| pixels.get(vector(origin) + in_sheet(at)));
        let Some(quarters) = piece.quarters(side) else {
            return (part(piece.origin, size), offset.into(), side as i32);
        };
        let mut picture = Picture::new(vector(size));
        quarters.for_each(|quarter| picture.copy(&part(quarter.origin, quarter.size), vector(quarter.offset)));
        (picture, offset.into(), side as i32)
    }

    fn cut(&self, cut: SpriteKey) -> Sprite {
        let (original, offset, side) = self.original(cut.piece);
        let turn = Transform::placing(TileSize::new(side, side), cut.piece.orientation, TilePos::ZERO);
        let [offset, size] = [offset, original.size].map(<(i32, i32)>::from);
        let turned = turn.rect(crate::world::TileRect::new(offset.into(), size.into()));
        let back = turn.inverse();
        let picture = Picture::from_fn(<(i32, i32)>::from(turned.size()).into(), |at| {
            original.get(<(i32, i32)>::from(back.tile(turned.min.offset(at.x, at.y)) - offset.into()).into())
        });

        let place = |corner: TilePos, growth: f32| {
            let from_centre = corner.corner().as_vec2() / side as f32 - 0.5;
            ((from_centre * growth + 0.5) * cut.scale as f32 + Vec2::splat(0.5)).floor().as_ivec2()
        };
        let bounds = |growth| {
            (place(turned.min, growth), (place(turned.max, growth) - place(turned.min, growth)).max(IVec2::ONE))
        };
        let (offset, size) = bounds(1.0 + f32::from(cut.growth) / 1000.0);
        let mut picture = picture.resized(bounds(1.0).1).resized(size);
        if cut.is_flat {
            let colour = opaque(self.catalog.tile(cut.piece.tile).colour);
            picture.pixels.iter_mut().for_each(|pixel| *pixel = scaled(colour, *pixel >> 24));
        }
        picture
            .pixels
            .iter_mut()
            .for_each(|pixel| *pixel = scaled(tinted(coloured(*pixel, cut.colour), cut.tint), cut.opacity.into()));
        let inked = picture.inked();
        let inked = Area { min: inked.min + offset, max: inked.max + offset };
        Sprite { is_opaque: picture.pixels.iter().all(|pixel| pixel >> 24 == 255), picture, offset, inked }
    }
}
