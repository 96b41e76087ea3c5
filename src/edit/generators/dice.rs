//! Random choices that are the same on every platform.

use fastrand::Rng;

pub(super) fn pick<T: Copy>(dice: &mut Rng, options: &[T]) -> T {
    options[dice.u32(..options.len() as u32) as usize]
}
