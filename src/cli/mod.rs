//! The command line. Results go to stdout and messages to stderr; it exits 1 on failure and 2 on wrong usage.

mod apply;
mod audit;
mod bench;
mod check;
mod desktop_entry;
mod diff;
mod export;
mod find;
mod fly;
mod git_setup;
mod import;
mod info;
mod inspect;
mod list;
mod merge;
mod new;
mod output;
mod render;
mod route;
mod source;
mod usage;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::diagnostics::{crash, logging};
use crate::qa::names::suggest;

/// A level and overmap editor with a live altitude preview.
#[derive(Parser)]
#[command(
    name = "skywright",
    version,
    override_usage = "skywright [OPTIONS] [PROJECT]\n       skywright [OPTIONS] <COMMAND>"
)]
struct Arguments {
    /// The project to edit: a folder or its world.ron. Without one, the last project or the sample city opens
    project: Option<PathBuf>,
    /// Show the log on stderr, in more detail, with the graphics driver's own messages
    #[arg(short, long, global = true, display_order = 1000)]
    verbose: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Create a project
    New(new::Arguments),
    /// Summarise a project or a bundle
    Info(info::Arguments),
    /// Print what is on some tiles
    Inspect(inspect::Arguments),
    /// List the prefabs, buildings, entities, tiles or other contents of a project or a bundle
    List(list::Arguments),
    /// List each place where a prefab, a tile or an entity type is used
    Find(find::Arguments),
    /// List the problems of a project
    Check(check::Arguments),
    /// Run a list of editing operations on a project
    Apply(apply::Arguments),
    /// Write a project for a game to load
    Export(export::Arguments),
    /// Bring a map, or a picture of heights or of an overmap, into a project
    Import(import::Arguments),
    /// Draw the depth view, a region or a prefab as a PNG
    Render(render::Arguments),
    /// Render a flight path's frames, and compare them with an earlier run's
    Fly(fly::Arguments),
    /// Sweep the world at every altitude for views over budget, pops and holes, and write a report
    Audit(audit::Arguments),
    /// Find a way on foot
    Route(route::Arguments),
    /// Say what changed between two projects, and draw before and after
    Diff(diff::Arguments),
    /// Make git merge a project tile by tile, in this clone
    GitSetup(git_setup::Arguments),
    /// Merge one file of a project, as git's merge driver
    Merge(merge::Arguments),
    /// Measure speed and memory against their targets
    Bench(bench::Arguments),
    /// Add Skywright to this user's applications menu, on Linux
    DesktopEntry,
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// clap takes a mistyped command for a project, and then blames the argument after it.
fn explained(error: clap::Error) -> clap::Error {
    let is_unexpected = matches!(error.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument);
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let Some(first) = words.find(|word| !word.starts_with('-')).filter(|_| is_unexpected) else { return error };
    let program = Arguments::command();
    let nearest = suggest(&first, program.get_subcommands().map(clap::Command::get_name));
    if nearest.is_empty() || program.find_subcommand(&first).is_some() || PathBuf::from(&first).exists() {
        return error;
    }
    clap::Error::raw(ErrorKind::InvalidSubcommand, format!("no command is named {first:?}{nearest}\n"))
}

pub fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| explained(error).exit());
    logging::start(logging::default_path(), arguments.verbose);
    crash::install_handler();
    let system = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
    log::info!(
        "Skywright {} on {system}: {:?}",
        env!("CARGO_PKG_VERSION"),
        Vec::from_iter(std::env::args_os().skip(1))
    );
    if let Some(path) = logging::path() {
        log::debug!("the log is {}", path.display());
    }
    let result = match arguments.command {
        None => crate::ui::run(arguments.project),
        // clap's own rule for this would also refuse a -v before the command.
        Some(_) if arguments.project.is_some() => Err(usage::error("give the project after the command")),
        Some(Command::New(arguments)) => new::run(arguments),
        Some(Command::Info(arguments)) => info::run(arguments),
        Some(Command::Inspect(arguments)) => inspect::run(arguments),
        Some(Command::List(arguments)) => list::run(arguments),
        Some(Command::Find(arguments)) => find::run(arguments),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Apply(arguments)) => apply::run(arguments),
        Some(Command::Export(arguments)) => export::run(arguments),
        Some(Command::Import(arguments)) => import::run(arguments),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Fly(arguments)) => fly::run(arguments),
        Some(Command::Audit(arguments)) => audit::run(arguments),
        Some(Command::Route(arguments)) => route::run(arguments),
        Some(Command::Diff(arguments)) => diff::run(arguments),
        Some(Command::GitSetup(arguments)) => git_setup::run(arguments),
        Some(Command::Merge(arguments)) => merge::run(arguments),
        Some(Command::Bench(arguments)) => bench::run(arguments),
        Some(Command::DesktopEntry) => desktop_entry::run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "skywright", &mut script);
            output::print(String::from_utf8_lossy(&script))
        }
    };
    match result.map_err(|error| error.downcast::<clap::Error>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(usage)) => usage.exit(),
        Err(Err(error)) => {
            log::error!("{error:#}");
            output::message(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
