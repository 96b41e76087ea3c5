//! Worlds to test on, and a designer's verbs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};

use crate::edit::editor::brush::Ink;
use crate::edit::editor::pointer::Pointer;
use crate::edit::editor::tool_info::ToolId;
use crate::edit::history::transcript::Syntax;
use crate::edit::primitives::{ids, paint};
use crate::edit::tools::{BuildingTool, RectangleTool};
use crate::edit::{Editor, Outcome};
use crate::project::template;
use crate::runtime::Bundle;
use crate::world::{Chunk, Floor, Header, Key, LoadError, TilePos, TileRect, World};

pub fn key(text: &str) -> Key {
    text.parse().unwrap()
}

pub fn floor(number: i32) -> Floor {
    Floor::new(number).unwrap()
}

pub fn rect(x: i32, y: i32, width: i32, height: i32) -> TileRect {
    TileRect::new(TilePos::new(x, y), (width, height).into())
}

pub fn seeded(seed: u64, side: i32) -> World {
    template::empty(Header::new("Test", seed, (side, side).try_into().unwrap())).unwrap()
}

/// 12×12 overmap tiles, so one whole region and three cut short, all level pavement.
pub fn paved() -> World {
    let mut world = seeded(1, 12);
    paint::overmap(&mut world, &[rect(0, 0, 12, 12)], Some(&key("paved"))).unwrap();
    world
}

/// A world after some operations of `skywright apply`.
#[track_caller]
pub fn scripted(world: &World, edits: &str) -> World {
    run_script(world, &format!("[{edits}]"), Syntax::Ron).unwrap()
}

pub fn run_script(world: &World, script: &str, syntax: Syntax) -> Result<World, LoadError> {
    let options = crate::script::Options { file: "edits", syntax, lists_made: false };
    Ok(crate::script::apply(world, script.as_bytes(), &options, |_, _| {})?.world)
}

/// Copies of some RON, each with NaN or an infinity in place of one number that has a decimal point.
pub fn with_each_fraction_not_finite(text: &str) -> Vec<String> {
    // Every second piece is inside quotes.
    let unquoted = text.split('"').step_by(2);
    let words = unquoted.flat_map(|piece| piece.split([' ', ',', '(', ')', '[', ']', '\n']));
    let spoil = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        ["NaN", "inf", "-inf"].map(|bad| format!("{}{bad}{}", &text[..start], &text[start + word.len()..]))
    };
    words.filter(|word| word.contains('.') && word.parse::<f64>().is_ok()).flat_map(spoil).collect()
}

/// A world's files with every random id taken out, and sorted, because ids also decide the order of their lines.
pub fn without_ids(world: &World) -> Vec<Vec<String>> {
    let mask = |line: &str| {
        let masked = ids::in_text(line).fold(line.to_owned(), |line, id| line.replace(&format!("{id:012x}"), "ID"));
        // A district keeps a checksum of each prefab that it made, and that covers the ids in the prefab.
        let is_checksum = masked
            .trim()
            .strip_prefix("\"ID\": ")
            .is_some_and(|rest| rest.trim_end_matches(',').parse::<u32>().is_ok());
        if is_checksum { "checksum".into() } else { masked }
    };
    let lines = |(path, bytes): (String, Vec<u8>)| {
        let text = if path.ends_with(".png") {
            crc32fast::hash(&bytes).to_string()
        } else {
            String::from_utf8(bytes).unwrap()
        };
        let mut lines: Vec<_> = text.lines().map(mask).collect();
        lines.sort();
        lines.insert(0, mask(&path));
        lines
    };
    let mut files: Vec<_> = documents(world).into_iter().map(lines).collect();
    files.sort();
    files
}

/// Expects the history, copied as a script in either syntax, to make the same world again from the one that it began with.
#[track_caller]
pub fn assert_replays(start: &World, editor: &Editor) {
    let wanted = without_ids(editor.world());
    for syntax in [Syntax::Ron, Syntax::Json] {
        let script = editor.history.script(0, syntax).unwrap();
        // As in a new process, the ids must not carry on from the last step's.
        ids::start_new_sequence();
        let replayed = run_script(start, &script, syntax).unwrap_or_else(|error| panic!("{error}\n{script}"));
        let found = without_ids(&replayed);
        let differing: Vec<_> = found.iter().filter(|file| !wanted.contains(file)).map(|file| &file[0]).collect();
        assert!(found == wanted, "{differing:?} differ after {script}");
    }
}

pub fn bundled(world: &World) -> Bundle {
    Bundle::from_reader("bundle", std::io::Cursor::new(crate::export::bundle::to_bytes(world).unwrap())).unwrap()
}

pub fn seeded_cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// The key of the tile on a layer, or "" for none.
pub fn tile(world: &World, number: i32, layer: &str, (x, y): (i32, i32)) -> String {
    let pos = TilePos::new(x, y);
    let chunk = world.chunk(pos.chunk()).unwrap();
    chunk.tile(floor(number), layer, pos.local()).map(|tile| tile.key.to_string()).unwrap_or_default()
}

pub fn height(world: &World, (x, y): (i32, i32)) -> i32 {
    let pos = TilePos::new(x, y);
    world.chunk(pos.chunk()).unwrap().height(pos.local()).steps()
}

/// Everything that a chunk says about its own tiles.
pub fn contents(chunk: &Chunk) -> String {
    let mut text = format!("{} {:?}", chunk.kind(), chunk.entities());
    for local in Chunk::TILES.tiles() {
        text += &format!(" {}", chunk.height(local).steps());
        for (floor, tiles) in chunk.floors() {
            for (layer, tile) in
                (0..chunk.catalog().layers().len()).filter_map(|layer| Some((layer, tiles.tile(layer, local)?)))
            {
                text += &format!(" {floor}/{layer}/{}/{}", chunk.catalog().tile(tile.id).key, tile.orientation);
            }
        }
    }
    text
}

/// A world as the files that it saves to, less those of emptied regions.
pub fn documents(world: &World) -> BTreeMap<String, Vec<u8>> {
    let emptied = crate::world::Document::Region(Default::default());
    let all = world.document_keys().map(|key| (key.path(), world.document(key).unwrap().unwrap()));
    all.filter(|&(_, document)| *document != emptied).map(|(path, document)| (path, document.to_bytes())).collect()
}

pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = PathBuf::from(path.file_name().unwrap());
        if name == Path::new(".skywright") {
            continue;
        } else if path.is_dir() {
            found.extend(files(&path).into_iter().map(|(inner, bytes)| (name.join(inner), bytes)));
        } else {
            found.insert(name, std::fs::read(path).unwrap());
        }
    }
    found
}

pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target)
        } else {
            _ = std::fs::copy(entry.path(), target).unwrap()
        }
    }
}

/// A file or a folder of the first frozen example, which is small enough to open hundreds of times.
pub fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1").join(name)
}

pub fn pointer((x, y): (i32, i32)) -> Pointer {
    Pointer { at: TilePos::new(x, y).centre(), reach: 1.0, shift: false, ctrl: false }
}

pub trait Verbs {
    fn stroke(&mut self, tool: ToolId, from: (i32, i32), to: (i32, i32)) -> Outcome;
    fn paint(&mut self, tile: &str, area: TileRect);
    /// Drags out a building, and leaves it selected.
    fn build(&mut self, area: TileRect, storeys: i32);
    fn open_selected(&mut self);
}

impl Verbs for Editor {
    fn stroke(&mut self, tool: ToolId, from: (i32, i32), to: (i32, i32)) -> Outcome {
        self.choose_tool(tool);
        self.press(pointer(from))?;
        self.drag(pointer(to))?;
        self.release(pointer(to))
    }

    fn paint(&mut self, tile: &str, area: TileRect) {
        self.choose_ink(Ink::Tile(key(tile)));
        self.stroke(RectangleTool::ID, area.min.into(), area.last().into()).unwrap();
    }

    fn build(&mut self, area: TileRect, storeys: i32) {
        let tool = self.options_mut::<BuildingTool>();
        tool.prefab = None;
        tool.storeys = storeys;
        self.stroke(BuildingTool::ID, area.min.into(), area.last().into()).unwrap();
    }

    fn open_selected(&mut self) {
        self.open(&self.selected().unwrap().path);
    }
}

/// The `skywright` program, which cargo builds beside the folder of the tests.
pub fn program() -> &'static Path {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let tests = std::env::current_exe().unwrap();
        let program = tests.ancestors().nth(2).unwrap().join(format!("skywright{}", std::env::consts::EXE_SUFFIX));
        // `cargo test --lib` does not build it, and an old one would give results for old code.
        let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        let inputs = std::fs::read_to_string(tests.with_extension("d")).unwrap();
        let sources =
            inputs.lines().filter_map(|line| line.strip_suffix(".rs:")).filter(|file| !file.contains("suite"));
        let newest = sources.filter_map(|file| modified(Path::new(&format!("{file}.rs")))).max();
        assert!(
            modified(&program) >= Some(newest.unwrap()),
            "the program is out of date: run cargo test without --lib"
        );
        program
    });
    &PROGRAM
}

/// A scratch folder to run the program in.
pub struct Shell(tempfile::TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(program());
        command.current_dir(self.0.path()).args(shlex::split(line).unwrap());
        // The log stays out of the home folder, and out of the scratch folder, whose files tests compare.
        command.env("XDG_STATE_HOME", program().with_file_name("test-logs"));
        command
    }

    pub fn run(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().success().get_output().stdout.clone()).unwrap()
    }

    /// Runs operations of `skywright apply` on a project.
    #[track_caller]
    pub fn apply(&self, project: &str, edits: &str) {
        self.edit("edits.ron", |_| format!("[{edits}]"));
        self.run(&format!("apply {project} edits.ron"));
    }

    #[track_caller]
    pub fn world(&self, project: &str) -> World {
        crate::project::Project::open(&self.path(project)).unwrap().world().clone()
    }

    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    /// Expects an exit status, and a message that holds every one of `words`.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, words: &[&str]) {
        expect_failure(self.command(line), status, words);
    }

    pub fn edit(&self, name: &str, change: impl FnOnce(String) -> String) {
        std::fs::write(self.path(name), change(std::fs::read_to_string(self.path(name)).unwrap_or_default())).unwrap();
    }

    pub fn picture(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }
}

#[track_caller]
pub fn expect_failure(mut command: Command, status: i32, words: &[&str]) {
    let message = String::from_utf8(command.assert().code(status).get_output().stderr.clone()).unwrap();
    assert!(words.iter().all(|word| message.contains(word)), "expected {words:?} in: {message}");
}

/// The tileset of an exported Tiled map that holds a gid, and the tile's id in it.
pub fn tileset_of(map: &serde_json::Value, gid: u64) -> (&serde_json::Value, u64) {
    let first = |tileset: &serde_json::Value| tileset["firstgid"].as_u64().unwrap();
    let tileset = map["tilesets"].as_array().unwrap().iter().rfind(|tileset| first(tileset) <= gid).unwrap();
    (tileset, gid - first(tileset))
}
