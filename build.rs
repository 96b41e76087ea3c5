//! The binary embeds these folders, and cargo does not notice that by itself.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Only the editor embeds them. Saving a sample must not build the web package again.
    if std::env::var_os("CARGO_FEATURE_EDITOR").is_none() {
        return;
    }
    for folder in ["assets/godot", "assets/kinds", "assets/styles", "assets/tilesets", "assets/types", "projects"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
