//! Where each layout puts its panels, and how an arrangement is stored in the preferences.

use egui::{Pos2, Rect, vec2};
use egui_dock::{DockState, Node, NodeIndex, Tree};
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::ui::canvas::Canvas;
use crate::ui::canvas::scratch::Scratch;
use crate::ui::layout::Layout;
use crate::ui::panel::{Home, Panel};
use crate::ui::panels;
use crate::ui::panels::altitudes::Altitudes;
use crate::ui::panels::audit::AuditPanel;
use crate::ui::panels::bookmarks::Bookmarks;
use crate::ui::panels::inspector::Inspector;
use crate::ui::panels::kinds::Kinds;
use crate::ui::panels::layers::Layers;
use crate::ui::panels::minimap::Minimap;
use crate::ui::panels::outline::Outline;
use crate::ui::panels::palette::Palette;
use crate::ui::panels::paths::Paths;
use crate::ui::panels::playtest::Playtest;
use crate::ui::panels::preview::Preview;
use crate::ui::panels::rules::Rules;
use crate::ui::panels::settings::SettingsPanel;
use crate::ui::panels::styles::Styles;
use crate::ui::panels::tilesets::Tilesets;
use crate::ui::panels::types::Types;
use crate::ui::workspace::PanelId;

/// The width, in points, for which the default arrangements are made. `fit` adapts them to any other.
const WIDTH: f32 = 1600.0;
/// The most of the width that a side column keeps when the window shrinks.
const WIDEST_SIDE: f32 = 0.45;
/// The share of its height that the main panel keeps when the drawer opens under it.
const ABOVE_DRAWER: f32 = 0.72;

/// A panel in an arrangement. It is stored like a variant of an enum: as its bare id, such as `Canvas`.
#[derive(Clone, Copy, PartialEq)]
pub struct Tab(pub PanelId);

pub type Arrangement = DockState<Tab>;

fn tab<P: Panel + Default>() -> Tab {
    Tab(P::default().spec().id)
}

/// The panel that a layout gives the window to.
pub fn main_panel(layout: Layout) -> PanelId {
    match layout {
        Layout::Build => PanelId::CANVAS,
        Layout::Fly => Preview::ID,
        Layout::Art => Tilesets::ID,
        Layout::Play => Playtest::ID,
    }
}

pub fn default(layout: Layout) -> Arrangement {
    let mut arrangement = match layout {
        Layout::Build => build(),
        Layout::Fly => beside(
            vec![tab::<Preview>()],
            400.0,
            [
                vec![tab::<Canvas>(), tab::<Minimap>()],
                vec![
                    tab::<Paths>(),
                    tab::<Bookmarks>(),
                    tab::<AuditPanel>(),
                    tab::<Altitudes>(),
                    tab::<SettingsPanel>(),
                    tab::<Inspector>(),
                ],
            ],
        ),
        Layout::Art => beside(
            vec![tab::<Tilesets>(), tab::<Rules>(), tab::<Styles>(), tab::<Kinds>(), tab::<Types>()],
            540.0,
            [vec![tab::<Scratch>(), tab::<Canvas>(), tab::<Preview>()], vec![tab::<Palette>(), tab::<Layers>()]],
        ),
        Layout::Play => beside(
            vec![tab::<Playtest>()],
            360.0,
            [vec![tab::<Canvas>()], vec![tab::<Minimap>(), tab::<Outline>(), tab::<Inspector>()]],
        ),
    };
    arrangement.main_surface_mut()[NodeIndex::root()].set_rect(Rect::from_min_size(Pos2::ZERO, vec2(WIDTH, WIDTH)));
    arrangement
}

/// The canvas between two columns, with every panel at its `Home`.
fn build() -> Arrangement {
    const LEFT: f32 = 240.0;
    const RIGHT: f32 = 272.0;
    let tabs = |home| {
        let specs = panels::specs().filter(|spec| spec.home == home && !spec.is_on_request);
        Vec::from_iter(specs.map(|spec| Tab(spec.id)))
    };
    let mut arrangement = DockState::new(tabs(Home::Centre));
    let tree = arrangement.main_surface_mut();
    let [rest, left] = tree.split_left(NodeIndex::root(), LEFT / WIDTH, tabs(Home::Left));
    tree.split_below(left, 0.66, tabs(Home::BottomLeft));
    let [_, preview] = tree.split_right(rest, 1.0 - RIGHT / (WIDTH - LEFT), tabs(Home::Preview));
    let [_, right] = tree.split_below(preview, 0.28, tabs(Home::Right));
    tree.split_below(right, 0.56, tabs(Home::BottomRight));
    arrangement
}

/// The main tabs, and on their right a column of two groups that is `width` points wide.
fn beside(main: Vec<Tab>, width: f32, [top, bottom]: [Vec<Tab>; 2]) -> Arrangement {
    let mut arrangement = DockState::new(main);
    let tree = arrangement.main_surface_mut();
    let [_, column] = tree.split_right(NodeIndex::root(), 1.0 - width / WIDTH, top);
    tree.split_below(column, 0.58, bottom);
    arrangement
}

/// Adds a panel that the arrangement lacks: beside others with the same home, or else in the drawer under the main
/// panel, or else floating.
pub fn add(arrangement: &mut Arrangement, main: PanelId, id: PanelId) {
    let specs = Vec::from_iter(panels::specs());
    let home = |id| specs.iter().find(|spec| spec.id == id).map(|spec| spec.home);
    let neighbour = arrangement.find_tab_from(|other| home(other.0) == home(id));
    if let Some(path) = neighbour {
        return arrangement[path.node_path()].append_tab(Tab(id));
    }
    match arrangement.find_main_surface_tab(&Tab(main)).filter(|_| home(id) == Some(Home::Drawer)) {
        Some((node, _)) => _ = arrangement.main_surface_mut().split_below(node, ABOVE_DRAWER, vec![Tab(id)]),
        None => _ = arrangement.add_window(vec![Tab(id)]),
    }
}

/// Gives any change in the window's width to the main panel. The columns beside it hold forms and lists, which are cut
/// short in less room and gain nothing from more.
pub fn fit(tree: &mut Tree<Tab>, main: PanelId, mut width: f32) {
    let drawn = tree.root_node().and_then(Node::rect).map(|rect| rect.width());
    let Some(mut old_width) = drawn.filter(|&old| old.is_finite() && old > 0.0 && (old - width).abs() >= 1.0) else {
        return;
    };
    let Some((leaf, _)) = tree.find_tab(&Tab(main)).filter(|_| width > 0.0) else { return };
    let upward = Vec::from_iter(std::iter::successors(Some(leaf), |node| node.parent()));
    for pair in upward.windows(2).rev() {
        let Node::Horizontal(split) = &mut tree[pair[1]] else { continue };
        let flip = |share: f32| if pair[0].is_left() { 1.0 - share } else { share };
        let old_side = flip(split.fraction);
        let side = (old_side * old_width / width).min(WIDEST_SIDE.max(old_side));
        split.fraction = flip(side);
        old_width *= 1.0 - old_side;
        width *= 1.0 - side;
    }
}

/// None for an arrangement that is damaged, names an unknown panel, or lacks its layout's main panel.
pub fn read(stored: &RawValue, layout: Layout) -> Option<Arrangement> {
    stored.into_rust::<Arrangement>().ok().filter(|read| read.find_tab(&Tab(main_panel(layout))).is_some())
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
