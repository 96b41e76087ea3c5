//! Bookmarks from the command line, and what `diff` says of many like changes.

use serde_json::json;

use super::{CROWD, project, world};
use crate::project::Project;

#[test]
fn a_bookmark_keeps_its_note_state_and_picture_and_is_drawn_again() {
    let flags = "--at 10,12 --altitude 2.5 --time 18:30 --size 96x54";
    let shell = project(r#"Paint(tile: "lawn", shape: Rect(10, 12, 1, 1))"#);
    shell.run(&format!("render p --out then.png {flags}"));
    shell.apply(
        "p",
        &format!(r#"Bookmark(name: "Weeds", view: "{flags}", note: "Grass\nhere", picture: File("then.png"))"#),
    );
    shell.apply("p", r#"EditBookmark(bookmark: "Weeds", state: Fixed)"#);
    let report = shell.json("render p --out now.png --bookmark Weeds");
    assert_eq!(report["bookmark"], json!({"name": "Weeds", "view": flags, "note": "Grass\nhere", "state": "fixed"}));
    let stored = format!("p/{}", shell.json("list p bookmarks")["items"][0]["picture"].as_str().unwrap());
    assert!(
        shell.picture("now.png") == shell.picture("then.png") && shell.picture(&stored) == shell.picture("then.png")
    );

    shell.fails("render p --out now.png --bookmark Weed", 1, &["Did you mean \"Weeds\""]);
    shell.fails("render p --out now.png --bookmark Weeds --time 01:00", 2, &["--bookmark"]);
    shell.edit("bad.ron", |_| r#"[EditBookmark(bookmark: "Weeds", picture: Png("AAAA"))]"#.into());
    shell.fails("apply p bad.ron", 1, &["not a PNG"]);
    shell.apply("p", r#"Delete("Weeds")"#);
    assert!(!shell.path(&stored).exists());
}

#[test]
fn diff_groups_like_changes_and_prints_json() {
    let shell = project("");
    let huts =
        String::from_iter((1..=5).map(|number| format!(r#"Prefab(name: "Hut {number}", size: (2, 2)), Close,"#)));
    let named =
        r#"Entity(type: "person", name: "Ada", at: Cells([(140, 100)])), Entity(type: "van", at: Cells([(20, 7)])),"#;
    Project::create(&shell.path("new"), &world(&format!("{CROWD} {named} {huts}"))).unwrap();
    let words = shell.run("diff p new");
    let lines = Vec::from_iter(words.lines());
    assert!(lines.len() == 4 && lines[0].ends_with("and 2 more were added (prefabs/)"), "{words}");
    assert!(lines.contains(&"  floor 0, person: 1601 were added in 41×40 at 100, 100"), "{words}");
    assert!(lines.contains(&"  floor 0, van at 20, 7 was added"), "{words}");
    assert_eq!(shell.run("diff p new --all").lines().count(), 1608);

    let listed = shell.json("diff new p");
    let changes = listed["files"][5]["changes"].as_array().unwrap();
    let crowd = changes.iter().find(|change| change["count"] == 1601).unwrap();
    assert_eq!(
        [&crowd["what"], &crowd["change"], &crowd["area"]],
        [&json!("floor 0, person"), &json!("removed"), &json!([100, 100, 41, 40])]
    );
    assert_eq!((&listed["files"][0]["change"], changes.len()), (&json!("removed"), 2));
    assert_eq!(shell.json("diff p p"), json!({"differs": false, "files": []}));
}
