//! What the dice1 handout requires.

use super::{
    answers::{Answers, Aspect},
    counters::Counters,
    questions::Questions,
};
use crate::audit::model::{
    Call, Code, End, Finding, Location, Outcome, Outline, Row, Runs, Severity, counted,
};

const PRINTS: [&str; 5] = ["printf", "puts", "fputs", "fprintf", "fwrite"];
const READS: [&str; 9] = [
    "scanf", "fscanf", "scanf_s", "fgets", "gets", "getline", "getchar", "getc", "fgetc",
];

type Rule = fn(&Facts) -> Option<Outcome>;

pub const ROWS: &[Row<Rule>] = &[
    ("builds", "Builds with the handout's gcc line", builds),
    ("do-while", "Asks and reads in a do-while loop", do_while),
    (
        "course-generator",
        "Takes its dice from RandomInt",
        course_generator,
    ),
    (
        "seed-unchanged",
        "Leaves the starter file's seed alone",
        seed_unchanged,
    ),
    ("counts", "Gets every count right", |facts| {
        let outcome = facts.answers(Aspect::Counts, "Every count is right");
        Some(outcome?.near(facts.call(&["RandomInt"])))
    }),
    (
        "percentage",
        "Prints the count over the rolls, to 8 decimals",
        |facts| {
            let outcome = facts.answers(
                Aspect::Percentage,
                "Every percentage is its count over the rolls",
            );
            Some(outcome?.near(facts.printing("percent")))
        },
    ),
    (
        "wording",
        "Prints every other byte as the handout does",
        |facts| {
            let outcome = facts.answers(Aspect::Wording, "Every other byte is right");
            Some(outcome?.near(facts.printing(facts.answers.misworded())))
        },
    ),
    (
        "quits-on-zero",
        "Ends at a 0, with no answer and status 0",
        quits_on_zero,
    ),
];

pub struct Facts<'a> {
    pub inputs: &'a [Questions],
    pub runs: &'a Runs,
    pub answers: &'a Answers,
}

impl Facts<'_> {
    /// Why a row that no rule could judge is unknown.
    pub fn unseen(&self) -> &'static str {
        match (&self.runs.records[..], &self.runs.failure) {
            ([], _) => "It does not build, so this was not seen.",
            (_, Some(_)) => "It does not get far enough to show this.",
            (_, None) => "Its answers could not be paired with the questions.",
        }
    }

    fn call(&self, names: &[&str]) -> Option<Location> {
        self.runs.outline.as_ref()?.call(names)
    }

    /// Where it prints a text that has these lower-case `words`.
    fn printing(&self, words: &str) -> Option<Location> {
        let mut calls = self.runs.outline.iter().flat_map(|outline| &outline.calls);
        let call =
            calls.find(|call| call.is_any(&PRINTS) && call.texts.to_lowercase().contains(words))?;
        Some(call.location.clone())
    }

    fn counters(&self) -> impl Iterator<Item = Counters> {
        self.runs.records.iter().filter_map(Counters::of)
    }

    fn is_all_answered(&self) -> bool {
        self.answers.paired
            == self
                .inputs
                .iter()
                .map(|questions| questions.len())
                .sum::<usize>()
    }

    fn has_right_counts(&self) -> bool {
        self.is_all_answered() && self.answers.fault(Aspect::Counts).is_none()
    }

    fn answers(&self, aspect: Aspect, right: &str) -> Option<Outcome> {
        let met = || {
            Outcome::met(format!(
                "{right} in {}.",
                counted(self.answers.paired, "answer")
            ))
        };
        self.answers
            .fault(aspect)
            .map(Outcome::from)
            .or(self.is_all_answered().then(met))
    }
}

fn builds(Facts { runs, .. }: &Facts) -> Option<Outcome> {
    let is_failure =
        |finding: &&Finding| finding.code == Code::BUILD && finding.severity == Severity::Mistake;
    Some(
        match (runs.findings.iter().find(is_failure), &runs.outline) {
            (Some(finding), _) => {
                let mut log = finding.log.iter().flat_map(|log| log.lines());
                let error = log.find(|line| {
                    ["error", "undefined", "multiple"]
                        .iter()
                        .any(|word| line.contains(word))
                });
                Outcome::unmet(error.unwrap_or(&finding.message)).at(finding.location.clone())
            }
            (None, Some(_)) => Outcome::met("The handout's flags give no error and no warning."),
            (None, None) => Outcome::needs_source(),
        },
    )
}

fn do_while(facts: &Facts) -> Option<Outcome> {
    let Some(Outline {
        calls,
        do_whiles,
        is_whole,
        ..
    }) = &facts.runs.outline
    else {
        return Some(Outcome::needs_source());
    };
    let has_words = |call: &Call| {
        ["how many", "quit"]
            .iter()
            .any(|words| call.texts.to_lowercase().contains(words))
    };
    // A prompt in other words, or in a variable, is whatever is printed before the read.
    let is_worded = calls.iter().any(has_words);
    let asks_and_reads = |within: &[usize]| {
        let within = || within.iter().map(|&place| &calls[place]);
        let before_read = within().take_while(|call| !call.is_any(&READS));
        let is_bare =
            |call: &Call| call.is_any(&PRINTS) && (!is_worded || !call.texts.contains(' '));
        let asks = within().any(has_words)
            || { before_read }.any(is_bare)
            || (!is_worded && within().any(|call| call.is_any(&PRINTS)));
        (asks, within().any(|call| call.is_any(&READS)))
    };
    let loops = do_whiles
        .iter()
        .map(|(location, within)| (asks_and_reads(within), location));
    let (evidence, location) = match loops.max_by_key(|&((asks, reads), _)| (reads, asks)) {
        Some(((true, true), location)) => {
            return Some(
                Outcome::met("The prompt and the read are inside a do-while loop.")
                    .at(location.clone()),
            );
        }
        _ if !is_whole => return Some(Outcome::unknown("Part of the source could not be parsed.")),
        Some(((_, true), location)) => (
            "Its do-while loop holds the read, but not the prompt.",
            Some(location.clone()),
        ),
        Some((_, location)) => (
            "Its do-while loop does not hold the read.",
            Some(location.clone()),
        ),
        None => ("It has no do-while loop.", facts.call(&READS)),
    };
    Some(Outcome::unmet(evidence).at(location))
}

fn course_generator(facts: &Facts) -> Option<Outcome> {
    let Some(outline) = &facts.runs.outline else {
        let right = facts
            .has_right_counts()
            .then(|| Outcome::met("Its counts are those of RandomInt's stream."));
        return right.or(Some(Outcome::needs_source()));
    };
    let draws: u64 = facts.counters().map(|counters| counters.draws).sum();
    let other = outline.first_random_call();
    Some(match (other, outline.call(&["RandomInt"])) {
        (Some(call), _) if !facts.has_right_counts() => {
            Outcome::unmet(format!("It draws with {}().", call.name)).at(call.location.clone())
        }
        (_, location) if draws > 0 => {
            Outcome::met(format!("It called RandomInt {draws} times.")).at(location)
        }
        (_, Some(location)) if facts.answers.paired == 0 => {
            Outcome::met("It calls RandomInt, though that was not seen to run.").at(location)
        }
        _ if facts.has_right_counts() => Outcome::unknown(
            "Its counts are right, but it uses a generator of its own, or a copy of the course's.",
        ),
        _ if outline.is_whole && !facts.runs.records.is_empty() => {
            Outcome::unmet("It never calls the course's RandomInt.")
        }
        _ => return None,
    })
}

fn seed_unchanged(facts: &Facts) -> Option<Outcome> {
    let seeding = facts.call(&["ut_srand"]);
    let draws = facts.counters().any(|counters| counters.draws > 0);
    let changes = facts
        .counters()
        .map(|counters| counters.changes_of_seed)
        .max();
    let is_reseeded = facts
        .answers
        .fault(Aspect::Counts)
        .filter(|finding| finding.code == Code::RESEEDS);
    Some(match changes {
        Some(changes @ 1..) if !facts.has_right_counts() => {
            let last = facts
                .runs
                .outline
                .iter()
                .flat_map(|outline| &outline.calls)
                .rfind(|call| call.is_any(&["ut_srand"]));
            Outcome::unmet(format!(
                "It moves the stream with ut_srand, up to {} in a run.",
                counted(changes, "time")
            ))
            .at(last.map(|call| call.location.clone()))
        }
        _ if facts.has_right_counts() => {
            Outcome::met("Its counts are those of the starter file's stream.").at(seeding)
        }
        Some(_) if draws || facts.call(&["RandomInt"]).is_some() => {
            Outcome::met("No call of ut_srand moves the stream.").at(seeding)
        }
        _ if facts.call(&["srand", "srandom"]).is_some() => {
            Outcome::unmet("It seeds another generator.").at(facts.call(&["srand", "srandom"]))
        }
        Some(_) if facts.runs.failure.is_none() => {
            Outcome::unknown("It leaves the seed alone, but does not draw from that stream.")
        }
        _ if facts.runs.outline.is_none() => {
            is_reseeded.map_or_else(Outcome::needs_source, Outcome::from)
        }
        _ => return None,
    })
}

fn quits_on_zero(facts: &Facts) -> Option<Outcome> {
    if let Some(finding) = facts.answers.fault(Aspect::Quitting) {
        return Some(Outcome::from(finding).near(facts.call(&READS)));
    }
    let runs = || {
        facts
            .inputs
            .iter()
            .zip(&facts.runs.records)
            .filter(|(questions, _)| questions.ends_in_zero())
    };
    let failure = facts
        .runs
        .failure
        .as_ref()
        .and_then(|failure| failure.worst());
    // Given just a 0, or having answered all else, it can only have failed at the 0.
    let fails_at_zero = runs().any(|(questions, record)| {
        record.broken.is_some_and(|end| {
            questions.is_empty() || (facts.is_all_answered() && end != End::OutOfMemory)
        })
    });
    match failure {
        Some(finding) if fails_at_zero => Some(
            Outcome::unmet(format!(
                "It does not end well at the 0. {}",
                finding.message
            ))
            .at(facts.call(&READS)),
        ),
        _ => {
            let sound = runs().filter(|(questions, record)| {
                record.broken.is_none() && (questions.is_empty() || facts.is_all_answered())
            });
            (sound.count() > 0)
                .then(|| Outcome::met("At a 0 it gives no answer, and ends with status 0."))
        }
    }
}
