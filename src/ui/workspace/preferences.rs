//! What the editor remembers for one person, outside any project.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use crate::edit::editor::brush::Medium;
use crate::edit::editor::layers::LayerView;
use crate::edit::history::Lock;
use crate::ui::actions::keymap;
use crate::ui::layout::Layout;
use crate::world::Key;

const MAX_RECENT: usize = 10;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub recent: Vec<PathBuf>,
    /// Whether a start without a project shows the welcome page.
    pub welcomes: bool,
    pub shows_grid: bool,
    pub shades_heights: bool,
    pub shows_contours: bool,
    pub animates_tiles: bool,
    pub keymap: keymap::Keymap,
    /// When false, a right click picks the tile under the pointer.
    pub right_click_erases: bool,
    /// Keyed by project folder.
    pub last_exports: BTreeMap<PathBuf, crate::export::Request>,
    pub exports_on_save: bool,
    pub places: BTreeMap<PathBuf, Place>,
    pub current_layout: Layout,
    /// The arrangement of Build, under the name that it had as the only layout. It is kept as text, which the dock
    /// reads, so that an arrangement it cannot use does not lose the other preferences.
    layout: Option<Box<RawValue>>,
    other_layouts: BTreeMap<Layout, Option<Box<RawValue>>>,
}

/// Where the cameras were, and how the editor was set, when a project was last open.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub canvas_centre: glam::DVec2,
    pub canvas_scale: f64,
    pub camera: glam::DVec2,
    pub altitude: f32,
    /// The artists' own files, which are kept here and not in the project because their paths differ for each person.
    #[serde(default)]
    pub art_sources: BTreeMap<Key, PathBuf>,
    #[serde(default)]
    pub layers: LayerView,
    #[serde(default)]
    pub locks: BTreeSet<Lock>,
    #[serde(default)]
    pub recent_tiles: Vec<Key>,
    #[serde(default)]
    pub palette: Option<Medium>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            welcomes: true,
            shows_grid: true,
            shades_heights: true,
            shows_contours: false,
            animates_tiles: true,
            keymap: Default::default(),
            right_click_erases: false,
            last_exports: Default::default(),
            exports_on_save: false,
            places: Default::default(),
            current_layout: Layout::default(),
            layout: None,
            other_layouts: Default::default(),
        }
    }
}

pub fn default_path() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Skywright")?.config_dir().join("preferences.ron"))
}

impl Preferences {
    /// A missing or damaged file gives the defaults: it holds no work.
    pub fn load(path: &Path) -> Self {
        std::fs::read_to_string(path).ok().and_then(|text| ron::from_str(&text).ok()).unwrap_or_default()
    }

    /// How the current layout's panels were last arranged.
    pub fn arrangement(&self) -> Option<&RawValue> {
        match self.current_layout {
            Layout::Build => self.layout.as_deref(),
            other => self.other_layouts.get(&other)?.as_deref(),
        }
    }

    pub fn set_arrangement(&mut self, arrangement: Option<Box<RawValue>>) {
        match self.current_layout {
            Layout::Build => self.layout = arrangement,
            other => _ = self.other_layouts.insert(other, arrangement),
        }
    }

    pub fn opened(&mut self, folder: Option<&Path>) {
        let Some(folder) = folder.and_then(|folder| std::path::absolute(folder).ok()) else { return };
        self.recent.retain(|other| *other != folder);
        self.recent.insert(0, folder);
        self.recent.truncate(MAX_RECENT);
        self.places.retain(|folder, _| self.recent.contains(folder));
    }
}
