//! Passing pointer events to the current tool.

use egui::{CursorIcon, Event, PointerButton, Response, Ui};

use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::tool_info::ToolRole;
use crate::edit::editor::{annotations, hidden_paint, picking, polygons, road_points, selection};
use crate::edit::tools::{self, DistrictTool, EraserTool, NoteTool, PickerTool, SelectTool};
use crate::ui::actions::Action;
use crate::ui::widgets;
use crate::ui::workspace::action_buttons::action_item;
use crate::ui::workspace::camera::Camera;
use crate::ui::workspace::{PanelEvent, Workspace};

/// Points within which the pointer catches an edge or a flight point.
pub(super) const REACH: f64 = 8.0;

fn pointer_at(camera: &Camera, at: egui::Pos2, held: egui::Modifiers) -> Pointer {
    Pointer { at: camera.to_world(at), reach: REACH / camera.scale(), shift: held.shift, ctrl: held.command }
}

/// Hands the tool every pointer event in order, so that a quick stroke in a slow frame keeps its shape.
pub fn use_tool(ui: &Ui, workspace: &mut Workspace, response: &Response, is_panning: bool) {
    let (events, held, latest) = ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
    let is_on_canvas = |at: egui::Pos2| {
        response.rect.shrink(3.0).contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
    };
    report_hidden_paint(workspace);
    // The click that dismisses a menu must not also paint.
    let is_free = !is_panning && !ui.ctx().any_popup_open();
    for event in events {
        let outcome = match event {
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if is_free && is_on_canvas(pos) && !workspace.editor.is_dragging() =>
            {
                let pointer = pointer_at(&workspace.canvas.camera, pos, modifiers);
                workspace.notices.dismiss();
                let editor = &mut workspace.editor;
                match (button, editor.tool()) {
                    (PointerButton::Secondary, tool) if tool.role == ToolRole::EditsPoints => {
                        editor.right_click(pointer)
                    }
                    (PointerButton::Secondary, tool)
                        if tool.uses_cells() && workspace.preferences.right_click_erases =>
                    {
                        editor.press_with(EraserTool::ID, pointer)
                    }
                    (PointerButton::Secondary, tool) if tool.uses_cells() => editor.press_with(PickerTool::ID, pointer),
                    (PointerButton::Primary, _) if modifiers.alt => editor.press_with(PickerTool::ID, pointer),
                    (PointerButton::Primary, _) => editor.press(pointer),
                    _ => Ok(()),
                }
            }
            Event::PointerMoved(pos) if workspace.editor.is_dragging() => {
                workspace.editor.drag(pointer_at(&workspace.canvas.camera, pos, held))
            }
            Event::PointerButton { pos, button, pressed: false, modifiers }
                if workspace.editor.is_dragging() && button != PointerButton::Middle =>
            {
                workspace.editor.release(pointer_at(&workspace.canvas.camera, pos, modifiers))
            }
            _ => Ok(()),
        };
        workspace.notices.report(outcome);
    }
    if !workspace.editor.notes.is_empty() {
        workspace.notices.warn(std::mem::take(&mut workspace.editor.notes).join(". "));
    }
    if !hidden_paint::waiting_chunks(&workspace.editor).is_empty() {
        ui.ctx().request_repaint();
    }

    workspace.canvas.hovered = latest
        .filter(|_| response.hovered() || workspace.editor.is_dragging())
        .map(|at| pointer_at(&workspace.canvas.camera, at, held));
    if workspace.editor.tool().role == ToolRole::Other && !right_click_point(workspace, response) {
        canvas_context_menu(workspace, response);
    }
    let Some(pointer) = workspace.canvas.hovered else { return };
    if (response.double_clicked() || response.triple_clicked())
        && workspace.editor.tool() == SelectTool::ID
        && !is_panning
        && !held.any()
        && annotations::at(&workspace.editor, pointer).is_none()
        && picking::own_entity_at(&workspace.editor, pointer).is_none()
        && polygons::grip_at(&workspace.editor, pointer).is_none()
    {
        if picking::object_at(&workspace.editor, pointer).is_some() {
            workspace.requests.actions.push(Action::OpenSelection);
        } else {
            selection::open_at(&mut workspace.editor, pointer.tile());
            bring_scope_into_view(workspace);
        }
    }
    if !response.dragged_by(PointerButton::Middle) {
        ui.ctx().set_cursor_icon(cursor(workspace, pointer, is_panning));
    }
}

/// It runs in the frame after a stroke, when the renderer has composed the stroke's chunks.
fn report_hidden_paint(workspace: &mut Workspace) {
    workspace.graphics.follow(workspace.editor.world());
    let chunks = hidden_paint::waiting_chunks(&workspace.editor).into_iter();
    let composed = chunks.filter_map(|pos| workspace.graphics.renderer.fresh_chunk(pos)).collect();
    match hidden_paint::take(&mut workspace.editor, composed, |tile| workspace.graphics.is_opaque(tile)) {
        Some(hidden) if hidden.is_all => workspace.notices.warn(hidden.message),
        Some(hidden) => workspace.notices.announce(hidden.message),
        None => {}
    }
}

/// A right click deletes a point of a polygon or a road, in place of opening the menu. Says whether it did.
fn right_click_point(workspace: &mut Workspace, response: &Response) -> bool {
    let Some(pointer) = workspace.canvas.hovered.filter(|_| response.secondary_clicked()) else { return false };
    let editor = &mut workspace.editor;
    if editor.is_drawing() {
        editor.take_back_point();
        return true;
    }
    let is_selecting = editor.tool() == SelectTool::ID;
    let delete = || polygons::delete_point(editor, pointer).or_else(|| road_points::delete_point(editor, pointer));
    let deleted = is_selecting.then(delete).flatten().or_else(|| DistrictTool::delete_point(editor, pointer));
    deleted.map(|outcome| workspace.notices.report(outcome)).is_some()
}

fn canvas_context_menu(workspace: &mut Workspace, response: &Response) {
    if let Some(pointer) = workspace.canvas.hovered.filter(|_| response.secondary_clicked()) {
        selection::select_for_menu(&mut workspace.editor, pointer);
        response.ctx.data_mut(|data| data.insert_temp(response.id, pointer.at));
    }
    response.context_menu(|ui| {
        let point = ui.data(|data| data.get_temp(response.id)).unwrap_or(workspace.canvas.camera.centre);
        let mut item =
            |action: Action| ui.button((widgets::icon_text(action.entry().icon), action.entry().name)).clicked();
        if item(Action::FlyHere) {
            workspace.preview.go_over(point);
        }
        if item(Action::Playtest) {
            workspace.requests.tell_panels(PanelEvent::PlaytestFrom(point));
        }
        if item(Action::Use(NoteTool::ID)) {
            NoteTool::begin(&mut workspace.editor, crate::world::TilePos::under(point));
        }
        ui.separator();
        [
            Action::OpenSelection,
            Action::Cut,
            Action::Copy,
            Action::Paste,
            Action::Duplicate,
            Action::Rotate,
            Action::FindUses,
            Action::MakePrefab,
            Action::MakeUnique,
            Action::Delete,
        ]
        .into_iter()
        .for_each(|action| action_item(ui, workspace, action));
    });
}

/// Zooms to what has just been opened, if it is too small on screen to work in.
fn bring_scope_into_view(workspace: &mut Workspace) {
    let camera = &mut workspace.canvas.camera;
    let Some(scope) = workspace.editor.scope() else { return };
    if f64::from(scope.rect.size().longest_side()) * camera.scale() < f64::from(camera.rect.size().min_elem()) * 0.55 {
        camera.frame(
            scope.rect_near(workspace.editor.world(), crate::world::TilePos::under(camera.centre)).grown(2),
            0.9,
        );
    }
}

fn cursor(workspace: &Workspace, pointer: Pointer, is_panning: bool) -> CursorIcon {
    match (workspace.editor.tool() == SelectTool::ID, tools::select::handle_at(&workspace.editor, pointer)) {
        _ if is_panning => CursorIcon::Grab,
        (true, _) if let Some((_, corner)) = annotations::picture_corner_at(&workspace.editor, pointer) => {
            if corner.x == corner.y { CursorIcon::ResizeNwSe } else { CursorIcon::ResizeNeSw }
        }
        (true, Some(handle)) => match (handle.x, handle.y) {
            (0, _) => CursorIcon::ResizeVertical,
            (_, 0) => CursorIcon::ResizeHorizontal,
            (x, y) if x == y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        },
        (true, None) if polygons::grip_at(&workspace.editor, pointer).is_some() => CursorIcon::Move,
        (true, None) if road_points::grip_at(&workspace.editor, pointer).is_some() => CursorIcon::Move,
        (true, None) => CursorIcon::Default,
        _ => CursorIcon::Crosshair,
    }
}
