//! Reading a submission: its files, their syntax trees, and what each name in them means.

mod dialect;
mod live_script;
mod scope;
mod source;
mod submission;
mod tokens;
pub mod tree;
pub mod vocabulary;

pub use dialect::{Objection, Remark};
pub use scope::Scope;
pub use source::{FileKind, MatlabFile};
pub use submission::{EXTENSIONS, Submission};
