//! The measure tool's line.

use egui::{Align2, Color32, Painter, vec2};

use super::labels::Labels;
use super::polygon;
use crate::edit::tools::MeasureTool;
use crate::ui::theme;
use crate::ui::workspace::Workspace;

pub(super) fn draw_measure(painter: &Painter, workspace: &Workspace, labels: &mut Labels) {
    let tool = workspace.editor.options::<MeasureTool>();
    let camera = &workspace.canvas.camera;
    let Some(&last) = tool.points.last() else { return };
    let end = camera.nearest_on_screen(last);
    let lap = end - camera.to_screen(last);
    let points = Vec::from_iter(tool.points.iter().map(|&point| camera.to_screen(point) + lap));
    painter.line(points.clone(), (4.0, Color32::from_black_alpha(130)));
    painter.line(points.clone(), (2.0, theme::MEASURE));
    points.into_iter().for_each(|point| polygon::handle(painter, point));
    if let Some(reading) = tool.reading() {
        labels.add((end + vec2(12.0, -8.0), Align2::LEFT_BOTTOM), reading, theme::TEXT_STRONG);
    }
}
