//! What a designer put in one cell of one layer.

use std::fmt;
use std::str::FromStr;

use crate::world::geometry::{GridValue, Orientation};
use crate::world::ids::Key;
use crate::world::text::stored_as_text;

/// A stored cell of one layer. Where no cell is stored, the terrain or the parent prefab shows through.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    /// Erases what would show through. On the roof layer it leaves the room open to the sky.
    Clear,
    /// A painted tile.
    Tile {
        /// Which tile it is.
        key: Key,
        /// How it is turned and mirrored.
        orientation: Orientation,
        /// A fixed variant or auto-tile frame, instead of the one that its position and its neighbours pick.
        pin: Option<u8>,
    },
}

impl Cell {
    /// An upright tile with no fixed variant.
    pub fn tile(key: Key) -> Self {
        Self::Tile { key, orientation: Orientation::UPRIGHT, pin: None }
    }

    /// The key of its tile, unless it is [`Self::Clear`].
    pub fn key(&self) -> Option<&Key> {
        if let Self::Tile { key, .. } = self { Some(key) } else { None }
    }

    pub(crate) fn oriented(&self, by: Orientation) -> Self {
        match self {
            Self::Clear => Self::Clear,
            Self::Tile { key, orientation, pin } => {
                Self::Tile { key: key.clone(), orientation: orientation.then(by), pin: *pin }
            }
        }
    }
}

const CLEAR: &str = "(clear)";

stored_as_text!(Cell);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Tile { key, orientation, pin } = self else {
            return f.write_str(CLEAR);
        };
        write!(f, "{key}")?;
        if *orientation != Orientation::UPRIGHT {
            write!(f, " {orientation}")?;
        }
        pin.map_or(Ok(()), |pin| write!(f, " #{pin}"))
    }
}

impl FromStr for Cell {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim() == CLEAR {
            return Ok(Self::Clear);
        }
        let mut words = text.split_whitespace();
        let key = words.next().unwrap_or_default().parse()?;
        let mut orientation = Orientation::UPRIGHT;
        let mut pin = None;
        for word in words {
            match word.strip_prefix('#') {
                Some(number) => {
                    pin = Some(number.parse().map_err(|_| format!("{word:?} is not a pin from #0 to #255"))?)
                }
                None => orientation = word.parse()?,
            }
        }
        Ok(Self::Tile { key, orientation, pin })
    }
}

impl GridValue for Cell {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, String> {
        text.parse()
    }

    fn symbol(&self) -> String {
        let Self::Tile { key, orientation, pin } = self else { return "X".into() };
        let turned = if *orientation == Orientation::UPRIGHT { String::new() } else { format!("/{orientation}") };
        format!("{}{turned}{}", key.symbol(), pin.map(|pin| format!("#{pin}")).unwrap_or_default())
    }
}
