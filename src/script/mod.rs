//! Running a RON list of the editor's operations on a world.

mod operation;
mod run;

use ron::value::RawValue;

use self::operation::Operation;
use self::run::Runner;
use crate::world::text::{parse, text_of};
use crate::world::{LoadError, World};

const MANUAL: &str = include_str!("../../docs/scripting.md");

/// RON's own messages say little, so this adds the manual's line on the operation that is written wrongly.
fn with_usage(mut error: LoadError, text: &str) -> LoadError {
    let LoadError::Syntax { line, column, cause, .. } = &mut error else { return error };
    let lines = text
        .lines()
        .take(*line)
        .zip(1..)
        .map(|(text, number)| text.chars().take(if number == *line { *column } else { usize::MAX }).collect());
    let before = lines.collect::<Vec<String>>().join(" ");
    let rows = || MANUAL.split("## Operations").skip(1).flat_map(str::lines).filter_map(|row| row.strip_prefix("| `"));
    let is_named = |row: &&str, word: &str| {
        format!("`{row}").split(" | ").next().is_some_and(|forms| forms.contains(&format!("`{word}(")))
    };
    let mut words = before.rsplit(|letter: char| !letter.is_alphanumeric());
    if let Some(row) = words.find_map(|word| rows().find(|row| is_named(row, word))) {
        *cause += &format!("\nIt is written `{}", row.trim_end_matches(" |").replacen(" | ", ". ", 1));
    }
    error
}

/// Gives the changed world and the number of operations, or names the line of the first that cannot be done.
pub fn apply(
    world: &World,
    file: &str,
    bytes: &[u8],
    mut progress: impl FnMut(usize, usize),
) -> Result<(World, usize), LoadError> {
    let text = text_of(file, bytes)?;
    let operations: Vec<Operation> = parse(file, text).map_err(|error| with_usage(error, text))?;
    let sources: Vec<&RawValue> = parse(file, text)?;
    let mut runner = Runner::new(world.clone());
    for (index, (operation, source)) in operations.into_iter().zip(&sources).enumerate() {
        progress(index, sources.len());
        runner.run(operation).map_err(|refusal| {
            let source = source.trim().get_ron();
            let before = &text[..source.as_ptr().addr() - text.as_ptr().addr()];
            let name = source.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
            LoadError::Syntax {
                file: file.into(),
                line: before.matches('\n').count() + 1,
                column: before.chars().rev().take_while(|&letter| letter != '\n').count() + 1,
                cause: format!("{name}: {refusal}"),
            }
        })?;
    }
    Ok((runner.world, sources.len()))
}
