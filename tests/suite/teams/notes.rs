//! Notes and reference pictures that two branches add and change.

use super::Repository;
use crate::suite::support::{frozen, paved, scripted};
use crate::world::{Note, ReferenceImage, ReferencePicture};

#[test]
fn one_side_resolves_a_note_that_the_other_rewrites_and_both_add_their_own() {
    let repository = Repository::of(&scripted(&paved(), r#"Note(text: "Dark", at: (1, 1))"#), true);
    assert!(repository.merge(
        r#"EditNote(note: "Dark", resolved: true), Note(text: "Ours", at: (5, 5))"#,
        r#"Move(what: "Dark", by: (2, 0)), EditNote(note: "Dark", text: "Too dark"), Note(text: "Theirs", at: (5, 5))"#,
    ));
    let world = repository.0.world("p");
    let mut notes = Vec::from_iter(world.all::<Note>().map(|(_, note)| (&*note.text, note.at.x, note.resolved)));
    notes.sort_unstable();
    assert_eq!(notes, [("Ours", 5, false), ("Theirs", 5, false), ("Too dark", 3, true)]);

    assert!(!repository.merge(r#"Rename(what: "Ours", to: "One")"#, r#"Rename(what: "Ours", to: "Two")"#));
    repository.0.fails("check p", 1, &[]);
    repository.0.apply("p", "Settle(side: Theirs)");
    assert!(repository.0.world("p").all::<Note>().any(|(_, note)| note.text == "Two"));
}

#[test]
fn one_side_moves_a_picture_that_the_other_fades_and_both_add_one() {
    let add =
        |name: &str| format!("Reference(file: {:?}, name: {name:?}, at: (0, 0))", frozen("project/tilesets/plain.png"));
    let repository = Repository::of(&scripted(&paved(), &add("Plan")), true);
    assert!(repository.merge(
        &format!(r#"Move(what: "Plan", by: (3, 0)), {}"#, add("Ours")),
        &format!(r#"EditReference(reference: "Plan", opacity: 0.25), {}"#, add("Theirs")),
    ));
    let world = repository.0.world("p");
    let (_, plan) = world.all::<ReferencePicture>().find(|(_, reference)| reference.name == "Plan").unwrap();
    assert_eq!((plan.at.x, plan.opacity, world.ids::<ReferenceImage>().count()), (3.0, 0.25, 3));
}
