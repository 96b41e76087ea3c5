//! What each action does.

use super::dock::Dock;
use crate::edit::command::shape::At;
use crate::edit::editor::{arranging, clipboard, duplicate, selection};
use crate::edit::history::History;
use crate::edit::primitives::uses::Subject;
use crate::edit::primitives::{shapes, stamps};
use crate::edit::tools::{BuildingTool, RouteTool, SelectTool, StampTool};
use crate::edit::{Outcome, commands};
use crate::project::{git_setup, template};
use crate::qa::ViewArguments;
use crate::ui::actions::{Action, keymap};
use crate::ui::dialogs::export::ask_what_to_export;
use crate::ui::dialogs::failure::Failure;
use crate::ui::dialogs::paste_view::PasteView;
use crate::ui::dialogs::path::{PathPurpose, ask_for_path, save};
use crate::ui::dialogs::repeat_floor::RepeatFloor;
use crate::ui::dialogs::reseed::Reseed;
use crate::ui::dialogs::search::Search;
use crate::ui::dialogs::shortcuts::Shortcuts;
use crate::ui::dialogs::unsaved::depart;
use crate::ui::dialogs::uses::UsesPrompt;
use crate::ui::layout::Layout;
use crate::ui::panels;
use crate::ui::panels::bookmarks::Bookmarks;
use crate::ui::panels::preview::Preview;
use crate::ui::panels::rules::Rules;
use crate::ui::panels::styles::Styles;
use crate::ui::panels::tutorial::Tutorial;
use crate::ui::workspace::districts::reroll;
use crate::ui::workspace::rules::{make_rule, restore_decorations};
use crate::ui::workspace::{
    Departure, Focus, LayoutRequest, PanelEvent, PanelId, Workspace, availability, bookmarks, navigation,
};
use crate::world::{Floor, Orientation, TilePos};

const ZOOM_STEP: f64 = 1.6;

/// Runs the action that an event's keys are bound to. Pasted text may hold a stamp or a view, which is read first.
pub fn take_keys(workspace: &mut Workspace, dock: &mut Dock, event: &egui::Event) {
    if let egui::Event::Paste(text) = event {
        match stamps::from_text(text) {
            Some(Ok(stamp)) => workspace.editor.clipboard = Some(stamp),
            Some(Err(refusal)) => return workspace.notices.warn(refusal),
            None => {
                let outcome = navigation::go_to_view(workspace, text);
                return workspace.notices.report(outcome);
            }
        }
    }
    let is_for_flying = |keys: &egui::KeyboardShortcut| {
        // While playing, only function keys and those with Ctrl or Alt are the editor's.
        let is_function_key = (egui::Key::F1..=egui::Key::F35).contains(&keys.logical_key);
        !keys.modifiers.command
            && !keys.modifiers.alt
            && (workspace.playtest.has_keys && !is_function_key
                || workspace.preview.has_keys && workspace.preferences.keymap.steers(keys.logical_key))
    };
    let action = keymap::keys_of(event)
        .filter(|keys| !is_for_flying(keys))
        .and_then(|keys| workspace.preferences.keymap.action(keys));
    action.into_iter().for_each(|action| perform(workspace, dock, action));
}

pub fn perform(workspace: &mut Workspace, dock: &mut Dock, action: Action) {
    if availability::is_enabled(workspace, action) {
        // Nothing is done to the world out of sight. These only open a dialog, which may be cancelled.
        workspace.shows_welcome &=
            matches!(action, Action::New | Action::Open | Action::Search | Action::Shortcuts | Action::Quit);
        let outcome = try_perform(workspace, dock, action);
        workspace.notices.report(outcome);
    }
}

fn try_perform(workspace: &mut Workspace, dock: &mut Dock, action: Action) -> Outcome {
    let editor = &mut workspace.editor;
    match action {
        Action::New => depart(workspace, Departure::New),
        Action::Open => depart(workspace, Departure::ChooseProject),
        Action::OpenSample => depart(workspace, Departure::Sample(template::Template::City)),
        Action::OpenHarbour => depart(workspace, Departure::Sample(template::Template::Harbour)),
        Action::Reload => {
            workspace.project_folder().into_iter().for_each(|folder| depart(workspace, Departure::Open(folder)))
        }
        Action::Recover => depart(workspace, Departure::Recover),
        Action::SetUpGit => match workspace.project_folder().map(|folder| git_setup::set_up_merging(&folder)) {
            Some(Ok(report)) => workspace.notices.announce(report),
            Some(Err(error)) => workspace.notices.warn(format!("{error:#}")),
            None => workspace.notices.warn("Save this world in a git clone first"),
        },
        Action::Quit => depart(workspace, Departure::Quit),
        Action::Save => save(workspace, None),
        Action::SaveAs => ask_for_path(workspace, PathPurpose::SaveAs(None)),
        Action::Export if workspace.checks.has_errors(editor.history.committed()) => {
            workspace.requests.show_panel(PanelId::PROBLEMS);
            workspace.open_dialog(Failure {
                is_bug: false,
                title: "Fix these errors before exporting",
                message: workspace.checks.errors(),
            });
        }
        Action::Export => ask_what_to_export(workspace),
        Action::Import => ask_for_path(workspace, PathPurpose::Import),
        Action::SavePicture => ask_for_path(workspace, PathPurpose::Picture),
        Action::Undo | Action::Redo if workspace.focus.panel == PanelId::SCRATCH => {
            let step = if action == Action::Undo { History::undo } else { History::redo };
            workspace.scratch.iter_mut().for_each(|scratch| scratch.travel(step));
        }
        Action::Undo if editor.is_drawing() => editor.take_back_point(),
        Action::Undo => navigation::travel(workspace, History::undo),
        Action::Redo => navigation::travel(workspace, History::redo),
        Action::Cut | Action::Copy => {
            workspace.context.copy_text(stamps::to_text(&clipboard::copy(editor)?));
            if action == Action::Cut {
                selection::delete(editor)?;
            } else {
                workspace.notices.announce("Copied");
            }
        }
        Action::Paste => editor.clipboard.clone().into_iter().for_each(|stamp| StampTool::take_up(editor, stamp)),
        Action::Duplicate => duplicate::duplicate(editor)?,
        Action::SelectAll => selection::select_all(editor)?,
        Action::Deselect => editor.selection = None,
        Action::SelectThings => {
            editor.choose_tool(SelectTool::ID);
            editor.options_mut::<SelectTool>().boxes_things = true;
            workspace.requests.show_panel(PanelId::CANVAS);
        }
        Action::Align(edge) => arranging::align(editor, edge)?,
        Action::SpaceOut(axis) => arranging::space_out(editor, axis, None)?,
        Action::RotateEach => arranging::turn_each(editor, Orientation::CLOCKWISE)?,
        Action::FindUses => match selection::subject(editor) {
            Some(subject) => workspace.requests.find_uses(subject),
            None => workspace.requests.show_panel(PanelId::FIND),
        },
        Action::MakePrefab => selection::make_prefab(editor)?,
        Action::MakeUnique => selection::make_unique(editor)?,
        Action::KeepStamp | Action::StoreStamp(_) => {
            let name =
                StampTool::keep(editor, if let Action::StoreStamp(digit) = action { Some(digit) } else { None })?;
            workspace.notices.announce(format!("Kept as {name}, under Stamps in the Library"));
        }
        Action::MakeRule => make_rule(workspace)?,
        Action::RestoreDecorations => restore_decorations(workspace)?,
        Action::ShowRules => workspace.requests.show_panel(Rules::ID),
        Action::ShowStyles => workspace.requests.show_panel(Styles::ID),
        Action::RecallStamp(digit) => StampTool::recall(editor, digit)?,
        Action::Reroll => reroll(workspace, template::random_seed()),
        Action::AddSheet => ask_for_path(workspace, PathPurpose::Art(None)),
        Action::AddReference => ask_for_path(workspace, PathPurpose::Reference),
        Action::RemoveStockArt => {
            let prompt =
                UsesPrompt::delete(editor.world(), Subject::Tileset(template::stock_tileset()), "of stock art");
            workspace.open_dialog(prompt);
        }
        Action::SoloFloor => {
            editor.is_solo ^= true;
            editor.show_floor(editor.floor);
        }
        Action::AddFloorBelow => editor.change_floors("Add floor", commands::AddFloor(commands::Beside::Below))?,
        Action::RepeatFloor => workspace.open_dialog(RepeatFloor::default()),
        Action::Rotate => editor.turn(Orientation::CLOCKWISE)?,
        Action::FlipX => editor.turn(Orientation::FLIP_X)?,
        Action::FlipY => editor.turn(Orientation::FLIP_Y)?,
        Action::Delete if editor.is_drawing() => editor.take_back_point(),
        Action::OpenSelection if editor.is_drawing() => editor.finish_drawing()?,
        Action::Escape if editor.is_drawing() => editor.drop_points(),
        Action::Escape if workspace.slow_edits.is_busy(editor) && !editor.is_dragging() => {
            workspace.slow_edits.cancel(editor, &mut workspace.notices)
        }
        Action::Delete => selection::delete(editor)?,
        Action::Nudge(dx, dy) => selection::nudge(editor, dx, dy)?,
        Action::OpenSelection if editor.tool() == RouteTool::ID => editor.choose_tool(SelectTool::ID),
        Action::OpenSelection if let Some(vessel) = editor.selected_object().and_then(|(_, object)| object.vessel) => {
            editor.board(vessel)?
        }
        Action::OpenSelection => {
            editor.open(&editor.selected().map(|instance| instance.path).unwrap_or_default());
            navigation::zoom_to_selection(workspace);
        }
        // The preview and the playtest read these keys themselves, for as long as they are held.
        Action::Steer(_) => {}
        Action::Escape if workspace.preview.has_keys && workspace.focus.main != Preview::ID => {
            workspace.focus = Focus::on(workspace.focus.main)
        }
        Action::Escape => {
            workspace.checks.forget_shown();
            if !dock.escape() {
                editor.escape()
            }
        }
        Action::Use(tool) => {
            editor.choose_tool(tool);
            editor.options_mut::<BuildingTool>().prefab = None;
            editor.options_mut::<SelectTool>().boxes_things &= tool != SelectTool::ID;
            if !tool.uses_cells() || !dock.shows(PanelId::SCRATCH) {
                workspace.requests.show_panel(PanelId::CANVAS);
            }
        }
        Action::BrushSmaller => editor.brush.size = (editor.brush.size - 1).max(1),
        Action::BrushLarger => editor.brush.size = (editor.brush.size + 1).min(shapes::MAX_BRUSH),
        Action::FloorUp | Action::FloorDown if editor.from_above => editor.show_floor(editor.floor),
        Action::FloorUp => editor.show_floor(editor.floor.offset(1).unwrap_or(Floor::HIGHEST)),
        Action::FloorDown => editor.show_floor(editor.floor.offset(-1).unwrap_or(Floor::LOWEST)),
        Action::ShowRoofs => editor.from_above ^= true,
        Action::AddFloor => editor.change_floors("Add floor", commands::AddFloor(commands::Beside::Above))?,
        Action::DuplicateFloor => editor.change_floors("Duplicate floor", commands::Repeat(1))?,
        Action::RemoveFloor => editor.change_floors("Remove floor", commands::RemoveFloor)?,
        Action::RaiseFloor | Action::LowerFloor => {
            let to = editor.floor.offset(if action == Action::RaiseFloor { 1 } else { -1 }).unwrap_or(editor.floor);
            editor.change_floors(action.entry().name, commands::MoveFloor(to))?
        }
        Action::ZoomIn => workspace.canvas.camera.zoom_by(ZOOM_STEP, None),
        Action::ZoomOut => workspace.canvas.camera.zoom_by(1.0 / ZOOM_STEP, None),
        Action::ZoomToWorld => workspace.canvas.camera.frame(editor.world().size().tiles().rect(), 1.0),
        Action::ZoomToSelection => navigation::zoom_to_selection(workspace),
        Action::ShowNotes => editor.shows_notes ^= true,
        Action::ListNotes => workspace.requests.layout.push(LayoutRequest::Toggle(PanelId::NOTES)),
        Action::ShowGrid => workspace.preferences.shows_grid ^= true,
        Action::AnimateTiles => workspace.preferences.animates_tiles ^= true,
        Action::ShowContours => workspace.preferences.shows_contours ^= true,
        Action::ShadeHeights => workspace.preferences.shades_heights ^= true,
        Action::Switch(layout) => workspace.requests.layout.push(LayoutRequest::Switch(layout)),
        Action::FillWindow => workspace.focus.fills_window ^= true,
        Action::ShowProblems => workspace.requests.layout.push(LayoutRequest::Toggle(PanelId::PROBLEMS)),
        Action::ResetLayout => workspace.requests.layout.push(LayoutRequest::Reset),
        Action::SetStart => {
            let start = editor.world().size().wrap(TilePos::under(workspace.canvas.camera.centre));
            editor.run("Set the start", commands::EditWorld { start: Some(At(start)), ..Default::default() })?;
            workspace.notices.announce(format!("The camera now opens at {start}"));
        }
        Action::Reseed => workspace.open_dialog(Reseed::new(workspace.editor.world().header().seed)),
        Action::FlyHere => {
            workspace.preview.go_over(workspace.canvas.here());
            workspace.requests.show_panel(Preview::ID);
        }
        Action::Playtest => workspace.requests.tell_panels(PanelEvent::PlaytestFrom(workspace.canvas.here())),
        Action::ShowLoaded => workspace.canvas.shows_loaded ^= true,
        Action::ShowNetworks => workspace.canvas.shows_networks ^= true,
        Action::ShowCollision => workspace.canvas.shows_collision ^= true,
        Action::ShowAir => workspace.canvas.shows_air ^= true,
        Action::FindCamera => workspace.canvas.camera.look_at(workspace.preview.view.position),
        Action::Walk => {
            if !workspace.preview.toggle_walking(editor.world())? {
                workspace.notices.announce("There is nowhere to stand below the camera");
            }
        }
        Action::PassThrough => workspace.preview.passes_through ^= true,
        Action::Play => workspace.preview.is_playing ^= true,
        Action::LodOverlay => workspace.preview.view.overlays.lod ^= true,
        Action::CopyView => copy_view(workspace),
        Action::PasteView => workspace.open_dialog(PasteView::default()),
        Action::AddBookmark => {
            let (view, screen) = (workspace.shown_view(), workspace.preview.screen_size());
            bookmarks::add(workspace, &view, screen, None, String::new())?;
            if workspace.preferences.current_layout == Layout::Fly {
                workspace.requests.show_panel(Bookmarks::ID);
            } else {
                workspace.notices.announce("Added a bookmark. The Fly layout lists them");
            }
        }
        Action::Search => workspace.open_dialog(Search::new(panels::specs().collect())),
        Action::Shortcuts => workspace.open_dialog(Shortcuts::default()),
        Action::Welcome => workspace.shows_welcome = true,
        Action::Tutorial(lesson) => {
            workspace.lesson = lesson;
            workspace.requests.layout.extend([LayoutRequest::Switch(Layout::Build), LayoutRequest::Show(Tutorial::ID)])
        }
    }
    Ok(())
}

fn copy_view(workspace: &mut Workspace) {
    let source = workspace.project.as_ref().map_or("PROJECT".into(), |project| project.folder().display().to_string());
    let source = shlex::try_quote(&source).map_or("PROJECT".into(), |quoted| quoted.into_owned());
    let [width, height] = workspace.preview.screen_size();
    workspace.context.copy_text(format!(
        "skywright render {source} --out view.png --size {width}x{height} {}",
        ViewArguments::flags(&workspace.shown_view())
    ));
    let is_on_disk = workspace.project.is_some() && workspace.editor.history.is_saved();
    workspace.notices.announce(if is_on_disk {
        "Copied the view as a command"
    } else {
        "Copied the view as a command. Save the project for it to show your edits"
    });
}
