//! Typed definitions. `scripts/peers` compiles them.

use super::{text, village};
use crate as skywright;
use crate::world::{EntityId, PlacementId, Value, Waypoint};

mod generated {
    include!("../../../assets/definitions/common.rs");
}
generated::use_skywright!(generated);

#[test]
fn the_rust_definitions_take_this_crates_values() {
    use generated::Value as Plain;
    let link = Value::Link(vec![PlacementId::from_bits(1)], EntityId::from_bits(2));
    let values = [
        Value::List(vec![Value::Choice("safe".into()), Value::NO_LINK]),
        link,
        Value::Route(vec![Waypoint(1, 2, 0.5)]),
    ];
    let expected = [
        Plain::List(vec![Plain::Text("safe".into()), Plain::Link(String::new())]),
        Plain::Link("000000000001/000000000002".into()),
        Plain::Route(vec![(1, 2, 0.5)]),
    ];
    assert_eq!(values.each_ref().map(Plain::from), expected);
}

#[test]
fn they_replace_only_themselves_and_take_no_region() {
    let shell = village();
    for format in ["typescript", "rust", "gdscript"] {
        shell.edit("mine", |_| "// Mine".into());
        shell.fails(&format!("export p --format {format} --out mine"), 1, &["mine", "left alone"]);
        shell.fails(&format!("export p --format {format} --out new --region 0,0,1,1"), 2, &["holds no tiles"]);
        shell.run(&format!("export p --format {format} --out {format}"));
        shell.apply("p", &format!(r#"AddType(name: "For {format}")"#));
        shell.run(&format!("export p --format {format} --out {format}"));
        assert!(text(&shell, format).contains(&format!("\"for_{format}\"")));
    }
}
