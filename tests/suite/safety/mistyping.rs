//! A mistyped name is answered with the nearest few.

use crate::edit::history::transcript::Syntax;
use crate::suite::support::{Shell, paved, run_script, scripted};
use crate::world::World;

fn refusal(world: &World, edits: &str) -> String {
    run_script(world, &format!("[{edits}]"), Syntax::Ron).err().expect(edits).to_string()
}

#[test]
fn every_sort_of_name_suggests_what_was_meant() {
    let world = scripted(
        &paved(),
        r#"Poi(name: "Old market", area: (32, 32, 32, 32)), Close, Prefab(name: "Bakery", size: (4, 4)), Close,
        Entity(type: "person", name: "Adelaide", at: Cells([(9, 9)])), Bookmark(name: "Harbour", view: "--at 1,2 --altitude 2"),
        AddProperty(type: "person", name: "patience", default: Number(1))"#,
    );
    for (edits, meant) in [
        (r#"Place(prefab: "Bakrey", at: (0, 0))"#, "Bakery"),
        (r#"Delete("old Market")"#, "Old market"),
        (r#"Delete("Adelade")"#, "Adelaide"),
        (r#"Delete("Harbor")"#, "Harbour"),
        (r#"Paint(tile: "watre", shape: Cells([(0, 0)]))"#, "water"),
        (r#"Overmap(kind: "forrest", shape: Cells([(0, 0)]))"#, "forest"),
        (r#"Entity(type: "persn", at: Cells([(0, 0)]))"#, "person"),
        (r#"EditEntity(entity: "Adelaide", properties: {"pateince": Number(2)})"#, "patience"),
        (r#"DeleteDefinition(what: Property("person", "patiense"))"#, "patience"),
        (r#"DeleteDefinition(what: Layer("grund"))"#, "ground"),
        (r#"Waive(rule: "above-celing", about: "")"#, "above-ceiling"),
        ("Piant(tile: \"water\")", "Paint"),
    ] {
        let message = refusal(&world, edits);
        assert!(message.replace('"', "").contains(&format!("Did you mean {meant}")), "{message}");
    }
}

#[test]
fn among_hundreds_of_names_only_a_few_are_offered() {
    let prefabs =
        String::from_iter((0..200).map(|number| format!(r#"Prefab(name: "House {number}", size: (2, 2)), Close,"#)));
    let twins = r#"Entity(type: "person", name: "Twin", at: Cells([(1, 1)])),"#.repeat(40);
    let world = scripted(&paved(), &(prefabs + &twins));
    let near = refusal(&world, r#"Place(prefab: "Huose 137", at: (0, 0))"#);
    assert!(near.contains("Did you mean \"House 137\"") && near.matches("\"House").count() <= 5, "{near}");
    let far = refusal(&world, r#"Place(prefab: "Zeppelin", at: (0, 0))"#);
    assert!(far.contains("no prefab is named \"Zeppelin\"") && !far.contains("House"), "{far}");
    let shared = refusal(&world, r#"Delete("Twin")"#);
    assert!(shared.contains("and 35 more") && shared.len() < 250, "{shared}");
}

#[test]
fn a_mistyped_command_is_blamed_and_not_the_project_after_it() {
    let shell = Shell::new();
    shell.fails("chek p", 2, &["no command is named \"chek\". Did you mean \"check\"?"]);
    shell.fails("check p --jsno", 2, &["--jsno", "--json"]);
}
