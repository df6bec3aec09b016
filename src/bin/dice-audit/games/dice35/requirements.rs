//! The checklist for the 35-dice game: the handout's requirements, and how each is judged.
//!
//! A program need print only its total, so most are judged by its *explanations*: the sets of known
//! mistakes whose replay ends every game as the program did. A correct program's set is empty.

use audit_judge::scoring::{self, ObservedGame};
use audit_run::model::{Check, Cleared, Code, Outcome, Row, judge_rows};
use faithful_dice::rules::dice35::{STARTING_DICE, dice_left_by};
use itertools::Itertools;

use super::mistakes::{dice_left, doubling, face_points, not_reset, replay::Dice35Game};

type Dice35Evidence<'a> = scoring::Evidence<'a, Dice35Game>;

/// Judges one requirement. It gives `None` if nothing was seen either way.
type Dice35Rule = fn(&Dice35Evidence) -> Option<Outcome>;

/// The id, title and rule of each requirement.
pub const ROWS: &[Row<Dice35Rule>] = &[
    (
        "runs",
        "Is valid MATLAB, and ends without an error",
        |evidence| evidence.judge_runs(),
    ),
    ("clears", "Clears the variables first", |evidence| {
        evidence.judge_clearing(Cleared::Variables)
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

/// Judges every requirement of the handout.
pub fn checklist(evidence: &Dice35Evidence) -> Vec<Check> {
    judge_rows(ROWS, evidence.unknown_reason(), |rule| rule(evidence))
}

/// Judges the requirement `id`. It is met if no explanation has a mistake that breaks it, unmet if
/// all do, and otherwise unknown. If there is no explanation, a finding with `code` makes it unmet.
/// `right` completes "A program that …" in the evidence for a requirement that is met.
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
        let broken = evidence.unmet_by_code(code.as_slice());
        return evidence
            .unmet_if_no_game()
            .or(broken.map(|outcome| evidence.located_at_loop(outcome)));
    };

    let explanations = &observed.explanations;
    let breaking = explanations.iter().filter_map(|mistakes| {
        mistakes
            .iter()
            .find(|mistake| mistake.finding.breaks == Some(id))
    });
    let messages = breaking
        .map(|mistake| &mistake.finding.message)
        .collect_vec();
    let ends = format!("ends all {} games as it does.", observed.games.len());
    Some(evidence.located_at_loop(match messages.first() {
        None => Outcome::met(format!("A program that {right} {ends}")),
        Some(message) if messages.len() == explanations.len() => {
            Outcome::unmet(format!("{message} A program with this mistake {ends}"))
        }
        Some(message) => Outcome::unknown(format!(
            "One of several mistakes that fit equally well is this: {message}"
        )),
    }))
}

/// A met outcome, if every game ended after as many dice as the rules roll. That shows that the
/// program keeps count of its dice, whatever it does with the score.
fn by_dice_rolled(evidence: &Dice35Evidence) -> Option<Outcome> {
    let observed = evidence.observed.filter(|observed| {
        observed.stops_rightly && observed.games.iter().all(|game| game.has_stopped)
    })?;
    Some(Outcome::met(format!(
        "All {} games roll just as many dice as the rules do.",
        observed.games.len()
    )))
}

/// One round, taken to be one iteration of the script's `while` loop.
struct LoopRound<'a> {
    game: &'a ObservedGame,
    number: usize,
    /// How many dice the script rolled in this round.
    rolled: usize,
    /// How many dice the rules leave after this round.
    left: usize,
}

impl LoopRound<'_> {
    /// An unmet outcome whose evidence names this round, and goes on with `what`.
    fn unmet(&self, what: String) -> Outcome {
        Outcome::unmet(format!("{} {what}.", self.game.round_label(self.number)))
    }
}

/// The rounds of every game, as a fallback for a program whose dice are known but which has no
/// explanation. It is `None` for any other program, or if some game cannot be split into rounds.
fn unexplained_rounds<'a>(evidence: &Dice35Evidence<'a>) -> Option<Vec<Vec<LoopRound<'a>>>> {
    let observed = evidence
        .observed
        .filter(|observed| observed.knows_dice && observed.explanations.is_empty())?;
    observed.games.iter().map(split_into_rounds).collect()
}

/// Splits the dice of `game` at the start of each iteration. That works only if the script uses
/// every die that it draws, and draws none before the loop.
fn split_into_rounds(game: &ObservedGame) -> Option<Vec<LoopRound<'_>>> {
    if !game.game_dice.uses_every_die() || game.iterations.first() != Some(&0) {
        return None;
    }
    // The last iteration is a whole round only if the script ended the game itself.
    let end_of_game = game.has_stopped.then_some(game.game_dice.faces.len());
    let boundaries = game.iterations.iter().copied().chain(end_of_game).dedup();
    let faces_by_round = boundaries
        .tuple_windows()
        .map_while(|(start, end)| game.game_dice.faces.get(start..end));
    let rounds = faces_by_round.zip(1..).map(|(faces, number)| LoopRound {
        game,
        number,
        rolled: faces.len(),
        left: faces.iter().map(|&face| dice_left_by(face) as usize).sum(),
    });
    Some(rounds.collect())
}

fn start(evidence: &Dice35Evidence) -> Option<Outcome> {
    by_replay(evidence, "start", None, "starts with 35 dice and 0 points").or_else(|| {
        let games = unexplained_rounds(evidence)?;
        let first = games
            .first()?
            .first()
            .filter(|first| first.rolled != STARTING_DICE as usize)?;
        Some(first.unmet(format!("rolled {} dice", first.rolled)))
    })
}

/// Judges whether each die is rolled fairly, once a round. A fault outweighs any sign that it is.
fn die(evidence: &Dice35Evidence) -> Option<Outcome> {
    let fairness = evidence.judge_dice("Each round rolls one fair die for each that is left.");
    if fairness.as_ref().is_some_and(Outcome::is_unmet) {
        return fairness;
    }
    evidence
        .unmet_by_requirement("die")
        .or(fairness)
        .or_else(|| {
            let games = unexplained_rounds(evidence)?;
            let starts_with_all_dice = games.first()?.first()?.rolled == STARTING_DICE as usize;
            starts_with_all_dice.then(|| {
                Outcome::met("It rolls each die once, and fairly.").at(evidence.first_die())
            })
        })
}

fn keeps_count_of_dice(evidence: &Dice35Evidence) -> Option<Outcome> {
    // Counts that are not reset change the dice too, but that mistake belongs to `round-reset`.
    if evidence.find_mistake(&[not_reset::CODE]).is_none()
        && let Some(games) = unexplained_rounds(evidence)
        && games.iter().any(|rounds| rounds.len() > 2)
    {
        let mut steps = games
            .iter()
            .flat_map(|rounds| rounds.iter().tuple_windows());
        return Some(match steps.find(|(last, next)| last.left != next.rolled) {
            Some((last, next)) => next.unmet(format!(
                "rolled {} dice, where the round before left {}",
                next.rolled, last.left
            )),
            None => Outcome::met("Every round rolls the dice that the one before it left."),
        });
    }

    // A program with no loop rolls too few dice however it counts them, so that is not held
    // against it here.
    let may_have_loop = evidence
        .outline
        .is_none_or(|outline| outline.first_while.is_some());
    let code = may_have_loop.then_some(dice_left::CODE);
    let right = "removes and adds dice by the rules";
    by_replay(evidence, "dice-left", code, right).or_else(|| by_dice_rolled(evidence))
}

fn while_loop(evidence: &Dice35Evidence) -> Option<Outcome> {
    let right = "plays on until no die is left";
    let stopping = by_replay(evidence, "while-loop", None, right)
        .or_else(|| by_dice_rolled(evidence))
        .or_else(|| wrong_stop(evidence));
    evidence.judge_while_loop(stopping)
}

/// An unmet outcome, if an unexplained game stops with dice left or plays on without any.
fn wrong_stop(evidence: &Dice35Evidence) -> Option<Outcome> {
    let games = unexplained_rounds(evidence)?;
    // A program that miscounts its dice may well stop correctly by its own count.
    if keeps_count_of_dice(evidence).is_some_and(|outcome| outcome.is_unmet()) {
        return None;
    }
    let mut last_rounds = games.iter().filter_map(|rounds| rounds.last());
    let wrong = last_rounds.find(|last| {
        let should_stop = last.left == 0;
        last.game.has_stopped != should_stop
    })?;
    let what = if wrong.game.has_stopped {
        "stops"
    } else {
        "plays on"
    };
    Some(wrong.unmet(format!("left {} dice, and it {what}", wrong.left)))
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
        .unmet_by_requirement("total")
        .or(evidence.judge_final_score(Outcome::unknown(running)))
}
