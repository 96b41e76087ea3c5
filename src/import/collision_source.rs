//! The ways in which a map can say what blocks walking.

use std::fmt;
use std::str::FromStr;

use crate::world::text::stored_as_text;

/// Something in a map that blocks walking. Names match in any case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CollisionSource {
    /// The tiles that have collision shapes.
    Shapes,
    /// The tiles, objects and layers on which a property is true. As `NAME=VALUE`, those on which it has that value.
    Property(String),
    /// Every tile or object of a layer.
    Layer(String),
    /// The tiles and objects of a class.
    Class(String),
    /// Makes each polygon that blocks do so as a rectangle of its size, from its position. Games that read only
    /// an object's `x`, `y`, `width` and `height` through pytmx see that.
    Boxes,
}

impl CollisionSource {
    /// For a tick box.
    pub fn label(&self) -> String {
        match self {
            Self::Shapes => "Tiles with collision shapes".into(),
            Self::Boxes => "Polygons as boxes, as pytmx reads them".into(),
            Self::Property(name) => format!("The property {name}"),
            Self::Layer(name) => format!("The layer {name}"),
            Self::Class(name) => format!("The class {name}"),
        }
    }
}

impl fmt::Display for CollisionSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shapes => write!(f, "shapes"),
            Self::Boxes => write!(f, "boxes"),
            Self::Property(name) => write!(f, "property:{name}"),
            Self::Layer(name) => write!(f, "layer:{name}"),
            Self::Class(name) => write!(f, "class:{name}"),
        }
    }
}

impl FromStr for CollisionSource {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':') {
            None if text == "shapes" => Ok(Self::Shapes),
            None if text == "boxes" => Ok(Self::Boxes),
            Some(("property", name)) => Ok(Self::Property(name.into())),
            Some(("layer", name)) => Ok(Self::Layer(name.into())),
            Some(("class", name)) => Ok(Self::Class(name.into())),
            _ => Err(format!(
                "{text:?} is not shapes, boxes, layer:NAME, class:NAME, property:NAME or property:NAME=VALUE"
            )),
        }
    }
}

stored_as_text!(CollisionSource);
