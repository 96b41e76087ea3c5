//! `skywright check`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::output;
use crate::check::{self, Problem, Severity};
use crate::project::Project;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or its world.ron
    project: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Exit 1 for a warning that is not waived, as for an error
    #[arg(long)]
    deny_warnings: bool,
}

fn to_json(problem: &Problem) -> Value {
    let spot = problem.spot;
    json!({
        "rule": problem.rule.name(), "severity": problem.severity().name(), "message": problem.message,
        "x": spot.map(|spot| spot.at.x), "y": spot.map(|spot| spot.at.y), "floor": spot.map(|spot| spot.floor.number()),
        "object": problem.object,
    })
}

pub fn run(arguments: Arguments) -> Result<()> {
    let project = Project::open(&arguments.project)?;
    let (waived, problems): (Vec<_>, Vec<_>) =
        check::run(project.world()).into_iter().partition(|problem| problem.waiver.is_some());
    let errors = problems.iter().filter(|problem| problem.severity() == Severity::Error).count();
    let summary = format!("errors: {errors}, warnings: {}, waived: {}", problems.len() - errors, waived.len());
    if arguments.json {
        let [problems, waived] = [&problems, &waived].map(|list| list.iter().map(to_json).collect::<Vec<_>>());
        output::print(json!({"problems": problems, "waived": waived}))?;
    } else {
        output::print(problems.iter().map(|problem| format!("{problem}\n")).collect::<String>() + &summary)?;
    }
    ensure!(
        errors == 0 && (problems.is_empty() || !arguments.deny_warnings),
        "{} did not pass",
        arguments.project.display()
    );
    Ok(())
}
