//! The verdict on dice1 comes from the bytes. The rest only explains it.

use audit_judge::compare::text::framing;
use audit_run::{
    Program,
    model::{Code, Difference, Finding, GeneratorUse, Record},
};
use faithful_dice::{
    fast::Engine,
    internal::dice1::wording::{Answer, PROMPT},
};
use faithful_text::{Charset, decode};
use itertools::Itertools;
use prng::Course;

use super::{
    counts::{self, Tally},
    diagnosis::{Aspect, Diagnosis},
    draws::{self, Draws},
    percentage,
    questions::Questions,
    transcript::Transcript,
    wording,
};

/// Judges a program by several runs at once, so that one diagnosis must fit them all.
pub fn judge_runs(program: &Program, inputs: &[Questions], records: &[Record]) -> Diagnosis {
    let start = Course::new();
    let mut judge = Judge::new(&start);
    for (questions, record) in inputs.iter().zip(records) {
        let text = decode(&record.output, Charset::Unicode);
        // No shell stood between the program and us, so these are its own doing.
        let own = framing(b"", &record.output);
        let text = text.replace("\r\n", "\n");
        let (text, usage) = match record.broken {
            Some(_) => (cut_to_answers(&text, questions), None),
            None => (Some(text), record.usage),
        };
        let Some(text) = text else { continue };
        if !own.is_empty() {
            let (_, right) = judge.right(questions, &[]);
            judge.keep_first(
                questions,
                Difference::of_bytes(right.as_bytes(), &record.output),
            );
        }
        judge.diagnosis.add(Aspect::Wording, own);
        judge.add(questions, &text, &[], 1, usage);
    }
    let mut usages = records.iter().filter_map(|record| record.usage);
    let seeds_again = usages.any(|usage| usage.changes_of_seed > 1);
    judge.finish(|questions| draws::of(program, questions, seeds_again))
}

/// Output that was broken off, ended rightly after its answer to the last question, if it has one.
pub fn cut_to_answers(text: &str, questions: &Questions) -> Option<String> {
    let answers = Transcript::parse(text, questions.len().max(1)).answers;
    let last = answers.get(questions.len().checked_sub(1)?)?;
    Some(format!("{}.\n\n{PROMPT}", &text[..last.percentage.end()]))
}

/// Gathers the runs of one program, each of which starts from the generator `start`.
pub struct Judge<'a> {
    start: &'a Course,
    engine: Engine,
    diagnosis: Diagnosis,
    tallies: Vec<Tally<'a>>,
}

impl<'a> Judge<'a> {
    pub fn new(start: &'a Course) -> Self {
        Self {
            start,
            engine: Engine::new(),
            diagnosis: Diagnosis::default(),
            tallies: vec![],
        }
    }

    /// The right counts, and the right output around what was `typed` at each prompt.
    fn right(&self, questions: &Questions, typed: &[&str]) -> (Vec<u64>, String) {
        let mut rng = self.start.clone();
        let count = |&rolls| self.engine.count_yahtzees(&mut rng, rolls, |_| ());
        let counts = questions.iter().map(count).collect_vec();
        let answer = |(&rolls, &count)| Answer { rolls, count }.to_string();
        let answers = questions.iter().zip(&counts).map(answer);
        let text = wording::conversation(answers.chain([String::new()]), typed);
        (counts, text)
    }

    /// The first run that differs is the report's evidence.
    fn keep_first(&mut self, questions: &Questions, difference: Option<Difference>) {
        let judgement = &mut self.diagnosis.judgement;
        if judgement.input.is_none() {
            (judgement.input, judgement.difference) = (Some(questions.to_string()), difference);
        }
    }

    /// Adds a run that printed `text`, which starts on `first_line` of its file.
    pub fn add(
        &mut self,
        questions: &'a Questions,
        text: &str,
        typed: &[&str],
        first_line: usize,
        usage: Option<GeneratorUse>,
    ) {
        let (right, expected) = self.right(questions, typed);
        let difference = Difference::first(&expected, text, first_line);
        drop(expected);
        let seen = if difference.is_some() {
            self.keep_first(questions, difference);
            self.diagnose_text(questions, text, typed)
        } else {
            Some(right.iter().map(|&count| count as i64).collect())
        };
        self.tallies.extend(seen.map(|seen| Tally {
            questions,
            right,
            seen,
            usage,
        }));
    }

    /// Names what is wrong in `text` apart from its counts, and returns those if it has one for each question.
    fn diagnose_text(
        &mut self,
        questions: &Questions,
        text: &str,
        typed: &[&str],
    ) -> Option<Vec<i64>> {
        let (diagnosis, transcript) = (
            &mut self.diagnosis,
            Transcript::parse(text, questions.len() + 2),
        );
        match wording::align(&transcript, questions) {
            Ok(answers) => {
                let misworded = wording::diagnose(&transcript, questions, typed);
                diagnosis.add(Aspect::Wording, misworded);
                diagnosis.add(Aspect::Percentage, percentage::diagnose(answers, questions));
                Some(answers.iter().map(|one| one.count.value as i64).collect())
            }
            Err(finding) => {
                let replies = text.replace(PROMPT.trim_end(), "");
                if !questions.is_empty() && !replies.contains(|c: char| c.is_ascii_digit()) {
                    diagnosis.blame(Aspect::Counts, &finding);
                    diagnosis.blame(Aspect::Percentage, &finding);
                }
                diagnosis.add(Aspect::Wording, vec![*finding]);
                None
            }
        }
    }

    pub fn finish(self, draws: impl Fn(&Questions) -> Draws) -> Diagnosis {
        let mut diagnosis = self.diagnosis;
        diagnosis.paired = self.tallies.iter().map(|one| one.questions.len()).sum();
        let about_text = std::mem::take(&mut diagnosis.judgement.findings);
        let about_counts = counts::diagnose(&self.tallies, self.start, &self.engine, draws);
        diagnosis.add(Aspect::Counts, about_counts);
        diagnosis.judgement.add_new(about_text);
        if diagnosis.judgement.findings.is_empty() && diagnosis.judgement.difference.is_some() {
            let message = "The output differs, and no known mistake fits.";
            let hint = "Start from the first difference.";
            let finding = Finding::mistake(Code::UNEXPLAINED, message, hint);
            diagnosis.add(Aspect::Wording, vec![finding]);
        }
        diagnosis
    }
}
