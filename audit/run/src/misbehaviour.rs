//! Findings about a program that did not end well, each with a hint only where it fits.

use std::sync::LazyLock;

use faithful_text::{Charset, decode};
use regex::Regex;

use crate::{
    model::{Code, End, Finding},
    sys::{
        process::{Finished, Limits, MAX_FILE_MIB},
        regex,
    },
};

/// What a program's source is known to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct SourceFeatures {
    pub uses_scanf: bool,
    pub allocates: bool,
}

pub fn misbehaviour(
    finished: &Finished,
    limits: Limits,
    features: SourceFeatures,
) -> Option<Finding> {
    static LACKS_MEMORY: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?i)out ?of ?memory|MemoryError|bad_alloc|allocate memory|memory allocation")
    });
    let log = decode(&finished.stderr, Charset::Utf8);
    let cap = format!(
        "Memory is capped at {} MiB; --memory raises that.",
        limits.memory_mib
    );
    let crash = |message: String, hint: String| {
        let hint = if LACKS_MEMORY.is_match(&log) {
            cap.clone()
        } else {
            hint
        };
        Finding::mistake(Code::CRASH, message, hint)
    };
    let endless = |message: String| {
        let hint = match features.uses_scanf {
            true => {
                "Check each loop's condition. A loop around scanf must stop at 0, and when it does not return 1."
            }
            false => "Check each loop's condition.",
        };
        Finding::mistake(Code::ENDLESS, message, hint)
    };
    let finding = match finished.end {
        End::Exited(0) => return None,
        End::Exited(status) => crash(
            format!("It exits with status {status}."),
            match log.trim().is_empty() {
                true => "End with status 0: return 0 from main.",
                false => "Mend the error that it reports.",
            }
            .to_owned(),
        ),
        End::Killed(signal) => crash(
            format!("It crashes with {signal}."),
            cause(signal, features, &cap),
        ),
        End::OutOfMemory => crash(
            "It uses more memory than the limit.".to_owned(),
            cap.clone(),
        ),
        End::TimedOut => endless(format!(
            "It is still running at the time limit of {} s.",
            limits.time.as_secs_f64()
        )),
        End::Flooded => endless(format!(
            "It floods its output, past the limit of {} MiB.",
            limits.output_mib
        )),
        End::WroteHugeFile => endless(format!(
            "It floods a file, past the limit of {MAX_FILE_MIB} MiB."
        )),
        End::LeftChildren => Finding::mistake(
            Code::ENDLESS,
            "It exits but leaves child processes running.",
            "Wait for every process that it starts.",
        ),
    };
    Some(finding.with_log(&log))
}

fn cause(signal: &str, features: SourceFeatures, cap: &str) -> String {
    match signal {
        "SIGFPE" => "Look for a whole number that is divided by 0.".to_owned(),
        "SIGABRT" => "Look for a failed assertion, or a write past the end of an array.".to_owned(),
        "SIGSEGV" | "SIGBUS" | "SIGILL" | "SIGTRAP" => {
            let scanf = if features.uses_scanf {
                "a missing & in scanf, "
            } else {
                ""
            };
            let causes = format!(
                "Look for {scanf}a null pointer, an index out of range, or an array or a recursion too large for the stack."
            );
            match features.allocates {
                true => format!("{causes} {cap}"),
                false => causes,
            }
        }
        _ => "Find what sends it this signal.".to_owned(),
    }
}
