//! The checklist for FIFTY: the handout's numbered steps, each with the function that judges it.
//!
//! [`splitting`] divides each game and its output into rounds, and [`views`] does that once for each
//! set of mistakes that could explain the program. Most steps are then judged round by round.

mod messages;
mod opening;
mod outcomes;
mod printed_scores;
mod round_number;
mod round_output;
mod scores;
mod split_game;
mod splitting;
mod views;

use audit_run::model::{Check, Outcome, Row, Status, judge_rows};
use faithful_dice::rules::fifty::Throw;
use views::{FiftyEvidence, Views};

use super::mistakes::throws;

/// Judges one step. It gives `None` if nothing was seen either way.
type FiftyRule = fn(&Views) -> Option<Outcome>;

/// The id, title and rule of each requirement.
pub const ROWS: &[Row<FiftyRule>] = &[
    (
        "step-1",
        "Plays a whole game for one player, unaided",
        plays_unaided,
    ),
    ("step-2", "Has a copyright notice", opening::copyright),
    (
        "step-3",
        "Clears the window and the variables",
        opening::clears,
    ),
    (
        "step-4",
        "Calls rng('shuffle') before the first die",
        opening::shuffles,
    ),
    ("step-5", "Starts the score at 0", |views| {
        views.judge(scores::starts_at_zero)
    }),
    ("step-6", "Starts the round number at 1", |views| {
        views.numbering(|outcomes| &outcomes.starts_at_one)
    }),
    ("step-7", "Welcomes the player", opening::welcome),
    ("step-8", "Prints each round's number", |views| {
        views.numbering(|outcomes| &outcomes.is_printed)
    }),
    ("step-9", "Prints the score in each round", |views| {
        views.judge(round_output::prints_score)
    }),
    ("step-10", "Throws two fair dice in each round", two_dice),
    ("step-11", "Prints both dice in each round", |views| {
        views.judge(round_output::prints_dice)
    }),
    (
        "step-12",
        "Leaves the score alone when the dice differ",
        |views| scores_throw(views, Throw::NonDouble),
    ),
    (
        "step-13a",
        "Puts the score back to 0 on a double 3",
        |views| scores_throw(views, Throw::DoubleThree),
    ),
    ("step-13b", "Adds 25 for a double 6", |views| {
        scores_throw(views, Throw::DoubleSix)
    }),
    ("step-13c", "Adds 5 for any other double", |views| {
        scores_throw(views, Throw::OtherDouble)
    }),
    (
        "step-13-messages",
        "Has a message for each kind of double",
        |views| views.judge(messages::for_each_double),
    ),
    (
        "step-15",
        "Adds 1 to the round number in each round",
        |views| views.numbering(|outcomes| &outcomes.rises_by_one),
    ),
    (
        "step-16",
        "Plays in a while loop, just while the score is under 50",
        |views| {
            views
                .evidence
                .judge_while_loop(views.judge(scores::stops_at_fifty))
        },
    ),
    (
        "step-17",
        "Prints the final score after the loop",
        final_score,
    ),
];

/// Judges every requirement of the handout.
pub fn checklist(evidence: &FiftyEvidence) -> Vec<Check> {
    let views = Views::new(evidence);
    judge_rows(ROWS, evidence.unknown_reason(), |rule| rule(&views))
}

/// Judges step 1. Of several faults, the first in the order below is reported.
fn plays_unaided(Views { evidence, .. }: &Views) -> Option<Outcome> {
    let wait = evidence.landmarks().and_then(|seen| seen.wait.clone());
    let runs = evidence.judge_runs();
    if runs.as_ref().is_some_and(Outcome::is_unmet) {
        runs
    } else if let Some(no_game) = evidence.unmet_if_no_game() {
        Some(no_game)
    } else if let Some(location) = wait {
        Some(Outcome::unmet("It waits for the player between throws.").at(location))
    } else if views::has_two_players(evidence) {
        Some(Outcome::unmet("It plays for two players."))
    } else {
        runs
    }
}

/// Judges step 10. If no replay fits, a script still meets it by printing each round's dice as
/// they were drawn.
fn two_dice(views @ Views { evidence, .. }: &Views) -> Option<Outcome> {
    const RIGHT: &str = "Each round throws two fair dice.";
    evidence.judge_dice(RIGHT).or_else(|| {
        let is_script = evidence.landmarks().is_some();
        (is_script && views.judge(round_output::prints_dice)?.status == Status::Met)
            .then(|| Outcome::met(RIGHT).at(evidence.first_die()))
    })
}

/// Judges the part of steps 12 and 13 that says what one kind of `throw` does to the score.
fn scores_throw(views @ Views { evidence, .. }: &Views, throw: Throw) -> Option<Outcome> {
    if let Some(outcome) = views.judge(|games| scores::throw_effect(games, throw)) {
        return Some(outcome);
    }
    // After a crash, the throw may seem never to come up just because the program crashes on it.
    if !evidence.has_crashed()
        && let Some(outcome) = views.judge(|games| scores::never_thrown(games, throw))
    {
        return Some(outcome);
    }
    // If no replay fits, a game with chosen dice may still have given a finding about this throw.
    let is_unexplained = evidence
        .observed
        .is_none_or(|seen| seen.explanations.is_empty());
    if is_unexplained {
        let unused_wording = "";
        evidence.unmet_by_code(&[throws::finding(throw, unused_wording).code])
    } else {
        None
    }
}

/// Judges step 17. If the judge did not find the final score, the rounds' scores may show it.
fn final_score(views: &Views) -> Option<Outcome> {
    let only_in_last_round =
        Outcome::unmet("Its last round shows the score, but nothing after the loop does.");
    let outcome = views.evidence.judge_final_score(only_in_last_round);
    outcome.or_else(|| views.judge(round_output::prints_last_score))
}
