//! A tile layer's data. The `tiled` crate would unpack any amount of it, and cannot read every encoding.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::node::Node;
use crate::world::{Orientation, TilePos, TileRect, TileSize};

/// In all the layers of one map.
const MAX_CELLS: i64 = 1 << 27;

/// A tile's number in a map, with its flips.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gid(u32);

impl Gid {
    /// Without the flips, or the fourth flag, which only a hexagonal map uses.
    pub fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    pub fn orientation(self) -> Orientation {
        Orientation::from_flips(crate::export::formats::tiled::GID_FLIPS.map(|bit| self.0 & bit != 0))
    }
}

/// A whole layer, or one chunk of an infinite one.
pub struct Block {
    pub area: TileRect,
    gids: Vec<Gid>,
}

impl Block {
    /// Each run of one tile along a row, with its start and its length.
    pub fn runs(&self) -> impl Iterator<Item = (TilePos, i32, Gid)> {
        let rows = self.gids.chunks(self.area.size().width.max(1) as usize).zip(self.area.min.y..);
        let runs = rows.flat_map(|(row, y)| {
            row.chunk_by(|a, b| a == b).scan(self.area.min.x, move |x, run| {
                let start = std::mem::replace(x, *x + run.len() as i32);
                Some((TilePos::new(start, y), run.len() as i32, run[0]))
            })
        });
        runs.filter(|(.., gid)| gid.number() != 0)
    }
}

fn unpack(data: &Node, text: &str, count: usize) -> Result<Vec<Gid>> {
    match data.get("encoding").unwrap_or_default() {
        "" | "csv" => {
            let words = text
                .split(|letter: char| letter == ',' || letter.is_ascii_whitespace())
                .filter(|word| !word.is_empty());
            let gid = |word: &str| {
                word.parse().map(Gid).ok().with_context(|| format!("\"{word:.20}\" is not the number of a tile"))
            };
            words.take(count + 1).map(gid).collect()
        }
        "base64" => {
            let letters: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
            let packed = BASE64_STANDARD.decode(letters).context("its data is not base64")?;
            let reader: Box<dyn Read> = match data.get("compression").unwrap_or_default() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
                other => bail!("the compression {other:?} is not one of zlib, gzip and zstd"),
            };
            let mut bytes = Vec::new();
            reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).context("its data does not unpack")?;
            Ok(bytes.as_chunks().0.iter().map(|&four| Gid(u32::from_le_bytes(four))).collect())
        }
        other => bail!("the encoding {other:?} is not csv or base64"),
    }
}

/// Reads a layer's `data`. `total` counts the cells of the whole map.
pub fn read(layer: &Node, data: &Node, is_infinite: bool, total: &mut i64) -> Result<Vec<Block>> {
    let mut block = |sized: &Node, text: &str| {
        let size = TileSize::new(sized.number("width")?.max(0), sized.number("height")?.max(0));
        let count = i64::from(size.width) * i64::from(size.height);
        *total += count;
        ensure!(*total <= MAX_CELLS, "the map's layers hold more than the limit of {MAX_CELLS} cells");
        let gids = unpack(data, text, count as usize)?;
        let amount = if gids.len() as i64 > count { "more".into() } else { gids.len().to_string() };
        ensure!(gids.len() as i64 == count, "{size} tiles need {count} cells of data, and it has {amount}");
        Ok(Block { area: TileRect::new(TilePos::new(sized.number("x")?, sized.number("y")?), size), gids })
    };
    if is_infinite && (!data.children.is_empty() || data.text.trim().is_empty()) {
        data.children.iter().map(|chunk| block(chunk, &chunk.text)).collect()
    } else {
        Ok(vec![block(layer, &data.text)?])
    }
}
