//! Asking git about the repository that holds a project.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The commits that may hold their side, while a merge, a rebase or a cherry-pick has stopped.
pub const THEIR_COMMITS: [&str; 3] = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"];

/// Runs git in a folder, and gives what it printed.
pub fn run(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let mut command = Command::new("git");
    // Merely opening a project must not run a program that its repository names, or reach a server.
    command.args(["-c", "core.fsmonitor=false", "-c", "safe.bareRepository=explicit"]).env("GIT_NO_LAZY_FETCH", "1");
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let output = command.current_dir(folder).args(arguments).stdin(Stdio::null()).output().context("cannot run git")?;
    ensure!(output.status.success(), "git says: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}

/// Runs git for a list that it ends each item of with a zero byte.
pub fn list(folder: &Path, arguments: &[&str]) -> Result<Vec<String>> {
    Ok(String::from_utf8_lossy(&run(folder, arguments)?).split_terminator('\0').map(str::to_owned).collect())
}

/// Whether a folder lies in a clone. It does not run git.
pub fn is_in_clone(folder: &Path) -> bool {
    std::path::absolute(folder).is_ok_and(|folder| folder.ancestors().any(|folder| folder.join(".git").exists()))
}

/// The folder that holds the index of the clone round a folder.
pub fn own_folder(folder: &Path) -> Option<PathBuf> {
    let answer = is_in_clone(folder).then(|| run(folder, &["rev-parse", "--absolute-git-dir"]))?.ok()?;
    Some(String::from_utf8(answer).ok()?.trim_end_matches('\n').into())
}

/// The id that git gives a file's bytes.
pub fn hash_of(folder: &Path, file: &Path) -> Result<String> {
    let file = file.to_str().context("the path is not UTF-8")?;
    Ok(String::from_utf8_lossy(&run(folder, &["hash-object", "--no-filters", "--", file])?).trim().into())
}

/// Every path at which some commit has had a file with this hash.
pub fn paths_of(folder: &Path, hash: &str) -> Result<Vec<String>> {
    let wanted = format!("--find-object={hash}");
    list(folder, &["log", "--all", "--no-show-signature", "--no-renames", "--format=", "--name-only", "-z", &wanted])
}

/// A file of a folder as it was when it was last deleted, on this branch or on one that is being merged into it.
pub fn read_deleted(folder: &Path, path: &str) -> Result<Vec<u8>> {
    let search = ["log", "-1", "--no-show-signature", "--no-renames", "--full-history", "--diff-filter=D"];
    let commits = ["--format=%H", "--ignore-missing", "HEAD"];
    let found = run(folder, &[&search[..], &commits, &THEIR_COMMITS, &["--", path]].concat())?;
    run(folder, &["cat-file", "blob", &format!("{}^:./{path}", String::from_utf8_lossy(&found).trim())])
}
