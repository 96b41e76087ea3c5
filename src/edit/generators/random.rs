//! Random choices that are the same on every platform.

use fastrand::Rng;

pub(super) fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.u32(..options.len() as u32) as usize]
}
