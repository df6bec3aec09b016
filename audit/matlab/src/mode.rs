//! The two ways of running a script. Reading, translation and the library all depend on which.

/// How a script is run. Each mode has its own stand-ins for input, output and random numbers.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Mode {
    /// The script behaves as in MATLAB: it gets MATLAB's random numbers and reads its own input.
    Play,
    /// We supply the dice and answer the prompts. The script also prints markers, which tell the
    /// journal which statement is running.
    Watch,
}
