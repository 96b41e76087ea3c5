//! The scratch canvas, on which a tile can be tried without changing the world.

use std::mem::swap;

use egui::{Align, Align2, Layout, Ui};
use lucide_icons::Icon;

use super::ghost::draw_pointer_ghost;
use super::surface::Surface;
use crate::edit::editor::brush::Ink;
use crate::edit::editor::scratch::{self, SAMPLE_AREA};
use crate::edit::tools::{BrushTool, EraserTool, FillTool, LineTool, RectangleTool};
use crate::edit::{Editor, Outcome};
use crate::project::template::{Choices, Template};
use crate::ui::actions::Action;
use crate::ui::graphics::Graphics;
use crate::ui::panel::{Home, Panel, PanelSpec};
use crate::ui::workspace::action_buttons::action_button;
use crate::ui::workspace::canvas_view::CanvasView;
use crate::ui::workspace::{PanelEvent, PanelId, Workspace};
use crate::ui::{theme, widgets};
use crate::world::{Key, World, WorldSize};

#[derive(Default)]
pub struct Scratch {
    pad: Option<Pad>,
    /// Whether this frame has drawn it.
    is_shown: bool,
}

/// The scratch world's own view. Its editor is in the workspace, for Undo to reach.
struct Pad {
    /// The project whose art it has.
    project: World,
    /// That art, with nothing painted.
    empty: World,
    /// The tile of the sample. The sample follows the ink until the user paints.
    sampled: Option<Key>,
    graphics: Graphics,
    view: CanvasView,
    surface: Surface,
}

impl Pad {
    fn new(workspace: &mut Workspace) -> Outcome<Self> {
        let project = workspace.editor.world().clone();
        let size = WorldSize::try_from((8, 8)).ok();
        let mut empty = Template::Blank.make(Choices { size, seed: Some(0), ..Choices::default() })?;
        scratch::copy_art(&mut empty, &project, project.document_keys().cloned());
        let graphics = workspace.graphics.for_another(&empty);
        let view = CanvasView::new(&empty);
        let mut pad = Self { project, empty, sampled: None, graphics, view, surface: Surface::default() };
        workspace.scratch = Some(pad.start_over(None)?);
        Ok(pad)
    }

    /// An editor with nothing but a tile's sample, which cannot be undone.
    fn start_over(&mut self, tile: Option<&Key>) -> Outcome<Editor> {
        self.sampled = tile.cloned();
        self.view.camera.open_on(SAMPLE_AREA.grown(1));
        let mut editor = Editor::new(self.empty.clone());
        if let Some(tile) = tile {
            editor.run("Paint a sample", scratch::sample(&self.empty, tile))?;
            editor = Editor::new(editor.world().clone());
            editor.history.mark_saved(Some(&self.empty));
        }
        editor.from_above = false;
        Ok(editor)
    }

    /// Takes up the project's latest art, and its editor's ink, tool and layer.
    fn follow(&mut self, editor: &mut Editor, project: &Editor, is_cleared: bool) -> Outcome {
        let changed = project.world().changes_since(&self.project);
        self.project = project.world().clone();
        let is_untouched = !editor.history.can_undo() && !editor.history.can_redo();
        let has_new_art = scratch::copy_art(&mut self.empty, &self.project, changed);
        let tile = if let Ink::Tile(key) = project.ink() { Some(key) } else { None };
        let tile = tile.filter(|key| self.empty.catalog().tile_by_key(key.as_str()).is_some());
        if is_cleared || is_untouched && (has_new_art || tile.is_some() && tile != self.sampled.as_ref()) {
            *editor = self.start_over(tile)?;
        } else if has_new_art {
            scratch::change_art(editor, &self.empty)?;
        }
        let tool = Some(project.tool()).filter(|tool| tool.uses_cells()).unwrap_or(BrushTool::ID);
        if editor.tool() != tool {
            editor.choose_tool(tool);
        }
        let layer = project.layers.current().cloned().or_else(|| scratch::stand_in_layer(&self.empty, tile?));
        if editor.layers.current() != layer.as_ref() {
            editor.choose_layer(layer);
        }
        Ok(())
    }

    /// Puts the scratch world in the place of the project, or back again. Both paint with the one brush.
    fn exchange(&mut self, editor: &mut Editor, workspace: &mut Workspace) {
        swap(editor, &mut workspace.editor);
        swap(&mut editor.brush, &mut workspace.editor.brush);
        workspace.editor.orientation = editor.orientation;
        swap(&mut self.graphics, &mut workspace.graphics);
        workspace.graphics.clock = self.graphics.clock;
        swap(&mut self.view, &mut workspace.canvas);
    }

    fn show(&mut self, ui: &mut Ui, editor: &mut Editor, workspace: &mut Workspace) {
        let has_tiles = !workspace.editor.ink().tiles().is_empty();
        self.exchange(editor, workspace);
        workspace.graphics.follow(workspace.editor.world());
        let rect = self.surface.show(ui, workspace, "Scratch canvas", has_tiles);
        let painter = ui.painter_at(rect);
        if has_tiles {
            draw_pointer_ghost(&painter, workspace);
        } else {
            widgets::tag(&painter, rect.center(), Align2::CENTER_CENTER, "Click a tile to try it here", theme::TEXT);
        }
        if !workspace.editor.is_dragging() {
            workspace.editor.history.commit();
        }
        self.exchange(editor, workspace);
    }
}

/// Returns whether the user asked to start over.
fn toolbar(ui: &mut Ui, workspace: &mut Workspace) -> bool {
    let mut is_cleared = false;
    widgets::toolbar(ui, |ui| {
        for tool in [BrushTool::ID, LineTool::ID, RectangleTool::ID, FillTool::ID, EraserTool::ID] {
            action_button(ui, workspace, Action::Use(tool));
        }
        ui.add_space(theme::GAP);
        ui.weak("Nothing here is saved");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let about = "Clear the scratch canvas, and show a sample of the tile";
            is_cleared = widgets::icon_button(ui, Icon::RotateCcw, "Start over", about, false).clicked();
        });
    });
    is_cleared
}

impl Scratch {
    fn try_show(&mut self, ui: &mut Ui, workspace: &mut Workspace) -> Outcome {
        let is_cleared = toolbar(ui, workspace);
        let pad = match &mut self.pad {
            Some(pad) => pad,
            none => none.insert(Pad::new(workspace)?),
        };
        let Some(mut editor) = workspace.scratch.take() else { return Ok(()) };
        let followed = pad.follow(&mut editor, &workspace.editor, is_cleared);
        pad.show(ui, &mut editor, workspace);
        workspace.scratch = Some(editor);
        followed
    }
}

impl Panel for Scratch {
    fn spec(&self) -> PanelSpec {
        PanelSpec::new(PanelId::SCRATCH, "Scratch", Home::Preview).without_margin().on_request()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.is_shown = true;
        ui.spacing_mut().item_spacing.y = 0.0;
        let outcome = self.try_show(ui, workspace);
        workspace.notices.report(outcome);
    }

    fn update(&mut self, _: &mut Workspace) {
        self.is_shown = false;
    }

    fn handle(&mut self, event: &PanelEvent, workspace: &mut Workspace) {
        match event {
            PanelEvent::TileChosen(key) if self.is_shown => workspace.editor.choose_ink(Ink::Tile(key.clone())),
            _ => {}
        }
    }

    fn is_settled(&self) -> bool {
        self.pad.as_ref().is_none_or(|pad| pad.surface.is_complete() && !pad.view.camera.is_moving())
    }
}
