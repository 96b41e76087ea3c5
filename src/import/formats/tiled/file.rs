//! Opening a map, a tileset or a template, in whichever syntax it has.

use std::path::Path;

use anyhow::{Result, ensure};

use super::element::Element;
use super::{json, xml};
use crate::import::files::{extension, read_text};

/// Passes the root of a file, which must be a `tag`, to `fill`.
pub fn read<T>(path: &Path, tag: &str, fill: impl FnOnce(&dyn Element) -> Result<T>) -> Result<T> {
    let checked = |root: &dyn Element| {
        ensure!(root.tag() == tag, "this is not a Tiled {tag}");
        fill(root)
    };
    let text = read_text(path)?;
    match extension(path).as_str() {
        "json" | "tmj" | "tsj" | "tj" => checked(&json::parse(&text, tag)?),
        _ => checked(&&xml::parse(text)?),
    }
}
