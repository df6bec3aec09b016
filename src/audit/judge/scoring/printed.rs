//! Judging a command, or saved output, by its text alone.

use itertools::{Itertools, izip};

use super::{
    Ending, Scored,
    claims::{self, Claim},
    labels::Label,
    log::{GameLog, Log},
    replay,
    shown::{self, Shown},
    supply::Deal,
};
use crate::audit::{
    judge::explain::{self, MAX_AT_ONCE},
    model::{Code, Difference, Finding, Judgement, Record, Trial},
    sys::plain,
};

/// Scores less likely than this do not come from the right rules.
const IMPLAUSIBLE: f64 = 1e-4;

pub const ODDS_HINT: &str =
    "To test its rules on its own dice, run `dice-audit odds GAME --games 2000 -- COMMAND`.";

pub fn read(records: &[Record]) -> Vec<Vec<Shown>> {
    let texts = records
        .iter()
        .map(|record| plain(&record.output))
        .collect_vec();
    shown::read_all(&texts.iter().map(|text| shown::lines(text)).collect_vec())
}

/// Whether saved output calls some number a score, or holds just one whole number.
pub fn shows_a_score(records: &[Record]) -> bool {
    read(records).iter().all(|game| match &game[..] {
        [only] if only.label() >= Label::Unclear => only.value().fract() == 0.0,
        numbers => numbers.iter().any(|shown| shown.label() >= Label::Score),
    })
}

/// Judges what was printed for each trial's seed.
pub fn judge_outputs<G: Scored>(trials: &[Trial], records: &[Record]) -> Judgement {
    explained::<G>(trials, records).0
}

type Logged<M> = (Judgement, Option<Log<M>>);

pub fn with_log<G: Scored>(trials: &[Trial], records: &[Record]) -> Logged<G::Mistake> {
    let (judgement, explanations) = explained::<G>(trials, records);
    let mut log = log::<G>(trials, records, trials.iter().map(Deal::of), explanations);
    log.knows_dice = !log.explanations.is_empty();
    (judgement, Some(log))
}

/// The judgement on output in a known wording, and the dice that each game shows.
pub struct Worded {
    pub judgement: Judgement,
    pub dice: Vec<Vec<u8>>,
}

pub fn with_worded_log<G: Scored>(
    worded: Worded,
    trials: &[Trial],
    records: &[Record],
) -> Logged<G::Mistake> {
    let deals = worded.dice.into_iter().map(Deal::plain).collect_vec();
    let games = read(records);
    let ends_alike = |game: usize, ending: Option<Ending>| {
        let claim = ending
            .filter(|&ending| deals[game].ends_at(ending))
            .zip(claims::claimed(&games[game]));
        claim.is_some_and(|(ending, shown)| shown.is(ending.score))
    };
    let all = deals.iter().collect_vec();
    let explanations = replay::search::<G>(&all, &G::suspects(), 0..=1, ends_alike, |_| true);
    let log = log::<G>(trials, records, deals.into_iter(), explanations);
    (worded.judgement, Some(log))
}

fn log<G: Scored>(
    trials: &[Trial],
    records: &[Record],
    deals: impl Iterator<Item = Deal>,
    explanations: Vec<Vec<G::Mistake>>,
) -> Log<G::Mistake> {
    let game = |(trial, record, deal): (_, &Record, _)| {
        GameLog::printed(trial, deal, &plain(&record.output))
    };
    let games = izip!(trials, records, deals).map(game).collect_vec();
    let closing = explanations.first().and_then(|mistakes| {
        let endings = games
            .iter()
            .map(|game| G::replay(mistakes, &mut game.deal.supply()));
        super::log::closing::<G>(&read(records), &endings.collect::<Option<Vec<_>>>()?)
    });
    Log {
        games,
        knows_dice: true,
        explanations,
        stops_rightly: false,
        closing,
        inside: None,
    }
}

/// The judgement, and the sets of mistakes that give the scores seen.
fn explained<G: Scored>(trials: &[Trial], records: &[Record]) -> (Judgement, Vec<Vec<G::Mistake>>) {
    let games = read(records);
    let deals = trials.iter().map(Deal::of).collect_vec();
    let right = deals.iter().map(|deal| G::replay(&[], &mut deal.supply()));
    let Some(right) = right.collect::<Option<Vec<_>>>() else {
        return (
            Finding::cannot_judge("This seed's game is too long to replay.").into(),
            vec![],
        );
    };
    let (game, claim) = match claims::weigh::<G>(&games, &right) {
        Claim::Right { .. } => {
            let findings = claims::round_count::<G>(&games, &right)
                .into_iter()
                .collect();
            return (
                Judgement {
                    findings,
                    ..Judgement::default()
                },
                vec![vec![]],
            );
        }
        Claim::Unclear(shown) => return (claims::unclear(shown).into(), vec![vec![]]),
        Claim::Wrong { game, claim } => (game, claim),
    };
    let (mut findings, sets) = match games.len() > 1 && is_shown_earlier(&games, &right) {
        true => (
            vec![claims::final_score(claim, right[game].score)],
            vec![vec![]],
        ),
        false => mistakes::<G>(&games, &deals.iter().collect_vec()),
    };
    if findings.is_empty() {
        findings.push(by_the_odds::<G>(&games));
    }
    let expected = format!("a final score of {}", right[game].score);
    let judgement = Judgement {
        findings,
        input: Some(trials[game].title.clone()),
        difference: Some(Difference::of_behaviour(
            expected,
            claims::quote(&games[game], claim),
        )),
        ..Judgement::default()
    };
    (judgement, sets)
}

/// Whether the last of some line that it prints in every game has the right score.
fn is_shown_earlier(games: &[Vec<Shown>], right: &[Ending]) -> bool {
    games[0]
        .iter()
        .flat_map(|shown| shown.slots)
        .unique()
        .any(|slot| {
            games.iter().zip(right).all(|(game, ending)| {
                game.iter()
                    .rfind(|shown| shown.slots.contains(&slot))
                    .is_some_and(|shown| shown.is(ending.score))
            })
        })
}

fn mistakes<G: Scored>(
    games: &[Vec<Shown>],
    deals: &[&Deal],
) -> (Vec<Finding>, Vec<Vec<G::Mistake>>) {
    let claimed = games.iter().map(|game| claims::claimed(game)).collect_vec();
    let may_fit = |game: usize, ending: Option<Ending>| {
        ending
            .zip(claimed[game])
            .is_some_and(|(ending, shown)| shown.is(ending.score))
    };
    if let [_] = games {
        let evidence =
            "gives the same score. One game can agree by chance; `dice-audit run` tries many.";
        let sets = replay::search::<G>(deals, &G::suspects(), 1..=1, may_fit, |_| true);
        return (explain::findings(&sets, evidence), sets);
    }
    let at_once = if G::SCORE_IS_TELLING { MAX_AT_ONCE } else { 1 };
    let sets = replay::search::<G>(
        deals,
        &replay::all_suspects::<G>(),
        1..=at_once,
        may_fit,
        replay::scores_vary,
    );
    let evidence = format!("ends the same way in all {} games.", games.len());
    (explain::findings(&sets, &evidence), sets)
}

fn by_the_odds<G: Scored>(games: &[Vec<Shown>]) -> Finding {
    let scores: Option<Vec<_>> = games
        .iter()
        .map(|game| Some(claims::claimed(game)?.value()))
        .collect();
    let is_plausible = |scores: Vec<f64>| {
        let (odds, count) = (G::score_odds(), scores.len() as f64);
        let drift =
            (scores.iter().sum::<f64>() / count - odds.mean()).abs() / odds.standard_deviation();
        let is_likely = |&score: &f64| {
            score.fract() == 0.0
                && odds.contains(score as i64)
                && odds.tail(score as i64) >= IMPLAUSIBLE / count
        };
        scores.iter().all(is_likely) && drift * count.sqrt() < 4.5
    };
    if scores
        .filter(|scores| !scores.iter().all_equal())
        .is_some_and(is_plausible)
    {
        return Finding::mistake(
            Code::WRONG_GENERATOR,
            "Its scores are plausible for this game, but not those of MATLAB's dice for these seeds, and no known mistake gives them.",
            format!("Draw one value of MATLAB's stream for each die. {ODDS_HINT}"),
        );
    }
    Finding::mistake(
        Code::UNEXPLAINED,
        "No known mistake reproduces this.",
        "Draw one value for each die, when it is rolled, and follow this input by hand. `dice-audit draws matlab` prints a seed's dice.",
    )
}
