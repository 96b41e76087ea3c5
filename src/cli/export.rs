//! `skywright export`

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{output, usage};
use crate::export::{self, Covers, Progress, Request, formats};
use crate::project::Project;
use crate::project::watch::Watch;
use crate::qa::{names, parse};
use crate::world::{DocumentKey, Format, Stray, TileRect};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or its world.ron
    project: PathBuf,
    /// The file of a bundle or of definitions, or the folder of any other format. Only an earlier export's files are replaced
    #[arg(long, value_name = "PATH", required_unless_present = "preset")]
    out: Option<PathBuf>,
    /// [default: world]
    #[arg(long, value_parser = format_parser())]
    format: Option<Format>,
    /// Cover these tiles, instead of the chunks that were authored
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::region, allow_hyphen_values = true)]
    region: Option<TileRect>,
    /// Cover generated chunks too. A bundle then stores them, for runtimes that do not run the generator
    #[arg(long)]
    bake: bool,
    /// Start from one of the project's export presets. Other flags override it
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Export again whenever the project is saved, until interrupted
    #[arg(long)]
    watch: bool,
    /// Print what was written as JSON, a line for each export
    #[arg(long)]
    json: bool,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    // clap keeps the names for as long as the program runs.
    let values =
        formats::ALL.iter().map(|exporter| PossibleValue::new(&*exporter.format.flag().leak()).help(exporter.help));
    PossibleValuesParser::new(values).try_map(|flag| {
        formats::ALL.iter().map(|exporter| exporter.format).find(|format| format.flag() == flag).ok_or("no such format")
    })
}

impl Arguments {
    fn request(&self, project: &Project) -> Result<Request> {
        let mut request = Request::default();
        if let Some(name) = &self.preset {
            let presets = project.world().presets().map(|(id, preset)| (id, preset.name.as_str(), preset));
            let preset = names::find("export preset", name, presets.collect()).map_err(anyhow::Error::msg)?;
            request = Request::of(preset, project.folder());
        }
        Ok(Request {
            format: self.format.unwrap_or(request.format),
            out: self.out.clone().unwrap_or(request.out),
            region: self.region.or(request.region),
            bake: self.bake || request.bake,
        })
    }

    fn export(&self, project: &Project) -> Result<()> {
        let summary = export::run(project.world(), &self.request(project)?, &Progress::shown_by(output::progress(0)))?;
        for path in project.world().ids::<Stray>().filter(|path| !path.is_set_aside()) {
            output::message(format_args!("warning: {} was left out because of its name. Run `check`", path.as_str()));
        }
        if self.json { output::confirm(summary.to_json()) } else { output::confirm(summary) }
    }
}

/// A save that cannot be exported is reported, and the last good export stays.
fn watch(arguments: &Arguments, folder: PathBuf) -> Result<()> {
    let folder = folder.canonicalize()?;
    let is_document = |path: &PathBuf| {
        let inner = path.strip_prefix(&folder).unwrap_or(path).to_string_lossy().replace('\\', "/");
        DocumentKey::from_path(&inner).is_some() || DocumentKey::folders_and_subfolders().any(|folder| folder == inner)
    };
    output::message(format_args!("Watching {}. Press Ctrl+C to stop", arguments.project.display()));
    let mut is_first = true;
    loop {
        let waiter = std::thread::current();
        // Started before the project is read, so that a save during the export is not missed.
        let (mut watch, failure) = Watch::project(&folder, move || waiter.unpark());
        failure.map_or(Ok(()), Err)?;
        match Project::open(&arguments.project).map(|project| (arguments.export(&project), project)) {
            Ok((Ok(()), _)) => {}
            // The project is sound, so the arguments are at fault, and waiting for a save would not help.
            Ok((Err(error), project)) if is_first && crate::check::errors(project.world()).is_empty() => {
                return Err(error);
            }
            Ok((Err(error), _)) => output::message(format_args!("error: {error:#}")),
            Err(error) => output::message(format_args!("error: {error}")),
        }
        is_first = false;
        while !watch.changes().iter().any(is_document) {
            if watch.is_waiting() { std::thread::park_timeout(Watch::QUIET) } else { std::thread::park() }
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let project = Project::open(&arguments.project)?;
    let request = arguments.request(&project)?;
    match formats::find(request.format)?.covers {
        Covers::World if request.region.is_some() && !request.bake => {
            let format = request.format.flag();
            return Err(usage::error(&format!(
                "a bundle always holds the whole world: with --format {format}, --region only limits --bake"
            )));
        }
        Covers::Definitions if request.region.is_some() || request.bake => {
            return Err(usage::error("this format holds no tiles: leave out --region and --bake"));
        }
        _ => {}
    }
    if arguments.watch { watch(&arguments, project.folder().into()) } else { arguments.export(&project) }
}
