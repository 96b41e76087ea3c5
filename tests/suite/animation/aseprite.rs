//! Aseprite files as sheets.

use super::aseprite_writer::{self as writer, Chunk, FORWARD, PING_PONG, PING_PONG_REVERSE, REVERSE, cel, layer};
use super::{colour, frames};
use crate::edit::primitives::art_file::ArtFile;
use crate::edit::primitives::sheets::Layout;
use crate::suite::support::{Shell, tile};
use crate::suite::window::Window;
use crate::world::World;

/// A sprite of one row of 16 pixel cells. Each frame lists its cells' colours, and lasts 10 ms longer than the last.
fn sprite(cells: &[&[u32]], tags: &[(&str, u16, u16, u16)]) -> Vec<u8> {
    let frame = |(index, cells): (usize, &&[u32])| {
        let mut chunks: Vec<Chunk> = Vec::new();
        if index == 0 {
            chunks.extend(cells.iter().map(|_| layer(true, 0, 0, 0, 255)).chain([writer::tags(tags)]));
        }
        let square = |(&shade, number): (&u32, u16)| {
            cel(number, (16 * number as i16, 0), 0, (16, 16), &colour(shade, 0).repeat(256))
        };
        chunks.extend(cells.iter().zip(0..).map(square));
        (100 + 10 * index as u16, chunks)
    };
    writer::file((16 * cells[0].len() as u16, 16), 32, &Vec::from_iter(cells.iter().enumerate().map(frame)))
}

fn names(world: &World) -> Vec<&str> {
    world.catalog().tiles().map(|(_, tile)| tile.name.as_str()).collect()
}

fn blank_project() -> Shell {
    let shell = Shell::new();
    shell.run("new p --template blank --tile-size 16");
    shell
}

#[test]
fn tags_become_animations_with_their_durations_and_directions() {
    let shell = blank_project();
    let tags =
        [("On", 0, 1, FORWARD), ("Back", 1, 3, REVERSE), ("Swing", 2, 5, PING_PONG), ("Sway", 3, 5, PING_PONG_REVERSE)];
    std::fs::write(shell.path("fire.ASE"), sprite(&[&[0], &[1], &[2], &[3], &[4], &[5], &[6]], &tags)).unwrap();
    shell.run("import fire.ASE --into p");
    let world = shell.world("p");
    assert_eq!(names(&world), ["On", "Back", "Swing", "Sway", "fire 7"]);
    let played = |key| {
        let home = world.catalog().tile_by_key(key).unwrap().art[0].0 as i32;
        Vec::from_iter(frames(&world, key).into_iter().map(|((x, _), milliseconds)| ((home + x) / 16, milliseconds)))
    };
    let expected: [(_, &[i32]); 5] = [
        ("fire_on", &[0, 1]),
        ("fire_back", &[3, 2, 1]),
        ("fire_swing", &[2, 3, 4, 5, 4, 3]),
        ("fire_sway", &[5, 4, 3, 4]),
        ("fire_7", &[]),
    ];
    for (key, order) in expected {
        assert_eq!(played(key), Vec::from_iter(order.iter().map(|&frame| (frame, 100 + 10 * frame as u32))), "{key}");
    }
    shell.apply("p", r#"Paint(tile: "fire_back", shape: Rect(0, 0, 1, 1))"#);
    shell.run("render p --out p.png --region 0,0,1,1 --clock 0.14");
    assert_eq!(shell.picture("p.png")[(8, 8)].0, colour(2, 0));
}

#[test]
fn a_dropped_sheet_animates_only_the_cells_that_change() {
    let shell = blank_project();
    std::fs::write(shell.path("lake.aseprite"), sprite(&[&[0, 1], &[0, 2], &[0, 3]], &[])).unwrap();
    let window = &mut Window::open(Some(&shell.path("p")), &shell.path("preferences.ron"));
    window.drop_files(&[shell.path("lake.aseprite")]);
    assert!(window.shows("become animated tiles"));
    window.click("Add");
    assert_eq!(names(window.world()), ["lake 1", "lake 2"]);
    assert_eq!(frames(window.world(), "lake_1"), []);
    assert_eq!(frames(window.world(), "lake_2"), [((0, 0), 100), ((32, 0), 110), ((64, 0), 120)]);

    std::fs::write(shell.path("lake.aseprite"), sprite(&[&[0, 1], &[4, 1]], &[])).unwrap();
    window.wait_for("Reloaded the art of lake");
    assert_eq!(["lake_1", "lake_2"].map(|key| frames(window.world(), key).len()), [2, 0]);
}

#[test]
fn a_replaced_image_moves_tiles_with_their_tags_and_adds_new_ones() {
    let shell = blank_project();
    let before = sprite(&[&[0], &[1], &[2], &[3]], &[("Idle", 0, 1, FORWARD), ("Run", 2, 3, FORWARD)]);
    let tags = [("Idle", 0, 2, FORWARD), ("Run", 3, 4, FORWARD), ("Jump", 5, 5, FORWARD)];
    std::fs::write(shell.path("cat.ase"), before).unwrap();
    std::fs::write(shell.path("later.ase"), sprite(&[&[0], &[1], &[6], &[2], &[3], &[5]], &tags)).unwrap();
    shell.apply(
        "p",
        r#"AddTileset(file: "cat.ase"), EditTile(tile: "cat_run", name: "Dash", solid: true),
        Paint(tile: "cat_run", shape: Rect(0, 0, 1, 1)), ReplaceImage(tileset: "cat", file: "later.ase")"#,
    );
    let world = shell.world("p");
    assert_eq!(names(&world), ["Idle", "Dash", "Jump"]);
    assert_eq!(frames(&world, "cat_idle").len(), 3);
    assert_eq!(frames(&world, "cat_run"), [((0, 0), 130), ((16, 0), 140)]);
    assert_eq!(tile(&world, 0, "ground", (0, 0)), "cat_run");
    shell.run("render p --out p.png --region 0,0,1,1");
    assert_eq!(shell.picture("p.png")[(8, 8)].0, colour(2, 0));
}

#[test]
fn a_template_takes_over_the_animation_of_the_cells_under_it() {
    let shell = blank_project();
    let shore = |index| cel(0, (0, 0), 0, (48, 48), &colour(index, 0).repeat(48 * 48));
    let middle = || cel(1, (16, 16), 0, (16, 16), &colour(5, 0).repeat(256));
    let layers = [layer(true, 0, 0, 0, 255), layer(true, 0, 0, 0, 255), writer::tags(&[("Tide", 0, 1, FORWARD)])];
    let first = layers.into_iter().chain([shore(0), middle()]).collect();
    let file = writer::file((48, 48), 32, &[(90, first), (70, vec![shore(1), middle()])]);
    std::fs::write(shell.path("sea.ase"), file).unwrap();
    shell.apply(
        "p",
        r#"AddTileset(file: "sea.ase"), EditTile(tile: "sea_tide_1", solid: true),
        DropTemplate(tile: "sea_8", template: Block, at: (0, 0))"#,
    );
    for _ in 0..2 {
        let world = shell.world("p");
        assert_eq!(names(&world), ["Tide 1", "sea 8"]);
        assert_eq!(frames(&world, "sea_8"), [((0, 0), 90), ((48, 0), 70)]);
        shell.apply("p", r#"ReplaceImage(tileset: "sea", file: "sea.ase")"#);
    }
}

/// Indexed colour, with every kind of layer and cel.
fn layered() -> Vec<u8> {
    let dot = |layer, x, z_index, index| cel(layer, (x, 0), z_index, (1, 1), &[index]);
    let first = vec![
        writer::palette(&[[9; 4], [200, 100, 0, 255], [0, 0, 255, 255], [128, 128, 128, 255]]),
        writer::tileset(2, (2, 1), &[0, 0, 2, 0]),
        layer(true, 0, 0, 0, 255),
        layer(false, 1, 0, 0, 0),
        layer(true, 0, 1, 0, 255),
        layer(true, 0, 0, 0, 51),
        layer(true, 0, 0, 1, 255),
        layer(true, 0, 0, 0, 255),
        layer(true, 2, 0, 0, 255),
        cel(0, (-1, 0), 0, (8, 1), &[2, 1, 1, 1, 1, 1, 1, 0]),
        dot(2, 0, 0, 2),
        dot(3, 1, 0, 2),
        dot(4, 2, 0, 3),
        dot(5, 3, -9, 2),
        writer::tilemap_cel(6, (4, 0), &[1 | 1 << 31, 0]),
        writer::tags(&[("All", 0, 1, PING_PONG)]),
    ];
    writer::file((8, 4), 8, &[(0, first), (40, vec![writer::linked_cel(4, 0)])])
}

const SMALL: Layout = Layout { tile_size: 4, margin: 0, spacing: 0 };

#[test]
fn a_frame_is_its_visible_layers_in_their_order_and_modes() {
    let shell = Shell::new();
    std::fs::write(shell.path("a.ase"), layered()).unwrap();
    let pixels = ArtFile::read(&shell.path("a.ase"), SMALL).unwrap().sheet.pixels;
    let orange = [200, 100, 0, 255];
    let expected = [
        (0, orange, "a layer in a hidden group"),
        (1, [160, 80, 51, 255], "a translucent layer"),
        (2, [100, 50, 0, 255], "a layer that multiplies"),
        (3, orange, "a cel that is sent back"),
        (4, orange, "the clear half of a flipped tile"),
        (5, [0, 0, 255, 255], "its other half"),
        (6, [0; 4], "the transparent index"),
        (10, [128, 128, 128, 255], "a linked cel"),
    ];
    expected.into_iter().for_each(|(x, colour, what)| assert_eq!(pixels[(x, 0)].0, colour, "{what}"));
}

#[test]
fn a_damaged_or_huge_file_is_refused_by_name_and_never_panics() {
    let shell = blank_project();
    let whole = layered();
    let bomb = vec![layer(true, 0, 0, 0, 255), cel(0, (0, 0), 0, (60_000, 60_000), &[0; 64])];
    for (bytes, words) in [
        (b"not art".to_vec(), "not an Aseprite file"),
        (whole[..whole.len() - 3].to_vec(), "damaged or cut short"),
        (writer::file((9000, 16), 32, &[(1, Vec::new())]), "do not fit a sheet"),
        (writer::file((8000, 8000), 32, &vec![(1, Vec::new()); 500]), "do not fit a sheet"),
        (writer::file((16, 16), 32, &[(1, bomb)]), "too many pixels"),
        (writer::file((16, 16), 32, &vec![(1, Vec::new()); 200]), "more than 128 frames"),
    ] {
        std::fs::write(shell.path("bad.aseprite"), bytes).unwrap();
        shell.fails("import bad.aseprite --into p", 1, &["bad.aseprite", words]);
    }

    let world = shell.world("p");
    let mut outcomes = [0; 2];
    // The bytes before these are the number of frames and their size, which only make a larger picture.
    for (index, value) in (12..whole.len()).flat_map(|index| [0, 3, 0xff].map(|value| (index, value))) {
        let mut bytes = whole.clone();
        bytes[index] = value;
        std::fs::write(shell.path("a.ase"), bytes).unwrap();
        let added =
            ArtFile::read(&shell.path("a.ase"), SMALL).and_then(|file| file.add(&mut world.clone(), "a", SMALL));
        outcomes[usize::from(added.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
