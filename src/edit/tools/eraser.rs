//! The eraser, which gives cells back to whatever is beneath them.

use lucide_icons::Icon;

use super::painting::{self, Freehand, Stroke};
use crate::edit::command::shape::Shape;
use crate::edit::commands;
use crate::edit::editor::brush::Medium;
use crate::edit::editor::large_art;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{LargeTile, TileRect};

#[derive(Clone, Default)]
pub struct EraserTool;

pub enum Erasing {
    Cells(Freehand),
    /// A stroke that starts on large art erases only such art, and spares the ground under it.
    LargeArt {
        label: String,
        erased: Vec<LargeTile>,
    },
}

/// The large art that the eraser would take whole. A wider eraser goes by cells.
fn large_art_at(editor: &Editor, pointer: Pointer) -> Option<LargeTile> {
    let is_pointing = editor.ink().medium() == Medium::Tiles && editor.brush.size == 1 && !pointer.shift;
    let large = is_pointing.then(|| large_art::editable_at(editor, pointer))??;
    editor.area().is_none_or(|area| area.contains(editor.world().size(), large.pivot)).then_some(large)
}

impl Tool for EraserTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Eraser",
        name: "Eraser",
        icon: Icon::Eraser,
        key: Some("E"),
        group: Some(ToolGroup::Paint),
        works: Works::Anywhere,
        role: ToolRole::UsesCells,
    };

    type Drag = Erasing;

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        format!("Eraser: drag to give {} back to what is beneath", editor.ink().medium().cells())
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        painting::size_options(editor, form);
        if editor.ink().medium() == Medium::Tiles {
            let layer = editor.current_layer().map(|layer| &editor.world().catalog().layers()[layer].name);
            form.label(&layer.map_or("Every layer that shows and is unlocked".into(), |name| format!("Only {name}")));
        }
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        Ok(Some(match large_art_at(editor, pointer) {
            Some(large) => {
                let label = format!("Erase {}", editor.world().catalog().tile(large.tile.id).name);
                Erasing::LargeArt { label, erased: Vec::new() }
            }
            None => Erasing::Cells(Freehand::start(editor, Stroke::erasing(editor, pointer), pointer)),
        }))
    }

    fn drag(&self, editor: &mut Editor, erasing: &mut Erasing, pointer: Pointer) -> Outcome {
        let (label, erased) = match erasing {
            Erasing::Cells(stroke) => return stroke.move_to(editor, pointer),
            Erasing::LargeArt { label, erased } => (label, erased),
        };
        let Some(large) = large_art_at(editor, pointer).filter(|large| !erased.contains(large)) else { return Ok(()) };
        erased.push(large);
        let layer = Some(editor.world().catalog().layers()[large.layer].id.clone());
        let shape = Shape::of(&[TileRect::single(large.pivot)]);
        editor
            .draft(label, commands::Erase { shape, layer, except: Vec::new(), from_above: editor.from_above })
            .map(drop)
    }

    fn release(&self, editor: &mut Editor, erasing: Erasing, _: Pointer) -> Outcome {
        if let Erasing::Cells(stroke) = erasing { stroke.finish(editor) } else { Ok(()) }
    }

    fn ghost(&self, editor: &Editor, erasing: Option<&Erasing>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(Some(match large_art_at(editor, pointer).filter(|_| erasing.is_none()) {
            Some(large) => Ghost::of(vec![large.extent], GhostFill::Outline),
            None => Freehand::outline(editor, pointer),
        }))
    }
}
