//! Laying one pixel over another in Aseprite's blend modes.

use glam::Vec3;

pub const NORMAL: u16 = 0;
pub const LAST_MODE: u16 = 18;

fn luminosity(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.3, 0.59, 0.11))
}

/// Gives a colour a luminosity, and pulls it toward grey until it is in range.
fn with_luminosity(colour: Vec3, wanted: f32) -> Vec3 {
    let away = colour - luminosity(colour);
    let room = |reach: f32, room: f32| if reach > room { room / reach } else { 1.0 };
    wanted + away * room(-away.min_element(), wanted).min(room(away.max_element(), 1.0 - wanted))
}

fn with_saturation_of(colour: Vec3, other: Vec3) -> Vec3 {
    let saturation = |colour: Vec3| colour.max_element() - colour.min_element();
    (colour - colour.min_element()) * saturation(other) / saturation(colour).max(f32::EPSILON)
}

fn hard_light(below: f32, top: f32) -> f32 {
    if top < 0.5 { 2.0 * below * top } else { 1.0 - 2.0 * (1.0 - below) * (1.0 - top) }
}

fn soft_light(below: f32, top: f32) -> f32 {
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * top - 1.0) * if top <= 0.5 { below * (1.0 - below) } else { lightest - below }
}

fn quotient(dividend: f32, divisor: f32) -> f32 {
    (dividend / divisor.max(f32::EPSILON)).min(1.0)
}

/// The colour that a mode makes of two opaque ones. The numbers are those of the file format.
fn mixed(mode: u16, below: Vec3, top: Vec3) -> Vec3 {
    let each = |mix: fn(f32, f32) -> f32| Vec3::from_array([0, 1, 2].map(|channel| mix(below[channel], top[channel])));
    match mode {
        1 => below * top,
        2 => below + top - below * top,
        3 => each(|below, top| hard_light(top, below)),
        4 => below.min(top),
        5 => below.max(top),
        6 => each(|below, top| quotient(below, 1.0 - top)),
        7 => each(|below, top| 1.0 - quotient(1.0 - below, top)),
        8 => each(hard_light),
        9 => each(soft_light),
        10 => (below - top).abs(),
        11 => below + top - 2.0 * below * top,
        12 => with_luminosity(with_saturation_of(top, below), luminosity(below)),
        13 => with_luminosity(with_saturation_of(below, top), luminosity(below)),
        14 => with_luminosity(top, luminosity(below)),
        15 => with_luminosity(below, luminosity(top)),
        16 => (below + top).min(Vec3::ONE),
        17 => (below - top).max(Vec3::ZERO),
        18 => each(quotient),
        _ => top,
    }
}

/// Neither pixel is premultiplied. `opacity` runs from 0 to 1.
pub fn over(mode: u16, below: [u8; 4], top: [u8; 4], opacity: f32) -> [u8; 4] {
    let top_alpha = f32::from(top[3]) / 255.0 * opacity;
    if top_alpha == 0.0 {
        return below;
    }
    if top_alpha == 1.0 && mode == NORMAL {
        return top;
    }
    let below_alpha = f32::from(below[3]) / 255.0;
    let [below, top] =
        [below, top].map(|[red, green, blue, _]| Vec3::new(red.into(), green.into(), blue.into()) / 255.0);
    // A mode counts for less where there is little under it.
    let top = top.lerp(mixed(mode, below, top), below_alpha * (1.0 + (1.0 - below_alpha) * top_alpha));
    let alpha = top_alpha + below_alpha * (1.0 - top_alpha);
    below.lerp(top, top_alpha / alpha).extend(alpha).to_array().map(|channel| (channel * 255.0).round() as u8)
}
