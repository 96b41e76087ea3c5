//! Colours as projects store them.

use std::fmt;
use std::str::FromStr;

use crate::world::text::stored_as_text;

/// An opaque sRGB colour, stored as `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// Marks whatever a project refers to but does not define.
    pub(crate) const MISSING: Self = Self([0xff, 0x00, 0xdc]);

    /// Red, green and blue from 0 to 1.
    pub fn to_vec3(self) -> glam::Vec3 {
        glam::Vec3::from_array(self.0.map(f32::from)) / 255.0
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Colour {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] = value.ok_or_else(|| format!("{text:?} is not a colour like \"#7fc15a\""))?.to_be_bytes();
        Ok(Self(rgb))
    }
}

stored_as_text!(Colour);
