//! C, built as a handout says.

use std::{fs, process::Command, time::Duration};

use super::{Language, Program, RunError};
use crate::audit::{
    Code, Finding,
    input::file,
    kit::Asset,
    process::{End, Limits},
    record::Runs,
    trial::Trial,
};

/// The compiler is not what `--timeout` and `--memory` are about.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory_mib: 1024,
    output_mib: 1,
};

pub struct C {
    /// The executable that the gcc line makes, from a source of the same stem.
    pub name: &'static str,
    pub gcc_arguments: &'static str,
    /// The course's files that the gcc line needs.
    pub library: &'static [Asset],
}

impl Language for C {
    fn extension(&self) -> Option<&'static str> {
        Some("c")
    }

    fn support_files(&self) -> &'static [Asset] {
        self.library
    }

    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
        if let Some(finding) = self.build(program)? {
            return Ok(Runs::unbuilt(finding));
        }
        let executable = program.workspace.path().join(self.name);
        program
            .workspace
            .run_each(trials, |_| Command::new(&executable))
    }
}

impl C {
    /// Builds the program, or says why it does not build.
    fn build(&self, program: &Program) -> Result<Option<Finding>, RunError> {
        let workspace = &program.workspace;
        // Copied under the handout's name, so that its own name never reaches a command line.
        let source = workspace.path().join(self.name).with_extension("c");
        fs::write(source, file::read(program.path)?)?;
        workspace.write(self.library.iter().copied())?;
        let mut gcc = Command::new("gcc");
        gcc.args(self.gcc_arguments.split(' ')).env("LC_ALL", "C");
        let advice = " Install gcc; on Debian or Ubuntu: sudo apt install gcc";
        let finished = workspace.run(gcc, "", LIMITS, advice)?;
        if finished.end == End::Exited(0) {
            return Ok(None);
        }
        let log = String::from_utf8_lossy(&finished.stderr);
        let hint = if log.contains("error: stray") {
            "Save the file as UTF-8, and retype any spaces or quotes that were pasted from a web page."
        } else {
            "Mend the first error. -Werror makes every warning one, and -ansi allows neither // comments nor declarations after statements."
        };
        let message = format!("It does not build with gcc {}", self.gcc_arguments);
        Ok(Some(
            Finding::mistake(Code::BUILD, message, hint).with_log(&log),
        ))
    }
}
