//! The one test outside the crate. Because it exists, `cargo test` builds the program that the suite runs.

use std::process::Command;

#[test]
fn the_program_reports_the_version_of_the_crate() {
    let output = Command::new(env!("CARGO_BIN_EXE_skywright")).arg("--version").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), concat!("skywright ", env!("CARGO_PKG_VERSION")));
}
