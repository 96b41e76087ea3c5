//! The outlines of districts, their locked lots, and the handles of the selected one.

use egui::{Align2, Color32, Mesh, Painter, Pos2, vec2};

use super::input::REACH;
use super::labels::Labels;
use super::polygon;
use crate::edit::editor::polygons;
use crate::edit::primitives::districts;
use crate::edit::tools::DistrictTool;
use crate::ui::theme;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::camera::Camera;
use crate::world::{District, Parcel, TilePos, TileRect, Transform};

/// A name that is this many points from the handle of the skyline would hide it, and goes above it.
const LABEL_REACH: f32 = 60.0;

fn draw_locks(painter: &Painter, camera: &Camera, district: &District, transform: Transform) {
    let visible =
        transform.inverse().rect(camera.visible()).intersection(district.size.rect().grown(2 * District::MARGIN));
    if !district.blocks.any_in(visible, |&parcel| parcel == Parcel::Locked) {
        return;
    }
    let mut mesh = Mesh::default();
    for (y, runs) in district.blocks.runs() {
        for (x, length, _) in runs.into_iter().filter(|run| *run.2 == Parcel::Locked) {
            let run = transform.rect(TileRect::new(TilePos::new(x, y), (length, 1).into()));
            mesh.add_colored_rect(camera.screen_rect(run), Color32::from_black_alpha(90));
        }
    }
    painter.add(mesh);
}

pub(super) fn draw_districts(painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
    let editor = &workspace.editor;
    let world = editor.world();
    let camera = &workspace.canvas.camera;
    let selected = editor.selected_district();
    if editor.tool() != DistrictTool::ID && selected.is_none() {
        return;
    }
    let (outline, centre) = DistrictTool::handles(editor, TilePos::under(camera.centre)).unwrap_or_default();
    let centre = centre.map(|centre| camera.to_screen(centre));
    for (id, found) in world.districts() {
        let (width, colour) = if Some(id) == selected { (2.0, theme::ACCENT) } else { (1.0, theme::TEXT) };
        let Some((rect, frame)) = districts::rect(world, found).zip(districts::frame(world, found.poi)) else {
            continue;
        };
        for lap in world.size().shifts(rect, camera.visible()) {
            let frame = frame.then(Transform::shifting(lap));
            draw_locks(painter, camera, found, districts::contents_frame(found, frame));
            let points =
                Vec::from_iter(districts::outline_in(found, frame).into_iter().map(|point| camera.to_screen(point)));
            polygon::outline(painter, &points, width, colour);
            let rect = camera.screen_rect(rect.moved(lap));
            // The corner of a slanting district's rectangle may be all that is in view.
            let middle = camera.to_world(rect.intersect(camera.rect).center());
            if crate::world::polygon::contains(&districts::outline_in(found, frame), middle) {
                let hides = |centre: &Pos2| centre.distance(rect.center()) < LABEL_REACH;
                let place = centre.filter(hides).map_or(rect.center(), |centre| centre - vec2(0.0, theme::ROW));
                labels.add_within(rect, (place, Align2::CENTER_CENTER), &found.name, colour);
            }
        }
    }
    for grip in polygons::grips(&outline, REACH / camera.scale()) {
        match grip.is_new {
            true => _ = painter.circle(camera.to_screen(grip.at), 3.0, theme::ACCENT, (1.0, theme::BACKDROP)),
            false => polygon::handle(painter, camera.to_screen(grip.at)),
        }
    }
    if let Some(centre) = centre {
        painter.circle(centre, 6.0, theme::TEXT_STRONG, (2.0, theme::ACCENT));
    }
}
