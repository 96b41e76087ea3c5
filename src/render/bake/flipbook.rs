//! The animated cells of a baked floor, with every picture that each of them can show.
//!
//! A picture is the whole cell as the floor's painter makes it, with the layers, shadows and dimming over it. So it is
//! drawn in place of that cell of the floor, and the clock only chooses among pictures that are already on the device.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cells, rectangles};
use super::painter::Painter;
use super::playhead::Playhead;
use crate::render::picture::{Area, Picture, Pixel};
use crate::render::span::Span;
use crate::render::texture::{Texture, Uploader};
use crate::world::{Animation, TilePos, TileRect};

/// With fewer pixels to a tile than this, nothing could be seen to move.
const LEAST_SCALE: i32 = 4;
/// The most combinations of frames that are painted for one cell. An animation that would add more stands still there.
const MAX_STATES: usize = 256;
/// The longest side of the texture. Cells that find no room in it stand still.
const MAX_SIDE: i32 = 4096;
/// About how many cells could be painted in the time that it takes to start painting an area.
const CELLS_PER_START: i32 = 24;

/// The pixels of one cell, row by row.
type Page = Arc<[Pixel]>;

/// Some animations that share a cell, and the frames that they can show together.
#[derive(PartialEq)]
struct Timing {
    animations: Vec<Animation>,
    /// Each has a frame for each animation. They are sorted.
    states: Vec<Vec<usize>>,
}

/// Whether two frames, each given with its animation, ever show at the same time.
fn coincide((first, a): (&Animation, usize), (second, b): (&Animation, usize)) -> bool {
    let (mut divisor, mut rest) = (first.milliseconds(), second.milliseconds());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    // As the rounds go by, one animation slides against the other by every multiple of that divisor.
    let Some((a, b)) = first.spans().nth(a).zip(second.spans().nth(b)) else { return false };
    let ahead = |from: u64, to: u64| (to % divisor + divisor - from % divisor) % divisor;
    ahead(a.start, b.start) < a.end - a.start || ahead(b.start, a.start) < b.end - b.start
}

impl Timing {
    fn of(animations: &[&Animation]) -> Self {
        let mut timing = Self { animations: Vec::new(), states: vec![Vec::new()] };
        for &animation in animations {
            let with_frame = |state: &[usize], frame: usize| {
                let mut others = timing.animations.iter().zip(state.iter().copied());
                others.all(|other| coincide(other, (animation, frame))).then(|| [state, &[frame]].concat())
            };
            let frames = 0..animation.frames.len();
            let states = timing.states.iter().flat_map(|state| frames.clone().filter_map(|at| with_frame(state, at)));
            let states: Vec<_> = states.take(MAX_STATES + 1).collect();
            if states.len() <= MAX_STATES {
                timing.animations.push(animation.clone());
                timing.states = states;
            }
        }
        timing
    }

    /// The index of the state at a time, and when it ends.
    fn at(&self, clock: f64) -> (usize, Option<f64>) {
        let state: Vec<_> = self.animations.iter().map(|animation| animation.frame_at(clock)).collect();
        let end = self.animations.iter().filter_map(|animation| animation.next_frame_at(clock)).reduce(f64::min);
        (self.states.binary_search(&state).unwrap_or(0), end)
    }
}

/// A cell, with its picture in each state of its timing.
#[derive(Clone)]
struct Track {
    cell: TilePos,
    timing: Arc<Timing>,
    pages: Vec<Page>,
}

/// The animated cells of a floor, before they go to the device.
#[derive(Default)]
pub struct Tracks(Vec<Track>);

/// The cells of an area that a painter has put animated art on, by the animations that reach them.
fn animated_cells<'a>(painter: &Painter<'a>, area: TileRect) -> Vec<(Vec<&'a Animation>, Cells)> {
    let mut distinct: Vec<&Animation> = Vec::new();
    let mut reaching: FxHashMap<TilePos, Vec<usize>> = FxHashMap::default();
    for &(animation, pixels) in &painter.playhead.painted {
        let index = distinct.iter().position(|other| other.keeps_time_with(animation)).unwrap_or_else(|| {
            distinct.push(animation);
            distinct.len() - 1
        });
        for cell in painter.cells_under(pixels).intersection(area).tiles() {
            let indices = reaching.entry(cell).or_default();
            if !indices.contains(&index) {
                indices.push(index);
            }
        }
    }
    let mut groups: BTreeMap<Vec<usize>, Cells> = BTreeMap::new();
    for (cell, indices) in reaching {
        groups.entry(indices).or_default()[cell.y as usize] |= 1 << cell.x;
    }
    let named = |indices: Vec<usize>| indices.into_iter().map(|index| distinct[index]).collect();
    groups.into_iter().map(|(indices, cells)| (named(indices), cells)).collect()
}

/// The areas to paint for some cells: one round them all, unless they are few and far apart.
fn windows(cells: Cells) -> Vec<TileRect> {
    let parts = rectangles(cells);
    let cost = |area: &TileRect| area.size().width * area.size().height + CELLS_PER_START;
    match parts.iter().copied().reduce(TileRect::union) {
        Some(bounds) if cost(&bounds) <= parts.iter().map(cost).sum() => vec![bounds],
        _ => parts,
    }
}

impl Tracks {
    /// Paints every state of the animated cells in an area of a finished picture. `paint` paints some cells of it again.
    pub(super) fn paint<'a>(
        painter: &Painter<'a>,
        area: TileRect,
        paint: impl for<'b> Fn(TileRect, Playhead<'b>) -> Picture,
    ) -> Self {
        if painter.scale < LEAST_SCALE {
            return Self::default();
        }
        let mut tracks = Vec::new();
        let mut known = FxHashSet::<Page>::default();
        let mut pixels = Picture::new(IVec2::splat(painter.scale));
        for (animations, cells) in animated_cells(painter, area) {
            let timing = Arc::new(Timing::of(&animations));
            for part in windows(cells) {
                let first = tracks.len();
                let own = part.tiles().filter(|cell| cells[cell.y as usize] >> cell.x & 1 == 1);
                tracks.extend(own.map(|cell| Track { cell, timing: timing.clone(), pages: Vec::new() }));
                for state in &timing.states {
                    let chosen = timing.animations.iter().zip(state.iter().copied()).collect();
                    let is_first = state.iter().all(|&frame| frame == 0);
                    let again = (!is_first).then(|| paint(part, Playhead { chosen, ..Playhead::default() }));
                    let (picture, corner) =
                        again.as_ref().map_or((&painter.picture, painter.window.min), |again| (again, part.min));
                    for track in &mut tracks[first..] {
                        let step = track.cell - corner;
                        pixels.copy(picture, -(IVec2::new(step.x, step.y) * painter.scale + 1));
                        let page = known.get(&pixels.pixels[..]).cloned();
                        track.pages.push(page.unwrap_or_else(|| {
                            let page = Page::from(&pixels.pixels[..]);
                            known.insert(page.clone());
                            page
                        }));
                    }
                }
            }
        }
        // Art that is hidden, as under a roof, changes nothing.
        tracks.retain(|track| track.pages.iter().any(|page| !Arc::ptr_eq(page, &track.pages[0])));
        Self(tracks)
    }
}

/// The pictures of a floor's animated cells, in one texture.
pub struct Flipbook {
    pub texture: Arc<Texture>,
    /// The cells that it has pictures for.
    pub cells: Cells,
    pub is_opaque: bool,
    scale: i32,
    /// Each with the first texel of each of its pages. The pages are kept, so that an edit paints only its own cells.
    tracks: Vec<(Track, Vec<Vec2>)>,
}

impl Flipbook {
    /// There is none without animated cells.
    pub(super) fn new(Tracks(tracks): Tracks, scale: i32, uploader: &Uploader) -> Option<Arc<Self>> {
        // Each page's edge is repeated outward, so that filtering does not reach the next page.
        let pitch = scale + 2;
        let room = (MAX_SIDE / pitch).pow(2) as usize;
        let mut numbers: FxHashMap<Page, usize> = FxHashMap::default();
        let mut by_address = FxHashMap::default();
        let mut numbered = Vec::new();
        for track in tracks {
            if numbers.len() + track.pages.len() <= room {
                let mut number = |page: &Page| {
                    let next = numbers.len();
                    *by_address.entry(page.as_ptr()).or_insert_with(|| *numbers.entry(page.clone()).or_insert(next))
                };
                let pages: Vec<_> = track.pages.iter().map(&mut number).collect();
                numbered.push((track, pages));
            }
        }
        let columns = numbers.len().checked_sub(1)?.isqrt() + 1;
        let corner = |number: usize| IVec2::new((number % columns) as i32, (number / columns) as i32) * pitch;
        let mut picture = Picture::new(IVec2::new(columns as i32, numbers.len().div_ceil(columns) as i32) * pitch);
        for (page, &number) in &numbers {
            let side = scale as usize;
            picture.rows(Area::new(corner(number), IVec2::splat(pitch)), |first, row| {
                let y = (first.y - corner(number).y - 1).clamp(0, scale - 1) as usize;
                row[1..=side].copy_from_slice(&page[y * side..][..side]);
                (row[0], row[side + 1]) = (row[1], row[side]);
            });
        }
        let mut cells = Cells::default();
        numbered.iter().for_each(|(track, _)| cells[track.cell.y as usize] |= 1 << track.cell.x);
        let texels = |pages: Vec<usize>| pages.into_iter().map(|number| (corner(number) + 1).as_vec2()).collect();
        Some(Arc::new(Self {
            texture: uploader.upload(&picture),
            cells,
            is_opaque: numbers.keys().all(|page| page.iter().all(|pixel| pixel >> 24 == 255)),
            scale,
            tracks: numbered.into_iter().map(|(track, pages)| (track, texels(pages))).collect(),
        }))
    }

    /// A floor's flipbook after an area of it has been painted again.
    pub(super) fn patched(
        old: Option<Arc<Self>>,
        (area, Tracks(mut tracks)): (TileRect, Tracks),
        scale: i32,
        uploader: &Uploader,
    ) -> Option<Arc<Self>> {
        let before = old.iter().flat_map(|old| &old.tracks).map(|(track, _)| track);
        if tracks.is_empty() && !before.clone().any(|track| area.contains(track.cell)) {
            return old;
        }
        tracks.extend(before.filter(|track| !area.contains(track.cell)).cloned());
        Self::new(Tracks(tracks), scale, uploader)
    }

    /// The memory that it takes: its pages on the device, and again to patch it with.
    pub fn bytes(&self) -> usize {
        let pages: usize = self.tracks.iter().map(|(_, pages)| pages.len()).sum();
        2 * self.texture.bytes() + pages * (size_of::<Page>() + size_of::<Vec2>())
    }

    /// Each cell with the texels that it shows at a time, and the time at which they change.
    pub fn at(&self, clock: f64) -> impl Iterator<Item = (TilePos, Span, Option<f64>)> {
        let runs = self.tracks.chunk_by(|(a, _), (b, _)| Arc::ptr_eq(&a.timing, &b.timing));
        runs.flat_map(move |run| {
            let (state, end) = run[0].0.timing.at(clock);
            let size = Vec2::splat(self.scale as f32);
            run.iter().map(move |(track, pages)| (track.cell, Span::new(pages[state], size), end))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::world::AnimationFrame;

    #[test]
    fn two_animations_get_exactly_the_states_that_the_clock_reaches() {
        let lists: [&[u32]; 6] = [&[4, 4], &[4, 4, 4, 4], &[3, 9], &[6, 6, 6], &[1, 2, 4], &[10, 2, 12]];
        let animations = lists.map(|list| {
            Animation::new(list.iter().map(|&milliseconds| AnimationFrame { offset: (0, 0), milliseconds }).collect())
        });
        for (a, b) in animations.iter().flat_map(|a| animations.iter().map(move |b| (a, b))) {
            let clocks = (0..a.milliseconds() * b.milliseconds()).map(|time| time as f64 / 1000.0);
            let reached: BTreeSet<_> = clocks.map(|clock| vec![a.frame_at(clock), b.frame_at(clock)]).collect();
            assert_eq!(Timing::of(&[a, b]).states, Vec::from_iter(reached), "{a:?} with {b:?}");
        }
    }
}
