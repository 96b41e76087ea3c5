//! The select tool, which also moves and resizes what it takes hold of.

use std::sync::Arc;

use glam::DVec2;
use lucide_icons::Icon;

use super::annotation_drag::AnnotationDrag;
use super::entity_placing::snap_option;
use super::object::MarkerDrag;
use super::selecting;
use crate::edit::command::shape::Bounds;
use crate::edit::command::things::{Name, Thing};
use crate::edit::commands;
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::polygons::{self, Grip};
use crate::edit::editor::road_points::RoadDrag;
use crate::edit::editor::state::{Editor, Selection};
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::editor::{large_art, members, picking, selection, snapping};
use crate::edit::outcome::Outcome;
use crate::edit::primitives::area::{Area, Combine};
use crate::edit::primitives::entities::EntityRef;
use crate::edit::primitives::group::{self, Member};
use crate::edit::primitives::locate::Located;
use crate::edit::primitives::{buildings, districts, pois};
use crate::edit::tool::form::{Form, KeyNames, turning_hint};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{CHUNK, Entity, Orientation, PlacedEntity, Stamp, TilePos, TileRect};

/// With a longer reach than this, in tiles, the canvas is so far out that a drag on a POI moves it.
const FAR_OUT: f64 = 4.0;

/// Which edges of a footprint a drag moves: −1 for west or north, 1 for east or south, and 0 for neither.
pub type Handle = TilePos;

#[derive(Clone, Default)]
pub struct SelectTool {
    /// Whether a box selects buildings and entities, and not tiles.
    pub boxes_things: bool,
}

pub enum Grabbed {
    Marker(MarkerDrag),
    Annotation(Box<AnnotationDrag>),
    Road(Box<RoadDrag>),
    Handle(Handle),
    Instance {
        instance: Located,
        from: Pointer,
    },
    Tiles {
        from: Pointer,
        picture: Option<Arc<Stamp>>,
    },
    Entities {
        from: Pointer,
        /// The one under the pointer.
        held: Box<PlacedEntity>,
        /// Once it has, it may come back to within a pixel or two.
        has_moved: bool,
    },
    /// The selected group, by the member under the pointer.
    Group {
        from: Pointer,
        held: Thing,
    },
    /// A handle of the selected polygon.
    Point {
        from: Pointer,
        grip: Grip,
    },
    /// Nothing was grabbed, so the drag selects a rectangle of tiles, or the things in it.
    Marquee {
        from: Pointer,
    },
}

/// The edges of the selected POI, or the corner of the selected zone, that the pointer is on.
pub fn handle_at(editor: &Editor, pointer: Pointer) -> Option<Handle> {
    let Pointer { at, reach, .. } = pointer;
    let rect = editor.world().size().near(selection::resizable(editor)?, pointer.tile());
    let min = rect.min.corner();
    let max = rect.max.corner();
    // On a small footprint the edges leave its middle free for moving it.
    let inward = ((max - min) / 4.0).min(DVec2::splat(reach));
    let side =
        |axis: usize| i32::from(at[axis] > max[axis] - inward[axis]) - i32::from(at[axis] < min[axis] + inward[axis]);
    let is_near = at.cmpge(min - reach).all() && at.cmple(max + reach).all();
    let handle = TilePos::new(side(0), side(1));
    (is_near && handle != TilePos::ZERO && (editor.selected().is_some() || handle.x * handle.y != 0)).then_some(handle)
}

/// The footprint of the selected POI or zone with a handle dragged to the pointer.
fn resized(editor: &Editor, handle: Handle, to: Pointer) -> TileRect {
    let rect = editor.world().size().near(selection::resizable(editor).unwrap_or_default(), to.tile());
    let grid = if editor.selected().is_some() { CHUNK } else { 1 };
    let edge = TilePos::under((to.at / f64::from(grid)).round() * f64::from(grid));
    let along = |side: i32, edge: i32, min: i32, max: i32| match side {
        ..0 => (edge.min(max - grid), max),
        0 => (min, max),
        _ => (min, edge.max(min + grid)),
    };
    let (west, east) = along(handle.x, edge.x, rect.min.x, rect.max.x);
    let (north, south) = along(handle.y, edge.y, rect.min.y, rect.max.y);
    TileRect { min: TilePos::new(west, north), max: TilePos::new(east, south) }
}

/// The footprint of a dragged instance, unless it is still where it was.
fn moved(editor: &Editor, instance: &Located, from: Pointer, to: Pointer) -> Option<TileRect> {
    let grid = if instance.is_poi() { f64::from(CHUNK) } else { 1.0 };
    let step = TilePos::under(((to.at - from.at) / grid).round() * grid);
    (to.has_left(from) && step != TilePos::ZERO).then(|| instance.rect_near(editor.world(), from.tile()).moved(step))
}

/// Whether a box selects things. With Shift or Ctrl it goes on with whichever sort is selected.
fn boxes_things(editor: &Editor, from: Pointer) -> bool {
    let is_plain = from.combine() == Combine::Replace;
    match editor.area() {
        Some(_) if !is_plain => false,
        _ => editor.options::<SelectTool>().boxes_things || !is_plain && !editor.selected_members().is_empty(),
    }
}

/// The POIs that picking things in an area takes in place of what they hold: from far out, or to go with those selected.
fn pois_to_pick(editor: &Editor, pointer: Pointer, area: TileRect) -> Vec<Thing> {
    let touched = picking::pois_in(editor, area);
    let goes_on = pointer.combine() != Combine::Replace
        && members::are_pois(editor)
        && (editor.has_group() || touched != members::things(editor));
    if goes_on || pointer.reach >= FAR_OUT { touched } else { Vec::new() }
}

/// The instance that a click takes. When it picks things, it reaches into a POI without opening it.
pub fn instance_at(editor: &Editor, pointer: Pointer) -> Option<Located> {
    let picks_things = editor.options::<SelectTool>().boxes_things || pointer.combine() != Combine::Replace;
    if picks_things && pois_to_pick(editor, pointer, TileRect::single(pointer.tile())).is_empty() {
        picking::building_at(editor, pointer.tile())
    } else {
        picking::instance_at(editor, pointer.tile())
    }
}

fn grab(editor: &mut Editor, pointer: Pointer) -> Grabbed {
    let combine = pointer.combine();
    let is_plain = combine == Combine::Replace;
    if is_plain && let Some(annotation) = AnnotationDrag::grab(editor, pointer) {
        return Grabbed::Annotation(annotation.into());
    }
    if let Some(marker) = MarkerDrag::grab(editor, pointer) {
        return Grabbed::Marker(marker);
    }
    if let Some(drag) = RoadDrag::of_handle(editor, pointer) {
        return Grabbed::Road(drag.into());
    }
    if let Some(grip) = polygons::grip_at(editor, pointer) {
        return Grabbed::Point { from: pointer, grip };
    }
    if let Some(handle) = handle_at(editor, pointer).filter(|_| is_plain || editor.selected().is_some()) {
        return Grabbed::Handle(handle);
    }
    let is_in_area = editor.area().is_some_and(|area| area.contains(editor.world().size(), pointer.tile()));
    if is_plain && (is_in_area || large_art::is_on_selected(editor, pointer)) {
        let picture = selection::with_cutting(editor, |cutting, world| cutting.copy(world)).ok();
        return Grabbed::Tiles { from: pointer, picture: picture.map(Arc::new) };
    }
    if let Some(held) = picking::grouped_at(editor, pointer).filter(|_| is_plain) {
        return Grabbed::Group { from: pointer, held };
    }
    if let Some(placed) = picking::own_entity_at(editor, pointer).filter(|_| is_plain || editor.area().is_none()) {
        // Ctrl takes it out of the selection if this is a click, and moves it off the grid if it is a drag.
        if combine != Combine::Subtract {
            selection::select_entity(editor, EntityRef::of(&placed), combine);
        }
        return Grabbed::Entities { from: pointer, held: placed.into(), has_moved: false };
    }
    if large_art::editable_at(editor, pointer).is_some() && !boxes_things(editor, pointer) {
        return Grabbed::Marquee { from: pointer };
    }
    if let Some(drag) = RoadDrag::of_body(editor, pointer).filter(|_| combine != Combine::Add) {
        return Grabbed::Road(drag.into());
    }
    // A POI lies under most of a city, so it is dragged only once it is selected, or from far out.
    let is_draggable = |instance: &Located| {
        !instance.is_poi()
            || pointer.reach >= FAR_OUT
            || editor.selection == Some(Selection::Instance(instance.path.clone()))
    };
    match instance_at(editor, pointer).filter(|instance| is_plain && is_draggable(instance)) {
        Some(instance) => {
            editor.selection = Some(Selection::Instance(instance.path.clone()));
            Grabbed::Instance { instance, from: pointer }
        }
        None => Grabbed::Marquee { from: pointer },
    }
}

/// A click selects the large art, zone, road, instance or district under it, and a drag selects tiles or things.
fn end_marquee(editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
    let is_plain = from.combine() == Combine::Replace;
    let is_click = !to.has_left(from);
    if let Some(building) = instance_at(editor, from).filter(|_| is_click && !is_plain && editor.area().is_none()) {
        members::click(editor, Thing::Instance(building.path), from.combine());
        return Ok(());
    }
    if boxes_things(editor, from) && !(is_click && is_plain) {
        let area = footprint(from, to, 1);
        let pois = pois_to_pick(editor, from, area);
        let boxed = if pois.is_empty() { picking::things_in(editor, area)? } else { pois };
        members::select(editor, boxed, from.combine());
        return Ok(());
    }
    if !is_click || !is_plain {
        return selection::select_tiles(editor, &[footprint(from, to, 1)], from.combine());
    }
    if let Some(large) = large_art::editable_at(editor, from) {
        return selection::select_large_art(editor, large);
    }
    let zone = picking::zone_round(editor, from)?.map(|placed| Selection::Entities(vec![EntityRef::of(&placed)]));
    let road = || picking::road_to_select(editor, from).map(|road| Selection::Road(road.id));
    let instance = || instance_at(editor, from).map(|instance| Selection::Instance(instance.path));
    editor.selection = zone
        .or_else(road)
        .or_else(instance)
        .or_else(|| districts::at(editor.world(), from.tile()).map(Selection::District));
    Ok(())
}

fn resize(editor: &mut Editor, rect: TileRect) -> Outcome {
    let (label, what) = match (editor.selected(), editor.selected_refs()) {
        (Some(poi), _) => (format!("Resize {}", poi.name()), Name::from(&poi)),
        (_, [zone]) => ("Resize a zone".into(), zone.into()),
        _ => return Ok(()),
    };
    selection::run_and_select(editor, &label, commands::Resize { what, area: Bounds(rect) })
}

fn dragged_point(editor: &Editor, grip: Grip, from: Pointer, to: Pointer) -> DVec2 {
    if to.has_left(from) { snapping::corner(editor, to) } else { grip.at }
}

fn drop_point(editor: &mut Editor, grip: Grip, from: Pointer, to: Pointer) -> Outcome {
    let Some(zone) = polygons::selected(editor, from) else { return Ok(()) };
    let points = polygons::with_grip_at(zone.entity.outline(), grip, dragged_point(editor, grip, from, to));
    polygons::reshape(editor, if grip.is_new { "Add a point to" } else { "Move a point of" }, &zone, points)
}

fn moving_ghost(editor: &Editor, instance: &Located, rect: TileRect) -> Ghost {
    let world = editor.world();
    let check = match instance.is_poi() {
        true => pois::check(world, rect, Some(instance.id())),
        false => buildings::parent_for(world, editor.scope().as_ref(), rect).map(drop),
    };
    let fill = GhostFill::Prefab(instance.placement.prefab, instance.transform.orientation);
    let ghost = Ghost { refusal: check.err(), ..Ghost::of(vec![rect], fill) }.noting(world.size().wrap(rect.min));
    if instance.is_poi() { ghost } else { ghost.noting_overlap(editor, Some(instance)) }
}

/// How far a drag takes the selected group.
fn group_step(editor: &Editor, from: Pointer, to: Pointer) -> TilePos {
    group::step_on_grid(&editor.selected_members(), to.step_from(from).corner())
}

fn group_ghost(editor: &Editor, from: Pointer, to: Pointer) -> Option<Ghost> {
    let world = editor.world();
    let members = editor.selected_members();
    let bounds = group::bounds(world, &members)?;
    let step = group_step(editor, from, to);
    let shift = world.size().near(bounds, from.tile()).min - bounds.min + step;
    let mut buildings = Vec::new();
    let mut entities = Vec::new();
    for (rect, member) in group::rects(world, &members).into_iter().zip(members) {
        let rect = rect.moved(shift);
        match member {
            Member::Building(held) => buildings.push((rect, held.placement.prefab, held.transform.orientation)),
            Member::Entity(placed) => entities.push(Entity { at: rect.centre(), ..placed.entity }),
        }
    }
    Some(Ghost::of(Vec::new(), GhostFill::Group(buildings, entities)).noting(step))
}

fn dragging_ghost(editor: &Editor, grabbed: &Grabbed, pointer: Pointer) -> Option<Ghost> {
    let world = editor.world();
    Some(match *grabbed {
        Grabbed::Instance { ref instance, from } => {
            moving_ghost(editor, instance, moved(editor, instance, from, pointer)?)
        }
        Grabbed::Road(ref drag) => Ghost::of(Vec::new(), GhostFill::Outline).noting(drag.caption.as_ref()?),
        Grabbed::Handle(handle) => {
            let rect = resized(editor, handle, pointer);
            let check = |poi: Located| pois::check_resize(world, poi.id(), poi.on_own_lap(world, rect)).map(drop);
            Ghost::footprint(rect, GhostFill::Footprint, editor.selected().map_or(Ok(()), check))
        }
        Grabbed::Marquee { from } if pointer.has_left(from) => {
            let rect = footprint(from, pointer, 1);
            Ghost::footprint(rect, GhostFill::Footprint, Area::check(&[rect], rect))
        }
        Grabbed::Group { from, .. } if pointer.has_left(from) => group_ghost(editor, from, pointer)?,
        Grabbed::Tiles { from, ref picture } if pointer.has_left(from) => {
            let rect = world.size().near(editor.area()?.bounds(), from.tile()).moved(pointer.step_from(from));
            let fill =
                picture.clone().map_or(GhostFill::Footprint, |picture| GhostFill::Stamp(picture, Orientation::UPRIGHT));
            Ghost::of(vec![rect], fill).noting(pointer.step_from(from))
        }
        Grabbed::Entities { from, has_moved: true, .. } if editor.has_group() => group_ghost(editor, from, pointer)?,
        Grabbed::Entities { from, ref held, has_moved: true } => {
            let moved = |PlacedEntity { mut entity, .. }| {
                entity.at = from.tile() + world.size().delta(from.tile(), entity.at);
                entity.set_position(entity.position() + snapping::step(editor, &held.entity, from, pointer));
                entity
            };
            Ghost::entities(editor.selected_entities().into_iter().map(moved).collect())
        }
        Grabbed::Point { from, grip } => {
            let mut zone = polygons::selected(editor, from)?.entity;
            zone.set_polygon(&polygons::with_grip_at(zone.outline(), grip, dragged_point(editor, grip, from, pointer)));
            Ghost::entities(vec![zone])
        }
        _ => return None,
    })
}

impl Tool for SelectTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Select",
        name: "Select",
        icon: Icon::MousePointer2,
        key: Some("R"),
        group: Some(ToolGroup::Select),
        works: Works::Anywhere,
        role: ToolRole::Other,
    };

    type Drag = Grabbed;

    fn hint(&self, editor: &Editor, keys: KeyNames) -> String {
        if let Some(Selection::Reference(_)) = editor.selection {
            "Drag the picture to move it, or a corner to scale it. Lock it, and clicks go through it".into()
        } else if editor.has_group() {
            format!("Drag one to move them all. Shift adds and Ctrl takes away. {}", turning_hint(keys))
        } else if editor.selected().is_some() {
            format!("Drag to move, double-click to open. {}. Shift selects more", turning_hint(keys))
        } else if editor.selected_road().is_some() {
            "Drag a point, or the line to add one. Shift snaps the angle, Ctrl frees it. Right-click deletes a point"
                .into()
        } else if editor.area().is_some() {
            format!("Drag the selection to move it. Shift adds and Ctrl subtracts. {}", turning_hint(keys))
        } else if matches!(&editor.selected_entities()[..], [zone] if !zone.entity.polygon.is_empty()) {
            let snap = snapping::hint(editor);
            format!("Drag a point, or the middle of an edge to add one. {snap}. Right-click a point to delete it")
        } else if !editor.selected_refs().is_empty() {
            format!("Drag to move. {}. Shift and a click selects more", snapping::hint(editor))
        } else if self.boxes_things {
            "Select: click a building or an entity, or drag a box over several. Shift adds and Ctrl takes away".into()
        } else {
            "Select: click a thing, or drag to select tiles. The wheel zooms, and the middle button or Space pans"
                .into()
        }
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        form.label("A box selects");
        for (boxes_things, name, tooltip) in [
            (false, "Cells", "Drag out a rectangle of tiles"),
            (true, "Buildings and entities", "Drag a box over them, to move, line up or edit them together"),
        ] {
            if form.radio(name, self.boxes_things == boxes_things, tooltip) {
                self.boxes_things = boxes_things;
            }
        }
        if editor.selected_refs().is_empty() && !self.boxes_things {
            selecting::options(editor, form);
        } else {
            snap_option(editor, form);
        }
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<Self::Drag>> {
        Ok(Some(grab(editor, pointer)))
    }

    fn drag(&self, editor: &mut Editor, grabbed: &mut Grabbed, pointer: Pointer) -> Outcome {
        match grabbed {
            Grabbed::Road(drag) => return drag.move_to(editor, pointer),
            Grabbed::Marker(marker) => return marker.move_to(editor, pointer),
            Grabbed::Annotation(annotation) => return annotation.move_to(editor, pointer),
            Grabbed::Entities { from, held, has_moved } if !*has_moved && pointer.has_left(*from) => {
                *has_moved = true;
                selection::select_entity(editor, EntityRef::of(held), Combine::Replace);
            }
            _ => {}
        }
        Ok(())
    }

    fn release(&self, editor: &mut Editor, grabbed: Grabbed, pointer: Pointer) -> Outcome {
        match grabbed {
            Grabbed::Marker(_) | Grabbed::Annotation(_) => Ok(()),
            Grabbed::Road(drag) => drag.finish(editor, pointer),
            // A selected POI is taken hold of anywhere, but a click can still pick a road in it.
            Grabbed::Instance { from, .. }
                if !pointer.has_left(from) && picking::road_to_select(editor, from).is_some() =>
            {
                end_marquee(editor, from, pointer)
            }
            Grabbed::Handle(handle) => resize(editor, resized(editor, handle, pointer)),
            Grabbed::Instance { instance, from } => moved(editor, &instance, from, pointer)
                .map_or(Ok(()), |rect| selection::move_instance(editor, &instance, rect.min)),
            Grabbed::Marquee { from } => end_marquee(editor, from, pointer),
            Grabbed::Tiles { from, .. } if !pointer.has_left(from) => end_marquee(editor, from, pointer),
            Grabbed::Tiles { from, .. } => selection::shift(editor, pointer.step_from(from)),
            Grabbed::Group { from, held } if !pointer.has_left(from) => {
                members::select(editor, vec![held], Combine::Replace);
                Ok(())
            }
            Grabbed::Group { from, .. } => selection::shift(editor, group_step(editor, from, pointer)),
            Grabbed::Entities { from, has_moved: true, .. } if editor.has_group() => {
                selection::shift(editor, pointer.step_from(from))
            }
            Grabbed::Entities { from, held, has_moved: true } => {
                selection::slide_entities(editor, snapping::step(editor, &held.entity, from, pointer))
            }
            Grabbed::Entities { from, held, .. } => {
                if from.combine() == Combine::Subtract {
                    selection::select_entity(editor, EntityRef::of(&held), Combine::Subtract);
                }
                Ok(())
            }
            Grabbed::Point { from, grip } => drop_point(editor, grip, from, pointer),
        }
    }

    fn ghost(&self, editor: &Editor, grabbed: Option<&Grabbed>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        Ok(grabbed.and_then(|grabbed| dragging_ghost(editor, grabbed, pointer)))
    }
}
