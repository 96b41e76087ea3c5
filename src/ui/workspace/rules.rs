//! The actions that turn selected tiles into a decoration rule, and that bring back their decorations.

use super::requests::PanelEvent;
use super::state::Workspace;
use crate::edit::command::shape::Shape;
use crate::edit::command::things::Thing;
use crate::edit::commands::{RestoreDecorations, RuleFromExample};
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::rule_example;

pub fn make_rule(workspace: &mut Workspace) -> Outcome {
    let editor = &mut workspace.editor;
    let Some(runs) = editor.area().map(|area| area.runs().to_vec()) else {
        return refuse("Select an example first: with Select, drag round a decoration and its ground");
    };
    let from = |layer| rule_example::rule(editor.world(), editor.floor, &runs, layer);
    // The current layer says which tiles are the decoration, if it holds any.
    let rule = from(editor.current_layer()).or_else(|_| from(None))?;
    let command = RuleFromExample { shape: Shape::of(&runs), layer: Some(rule.layer), name: None };
    let effects = editor.run(&format!("Make the rule {}", rule.name), command)?;
    if let Some(&Thing::Rule(id)) = effects.things.first() {
        workspace.requests.tell_panels(PanelEvent::RuleAdded(id));
    }
    workspace.notices.announce(format!("Made the rule {}. Change it in World › Decoration rules", rule.name));
    Ok(())
}

pub fn restore_decorations(workspace: &mut Workspace) -> Outcome {
    let editor = &mut workspace.editor;
    let Some(shape) = editor.area().map(|area| Shape::of(area.runs())) else { return Ok(()) };
    let before = editor.world().clone();
    editor.run("Bring back decorations", RestoreDecorations(shape))?;
    if editor.world().has_changed_since(&before) { Ok(()) } else { refuse("No decoration was erased in the selection") }
}
