//! The tiles that stand for what blocks walking, where a map has no tile that could.

use anyhow::Result;
use glam::UVec2;
use image::{Rgba, RgbaImage};

use super::sides::Sides;
use crate::import::model::{self, Image};
use crate::render::encode_png;
use crate::world::{Colour, TileDef, TilePos, World};

const RED: Colour = Colour([0xe0, 0x40, 0x40]);
const GREEN: Colour = Colour([0x40, 0xc0, 0x70]);
const YELLOW: Colour = Colour([0xf0, 0xc8, 0x40]);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Solid,
    /// It stands in for the ground.
    Walkable,
    Sides(Sides),
}

/// The sheets are the same in every project, so that branches merge. Few projects need the large one.
#[derive(Clone, Copy, PartialEq)]
pub enum MarkSheet {
    Plain,
    OneWay,
}

impl Mark {
    /// Those that the palette gets for the layer of blocked cells, whether a map needs them or not.
    pub fn plain_blockers() -> impl Iterator<Item = Self> {
        (0..=u32::from(Sides::ALL)).filter_map(|id| MarkSheet::Plain.mark(id))
    }

    pub fn sheet(self) -> MarkSheet {
        if matches!(self, Self::Sides(sides) if sides.is_one_way()) { MarkSheet::OneWay } else { MarkSheet::Plain }
    }

    /// Its number in its sheet.
    pub fn id(self) -> u32 {
        match self {
            Self::Solid => 0,
            Self::Walkable => 16,
            Self::Sides(sides) if sides.is_one_way() => u32::from(sides.no_entry << 4 | sides.no_exit),
            Self::Sides(sides) => sides.no_entry.into(),
        }
    }

    /// A cross, a plain square, or a bar along each barrier and an arrowhead at each one-way side.
    fn pixel(self, x: u32, y: u32, side: u32) -> Option<(Colour, u8)> {
        let sides = match self {
            Self::Solid => return Some((RED, if x == y || x + y == side - 1 { 200 } else { 110 })),
            Self::Walkable => return Some((GREEN, 110)),
            Self::Sides(sides) => sides,
        };
        let arrow = side.div_ceil(4);
        let from_sides = [(y, x), (side - 1 - x, y), (side - 1 - y, x), (x, y)];
        from_sides.into_iter().zip(0..).find_map(|((depth, along), bit)| {
            let aside = (2 * along + 1).abs_diff(side) / 2;
            match [sides.no_entry, sides.no_exit].map(|bits| bits >> bit & 1 == 1) {
                [true, true] => (depth < side.div_ceil(6)).then_some((RED, 220)),
                [true, false] => (depth < arrow && aside <= depth).then_some((YELLOW, 220)),
                [false, true] => (aside + depth < arrow).then_some((YELLOW, 220)),
                [false, false] => None,
            }
        })
    }

    pub fn tile(self, world: &World, art: TilePos) -> TileDef {
        let (name, colour, sides) = match self {
            Self::Solid => ("Blocked".into(), RED, Sides::OPEN),
            Self::Walkable => ("Walkable".into(), GREEN, Sides::OPEN),
            Self::Sides(sides) => (sides.label(), if sides.is_one_way() { YELLOW } else { RED }, sides),
        };
        let catalog = world.catalog();
        let mut tile = TileDef {
            name,
            group: self.sheet().name().into(),
            layer: catalog.layers()[catalog.ground_layer()].id.clone(),
            colour,
            art: vec![(art.x as u32, art.y as u32)],
            upright: false,
            solid: self == Self::Solid,
            ..TileDef::unknown()
        };
        sides.give_to(&mut tile);
        tile
    }
}

impl MarkSheet {
    fn name(self) -> &'static str {
        if self == Self::Plain { "Walking marks" } else { "One-way marks" }
    }

    fn mark(self, id: u32) -> Option<Mark> {
        let id = u8::try_from(id).ok()?;
        match (self, id) {
            (Self::OneWay, _) => Some(Mark::Sides(Sides { no_entry: id >> 4, no_exit: id & Sides::ALL })),
            (Self::Plain, 0) => Some(Mark::Solid),
            (Self::Plain, 1..=Sides::ALL) => Some(Mark::Sides(Sides::barriers(id))),
            (Self::Plain, 16) => Some(Mark::Walkable),
            (Self::Plain, _) => None,
        }
    }

    /// For cells of `side` pixels. Gaps keep the bars of neighbours apart.
    pub fn tileset(self, world: &World, side: u32) -> Result<model::Tileset> {
        let [columns, rows] = if self == Self::Plain { [6, 3] } else { [16, 16] };
        let spacing = side / 2;
        let step = side + spacing;
        let pixel = |x: u32, y: u32| {
            let mark = self.mark(y / step * columns + x / step).filter(|_| (x % step).max(y % step) < side);
            let paint = mark.and_then(|mark| mark.pixel(x % step, y % step, side));
            Rgba(paint.map_or([0; 4], |(Colour([red, green, blue]), alpha)| [red, green, blue, alpha]))
        };
        let [width, height] = [columns, rows].map(|count| count * step - spacing);
        let is_usual_size = side == world.settings().tile_size;
        Ok(model::Tileset {
            name: if is_usual_size { self.name().into() } else { format!("{} {side}px", self.name()) },
            sheet: Some(Image::embedded(encode_png(&RgbaImage::from_fn(width, height, pixel))?)),
            spacing,
            tile_size: UVec2::splat(side),
            ..model::Tileset::default()
        })
    }
}
