//! The git settings with which a project's files merge tile by tile.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{folder, git, staging};

const MERGE_ATTRIBUTES: &str = "/world.ron merge=skywright\n/*/**/*.ron merge=skywright\n";

/// A new project's `.gitattributes` and `.gitignore` with their text, unless its folder has files with these names.
pub(super) fn missing_files(project: &Path) -> Vec<(PathBuf, String)> {
    let files = [
        (".gitattributes", format!("*.ron text eol=lf\n{MERGE_ATTRIBUTES}*.png binary\n*.skyworld binary\n")),
        (".gitignore", "/.skywright/\n*.skyworld\n*.orig\n*~\n.DS_Store\nThumbs.db\n".into()),
    ];
    let files = files.into_iter().map(|(name, text)| (project.join(name), text));
    files.filter(|(path, _)| path.symlink_metadata().is_err()).collect()
}

/// Makes this program the merge driver in the clone that holds a project, and says what it did.
pub fn set_up_merging(path: &Path) -> Result<String> {
    let project = folder::locate(path)?;
    folder::list(&project)?;
    ensure!(git::is_in_clone(&project), "{} is not in a git clone: run git init there first", project.display());
    let program = std::env::current_exe().context("cannot find this program's own path")?;
    let program = program.to_str().context("this program's path is not UTF-8")?;
    // Git expands % signs, and then gives the line to a POSIX shell, on Windows too.
    let driver = format!("{} merge -- %O %A %B %P", shlex::try_quote(program)?.replace('%', "%%"));
    git::run(&project, &["config", "--local", "merge.skywright.driver", &driver])
        .with_context(|| format!("cannot set up git in {}", project.display()))?;

    let mut report = String::from("Git now merges this project tile by tile, in this clone");
    let question = ["check-attr", "-z", "merge", "--", "world.ron", "regions/0_0.ron", "styles/roads/any.ron"];
    let attributes = git::list(&project, &question)?;
    if attributes.chunks(3).any(|answer| answer.last().is_none_or(|driver| driver != "skywright")) {
        let path = project.join(".gitattributes");
        let mut text = if path.exists() { folder::read(&path)?.0 } else { Vec::new() };
        text.extend(text.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
        text.extend(MERGE_ATTRIBUTES.bytes());
        staging::replace(&path, &text)?;
        report += ". Two lines were added to .gitattributes: commit it";
    }
    Ok(report)
}
