//! Overmap objects with their routes, and the player during a playtest.

use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, vec2};
use lucide_icons::Icon;

use super::labels::Labels;
use super::outline::outline;
use crate::edit::tools::ObjectTool;
use crate::runtime::Sky;
use crate::ui::theme;
use crate::ui::workspace::Workspace;
use crate::world::{OvermapObject, SkyPoint};

fn draw_route(
    painter: &Painter,
    workspace: &Workspace,
    labels: &mut Labels,
    object: &OvermapObject,
    is_selected: bool,
) {
    let size = workspace.editor.world().size();
    let scale = workspace.canvas.camera.scale();
    let mut last = (object.at.position(), workspace.canvas.camera.nearest_on_screen(object.at.position()));
    let next = |stop: &SkyPoint| {
        let step = (size.point_delta(last.0, stop.position()) * scale).as_vec2();
        last = (stop.position(), last.1 + vec2(step.x, step.y));
        last.1
    };
    let points: Vec<_> = [&object.at].into_iter().chain(&object.route).chain([&object.at]).map(next).collect();
    painter.line(points.clone(), Stroke::new(3.5, Color32::from_black_alpha(90)));
    painter.line(points.clone(), Stroke::new(1.5, theme::SKY));
    for (number, (&at, stop)) in (1..).zip(points[1..].iter().zip(&object.route)).filter(|_| is_selected) {
        painter.circle(at, 5.0, theme::SKY, (1.0, theme::BACKDROP));
        if painter.clip_rect().contains(at) {
            let text = format!("Stop {number}  ·  {} m", stop.2);
            labels.add((at + vec2(8.0, -4.0), Align2::LEFT_BOTTOM), text, theme::SKY);
        }
    }
}

/// During a playtest, objects are drawn where the game has moved them.
pub(super) fn draw_objects(painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
    if workspace.editor.scope().is_some() {
        return;
    }
    let game = workspace.playtest.game.as_ref();
    let placed = Sky::new(workspace.editor.world());
    let selected = workspace.editor.selected_object().map(|(id, _)| id);
    let is_editing = workspace.editor.tool() == ObjectTool::ID;
    let sky = game.filter(|_| !is_editing && selected.is_none()).map_or(&placed, |game| game.session.sky());
    for (id, object, craft) in sky.iter() {
        let at = workspace.canvas.camera.nearest_on_screen(craft.position);
        let is_selected = Some(id) == selected;
        if is_selected || is_editing {
            draw_route(painter, workspace, labels, object, is_selected);
        }
        let square = Rect::from_center_size(
            at,
            egui::Vec2::splat((2.0 * object.reach() * workspace.canvas.camera.scale()) as f32),
        );
        outline(
            painter,
            square,
            if is_selected { 2.0 } else { 1.0 },
            theme::SKY.gamma_multiply(if is_selected || is_editing { 1.0 } else { 0.5 }),
        );
        painter.circle(at, 11.0, theme::SCRIM, (1.5, if is_selected { theme::ACCENT } else { theme::SKY }));
        painter.text(at, Align2::CENTER_CENTER, Icon::Ship.unicode(), theme::icon_font(13.0), theme::SKY);
        if painter.clip_rect().contains(at) && (is_selected || square.width() > 24.0) {
            let text = format!("{}  ·  {:.0} m  ·  z {}", object.name, craft.metres, sky.z_level(craft.metres));
            // Toward the middle, or the canvas's edge would push it over the marker.
            let (step, anchor) = if at.x < painter.clip_rect().center().x {
                (14.0, Align2::LEFT_CENTER)
            } else {
                (-14.0, Align2::RIGHT_CENTER)
            };
            labels.add((at + vec2(step, 0.0), anchor), text, theme::SKY);
        }
    }
    if let Some((position, _)) = game.and_then(|game| game.session.whereabouts(game.player).ok()) {
        painter.add(Shape::circle_filled(workspace.canvas.camera.nearest_on_screen(position), 7.0, theme::BACKDROP));
        painter.add(Shape::circle_filled(workspace.canvas.camera.nearest_on_screen(position), 5.0, theme::TEXT_STRONG));
    }
}
