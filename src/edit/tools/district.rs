//! The district tool.

use glam::DVec2;
use lucide_icons::Icon;

use crate::edit::command::shape::{At, Point, Shape};
use crate::edit::commands::{self, DistrictPart};
use crate::edit::editor::pointer::{Pointer, footprint};
use crate::edit::editor::polygons::{self, Grip};
use crate::edit::editor::selection;
use crate::edit::editor::state::{Editor, Selection};
use crate::edit::editor::tool_info::{ToolGroup, ToolInfo, ToolRole, Works};
use crate::edit::generators::district::{self, Outline, Part, Settings};
use crate::edit::outcome::{Outcome, Refusal, refuse};
use crate::edit::primitives::districts;
use crate::edit::primitives::store::random_bits;
use crate::edit::tool::form::{Form, KeyNames, WindowAction};
use crate::edit::tool::ghost::{Ghost, GhostFill};
use crate::edit::tool::interface::Tool;
use crate::world::{
    DistrictId, DistrictPlan, DistrictStyle, DistrictTheme, Key, Parcel, StreetPattern, TilePos, TileRect, World,
    polygon,
};

const NO_STYLES: &str = "Every district has a style, and there is none yet. Make one in the Styles panel";

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Draw,
    FillRing,
    Reroll,
    Lock,
}

/// What a district is laid from. Selecting a district makes them its own.
#[derive(Clone, Default, PartialEq)]
pub struct DistrictOptions {
    pub style: Option<Key>,
    /// Only its density, storeys and seed are used.
    pub plan: DistrictPlan,
    pub pattern: StreetPattern,
    /// Of the selected district. A new one's streets follow its longest edge.
    pub degrees: Option<f64>,
    pub open_edge: bool,
    pub falloff: f64,
}

#[derive(Clone, Default)]
pub struct DistrictTool {
    pub options: DistrictOptions,
    mode: Mode,
    /// Whether a click re-rolls or locks a lot, and not its block.
    takes_lots: bool,
    /// The points of the outline so far.
    points: Vec<DVec2>,
}

pub enum DistrictDrag {
    From(Pointer),
    Point(Pointer, Grip),
    Centre(Pointer),
}

impl DistrictOptions {
    pub fn of(world: &World, id: DistrictId) -> Option<Self> {
        let district = districts::get(world, id)?;
        let own = Self { style: districts::style_of(world, district).ok(), plan: district.plan, ..Self::default() };
        let Some(layout) = &district.layout else { return Some(own) };
        let degrees = Some(districts::turned_degrees(layout.lattice.degrees, districts::frame(world, district.poi)?));
        Some(Self { pattern: layout.pattern, degrees, open_edge: layout.open_edge, falloff: layout.falloff, ..own })
    }

    /// Every style, with its name.
    pub fn styles(world: &World) -> Vec<(Option<Key>, String)> {
        world.all::<DistrictTheme>().map(|(key, theme)| (Some(key), theme.name.clone())).collect()
    }

    /// Takes up a style, with its usual heights.
    pub fn choose_style(&mut self, world: &World, style: Option<Key>) {
        if let Some((_, theme)) =
            world.all::<DistrictTheme>().find(|(key, _)| Some(key) == style.as_ref() && style != self.style)
        {
            self.plan.storeys = theme.storeys;
        }
        self.style = style;
    }

    fn chosen_style(&self) -> Outcome<Key> {
        self.style.clone().ok_or_else(|| Refusal(NO_STYLES.into()))
    }
}

/// The corner of a tile that is nearest to the pointer, or the place on a road's centre line if it is over that.
fn snapped(editor: &Editor, pointer: Pointer) -> DVec2 {
    let roads = editor.world().roads_in(TileRect::single(pointer.tile()));
    let places = roads.iter().map(|road| (road.line.nearest(pointer.at), road.half_width()));
    let on_road = places.filter(|(nearest, half_width)| nearest.distance <= *half_width).map(|(nearest, _)| nearest);
    on_road
        .min_by(|a, b| a.distance.total_cmp(&b.distance))
        .map_or(pointer.at.round(), |nearest| (nearest.point * 2.0).round() / 2.0)
}

impl DistrictTool {
    /// Selects a district. The tool's options become its own, ready to be changed and laid again.
    pub fn select(editor: &mut Editor, id: DistrictId) {
        editor.open(&[]);
        if let Some(options) = DistrictOptions::of(editor.world(), id) {
            editor.options_mut::<Self>().options = options;
        }
        editor.selection = Some(Selection::District(id));
    }

    /// Lays the selected district again from the tool's options, or else the selected tiles. Says what it kept, unless
    /// the work goes on in the background.
    pub fn reroll(editor: &mut Editor, seed: u64) -> Outcome<String> {
        if let Some(area) = editor.area() {
            let part = DistrictPart::Tiles(Shape::of(area.runs()));
            return Ok(editor
                .run_slowly("Re-roll the selection", commands::RerollPart { part, seed })?
                .notes
                .join(". "));
        }
        let Some(id) = editor.selected_district() else {
            return refuse("Select a district first: click it with the district tool");
        };
        let options = editor.options::<Self>().options.clone();
        let has_roads = districts::require(editor.world(), id)?.layout.is_some();
        let command = commands::EditDistrict {
            district: id.into(),
            style: options.style,
            streets: has_roads.then_some(options.pattern),
            angle: options.degrees.filter(|_| has_roads),
            open_edge: has_roads.then_some(options.open_edge),
            falloff: has_roads.then_some(options.falloff),
            density: Some(options.plan.density),
            storeys: Some(options.plan.storeys),
            seed: Some(seed),
            ..Default::default()
        };
        let effects = editor.run_slowly("Re-roll a district", command)?;
        editor.options_mut::<Self>().options.plan.seed = seed;
        Ok(effects.notes.join(". "))
    }

    /// The selected district's outline near a tile, and its centre if that matters, while they can be dragged.
    pub fn handles(editor: &Editor, near: TilePos) -> Option<(Vec<DVec2>, Option<DVec2>)> {
        let world = editor.world();
        let tool = editor.options::<Self>();
        let is_editing = editor.tool() == &Self::INFO && tool.mode == Mode::Draw && tool.points.is_empty();
        let district = districts::get(world, editor.selected_district().filter(|_| is_editing)?)?;
        let layout = district.layout.as_ref()?;
        let outline = districts::outline_near(world, district, near)?;
        let frame = districts::frame(world, district.poi)?;
        let centre = frame.point(layout.centre) + outline[0] - frame.point(layout.outline[0]);
        Some((outline, (layout.pattern == StreetPattern::Radial || layout.falloff > 0.0).then_some(centre)))
    }

    /// Deletes the point of the selected outline that is under the pointer. None if no point is there.
    pub fn delete_point(editor: &mut Editor, pointer: Pointer) -> Option<Outcome> {
        let (mut outline, _) = Self::handles(editor, pointer.tile())?;
        let grip = polygons::grip_on(&outline, pointer).filter(|grip| !grip.is_new)?;
        outline.remove(grip.index);
        Some(Self::reshape(editor, outline))
    }

    fn reshape(editor: &mut Editor, outline: Vec<DVec2>) -> Outcome {
        let Some(id) = editor.selected_district() else { return Ok(()) };
        district::check(editor.world(), &Outline::new(&outline)?, Some(id))?;
        let outline = Some(outline.into_iter().map(Point).collect());
        editor
            .run_slowly(
                "Reshape a district",
                commands::EditDistrict { district: id.into(), outline, ..Default::default() },
            )
            .map(drop)
    }

    fn lay(&self, editor: &mut Editor, outline: &[DVec2]) -> Outcome {
        district::check(editor.world(), &Outline::new(outline)?, None)?;
        let outline = Some(outline.iter().copied().map(Point).collect());
        self.lay_in(editor, commands::DistrictShape { outline, ..Default::default() })
    }

    /// `place` says only where it goes.
    fn lay_in(&self, editor: &mut Editor, place: commands::DistrictShape) -> Outcome {
        let DistrictOptions { plan, pattern, open_edge, falloff, .. } = self.options;
        let style = self.options.chosen_style()?;
        let name = editor.world().get::<DistrictTheme>(style.clone())?.map_or("A", |theme| &theme.name);
        let label = format!("{name} district");
        let command = commands::DistrictShape {
            style: Some(style),
            streets: Some(pattern),
            open_edge: open_edge.then_some(true),
            falloff: (falloff > 0.0).then_some(falloff),
            density: Some(plan.density),
            storeys: Some(plan.storeys),
            seed: Some(plan.seed),
            ..place
        };
        editor.selection = None;
        editor.options_mut::<Self>().options.degrees = None;
        let effects = editor.run_slowly(&label, command)?;
        selection::select_things(editor, &effects.things);
        Ok(())
    }

    /// The outline's points on the same side of the seam as the pointer, and whether a click there would close it.
    fn points_near(&self, editor: &Editor, pointer: Pointer) -> (Vec<DVec2>, bool) {
        let points = polygons::near(editor, &self.points, pointer);
        let is_hit = |end: &DVec2| end.distance(pointer.at) <= pointer.reach || *end == snapped(editor, pointer);
        let closes = points.first().into_iter().chain(points.last()).any(is_hit);
        (points, closes)
    }

    fn click_point(&self, editor: &mut Editor, pointer: Pointer) -> Outcome {
        let (mut points, closes) = self.points_near(editor, pointer);
        if closes {
            self.finish(editor)?;
            points.clear();
        } else {
            points.push(snapped(editor, pointer));
            editor.selection = None;
        }
        editor.options_mut::<Self>().points = points;
        Ok(())
    }

    fn part(&self, from: Pointer, to: Pointer) -> (Part, DistrictPart, &'static str) {
        let (pos, area) = (from.tile(), footprint(from, to, 1));
        match (to.has_left(from), self.takes_lots) {
            (true, _) => (Part::Tiles(vec![area]), DistrictPart::Tiles(Shape::of(&[area])), "some lots"),
            (_, true) => (Part::Lot(pos), DistrictPart::Lot(At(pos)), "a lot"),
            (_, false) => (Part::Block(pos), DistrictPart::Block(At(pos)), "a block"),
        }
    }

    /// A click on what is locked unlocks it, and so does a drag from there.
    fn unlocks(editor: &Editor, from: Pointer) -> bool {
        districts::parcel_at(editor.world(), from.tile()).is_some_and(|(_, parcel)| parcel == Parcel::Locked)
    }

    /// An outline with the streets that it would have, or with why it is refused.
    fn outline_ghost(&self, editor: &Editor, points: Vec<DVec2>, moving: Option<DistrictId>) -> Ghost {
        let sketch = || {
            let outline = Outline::new(&points)?;
            district::check(editor.world(), &outline, moving)?;
            let settings = Settings {
                pattern: Some(self.options.pattern),
                seed: Some(self.options.plan.seed),
                ..Settings::default()
            };
            let streets = district::sketch(editor.world(), &outline, &self.options.chosen_style()?, &settings)?;
            Ok::<_, Refusal>((outline.bounds().size(), streets))
        };
        let sketch = sketch();
        let ghost = Ghost::of(Vec::new(), GhostFill::Points([&points[..], &points[..1]].concat()));
        match sketch {
            Ok((size, lines)) => Ghost { lines: if moving.is_some() { Vec::new() } else { lines }, ..ghost }
                .noting(format_args!("{size} tiles")),
            Err(refusal) => Ghost { refusal: Some(refusal), ..ghost },
        }
    }

    fn show_plan(&mut self, world: &World, form: &mut dyn Form) {
        let options = &mut self.options;
        let mut style = options.style.clone();
        form.choice("Style", &mut style, DistrictOptions::styles(world), "");
        options.choose_style(world, style);
        form.choice("Streets", &mut options.pattern, StreetPattern::ALL, "How its streets run");
        let plan = &mut options.plan;
        form.number(
            "Density",
            &mut plan.density,
            0.0..=1.0,
            0.005,
            "How closely the buildings stand, or a park's trees",
        );
        form.number("Storeys", &mut plan.storeys.0, DistrictPlan::STOREYS, 0.1, "");
        plan.storeys.1 = plan.storeys.1.max(plan.storeys.0);
        form.number("to", &mut plan.storeys.1, DistrictPlan::STOREYS, 0.1, "");
        plan.storeys.0 = plan.storeys.0.min(plan.storeys.1);
        form.action(WindowAction::Reroll);
    }
}

impl Tool for DistrictTool {
    const INFO: ToolInfo = ToolInfo {
        id: "District",
        name: "Lay district",
        icon: Icon::LandPlot,
        key: Some("M"),
        group: Some(ToolGroup::Place),
        works: Works::OnTheWorld,
        role: ToolRole::Other,
    };

    type Drag = DistrictDrag;

    fn hint(&self, editor: &Editor, keys: KeyNames) -> String {
        let part = if self.takes_lots { "lot" } else { "block" };
        match self.mode {
            _ if self.options.style.is_none() => NO_STYLES.into(),
            Mode::Draw if !self.points.is_empty() => {
                "District: click each corner, and the first again or Enter to lay it. Right-click takes one back".into()
            }
            Mode::Draw if Self::handles(editor, TilePos::ZERO).is_some() => format!(
                "District: drag a corner, or the middle of an edge. Right-click deletes a corner, and {} re-rolls it",
                keys(WindowAction::Reroll)
            ),
            Mode::Draw => "District: click its corners, or drag a rectangle. Click a district to select it".into(),
            Mode::FillRing => "District: click the land inside a ring of roads".into(),
            Mode::Reroll => format!("District: click a {part} to re-roll it, or drag over several lots"),
            Mode::Lock => format!("District: click a {part} to lock or unlock it, or drag over several lots"),
        }
    }

    fn options(&mut self, editor: &mut Editor, form: &mut dyn Form) {
        for (mode, name, tooltip) in [
            (Mode::Draw, "Draw", "Click out an outline, or drag a rectangle"),
            (Mode::FillRing, "Fill ring", "Click inside a ring of roads"),
            (Mode::Reroll, "Redo part", "Re-roll one block or lot"),
            (Mode::Lock, "Lock", "Keep a block or a lot as it is when its district is laid again"),
        ] {
            if form.radio(name, self.mode == mode, tooltip) {
                self.mode = mode;
                self.points.clear();
            }
        }
        match self.mode {
            Mode::Draw | Mode::FillRing => self.show_plan(editor.world(), form),
            Mode::Reroll | Mode::Lock => {
                form.choice("A click takes", &mut self.takes_lots, [(false, "A block"), (true, "A lot")], "")
            }
        }
    }

    fn press(&self, editor: &mut Editor, pointer: Pointer) -> Outcome<Option<DistrictDrag>> {
        let (outline, centre) = Self::handles(editor, pointer.tile()).unwrap_or_default();
        Ok(Some(match polygons::grip_on(&outline, pointer) {
            Some(grip) => DistrictDrag::Point(pointer, grip),
            None if centre.is_some_and(|centre| centre.distance(pointer.at) <= pointer.reach) => {
                DistrictDrag::Centre(pointer)
            }
            None => DistrictDrag::From(pointer),
        }))
    }

    fn release(&self, editor: &mut Editor, drag: DistrictDrag, to: Pointer) -> Outcome {
        let from = match drag {
            DistrictDrag::From(from) => from,
            DistrictDrag::Point(from, _) | DistrictDrag::Centre(from) if !to.has_left(from) => return Ok(()),
            DistrictDrag::Point(from, grip) => {
                let (outline, _) = Self::handles(editor, from.tile()).unwrap_or_default();
                let outline = polygons::with_grip_at(outline, grip, snapped(editor, to));
                return Self::reshape(editor, outline);
            }
            DistrictDrag::Centre(_) => {
                let Some(id) = editor.selected_district() else { return Ok(()) };
                let centre = Some(Point(to.tile().centre()));
                let command = commands::EditDistrict { district: id.into(), centre, ..Default::default() };
                return editor.run_slowly("Move a district's centre", command).map(drop);
            }
        };
        let (_, part, noun) = self.part(from, to);
        match (self.mode, districts::at(editor.world(), from.tile())) {
            (Mode::Reroll, _) => {
                let command = commands::RerollPart { part, seed: random_bits() >> 40 };
                editor.run_slowly(&format!("Re-roll {noun}"), command).map(drop)
            }
            (Mode::Lock, _) => {
                let unlock = Self::unlocks(editor, from);
                let label = format!("{} {noun}", if unlock { "Unlock" } else { "Lock" });
                editor.run_slowly(&label, commands::LockPart { part, unlock }).map(drop)
            }
            (Mode::Draw, _) if !self.points.is_empty() => self.click_point(editor, to),
            (Mode::Draw, _) if to.has_left(from) => self.lay(editor, &polygon::corners(footprint(from, to, 1))),
            // A neighbour's outline can then begin on the street that they will share.
            (Mode::Draw, _) if to.shift => self.click_point(editor, to),
            (_, Some(id)) => {
                Self::select(editor, id);
                Ok(())
            }
            (Mode::Draw, None) => self.click_point(editor, to),
            (Mode::FillRing, None) => {
                self.lay_in(editor, commands::DistrictShape { ring: Some(At(from.tile())), ..Default::default() })
            }
        }
    }

    fn clicked_points(&mut self) -> Option<&mut Vec<DVec2>> {
        Some(&mut self.points)
    }

    fn finish(&self, editor: &mut Editor) -> Outcome {
        self.lay(editor, &self.points)
    }

    fn ghost(&self, editor: &Editor, drag: Option<&DistrictDrag>, pointer: Pointer) -> Outcome<Option<Ghost>> {
        let from = match drag {
            Some(&DistrictDrag::Point(from, grip)) => {
                let Some((outline, _)) = Self::handles(editor, from.tile()) else { return Ok(None) };
                let outline = polygons::with_grip_at(outline, grip, snapped(editor, pointer));
                return Ok(Some(self.outline_ghost(editor, outline, editor.selected_district())));
            }
            Some(DistrictDrag::Centre(_)) => return Ok(Some(Ghost::tile(pointer.tile()).noting("Centre"))),
            Some(&DistrictDrag::From(from)) => from,
            None => pointer,
        };
        Ok(Some(match self.mode {
            Mode::Reroll | Mode::Lock => {
                let ghost = Ghost::of(self.part(from, pointer).0.preview(editor.world()), GhostFill::Footprint);
                if Self::unlocks(editor, from) { ghost.noting("Locked") } else { ghost }
            }
            Mode::Draw if !self.points.is_empty() => {
                let (mut points, closes) = self.points_near(editor, pointer);
                points.extend((!closes).then(|| snapped(editor, pointer)));
                match points.len() {
                    ..3 => Ghost::of(Vec::new(), GhostFill::Points(points)),
                    _ if closes => self.outline_ghost(editor, points, None).noting("Lay the district"),
                    _ => self.outline_ghost(editor, points, None),
                }
            }
            Mode::Draw if pointer.has_left(from) => {
                self.outline_ghost(editor, polygon::corners(footprint(from, pointer, 1)).into(), None)
            }
            Mode::Draw | Mode::FillRing => Ghost::tile(pointer.tile()),
        }))
    }

    fn forget_missing(&mut self, editor: &mut Editor) {
        let world = editor.world();
        if !world.ids::<DistrictTheme>().any(|key| Some(&key) == self.options.style.as_ref()) {
            let usual = districts::stock_style(world, DistrictStyle::default()).ok();
            self.options.choose_style(world, usual.or_else(|| world.ids::<DistrictTheme>().next()));
        }
    }
}
