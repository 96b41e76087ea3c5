//! Checking a metropolis, whole and after one edit, beside the same on a tenth of it.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use super::materials::MATERIALS;
use super::measure::quantile;
use super::metropolis::CORNER;
use super::process;
use super::report::Figure;
use super::scale::{self, CITIES};
use crate::check::{self, Checker, Severity};
use crate::edit::history::transcript::Syntax;
use crate::project::Project;
use crate::script;
use crate::world::World;

/// Edits in the first block, which is the same in both cities, each with its key and its name.
fn edits() -> [(&'static str, &'static str, String); 4] {
    let lawn = CORNER.offset(20, 31);
    let wall = &MATERIALS.wall;
    [
        ("problems_dab", "a dab", format!(r#"Paint(tile: "{wall}", shape: Cells([({lawn})]))"#)),
        ("problems_building", "a new building", format!("Building(area: ({lawn}, 6, 6), storeys: 2)")),
        (
            "problems_prefab",
            "a dab in a prefab with ten instances",
            format!(r#"Open("Design 1"), Paint(tile: "{wall}", shape: Cells([(3, 3)]))"#),
        ),
        ("problems_poi", "a new POI", format!("Poi(name: \"New\", area: ({}, 32, 32))", CORNER.offset(-32, 0))),
    ]
}

/// A city, and the checkers that a window keeps for it.
struct Open {
    world: World,
    checkers: [Checker; 2],
}

impl Open {
    fn new(folder: &Path) -> Result<Self> {
        let world = Project::open(folder)?.world().clone();
        let mut open = Self { world: world.clone(), checkers: [Severity::Error, Severity::Warning].map(Checker::of) };
        open.check(&world);
        Ok(open)
    }

    /// The milliseconds until the list of problems is up to date.
    fn check(&mut self, world: &World) -> f64 {
        let started = Instant::now();
        let [errors, warnings] = self.checkers.each_mut().map(|checker| checker.check(world));
        check::joined(&errors, &warnings);
        started.elapsed().as_secs_f64() * 1000.0
    }

    /// Times the check after an edit and counts its tasks, and then undoes the edit.
    fn check_after(&mut self, edit: &str) -> Result<(f64, usize)> {
        let before = self.world.clone();
        let options = script::Options { file: "edit", syntax: Syntax::Ron, lists_made: false };
        let after = script::apply(&before, format!("[{edit}]").as_bytes(), &options, |_, _| {})?.world;
        let cost = (self.check(&after), self.checkers.iter().map(Checker::tasks_run).sum());
        self.check(&before);
        Ok(cost)
    }
}

fn whole_checks(folder: &Path, rounds: u32) -> Result<Figure> {
    let [tenth, whole] = CITIES.map(|city| process::ours(folder, rounds.min(3), |_| Ok(format!("check {city}"))));
    let [tenth, whole] = [tenth?, whole?].map(process::Cost::cpu_seconds);
    let what = format!("check on the metropolis, against a tenth: {whole:.2} s against {tenth:.2} s");
    Ok(Figure::at_most(12.0, "check", whole / tenth, what))
}

fn after_edits(folder: &Path, rounds: u32) -> Result<Vec<Figure>> {
    let mut cities = [Open::new(&folder.join(CITIES[0]))?, Open::new(&folder.join(CITIES[1]))?];
    let mut figures = Vec::new();
    for (key, name, edit) in edits() {
        let mut times = [Vec::new(), Vec::new()];
        let mut tasks = [0; 2];
        for case in (0..rounds as usize * 2).map(|turn| turn % 2) {
            let (time, count) = cities[case].check_after(&edit)?;
            times[case].push(time);
            tasks[case] = count;
        }
        let [tenth, whole] = times.map(|mut times| quantile(&mut times, 0.5));
        let what = format!(
            "Problems after {name}: {whole:.1} ms for {} tasks, against {tenth:.1} ms for {}",
            tasks[1], tasks[0]
        );
        figures.push(Figure::at_most(1.5, key, whole / tenth, what));
    }
    Ok(figures)
}

pub fn run(folder: &Path, rounds: u32, blocks: usize) -> Result<Vec<Figure>> {
    scale::build(folder, blocks)?;
    let mut figures = vec![whole_checks(folder, rounds)?];
    // The window checks on one thread.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    figures.extend(pool.install(|| after_edits(folder, rounds))?);
    Ok(figures)
}
