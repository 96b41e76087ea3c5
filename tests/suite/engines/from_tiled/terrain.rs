//! Terrain sets, which must be paintable afterwards.

use super::{BLUE, GREEN, RED, draw, import, layer, project, write};
use crate::suite::support::Shell;

const COLOURS: [[u8; 4]; 3] = [GREEN, BLUE, RED];

/// The terrain at the top-left, top-right, bottom-left and bottom-right of each tile: grass with water, then water with lava.
fn corners(id: u32) -> [u32; 4] {
    [0, 1, 2, 3].map(|corner| id / 16 + ((id % 16) >> corner & 1))
}

/// A lake of 7×7 cells, whose tileset says in one of Tiled's three ways which terrains its tiles show.
fn lake(shell: &Shell, way: usize) {
    draw(shell, "land.png", (256, 8), |x, y| COLOURS[corners(x / 8)[(x % 8 / 4 + y / 4 * 2) as usize] as usize]);
    let each = |entry: &dyn Fn(u32, [u32; 4]) -> String| String::from_iter((0..32).map(|id| entry(id, corners(id))));
    let named = |tag: &str| {
        String::from_iter(["Grass", "Water", "Lava"].map(|name| format!(r#"<{tag} name="{name}" tile="-1"/>"#)))
    };
    let sets = [
        format!(
            r#"<wangsets><wangset name="Land" type="corner">{}{}</wangset></wangsets>"#,
            named("wangcolor"),
            each(&|id, [a, b, c, d]| format!(
                r#"<wangtile tileid="{id}" wangid="0,{},0,{},0,{},0,{}"/>"#,
                b + 1,
                d + 1,
                c + 1,
                a + 1
            ))
        ),
        format!(
            r#"<wangsets><wangset name="Land">{}{}</wangset></wangsets>"#,
            named("wangcornercolor"),
            each(&|id, [a, b, c, d]| format!(
                r#"<wangtile tileid="{id}" wangid="0x{}0{}0{}0{}0"/>"#,
                a + 1,
                c + 1,
                d + 1,
                b + 1
            ))
        ),
        format!(
            "<terraintypes>{}</terraintypes>{}",
            named("terrain"),
            each(&|id, [a, b, c, d]| format!(r#"<tile id="{id}" terrain="{a},{b},{c},{d}"/>"#))
        ),
    ];
    let tileset = format!(
        r#"<tileset firstgid="1" name="Land" tilewidth="8" tileheight="8"><image source="land.png"/>{}</tileset>"#,
        sets[way]
    );
    write(shell, (7, 7), &[&tileset, &layer("Base", "", &["9999999"; 7].join(" ")).replace('9', "16")]);
}

#[test]
fn a_terrain_set_of_any_age_draws_its_borders_round_what_is_painted() {
    for way in 0..3 {
        let shell = project();
        lake(&shell, way);
        assert_eq!(import(&shell, "m.tmx --at 0,0"), "");
        let look = || {
            shell.run("render p --region 0,0,7,7 --out look.png");
            shell.picture("look.png")
        };
        assert!(look().pixels().all(|pixel| pixel.0 == BLUE), "it looks as it did in Tiled");
        let world = shell.world("p");
        let key = |name: &str| world.catalog().tiles().find(|(_, tile)| tile.name == name).unwrap().1.key.clone();
        // The sheet has no lava beside grass, so a wrong piece would show green or red in the wrong place.
        shell.apply(
            "p",
            &format!(
                r#"Paint(tile: "{}", shape: Cells([(1, 1)])), Paint(tile: "{}", shape: Cells([(4, 4)]))"#,
                key("Lava"),
                key("Grass")
            ),
        );
        for (x, y, pixel) in look().enumerate_pixels() {
            let expected = match (x / 8, y / 8) {
                (1, 1) => RED,
                (4, 4) => GREEN,
                _ => BLUE,
            };
            assert_eq!(pixel.0, expected, "way {way}, at {x}, {y}");
        }
        let world = shell.world("p");
        let chunk = world.chunk((0, 0).into()).unwrap();
        let mut pieces = 0;
        let tiles = chunk.floor(crate::world::Floor::STREET).unwrap();
        crate::scene::pieces(&chunk, tiles, world.catalog().ground_layer(), (4, 4).into(), |_| pieces += 1);
        assert_eq!(pieces, 5, "the water round the grass draws a quarter of a piece on each of its corners");
    }
}

#[test]
fn a_blank_terrain_is_no_fault() {
    let shell = project();
    let terrains = r#"<terraintypes><terrain name="Void"/><terrain name="Rock"/></terraintypes>
        <tile id="3" terrain="0,0,0,0"/><tile id="0" terrain="1,1,1,1"/><tile id="1" terrain="0,1,1,1"/>"#;
    write(&shell, (1, 1), &[&super::dots(terrains), &layer("Base", "", "1")]);
    assert_eq!(import(&shell, "m.tmx"), "");
    assert!(shell.world("p").catalog().tiles().any(|(_, tile)| tile.name == "Void"));
    shell.run("check p");
}
