//! An animated world looks, at each moment, like a still world that is painted with that moment's frames.

use std::sync::Arc;

use super::{colour, world_with};
use crate::project::Project;
use crate::render::{Art, PlanView, Still};
use crate::scene::{Fog, Piece, TimeOfDay, View, pieces};
use crate::suite::rendering::studio::{Camera, Picture, changed, view};
use crate::suite::support::{Shell, bundled, floor, rect, scripted};
use crate::world::{Document, DocumentKey, FloorSet, TilePos, World};

/// Auto-tiled water across the seam, on a slope, under large art, a fence and a tower's shadow. Torches stand on the ground
/// and on a roof, and one is an entity.
fn harbour(shell: &Shell) -> World {
    let shore = ["(0, 0), (0, 16)"; 8].join(", ");
    world_with(
        shell,
        &format!(
            r##"EditTile(tile: "own_1", joins: (group: "sea", frames: [{shore}])),
            AddFrames(tile: "own_1", offsets: [(16, 0), (32, 0), (48, 0)], milliseconds: 100),
            EditTile(tile: "own_25", light: (colour: "#ffeedd", radius: 4), animation: (frames: [
                (offset: (0, 0), milliseconds: 70), (offset: (48, 0), milliseconds: 250), (offset: (96, 0), milliseconds: 30)])),
            Paint(tile: "own_1", shape: Rect(-7, -5, 14, 9)), Paint(tile: "own_25", shape: Cells([(-1, 0), (0, -1), (3, 5)])),
            Paint(tile: "own_30", shape: Rect(-3, 2, 5, 1)),
            DropTemplate(tile: "own_5", template: RpgMaker, at: (64, 0)), AddFrames(tile: "own_5", offsets: [(32, 0)], milliseconds: 90),
            Paint(tile: "own_5", shape: Rect(4, -6, 5, 4)),
            EditTile(tile: "own_26", size: (96, 16), offset: (-48, 0)), AddFrames(tile: "own_26", offsets: [(16, 0)], milliseconds: 210),
            Paint(tile: "own_26", shape: Cells([(1, 3)])),
            Level(height: 2, shape: Rect(-9, -8, 18, 16)), Level(height: 3, shape: Rect(2, -3, 3, 3)),
            Prefab(name: "Tower", size: (4, 4)), Room(area: (0, 0, 4, 4)), Repeat(1), Close, Place(prefab: "Tower", at: (-8, -7)),
            Floor(2), Paint(tile: "own_25", shape: Cells([(-6, -5)])), Floor(0),
            EditType(type: "person", sprite: "own_25"), Entity(type: "person", at: Cells([(-3, 5)]))"##
        ),
    )
}

/// The same world without animations, whose tiles have the art that they show at a time.
fn frozen_at(world: &World, clock: f64) -> World {
    let mut frozen = world.clone();
    let mut tileset = Arc::unwrap_or_clone(world.catalog().tilesets().last().unwrap().clone());
    for tile in &mut tileset.tiles {
        let Some(animation) = tile.animation.take() else { continue };
        let frame = animation.frames[animation.frame_at(clock)];
        tile.origins_mut().for_each(|origin| *origin = frame.moved(*origin));
    }
    frozen.put(DocumentKey::Tileset("own".parse().unwrap()), Document::Tileset(tileset.into()));
    frozen
}

/// How many pixels differ by more than rounding would explain.
fn differing(a: &Picture, b: &Picture) -> usize {
    a.0.pixels().zip(b.0.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 3)).count()
}

fn plan(number: Option<i32>) -> PlanView {
    PlanView { centre: (0.0, 0.0).into(), scale: 32.0, floor: number.map(floor), hidden: FloorSet::NONE }
}

const CLOCKS: [f64; 4] = [0.1, 0.33, 0.75, 1000.29];

#[test]
fn the_canvas_shows_each_frame_exactly_and_never_bakes_for_it() {
    let world = harbour(&Shell::new());
    let mut camera = Camera::new(&world);
    let views = [None, Some(0), Some(1)].map(plan);
    let first = views.map(|view| camera.shoot_plan(&view));
    let painted = camera.renderer.paintings();
    for clock in CLOCKS {
        let mut still = Camera::new(&frozen_at(&world, clock));
        camera.renderer.tile_clock = Some(clock);
        for (view, first) in views.iter().zip(&first) {
            let shown = camera.shoot_plan(view);
            assert_eq!(differing(&shown, &still.shoot_plan(view)), 0, "{view:?} at {clock}");
            assert!(differing(&shown, first) > 50_000, "{view:?} at {clock}");
        }
    }
    assert!(painted > 0);
    assert_eq!(camera.renderer.paintings(), painted);
}

#[test]
fn the_depth_view_lights_dims_and_fogs_each_frame_like_its_floor() {
    let world = harbour(&Shell::new());
    let night = |view: &mut View| (view.time, view.fog) = (TimeOfDay::from_minutes(0), Fog::Visibility);
    let views =
        [view((0, 0), 0.0), view((0, 0), 3.0), changed(view((0, 0), 0.0), night), changed(view((0, 0), 4.0), night)];
    let mut camera = Camera::new(&world);
    let first = views.clone().map(|view| camera.shoot(&view));
    let painted = camera.renderer.paintings();
    for clock in CLOCKS {
        let mut still = Camera::new(&frozen_at(&world, clock));
        for (view, first) in views.iter().zip(&first) {
            let view = changed(view.clone(), |view| view.clock = clock);
            let (shown, wanted) = (camera.shoot(&view), still.shoot(&view));
            // Filtering blends one line of pixels between two cells of a floor, but not between two animated ones.
            let (wrong, moved) = (shown.difference(&wanted), first.difference(&wanted));
            assert!(wrong * 20.0 < moved, "{wrong} of {moved} in {view:?}");
            assert!(camera.frame.next_change.is_some_and(|next| clock < next && next < clock + 0.101));
            assert_eq!(still.frame.next_change, None);
        }
    }
    assert_eq!(camera.renderer.paintings(), painted);
    camera.shoot(&view((90, 90), 3.0));
    assert_eq!(camera.frame.next_change, None, "nothing animated is in view");
}

#[test]
fn an_edit_among_animated_cells_gives_the_picture_of_a_fresh_bake() {
    let mut world = harbour(&Shell::new());
    let mut camera = Camera::new(&world);
    camera.renderer.tile_clock = Some(0.33);
    camera.shoot_plan(&plan(Some(0)));
    for edit in [
        r#"Paint(tile: "sand", shape: Rect(1, 1, 1, 1))"#,
        r#"Paint(tile: "own_25", shape: Rect(5, 0, 1, 1))"#,
        r#"Paint(tile: "own_1", shape: Rect(8, 4, 1, 1))"#,
        r#"Paint(tile: "sand", shape: Rect(0, 0, 9, 6))"#,
    ] {
        world = scripted(&world, edit);
        camera.renderer.set_world(&world);
        let wanted = Camera::new(&frozen_at(&world, 0.33)).shoot_plan(&plan(Some(0)));
        assert_eq!(differing(&camera.shoot_plan(&plan(Some(0))), &wanted), 0, "{edit}");
    }
}

#[test]
fn still_edges_leave_only_the_middle_moving() {
    let edits = r#"DropTemplate(tile: "own_1", template: Block, at: (0, 0)), Paint(tile: "own_1", shape: Rect(0, 0, 3, 3)),
        EditTile(tile: "own_1", animation: (frames: [(offset: (48, 0), milliseconds: 100)], still_edges: $))"#;
    let shell = Shell::new();
    for (still_edges, edge) in [("false", colour(3, 1)), ("true", colour(0, 1))] {
        let world = world_with(&shell, &edits.replace('$', still_edges));
        let still = Still { area: rect(0, 0, 3, 3), prefab: None, floor: None, size: Some([48, 48]), clock: 0.0 };
        let picture = still.draw(&world, &Art::load(&world), || {}).unwrap();
        assert_eq!([8, 24].map(|x| picture[(x, 24)].0), [edge, colour(4, 1)]);
    }
}

#[test]
fn render_draws_the_frame_of_its_clock() {
    let shell = Shell::new();
    let edits = r#"AddFrames(tile: "own_1", offsets: [(16, 0), (32, 0)], milliseconds: 100), Paint(tile: "own_1", shape: Rect(0, 0, 9, 9))"#;
    Project::create(&shell.path("p"), &world_with(&shell, edits)).unwrap();
    for (clock, column) in [("", 0), ("--clock 0.099", 0), ("--clock 0.1", 1), ("--clock 0.25", 2), ("--clock 0.3", 0)]
    {
        shell.run(&format!("render p --out flat.png --region 0,0,1,1 {clock}"));
        assert_eq!(shell.picture("flat.png")[(16, 16)].0, colour(column, 0), "{clock}");
    }
    let [first, second, again] = [0.0, 0.1, 0.3].map(|clock| {
        shell.run(&format!("render p --out deep.png --at 4,4 --altitude 0 --size 64x64 --no-avatar --clock {clock}"));
        shell.picture("deep.png")
    });
    assert!(first != second && first == again);
}

#[test]
fn a_flight_plays_on_from_its_clock() {
    let shell = Shell::new();
    let edits = r#"AddFrames(tile: "own_1", offsets: [(16, 0)], milliseconds: 1000), Paint(tile: "own_1", shape: Rect(0, 0, 20, 9)),
        FlightPath(name: "Hop", points: [(4.5, 4.5, 1.0), (14.5, 4.5, 1.0)], speed: 10.0)"#;
    Project::create(&shell.path("p"), &world_with(&shell, edits)).unwrap();
    let is_blue = [0, 1].map(|clock| {
        shell.run(&format!("fly p --path Hop --out f --fps 1 --size 32x32 --no-avatar --clock {clock}"));
        ["f/frame-0000.png", "f/frame-0001.png"].map(|file| shell.picture(file)[(16, 16)][2] > 120)
    });
    assert_eq!(is_blue, [[false, true], [true, false]]);
}

#[test]
fn a_game_asks_a_bundle_for_the_frame_of_a_piece() {
    let bundle = bundled(&harbour(&Shell::new()));
    let chunk = bundle.world().chunk(TilePos::ZERO.chunk()).unwrap();
    let catalog = chunk.catalog();
    let piece_at = |x, y| {
        let mut found: Option<Piece> = None;
        pieces(&chunk, chunk.floor(floor(0)).unwrap(), catalog.ground_layer(), TilePos::new(x, y), |piece| {
            _ = found.get_or_insert(piece)
        });
        found.unwrap()
    };
    assert_eq!([0.0, 0.25, 0.4].map(|clock| piece_at(1, 1).at(catalog, clock).origin), [(0, 16), (32, 16), (0, 16)]);
    assert_eq!(piece_at(1, 1).animation(catalog).unwrap().next_frame_at(0.25), Some(0.3));
    assert_eq!(piece_at(20, 20).at(catalog, 0.25), piece_at(20, 20));
}
