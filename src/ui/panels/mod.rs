//! The docked panels. A new one is a file here and a line in the list below.

mod listing;
mod prefab_choices;
mod properties;
mod targets;

use super::canvas::Canvas;
use super::canvas::scratch::Scratch;
use super::panel::{Panel, PanelSpec};

macro_rules! panels {
    ($($file:ident::$panel:ident,)+) => {
        $(pub mod $file;)+

        /// Every panel in its initial state. The View menu, and each group of tabs, follows this order.
        pub fn all() -> Vec<Box<dyn Panel>> {
            vec![Box::<Canvas>::default(), $(Box::<$file::$panel>::default(),)+ Box::<Scratch>::default()]
        }
    };
}

panels! {
    palette::Palette,
    library::Library,
    outline::Outline,
    problems::Problems,
    find::Find,
    notes::Notes,
    tilesets::Tilesets,
    layers::Layers,
    rules::Rules,
    styles::Styles,
    kinds::Kinds,
    types::Types,
    preview::Preview,
    minimap::Minimap,
    playtest::Playtest,
    inspector::Inspector,
    settings::SettingsPanel,
    floors::Floors,
    history::History,
    references::References,
    paths::Paths,
    bookmarks::Bookmarks,
    audit::AuditPanel,
    altitudes::Altitudes,
    tutorial::Tutorial,
}

pub fn specs() -> impl Iterator<Item = PanelSpec> {
    all().into_iter().map(|panel| panel.spec())
}
