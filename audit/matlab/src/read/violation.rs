//! Code that MATLAB would reject. It is noted during reading and translation, and
//! `rejections.rs` turns it into findings.

/// Something on one line that MATLAB rejects, though Octave may accept it.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Violation {
    pub line: usize,
    pub kind: ViolationKind,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum ViolationKind {
    /// A feature of Octave's, such as `!=`, and what to write in MATLAB. The script is still run.
    OctaveOnly(String, &'static str),
    /// What is wrong, and a hint on how to repair it. The script is not run.
    Invalid(&'static str, &'static str),
}
