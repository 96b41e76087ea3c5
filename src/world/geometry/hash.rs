//! The hash behind everything that looks random. Terrain depends on it, so it never changes.

use super::coords::TilePos;

pub(crate) fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

pub(crate) fn at(seed: u64, pos: TilePos) -> u64 {
    let packed = u64::from(pos.x as u32) << 32 | u64::from(pos.y as u32);
    mix(seed ^ packed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// A hash as a number from 0 up to 1.
pub(crate) fn unit(hash: u64) -> f64 {
    (hash >> 11) as f64 / (1u64 << 53) as f64
}
