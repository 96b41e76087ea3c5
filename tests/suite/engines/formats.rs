//! What follows from the registries of formats, for every format in them.

use super::village;
use crate::export::formats::ALL;
use crate::world::{Document, Format, Preset};

const PRESET: &str = "p/exports/00000000000a.ron";

#[test]
fn every_exporter_is_a_flag_and_a_preset() {
    let shell = village();
    std::fs::create_dir(shell.path("p/exports")).unwrap();
    let help = shell.run("export --help");
    for exporter in ALL {
        let flag = exporter.format.flag();
        assert!(help.contains(&format!("- {flag}:")) && help.contains(exporter.help), "{help}");
        let out = format!("game{}", exporter.suffix());
        let by_flag = shell.json(&format!("export p --format {flag} --out {out}"));
        assert_eq!(by_flag["written"], by_flag["files"]);
        assert_eq!(shell.path(&out).is_file(), exporter.file().is_some());

        shell.edit(PRESET, |_| format!(r#"(name: "Nightly", format: {}, out: "../{out}")"#, exporter.format.name()));
        let by_preset = shell.json("export p --preset Nightly");
        assert_eq!([&by_preset["bytes"], &by_preset["written"]], [&by_flag["bytes"], &0.into()], "{flag}");
        assert_eq!(shell.json("list p presets")["items"][0]["format"], flag);
    }
    shell.edit(PRESET, |_| r#"(name: "Nightly", format: Unity, out: "../unity")"#.into());
    shell.fails("export p --preset Nightly", 1, &["Unity", r#""Godot", "Rust", "Tiled""#]);
    shell.edit(PRESET, |text| text.replace("Unity", "\"Tiled\""));
    shell.fails("info p", 1, &["00000000000a.ron"]);
}

#[test]
fn a_preset_stores_its_format_as_a_bare_name() {
    let preset =
        Preset { name: "Nightly".into(), format: Format::named("Godot"), out: "x".into(), ..Preset::default() };
    let stored = String::from_utf8(Document::Preset(preset.clone().into()).to_bytes()).unwrap();
    assert!(stored.contains("\n  format: Godot,\n"), "{stored}");
    let json = serde_json::to_value(&preset).unwrap();
    assert_eq!(json["format"], "Godot");
    assert_eq!(serde_json::from_value::<Preset>(json).unwrap(), preset);
}
