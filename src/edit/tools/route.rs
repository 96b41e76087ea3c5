//! The route tool, which draws one route property of the selected entities.

use lucide_icons::Icon;

use crate::edit::command::batch::Batch;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::entities::EntityRef;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::interface::Tool;
use crate::world::{PlacedEntity, TilePos, Value, Waypoint};

#[derive(Clone, Default)]
pub struct RouteTool {
    pub property: String,
}

impl RouteTool {
    /// Changes the route of each selected entity, given where that entity stands.
    fn change(&self, editor: &mut Editor, label: &str, change: impl Fn(&mut Vec<Waypoint>, TilePos)) -> Outcome {
        let command = |placed: PlacedEntity| {
            let mut route = match placed.entity.value(editor.world().catalog(), &self.property) {
                Some(Value::Route(stops)) => stops.clone(),
                _ => Vec::new(),
            };
            change(&mut route, placed.entity.at);
            commands::EditEntity::set(&EntityRef::of(&placed), &self.property, Value::Route(route))
        };
        let batch: Batch = editor.selected_entities().into_iter().map(command).collect();
        editor.run(label, batch).map(drop)
    }
}

/// The options of a tool that sets one property: its name, and a button that ends it.
pub(super) fn property_options(property: &str, editor: &mut Editor, form: &mut dyn Form) {
    form.label(&format!("Setting {property}"));
    if form.button("Done", "") {
        editor.put_tool_down();
    }
}

impl Tool for RouteTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Route",
        name: "Draw route",
        icon: Icon::Route,
        key: None,
        group: None,
        works: Works::OnTheSelection,
        role: ToolRole::EditsPoints,
    };

    type Drag = ();

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Route: click to add a stop, right-click to take the last away, Enter when done".into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        property_options(&self.property, editor, form);
    }

    fn press(&self, _: &mut Editor, _: Pointer) -> Outcome<Option<()>> {
        Ok(Some(()))
    }

    fn release(&self, editor: &mut Editor, (): (), pointer: Pointer) -> Outcome {
        let size = editor.world().size();
        self.change(editor, "Add a stop to a route", |route, start| {
            let step = size.delta(start, pointer.tile());
            route.push(Waypoint(step.x, step.y, route.last().map_or(0.0, |last| last.2)));
        })
    }

    fn right_click(&self, editor: &mut Editor, _: Pointer) -> Outcome {
        self.change(editor, "Remove a stop from a route", |route, _| _ = route.pop())
    }
}
