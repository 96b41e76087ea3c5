//! What each action does, and when it can.

use super::actions::Action;
use super::dialogs::{Dialog, PathPurpose};
use super::files::Departure;
use super::workspace::Workspace;
use crate::edit::{self, Editor, History, Outcome, Tool, floors};
use crate::qa::ViewArguments;
use crate::world::{Damage, Floor, Orientation, TilePos};

const ZOOM_STEP: f64 = 1.6;

impl Workspace {
    /// Whether a switch is on, or none for an action that is not a switch.
    pub fn is_on(&self, action: Action) -> Option<bool> {
        Some(match action {
            Action::Use(tool) => self.editor.tool() == tool,
            Action::ShowRoofs => self.editor.from_above,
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
            Action::Delete | Action::OpenSelection | Action::Nudge(..) => editor.selected().is_some(),
            Action::Rotate | Action::FlipX | Action::FlipY => {
                editor.selected().is_some() || editor.tool().paints() || editor.tool() == Tool::Building
            }
            Action::AddFloor => editor.scope().is_some(),
            Action::DuplicateFloor => stack(|_, _| true),
            Action::RaiseFloor => stack(|index, count| index + 1 < count),
            Action::LowerFloor => stack(|index, _| index > 0),
            Action::RemoveFloor => stack(|_, count| count > 1),
            Action::Export => self.export.is_none(),
            Action::Reload => self.project.is_some(),
            _ => true,
        }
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
            Action::Quit => self.depart(Departure::Quit),
            Action::Save => self.save(None),
            Action::SaveAs => self.ask_for_path(PathPurpose::SaveAs(None)),
            Action::Export => self.ask_for_path(PathPurpose::Export),
            Action::SavePicture => self.ask_for_path(PathPurpose::Picture),
            Action::Undo => self.travel(History::undo),
            Action::Redo => self.travel(History::redo),
            Action::Rotate => editor.turn(Orientation::CLOCKWISE)?,
            Action::FlipX => editor.turn(Orientation::FLIP_X)?,
            Action::FlipY => editor.turn(Orientation::FLIP_Y)?,
            Action::Delete => editor.delete_selection()?,
            Action::Nudge(dx, dy) => editor.nudge(dx, dy)?,
            Action::OpenSelection => {
                editor.open(&editor.selected().map(|copy| copy.path).unwrap_or_default());
                self.zoom_to_selection();
            }
            Action::Escape => editor.escape(),
            Action::Use(tool) => editor.choose_tool(tool),
            Action::BrushSmaller => editor.brush_size = (editor.brush_size - 1).max(1),
            Action::BrushLarger => editor.brush_size = (editor.brush_size + 1).min(Editor::MAX_BRUSH),
            Action::FloorUp | Action::FloorDown if editor.from_above => editor.show_floor(editor.floor),
            Action::FloorUp => editor.show_floor(editor.floor.offset(1).unwrap_or(Floor::HIGHEST)),
            Action::FloorDown => editor.show_floor(editor.floor.offset(-1).unwrap_or(Floor::LOWEST)),
            Action::ShowRoofs => editor.from_above ^= true,
            Action::AddFloor => editor.change_floors("Add floor", floors::add)?,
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
            Action::ResetLayout => self.layout_request = Some(super::dock::LayoutRequest::Reset),
            Action::SetStart => {
                let start = editor.world().size().wrap(TilePos::under(self.canvas.camera.centre));
                editor
                    .history
                    .apply("Set the start", |world| edit::change_header(world, |header| header.start = start))?;
                self.announce(format!("The camera now opens at {start}"));
            }
            Action::Reseed => self.dialog = Some(Dialog::Reseed(editor.world().header().seed.to_string())),
            Action::FlyHere => {
                self.preview.go_over(self.canvas.hovered.map_or(self.canvas.camera.centre, |pointer| pointer.at));
                self.layout_request = Some(super::dock::LayoutRequest::Show(super::dock::Tab::Preview));
            }
            Action::FindCamera => self.canvas.camera.look_at(self.preview.view.position),
            Action::Walk => self.preview.toggle_walking(),
            Action::Play => self.preview.is_playing ^= true,
            Action::LodOverlay => self.preview.view.overlays.lod ^= true,
            Action::CopyView => self.copy_view(),
            Action::PasteView => self.dialog = Some(Dialog::paste_view()),
            Action::AddBookmark => {
                editor.history.apply("Add bookmark", |world| {
                    edit::paths::add_bookmark(world, ViewArguments::flags(&self.preview.view))
                })?;
                self.layout_request = Some(super::dock::LayoutRequest::Show(super::dock::Tab::Bookmarks));
            }
            Action::Search => self.dialog = Some(Dialog::Search(Default::default())),
            Action::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
        }
        Ok(())
    }

    /// Moves through the history, and brings what changed into view if none of it is.
    pub fn travel(&mut self, step: impl FnOnce(&mut History)) {
        let before = self.editor.history.committed().clone();
        self.editor.travel(step);
        let (world, camera) = (self.editor.world(), &mut self.canvas.camera);
        let areas = Damage::between(&before, world).areas(world, camera.visible());
        if let Some(area) =
            areas.first().filter(|_| !areas.iter().any(|&area| world.size().overlaps(area, camera.visible())))
        {
            camera.look_at(area.centre().centre());
        }
    }

    /// Frames the selection, or else what is open, or else the start.
    pub fn zoom_to_selection(&mut self) {
        let (world, start) = (self.editor.world(), self.editor.world().header().start);
        let near = TilePos::under(self.canvas.camera.centre);
        let copy = self.editor.selected().or(self.editor.scope());
        let rect =
            copy.map_or(crate::world::TileRect::single(start).grown(40), |copy| copy.rect_near(world, near).grown(2));
        self.canvas.camera.frame(rect, 0.9);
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
