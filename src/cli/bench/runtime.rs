//! The time and memory that a game needs to open a bundle, compose chunks, walk round the world and find routes.

use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::materials::MATERIALS;
use super::measure::medians;
use super::report::{Figure, Report};
use crate::edit::primitives::paint::Surface;
use crate::edit::primitives::shapes;
use crate::export::bundle;
use crate::project::template;
use crate::runtime::{Bundle, Place, Route, Router, Session, Tiles};
use crate::world::{CHUNK, Orientation, Spot, TilePos, TileRect, World};

const ROUTES: usize = 9;
const LAPS: i32 = 4;

fn open(bytes: &Arc<[u8]>) -> Result<Bundle> {
    Ok(Bundle::from_reader("the benchmark's bundle", Cursor::new(bytes.clone()))?)
}

fn opening(city: &World, rounds: u32) -> Result<Figure> {
    let large = super::workloads::on_ten_times_the_area(city)?;
    let [small, large]: [Arc<[u8]>; 2] = [bundle::to_bytes(city)?.into(), bundle::to_bytes(&large)?.into()];
    let start = |bytes: &Arc<[u8]>| {
        Session::new(&open(bytes)?)?.add_player(Place::on_planet(Spot::on_street(city.header().start)))?;
        Ok(())
    };
    let ms = medians(rounds, &mut [&mut || start(&small), &mut || start(&large)])?;
    let what =
        format!("Opening and loading round the start, on ten times the area: {:.1} ms against {:.1} ms", ms[1], ms[0]);
    Ok(Figure { key: "opening_ratio", what, value: ms[1] / ms[0], target: 0.0..=1.5 })
}

fn composing(city: &World, rounds: u32) -> Result<Figure> {
    let built: Vec<_> = city.pois().flat_map(|(_, poi)| poi.rect().chunks()).collect();
    let wild: Vec<_> = built.iter().map(|pos| pos.offset(-20, 0)).collect();
    let floors = built.iter().map(|&pos| Ok(city.chunk(pos)?.floors().count())).sum::<Result<usize>>()? as f64
        / built.len() as f64;
    let compose = |chunks: &[_]| {
        chunks.iter().try_for_each(|&pos| city.chunk(pos).map(|chunk| drop(std::hint::black_box(chunk))))
    };
    let ms = medians(rounds, &mut [&mut || Ok(compose(&built)?), &mut || Ok(compose(&wild)?)])?;
    let [in_town, in_the_wild] = [ms[0], ms[1]].map(|ms| ms / built.len() as f64);
    let what = format!(
        "A city chunk per occupied floor, against a wild one: {in_town:.2} ms for {floors:.1} floors, and {in_the_wild:.2} ms"
    );
    Ok(Figure { key: "composing_ratio", what, value: in_town / floors / in_the_wild, target: 0.0..=3.0 })
}

/// Memory over several laps of the world. Each is further south, through painted regions that must be loaded.
fn walking(city: &World) -> Result<Figure> {
    let mut world = city.clone();
    let start = city.header().start;
    let width = city.size().tiles().width;
    for x in (0..width).step_by(256) {
        let strips: Vec<_> = (0..LAPS * 8)
            .map(|row| TileRect::new(TilePos::new(x, start.y + 16 + row * CHUNK), (256, 1).into()))
            .collect();
        Surface::STREET.paint(&mut world, &strips, &MATERIALS.brushes[1], Orientation::UPRIGHT)?;
    }
    let bytes: Arc<[u8]> = bundle::to_bytes(&world)?.into();
    let mut session = Session::new(&open(&bytes)?)?;
    let player = session.add_player(Place::on_planet(Spot::on_street(start)))?;
    let mut mebibytes = Vec::new();
    for lap in 0..LAPS {
        for x in (0..width).step_by(CHUNK as usize) {
            session.teleport(player, Place::on_planet(Spot::on_street(start.offset(x, lap * 256))))?;
            session.take_events();
        }
        mebibytes.push(super::measure::mebibytes_in_use()?);
    }
    let first = mebibytes[0];
    let last = mebibytes[mebibytes.len() - 1];
    let what =
        format!("Memory after {LAPS} walks round the world, against after one: {last:.1} MiB and {first:.1} MiB");
    Ok(Figure { key: "memory_ratio", what, value: last / first, target: 0.0..=1.05 })
}

fn length(route: Route) -> Result<usize> {
    if let Route::Found(steps) = route {
        Ok(steps.len() - 1)
    } else {
        bail!("a route that was found once was not found again")
    }
}

/// Times routes of about 2,000 tiles between random spots on land.
fn routes(city: &World, rounds: u32) -> Result<Vec<Figure>> {
    let mut router = Router::new(city);
    let mut tiles = Tiles::new(city);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut pairs = Vec::new();
    router.limit = 1500;
    while pairs.len() < ROUTES {
        let from = TilePos::new(rng.i32(0..6400), rng.i32(0..6400));
        let east = rng.i32(-1700..=1700);
        let ends =
            tiles.nearest_outdoors(from, 2)?.zip(tiles.nearest_outdoors(from.offset(east, 1700 - east.abs()), 2)?);
        if let Some((from, to)) = ends
            && matches!(router.route(from, to)?, Route::Found(steps) if (1800..2300).contains(&steps.len()))
        {
            pairs.push((from, to));
        }
    }
    let mut warm = [0.0; 2];
    let mut cold = [0.0; 2];
    let mut longest = 0.0f64;
    for &(from, to) in &pairs {
        let mut over_regions = Router::new(city);
        let mut on_tiles = Router::new(city);
        let mut ours = 0;
        let mut shortest = 0;
        let mut ours_case = || length(over_regions.route(from, to)?).map(|found| ours = found);
        let mut plain_case = || length(on_tiles.plain_route(from, to)?).map(|found| shortest = found);
        for (totals, rounds) in [(&mut cold, 1), (&mut warm, rounds.min(5))] {
            let ms = medians(rounds, &mut [&mut ours_case, &mut plain_case])?;
            *totals = [totals[0] + ms[0] / ROUTES as f64, totals[1] + ms[1] / ROUTES as f64];
        }
        longest = longest.max(100.0 * (ours as f64 / shortest as f64 - 1.0));
    }
    let mut walled = city.clone();
    let (from, to) = pairs[0];
    Surface::STREET.paint(
        &mut walled,
        &shapes::outline(TileRect::single(to.at).grown(20)),
        &MATERIALS.wall,
        Orientation::UPRIGHT,
    )?;
    let mut shut_in = || match Router::new(&walled).route(from, to)? {
        Route::None => Ok(()),
        _ => bail!("a goal that is walled in was not known to be unreachable"),
    };
    let refusal = medians(rounds, &mut [&mut shut_in])?[0];
    let faster = |key, when, [ours, plain]: [f64; 2]| Figure {
        key,
        what: format!("Times faster than plain A* over 2,000 tiles, {when}: {ours:.1} ms against {plain:.1} ms"),
        value: plain / ours,
        target: 10.0..=f64::INFINITY,
    };
    Ok(vec![
        faster("route_speed_up", "chunks known", warm),
        faster("cold_route_speed_up", "composing every chunk", cold),
        Figure {
            key: "route_percent_longer",
            what: format!("Per cent longer than the shortest, at worst of {ROUTES}"),
            value: longest,
            target: 0.0..=10.0,
        },
        Figure {
            key: "unreachable_ms",
            what: "Milliseconds to rule out a walled goal 2,000 tiles away".into(),
            value: refusal,
            target: 0.0..=100.0,
        },
    ])
}

pub fn run(rounds: u32) -> Result<Report> {
    let city = template::sample_city()?;
    let figures = [walking(&city)?, opening(&city, rounds)?, composing(&city, rounds)?];
    Ok(Report::of("runtime", figures.into_iter().chain(routes(&city, rounds)?).collect()))
}
