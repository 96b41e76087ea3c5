//! A POI or a building: what belongs to this copy, and what to every copy of its prefab.

use std::collections::BTreeMap;

use egui::Ui;
use lucide_icons::Icon;

use super::rows::{pair, selection_buttons, title};
use crate::edit::{self, Located, buildings, pois};
use crate::ui::actions::Action;
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::theme;
use crate::ui::widgets::{self, fact, fields, property};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_text_button;
use crate::world::{CHUNK, Height, Orientation, Placement, Prefab, TileRect};

fn change_prefab(workspace: &mut Workspace, label: &str, copy: &Located, change: impl FnOnce(&mut Prefab)) {
    workspace.adjust(label, |world| {
        edit::change_prefab(world, copy.placement.prefab, |prefab| {
            change(prefab);
            Ok(())
        })
    });
}

fn change_copy(workspace: &mut Workspace, label: &str, copy: &Located, change: impl FnOnce(&mut Placement)) {
    workspace.adjust(label, |world| buildings::change(world, copy, change));
}

pub(super) fn inspect_copy(ui: &mut Ui, workspace: &mut Workspace, copy: &Located, is_open: bool) {
    let kind = if copy.is_poi() {
        "POI"
    } else if copy.is_alone() {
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
    prefab_section(ui, workspace, copy, is_open);
    if copy.is_alone() {
        return widgets::advice(ui, "Paint the tile Sky round its lowest deck. When it lands, the ground shows there.");
    }
    if !copy.is_poi() {
        widgets::section(ui, "This copy");
        let mut name = copy.placement.name.clone().unwrap_or_default();
        let field = property(ui, "Own name", |ui| ui.add(widgets::text_field(&mut name).hint_text(&copy.prefab.name)));
        if field.on_hover_text("Replaces the prefab's name for this copy").changed() {
            change_copy(workspace, "Name a copy", copy, |placement| {
                placement.name = Some(name).filter(|name| !name.is_empty())
            });
        }
    }
    placement_section(ui, workspace, copy, is_open);
}

fn prefab_section(ui: &mut Ui, workspace: &mut Workspace, copy: &Located, is_open: bool) {
    let catalog = workspace.editor.world().catalog().clone();
    let copies = workspace.instances_of(copy.placement.prefab);
    if !copy.is_poi() {
        widgets::section(ui, &if copies > 1 { format!("Prefab, shared by {copies} copies") } else { "Prefab".into() });
    }
    let mut name = copy.prefab.name.clone();
    let mut roof = copy.prefab.roof.clone();
    let mut tags = copy.prefab.tags.join(", ");
    if property(ui, "Name", |ui| ui.add(widgets::text_field(&mut name))).changed() {
        change_prefab(workspace, if copy.is_poi() { "Rename POI" } else { "Rename building" }, copy, |prefab| {
            prefab.name = name
        });
    }
    if !copy.is_poi()
        && property(ui, "Tags", |ui| fields::settled_text(ui, "Tags", &mut tags, "None"))
            .on_hover_text("Words to find it by in the Library, with commas between")
            .changed()
    {
        let tags = tags.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(str::to_owned).collect();
        change_prefab(workspace, "Change tags", copy, |prefab| prefab.tags = tags);
    }
    let field = property(ui, "Roof", |ui| {
        fields::optional_tile(ui, ("Roof", "Default"), &catalog, &mut roof, |tile| tile.rim.is_some())
    });
    if field.on_hover_text("What its rooms are roofed with").changed() {
        change_prefab(workspace, "Change the roof", copy, |prefab| prefab.roof = roof);
    }
    let floor = copy.local_floor(workspace.editor.floor).filter(|_| is_open && !workspace.editor.from_above);
    if let Some((&floor, storey)) = floor.and_then(|floor| copy.prefab.content.floors.get_key_value(&floor)) {
        let mut name = storey.name.clone();
        if property(ui, "Floor name", |ui| ui.add(widgets::text_field(&mut name).hint_text(format!("Floor {floor}"))))
            .changed()
        {
            change_prefab(workspace, "Name a floor", copy, |prefab| {
                prefab.content.floors.entry(floor).or_default().name = name
            });
        }
    }
    for (name, mut value) in copy.prefab.properties.clone() {
        let remove = format!("Remove {name}");
        let control = |ui: &mut Ui| fields::value(ui, &name, &mut value, &BTreeMap::new());
        match fields::with_button(ui, &widgets::capitalised(&name), Some((Icon::X, &remove)), control) {
            (_, true) => workspace.open_dialog(UsesPrompt::delete(
                workspace.editor.world(),
                edit::uses::Subject::PrefabProperty(copy.placement.prefab, name.clone()),
                &name,
            )),
            (field, _) if field.changed() => change_prefab(workspace, &format!("Set {name}"), copy, |prefab| {
                _ = prefab.properties.insert(name.clone(), value)
            }),
            _ => {}
        }
    }
    if let Some((name, value)) = fields::new_property(ui, false) {
        change_prefab(workspace, "Add a property", copy, |prefab| _ = prefab.properties.entry(name).or_insert(value));
    }
    if copies > 1 {
        action_text_button(ui, workspace, Action::MakeUnique);
    }
}

fn placement_section(ui: &mut Ui, workspace: &mut Workspace, copy: &Located, is_open: bool) {
    let world = workspace.editor.world().clone();
    let at = world.size().wrap(copy.rect.min);
    let size = copy.rect.size();
    if is_open {
        fact(ui, "Position", at);
    } else if let Some(at) = pair(ui, "Position", ["X", "Y"], at.into(), if copy.is_poi() { CHUNK } else { 1 }) {
        let outcome = workspace.editor.move_copy(copy, TileRect::new(at.into(), size));
        workspace.notices.report(outcome);
    }
    if !copy.is_poi() {
        fact(ui, "Size", size);
    } else if let Some((width, height)) = pair(ui, "Size", ["Width", "Height"], size.into(), CHUNK) {
        let outcome = workspace
            .editor
            .resize_poi(copy, TileRect::new(copy.rect.min, (width.max(CHUNK), height.max(CHUNK)).into()));
        workspace.notices.report(outcome);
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
    let mut base = copy.placement.base;
    let unlevelled = if copy.path.len() > 1 { "As its parent" } else { "Not levelled" };
    let heights = (0..=Height::MAX.steps()).map(|steps| (Some(Height::clamped(steps)), format!("Level at {steps}")));
    let field = property(ui, "Ground", |ui| {
        fields::choice(ui, "Ground", &mut base, [(None, unlevelled.into())].into_iter().chain(heights))
    });
    if field.on_hover_text("The height that the ground under it is levelled to, with a walkable margin").changed() {
        change_copy(workspace, "Change the ground height", copy, |placement| placement.base = base);
    }
    if let Some((id, poi)) = world.pois().find(|&(id, _)| id == copy.id()) {
        let mut is_dynamic = poi.dynamic;
        let tooltip = "A dynamic POI is exported for the game to spawn, and is not in the world until then";
        if property(ui, "Dynamic", |ui| ui.checkbox(&mut is_dynamic, "")).on_hover_text(tooltip).changed() {
            workspace.adjust("Change how a POI loads", |world| pois::change(world, id, |poi| poi.dynamic = is_dynamic));
        }
        return fact(ui, "Buildings", copy.prefab.content.placements().count());
    }
    let values: BTreeMap<_, _> = copy.prefab.properties.iter().chain(&copy.placement.properties).collect();
    for (name, value) in values {
        let mut value = value.clone();
        let reset = format!("Use the prefab's {name}");
        let button = copy.placement.properties.contains_key(name).then_some((Icon::RotateCcw, reset.as_str()));
        let control = |ui: &mut Ui| fields::value(ui, name, &mut value, &BTreeMap::new());
        match fields::with_button(ui, &format!("Own {name}"), button, control) {
            (_, true) => change_copy(workspace, &reset, copy, |placement| _ = placement.properties.remove(name)),
            (field, _) if field.changed() => change_copy(workspace, &format!("Override {name}"), copy, |placement| {
                _ = placement.properties.insert(name.clone(), value)
            }),
            _ => {}
        }
    }
    ui.add_space(theme::GAP / 2.0);
}
