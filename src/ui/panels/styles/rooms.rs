//! The rooms of a building style, and their furniture.

use egui::collapsing_header::CollapsingState;
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

use super::form::Form;
use crate::ui::{theme, widgets};
use crate::world::{Arrangement, BuildingStyle, Catalog, Role, RoomPlan, TileDef};

/// Whether a tile's own layer has a role.
pub fn is_on(catalog: &Catalog, role: Role, tile: &TileDef) -> bool {
    catalog.layer_index(tile.layer.as_str()).is_some_and(|layer| catalog.layers()[layer].role == role)
}

fn room_rows(form: &mut Form, room: &mut RoomPlan) {
    let catalog = form.world.catalog();
    let is_object = |tile: &TileDef| is_on(catalog, Role::Object, tile) && tile.feature.is_none();
    let is_marking = |tile: &TileDef| {
        is_on(catalog, Role::Ground, tile) && catalog.layer_index(tile.layer.as_str()) != Some(catalog.ground_layer())
    };
    form.text(("Room name", "What this list calls it"), &mut room.name);
    form.tile(("Room floor", "Its ground"), "The storey's", &mut room.floor, |tile| tile.indoor);
    form.tile(("Rug", "It lies in the middle"), "None", &mut room.rug, is_marking);
    form.tiles(("By the walls", "In order, each turned with its top to the wall"), &mut room.by_walls, is_object);
    let arrangements =
        [(Arrangement::Spread, "With gaps"), (Arrangement::Row, "Side by side"), (Arrangement::Once, "Each once")];
    form.choice(("Standing", "How the pieces by the walls stand"), &mut room.arrangement, arrangements);
    form.tile(
        ("In the open", "It stands every few tiles, if there is space"),
        "Nothing",
        &mut room.in_the_open,
        is_object,
    );
    if room.in_the_open.is_some() {
        form.tiles(("Seats", "Up to four, round each piece in the open"), &mut room.seats, is_object);
    }
}

/// `storey` names the list in its buttons, as in "Add a street room".
pub fn show(form: &mut Form, storey: &str, rooms: &mut Vec<RoomPlan>) {
    let (mut raised, mut deleted) = (None, None);
    let id_of = |ui: &Ui, index: usize| ui.make_persistent_id((storey, index));
    for (index, room) in rooms.iter_mut().enumerate() {
        let mut state = CollapsingState::load_with_default_open(form.ui.ctx(), id_of(form.ui, index), false);
        let name = format!("{storey} room {}", index + 1);
        form.ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                let button =
                    |ui: &mut Ui, icon, verb| widgets::icon_button(ui, icon, &format!("{verb} {name}"), "", false);
                deleted = deleted.or(button(ui, Icon::Trash2, "Delete").clicked().then_some(index));
                let raise = ui.add_enabled(index > 0, |ui: &mut Ui| button(ui, Icon::ArrowUp, "Raise"));
                raised = raised.or(raise.clicked().then_some(index));
                let pieces = widgets::counted(room.by_walls.len() + usize::from(room.in_the_open.is_some()), "piece");
                let shape = (18.0, theme::ROW);
                let row = widgets::list_row(ui, (&room.name, &pieces), false, shape, egui::Sense::click());
                let arrow = if state.is_open() { Icon::ChevronDown } else { Icon::ChevronRight };
                widgets::row_icon(ui, &row, arrow, theme::TEXT_WEAK);
                if row.clicked() {
                    state.toggle(ui);
                }
            });
        });
        state.store(form.ui.ctx());
        if state.is_open() {
            form.ui.indent(&name, |ui| room_rows(&mut Form { ui, world: form.world, graphics: form.graphics }, room));
        }
    }
    raised.into_iter().for_each(|index| rooms.swap(index - 1, index));
    deleted.into_iter().for_each(|index| _ = rooms.remove(index));
    let button = egui::Button::new((widgets::icon_text(Icon::Plus), "Add room"));
    let button = form.ui.add_enabled(rooms.len() < BuildingStyle::MAX_ROOMS, button);
    if button.accessible_name(format!("Add {storey} room")).clicked() {
        let mut state = CollapsingState::load_with_default_open(form.ui.ctx(), id_of(form.ui, rooms.len()), true);
        state.set_open(true);
        state.store(form.ui.ctx());
        rooms.push(RoomPlan { name: format!("Room {}", rooms.len() + 1), ..RoomPlan::default() });
    }
}
