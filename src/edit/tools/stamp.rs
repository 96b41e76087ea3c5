//! The stamp tool, which puts down a kept stamp or what was copied.

use std::sync::Arc;

use lucide_icons::Icon;

use crate::edit::command::batch::Batch;
use crate::edit::command::shape::At;
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::editor::clipboard;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolInfo, ToolRole, Works};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::tool::form::{Form, KeyNames, WindowAction, turning_hint};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{Orientation, Stamp, StampId, TilePos, TileRect};

#[derive(Clone, Default)]
pub struct StampTool {
    stamp: Option<Arc<Stamp>>,
}

pub struct Stamping {
    /// The tile where the button went down.
    origin: TilePos,
    /// The north-west tile of each copy put down so far.
    done: Vec<TilePos>,
}

impl StampTool {
    /// Takes a stamp in hand, for the next click to put down.
    pub fn take_up(editor: &mut Editor, stamp: Arc<Stamp>) {
        editor.choose_tool(Self::ID);
        editor.options_mut::<Self>().stamp = Some(stamp);
        editor.orientation = Orientation::UPRIGHT;
        editor.selection = None;
    }

    /// Takes up the stamp that is stored under a digit.
    pub fn recall(editor: &mut Editor, digit: u8) -> Outcome {
        let Some((_, stamp)) = editor.world().stamps().find(|(_, stamp)| stamp.digit == Some(digit)) else {
            return refuse(format!("No stamp is stored under {digit}. Select something and store it first"));
        };
        Self::take_up(editor, stamp.clone());
        Ok(())
    }

    fn in_hand(editor: &Editor) -> Option<&Arc<Stamp>> {
        editor.options::<Self>().stamp.as_ref().filter(|_| editor.tool() == Self::ID)
    }

    /// The project's stamp that is in hand, if it is one of those.
    pub fn kept_in_hand(editor: &Editor) -> Option<StampId> {
        let held = Self::in_hand(editor)?;
        editor
            .world()
            .stamps()
            .find(|(_, kept)| kept.picture == held.picture && kept.extent == held.extent)
            .map(|(id, _)| id)
    }

    /// Keeps the selection, or else the stamp in hand, in the project. It returns the stamp's name.
    pub fn keep(editor: &mut Editor, digit: Option<u8>) -> Outcome<String> {
        let in_hand = Self::in_hand(editor).filter(|_| editor.selection.is_none());
        let command: Batch = match in_hand.and(Self::kept_in_hand(editor)) {
            Some(id) => commands::StampKey { stamp: id.into(), digit }.into(),
            None => {
                let stamp =
                    in_hand.map_or_else(|| clipboard::selection_as_stamp(editor), |held| Ok(Stamp::clone(held)))?;
                commands::AddStamp(Stamp { digit, ..stamp }.into()).into()
            }
        };
        let things = editor.run("Keep a stamp", command)?.things;
        let kept = editor.world().stamps().find(|&(id, _)| things.contains(&Thing::Stamp(id)));
        Ok(kept.map(|(_, stamp)| stamp.picture.name.clone()).unwrap_or_default())
    }
}

/// Where a stamp would go. Along a drag it keeps to a grid of its own size.
fn place(editor: &Editor, stamp: &Stamp, origin: TilePos, pos: TilePos) -> TileRect {
    let size = editor.orientation.size(stamp.picture.size);
    let first = TileRect::new(origin - size.rect().centre(), size);
    let within = pos - first.min;
    first.moved(TilePos::new(
        within.x.div_euclid(size.width) * size.width,
        within.y.div_euclid(size.height) * size.height,
    ))
}

impl Tool for StampTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Stamp",
        name: "Stamp",
        icon: Icon::Stamp,
        key: None,
        group: None,
        works: Works::Anywhere,
        role: ToolRole::Other,
    };

    type Drag = Stamping;

    fn hint(&self, _: &Editor, keys: KeyNames) -> String {
        format!("Stamp: click to put it down, or drag to repeat it. {}", turning_hint(keys))
    }

    fn options(&mut self, _: &mut Editor, form: &mut dyn Form) {
        for action in [WindowAction::Rotate, WindowAction::FlipX, WindowAction::FlipY, WindowAction::KeepStamp] {
            form.action(action);
        }
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        Ok(Some(Stamping { origin: pointer.tile(), done: Vec::new() }))
    }

    fn drag(&self, editor: &mut Editor, drag: &mut Stamping, pointer: Pointer) -> Outcome {
        let Some(stamp) = &self.stamp else { return Ok(()) };
        let at = place(editor, stamp, drag.origin, pointer.tile()).min;
        if drag.done.contains(&at) {
            return Ok(());
        }
        drag.done.push(at);
        let turn = editor.orientation;
        let command: Batch = match Self::kept_in_hand(editor) {
            Some(id) => commands::PutStamp { stamp: id.into(), at: At(at), turn }.into(),
            None => commands::Paste { at: At(at), turn, stamp: stamp.clone() }.into(),
        };
        let label =
            if stamp.picture.name.is_empty() { "Paste".into() } else { format!("Stamp {}", stamp.picture.name) };
        editor.draft(&label, Batch::at(editor.placing_cursor(), command)).map(drop)
    }

    fn ghost(&self, editor: &Editor, drag: Option<&Stamping>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let origin = drag.map_or(pointer.tile(), |drag| drag.origin);
        let ghost = |stamp: &Arc<Stamp>| {
            Ghost::of(
                vec![place(editor, stamp, origin, pointer.tile())],
                GhostFill::Stamp(stamp.clone(), editor.orientation),
            )
        };
        Ok(self.stamp.as_ref().map(ghost))
    }

    fn turns(&self) -> bool {
        true
    }
}
