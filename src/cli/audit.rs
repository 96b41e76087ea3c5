//! `skywright audit`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{output, source, usage};
use crate::audit::report::{Baseline, Folder, Record, Run, Status};
use crate::progress::Progress;
use crate::qa::{page, parse};
use crate::render::Gpu;
use crate::world::TileRect;

#[derive(clap::Args)]
pub struct Arguments {
    /// A project, or a bundle, which has no waivers
    source: PathBuf,
    /// The folder for report.html, report.json, junit.xml and the pictures
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Audit these tiles, instead of everything that is built
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::region, allow_hyphen_values = true)]
    region: Option<TileRect>,
    /// The --out of an earlier run. Only findings that it lacks fail the audit
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// Exit 0 whatever is found, as when making a baseline
    #[arg(long)]
    report_only: bool,
    /// Print report.json
    #[arg(long)]
    json: bool,
}

fn in_words(record: &Record) -> String {
    let lines = record.entries().filter(|entry| entry.status != Status::Waived).map(|entry| {
        let place = format!("at {}, {}, altitude {}", entry.x, entry.y, entry.altitude);
        format!("{} [{}] {} ({place})\n", entry.status.name(), entry.rule, entry.message)
    });
    let statuses = [Status::New, Status::Known, Status::Fixed, Status::Waived].into_iter();
    let statuses =
        statuses.filter(|status| record.baseline.is_some() || matches!(status, Status::New | Status::Waived));
    let counts = Vec::from_iter(statuses.map(|status| format!("{}: {}", status.name(), record.count(status))));
    format!("{}views: {}, {}", String::from_iter(lines), record.views, counts.join(", "))
}

pub fn run(arguments: Arguments) -> Result<()> {
    if arguments.baseline.as_ref().is_some_and(|baseline| source::is_same_folder(baseline, &arguments.out)) {
        return Err(usage::error("--out and --baseline must be different folders"));
    }
    let baseline = arguments.baseline.as_deref().map(Baseline::read).transpose()?;
    let world = source::open(&arguments.source)?;
    let gpu = Gpu::headless()?;
    let folder = Folder::take(&arguments.out, &world)?;
    let source = source::quoted(&arguments.source);
    let run = Run { world: &world, source: &source, region: arguments.region, baseline: baseline.as_ref(), gpu: &gpu };
    let record = run.write(&folder, &Progress::shown_by(output::progress(0)))?;
    for caution in record.baseline.iter().flat_map(|baseline| &baseline.cautions) {
        output::message(format_args!("note: {caution}"));
    }
    output::print(if arguments.json { serde_json::to_string(&record)? } else { in_words(&record) })?;
    ensure!(
        arguments.report_only || record.count(Status::New) == 0,
        "{} did not pass: see {}",
        arguments.source.display(),
        arguments.out.join(page::FILE).display()
    );
    Ok(())
}
