//! The renderer, which runs in a worker and draws through the `Device` of `ts/device.ts`.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::json;
use skywright::glam::{Vec2, Vec3};
use skywright::image::RgbaImage;
use skywright::render::{
    Blend, Command, GameActors, GameSprite, Gpu, Patience, Renderer, SpriteImage, Target, run_background_job,
};
use skywright::runtime::{EntityKey, Replica, Space};
use skywright::scene::{DepthRules, TimeOfDay, VesselPose, View};
use skywright::world::{Floor, ObjectId};
use wasm_bindgen::prelude::*;

use crate::arguments::{Point, key_text, space};
use crate::error::{Error, Result};
use crate::host::open;

/// After a jump of this many floors, the zoom does not ease.
const JUMP: f32 = 4.0;

#[wasm_bindgen]
extern "C" {
    pub type Device;
    #[wasm_bindgen(method)]
    fn create(device: &Device, texture: u32, width: u32, height: u32);
    #[wasm_bindgen(method)]
    fn write(device: &Device, texture: u32, rectangle: &[u32], pixels: &[u8]);
    #[wasm_bindgen(method)]
    fn free(device: &Device, texture: u32);
    #[wasm_bindgen(method)]
    fn load(device: &Device, globals: &[u8], quads: &[u8], quad_bytes: usize);
    #[wasm_bindgen(method)]
    fn pass(device: &Device, into: Option<u32>, clear: &[f32], has_depth: bool);
    #[wasm_bindgen(method)]
    fn viewport(device: &Device, left: f32, top: f32, width: f32, height: f32);
    #[wasm_bindgen(method, catch)]
    fn program(device: &Device, vertex: &str, fragment: &str, blend: &str, writes_depth: bool) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn draw(device: &Device, textures: &[u32], first: u32, count: u32);
}

fn carry_out(commands: Vec<Command>, device: &Device) -> Result<(), JsValue> {
    let mut program = None;
    for command in commands {
        match command {
            Command::Create { texture, size: [width, height] } => device.create(texture.0, width, height),
            Command::Write { texture, corner, size, pixels } => {
                device.write(texture.0, [corner, size].as_flattened(), &pixels)
            }
            Command::Free(texture) => device.free(texture.0),
            Command::Load { globals, quads } => device.load(&globals, &quads, Command::QUAD_BYTES),
            Command::Pass { into, clear, has_depth } => {
                program = None;
                device.pass(into.map(|texture| texture.0), clear.as_slice().as_flattened(), has_depth);
            }
            Command::Viewport([left, top, width, height]) => device.viewport(left, top, width, height),
            Command::Draw { shaders, blend, writes_depth, textures, quads } => {
                let wanted = (shaders, blend, writes_depth);
                if program.as_ref() != Some(&wanted) {
                    let blend = match blend {
                        Blend::Replace => "replace",
                        Blend::Over => "over",
                        Blend::Max => "max",
                    };
                    let ((vertex, fragment), ..) = program.insert(wanted);
                    device.program(vertex, fragment, blend, writes_depth)?;
                }
                device.draw(&textures.map(|texture| texture.0), quads.start, quads.end - quads.start);
            }
        }
    }
    Ok(())
}

/// `Camera` in `ts/protocol.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Camera {
    x: f64,
    y: f64,
    altitude: f32,
    on_foot: bool,
    heading: f32,
    vessel: Option<ObjectId>,
    avatar: bool,
    fog: String,
    ground_scope: bool,
    cabin: bool,
    zoom: f32,
}

/// `Sprite` in `ts/protocol.ts`.
#[derive(Deserialize)]
struct Sprite {
    image: u32,
    position: Point,
    altitude: f32,
    flies: bool,
    glows: bool,
    corners: [Vec2; 2],
    heading: f32,
    tint: Vec3,
    opacity: f32,
}

#[derive(Deserialize)]
struct Moment {
    clock: f64,
    minutes: u16,
    vessels: Vec<(ObjectId, VesselPose)>,
}

/// `Shot` in `ts/protocol.ts`.
#[derive(Deserialize)]
struct Shot {
    size: [u32; 2],
    camera: Camera,
    moment: Moment,
    sprites: Vec<Sprite>,
    seconds: f32,
    waits: bool,
}

#[wasm_bindgen]
pub struct Painter {
    replica: Replica,
    gpu: Gpu,
    renderer: Renderer,
    /// The pixels are kept, to load again if the device is lost.
    images: HashMap<u32, (RgbaImage, SpriteImage)>,
    last: Option<(View, [u32; 2])>,
}

#[wasm_bindgen]
impl Painter {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: Vec<u8>, is_software: bool) -> Result<Self> {
        let mut replica = Replica::new(&open(name, bytes)?)?;
        let gpu = Gpu::new(is_software);
        let renderer = Renderer::new(&gpu, &replica.world(Space::Planet)?)?;
        Ok(Self { replica, gpu, renderer, images: HashMap::new(), last: None })
    }

    /// Forgets every texture, to draw on a new device.
    pub fn restart(&mut self, is_software: bool) -> Result<()> {
        self.gpu = Gpu::new(is_software);
        self.renderer = Renderer::new(&self.gpu, &self.replica.world(Space::Planet)?)?;
        self.images.values_mut().for_each(|(pixels, image)| *image = self.renderer.load_sprite(pixels));
        Ok(())
    }

    pub fn follow(&mut self, update: &str) -> Result<()> {
        Ok(self.replica.follow(update)?)
    }

    pub fn reload(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        Ok(self.replica.reload(&open(name, bytes)?)?)
    }

    #[wasm_bindgen(js_name = addImage)]
    pub fn add_image(&mut self, id: u32, width: u32, height: u32, pixels: Vec<u8>) -> Result<()> {
        let pixels =
            RgbaImage::from_raw(width, height, pixels).ok_or(Error::argument("an image has too few pixels"))?;
        let image = self.renderer.load_sprite(&pixels);
        self.images.insert(id, (pixels, image));
        Ok(())
    }

    #[wasm_bindgen(js_name = removeImage)]
    pub fn remove_image(&mut self, id: u32) {
        self.images.remove(&id);
    }

    fn view(&self, Shot { camera, moment, seconds, waits, .. }: &Shot) -> Result<View> {
        let Point(position) = [camera.x, camera.y].try_into().map_err(Error::argument)?;
        let lowest = if camera.on_foot { Floor::LOWEST.number() as f32 } else { 0.0 };
        let mut view = View::new(position, camera.altitude.clamp(lowest, View::MAX_ALTITUDE));
        view.footing = f32::from(camera.on_foot);
        view.heading = camera.heading;
        view.time = TimeOfDay::from_minutes(moment.minutes);
        view.clock = moment.clock;
        view.fog = camera.fog.parse().map_err(Error::argument)?;
        view.ground_scope = camera.ground_scope;
        view.passenger_frame = camera.cabin;
        view.avatar = camera.avatar;
        view.pixel_scale = camera.zoom.clamp(0.125, 8.0);
        view.vessels = Some(moment.vessels.iter().map(|&(_, pose)| pose).collect());
        let is_continuous = |old: &&View| !waits && !camera.on_foot && (old.altitude - view.altitude).abs() < JUMP;
        if let Some(old) = self.last.as_ref().map(|(old, _)| old).filter(is_continuous) {
            view.zoom_altitude =
                DepthRules(self.renderer.world().settings()).ease_zoom(old.zoom_altitude, view.altitude, *seconds);
        }
        Ok(view)
    }

    fn actors(&self, sprites: &[Sprite], space: Space) -> GameActors {
        let mut actors = GameActors::default();
        for (key, placed) in self.replica.changed_entities(space) {
            actors.hidden.insert((key.id, key.path.clone()));
            actors.entities.extend(placed);
        }
        actors.sprites.extend(sprites.iter().filter_map(|given| {
            let (_, image) = self.images.get(&given.image)?;
            let mut sprite = GameSprite::new(image.clone(), given.position.0, given.altitude);
            sprite.flies = given.flies;
            sprite.glows = given.glows;
            sprite.corners = given.corners;
            sprite.heading = given.heading;
            sprite.tint = given.tint;
            sprite.opacity = given.opacity;
            Some(sprite)
        }));
        actors
    }

    fn lay_out(&mut self, shot: &str) -> Result<String> {
        let shot: Shot = serde_json::from_str(shot)?;
        let view = self.view(&shot)?;
        let space = space(shot.camera.vessel);
        self.renderer.set_world(&self.replica.world(Space::Planet)?);
        let aboard = shot.moment.vessels.iter().find(|&&(id, _)| space == Space::Aboard(id));
        let decks = aboard.map(|&(_, pose)| self.replica.world(space).map(|world| (world, pose))).transpose()?;
        self.renderer.show_decks(decks.as_ref().map(|(world, pose)| (world, *pose)));
        self.renderer.show_actors(self.actors(&shot.sprites, space));
        let frame =
            self.renderer.draw(&view, &Target(shot.size), if shot.waits { Patience::Wait } else { Patience::Live });
        let projection = self.renderer.projection(&view);
        self.last = Some((view, shot.size));
        let report = json!({
            "complete": frame.is_complete, "error": frame.error.map(|error| error.to_string()),
            "centre": projection.centre, "scale": projection.scale, "perFloor": projection.per_floor,
        });
        Ok(report.to_string())
    }

    /// Draws a `Shot`, and gives a `Report`.
    pub fn draw(&mut self, shot: &str, device: &Device) -> Result<String, JsValue> {
        let report = self.lay_out(shot)?;
        carry_out(self.gpu.take_commands(), device).map(|()| report)
    }

    /// Does one job of preparing new ground, and says whether there was one.
    pub fn prepare(&mut self, device: &Device) -> Result<bool, JsValue> {
        let has_worked = run_background_job();
        carry_out(self.gpu.take_commands(), device).map(|()| has_worked)
    }

    /// What the last frame showed at a pixel.
    pub fn pick(&mut self, x: f32, y: f32) -> String {
        let hit = self.last.as_ref().and_then(|(view, size)| self.renderer.pick(view, *size, Vec2::new(x, y)));
        let found = hit.map(|hit| {
            let entity = hit.entity.map(|id| key_text(&EntityKey { path: hit.path.clone(), id }));
            json!({"x": hit.tile.x, "y": hit.tile.y, "floor": hit.floor, "inside": hit.path, "entity": entity})
        });
        json!(found).to_string()
    }
}
