//! Every integration test, in one binary so that it links once.

mod authoring;
mod bad_input;
mod checking;
mod command_line;
mod composing;
mod depth_rules;
mod engines;
mod finishing;
mod flying;
mod frozen;
mod journey;
mod layering;
mod listing;
mod painting;
mod playtest;
mod properties;
mod qa_tools;
mod rendering;
mod runtime;
mod safety;
mod scripting;
mod support;
mod teams;
mod terrain;
mod tools;
mod window;
