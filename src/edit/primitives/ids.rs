//! Following and fixing the random ids that new things get.

use fastrand::Rng;

use crate::world::PrefabId;

/// Ends a list of drawn ids whose last state is never reached, because the generator was seeded meanwhile.
const MOST_DRAWN: usize = 1 << 22;

/// The ids that were drawn while something ran, as the generator's state before and after.
#[derive(Clone, Copy)]
pub struct Drawn {
    /// Giving this to [`use_seed`] draws the same ids again.
    pub seed: u64,
    end: u64,
}

/// An id keeps the low 48 bits of its random number.
fn as_id(bits: u64) -> u64 {
    PrefabId::from_bits(bits).bits()
}

impl Drawn {
    /// Runs `work`, which must not call [`use_seed`] if the ids are to be listed.
    pub fn during<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let seed = fastrand::get_seed();
        let value = work();
        (value, Self { seed, end: fastrand::get_seed() })
    }

    /// In the order that they were drawn.
    pub fn ids(self) -> impl Iterator<Item = u64> {
        let mut rng = Rng::with_seed(self.seed);
        std::iter::from_fn(move || (rng.get_seed() != self.end).then(|| as_id(rng.u64(..)))).take(MOST_DRAWN)
    }
}

pub fn use_seed(seed: u64) {
    fastrand::seed(seed);
}

/// Jumps to an unrelated seed, so that the ids that follow one step's seed are never those of a later step.
pub fn start_new_sequence() {
    fastrand::seed(fastrand::u64(..));
}

/// The ids that a seed gives, without end.
pub fn from_seed(seed: u64) -> impl Iterator<Item = u64> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || as_id(rng.u64(..)))
}

/// Every id in a piece of text, such as a script or a file's path.
pub fn in_text(text: &str) -> impl Iterator<Item = u64> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter_map(|word| word.parse().ok()).map(PrefabId::bits)
}
