//! The properties of the selected entities: those of their types, and their own.

use egui::{Response, Ui};

use crate::edit::command::batch::Batch;
use crate::edit::command::changes::changed_entries;
use crate::edit::commands::EditEntity;
use crate::edit::editor::selection;
use crate::edit::primitives::entities::{self, EntityRef};
use crate::edit::tools::{LinkTool, RouteTool, SelectTool};
use crate::ui::theme;
use crate::ui::widgets;
use crate::ui::widgets::properties::{Change, Edit, Holder, PropertyEditor, Standing, shared_rows};
use crate::ui::workspace::{Workspace, navigation};
use crate::world::{PlacedEntity, Value};

pub(super) fn entity_properties(ui: &mut Ui, workspace: &mut Workspace, chosen: &[PlacedEntity]) {
    let catalog = workspace.editor.world().catalog().clone();
    let type_of = |placed: &PlacedEntity| catalog.entity_type(placed.entity.type_key.as_str());
    let all = Vec::from_iter(chosen.iter().map(|placed| placed.entity.values(&catalog)));
    let mut rows = shared_rows(&Vec::from_iter(&all));
    for row in &mut rows {
        row.label = widgets::capitalised(&row.label);
        if chosen.iter().filter_map(type_of).any(|known| known.properties.contains_key(row.name)) {
            let is_set = chosen.iter().any(|placed| placed.entity.properties.contains_key(row.name));
            row.standing = if is_set { Standing::Overridden } else { Standing::Inherited };
            row.options = type_of(&chosen[0]).and_then(|known| known.choices.get(row.name)).map_or(&[], Vec::as_slice);
        }
    }
    rows.sort_by_key(|row| row.standing == Standing::Own);
    widgets::section(ui, "Properties");
    let mut pointing = |ui: &mut Ui, name: &str, item: Option<usize>, value: &Value| {
        pointing_button(ui, workspace, &chosen[0], (name, item), value)
    };
    let editor = PropertyEditor::new(Holder::Entity, all.iter().flat_map(|values| values.keys()));
    let Some(edit) = editor.pointing(&mut pointing).show(ui, rows) else { return };
    let owner = selection::entity_label(&workspace.editor, "");
    workspace.adjust(
        &edit.in_words(owner.trim_start()),
        chosen.iter().map(|placed| command(placed, &edit)).collect::<Batch>(),
    );
}

fn command(placed: &PlacedEntity, edit: &Edit) -> EditEntity {
    let entity = &EntityRef::of(placed);
    if let Change::Set(value) = &edit.change {
        return EditEntity::set(entity, &edit.name, value.clone());
    }
    let old = &placed.entity.properties;
    let mut new = old.clone();
    edit.apply(&mut new);
    let reset = old.keys().filter(|name| !new.contains_key(*name)).cloned().collect();
    EditEntity { entity: entity.into(), own: changed_entries(old, &new), reset, ..Default::default() }
}

/// The button that takes up the tool for a route or a link, which may be an item of a list.
fn pointing_button(
    ui: &mut Ui,
    workspace: &mut Workspace,
    first: &PlacedEntity,
    (name, item): (&str, Option<usize>),
    value: &Value,
) -> Response {
    let editor = &mut workspace.editor;
    let target = entities::follow(editor.world(), &first.path, value);
    let text = match (value, &target) {
        (Value::Route(stops), _) if stops.is_empty() => "Draw…".into(),
        (Value::Route(stops), _) => widgets::counted(stops.len(), "stop"),
        (_, Some(target)) => entities::name(editor.world(), &target.entity).to_owned(),
        _ => if *value == Value::NO_LINK { "Pick…" } else { "Broken link" }.into(),
    };
    let is_route = matches!(value, Value::Route(_));
    let link = editor.options::<LinkTool>();
    let (tool, is_set, tooltip) = if is_route {
        (RouteTool::ID, editor.options::<RouteTool>().property == name, "Add stops on the canvas")
    } else {
        let tooltip = "Pick an entity on the canvas or in the Outline. Right-click goes to it";
        (LinkTool::ID, link.property == name && link.item == item, tooltip)
    };
    let is_on = is_set && editor.tool() == tool;
    let button = egui::Button::new(text).selected(is_on).truncate();
    let button = ui.add_sized([ui.spacing().combo_width, theme::ROW], button).on_hover_text(tooltip);
    if button.clicked() {
        editor.options_mut::<RouteTool>().property = name.into();
        *editor.options_mut() = LinkTool { property: name.into(), item };
        editor.choose_tool(if is_on { SelectTool::ID } else { tool });
    } else if let Some(target) = target.filter(|_| button.secondary_clicked()) {
        selection::reveal_entity(editor, EntityRef::of(&target));
        navigation::zoom_to_selection(workspace);
    }
    button
}
