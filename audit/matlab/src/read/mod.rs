//! Reads a submission: finds its files, parses them, and works out which names are variables.

mod dialect;
mod live_script;
mod scope;
mod source;
mod submission;
mod tokens;
pub mod tree;
mod violation;
pub mod vocabulary;

pub use scope::Scope;
pub use source::{FileKind, MatlabFile};
pub use submission::{EXTENSIONS, Submission};
pub use violation::{Violation, ViolationKind};
