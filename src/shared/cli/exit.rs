//! How every program starts and ends. Nothing here panics on a broken stream.

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, StdoutLock, Write},
    process::ExitCode,
};

use clap::Parser;

/// What can stop a program.
pub trait Failure: Display + From<WriteError> {
    /// Whether the reader of the output has left, as `head` does. That is no error.
    fn is_closed_pipe(&self) -> bool;
}

/// A failure to write to standard output.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the output: {0}")]
pub struct WriteError(#[from] pub io::Error);

impl Failure for WriteError {
    fn is_closed_pipe(&self) -> bool {
        self.0.kind() == ErrorKind::BrokenPipe
    }
}

/// Standard output, locked and buffered.
pub type Stdout = BufWriter<StdoutLock<'static>>;

/// Parses the arguments, runs `program` and flushes its output. A failure is
/// reported under the program's name, and gives `failure_status`.
pub fn run<A: Parser, E: Failure>(
    failure_status: u8,
    program: impl FnOnce(A, &mut Stdout) -> Result<ExitCode, E>,
) -> ExitCode {
    let result = match A::try_parse() {
        Ok(args) => {
            let mut out = BufWriter::with_capacity(64 * 1024, io::stdout().lock());
            let status = program(args, &mut out);
            match (status, out.flush().map_err(WriteError)) {
                (Ok(_), Err(error)) if !error.is_closed_pipe() => Err(error.into()),
                (status, _) => status,
            }
        }
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            Ok(ExitCode::from(2))
        }
        Err(help) => help
            .print()
            .map(|()| ExitCode::SUCCESS)
            .map_err(|error| WriteError(error).into()),
    };
    match result {
        Ok(status) => status,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(failure) => {
            tell(format_args!("{}: {failure}\n", A::command().get_name()));
            ExitCode::from(failure_status)
        }
    }
}

/// Writes to stderr. If that fails too, there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = io::stderr().write_all(message.to_string().as_bytes());
}
