//! Walks a player through a bundle by a route, and says what is loaded on the way.
//!
//! `cargo run --no-default-features --example walk -- city.skyworld`

use skywright::runtime::{Bundle, Event, Place, Route, Session, Space};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bundle = Bundle::open(std::env::args().nth(1).ok_or("usage: walk BUNDLE")?)?;
    let mut session = Session::new(&bundle)?;

    let (start, mut tiles) = (bundle.world().header().start, session.tiles(Space::Planet)?);
    let from = tiles.nearest_outdoors(start, 16)?.ok_or("there is nowhere to start")?;
    let to = tiles.nearest_outdoors(start.offset(-120, 0), 16)?.ok_or("there is nowhere to go")?;
    let player = session.add_player(Place::on_planet(from))?;
    let Route::Found(steps) = session.route(Space::Planet, from, to)? else { return Err("there is no way".into()) };

    for pair in steps.windows(2) {
        if pair[0].floor == pair[1].floor {
            session.step(player, bundle.world().size().delta(pair[0].at, pair[1].at))?;
        } else {
            session.climb(player, pair[1].floor > pair[0].floor)?;
        }
        session.advance(0.25)?;
        for event in session.take_events() {
            match event {
                Event::Loaded(space, pos) => println!("loaded {pos}: {:?}", session.reasons(space, pos)),
                Event::Unloaded(_, pos) => println!("freed {pos}"),
                _ => {}
            }
        }
    }
    session.look_up(player)?.iter().for_each(|line| println!("{line}"));
    println!("{} steps, and a save of {} bytes", steps.len() - 1, session.save().len());
    Ok(())
}
