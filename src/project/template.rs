//! The worlds that are built into the program.

use std::collections::BTreeMap;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::stock_styles;
use crate::world::{
    CHUNK, ChunkPos, Document, DocumentKey, Header, Key, LoadError, Source, TilePos, TileRect, World, WorldSize,
};

static DEFAULTS: [(&str, Dir); 3] = [
    ("tilesets/", include_dir!("$CARGO_MANIFEST_DIR/assets/tilesets")),
    ("kinds/", include_dir!("$CARGO_MANIFEST_DIR/assets/kinds")),
    ("types/", include_dir!("$CARGO_MANIFEST_DIR/assets/types")),
];
static SAMPLE_CITY: Dir = include_dir!("$CARGO_MANIFEST_DIR/projects/sample-city");
static HARBOUR: Dir = include_dir!("$CARGO_MANIFEST_DIR/projects/harbour");

static BLANK_KIND: &[u8] = include_bytes!("../../assets/blank/ground.ron");

/// A PNG of 16 px art, with which to follow the tutorial on a team's own art.
pub static PRACTICE_SHEET: &[u8] = include_bytes!("../../assets/tutorial/meadow.png");

/// The key of the tileset that holds the stock art.
pub fn stock_tileset() -> Key {
    Key::built_in("default")
}

/// What a new world starts as.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Template {
    /// The seed's terrain, with nothing on it
    #[default]
    Empty,
    /// The sample city
    City,
    /// No art, no entity types and no generated scenery
    Blank,
    /// The harbour sample, a small town in 16 px art of its own
    Harbour,
}

/// What can be chosen about a new world. Where nothing is, the template decides.
#[derive(Default)]
pub struct Choices {
    pub name: Option<String>,
    pub seed: Option<u64>,
    /// A sample keeps its own.
    pub size: Option<WorldSize>,
    pub tile_size: Option<u32>,
}

impl Template {
    /// Whether it is a finished world, which has a name and a size of its own.
    pub fn is_sample(self) -> bool {
        matches!(self, Self::City | Self::Harbour)
    }

    pub fn make(self, choices: Choices) -> Result<World, LoadError> {
        let fresh = || Header::new("", choices.seed.unwrap_or_else(random_seed), choices.size.unwrap_or_default());
        let mut world = match self {
            Self::Empty => empty(fresh())?,
            Self::City => sample_city()?,
            Self::Blank => blank(fresh())?,
            Self::Harbour => sample(&HARBOUR)?,
        };
        let mut header = world.header().clone();
        header.name = choices.name.unwrap_or(header.name);
        header.seed = choices.seed.unwrap_or(header.seed);
        header.settings.set_tile_size(choices.tile_size.unwrap_or(header.settings.tile_size));
        world.put(DocumentKey::Header, Document::Header(header.into()));
        Ok(world)
    }
}

#[derive(Default)]
struct Embedded(BTreeMap<DocumentKey, std::borrow::Cow<'static, [u8]>>);

impl Embedded {
    fn add(&mut self, prefix: &str, folder: &'static Dir) {
        for file in folder.files() {
            let path = format!("{prefix}{}", file.path().to_string_lossy().replace('\\', "/"));
            self.0.extend(DocumentKey::from_path(&path).map(|key| (key, file.contents().into())));
        }
        folder.dirs().for_each(|inner| self.add(prefix, inner));
    }

    fn open(self) -> Result<World, LoadError> {
        let keys: Vec<_> = self.0.keys().cloned().collect();
        World::open(Arc::new(self), keys)
    }
}

impl Source for Embedded {
    fn read(&self, key: &DocumentKey) -> Result<Vec<u8>, LoadError> {
        self.0
            .get(key)
            .map(|bytes| bytes.to_vec())
            .ok_or_else(|| LoadError::unreadable(self.describe(key), "it is missing"))
    }

    fn describe(&self, key: &DocumentKey) -> String {
        format!("the built-in {}", key.path())
    }
}

/// A world with nothing painted on it, and its own copy of the default tiles, kinds, entity types and styles.
pub fn empty(header: Header) -> Result<World, LoadError> {
    let mut files = Embedded::default();
    DEFAULTS.iter().for_each(|(prefix, folder)| files.add(prefix, folder));
    files.add(stock_styles::FOLDER, &stock_styles::FILES);
    files.0.insert(DocumentKey::Header, Document::Header(header.into()).to_bytes().into());
    let mut world = files.open()?;
    let mut header = world.header().clone();
    header.start = dry_land_near(&world, header.start);
    world.put(DocumentKey::Header, Document::Header(header.into()));
    Ok(world)
}

/// A level world without tiles. It has one kind, because the seed must have one to pick.
fn blank(mut header: Header) -> Result<World, LoadError> {
    header.roof = Key::built_in(Key::NO_TILE);
    header.parts.clear();
    // A team's own art shows in the colours that it was drawn in.
    header.settings.relief.shade = 0;
    let mut files = Embedded::default();
    files.0.insert(DocumentKey::Kind(Key::built_in("ground")), BLANK_KIND.into());
    files.0.insert(DocumentKey::Header, Document::Header(header.into()).to_bytes().into());
    files.open()
}

/// Keeps the camera from opening on featureless ocean.
fn dry_land_near(world: &World, start: TilePos) -> TilePos {
    let catalog = world.catalog();
    let is_dry = |pos: ChunkPos| {
        let ground = &catalog.kind(world.terrain().seed_kind(pos)).ground[0].0;
        catalog.tile(catalog.tile_id(ground.as_str())).feature.is_none()
    };
    let ring = |radius: i32| TileRect::single(TilePos::ZERO).grown(radius).border();
    let mut candidates = (0..32).flat_map(ring).map(|step| start.offset(step.x * 2 * CHUNK, step.y * 2 * CHUNK));
    let inland = candidates.find(|&pos| TileRect::single(pos).grown(CHUNK).chunks().all(is_dry));
    world.size().wrap(inland.unwrap_or(start))
}

/// A seed that is short enough to read out to a colleague.
pub fn random_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

fn sample(folder: &'static Dir) -> Result<World, LoadError> {
    let mut files = Embedded::default();
    files.add("", folder);
    files.open()
}

pub fn sample_city() -> Result<World, LoadError> {
    sample(&SAMPLE_CITY)
}
