//! An artist's file as a sheet: a PNG, or an Aseprite file whose tags become animated tiles.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::UVec2;

use super::definitions;
use super::sheets::{self, Layout, Sheet};
use super::timeline::{Clip, Timeline, fingerprints};
use crate::aseprite::{self, Sprite};
use crate::edit::outcome::{Outcome, Refusal};
use crate::render::{decode_sheet, encode_png};
use crate::world::{Animation, Catalog, Key, MAX_FILE_BYTES, TileDef, Tileset, World};

/// Those of every file that can be a sheet.
pub const EXTENSIONS: &[&str] = &["png", aseprite::EXTENSIONS[0], aseprite::EXTENSIONS[1]];

pub struct ArtFile {
    pub sheet: Sheet,
    timeline: Option<Timeline>,
}

/// A tile that a clip gives.
struct Cut {
    tile: TileDef,
    /// The clip's index.
    clip: usize,
    /// Whether its key comes from the clip's tag, and so finds the clip again when frames have moved.
    is_named: bool,
}

impl ArtFile {
    /// An Aseprite file's frames are laid out to suit a layout.
    pub fn read(path: &Path, layout: Layout) -> Outcome<Self> {
        let read = || {
            let limit = MAX_FILE_BYTES >> 20;
            anyhow::ensure!(path.metadata()?.len() <= MAX_FILE_BYTES, "it is larger than the limit of {limit} MiB");
            let bytes = std::fs::read(path)?;
            if !aseprite::is_named(path) {
                let side = Tileset::MAX_IMAGE_SIDE;
                let pixels = decode_sheet(&bytes).map_err(|error| {
                    anyhow::anyhow!("it is not a PNG image of at most {side} pixels a side: {error}")
                })?;
                return Ok(Self { sheet: Sheet { bytes: bytes.into(), pixels }, timeline: None });
            }
            let (timeline, pixels) = Timeline::lay_out(Sprite::read(&bytes)?, layout.tile_size + layout.spacing)?;
            let bytes = encode_png(&pixels)?;
            anyhow::ensure!(
                bytes.len() as u64 <= MAX_FILE_BYTES,
                "as a PNG it is larger than the limit of {limit} MiB"
            );
            Ok(Self { sheet: Sheet { bytes: bytes.into(), pixels }, timeline: Some(timeline) })
        };
        read().map_err(|error: anyhow::Error| Refusal(format!("{}: {error:#}", path.display())))
    }

    /// Whether it has several frames.
    pub fn is_animated(&self) -> bool {
        self.timeline.iter().flat_map(|timeline| &timeline.clips).flat_map(|clip| &clip.frames).any(|&frame| frame > 0)
    }

    /// Adds a tileset with a tile for each cell that is not blank, in each tag.
    pub fn add(&self, world: &mut World, name: &str, layout: Layout) -> Outcome<Key> {
        let before = world.clone();
        let key = sheets::add(world, name, &self.sheet, layout)?;
        if let Some(timeline) = &self.timeline {
            definitions::change_tileset(world, &key, |tileset| {
                tileset.tiles = self.cut(timeline, &before, tileset).into_iter().map(|cut| cut.tile).collect();
            })?;
        }
        Ok(key)
    }

    /// Replaces a tileset's picture. Its tiles take their frames from the tags again, and a new tag adds tiles.
    pub fn replace(&self, world: &mut World, key: &Key, old: &Tileset) -> Outcome {
        sheets::replace_image(world, old, &self.sheet)?;
        let Some(timeline) = &self.timeline else { return Ok(()) };
        let mut without = world.clone();
        definitions::change_tileset(&mut without, key, |tileset| tileset.tiles.clear())?;
        let cuts = self.cut(timeline, &without, old);
        let by_key: HashMap<_, _> = cuts.iter().filter(|cut| cut.is_named).map(|cut| (&cut.tile.key, cut)).collect();
        let mut tileset = old.clone();
        let mut used = HashSet::new();
        for tile in &mut tileset.tiles {
            let home = timeline.frame_of(tile.art[0]);
            let named = by_key.get(&tile.key);
            let holding = || timeline.clips.iter().position(|clip| clip.frames.contains(&home));
            let Some(index) = named.map(|cut| cut.clip).or_else(holding) else { continue };
            let clip = &timeline.clips[index];
            if let Some(cut) = named.filter(|_| !clip.frames.contains(&home)) {
                let to = timeline.corner(timeline.frame_of(cut.tile.art[0]));
                tile.origins_mut().for_each(|origin| *origin = (UVec2::from(*origin) % timeline.stride + to).into());
            }
            let own = tile.animation.take().filter(|animation| !timeline.could_have_made(animation));
            tile.animation = self.animation(timeline, clip, tile, old.tile_size).or(own);
            used.insert(index);
        }
        let is_new = |cut: &Cut| cut.is_named && !used.contains(&cut.clip);
        tileset.tiles.extend(cuts.into_iter().filter(is_new).map(|cut| cut.tile));
        if tileset == *old { Ok(()) } else { definitions::change_tileset(world, key, |held| *held = tileset) }
    }

    /// What a clip does to a tile whose art lies in one of its frames. There is nothing if its art never changes.
    fn animation(&self, timeline: &Timeline, clip: &Clip, tile: &TileDef, side: u32) -> Option<Animation> {
        let animation = timeline.animation(clip, timeline.frame_of(tile.art[0]));
        let pictures = fingerprints(&self.sheet.pixels, &animation, &Vec::from_iter(tile.moving_pieces(side)));
        pictures.iter().any(|picture| *picture != pictures[0]).then_some(animation)
    }

    /// The tiles of every clip, with keys that a world does not have. A cell that several clips show alike is one tile.
    fn cut(&self, timeline: &Timeline, world: &World, tileset: &Tileset) -> Vec<Cut> {
        let pixels = &self.sheet.pixels;
        let layout = Layout::of(tileset);
        let side = tileset.tile_size;
        let cells = Vec::from_iter(layout.cells(timeline.stride.min(pixels.dimensions().into()).into()));
        let across = layout.cells((pixels.width(), layout.margin + side)).count();
        let mut seen = HashSet::new();
        let mut keys = HashSet::new();
        let mut cuts = Vec::new();
        for (index, clip) in timeline.clips.iter().enumerate() {
            for (&cell, number) in cells.iter().zip(1..) {
                // Its art is the first frame that has anything in this cell.
                let first = clip.frames.iter().find_map(|&frame| {
                    let origin = timeline.corner(frame) + UVec2::from(cell);
                    let place = ((origin - layout.margin) / (side + layout.spacing)).as_usizevec2();
                    sheets::tile_for(world, tileset, pixels, origin.into(), place.y * across + place.x + 1)
                });
                let Some(mut tile) = first else { continue };
                tile.animation = self.animation(timeline, clip, &tile, side);
                let shown = tile.animation.clone().unwrap_or_else(|| Animation::begun(1));
                let pictures = fingerprints(pixels, &shown, &[(tile.art[0], (side, side))]);
                let is_repeat = !seen.insert((cell, pictures, Vec::from_iter(shown.spans())));
                let tag = clip.tag.as_ref().filter(|_| tile.animation.is_some() || cells.len() == 1);
                if is_repeat && (tag.is_none() || cells.len() > 1) {
                    continue;
                }
                let mut stem = tile.key.to_string();
                if let Some(tag) = tag {
                    let suffix = if cells.len() == 1 { String::new() } else { format!(" {number}") };
                    tile.name = format!("{tag}{suffix}");
                    stem = format!("{:.20} {tag:.20}{suffix}", tileset.image.trim_end_matches(".png"));
                }
                tile.key = Key::unused(&stem, |key| keys.contains(key) || world.catalog().tile_by_key(key).is_some());
                keys.insert(tile.key.to_string());
                cuts.push(Cut { tile, clip: index, is_named: tag.is_some() });
                // That is already too many for a project, which refuses them.
                if cuts.len() > Catalog::MAX_TILES {
                    return cuts;
                }
            }
        }
        cuts
    }
}
