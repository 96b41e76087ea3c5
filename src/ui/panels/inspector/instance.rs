//! A POI or a building: what belongs to this instance, and what to every instance of its prefab.

use std::collections::BTreeMap;

use egui::Ui;

use super::rows::{pair, selection_buttons, swap_row, title};
use crate::edit::command::shape::Bounds;
use crate::edit::commands::{self, EditInstance, EditPrefab};
use crate::edit::editor::selection;
use crate::edit::primitives::locate::Located;
use crate::edit::primitives::uses::Subject;
use crate::ui::actions::Action;
use crate::ui::panels::prefab_choices::PrefabChoices;
use crate::ui::panels::properties;
use crate::ui::theme;
use crate::ui::tile_picker::TilePicker;
use crate::ui::widgets::properties::{Change, Holder, PropertyEditor, Row, Standing};
use crate::ui::widgets::{self, fact, fields, property};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_text_button;
use crate::world::{CHUNK, Height, Orientation, TileRect};

/// A command on an instance's prefab that so far changes nothing.
fn edit_prefab(instance: &Located) -> EditPrefab {
    EditPrefab { prefab: instance.placement.prefab.into(), ..Default::default() }
}

/// The same, on the instance alone.
fn edit_instance(instance: &Located) -> EditInstance {
    EditInstance { instance: instance.into(), ..Default::default() }
}

pub(super) fn inspect_instance(
    ui: &mut Ui,
    workspace: &mut Workspace,
    prefabs: &mut PrefabChoices,
    instance: &Located,
    is_open: bool,
) {
    let kind = if instance.is_poi() {
        "POI"
    } else if instance.is_alone() {
        "Vessel"
    } else {
        "Building"
    };
    title(ui, &if is_open { format!("{kind}, open for editing") } else { kind.into() });
    if !is_open {
        ui.horizontal(|ui| {
            if ui.button("Open").on_hover_text(Action::OpenSelection.tooltip(ui.ctx())).clicked() {
                workspace.requests.actions.push(Action::OpenSelection);
            }
            selection_buttons(ui, workspace, &[Action::Delete]);
        });
    } else if ui.button("Done").on_hover_text("Go back out").clicked() {
        workspace.editor.close();
    }
    prefab_section(ui, workspace, instance, is_open);
    if instance.is_alone() {
        return widgets::advice(ui, "Paint the tile Sky round its lowest deck. When it lands, the ground shows there.");
    }
    if !instance.is_poi() {
        widgets::section(ui, "This instance");
        if !is_open {
            swap_row(ui, workspace, prefabs, std::slice::from_ref(instance));
        }
        let mut name = instance.placement.name.clone().unwrap_or_default();
        let field =
            property(ui, "Own name", |ui| ui.add(widgets::text_field(&mut name).hint_text(&instance.prefab.name)));
        if field.on_hover_text("Replaces the prefab's name for this instance").changed() {
            workspace.adjust("Name an instance", commands::Rename { what: instance.into(), to: name });
        }
    }
    placement_section(ui, workspace, instance, is_open);
}

fn prefab_section(ui: &mut Ui, workspace: &mut Workspace, instance: &Located, is_open: bool) {
    let catalog = workspace.editor.world().catalog().clone();
    let instances = workspace.instances_of(instance.placement.prefab);
    if !instance.is_poi() {
        widgets::section(
            ui,
            &if instances > 1 { format!("Prefab, shared by {instances} instances") } else { "Prefab".into() },
        );
    }
    let mut name = instance.prefab.name.clone();
    let mut roof = instance.prefab.roof.clone();
    let mut tags = instance.prefab.tags.join(", ");
    if property(ui, "Name", |ui| ui.add(widgets::text_field(&mut name))).changed() {
        let label = if instance.is_poi() { "Rename POI" } else { "Rename building" };
        workspace.adjust(label, EditPrefab { name: Some(name), ..edit_prefab(instance) });
    }
    if !instance.is_poi()
        && property(ui, "Tags", |ui| fields::settled_text(ui, "Tags", &mut tags, "None"))
            .on_hover_text("Words to find it by in the Library, with commas between")
            .changed()
    {
        let tags = tags.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(str::to_owned).collect();
        workspace.adjust("Change tags", EditPrefab { tags: Some(tags), ..edit_prefab(instance) });
    }
    // Vents and the like are on the roof layer too, but the room would show round them.
    let roof_layer = &catalog.layers()[catalog.roof_layer()].id;
    let roofing = catalog.tiles().filter(|&(id, tile)| {
        let mut fills_a_cell = || tile.size.is_none() && workspace.graphics.is_opaque(id);
        tile.rim.is_some() || tile.layer == *roof_layer && (tile.has_rim() || fills_a_cell())
    });
    let roofing: Vec<_> = roofing.map(|(_, tile)| &tile.key).collect();
    let field = property(ui, "Roof", |ui| {
        let mut picker = TilePicker { catalog: &catalog, graphics: &mut workspace.graphics };
        picker.optional_tile(ui, ("Roof", "Default"), &mut roof, |tile| roofing.contains(&&tile.key))
    });
    if field.on_hover_text("What its rooms are roofed with: any opaque tile whose layer is the roof").changed() {
        workspace.adjust("Change the roof", EditPrefab { roof: Some(roof), ..edit_prefab(instance) });
    }
    let floor = instance.local_floor(workspace.editor.floor).filter(|_| is_open && !workspace.editor.from_above);
    if let Some((&floor, storey)) = floor.and_then(|floor| instance.prefab.content.floors.get_key_value(&floor)) {
        let mut name = storey.name.clone();
        if property(ui, "Floor name", |ui| ui.add(widgets::text_field(&mut name).hint_text(format!("Floor {floor}"))))
            .changed()
        {
            workspace.adjust("Name a floor", commands::NameFloor(name));
        }
    }
    let own = &instance.prefab.properties;
    let rows = own.iter().map(|(name, value)| Row { label: widgets::capitalised(name), ..Row::own((name, value)) });
    if let Some(edit) = PropertyEditor::new(Holder::Prefab, own.keys()).show(ui, rows) {
        let name = edit.name.clone();
        let subject = Subject::PrefabProperty(instance.placement.prefab, name.clone());
        properties::change_with_uses(workspace, (subject, &instance.prefab.name), edit, |value| {
            EditPrefab { properties: [(name, value)].into(), ..edit_prefab(instance) }.into()
        });
    }
    if instances > 1 {
        action_text_button(ui, workspace, Action::MakeUnique);
    }
}

/// Gives the height that was chosen, if one was.
pub(super) fn ground_row(ui: &mut Ui, label: &str, instance: &Located) -> Option<Option<Height>> {
    let mut base = instance.placement.base;
    let unlevelled = if instance.path.len() > 1 { "As its parent" } else { "Not levelled" };
    let heights = (0..=Height::MAX.steps()).map(|steps| (Some(Height::clamped(steps)), format!("Level at {steps}")));
    let field = property(ui, label, |ui| {
        fields::choice(ui, "Ground", &mut base, [(None, unlevelled.into())].into_iter().chain(heights))
    });
    let field = field.on_hover_text("The height that the ground under it is levelled to, with a walkable margin");
    field.changed().then_some(base)
}

fn placement_section(ui: &mut Ui, workspace: &mut Workspace, instance: &Located, is_open: bool) {
    let world = workspace.editor.world().clone();
    let at = world.size().wrap(instance.rect.min);
    let size = instance.rect.size();
    if is_open {
        fact(ui, "Position", at);
    } else if let Some(at) = pair(ui, "Position", ["X", "Y"], at.into(), if instance.is_poi() { CHUNK } else { 1 }) {
        let outcome = selection::move_instance(&mut workspace.editor, instance, at.into());
        workspace.notices.report(outcome);
    }
    if !instance.is_poi() {
        fact(ui, "Size", size);
    } else if let Some((width, height)) = pair(ui, "Size", ["Width", "Height"], size.into(), CHUNK) {
        let area = Bounds(TileRect::new(instance.rect.min, (width.max(CHUNK), height.max(CHUNK)).into()));
        let outcome = workspace
            .editor
            .run(&format!("Resize {}", instance.name()), commands::Resize { what: instance.into(), area });
        workspace.notices.report(outcome);
    }
    let orientation = instance.transform.orientation;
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
    if let Some(base) = ground_row(ui, "Ground", instance) {
        workspace.adjust("Change the ground height", EditInstance { ground: Some(base), ..edit_instance(instance) });
    }
    if let Some(poi) = world.poi(instance.id()) {
        let mut is_dynamic = poi.dynamic;
        let tooltip = "A dynamic POI is exported for the game to spawn, and is not in the world until then";
        if property(ui, "Dynamic", |ui| ui.checkbox(&mut is_dynamic, "")).on_hover_text(tooltip).changed() {
            workspace.adjust(
                "Change how a POI loads",
                EditInstance { dynamic: Some(is_dynamic), ..edit_instance(instance) },
            );
        }
        return fact(ui, "Buildings", instance.prefab.content.placements().count());
    }
    let values: BTreeMap<_, _> = instance.prefab.properties.iter().chain(&instance.placement.properties).collect();
    let mut editor = PropertyEditor::new(Holder::Prefab, []);
    for (name, value) in values {
        let is_overridden = instance.placement.properties.contains_key(name);
        let standing = if is_overridden { Standing::Overridden } else { Standing::Inherited };
        let row = Row { label: format!("Own {name}"), standing, ..Row::own((name, value)) };
        ui.push_id("own", |ui| editor.row(ui, &row));
    }
    if let Some(edit) = editor.edit {
        let label = edit.in_words(instance.name());
        let command = match edit.change {
            Change::Set(value) => EditInstance { properties: [(edit.name, value)].into(), ..edit_instance(instance) },
            _ => EditInstance { reset: vec![edit.name], ..edit_instance(instance) },
        };
        workspace.adjust(&label, command);
    }
    ui.add_space(theme::GAP / 2.0);
}
