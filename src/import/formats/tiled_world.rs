//! A Tiled world: a list of maps with their positions, or patterns that read the positions from the maps' names.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::IVec2;
use regex_lite::Regex;
use serde::Deserialize;

use crate::import::files::{extension, read_text};
use crate::import::importer::{Game, Importer, Layout, Member, MemberMap, Source};
use crate::world::Floor;

pub const IMPORTER: Importer =
    Importer { name: "a Tiled world", extensions: &["world"], related: &[], holds_maps: true, read, skim: None };

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct World {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

/// Positions are in pixels.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    /// Its two groups are the numbers that are multiplied.
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

impl Pattern {
    fn entries(&self, folder: &Path) -> Result<Vec<Entry>> {
        let regex = Regex::new(&self.regexp).with_context(|| format!("the pattern {:?}", self.regexp))?;
        ensure!(regex.captures_len() == 3, "the pattern {:?} needs two groups, for x and y", self.regexp);
        let entry = |file_name: String| {
            let groups = regex
                .captures(&file_name)
                .filter(|_| ["tmx", "tmj", "json"].contains(&&*extension(file_name.as_ref())))?;
            let [x, y] = [1, 2].map(|group| groups.get(group)?.as_str().parse::<i32>().ok().map(f64::from));
            let x = x? * self.multiplier_x.unwrap_or(1.0) + self.offset_x;
            let y = y? * self.multiplier_y.unwrap_or(1.0) + self.offset_y;
            Some(Entry { file_name, x, y })
        };
        let files = folder.join(".").read_dir()?.collect::<std::io::Result<Vec<_>>>()?;
        let mut entries = Vec::from_iter(files.iter().filter_map(|file| entry(file.file_name().into_string().ok()?)));
        entries.sort_by(|a, b| a.file_name.cmp(&b.file_name));
        Ok(entries)
    }
}

fn read(path: &Path) -> Result<Source> {
    let World { mut maps, patterns } = serde_json::from_str(&read_text(path)?).context("it is not a Tiled world")?;
    let folder = path.parent().unwrap_or(Path::new(""));
    for pattern in &patterns {
        maps.extend(pattern.entries(folder)?);
    }
    ensure!(!maps.is_empty(), "it names no map");
    let member = |Entry { file_name, x, y }| Member {
        map: MemberMap::File(folder.join(file_name)),
        position: IVec2::new(x.round() as i32, y.round() as i32),
        floor: Floor::STREET,
    };
    let layout = Layout { name: String::new(), members: maps.into_iter().map(member).collect() };
    Ok(Source::Game(Game { levels: Vec::new(), layouts: vec![layout] }))
}
