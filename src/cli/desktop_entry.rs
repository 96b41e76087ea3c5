//! `skywright desktop-entry`

use anyhow::{Context, Result, ensure};

use super::output;
use crate::project::staging;

const ENTRY: &str = include_str!("../../assets/desktop/skywright.desktop");

/// The format escapes twice: once for an argument of `Exec`, and once more for any string in the file.
fn quoted(program: &str) -> String {
    let escape = |letter| match letter {
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '\\' => r"\\\\".into(),
        '%' => "%%".into(),
        '\n' => r"\n".into(),
        _ => String::from(letter),
    };
    format!("\"{}\"", String::from_iter(program.chars().map(escape)))
}

pub fn run() -> Result<()> {
    ensure!(cfg!(all(unix, not(target_os = "macos"))), "only Linux and BSD desktops use desktop entries");
    let data = directories::BaseDirs::new().context("there is no home folder")?.data_dir().to_path_buf();
    // It names the program's full path, because a desktop's PATH seldom has the folder that cargo installs into.
    let entry =
        ENTRY.replace("Exec=skywright", &format!("Exec={}", quoted(&std::env::current_exe()?.to_string_lossy())));
    for (name, bytes) in [
        ("icons/hicolor/256x256/apps/skywright.png", crate::ui::ICON),
        ("applications/skywright.desktop", entry.as_bytes()),
    ] {
        staging::replace(&data.join(name), bytes)?;
        output::print(format!("Wrote {}", data.join(name).display()))?;
    }
    Ok(())
}
