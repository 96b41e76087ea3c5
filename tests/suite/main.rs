//! Every integration test, in one binary so that it links once.

mod bad_input;
mod command_line;
mod composing;
mod depth_rules;
mod flying;
mod journey;
mod painting;
mod properties;
mod qa_tools;
mod rendering;
mod support;
mod terrain;
mod tools;
mod window;
