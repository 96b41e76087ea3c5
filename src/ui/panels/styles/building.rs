//! The form and the sample of a building style.

use fastrand::Rng;
use lucide_icons::Icon;

use super::form::Form;
use super::page::{Page, Staged};
use super::rooms::{self, is_on};
use super::tile_setup;
use crate::edit::command::batch::Batch;
use crate::edit::command::keys;
use crate::edit::commands::EditBuildingStyle;
use crate::edit::generators::design::{self, Brief, Design, Front};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::buildings::{self, Site};
use crate::edit::primitives::{library, store};
use crate::ui::widgets;
use crate::world::{
    BuildingStyle, DistrictPlan, Document, DocumentKey, Feature, Floor, Footprint, Key, Orientation, Part, PrefabId,
    Role, StyleKind, TileDef, TilePos, TileRect, TileSize, World,
};

pub const PAGE: Page = Page {
    kind: StyleKind::Building,
    title: "Buildings",
    about: "A building style says which of your tiles a generated building is made of. A wall, a floor and a door are enough.",
    form,
    stage,
};

/// A sample has at most this many storeys more than its style's fewest.
const EXTRA_STOREYS: i32 = 6;

fn has(feature: Feature) -> impl Fn(&TileDef) -> bool {
    move |tile| tile.feature == Some(feature)
}

fn material_rows(form: &mut Form, style: &mut BuildingStyle) {
    let catalog = form.world.catalog();
    let is_wall = |tile: &TileDef| catalog.suits(Part::Wall, tile);
    let is_floor = |tile: &TileDef| tile.indoor;
    form.tiles(("Walls", "Each building picks one. Add a tile twice to make it likelier"), &mut style.walls, is_wall);
    form.tile(("Door", "The doors to the outside"), "The wall's own", &mut style.door, has(Feature::Door));
    form.tile(("Window", "The windows"), "The wall's own", &mut style.window, has(Feature::Window));
    let spacings = 0..=BuildingStyle::MAX_WINDOW_SPACING;
    form.number(
        ("Window every", "Tiles from one window to the next, or 0 for none"),
        &mut style.window_spacing,
        spacings,
    );
    form.section("Indoors");
    form.tiles(("Floors", "The ground at street level. Each building picks one"), &mut style.floors, is_floor);
    form.tiles(("Upper floors", "The ground upstairs, if it differs"), &mut style.upper_floors, is_floor);
    form.tile(("Inner wall", "The walls between rooms"), "The outer wall", &mut style.partition, is_wall);
    form.tile(("Inner door", "The doors between rooms"), "The wall's own", &mut style.inner_door, has(Feature::Door));
    form.tile(
        ("Stairs", "Without any, it has one storey"),
        "The project's first",
        &mut style.stairs,
        has(Feature::Stairs),
    );
    form.tile(("Lift", "It stands beside the stairs, from five storeys"), "None", &mut style.lift, has(Feature::Lift));
}

fn footprint_row(form: &mut Form, footprints: &mut Vec<Footprint>) {
    form.section("Footprints, and how often each is picked");
    for footprint in Footprint::ALL {
        let old = footprints.iter().filter(|&&held| held == footprint).count();
        let mut count = old;
        let tooltip = format!("It needs at least {} tiles", design::least_size(footprint));
        form.number((footprint.name(), &tooltip), &mut count, 0..=9);
        if count != old {
            footprints.retain(|&held| held != footprint);
            footprints.extend(std::iter::repeat_n(footprint, count));
            footprints.sort();
        }
    }
}

fn shape_rows(form: &mut Form, style: &mut BuildingStyle) {
    form.span(("Storeys", "The heights that a district picks it for"), &mut style.storeys, DistrictPlan::STOREYS);
    form.span(("Width", "Its usual tiles along the street"), &mut style.width, BuildingStyle::WIDTHS);
    form.span(("Depth", "Its usual tiles from the street back"), &mut style.depth, BuildingStyle::DEPTHS);
    form.chance(("Setbacks", "The chance that a tall one steps back, at each of two heights"), &mut style.setbacks);
    form.chance(("Balconies", "The chance that it has balconies"), &mut style.balconies);
    footprint_row(form, &mut style.footprints);
    form.section("Other");
    form.words(("Tags", "Its buildings get these tags, with commas between"), &mut style.tags);
    let mut is_vessel = style.vessel.is_some();
    form.checkbox(("Vessel", "New airships are made in this style, and buildings are not"), &mut is_vessel);
    style.vessel = is_vessel.then(|| style.vessel.take().unwrap_or_default());
    if let Some(parts) = &mut style.vessel {
        let catalog = form.world.catalog();
        form.tile(("Helm", "It stands in the bow"), "None", &mut parts.helm, |tile| is_on(catalog, Role::Object, tile));
        form.tile(("Canopy", "The roof over the pilot"), "None", &mut parts.canopy, |tile| {
            is_on(catalog, Role::Roof, tile)
        });
    }
}

fn outside_rows(form: &mut Form, style: &mut BuildingStyle) {
    let catalog = form.world.catalog();
    let on = |role| move |tile: &TileDef| is_on(catalog, role, tile);
    let suits = |part| move |tile: &TileDef| catalog.suits(part, tile);
    form.tiles(
        ("Roofs", "Each building picks one. Without any, the world's default"),
        &mut style.roofs,
        on(Role::Roof),
    );
    form.tiles(("On the roof", "Things that are scattered on it"), &mut style.rooftop, on(Role::Roof));
    form.tile(("Panels", "Some roofs get a patch of this"), "None", &mut style.roof_panel, on(Role::Roof));
    form.tile(("Landing pad", "Some roofs get one, from seven storeys"), "None", &mut style.roof_pad, on(Role::Roof));
    form.section("The front");
    form.tile(("Awning", "It runs along the front"), "None", &mut style.awning, on(Role::Overhead));
    form.tiles(("Porch", "What stands at each end of the front"), &mut style.porch, on(Role::Object));
    form.section("Yards, balconies and roof terraces");
    form.tiles(("Decking", "Their ground. Balconies take the first"), &mut style.decking, suits(Part::Decking));
    form.tile(("Railing", "It runs round their edges"), "None", &mut style.railing, suits(Part::Railing));
    form.tiles(("Plants", "What stands in them"), &mut style.plants, on(Role::Object));
}

fn room_rows(form: &mut Form, style: &mut BuildingStyle) {
    form.section("At street level, from the front door in");
    rooms::show(form, "street", &mut style.rooms);
    form.section(if style.upper_rooms.is_empty() { "Upstairs: the same, until you add one" } else { "Upstairs" });
    rooms::show(form, "upper", &mut style.upper_rooms);
    form.section("People");
    form.entity_types(("Occupants", "Each building has a few of these indoors"), &mut style.occupants);
}

/// Offers to give the style's tiles the settings that they lack.
fn setup_button(form: &mut Form, style: &BuildingStyle) -> Option<Batch> {
    let (names, commands): (Vec<_>, Vec<_>) = tile_setup::needed(form.world.catalog(), style).into_iter().unzip();
    if commands.is_empty() {
        return None;
    }
    form.ui.separator();
    widgets::advice(form.ui, &format!("These are not yet set up for their parts: {}.", names.join(", ")));
    let button = form.ui.button((widgets::icon_text(Icon::Wrench), "Set up these tiles"));
    let tooltip = "Make walls solid, floors indoor, and doors, windows and stairs work, as you could in Tilesets";
    let is_pressed = button.accessible_name("Set up these tiles").on_hover_text(tooltip).clicked();
    is_pressed.then(|| commands.into_iter().collect())
}

fn form(form: &mut Form, key: &Key) -> Option<Batch> {
    let old = keys::style::<BuildingStyle>(form.world, key).ok()?;
    let mut style = BuildingStyle::clone(old);
    let tabs = [
        ("Materials", "Walls, doors, windows, floors and stairs"),
        ("Shape", "Sizes and footprints"),
        ("Outside", "The roof, the front and the yards"),
        ("Rooms", "Rooms, furniture and occupants"),
    ];
    [material_rows, shape_rows, outside_rows, room_rows][form.tabs(tabs)](form, &mut style);
    let setup = setup_button(form, old);
    (style != **old).then(|| EditBuildingStyle::between(key.clone(), old, &style).into()).or(setup)
}

fn stage(world: &mut World, key: &Key, seed: u64) -> Outcome<Staged> {
    let style = keys::style::<BuildingStyle>(world, key)?.clone();
    let rng = &mut Rng::with_seed(seed);
    // The larger of two throws, because a large building shows more of a style.
    let mut side = |(least, most): (i32, i32)| rng.i32(least..=most).max(rng.i32(least..=most));
    let size = TileSize::new(side(style.width), side(style.depth));
    let storeys = side((style.storeys.0, style.storeys.1.min(style.storeys.0 + EXTRA_STOREYS)));
    let Design { prefab, left_out } = match style.vessel {
        Some(_) => design::draw_airship(world, &style)?,
        None => Brief { style: key.clone(), size, storeys, front: Front::South, footprint: None, seed }.draw(world)?,
    };
    let storeys = library::storeys(&prefab);
    let caption = format!("{}, {}, {}", prefab.name, prefab.size, widgets::counted(storeys as usize, "storey"));
    let rect = TileRect::new(TilePos::new(33, 33), prefab.size);
    let id = PrefabId::from_bits(store::random_bits());
    store::put(world, DocumentKey::Prefab(id), Document::Prefab(prefab.into()))?;
    buildings::place(world, None, id, Site { rect, floor: Floor::STREET, orientation: Orientation::UPRIGHT })?;
    let mut views = vec![("From above", None), ("Street level", Some(Floor::STREET))];
    views.extend((storeys > 1).then(|| ("Floor 1", Some(Floor::level(1)))));
    views.extend((storeys > 2).then(|| ("Top floor", Some(Floor::level(storeys - 1)))));
    Ok(Staged { area: rect.grown(1), views, has_close_up: false, caption, notes: left_out })
}
