//! Imports run one way: within each folder, no module depends on itself through its siblings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pathfinding::directed::strongly_connected_components::strongly_connected_components;

/// The path of a module from the crate's root, such as `["world", "geometry"]`.
type Module = Vec<String>;

/// The source text of every module.
struct Sources(BTreeMap<Module, String>);

impl Sources {
    fn of_crate() -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        sources
    }

    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            let is_parent = name == "mod" || name == "lib";
            let module = if is_parent { parent.to_vec() } else { [parent, &[name]].concat() };
            if path.is_dir() {
                self.read(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.0.insert(module, std::fs::read_to_string(path).unwrap());
            }
        }
    }

    /// The modules that one names, in a `use` or in any other path. A re-export counts as its `mod.rs`.
    fn imports(&self, module: &Module) -> BTreeSet<Module> {
        // Unit tests come last in a file, and may use anything.
        let code = self.0[module].split("#[cfg(test)]\nmod tests {").next().unwrap();
        let tokens = tokens(code);
        let mut found = BTreeSet::new();
        for (index, &token) in tokens.iter().enumerate() {
            // A macro's `$crate::` paths are used where the macro is called, so they do not count here.
            let is_first = index == 0 || !["::", "$"].contains(&tokens[index - 1]);
            let is_visibility = tokens[..index].ends_with(&["pub", "(", "in"]);
            if !is_first || is_visibility || tokens.get(index + 1) != Some(&"::") {
                continue;
            }
            if token == "crate" {
                self.follow(Vec::new(), &tokens[index + 2..], &mut found);
            } else if token == "super" || token == "self" || self.child(module, token).is_some() {
                self.follow(module.clone(), &tokens[index..], &mut found);
            }
        }
        found
    }

    fn child(&self, parent: &[String], name: &str) -> Option<Module> {
        Some([parent, &[name.into()]].concat()).filter(|child| self.0.contains_key(child))
    }

    /// Follows a path from a module, through any `{…}` lists, and adds the last module of each branch.
    fn follow(&self, from: Module, path: &[&str], found: &mut BTreeSet<Module>) {
        let next = match path[0] {
            "{" => {
                let mut depth = 0;
                for (index, &token) in path.iter().enumerate() {
                    depth += i32::from(token == "{") - i32::from(token == "}");
                    if depth == 0 {
                        return;
                    }
                    if depth == 1 && (index == 0 || token == ",") && path[index + 1] != "}" {
                        self.follow(from.clone(), &path[index + 1..], found);
                    }
                }
                return;
            }
            "self" => Some(from.clone()),
            "super" => from.split_last().map(|(_, parent)| parent.to_vec()),
            name => self.child(&from, name),
        };
        match next {
            Some(next) if path.get(1) == Some(&"::") => self.follow(next, &path[2..], found),
            next => drop(found.insert(next.unwrap_or(from))),
        }
    }

    /// Each circle among the files and subfolders of a folder, as the imports that form it.
    fn circles_in(&self, folder: &[String]) -> Vec<Vec<String>> {
        let member = |module: &Module| Some(module.strip_prefix(folder)?.first().cloned().unwrap_or("mod.rs".into()));
        let mut edges = BTreeMap::new();
        for module in self.0.keys() {
            let Some(from) = member(module) else { continue };
            for to in self.imports(module).iter().filter_map(member).filter(|to| *to != from) {
                edges.entry((from.clone(), to)).or_insert(module.join("::"));
            }
        }
        let members = Vec::from_iter(edges.keys().map(|(from, _)| from));
        let imported_by =
            |member: &&String| Vec::from_iter(edges.keys().filter(|(from, _)| from == *member).map(|(_, to)| to));
        let describe = |circle: Vec<&String>| {
            let inside = edges.iter().filter(|((from, to), _)| circle.contains(&from) && circle.contains(&to));
            inside.map(|((_, to), module)| format!("{module} imports {to}")).collect()
        };
        let components = strongly_connected_components(&members, imported_by);
        components.into_iter().filter(|members| members.len() > 1).map(describe).collect()
    }
}

/// The words and punctuation of Rust code, without its comments and literals.
fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = code.chars().next() {
        let through = |end: &str, from: usize| code[from..].find(end).map_or(code.len(), |at| from + at + end.len());
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let length = match code.as_bytes() {
            [b'/', b'/', ..] => through("\n", 0),
            [b'r', b'#', b'"', ..] => through("\"#", 3),
            [b'r', b'"', ..] => through("\"", 2),
            [b'\'', b'\\', ..] => through("'", 3),
            [b'\'', _, b'\'', ..] => 3,
            [b'"', ..] => {
                let mut end = 1;
                while code.as_bytes()[end] != b'"' {
                    end += 1 + usize::from(code.as_bytes()[end] == b'\\');
                }
                end + 1
            }
            _ if first.is_whitespace() => first.len_utf8(),
            bytes => {
                let word = code.find(|letter| !is_word(letter)).unwrap_or(code.len());
                let length = if bytes.starts_with(b"::") { 2 } else { word.max(first.len_utf8()) };
                tokens.push(&code[..length]);
                length
            }
        };
        code = &code[length..];
    }
    tokens
}

#[test]
fn the_files_of_every_folder_form_no_circle() {
    let sources = Sources::of_crate();
    let circles: Vec<_> = sources.0.keys().flat_map(|module| sources.circles_in(module)).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let circles = |last: &str| {
        let files = [("top", "pub use a::A;"), ("top/a", "use super::b::B;"), ("top/b", ""), ("top/b/deep", last)];
        let modules = files.map(|(path, text)| (path.split('/').map(String::from).collect(), text.into()));
        Sources(modules.into()).circles_in(&["top".into()])
    };
    assert_eq!(circles("use crate::top::a::A;"), [["top::a imports b", "top::b::deep imports a"]]);
    for code in [
        "use super::super::a;",
        "use crate::top::A;",
        "use crate::{other::X, top::{b::B, a::{self, A}}};",
        "fn f() { g('\"', \"\\\"\", crate::top::a::f()) }",
    ] {
        assert_eq!(circles(code).len(), 1, "{code}");
    }
    for code in [
        "use super::B;",
        "$crate::top::a::f()",
        "// crate::top::a",
        "pub(in crate::top) fn f() {}",
        "const S: &str = \"crate::top::a\";",
        "use crate::top::{b::B,};",
    ] {
        assert_eq!(circles(code).len(), 0, "{code}");
    }
}
