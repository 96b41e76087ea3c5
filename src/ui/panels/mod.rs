//! The docked panels. A new one is a file here and a line in `all`.

mod altitudes;
pub mod bookmarks;
mod definitions;
mod floors;
mod history;
mod inspector;
mod library;
mod minimap;
mod outline;
mod palette;
mod paths;
mod playtest;
pub mod preview;
mod problems;
mod settings;

use crate::ui::canvas::Canvas;
use crate::ui::panel::{Panel, PanelSpec};

/// Every panel in its initial state. The View menu, and each group of tabs, follows this order.
pub fn all() -> Vec<Box<dyn Panel>> {
    vec![
        Box::<Canvas>::default(),
        Box::<palette::Palette>::default(),
        Box::<library::Library>::default(),
        Box::<outline::Outline>::default(),
        Box::<minimap::Minimap>::default(),
        Box::<problems::Problems>::default(),
        Box::<definitions::tilesets::Tilesets>::default(),
        Box::<definitions::layers::Layers>::default(),
        Box::<definitions::kinds::Kinds>::default(),
        Box::<definitions::types::Types>::default(),
        Box::<preview::Preview>::default(),
        Box::<playtest::Playtest>::default(),
        Box::<inspector::Inspector>::default(),
        Box::<settings::SettingsPanel>::default(),
        Box::<floors::Floors>::default(),
        Box::<history::History>::default(),
        Box::<paths::Paths>::default(),
        Box::<bookmarks::Bookmarks>::default(),
        Box::<altitudes::Altitudes>::default(),
    ]
}

pub fn specs() -> impl Iterator<Item = PanelSpec> {
    all().into_iter().map(|panel| panel.spec())
}
