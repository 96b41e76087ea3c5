//! The four layouts, each of which gives the window to one job.

use serde::{Deserialize, Serialize};

/// A set of panels for one job. Each remembers how its own panels were arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Layout {
    #[default]
    Build,
    Fly,
    Art,
    Play,
}

impl Layout {
    /// In the order of the switch in the menu bar.
    pub const ALL: [Self; 4] = [Self::Build, Self::Fly, Self::Art, Self::Play];

    pub fn name(self) -> &'static str {
        match self {
            Self::Build => "Build",
            Self::Fly => "Fly",
            Self::Art => "Art",
            Self::Play => "Play",
        }
    }
}
