//! The tutorial on a team's own art, followed step by step in the window.

use std::collections::BTreeSet;

use egui::{Key, Modifiers, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use image::{GenericImageView, RgbaImage};

use crate::project::template::PRACTICE_SHEET;
use crate::suite::support::Shell;
use crate::suite::window::Window;
use crate::ui::Startup;

const SIDE: u32 = 16;
const COLUMNS: f32 = 15.0;

/// The middle of a cell in one of the views of the practice sheet.
fn cell(window: &Window, view: &str, (column, row): (u8, u8)) -> Pos2 {
    let sheet = window.rect(view);
    sheet.min + vec2(f32::from(column) + 0.5, f32::from(row) + 0.5) * sheet.width() / COLUMNS
}

fn click_cell(window: &mut Window, at: (u8, u8)) {
    window.click_at(cell(window, "Sheet", at));
}

fn auto_tile(window: &mut Window, template: &str, corner: (u8, u8)) {
    click_cell(window, corner);
    window.click("Auto-tiling");
    window.click(template);
    click_cell(window, corner);
}

/// The cells of the practice sheet whose every opaque pixel shows in one tile of a picture.
fn art_at(picture: &RgbaImage, (x, y): (u32, u32)) -> BTreeSet<(u32, u32)> {
    let sheet = image::load_from_memory(PRACTICE_SHEET).unwrap().to_rgba8();
    let shows = |&(column, row): &(u32, u32)| {
        let art = sheet.view(column * SIDE, row * SIDE, SIDE, SIDE);
        let opaque = Vec::from_iter(art.pixels().filter(|(.., colour)| colour[3] == 255));
        !opaque.is_empty() && opaque.iter().all(|&(dx, dy, colour)| picture[(x * SIDE + dx, y * SIDE + dy)] == colour)
    };
    let cells = (0..sheet.height() / SIDE).flat_map(|row| (0..sheet.width() / SIDE).map(move |column| (column, row)));
    cells.filter(shows).collect()
}

#[test]
fn a_png_becomes_an_animated_lake_and_a_roofed_house_of_two_floors() {
    let shell = Shell::new();
    let window =
        &mut Window::start(Startup { may_welcome: true, ..Startup::default() }, &shell.path("preferences.ron"));
    window.click("Tutorial: your own art");
    window.press_with(Modifiers::COMMAND, Key::N);
    ["Blank", "16", "Create", "Use the practice sheet"].into_iter().for_each(|button| window.click(button));
    window.enter_path("File", &shell.path("meadow.png"));
    window.click("Add");

    click_cell(window, (0, 1));
    window.choose("Feature", "Water");
    auto_tile(window, "3×3 with inner corners", (0, 1));
    window.click("Tile settings");
    window.click("Animate");
    window.drag_through(&[(6, 2), (9, 2), (11, 2)].map(|at| cell(window, "Sheet", at)));

    auto_tile(window, "16 sides", (0, 4));
    window.choose("Layer", "Wall");
    auto_tile(window, "3×3 with inner corners", (5, 4));
    window.choose("Layer", "Roof");
    click_cell(window, (4, 0));
    window.click("Tile settings");
    window.click("Indoor");
    for (column, feature) in [(5, "Door"), (6, "Window"), (7, "Stairs")] {
        click_cell(window, (column, 0));
        window.choose("Feature", feature);
    }

    window.click_at(window.harness.get_by_role_and_label(Role::Tab, "World").rect().center());
    let start = window.world().header().start;
    let at = |x, y| (start.x - 8 + x, start.y - 6 + y);
    window.click_at(cell(window, "Palette sheet", (0, 0)));
    window.press(Key::P);
    window.drag_tiles(at(0, 0), at(15, 11));
    window.click_at(cell(window, "Palette sheet", (1, 2)));
    window.press(Key::B);
    (2..5).for_each(|y| window.drag_tiles(at(1, y), at(4, y)));

    window.press(Key::A);
    window.drag_tiles(at(8, 3), at(14, 8));
    window.press(Key::D);
    window.click_tile(at(11, 8));
    window.press_with(Modifiers::SHIFT, Key::D);
    window.drag_tiles(at(9, 3), at(13, 3));
    window.press_with(Modifiers::COMMAND, Key::J);
    window.press(Key::J);
    window.click_tile(at(9, 4));
    (0..2).for_each(|_| window.press(Key::Escape));
    window.press_with(Modifiers::COMMAND, Key::S);
    window.enter_path("Folder", &shell.path("p"));

    shell.run("check p --deny-warnings");
    let draw = |flags: &str| {
        let (x, y) = at(0, 0);
        shell.run(&format!("render p --out view.png --region {x},{y},16,12 {flags}"));
        image::open(shell.path("view.png")).unwrap().to_rgba8()
    };
    let above = draw("");
    for (tile, art) in [((1, 2), (0, 1)), ((2, 3), (1, 2)), ((4, 4), (2, 3)), ((8, 3), (5, 4)), ((11, 5), (6, 5))] {
        assert!(art_at(&above, tile).contains(&art), "{tile:?} shows {:?}", art_at(&above, tile));
    }
    let frames = BTreeSet::from_iter((0..6).flat_map(|step| art_at(&draw(&format!("--clock 0.{step}5")), (1, 2))));
    assert_eq!(frames, [(0, 1), (5, 1), (10, 1)].into(), "the shore moves with the water");
    let upstairs = draw("--floor 1");
    assert!(art_at(&upstairs, (9, 4)).contains(&(7, 0)) && art_at(&upstairs, (11, 3)).contains(&(6, 0)));
    let [(x, y), (up_x, up_y)] = [at(11, 10), at(12, 6)];
    shell.run(&format!("route p --from {x},{y},0 --to {up_x},{up_y},1"));
}
