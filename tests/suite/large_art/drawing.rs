//! Large art is drawn whole, and sorts by its pivot.

use glam::{DVec2, Vec2};

use super::{CROWN, PERSON, hall_colour, rgb, with_tiles};
use crate::render::PlanView;
use crate::suite::rendering::studio::{Camera, changed, put, view};
use crate::suite::support::{floor, rect, scripted};
use crate::world::{FloorSet, Orientation, TilePos, TileRect};

/// Each cell that the hall covers, with its colour.
fn hall_cells(pivot: (i32, i32), turn: Orientation) -> impl Iterator<Item = (TilePos, [u8; 3])> {
    let placed = move |cell: TilePos| TilePos::from(pivot) + turn.apply(cell.offset(0, -15));
    rect(0, 0, 16, 16).tiles().map(move |cell| (placed(cell), hall_colour(cell.x, cell.y)))
}

#[track_caller]
fn assert_whole(picture: &image::RgbaImage, area: TileRect, pivot: (i32, i32), turn: Orientation) {
    let scale = picture.width() / area.size().width as u32;
    for (cell, colour) in hall_cells(pivot, turn).filter(|&(cell, _)| area.contains(cell)) {
        let [x, y] = [cell.x - area.min.x, cell.y - area.min.y].map(|along| along as u32 * scale + scale / 2);
        assert_eq!(rgb(picture[(x, y)]), colour, "{cell} of the hall at {pivot:?}, turned {turn}");
    }
}

fn plan(centre: (i32, i32), scale: f32) -> PlanView {
    PlanView { centre: TilePos::from(centre).corner(), scale, floor: Some(floor(0)), hidden: FloorSet::NONE }
}

#[test]
fn large_art_is_whole_across_chunks_and_the_seam_however_it_is_turned() {
    let (shell, _) = with_tiles("");
    let turns = (0..8).map(|index| Orientation::new(index % 4, index >= 4));
    // Each pivot lies beyond the apron of the three other chunks that the art reaches.
    let placed = Vec::from_iter(turns.zip(0..).map(|(turn, index)| {
        (TilePos::new(32 * index, 0) + turn.apply(TilePos::new(-7, 7)), rect(32 * index - 16, -16, 32, 32), turn)
    }));
    let paint = |&(at, _, turn): &(TilePos, _, Orientation)| {
        format!(r#"Paint(tile: "hall", shape: Cells([({}, {})]), turn: "{turn}")"#, at.x, at.y)
    };
    shell.apply("p", &Vec::from_iter(placed.iter().map(paint)).join(", "));
    for size in ["256x32", "2048x256"] {
        shell.run(&format!("render p --region -16,-16,256,32 --size {size} --out all.png"));
        let picture = shell.picture("all.png");
        for &(at, area, turn) in &placed {
            assert_eq!(hall_cells(at.into(), turn).filter(|&(cell, _)| area.contains(cell)).count(), 256);
            assert_whole(&picture, rect(-16, -16, 256, 32), at.into(), turn);
        }
    }
}

#[test]
fn large_art_hangs_out_of_a_prefab_and_a_poi() {
    let (shell, _) = with_tiles(
        r#"Prefab(name: "Plot", size: (2, 2)), Paint(tile: "hall", shape: Cells([(0, 1)])), Close,
           Place(prefab: "Plot", at: (120, 104)),
           Poi(name: "Town", area: (32, 32, 32, 32)), Close, Paint(tile: "hall", shape: Cells([(56, 40)]))"#,
    );
    for (pivot, area) in [((120, 105), rect(120, 90, 16, 16)), ((56, 40), rect(64, 25, 8, 7))] {
        let size = area.size();
        shell.run(&format!(
            "render p --region {},{},{},{} --out a.png",
            area.min.x, area.min.y, size.width, size.height
        ));
        assert_whole(&shell.picture("a.png"), area, pivot, Orientation::UPRIGHT);
    }
    shell.run("render p --prefab Plot --out plot.png");
    assert_eq!(shell.picture("plot.png").dimensions(), (16 * 32, 16 * 32));
    assert_whole(&shell.picture("plot.png"), rect(0, -14, 16, 16), (0, 1), Orientation::UPRIGHT);
}

#[test]
fn painting_and_erasing_redraw_every_chunk_that_large_art_reaches() {
    let (_shell, start) =
        with_tiles(r#"Prefab(name: "Plot", size: (2, 2)), Close, Place(prefab: "Plot", at: (19, 44), name: "Mine")"#);
    let mut camera = Camera::new(&start);
    let view = plan((32, 32), 8.0);
    let mut shown = camera.shoot_plan(&view);
    let mut world = start;
    for edit in [
        r#"Paint(tile: "hall", shape: Cells([(24, 40)]))"#,
        r#"Paint(tile: "hall", shape: Cells([(24, 40)]), turn: "r90")"#,
        r#"Erase(shape: Cells([(24, 40)]))"#,
        r#"Enter("Mine"), Paint(tile: "hall", shape: Cells([(19, 44)]))"#,
        r#"Delete("Mine")"#,
    ] {
        world = scripted(&world, edit);
        camera.renderer.set_world(&world);
        let patched = camera.shoot_plan(&view);
        assert!(patched != shown, "{edit} changed nothing");
        assert!(patched == Camera::new(&world).shoot_plan(&view), "{edit} left something stale");
        shown = patched;
    }
}

#[test]
fn large_art_on_high_ground_is_lifted_as_one_piece() {
    let (_shell, world) = with_tiles(
        r#"Paint(tile: "hall", shape: Cells([(24, 40)])), Sculpt(how: Raise, shape: Cells([(24, 40)]), times: 5)"#,
    );
    let picture = Camera::new(&world).shoot(&view((32, 32), 1.0));
    let top_of = |column, row| {
        let pixels = picture.0.enumerate_pixels().filter(|&(.., &pixel)| rgb(pixel) == hall_colour(column, row));
        pixels.map(|(_, y, _)| y as i32).min().unwrap()
    };
    // The middle two rows meet where four chunks do.
    let [west, east] = [7, 8].map(|column| [5, 6, 7, 8].map(|row| top_of(column, row)));
    assert_eq!(west, east);
    assert!(west.windows(2).all(|pair| (pair[1] - pair[0] - (west[1] - west[0])).abs() <= 2), "{west:?}");
}

#[test]
fn the_terrain_scatters_large_art_that_each_chunk_agrees_on() {
    let (_shell, world) = with_tiles(r#"EditKind(kind: "paved", scatter: [("hall", 0.004)])"#);
    let listed = |x: i32| {
        let chunk = world.chunk((x, 1).into()).unwrap();
        let large = chunk.floor(floor(0)).unwrap().large_tiles().iter();
        let on_the_border = large.filter(|large| large.extent.moved((32 * x, 0).into()).intersects(rect(63, 0, 2, 32)));
        Vec::from_iter(on_the_border.map(|large| chunk.world_pos(large.pivot)))
    };
    assert!(listed(2).iter().any(|pivot| pivot.x < 60), "{:?}", listed(2));
    assert_eq!(listed(1), listed(2));
}

#[test]
fn large_art_sorts_by_the_row_of_its_pivot() {
    let (shell, _) = with_tiles(
        r#"Paint(tile: "hall", shape: Cells([(20, 40)])), Paint(tile: "tree", shape: Cells([(33, 39), (30, 41)]))"#,
    );
    shell.run("render p --region 30,38,6,4 --size 6x4 --out a.png");
    let picture = shell.picture("a.png");
    assert_eq!([(0, 2), (3, 1)].map(|at| rgb(picture[at])), [CROWN, hall_colour(13, 14)]);
}

#[test]
fn someone_behind_a_tree_is_hidden_by_it_and_someone_in_front_is_not() {
    // Its pivot is the middle row, so that it also covers the row in front.
    let (_shell, mut world) =
        with_tiles(r#"EditTile(tile: "tree", offset: (0, -16)), Paint(tile: "tree", shape: Cells([(31, 32)]))"#);
    put(&mut world, "types/dot.ron", br##"EntityType(name: "Dot", sprite: "own_71", colour: "#ffff00")"##);
    let world = scripted(&world, r#"Entity(type: "dot", at: Cells([(32, 31), (32, 33)]))"#);
    let mut camera = Camera::new(&world);
    let canvas = camera.shoot_plan(&plan((32, 32), 32.0));
    let [behind, in_front] = [-16.0, 48.0].map(|y| canvas.at(Vec2::new(16.0, y)));
    assert!(matches!(behind, [0, 180..200, 55..75]), "the canvas shows it faintly, not as {behind:?}");
    assert_eq!(in_front, PERSON);
    for altitude in [0.0, 1.0] {
        let picture = camera.shoot(&view((32, 32), altitude));
        let people = picture.pixels_of(PERSON);
        assert!(!people.is_empty() && people.iter().all(|at| at.y > 0.0), "at an altitude of {altitude}");
        assert_eq!(picture.at(Vec2::new(20.0, -30.0)), CROWN);
    }

    let mut walker_shows = |y: f64| {
        let at =
            |avatar| changed(view((0, 0), 0.0), |view| (view.position, view.avatar) = (DVec2::new(32.5, y), avatar));
        camera.shoot(&at(true)).at(Vec2::ZERO) != camera.shoot(&at(false)).at(Vec2::ZERO)
    };
    assert_eq!([31.5, 32.5].map(&mut walker_shows), [false, true]);
}
