//! A report as one HTML page, which holds its own style, script and pictures, and so needs no network.
//!
//! Everything but the sliders and the filter works without the script, which some CI services do not run.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, RgbaImage, imageops};

use super::markup::text;
use crate::project::staging;

pub const FILE: &str = "report.html";
/// How the file starts. One that starts otherwise is never replaced.
pub const MARK: &str = "<!doctype html>\n<html lang=\"en\" data-generator=\"Skywright\">";

/// The page shows a picture at most this many pixels across, and links to the whole one.
const WIDEST: u32 = 960;
const JPEG_QUALITY: u8 = 85;

/// A picture that must stay exact or transparent, as the source of an `img`.
pub fn exact_source(image: &RgbaImage) -> Result<String> {
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(crate::render::encode_png(image)?)))
}

/// A picture for a card.
#[derive(Clone)]
pub struct Picture {
    source: String,
    /// The whole picture, relative to the page.
    file: Option<String>,
}

impl Picture {
    /// One that the page holds a small copy of.
    pub fn held(image: &RgbaImage, file: Option<&str>) -> Result<Self> {
        let width = image.width().min(WIDEST);
        let small: RgbImage =
            imageops::thumbnail(image, width, (image.height() * width / image.width()).max(1)).convert();
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&small)?;
        Ok(Self { source: format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(bytes)), file: file.map(text) })
    }

    /// One that the page loads from beside itself, when it is scrolled to.
    pub fn linked(file: &str) -> Self {
        Self { source: text(file), file: Some(text(file)) }
    }

    fn img(&self, label: &str) -> String {
        format!(r#"<img loading="lazy" alt="{}" src="{}">"#, text(label), self.source)
    }

    fn caption(&self, label: &str) -> String {
        match &self.file {
            Some(file) => format!(r#"<a href="{file}">{}</a>"#, text(label)),
            None => format!("<span>{}</span>", text(label)),
        }
    }

    pub fn figure(&self, label: &str) -> String {
        format!("<figure>{}<figcaption>{}</figcaption></figure>", self.img(label), self.caption(label))
    }

    /// Two pictures, one over the other, with a slider that uncovers the first from the left.
    pub fn wipe([(first, left), (second, right)]: [(&Self, &str); 2]) -> String {
        let slider = format!(r#"<input type="range" value="50" aria-label="{} or {}">"#, text(left), text(right));
        format!(
            r#"<figure><div class="wipe">{}{}{slider}</div><figcaption>{}{}</figcaption></figure>"#,
            second.img(right),
            first.img(left),
            first.caption(left),
            second.caption(right)
        )
    }
}

/// How something is coloured.
#[derive(Clone, Copy)]
pub enum Tone {
    Bad,
    Middling,
    Quiet,
    Good,
}

impl Tone {
    pub fn class(self) -> &'static str {
        match self {
            Self::Bad => "bad",
            Self::Middling => "middling",
            Self::Quiet => "quiet",
            Self::Good => "good",
        }
    }
}

/// A finding or a frame.
pub struct Card {
    /// It is shown, and a link to `#n7` leads to the card whose number is 7.
    pub number: usize,
    pub status: (&'static str, Tone),
    /// What the filter picks it by.
    pub topic: String,
    pub message: String,
    /// Rows of a name, a value, and for a cost its share of the whole.
    pub facts: Vec<(String, String, Option<f64>)>,
    /// The command that draws it again.
    pub command: String,
    /// From [`Picture::figure`] and [`Picture::wipe`].
    pub figures: Vec<String>,
}

impl Card {
    fn to_html(&self) -> String {
        let fact = |(name, value, share): &(String, String, Option<f64>)| {
            let bar =
                share.map_or(String::new(), |share| format!(r#" class="cost" style="--share:{:.0}%""#, share * 100.0));
            format!("<div{bar}><dt>{}</dt><dd>{}</dd></div>", text(name), text(value))
        };
        format!(
            r#"<article id="n{number}" class="{tone}" data-topic="{topic}"><div class="figures">{figures}</div>
<div class="about"><p class="tags"><b class="number">{number}</b><span class="topic">{topic}</span><span class="status">{status}</span></p>
<h3>{message}</h3><dl>{facts}</dl><p class="command"><code>{command}</code><button type="button">Copy</button></p></div></article>
"#,
            number = self.number,
            tone = self.status.1.class(),
            status = self.status.0,
            topic = text(&self.topic),
            figures = self.figures.concat(),
            message = text(&self.message),
            facts = String::from_iter(self.facts.iter().map(fact)),
            // A line does not break inside a flag.
            command =
                Vec::from_iter(self.command.split(' ').map(|word| format!("<span>{}</span>", text(word)))).join(" "),
        )
    }
}

pub struct Page {
    /// The command that wrote it, such as `audit`.
    pub command: &'static str,
    pub title: String,
    pub has_passed: bool,
    /// Lines under the title.
    pub about: Vec<String>,
    pub cautions: Vec<String>,
    /// Large figures, each with what it counts.
    pub totals: Vec<(String, String, Tone)>,
    /// A heading, and the HTML under it.
    pub overview: Option<(&'static str, String)>,
    /// A heading, its cards, and what to say after them.
    pub sections: Vec<(&'static str, Vec<Card>, String)>,
}

impl Page {
    fn filter(&self) -> String {
        let cards = self.sections.iter().flat_map(|(_, cards, _)| cards);
        let topics = std::collections::BTreeSet::from_iter(cards.map(|card| text(&card.topic)));
        if topics.len() < 2 {
            return String::new();
        }
        let switch = |topic| format!(r#"<label><input type="checkbox" value="{topic}" checked>{topic}</label>"#);
        format!(
            r#"<fieldset id="filter"><legend>Show</legend>{}</fieldset>"#,
            String::from_iter(topics.iter().map(switch))
        )
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let (verdict, tone) = if self.has_passed { ("Passed", Tone::Good) } else { ("Failed", Tone::Bad) };
        let mut html = format!(
            r#"{MARK}
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>{title}: skywright {command}</title><style>{style}</style></head>
<body><header><p class="eyebrow">skywright {command}</p><h1>{title}</h1><p class="verdict {tone}">{verdict}</p>
<p class="lines">{about}</p></header><main>
"#,
            title = text(&self.title),
            command = self.command,
            style = include_str!("style.css"),
            tone = tone.class(),
            about = Vec::from_iter(self.about.iter().map(text)).join("<br>"),
        );
        for caution in &self.cautions {
            writeln!(html, r#"<p class="caution">{}.</p>"#, text(caution))?;
        }
        html += r#"<ul class="totals">"#;
        for (value, label, tone) in &self.totals {
            write!(html, r#"<li class="{}"><b>{}</b>{}</li>"#, tone.class(), text(value), text(label))?;
        }
        html += "</ul>\n";
        if let Some((heading, contents)) = &self.overview {
            writeln!(html, "<section><h2>{heading}</h2>{contents}</section>")?;
        }
        html += &self.filter();
        for (heading, cards, remark) in
            self.sections.iter().filter(|(_, cards, remark)| !cards.is_empty() || !remark.is_empty())
        {
            let cards = String::from_iter(cards.iter().map(Card::to_html));
            writeln!(html, r#"<section><h2>{heading}</h2>{cards}<p class="remark">{}</p></section>"#, text(remark))?;
        }
        writeln!(html, "</main><script type=\"module\">{}</script></body></html>", include_str!("script.js"))?;
        staging::replace_own(&folder.join(FILE), html.as_bytes(), MARK.as_bytes(), "a report of Skywright")
    }
}
