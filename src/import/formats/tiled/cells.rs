//! Unpacking the cells of a tile layer. Each is a gid: a tile's number in the map, with flags for its flips.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::element::{Element, from_base64};
use crate::import::model::{Block, Map};
use crate::world::{TilePos, TileRect, TileSize};

/// It stops one cell past `count`, so that a small file cannot unpack into gigabytes.
fn unpack(data: &dyn Element, text: &str, count: usize) -> Result<Vec<u32>> {
    match &*data.attribute("encoding").unwrap_or_default() {
        "" | "csv" => {
            let words = text
                .split(|letter: char| letter == ',' || letter.is_ascii_whitespace())
                .filter(|word| !word.is_empty());
            // Some programs write a whole number as `8.0`.
            let gid = |word: &str| {
                let number = word.strip_suffix(".0").unwrap_or(word).parse().ok();
                number.with_context(|| format!("\"{word:.20}\" is not the number of a tile"))
            };
            words.take(count + 1).map(gid).collect()
        }
        "base64" => {
            let packed = from_base64(text)?;
            let reader: Box<dyn Read> = match &*data.attribute("compression").unwrap_or_default() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
                other => bail!("the compression {other:?} is not one of zlib, gzip and zstd"),
            };
            let mut bytes = Vec::new();
            reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).context("its data does not unpack")?;
            Ok(bytes.as_chunks().0.iter().map(|&four| u32::from_le_bytes(four)).collect())
        }
        other => bail!("the encoding {other:?} is not csv or base64"),
    }
}

/// `total` counts the cells of the whole map.
pub fn read(layer: &dyn Element, is_infinite: bool, total: &mut i64) -> Result<Vec<Block>> {
    let Some(data) = layer.data() else { return Ok(Vec::new()) };
    let mut block = |layer_or_chunk: &dyn Element, text: &str| {
        let corner = TilePos::new(layer_or_chunk.coordinate("x")?, layer_or_chunk.coordinate("y")?);
        let size = TileSize::new(layer_or_chunk.side("width")?, layer_or_chunk.side("height")?);
        let count = i64::from(size.width) * i64::from(size.height);
        *total += count;
        Map::check_cell_count(*total)?;
        let numbers = unpack(&*data, text, count as usize)?;
        let amount = if numbers.len() as i64 > count { "more".into() } else { numbers.len().to_string() };
        ensure!(numbers.len() as i64 == count, "{size} tiles need {count} cells of data, and it has {amount}");
        Ok(Block { area: TileRect::new(corner, size), numbers })
    };
    let chunks = data.list("chunks", "chunk")?;
    let text = data.cell_text();
    if is_infinite && (!chunks.is_empty() || text.trim().is_empty()) {
        chunks.iter().map(|chunk| block(&**chunk, &chunk.cell_text())).collect()
    } else {
        Ok(vec![block(layer, &text)?])
    }
}
