//! Writes the auditor's results as text, JSON or JUnit XML. Nothing here decides a verdict.

pub mod clip;
mod difference;
pub mod junit;
mod report;
pub mod text;

pub use report::{Report, write_json, write_results};
