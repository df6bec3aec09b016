//! What the 35-dice handout requires.

use itertools::Itertools;

use super::{codes, mistakes::Mistake};
use crate::{
    audit::{
        judge::{
            explain::Mistake as _,
            scoring::{self, ObservedGame},
        },
        model::{Check, Cleared, Code, Outcome, Row, judge_rows},
    },
    rules::dice35::{STARTING_DICE, dice_left_by},
};

type Evidence<'a> = scoring::Evidence<'a, Mistake>;
type Rule = fn(&Evidence) -> Option<Outcome>;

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
    ("doubling", "Doubles a round once if it has a 5", doubling),
    (
        "dice-left",
        "Removes the 5s and 6s, and adds a die for each 1",
        dice_left,
    ),
    (
        "total",
        "Adds up the rounds, and prints the total at the end",
        total,
    ),
];

/// A row that is met unless a mistake that `breaks` it is needed to explain the games.
/// Where nothing explains them, a finding with its `code` may still break it.
fn by_replay(
    evidence: &Evidence,
    breaks: fn(&Mistake) -> bool,
    code: Option<Code>,
    right: &str,
) -> Option<Outcome> {
    let Some(log) = evidence.observed.filter(|log| !log.explanations.is_empty()) else {
        return evidence.no_game().or(evidence
            .broken_by(code.as_slice())
            .map(|outcome| evidence.in_the_loop(outcome)));
    };
    let breaking = log
        .explanations
        .iter()
        .filter_map(|set| set.iter().copied().find(breaks));
    let breaking: Vec<_> = breaking.collect();
    let games = log.games.len();
    let outcome = match breaking.first().map(|mistake| mistake.finding().message) {
        None => Outcome::met(format!(
            "A replay that {right} ends all {games} games as it does."
        )),
        Some(message) if breaking.len() == log.explanations.len() => Outcome::unmet(format!(
            "{message} A replay with this mistake ends all {games} games as it does."
        )),
        Some(message) => Outcome::unknown(format!(
            "One of several mistakes that fit equally well is this: {message}"
        )),
    };
    Some(evidence.in_the_loop(outcome))
}

/// Whatever it does with the score, the dice that it rolls show how many were left.
fn by_length(evidence: &Evidence) -> Option<Outcome> {
    let log = evidence
        .observed
        .filter(|log| log.stops_rightly && log.games.iter().all(|game| game.has_stopped))?;
    Some(Outcome::met(format!(
        "All {} games roll just as many dice as the rules do.",
        log.games.len()
    )))
}

/// One round of a game that no replay explains.
struct Round<'a> {
    game: &'a ObservedGame,
    number: usize,
    rolled: usize,
    /// What the rules leave of its dice.
    left: usize,
}

/// Each game's rounds, where its loop's laps show them.
fn rounds<'a>(evidence: &Evidence<'a>) -> Option<Vec<Vec<Round<'a>>>> {
    let log = evidence
        .observed
        .filter(|log| log.knows_dice && log.explanations.is_empty())?;
    let of_game = |game: &'a ObservedGame| {
        let ends = game
            .laps
            .iter()
            .copied()
            .chain(game.has_stopped.then_some(game.deal.faces.len()));
        let faces = ends
            .dedup()
            .tuple_windows()
            .map_while(|(start, end)| game.deal.faces.get(start..end));
        let round = |(faces, number): (&[u8], _)| Round {
            game,
            number,
            rolled: faces.len(),
            left: faces.iter().map(|&face| dice_left_by(face) as usize).sum(),
        };
        let is_followed = game.deal.uses_every_die() && game.laps.first() == Some(&0);
        is_followed.then(|| faces.zip(1..).map(round).collect())
    };
    log.games.iter().map(of_game).collect()
}

impl Round<'_> {
    fn unmet(&self, what: String) -> Outcome {
        Outcome::unmet(format!("{} {what}.", self.game.naming(self.number)))
    }
}

fn start(evidence: &Evidence) -> Option<Outcome> {
    let breaks = |mistake: &_| matches!(mistake, Mistake::StartsWith(_) | Mistake::StartsAt(_));
    by_replay(evidence, breaks, None, "starts with 35 dice and 0 points").or_else(|| {
        let games = rounds(evidence)?;
        let first = games
            .first()?
            .first()
            .filter(|first| first.rolled != STARTING_DICE as usize)?;
        Some(first.unmet(format!("rolled {} dice", first.rolled)))
    })
}

fn die(evidence: &Evidence) -> Option<Outcome> {
    const RIGHT: &str = "Each round rolls one fair die for each that is left.";
    evidence.dice(RIGHT).or_else(|| {
        let is_whole = rounds(evidence)?.first()?.first()?.rolled == STARTING_DICE as usize;
        is_whole
            .then(|| Outcome::met("It rolls each die once, and fairly.").at(evidence.first_die()))
    })
}

fn dice_left(evidence: &Evidence) -> Option<Outcome> {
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
    let breaks =
        |mistake: &_| matches!(mistake, Mistake::Leaves { .. } | Mistake::AddsOneDieAtMost);
    // With no loop, its games are short whatever it does with the dice.
    let code = evidence
        .outline
        .is_none_or(|outline| outline.first_while.is_some())
        .then_some(codes::DICE_LEFT);
    // Counts that are carried over change the dice too, and are another row's.
    let by_rounds = by_rounds.filter(|_| evidence.mistake(&[codes::NOT_RESET]).is_none());
    by_rounds
        .or_else(|| by_replay(evidence, breaks, code, "removes and adds dice by the rules"))
        .or_else(|| by_length(evidence))
}

fn while_loop(evidence: &Evidence) -> Option<Outcome> {
    let by_rounds = || {
        let games = rounds(evidence)
            .filter(|_| !dice_left(evidence).is_some_and(|outcome| outcome.is_unmet()))?;
        let mut lasts = games.iter().filter_map(|rounds| rounds.last());
        let wrong = lasts.find(|last| last.game.has_stopped == (last.left > 0))?;
        let what = if wrong.game.has_stopped {
            "stops"
        } else {
            "plays on"
        };
        Some(wrong.unmet(format!("left {} dice, and it {what}", wrong.left)))
    };
    let breaks = |mistake: &_| matches!(mistake, Mistake::StopsAtOneDie | Mistake::WithinRounds(_));
    let stops = by_replay(evidence, breaks, None, "plays on until no die is left");
    evidence.while_loop(stops.or_else(|| by_length(evidence)).or_else(by_rounds))
}

fn round_reset(evidence: &Evidence) -> Option<Outcome> {
    let breaks = |mistake: &_| matches!(mistake, Mistake::Keeps(_));
    by_replay(
        evidence,
        breaks,
        Some(codes::NOT_RESET),
        "carries nothing into the next round",
    )
}

fn points(evidence: &Evidence) -> Option<Outcome> {
    let breaks = |mistake: &_| matches!(mistake, Mistake::Points { .. } | Mistake::Clamps);
    by_replay(
        evidence,
        breaks,
        Some(codes::FACE_POINTS),
        "gives each face its points",
    )
}

fn doubling(evidence: &Evidence) -> Option<Outcome> {
    let breaks = |mistake: &_| matches!(mistake, Mistake::Doubles(_));
    by_replay(
        evidence,
        breaks,
        Some(codes::DOUBLING),
        "doubles just the rounds with a 5, once,",
    )
}

fn if_else(evidence: &Evidence) -> Option<Outcome> {
    let Some(outline) = evidence.outline else {
        return Some(Outcome::needs_source());
    };
    match &outline.first_if {
        Some(location) => Some(Outcome::met("It has an `if`.").at(location.clone())),
        None => outline.is_whole.then(|| Outcome::unmet("It has no `if`.")),
    }
}

fn total(evidence: &Evidence) -> Option<Outcome> {
    let running = "Its last round shows the right running total, and nothing after the loop does.";
    evidence
        .broken_by(&[codes::INTEGER_LIMIT])
        .or(evidence.final_score(Outcome::unknown(running)))
}

pub fn checklist(evidence: &Evidence) -> Vec<Check> {
    judge_rows(ROWS, evidence.unseen(), |rule| rule(evidence))
}
