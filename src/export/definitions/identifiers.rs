//! Making an identifier from any name that a designer can type.

use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub enum Case {
    /// `next_stop`
    Snake,
    /// `NEXT_STOP`
    Upper,
    /// `NextStop`
    Pascal,
}

/// The words of a name in lower-case ASCII, the first of which starts with a letter.
///
/// Each language has its own rules for other letters, so such a letter is a word of its code: `é` is `u00e9`.
fn words(name: &str) -> Vec<String> {
    let has_letters = name.chars().any(char::is_alphanumeric);
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip([' '].into_iter().chain(name.chars())) {
        if letter.is_ascii_alphanumeric() {
            spaced.extend((letter.is_ascii_uppercase() && before.is_ascii_lowercase()).then_some(' '));
            spaced.push(letter.to_ascii_lowercase());
        } else if letter.is_alphanumeric() || !has_letters {
            spaced += &format!(" u{:04x} ", u32::from(letter));
        } else {
            spaced.push(' ');
        }
    }
    let mut words = Vec::from_iter(spaced.split_whitespace().map(String::from));
    match words.first_mut() {
        Some(first) if first.starts_with(|letter: char| letter.is_ascii_digit()) => first.insert(0, 'n'),
        Some(_) => {}
        None => words.push("unnamed".into()),
    }
    words
}

/// Some identifiers that must differ from each other.
pub struct Scope {
    case: Case,
    reserved: &'static str,
    taken: BTreeSet<String>,
}

impl Scope {
    /// `reserved` lists, with spaces between them, the words that need an underscore after them.
    pub fn new(case: Case, reserved: &'static str) -> Self {
        Self { case, reserved, taken: BTreeSet::new() }
    }

    /// A new identifier for a name. It ends in a number if an earlier name gave the same one.
    pub fn add(&mut self, name: &str) -> String {
        let words = words(name);
        let (mut stem, gap) = match self.case {
            Case::Snake => (words.join("_"), "_"),
            Case::Upper => (words.join("_").to_ascii_uppercase(), "_"),
            Case::Pascal => (words.iter().map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect(), ""),
        };
        let plain = stem.clone();
        stem.extend(self.reserved.split_whitespace().any(|word| word == plain).then_some('_'));
        let mut candidates = [stem].into_iter().chain((2..).map(|number| format!("{plain}{gap}{number}")));
        candidates.find(|candidate| self.taken.insert(candidate.clone())).unwrap_or_default()
    }

    pub fn add_all<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        names.into_iter().map(|name| self.add(name)).collect()
    }
}
