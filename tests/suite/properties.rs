//! What holds for any sequence of edits. The world is small, so most of them reach across its seam.

use proptest::prelude::*;

use crate::edit::editor::brush::Ink;
use crate::edit::editor::tool_info::ToolId;
use crate::edit::editor::{clipboard, selection};
use crate::edit::history::History;
use crate::edit::primitives::relief::Sculpt;
use crate::edit::tools::{self, BrushTool, BuildingTool, RoomTool, SelectTool, StampTool};
use crate::edit::{Editor, commands};
use crate::project::Project;
use crate::runtime::Bundle;
use crate::suite::support::{Shell, Verbs, contents, documents, files, floor, key, seeded};
use crate::world::{Chunk, DirtyRegions, Orientation, TilePos, World};

const SIDE: i32 = 9;
const TILES: [&str; 7] = ["floor_wood", "wall_brick", "water", "bed", "roof_vent", "road_line", "deck"];
const KINDS: [&str; 4] = ["ocean", "road", "paved", "hills"];
/// The tools that build are listed again, to give the others something to work on.
fn tools() -> Vec<ToolId> {
    [tools::ALL, &[BuildingTool::ID, BuildingTool::ID, RoomTool::ID, SelectTool::ID, SelectTool::ID, BrushTool::ID]]
        .concat()
}

#[derive(Clone, Debug)]
enum Step {
    Drag(ToolId, (i32, i32), (i32, i32)),
    Tile(&'static str, i32),
    Kind(&'static str),
    Sculpt(Sculpt),
    Floor(i32),
    Stamp,
    Copy,
    Nudge(i32, i32),
    Open((i32, i32)),
    Close,
    Turn(u8, bool),
    Delete,
    Floors(u8),
    Undo,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let at = || (-24..24, -24..24);
    let step = prop_oneof![
        12 => (prop::sample::select(tools()), at(), at()).prop_map(|(tool, from, to)| Step::Drag(tool, from, to)),
        3 => (prop::sample::select(&TILES[..]), 1..6).prop_map(|(tile, size)| Step::Tile(tile, size)),
        1 => prop::sample::select(&KINDS[..]).prop_map(Step::Kind),
        1 => (-2..4).prop_map(Step::Floor),
        2 => prop::sample::select(&Sculpt::ALL[..]).prop_map(Step::Sculpt),
        1 => Just(Step::Stamp),
        1 => Just(Step::Copy),
        2 => (-2..3, -2..3).prop_map(|(dx, dy)| Step::Nudge(dx, dy)),
        2 => at().prop_map(Step::Open),
        1 => Just(Step::Close),
        2 => (0..4u8, any::<bool>()).prop_map(|(turns, mirrored)| Step::Turn(turns, mirrored)),
        1 => Just(Step::Delete),
        3 => (0..4u8).prop_map(Step::Floors),
        1 => Just(Step::Undo),
    ];
    prop::collection::vec(step, 10..36)
}

/// A refused step is part of the test: it must leave nothing behind.
fn take(editor: &mut Editor, step: &Step) {
    let before = editor.world().clone();
    let mut outcome = Ok(());
    match *step {
        Step::Drag(tool, from, to) => outcome = editor.stroke(tool, from, to),
        Step::Tile(tile, size) => {
            editor.choose_ink(Ink::Tile(key(tile)));
            editor.brush.size = size;
        }
        Step::Kind(kind) => editor.choose_ink(Ink::Kind(key(kind))),
        Step::Sculpt(sculpt) => editor.choose_ink(Ink::Relief(sculpt)),
        Step::Floor(number) => editor.show_floor(floor(number)),
        Step::Stamp => {
            editor.options_mut::<BuildingTool>().prefab = editor.selected().map(|instance| instance.placement.prefab)
        }
        Step::Copy => {
            if let Ok(stamp) = clipboard::copy(editor) {
                StampTool::take_up(editor, stamp)
            }
        }
        Step::Nudge(dx, dy) => outcome = selection::nudge(editor, dx, dy),
        Step::Open(at) => selection::open_at(editor, TilePos::from(at)),
        Step::Close => editor.close(),
        Step::Turn(turns, mirrored) => outcome = editor.turn(Orientation::new(turns, mirrored)),
        Step::Delete => outcome = selection::delete(editor),
        Step::Floors(0) => outcome = editor.change_floors("Add", commands::AddFloor(commands::Beside::Above)),
        Step::Floors(1) => outcome = editor.change_floors("Copy", commands::Repeat(1)),
        Step::Floors(2) => outcome = editor.change_floors("Remove", commands::RemoveFloor),
        Step::Floors(_) => outcome = editor.change_floors("Move", commands::MoveFloor(floor(0))),
        Step::Undo => editor.travel(History::undo),
    }
    // A drag that was refused part of the way along was never let go.
    editor.cancel_drag();
    assert!(outcome.is_ok() || editor.world().changes_since(&before).is_empty());
}

fn start() -> Editor {
    fastrand::seed(1);
    let mut editor = Editor::new(seeded(9, SIDE));
    editor.choose_ink(Ink::Tile(key("floor_wood")));
    editor
}

/// The four chunks that meet at the corner of the world, named from across the seam.
fn chunks(world: &World) -> Vec<Chunk> {
    crate::suite::support::rect(-32, -32, 64, 64).chunks().map(|pos| world.chunk(pos).unwrap()).collect()
}

proptest! {
    #![proptest_config(crate::suite::support::seeded_cases(40))]

    #[test]
    fn undo_restores_every_earlier_state_and_redo_every_later(steps in steps()) {
        let mut editor = start();
        let mut states = vec![editor.world().clone()];
        for step in &steps {
            take(&mut editor, step);
            if editor.history.head() == states.len() {
                states.push(editor.world().clone());
            }
            states.truncate(editor.history.head() + 1);
        }
        let states: Vec<_> = states.iter().map(documents).collect();
        for state in states.iter().rev() {
            prop_assert!(documents(editor.world()) == *state);
            editor.travel(History::undo);
        }
        for state in &states {
            prop_assert!(documents(editor.world()) == *state);
            editor.travel(History::redo);
        }
    }

    #[test]
    fn the_history_copied_as_a_script_makes_the_same_world(steps in steps()) {
        let mut editor = start();
        let first = editor.world().clone();
        steps.iter().for_each(|step| take(&mut editor, step));
        crate::suite::support::assert_replays(&first, &editor);
    }

    #[test]
    fn saving_then_loading_is_the_identity_and_the_bundle_composes_the_same(steps in steps()) {
        let (shell, mut editor) = (Shell::new(), start());
        let mut project = Project::create(&shell.path("project"), editor.world()).unwrap();
        for part in steps.chunks(12) {
            part.iter().for_each(|step| take(&mut editor, step));
            project.save(editor.world()).unwrap();
        }
        let opened = Project::open(&shell.path("project")).unwrap();
        let world = editor.world();
        prop_assert!(documents(world).keys().eq(documents(opened.world()).keys()));
        for key in world.document_keys() {
            prop_assert_eq!(world.document(key).unwrap(), opened.world().document(key).unwrap());
        }
        let mut written = files(&shell.path("project"));
        written.retain(|path, _| !path.to_string_lossy().starts_with(".git"));
        let file = |key: &_| crate::merge::sides(opened.world(), key).unwrap().unwrap().to_bytes(key);
        prop_assert!(written == opened.world().document_keys().map(|key| (key.path().into(), file(key))).collect());

        let bytes = crate::export::bundle::to_bytes(world).unwrap();
        prop_assert!(bytes == crate::export::bundle::to_bytes(opened.world()).unwrap());
        let bundle = Bundle::from_reader("bundle", std::io::Cursor::new(bytes)).unwrap();
        for chunk in chunks(world) {
            prop_assert!(contents(&chunk) == contents(&bundle.chunk(chunk.pos().offset(-SIDE, SIDE)).unwrap()));
        }
    }

    #[test]
    fn a_chunk_that_an_edit_is_not_said_to_touch_is_unchanged(steps in steps()) {
        let mut editor = start();
        let mut cached = chunks(editor.world());
        for step in &steps {
            let before = editor.world().clone();
            take(&mut editor, step);
            let dirty = DirtyRegions::between(&before, editor.world());
            for chunk in cached.iter_mut().filter(|chunk| dirty.touches(chunk)) {
                *chunk = editor.world().chunk(chunk.pos()).unwrap();
            }
        }
        prop_assert!(cached.iter().map(contents).eq(chunks(editor.world()).iter().map(contents)));
    }
}
