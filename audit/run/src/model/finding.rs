//! A [`Finding`] is one thing that the auditor reports about a submission: a mistake, a note, or
//! the reason why it could not be judged.

use std::fmt::{self, Display};

use serde::Serialize;

use super::location::Location;

/// The stable name of a kind of finding. The shared codes are here, and the others are defined
/// beside the code that reports them.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, Serialize)]
pub struct Code(pub &'static str);

impl Code {
    pub const BUILD: Self = Self("build");
    pub const CANNOT_JUDGE: Self = Self("cannot-judge");
    pub const CRASH: Self = Self("crash");
    pub const DICE_COUNT: Self = Self("dice-count");
    pub const DIE_RANGE: Self = Self("die-range");
    pub const ENDLESS: Self = Self("endless");
    pub const FINAL_SCORE: Self = Self("final-score");
    pub const OCTAVE_ONLY: Self = Self("octave-only");
    pub const REQUIREMENT: Self = Self("requirement");
    pub const RESEEDS: Self = Self("reseeds");
    pub const ROLLS_ONCE: Self = Self("rolls-once");
    pub const STARTING_SCORE: Self = Self("starting-score");
    pub const UNEXPLAINED: Self = Self("unexplained");
    pub const WORDING: Self = Self("wording");
    pub const WRONG_GENERATOR: Self = Self("wrong-generator");
}

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A remark that does not change the verdict.
    Note,
    /// The program is wrong, and fails.
    Mistake,
    /// The program could not be judged.
    Error,
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    #[serde(flatten)]
    pub location: Option<Location>,
    /// How to fix the mistake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// Error output from the compiler or from the program itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log: Option<Box<str>>,
    /// The id of the requirement that the mistake breaks, where a checklist cannot tell that for
    /// itself.
    #[serde(skip)]
    pub breaks: Option<&'static str>,
}

impl Finding {
    pub fn mistake(code: Code, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..Self::new(code, Severity::Mistake, message.into())
        }
    }

    pub fn note(code: Code, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Note, message.into())
    }

    pub fn cannot_judge(reason: impl Display) -> Self {
        Self::new(Code::CANNOT_JUDGE, Severity::Error, reason.to_string())
    }

    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        let location = location.into();
        Self { location, ..self }
    }

    /// Records the id of the requirement that this mistake breaks.
    pub fn breaking(self, requirement: &'static str) -> Self {
        let breaks = Some(requirement);
        Self { breaks, ..self }
    }

    /// Appends a `sentence` to the message.
    pub fn with_sentence(self, sentence: &str) -> Self {
        let message = format!("{} {sentence}", self.message);
        Self { message, ..self }
    }

    /// Copies this finding as a note, with `preface` before its message and without its hint.
    pub fn as_note(&self, code: Code, preface: &str) -> Self {
        Self {
            code,
            severity: Severity::Note,
            message: format!("{preface} {}", self.message),
            hint: None,
            ..self.clone()
        }
    }

    /// Attaches error output, unless it is blank.
    pub fn with_log(self, log: &str) -> Self {
        let log = Some(log.trim_end())
            .filter(|log| !log.is_empty())
            .map(Into::into);
        Self { log, ..self }
    }

    fn new(code: Code, severity: Severity, message: String) -> Self {
        Self {
            code,
            severity,
            message,
            location: None,
            hint: None,
            log: None,
            breaks: None,
        }
    }
}
