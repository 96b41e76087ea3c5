//! Making large art and its shapes, and working with it on the canvas, through the pointer.

use egui::{Key, Pos2, vec2};

use super::{CROWN, with_sheet, with_tiles};
use crate::suite::support::{Shell, tile};
use crate::suite::window::Window;
use crate::world::{CollisionShape, TileDef, TilePos, World};

fn open((shell, _): (Shell, World)) -> (Shell, Window) {
    let window = Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    (shell, window)
}

fn show_sheet(window: &mut Window) {
    window.go_to("Tilesets");
    window.choose("Tileset", "own");
}

/// A point of a picture on screen, given in units of which `width` span it.
fn within(window: &Window, label: &str, width: f32, (x, y): (f32, f32)) -> Pos2 {
    let picture = window.rect(label);
    picture.min + vec2(x, y) * picture.width() / width
}

fn tree(window: &Window) -> &TileDef {
    window.world().catalog().tile_by_key("tree").unwrap()
}

#[track_caller]
fn assert_steps(window: &mut Window, steps: &[&str]) {
    window.go_to("History");
    steps.iter().for_each(|step| assert!(window.shows(step), "{step}"));
}

#[test]
fn a_dragged_rectangle_becomes_one_tile_whose_pivot_and_footprint_are_clicked() {
    let (_shell, window) = &mut open(with_sheet(r#"EditTile(tile: "own_18", name: "Moss")"#));
    show_sheet(window);
    let [from, to] = [(17.5, 2.5), (16.5, 0.5)].map(|at| within(window, "Sheet", 18.0, at));
    window.drag_through(&[from, from.lerp(to, 0.5), to]);
    window.type_into(egui::Role::TextInput, "Tile name", "Tree");
    window.click("Make one large tile");
    let cells = |cells: &[(i32, i32)]| Vec::from_iter(cells.iter().map(|&cell| TilePos::from(cell)));
    assert_eq!((tree(window).size, tree(window).offset), (Some((32, 48)), (0, -32)));
    assert_eq!(tree(window).blocked_cells(), cells(&[(0, 0), (1, 0)]));
    let catalog = window.world().catalog();
    assert_eq!(["own_18", "own_36"].map(|key| catalog.tile_by_key(key).is_some()), [true, false]);
    assert!(window.shows("Kept, because changed or in use: Moss"));

    let cell = |window: &Window, at| within(window, "Picture of the large tile", 2.0, at);
    window.click_at(cell(window, (0.5, 2.5)));
    window.drag_through(&[cell(window, (0.5, 1.5)), cell(window, (1.5, 1.5))]);
    assert_eq!(tree(window).blocked_cells(), cells(&[(0, -1), (1, -1), (1, 0)]));
    window.click("Pivot");
    window.click_at(cell(window, (1.5, 2.5)));
    assert_eq!(tree(window).offset, (-16, -32));
    assert_eq!(tree(window).blocked_cells(), cells(&[(-1, -1), (0, -1), (0, 0)]));
    assert_steps(window, &["Make the large tile Tree", "Change the footprint of Tree", "Move the pivot of Tree"]);
}

#[test]
fn collision_shapes_are_drawn_dragged_and_deleted_over_the_art() {
    let (_shell, window) = &mut open(with_tiles(""));
    show_sheet(window);
    window.click_at(within(window, "Sheet", 18.0, (17.5, 1.5)));
    window.click("Draw shapes");
    let pixel = |window: &Window, at| within(window, "Enlarged art", 32.0, at);
    let drag = |window: &mut Window, from, to| {
        let [from, to] = [from, to].map(|at| pixel(window, at));
        window.drag_through(&[from, from.lerp(to, 0.5), to]);
    };
    drag(window, (20.0, 44.0), (10.0, 36.0));
    assert_eq!(tree(window).collision, [CollisionShape::Rectangle(10.0, 36.0, 10.0, 8.0)]);
    drag(window, (15.0, 40.0), (17.0, 47.0));
    drag(window, (12.0, 40.0), (8.0, 38.0));
    let trunk = CollisionShape::Rectangle(8.0, 38.0, 14.0, 10.0);
    assert_eq!(tree(window).collision, std::slice::from_ref(&trunk), "it stops at the edge of the art");

    window.click("Draw an ellipse");
    drag(window, (2.0, 2.0), (12.0, 10.0));
    window.click("Draw a polygon");
    for corner in [(4.0, 16.0), (28.0, 16.0), (16.0, 30.0), (4.0, 16.0)] {
        window.click_at(pixel(window, corner));
    }
    drag(window, (16.0, 16.0), (16.0, 12.0));
    let crown = CollisionShape::Polygon(vec![(4.0, 16.0), (16.0, 12.0), (28.0, 16.0), (16.0, 30.0)]);
    assert_eq!(tree(window).collision, [trunk.clone(), CollisionShape::Ellipse(2.0, 2.0, 10.0, 8.0), crown.clone()]);
    window.right_click_at(pixel(window, (7.0, 6.0)));
    assert_eq!(tree(window).collision, [trunk, crown]);
    window.click("Solid");
    assert!(window.shows("walkers and routes pass through these shapes"));
    assert_steps(
        window,
        &["Add a collision polygon to Tree", "Move a collision shape of Tree", "Delete a collision shape"],
    );
}

#[test]
fn tools_find_large_art_by_its_picture() {
    let (_shell, window) = &mut open(with_tiles(
        r#"Paint(tile: "sand", shape: Rect(-4, -4, 9, 9)), Paint(tile: "tree", shape: Cells([(-1, 1)]))"#,
    ));
    let at = |window: &Window, cell| ["ground", "object"].map(|layer| tile(window.world(), 0, layer, cell));
    window.press(Key::R);
    window.click_tile((0, -1));
    window.drag_tiles((0, 0), (2, 1));
    assert_eq!(
        [at(window, (-1, 1)), at(window, (1, 2))],
        [["sand", ""], ["sand", "tree"]],
        "it moves without its ground"
    );
    window.press(Key::Escape);

    window.click("Tiles");
    window.press(Key::I);
    window.click_tile((2, 0));
    window.press(Key::B);
    window.click_tile((-3, 2));
    assert_eq!(at(window, (-3, 2)), ["sand", "tree"]);

    window.press(Key::E);
    window.click_tile((1, 0));
    assert_eq!(
        [at(window, (1, 0)), at(window, (1, 2))],
        [["pavement", ""], ["sand", "tree"]],
        "that cell of it is clear"
    );
    window.click_tile((2, 0));
    assert_eq!([at(window, (2, 0)), at(window, (1, 2))], [["sand", ""], ["sand", ""]]);
    assert_steps(window, &["Erase Tree"]);
}

#[test]
fn the_view_menu_shows_blocked_cells_and_shapes() {
    let (_shell, window) = &mut open(with_tiles(
        r#"EditTile(tile: "tree", collision: [Rectangle(8.0, 24.0, 16.0, 4.0)]), Paint(tile: "tree", shape: Cells([(-7, 1)]))"#,
    ));
    window.go_to("Show collision");
    assert!(window.shows("Red: blocks walking"));
    let is_reddened = |window: &mut Window, cell| window.pixel(window.point(cell))[0] > 80;
    assert_eq!([(-6, 1), (-6, -1)].map(|cell| is_reddened(window, cell)), [true, false]);
    let on_the_shape = window.pixel(window.point((-7, 0)).lerp(window.point((-6, 0)), 0.5));
    assert_ne!(on_the_shape[..3], CROWN);
    window.go_to("Show collision");
    assert!(!is_reddened(window, (-6, 1)));
}
