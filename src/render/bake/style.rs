//! The styles and scales in which a floor is baked.

use crate::scene::LightMap;
use crate::world::{Floor, FloorSet, Layer, Settings};

/// The most pixels to a tile. Finer pictures would cost much memory and show little more.
const FINEST_SCALE: i32 = 64;
/// A picture may be shrunk to this share of its size before a coarser one takes over.
const MOST_SHRINKING: f32 = 0.55;

/// How much of a floor is drawn from the air. These are the three LOD tiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    Objects,
    Tiles,
    Flat,
}

/// A set of layers, by their indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LayerSet([u64; Layer::MAX_COUNT.div_ceil(64)]);

impl LayerSet {
    /// The empty set.
    pub const NONE: Self = Self([0; _]);

    pub fn contains(self, layer: usize) -> bool {
        self.0[layer / 64] >> (layer % 64) & 1 == 1
    }
}

impl FromIterator<usize> for LayerSet {
    fn from_iter<I: IntoIterator<Item = usize>>(layers: I) -> Self {
        let mut set = Self::NONE;
        layers.into_iter().for_each(|layer| set.0[layer / 64] |= 1 << (layer % 64));
        set
    }
}

/// How the height of the ground is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReliefStyle {
    /// The bare layers, without relief or shadows.
    Off,
    /// Cliffs and shadows, with the art in its own colours at every height.
    Unshaded,
    /// The same, but a pitched roof has only its plain colour. A vessel's envelope is shaded over that.
    Envelope,
    /// Shade and cliffs, but every tile stays under the pointer that paints it.
    Shaded,
    /// The ground as it is painted for [`Self::Lifted`], before it is moved north.
    BeforeLifting,
    Lifted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// The editor's canvas: one floor over the dimmed ones beneath, or without one, everything from above.
    /// The floors of the set are hidden. The layers of the set are hidden if the project shows them, and the reverse.
    Plan(Option<Floor>, FloorSet, LayerSet, ReliefStyle),
    /// The canvas's contour lines.
    Contours,
    /// Everything above the street, in flat colours.
    Rooftops,
    /// A floor as seen from the air.
    Aerial(Floor, Detail),
    /// A floor with its rooms, but without the objects that are sorted among the people.
    OnFoot(Floor),
    /// The outer walls of every storey.
    Walls,
    /// The boxes that cast shadows.
    Casters,
    /// The shape that the sun lights: the street's, or that of the highest surfaces up to another floor.
    Surface(Floor),
    Light {
        floor: Floor,
        indoors: bool,
    },
}

impl Style {
    pub const ROOFS: Self = Self::Plan(None, FloorSet::NONE, LayerSet::NONE, ReliefStyle::Shaded);

    fn is_flat(self) -> bool {
        matches!(self, Self::Rooftops | Self::Aerial(_, Detail::Flat))
    }
}

/// A style at some pixels to a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScaledStyle {
    pub style: Style,
    pub scale: i32,
    finest: i32,
}

impl ScaledStyle {
    /// The coarsest picture that still looks sharp at some pixels to a tile.
    pub fn new(style: Style, settings: &Settings, pixels_per_tile: f32) -> Self {
        let art = (settings.tile_size as i32).min(FINEST_SCALE);
        let finest = match style {
            _ if style.is_flat() => art.min(16),
            Style::Surface(Floor::STREET) => 4,
            Style::Surface(_) => 8,
            Style::Walls | Style::Casters => 2,
            Style::Light { .. } => LightMap::SAMPLES_PER_TILE,
            _ => art,
        };
        let mut scaled_style = Self { style, scale: finest, finest };
        // Flat colours look as good enlarged, which needs no filtering.
        let shrinking = if style.is_flat() { 1.0 } else { MOST_SHRINKING };
        scaled_style.scale =
            scaled_style.scales().find(|&scale| scale as f32 * shrinking <= pixels_per_tile).unwrap_or(2);
        scaled_style
    }

    fn scales(self) -> impl Iterator<Item = i32> + Clone {
        let coarser = move |scale: i32| if self.style.is_flat() { scale * 3 / 4 } else { (scale + 1) / 2 };
        std::iter::successors(Some(self.finest), move |&scale| (scale > 2).then_some(coarser(scale)))
    }

    /// Roughly what baking it costs.
    pub fn cost(self) -> usize {
        (self.scale * self.scale).max(48) as usize
    }

    /// This style and scale, followed by others that can be shown until it is baked.
    pub fn with_stand_ins(self) -> impl Iterator<Item = Self> {
        let other = match self.style {
            Style::Aerial(floor, Detail::Objects) => Some(Style::Aerial(floor, Detail::Tiles)),
            Style::Aerial(floor, Detail::Tiles) => Some(Style::Aerial(floor, Detail::Objects)),
            Style::Surface(floor) if floor > Floor::STREET => Some(Style::Surface(Floor::HIGHEST.above())),
            Style::Plan(floor, hidden, toggled, relief) if hidden != FloorSet::NONE || toggled != LayerSet::NONE => {
                Some(Style::Plan(floor, FloorSet::NONE, LayerSet::NONE, relief))
            }
            Style::Plan(Some(_), .., relief) => Some(Style::Plan(None, FloorSet::NONE, LayerSet::NONE, relief)),
            Style::Plan(None, .., ReliefStyle::Unshaded) => Some(Style::ROOFS),
            _ => None,
        };
        let styles = [self.style].into_iter().chain(other);
        [self]
            .into_iter()
            .chain(styles.flat_map(move |style| self.scales().map(move |scale| Self { style, scale, ..self })))
    }
}
