//! The page's heat map: the land, a picture of heat for each target and altitude, and a pin for each finding.

use std::fmt::Write;

use anyhow::Result;
use image::RgbaImage;

use super::cards::tone;
use super::record::Record;
use crate::audit::heat::{Heat, heat_colour};
use crate::qa::markup::text;
use crate::qa::page::exact_source;
use crate::qa::thousandths;
use crate::world::{Colour, TilePos};

/// The style that puts something over a tile.
fn over(heat: &Heat, tile: TilePos) -> String {
    let percent = heat.within_bounds(tile).centre() / heat.bounds.size().rect().max.corner() * 100.0;
    format!("left:{:.3}%;top:{:.3}%", percent.x, percent.y)
}

fn scale(room_ms: f32) -> String {
    let stops = [0.0, 0.25, 0.5, 0.75, 0.999].map(|share| Colour(heat_colour(share)).to_string()).join(",");
    format!(
        r#"<span class="scale">0<i class="ramp" style="background:linear-gradient(90deg,{stops})"></i>{} ms<i style="background:{}"></i>over</span>"#,
        thousandths(room_ms),
        Colour(heat_colour(1.0))
    )
}

/// It opens on the first target's dearest altitude.
pub(super) fn heat_board(heat: &Heat, land: &RgbaImage, record: &Record) -> Result<String> {
    let opening = heat.highest_peak(0).map_or(0, |(altitude, ..)| altitude);
    let [mut options, mut outputs, mut layers, mut legends, mut pins] = [const { String::new() }; 5];
    for (target, (name, machine)) in heat.targets().iter().enumerate() {
        write!(
            options,
            r#"<option value="{target}">{}, {}×{}</option>"#,
            text(name),
            machine.screen.0,
            machine.screen.1
        )?;
        for (index, &altitude) in heat.altitudes().iter().enumerate() {
            let hidden = if (target, index) == (0, opening) { "" } else { " hidden" };
            let layer = format!(r#"data-layer="{target}/{index}"{hidden}"#);
            let altitude = thousandths(altitude);
            write!(outputs, r#"<output for="altitude" {layer}>{altitude} floors</output>"#)?;
            let source = exact_source(&heat.picture(target, index))?;
            write!(
                layers,
                r#"<img class="heat" {layer} alt="The cost of views at altitude {altitude}" src="{source}">"#
            )?;
            let Some((at, ms)) = heat.peak(target, index) else { continue };
            write!(layers, r#"<span class="peak" {layer} style="{}"></span>"#, over(heat, at))?;
            write!(
                legends,
                r#"<p class="legend" {layer}><span>The ring marks the dearest view at this altitude: <b>{ms:.2} ms</b> over {at}, with the lamps lit</span>{}</p>"#,
                scale(heat.room_ms(target))
            )?;
        }
    }
    for (number, entry) in (1..).zip(&record.findings) {
        write!(
            pins,
            r##"<a class="pin {}" href="#n{number}" data-topic="{}" title="{}" style="{}">{number}</a>"##,
            tone(entry.status).class(),
            text(&entry.rule),
            text(&entry.message),
            over(heat, TilePos::new(entry.x, entry.y))
        )?;
    }
    Ok(format!(
        r#"<div class="board"><div class="controls"><label>Target<select id="target">{options}</select></label>
<label class="wide">Altitude<input id="altitude" type="range" max="{last}" value="{opening}">{outputs}</label>
<label>Zoom<input id="zoom" type="range" max="5" step="0.1" value="0"></label></div>
<div class="frame"><div class="map" style="--aspect:{aspect:.5}"><img class="land" alt="The world from above" src="{land}">{layers}{pins}</div></div>
{legends}</div>"#,
        last = heat.altitudes().len() - 1,
        aspect = f64::from(land.width()) / f64::from(land.height()),
        land = exact_source(land)?,
    ))
}
