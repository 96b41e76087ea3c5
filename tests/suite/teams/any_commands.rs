//! Two branches made from any commands: after a clean merge, everything is where its author put it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;

use super::Repository;
use crate::check::conflicts;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::library;
use crate::project::Project;
use crate::suite::every_command::{EXAMPLES, filled, start};
use crate::suite::support::{Shell, run_script, scripted};
use crate::world::{Content, Document, DocumentKey, EntityId, PlacementId, PrefabId, Transform, World};

/// One entity in each prefab that both branches can reach. It shows where an instance stands, however it has grown.
const LANDMARKS: &str = r#"
    Open("Hut"), Entity(type: "spawn", name: "Landmark", at: Cells([(3, 2)])), Close,
    Open("Cell"), Entity(type: "spawn", name: "Landmark", at: Cells([(1, 2)])), Close,
    Open("Square"), Entity(type: "spawn", name: "Landmark", at: Cells([(20, 21)])), Close"#;

/// The edits that change what positions count from. Each branch makes one as well.
const SHIFTS: &[&str] = &[
    "Room(area: (3$small, -40, 10, 4))",
    "Room(area: (40, -45, 4, 6))",
    "Room(area: (-6, -3, 4, 3))",
    "Room(area: (-1, -6, 4, 4))",
    r#"Resize(what: "Square", area: (32, 0, 64, 32))"#,
    r#"Resize(what: "Square", area: (64, -32, 32, 64))"#,
    r#"Move(what: "Spare", by: (0, 7$small))"#,
    r#"Move(what: "Square", by: (64, 32))"#,
    r#"Place(prefab: "Cell", at: (25$small, 60), turn: $turn)"#,
    r#"Place(prefab: "Hut", at: (8$small, 14), turn: $turn)"#,
];

const EXAMPLES_IN_A_BRANCH: usize = 3;
const MAX_ROUNDS: usize = 120;

/// What is at each place in the world, in words.
type Facts = BTreeMap<String, String>;

/// The ground and the definitions, or one instance.
#[derive(Default)]
struct Part {
    parent: Option<PlacementId>,
    prefab: Option<PrefabId>,
    /// Where it stands. Only moving or turning it changes this.
    pose: String,
    facts: Facts,
}

fn add_facts(facts: &mut Facts, world: &World, content: &Content, transform: Transform) {
    let place = |pos| world.size().wrap(transform.tile(pos));
    facts.extend(content.heights.iter().map(|(pos, height)| (format!("height {}", place(pos)), format!("{height:?}"))));
    for (floor, storey) in &content.floors {
        // A prefab's floors can be reordered, and a region's have no ids.
        let floor = if storey.id == Default::default() { floor.to_string() } else { storey.id.to_string() };
        for (layer, grid) in &storey.layers {
            facts.extend(
                grid.iter().map(|(pos, cell)| (format!("{floor} {layer} {}", place(pos)), format!("{cell:?}"))),
            );
        }
        facts.extend(storey.entities.iter().map(|(id, entity)| (format!("entity {id}"), place(entity.at).to_string())));
    }
}

fn parts(world: &World, landmarks: &BTreeSet<EntityId>) -> BTreeMap<Option<PlacementId>, Part> {
    let mut ground = Part::default();
    for key in world.document_keys() {
        match (key, world.document(key).unwrap().unwrap()) {
            (DocumentKey::Region(pos), Document::Region(region)) => {
                add_facts(&mut ground.facts, world, &region.content, Transform::shifting(pos.rect().min));
                ground.facts.extend(region.overmap.iter().map(|(at, kind)| (format!("{key} {at}"), kind.to_string())));
            }
            (DocumentKey::Prefab(_) | DocumentKey::Poi(_), _) => {}
            (_, document) => _ = ground.facts.insert(key.path(), crc32fast::hash(&document.to_bytes()).to_string()),
        }
    }
    let mut parts = BTreeMap::from([(None, ground)]);
    for instance in library::all_instances(world).unwrap() {
        let landmark = instance.prefab.content.entities().find(|(_, id, _)| landmarks.contains(id));
        let at = landmark.map_or(instance.rect.min, |(_, _, entity)| instance.transform.tile(entity.at));
        let mut part = Part {
            parent: instance.path.iter().rev().nth(1).copied(),
            prefab: Some(instance.prefab_id),
            pose: format!("{} at {} {}", instance.prefab_id, world.size().wrap(at), instance.transform.orientation),
            facts: Facts::new(),
        };
        add_facts(&mut part.facts, world, &instance.prefab.content, instance.transform);
        parts.insert(instance.path.last().copied(), part);
    }
    parts
}

/// What a merge must give, unless both sides changed it differently.
fn expected<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if base == ours || ours == theirs { Some(theirs) } else { (base == theirs).then_some(ours) }
}

fn assert_nothing_moved(worlds: [&World; 4], landmarks: &BTreeSet<EntityId>, edits: &str) {
    let versions = worlds.map(|world| parts(world, landmarks));
    for id in versions.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        let [base, ours, theirs, merged] = versions.each_ref().map(|parts| parts.get(id));
        let any = base.or(ours).or(theirs).unwrap_or_else(|| panic!("nobody made {id:?}: {edits}"));
        let pose = |version: usize, id| versions[version].get(&id).map(|part| &part.pose);
        let [has_moved, has_moved_parent] =
            [*id, any.parent].map(|id| [1, 2].map(|side| pose(side, id) != pose(0, id)));
        let prefab = |version: usize| any.prefab.and_then(|id| worlds[version].prefab(id).ok());
        let has_edited = [1, 2].map(|side| prefab(side) != prefab(0));
        // What one side put into an instance rightly goes along when the other side moves that instance.
        let crosses = |moves: [bool; 2], edits: [bool; 2]| moves[0] && edits[1] || moves[1] && edits[0];
        let parents = [ours, theirs].map(|part| part.and_then(|part| part.parent));
        let is_carried =
            [0, 1].into_iter().any(|side| has_moved[side] && pose(2 - side, parents[side]) != pose(0, parents[side]));
        if is_carried || crosses(has_moved, has_moved_parent) {
            continue;
        }
        if let Some(wanted) = expected([0, 1, 2].map(|version| pose(version, *id))) {
            assert_eq!(pose(3, *id), wanted, "the instance {id:?} after {edits}");
        }
        if crosses(has_moved, has_edited) || has_moved == [true; 2] {
            continue;
        }
        for place in [base, ours, theirs, merged].into_iter().flatten().flat_map(|part| part.facts.keys()) {
            let [base, ours, theirs, merged] = [base, ours, theirs, merged].map(|part| part?.facts.get(place));
            assert_eq!(merged, expected([base, ours, theirs]).unwrap_or(merged), "{place} in {id:?} after {edits}");
        }
    }
}

#[test]
fn after_a_clean_merge_everything_is_where_its_author_put_it() {
    fastrand::seed(2);
    let mut rng = Rng::with_seed(2026);
    let base = scripted(&start(&mut rng, 0), LANDMARKS);
    let entities = base.prefab_ids().flat_map(|id| base.prefab(id).unwrap().content.entities());
    let landmarks = entities.filter(|(_, _, entity)| entity.name == "Landmark").map(|(_, id, _)| id).collect();
    let repository = Repository::of(&base, true);
    assert!(repository.git("tag base"));

    let mut waiting = VecDeque::from_iter(EXAMPLES.iter().map(|&(_, example)| example));
    rng.shuffle(waiting.make_contiguous());
    for _ in 0..MAX_ROUNDS {
        let mut used = Vec::new();
        let mut edits = String::new();
        let mut branch = || {
            let examples = Vec::from_iter(waiting.drain(..waiting.len().min(EXAMPLES_IN_A_BRANCH)));
            let mut world = base.clone();
            edits += "\nbranch:";
            for example in examples.iter().copied().chain(rng.choice(SHIFTS).copied()) {
                let text = filled(&mut rng, &world, example);
                match run_script(&world, &format!("[{text}]"), Syntax::Ron) {
                    Ok(edited) => {
                        world = edited;
                        edits += &format!("\n  {text}");
                        used.extend(examples.contains(&example).then_some(example));
                    }
                    Err(_) => waiting.extend(examples.contains(&example).then_some(example)),
                }
            }
            world
        };
        let [ours, theirs] = [branch(), branch()];
        let save = |shell: &Shell, world: &World| {
            let mut project = Project::open(&shell.path("p")).unwrap();
            let mut edited = project.world().clone();
            world
                .changes_since(&base)
                .into_iter()
                .for_each(|key| _ = edited.swap(key.clone(), world.slot(&key).cloned()));
            project.save(&edited).unwrap();
        };
        assert!(repository.git("reset -q --hard base") && repository.git("clean -qfd"));
        let is_clean = repository.merge_with(|shell| save(shell, &ours), |shell| save(shell, &theirs));
        let merged = repository.0.world("p");
        if is_clean {
            assert_nothing_moved([&base, &ours, &theirs, &merged], &landmarks, &edits);
        } else {
            merged.document_keys().for_each(|key| _ = merged.document(key).unwrap());
            let disputed = conflicts::disputed(&merged);
            let is_new = |key: &DocumentKey| !conflicts::disputed(&base).contains(key);
            assert!(disputed.iter().any(is_new), "git stopped, and Problems does not say why: {edits}");
            waiting.extend(used);
            rng.shuffle(waiting.make_contiguous());
        }
        if waiting.is_empty() {
            return;
        }
    }
    panic!("these were never part of a clean merge: {waiting:#?}");
}
