//! `skywright route`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::{output, source};
use crate::qa::parse;
use crate::runtime::{Route, Router};
use crate::world::Spot;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project or a bundle
    source: PathBuf,
    #[arg(long, value_name = "X,Y[,FLOOR]", value_parser = parse::spot, allow_hyphen_values = true)]
    from: Spot,
    #[arg(long, value_name = "X,Y[,FLOOR]", value_parser = parse::spot, allow_hyphen_values = true)]
    to: Spot,
    /// The most chunks to explore
    #[arg(long, value_name = "CHUNKS", default_value_t = Router::DEFAULT_LIMIT)]
    limit: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let world = source::open(&arguments.source)?;
    let Arguments { from, to, limit, .. } = &arguments;
    let mut router = Router::new(&world);
    router.limit = *limit;
    let route = router.route(*from, *to)?;
    let steps: &[Spot] = if let Route::Found(steps) = &route { steps } else { &[] };
    if arguments.json {
        output::print(crate::json::routes::route(&route))?;
    } else if !steps.is_empty() {
        output::print(
            steps
                .iter()
                .map(|spot| format!("{},{},{}", spot.at.x, spot.at.y, spot.floor))
                .collect::<Vec<_>>()
                .join("\n"),
        )?;
    }
    for end in [from, to].into_iter().filter(|_| steps.is_empty()) {
        ensure!(
            world.chunk(end.at.chunk())?.is_walkable(end.floor, end.at.local()),
            "there is no route: nobody can stand on {end}"
        );
    }
    match route {
        Route::Found(_) => Ok(()),
        Route::None => bail!("there is no route from {from} to {to}"),
        Route::LimitReached => bail!("search limit reached after {limit} chunks: a higher --limit may find a route"),
    }
}
