//! A flight's estimates over time, as a drawing for its page.

use std::fmt::Write;

use crate::qa::markup::text;
use crate::qa::thousandths;

const SIZE: [f64; 2] = [1160.0, 240.0];
/// Room for the labels, at the left and at the bottom.
const MARGIN: [f64; 2] = [64.0, 26.0];
const COLOURS: [&str; 4] = ["#5cb3ff", "#5fd6a2", "#ffd54a", "#c792ff"];

/// One target's estimates.
pub struct Series {
    pub name: String,
    /// What its limit leaves for the view.
    pub room_ms: f32,
    pub ms: Vec<f32>,
}

/// `seconds` has the time of each frame, and `marked` the frames that have a card.
pub fn chart(seconds: &[f64], series: &[Series], marked: &[usize]) -> Result<String, std::fmt::Error> {
    let longest = seconds.last().copied().unwrap_or_default().max(1e-3);
    let highest =
        series.iter().flat_map(|of| of.ms.iter().chain([&of.room_ms])).fold(0.01, |most, &ms| ms.max(most)) * 1.1;
    let bottom = SIZE[1] - MARGIN[1];
    let right = SIZE[0] - 24.0;
    let x = |time: f64| MARGIN[0] + time / longest * (right - MARGIN[0]);
    let y = |ms: f32| bottom * (1.0 - f64::from(ms / highest));
    let mut svg = String::new();
    for step in 0..=4_u8 {
        let (time, ms) = (longest * f64::from(step) / 4.0, highest / 1.1 * f32::from(step) / 4.0);
        write!(svg, r##"<path d="M{} {:.1}H{right}" stroke="#2d313b"/>"##, MARGIN[0], y(ms))?;
        write!(svg, r#"<text x="{}" y="{:.1}" text-anchor="end">{ms:.2} ms</text>"#, MARGIN[0] - 8.0, y(ms) + 4.0)?;
        write!(svg, r#"<text x="{:.1}" y="{}" text-anchor="middle">{time:.1} s</text>"#, x(time), SIZE[1] - 4.0)?;
    }
    let mut legend = String::new();
    for (of, colour) in series.iter().zip(COLOURS.iter().cycle()) {
        let points =
            String::from_iter(seconds.iter().zip(&of.ms).map(|(&time, &ms)| format!("{:.1},{:.1} ", x(time), y(ms))));
        write!(
            svg,
            r#"<path d="M{} {:.1}H{right}" stroke="{colour}" stroke-dasharray="6 5"/>"#,
            MARGIN[0],
            y(of.room_ms)
        )?;
        write!(
            svg,
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2.5" stroke-linejoin="round"/>"#
        )?;
        write!(
            legend,
            r#"<span class="scale"><i style="background:{colour}"></i><b>{}</b>whose limit leaves {} ms</span>"#,
            text(&of.name),
            thousandths(of.room_ms)
        )?;
    }
    for &frame in marked {
        let at = x(seconds[frame]);
        write!(
            svg,
            r##"<a href="#n{frame}"><circle cx="{at:.1}" cy="{bottom}" r="6" fill="#ff6b8b"><title>Frame {frame}</title></circle></a>"##
        )?;
    }
    Ok(format!(
        r#"<div class="board"><svg class="chart" viewBox="0 0 {} {}">{svg}</svg><p class="legend">{legend}</p></div>"#,
        SIZE[0], SIZE[1]
    ))
}
