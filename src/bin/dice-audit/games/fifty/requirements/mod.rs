//! What the FIFTY handout requires, step by step.
//!
//! [`cutting`] turns each game into [`rounds`], and [`views`] keeps that for each explanation of
//! the games. The other files each judge some of the steps.

mod cutting;
mod messages;
mod opening;
mod printed_scores;
mod round_number;
mod round_output;
mod rounds;
mod scores;
mod views;

use audit_run::model::{Check, Outcome, Row, Status, judge_rows};
use faithful_dice::rules::fifty::Throw;
use views::{FiftyEvidence, Views};

use super::mistakes::throws;

type Rule = fn(&Views) -> Option<Outcome>;

pub const ROWS: &[Row<Rule>] = &[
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
        views.judge(scores::start)
    }),
    ("step-6", "Starts the round number at 1", |views| {
        views.numbering(|number| &number.starts_at_one)
    }),
    ("step-7", "Welcomes the player", opening::welcome),
    ("step-8", "Prints each round's number", |views| {
        views.numbering(|number| &number.is_printed)
    }),
    ("step-9", "Prints the score in each round", |views| {
        views.judge(round_output::score)
    }),
    ("step-10", "Throws two fair dice in each round", two_dice),
    ("step-11", "Prints both dice in each round", |views| {
        views.judge(round_output::dice)
    }),
    (
        "step-12",
        "Leaves the score alone when the dice differ",
        |views| scoring(views, Throw::NonDouble),
    ),
    (
        "step-13a",
        "Puts the score back to 0 on a double 3",
        |views| scoring(views, Throw::DoubleThree),
    ),
    ("step-13b", "Adds 25 for a double 6", |views| {
        scoring(views, Throw::DoubleSix)
    }),
    ("step-13c", "Adds 5 for any other double", |views| {
        scoring(views, Throw::OtherDouble)
    }),
    (
        "step-13-messages",
        "Has a message for each kind of double",
        |views| views.judge(messages::for_each_double),
    ),
    (
        "step-15",
        "Adds 1 to the round number in each round",
        |views| views.numbering(|number| &number.rises_by_one),
    ),
    (
        "step-16",
        "Plays in a while loop, just while the score is under 50",
        |views| views.evidence.while_loop(views.judge(scores::stop)),
    ),
    (
        "step-17",
        "Prints the final score after the loop",
        final_score,
    ),
];

pub fn checklist(evidence: &FiftyEvidence) -> Vec<Check> {
    let views = Views::new(evidence);
    judge_rows(ROWS, evidence.unseen(), |rule| rule(&views))
}

fn plays_unaided(Views { evidence, .. }: &Views) -> Option<Outcome> {
    let wait = evidence.landmarks().and_then(|seen| seen.wait.clone());
    let waits = wait.map(|wait| Outcome::unmet("It waits for the player between throws.").at(wait));
    let rival =
        views::has_two_players(evidence).then(|| Outcome::unmet("It plays for two players."));
    let runs = evidence.runs();
    let broken = runs.clone().filter(Outcome::is_unmet);
    broken.or(evidence.no_game()).or(waits).or(rival).or(runs)
}

/// Where no replay fits, dice that are printed as they were drawn are still seen to be the game's.
fn two_dice(views @ Views { evidence, .. }: &Views) -> Option<Outcome> {
    const RIGHT: &str = "Each round throws two fair dice.";
    evidence.dice(RIGHT).or_else(|| {
        let printed = evidence.landmarks().and(views.judge(round_output::dice))?;
        (printed.status == Status::Met).then(|| Outcome::met(RIGHT).at(evidence.first_die()))
    })
}

/// Where no replay fits and the rounds show nothing, a scripted game may still have named the throw.
fn scoring(views @ Views { evidence, .. }: &Views, throw: Throw) -> Option<Outcome> {
    let is_unexplained = evidence
        .observed
        .is_none_or(|seen| seen.explanations.is_empty());
    let named = evidence.broken_by(&[throws::finding(throw, "").code]);
    let seen = views.judge(|games| scores::effect(games, throw));
    // The games that crashed are left out, and the throw may be just what they crashed on.
    let unthrown = views.judge(|games| scores::never_thrown(games, throw));
    seen.or(unthrown.filter(|_| !evidence.has_crashed()))
        .or(named.filter(|_| is_unexplained))
}

fn final_score(views: &Views) -> Option<Outcome> {
    let early = Outcome::unmet("Its last round shows the score, but nothing after the loop does.");
    let shown = views.evidence.final_score(early);
    shown.or_else(|| views.judge(round_output::last_score))
}
