//! The shape of a chunk's ground or roofs as a small picture. A frame lights it for any hour, without baking.
//!
//! | Channel | Holds |
//! |---|---|
//! | Red, green | The way it faces, east and south. 128 is level |
//! | Blue | Its level: in 32nds of a floor for the street, and in quarters above it |
//! | Alpha | 0 indoors, 0.2 at the foot of a wall, 0.55 in the open, and up to 1 with distance from a shore |

use glam::{IVec2, Vec2, Vec4};

use super::composed::Composed;
use super::pitch::Slopes;
use crate::render::art::{Art, SpriteCache, SpriteKey};
use crate::render::picture::Picture;
use crate::scene::{Roofs, pieces};
use crate::world::{CHUNK, Chunk, Feature, Floor, Role, Settings, TilePos, TileRect};

const STREET_FLOORS: f32 = 8.0;
const UPPER_FLOORS: f32 = 255.0 / 4.0;
const WALL_FOOT: f32 = 0.2;
const OPEN: f32 = 140.0 / 255.0;
/// How tall one step of the ground's height is, in floors. A slope must stay flatter than the lowest sun.
const STEP: f32 = 0.27;
/// Tiles from a shore at which surf ends.
const SURF: i32 = 3;
/// The cells that show in a chunk. Height lifts some in from the south.
const SHOWN: TileRect = TileRect { min: TilePos::new(-1, -1), max: TilePos::new(CHUNK + 1, CHUNK + 2) };

/// A value for each cell of a chunk and its apron. Beyond those, the nearest is repeated.
struct Plane<T>(Vec<T>);

impl<T: Copy> Plane<T> {
    fn of(value: impl Fn(TilePos) -> T) -> Self {
        Self(Chunk::WITH_APRON.tiles().map(value).collect())
    }

    fn at(&self, local: TilePos) -> T {
        let side = Chunk::WITH_APRON.size().width;
        let within = local - Chunk::WITH_APRON.min;
        self.0[(within.y.clamp(0, side - 1) * side + within.x.clamp(0, side - 1)) as usize]
    }
}

/// The steps from a cell to its corners, in the order that [`between`] takes them.
const CORNERS: [TilePos; 4] = [TilePos::new(0, 0), TilePos::new(1, 0), TilePos::new(0, 1), TilePos::new(1, 1)];

/// The four cells that share a cell's north-west corner.
fn round(corner: TilePos) -> [TilePos; 4] {
    CORNERS.map(|step| corner - step)
}

/// The cell that holds a place on one axis, and how far into it that is.
fn split(place: f32) -> (i32, f32) {
    (place.floor() as i32, place - place.floor())
}

fn between([north_west, north_east, south_west, south_east]: [Vec4; 4], at: Vec2) -> Vec4 {
    north_west.lerp(north_east, at.x).lerp(south_west.lerp(south_east, at.x), at.y)
}

/// The alpha at a corner, from how many of the cells round it are inside a building.
fn openness(corner: TilePos, is_solid: impl Fn(TilePos) -> bool) -> f32 {
    [OPEN, 0.33, WALL_FOOT, WALL_FOOT, 0.0][round(corner).into_iter().filter(|&cell| is_solid(cell)).count()]
}

/// The way that the ground faces at each corner. Heights are whole steps, so it looks three tiles each way.
fn facings(steps: &Plane<i32>) -> Plane<Vec2> {
    /// For six cells in a line: how much each adds to the change along it, and to the mean.
    const WEIGHTS: [[f32; 2]; 6] = [[-1.0, 1.0], [-2.5, 3.0], [-1.5, 4.0], [1.5, 4.0], [2.5, 3.0], [1.0, 1.0]];
    let weighted = || (-3..).zip(WEIGHTS.map(Vec2::from));
    let rows =
        Plane::of(|corner| weighted().map(|(dx, weight)| weight * steps.at(corner.offset(dx, 0)) as f32).sum::<Vec2>());
    Plane::of(|corner| {
        let rise = weighted().map(|(dy, weight)| Vec2::new(weight.y, weight.x) * rows.at(corner.offset(0, dy)));
        let slope = rise.sum::<Vec2>() / (14.0 * 16.0);
        // Most hills are gentle, so those are exaggerated more than steep ones.
        slope * -2.6 / (1.0 + 2.6 * slope.length())
    })
}

struct Surface<'a> {
    art: &'a Art,
    settings: &'a Settings,
    composed: &'a Composed,
    scale: i32,
    lifts: Plane<f32>,
}

impl Surface<'_> {
    /// Every texel, from the cell that shows there and the place within it.
    fn sampled(&self, value: impl Fn(usize, Vec2) -> Vec4) -> Vec<Vec4> {
        let side = CHUNK * self.scale + 2;
        let places = Vec::from_iter((0..side).map(|texel| (texel as f32 - 0.5) / self.scale as f32));
        let columns = Vec::from_iter(places.iter().map(|&x| split(x)));
        let mut texels = Vec::with_capacity(places.len() * places.len());
        for &y in &places {
            let lifted = |column: i32| {
                let lift = |south: f32| self.lifts.at(TilePos::new(column, split(y + south).0));
                split(y + lift(lift(0.3)))
            };
            for cell in columns.chunk_by(|a, b| a.0 == b.0) {
                let (row, down) = lifted(cell[0].0);
                let index = (row - SHOWN.min.y) * SHOWN.size().width + cell[0].0 - SHOWN.min.x;
                texels.extend(cell.iter().map(|&(_, across)| value(index as usize, Vec2::new(across, down))));
            }
        }
        texels
    }

    fn street(&self) -> Vec<Vec4> {
        let Composed { chunk, massing, .. } = self.composed;
        let catalog = chunk.catalog();
        let steps = Plane::of(|local| chunk.height(local).steps());
        let is_water = Plane::of(|local| {
            let ground = chunk.floor(Floor::STREET).and_then(|tiles| tiles.tile(catalog.ground_layer(), local));
            ground.is_some_and(|tile| catalog.tile(tile.id).feature == Some(Feature::Water))
        });
        let is_level = steps.0.iter().all(|&height| height == steps.0[0]);
        let hills = (self.settings.effects.hill_shading && !is_level).then(|| facings(&steps));
        // The squared distance from a corner to land is found along the rows and then down the columns.
        let gap = |step: i32| step.max(-step - 1).pow(2);
        let in_rows = Plane::of(|corner| {
            let land = (-SURF..SURF).filter(|&dx| !is_water.at(corner.offset(dx, 0)));
            land.map(gap).fold(SURF * SURF, i32::min)
        });
        let depth = |corner: TilePos| {
            let to_land = (-SURF..SURF).map(|dy| gap(dy) + in_rows.at(corner.offset(0, dy)));
            (to_land.fold(SURF * SURF, i32::min) as f32).sqrt() / SURF as f32
        };
        let shared = Plane::of(|corner| {
            let waters = round(corner).into_iter().filter(|&cell| is_water.at(cell)).count();
            let faces = hills.as_ref().filter(|_| waters == 0).map_or(Vec2::ZERO, |hills| hills.at(corner));
            let alpha = match waters {
                4 => OPEN + (1.0 - OPEN) * depth(corner),
                _ => openness(corner, |cell| massing.is_solid(Floor::STREET, cell)),
            };
            Vec4::new(faces.x, faces.y, 0.0, alpha)
        });
        let steps_round = Plane::of(|corner| round(corner).map(|cell| steps.at(cell)));
        let corners_of = |local: TilePos| {
            let own = steps.at(local);
            CORNERS.map(|step| {
                let joined = steps_round.at(local + step).into_iter().filter(|height| (height - own).abs() <= 1);
                let level = joined.clone().sum::<i32>() as f32 / joined.count() as f32 * STEP;
                shared.at(local + step).with_z(level / STREET_FLOORS)
            })
        };
        let cells = Vec::from_iter(SHOWN.tiles().map(corners_of));
        let mut texels = self.sampled(|cell, at| between(cells[cell], at));
        self.add_landmarks(&mut texels);
        texels
    }

    /// Each landmark stands as a dome over its art.
    fn add_landmarks(&self, texels: &mut [Vec4]) {
        const MEASURED_AT: i32 = 8;
        let Composed { chunk, massing, .. } = self.composed;
        let catalog = chunk.catalog();
        let Some(tiles) = chunk.floor(Floor::STREET) else { return };
        let side = CHUNK * self.scale + 2;
        let mut sprites = SpriteCache::new(self.art);
        for layer in catalog.layers_with(Role::Object).filter(|&layer| !catalog.layers()[layer].hidden) {
            let is_landmark = |local| tiles.tile(layer, local).is_some_and(|tile| catalog.is_landmark(tile.id));
            for local in chunk.cells_to_draw(tiles, layer, Chunk::TILES.grown(3), is_landmark) {
                let is_indoors =
                    massing.is_solid(Floor::STREET, local) || tiles.large_at(local).any(|art| art.is_indoors);
                let Some(tile) = tiles.tile(layer, local).filter(|_| is_landmark(local) && !is_indoors) else {
                    continue;
                };
                let mut inked = None;
                pieces(chunk, tiles, layer, local, |piece| {
                    inked = Some(sprites.get(SpriteKey::plain(piece, MEASURED_AT)).inked)
                });
                let Some(inked) = inked.filter(|inked| inked.min.cmplt(inked.max).all()) else { continue };
                let height = chunk.height(local);
                let corner = local.corner().as_vec2() - Vec2::Y * self.settings.lift(height);
                let [min, max] = [inked.min, inked.max]
                    .map(|pixel| (corner + pixel.as_vec2() / MEASURED_AT as f32) * self.scale as f32 + 1.0);
                let radius = (max - min) * 0.47;
                let tall = catalog.shadow_height(tile.id) / Floor::METRES;
                let first = min.floor().as_ivec2().max(IVec2::ZERO);
                let end = max.ceil().as_ivec2().min(IVec2::splat(side));
                for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| IVec2::new(x, y))) {
                    let outward = (at.as_vec2() + 0.5 - min.midpoint(max)) / radius;
                    let cover = ((1.0 - outward.length()) * radius.min_element() + 0.5).clamp(0.0, 1.0);
                    let level = height.steps() as f32 * STEP + tall * (1.0 - 0.3 * outward.length_squared());
                    let dome = Vec4::new(outward.x * 0.4, outward.y * 0.4, level / STREET_FLOORS, OPEN);
                    let texel = &mut texels[(at.y * side + at.x) as usize];
                    if dome.z > texel.z && texel.w >= WALL_FOOT {
                        *texel = texel.lerp(dome, cover);
                    }
                }
            }
        }
    }

    /// The highest surfaces up to a floor, whose own rooms are open.
    fn upper(&self, cut: Floor) -> Vec<Vec4> {
        let Composed { chunk, massing, .. } = self.composed;
        if cut < Floor::STREET {
            return self.sampled(|_, _| Vec4::ZERO);
        }
        let up_to_cut = u64::MAX >> (63 - cut.number());
        let tops = Plane::of(|local| {
            let (solid, surface) = massing.column(local);
            (((solid << 1) | surface | (solid & 1 << cut.number())) & up_to_cut | 1).ilog2() as i32
        });
        let has_slopes = self.settings.effects.roofs;
        let roofs = Vec::from_iter((0..=massing.highest().min(cut).number()).map(|number| {
            let floor = Floor::level(number);
            let is_roof = |local| chunk.floor(floor).is_some_and(|tiles| tiles.roofing(local).is_some());
            (has_slopes && number > 0 && massing.has_surface(floor)).then(|| Roofs::of(chunk, floor, is_roof))
        }));
        let cell_of = |local: TilePos| {
            // Roofs reach a tile further than they do, so that filtering mixes nothing of the street into their edges.
            let highest_near = || TileRect::single(local).grown(1).tiles().map(|near| tops.at(near)).max();
            let level = Some(tops.at(local)).filter(|&level| level > 0).or_else(highest_near).unwrap_or(0);
            let corners = CORNERS.map(|step| {
                let alpha = openness(local + step, |cell| massing.is_solid(Floor::level(level), cell));
                Vec4::new(0.0, 0.0, level as f32 / UPPER_FLOORS, alpha)
            });
            let roofs = roofs.get(level as usize).and_then(Option::as_ref);
            (corners, roofs.and_then(|roofs| Slopes::of(chunk.catalog(), roofs, local)))
        };
        let cells = Vec::from_iter(SHOWN.tiles().map(cell_of));
        self.sampled(|cell, at| {
            let (corners, slopes) = &cells[cell];
            let faces = slopes.as_ref().map_or(Vec2::ZERO, |slopes| slopes.at(at).faces * 0.55);
            between(*corners, at) + Vec4::new(faces.x, faces.y, 0.0, 0.0)
        })
    }
}

/// The street's surface, or for another floor the highest surfaces up to that one. It has a border of one pixel.
pub(super) fn paint(art: &Art, settings: &Settings, composed: &Composed, cut: Floor, scale: i32) -> Option<Picture> {
    if cut > Floor::STREET && composed.massing.highest() == Floor::STREET {
        return None;
    }
    let lifts = Plane::of(|local| settings.lift(composed.chunk.height(local)));
    let surface = Surface { art, settings, composed, scale, lifts };
    let texels = if cut == Floor::STREET { surface.street() } else { surface.upper(cut) };
    let encoded = |texel: Vec4| {
        let bytes = texel * Vec4::new(127.0, 127.0, 255.0, 255.0) + Vec4::new(128.5, 128.5, 0.5, 0.5);
        u32::from_le_bytes(bytes.to_array().map(|channel| channel as u8))
    };
    Some(Picture { size: IVec2::splat(CHUNK * scale + 2), pixels: texels.into_iter().map(encoded).collect() })
}
