//! Whole commands on a metropolis, beside the same on a tenth of it.

use std::path::Path;

use anyhow::Result;

use super::materials::MATERIALS;
use super::metropolis::{self, CORNER};
use super::process::{self, Cost};
use super::report::Figure;
use crate::project::{Project, template};
use crate::world::{Census, Header};

/// The project folders of the two cities.
pub const CITIES: [&str; 2] = ["tenth", "whole"];
const LINKS: usize = 20;

/// Builds both cities in a folder with `skywright apply`, and returns what each cost.
pub fn build(folder: &Path, blocks: usize) -> Result<[Cost; 2]> {
    let build = |city: &str, blocks| {
        create_empty(&folder.join(city))?;
        std::fs::write(folder.join(format!("{city}.ron")), metropolis::script(blocks)?)?;
        process::once(folder, std::env::current_exe()?, &format!("apply {city} {city}.ron --repeatable"))
    };
    Ok([build(CITIES[0], blocks / 10)?, build(CITIES[1], blocks)?])
}

fn create_empty(folder: &Path) -> Result<Project> {
    Project::create(folder, &template::empty(Header::new("Empty", 7, Default::default()))?)
}

/// How many times the CPU time of one run another took.
fn ratio(most: f64, key: &'static str, what: &str, cost: Cost, against: Cost) -> Figure {
    let [cost, against] = [cost, against].map(Cost::cpu_seconds);
    Figure::at_most(most, key, cost / against, format!("{what}: {cost:.2} s against {against:.2} s"))
}

/// Runs a script without saving it, so that every round finds the same project.
fn dry_run(folder: &Path, rounds: u32, project: &str, script: &str) -> Result<Cost> {
    std::fs::write(folder.join("edits.ron"), script)?;
    process::ours(folder, rounds, |_| Ok(format!("apply {project} edits.ron --dry-run")))
}

fn building(folder: &Path, blocks: usize) -> Result<Figure> {
    let [tenth, whole] = build(folder, blocks)?;
    let project = Project::open(&folder.join(CITIES[1]))?;
    let Census { buildings, entities, .. } = Census::of(project.world())?;
    let pois = project.world().pois().count();
    let prefabs = project.world().prefab_ids().count();
    let what = format!(
        "Building {buildings} buildings, {pois} POIs, {prefabs} prefabs and {entities} entities by script, against a tenth"
    );
    Ok(ratio(12.0, "build", &what, whole, tenth))
}

fn linking(folder: &Path, rounds: u32, blocks: usize) -> Result<Figure> {
    let links = dry_run(folder, rounds, CITIES[1], &metropolis::links(blocks, LINKS))?;
    let info = process::ours(folder, rounds, |_| Ok(format!("info {}", CITIES[1])))?;
    Ok(ratio(2.0, "links", &format!("{LINKS} Link operations by name, against info"), links, info))
}

/// Fills one region with entities: all at once, and with an operation for each.
fn crowding(folder: &Path, rounds: u32, most: usize) -> Result<[Figure; 2]> {
    create_empty(&folder.join("crowd"))?;
    let person = &MATERIALS.person;
    // Ten to a tile, because a region has fewer tiles than it may have entities.
    let at_once = |count: usize| {
        let area = format!("(0, 0, 100, {})", count / 1000);
        format!(r#"[Entity(type: "{person}", at: Areas([{}]))]"#, [area.as_str(); 10].join(", "))
    };
    let singly = |count: usize| {
        let one = |index| format!(r#"Entity(type: "{person}", at: Cells([({}, {})]))"#, index % 250, index / 250 % 250);
        format!("[{}]", Vec::from_iter((0..count).map(one)).join(",\n"))
    };
    let figure = |key, how: &str, script: &dyn Fn(usize) -> String| -> Result<Figure> {
        let tenth = dry_run(folder, rounds, "crowd", &script(most / 10))?;
        let whole = dry_run(folder, rounds, "crowd", &script(most))?;
        // The tenth is over too soon for GNU time, which counts hundredths of a second. One thread runs it.
        let [tenth, whole] = [tenth, whole].map(|cost| Cost { usage: None, ..cost });
        Ok(ratio(12.0, key, &format!("{most} entities into one region {how}, against a tenth"), whole, tenth))
    };
    let figures = [figure("entities", "at once", &at_once)?, figure("single_entities", "one at a time", &singly)?];
    std::fs::remove_dir_all(folder.join("crowd"))?;
    Ok(figures)
}

/// Draws a square of the city at the art's own size. There is no figure where memory cannot be measured.
fn drawing(folder: &Path, side: usize) -> Result<Option<Figure>> {
    let arguments = format!("render {} --region {},{},{side},{side} --out region.png", CITIES[1], CORNER.x, CORNER.y);
    let cost = process::once(folder, std::env::current_exe()?, &arguments)?;
    let (width, height) = image::image_dimensions(folder.join("region.png"))?;
    let picture = f64::from(width) * f64::from(height) * 4.0 / f64::from(1 << 20);
    Ok(cost.usage.map(|(peak, _)| {
        let what = format!(
            "Memory to render {side}×{side} tiles, against the picture: {peak:.0} MiB against {picture:.0} MiB"
        );
        Figure::at_most(1.25, "render_memory", peak / picture, what)
    }))
}

/// Measures a metropolis of some blocks. The other workloads shrink and grow with it, up to their limits.
pub fn run(folder: &Path, rounds: u32, blocks: usize) -> Result<Vec<Figure>> {
    let mut figures = vec![building(folder, blocks)?, linking(folder, rounds, blocks)?];
    figures.extend(crowding(folder, rounds, (blocks * 50).clamp(10_000, 100_000) / 10_000 * 10_000)?);
    figures.extend(drawing(folder, (blocks.isqrt() * 12).min(512))?);
    Ok(figures)
}
