//! Animated tiles. A frame is an offset in the sheet, so one list of frames moves every piece of an auto-tile.

use serde::{Deserialize, Serialize};

use crate::world::error::in_range;
use crate::world::text::is_default;

/// The frames that a tile shows in turn, for ever. Every use of the tile shows the same frame at the same time.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Animation {
    /// Its frames, in order.
    pub frames: Vec<AnimationFrame>,
    /// Whether only the middle of an auto-tile moves, while its edges, corners and rim stay as they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub still_edges: bool,
}

/// One frame of an [`Animation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnimationFrame {
    /// Pixels of the sheet from each piece of the tile's art to its picture in this frame.
    pub offset: (i32, i32),
    /// How long it shows.
    pub milliseconds: u32,
}

impl AnimationFrame {
    /// How long a frame shows unless it is told otherwise.
    pub const USUAL_MILLISECONDS: u32 = 150;
    /// The longest that a frame can show: ten minutes.
    pub const MAX_MILLISECONDS: u32 = 600_000;

    /// The top-left pixel of a piece in this frame. A piece that would start outside the sheet gets one that no sheet has.
    pub fn moved(self, (x, y): (u32, u32)) -> (u32, u32) {
        let along = |at: u32, by: i32| at.checked_add_signed(by).unwrap_or(i32::MAX as u32);
        (along(x, self.offset.0), along(y, self.offset.1))
    }
}

/// Whole milliseconds on a clock. The allowance keeps 0.3 seconds from coming out as 299.
fn milliseconds_on(clock: f64) -> u64 {
    (clock * 1000.0 + 1e-3) as u64
}

impl Animation {
    /// The most frames that one can have.
    pub const MAX_FRAMES: usize = 128;

    /// An animation that moves every piece of its tile.
    pub fn new(frames: Vec<AnimationFrame>) -> Self {
        Self { frames, still_edges: false }
    }

    /// One frame of the tile's own art, to add others to.
    pub(crate) fn begun(milliseconds: u32) -> Self {
        Self::new(vec![AnimationFrame { offset: (0, 0), milliseconds }])
    }

    /// How long it takes to show every frame once.
    pub fn milliseconds(&self) -> u64 {
        self.frames.iter().map(|frame| u64::from(frame.milliseconds)).sum()
    }

    /// The milliseconds of each round in which each frame shows.
    pub(crate) fn spans(&self) -> impl Iterator<Item = std::ops::Range<u64>> + Clone {
        self.frames.iter().scan(0, |end, frame| {
            let start = *end;
            *end += u64::from(frame.milliseconds);
            Some(start..*end)
        })
    }

    /// The index of the frame that shows after `clock` seconds.
    pub fn frame_at(&self, clock: f64) -> usize {
        let within = milliseconds_on(clock) % self.milliseconds().max(1);
        self.spans().position(|span| span.contains(&within)).unwrap_or(0)
    }

    /// The first time after `clock` at which another frame shows, in seconds. There is none with only one frame.
    pub fn next_frame_at(&self, clock: f64) -> Option<f64> {
        let now = milliseconds_on(clock);
        let within = now % self.milliseconds().max(1);
        let span = self.spans().find(|span| span.contains(&within)).filter(|_| self.frames.len() > 1)?;
        Some(now.saturating_add(span.end - within) as f64 / 1000.0)
    }

    /// Whether two animations always show the frame with the same index.
    pub(crate) fn keeps_time_with(&self, other: &Self) -> bool {
        self.spans().eq(other.spans())
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        in_range("the number of frames", self.frames.len(), 1..=Self::MAX_FRAMES)?;
        self.frames.iter().try_for_each(|frame| {
            in_range("a frame's duration in milliseconds", frame.milliseconds, 1..=AnimationFrame::MAX_MILLISECONDS)
        })
    }
}
