//! Writing a world for a game, one file to a format.

pub mod bundle;

/// Refuses a world that a game could not load whole, and lists why.
fn refuse_errors(world: &crate::world::World) -> anyhow::Result<()> {
    let errors: Vec<_> = crate::check::errors(world).iter().map(ToString::to_string).collect();
    anyhow::ensure!(errors.is_empty(), "nothing was exported, because of these errors:\n{}", errors.join("\n"));
    Ok(())
}
