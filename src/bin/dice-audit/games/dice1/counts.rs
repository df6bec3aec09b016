//! Explains wrong counts: by a replay that gives them, by the program's draws, or else by the odds.

use std::f64::consts::TAU;

use audit_judge::explain::{self, MAX_AT_ONCE};
use audit_run::model::{Code, Finding, GeneratorUse, listed};
use faithful_dice::fast::Engine;
use itertools::{Itertools, chain, izip};
use prng::Course;

use super::{
    draws::Draws,
    mistakes::{
        MISTAKES, Mistake, counting, drawing,
        replay::Variant,
        seeding::{self, SEED_ONCE},
    },
    odds,
    questions::Questions,
};

/// The rolls that one diagnosis may replay: some seconds' work.
const BUDGET: u64 = 400_000_000;
/// The chance of an accidental fit above which a replay is weak evidence.
const COINCIDENCE: f64 = 0.05;
/// Counts less likely than this are not five of a kind.
const IMPLAUSIBLE: f64 = 1e-4;

/// The counts of one run.
pub struct Tally<'a> {
    pub questions: &'a Questions,
    pub right: Vec<u64>,
    pub seen: Vec<i64>,
    pub usage: Option<GeneratorUse>,
}

/// One question's rolls, right count and printed count.
type Count = (u64, i64, i64);

impl Tally<'_> {
    /// The printed counts beside the right ones, from about the first that is wrong.
    fn contrast(&self, with_input: bool) -> String {
        const QUOTED: usize = 10;
        let length = self.seen.len();
        let first_wrong = self.rows(false).position(|(_, right, seen)| right != seen);
        let start = first_wrong.unwrap_or(0).min(length.saturating_sub(QUOTED));
        let end = length.min(start + QUOTED);
        let place = match with_input {
            _ if length > QUOTED => format!(" for questions {} to {end} of {length}", start + 1),
            true => format!(" for the input {}", self.questions),
            false => String::new(),
        };
        let (seen, right) = (&self.seen[start..end], listed(&self.right[start..end]));
        format!("{}{place}, where the right ones are {right}", listed(seen))
    }

    /// With `carried`, each printed count is taken less the one before.
    fn rows(&self, carried: bool) -> impl Iterator<Item = Count> {
        let rows = izip!(&**self.questions, &self.right, &self.seen);
        rows.zip(chain(&[0], &self.seen))
            .map(move |((&rolls, &right, &seen), &before)| {
                (
                    rolls,
                    right as i64,
                    seen.saturating_sub(before * i64::from(carried)),
                )
            })
    }
}

fn rows<'a>(tallies: &'a [Tally], carried: bool) -> impl Iterator<Item = Count> + 'a {
    tallies.iter().flat_map(move |tally| tally.rows(carried))
}

pub fn diagnose(
    tallies: &[Tally],
    start: &Course,
    engine: &Engine,
    trace: impl Fn(&Questions) -> Draws,
) -> Vec<Finding> {
    let is_wrong = |tally: &Tally| tally.rows(false).any(|(_, right, seen)| right != seen);
    let Some(wrong) = tallies.iter().position(is_wrong) else {
        return vec![];
    };
    let counts = tallies[wrong].contrast(wrong > 0);
    let usages = tallies.iter().filter_map(|tally| tally.usage);
    let draws = usages.map(|usage| usage.draws).max();
    if let Some(draws @ 1..=6) =
        draws.filter(|_| rows(tallies, false).any(|(rolls, ..)| rolls > 10))
    {
        let evidence = format!("It calls RandomInt {draws} times in all, and counts {counts}.");
        return vec![drawing::rolls_once().finding.adding(&evidence)];
    }

    let mut replayer = Replayer {
        tallies,
        start,
        engine,
        budget: BUDGET,
        tried: 0,
        cut_short: false,
    };
    let reseeds = seeding::seeds(start.state(), true);
    let suspects = MISTAKES.iter().chain([&reseeds]).collect_vec();
    let sets = explain::smallest_sets(&suspects, 1..=MAX_AT_ONCE, |set| replayer.fits(set));
    let evidence = format!("gives its counts: {counts}.");
    let draws = || trace(tallies[wrong].questions);
    if !sets.is_empty() && replayer.is_convincing() {
        return located(explain::findings(&sets, &evidence), draws);
    }
    let draws = draws();
    if let Draws::Wrong(finding) = draws {
        let finding = finding.adding(&format!("It counts {counts}."));
        return chain(running_totals(tallies), [finding]).collect();
    }
    // There are so many wrong comparisons that one of them fits any few rolls.
    if sets
        .first()
        .is_some_and(|set| set.len() == 1 && Variant::with(set).comparison.is_none())
    {
        let evidence = format!("{evidence} So few rolls can agree by chance; try a larger input.");
        return explain::findings(&sets, &evidence);
    }
    let tried = match replayer.cut_short {
        true => "No mistake that there was time to try gives them",
        false => "No known mistake gives them",
    };
    let unexplained = format!("It counts {counts}. {tried}.");
    if let Draws::Right = draws {
        let message = format!("{unexplained} It draws every die rightly.");
        let hint = "Check that each roll adds 1 only if all five dice match, and that the count printed is the one added to.";
        return vec![Finding::mistake(Code::UNEXPLAINED, message, hint)];
    }
    // A C program that is seen to make no draws does not use the course's seeds.
    let is_unseen = tallies.iter().all(|tally| tally.usage.is_none());
    let seeds = is_unseen.then(seeding::made_up_seeds).unwrap_or_default();
    replayer.tried = 0;
    let sets = explain::smallest_sets(&seeds.iter().collect_vec(), 1..=1, |set| replayer.fits(set));
    match !sets.is_empty() && replayer.is_convincing() {
        true => explain::findings(&sets, &evidence),
        false => by_the_odds(tallies, &unexplained),
    }
}

/// Gives a mistake in the bounds or the seeding the line that the draws show it at.
fn located(mut findings: Vec<Finding>, draws: impl Fn() -> Draws) -> Vec<Finding> {
    let is_in_draws = |one: &&mut Finding| matches!(one.code, Code::DIE_RANGE | Code::RESEEDS);
    if let Some(finding) = findings.iter_mut().find(is_in_draws)
        && let Draws::Wrong(seen) = draws()
        && seen.code == finding.code
    {
        finding.location = seen.location;
    }
    findings
}

struct Replayer<'a> {
    tallies: &'a [Tally<'a>],
    start: &'a Course,
    engine: &'a Engine,
    budget: u64,
    tried: u32,
    cut_short: bool,
}

impl Replayer<'_> {
    fn fits(&mut self, mistakes: &[&Mistake]) -> bool {
        let variant = Variant::with(mistakes);
        let chance = variant.chance();
        let near_its_rate = |(rolls, _, seen): Count| {
            let mean = rolls as f64 * chance;
            (seen as f64 - mean).abs() <= 7.0 * mean.sqrt() + 7.0
        };
        // Counts that are all 0 fit any mistake that is rare enough, and so show none.
        let is_likely = match variant.rolls_once {
            true => rows(self.tallies, false).any(|(_, _, seen)| seen > 0),
            false => rows(self.tallies, variant.keeps_count).all(near_its_rate),
        };
        // A program that is seen to make no draws has a copy of the generator, which is not counted.
        let may_draw = |tally: &Tally| {
            let draws = tally.usage.map_or(0, |usage| usage.draws);
            draws == 0 || variant.may_draw(draws, tally.questions)
        };
        if !is_likely || !self.tallies.iter().all(may_draw) {
            return false;
        }
        self.tried += 1;
        self.tallies.iter().all(|tally| {
            let mut counts =
                variant.counts(tally.questions, self.start, self.engine, &mut self.budget);
            tally.seen.iter().all(|&seen| {
                let count = counts.next();
                self.cut_short |= count.is_none();
                count == Some(seen)
            })
        })
    }

    /// Whether it is unlikely that any of the replays tried would fit by accident.
    fn is_convincing(&self) -> bool {
        let each: f64 = rows(self.tallies, false)
            .map(|(_, _, seen)| chance_of_hitting(seen))
            .product();
        each * f64::from(self.tried) < COINCIDENCE
    }
}

/// About the most chance that an unrelated stream has of giving `count`: the peak of a Poisson curve.
fn chance_of_hitting(count: i64) -> f64 {
    (1.0 + TAU * count.max(0) as f64).sqrt().recip()
}

fn by_the_odds(tallies: &[Tally], counts: &str) -> Vec<Finding> {
    let other_stream = || {
        let causes = match tallies
            .iter()
            .any(|tally| tally.usage.is_some_and(|usage| usage.draws == 0))
        {
            true => "a generator other than the course's RandomInt",
            false => "another stream: rand(), another seed, or extra draws",
        };
        let message =
            format!("{counts} They are plausible for five of a kind, so they come from {causes}.");
        Finding::mistake(Code::WRONG_GENERATOR, message, SEED_ONCE)
    };
    let unexplained = |why: &str, hint: &str| {
        let message = format!("{counts} {why}");
        vec![Finding::mistake(Code::UNEXPLAINED, message, hint)]
    };

    if repeats_itself(tallies) {
        let message = format!(
            "{counts} Equal questions get equal counts every time, so it seeds again for each."
        );
        vec![Finding::mistake(Code::RESEEDS, message, SEED_ONCE)]
    } else if mostly_right(tallies) {
        unexplained(
            "Most are right, so the generator is.",
            "Check that the count is an int, and that saved output is of one run, unedited. The handout's own example has 11 for 12345 rolls, where PRNG.c gives 12.",
        )
    } else if is_plausible(rows(tallies, false).collect()) {
        vec![other_stream()]
    } else if let Some(not_reset) = running_totals(tallies) {
        vec![not_reset, other_stream()]
    } else if rows(tallies, false).all(|(_, _, seen)| seen == 0) {
        unexplained(
            "It never counts a roll.",
            "Check that the dice are drawn inside the loop, that the test can be true, and that the count printed is the one added to.",
        )
    } else {
        unexplained(
            "These counts are not five of a kind, which comes once in 1296 rolls.",
            "Check that each roll draws five new dice, and adds 1 only if all of them match.",
        )
    }
}

fn running_totals(tallies: &[Tally]) -> Option<Finding> {
    let [as_printed, as_totals] =
        [false, true].map(|carried| is_plausible(rows(tallies, carried).collect()));
    let evidence = "Its counts are plausible only as running totals.";
    (as_totals && !as_printed).then(|| counting::not_reset().finding.adding(evidence))
}

/// Whether equal questions in a run always get one count, too often for chance.
fn repeats_itself(tallies: &[Tally]) -> bool {
    let mut chance = 1.0;
    for tally in tallies {
        let counts = tally.rows(false).map(|(rolls, _, seen)| (rolls, seen));
        for counts in counts.into_group_map().values() {
            if !counts.iter().all_equal() {
                return false;
            }
            chance *= chance_of_hitting(counts[0]).powi(counts.len() as i32 - 1);
        }
    }
    let largest = rows(tallies, false).max();
    chance < IMPLAUSIBLE && largest.is_some_and(|largest| is_plausible(vec![largest]))
}

/// Whether most of the counts that another stream would seldom hit are right.
fn mostly_right(tallies: &[Tally]) -> bool {
    let telling = || rows(tallies, false).filter(|&(_, right, _)| right >= 2);
    let right = telling().filter(|(_, right, seen)| right == seen).count();
    right >= 2 && 2 * right > telling().count()
}

/// Whether each count, and their sum, could be five of a kind.
fn is_plausible(mut rows: Vec<Count>) -> bool {
    rows.push(rows.iter().fold((0, 0, 0), |sum: Count, row| {
        (sum.0 + row.0, 0, sum.2.saturating_add(row.2))
    }));
    rows.iter()
        .all(|&(rolls, _, seen)| odds::count(rolls).tail(seen) >= IMPLAUSIBLE / rows.len() as f64)
}
