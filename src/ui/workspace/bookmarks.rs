//! Keeping a view as a bookmark, with a picture of it.

use super::state::Workspace;
use crate::edit::primitives::bookmarks::Picture;
use crate::edit::{Outcome, Refusal, commands};
use crate::qa::ViewArguments;
use crate::render::{Patience, RenderError, Target};
use crate::scene::View;

/// The longer side of a bookmark's picture, in pixels. The project keeps it, so it is small.
const PICTURE_SIDE: f32 = 640.0;

/// A small copy of what `skywright render` draws of a view on some screen.
pub fn picture(workspace: &mut Workspace, view: &View, screen: [u32; 2]) -> Outcome<Picture> {
    let graphics = &mut workspace.graphics;
    let pixel_scale = (PICTURE_SIDE / screen[0].max(screen[1]) as f32).min(1.0);
    let mut draw = || -> Result<_, RenderError> {
        let target =
            Target::new(&graphics.gpu, screen.map(|side| ((side as f32 * pixel_scale).round() as u32).max(1)))?;
        graphics.renderer.set_world(workspace.editor.world());
        graphics.renderer.draw(&View { pixel_scale, ..view.clone() }, &target, Patience::Wait);
        target.read(&graphics.gpu)
    };
    Picture::of(&draw().map_err(|error| Refusal(format!("The view cannot be drawn: {error}")))?)
}

/// Without a name, it gets the next free one.
pub fn add(workspace: &mut Workspace, view: &View, screen: [u32; 2], name: Option<String>, note: String) -> Outcome {
    let picture = Some(picture(workspace, view, screen)?);
    let view = ViewArguments::sized_flags(view, screen);
    workspace
        .editor
        .run("Add bookmark", commands::AddBookmark { name, view, note, state: Default::default(), picture })
        .map(drop)
}
