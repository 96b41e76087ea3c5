//! `skywright audit` and the files that it writes. `tests/peers/test_report.py` opens the page in a browser.

use quick_xml::events::Event;
use serde_json::Value;

use super::{CROWD, HOLE, project, report};
use crate::suite::support::Shell;

const SMALL_SCREEN: &str = r#"Settings(targets: {"handheld": (screen: (640, 360), limit_ms: 2.2)}),"#;

fn statuses(entries: &Value) -> Vec<String> {
    let status = |entry: &Value| format!("{} {}", entry["status"].as_str().unwrap(), entry["rule"].as_str().unwrap());
    entries.as_array().unwrap().iter().map(status).collect()
}

/// The name and the message of each failure and each skipped case.
fn verdicts(shell: &Shell, file: &str) -> Vec<(String, String)> {
    let xml = std::fs::read_to_string(shell.path(file)).unwrap();
    let mut reader = quick_xml::Reader::from_str(&xml);
    let mut found = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => return found,
            Event::Start(tag) | Event::Empty(tag) => {
                found.extend(tag.try_get_attribute("message").unwrap().map(|message| {
                    (
                        String::from_utf8_lossy(tag.name().0).into(),
                        message.decode_and_unescape_value(&reader).unwrap().into(),
                    )
                }))
            }
            _ => {}
        }
    }
}

#[test]
fn a_finding_has_a_picture_that_its_flags_draw_again() {
    let shell = project(&format!(r#"{CROWD} {SMALL_SCREEN} EditType(type: "person", name: "<b>\"Fans\" & \u{{7}}")"#));
    shell.fails("audit p --out a", 1, &["did not pass", "report.html"]);
    let record = report(&shell, "a");
    assert_eq!(
        (statuses(&record["findings"]), &record["version"]),
        (vec!["new over-budget".to_owned()], &env!("CARGO_PKG_VERSION").into())
    );
    let finding = &record["findings"][0];
    let again = shell.json(&format!("render p --out again.png {}", finding["view"].as_str().unwrap()));
    assert!(shell.picture("again.png") == shell.picture(&format!("a/{}", finding["picture"].as_str().unwrap())));
    assert_eq!([&again["estimate_ms"], &again["adapter"]], [&finding["estimate_ms"], &record["adapter"]]);

    let [(tag, message)] = &verdicts(&shell, "a/junit.xml")[..] else { panic!("there is one finding") };
    assert!(tag == "failure" && message.contains("<b>\"Fans\" & \u{fffd}"), "{message}");
    assert!(!std::fs::read_to_string(shell.path("a/report.html")).unwrap().contains("<b>\"Fans"));
}

#[test]
fn only_what_is_neither_waived_nor_in_the_baseline_fails() {
    let shell = project(&format!("{CROWD} {SMALL_SCREEN}"));
    shell.run("audit p --out old --report-only");
    // The crowd grows, so that another view is its dearest.
    shell.apply("p", &format!(r#"Entity(type: "person", at: Every(2, 2, (98, 98, 12, 12))), {HOLE}"#));
    shell.fails("audit p --out new --baseline old", 1, &["did not pass"]);
    let [old, new] = ["old", "new"].map(|folder| report(&shell, folder)["findings"].clone());
    assert_eq!(statuses(&new), ["known over-budget", "new hole"]);
    assert_ne!(old[0]["object"], new[0]["object"]);
    let [before, after] =
        ["picture_before", "picture"].map(|key| shell.picture(&format!("new/{}", new[1][key].as_str().unwrap())));
    assert!(before[(640, 360)] != after[(640, 360)] && before[(40, 40)] == after[(40, 40)]);

    shell.apply(
        "p",
        &format!(
            r#"Waive(rule: "hole", object: {}, reason: "A well"), Settings(costs: (sprite_us: 0.0, dot_us: 0.0)),
        Settings(targets: {{"handheld": (screen: (640, 360), limit_ms: 2.5)}})"#,
            new[1]["object"]
        ),
    );
    shell.edit("old/report.json", |text| text.replace(env!("CARGO_PKG_VERSION"), "0.0.9"));
    std::fs::remove_file(shell.path("old/world.skyworld")).unwrap();
    shell.fails(
        "audit p --out new --baseline old",
        0,
        &["was of Skywright 0.0.9", "no pictures of before", "other targets"],
    );
    let record = report(&shell, "new");
    assert_eq!(
        [statuses(&record["findings"]), statuses(&record["baseline"]["fixed"])],
        [["waived hole"], ["fixed over-budget"]]
    );
    assert!(verdicts(&shell, "new/junit.xml").iter().map(|(tag, _)| tag).eq(["skipped"]));
    assert_eq!(shell.path("new/findings").read_dir().unwrap().count(), 2, "the earlier run's pictures are gone");
}

#[test]
fn a_known_view_that_has_become_far_dearer_is_new() {
    let shell = project(&format!("{CROWD} {SMALL_SCREEN}"));
    shell.run("audit p --out old --report-only");
    shell.apply("p", CROWD);
    shell.fails("audit p --out new --baseline old", 1, &["did not pass"]);
    assert_eq!(statuses(&report(&shell, "new")["findings"]), ["new over-budget"]);
}

#[test]
fn a_trespass_is_pictured_with_its_zone() {
    let shell = project(
        r#"Entity(type: "zone", at: Cells([(100, 100)]), size: (71, 21), properties: {"use": Choice("no fly")}),
        FlightPath(points: [(100, 60, 2.0), (100, 140, 2.0)])"#,
    );
    shell.run("audit p --out a --report-only");
    let picture = shell.picture("a/findings/0001.png");
    let orange_in = |row| (0..picture.width()).filter(|&x| picture[(x, row)][0] / 2 > picture[(x, row)][2]).count();
    assert!(orange_in(100) == 0 && orange_in(620) > 100, "{} and {}", orange_in(100), orange_in(620));
}

#[test]
fn bad_folders_are_refused_and_left_alone() {
    let shell = project("");
    assert_eq!(shell.json("audit p --out a")["views"], 0);
    shell.fails("audit p --out a --baseline a/../a", 2, &["different folders"]);
    shell.fails("audit p --out b --baseline nowhere", 1, &["nowhere", "report.json"]);
    shell.edit("a/report.json", |text| text.replace("\"complete\": true", "\"complete\": false"));
    shell.fails("audit p --out b --baseline a", 1, &["did not finish"]);
    shell.edit("a/report.json", |_| "{\"flight_path\": 3}".into());
    shell.fails("audit p --out b --baseline a", 1, &["not a report of skywright audit"]);
    let before = crate::suite::support::files(&shell.path("a"));
    shell.fails("audit p --out a", 1, &["did not write"]);
    assert!(crate::suite::support::files(&shell.path("a")) == before && !shell.path("b").exists());
    shell.edit("waive.ron", |_| r#"[Waive(rule: "pop", about: "Bush")]"#.into());
    shell.fails("apply p waive.ron", 1, &["only an audit finds pop", "`object`"]);
}

#[test]
fn a_comparison_of_flights_across_versions_says_so() {
    let shell = project(r#"FlightPath(name: "Hop", points: [(20, 20, 2.5)])"#);
    shell.run("fly p --path Hop --size 64x36 --out old");
    let compare = "fly p --path Hop --size 64x36 --out new --compare old";
    shell.run(compare);
    let same = report(&shell, "new");
    assert!(
        same["comparison"]["caution"].is_null()
            && same["adapter"].is_string()
            && same["adapter"] == same["comparison"]["earlier_adapter"]
    );
    shell.edit("old/report.json", |text| text.replace("\"version\"", "\"other\""));
    shell.fails(compare, 0, &["note:", "was of an earlier Skywright"]);
    assert!(std::fs::read_to_string(shell.path("new/report.html")).unwrap().contains("was of an earlier Skywright"));
}
