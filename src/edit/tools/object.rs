//! The overmap object tool, which places objects and draws their routes.

use lucide_icons::Icon;

use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::{Editor, Selection};
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::editor::{picking, selection};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::objects;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{OvermapObject, PrefabId, SkyPoint};

/// What a new object's decks are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewVessel {
    None,
    Airship,
    Prefab(PrefabId),
}

#[derive(Clone)]
pub struct ObjectTool {
    pub vessel: NewVessel,
    /// The altitude of a new object.
    pub metres: f64,
}

impl Default for ObjectTool {
    fn default() -> Self {
        Self { vessel: NewVessel::Airship, metres: 60.0 }
    }
}

/// Adds a change of the selected object to the draft.
fn change_selected(editor: &mut Editor, label: &str, change: impl FnOnce(&mut OvermapObject)) -> Outcome {
    let Some((id, old)) = editor.selected_object() else { return Ok(()) };
    let mut new = OvermapObject::clone(old);
    change(&mut new);
    editor.draft(label, commands::EditObject::to(id, old, &new)).map(drop)
}

/// A drag of the selected object's marker, or of one stop of its route.
pub struct MarkerDrag {
    from: Pointer,
    stop: Option<usize>,
    label: &'static str,
}

impl MarkerDrag {
    /// Takes hold of any stop or object that is under the pointer.
    pub(super) fn grab(editor: &mut Editor, pointer: Pointer) -> Option<Self> {
        if let Some(stop) = picking::stop_at(editor, pointer) {
            return Some(Self { from: pointer, stop: Some(stop), label: "Move a stop" });
        }
        editor.selection = Some(Selection::Object(picking::object_at(editor, pointer)?));
        Some(Self { from: pointer, stop: None, label: "Move an overmap object" })
    }

    pub(super) fn move_to(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        if !pointer.has_left(self.from) {
            return Ok(());
        }
        let SkyPoint(x, y, _) = objects::point(editor.world(), pointer.at, 0.0);
        change_selected(editor, self.label, |object| {
            let moved = self.stop.and_then(|stop| object.route.get_mut(stop)).unwrap_or(&mut object.at);
            *moved = SkyPoint(x, y, moved.2);
        })
    }
}

impl Tool for ObjectTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Object",
        name: "Place overmap object",
        icon: Icon::Ship,
        key: Some("Shift+O"),
        group: Some(ToolGroup::Place),
        works: Works::OnTheWorld,
        role: ToolRole::EditsPoints,
    };

    type Drag = MarkerDrag;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Overmap object: click to place one, Shift and a click to add a stop to its route, right-click a stop to remove it".into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        form.number("New ones at", &mut self.metres, 0.0..=SkyPoint::MAX_METRES, 0.5, "Metres above the ground");
        form.label("m, with");
        let prefabs = objects::vessels(editor.world()).into_iter().map(|(id, name)| (NewVessel::Prefab(id), name));
        let others = [(NewVessel::Airship, "A new airship".into()), (NewVessel::None, "No vessel".into())];
        let with_picture =
            |(vessel, name)| (vessel, (name, if let NewVessel::Prefab(id) = vessel { Some(id) } else { None }));
        let (vessels, options): (Vec<_>, Vec<_>) = others.into_iter().chain(prefabs).map(with_picture).unzip();
        let current = vessels.iter().position(|&vessel| vessel == self.vessel);
        self.vessel =
            form.prefab("New vessel", editor.world(), current, &options).map_or(self.vessel, |index| vessels[index]);
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        if let Some(drag) = MarkerDrag::grab(editor, pointer) {
            return Ok(Some(drag));
        }
        let at = objects::point(editor.world(), pointer.at, self.metres);
        if let Some(stops) = editor.selected_object().map(|(_, object)| object.route.len()).filter(|_| pointer.shift) {
            let label = "Add a stop";
            change_selected(editor, label, |object| {
                object.route.push(SkyPoint(at.0, at.1, object.route.last().unwrap_or(&object.at).2))
            })?;
            return Ok(Some(MarkerDrag { from: pointer, stop: Some(stops), label }));
        }
        let label = "Place an overmap object";
        let vessel = if let NewVessel::Prefab(id) = self.vessel { Some(id.into()) } else { None };
        let command = commands::AddObject {
            vessel,
            new_airship: self.vessel == NewVessel::Airship,
            ..commands::AddObject::new(at)
        };
        let effects = editor.draft(label, command)?;
        selection::select_things(editor, &effects.things);
        Ok(Some(MarkerDrag { from: pointer, stop: None, label }))
    }

    fn drag(&self, editor: &mut Editor, drag: &mut MarkerDrag, pointer: Pointer) -> Outcome {
        drag.move_to(editor, pointer)
    }

    fn right_click(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        let Some(stop) = picking::stop_at(editor, pointer) else { return Ok(()) };
        editor.history.commit();
        change_selected(editor, "Remove a stop", |object| _ = object.route.remove(stop))?;
        editor.history.commit();
        Ok(())
    }

    fn ghost(&self, editor: &Editor, drag: Option<&MarkerDrag>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let places = drag.is_none()
            && picking::object_at(editor, pointer).is_none()
            && picking::stop_at(editor, pointer).is_none();
        Ok(places.then(|| Ghost::of(vec![pointer.tile().chunk().rect()], GhostFill::Footprint)))
    }
}
