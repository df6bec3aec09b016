//! The ways in which a supervised process can end. Other crates use this as `model::End`.

/// How a process ended.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum End {
    /// It exited with this status.
    Exited(i32),
    /// It was killed by the signal of this name.
    Killed(&'static str),
    TimedOut,
    /// It printed more than the limit on output.
    Flooded,
    OutOfMemory,
    WroteHugeFile,
    /// It exited, but processes that it started kept running.
    LeftChildren,
}
