//! Flies through a bundle with the depth renderer alone, and writes a picture for each second.
//!
//!     cargo run --release --example fly_through --no-default-features --features render -- city.skyworld frames

use std::path::PathBuf;

use skywright::render::{Gpu, Patience, Renderer, Target};
use skywright::runtime::Bundle;
use skywright::scene::{DepthRules, Flight, View};
use skywright::world::{FlightPath, PathPoint};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1).map(PathBuf::from);
    let (bundle, folder) = arguments.next().zip(arguments.next()).ok_or("usage: fly_through BUNDLE FOLDER")?;
    let bundle = Bundle::open(bundle).map_err(|error| error.to_string())?;
    let world = bundle.world();

    // The world's first flight path, or else a climb from where the camera opens.
    let start = world.header().start.centre();
    let mut climb = FlightPath::new("Climb");
    climb.points = vec![PathPoint(start.x, start.y, 0.0), PathPoint(start.x + 80.0, start.y, 10.0)];
    let path = world.flight_paths().next().map_or(&climb, |(_, path)| path);
    let flight = Flight::new(path, world.size()).ok_or("the flight path has no points")?;

    // A game passes its own device, and shows `target.view()` instead of reading it back.
    let gpu = Gpu::headless().map_err(|error| error.to_string())?;
    let (mut renderer, target) = (Renderer::new(&gpu, world)?, Target::new(&gpu, [1280, 720])?);
    let mut view = View::new(start, 0.0);
    std::fs::create_dir_all(&folder)?;
    for second in 0..=flight.seconds() as u32 {
        flight.steer(&mut view, second.into());
        renderer.draw(&view, &target, Patience::Wait).error.map_or(Ok(()), Err)?;
        target.read(&gpu)?.save(folder.join(format!("{second:03}.png")))?;
        println!(
            "{second:3} s: {} mode at altitude {:.1}",
            DepthRules(world.settings()).plan(&view).mode,
            view.altitude
        );
    }
    Ok(())
}
