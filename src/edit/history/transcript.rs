//! Writing steps of the history as a script that `skywright apply` runs.

use std::collections::HashSet;

use super::log::Logged;
use crate::edit::command::batch::Batch;
use crate::edit::command::cursor::{Cursor, Opened};
use crate::edit::command::interface::AnyCommand;
use crate::edit::command::things::Thing;
use crate::edit::commands;
use crate::edit::outcome::{Outcome, refuse};
use crate::edit::primitives::ids;
use crate::world::{Floor, PrefabId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Ron,
    Json,
}

impl Syntax {
    fn write(self, command: &dyn AnyCommand) -> Outcome<String> {
        match self {
            Self::Ron => command.to_ron(),
            Self::Json => command.to_json(),
        }
    }
}

/// Where a script's cursor is, as its lines are written.
#[derive(Default)]
struct Position {
    vessel: Option<PrefabId>,
    cursor: Cursor,
}

impl Position {
    /// The commands that bring the cursor to where a command ran.
    fn move_for(&mut self, logged: &Logged) -> Batch {
        let mut moves = Batch::default();
        let on_planet = self.vessel.map(|_| Cursor::default());
        if let Some(wanted) = logged.start.clone().or(on_planet) {
            if wanted.opened != self.cursor.opened || logged.vessel != self.vessel {
                self.open(&mut moves, &wanted.opened, logged.vessel);
            }
            if wanted.floor != self.cursor.floor {
                moves.push(commands::GoToFloor(wanted.floor));
            }
            self.cursor = wanted;
        }
        self.cursor = logged.end.clone().unwrap_or(self.cursor.clone());
        moves
    }

    fn open(&mut self, moves: &mut Batch, opened: &Opened, vessel: Option<PrefabId>) {
        let was_aboard = self.vessel.take().is_some();
        self.cursor.floor = Floor::STREET;
        match opened {
            Opened::World => moves.push(commands::Close),
            Opened::Poi(id) => moves.push(commands::Open(Thing::Instance(vec![*id]).into())),
            Opened::Prefab(id) => moves.push(commands::Open((*id).into())),
            Opened::InPlace(path) => {
                self.vessel = vessel;
                match vessel {
                    Some(vessel) => moves.push(commands::Board(vessel.into())),
                    None if was_aboard => moves.push(commands::Close),
                    None => {}
                }
                if vessel.is_none() || path.len() > 1 {
                    moves.push(commands::Enter(Thing::Instance(path.clone()).into()));
                }
            }
        }
    }
}

/// Writes steps, each given as its label and its commands.
pub fn write(steps: &[(&str, &[Logged])], syntax: Syntax) -> Outcome<String> {
    let mut position = Position::default();
    let mut written = Vec::new();
    for &(label, log) in steps {
        if log.is_empty() {
            return refuse(format!("The step \"{label}\" was not made by commands. Copy from the step after it"));
        }
        for (index, logged) in log.iter().enumerate() {
            let moves = position.move_for(logged).commands;
            let moves: Vec<_> = moves.iter().map(|command| syntax.write(&**command)).collect::<Outcome<_>>()?;
            written.push(((index == 0).then_some(label), moves, syntax.write(&*logged.command)?, logged.drawn));
        }
    }
    let texts = written.iter().flat_map(|(_, moves, line, _)| moves.iter().chain([line]));
    let named: HashSet<_> = texts.flat_map(|text| ids::in_text(text)).collect();
    let mut script = String::from("[");
    let mut separator = "";
    for (label, mut lines, line, drawn) in written {
        if drawn.ids().any(|id| named.contains(&id)) {
            lines.push(syntax.write(&commands::Ids(drawn.seed))?);
        }
        lines.push(line);
        script += separator;
        if let Some(label) = label.filter(|_| syntax == Syntax::Ron) {
            // A label can hold a user's text, which must not break out of the comment.
            script += &format!("\n  // {}", label.replace(char::is_control, " "));
        }
        script += &format!("\n  {}", lines.join(",\n  "));
        separator = ",";
    }
    Ok(script + "\n]\n")
}
