//! The flight path tool, which adds, moves and removes the points of the current path.

use glam::DVec2;
use lucide_icons::Icon;

use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::paths;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::Ghost;
use crate::edit::tool::interface::Tool;
use crate::scene::View;
use crate::world::{PathId, PathPoint};

#[derive(Clone)]
pub struct PathTool {
    /// Of new points, in floors.
    pub altitude: f32,
}

impl Default for PathTool {
    fn default() -> Self {
        Self { altitude: 4.0 }
    }
}

pub struct PointDrag {
    path: PathId,
    index: usize,
    label: &'static str,
    /// Where the pointer last was.
    at: DVec2,
}

/// The current path, with its point that is under the pointer.
fn point_at(editor: &Editor, pointer: Pointer) -> Option<(PathId, usize)> {
    let id = editor.path?;
    let is_under =
        |point: &PathPoint| editor.world().size().point_delta(pointer.at, point.position()).length() <= pointer.reach;
    Some((id, paths::get(editor.world(), id)?.points.iter().rposition(is_under)?))
}

impl Tool for PathTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Path",
        name: "Draw flight path",
        icon: Icon::Route,
        key: Some("K"),
        group: Some(ToolGroup::Place),
        works: Works::Anywhere,
        role: ToolRole::EditsPoints,
    };

    type Drag = PointDrag;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Flight path: click to add a point, drag one to move it, right-click one to remove it".into()
    }

    fn options(&mut self, _: &mut Editor, form: &mut dyn Form) {
        form.number("New points at altitude", &mut self.altitude, 0.0..=View::MAX_ALTITUDE, 0.05, "");
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        if let Some((path, index)) = point_at(editor, pointer) {
            return Ok(Some(PointDrag { path, index, label: "Move flight point", at: pointer.at }));
        }
        let label = "Add flight point";
        let point = paths::point(editor.world(), pointer.at, self.altitude);
        let current = editor.path.and_then(|id| Some((id, paths::get(editor.world(), id)?.points.len())));
        let (path, index) = match current {
            Some((id, count)) => {
                editor.draft(
                    label,
                    commands::EditFlightPath::changing(editor.world(), id, |path| path.points.push(point)),
                )?;
                (id, count)
            }
            None => match editor
                .draft(label, commands::AddFlightPath { name: None, speed: None, points: vec![point] })?
                .things[..]
            {
                [Thing::FlightPath(id)] => (id, 0),
                _ => return Ok(None),
            },
        };
        editor.path = Some(path);
        Ok(Some(PointDrag { path, index, label, at: pointer.at }))
    }

    fn drag(&self, editor: &mut Editor, drag: &mut PointDrag, pointer: Pointer) -> Outcome {
        if std::mem::replace(&mut drag.at, pointer.at) == pointer.at {
            return Ok(());
        }
        let world = editor.world();
        let command = commands::EditFlightPath::changing(world, drag.path, |path| {
            path.points
                .get_mut(drag.index)
                .into_iter()
                .for_each(|point| *point = PathPoint { 2: point.2, ..paths::point(world, pointer.at, 0.0) });
        });
        editor.draft(drag.label, command).map(drop)
    }

    fn right_click(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        let Some((id, index)) = point_at(editor, pointer) else { return Ok(()) };
        let command = commands::EditFlightPath::changing(editor.world(), id, |path| _ = path.points.remove(index));
        editor.run("Remove flight point", command).map(drop)
    }

    fn ghost(&self, _: &Editor, _: Option<&PointDrag>, _: Pointer) -> Outcome<Option<Ghost>> {
        Ok(None)
    }
}
