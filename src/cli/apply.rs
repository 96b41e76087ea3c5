//! `skywright apply`

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{output, source};
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::ids;
use crate::project::Project;
use crate::script;
use crate::world::{Document, DocumentKey, Header, MAX_FILE_BYTES, World};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project folder or its world.ron
    project: PathBuf,
    /// A list of operations: a RON file, a .json file, or - for either on standard input. If one cannot be done, none is
    edits: PathBuf,
    /// Draw new ids from the project and the edits instead of at random, so that the same input gives the same files
    #[arg(long)]
    repeatable: bool,
    /// Run the operations, but save nothing
    #[arg(long)]
    dry_run: bool,
    /// Print JSON, with the id of everything that was made
    #[arg(long)]
    json: bool,
}

/// The seed of `--repeatable`. What format 2 added to a project is left out, so that upgrading changes no script's ids.
fn fingerprint(world: &World, edits: &[u8]) -> Result<u64> {
    let header = Document::Header(Header { format: 1, ..world.header().clone() }.into());
    let emptied = Document::Region(Default::default());
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&header.to_bytes());
    for key in world.document_keys().filter(|key| !matches!(key, DocumentKey::Header | DocumentKey::Stray(_))) {
        let document = world.document(key)?.filter(|&document| *document != emptied);
        document.into_iter().for_each(|document| checksum.update(&document.to_bytes()));
    }
    Ok(u64::from(checksum.finalize()) << 32 | u64::from(crc32fast::hash(edits)))
}

fn read_stdin() -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
    ensure!(
        bytes.len() as u64 <= MAX_FILE_BYTES,
        "standard input is larger than the limit of {} MiB",
        MAX_FILE_BYTES >> 20
    );
    Ok(bytes)
}

/// A RON script starts with a comment or a bare name, and JSON can start with neither.
fn starts_as_ron(script: &[u8]) -> bool {
    let first = script.iter().find(|&&byte| byte.is_ascii_graphic() && byte != b'[');
    first.is_some_and(|byte| byte.is_ascii_uppercase() || b"/#".contains(byte))
}

pub fn run(arguments: Arguments) -> Result<()> {
    let path = &arguments.edits;
    let is_stdin = path.as_os_str() == "-";

    let file = if is_stdin { "stdin".into() } else { path.display().to_string() };
    // Read first, because the program that writes them may itself be reading or changing the project.
    let edits = if is_stdin { read_stdin()? } else { crate::project::read_file(path)? };
    let is_json = match is_stdin {
        true => !starts_as_ron(&edits),
        false => path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")),
    };
    let options = script::Options {
        file: &file,
        syntax: if is_json { Syntax::Json } else { Syntax::Ron },
        lists_made: arguments.json,
    };
    let apply = |project: &Project| {
        if arguments.repeatable {
            ids::use_seed(fingerprint(project.world(), &edits)?);
        }
        let bar = output::progress(0);
        anyhow::Ok(script::apply(project.world(), &edits, &options, |done, all| {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        })?)
    };
    let turn = (!arguments.dry_run).then(|| source::take_turn(&arguments.project)).transpose()?;
    let (mut project, applied) = match &turn {
        Some(turn) => turn.run(apply)?,
        None => {
            let project = Project::open(&arguments.project)?;
            let applied = apply(&project)?;
            (project, applied)
        }
    };
    let files = applied.world.changes_since(project.world()).len();
    if !arguments.dry_run {
        source::save(&mut project, &applied.world)?;
    }
    // A reader that is slow to take the report must not hold up the next command.
    drop(turn);
    applied.notes.iter().for_each(|note| output::message(format_args!("note: {note}")));
    let print = if arguments.dry_run { output::print } else { output::confirm };
    if arguments.json {
        let report = serde_json::json!({
            "operations": applied.operations,
            "files_changed": files,
            "saved": !arguments.dry_run,
            "made": applied.made,
        });
        return print(format!("{report:#}"));
    }
    let changed = if arguments.dry_run { "that would change" } else { "changed" };
    print(format!("Operations: {}. Files {changed}: {files}", applied.operations))
}
