//! A storey's outer walls as strips in one picture, so that a whole wall is one quad.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::baked_floor::{BakedFloor, Wall};
use super::composed::Composed;
use crate::render::art::{Art, SpriteKey};
use crate::render::draw_list::Span;
use crate::render::picture::{Area, Picture, opaque, tinted};
use crate::render::texture::Uploader;
use crate::scene::Piece;
use crate::world::{CHUNK, Floor, Role, hash};

/// The share of windows, in hundredths, that are lit at night.
const LIT_WINDOWS: u64 = 62;

pub(super) fn bake(
    art: &Art,
    uploader: &Uploader,
    Composed { chunk, massing, .. }: &Composed,
    floor: Floor,
    scale: i32,
) -> BakedFloor {
    let runs = massing.outer_walls(chunk, floor);
    let Some(tiles) = chunk.floor(floor).filter(|_| !runs.is_empty()) else { return BakedFloor::default() };
    // Walls are seen foreshortened, so half the rows are enough.
    let cell = IVec2::new(scale, (scale / 2).max(1));
    let mut next = IVec2::ZERO;
    let mut place = |length: i32| {
        if next.x + length > CHUNK {
            next = IVec2::new(0, next.y + 1);
        }
        next.x += length;
        (next - IVec2::new(length, 0)) * cell
    };
    let places: Vec<_> = runs.iter().map(|run| place(run.length)).collect();
    let mut picture = Picture::new(IVec2::new(CHUNK, next.y + 1) * cell);
    let mut glow = picture.clone();

    let catalog = chunk.catalog();
    let mut walls = Vec::new();
    let mut squashed = FxHashMap::default();
    for (run, first) in runs.into_iter().zip(places) {
        let colour = catalog.tile(chunk.roof_of(tiles, run.start)).colour;
        for step in 0..run.length {
            let local = run.start.offset(run.side.along().x * step, run.side.along().y * step);
            let at = first + IVec2::new(step * cell.x, 0);
            let wall = chunk.top_tile(tiles, Role::Wall, local).map(|tile| (tile.id, catalog.tile(tile.id)));
            picture.fill(Area::new(at, cell), tinted(opaque(wall.map_or(colour, |(_, wall)| wall.colour)), 200));
            let Some((id, wall)) = wall else { continue };
            let is_lit = hash::at(floor.number() as u64, chunk.world_pos(local)) % 100 < LIT_WINDOWS;
            for (picture, origin) in [(&mut picture, wall.facade), (&mut glow, wall.glow.filter(|_| is_lit))] {
                if let Some(origin) = origin {
                    let cut = SpriteKey::plain(Piece::cell(id, origin), scale);
                    picture.blend(squashed.entry(cut).or_insert_with(|| art.sprite(cut).picture.resized(cell)), at);
                }
            }
        }
        // Half a texel in from the edges, so that filtering never reads the next strip.
        let texels = Span::new(first.as_vec2() + 0.5, Vec2::new((run.length * cell.x) as f32, cell.y as f32) - 1.0);
        walls.push(Wall { run, texels, colour });
    }
    let glow = glow.pixels.iter().any(|&pixel| pixel != 0).then(|| uploader.upload(&glow));
    BakedFloor { texture: Some(uploader.upload(&picture)), glow, walls, ..BakedFloor::default() }
}
