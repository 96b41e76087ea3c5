//! The form and the sample of a district style.

use std::collections::BTreeSet;

use egui::Ui;
use glam::DVec2;
use lucide_icons::Icon;

use super::form::{About, Form};
use super::page::{Page, Staged};
use super::rooms::is_on;
use crate::edit::command::batch::Batch;
use crate::edit::command::keys;
use crate::edit::commands::EditDistrictStyle;
use crate::edit::generators::design;
use crate::edit::generators::district::{self, Outline, Settings};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::{districts, store};
use crate::ui::theme;
use crate::ui::widgets::{self, fields};
use crate::world::{
    Catalog, Court, DistrictPlan, DistrictStyle, DistrictTheme, Feature, Key, Planting, Role, StyleKind, TileDef, World,
};

pub const PAGE: Page = Page {
    kind: StyleKind::District,
    title: "Districts",
    about: "A district style says which streets, buildings and open land the district tool lays.",
    form,
    stage,
};

fn is_ground(catalog: &Catalog) -> impl Fn(&TileDef) -> bool + Copy {
    move |tile| catalog.layer_index(tile.layer.as_str()) == Some(catalog.ground_layer()) && !tile.indoor
}

fn is_thing(catalog: &Catalog) -> impl Fn(&TileDef) -> bool + Copy {
    move |tile| is_on(catalog, Role::Object, tile) && tile.feature.is_none()
}

fn is_fence(tile: &TileDef) -> bool {
    tile.low
}

/// The styles of a kind as options, after one for none.
fn optional_styles(world: &World, kind: StyleKind, none: &str) -> Vec<(Option<Key>, String)> {
    let named = world.style_names(kind).into_iter().map(|(key, name)| (Some(key.clone()), name.to_string()));
    [(None, none.to_owned())].into_iter().chain(named).collect()
}

/// Rows that each choose one of some options and give it a weight.
fn weighted<T: Clone + PartialEq>(form: &mut Form, about: About, entries: &mut Vec<(T, f64)>, options: &[(T, String)]) {
    form.row(about, |ui, _| {
        let list = ui.vertical(|ui| {
            let mut number = 0;
            entries.retain_mut(|(value, weight)| {
                number += 1;
                let name = format!("{} {number}", about.0);
                let row = ui.horizontal(|ui| {
                    ui.spacing_mut().combo_width = ui.available_width() - 3.0 * theme::ROW - 3.0 * theme::GAP;
                    fields::choice(ui, &name, value, options.iter().cloned());
                    fields::number(
                        ui,
                        &format!("Weight of {}", name.to_lowercase()),
                        weight,
                        DistrictTheme::WEIGHTS,
                        0.02,
                    )
                    .on_hover_text("How often it is picked, beside the others");
                    widgets::icon_button(ui, Icon::X, &format!("Remove {}", name.to_lowercase()), "", false)
                });
                !row.inner.clicked()
            });
            let next = options.iter().find(|(option, _)| entries.iter().all(|(value, _)| value != option));
            let name = format!("Add to the {}", about.0.to_lowercase());
            let add =
                ui.add_enabled(next.is_some(), |ui: &mut Ui| widgets::icon_button(ui, Icon::Plus, &name, "", false));
            entries.extend(next.filter(|_| add.clicked()).map(|(option, _)| (option.clone(), 1.0)));
        });
        list.response
    });
}

/// `name` begins the labels of its rows.
fn planting_rows(form: &mut Form, name: &str, tooltip: &str, planting: &mut Planting) {
    let catalog = form.world.catalog();
    form.tile((&format!("{name} ground"), tooltip), "The block's", &mut planting.ground, is_ground(catalog));
    form.tiles((&format!("{name} things"), "What is scattered there"), &mut planting.things, is_thing(catalog));
    if !planting.things.is_empty() {
        form.chance((&format!("{name} cover"), "The chance that a tile has one. No two touch"), &mut planting.share);
    }
}

fn street_rows(form: &mut Form, style: &mut DistrictTheme) {
    let world = form.world;
    form.choice(
        ("Streets", "The road style of its streets"),
        &mut style.street,
        optional_styles(world, StyleKind::Road, "The usual"),
    );
    let mains = optional_styles(world, StyleKind::Road, "The same");
    form.choice(("Main streets", "The road style of every fourth street"), &mut style.main_street, mains);
    form.number(
        ("Block length", "Tiles from one street to the next, along a block"),
        &mut style.block.0,
        DistrictTheme::BLOCKS,
    );
    form.number(
        ("Block depth", "Tiles from one street to the next, across a block"),
        &mut style.block.1,
        DistrictTheme::BLOCKS,
    );
    form.section("Street life");
    form.tiles(("Furniture", "What stands along the streets"), &mut style.furniture, is_thing(world.catalog()));
    form.entity_types(("Walkers", "They walk round each block"), &mut style.walkers);
    form.entity_types(("Vehicles", "They drive round each block, and park in its bays"), &mut style.vehicles);
    form.section("Scripts");
    let stock = DistrictStyle::ALL.map(|stock| (Some(stock), stock.name()));
    let about = ("Stands for", "The District operation uses it for this one of its four styles");
    form.choice(about, &mut style.stands_for, [(None, "None")].into_iter().chain(stock));
}

fn building_rows(form: &mut Form, style: &mut DistrictTheme) {
    let world = form.world;
    let own = store::loaded_prefabs(world).filter(|(_, prefab)| !prefab.generated).flat_map(|(_, prefab)| &prefab.tags);
    let tags = BTreeSet::from_iter(own.chain(style.prefabs.iter().map(|(tag, _)| tag)).cloned());
    let tags = Vec::from_iter(tags.into_iter().map(|tag| (tag.clone(), tag)));
    weighted(
        form,
        ("Prefabs", "Your own prefabs that have a tag, each turned to face the street"),
        &mut style.prefabs,
        &tags,
    );
    if tags.is_empty() {
        widgets::advice(form.ui, "To build with your own prefabs, first give them a tag in the Inspector.");
    }
    let styles = Vec::from_iter(design::styles(world).map(|(key, style)| (key.clone(), style.name.clone())));
    weighted(
        form,
        ("Generated", "Building styles. Each is picked for the storeys that it suits"),
        &mut style.buildings,
        &styles,
    );
    form.span(("Storeys", "The heights that a new district starts with"), &mut style.storeys, DistrictPlan::STOREYS);
    form.span(("Frontage", "A generated building's tiles along the street"), &mut style.frontage, DistrictTheme::SIDES);
    form.span(("Depth", "A generated building's tiles from the street back"), &mut style.depth, DistrictTheme::SIDES);
    let about = ("Setback", "Tiles from the street to a building, at the lowest density");
    form.number(about, &mut style.setback, DistrictTheme::SETBACKS);
}

fn lot_rows(form: &mut Form, style: &mut DistrictTheme) {
    let ground = is_ground(form.world.catalog());
    form.tiles(("Ground", "Each block is covered with one of these"), &mut style.ground, ground);
    form.tile(("Path", "The ground from a door to the street"), "None", &mut style.path, ground);
    form.tile(("Alley", "The ground of the alleys through long blocks"), "No alleys", &mut style.alley, ground);
    form.section("In front of a building");
    planting_rows(form, "Front", "The ground between a building and the street", &mut style.front);
    form.section("Behind it");
    planting_rows(form, "Yard", "The ground behind a building", &mut style.yard);
    form.tiles(("Fences", "Each yard is enclosed by one of these"), &mut style.fences, is_fence);
    form.section("On what is left over");
    planting_rows(form, "Green", "The ground of scraps of land", &mut style.green);
}

fn court_rows(form: &mut Form, style: &mut DistrictTheme) {
    let catalog = form.world.catalog();
    widgets::advice(form.ui, "A court fills a vacant lot. A square is a whole block of the first court.");
    form.chance(("Squares", "The share of blocks that are squares"), &mut style.squares);
    let id = form.ui.make_persistent_id("open court");
    let mut open =
        form.ui.data(|data| data.get_temp::<usize>(id)).unwrap_or(0).min(style.courts.len().saturating_sub(1));
    form.row(("Court", "The court that the rows below describe"), |ui, _| {
        ui.spacing_mut().combo_width = ui.available_width() - 2.0 * theme::ROW - 3.0 * theme::GAP;
        let list = fields::choice(ui, "Court", &mut open, style.courts.iter().map(|court| &court.name).enumerate());
        if widgets::icon_button(ui, Icon::Plus, "Add a court", "", false).clicked() {
            open = style.courts.len();
            let name = store::unused_name("Court", style.courts.iter().map(|court| court.name.as_str()));
            style.courts.push(Court { name, ..Court::default() });
        }
        if open < style.courts.len() && widgets::icon_button(ui, Icon::Trash2, "Delete this court", "", false).clicked()
        {
            style.courts.remove(open);
        }
        list
    });
    form.ui.data_mut(|data| _ = data.insert_temp(id, open));
    let Some(court) = style.courts.get_mut(open) else { return };
    form.text(("Court name", "What the list calls it"), &mut court.name);
    planting_rows(form, "Court", "Its ground", &mut court.planting);
    form.tile(("Centre", "It stands in the middle"), "Nothing", &mut court.centre, is_thing(catalog));
    form.tile(("Seat", "Four of these face the middle"), "None", &mut court.seat, is_thing(catalog));
    form.tiles(("Border", "What stands round the edge, in turn"), &mut court.border, is_thing(catalog));
    form.tile(
        ("Rows", "It stands in rows, as stalls or fruit trees do"),
        "Nothing",
        &mut court.rows,
        is_thing(catalog),
    );
    form.tile(("Fence", "It runs round the edge, with a gate"), "None", &mut court.fence, is_fence);
    let is_marking = |tile: &TileDef| is_on(catalog, Role::Ground, tile) && !is_ground(catalog)(tile) && !tile.indoor;
    form.tile(("Parking bay", "The marking between parked vehicles"), "No parking", &mut court.bay, is_marking);
}

fn park_rows(form: &mut Form, style: &mut DistrictTheme) {
    let world = form.world;
    let park = &mut style.park;
    form.chance(("Parks", "The share of blocks that are parks"), &mut style.parks);
    let footpaths = optional_styles(world, StyleKind::Road, "Painted");
    form.choice(("Park paths", "The road style of its paths"), &mut park.footpath, footpaths);
    if park.footpath.is_none() {
        form.tile(("Path ground", "The ground of its paths"), "None", &mut park.path, is_ground(world.catalog()));
    }
    form.tiles(("Along paths", "What stands beside them"), &mut park.furniture, is_thing(world.catalog()));
    let pavilions = optional_styles(world, StyleKind::Building, "None");
    form.choice(("Pavilion", "The building style of its one building"), &mut park.pavilion, pavilions);
    form.tile(("Pond", "The water of its pond"), "None", &mut park.pond, |tile| tile.feature == Some(Feature::Water));
    for (name, tooltip, planting) in [
        ("Shore", "The ground round the pond", &mut park.shore),
        ("Lawn", "The ground of most of it", &mut park.lawn),
        ("Wood", "The ground of some patches", &mut park.wood),
        ("Meadow", "The ground of other patches", &mut park.meadow),
    ] {
        form.section(name);
        planting_rows(form, name, tooltip, planting);
    }
}

fn form(form: &mut Form, key: &Key) -> Option<Batch> {
    let old = keys::style::<DistrictTheme>(form.world, key).ok()?;
    let mut style = DistrictTheme::clone(old);
    let tabs = [
        ("Buildings", "Your own prefabs, and generated buildings"),
        ("Streets", "Road styles, blocks and street life"),
        ("Lots", "Ground, paths, yards and alleys"),
        ("Courts", "Squares, car parks and other open land"),
        ("Parks", "Paths, ponds and planting"),
    ];
    [building_rows, street_rows, lot_rows, court_rows, park_rows][form.tabs(tabs)](form, &mut style);
    (style != **old).then(|| EditDistrictStyle::between(key.clone(), old, &style).into())
}

/// About two blocks each way, with a slanting side.
fn stage(world: &mut World, key: &Key, seed: u64) -> Outcome<Staged> {
    let (length, depth) = keys::style::<DistrictTheme>(world, key)?.block;
    let size = (DVec2::new(length.into(), depth.into()) * DVec2::new(2.2, 2.0))
        .clamp(DVec2::splat(44.0), DVec2::new(120.0, 88.0));
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 0.55), (0.72, 1.0), (0.0, 1.0)];
    let outline = Outline::new(&corners.map(|corner| (DVec2::from(corner) * size).round() + 40.0))?;
    let settings = Settings { seed: Some(seed), ..Settings::default() };
    let (id, notes) = district::lay(world, &outline, key, &settings, None, &Default::default())?;
    let buildings = districts::require(world, id)?.laid.placements().count();
    let caption = format!("{}, {}", outline.bounds().size(), widgets::counted(buildings, "building"));
    Ok(Staged {
        area: outline.bounds().grown(7),
        views: vec![("From above", None)],
        has_close_up: true,
        caption,
        notes,
    })
}
