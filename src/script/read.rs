//! Reading a script, and naming the place in it where something is wrong.

use super::registry::{NAMES, Read};
use crate::edit::command::interface::AnyCommand;
use crate::edit::history::transcript::Syntax;
use crate::edit::outcome::Refusal;
use crate::qa::names::suggest;
use crate::world::LoadError;
use crate::world::text::{parse, parse_json, text_of};

const MANUAL: &str = include_str!("../../docs/scripting.md");

pub struct Script<'a> {
    pub commands: Vec<Box<dyn AnyCommand>>,
    file: &'a str,
    /// The line and the column where each command starts.
    starts: Vec<(usize, usize)>,
}

/// The text of each item of a list, if the text is a list at all.
fn items<'a>(file: &str, text: &'a str, syntax: Syntax) -> Result<Vec<&'a str>, LoadError> {
    Ok(match syntax {
        Syntax::Ron => {
            parse::<Vec<&ron::value::RawValue>>(file, text)?.into_iter().map(|item| item.trim().get_ron()).collect()
        }
        Syntax::Json => {
            parse_json::<Vec<&serde_json::value::RawValue>>(file, text)?.into_iter().map(|item| item.get()).collect()
        }
    })
}

/// The line and the column where each item starts. The items are slices of `text`, in order.
fn starts(text: &str, items: &[&str]) -> Vec<(usize, usize)> {
    let mut place = (1, 1);
    let mut done = 0;
    let advance = |item: &&str| {
        let start = item.as_ptr().addr() - text.as_ptr().addr();
        for letter in text[done..start].chars() {
            place = if letter == '\n' { (place.0 + 1, 1) } else { (place.0, place.1 + 1) };
        }
        done = start;
        place
    };
    items.iter().map(advance).collect()
}

/// The manual's line on an operation, because the parsers' own messages say little.
fn usage(name: &str) -> Option<String> {
    let mut rows = MANUAL.split("## Operations").skip(1).flat_map(str::lines).filter(|row| row.starts_with("| `"));
    let row = rows.find(|row| row.split(" | ").next().is_some_and(|forms| forms.contains(&format!("`{name}("))))?;
    let line = row.trim_start_matches("| ").trim_end_matches(" |").replacen(" | ", ". ", 1);
    let optional = if line.contains("; ") { "\nFields after a semicolon may be left out" } else { "" };
    Some(format!("It is written {line}{optional}"))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn unknown_operation(name: &str) -> String {
    match suggest(name, NAMES).as_str() {
        "" => format!("no operation is named {name}. The manual's page on scripting lists them"),
        // A script writes an operation's name without quotes.
        nearest => format!("no operation is named {name}{}", nearest.replace('"', "")),
    }
}

/// What to say instead of a parser's message, for the mistakes where that message misleads.
fn plain_cause(cause: &str, item: &str, syntax: Syntax) -> Option<String> {
    let name = words(item).next()?;
    if !NAMES.contains(&name) {
        return Some(unknown_operation(name));
    }
    Some(match syntax {
        Syntax::Ron if cause.contains("raw identifier") => {
            "this value must name its form, as in Number(2) or Rect(0, 0, 4, 4)".into()
        }
        Syntax::Json if cause == "expected value" => {
            r#"this value must name its form, as in {"Number": 2} or {"Rect": [0, 0, 4, 4]}"#.into()
        }
        Syntax::Json if cause.ends_with("expected unit") => format!("{name} has no fields, so write just \"{name}\""),
        _ => return None,
    })
}

/// Adds to a parser's error which operation it is in, and how that one is written.
fn explained(mut error: LoadError, text: &str, items: &[&str], syntax: Syntax) -> LoadError {
    let LoadError::Syntax { line, column, cause, .. } = &mut error else { return error };
    if cause.ends_with("expected a sequence") && items.is_empty() && !text.trim_start().starts_with('[') {
        *cause = "a script is a list: put [ and ] round its operations".into();
    }

    let help = match starts(text, items).iter().rposition(|&start| start <= (*line, *column)) {
        Some(index) => {
            let plain = plain_cause(cause, items[index], syntax);
            *cause = format!("{} (operation {})", plain.as_ref().unwrap_or(cause), index + 1);
            words(items[index]).next().and_then(usage)
        }
        // The list itself is broken, so the last operation named before the error is the best guess.
        None => {
            let mut before: Vec<String> = text.lines().take(*line).map(str::to_owned).collect();
            before.last_mut().into_iter().for_each(|last| *last = last.chars().take(*column).collect());
            words(&before.join(" ")).rev().take(1000).find_map(usage)
        }
    };
    help.into_iter().for_each(|help| *cause += &format!("\n{help}"));
    error
}

impl<'a> Script<'a> {
    pub fn read(file: &'a str, bytes: &[u8], syntax: Syntax) -> Result<Self, LoadError> {
        let text = text_of(file, bytes)?;
        let commands: Result<Vec<Read>, _> = match syntax {
            Syntax::Ron => parse(file, text),
            Syntax::Json => parse_json(file, text),
        };
        let items = items(file, text, syntax);
        let commands =
            commands.map_err(|error| explained(error, text, items.as_deref().unwrap_or_default(), syntax))?;
        Ok(Self { commands: commands.into_iter().map(|read| read.0).collect(), file, starts: starts(text, &items?) })
    }

    /// The error for a command that was refused.
    pub fn refused(&self, index: usize, refusal: &Refusal) -> LoadError {
        let (line, column) = self.starts[index];
        let cause = format!("{}: {refusal} (operation {})", self.commands[index].name(), index + 1);
        LoadError::Syntax { file: self.file.into(), line, column, cause }
    }
}
