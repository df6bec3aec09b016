//! Mistakes in setting up FIFTY: the starting score, the number of dice and the number of players.

use audit_run::model::{Code, Finding, counted};

use super::{
    replay::{FiftyMoment::*, Mistake},
    win_condition,
};

pub fn wrong_start(score: i64) -> Mistake {
    let finding = Finding::mistake(
        Code::STARTING_SCORE,
        format!("It starts with {}.", counted(score, "point")),
        "Start the score at 0, and the round number at 1.",
    );
    Mistake::new(finding, Start, move |game| game.score = score).rewriting("the first score")
}

pub fn one_die() -> Mistake {
    let message = "It rolls one die in each round, and takes it for both.";
    let finding = Finding::mistake(Code::DICE_COUNT, message, "Call randi once for each die.");
    Mistake::new(finding, Start, |game| game.dice = 1)
}

/// Two players take turns. In the first mistake the game ends as soon as one wins. In the second,
/// it ends only when both have had the same number of turns.
pub fn two_players() -> [Mistake; 2] {
    [false, true].map(|takes_even_turns| {
        let finding = Finding {
            hint: Some("Play for one player, with one score.".to_owned()),
            ..win_condition::finding("It plays for two players, and ends when either wins.")
        };
        Mistake::new(finding.breaking("step-1"), Start, |game| {
            game.has_two_players = true
        })
        .and(AfterRound, move |game| {
            if takes_even_turns && game.round % 2 == 1 {
                game.is_over = false;
            }
        })
        .rewriting("the players")
    })
}
