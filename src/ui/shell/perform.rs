//! What each action does, and when it can.

use super::dock::{LayoutRequest, Tab};
use crate::edit::{self, Editor, History, Outcome, Tool, floors, stamps};
use crate::qa::ViewArguments;
use crate::ui::actions::{Action, keymap};
use crate::ui::dialogs::failure::Failure;
use crate::ui::dialogs::paste_view::PasteView;
use crate::ui::dialogs::path::PathPurpose;
use crate::ui::dialogs::repeat_floor::RepeatFloor;
use crate::ui::dialogs::reseed::Reseed;
use crate::ui::dialogs::search::Search;
use crate::ui::dialogs::shortcuts::Shortcuts;
use crate::ui::panels::preview::FLIGHT_KEYS;
use crate::ui::widgets;
use crate::ui::workspace::Workspace;
use crate::ui::workspace::files::Departure;
use crate::world::{DirtyRegions, Floor, Orientation, TilePos, TileRect};

const ZOOM_STEP: f64 = 1.6;

impl Workspace {
    /// Whether a switch is on, or none for an action that is not a switch.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        Some(match action {
            Action::Use(tool) => self.editor.tool() == tool,
            Action::ShowRoofs => self.editor.from_above,
            Action::SoloFloor => self.editor.is_solo,
            Action::ShowLoaded => self.canvas.systems.shows_loaded,
            Action::ShowNetworks => self.canvas.systems.shows_networks,
            Action::ShowAir => self.canvas.systems.shows_air,
            Action::ShowGrid => self.preferences.shows_grid,
            Action::Walk => self.preview.is_walking || self.preview.view.altitude <= 0.0,
            Action::Play => self.preview.is_playing,
            Action::LodOverlay => self.preview.view.overlays.lod,
            _ => return None,
        })
    }

    pub fn is_enabled(&self, action: Action) -> bool {
        let editor = &self.editor;
        // The open prefab's floors, with the current one's place among them.
        let stack = |test: fn(usize, usize) -> bool| {
            editor.scope().filter(|_| !editor.from_above).is_some_and(|scope| {
                let floors = &scope.prefab.content.floors;
                floors
                    .keys()
                    .position(|&floor| Some(floor) == scope.local_floor(editor.floor))
                    .is_some_and(|index| test(index, floors.len()))
            })
        };
        match action {
            Action::Undo => editor.history.can_undo(),
            Action::Redo => editor.history.can_redo(),
            Action::Delete | Action::Deselect | Action::Nudge(..) => editor.selection.is_some(),
            Action::OpenSelection => {
                editor.tool() == Tool::Route
                    || editor.selected().is_some()
                    || editor.selected_object().is_some_and(|(_, object)| object.vessel.is_some())
            }
            Action::Rotate | Action::FlipX | Action::FlipY => editor.selection.is_some() || editor.turns_tool(),
            Action::Cut | Action::Copy => editor.can_copy(),
            Action::Paste => editor.clipboard.is_some(),
            Action::MakePrefab => editor.area().is_some(),
            Action::MakeUnique => match editor.selected_object() {
                Some((_, object)) => {
                    editor
                        .world()
                        .objects()
                        .filter(|(_, other)| object.vessel.is_some() && other.vessel == object.vessel)
                        .count()
                        > 1
                }
                None => editor.selected().or(editor.scope()).is_some_and(|copy| !copy.is_alone()),
            },
            Action::KeepStamp => editor.can_copy() || editor.tool() == Tool::Stamp,
            Action::Reroll => editor.selected_district().is_some(),
            Action::AddFloor | Action::AddFloorBelow | Action::SelectAll => editor.scope().is_some(),
            Action::DuplicateFloor | Action::RepeatFloor => stack(|_, _| true),
            Action::RaiseFloor => stack(|index, count| index + 1 < count),
            Action::LowerFloor => stack(|index, _| index > 0),
            Action::RemoveFloor => stack(|_, count| count > 1),
            Action::Reload => self.project.is_some(),
            _ => true,
        }
    }

    /// Runs the action that an event's keys are bound to. A pasted stamp or view is taken in on the way.
    pub fn take_keys(&mut self, event: &egui::Event) {
        if let egui::Event::Paste(text) = event {
            match stamps::from_text(text) {
                Some(Ok(stamp)) => self.editor.clipboard = Some(stamp),
                Some(Err(refusal)) => return self.warn(refusal),
                None => {
                    let outcome = self.go_to_view(text);
                    return self.report(outcome);
                }
            }
        }
        let is_for_flying = |keys: &egui::KeyboardShortcut| {
            // While playing, only function keys and those with Ctrl are the editor's.
            let is_function_key = (egui::Key::F1..=egui::Key::F35).contains(&keys.logical_key);
            !keys.modifiers.command
                && (self.playtest.has_keys && !is_function_key
                    || self.preview.has_keys && FLIGHT_KEYS.contains(&keys.logical_key))
        };
        let action = keymap::keys_of(event)
            .filter(|keys| !is_for_flying(keys))
            .and_then(|keys| self.preferences.keymap.action(keys));
        action.into_iter().for_each(|action| self.perform(action));
    }

    pub fn perform(&mut self, action: Action) {
        if self.is_enabled(action) {
            let outcome = self.try_perform(action);
            self.report(outcome);
        }
    }

    fn try_perform(&mut self, action: Action) -> Outcome {
        let editor = &mut self.editor;
        match action {
            Action::New => self.depart(Departure::New),
            Action::Open => self.depart(Departure::ChooseProject),
            Action::OpenSample => self.depart(Departure::Sample),
            Action::Reload => self.project_folder().into_iter().for_each(|folder| self.depart(Departure::Open(folder))),
            Action::Recover => self.depart(Departure::Recover),
            Action::Quit => self.depart(Departure::Quit),
            Action::Save => self.save(None),
            Action::SaveAs => self.ask_for_path(PathPurpose::SaveAs(None)),
            Action::Export if self.panels.problems.counts()[0] > 0 => {
                self.layout_request = Some(LayoutRequest::Show(Tab::Problems));
                self.open_dialog(Failure {
                    title: "Mend these errors before exporting",
                    message: self.panels.problems.errors(),
                });
            }
            Action::Export => self.ask_what_to_export(),
            Action::Import => self.ask_for_path(PathPurpose::Import),
            Action::SavePicture => self.ask_for_path(PathPurpose::Picture),
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Cut | Action::Copy => {
                self.context.copy_text(stamps::to_text(&editor.copy()?));
                if action == Action::Cut {
                    editor.delete_selection()?;
                } else {
                    self.announce("Copied");
                }
            }
            Action::Paste => editor.clipboard.clone().into_iter().for_each(|stamp| editor.take_stamp(stamp)),
            Action::SelectAll => editor.select_all()?,
            Action::Deselect => editor.selection = None,
            Action::MakePrefab => editor.make_prefab()?,
            Action::MakeUnique => editor.make_unique()?,
            Action::KeepStamp | Action::StoreStamp(_) => {
                let name =
                    editor.keep_stamp(if let Action::StoreStamp(digit) = action { Some(digit) } else { None })?;
                self.announce(format!("Kept as {name}, under Stamps in the Library"));
            }
            Action::RecallStamp(digit) => editor.recall_stamp(digit)?,
            Action::Reroll => self.reroll(crate::project::template::random_seed()),
            Action::AddSheet => self.ask_for_path(PathPurpose::Art(None)),
            Action::SoloFloor => {
                editor.is_solo ^= true;
                editor.show_floor(editor.floor);
            }
            Action::AddFloorBelow => editor.change_floors("Add floor", floors::add_below)?,
            Action::RepeatFloor => self.open_dialog(RepeatFloor::default()),
            Action::Rotate => editor.turn(Orientation::CLOCKWISE)?,
            Action::FlipX => editor.turn(Orientation::FLIP_X)?,
            Action::FlipY => editor.turn(Orientation::FLIP_Y)?,
            Action::Delete => editor.delete_selection()?,
            Action::Nudge(dx, dy) => editor.nudge(dx, dy)?,
            Action::OpenSelection if editor.tool() == Tool::Route => editor.choose_tool(Tool::Select),
            Action::OpenSelection
                if let Some(vessel) = editor.selected_object().and_then(|(_, object)| object.vessel) =>
            {
                editor.board(vessel)?
            }
            Action::OpenSelection => {
                editor.open(&editor.selected().map(|copy| copy.path).unwrap_or_default());
                self.zoom_to_selection();
            }
            Action::Escape => {
                self.panels.problems.forget_shown();
                if !self.panels.definitions.tilesets.stop_assigning() {
                    editor.escape()
                }
            }
            Action::Use(tool) => {
                editor.choose_tool(tool);
                editor.stamp = edit::BuildingStamp::New;
                self.layout_request = Some(LayoutRequest::Show(Tab::Canvas));
            }
            Action::BrushSmaller => editor.brush_size = (editor.brush_size - 1).max(1),
            Action::BrushLarger => editor.brush_size = (editor.brush_size + 1).min(Editor::MAX_BRUSH),
            Action::FloorUp | Action::FloorDown if editor.from_above => editor.show_floor(editor.floor),
            Action::FloorUp => editor.show_floor(editor.floor.offset(1).unwrap_or(Floor::HIGHEST)),
            Action::FloorDown => editor.show_floor(editor.floor.offset(-1).unwrap_or(Floor::LOWEST)),
            Action::ShowRoofs => editor.from_above ^= true,
            Action::AddFloor => editor.change_floors("Add floor", floors::add_above)?,
            Action::DuplicateFloor => editor.change_floors("Duplicate floor", floors::duplicate)?,
            Action::RemoveFloor => editor.change_floors("Remove floor", floors::remove)?,
            Action::RaiseFloor | Action::LowerFloor => {
                editor.change_floors(action.entry().name, |world, prefab, floor| {
                    floors::reorder(
                        world,
                        prefab,
                        floor,
                        floor.offset(if action == Action::RaiseFloor { 1 } else { -1 }).unwrap_or(floor),
                    )
                })?
            }
            Action::ZoomIn => self.canvas.camera.zoom_by(ZOOM_STEP, None),
            Action::ZoomOut => self.canvas.camera.zoom_by(1.0 / ZOOM_STEP, None),
            Action::ZoomToWorld => self.canvas.camera.frame(editor.world().size().tiles().rect(), 1.0),
            Action::ZoomToSelection => self.zoom_to_selection(),
            Action::ShowGrid => self.preferences.shows_grid ^= true,
            Action::ResetLayout => self.layout_request = Some(LayoutRequest::Reset),
            Action::SetStart => {
                let start = editor.world().size().wrap(TilePos::under(self.canvas.camera.centre));
                editor
                    .history
                    .apply("Set the start", |world| edit::change_header(world, |header| header.start = start))?;
                self.announce(format!("The camera now opens at {start}"));
            }
            Action::Reseed => self.open_dialog(Reseed::new(self.editor.world().header().seed)),
            Action::FlyHere => {
                self.preview.go_over(self.canvas.hovered.map_or(self.canvas.camera.centre, |pointer| pointer.at));
                self.layout_request = Some(LayoutRequest::Show(Tab::Preview));
            }
            Action::Playtest => {
                self.start_playtest(self.canvas.hovered.map_or(self.canvas.camera.centre, |pointer| pointer.at))
            }
            Action::ShowLoaded => self.canvas.systems.shows_loaded ^= true,
            Action::ShowNetworks => self.canvas.systems.shows_networks ^= true,
            Action::ShowAir => self.canvas.systems.shows_air ^= true,
            Action::FindCamera => self.canvas.camera.look_at(self.preview.view.position),
            Action::Walk => self.preview.toggle_walking(),
            Action::Play => self.preview.is_playing ^= true,
            Action::LodOverlay => self.preview.view.overlays.lod ^= true,
            Action::CopyView => self.copy_view(),
            Action::PasteView => self.open_dialog(PasteView::default()),
            Action::AddBookmark => {
                editor.history.apply("Add bookmark", |world| {
                    edit::paths::add_bookmark(world, ViewArguments::flags(&self.preview.view))
                })?;
                self.layout_request = Some(LayoutRequest::Show(Tab::Bookmarks));
            }
            Action::Search => self.open_dialog(Search::default()),
            Action::Shortcuts => self.open_dialog(Shortcuts::default()),
        }
        Ok(())
    }

    /// Moves through the history, and brings what changed into view if none of it is.
    pub fn travel(&mut self, step: impl FnOnce(&mut History)) {
        let before = self.editor.history.committed().clone();
        self.editor.travel(step);
        let (world, camera) = (self.editor.world(), &mut self.canvas.camera);
        let dirty = DirtyRegions::between(&before, world);
        let areas = dirty.areas(world, camera.visible());
        if let Some(area) =
            areas.first().filter(|_| !areas.iter().any(|&area| world.size().overlaps(area, camera.visible())))
        {
            camera.look_at(area.centre().centre());
        }
        if !areas.is_empty() {
            self.layout_request = Some(LayoutRequest::Show(Tab::Canvas));
        }
        if dirty.is_on_roofs(world) {
            return self.editor.from_above = true;
        }
        let floor =
            dirty.floor().and_then(|floor| floor.offset(self.editor.scope().map_or(0, |scope| scope.floor.number())));
        // From above, the street's outdoors and every roof are in view already.
        if let Some(floor) = floor.filter(|&floor| !self.editor.from_above || floor < Floor::STREET) {
            self.editor.show_floor(floor);
        }
    }

    pub fn reroll(&mut self, seed: u64) {
        match self.editor.reroll(seed) {
            Ok(0) => self.announce(format!("Laid again from seed {seed}")),
            Ok(kept) => self.announce(format!(
                "Laid again from seed {seed}, keeping {}",
                widgets::counted(kept, "edited building")
            )),
            Err(refusal) => self.warn(refusal),
        }
    }

    pub fn show_area(&mut self, area: TileRect) {
        let camera = &mut self.canvas.camera;
        camera.frame(self.editor.world().size().near(area, TilePos::under(camera.centre)), 0.9);
        self.layout_request = Some(LayoutRequest::Show(Tab::Canvas));
    }

    /// Frames the selection, or else what is open, or else the start.
    pub fn zoom_to_selection(&mut self) {
        let start = TileRect::single(self.editor.world().header().start).grown(38);
        let rect = self.editor.selection_bounds().or(self.editor.scope().map(|scope| scope.rect)).unwrap_or(start);
        self.show_area(rect.grown(2).union(TileRect::single(rect.centre()).grown(7)));
    }

    fn copy_view(&mut self) {
        let source = self.project.as_ref().map_or("PROJECT".into(), |project| project.folder().display().to_string());
        let source = shlex::try_quote(&source).map_or("PROJECT".into(), |quoted| quoted.into_owned());
        let [width, height] = self.preview.screen_size();
        self.context.copy_text(format!(
            "skywright render {source} --out view.png --size {width}x{height} {}",
            ViewArguments::flags(&self.preview.view)
        ));
        let is_on_disk = self.project.is_some() && self.editor.history.is_saved();
        self.announce(if is_on_disk {
            "Copied the view as a command"
        } else {
            "Copied the view as a command. Save the project for it to show your edits"
        });
    }
}
