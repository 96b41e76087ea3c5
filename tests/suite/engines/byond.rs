//! BYOND maps as tgstation's loader reads them while a game runs.

use std::collections::BTreeMap;

use super::{AWKWARD, text};
use crate::suite::support::Shell;

/// It splits at each comma outside quotes, whether those are escaped or not, and then at the first `=`.
fn read_list(list: &str) -> BTreeMap<&str, &str> {
    let mut is_quoted = false;
    let entries = list.strip_prefix("list(").unwrap().strip_suffix(')').unwrap().split(move |letter| {
        is_quoted ^= letter == '"';
        letter == ',' && !is_quoted
    });
    entries.map(|entry| entry.split_once('=').unwrap()).map(|(name, value)| (name.trim(), value.trim())).collect()
}

#[test]
fn every_property_is_one_entry_of_a_flat_list() {
    let shell = Shell::new();
    shell.run("new p --seed 3 --size 4x4");
    shell.apply(
        "p",
        &format!(
            r#"Entity(type: "zone", at: Cells([(20, 20)]), size: (4, 2), properties: {{"note": Text({AWKWARD:?}),
                "a=b": Text("5\", 6\""), "loot": List([Int(0), Text("x, \"y")]), "route": Route([(0, -3, 0.5), (4, 0, 0.0)])}})"#
        ),
    );
    shell.run("export p --out out --format dmm");
    let map = text(&shell, "out/chunks/0_0.dmm");
    let list = map.lines().find_map(|line| line.strip_prefix("\tproperties = ")).unwrap().trim_end_matches(';');
    let expected = [
        (r#""a\u003db""#, r#""5\u0022, 6\u0022""#),
        (r#""active""#, "1"),
        (r#""loot""#, r#""%5B0,%22x,%20%5C%22y%22%5D""#),
        (r#""note""#, r#""a \u0022b\u0022 \[c\] \\ d\nЖ 世""#),
        (r#""route""#, r#""0,-3,0.5 4,0,0""#),
        (r#""skywright_size""#, r#""4,2""#),
        (r#""use""#, r#""trigger""#),
    ];
    assert_eq!(read_list(list), expected.into());
}
