//! The outcomes shared by the FIFTY steps that ask for something to be printed in each round.

use audit_judge::scoring::labels;
use audit_run::model::Outcome;

use super::split_game::{OutputLine, SplitGame};

/// The outcome when all the `rounds` print `what`, with `line` as the example. It is met, unless
/// the line gives its only number the `wrong_label`, as "Round 25" does for a score of 25.
pub fn printed(line: &OutputLine, what: &str, wrong_label: &str, rounds: usize) -> Outcome {
    let is_mislabelled = match line.numbers[..] {
        [(_, only)] => {
            labels::is_called_just(wrong_label, line.text_before(only))
                && line.print.text.trim_end().ends_with(labels::is_digit)
        }
        _ => false,
    };
    let words = line.quoted();
    let outcome = if is_mislabelled {
        Outcome::unmet(format!("It prints {what} as its {wrong_label}: {words}."))
    } else {
        Outcome::met(format!("All {rounds} rounds print {what}, as in {words}."))
    };
    outcome.at(line.location())
}

/// The outcome when a round leaves something out. It is unmet, or unknown if every game ends with
/// at least two numbers for each round, since those may be a table of the rounds.
pub fn not_printed(games: &[SplitGame], evidence: String) -> Outcome {
    let has_table = |game: &SplitGame| {
        let lines = game.sections.iter().flatten();
        let closing = lines.filter(|line| line.is_closing);
        closing.flat_map(|line| &line.numbers).count() >= 2 * game.rounds.len()
    };
    if games.iter().all(has_table) {
        Outcome::unknown(evidence + " It may be in the table that follows the game.")
    } else {
        Outcome::unmet(evidence)
    }
}
