//! Writes Aseprite files from the published description of the format.

use miniz_oxide::deflate::compress_to_vec_zlib;

pub type Chunk = (u16, Vec<u8>);

pub const FORWARD: u16 = 0;
pub const REVERSE: u16 = 1;
pub const PING_PONG: u16 = 2;
pub const PING_PONG_REVERSE: u16 = 3;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn dwords(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn with_length(bytes: Vec<u8>) -> Vec<u8> {
    [dwords(&[bytes.len() as u32 + 4]), bytes].concat()
}

/// `bits` is 8, 16 or 32, and each frame has its milliseconds. Index 0 is transparent.
pub fn file((width, height): (u16, u16), bits: u16, frames: &[(u16, Vec<Chunk>)]) -> Vec<u8> {
    let mut bytes = [words(&[0xa5e0, frames.len() as u16, width, height, bits]), dwords(&[1]), words(&[100])].concat();
    bytes.resize(124, 0);
    for (milliseconds, chunks) in frames {
        let mut frame = [words(&[0xf1fa, chunks.len() as u16, *milliseconds, 0]), dwords(&[0])].concat();
        frame.extend(chunks.iter().flat_map(|(kind, data)| with_length([words(&[*kind]), data.clone()].concat())));
        bytes.extend(with_length(frame));
    }
    with_length(bytes)
}

/// `kind` is 0 for pixels, 1 for a group and 2 for a tilemap of tileset 0.
pub fn layer(is_visible: bool, kind: u16, level: u16, mode: u16, opacity: u8) -> Chunk {
    let head = words(&[is_visible.into(), kind, level, 0, 0, mode, opacity.into(), 0]);
    (0x2004, [head, string("Layer"), if kind == 2 { dwords(&[0]) } else { Vec::new() }].concat())
}

fn any_cel(layer: u16, (x, y): (i16, i16), (kind, z_index): (u16, i16), data: Vec<u8>) -> Chunk {
    (
        0x2005,
        [words(&[layer, x as u16, y as u16]), vec![255], words(&[kind, z_index as u16]), vec![0; 5], data].concat(),
    )
}

pub fn cel(layer: u16, at: (i16, i16), z_index: i16, (width, height): (u16, u16), pixels: &[u8]) -> Chunk {
    any_cel(layer, at, (2, z_index), [words(&[width, height]), compress_to_vec_zlib(pixels, 1)].concat())
}

pub fn linked_cel(layer: u16, frame: u16) -> Chunk {
    any_cel(layer, (0, 0), (1, 0), words(&[frame]))
}

/// One row of tiles. The top bit of a tile flips it across.
pub fn tilemap_cel(layer: u16, at: (i16, i16), tiles: &[u32]) -> Chunk {
    let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let data = [words(&[tiles.len() as u16, 1, 32]), masks, vec![0; 10], compress_to_vec_zlib(&dwords(tiles), 1)];
    any_cel(layer, at, (3, 0), data.concat())
}

pub fn tileset(count: u32, (width, height): (u16, u16), pixels: &[u8]) -> Chunk {
    let packed = compress_to_vec_zlib(pixels, 1);
    let head = [dwords(&[0, 6, count]), words(&[width, height, 1]), vec![0; 14], string("Tiles")].concat();
    (0x2023, [head, dwords(&[packed.len() as u32]), packed].concat())
}

pub fn palette(colours: &[[u8; 4]]) -> Chunk {
    let entries = colours.iter().flat_map(|colour| [0, 0].into_iter().chain(*colour)).collect();
    (0x2019, [dwords(&[colours.len() as u32, 0, colours.len() as u32 - 1, 0, 0]), entries].concat())
}

/// Each tag is its name, its first and last frames, and its direction.
pub fn tags(tags: &[(&str, u16, u16, u16)]) -> Chunk {
    let tag = |&(name, first, last, direction): &(&str, u16, u16, u16)| {
        [words(&[first, last, direction]), vec![0; 11], string(name)].concat()
    };
    (0x2018, [words(&[tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()].concat())
}
