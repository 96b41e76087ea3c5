//! The editor of custom properties, which tiles, layers, prefabs, entities and entity types all use.

use std::collections::BTreeMap;

use egui::{Align, Layout, Popup, Response, Ui, vec2};
use lucide_icons::Icon;

use super::parts;
use super::values::{blanks, control, type_name};
use crate::edit::primitives::properties::{converted, is_like};
use crate::ui::theme;
use crate::world::Value;

/// Points for the button at the end of a row.
const BUTTON_ROOM: f32 = theme::ROW + 4.0;
/// Points for the button beside the name of a new property.
const ADD_ROOM: f32 = 72.0;

/// Where a property's value comes from, which decides what can be done to it.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// It is defined here, so it can be renamed, retyped and removed.
    Own,
    /// It is the value of a type or a prefab.
    Inherited,
    /// It replaces the value of a type or a prefab, and can be reset.
    Overridden,
}

pub struct Row<'a> {
    pub name: &'a str,
    pub label: String,
    pub value: &'a Value,
    pub standing: Standing,
    /// What a choice can be.
    pub options: &'a [String],
}

impl<'a> Row<'a> {
    pub fn own((name, value): (&'a String, &'a Value)) -> Self {
        Self { name, label: name.clone(), value, standing: Standing::Own, options: &[] }
    }
}

/// What the user did to a property.
pub struct Edit {
    pub name: String,
    pub change: Change,
}

pub enum Change {
    Add(Value),
    Set(Value),
    /// With its value in the new type.
    Retype(Value),
    /// With the new name. It is none for [`Holder::has_uses`], where the caller asks for it.
    Rename(Option<String>),
    Remove,
    Reset,
}

impl Edit {
    /// Its name in History. It names no value, because a drag keeps its label.
    pub fn in_words(&self, owner: &str) -> String {
        let name = &self.name;
        match &self.change {
            Change::Add(_) => format!("Add the property {name} to {owner}"),
            Change::Set(_) => format!("Set {name} of {owner}"),
            Change::Retype(value) => format!("Change {name} of {owner} to {}", type_name(value).to_lowercase()),
            Change::Rename(to) => format!("Rename {name} of {owner} to {}", to.as_deref().unwrap_or_default()),
            Change::Remove => format!("Remove the property {name} from {owner}"),
            Change::Reset => format!("Reset {name} of {owner}"),
        }
    }

    /// Makes the change to one owner's properties. Retyping converts that owner's own value.
    pub fn apply(&self, properties: &mut BTreeMap<String, Value>) {
        let old = properties.remove(&self.name);
        let new = match &self.change {
            Change::Add(value) => Some((&self.name, old.unwrap_or_else(|| value.clone()))),
            Change::Set(value) => Some((&self.name, value.clone())),
            Change::Retype(value) => {
                Some((&self.name, old.and_then(|old| converted(&old, value)).unwrap_or_else(|| value.clone())))
            }
            Change::Rename(to) => old.map(|old| (to.as_ref().unwrap_or(&self.name), old)),
            Change::Remove | Change::Reset => None,
        };
        properties.extend(new.map(|(name, value)| (name.clone(), value)));
    }
}

/// What sort of thing holds the properties.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    /// A tile or a layer.
    Plain,
    Prefab,
    Entity,
    EntityType,
}

impl Holder {
    /// Whether other things give its properties values.
    fn has_uses(self) -> bool {
        matches!(self, Self::Prefab | Self::EntityType)
    }

    /// Links and routes start from an entity, and only a type has options to choose from.
    fn takes(self, value: &Value) -> bool {
        match value {
            Value::Link(..) | Value::Route(_) => matches!(self, Self::Entity | Self::EntityType),
            Value::Choice(_) => self == Self::EntityType,
            _ => true,
        }
    }
}

/// Draws the control of a link or a route, given its property's name and its index in a list.
pub type Pointing<'a> = &'a mut dyn FnMut(&mut Ui, &str, Option<usize>, &Value) -> Response;

pub struct PropertyEditor<'a> {
    holder: Holder,
    /// The names that a new or renamed property cannot have.
    taken: Vec<&'a str>,
    pointing: Option<Pointing<'a>>,
    /// What the user did in this frame.
    pub edit: Option<Edit>,
}

/// A label, a control, and a button in a column of its own. Returns the control's response and the button's.
fn line(
    ui: &mut Ui,
    label: &str,
    button: Option<(Icon, String)>,
    control: impl FnOnce(&mut Ui) -> Response,
) -> (Response, Option<Response>) {
    let mut pressed = None;
    let field = parts::property(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let room = (ui.available_width() - BUTTON_ROOM).max(30.0);
        let column = ui.allocate_ui_with_layout(vec2(room, theme::ROW), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(room);
            ui.spacing_mut().text_edit_width = room;
            ui.spacing_mut().combo_width = room;
            control(ui)
        });
        pressed = button.map(|(icon, name)| parts::icon_button(ui, icon, &name, "", false));
        column.inner
    });
    (field, pressed)
}

/// The items of a menu of types. Returns the empty value of the one that was clicked.
fn type_items(ui: &mut Ui, types: impl Iterator<Item = Value>) -> Option<Value> {
    types.filter(|value| ui.button(type_name(value)).clicked()).last()
}

/// The part of a menu that gives a value another type.
fn retype_items(ui: &mut Ui, value: &Value, types: impl Iterator<Item = Value>) -> Option<Value> {
    ui.separator();
    ui.weak(format!("Change from {} to", type_name(value).to_lowercase()));
    let blank = type_items(ui, types.filter(|other| !is_like(other, value)))?;
    Some(converted(value, &blank).unwrap_or(blank))
}

fn menu_item(ui: &mut Ui, icon: Icon, name: &str) -> bool {
    ui.button((parts::icon_text(icon), name)).accessible_name(name).clicked()
}

impl<'a> PropertyEditor<'a> {
    pub fn new(holder: Holder, taken: impl IntoIterator<Item = &'a String>) -> Self {
        Self { holder, taken: taken.into_iter().map(String::as_str).collect(), pointing: None, edit: None }
    }

    /// Lets links and routes be set on the canvas.
    pub fn pointing(self, pointing: Pointing<'a>) -> Self {
        Self { pointing: Some(pointing), ..self }
    }

    fn report(&mut self, name: &str, change: Change) {
        self.edit = Some(Edit { name: name.into(), change });
    }

    fn types(&self) -> impl Iterator<Item = Value> + use<> {
        let holder = self.holder;
        blanks().into_iter().filter(move |value| holder.takes(value))
    }

    /// What an item of a list can be. It can be a choice where the property has options.
    fn item_types(&self, row: &Row) -> impl Iterator<Item = Value> + use<> {
        let plain = self.types().filter(|value| !matches!(value, Value::List(_) | Value::Route(_) | Value::Choice(_)));
        plain.chain(row.options.first().cloned().map(Value::Choice))
    }

    fn control(&mut self, ui: &mut Ui, row: &Row, index: Option<usize>, value: &mut Value) -> Response {
        match (&mut self.pointing, &*value) {
            (Some(pointing), Value::Link(..) | Value::Route(_)) => pointing(ui, row.name, index, value),
            _ => control(ui, row.name, value, row.options),
        }
    }

    /// One property, and under it the items of a list.
    pub fn row(&mut self, ui: &mut Ui, row: &Row) {
        ui.push_id(row.name, |ui| {
            let mut value = row.value.clone();
            let renaming = ui.make_persistent_id("renaming");
            if let Some(typed) = ui.data(|data| data.get_temp(renaming)) {
                self.rename_line(ui, row, renaming, typed);
            } else {
                let button = match row.standing {
                    Standing::Own => Some((Icon::Ellipsis, format!("Rename, retype or remove {}", row.name))),
                    Standing::Overridden => Some((Icon::RotateCcw, format!("Reset {}", row.name))),
                    Standing::Inherited => None,
                };
                let (_, button) = line(ui, &row.label, button, |ui| match &mut value {
                    Value::List(items) => self.list_heading(ui, row, items),
                    single => self.control(ui, row, None, single),
                });
                match button {
                    Some(button) if row.standing == Standing::Own => self.menu(&button, row, renaming),
                    Some(button) if button.clicked() => self.report(row.name, Change::Reset),
                    _ => {}
                }
            }
            if let Value::List(items) = &mut value {
                self.items(ui, row, items);
            }
            if value != *row.value {
                self.report(row.name, Change::Set(value));
            }
        });
    }

    fn menu(&mut self, button: &Response, row: &Row, renaming: egui::Id) {
        Popup::menu(button).show(|ui| {
            if menu_item(ui, Icon::Pencil, "Rename property") {
                if self.holder.has_uses() {
                    self.report(row.name, Change::Rename(None));
                } else {
                    ui.data_mut(|data| _ = data.insert_temp(renaming, (row.name.to_owned(), false)));
                }
            }
            if menu_item(ui, Icon::Trash2, "Remove property") {
                self.report(row.name, Change::Remove);
            }
            if let Some(value) = retype_items(ui, row.value, self.types()) {
                self.report(row.name, Change::Retype(value));
            }
        });
    }

    /// The field that stands in for a row while it is renamed. `has_begun` is whether it has taken the keys yet.
    fn rename_line(&mut self, ui: &mut Ui, row: &Row, id: egui::Id, (mut typed, has_begun): (String, bool)) {
        let field = parts::property(ui, "New name", |ui| ui.add(parts::text_field(&mut typed).id(id.with("field"))));
        if !has_begun {
            field.request_focus();
        }
        let name = typed.trim().to_owned();
        let is_taken = name != row.name && self.taken.contains(&name.as_str());
        if is_taken {
            ui.colored_label(theme::WARNING, "Another property has that name");
        }
        if !has_begun || field.has_focus() {
            return ui.data_mut(|data| _ = data.insert_temp(id, (typed, true)));
        }
        ui.data_mut(|data| data.remove::<(String, bool)>(id));
        let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
        if !is_cancelled && !is_taken && !name.is_empty() && name != row.name {
            self.report(row.name, Change::Rename(Some(name)));
        }
    }

    /// The button that adds an item: one like the last, or for the first, one of a type from a menu.
    fn list_heading(&mut self, ui: &mut Ui, row: &Row, items: &mut Vec<Value>) -> Response {
        let name = format!("Add an item to {}", row.name);
        let button = parts::icon_button(ui, Icon::Plus, &name, "", false);
        let count = ui.weak(parts::counted(items.len(), "item"));
        let added = match items.last() {
            Some(last) if button.clicked() => {
                self.item_types(row).find(|blank| is_like(blank, last)).or(Some(last.clone()))
            }
            Some(_) => None,
            None => Popup::menu(&button).show(|ui| type_items(ui, self.item_types(row))).and_then(|menu| menu.inner),
        };
        items.extend(added);
        count
    }

    fn items(&mut self, ui: &mut Ui, row: &Row, items: &mut Vec<Value>) {
        let count = items.len();
        let mut swapped = None;
        let mut removed = None;
        for (index, item) in items.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                let name = format!("{} {}", row.name, index + 1);
                let button = Some((Icon::Ellipsis, format!("Move, retype or remove {name}")));
                let (_, button) =
                    line(ui, &format!("    {name}"), button, |ui| self.control(ui, row, Some(index), item));
                let Some(button) = button else { return };
                Popup::menu(&button).show(|ui| {
                    if index > 0 && menu_item(ui, Icon::ArrowUp, "Move up") {
                        swapped = Some(index - 1);
                    }
                    if index + 1 < count && menu_item(ui, Icon::ArrowDown, "Move down") {
                        swapped = Some(index);
                    }
                    if menu_item(ui, Icon::Trash2, "Remove item") {
                        removed = Some(index);
                    }
                    if let Some(value) = retype_items(ui, item, self.item_types(row)) {
                        let is_no_option = matches!(&value, Value::Choice(option) if !row.options.contains(option));
                        *item = if is_no_option { Value::Choice(row.options[0].clone()) } else { value };
                    }
                });
            });
        }
        swapped.into_iter().for_each(|first| items.swap(first, first + 1));
        removed.into_iter().for_each(|index| _ = items.remove(index));
    }

    /// A field for a new property's name, and a menu of types.
    pub fn new_row(&mut self, ui: &mut Ui) {
        let id = ui.make_persistent_id("new property");
        let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let mut chosen = None;
        ui.horizontal(|ui| {
            let field = parts::text_field(&mut name).hint_text("New property").id(id.with("field"));
            ui.add(field.desired_width(ui.available_width() - ADD_ROOM)).accessible_name("New property");
            let is_taken = self.taken.contains(&name.trim());
            ui.add_enabled_ui(!name.trim().is_empty() && !is_taken, |ui| {
                let menu = ui.menu_button("Add as…", |ui| chosen = type_items(ui, self.types()));
                let why_not =
                    if is_taken { "Another property has that name" } else { "Type the property's name first" };
                menu.response.on_hover_text("Choose its type").on_disabled_hover_text(why_not);
            });
        });
        if let Some(value) = chosen {
            self.report(std::mem::take(&mut name).trim(), Change::Add(value));
        }
        ui.data_mut(|data| _ = data.insert_temp(id, name));
    }

    /// Some rows and the field for another. Returns what the user did.
    pub fn show<'r>(mut self, ui: &mut Ui, rows: impl IntoIterator<Item = Row<'r>>) -> Option<Edit> {
        rows.into_iter().for_each(|row| self.row(ui, &row));
        self.new_row(ui);
        self.edit
    }
}

/// The properties that several owners all have with one type, as rows that show the first one's values.
pub fn shared_rows<'a>(all: &[&'a BTreeMap<String, Value>]) -> Vec<Row<'a>> {
    let row = |(name, value): (&'a String, &'a Value)| {
        let is_shared = all.iter().all(|other| other.get(name).is_some_and(|other| is_like(other, value)));
        let differs = is_shared && all.iter().any(|other| other[name] != *value);
        is_shared
            .then(|| Row { label: format!("{name}{}", if differs { " ≠" } else { "" }), ..Row::own((name, value)) })
    };
    all.first().into_iter().flat_map(|first| first.iter()).filter_map(row).collect()
}
