//! What the FIFTY handout requires, step by step.
//!
//! Games are cut into [`rounds`]. The [`scores`] in those show the rules, and what is [`printed`]
//! in them shows the rest, apart from what comes before the game: its [`opening`].

mod counter;
mod labels;
mod opening;
mod printed;
mod rounds;
mod scores;

use itertools::Itertools;

use super::mistakes::{replay, throws};
use crate::{
    audit::{
        judge::scoring,
        model::{Check, Outcome, Row, Status, judge_rows},
    },
    rules::fifty::Throw,
};
use rounds::Game;

type Evidence<'a> = scoring::Evidence<'a, replay::Game>;
type Rule = fn(&Seen) -> Option<Outcome>;

pub const ROWS: &[Row<Rule>] = &[
    (
        "step-1",
        "Plays a whole game for one player, unaided",
        plays_unaided,
    ),
    ("step-2", "Has a copyright notice", |seen| {
        opening::copyright(seen.evidence)
    }),
    ("step-3", "Clears the window and the variables", |seen| {
        opening::clears(seen.evidence)
    }),
    (
        "step-4",
        "Calls rng('shuffle') before the first die",
        |seen| opening::shuffles(seen.evidence),
    ),
    ("step-5", "Starts the score at 0", |seen| {
        seen.judge(scores::start)
    }),
    ("step-6", "Starts the round number at 1", |seen| {
        seen.judge(counter::start)
    }),
    ("step-7", "Welcomes the player", opening::welcome),
    ("step-8", "Prints each round's number", |seen| {
        seen.judge(counter::is_printed)
    }),
    ("step-9", "Prints the score in each round", |seen| {
        seen.judge(printed::score)
    }),
    (
        "step-10",
        "Throws two fair dice in each round",
        throws_two_dice,
    ),
    ("step-11", "Prints both dice in each round", |seen| {
        seen.judge(printed::dice)
    }),
    (
        "step-12",
        "Leaves the score alone when the dice differ",
        |seen| seen.scoring(Throw::NonDouble),
    ),
    (
        "step-13a",
        "Puts the score back to 0 on a double 3",
        |seen| seen.scoring(Throw::DoubleThree),
    ),
    ("step-13b", "Adds 25 for a double 6", |seen| {
        seen.scoring(Throw::DoubleSix)
    }),
    ("step-13c", "Adds 5 for any other double", |seen| {
        seen.scoring(Throw::OtherDouble)
    }),
    (
        "step-13-messages",
        "Has a message for each kind of double",
        |seen| seen.judge(printed::messages),
    ),
    (
        "step-15",
        "Adds 1 to the round number in each round",
        |seen| seen.judge(counter::rises),
    ),
    (
        "step-16",
        "Plays in a while loop, just while the score is under 50",
        |seen| seen.evidence.while_loop(seen.judge(scores::stop)),
    ),
    ("step-17", "Prints the final score after the loop", |seen| {
        let early =
            Outcome::unmet("Its last round shows the score, but nothing after the loop does.");
        seen.evidence
            .final_score(early)
            .or_else(|| seen.judge(printed::last_score))
    }),
];

pub struct Seen<'a> {
    evidence: &'a Evidence<'a>,
    /// The games, once for each explanation of them that is still in the running.
    views: Vec<Vec<Game<'a>>>,
}

impl<'a> Seen<'a> {
    pub fn new(evidence: &'a Evidence<'a>) -> Self {
        let mut views = evidence.observed.map(rounds::views).unwrap_or_default();
        // A running score that it prints tells rival explanations apart.
        let is_borne_out =
            |games: &Vec<Game>| printed::score(games).is_some_and(|outcome| !outcome.is_unmet());
        if views.len() > 1 && views.iter().any(is_borne_out) {
            views.retain(is_borne_out);
        }
        Self { evidence, views }
    }

    /// What `rule` says, if it says the same however the games are explained.
    fn judge(&self, rule: impl Fn(&[Game]) -> Option<Outcome>) -> Option<Outcome> {
        let outcomes = self.views.iter().map(|games| rule(games)).collect_vec();
        let is_agreed = outcomes
            .iter()
            .map(|outcome| outcome.as_ref().map(|outcome| outcome.status))
            .all_equal();
        let outcome = outcomes.into_iter().next().flatten().filter(|_| is_agreed);
        self.evidence
            .no_game()
            .or(outcome.map(|outcome| self.evidence.in_the_loop(outcome)))
    }

    fn scoring(&self, throw: Throw) -> Option<Outcome> {
        let is_explained = self
            .evidence
            .observed
            .is_some_and(|log| !log.explanations.is_empty());
        let found = || self.evidence.broken_by(&[throws::finding(throw, "").code]);
        self.judge(|games| scores::effect(games, throw))
            .or_else(|| found().filter(|_| !is_explained))
    }
}

fn plays_unaided(Seen { evidence, .. }: &Seen) -> Option<Outcome> {
    let wait = evidence
        .landmarks()
        .and_then(|landmarks| landmarks.wait.clone());
    let waits =
        wait.map(|location| Outcome::unmet("It waits for the player between throws.").at(location));
    let has_rival = evidence.observed.is_some_and(rounds::has_two_players);
    let rival = has_rival.then(|| Outcome::unmet("It plays for two players."));
    let runs = evidence.runs();
    runs.clone()
        .filter(Outcome::is_unmet)
        .or(evidence.no_game())
        .or(waits)
        .or(rival)
        .or(runs)
}

/// Where no replay fits, dice that are printed as they were drawn are still seen to be its dice.
fn throws_two_dice(seen: &Seen) -> Option<Outcome> {
    const RIGHT: &str = "Each round throws two fair dice.";
    let printed = || {
        seen.judge(printed::dice)
            .filter(|outcome| outcome.status == Status::Met && seen.evidence.landmarks().is_some())
    };
    seen.evidence.dice(RIGHT).or_else(|| {
        Some(Outcome::met(RIGHT).at(seen.evidence.first_die())).filter(|_| printed().is_some())
    })
}

pub fn checklist(evidence: &Evidence) -> Vec<Check> {
    let seen = Seen::new(evidence);
    judge_rows(ROWS, evidence.unseen(), |rule| rule(&seen))
}
