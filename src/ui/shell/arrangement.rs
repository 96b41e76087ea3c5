//! The default arrangement of the panels, and how an arrangement is stored in the preferences.

use egui_dock::{DockState, NodeIndex};
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::ui::panel::Home;
use crate::ui::panels;
use crate::ui::workspace::PanelId;

/// A panel in a layout. It is stored like a variant of an enum: as its bare id, such as `Canvas`.
#[derive(Clone, Copy, PartialEq)]
pub struct Tab(pub PanelId);

pub fn default() -> DockState<Tab> {
    let tabs = |home| Vec::from_iter(panels::specs().filter(|spec| spec.home == home).map(|spec| Tab(spec.id)));
    let mut layout = DockState::new(tabs(Home::Centre));
    let tree = layout.main_surface_mut();
    let [rest, left] = tree.split_left(NodeIndex::root(), 0.14, tabs(Home::Left));
    tree.split_below(left, 0.76, tabs(Home::BottomLeft));
    let [rest, right] = tree.split_right(rest, 0.83, tabs(Home::Right));
    tree.split_below(right, 0.56, tabs(Home::BottomRight));
    let [_, preview] = tree.split_right(rest, 0.58, tabs(Home::Preview));
    tree.split_below(preview, 0.66, tabs(Home::BelowPreview));
    layout
}

/// None for a layout that is damaged, names an unknown panel, or has no canvas.
pub fn read(stored: &RawValue) -> Option<DockState<Tab>> {
    stored.into_rust::<DockState<Tab>>().ok().filter(|layout| layout.find_tab(&Tab(PanelId::CANVAS)).is_some())
}

impl Serialize for Tab {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(PanelId(name)) = *self;
        serializer.serialize_unit_variant("Tab", 0, name)
    }
}

impl<'de> Deserialize<'de> for Tab {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = <&RawValue>::deserialize(deserializer)?;
        let name = stored.get_ron().trim();
        let spec = panels::specs().find(|spec| spec.id.0 == name);
        spec.map(|spec| Self(spec.id)).ok_or_else(|| de::Error::custom(format!("there is no panel named {name}")))
    }
}
