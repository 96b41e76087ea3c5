//! What a game does: open a bundle, and read the chunk that the player starts in.
//!
//!     cargo run --example read_chunk --no-default-features -- city.skyworld

use skywright::runtime::Bundle;
use skywright::world::{CHUNK, Floor, TilePos};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: read_chunk BUNDLE")?;
    let bundle = Bundle::open(path).map_err(|error| error.to_string())?;
    let start = bundle.world().header().start;
    let chunk = bundle.chunk(start.chunk()).map_err(|error| error.to_string())?;

    println!("Chunk {} is {}, with {} entities.", chunk.pos(), chunk.kind(), chunk.entities().len());
    for y in 0..CHUNK {
        let symbol = |x| {
            let local = TilePos::new(x, y);
            match chunk.tile(Floor::STREET, "ground", local) {
                _ if !chunk.is_walkable(Floor::STREET, local) => "##",
                Some(ground) if ground.indoor => "::",
                _ => ". ",
            }
        };
        println!("{}", (0..CHUNK).map(symbol).collect::<String>());
    }
    for instance in chunk.instances() {
        println!("{} covers {} tiles from {}", instance.name(), instance.rect.size(), instance.rect.min);
    }
    Ok(())
}
