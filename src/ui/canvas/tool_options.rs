//! The options of the current tool.

use egui::Ui;

use crate::edit::NewVessel;
use crate::edit::roads::RoadPlan;
use crate::edit::rooms::{Reach, RoomKind};
use crate::edit::{BuildingStamp, Editor, Ink, Tool};
use crate::scene::View;
use crate::ui::actions::Action;
use crate::ui::widgets::fields::{self, labelled_number};
use crate::ui::workspace::Workspace;
use crate::ui::workspace::action_buttons::action_button;
use crate::ui::workspace::vessels::vessels;
use crate::world::{DistrictPlan, DistrictStyle, Extent, Feature, SkyPoint, TileDef};

fn is_outer_wall(tile: &TileDef) -> bool {
    tile.facade.is_some() && tile.feature.is_none()
}

fn selecting(ui: &mut Ui, editor: &mut Editor) {
    let catalog = editor.world().catalog().clone();
    ui.weak("Selected tiles take");
    let extents = [(Extent::Layer, "One layer"), (Extent::Floor, "This floor"), (Extent::Stack, "All floors")];
    fields::choice(ui, "Extent", &mut editor.extent, extents)
        .on_hover_text("What is moved, copied or deleted with the selected tiles");
    if editor.extent == Extent::Layer {
        let layers = catalog.layers().iter().rev().map(|layer| (layer.id.clone(), &layer.name));
        fields::choice(ui, "Selected layer", &mut editor.extent_layer, layers);
    }
}

fn painting(ui: &mut Ui, editor: &mut Editor) {
    let catalog = editor.world().catalog().clone();
    let tool = editor.tool();
    if matches!(tool, Tool::Brush | Tool::Line | Tool::Eraser) {
        labelled_number(ui, "Size", &mut editor.brush_size, 1..=Editor::MAX_BRUSH, 0.1).on_hover_text("Cells across");
        ui.checkbox(&mut editor.is_brush_square, "Square").on_hover_text("Otherwise the brush is round");
    }
    if matches!(tool, Tool::Rectangle | Tool::Ellipse) {
        ui.checkbox(&mut editor.fills_shapes, "Filled")
            .on_hover_text("Otherwise only the outline is painted, as for walls");
    }
    if tool == Tool::Eraser && matches!(editor.ink(), Ink::Tile(_)) {
        let layers = catalog
            .layers()
            .iter()
            .enumerate()
            .rev()
            .map(|(index, layer)| (Some(index), format!("Only {}", layer.name)));
        fields::choice(
            ui,
            "Erased layers",
            &mut editor.erased_layer,
            [(None, "All layers".into())].into_iter().chain(layers),
        );
    }
    if tool.paints() {
        if tool != Tool::Fill {
            ui.checkbox(&mut editor.replaces, "Replace").on_hover_text("Paint only over what the stroke starts on");
        }
        let is_mixed = editor.mix.len() > 1 && matches!(editor.ink(), Ink::Tile(_));
        ui.weak(if is_mixed {
            format!("{} tiles at random", editor.mix.len())
        } else {
            editor.ink().name(editor.world())
        });
    }
}

fn room(ui: &mut Ui, editor: &mut Editor) {
    let catalog = editor.world().catalog().clone();
    let room = &mut editor.room;
    for kind in RoomKind::ALL {
        ui.selectable_value(&mut room.kind, kind, kind.name()).on_hover_text(match kind {
            RoomKind::Room => "Floor and walls. Below the street, it is a basement",
            RoomKind::Balcony => "Outdoor ground with a railing and a door. Over a room, it is a terrace",
            RoomKind::Atrium => "A hole to the floor below, with a railing round it",
            RoomKind::Setback => "Cuts this floor back, and walls what is left",
        });
    }
    let ground = &catalog.layers()[catalog.ground_layer()].id;
    if room.kind == RoomKind::Room {
        let is_wall = |tile: &TileDef| {
            let layer = catalog.layer_index(tile.layer.as_str()).map(|index| catalog.layers()[index].role);
            layer == Some(crate::world::Role::Wall) && !tile.low && tile.feature.is_none()
        };
        fields::tile(ui, "Walls", &catalog, &mut room.wall, is_wall).on_hover_text("Its walls");
        fields::tile(ui, "Flooring", &catalog, &mut room.flooring, |tile| tile.indoor).on_hover_text("Its floor");
    } else if room.kind == RoomKind::Balcony {
        let is_decking =
            |tile: &TileDef| tile.layer == *ground && !tile.indoor && !tile.solid && tile.feature != Some(Feature::Sky);
        fields::tile(ui, "Decking", &catalog, &mut room.decking, is_decking).on_hover_text("Its ground");
    }
}

fn building(ui: &mut Ui, editor: &mut Editor) {
    let catalog = editor.world().catalog().clone();
    if let BuildingStamp::Copy(prefab) = editor.stamp {
        ui.weak(editor.world().prefab(prefab).map(|prefab| prefab.name.clone()).unwrap_or_default());
        if ui.button("New building").on_hover_text("Drag out a new building instead of placing instances").clicked() {
            editor.stamp = BuildingStamp::New;
        }
        return;
    }
    let styles = DistrictStyle::ALL.map(|style| (Some(style), style.name()));
    fields::choice(ui, "Furnishing", &mut editor.furnishing, [(None, "Empty shell")].into_iter().chain(styles))
        .on_hover_text("With a style, it is designed with rooms, furniture and people");
    labelled_number(ui, "Storeys", &mut editor.shell_storeys, DistrictPlan::STOREYS, 0.1);
    if editor.furnishing.is_none() {
        fields::tile(ui, "Outer walls", &catalog, &mut editor.room.wall, is_outer_wall);
    }
}

fn road(ui: &mut Ui, road: &mut RoadPlan) {
    labelled_number(ui, "Width", &mut road.width, RoadPlan::WIDTHS, 0.1)
        .on_hover_text("Tiles of carriageway. An odd width from 5 up has a centre line");
    labelled_number(ui, "Pavement", &mut road.pavement, RoadPlan::PAVEMENTS, 0.05).on_hover_text("Tiles on each side");
    ui.checkbox(&mut road.markings, "Markings")
        .on_hover_text("Centre lines, and crossings and stop lines at junctions");
    ui.checkbox(&mut road.lamps, "Lamps").on_hover_text("Street lamps, where the pavement is at least 2 wide");
    ui.checkbox(&mut road.trees, "Trees").on_hover_text("Street trees, where the pavement is at least 2 wide");
    ui.checkbox(&mut road.grading, "Grade").on_hover_text("Levels the road across, and eases its slopes");
}

fn district(ui: &mut Ui, plan: &mut DistrictPlan) {
    fields::choice(ui, "Style", &mut plan.style, DistrictStyle::ALL.map(|style| (style, style.name())));
    labelled_number(ui, "Density", &mut plan.density, 0.0..=1.0, 0.005)
        .on_hover_text("How closely the buildings stand, or a park's trees");
    labelled_number(ui, "Storeys", &mut plan.storeys.0, DistrictPlan::STOREYS, 0.1);
    plan.storeys.1 = plan.storeys.1.max(plan.storeys.0);
    labelled_number(ui, "to", &mut plan.storeys.1, DistrictPlan::STOREYS, 0.1);
    plan.storeys.0 = plan.storeys.0.min(plan.storeys.1);
    labelled_number(ui, "Seed", &mut plan.seed, 0..=1 << 53, 0.2).on_hover_text("The same seed lays the same district");
}

pub(super) fn tool_options(ui: &mut Ui, workspace: &mut Workspace) {
    let editor = &mut workspace.editor;
    ui.spacing_mut().combo_width = 96.0;
    ui.spacing_mut().interact_size.x = 30.0;
    match editor.tool() {
        tool if tool.selects() => selecting(ui, editor),
        tool if tool.uses_cells() && tool != Tool::Picker => painting(ui, editor),
        Tool::Room => room(ui, editor),
        Tool::Building => building(ui, editor),
        Tool::Road => road(ui, &mut editor.road),
        Tool::Stairs | Tool::Lift => {
            ui.weak("Join");
            for (reach, name) in
                [(Reach::All, "Every floor"), (Reach::Up, "The floor above"), (Reach::Down, "The floor below")]
            {
                ui.selectable_value(&mut editor.reach, reach, name);
            }
        }
        Tool::District => {
            district(ui, &mut editor.district);
            action_button(ui, workspace, Action::Reroll);
        }
        Tool::Entity => {
            let catalog = editor.world().catalog().clone();
            ui.weak("Type");
            fields::choice(
                ui,
                "Entity type",
                &mut editor.entity_type,
                catalog.entity_types().map(|(key, known)| (Some(key.clone()), &known.name)),
            );
        }
        Tool::Stamp => [Action::Rotate, Action::FlipX, Action::FlipY, Action::KeepStamp]
            .into_iter()
            .for_each(|action| action_button(ui, workspace, action)),
        Tool::Path => {
            _ = labelled_number(ui, "New points at altitude", &mut editor.path_altitude, 0.0..=View::MAX_ALTITUDE, 0.05)
        }
        Tool::Object => {
            labelled_number(ui, "New ones at", &mut editor.object_metres, 0.0..=SkyPoint::MAX_METRES, 0.5)
                .on_hover_text("Metres above the ground");
            ui.weak("m, with");
            let instances = vessels(editor.world()).into_iter().map(|(id, name)| (NewVessel::Copy(id), name));
            let options = [(NewVessel::Airship, "A new airship".into()), (NewVessel::None, "No vessel".into())]
                .into_iter()
                .chain(instances);
            fields::choice(ui, "New vessel", &mut editor.new_vessel, options);
        }
        Tool::Route | Tool::Link => {
            ui.weak(format!("Setting {}", editor.property()));
            if ui.button("Done").clicked() {
                editor.choose_tool(Tool::Select);
            }
        }
        tool => _ = ui.weak(Action::Use(tool).entry().name),
    }
}
