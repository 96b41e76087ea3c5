//! A file of Tiled's as a tree of XML elements, whether it was saved as XML or as JSON.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use quick_xml::events::{BytesStart, Event};

const MAX_BYTES: u64 = 256 << 20;
/// Far more than groups and classes ever nest.
pub const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 2_000_000;

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub text: String,
    pub children: Vec<Node>,
}

/// A whole file within the limit.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= MAX_BYTES, "it is larger than the limit of {} MiB", MAX_BYTES >> 20);
    Ok(std::fs::read(path)?)
}

impl Node {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = String::from_utf8(read_bytes(path)?).context("it is not UTF-8 text: save it as UTF-8")?;
        let text = text.trim_start_matches('\u{feff}');
        match super::extension(path).as_str() {
            "json" | "tmj" | "tsj" | "tj" => super::json::parse(text),
            _ => Self::parse(&text.replace("\r\n", "\n")),
        }
    }

    fn opened(start: &BytesStart) -> Result<Self> {
        let mut node = Self::new(std::str::from_utf8(start.name().as_ref())?);
        for attribute in start.attributes() {
            let attribute = attribute?;
            node.set(std::str::from_utf8(attribute.key.as_ref())?, attribute.unescape_value()?);
        }
        Ok(node)
    }

    fn parse(text: &str) -> Result<Self> {
        let (mut reader, mut open, mut elements) = (quick_xml::Reader::from_str(text), vec![Self::default()], 0);
        reader.expand_empty_elements(true);
        let mut step = |reader: &mut quick_xml::Reader<&[u8]>| {
            match reader.read_event()? {
                Event::Start(start) => open.push(Self::opened(&start)?),
                Event::End(_) => {
                    let (Some(node), Some(parent)) = (open.pop(), open.last_mut()) else {
                        bail!("a tag is closed twice")
                    };
                    if node.tag == "tile" && matches!(parent.tag.as_str(), "data" | "chunk") {
                        // An element for each cell, kept as the CSV that it stands for.
                        parent.text.extend([node.get("gid").unwrap_or("0"), ","]);
                    } else {
                        elements += 1;
                        parent.children.push(node);
                    }
                }
                Event::Text(text) => {
                    open.last_mut().into_iter().try_for_each(|node| text.unescape().map(|text| node.text += &text))?
                }
                Event::CData(text) => {
                    open.last_mut().into_iter().for_each(|node| node.text += &String::from_utf8_lossy(&text))
                }
                Event::Eof if open.len() > 1 => bail!("the file ends inside <{}>", open[open.len() - 1].tag),
                Event::Eof => return open[0].children.pop().map(Some).context("it holds no XML"),
                _ => {}
            }
            ensure!(open.len() <= MAX_DEPTH, "it nests deeper than the limit of {MAX_DEPTH} levels");
            ensure!(elements <= MAX_ELEMENTS, "it holds more than the limit of {MAX_ELEMENTS} elements");
            Ok(None)
        };
        loop {
            let root = step(&mut reader).map_err(|error| {
                let line = text.bytes().take(reader.buffer_position()).filter(|&byte| byte == b'\n').count() + 1;
                anyhow::anyhow!("line {line}: {error}")
            })?;
            if let Some(root) = root {
                return Ok(root);
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.attributes.insert(name.into(), value.to_string());
    }

    /// A whole number of at most a million each way. One that is left out is 0.
    pub fn number(&self, name: &str) -> Result<i32> {
        let text = self.get(name).unwrap_or("0");
        let number = text.parse().ok().filter(|number: &i32| number.unsigned_abs() <= 1 << 20);
        number.with_context(|| {
            format!("the {name} of a {} is {text:?}, which is not a whole number of at most a million", self.tag)
        })
    }

    pub fn to_xml(&self, xml: &mut String) {
        let escaped =
            |text| quick_xml::escape::escape(text).replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;");
        let is_name = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        *xml += &format!("<{}", self.tag);
        xml.extend(
            self.attributes
                .iter()
                .filter(|(name, _)| is_name(name))
                .map(|(name, value)| format!(" {name}=\"{}\"", escaped(value))),
        );
        // The crate takes the end tag of an external tileset for the end of the map.
        if self.children.is_empty() && (self.text.is_empty() || self.tag == "tileset") {
            return *xml += "/>";
        }
        *xml += ">";
        if self.children.is_empty() {
            *xml += &escaped(&self.text);
        }
        self.children.iter().for_each(|child| child.to_xml(xml));
        *xml += &format!("</{}>", self.tag);
    }
}
