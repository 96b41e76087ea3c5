//! The depth view, judged by its pixels.

mod atmosphere;
mod flight;
mod on_foot;
mod studio;
