//! The verdict on dice1 comes from the bytes; the rest only explains it.

use prng::Course;

use super::{
    answers::{Answers, Aspect},
    counters::Counters,
    counts::{self, Tally},
    layout, percentage,
    questions::{Questions, QuestionsError},
    saved,
    terminal::{self, Excerpt},
    transcript::{self, Transcript},
};
use crate::audit::model::{Code, Difference, Finding, Judgement, Record};
use crate::audit::sys::decode;
use crate::dice1::wording::{Answer, PROMPT};
use crate::fast::Engine;

/// Judges saved output. Without `questions`, they are read from it.
pub fn check(bytes: &[u8], questions: Option<&Questions>, start: &Course) -> Judgement {
    let (text, mut notes) = saved::undo_shell(bytes);
    let copy = terminal::read(&text);
    let asked = match asked(&text, &copy.runs, questions) {
        Ok(asked) => asked,
        Err(error) => return Finding::cannot_judge(format_args!("The transcript {error}.")).into(),
    };
    let mut judge = Judge::new(start);
    for (run, asked) in copy.runs.iter().zip(&asked) {
        let typed = transcript::typed(&run.text);
        // A copy that stops after an answer does not show that the program did.
        let completed = cut_to_answers(&run.text, asked)
            .filter(|_| run.is_cut_off && typed.len() == asked.len());
        judge.add(
            asked,
            completed.as_deref().unwrap_or(&run.text),
            &typed,
            run.first_line,
            None,
        );
    }
    if terminal::tells_of_a_crash(copy.after) {
        notes.push(Finding::note(
            Code::CRASH,
            "What follows the last prompt tells of a crash. `dice-audit run` would show it.",
        ));
    }
    if copy.has_doubtful_frame {
        let message = "Text before the first prompt or after the last was taken for the terminal's. If the program prints it, diff would object.";
        notes.push(Finding::note(Code::WORDING, message));
    }
    let mut judgement = judge.finish().judgement;
    judgement.add_new(notes);
    judgement
}

/// The questions of each of the `runs` in `text`.
fn asked(
    text: &str,
    runs: &[Excerpt],
    given: Option<&Questions>,
) -> Result<Vec<Questions>, QuestionsError> {
    if !terminal::is_of_the_game(text) {
        return Err(QuestionsError::Unrelated);
    }
    let of_run = |run: &Excerpt| {
        let typed = transcript::typed(&run.text);
        let own = || Questions::read(&run.text, &typed);
        match given {
            // Among several runs, one that was typed or broken off is no run on that input.
            Some(_)
                if runs.len() > 1
                    && (!typed.is_empty() || own().is_ok_and(|asked| asked.is_empty())) =>
            {
                own()
            }
            Some(given) => given.confirm(&typed),
            None => own(),
        }
    };
    let asked = runs.iter().map(of_run).collect::<Result<Vec<_>, _>>()?;
    Questions::within_limits(asked.iter().flat_map(|run| run.iter().copied()))?;
    match asked.iter().all(|run| run.is_empty()) {
        true => Err(QuestionsError::Unanswered),
        false => Ok(asked),
    }
}

/// Judges a program by several runs at once, so that one diagnosis must fit them all.
pub fn judge_runs(inputs: &[Questions], records: &[Record]) -> Answers {
    let start = Course::new();
    let mut judge = Judge::new(&start);
    for (questions, record) in inputs.iter().zip(records) {
        let text = decode(&record.output);
        // No shell stood between the program and us, so these are its own doing.
        let own = saved::own_doing(&record.output, &text);
        let text = text.replace("\r\n", "\n");
        let Some(text) = (match record.broken {
            Some(_) => cut_to_answers(&text, questions),
            None => Some(text),
        }) else {
            continue;
        };
        if !own.is_empty() && judge.answers.judgement.input.is_none() {
            let raw = String::from_utf8_lossy(&record.output);
            judge.answers.judgement.input = Some(questions.to_string());
            judge.answers.judgement.difference =
                Difference::first(&judge.right(questions, &[]).1, &raw, 1);
        }
        judge.answers.add(Aspect::Wording, own);
        judge.add(
            questions,
            &text,
            &[],
            1,
            Counters::of(record).filter(|_| record.broken.is_none()),
        );
    }
    judge.finish()
}

/// Output that was broken off, ended rightly after its answer to the last question, if it has one.
pub fn cut_to_answers(text: &str, questions: &Questions) -> Option<String> {
    let answers = Transcript::parse(text, questions.len().max(1)).answers;
    let last = answers.get(questions.len().checked_sub(1)?)?;
    Some(format!("{}.\n\n{PROMPT}", &text[..last.percentage.end()]))
}

struct Judge<'a> {
    start: &'a Course,
    engine: Engine,
    answers: Answers,
    tallies: Vec<Tally<'a>>,
}

impl<'a> Judge<'a> {
    fn new(start: &'a Course) -> Self {
        Self {
            start,
            engine: Engine::new(),
            answers: Answers::default(),
            tallies: vec![],
        }
    }

    /// The right counts, and the right output around what was `typed` at each prompt.
    fn right(&self, questions: &Questions, typed: &[&str]) -> (Vec<u64>, String) {
        let mut rng = self.start.clone();
        let counts: Vec<_> = questions
            .iter()
            .map(|&rolls| self.engine.count_yahtzees(&mut rng, rolls, |_| ()))
            .collect();
        let answers = questions
            .iter()
            .zip(&counts)
            .map(|(&rolls, &count)| Answer { rolls, count }.to_string());
        let text = conversation(answers.chain([String::new()]), typed);
        (counts, text)
    }

    fn add(
        &mut self,
        questions: &'a Questions,
        text: &str,
        typed: &[&str],
        first_line: usize,
        counters: Option<Counters>,
    ) {
        let (right, expected) = self.right(questions, typed);
        let Some(difference) = Difference::first(&expected, text, first_line) else {
            let seen = right.iter().map(|&count| count as i64).collect();
            return self.tallies.push(Tally {
                questions,
                right,
                seen,
                counters,
            });
        };
        drop(expected);
        let judgement = &mut self.answers.judgement;
        judgement.input.get_or_insert_with(|| questions.to_string());
        judgement.difference.get_or_insert(difference);

        let transcript = Transcript::parse(text, questions.len() + 2);
        match layout::align(&transcript, questions) {
            Err(finding) => {
                if !questions.is_empty()
                    && !text
                        .replace(PROMPT.trim_end(), "")
                        .contains(|c: char| c.is_ascii_digit())
                {
                    self.answers.blame(Aspect::Counts, &finding);
                    self.answers.blame(Aspect::Percentage, &finding);
                }
                self.answers.add(Aspect::Wording, vec![finding]);
            }
            Ok(answers) => {
                self.answers.add(
                    Aspect::Wording,
                    layout::diagnose(&transcript, questions, typed),
                );
                self.answers
                    .add(Aspect::Percentage, percentage::diagnose(answers, questions));
                let seen = answers
                    .iter()
                    .map(|answer| answer.count.value as i64)
                    .collect();
                self.tallies.push(Tally {
                    questions,
                    right,
                    seen,
                    counters,
                });
            }
        }
    }

    fn finish(self) -> Answers {
        let mut answers = self.answers;
        answers.paired = self.tallies.iter().map(|tally| tally.questions.len()).sum();
        let about_layout = std::mem::take(&mut answers.judgement.findings);
        answers.add(
            Aspect::Counts,
            counts::diagnose(&self.tallies, self.start, &self.engine),
        );
        answers.judgement.add_new(about_layout);
        if answers.judgement.findings.is_empty() && answers.judgement.difference.is_some() {
            let message = "The output differs, and no known mistake fits.";
            let finding = Finding::mistake(
                Code::UNEXPLAINED,
                message,
                "Start from the first difference.",
            );
            answers.add(Aspect::Wording, vec![finding]);
        }
        answers
    }
}

/// A prompt before each of `replies`, followed by what was typed there, if anything.
pub fn conversation(replies: impl Iterator<Item = String>, typed: &[&str]) -> String {
    let mut text = String::new();
    for (index, reply) in replies.enumerate() {
        text.extend([PROMPT, typed.get(index).unwrap_or(&""), &reply]);
    }
    text
}
