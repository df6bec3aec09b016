//! Judges saved dice1 output, for `dice-audit check`. The output may have been redirected to a file
//! or copied from a terminal, and a copy may hold several runs. No program is run. A *question* is
//! a number of rolls that the user types at the prompt.

use audit_run::model::{Code, Finding, Judgement};
use prng::Course;

use super::{
    draws::DrawCheck,
    judge::{Judge, with_correct_ending},
    questions::{Questions, QuestionsError},
    shell_changes,
    terminal_copy::{self, CopiedRun},
    transcript,
};

/// Judges the saved `bytes`, taking each run to start with the generator in the state `start`.
/// If no `questions` are given, they are read from the output itself.
pub fn check(bytes: &[u8], questions: Option<&Questions>, start: &Course) -> Judgement {
    let (text, mut notes) = shell_changes::undo(bytes);
    let copy = terminal_copy::read(&text);
    let asked = match questions_of_runs(&text, &copy.runs, questions) {
        Ok(asked) => asked,
        Err(error) => return Finding::cannot_judge(format_args!("The transcript {error}.")).into(),
    };

    let mut judge = Judge::new(start);
    for (run, asked) in copy.runs.iter().zip(&asked) {
        let typed = transcript::typed_input(&run.text);
        // If the copy stops after an answer, the program may still have printed its next prompt.
        let may_go_on = run.may_be_cut_off && typed.len() == asked.len();
        let completed = if may_go_on {
            with_correct_ending(&run.text, asked)
        } else {
            None
        };
        let text = completed.as_deref().unwrap_or(&run.text);
        judge.add_run(asked, text, &typed, run.first_line, None);
    }

    if terminal_copy::reports_crash(copy.after) {
        let message =
            "What follows the last prompt tells of a crash. `dice-audit run` would show it.";
        notes.push(Finding::note(Code::CRASH, message));
    }
    if copy.may_omit_program_output {
        let message = "Text before the first prompt or after the last was taken for the terminal's. If the program prints it, diff would object.";
        notes.push(Finding::note(Code::WORDING, message));
    }
    let mut judgement = judge.finish(|_| DrawCheck::Unseen).judgement;
    judgement.add_new(notes);
    judgement
}

/// Returns the questions of each of the `runs` in `text`. `given` holds those of `--input`.
fn questions_of_runs(
    text: &str,
    runs: &[CopiedRun],
    given: Option<&Questions>,
) -> Result<Vec<Questions>, QuestionsError> {
    if !terminal_copy::looks_like_dice1(text) {
        return Err(QuestionsError::Unrelated);
    }
    let of_run = |run: &CopiedRun| {
        let typed = transcript::typed_input(&run.text);
        let from_output = || Questions::from_transcript(&run.text, &typed);
        // Of several runs, one that was typed by hand or has no answer did not read `--input`.
        let has_other_input =
            || !typed.is_empty() || from_output().is_ok_and(|asked| asked.is_empty());
        match given {
            Some(given) if runs.len() < 2 || !has_other_input() => given.confirm(&typed),
            _ => from_output(),
        }
    };
    let asked = runs.iter().map(of_run).collect::<Result<Vec<_>, _>>()?;
    Questions::check_limits(asked.iter().flat_map(|run| run.iter().copied()))?;
    if asked.iter().all(|run| run.is_empty()) {
        Err(QuestionsError::Unanswered)
    } else {
        Ok(asked)
    }
}
