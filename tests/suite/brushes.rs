//! Brushes of several tiles, and the palette that they are picked from.

use egui::{Key, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use image::{Rgba, RgbaImage};

use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::store::change_header;
use crate::project::Project;
use crate::suite::support::{Shell, floor, paved, rect, run_script, scripted, tile};
use crate::suite::window::Window;
use crate::world::{Orientation, TilePos, TileRect, World};

/// The last letter of each key on a layer, row by row, with a dot for no tile or for the pavement.
pub fn letters(world: &World, layer: &str, area: TileRect) -> Vec<String> {
    let letter = |key: String| key.chars().last().filter(|_| key != "pavement").unwrap_or('.');
    let row = |y| (area.min.x..area.max.x).map(|x| letter(tile(world, 0, layer, (x, y)))).collect();
    (area.min.y..area.max.y).map(row).collect()
}

#[test]
fn a_scripted_pattern_repeats_turns_and_keeps_step_across_the_seam() {
    // The last letters are d, n, l, a and w.
    let pattern = r#"pattern: [(rows: [["sand", "lawn", "gravel"], ["plaza", None, "snow"]])]"#;
    let painted = |edits: &str, area: (i32, i32, i32, i32)| {
        let world = scripted(&paved(), &edits.replace('$', pattern));
        letters(&world, "ground", rect(area.0, area.1, area.2, area.3))
    };
    assert_eq!(painted("PaintPattern($, shape: Rect(-2, -1, 5, 3))", (-2, -1, 6, 3)), ["dnldn.", "a.wa..", "dnldn."]);
    assert_eq!(painted(r#"PaintPattern($, shape: Rect(4, 4, 2, 3), turn: "r90")"#, (4, 4, 2, 3)), ["ad", ".n", "wl"]);

    // Five does not divide the world's width, so a wrapped tile would be out of step.
    let wide = r#"Paint(tile: "cobbles", shape: Rect(-3, 5, 7, 1)),
        PaintPattern(pattern: [(rows: [["sand", "lawn", "gravel", "plaza", "snow"]])], shape: Fill((1, 5)))"#;
    assert_eq!(painted(wide, (-4, 5, 9, 1)), [".nlawdnl."]);

    let in_a_turned_copy = r#"Prefab(name: "Yard", size: (3, 2)), Close, Place(prefab: "Yard", at: (8, 8), turn: "r90", name: "Mine"),
        Enter("Mine"), PaintPattern($, shape: Rect(8, 8, 2, 3))"#;
    assert_eq!(painted(in_a_turned_copy, (8, 8, 2, 3)), ["dn", "a.", "dn"]);

    for (rows, words) in
        [("[]", "at least one tile"), (r#"[["sand"], []]"#, "one length"), (r#"[["lava"]]"#, "no tile")]
    {
        let script = format!("[PaintPattern(pattern: [(rows: {rows})], shape: Rect(0, 0, 1, 1))]");
        let error = run_script(&paved(), &script, Syntax::Ron).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}

/// A window on a project with its own sheet: 16 pixel cells, three across and three down, of which the last is blank.
/// The tiles are `own_1` to `own_8`, and each has its own shade of red.
pub fn with_own_sheet(edits: &str) -> (Shell, Window) {
    let shell = Shell::new();
    let shade = |x: u32, y: u32| (x / 16 + y / 16 * 3) as u8;
    let pixel = |x, y| if shade(x, y) == 8 { Rgba([0; 4]) } else { Rgba([255 - 20 * shade(x, y), 0, 0, 255]) };
    RgbaImage::from_fn(48, 48, pixel).save(shell.path("own.png")).unwrap();
    let add = format!("AddTileset(file: {:?}, tile_size: 16), {edits}", shell.path("own.png"));
    let mut world = scripted(&paved(), &add);
    change_header(&mut world, |header| header.start = TilePos::ZERO).unwrap();
    Project::create(&shell.path("p"), &world).unwrap();
    let mut window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.click("Tiles");
    (shell, window)
}

/// The middle of a cell of that sheet in the palette.
pub fn cell(window: &Window, (column, row): (u8, u8)) -> Pos2 {
    let sheet = window.rect("Palette sheet");
    sheet.min + vec2(f32::from(column) + 0.5, f32::from(row) + 0.5) * sheet.width() / 3.0
}

fn ground(window: &Window, x: i32, y: i32, width: i32, height: i32) -> Vec<String> {
    letters(window.world(), "ground", rect(x, y, width, height))
}

#[test]
fn a_brush_dragged_out_on_the_sheet_works_with_every_tool_and_turns() {
    let (_shell, window) = &mut with_own_sheet(r#"Paint(tile: "cobbles", shape: Rect(4, 6, 5, 3))"#);
    window.drag_through(&[cell(window, (1, 1)), cell(window, (0, 0))]);
    window.drag_tiles((-8, -8), (-3, -8));
    assert_eq!(ground(window, -9, -8, 8, 2), [".121212.", ".454545."], "a stroke lays whole repeats");
    window.press(Key::L);
    window.drag_tiles((-8, -4), (-8, -2));
    assert_eq!(ground(window, -8, -4, 2, 5), ["12", "45", "12", "45", ".."]);
    window.press(Key::P);
    window.drag_tiles((3, 2), (-1, 0));
    assert_eq!(ground(window, -1, 0, 6, 3), ["12121.", "45454.", "12121."]);
    window.press(Key::F);
    window.click_tile((5, 7));
    assert_eq!(ground(window, 4, 6, 6, 3), ["54545.", "21212.", "54545."]);

    window.press(Key::B);
    window.press(Key::Z);
    window.click_tile((6, -6));
    window.press(Key::X);
    window.click_tile((8, -6));
    assert_eq!(ground(window, 6, -6, 4, 2), ["4114", "5225"]);
    let chunk = window.world().chunk(TilePos::new(6, -6).chunk()).unwrap();
    let turn_at = |x| chunk.floor(floor(0)).unwrap().tile(0, TilePos::new(x, -6).local()).unwrap().orientation;
    assert_eq!([6, 8].map(turn_at), [Orientation::CLOCKWISE, Orientation::CLOCKWISE.then(Orientation::FLIP_X)]);

    window.click_at(cell(window, (2, 2)));
    assert!(window.shows("There is no tile there"));
}

#[test]
fn a_right_drag_picks_up_every_layer_and_recent_brushes_come_back() {
    let yard = r#"Paint(tile: "own_2", shape: Rect(-1, 0, 2, 1)), Paint(tile: "own_7", shape: Rect(0, 0, 1, 1), layer: "overhead")"#;
    let (_shell, window) = &mut with_own_sheet(yard);
    window.click_at(cell(window, (2, 0)));
    window.click_tile((5, 5));
    window.drag_with(PointerButton::Secondary, window.point((-1, 0)), window.point((0, 0)));
    window.harness.hover_at(window.point((5, 8)));
    window.settle();
    // The harness draws a cursor on the tile under the pointer, so this looks at the next one.
    let [red, green, ..] = window.pixel(window.point((6, 8)));
    assert!(red > 100 && green < 50, "the ghost shows the brush's art, not {red} and {green}");
    window.click_tile((5, 8));
    assert_eq!(ground(window, 5, 8, 3, 1), ["22."]);
    assert_eq!(letters(window.world(), "overhead", rect(5, 8, 3, 1)), [".7."]);

    window.click("Recent: own 3");
    window.click_tile((-5, 5));
    window.click("Recent: 2×1 tiles");
    window.click_tile((-4, 5));
    assert_eq!(ground(window, -5, 5, 4, 1), ["322."]);
}

#[test]
fn the_sheet_zooms_and_pans_and_the_list_finds_tiles_by_name() {
    let (_shell, window) = &mut with_own_sheet("");
    let fitted = window.rect("Palette sheet");
    (0..4).for_each(|_| window.click("Enlarge the sheet"));
    assert_eq!(window.rect("Palette sheet").width(), 48.0 * 16.0);
    let from = fitted.min + vec2(100.0, 40.0);
    window.drag_with(PointerButton::Middle, from, from - vec2(80.0, 30.0));
    assert_eq!(window.rect("Palette sheet").min, fitted.min - vec2(80.0, 30.0));
    window.click("Fit the sheet");
    assert_eq!(window.rect("Palette sheet"), fitted);

    window.choose_tile("own 6");
    window.click_tile((1, 1));
    window.click("List of tiles");
    window.click("Sand");
    window.click_tile((2, 1));
    assert_eq!(ground(window, 1, 1, 2, 1), ["6d"]);
    assert!(!window.shows("own 8"), "rows out of view are not laid out");
}

#[test]
fn a_list_of_tiles_shows_their_pictures_and_is_searched_by_typing() {
    let (_shell, window) = &mut with_own_sheet("");
    window.go_to("Kinds");
    window.click("Paved");
    window.click_at(window.harness.get_by_role_and_label(Role::ComboBox, "ground 1").rect().center());
    window.harness.event(egui::Event::Text("own 1".into()));
    window.settle();
    let row = window.rect("own 1");
    assert_eq!(window.pixel(row.left_center() + vec2(15.0, 0.0)), [255, 0, 0, 255]);
    window.click("own 1");
    assert_eq!(tile(window.world(), 0, "ground", (50, 50)), "own_1");
    assert!(!window.shows("Search this list"));
}

#[test]
fn a_flick_on_the_sheet_within_one_frame_picks_a_thing_whole_on_one_layer() {
    let (_shell, window) =
        &mut with_own_sheet(r#"EditTile(tile: "own_1", layer: "object"), EditTile(tile: "own_3", name: "Path")"#);
    for (pos, pressed) in [(cell(window, (0, 0)), true), (cell(window, (2, 0)), false)] {
        let button =
            egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Default::default() };
        window.harness.input_mut().events.extend([egui::Event::PointerMoved(pos), button]);
    }
    window.settle();
    window.click_tile((2, 2));
    assert_eq!(letters(window.world(), "object", rect(1, 2, 3, 1)), ["12."]);
    assert_eq!(ground(window, 1, 2, 3, 1), ["..3"], "a tile that was described keeps its own layer");
}
