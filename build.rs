//! The binary embeds these folders, and cargo does not notice that by itself.

fn main() {
    for folder in ["assets/godot", "assets/kinds", "assets/styles", "assets/tilesets", "assets/types", "projects"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
