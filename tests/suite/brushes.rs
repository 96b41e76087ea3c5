//! Brushes of several tiles, and the palette that they are picked from.

use crate::edit::history::transcript::Syntax;
use crate::suite::support::{paved, rect, run_script, scripted, tile};
use crate::world::{TileRect, World};

/// The last letter of each key on a layer, row by row, with a dot for no tile or for the pavement.
pub fn letters(world: &World, layer: &str, area: TileRect) -> Vec<String> {
    let letter = |key: String| key.chars().last().filter(|_| key != "pavement").unwrap_or('.');
    let row = |y| (area.min.x..area.max.x).map(|x| letter(tile(world, 0, layer, (x, y)))).collect();
    (area.min.y..area.max.y).map(row).collect()
}

#[test]
fn a_scripted_pattern_repeats_turns_and_keeps_step_across_the_seam() {
    // The last letters are d, n, l, a and w.
    let pattern = r#"pattern: [(rows: [["sand", "lawn", "gravel"], ["plaza", None, "snow"]])]"#;
    let painted = |edits: &str, area: (i32, i32, i32, i32)| {
        let world = scripted(&paved(), &edits.replace('$', pattern));
        letters(&world, "ground", rect(area.0, area.1, area.2, area.3))
    };
    assert_eq!(painted("PaintPattern($, shape: Rect(-2, -1, 5, 3))", (-2, -1, 6, 3)), ["dnldn.", "a.wa..", "dnldn."]);
    assert_eq!(painted(r#"PaintPattern($, shape: Rect(4, 4, 2, 3), turn: "r90")"#, (4, 4, 2, 3)), ["ad", ".n", "wl"]);

    // Five does not divide the world's width, so a wrapped tile would be out of step.
    let wide = r#"Paint(tile: "cobbles", shape: Rect(-3, 5, 7, 1)),
        PaintPattern(pattern: [(rows: [["sand", "lawn", "gravel", "plaza", "snow"]])], shape: Fill((1, 5)))"#;
    assert_eq!(painted(wide, (-4, 5, 9, 1)), [".nlawdnl."]);

    let in_a_turned_copy = r#"Prefab(name: "Yard", size: (3, 2)), Close, Place(prefab: "Yard", at: (8, 8), turn: "r90", name: "Mine"),
        Enter("Mine"), PaintPattern($, shape: Rect(8, 8, 2, 3))"#;
    assert_eq!(painted(in_a_turned_copy, (8, 8, 2, 3)), ["dn", "a.", "dn"]);

    for (rows, words) in
        [("[]", "at least one tile"), (r#"[["sand"], []]"#, "one length"), (r#"[["lava"]]"#, "no tile")]
    {
        let script = format!("[PaintPattern(pattern: [(rows: {rows})], shape: Rect(0, 0, 1, 1))]");
        let error = run_script(&paved(), &script, Syntax::Ron).err().unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}
