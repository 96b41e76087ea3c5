//! The measure tool, which can also scale a reference picture to a known length.

use glam::DVec2;
use lucide_icons::Icon;

use crate::edit::commands::EditReference;
use crate::edit::editor::annotations;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::references;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::scene::heading_of;
use crate::world::ReferencePicture;

#[derive(Clone)]
pub struct MeasureTool {
    /// The ends of its legs. They are not wrapped, so a line that crosses the seam stays in one piece.
    pub points: Vec<DVec2>,
    /// What the line should measure on a picture, in metres.
    true_length: f64,
}

impl Default for MeasureTool {
    fn default() -> Self {
        Self { points: Vec::new(), true_length: 10.0 }
    }
}

/// A number to two decimals, without the zeros at its end.
fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// Points go on the corners, sides and middles of tiles, unless Ctrl is held or there is a picture to scale.
fn snapped(editor: &Editor, pointer: Pointer) -> DVec2 {
    let is_free = pointer.ctrl || annotations::picture_at(editor, pointer.at).is_some();
    if is_free { pointer.at } else { (pointer.at * 2.0).round() / 2.0 }
}

impl MeasureTool {
    fn length(&self) -> f64 {
        self.points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    /// Its length, and on a second line its extent and heading, or its last leg. A tile is one metre.
    pub fn reading(&self) -> Option<String> {
        let [.., from, to] = self.points[..] else { return None };
        let length = short(self.length());
        let step = to - from;
        let detail = if self.points.len() > 2 {
            format!("{} legs, the last {}", self.points.len() - 1, short(step.length()))
        } else {
            let heading = heading_of(step).round().rem_euclid(360.0);
            format!("{} across, {} down, heading {heading}°", short(step.x.abs()), short(step.y.abs()))
        };
        let unit = if length == 1.0 { "tile" } else { "tiles" };
        (length > 0.0).then(|| format!("{length} {unit}, {length} m\n{detail}"))
    }

    /// Scales the picture under the line's start, so that the line comes to its true length.
    fn offer_scaling(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        let Some(&start) = self.points.first().filter(|_| self.length() > 0.0) else { return };
        let Some((id, old)) = annotations::picture_at(editor, start).map(|(id, old)| (id, old.clone())) else { return };
        form.number(
            "True length",
            &mut self.true_length,
            0.1..=30_000.0,
            0.1,
            "How long this is meant to be, in metres",
        );
        if form.button("Scale the picture", "Makes the picture larger or smaller, until the line has that length") {
            let about = start + old.at - references::corner_near(editor.world(), &old, start);
            let new: ReferencePicture = references::scaled(&old, about, self.true_length / self.length());
            if editor.run("Scale a picture", EditReference::between(id.into(), &old, &new)).is_ok() {
                self.points.iter_mut().for_each(|point| *point = start.lerp(*point, new.width / old.width));
            }
        }
    }
}

impl Tool for MeasureTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Measure",
        name: "Measure",
        icon: Icon::Ruler,
        key: Some("Shift+R"),
        group: Some(ToolGroup::Review),
        works: Works::Anywhere,
        role: ToolRole::EditsPoints,
    };

    type Drag = ();

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        "Measure: drag a line. Shift and a click adds a leg, and a right click takes one back. Ctrl frees it from the grid"
            .into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        form.label(&self.reading().map_or("A tile is one metre".into(), |reading| reading.replace('\n', "  ·  ")));
        self.offer_scaling(editor, form);
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<()>> {
        let at = snapped(editor, pointer);
        let mut points = if pointer.shift && !self.points.is_empty() { self.points.clone() } else { vec![at] };
        // The canvas may have panned across the seam since the last point.
        let last = points[points.len() - 1];
        let lap = (at + editor.world().size().point_delta(at, last) - last).round();
        points.iter_mut().for_each(|point| *point += lap);
        points.dedup();
        points.push(at);
        editor.options_mut::<Self>().points = points;
        Ok(Some(()))
    }

    fn drag(&self, editor: &mut Editor, (): &mut (), pointer: Pointer) -> Outcome {
        let at = snapped(editor, pointer);
        editor.options_mut::<Self>().points.last_mut().into_iter().for_each(|last| *last = at);
        Ok(())
    }

    fn right_click(&self, editor: &mut Editor, _: Pointer) -> Outcome {
        editor.options_mut::<Self>().points.pop();
        Ok(())
    }

    fn ghost(&self, editor: &Editor, drag: Option<&()>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(drag.is_none().then(|| Ghost::of(Vec::new(), GhostFill::Points(vec![snapped(editor, pointer)]))))
    }

    fn forget_missing(&mut self, editor: &mut Editor) {
        if editor.tool() != &Self::INFO {
            self.points.clear();
        }
    }
}
