//! The editor's window. Each part uses only those above it.
//!
//! | Part | Job |
//! |---|---|
//! | `theme`, `job`, `widgets` | Colours and sizes, background work, and small controls |
//! | `layout` | The names of the four layouts |
//! | `query` | Lists and totals of the whole world, kept between frames |
//! | `graphics` | The bridge between egui and the renderer |
//! | `stored_pictures` | The PNG files of a project, as textures |
//! | `tile_art`, `tile_picker`, `tile_strip` | Pictures of patterns, and lists and rows of tiles to choose |
//! | `actions` | The table of actions, and the keys bound to them |
//! | `workspace` | What the parts below share, and the `Dialog` trait |
//! | `panel` | The `Panel` trait |
//! | `dialogs` | The modal dialogs |
//! | `canvas` | The panel in which the world is edited |
//! | `panels` | The other panels, and the list of all of them |
//! | `shell` | The frame loop, menus, dock and status bar, and running actions |

mod actions;
mod canvas;
mod dialogs;
mod graphics;
mod job;
mod layout;
mod panel;
mod panels;
mod query;
mod shell;
mod stored_pictures;
mod theme;
mod tile_art;
mod tile_picker;
mod tile_strip;
mod widgets;
mod workspace;

use std::path::PathBuf;

use anyhow::{Result, anyhow};

pub use shell::{App, Headless, Startup};
pub use theme::ICON;

use self::workspace::{preferences, safety};
use crate::diagnostics::logging::DivertedStderr;
use crate::project::Project;

pub fn run(project: Option<PathBuf>) -> Result<()> {
    // Opened first, so that a bad path is an error in the terminal and not a window on something else.
    let project = project.map(|path| Project::open(&path)).transpose()?;
    let startup = Startup {
        may_welcome: project.is_none(),
        project,
        preferences: preferences::default_path(),
        recovery: safety::default_home(),
        ..Startup::default()
    };
    let device_loss = startup.device_loss.clone();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("skywright")
        .with_icon(eframe::icon_data::from_png_bytes(ICON)?)
        .with_inner_size([1600.0, 960.0])
        .with_min_inner_size([960.0, 600.0]);
    let options = eframe::NativeOptions {
        viewport: viewport.with_maximized(true),
        dithering: false,
        wgpu_options: graphics::configuration(),
        // winit's own menu takes Cmd+Q, and ends the program with no way to ask about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let diverted = DivertedStderr::start();
    let create: eframe::AppCreator = Box::new(|context| {
        // The graphics driver has started by now.
        drop(diverted);
        Ok(Box::new(App::new(context, startup)?))
    });
    eframe::run_native("Skywright", options, create).map_err(|error| match error {
        eframe::Error::Wgpu(cause) => crate::render::RenderError::NoAdapter(cause.to_string()).into(),
        eframe::Error::AppCreation(cause) => anyhow!("{cause}"),
        // winit's messages start with a place in its own source, which means nothing to a user.
        eframe::Error::WinitEventLoop(cause) => {
            anyhow!("cannot open a window: {}", cause.to_string().rsplit(": ").next().unwrap_or_default())
        }
        other => anyhow!("cannot open a window: {other}"),
    })?;
    // Closing the window destroys the device too.
    device_loss.get().filter(|reason| !reason.starts_with("Destroyed")).map_or(Ok(()), |reason| {
        Err(anyhow!("the graphics device was lost ({reason}). Start Skywright again to recover any unsaved work"))
    })
}
