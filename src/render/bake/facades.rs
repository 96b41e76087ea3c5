//! Every facade of a world in one atlas, so that all the walls of a storey are drawn with one call.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::render::art::{Art, SpriteKey};
use crate::render::picture::{Picture, opaque, translucent};
use crate::render::texture::{Texture, Uploader};
use crate::scene::Piece;
use crate::world::{Catalog, Feature, TileId};

const COLUMNS: i32 = 32;
/// A tile that finds no room gets a plain facade.
const MAX_ROWS: i32 = 60;
/// The most texels across a cell.
const FINEST: i32 = 60;
/// The share of windows, in hundredths, that are lit at night.
const LIT_WINDOWS: u64 = 58;

/// A facade for walls that have none. It is pale, and takes the wall's colour.
#[derive(Clone, Copy)]
enum Plain {
    Wall,
    Window,
    Door,
}

impl Plain {
    const ALL: [Self; 3] = [Self::Wall, Self::Window, Self::Door];

    /// Whether its opening holds a point, from 0 to 1 across and down.
    fn is_open(self, at: Vec2) -> bool {
        let (rows, half_width) = match self {
            Self::Wall => return false,
            Self::Window => (0.25..0.7, 0.3),
            Self::Door => (0.25..1.0, 0.25),
        };
        rows.contains(&at.y) && (at.x - 0.5).abs() < half_width
    }

    fn pictures(self, size: IVec2) -> [Picture; 2] {
        let place = |at: IVec2| (at.as_vec2() + 0.5) / size.as_vec2();
        let wall = |at: Vec2| match self.is_open(at) {
            true => Vec3::new(0.24, 0.32, 0.46),
            false => Vec3::splat(if at.y < 0.12 { 0.84 } else { 1.0 }),
        };
        let glow = |at| translucent(Vec3::new(1.0, 0.8, 0.45), f32::from(self.is_open(place(at))));
        [Picture::from_fn(size, |at| translucent(wall(place(at)), 1.0)), Picture::from_fn(size, glow)]
    }
}

pub struct Facades {
    pub art: Arc<Texture>,
    /// What the same cells add at night.
    pub glow: Arc<Texture>,
    /// The texels of a cell, without its border.
    pub cell: Vec2,
    numbers: FxHashMap<TileId, i32>,
}

/// The column and row of a facade's cell. Each has two, side by side: unlit and lit.
fn place(number: i32, is_lit: bool) -> IVec2 {
    let index = 2 * number + i32::from(is_lit);
    IVec2::new(index % COLUMNS, index / COLUMNS)
}

impl Facades {
    pub fn new(catalog: &Catalog, art: &Art, uploader: &Uploader) -> Self {
        let with_art = catalog.tiles().filter_map(|(id, tile)| Some((id, tile, tile.facade?)));
        let with_art = Vec::from_iter(with_art.take((COLUMNS * MAX_ROWS / 2) as usize - Plain::ALL.len()));
        let scale = with_art.iter().map(|&(id, ..)| catalog.tile_size_of(id) as i32).max().unwrap_or(16).min(FINEST);
        // Walls are seen foreshortened, so half the rows are enough.
        let cell = IVec2::new(scale, scale / 2);
        let cut = |id, origin| art.sprite(SpriteKey::plain(Piece::cell(id, origin), scale)).picture.resized(cell);
        let drawn = with_art.iter().map(|&(id, tile, origin)| {
            let mut facade = Picture::from_fn(cell, |_| opaque(tile.colour));
            facade.blend(&cut(id, origin), IVec2::ZERO);
            [facade, tile.glow.map_or_else(|| Picture::new(cell), |origin| cut(id, origin))]
        });

        let rows = place((Plain::ALL.len() + with_art.len()) as i32, false).y + 1;
        let mut atlases = [(); 2].map(|()| Picture::new(IVec2::new(COLUMNS, rows) * (cell + 2)));
        for (number, pictures) in (0..).zip(Plain::ALL.map(|plain| plain.pictures(cell)).into_iter().chain(drawn)) {
            let [facade, glow] = pictures
                .map(|picture| Picture::from_fn(cell + 2, |at| picture.get((at - 1).clamp(IVec2::ZERO, cell - 1))));
            atlases[0].copy(&facade, place(number, false) * (cell + 2));
            atlases[0].copy(&facade, place(number, true) * (cell + 2));
            atlases[1].copy(&glow, place(number, true) * (cell + 2));
        }
        let [art, glow] = atlases.map(|atlas| uploader.upload(&atlas));
        let numbers = with_art.iter().map(|&(id, ..)| id).zip(Plain::ALL.len() as i32..).collect();
        Self { art, glow, cell: cell.as_vec2(), numbers }
    }

    /// Whether a tile has a facade of its own.
    pub fn has_art(&self, tile: TileId) -> bool {
        self.numbers.contains_key(&tile)
    }

    /// The cell for a wall tile, or for the open side of a room, as the wall shader reads it. A random number picks
    /// whether its window is lit at night, and in which tone.
    pub fn cell_of(&self, catalog: &Catalog, tile: Option<TileId>, random: u64) -> u16 {
        let plain = || match tile.and_then(|tile| catalog.tile(tile).feature) {
            Some(Feature::Window) => Plain::Window,
            Some(Feature::Door | Feature::Airlock) => Plain::Door,
            _ => Plain::Wall,
        };
        let number = tile.and_then(|tile| self.numbers.get(&tile).copied()).unwrap_or_else(|| plain() as i32);
        let at = place(number, random % 100 < LIT_WINDOWS);
        (at.x | ((random >> 61) as i32) << 5 | at.y << 8) as u16
    }
}
