//! The form and the sample of a road style.

use std::ops::RangeInclusive;

use egui::Ui;
use egui::emath::Numeric;
use fastrand::Rng;
use glam::DVec2;
use lucide_icons::Icon;

use super::form::{About, Form};
use super::page::{Page, Staged};
use super::rooms::is_on;
use crate::edit::command::batch::Batch;
use crate::edit::command::keys;
use crate::edit::commands::EditRoadStyle;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::roads;
use crate::ui::widgets::{self, fields};
use crate::world::{
    Catalog, Colour, Key, Road, RoadLine, RoadMiddle, RoadProfile, RoadPurpose, RoadRow, RoadSide, Role, RowPlace,
    StyleKind, TileDef, TilePos, TileRect, World,
};

pub const PAGE: Page = Page {
    kind: StyleKind::Road,
    title: "Roads",
    about: "A road style says which of your tiles a street, a path, a river or a wall is made of. One tile is enough.",
    form,
    stage,
};

const WIDEST: i32 = *RoadProfile::WIDTHS.end();
const PAINT: Colour = Colour([0xf4, 0xf4, 0xf0]);

fn is_ground(catalog: &Catalog, tile: &TileDef) -> bool {
    tile.layer == catalog.layers()[catalog.ground_layer()].id && tile.size.is_none() && !tile.indoor
}

/// An imported sheet has all its see-through art among the objects, markings included.
fn is_marking(catalog: &Catalog, tile: &TileDef) -> bool {
    let is_flat = is_on(catalog, Role::Ground, tile) || is_on(catalog, Role::Object, tile) && !tile.solid;
    is_flat && tile.layer != catalog.layers()[catalog.ground_layer()].id && tile.size.is_none()
}

fn stands(catalog: &Catalog, tile: &TileDef) -> bool {
    [Role::Wall, Role::Object, Role::Overhead].into_iter().any(|role| is_on(catalog, role, tile))
}

/// The first outdoor tile that passes a test, for a new entry to start with.
fn first(catalog: &Catalog, fits: fn(&Catalog, &TileDef) -> bool) -> Option<Key> {
    let mut tiles = catalog.tiles().map(|(_, tile)| tile);
    tiles.find(|tile| fits(catalog, tile) && tile.feature.is_none()).map(|tile| tile.key.clone())
}

/// The rows of one entry of a list. Their names end with the entry's, so that no two are the same.
struct Entry<'a, 'b> {
    form: &'a mut Form<'b>,
    name: String,
}

impl Entry<'_, '_> {
    fn name_of(&self, label: &str) -> String {
        format!("{label} of {}", self.name)
    }

    fn number<T: Numeric>(&mut self, about: About, value: &mut T, range: RangeInclusive<T>) {
        let name = self.name_of(about.0);
        self.form.row(about, |ui, _| fields::number(ui, &name, value, range, if T::INTEGRAL { 0.1 } else { 0.02 }));
    }

    fn tile(&mut self, tooltip: &str, key: &mut Key, fits: fn(&Catalog, &TileDef) -> bool) {
        let (name, catalog) = (self.name_of("Tile"), self.form.world.catalog());
        self.form.row(("Tile", tooltip), |ui, picker| picker.tile(ui, &name, key, |tile| fits(catalog, tile)));
    }

    /// A box that gives a setting its `first` value when it is ticked, followed by the fields for that value.
    fn switch<T>(&mut self, about: About, value: &mut Option<T>, first: T, fields: impl FnOnce(&mut Ui, &mut T)) {
        let name = self.name_of(about.0);
        self.form.row(about, |ui, _| {
            let mut is_on = value.is_some();
            let response = ui.checkbox(&mut is_on, "").accessible_name(name);
            *value = is_on.then(|| value.take().unwrap_or(first));
            if let Some(value) = value {
                fields(ui, value);
            }
            response
        });
    }
}

/// A list of entries, each under its own heading, and a button that adds `new`.
fn entries<T>(form: &mut Form, noun: &str, list: &mut Vec<T>, new: Option<T>, rows: impl Fn(&mut Entry, &mut T)) {
    let mut number = 0;
    list.retain_mut(|entry| {
        number += 1;
        let name = format!("{noun} {number}");
        let heading = form.ui.horizontal(|ui| {
            ui.label(widgets::capitalised(&name));
            widgets::icon_button(ui, Icon::X, &format!("Remove {name}"), "", false).clicked()
        });
        rows(&mut Entry { form, name }, entry);
        !heading.inner
    });
    if form.ui.add_enabled(new.is_some(), egui::Button::new(format!("Add {noun}"))).clicked() {
        list.extend(new);
    }
}

fn ground_rows(form: &mut Form, style: &mut RoadProfile) {
    let catalog = form.world.catalog();
    let ground = |tile: &TileDef| is_ground(catalog, tile);
    let purposes = [
        (RoadPurpose::Traffic, "Traffic"),
        (RoadPurpose::Walking, "Walking"),
        (RoadPurpose::Water, "Water"),
        (RoadPurpose::Boundary, "Wall, fence or row"),
    ];
    let purpose = ("Purpose", "Streets and paths join each other, bridge water and open fences. Water never climbs");
    form.choice(purpose, &mut style.purpose, purposes);
    form.tile(("Surface", "The ground between its edges"), "None", &mut style.surface, ground);
    form.number(("Width", "Tiles of surface. Each road can have its own"), &mut style.width, RoadProfile::WIDTHS);
    let mut tile = style.middle.as_ref().map(|middle| middle.tile.clone());
    form.tile(("Middle", "A median, or a river's deep bed"), "None", &mut tile, ground);
    let inset = style.middle.as_ref().map_or(((style.width - 1) / 2).max(1), |middle| middle.inset);
    style.middle = tile.map(|tile| RoadMiddle { tile, inset });
    if let Some(middle) = &mut style.middle {
        form.number(("Inset", "Tiles of surface on each side of the middle"), &mut middle.inset, 1..=WIDEST / 2);
    }
    form.checkbox(("Graded", "Levels the ground across it, and eases its slopes"), &mut style.graded);
    form.checkbox(("Usual", "A road gets this style when none is chosen"), &mut style.usual);
    form.section("Pavements, verges and banks, from the surface outward");
    let spare = RoadProfile::MAX_SIDES - style.side_width();
    let new = first(catalog, is_ground).filter(|_| spare > 0).map(|tile| RoadSide { tile, width: 1 });
    entries(form, "side", &mut style.sides, new, |entry, side| {
        entry.tile("Its kerb or shore is the art that this tile has for its edges", &mut side.tile, is_ground);
        let widths = 1..=side.width + spare;
        entry.number(("Width", "Tiles on each side of the road"), &mut side.width, widths);
    });
}

fn line_rows(form: &mut Form, style: &mut RoadProfile) {
    let catalog = form.world.catalog();
    let new = RoadLine { colour: Some(PAINT), ..RoadLine::default() };
    entries(form, "line", &mut style.lines, Some(new), |entry, line| {
        let [tile, colour, inset, dash, gap] =
            ["Tile", "Colour", "Inset", "Dash", "Gap"].map(|label| entry.name_of(label));
        entry.form.row(("Tile", "Art that runs from north to south. It is bent along the road"), |ui, picker| {
            picker.optional_tile(ui, (&tile, "Plain paint"), &mut line.tile, |tile| is_marking(catalog, tile))
        });
        if line.tile.is_none() {
            let mut paint = line.colour.unwrap_or(PAINT);
            let button = |ui: &mut Ui| ui.color_edit_button_srgb(&mut paint.0).accessible_name(colour);
            entry.form.row(("Colour", "The colour of its paint"), |ui, _| button(ui));
            line.colour = Some(paint);
        }
        let about = ("At the edges", "A line this many tiles inside each edge, in place of one down the middle");
        entry.switch(about, &mut line.inset, 0.5, |ui, value| {
            fields::number(ui, &inset, value, 0.0..=f64::from(WIDEST / 2), 0.02);
        });
        let about = ("Dashed", "The length of each dash and of each gap, in tiles");
        entry.switch(about, &mut line.dashes, (1.5, 1.5), |ui, lengths| {
            fields::number(ui, &dash, &mut lengths.0, 0.25..=32.0, 0.02);
            fields::number(ui, &gap, &mut lengths.1, 0.25..=32.0, 0.02);
        });
        entry.number(("Least width", "A narrower road goes without it"), &mut line.least_width, 0..=WIDEST);
    });
}

fn standing_rows(form: &mut Form, style: &mut RoadProfile) {
    let (place, spacing) = if style.surface.is_some() { (RowPlace::Both, Some(8.0)) } else { (RowPlace::Centre, None) };
    let new = first(form.world.catalog(), stands).map(|tile| RoadRow { tile, place, offset: 0.5, spacing, shift: 0.0 });
    entries(form, "row", &mut style.rows, new, |entry, row| {
        entry.tile("What stands along the road", &mut row.tile, stands);
        let places = [
            (RowPlace::Centre, "On the centre line"),
            (RowPlace::Both, "On both sides"),
            (RowPlace::Staggered, "On each side in turn"),
            (RowPlace::Left, "On the left"),
            (RowPlace::Right, "On the right"),
        ];
        let [place, spacing] = ["Place", "Spacing"].map(|label| entry.name_of(label));
        let about = ("Place", "Left and right are as seen going from a road's first point to its last");
        entry.form.row(about, |ui, _| fields::choice(ui, &place, &mut row.place, places));
        if row.place != RowPlace::Centre {
            let about = ("Offset", "Tiles outside the surface's edge. The first tile of a pavement is at 0.5");
            entry.number(about, &mut row.offset, -f64::from(WIDEST / 2)..=RoadProfile::MAX_SIDES.into());
        }
        let about = ("Spaced", "Tiles from one to the next. Without it they form an unbroken line, as a fence does");
        entry.switch(about, &mut row.spacing, 8.0, |ui, value| {
            fields::number(ui, &spacing, value, RoadProfile::SPACINGS, 0.05);
        });
        if row.spacing.is_some() {
            let about = ("Shift", "Moves them along by a part of the spacing, to stand between those of another row");
            entry.number(about, &mut row.shift, 0.0..=1.0);
        }
    });
    let catalog = form.world.catalog();
    form.section("In scripts");
    let about = ("Tree", "What the Road operation plants when it is asked for trees");
    form.tile(about, "None", &mut style.tree, |tile| stands(catalog, tile));
}

fn junction_rows(form: &mut Form, style: &mut RoadProfile) {
    let catalog = form.world.catalog();
    let ground = |tile: &TileDef| is_ground(catalog, tile);
    let marking = |tile: &TileDef| is_marking(catalog, tile);
    let corners = ("Corners", "The radius of the corners at a junction, in tiles");
    form.number(corners, &mut style.rounding, 0.0..=RoadProfile::MAX_ROUNDING);
    form.tile(("Crossing", "Laid across the road at each junction"), "None", &mut style.crossing, marking);
    form.tile(("Stop line", "Where traffic waits at a junction"), "None", &mut style.stop_line, marking);
    form.tile(("Island", "The ground inside a roundabout"), "None", &mut style.island, ground);
    form.section("Bridges");
    let deck = ("Deck", "The ground beside the surface over water. With none, the road fills the water as a quay does");
    form.tile(deck, "None", &mut style.deck, ground);
    form.tile(("Rail", "The wall along a bridge"), "None", &mut style.rail, |tile| is_on(catalog, Role::Wall, tile));
}

fn form(form: &mut Form, key: &Key) -> Option<Batch> {
    let old = keys::style::<RoadProfile>(form.world, key).ok()?;
    let mut style = RoadProfile::clone(old);
    let tabs = [
        ("Ground", "The surface, and the pavements or banks beside it"),
        ("Lines", "The markings along it"),
        ("Rows", "Lamps, trees, fences and walls"),
        ("Junctions", "Corners, crossings, roundabouts and bridges"),
    ];
    [ground_rows, line_rows, standing_rows, junction_rows][form.tabs(tabs)](form, &mut style);
    (style != **old).then(|| EditRoadStyle::between(key.clone(), old, &style).into())
}

/// A bend with a side road. A style that has a deck also gets a river to cross, if the project has a style for one.
fn stage(world: &mut World, key: &Key, seed: u64) -> Outcome<Staged> {
    let style = keys::style::<RoadProfile>(world, key)?.clone();
    let side = (4 * (style.width + 2 * style.side_width())).clamp(14, 96);
    let area = TileRect::new(TilePos::new(64, 64), (side, side).into());
    let rng = &mut Rng::with_seed(seed);
    let mut at = |x: f64, y: f64| {
        let nudge = DVec2::new(rng.f64(), rng.f64()) * 0.1 - 0.05;
        area.min.corner() + (DVec2::new(x, y) + nudge) * f64::from(side)
    };
    let junction = at(0.6, 0.6);
    let mut lines = vec![
        (key.clone(), vec![at(-0.4, 0.9), at(0.15, 0.75), junction, at(0.8, 0.2), at(0.8, -0.4)]),
        (key.clone(), vec![at(1.4, 1.1), junction]),
    ];
    let waters = world.all::<RoadProfile>().filter(|(_, other)| other.purpose == RoadPurpose::Water);
    if let Some((river, _)) = waters.min_by_key(|(_, river)| river.width).filter(|_| style.deck.is_some()) {
        lines.insert(0, (river, vec![at(0.4, -0.4), at(0.2, 0.3), at(0.15, 0.8), at(0.3, 1.4)]));
    }
    for (style, points) in lines {
        let mut road = Road::new(style.clone(), points);
        road.curved = true;
        road.width = (style != *key).then_some(side / 8);
        roads::add(world, road)?;
    }
    let is_empty = style.surface.is_none() && style.sides.is_empty() && style.rows.is_empty() && style.lines.is_empty();
    let notes = Vec::from_iter(is_empty.then(|| "It lays nothing yet. Choose a surface, or add a row".into()));
    let caption =
        format!("{}, {} wide", style.name, widgets::counted((style.width + 2 * style.side_width()) as usize, "tile"));
    Ok(Staged { area, views: vec![("A bend and a junction", None)], has_close_up: false, caption, notes })
}
