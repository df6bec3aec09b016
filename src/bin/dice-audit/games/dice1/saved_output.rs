//! Judging dice1's output as someone saved it: redirected to a file, or copied from a terminal.

use audit_run::model::{Code, Finding, Judgement};
use prng::Course;

use super::{
    draws::Draws,
    judge::{Judge, cut_to_answers},
    questions::{Questions, QuestionsError},
    shell_changes,
    terminal_copy::{self, CopiedRun},
    transcript,
};

/// Judges the saved `bytes`. Without `questions`, those are read from the output itself.
pub fn check(bytes: &[u8], questions: Option<&Questions>, start: &Course) -> Judgement {
    let (text, mut notes) = shell_changes::undo(bytes);
    let copy = terminal_copy::read(&text);
    let asked = match asked(&text, &copy.runs, questions) {
        Ok(asked) => asked,
        Err(error) => return Finding::cannot_judge(format_args!("The transcript {error}.")).into(),
    };
    let mut judge = Judge::new(start);
    for (run, asked) in copy.runs.iter().zip(&asked) {
        let typed = transcript::typed(&run.text);
        // A copy that stops after an answer does not show that the program did.
        let may_go_on = run.is_cut_off && typed.len() == asked.len();
        let completed = cut_to_answers(&run.text, asked).filter(|_| may_go_on);
        let text = completed.as_deref().unwrap_or(&run.text);
        judge.add(asked, text, &typed, run.first_line, None);
    }
    if terminal_copy::tells_of_a_crash(copy.after) {
        let message =
            "What follows the last prompt tells of a crash. `dice-audit run` would show it.";
        notes.push(Finding::note(Code::CRASH, message));
    }
    if copy.has_doubtful_frame {
        let message = "Text before the first prompt or after the last was taken for the terminal's. If the program prints it, diff would object.";
        notes.push(Finding::note(Code::WORDING, message));
    }
    let mut judgement = judge.finish(|_| Draws::Unseen).judgement;
    judgement.add_new(notes);
    judgement
}

/// The questions of each of the `runs` in `text`.
fn asked(
    text: &str,
    runs: &[CopiedRun],
    given: Option<&Questions>,
) -> Result<Vec<Questions>, QuestionsError> {
    if !terminal_copy::is_of_the_game(text) {
        return Err(QuestionsError::Unrelated);
    }
    let of_run = |run: &CopiedRun| {
        let typed = transcript::typed(&run.text);
        let own = || Questions::read(&run.text, &typed);
        // Among several runs, one that was typed or broken off is no run on the given input.
        let is_apart = || !typed.is_empty() || own().is_ok_and(|asked| asked.is_empty());
        match given {
            Some(given) if runs.len() < 2 || !is_apart() => given.confirm(&typed),
            _ => own(),
        }
    };
    let asked = runs.iter().map(of_run).collect::<Result<Vec<_>, _>>()?;
    Questions::within_limits(asked.iter().flat_map(|run| run.iter().copied()))?;
    match asked.iter().all(|run| run.is_empty()) {
        true => Err(QuestionsError::Unanswered),
        false => Ok(asked),
    }
}
