//! Styles, and the buildings that are generated from them.

mod buildings;
mod documents;
mod panel;
mod stock_keys;

use crate::suite::support::Shell;

/// A blank project named p with the practice sheet. Its tiles `meadow_5` to `meadow_8` are a floor, a door, a window and a
/// wall, and none is set up as such.
fn with_own_art() -> Shell {
    let shell = Shell::new();
    shell.run("new p --template blank");
    let sheet = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/tutorial/meadow.png");
    shell.apply("p", &format!("Settings(tile_size: 16), AddTileset(file: {sheet:?}, tile_size: 16)"));
    shell
}
