//! Whole commands on large projects.

use std::path::Path;

use anyhow::Result;

use super::materials::MATERIALS;
use super::process::{self, Cost};
use super::report::Figure;
use super::workloads;
use crate::project::{Project, template};

fn against_tiled(least: f64, key: &'static str, work: &str, ours: Cost, theirs: Option<Cost>) -> Figure {
    match theirs {
        Some(theirs) => {
            let what =
                format!("Times faster than Tiled to {work}: {:.3} s against {:.1} s", ours.seconds, theirs.seconds);
            Figure::at_least(least, key, theirs.seconds / ours.seconds, what)
        }
        None => Figure::at_least(0.0, key, ours.seconds, format!("Seconds to {work}. Install Tiled to compare")),
    }
}

pub fn painted_world(folder: &Path, rounds: u32) -> Result<Vec<Figure>> {
    Project::create(&folder.join("painted"), &workloads::painted()?)?;
    let change = process::ours(folder, rounds, |round| {
        std::fs::write(
            folder.join("edit.ron"),
            format!(r#"[Paint(tile: "{}", shape: Cells([({round}, 3200)]))]"#, MATERIALS.brushes[0]),
        )?;
        Ok("apply painted edit.ron".into())
    })?;
    let picture = process::ours(folder, rounds, |_| {
        Ok("render painted --region 0,0,6400,6400 --size 1600x1600 --out ours.png".into())
    })?;
    let export = process::ours(folder, rounds, |round| Ok(format!("export painted --out {round}.skyworld")))?;
    let mut saving = None;
    let mut drawing = None;
    if process::is_installed("tiled") && process::is_installed("tmxrasterizer") {
        workloads::write_painted_map(&folder.join("painted.tmx"))?;
        saving = Some(process::once(folder, "tiled", "--export-map painted.tmx saved.tmx")?);
        drawing = Some(process::once(folder, "tmxrasterizer", "--size 1600 painted.tmx theirs.png")?);
    }
    let memory = change.usage.zip(saving.and_then(|cost| cost.usage)).map(|((ours, _), (theirs, _))| {
        Figure::at_most(
            0.1,
            "memory_share",
            ours / theirs,
            format!("Share of Tiled's memory for that: {ours:.0} MiB against {theirs:.0} MiB"),
        )
    });
    let figures = [
        Some(against_tiled(50.0, "change", "open a painted 6400×6400 world, change a tile and save", change, saving)),
        memory,
        Some(against_tiled(10.0, "picture", "draw it at 1600 px", picture, drawing)),
        Some(against_tiled(10.0, "export", "export it whole (Tiled loads and saves it)", export, saving)),
    ];
    Ok(figures.into_iter().flatten().collect())
}

pub fn commands(folder: &Path, rounds: u32) -> Result<Vec<Figure>> {
    let city = template::sample_city()?;
    let mut figures = Vec::new();
    Project::create(&folder.join("city"), &city)?;
    Project::create(&folder.join("tenfold"), &workloads::tenfold(&city)?)?;
    for (name, keys) in [
        ("check", ["check_time", "check_memory", "check_cores"]),
        ("export", ["export_time", "export_memory", "export_cores"]),
    ] {
        let out =
            |project, round| if name == "export" { format!(" --out {project}{round}.skyworld") } else { String::new() };
        let run =
            |project| process::ours(folder, rounds, |round| Ok(format!("{name} {project}{}", out(project, round))));
        let small = run("city")?;
        let large = run("tenfold")?;
        let what =
            format!("Time of {name} on ten times the buildings: {:.2} s against {:.2} s", large.seconds, small.seconds);
        figures.push(Figure::at_most(12.0, keys[0], large.seconds / small.seconds, what));
        if let Some(((small, _), (large, cores))) = small.usage.zip(large.usage) {
            figures.push(Figure::at_most(
                12.0,
                keys[1],
                large / small,
                format!("Its memory: {large:.0} MiB against {small:.0} MiB"),
            ));
            figures.push(Figure::at_least(1.5, keys[2], cores, "Cores that it keeps busy".into()));
        }
    }
    Ok(figures)
}
