//! The model answer's transcript.

use std::fmt::Display;

use prng::Matlab;

use super::rules::{self, Throw};

const WELCOME: &str = "\
Welcome to the game of FIFTY!!
Each player throws two dice once per turn.
The player only scores when the player throws doubles.
Double-6 scores 25 points.
A double-3 cancels out a player\u{2019}s score and puts the score back to zero.
Any double other than a 3 or 6 scores 5 points.
Scores are recorded and the first player to obtain a total score of fifty points wins the game.
";

/// Whether the model answer's slips are kept.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Style {
    /// Prints the score above the round, misspells the last line, and counts one round too many.
    Original,
    /// Has none of those slips.
    Corrected,
}

/// Only the double 6 has a full stop in the model answer.
pub fn message(throw: Throw) -> &'static str {
    match throw {
        Throw::NonDouble => "No point will be added to the game score",
        Throw::DoubleSix => "Rolling a double 6 adds 25 points to the game score.",
        Throw::DoubleThree => "Rolling a double 3 causes the game score to set back to 0",
        Throw::OtherDouble => "Rolling the double dice adds 5 points to the game score",
    }
}

/// The line that gives the score before a throw.
pub fn score_line(score: i64) -> String {
    format!("Current score : {score}")
}

/// The line that gives the two faces.
pub fn dice_line([first, second]: [impl Display; 2]) -> String {
    format!("Dice1 : {first} Dice2 : {second}")
}

/// The line that ends a game of `played` rounds.
pub fn last_line(score: i64, played: u64, style: Style) -> String {
    let (greeting, rounds) = match style {
        Style::Original => ("Congratualtions", played + 1),
        Style::Corrected => ("Congratulations", played),
    };
    format!("{greeting}!! You reached a score of {score} in {rounds} rounds")
}

/// What `fifty` prints, redirected, for the game played with `rng`.
///
/// ```
/// use faithful_dice::{prng::Matlab, transcript};
///
/// let output = transcript::fifty(Matlab::new(238));
/// assert!(output.starts_with("Welcome to the game of FIFTY!!\n"));
/// assert!(output.ends_with(" in 7 rounds\n"));
/// ```
pub fn transcript(rng: Matlab) -> String {
    styled_transcript(rng, Style::Original)
}

/// As [`transcript`], with or without the model answer's slips.
pub fn styled_transcript(rng: Matlab, style: Style) -> String {
    let mut lines = vec![WELCOME.to_owned()];
    let (mut played, mut score) = (0, 0);
    for round in rules::play(rng) {
        let mut status = [
            score_line(round.before),
            format!("Current Round : {}", round.number),
        ];
        if style == Style::Corrected {
            status.reverse();
        }
        lines.extend(status);
        lines.push(dice_line(round.faces));
        lines.push(message(Throw::of(round.faces)).to_owned());
        (played, score) = (round.number, round.after);
    }
    format!(
        "{}\n\n{}\n",
        lines.join("\n"),
        last_line(score, played, style)
    )
}
