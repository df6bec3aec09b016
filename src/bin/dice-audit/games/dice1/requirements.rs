//! What the dice1 handout requires.

use audit_run::model::{
    Call, Check, Code, End, Finding, GeneratorUse, Judgement, Location, Outcome, Row, Runs,
    counted, judge_rows,
};

use super::{
    diagnosis::{Aspect, Diagnosis},
    questions::Questions,
};

const PRINTS: [&str; 5] = ["printf", "puts", "fputs", "fprintf", "fwrite"];
const READS: [&str; 9] = [
    "scanf", "fscanf", "scanf_s", "fgets", "gets", "getline", "getchar", "getc", "fgetc",
];

type Rule = fn(&Dice1Evidence) -> Option<Outcome>;

pub const ROWS: &[Row<Rule>] = &[
    ("builds", "Builds with the handout's gcc line", builds),
    ("do-while", "Asks and reads in a do-while loop", do_while),
    (
        "course-generator", "Takes its dice from RandomInt", course_generator,
    ),
    (
        "seed-unchanged",
        "Leaves the starter file's seed alone",
        seed_unchanged,
    ),
    ("counts", "Gets every count right", counts),
    (
        "percentage",
        "Prints the count over the rolls, to 8 decimals",
        percentage,
    ),
    (
        "wording",
        "Prints every other byte as the handout does",
        wording,
    ),
    (
        "quits-on-zero",
        "Ends at a 0, with no answer and status 0",
        quits_on_zero,
    ),
];

pub fn checklist(inputs: &[Questions], runs: &Runs, diagnosis: &Diagnosis) -> Vec<Check> {
    let unseen = match (
        &runs.records[..],
        runs.failure.as_ref().and_then(Judgement::worst),
    ) {
        ([], _) => "It does not build, so this was not seen.",
        (_, Some(cause)) => &format!("It does not get far enough to show this. {}", cause.message),
        (_, None) => "Its answers could not be paired with the questions.",
    };
    let evidence = Dice1Evidence {
        inputs,
        runs,
        diagnosis,
    };
    judge_rows(ROWS, unseen, |rule| rule(&evidence))
}

pub struct Dice1Evidence<'a> {
    inputs: &'a [Questions],
    runs: &'a Runs,
    diagnosis: &'a Diagnosis,
}

impl Dice1Evidence<'_> {
    fn calls(&self) -> &[Call] {
        self.runs.outline.as_ref().map_or(&[], |one| &one.calls)
    }

    /// Where the program first calls any of `names`.
    fn call(&self, names: &[&str]) -> Option<Location> {
        self.runs.outline.as_ref()?.call(names)
    }

    /// Where the program prints a text that has these lower-case `words`.
    fn printing(&self, words: &str) -> Option<Location> {
        let prints = |call: &&Call| call.is_any(&PRINTS) && says(call, words);
        Some(self.calls().iter().find(prints)?.location.clone())
    }

    fn usages(&self) -> impl Iterator<Item = GeneratorUse> {
        self.runs.records.iter().filter_map(|record| record.usage)
    }

    fn fault(&self, aspect: Aspect) -> Option<&Finding> {
        self.diagnosis.faults.get(&aspect)
    }

    fn is_all_answered(&self) -> bool {
        let asked = self.inputs.iter().map(|questions| questions.len());
        self.diagnosis.paired == asked.sum::<usize>()
    }

    fn has_right_counts(&self) -> bool {
        self.is_all_answered() && self.fault(Aspect::Counts).is_none()
    }

    /// The row for one `aspect` of the answers. `right` says that it has no mistake.
    fn answers(&self, aspect: Aspect, right: &str) -> Option<Outcome> {
        let answers = counted(self.diagnosis.paired, "answer");
        let met = self
            .is_all_answered()
            .then(|| Outcome::met(format!("{right} in {answers}.")));
        self.fault(aspect).map(Outcome::from).or(met)
    }
}

fn says(call: &Call, words: &str) -> bool {
    call.texts.to_lowercase().contains(words)
}

fn builds(Dice1Evidence { runs, .. }: &Dice1Evidence) -> Option<Outcome> {
    let Some(failure) = runs.findings.iter().find(|one| one.code == Code::BUILD) else {
        return Some(match runs.outline {
            Some(_) => Outcome::met("The handout's flags give no error and no warning."),
            None => Outcome::needs_source(),
        });
    };
    let is_error = |line: &&str| {
        ["error", "undefined", "multiple"]
            .iter()
            .any(|word| line.contains(word))
    };
    let error = failure.log.as_deref().unwrap_or("").lines().find(is_error);
    Some(Outcome::unmet(error.unwrap_or(&failure.message)).at(failure.location.clone()))
}

fn counts(evidence: &Dice1Evidence) -> Option<Outcome> {
    let outcome = evidence.answers(Aspect::Counts, "Every count is right")?;
    Some(outcome.near(evidence.call(&["RandomInt"])))
}

fn percentage(evidence: &Dice1Evidence) -> Option<Outcome> {
    let right = "Every percentage is its count over the rolls";
    let outcome = evidence.answers(Aspect::Percentage, right)?;
    Some(outcome.near(evidence.printing("percent")))
}

fn wording(evidence: &Dice1Evidence) -> Option<Outcome> {
    let outcome = evidence.answers(Aspect::Wording, "Every other byte is right")?;
    Some(outcome.near(evidence.printing(evidence.diagnosis.misworded())))
}

fn do_while(evidence: &Dice1Evidence) -> Option<Outcome> {
    let Some(outline) = &evidence.runs.outline else {
        return Some(Outcome::needs_source());
    };
    let is_prompt = |call: &Call| says(call, "how many") || says(call, "quit");
    // A prompt in other words, or in a variable, is whatever is printed before the read.
    let is_worded = outline.calls.iter().any(is_prompt);
    let reads_and_asks = |within: &[usize]| {
        let within = || within.iter().map(|&place| &outline.calls[place]);
        let mut before_read = within().take_while(|call| !call.is_any(&READS));
        let asks = within().any(is_prompt)
            || before_read.any(|call| call.is_any(&PRINTS) && !call.texts.contains(' '))
            || (!is_worded && within().any(|call| call.is_any(&PRINTS)));
        (within().any(|call| call.is_any(&READS)), asks)
    };
    let loops = outline.do_whiles.iter();
    let loops = loops.map(|(location, within)| (reads_and_asks(within), location.clone()));
    let (holds, location) = loops.max_by_key(|&(holds, _)| holds).unzip();
    let outcome = match holds {
        Some((true, true)) => Outcome::met("The prompt and the read are inside a do-while loop."),
        _ if !outline.is_whole => {
            return Some(Outcome::unknown("Part of the source could not be parsed."));
        }
        Some((true, _)) => Outcome::unmet("Its do-while loop holds the read, but not the prompt."),
        Some(_) => Outcome::unmet("Its do-while loop does not hold the read."),
        None => Outcome::unmet("It has no do-while loop."),
    };
    Some(outcome.at(location.or(evidence.call(&READS))))
}

fn course_generator(evidence: &Dice1Evidence) -> Option<Outcome> {
    let Some(outline) = &evidence.runs.outline else {
        return Some(match evidence.has_right_counts() {
            true => Outcome::met("Its counts are those of RandomInt's stream."),
            false => Outcome::needs_source(),
        });
    };
    let draws: u64 = evidence.usages().map(|usage| usage.draws).sum();
    let other = outline.first_random_call();
    Some(match (other, outline.call(&["RandomInt"])) {
        (Some(call), _) if !evidence.has_right_counts() => {
            Outcome::unmet(format!("It draws with {}().", call.name)).at(call.location.clone())
        }
        (_, location) if draws > 0 => Outcome::met("It was seen to call RandomInt.").at(location),
        (_, Some(location)) if evidence.diagnosis.paired == 0 => {
            Outcome::met("It calls RandomInt, though that was not seen to run.").at(location)
        }
        _ if evidence.has_right_counts() => Outcome::unknown(
            "Its counts are right, but it uses a generator of its own, or a copy of the course's.",
        ),
        _ if outline.is_whole && !evidence.runs.records.is_empty() => {
            Outcome::unmet("It never calls the course's RandomInt.")
        }
        _ => return None,
    })
}

fn seed_unchanged(evidence: &Dice1Evidence) -> Option<Outcome> {
    let (seeding, other) = (
        evidence.call(&["ut_srand"]),
        evidence.call(&["srand", "srandom"]),
    );
    let draws = evidence.usages().any(|usage| usage.draws > 0);
    let changes = evidence.usages().map(|usage| usage.changes_of_seed).max();
    Some(match changes {
        _ if evidence.has_right_counts() => {
            Outcome::met("Its counts are those of the starter file's stream.").at(seeding)
        }
        Some(changes @ 1..) => {
            let last = evidence
                .calls()
                .iter()
                .rfind(|call| call.name == "ut_srand");
            let what = match changes {
                1 => "It changes the seed with ut_srand.".to_owned(),
                _ => format!("It changes the seed with ut_srand, up to {changes} times in a run."),
            };
            Outcome::unmet(what).at(last.map(|call| call.location.clone()))
        }
        Some(_) if draws || evidence.call(&["RandomInt"]).is_some() => {
            Outcome::met("No call of ut_srand moves the stream.").at(seeding)
        }
        _ if other.is_some() => Outcome::unmet("It seeds another generator.").at(other),
        Some(_) if evidence.runs.failure.is_none() => {
            Outcome::unknown("It leaves the seed alone, but does not draw from that stream.")
        }
        _ if evidence.runs.outline.is_some() => return None,
        _ => match evidence.fault(Aspect::Counts) {
            Some(finding) if finding.code == Code::RESEEDS => finding.into(),
            _ => Outcome::needs_source(),
        },
    })
}

fn quits_on_zero(evidence: &Dice1Evidence) -> Option<Outcome> {
    if let Some(finding) = evidence.fault(Aspect::Quitting) {
        return Some(Outcome::from(finding).near(evidence.call(&READS)));
    }
    // Given just a 0, or having answered all else, a program can only have failed at the 0.
    let runs = evidence.inputs.iter().zip(&evidence.runs.records);
    let mut at_zero = runs.filter(|(questions, record)| {
        let has_answered = evidence.is_all_answered() && record.broken != Some(End::OutOfMemory);
        questions.ends_in_zero() && (questions.is_empty() || has_answered)
    });
    match evidence.runs.failure.as_ref().and_then(Judgement::worst) {
        Some(finding) if at_zero.clone().any(|(_, run)| run.broken.is_some()) => {
            let what = format!("It does not end well at the 0. {}", finding.message);
            Some(Outcome::unmet(what).at(evidence.call(&READS)))
        }
        _ => at_zero
            .any(|(_, run)| run.broken.is_none())
            .then(|| Outcome::met("At a 0 it gives no answer, and ends with status 0.")),
    }
}
