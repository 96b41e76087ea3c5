//! A world of pure colours, so that tests can find things in rendered pixels.

use std::sync::LazyLock;

use glam::{DVec2, Vec2};
use image::RgbaImage;

use crate::edit::primitives::paint;
use crate::edit::{Editor, commands};
use crate::render::{Frame, Gpu, Patience, Renderer, Target};
use crate::scene::View;
use crate::suite::support::paved;
use crate::world::{Document, DocumentKey, Effects, Settings, World};

pub const SIZE: [u32; 2] = [640, 400];
pub const CENTRE: Vec2 = Vec2::new(320.0, 200.0);
/// Outdoor ground.
pub const RED: [u8; 3] = [255, 0, 0];
/// Indoor ground.
pub const MAGENTA: [u8; 3] = [255, 0, 255];
/// An object, three tiles across.
pub const GREEN: [u8; 3] = [0, 255, 0];
/// The sprite of the entity types `walker` and `bird`.
pub const BLUE: [u8; 3] = [0, 0, 255];
/// An overhead tile.
pub const CYAN: [u8; 3] = [0, 255, 255];
/// The dot of those entity types.
pub const YELLOW: [u8; 3] = [255, 255, 0];
/// The map colour of red ground.
pub const BROWN: [u8; 3] = [128, 64, 0];

const TILESET: &str = r##"Tileset(name: "Studio", image: "studio.png", tile_size: 32, tiles: [
    (key: "red", name: "Red", layer: "ground", colour: "#804000", art: [(0, 0)]),
    (key: "magenta", name: "Magenta", layer: "ground", colour: "#ff00ff", art: [(96, 0)], indoor: true),
    (key: "green", name: "Green", layer: "object", colour: "#00ff00", art: [(192, 0)], size: (96, 96), offset: (-32, -32)),
    (key: "blue", name: "Blue", layer: "object", colour: "#0000ff", art: [(288, 0)]),
    (key: "cyan", name: "Cyan", layer: "overhead", colour: "#00ffff", art: [(384, 0)]),
])"##;

/// Without an adapter this panics, so the rendering tests fail rather than skip.
static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap_or_else(|error| panic!("{error}")));

pub fn put(world: &mut World, path: &str, bytes: &[u8]) {
    let key = DocumentKey::from_path(path).unwrap();
    world.put(key.clone(), Document::parse(&key, path, bytes).unwrap());
}

pub fn set(editor: &mut Editor, change: impl FnOnce(&mut Settings)) {
    let mut settings = editor.world().settings().clone();
    change(&mut settings);
    editor.run("Set", commands::EditSettings::to(editor.world().settings(), &settings)).unwrap();
}

/// Level pavement with no dimming, relief or effects. `content` is the RON of what lies on it.
pub fn studio(content: &str) -> Editor {
    let mut world = paved();
    let sheet = RgbaImage::from_fn(480, 96, |x, _| {
        let [red, green, blue] = [RED, MAGENTA, GREEN, BLUE, CYAN][x as usize / 96];
        [red, green, blue, 255].into()
    });
    let mut png = std::io::Cursor::new(Vec::new());
    sheet.write_to(&mut png, image::ImageFormat::Png).unwrap();
    put(&mut world, "tilesets/studio.png", png.get_ref());
    put(&mut world, "tilesets/studio.ron", TILESET.as_bytes());
    put(&mut world, "types/walker.ron", br##"EntityType(name: "Walker", sprite: "blue", colour: "#ffff00")"##);
    put(&mut world, "types/bird.ron", br##"EntityType(name: "Bird", sprite: "blue", colour: "#ffff00", flies: true)"##);
    put(&mut world, "regions/0_0.ron", format!("Region(content: ({content}))").as_bytes());
    paint::overmap(&mut world, &[crate::suite::support::rect(0, 0, 8, 8)], Some(&crate::suite::support::key("paved")))
        .unwrap();
    let mut editor = Editor::new(world);
    set(&mut editor, |settings| {
        settings.effects = Effects::NONE;
        (settings.depth.clarity, settings.relief.lift, settings.relief.growth, settings.relief.shade) =
            (1.0, 0.0, 0.0, 0)
    });
    editor
}

/// Over the corner of a tile, without the taxi in the way.
pub fn view((x, y): (i32, i32), altitude: f32) -> View {
    let mut view = View::new(DVec2::new(x.into(), y.into()), altitude);
    view.avatar = false;
    view
}

pub fn changed(mut view: View, change: impl FnOnce(&mut View)) -> View {
    change(&mut view);
    view
}

pub struct Camera {
    pub renderer: Renderer,
    target: Target,
    pub frame: Frame,
}

impl Camera {
    pub fn new(world: &World) -> Self {
        Self {
            renderer: Renderer::new(&GPU, world).unwrap(),
            target: Target::new(&GPU, SIZE).unwrap(),
            frame: Frame::default(),
        }
    }

    pub fn shoot(&mut self, view: &View) -> Picture {
        self.shoot_with(view, Patience::Wait)
    }

    pub fn shoot_plan(&mut self, view: &crate::render::PlanView) -> Picture {
        self.renderer.draw_plan(view, &self.target, Patience::Wait);
        Picture(self.target.read(&GPU).unwrap())
    }

    pub fn shoot_heights(&mut self, view: &crate::render::PlanView, heights: crate::render::Heights) -> Picture {
        self.renderer.draw_plan_toggling(view, Default::default(), heights, &self.target, Patience::Wait);
        Picture(self.target.read(&GPU).unwrap())
    }

    pub fn shoot_with(&mut self, view: &View, patience: Patience) -> Picture {
        self.frame = self.renderer.draw(view, &self.target, patience);
        assert_eq!(self.frame.error, None);
        Picture(self.target.read(&GPU).unwrap())
    }
}

#[derive(PartialEq)]
pub struct Picture(pub RgbaImage);

impl Picture {
    pub fn at(&self, from_centre: Vec2) -> [u8; 3] {
        let at = (CENTRE + from_centre).as_uvec2();
        let [red, green, blue, _] = self.0[(at.x, at.y)].0;
        [red, green, blue]
    }

    pub fn brightness(&self, from_centre: Vec2) -> u32 {
        self.at(from_centre).map(u32::from).iter().sum()
    }

    /// The pixels that are close to a colour, from the centre.
    pub fn pixels_of(&self, colour: [u8; 3]) -> Vec<Vec2> {
        let close = self
            .0
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel.0.iter().zip(colour).all(|(found, wanted)| found.abs_diff(wanted) < 60));
        close.map(|(x, y, _)| Vec2::new(x as f32, y as f32) + 0.5 - CENTRE).collect()
    }

    pub fn has(&self, colour: [u8; 3]) -> bool {
        !self.pixels_of(colour).is_empty()
    }

    /// The middle and the size of the box round a colour.
    pub fn measure(&self, colour: [u8; 3]) -> (Vec2, Vec2) {
        let pixels = self.pixels_of(colour);
        assert!(!pixels.is_empty(), "no pixel is {colour:?}");
        let (min, max) = pixels.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        ((min + max) / 2.0, max - min + 1.0)
    }

    /// The mean difference of a channel, out of 255.
    pub fn difference(&self, other: &Self) -> f64 {
        self.0.iter().zip(other.0.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
            / (self.0.len() as f64 * 0.75)
    }
}
