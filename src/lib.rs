//! Skywright's worlds, for games and for the editor.
//!
//! A game needs only [`runtime::Bundle`], with `default-features = false`. The `render` feature adds the
//! depth renderer on wgpu, without any user interface.

#[cfg(feature = "render")]
pub mod render;
pub mod runtime;
pub mod scene;
pub mod world;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod check;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod edit;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod export;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod import;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod merge;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod project;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod qa;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod script;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod ui;
