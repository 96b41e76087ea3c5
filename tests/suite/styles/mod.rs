//! Styles, and the buildings that are generated from them.

mod documents;
