//! Text on pictures made without a window: the LOD legend, and captions.

use ab_glyph::{Font, FontRef, ScaleFont};
use image::{Pixel, Rgba, RgbaImage};

use super::estimate::Estimate;
use crate::render::{Drew, Frame};
use crate::scene::{DepthRules, View};
use crate::world::Settings;

const TEXT: [u8; 3] = [0xe6, 0xe8, 0xec];
pub(super) const WARNING: [u8; 3] = [0xff, 0x8a, 0x65];
const TEXT_HEIGHT: f32 = 14.0;
pub(super) const LINE: u32 = 17;

fn blend(image: &mut RgbaImage, x: u32, y: u32, [red, green, blue]: [u8; 3], coverage: f32) {
    if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
        pixel.blend(&Rgba([red, green, blue, (coverage * 255.0) as u8]));
        pixel.0[3] = 255;
    }
}

pub(super) fn panel(image: &mut RgbaImage, [x, y]: [u32; 2], [width, height]: [u32; 2], colour: [u8; 3], opacity: f32) {
    (y..y + height).for_each(|y| (x..x + width).for_each(|x| blend(image, x, y, colour, opacity)));
}

pub(super) fn caption(image: &mut RgbaImage, [x, y]: [u32; 2], text: &str, is_warning: bool) {
    let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the built-in font is valid");
    let font = font.as_scaled(TEXT_HEIGHT);
    let mut pen = ab_glyph::point(x as f32, y as f32 + font.ascent().round());
    for letter in text.chars() {
        let glyph = ab_glyph::Glyph { position: pen, ..font.scaled_glyph(letter) };
        pen.x += font.h_advance(glyph.id).round();
        if let Some(outline) = font.outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                blend(
                    image,
                    corner.x as u32 + x,
                    corner.y as u32 + y,
                    if is_warning { WARNING } else { TEXT },
                    coverage,
                )
            });
        }
    }
}

/// Adds the legend if the view has the LOD overlay. It leaves out measured time, so that every run draws the same picture.
pub fn add_legend(image: &mut RgbaImage, view: &View, frame: &Frame, estimate: &Estimate, settings: &Settings) {
    if !view.overlays.lod {
        return;
    }
    let plan = DepthRules(settings).plan(view);
    let rows = plan.floors.iter().map(|floor| {
        let drew = in_words(frame.drew_on(floor.floor));
        let text = format!(
            "{:>5} {:>5.2} {:>6.3} {:>6}  {:<8} {:>5.3}  {drew}",
            floor.floor,
            floor.distance,
            floor.scale,
            floor.z_index,
            floor.tier,
            estimate.ms_on(floor.floor)
        );
        (Some(floor.tier), text)
    });
    let title = format!("{} mode, altitude {:.2}, zoom {:.2}", plan.mode, plan.altitude, plan.zoom);
    let cost = |name: &str, ms: f32, is_over: bool, limit: f32| {
        let verdict = if is_over { "OVER" } else { "under" };
        (None, format!("{name} {ms:.2} ms, {:.2} with the game: {verdict} {limit} ms", ms + settings.budget.other_ms))
    };
    let costs = [
        cost("budget model", plan.budget_ms, plan.over_budget, settings.budget.limit_ms),
        cost("estimate", estimate.ms(), estimate.is_over(), estimate.limit_ms),
        (None, format!("  {}", estimate.causes_in_words(4))),
    ];
    let lines: Vec<_> = [(None, title), (None, "floor     d  scale      z  tier        ms  drew".into())]
        .into_iter()
        .chain(rows)
        .chain(costs)
        .collect();

    let width = lines.iter().map(|(_, text)| text.chars().count() as u32 * 7).max().unwrap_or(0);
    panel(image, [8, 8], [width + 34, lines.len() as u32 * LINE + 12], [0x14, 0x16, 0x1b], 0.88);
    for (index, (tier, text)) in lines.iter().enumerate() {
        let y = 15 + index as u32 * LINE;
        if let Some(tier) = tier {
            panel(image, [16, y + 2], [10, 10], tier.colour().0, 1.0);
        }
        caption(
            image,
            [32, y],
            text,
            matches!((lines.len() - index, plan.over_budget, estimate.is_over()), (3, true, _) | (2, _, true)),
        );
    }
}

/// What a floor drew, as the LOD overlay lists it.
pub fn in_words(drew: Drew) -> String {
    let parts = [
        (drew.tile_chunks, "tiles"),
        (drew.object_chunks, "objects"),
        (drew.flat_chunks, "flat colour"),
        (drew.walls, "walls"),
    ];
    let counted = [(drew.sprites, "sprite"), (drew.dots, "dot")].into_iter().filter(|&(count, _)| count > 0);
    let counted = counted.map(|(count, name)| format!("{count} {name}{}", if count == 1 { "" } else { "s" }));
    let words: Vec<_> =
        parts.into_iter().filter(|&(count, _)| count > 0).map(|(_, name)| name.to_owned()).chain(counted).collect();
    if words.is_empty() { "nothing".into() } else { words.join(", ") }
}
