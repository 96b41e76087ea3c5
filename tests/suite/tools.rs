//! The tools at their edges: cancelling, refusing, and the seam.

use crate::edit::Editor;
use crate::edit::editor::brush::Ink;
use crate::edit::primitives::paint;
use crate::edit::tools::{BrushTool, EraserTool, FillTool, PoiTool, SelectTool};
use crate::suite::support::{Verbs, documents, key, paved, pointer, rect, seeded, tile};
use crate::world::{ChunkPos, Orientation};

#[test]
fn escape_puts_a_stroke_back_and_an_idle_stroke_is_no_step() {
    let mut editor = Editor::new(paved());
    editor.choose_ink(Ink::Tile(key("grass")));
    editor.press(pointer((5, 5))).unwrap();
    editor.drag(pointer((50, 9))).unwrap();
    assert_eq!(tile(editor.world(), 0, "ground", (50, 9)), "grass");
    editor.escape();
    editor.release(pointer((50, 9))).unwrap();
    editor.stroke(EraserTool::ID, (5, 5), (9, 9)).unwrap();
    assert_eq!((editor.history.head(), documents(editor.world())), (0, documents(&paved())));
}

#[test]
fn a_fill_stops_at_walls_and_refuses_open_country() {
    let mut editor = Editor::new(paved());
    editor.brush.fills_shapes = false;
    editor.paint("wall_brick", rect(-5, -5, 10, 10));
    editor.choose_ink(Ink::Tile(key("grass")));
    editor.stroke(FillTool::ID, (0, 0), (0, 0)).unwrap();
    assert_eq!(
        [-6, -5, -4, 3, 4].map(|x| tile(editor.world(), 0, "ground", (x, -4))),
        ["pavement", "pavement", "grass", "grass", "pavement"]
    );
    assert!(editor.stroke(FillTool::ID, (50, 50), (50, 50)).unwrap_err().0.contains("not enclosed"));
    assert_eq!(editor.history.head(), 2);
}

#[test]
fn the_eraser_clears_scatter_and_gives_paint_back_to_the_seed() {
    let mut world = seeded(4, 8);
    paint::overmap(&mut world, &[rect(0, 0, 8, 8)], Some(&key("forest"))).unwrap();
    let x = (0..200).find(|&x| !tile(&world, 0, "object", (x, 3)).is_empty()).unwrap();
    let ground = tile(&world, 0, "ground", (x, 3));
    let mut editor = Editor::new(world);
    editor.choose_ink(Ink::Tile(key("plaza")));
    for _ in 0..2 {
        editor.stroke(EraserTool::ID, (x, 3), (x, 3)).unwrap();
        assert_eq!(
            [tile(editor.world(), 0, "object", (x, 3)), tile(editor.world(), 0, "ground", (x, 3))],
            ["", &ground]
        );
    }
    editor.choose_ink(Ink::Kind(key("snow")));
    editor.stroke(EraserTool::ID, (40, 40), (40, 40)).unwrap();
    assert_eq!(editor.world().painted_kind(ChunkPos::new(1, 1)).unwrap(), None);
}

#[test]
fn painting_over_a_poi_edits_that_poi_and_says_so() {
    let mut editor = Editor::new(paved());
    editor.stroke(PoiTool::ID, (40, 40), (40, 40)).unwrap();
    editor.paint("grass", rect(60, 40, 8, 1));
    assert_eq!(editor.history.labels().last(), Some("Rectangle of Grass in POI 1"));
    editor.stroke(SelectTool::ID, (48, 48), (48, 112)).unwrap();
    let grass = [(63, 40), (64, 40), (63, 104), (64, 104)].map(|at| tile(editor.world(), 0, "ground", at) == "grass");
    assert_eq!(grass, [false, true, true, false]);
}

#[test]
fn resizing_a_turned_poi_keeps_its_contents_where_they_are() {
    let mut editor = Editor::new(paved());
    editor.stroke(PoiTool::ID, (-20, 70), (20, 70)).unwrap();
    editor.turn(Orientation::CLOCKWISE).unwrap();
    let poi = editor.selected().unwrap();
    assert_eq!(poi.rect, rect(352, 64, 32, 64));
    editor.build(rect(-20, 70, 5, 5), 1);
    editor.paint("grass", rect(-3, 120, 1, 1));
    editor.reveal(&poi.path);
    editor.stroke(SelectTool::ID, (-32, 64), (-64, 32)).unwrap();
    assert_eq!(editor.selected().unwrap().rect, rect(320, 32, 64, 96));
    assert_eq!(
        [tile(editor.world(), 0, "wall", (-20, 70)), tile(editor.world(), 0, "ground", (-3, 120))],
        ["wall_brick", "grass"]
    );
    assert!(editor.stroke(SelectTool::ID, (-30, 32), (-30, 96)).unwrap_err().0.contains("cut through Building 1"));
}

#[test]
fn four_turns_bring_a_poi_back_and_a_turn_into_another_is_refused() {
    let mut editor = Editor::new(paved());
    editor.stroke(PoiTool::ID, (100, 100), (170, 100)).unwrap();
    let before = documents(editor.world());
    (0..4).for_each(|_| editor.turn(Orientation::CLOCKWISE).unwrap());
    assert_eq!(documents(editor.world()), before);
    let path = editor.selected().unwrap().path;
    editor.stroke(PoiTool::ID, (140, 140), (140, 140)).unwrap();
    editor.reveal(&path);
    assert_eq!(editor.turn(Orientation::CLOCKWISE).unwrap_err().0, "It would overlap POI 2, and POIs cannot overlap");
    assert!(editor.stroke(PoiTool::ID, (0, 300), (400, 300)).unwrap_err().0.contains("overlap itself"));
}

#[test]
fn a_building_opens_ready_for_painting_its_tiles() {
    let mut editor = Editor::new(paved());
    editor.build(rect(10, 10, 6, 6), 1);
    assert_eq!(editor.ghost(pointer((12, 12))).unwrap().caption, None);
    editor.press(pointer((14, 14))).unwrap();
    assert_eq!(editor.ghost(pointer((18, 18))).unwrap().caption.unwrap(), "5×5 tiles\nOverlaps Building 1");
    editor.escape();
    editor.open_selected();
    assert_eq!((editor.tool(), editor.ink()), (BrushTool::ID, &Ink::Tile(key("floor_wood"))));
}
