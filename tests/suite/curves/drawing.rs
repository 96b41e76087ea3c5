//! Edges and markings follow the curve to the pixel, whatever the art.

use glam::DVec2;
use image::RgbaImage;

use super::{LAND, LINE, SIDE, SURFACE, WAVES, own_art, put_style, still};
use crate::render::PlanView;
use crate::suite::rendering::studio::{Camera, Picture, changed, studio, view};
use crate::suite::support::{Shell, paved, rect, scripted, seeded, tile};
use crate::world::{FloorSet, Nearest, TileRect, World};

/// It crosses the corner of the world, and so four chunks and both seams.
const BEND: &str = "points: [(-30, 14), (-8, -6), (9, 3), (30, -16)], curved: true";
const AREA: TileRect = crate::world::Chunk::TILES;

fn around_the_corner() -> TileRect {
    rect(-20, -14, 40, 28)
}

/// Each pixel of a picture of an area, with its place in the world.
fn pixels(picture: &RgbaImage, area: TileRect) -> impl Iterator<Item = (DVec2, [u8; 4])> {
    let side = f64::from(picture.width()) / f64::from(area.size().width);
    let place = move |x: u32, y: u32| area.min.corner() + (DVec2::new(x.into(), y.into()) + 0.5) / side;
    picture.enumerate_pixels().map(move |(x, y, pixel)| (place(x, y), pixel.0))
}

/// Expects each pixel to have the colour for its distance from the one road, unless it is right on a border.
#[track_caller]
fn assert_bands(world: &World, picture: &RgbaImage, bands: &[(f64, [u8; 4])]) {
    let area = around_the_corner();
    let [road] = &world.roads_in(area)[..] else { panic!("there is not just one road") };
    let mut counts = vec![0; bands.len()];
    for (at, colour) in pixels(picture, area).step_by(7) {
        let Nearest { distance, .. } = road.line.nearest(at);
        if bands.iter().all(|(reach, _)| (reach - distance).abs() > 0.07) {
            let band = bands.iter().position(|&(reach, _)| distance < reach).unwrap();
            assert_eq!(colour, bands[band].1, "at {at}, {distance} from the centre line");
            counts[band] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn every_edge_and_line_follows_the_curve_in_art_of_any_size() {
    for side in [16, 24, 48] {
        let world = own_art(&Shell::new(), side, &format!(r#"RoadPath(style: "street", {BEND})"#));
        let picture = still(&world, around_the_corner(), 0.0);
        assert_bands(&world, &picture, &[(0.125, LINE), (2.5, SURFACE), (4.5, SIDE), (f64::MAX, LAND)]);
        let is_mixed = picture.pixels().any(|pixel| ![LINE, SURFACE, SIDE, LAND].contains(&pixel.0));
        assert_eq!(is_mixed, side > 16, "only pixel art keeps to its own colours");
    }
}

#[test]
fn a_gap_in_a_slanting_fence_leaves_no_sliver() {
    let edits =
        r#"RoadPath(style: "fence", points: [(-18, -2), (18, 2)]), Erase(shape: Rect(-2, 0, 4, 1), layer: "wall")"#;
    let picture = still(&own_art(&Shell::new(), 32, edits), around_the_corner(), 0.0);
    let fence = Vec::from_iter(pixels(&picture, around_the_corner()).filter(|&(_, colour)| colour == LINE));
    let in_columns = |from: f64, to: f64| fence.iter().filter(|(at, _)| (from..to).contains(&at.x)).count();
    assert_eq!(in_columns(-1.8, 1.8), 0);
    assert!(in_columns(-3.1, -2.1) > 200 && in_columns(2.1, 3.1) > 200);
}

#[test]
fn a_fence_follows_the_curve_and_its_cells_block_the_way() {
    let world = own_art(&Shell::new(), 32, &format!(r#"RoadPath(style: "fence", {BEND})"#));
    assert_bands(&world, &still(&world, around_the_corner(), 0.0), &[(0.125, LINE), (f64::MAX, LAND)]);
    assert_eq!(tile(&world, 0, "wall", (9, 3)), "own_5");
}

#[test]
fn animated_water_moves_right_up_to_its_curved_bank() {
    let world = own_art(&Shell::new(), 32, &format!(r#"RoadPath(style: "river", {BEND})"#));
    let mut camera = Camera::new(&world);
    let plan = PlanView { centre: (9.0, 3.0).into(), scale: 32.0, floor: None, hidden: FloorSet::NONE };
    for (frame, clock) in [0.05, 0.15].into_iter().enumerate() {
        let bands = [(2.5, WAVES[frame]), (3.5, SIDE), (f64::MAX, LAND)];
        assert_bands(&world, &still(&world, around_the_corner(), clock), &bands);
        camera.renderer.tile_clock = Some(clock);
        let canvas = camera.shoot_plan(&plan);
        // The canvas shades the ground, and no mix of the land and the bank is as bright as either frame.
        let has_first =
            canvas.0.pixels().any(|pixel| pixel[1] > 100 && u32::from(pixel[1]) + u32::from(pixel[2]) > 240);
        let has_second = canvas.0.pixels().any(|pixel| pixel[0] > 80);
        assert_eq!([has_first, has_second], [frame == 0, frame == 1]);
    }
}

#[test]
fn a_road_along_the_grid_has_the_very_kerbs_of_painted_cells() {
    let mut world = scripted(&paved(), r#"Paint(tile: "grass", shape: Rect(-64, -64, 128, 128))"#);
    put_style(&mut world, "bare", r#"surface: "asphalt", sides: [(tile: "pavement", width: 2)]"#);
    for (points, pavement, asphalt) in [
        ("(-50, 0), (50, 0)", "-50, -4, 100, 9", "-50, -2, 100, 5"),
        ("(0, -50), (0, 50)", "-4, -50, 9, 100", "-2, -50, 5, 100"),
    ] {
        let laid = scripted(&world, &format!(r#"RoadPath(style: "bare", points: [{points}])"#));
        let paint = format!(
            r#"Paint(tile: "pavement", shape: Rect({pavement})), Paint(tile: "asphalt", shape: Rect({asphalt}))"#
        );
        let [laid, painted] = [laid, scripted(&world, &paint)].map(|world| still(&world, rect(-8, -8, 16, 16), 0.0));
        assert!(
            laid == painted,
            "{} pixels differ",
            laid.pixels().zip(painted.pixels()).filter(|(a, b)| a != b).count()
        );
    }
}

#[test]
fn a_painted_road_looks_the_same_beyond_the_crossings_of_a_street_that_joins_it() {
    let painted = scripted(
        &paved(),
        r#"Paint(tile: "grass", shape: Rect(0, 0, 64, 32)), Road(through: [(2, 16), (60, 16)], plan: (lamps: false))"#,
    );
    let joined = scripted(&painted, "RoadPath(points: [(24, 0), (24, 16)])");
    // The stop line, the only marking of the junction's last tile, is in the other lane.
    for area in [rect(10, 11, 7, 5), rect(32, 17, 7, 5)] {
        assert!(still(&joined, area, 0.0) == still(&painted, area, 0.0), "{area:?}");
    }
    assert_eq!(tile(&joined, 0, "marking", (17, 16)), "crossing");
}

#[test]
fn a_junction_has_round_corners_and_no_line_runs_through_it() {
    let roads = r#"RoadPath(style: "street", points: [(-10, 16), (50, 16)]), RoadPath(style: "street", points: [(16, -10), (16, 50)])"#;
    let picture = still(&own_art(&Shell::new(), 32, roads), AREA, 0.0);
    let mut corner_pixels = 0;
    for (at, colour) in pixels(&picture, AREA) {
        let from_middle = (at - 16.5).abs();
        let inside_the_arc = 2.0 - from_middle.distance(DVec2::splat(4.5));
        if from_middle.max_element() < 2.5 {
            assert_eq!(colour, SURFACE, "at {at}");
        } else if from_middle.min_element() > 2.5 && from_middle.max_element() < 4.4 && inside_the_arc.abs() > 0.07 {
            assert_eq!(colour, if inside_the_arc > 0.0 { SIDE } else { SURFACE }, "at {at}");
            corner_pixels += usize::from(colour == SURFACE);
        }
    }
    assert!(corner_pixels > 1000);
}

#[test]
fn hand_paint_keeps_its_squares_and_an_erased_cell_opens_a_fence() {
    let edits = r#"RoadPath(style: "street", points: [(0, 0), (30, 14)]), Paint(tile: "own_6", shape: Rect(12, 3, 4, 12)),
        RoadPath(style: "fence", points: [(0, 24), (30, 26)]), Erase(layer: "wall", shape: Rect(14, 22, 2, 6))"#;
    let picture = still(&own_art(&Shell::new(), 32, edits), AREA, 0.0);
    let colours_in = |area: TileRect| {
        let inside = pixels(&picture, AREA).filter(|&(at, _)| area.contains(crate::world::TilePos::under(at)));
        std::collections::BTreeSet::from_iter(inside.map(|(_, colour)| colour))
    };
    assert_eq!(colours_in(rect(12, 3, 4, 12)), [WAVES[0]].into());
    assert_eq!(colours_in(rect(14, 22, 2, 6)), [LAND].into());
    assert!(colours_in(rect(13, 22, 1, 6)).contains(&LINE) && colours_in(rect(11, 3, 1, 12)).contains(&SURFACE));
}

#[test]
fn an_edge_is_straight_from_every_altitude() {
    let mut world = studio("").world().clone();
    put_style(&mut world, "red", r#"surface: "red""#);
    let world = scripted(&world, r#"RoadPath(style: "red", points: [(4, 54), (124, 74)])"#);
    let mut camera = Camera::new(&world);
    for altitude in [0.0, 1.5, 4.0, 8.0] {
        let picture = camera.shoot(&view((64, 64), altitude));
        // From far up, the road has its colour on maps.
        let red = picture.pixels_of(picture.at(glam::Vec2::ZERO));
        let column = |x: i32| red.iter().filter(move |at| at.x.floor() as i32 == x).map(|at| at.y);
        let tile = column(0).count() as f32 / 5.0;
        // A staircase would stray by most of a tile.
        let strays = Vec::from_iter((-100..100).map(|x| column(x).fold(f32::MAX, f32::min) - x as f32 / 6.0));
        let spread = strays.iter().copied().fold(f32::MIN, f32::max) - strays.iter().copied().fold(f32::MAX, f32::min);
        assert!(
            tile > 4.0 && spread < 1.0 + 0.3 * tile,
            "at {altitude}, it strays {spread} pixels with tiles of {tile}"
        );
    }
}

fn shots(camera: &mut Camera) -> Vec<Picture> {
    let plan = PlanView { centre: (32.0, 32.0).into(), scale: 16.0, floor: None, hidden: FloorSet::NONE };
    let from = |altitude| changed(view((32, 32), altitude), |view| view.pixel_scale = 0.3);
    [camera.shoot_plan(&plan)]
        .into_iter()
        .chain([0.0, 1.5, 8.0].map(|altitude| camera.shoot(&from(altitude))))
        .collect()
}

#[test]
fn a_picture_that_is_patched_after_each_change_of_a_road_is_the_one_drawn_afresh() {
    let mut world = scripted(
        &seeded(5, 4),
        r#"Overmap(kind: "hills", shape: Rect(0, 0, 4, 4)), RoadPath(name: "Side", points: [(30, 10), (36, 60)], width: 5),
        RoadPath(name: "Main", points: [(8, 30), (30, 34), (60, 26)], curved: true),
        RoadPath(name: "Pale", style: "fence", points: [(14, 20), (26, 24)])"#,
    );
    let mut camera = Camera::new(&world);
    let mut before = shots(&mut camera);
    for edit in [
        // Too little to change a cell.
        r#"EditRoad(road: "Pale", points: [(14, 20.125), (26, 24)])"#,
        r#"EditRoad(road: "Main", points: [(8, 30), (29, 37), (60, 26)])"#,
        // As in a drag, this one uses what was surveyed for the last.
        r#"EditRoad(road: "Main", points: [(8, 30), (27, 46), (60, 26)])"#,
        r#"Paint(tile: "dirt", shape: Rect(22, 30, 3, 5))"#,
        // The kerb's art depends on the ground beyond it.
        r#"Paint(tile: "sand", shape: Rect(12, 24, 9, 4))"#,
        r#"Delete("Side")"#,
    ] {
        world = scripted(&world, edit);
        camera.renderer.set_world(&world);
        let (patched, whole) = (shots(&mut camera), shots(&mut Camera::new(&world)));
        for (index, (patched, whole)) in patched.iter().zip(&whole).enumerate() {
            assert!(patched == whole, "after {edit}, picture {index} differs by {}", patched.difference(whole));
        }
        assert!(whole != before, "{edit} changed nothing");
        before = whole;
    }
}

#[test]
fn a_river_that_meets_the_sea_under_a_bridge_leaves_its_seaward_edge_alone() {
    let shell = crate::suite::support::Shell::new();
    shell.run("new p --seed 480237");
    let after = |edit: &str| {
        shell.apply("p", edit);
        shell.run("render p --region 3254,3138,70,45 --size 1120x720 --out look.png");
        shell.picture("look.png")
    };
    let bridge = after(r#"RoadPath(name: "Coast", points: [(3251.8, 3152.7), (3330.3, 3177.3), (3327.1, 3252.6)])"#);
    let mouth = after(
        r#"RoadPath(name: "Beck", style: "river", curved: true,
            points: [(3336.9, 3224.7), (3307.5, 3221.4), (3291.1, 3188.8), (3281.3, 3147.9)])"#,
    );
    let differs = |at: &(u32, u32)| bridge[*at].0.iter().zip(mouth[*at].0).any(|(a, b)| a.abs_diff(b) > 24);
    let edge = (300..620).flat_map(|x| (142..174).map(move |y| (x, y + x * 31 / 100)));
    assert_eq!(edge.filter(differs).count(), 0);
    assert!(differs(&(530, 620)), "the river is there");
}

#[test]
fn the_water_beside_a_slanting_bridge_has_no_steps_in_its_shade() {
    let edits = r#"Level(height: 5, shape: Rect(-40, -40, 80, 80)), Level(height: 0, shape: Rect(-40, -40, 80, 3)), Level(height: 0, shape: Rect(-40, 28, 80, 3)),
        RoadPath(style: "river", width: 9, points: [(0, -39), (0, 30)]), RoadPath(style: "street", points: [(-25, 18), (25, -18)])"#;
    let mut world = own_art(&Shell::new(), 16, "");
    put_style(&mut world, "street", r#"surface: "own_2", deck: "own_3", graded: true"#);
    crate::edit::primitives::store::change_header(&mut world, |header| header.settings.relief = Default::default())
        .unwrap();
    let plan = PlanView { centre: (0.0, 0.0).into(), scale: 16.0, floor: None, hidden: FloorSet::NONE };
    let picture = Camera::new(&scripted(&world, edits)).shoot_plan(&plan).0;
    let water =
        |x, y| Some(picture[(x, y)].0).filter(|&[red, green, blue, _]| red == 0 && green == blue).map(|pixel| pixel[1]);
    let steps = (0..picture.height() - 1).filter_map(|y| Some(water(296, y)?.abs_diff(water(296, y + 1)?)));
    let shades = std::collections::BTreeSet::from_iter((0..picture.height()).filter_map(|y| water(296, y)));
    assert!(shades.len() > 3 && steps.max().is_some_and(|step| step <= 4), "{shades:?}");
}
