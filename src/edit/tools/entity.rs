//! The entity tool.

use glam::DVec2;
use lucide_icons::Icon;

use super::entity_placing::{place, snap_option};
use crate::edit::commands;
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::editor::{polygons, snapping};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::scene::heading_of;
use crate::world::{Entity, EntityType, Key, Part, TilePos, TileRect};

const NO_TYPES: &str = "Every entity has a type, and there is none yet. Click New entity type, above the canvas";

#[derive(Clone, Default)]
pub struct EntityTool {
    pub type_key: Option<Key>,
    /// Whether zones are clicked out as polygons, and not dragged out as rectangles.
    draws_polygons: bool,
    /// The points of the polygon so far.
    points: Vec<DVec2>,
}

impl EntityTool {
    fn chosen_type(&self) -> Outcome<Key> {
        self.type_key.clone().ok_or_else(|| Refusal(NO_TYPES.into()))
    }

    fn places_zones(&self, editor: &Editor) -> bool {
        let known = self.type_key.as_ref().and_then(|key| editor.world().catalog().entity_type(key.as_str()));
        known.is_some_and(|known| known.zone)
    }

    fn places_polygons(&self, editor: &Editor) -> bool {
        self.draws_polygons && self.places_zones(editor)
    }

    /// A click on the first point closes the polygon. So does one on the last, which makes a double click close it.
    fn closes(editor: &Editor, points: &[DVec2], pointer: Pointer) -> bool {
        let is_hit =
            |end: &DVec2| end.distance(pointer.at) <= pointer.reach || *end == snapping::corner(editor, pointer);
        points.first().into_iter().chain(points.last()).any(is_hit)
    }

    fn click_point(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        let mut points = polygons::near(editor, &self.points, pointer);
        if Self::closes(editor, &points, pointer) {
            self.finish(editor)?;
            editor.options_mut::<Self>().points.clear();
            return Ok(());
        }
        points.push(snapping::corner(editor, pointer));
        editor.options_mut::<Self>().points = points;
        editor.selection = None;
        Ok(())
    }

    /// What it would place. A zone is as large as the drag, and anything else faces along it.
    fn entity(&self, editor: &Editor, from: Pointer, to: Pointer) -> Outcome<Entity> {
        let key = self.chosen_type()?;
        if self.places_zones(editor) {
            let rect = if to.has_left(from) { footprint(from, to, 1) } else { TileRect::single(from.tile()).grown(2) };
            return Ok(Entity { size: Some(rect.size()), ..Entity::new(key, rect.centre()) });
        }
        let dragged = (heading_of(to.at - from.at) / 45.0).round() * 45.0 % 360.0;
        let heading = if to.tile() == from.tile() { editor.orientation.heading(0.0) } else { dragged };
        let mut entity = Entity { heading, ..Entity::new(key, from.tile()) };
        entity.set_position(snapping::position(editor, from));
        Ok(entity)
    }

    /// Buttons that make the first type of entity or of zone, where the project has none.
    fn offer_first_types(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        for (zone, label, tooltip) in [
            (false, "New entity type", "Adds a type for things that stand at a point, such as people or chests"),
            (true, "New zone type", "Adds a type for areas, such as triggers or spawn areas"),
        ] {
            let is_lacking = editor.world().catalog().entity_types().all(|(_, known)| known.zone != zone);
            if is_lacking && form.button(label, tooltip) {
                let name = Some(if zone { "Zone" } else { "Marker" }.into());
                let added = editor.run(&label.replace("New", "Add the first"), commands::AddType { name, zone });
                self.type_key = added.ok().and_then(|effects| effects.key).or(self.type_key.take());
            }
        }
    }
}

impl Tool for EntityTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Entity",
        name: "Place entity",
        icon: Icon::UserPlus,
        key: Some("N"),
        group: Some(ToolGroup::Place),
        works: Works::Anywhere,
        role: ToolRole::Other,
    };

    type Drag = Pointer;

    fn hint(&self, editor: &Editor, _: KeyNames) -> String {
        let snap = snapping::hint(editor);
        match (&self.type_key, self.places_zones(editor), self.draws_polygons) {
            (None, ..) => NO_TYPES.into(),
            (_, false, _) => format!("Entity: click to place one, or drag to aim it. {snap}"),
            (.., false) => "Zone: drag out a rectangle, or choose Polygon and click its points".into(),
            _ if self.points.is_empty() => format!("Polygon: click its first point. {snap}"),
            _ => {
                "Polygon: click each point, and the first again or Enter to close it. Right-click takes one back".into()
            }
        }
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        if self.type_key.is_some() {
            form.label("Type");
            form.entity_type("Entity type", &mut self.type_key, editor.world().catalog());
        }
        if self.places_zones(editor) {
            for (is_polygon, name, tooltip) in
                [(false, "Rectangle", "Drag it out"), (true, "Polygon", "Click its points")]
            {
                if form.radio(name, self.draws_polygons == is_polygon, tooltip) {
                    self.draws_polygons = is_polygon;
                }
            }
        }
        if self.type_key.is_some() && (self.draws_polygons || !self.places_zones(editor)) {
            snap_option(editor, form);
        }
        self.offer_first_types(editor, form);
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        if self.places_polygons(editor) {
            self.click_point(editor, to)
        } else {
            place(editor, self.entity(editor, from, to)?)
        }
    }

    fn clicked_points(&mut self) -> Option<&mut Vec<DVec2>> {
        Some(&mut self.points)
    }

    fn finish(&self, editor: &mut Editor) -> Outcome {
        if self.points.len() < 3 {
            return refuse("A polygon needs at least 3 points");
        }
        let mut zone = Entity::new(self.chosen_type()?, TilePos::ZERO);
        zone.set_polygon(&self.points);
        place(editor, zone)
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        if !self.places_polygons(editor) {
            return Ok(Some(Ghost::entities(vec![self.entity(editor, *from.unwrap_or(&pointer), pointer)?])));
        }
        let mut points = polygons::near(editor, &self.points, pointer);
        let closes = points.len() >= 3 && Self::closes(editor, &points, pointer);
        points.push(if closes { points[0] } else { snapping::corner(editor, pointer) });
        let ghost = Ghost::of(Vec::new(), GhostFill::Points(points));
        Ok(Some(if closes { ghost.noting("Close the polygon") } else { ghost }))
    }

    fn turns(&self) -> bool {
        true
    }

    fn forget_missing(&mut self, editor: &mut Editor) {
        let catalog = editor.world().catalog();
        // It starts with the type that looks like the player, if there is one.
        let is_other =
            |known: &EntityType| known.sprite.is_none() || known.sprite.as_ref() != catalog.part(Part::Walker);
        let first = || catalog.entity_types().min_by_key(|(_, known)| is_other(known)).map(|(key, _)| key.clone());
        self.type_key = self.type_key.take().filter(|key| catalog.entity_type(key.as_str()).is_some()).or_else(first);
        if !self.places_polygons(editor) {
            self.points.clear();
        }
    }
}
