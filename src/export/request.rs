//! What to export and where to, and how a preset stores that.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::world::{Format, Preset, TileRect};

/// One export.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub format: Format,
    pub out: PathBuf,
    pub region: Option<TileRect>,
    /// Whether to export generated chunks as well as authored ones.
    pub bake: bool,
}

impl Request {
    pub fn of(preset: &Preset, project: &Path) -> Self {
        // Each `..` is resolved here, as `to_preset` wrote it. The file system would follow symbolic links first.
        let mut out = std::path::absolute(project).unwrap_or(project.into());
        let mut relative = preset.out.as_str();
        while let Some(rest) = relative.strip_prefix("../").filter(|_| out.file_name().is_some()) {
            out.pop();
            relative = rest;
        }
        Self { format: preset.format, out: out.join(relative), region: preset.area(), bake: preset.bake }
    }

    /// The preset's path is relative to the project, so that it works in every checkout.
    pub fn to_preset(&self, name: &str, project: &Path) -> Preset {
        let [out, project] = [&*self.out, project].map(|path| std::path::absolute(path).unwrap_or(path.into()));
        let relative =
            project.ancestors().enumerate().find_map(|(up, shared)| Some((up, out.strip_prefix(shared).ok()?)));
        let out = relative.map_or(out.display().to_string(), |(up, down)| {
            let down = down.iter().map(|name| name.to_string_lossy());
            std::iter::repeat_n("..".into(), up).chain(down).collect::<Vec<_>>().join("/")
        });
        let region = self.region.map(|area| (area.min.x, area.min.y, area.size().width, area.size().height));
        Preset { name: name.into(), format: self.format, out, region, bake: self.bake }
    }
}
