//! The tools, their options, and the breadcrumb of what is open.

use egui::{ComboBox, DragValue, Ui};
use lucide_icons::Icon;

use crate::edit::{BuildingStamp, Editor, Ink, Tool};
use crate::scene::View;
use crate::ui::actions::Action;
use crate::ui::workspace::Workspace;
use crate::ui::{theme, widgets};

impl Workspace {
    pub(super) fn canvas_toolbar(&mut self, ui: &mut Ui) {
        widgets::toolbar(ui, |ui| {
            let painting =
                [Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Ellipse, Tool::Fill, Tool::Eraser, Tool::Picker];
            for tools in [&[Tool::Select][..], &painting, &[Tool::Poi, Tool::Building, Tool::Path]] {
                tools.iter().for_each(|&tool| self.action_button(ui, Action::Use(tool)));
                ui.add_space(theme::GAP);
            }
            [Action::ShowRoofs, Action::ShowGrid, Action::ZoomToSelection, Action::ZoomToWorld]
                .into_iter()
                .for_each(|action| self.action_button(ui, action));
        });
        // This row is always there and never wraps, so that the map does not shift under the pointer.
        egui::Frame::new().inner_margin(egui::Margin { left: 4, right: 4, top: 0, bottom: 4 }).show(ui, |ui| {
            let row = egui::ScrollArea::horizontal()
                .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
            row.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    self.breadcrumb(ui);
                    ui.add_space(2.0 * theme::GAP);
                    ui.spacing_mut().item_spacing.x = 6.0;
                    self.tool_options(ui);
                });
            });
        });
    }

    fn breadcrumb(&mut self, ui: &mut Ui) {
        let open = self.editor.breadcrumb();
        let crumbs =
            [("Whole world", &[][..])].into_iter().chain(open.iter().map(|copy| (copy.name(), &copy.path[..])));
        for (depth, (name, path)) in crumbs.enumerate() {
            if depth > 0 {
                ui.label(widgets::icon_text(Icon::ChevronRight).color(theme::TEXT_WEAK));
            }
            let is_current = depth == open.len();
            let text = egui::RichText::new(name).color(if is_current { theme::TEXT_STRONG } else { theme::ACCENT });
            let crumb = ui.add(egui::Button::new(text).frame_when_inactive(false));
            if crumb
                .on_hover_text(if is_current { "What the tools are editing" } else { "Go back out to this (Esc)" })
                .clicked()
            {
                self.editor.open(path);
            }
        }
    }

    fn tool_options(&mut self, ui: &mut Ui) {
        let (catalog, tool) = (self.editor.world().catalog().clone(), self.editor.tool());
        let editor = &mut self.editor;
        if matches!(tool, Tool::Brush | Tool::Line | Tool::Eraser) {
            let label = ui.weak("Size");
            ui.add(DragValue::new(&mut editor.brush_size).range(1..=Editor::MAX_BRUSH).speed(0.1))
                .labelled_by(label.id)
                .on_hover_text("Cells across ([ and ])");
            ui.checkbox(&mut editor.is_brush_square, "Square").on_hover_text("Otherwise the brush is round");
        }
        match (tool, editor.stamp) {
            (Tool::Rectangle | Tool::Ellipse, _) => {
                _ = ui
                    .checkbox(&mut editor.fills_shapes, "Filled")
                    .on_hover_text("Otherwise only the outline is painted, as for walls")
            }
            (Tool::Eraser, _) if matches!(editor.ink(), Ink::Tile(_)) => {
                let name = |layer: Option<usize>| {
                    layer.map_or("All layers".into(), |layer| format!("Only {}", catalog.layers()[layer].name))
                };
                ComboBox::from_id_salt("erased layer")
                    .selected_text(name(editor.erased_layer))
                    .show_ui(ui, |ui| {
                        for layer in [None].into_iter().chain((0..catalog.layers().len()).rev().map(Some)) {
                            ui.selectable_value(&mut editor.erased_layer, layer, name(layer));
                        }
                    })
                    .response
                    .accessible_name("Erased layers");
            }
            (Tool::Building, BuildingStamp::New) => {
                let current = &catalog.tile(catalog.tile_id(editor.shell_wall.as_str())).name;
                ComboBox::from_id_salt("shell wall")
                    .selected_text(current)
                    .show_ui(ui, |ui| {
                        for (_, wall) in
                            catalog.tiles().filter(|(_, tile)| tile.facade.is_some() && tile.feature.is_none())
                        {
                            ui.selectable_value(&mut editor.shell_wall, wall.key.clone(), &wall.name);
                        }
                    })
                    .response
                    .accessible_name("Outer walls");
                let label = ui.weak("Storeys");
                ui.add(DragValue::new(&mut editor.shell_storeys).range(1..=61).speed(0.1)).labelled_by(label.id);
            }
            (Tool::Building, BuildingStamp::Copy(prefab)) => {
                ui.weak(editor.world().prefab(prefab).map(|prefab| prefab.name.clone()).unwrap_or_default());
                if ui
                    .button("New building")
                    .on_hover_text("Drag out a new building instead of placing copies")
                    .clicked()
                {
                    editor.stamp = BuildingStamp::New;
                }
            }
            (Tool::Path, _) => {
                let label = ui.weak("New points at altitude");
                ui.add(DragValue::new(&mut editor.path_altitude).range(0.0..=View::MAX_ALTITUDE).speed(0.05))
                    .labelled_by(label.id);
            }
            _ => {}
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
}
