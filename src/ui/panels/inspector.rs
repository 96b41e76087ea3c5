//! The properties of the selection, of what is open, or else of the world.

use egui::{ComboBox, DragValue, RichText, Ui};

use crate::edit::{self, Located, buildings, pois};
use crate::ui::actions::Action;
use crate::ui::theme;
use crate::ui::widgets::{self, fact, property};
use crate::ui::workspace::Workspace;
use crate::world::{CHUNK, Height, Key, Orientation, PlacedEntity, Prefab, TileRect, Value};

fn title(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(theme::TEXT_STRONG));
}

/// Two numbers on a grid. It gives them once they have been changed and let go of.
fn pair(ui: &mut Ui, label: &str, names: [&str; 2], values: (i32, i32), step: i32) -> Option<(i32, i32)> {
    let id = ui.make_persistent_id(label);
    let mut edited: [i32; 2] = ui.data(|data| data.get_temp(id)).unwrap_or(values.into());
    let mut is_held = false;
    property(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (value, name) in edited.iter_mut().zip(names) {
            let field = DragValue::new(value).range(-1_000_000..=1_000_000).speed(f64::from(step) / 8.0);
            let field = ui.add(field).accessible_name(name).on_hover_text(name);
            is_held |= field.dragged() || field.has_focus();
        }
        ui.response()
    });
    ui.data_mut(|data| if is_held { _ = data.insert_temp(id, edited) } else { data.remove::<[i32; 2]>(id) });
    let snapped = edited.map(|value| (value + step / 2).div_euclid(step) * step);
    Some(snapped.into()).filter(|&snapped| !is_held && snapped != values)
}

impl Workspace {
    pub fn inspector_panel(&mut self, ui: &mut Ui) {
        if let Some(placed) = self.editor.selected_entity() {
            self.inspect_entity(ui, &placed);
        } else if let Some(copy) = self.editor.selected() {
            ui.push_id(copy.id(), |ui| self.inspect_copy(ui, &copy, false));
        } else if let Some(scope) = self.editor.scope() {
            ui.push_id(scope.id(), |ui| self.inspect_copy(ui, &scope, true));
        } else {
            self.inspect_world(ui);
        }
    }

    fn inspect_world(&mut self, ui: &mut Ui) {
        let world = self.editor.world().clone();
        title(ui, "World");
        let mut name = world.header().name.clone();
        if property(ui, "Name", |ui| ui.add(widgets::text_field(&mut name))).changed() {
            self.adjust("Rename the world", |world| edit::change_header(world, |header| header.name = name));
        }
        fact(ui, "Seed", world.header().seed);
        fact(ui, "Overmap", format!("{}×{}", world.size().width(), world.size().height()));
        fact(ui, "Tiles", world.size().tiles());
        fact(ui, "Start", world.header().start);
        widgets::section(ui, "POIs");
        let mut pois: Vec<_> =
            world.pois().map(|(id, poi)| (world.poi_name(poi).unwrap_or("Unreadable POI"), id, poi.size)).collect();
        pois.sort_by_key(|&(name, id, _)| (name, id));
        if pois.is_empty() {
            widgets::advice(ui, "None yet. Choose Place POI (O) and drag a footprint on the canvas.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for (name, id, size) in pois {
            if widgets::plain_row(ui, name, &size.to_string(), false)
                .on_hover_text("Select it and zoom to it")
                .clicked()
            {
                self.editor.reveal(&[id]);
                self.zoom_to_selection();
            }
        }
    }

    fn change_prefab(&mut self, label: &str, copy: &Located, change: impl FnOnce(&mut Prefab)) {
        self.adjust(label, |world| {
            edit::change_prefab(world, copy.placement.prefab, |prefab| {
                change(prefab);
                Ok(())
            })
        });
    }

    fn inspect_copy(&mut self, ui: &mut Ui, copy: &Located, is_open: bool) {
        let world = self.editor.world().clone();
        let kind = if copy.is_poi() { "POI" } else { "Building" };
        title(ui, &if is_open { format!("{kind}, open for editing") } else { kind.into() });
        let mut name = copy.name().to_owned();
        if property(ui, "Name", |ui| ui.add(widgets::text_field(&mut name))).changed() {
            let label = format!("Rename {}", if copy.is_poi() { "POI" } else { "building" });
            match copy.placement.name {
                Some(_) => {
                    self.adjust(&label, |world| buildings::change(world, copy, |placement| placement.name = Some(name)))
                }
                None => self.change_prefab(&label, copy, |prefab| prefab.name = name),
            }
        }
        let (at, size) = (world.size().wrap(copy.rect.min), copy.rect.size());
        if is_open {
            fact(ui, "Position", at);
        } else if let Some(at) = pair(ui, "Position", ["X", "Y"], at.into(), if copy.is_poi() { CHUNK } else { 1 }) {
            let outcome = self.editor.move_copy(copy, TileRect::new(at.into(), size));
            self.report(outcome);
        }
        if !copy.is_poi() {
            fact(ui, "Size", size);
        } else if let Some((width, height)) = pair(ui, "Size", ["Width", "Height"], size.into(), CHUNK) {
            let outcome = self
                .editor
                .resize_poi(copy, TileRect::new(copy.rect.min, (width.max(CHUNK), height.max(CHUNK)).into()));
            self.report(outcome);
        }
        let orientation = copy.transform.orientation;
        if orientation != Orientation::UPRIGHT {
            fact(
                ui,
                "Rotation",
                format!(
                    "{}°{}",
                    90 * u32::from(orientation.turns()),
                    if orientation.mirrored() { ", mirrored" } else { "" }
                ),
            );
        }
        self.ground_property(ui, copy);
        self.roof_property(ui, copy);
        if let Some((id, poi)) = world.pois().find(|&(id, _)| id == copy.id()) {
            let mut is_dynamic = poi.dynamic;
            let tooltip = "A dynamic POI is exported for the game to spawn, and is not in the world until then";
            if property(ui, "Dynamic", |ui| ui.checkbox(&mut is_dynamic, "")).on_hover_text(tooltip).changed() {
                self.adjust("Change how a POI loads", |world| pois::change(world, id, |poi| poi.dynamic = is_dynamic));
            }
            fact(ui, "Buildings", copy.prefab.content.placements().count());
        } else {
            fact(ui, "Floors", copy.prefab.content.floors.len());
        }
        ui.add_space(theme::GAP / 2.0);
        if is_open {
            if !copy.is_poi() {
                widgets::advice(ui, "Edits change every copy of this building.");
            }
            if ui.button("Done").on_hover_text("Go back out (Esc)").clicked() {
                self.editor.close();
            }
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if ui.button("Open").on_hover_text(Action::OpenSelection.tooltip(ui.ctx())).clicked() {
                self.requested.push(Action::OpenSelection);
            }
            for (action, turn) in [
                (Action::Rotate, Orientation::CLOCKWISE),
                (Action::FlipX, Orientation::FLIP_X),
                (Action::FlipY, Orientation::FLIP_Y),
            ] {
                if widgets::icon_button(ui, action.entry().icon, action.entry().name, &action.tooltip(ui.ctx()), false)
                    .clicked()
                {
                    let outcome = self.editor.turn_copy(copy, turn);
                    self.report(outcome);
                }
            }
            self.action_button(ui, Action::Delete);
        });
    }

    fn ground_property(&mut self, ui: &mut Ui, copy: &Located) {
        let mut base = copy.placement.base;
        let unlevelled = if copy.path.len() > 1 { "As its parent" } else { "Not levelled" };
        let name =
            |base: Option<Height>| base.map_or(unlevelled.into(), |height| format!("Level at {}", height.steps()));
        property(ui, "Ground", |ui| {
            let options = [None].into_iter().chain((0..=Height::MAX.steps()).map(|steps| Some(Height::clamped(steps))));
            ComboBox::from_id_salt("ground")
                .selected_text(name(base))
                .truncate()
                .show_ui(ui, |ui| options.for_each(|option| _ = ui.selectable_value(&mut base, option, name(option))))
                .response
        })
        .on_hover_text("The height that the ground under it is levelled to, with a walkable margin");
        if base != copy.placement.base {
            self.adjust("Change the ground height", |world| {
                buildings::change(world, copy, |placement| placement.base = base)
            });
        }
    }

    fn roof_property(&mut self, ui: &mut Ui, copy: &Located) {
        let (catalog, mut roof) = (self.editor.world().catalog().clone(), copy.prefab.roof.clone());
        let name = |roof: &Option<Key>| {
            roof.as_ref().map_or("Default", |key| &catalog.tile(catalog.tile_id(key.as_str())).name).to_owned()
        };
        property(ui, "Roof", |ui| {
            let options = [None]
                .into_iter()
                .chain(catalog.tiles().filter(|(_, tile)| tile.rim.is_some()).map(|(_, tile)| Some(tile.key.clone())));
            ComboBox::from_id_salt("roof")
                .selected_text(name(&roof))
                .truncate()
                .show_ui(ui, |ui| {
                    options.for_each(|option| _ = ui.selectable_value(&mut roof, option.clone(), name(&option)))
                })
                .response
        })
        .on_hover_text("What its rooms are roofed with");
        if roof != copy.prefab.roof {
            self.change_prefab("Change the roof", copy, |prefab| prefab.roof = roof);
        }
    }

    fn inspect_entity(&self, ui: &mut Ui, placed: &PlacedEntity) {
        let (world, entity) = (self.editor.world(), &placed.entity);
        let entity_type = world.catalog().entity_type(entity.type_key.as_str());
        title(ui, "Entity");
        fact(ui, "Type", entity_type.map_or(entity.type_key.as_str(), |entity_type| &entity_type.name));
        if !entity.name.is_empty() {
            fact(ui, "Name", &entity.name);
        }
        fact(ui, "Starts at", world.size().wrap(entity.at));
        fact(ui, "Floor", placed.floor);
        let properties: std::collections::BTreeMap<_, _> =
            entity_type.iter().flat_map(|entity_type| &entity_type.properties).chain(&entity.properties).collect();
        for (name, value) in properties {
            let text = match value {
                Value::Bool(value) => value.to_string(),
                Value::Number(value) => value.to_string(),
                Value::Text(text) | Value::Choice(text) => text.clone(),
                Value::Colour(colour) => colour.to_string(),
                Value::Link(_, id) => id.to_string(),
                Value::Route(stops) => widgets::counted(stops.len(), "stop"),
            };
            fact(ui, &widgets::capitalised(name), text);
        }
    }
}
