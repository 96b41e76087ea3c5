//! What every kind of document gets from its one declaration.

use std::collections::BTreeSet;
use std::fmt::Debug;

use serde::Serialize;
use serde::de::{DeserializeOwned, DeserializeSeed};

use crate::project::template;
use crate::suite::support::{scripted, with_each_fraction_not_finite};
use crate::world::{
    Bookmark, Cell, District, Document, DocumentKey, FlightPath, Header, Key, PathPoint, Prefab, Value, Waiver,
    WaiverId, World,
};

fn from_json(key: &DocumentKey, json: &str) -> serde_json::Result<Document> {
    key.deserialize(&mut serde_json::Deserializer::from_str(json))
}

/// The sample city, with a document of each kind that it lacks.
fn world_with_every_kind() -> World {
    let mut world = template::sample_city().unwrap();
    for (path, json) in [
        ("machines.ron", "[[1, 2]]"),
        ("waivers/00000000000a.ron", r#"{"rule": "reach", "object": "Hut", "reason": "On purpose"}"#),
        ("exports/00000000000b.ron", r#"{"name": "Web", "format": "Tiled", "out": "web", "region": [0, 0, 64, 64]}"#),
        ("exports/byond.ron", r#"{"indoor_area": "/area/inside", "tiles": {"grass": "/turf/grass"}}"#),
        (
            "rules/00000000000e.ron",
            r#"{"name": "Reeds", "source": "ground", "pattern": {"0,0": {"Is": ["grass"]}, "-1,2": "Empty"}, "layer": "marking",
                "tiles": ["sand"], "chance": 0.5, "noise": {"scale": 4.5}, "spacing": {"modulo": [2, 3], "checker": "Rows"}}"#,
        ),
        (
            "imports/00000000000f.ron",
            r#"{"file": "maps/hut.tmx", "what": {"Map": {"layers": {"Top": "object"}, "picture": {"name": "hut", "size": [2, 1]},
                "sites": [{"origin": [0, 0], "at": [4, 5], "size": [2, 1]}]}}}"#,
        ),
        (
            "roads/00000000000f.ron",
            r#"{"version": 1, "name": "Brook", "style": "river", "points": [[0.5, 0.5], [9.5, 4.25]], "levels": [[0.0, 2], [5.5, 1]]}"#,
        ),
        ("notes/0000000000a1.ron", r#"{"text": "Wider", "at": [3, 4], "floor": 1, "resolved": true}"#),
        (
            "references/0000000000a2.ron",
            r#"{"name": "Plan", "at": [0.5, 2], "width": 8.5, "pixels": [4, 3], "opacity": 0.5}"#,
        ),
        ("references/0000000000a2.png", "[137, 80]"),
        ("bookmarks/00000000000c.ron", r#"{"name": "Square", "view": "--at 1,2", "note": "Bare", "state": "Fixed"}"#),
        ("bookmarks/00000000000c.png", "[137, 80]"),
        (
            "stamps/00000000000d.ron",
            r#"{"digit": 1, "extent": "Stack", "picture": {"name": "Cellar", "size": [2, 1], "content": {"floors": {
                "-1": {"layers": {"ground": {"legend": {"g": "grass m90 #2"}, "rows": {"0": "2*g"}}}}}}}}"#,
        ),
    ] {
        let key: DocumentKey = path.parse().unwrap();
        let document = from_json(&key, json).unwrap();
        world.put(key, document);
    }
    let kinds = BTreeSet::from_iter(world.document_keys().map(kind_of));
    assert_eq!(kinds.len(), kinds_of_the_world().count(), "add a document of the new kind above");
    world
}

/// A stray file has no path or contents of its own kind.
fn kinds_of_the_world() -> impl Iterator<Item = DocumentKey> {
    DocumentKey::one_of_each_kind().filter(|kind| !matches!(kind, DocumentKey::Stray(_)))
}

fn kind_of(key: &DocumentKey) -> Option<usize> {
    DocumentKey::one_of_each_kind().position(|kind| std::mem::discriminant(&kind) == std::mem::discriminant(key))
}

fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&ron::from_str::<T>(&ron::to_string(value).unwrap()).unwrap(), value);
}

#[test]
fn every_document_survives_its_file_json_and_ron() {
    let world = world_with_every_kind();
    for key in world.document_keys() {
        let document = world.document(key).unwrap().unwrap();
        assert_round_trips(key);
        assert!(Document::parse(key, "file", &document.to_bytes()).unwrap() == *document, "{key}");
        assert!(from_json(key, &serde_json::to_string(document).unwrap()).unwrap() == *document, "{key}");
        let ron = ron::to_string(document).unwrap();
        assert!(ron::Options::default().from_str_seed(&ron, key).unwrap() == *document, "{key}");
    }
}

#[test]
fn the_parts_of_documents_survive_json_and_ron() {
    let world = template::sample_city().unwrap();
    assert_round_trips(world.settings());
    assert_round_trips(&world.header().layers);
    assert_round_trips(&Vec::from_iter(world.catalog().tiles().map(|(_, tile)| tile.clone())));
    assert_round_trips(&Vec::from_iter(world.all::<District>().map(|(_, district)| district.plan)));
    for (_, prefab) in world.all::<Prefab>() {
        prefab.content.entities().for_each(|(_, _, entity)| assert_round_trips(entity));
        prefab.content.placements().for_each(|(_, _, placement)| assert_round_trips(placement));
    }
    assert_round_trips(&["(clear)", "door r90 #3"].map(|text| text.parse::<Cell>().unwrap()));
    let values = r##"[Bool(true), Number(0.1), Text("a"), Colour("#102030"), Choice("b"), Route([(1, -2, 0.3)]),
        Link(["00000000000a"], "00000000000b")]"##;
    assert_round_trips(&ron::from_str::<Vec<Value>>(values).unwrap());

    // A fast JSON parser reads some of these one bit off.
    let mut path = FlightPath::new("Fractions");
    path.points.extend((1..500).map(f64::from).map(|step| PathPoint(step.sqrt() * 97.0, 1.0 / step, 1.1)));
    assert_round_trips(&path);
}

#[test]
fn a_document_read_through_serde_is_validated() {
    let key = "paths/00000000000a.ron".parse().unwrap();
    let error = from_json(&key, r#"{"name": "Slow", "speed": 0, "points": []}"#).unwrap_err().to_string();
    assert!(error.contains("speed is 0, but must be from 0.5 to 500"), "{error}");
}

#[test]
fn each_kind_has_its_own_path_and_first_word() {
    let world = world_with_every_kind();
    for kind in kinds_of_the_world() {
        assert_eq!(DocumentKey::from_path(&kind.path()).as_ref(), Some(&kind));
        // Opening a project lists its folders, and no other file beside the header.
        assert_eq!(kind.path().contains('/'), !matches!(kind, DocumentKey::Header | DocumentKey::Machines), "{kind}");
        if !matches!(
            kind,
            DocumentKey::Image(_)
                | DocumentKey::ReferenceImage(_)
                | DocumentKey::BookmarkImage(_)
                | DocumentKey::Machines
        ) {
            let key = world.document_keys().find(|key| kind_of(key) == kind_of(&kind)).unwrap();
            let bytes = world.document(key).unwrap().unwrap().to_bytes();
            assert_eq!(DocumentKey::like("file", &bytes), Ok(kind));
        }
    }
    for stray in ["notes.ron", "world.ron.orig", "kinds/Forest.ron", "prefabs/00000000000A.ron", "regions/01_0.ron"] {
        assert!(stray.parse::<DocumentKey>().is_err(), "{stray}");
    }
}

#[test]
fn a_world_gives_the_documents_of_any_kind() {
    let world = world_with_every_kind();
    assert_eq!(world.get::<Waiver>(WaiverId::from_bits(10)).unwrap().unwrap().rule, "reach");
    assert_eq!(world.get::<Waiver>(WaiverId::from_bits(11)).unwrap(), None);
    assert_eq!(world.get::<Header>(()).unwrap().unwrap().seed, world.header().seed);
    assert!(world.all::<Bookmark>().any(|(_, bookmark)| bookmark.name == "Square"));
    let kinds = BTreeSet::from_iter(world.catalog().kinds().map(|(_, key, _)| key.clone()));
    assert_eq!(Vec::<Key>::from_iter(world.ids::<crate::world::Kind>()), Vec::from_iter(kinds));
}

#[test]
fn no_file_may_hold_a_number_that_is_not_finite() {
    let world = scripted(
        &world_with_every_kind(),
        r#"Poi(name: "Yard of numbers", area: (0, 0, 32, 32)), Close, Prefab(name: "Shed of numbers", size: (2, 2)), Close,
        Place(prefab: "Shed of numbers", at: (40, 40), name: "Placed"),
        Entity(type: "car", at: Cells([(50, 50)]), heading: 9.5, properties: {"route": Route([(1, 1, 0.5)])}),
        EditPrefab(prefab: "Shed of numbers", properties: {"rent": Number(1.5)}),
        EditInstance(instance: "Placed", properties: {"rent": Number(2.5)}),
        EditInstance(instance: "Yard of numbers", properties: {"rent": Number(3.5)})"#,
    );
    let mut tried = 0;
    for key in world.document_keys() {
        let bytes = world.document(key).unwrap().unwrap().to_bytes();
        // The large files repeat what the small ones hold.
        let Some(text) = String::from_utf8(bytes).ok().filter(|text| text.len() < 4000) else { continue };
        for spoiled in with_each_fraction_not_finite(&text) {
            assert!(Document::parse(key, "file", spoiled.as_bytes()).is_err(), "{key}: {spoiled}");
            tried += 1;
        }
    }
    assert!(tried > 300, "{tried}");
}
