//! What the 35-dice handout requires.

use audit_judge::scoring::{self, ObservedGame};
use audit_run::model::{Check, Cleared, Code, Outcome, Row, judge_rows};
use faithful_dice::rules::dice35::{STARTING_DICE, dice_left_by};
use itertools::Itertools;

use super::mistakes::{dice_left, doubling, face_points, not_reset, replay::Game};

type Dice35Evidence<'a> = scoring::Evidence<'a, Game>;
type Rule = fn(&Dice35Evidence) -> Option<Outcome>;

pub const ROWS: &[Row<Rule>] = &[
    (
        "runs",
        "Is valid MATLAB, and ends without an error",
        |evidence| evidence.runs(),
    ),
    ("clears", "Clears the variables first", |evidence| {
        evidence.clears(Cleared::Variables)
    }),
    (
        "while-loop",
        "Plays in a while loop, just while dice are left",
        while_loop,
    ),
    ("if-else", "Decides something with if", if_else),
    ("start", "Starts with 35 dice and no score", start),
    ("die", "Rolls each fair die once a round", die),
    (
        "round-reset",
        "Starts each round's score and counts at 0",
        round_reset,
    ),
    ("points", "Scores 2, 3 and −1 for a 2, a 3 and a 4", points),
    ("doubling", "Doubles a round once if it has a 5", doubles),
    (
        "dice-left",
        "Removes the 5s and 6s, and adds a die for each 1",
        keeps_count_of_dice,
    ),
    (
        "total",
        "Adds up the rounds, and prints the total at the end",
        total,
    ),
];

pub fn checklist(evidence: &Dice35Evidence) -> Vec<Check> {
    judge_rows(ROWS, evidence.unseen(), |rule| rule(evidence))
}

/// The row `id`, which is met unless a mistake that breaks it is needed to explain the games.
/// Where nothing explains them, a finding with the row's `code` may still break it.
/// `right` says what a replay does that meets the row.
fn by_replay(
    evidence: &Dice35Evidence,
    id: &str,
    code: Option<Code>,
    right: &str,
) -> Option<Outcome> {
    let Some(observed) = evidence
        .observed
        .filter(|seen| !seen.explanations.is_empty())
    else {
        let broken = evidence.broken_by(code.as_slice());
        return evidence
            .no_game()
            .or(broken.map(|outcome| evidence.in_the_loop(outcome)));
    };
    let sets = &observed.explanations;
    let breaking = sets.iter().filter_map(|set| {
        set.iter()
            .find(|mistake| mistake.finding.breaks == Some(id))
    });
    let messages = breaking
        .map(|mistake| &mistake.finding.message)
        .collect_vec();
    let ends = format!("ends all {} games as it does.", observed.games.len());
    Some(evidence.in_the_loop(match messages.first() {
        None => Outcome::met(format!("A program that {right} {ends}")),
        Some(message) if messages.len() == sets.len() => {
            Outcome::unmet(format!("{message} A program with this mistake {ends}"))
        }
        Some(message) => Outcome::unknown(format!(
            "One of several mistakes that fit equally well is this: {message}"
        )),
    }))
}

/// Whatever a program does with the score, the dice that it rolls show how many were left.
fn by_length(evidence: &Dice35Evidence) -> Option<Outcome> {
    let observed = evidence.observed.filter(|observed| {
        observed.stops_rightly && observed.games.iter().all(|game| game.has_stopped)
    })?;
    Some(Outcome::met(format!(
        "All {} games roll just as many dice as the rules do.",
        observed.games.len()
    )))
}

/// One round of a game that no replay explains.
struct Round<'a> {
    game: &'a ObservedGame,
    number: usize,
    rolled: usize,
    /// The dice that the rules leave after this round.
    left: usize,
}

/// The rounds of each game that no replay explains, where the iterations of the program's loop show them.
fn rounds<'a>(evidence: &Dice35Evidence<'a>) -> Option<Vec<Vec<Round<'a>>>> {
    let observed = evidence
        .observed
        .filter(|observed| observed.knows_dice && observed.explanations.is_empty())?;
    let of_game = |game: &'a ObservedGame| {
        let last = game.has_stopped.then_some(game.game_dice.faces.len());
        let ends = game.iterations.iter().copied().chain(last).dedup();
        let faces = ends
            .tuple_windows()
            .map_while(|(start, end)| game.game_dice.faces.get(start..end));
        let round = |(faces, number): (&[u8], _)| Round {
            game,
            number,
            rolled: faces.len(),
            left: faces.iter().map(|&face| dice_left_by(face) as usize).sum(),
        };
        let is_followed = game.game_dice.uses_every_die() && game.iterations.first() == Some(&0);
        is_followed.then(|| faces.zip(1..).map(round).collect())
    };
    observed.games.iter().map(of_game).collect()
}

impl Round<'_> {
    fn unmet(&self, what: String) -> Outcome {
        Outcome::unmet(format!("{} {what}.", self.game.naming(self.number)))
    }
}

fn start(evidence: &Dice35Evidence) -> Option<Outcome> {
    by_replay(evidence, "start", None, "starts with 35 dice and 0 points").or_else(|| {
        let games = rounds(evidence)?;
        let first = games
            .first()?
            .first()
            .filter(|first| first.rolled != STARTING_DICE as usize)?;
        Some(first.unmet(format!("rolled {} dice", first.rolled)))
    })
}

fn die(evidence: &Dice35Evidence) -> Option<Outcome> {
    const RIGHT: &str = "Each round rolls one fair die for each that is left.";
    let rolled = evidence.dice(RIGHT);
    let broken = rolled.clone().filter(Outcome::is_unmet);
    broken.or(evidence.breaking("die")).or(rolled).or_else(|| {
        let is_whole = rounds(evidence)?.first()?.first()?.rolled == STARTING_DICE as usize;
        is_whole
            .then(|| Outcome::met("It rolls each die once, and fairly.").at(evidence.first_die()))
    })
}

fn keeps_count_of_dice(evidence: &Dice35Evidence) -> Option<Outcome> {
    let by_rounds = rounds(evidence)
        .filter(|games| games.iter().any(|rounds| rounds.len() > 2))
        .map(|games| {
            let mut steps = games
                .iter()
                .flat_map(|rounds| rounds.iter().tuple_windows());
            match steps.find(|(last, next)| last.left != next.rolled) {
                Some((last, next)) => next.unmet(format!(
                    "rolled {} dice, where the round before left {}",
                    next.rolled, last.left
                )),
                None => Outcome::met("Every round rolls the dice that the one before it left."),
            }
        });
    // A program with no loop has short games whatever it does with the dice.
    let code = evidence
        .outline
        .is_none_or(|outline| outline.first_while.is_some())
        .then_some(dice_left::CODE);
    // Counts that are carried over change the dice too, and are another row's.
    let by_rounds = by_rounds.filter(|_| evidence.mistake(&[not_reset::CODE]).is_none());
    let right = "removes and adds dice by the rules";
    by_rounds
        .or_else(|| by_replay(evidence, "dice-left", code, right))
        .or_else(|| by_length(evidence))
}

fn while_loop(evidence: &Dice35Evidence) -> Option<Outcome> {
    let by_rounds = || {
        let games = rounds(evidence)
            .filter(|_| !keeps_count_of_dice(evidence).is_some_and(|outcome| outcome.is_unmet()))?;
        let mut lasts = games.iter().filter_map(|rounds| rounds.last());
        let wrong = lasts.find(|last| last.game.has_stopped == (last.left > 0))?;
        let what = if wrong.game.has_stopped {
            "stops"
        } else {
            "plays on"
        };
        Some(wrong.unmet(format!("left {} dice, and it {what}", wrong.left)))
    };
    let right = "plays on until no die is left";
    let stops = by_replay(evidence, "while-loop", None, right);
    evidence.while_loop(stops.or_else(|| by_length(evidence)).or_else(by_rounds))
}

fn round_reset(evidence: &Dice35Evidence) -> Option<Outcome> {
    let right = "carries nothing into the next round";
    by_replay(evidence, "round-reset", Some(not_reset::CODE), right)
}

fn points(evidence: &Dice35Evidence) -> Option<Outcome> {
    let right = "gives each face its points";
    by_replay(evidence, "points", Some(face_points::CODE), right)
}

fn doubles(evidence: &Dice35Evidence) -> Option<Outcome> {
    let right = "doubles just the rounds with a 5, once,";
    by_replay(evidence, "doubling", Some(doubling::CODE), right)
}

fn if_else(evidence: &Dice35Evidence) -> Option<Outcome> {
    let Some(outline) = evidence.outline else {
        return Some(Outcome::needs_source());
    };
    match &outline.first_if {
        Some(location) => Some(Outcome::met("It has an `if`.").at(location.clone())),
        None => outline.is_whole.then(|| Outcome::unmet("It has no `if`.")),
    }
}

fn total(evidence: &Dice35Evidence) -> Option<Outcome> {
    let running = "Its last round shows the right running total, and nothing after the loop does.";
    evidence
        .breaking("total")
        .or(evidence.final_score(Outcome::unknown(running)))
}
