//! Findings about a program that did not end well.

use crate::audit::{
    Code, Finding,
    process::{End, Finished, Limits, MAX_FILE_MIB},
};

/// Only a program that `reads_input` is told about reading it.
pub fn misbehaviour(finished: &Finished, limits: Limits, reads_input: bool) -> Option<Finding> {
    let (loops, slips) = match reads_input {
        true => (
            "Check each loop's condition. A loop around scanf must stop when it does not return 1.",
            "a missing & in scanf, an index",
        ),
        false => ("Check each loop's condition.", "an index"),
    };
    let memory = format!(
        "Memory is capped at {} MiB, and allocations past that fail.",
        limits.memory_mib
    );
    let finding = match finished.end {
        End::Exited(0) => return None,
        End::Exited(status) => Finding::mistake(
            Code::CRASH,
            format!("It exits with status {status}."),
            format!("End with status 0. {memory}"),
        ),
        End::Killed(signal) => Finding::mistake(
            Code::CRASH,
            format!("It crashes with {signal}."),
            format!("Look for {slips} out of range or a division by 0. {memory}"),
        ),
        End::TimedOut => Finding::mistake(
            Code::ENDLESS,
            format!(
                "It is still running at the time limit of {} s.",
                limits.time.as_secs_f64()
            ),
            loops,
        ),
        End::Flooded => Finding::mistake(
            Code::ENDLESS,
            format!(
                "It floods its output, past the limit of {} MiB.",
                limits.output_mib
            ),
            loops,
        ),
        End::WroteHugeFile => Finding::mistake(
            Code::ENDLESS,
            format!("It floods a file, past the limit of {MAX_FILE_MIB} MiB."),
            loops,
        ),
        End::LeftChildren => Finding::mistake(
            Code::ENDLESS,
            "It exits but leaves child processes running.",
            "Wait for every process that it starts.",
        ),
    };
    Some(finding.with_log(&String::from_utf8_lossy(&finished.stderr)))
}
