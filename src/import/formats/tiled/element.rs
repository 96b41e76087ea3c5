//! One part of a Tiled file, in either syntax.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::types::Types;
use super::values;
use crate::import::model::{Image, Properties, Property, Shape};
use crate::world::Colour;

/// Groups and classes never nest this deep, and a limit keeps a damaged file from overflowing the stack.
const MAX_DEPTH: usize = 64;

pub fn check_depth(depth: usize) -> Result<()> {
    ensure!(depth <= MAX_DEPTH, "it nests deeper than the limit of {MAX_DEPTH} levels");
    Ok(())
}

pub type Child<'a> = Box<dyn Element + 'a>;

pub fn from_base64(text: &str) -> Result<Vec<u8>> {
    let letters: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    BASE64_STANDARD.decode(letters).context("its data is not base64")
}

/// The path that a file means by `relative`. A program on Windows may have written it with backslashes.
pub fn beside(file: &Path, relative: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(relative.replace('\\', "/"))
}

/// An image as a file names it.
pub struct ImageRef {
    /// A path relative to that file, or a `data:` URL.
    pub source: String,
    pub transparent: Option<Colour>,
}

/// An XML element or a JSON object. Each method is something that the two syntaxes write differently.
pub trait Element {
    /// What it is, by the name that XML has for it.
    fn tag(&self) -> &str;
    /// A string, a number, or a flag as 0 or 1.
    fn attribute(&self, name: &str) -> Option<Cow<'_, str>>;
    /// A list of numbers, with commas between them.
    fn numbers(&self, name: &str) -> Option<Cow<'_, str>>;
    fn child(&self, name: &str) -> Result<Option<Child<'_>>>;
    /// The entries of the list that JSON calls `name`. XML calls each of them `tag`.
    fn list(&self, name: &str, tag: &str) -> Result<Vec<Child<'_>>>;
    /// The layers of a map or a group, from the bottom up.
    fn layers(&self) -> Result<Vec<Child<'_>>>;
    /// The part of a tile layer that holds its encoding, and its cells or chunks.
    fn data(&self) -> Option<Child<'_>>;
    /// The cells of that part or of a chunk, as CSV or as base64.
    fn cell_text(&self) -> Cow<'_, str>;
    /// The image of a tileset, a tile or a layer.
    fn image(&self) -> Result<Option<ImageRef>>;
    /// An object's shape. It states none if it is a rectangle, or has the shape of its template.
    fn shape(&self) -> Result<Option<Shape>>;
    /// Those that it states itself.
    fn properties(&self, types: &Types) -> Result<Properties>;
}

impl dyn Element + '_ {
    fn parse<T>(&self, name: &str, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let Some(text) = self.attribute(name) else { return Ok(None) };
        let article = if self.tag().starts_with(['o', 'i']) { "an" } else { "a" };
        let cause = || format!("the {name} of {article} {} is {text:?}, which is not {expected}", self.tag());
        parse(&text).map(Some).with_context(cause)
    }

    pub fn float(&self, name: &str) -> Result<Option<f32>> {
        self.parse(name, "a number", |text| text.parse().ok().filter(|number: &f32| number.is_finite()))
    }

    /// A width or a height in pixels.
    pub fn length(&self, name: &str) -> Result<Option<f32>> {
        self.parse(name, "a number from 0 up", |text| {
            text.parse().ok().filter(|length| (0.0..=f32::MAX).contains(length))
        })
    }

    pub fn integer<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.parse(name, "a whole number in the usual range", |text| text.parse().ok())
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.integer(name)?.with_context(|| format!("a {} has no {name}", self.tag()))
    }

    /// A position on the map, small enough that sums of them cannot overflow. It is 0 if it is left out.
    pub fn coordinate(&self, name: &str) -> Result<i32> {
        let parse = |text: &str| text.parse().ok().filter(|number: &i32| number.unsigned_abs() <= 1 << 20);
        Ok(self.parse(name, "a whole number of at most a million", parse)?.unwrap_or(0))
    }

    /// Like [`Self::coordinate`], for a width or a height.
    pub fn side(&self, name: &str) -> Result<i32> {
        let parse = |text: &str| text.parse().ok().filter(|side| (0..=1 << 20).contains(side));
        Ok(self.parse(name, "a whole number from 0 to a million", parse)?.unwrap_or(0))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parse(name, "0 or 1", |text| text.parse().ok().map(|number: i32| number == 1))
    }

    /// With its alpha.
    pub fn colour(&self, name: &str) -> Result<Option<(Colour, u8)>> {
        self.parse(name, "a colour", values::colour)
    }

    /// The value that goes with the attribute's word.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let chosen = |text: &str| choices.iter().find(|(word, _)| *word == text).map(|&(_, value)| value);
        self.parse(name, "a value that Tiled writes", chosen)
    }

    pub fn name(&self) -> Option<String> {
        self.attribute("name").map(Cow::into_owned)
    }

    /// Its own properties over the defaults of its class, which is kept as the property `class`.
    pub fn all_properties(&self, types: &Types) -> Result<Properties> {
        let class = self.attribute("class").unwrap_or_default();
        let mut properties = types.with_defaults(&class, self.properties(types)?)?;
        if !class.is_empty() {
            properties.entry("class".into()).or_insert(Property::Text(class.into()));
        }
        Ok(properties)
    }

    /// Its image, given the path of its file. The stated size is not read: Tiled too measures the image itself.
    pub fn image_beside(&self, path: &Path) -> Result<Option<Image>> {
        let Some(ImageRef { source, transparent }) = self.image()? else { return Ok(None) };
        let image = match source.strip_prefix("data:").and_then(|url| url.split_once("base64,")) {
            Some((_, data)) => Image::embedded(from_base64(data).context("its embedded picture")?),
            None => Image::file(beside(path, &source)),
        };
        Ok(Some(Image { transparent, ..image }))
    }

    /// Tiled 1.9 calls it `class` everywhere. Other versions call that of a tile or an object `type`.
    pub fn class(&self) -> Option<String> {
        let names = ["class", "type"].into_iter();
        names.filter_map(|name| self.attribute(name)).min_by_key(|class| class.is_empty()).map(Cow::into_owned)
    }
}
