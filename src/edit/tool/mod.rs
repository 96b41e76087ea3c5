//! What a tool is. The tools themselves are in `edit::tools`.

pub mod form;
pub mod ghost;
pub mod interface;
