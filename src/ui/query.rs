//! Lists and totals that cover the whole world. They are made in the background, and kept until an edit changes what
//! they were made from, so a frame costs the same in a village and in a metropolis.

use std::sync::Arc;

use super::job::Job;
use crate::priority::lower_priority;
use crate::render::discard;
use crate::world::{Content, Document, Prefab, Storey, World};

/// How far an edit reaches. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// The two worlds are the same.
    Nothing,
    /// Only tiles, heights and overmap kinds.
    Paint,
    /// Entities too.
    Entities,
    /// Anything else, such as a placement, a name or a definition.
    Structure,
}

impl Change {
    /// It looks only at the documents that differ.
    pub fn between(before: &World, after: &World) -> Self {
        let empty = Content::default();
        let of_document = |key| match [before, after].map(|world| world.slot(&key).map(|slot| slot.peek())) {
            [Some(Some(Document::Region(old))), Some(Some(Document::Region(new)))] => {
                Self::of_content(&old.content, &new.content)
            }
            [None, Some(Some(Document::Region(only)))] | [Some(Some(Document::Region(only))), None] => {
                Self::of_content(&empty, &only.content)
            }
            [Some(Some(Document::Prefab(old))), Some(Some(Document::Prefab(new)))]
                if without_content(old) == without_content(new) =>
            {
                Self::of_content(&old.content, &new.content)
            }
            _ => Self::Structure,
        };
        after.changes_since(before).into_iter().map(of_document).max().unwrap_or(Self::Nothing)
    }

    fn of_content(old: &Content, new: &Content) -> Self {
        fn differ<T: PartialEq>(old: &Arc<T>, new: &Arc<T>) -> bool {
            !Arc::ptr_eq(old, new) && old != new
        }
        let empty = Storey::default();
        let of_floor = |floor| match [old, new].map(|content| content.floors.get(floor).unwrap_or(&empty)) {
            [old, new] if differ(&old.placements, &new.placements) => Self::Structure,
            [old, new] if differ(&old.entities, &new.entities) => Self::Entities,
            _ => Self::Paint,
        };
        old.floors.keys().chain(new.floors.keys()).map(of_floor).max().unwrap_or(Self::Paint)
    }
}

fn without_content(prefab: &Prefab) -> Prefab {
    Prefab { content: Content::default(), ..prefab.clone() }
}

/// A question about the whole world.
pub trait Query: Clone + PartialEq + Send + 'static {
    type Answer: Send + Sync + 'static;

    /// The furthest-reaching edit that cannot change the answer.
    const IGNORES: Change;

    /// Runs in the background, so it may read any number of documents.
    fn answer(&self, world: &World) -> Self::Answer;
}

/// The latest answer to a query. Its owner calls [`Self::update`] at the start of every frame.
pub struct QueryCache<Q: Query> {
    answer: Option<Arc<Q::Answer>>,
    /// What the last job was given. If that job panicked, the next waits until this changes.
    asked: Option<(Q, World)>,
    job: Option<Job<Q::Answer>>,
}

impl<Q: Query> Default for QueryCache<Q> {
    fn default() -> Self {
        Self { answer: None, asked: None, job: None }
    }
}

impl<Q: Query> QueryCache<Q> {
    /// Takes in an answer that has become ready.
    pub fn update(&mut self) {
        if let Some(old) = Job::finish(&mut self.job).and_then(|new| self.answer.replace(Arc::new(new))) {
            discard(old);
        }
    }

    /// The latest answer, which is for an earlier query or world until [`Self::is_settled`]. None before the first.
    pub fn get(&mut self, context: &egui::Context, world: &World, query: &Q) -> Option<Arc<Q::Answer>> {
        if self.job.is_none() {
            match &mut self.asked {
                Some((asked, of)) if asked == query && Change::between(of, world) <= Q::IGNORES => *of = world.clone(),
                asked => {
                    let (query, world) = asked.insert((query.clone(), world.clone())).clone();
                    self.job = Some(Job::start(context, move || {
                        lower_priority();
                        query.answer(&world.planet())
                    }));
                }
            }
        }
        self.answer.clone()
    }

    /// Whether no answer is on its way.
    pub fn is_settled(&self) -> bool {
        self.job.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::support::{paved, scripted};

    #[test]
    fn an_edit_reaches_as_far_as_what_it_changed() {
        let before = scripted(
            &paved(),
            r#"Prefab(name: "Hut", size: (6, 5)), Close, Place(prefab: "Hut", at: (4, 4)),
            Entity(type: "person", at: Cells([(20, 20)]))"#,
        );
        for (edit, reach) in [
            (r#"Paint(tile: "lawn", shape: Rect(20, 20, 3, 3))"#, Change::Paint),
            (r#"Floor(2), Paint(tile: "lawn", shape: Rect(20, 20, 3, 3))"#, Change::Paint),
            (r#"Open("Hut"), Paint(tile: "lawn", shape: Rect(1, 1, 2, 2))"#, Change::Paint),
            (r#"Entity(type: "person", at: Cells([(22, 20)]))"#, Change::Entities),
            (r#"Open("Hut"), Entity(type: "person", at: Cells([(1, 1)]))"#, Change::Entities),
            (r#"Place(prefab: "Hut", at: (30, 4))"#, Change::Structure),
            (r#"EditPrefab(prefab: "Hut", tags: ["wooden"])"#, Change::Structure),
            (r#"Poi(name: "Town", area: (64, 64, 32, 32))"#, Change::Structure),
        ] {
            let after = scripted(&before, edit);
            assert_eq!([Change::between(&before, &after), Change::between(&after, &before)], [reach; 2], "{edit}");
        }
    }

    #[derive(Clone, PartialEq)]
    struct PoisFrom(i32);

    impl Query for PoisFrom {
        type Answer = usize;
        const IGNORES: Change = Change::Paint;

        fn answer(&self, world: &World) -> usize {
            world.pois().filter(|(_, poi)| poi.rect().min.x >= self.0).count()
        }
    }

    #[test]
    fn an_answer_is_kept_until_the_query_or_what_it_reads_changes() {
        let context = egui::Context::default();
        let mut cache = QueryCache::default();
        let mut settled = |world: &World, query| loop {
            cache.update();
            match cache.get(&context, world, &PoisFrom(query)) {
                Some(answer) if cache.is_settled() => return answer,
                _ => std::thread::sleep(std::time::Duration::from_millis(1)),
            }
        };
        let town = scripted(&paved(), r#"Poi(name: "Town", area: (64, 64, 32, 32))"#);
        let first = settled(&town, 0);
        let painted = scripted(&town, r#"Paint(tile: "lawn", shape: Rect(60, 60, 9, 9))"#);
        assert!(Arc::ptr_eq(&first, &settled(&painted, 0)));
        let grown = scripted(&painted, r#"Poi(name: "Village", area: (0, 0, 32, 32))"#);
        assert_eq!([*first, *settled(&grown, 0), *settled(&grown, 50)], [1, 2, 1]);
    }
}
