//! Finding things by the names that people type.

/// Finds the one candidate whose name or id is `wanted`. Each is an id, a name and the value to return.
pub fn find<T>(what: &str, wanted: &str, mut candidates: Vec<(impl ToString, &str, T)>) -> Result<T, String> {
    let mut names: Vec<_> = candidates.iter().map(|(_, name, _)| format!("{name:?}")).collect();
    names.sort_unstable();
    candidates.retain(|(id, name, _)| *name == wanted || id.to_string() == wanted);
    match candidates.len() {
        1 => Ok(candidates.remove(0).2),
        0 if names.is_empty() => Err(format!("no {what} is named {wanted:?}: this world has none")),
        0 => Err(format!("no {what} is named {wanted:?}. The names are {}", names.join(", "))),
        _ => Err(format!(
            "more than one {what} is named {wanted:?}: give one of the ids {}",
            candidates.iter().map(|(id, ..)| id.to_string()).collect::<Vec<_>>().join(", ")
        )),
    }
}
