//! The road tool, which also draws footpaths, rivers, walls and whatever else has a road style.

use std::sync::Arc;

use glam::DVec2;
use lucide_icons::Icon;

use crate::edit::command::shape::RoadPoint;
use crate::edit::commands;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::road_snapping::{Snapped, Snapper, describe};
use crate::edit::editor::state::Editor;
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::editor::{polygons, selection};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::roads;
use crate::edit::tool::form::{Form, KeyNames};
use crate::edit::tool::ghost::{Ghost, GhostFill, RoadGhost};
use crate::edit::tool::interface::Tool;
use crate::world::{CentreLine, Key, RoadProfile, TilePos, TileRect, World};

const NO_STYLES: &str = "A road needs a style, and there is none yet. Add one in the Styles panel";
/// How many places along the last span are tested for a building in the way.
const PROBES: i32 = 48;

/// What the tool draws.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum RoadShape {
    #[default]
    Straight,
    Curved,
    Roundabout,
}

#[derive(Clone, Default)]
pub struct RoadTool {
    pub style: Option<Key>,
    /// With none, it is the style's.
    pub width: Option<i32>,
    pub shape: RoadShape,
    /// The points that have been clicked so far.
    points: Vec<DVec2>,
}

/// What letting go of the button would do.
struct Step {
    points: Vec<DVec2>,
    /// The road that the last point joins.
    joins: Option<String>,
    /// Whether the road is then laid.
    is_last: bool,
}

impl RoadTool {
    fn profile<'a>(&self, world: &'a World) -> Outcome<&'a Arc<RoadProfile>> {
        let found = self.style.clone().map(|key| world.get::<RoadProfile>(key)).transpose()?;
        found.flatten().ok_or_else(|| Refusal(NO_STYLES.into()))
    }

    fn place(&self, world: &World, before: Option<DVec2>, pointer: Pointer) -> Outcome<Snapped> {
        let style = self.profile(world)?;
        let width = self.width.unwrap_or(style.width);
        Ok(Snapper { world, purpose: style.purpose, width, may_join: &|_| true }.place(before, pointer))
    }

    /// A click adds a point, and a click on the first or the last ends the road. A drag is a whole straight road.
    fn step(&self, editor: &Editor, from: Pointer, to: Pointer) -> Outcome<Step> {
        let world = editor.world();
        let mut points = polygons::near(editor, &self.points, to);
        let is_drag = points.is_empty() && to.at.distance(from.at) >= to.reach.max(1.0);
        if is_drag {
            points.push(self.place(world, None, from)?.at);
        }
        let Snapped { at, joins } = self.place(world, points.last().copied(), to)?;
        let is_hit = |point: DVec2| point.distance(to.at) <= to.reach || point.distance(at) < 1.0;
        Ok(match points[..] {
            [.., last] if is_hit(last) => Step { points, joins: None, is_last: true },
            [first, _, _, ..] if is_hit(first) => {
                Step { points: [points, vec![first]].concat(), joins: None, is_last: true }
            }
            _ => Step { points: [points, vec![at]].concat(), joins, is_last: is_drag },
        })
    }

    fn lay(&self, editor: &mut Editor, points: &[DVec2]) -> Outcome {
        if points.len() < 2 {
            return refuse("A road goes from one place to another: click its next point");
        }
        let command = commands::RoadPath {
            points: points.iter().copied().map(RoadPoint).collect(),
            style: self.style.clone(),
            width: self.width,
            curved: self.shape == RoadShape::Curved,
            no_snap: true,
            ..Default::default()
        };
        let label = format!("Lay a road: {}", self.profile(editor.world())?.name);
        selection::run_and_select(editor, &label, command)
    }

    /// A drag runs from a roundabout's middle to its centre line. A click makes one that suits the width.
    fn roundabout(&self, world: &World, from: Pointer, to: Pointer) -> Outcome<(Snapped, commands::Roundabout)> {
        let centre = self.place(world, None, from)?;
        let width = f64::from(self.width.unwrap_or(self.profile(world)?.width));
        let radius = if to.has_left(from) { centre.at.distance(to.at) } else { 1.5 * width };
        let command = commands::Roundabout {
            name: String::new(),
            at: RoadPoint(centre.at),
            radius: radius.round().clamp((width / 2.0).ceil() + 1.0, 100.0),
            style: self.style.clone(),
            width: self.width,
        };
        Ok((centre, command))
    }

    fn ghost_through(&self, editor: &Editor, points: Vec<DVec2>, joins: Option<String>) -> Outcome<Ghost> {
        let style = self.profile(editor.world())?.clone();
        let width = self.width.unwrap_or(style.width);
        let line = CentreLine::through(&points, self.shape != RoadShape::Straight);
        let mut ghost = Ghost::of(Vec::new(), GhostFill::Outline);
        if let (Some(line), [.., before, last]) = (&line, &points[..]) {
            if self.shape != RoadShape::Roundabout {
                ghost = ghost.noting(describe(*last - *before));
            }
            if self.shape != RoadShape::Roundabout && points.len() > 2 {
                ghost = ghost.noting(format_args!("{:.0} tiles in all", line.length()));
            }
            let start = line.distances()[line.corners()[points.len() - 2]];
            let along = |probe| start + (line.length() - start) * f64::from(probe) / f64::from(PROBES);
            let square = |probe| TileRect::single(TilePos::under(line.point_at(along(probe)))).grown(width / 3);
            ghost.areas = (0..=PROBES).map(square).collect();
            ghost.areas.dedup();
            ghost = Ghost { areas: Vec::new(), ..ghost.noting_overlap(editor, None) };
        }
        let is_joined = joins.is_some();
        let ghost = joins.into_iter().fold(ghost, |ghost, name| ghost.noting(format_args!("Joins {name}")));
        Ok(Ghost { fill: GhostFill::Road(RoadGhost { style, width, line, points, is_joined }), ..ghost })
    }
}

impl Tool for RoadTool {
    const INFO: ToolInfo = ToolInfo {
        id: "Road",
        name: "Lay road",
        icon: Icon::Road,
        key: Some("Q"),
        group: Some(ToolGroup::Place),
        works: Works::OnTheWorld,
        role: ToolRole::EditsPoints,
    };

    type Drag = Pointer;

    fn hint(&self, _: &Editor, _: KeyNames) -> String {
        let hint = match self.shape {
            _ if self.style.is_none() => NO_STYLES,
            RoadShape::Roundabout => "Roundabout: click a junction, or drag from the middle outward",
            _ if self.points.is_empty() => {
                "Road: click its first point, or drag a straight one. To change a road, click it with Select"
            }
            _ => {
                "Click each point, and double-click or Enter to end. Shift snaps the angle, right-click takes one back"
            }
        };
        hint.into()
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        let Some(mut key) = self.style.clone() else { return form.label(NO_STYLES) };
        form.road_style("Road style", &mut key, editor.world());
        if self.style.replace(key.clone()) != Some(key) {
            self.width = None;
        }
        for (shape, name, tooltip) in [
            (RoadShape::Straight, "Straight", "Straight from point to point, at any angle"),
            (RoadShape::Curved, "Curved", "A smooth curve through the points"),
            (RoadShape::Roundabout, "Roundabout", "A ring with an island. Roads that run into it end there"),
        ] {
            if form.radio(name, self.shape == shape, tooltip) {
                self.shape = shape;
            }
        }
        // It comes last, so that nothing moves when a style has no width.
        let Ok(style) = self.profile(editor.world()) else { return };
        if style.surface.is_some() {
            let mut width = self.width.unwrap_or(style.width);
            form.number("Width", &mut width, RoadProfile::WIDTHS, 0.1, "Tiles between its kerbs or banks");
            self.width = Some(width).filter(|&width| width != style.width);
        }
    }

    fn press(&self, _: &mut Editor, pointer: Pointer) -> Outcome<Option<Pointer>> {
        Ok(Some(pointer))
    }

    fn release(&self, editor: &mut Editor, from: Pointer, to: Pointer) -> Outcome {
        if self.shape == RoadShape::Roundabout {
            let (_, command) = self.roundabout(editor.world(), from, to)?;
            return selection::run_and_select(editor, "Lay a roundabout", command);
        }
        let Step { mut points, is_last, .. } = self.step(editor, from, to)?;
        if is_last {
            self.lay(editor, &std::mem::take(&mut points))?;
        } else {
            editor.selection = None;
        }
        editor.options_mut::<Self>().points = points;
        Ok(())
    }

    fn clicked_points(&mut self) -> Option<&mut Vec<DVec2>> {
        Some(&mut self.points)
    }

    fn finish(&self, editor: &mut Editor) -> Outcome {
        self.lay(editor, &self.points)
    }

    fn ghost(&self, editor: &Editor, from: Option<&Pointer>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let from = *from.unwrap_or(&pointer);
        if self.shape == RoadShape::Roundabout {
            let (centre, ring) = self.roundabout(editor.world(), from, pointer)?;
            let ghost = self.ghost_through(editor, ring.points().map(|point| point.0).into(), None)?;
            let ghost = ghost.noting(format_args!("Radius {}", ring.radius));
            return Ok(Some(
                centre.joins.into_iter().fold(ghost, |ghost, name| ghost.noting(format_args!("On {name}"))),
            ));
        }
        let Step { points, joins, is_last } = self.step(editor, from, pointer)?;
        let ends = is_last && self.points.len() > 1;
        let ghost = self.ghost_through(editor, points, joins)?;
        Ok(Some(if ends { ghost.noting("Click to end it") } else { ghost }))
    }

    fn forget_missing(&mut self, editor: &mut Editor) {
        if self.profile(editor.world()).is_err() {
            self.style = roads::usual_style(editor.world()).ok();
            self.width = None;
        }
        if self.shape == RoadShape::Roundabout {
            self.points.clear();
        }
    }
}
