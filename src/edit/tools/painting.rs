//! What the painting tools share: turning a shape and the ink into a command.

use crate::edit::command::batch::Batch;
use crate::edit::command::shape::{At, Shape};
use crate::edit::commands;
use crate::edit::editor::brush::{Ink, Medium};
use crate::edit::editor::hidden_paint;
use crate::edit::editor::pointer::{Pointer, in_tiles};
use crate::edit::editor::state::Editor;
use crate::edit::outcome::Outcome;
use crate::edit::primitives::locate::locate;
use crate::edit::primitives::paint::{self, Reader};
use crate::edit::primitives::pattern::Tiling;
use crate::edit::primitives::relief::Sculpt;
use crate::edit::primitives::shapes;
use crate::edit::tool::form::{Form, WindowAction};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::world::{TilePos, TileRect};

/// One use of a painting tool or of the eraser.
pub struct Stroke {
    label: String,
    is_erasing: bool,
    /// The cell where the button went down.
    origin: TilePos,
    /// Where the repeats lie, if it paints a pattern.
    tiling: Option<Tiling>,
}

impl Stroke {
    /// `verb` starts the step's label, as in "Line of".
    pub fn painting(editor: &Editor, verb: &str, from: Pointer) -> Self {
        let name = editor.ink().name(editor.world());
        let what = if editor.ink().medium() == Medium::Relief { name } else { format!("{verb} {name}") };
        Self { tiling: tiling_round(editor, cell(editor, from)), ..Self::new(editor, what, false, from) }
    }

    /// Paints a rectangle or an ellipse. A pattern starts in the shape's corner.
    pub fn figure(editor: &mut Editor, verb: &str, shape: Shape, from: Pointer, to: Pointer) -> Outcome {
        let tiling = tiling_within(editor, dragged_bounds(editor, from, to));
        Self { tiling, ..Self::painting(editor, verb, from) }.draft(editor, shape, cell(editor, to))
    }

    pub fn erasing(editor: &Editor, from: Pointer) -> Self {
        let what = match editor.ink().medium() {
            Medium::Overmap => "Erase overmap paint",
            Medium::Tiles => "Erase tiles",
            Medium::Relief => Sculpt::Revert.name(),
        };
        Self::new(editor, what.into(), true, from)
    }

    /// The label also names the POI or prefab that the paint goes into.
    fn new(editor: &Editor, what: String, is_erasing: bool, from: Pointer) -> Self {
        let world = editor.world();
        let holder = editor.scope().or_else(|| locate(world, &[world.poi_at(from.tile())?.0]));
        let holder = holder.filter(|_| editor.ink().medium() != Medium::Overmap);
        let label = holder.map_or(what.clone(), |holder| format!("{what} in {}", holder.name()));
        Self { label, is_erasing, origin: cell(editor, from), tiling: None }
    }

    /// Those of some cells that held, before the stroke, what its first cell did.
    fn like_origin(&self, editor: &Editor, runs: &[TileRect]) -> Outcome<Vec<TileRect>> {
        let before = editor.history.committed();
        let mut reader = Reader::new(before);
        let layer = editor.ink_layers().pop_last();
        let mut held = |cell: TilePos| -> Outcome<_> {
            Ok(match (editor.ink().medium(), layer) {
                (Medium::Overmap, _) => (Some(before.kind_at(<(i32, i32)>::from(cell).into())?), None, None),
                (_, Some(layer)) => (None, reader.tile(editor.floor, layer, cell)?.map(|tile| tile.id), None),
                _ => (None, None, Some(reader.height(cell)?)),
            })
        };
        let wanted = held(self.origin)?;
        let alike = paint::cells(runs)?
            .filter_map(|cell| held(cell).map(|found| (found == wanted).then(|| TileRect::single(cell))).transpose());
        alike.collect()
    }

    /// Cuts a shape down to the selected tiles, and to the cells that the Replace option allows.
    fn masked(&self, editor: &Editor, shape: Shape) -> Outcome<Shape> {
        let world = editor.world();
        let replaces = editor.brush.replaces && editor.tool().paints() && !matches!(shape, Shape::Fill(_));
        let area = editor.area().filter(|_| editor.ink().medium() != Medium::Overmap);
        if !replaces && area.is_none() {
            return Ok(shape);
        }
        let scope = editor.cursor().scope(world)?;
        let mut runs =
            scope.runs(world, &shape, editor.surface(scope.open.as_ref()), editor.ink_layers().pop_last())?;
        if matches!(shape, Shape::Fill(_)) && self.tiling.is_some() {
            // A fill's tiles are wrapped, which would break the pattern at the seam.
            runs.iter_mut().for_each(|run| *run = world.size().near(*run, self.origin));
        }
        if replaces {
            runs = self.like_origin(editor, &runs)?;
        }
        if let Some(area) = area {
            let inside: Vec<_> =
                paint::cells(&runs)?.filter(|&pos| area.contains(world.size(), pos)).map(TileRect::single).collect();
            runs = inside;
        }
        Ok(Shape::of(&runs))
    }

    fn command(&self, editor: &Editor, shape: Shape, end: TilePos) -> Batch {
        let world = editor.world();
        let is_roof = editor.paints_roofs();
        let turn = editor.orientation;
        let layer = editor.layers.current().cloned();
        match editor.ink().clone() {
            Ink::Kind(kind) => commands::Overmap { kind: (!self.is_erasing).then_some(kind), shape }.into(),
            Ink::Relief(sculpt) => {
                let how = if self.is_erasing { Sculpt::Revert } else { sculpt };
                let from = matches!(how, Sculpt::Flatten | Sculpt::Ramp).then_some(At(self.origin));
                commands::SculptGround { how, shape, times: None, from, to: (how == Sculpt::Ramp).then_some(At(end)) }
                    .into()
            }
            Ink::Tile(_) | Ink::Pattern(_) | Ink::OpenRoof if self.is_erasing => {
                let roofs = (editor.from_above && is_roof)
                    .then(|| world.catalog().layers()[world.catalog().roof_layer()].id.clone());
                let layer = layer.or(roofs);
                let spared =
                    world.catalog().layers().iter().filter(|other| layer.is_none() && !editor.is_in_reach(other));
                let except = spared.map(|other| other.id.clone()).collect();
                commands::Erase { shape, layer, except, from_above: editor.from_above }.into()
            }
            Ink::OpenRoof if editor.from_above => commands::NoRoof(shape).into(),
            Ink::OpenRoof => commands::NoRoofOnFloor(shape).into(),
            Ink::Pattern(pattern) => {
                let origin = self.tiling.map(|tiling| At(tiling.first.min));
                commands::PaintPattern { pattern, shape, origin, layer, turn, on_floor: !editor.from_above }.into()
            }
            Ink::Tile(tile) if editor.brush.mix.is_empty() => {
                commands::Paint { tile, shape, layer, turn, variant: None, on_floor: is_roof && !editor.from_above }
                    .into()
            }
            Ink::Tile(_) => commands::Scatter {
                tiles: editor.brush.mix.clone(),
                shape,
                layer,
                share: None,
                turn,
                on_floor: !editor.from_above,
            }
            .into(),
        }
    }

    /// Adds a shape to the draft. `end` is the cell where the pointer is.
    pub fn draft(&self, editor: &mut Editor, shape: Shape, end: TilePos) -> Outcome {
        let shape = self.masked(editor, shape)?;
        let runs = if let Shape::Fill(start) = shape { vec![TileRect::single(start.0)] } else { shape.runs()? };
        let command = self.command(editor, shape, end);
        editor.draft(&self.label, command)?;
        if !self.is_erasing {
            editor.brush.note_use();
            hidden_paint::note(editor, &runs, self.tiling);
        }
        Ok(())
    }
}

/// A drag of the brush or of the eraser.
pub struct Freehand {
    stroke: Stroke,
    last: TilePos,
    /// Every cell so far, kept only for a ramp.
    covered: Vec<TileRect>,
}

impl Freehand {
    pub fn start(editor: &Editor, stroke: Stroke, pointer: Pointer) -> Self {
        let last = line_start(editor, pointer).unwrap_or(stroke.origin);
        let tiling = stroke.tiling.and(tiling_round(editor, last));
        Self { last, stroke: Stroke { tiling, ..stroke }, covered: Vec::new() }
    }

    pub fn move_to(&mut self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        let to = cell(editor, pointer);
        let from = std::mem::replace(&mut self.last, to);
        if from == to && !editor.world().is_same(editor.history.committed()) {
            return Ok(());
        }
        let mut runs = path(editor, self.stroke.tiling, from, to);
        // A ramp's slope depends on where it ends, so all of it is laid again.
        if *editor.ink() == Ink::Relief(Sculpt::Ramp) && !self.stroke.is_erasing {
            editor.history.cancel();
            self.covered.append(&mut runs);
            runs.clone_from(&self.covered);
        }
        self.stroke.draft(editor, Shape::of(&runs), to)
    }

    pub fn finish(self, editor: &mut Editor) -> Outcome {
        editor.brush.last_cell = Some(self.last);
        Ok(())
    }

    /// The brush at the pointer, or with Shift the line that a click would draw.
    pub fn ghost(editor: &Editor, drag: Option<&Self>, pointer: Pointer) -> Ghost {
        let to = cell(editor, pointer);
        match drag {
            Some(drag) => ink_ghost(editor, drag.stroke.tiling, path(editor, drag.stroke.tiling, to, to)),
            None => line_ghost(editor, line_start(editor, pointer).unwrap_or(to), to),
        }
    }

    /// The same for the eraser.
    pub fn outline(editor: &Editor, pointer: Pointer) -> Ghost {
        let to = cell(editor, pointer);
        let from = line_start(editor, pointer).filter(|_| !editor.is_dragging());
        ghost_of(editor, editor.brush.stroke(from.unwrap_or(to), to), GhostFill::Outline)
    }
}

/// If the ink is a pattern, its repeats when the pointer holds one by the middle.
fn tiling_round(editor: &Editor, middle: TilePos) -> Option<Tiling> {
    let Ink::Pattern(pattern) = editor.ink() else { return None };
    Some(Tiling::centred(pattern, middle, editor.orientation))
}

/// If the ink is a pattern, its repeats from the corner of an area.
fn tiling_within(editor: &Editor, area: TileRect) -> Option<Tiling> {
    let Ink::Pattern(pattern) = editor.ink() else { return None };
    Some(Tiling::new(pattern, area.min, editor.orientation))
}

/// The cells painted on the way from one cell to another. A pattern is laid in whole repeats, so it never smears.
fn path(editor: &Editor, tiling: Option<Tiling>, from: TilePos, to: TilePos) -> Vec<TileRect> {
    let Some(tiling) = tiling else { return editor.brush.stroke(from, to) };
    let repeats = shapes::stroke(tiling.repeat_at(from), tiling.repeat_at(to), 1, true);
    repeats.into_iter().map(|repeats| tiling.area_of(repeats)).collect()
}

/// The cells of a line of the ink.
pub fn line(editor: &Editor, from: TilePos, to: TilePos) -> Vec<TileRect> {
    path(editor, tiling_round(editor, from), from, to)
}

/// The ink's cell under the pointer, which is a tile or an overmap tile.
pub fn cell(editor: &Editor, pointer: Pointer) -> TilePos {
    pointer.cell(editor.ink().cell_side())
}

/// Where a line drawn with Shift starts, on the same side of the seam as the pointer.
fn line_start(editor: &Editor, pointer: Pointer) -> Option<TilePos> {
    let last = editor.brush.last_cell.filter(|_| pointer.shift)?;
    let step = editor.world().size().point_delta(pointer.at, last.centre() * f64::from(editor.ink().cell_side()));
    Some(cell(editor, Pointer { at: pointer.at + step, ..pointer }))
}

/// The cells that a drag spans. Shift makes them a square.
pub fn dragged_bounds(editor: &Editor, from: Pointer, to: Pointer) -> TileRect {
    let first = cell(editor, from);
    let span = cell(editor, to) - first;
    let longest = span.x.abs().max(span.y.abs());
    let along = |step: i32| if step < 0 { -longest } else { longest };
    TileRect::spanning(first, if to.shift { first.offset(along(span.x), along(span.y)) } else { first + span })
}

/// The last tile of a drag that keeps to a row or a column, whichever it has gone further along.
pub fn straightened(first: TilePos, last: TilePos) -> TilePos {
    let span = last - first;
    if span.x.abs() >= span.y.abs() { first.offset(span.x, 0) } else { first.offset(0, span.y) }
}

pub fn ghost_of(editor: &Editor, runs: Vec<TileRect>, fill: GhostFill) -> Ghost {
    Ghost::of(runs.into_iter().map(|run| in_tiles(run, editor.ink().cell_side())).collect(), fill)
}

fn ink_ghost(editor: &Editor, tiling: Option<Tiling>, runs: Vec<TileRect>) -> Ghost {
    ghost_of(editor, runs, tiling.map_or(GhostFill::Ink, GhostFill::Pattern))
}

pub fn line_ghost(editor: &Editor, from: TilePos, to: TilePos) -> Ghost {
    ink_ghost(editor, tiling_round(editor, from), line(editor, from, to))
}

/// The ghost of a fill: one cell, or the repeat of a pattern that the others line up with.
pub fn fill_ghost(editor: &Editor, pointer: Pointer) -> Ghost {
    let at = cell(editor, pointer);
    let tiling = tiling_round(editor, at);
    ink_ghost(editor, tiling, vec![tiling.map_or(TileRect::single(at), |tiling| tiling.first)])
}

/// The ghost of a rectangle or an ellipse that is being dragged out, with its size. Before the drag it is one cell.
pub fn shape_ghost(editor: &Editor, shape: Option<Shape>, pointer: Pointer) -> Outcome<Option<Ghost>> {
    let runs = shape.as_ref().map_or(Ok(vec![TileRect::single(cell(editor, pointer))]), Shape::runs)?;
    let bounds = runs.iter().copied().reduce(TileRect::union).unwrap_or_default();
    let ghost = ink_ghost(editor, tiling_within(editor, bounds), runs);
    Ok(Some(if shape.is_some() { with_size(ghost, editor) } else { ghost }))
}

/// Captions a ghost with its size in cells.
pub fn with_size(ghost: Ghost, editor: &Editor) -> Ghost {
    let side = editor.ink().cell_side();
    let unit = if side == 1 { "tiles" } else { "overmap tiles" };
    let size = ghost.areas.iter().copied().reduce(TileRect::union).unwrap_or_default().size();
    ghost.noting(format_args!("{}×{} {unit}", size.width / side, size.height / side))
}

/// The size of the brush, unless the ink is a pattern, which has its own.
pub fn brush_options(editor: &mut Editor, form: &mut dyn Form) {
    if !matches!(editor.ink(), Ink::Pattern(_)) {
        size_options(editor, form);
    }
    replace_option(editor, form);
    ink_label(editor, form);
}

pub fn size_options(editor: &mut Editor, form: &mut dyn Form) {
    form.number("Size", &mut editor.brush.size, 1..=shapes::MAX_BRUSH, 0.1, "Cells across");
    form.checkbox("Square", &mut editor.brush.is_square, "Otherwise the brush is round");
}

pub fn figure_options(editor: &mut Editor, form: &mut dyn Form) {
    form.checkbox("Filled", &mut editor.brush.fills_shapes, "Otherwise only the outline is painted, as for walls");
    replace_option(editor, form);
    ink_label(editor, form);
}

fn replace_option(editor: &mut Editor, form: &mut dyn Form) {
    form.checkbox("Replace", &mut editor.brush.replaces, "Paint only over what the stroke starts on");
}

pub fn ink_label(editor: &Editor, form: &mut dyn Form) {
    let count = editor.brush.mix.len();
    let is_mixed = count > 1 && matches!(editor.ink(), Ink::Tile(_));
    let name = if is_mixed { format!("{count} tiles at random") } else { editor.ink().name(editor.world()) };
    let layer = editor.current_layer().filter(|_| !editor.ink().tiles().is_empty());
    form.label(
        &layer.map_or(name.clone(), |layer| format!("{name} on {}", editor.world().catalog().layers()[layer].name)),
    );
    if editor.ink().medium() == Medium::Tiles {
        [WindowAction::Rotate, WindowAction::FlipX, WindowAction::FlipY].into_iter().for_each(|turn| form.action(turn));
    }
}
