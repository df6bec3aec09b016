//! Explains why a dice1 program printed wrong counts. It first *replays* (simulates) programs with
//! known mistakes, to find one that prints the same counts. Failing that, it traces the program's
//! random calls. As a last resort, it says whether the counts are plausible for fair dice. A
//! *question* is a number of rolls that the user types at the prompt.

use std::f64::consts::TAU;

use audit_judge::explain::{self, MAX_AT_ONCE};
use audit_run::model::{Code, Finding, GeneratorUse, listed};
use faithful_dice::fast::Engine;
use itertools::{Itertools, chain, izip};
use prng::Course;

use super::{
    draws::DrawCheck,
    mistakes::{
        MISTAKES, Mistake, counting, drawing,
        replay::Variant,
        seeding::{self, SEED_ONCE},
    },
    odds,
    questions::Questions,
};

/// How many rolls one diagnosis may replay. This is a few seconds' work.
const BUDGET: u64 = 400_000_000;
/// A replay that fits is weak evidence if the chance of an accidental fit is at least this.
const COINCIDENCE: f64 = 0.05;
/// Counts that are less likely than this are not put down to chance.
const IMPLAUSIBLE: f64 = 1e-4;

/// The counts of one run: for each question, the `right` one and the one `seen` in the output.
pub struct Tally<'a> {
    pub questions: &'a Questions,
    pub right: Vec<u64>,
    pub seen: Vec<i64>,
    /// How the program used the course's generator, if that could be watched.
    pub usage: Option<GeneratorUse>,
}

/// One question of a [`Tally`]. Rows are ordered by their rolls first.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
struct CountRow {
    rolls: u64,
    right: i64,
    seen: i64,
}

impl CountRow {
    fn is_wrong(self) -> bool {
        self.seen != self.right
    }
}

impl Tally<'_> {
    /// Quotes the printed counts and the right ones for a message, as in "0 1, where the right
    /// ones are 0 2". Of a long run, it quotes ten that include the first wrong count.
    fn quote_counts(&self, with_input: bool) -> String {
        const QUOTED: usize = 10;
        let length = self.seen.len();
        let first_wrong = self.rows().position(CountRow::is_wrong);
        let start = first_wrong.unwrap_or(0).min(length.saturating_sub(QUOTED));
        let end = length.min(start + QUOTED);
        let place = if length > QUOTED {
            format!(" for questions {} to {end} of {length}", start + 1)
        } else if with_input {
            format!(" for the input {}", self.questions)
        } else {
            String::new()
        };
        let (seen, right) = (&self.seen[start..end], listed(&self.right[start..end]));
        format!("{}{place}, where the right ones are {right}", listed(seen))
    }

    fn rows(&self) -> impl Iterator<Item = CountRow> {
        izip!(&**self.questions, &self.right, &self.seen).map(|(&rolls, &right, &seen)| CountRow {
            rolls,
            right: right as i64,
            seen,
        })
    }

    /// The rows with the previous printed count subtracted from each. These are the questions' own
    /// counts if the program never resets its counter.
    fn increments(&self) -> impl Iterator<Item = CountRow> {
        let rows = self.rows().zip(chain(&[0], &self.seen));
        rows.map(|(row, &previous)| CountRow {
            seen: row.seen.saturating_sub(previous),
            ..row
        })
    }
}

fn all_rows<'a>(tallies: &'a [Tally]) -> impl Iterator<Item = CountRow> + 'a {
    tallies.iter().flat_map(|tally| tally.rows())
}

fn all_increments<'a>(tallies: &'a [Tally]) -> impl Iterator<Item = CountRow> + 'a {
    tallies.iter().flat_map(|tally| tally.increments())
}

/// Returns the findings that explain the wrong counts in `tallies`, or none if all are right.
/// Every run began with the generator in the state `start`. `check_draws` traces one more run.
pub fn diagnose(
    tallies: &[Tally],
    start: &Course,
    engine: &Engine,
    check_draws: impl Fn(&Questions) -> DrawCheck,
) -> Vec<Finding> {
    let is_wrong = |tally: &Tally| tally.rows().any(CountRow::is_wrong);
    let Some(wrong) = tallies.iter().position(is_wrong) else {
        return vec![];
    };
    let counts = tallies[wrong].quote_counts(wrong > 0);

    // If no run draws more than about one roll's dice, they are drawn outside the loop.
    let usages = tallies.iter().filter_map(|tally| tally.usage);
    if let Some(draws @ 1..=6) = usages.map(|usage| usage.draws).max()
        && all_rows(tallies).any(|row| row.rolls > 10)
    {
        let evidence = format!("It calls RandomInt {draws} times in all, and counts {counts}.");
        return vec![drawing::rolls_once().finding.with_sentence(&evidence)];
    }

    // Look for the fewest known mistakes that give exactly these counts.
    let mut replayer = Replayer {
        tallies,
        start,
        engine,
        budget: BUDGET,
        tried: 0,
        ran_out_of_budget: false,
    };
    let every_question = true;
    let reseeds = seeding::seeds(start.state(), every_question);
    let suspect_mistakes = MISTAKES.iter().chain([&reseeds]).collect_vec();
    let sets = explain::smallest_sets(&suspect_mistakes, 1..=MAX_AT_ONCE, |set| replayer.fits(set));
    let evidence = format!("gives its counts: {counts}.");
    let check_draws = || check_draws(tallies[wrong].questions);
    if !sets.is_empty() && replayer.is_convincing() {
        return add_location(explain::findings(&sets, &evidence), check_draws);
    }

    // A wrong draw is better evidence than a replay that may fit by accident.
    let draws = check_draws();
    if let DrawCheck::Wrong(finding) = draws {
        let finding = finding.with_sentence(&format!("It counts {counts}."));
        return chain(running_totals(tallies), [finding]).collect();
    }

    // Report a single mistake that fits, with a warning. A wrong comparison is not reported,
    // because there are so many that one of them fits any short input.
    if sets
        .first()
        .is_some_and(|set| set.len() == 1 && Variant::with(set).comparison.is_none())
    {
        let evidence = format!("{evidence} So few rolls can agree by chance; try a larger input.");
        return explain::findings(&sets, &evidence);
    }

    let tried = if replayer.ran_out_of_budget {
        "No mistake that there was time to try gives them"
    } else {
        "No known mistake gives them"
    };
    let unexplained = format!("It counts {counts}. {tried}.");
    if let DrawCheck::Right = draws {
        let message = format!("{unexplained} It draws every die rightly.");
        let hint = "Check that each roll adds 1 only if all five dice match, and that the count printed is the one added to.";
        return vec![Finding::mistake(Code::UNEXPLAINED, message, hint)];
    }

    // Guess at other seeds, but only if the program's use of the generator could not be watched.
    // A C program that is seen to make no draws does not use the course's seeds.
    let is_unwatched = tallies.iter().all(|tally| tally.usage.is_none());
    let seeds = is_unwatched
        .then(seeding::made_up_seeds)
        .unwrap_or_default();
    replayer.tried = 0;
    let sets = explain::smallest_sets(&seeds.iter().collect_vec(), 1..=1, |set| replayer.fits(set));
    if !sets.is_empty() && replayer.is_convincing() {
        explain::findings(&sets, &evidence)
    } else {
        diagnose_by_odds(tallies, &unexplained)
    }
}

/// Adds a line number to the first finding about a die's range or reseeding, if tracing the
/// program's draws shows the same mistake.
fn add_location(mut findings: Vec<Finding>, check_draws: impl Fn() -> DrawCheck) -> Vec<Finding> {
    let is_in_draws = |one: &&mut Finding| matches!(one.code, Code::DIE_RANGE | Code::RESEEDS);
    if let Some(finding) = findings.iter_mut().find(is_in_draws)
        && let DrawCheck::Wrong(traced) = check_draws()
        && traced.code == finding.code
    {
        finding.location = traced.location;
    }
    findings
}

/// Tests sets of mistakes against the printed counts, within a budget of rolls.
struct Replayer<'a> {
    tallies: &'a [Tally<'a>],
    start: &'a Course,
    engine: &'a Engine,
    /// How many more rolls may be replayed.
    budget: u64,
    /// How many sets have been replayed. Each is a chance of an accidental fit.
    tried: u32,
    ran_out_of_budget: bool,
}

impl Replayer<'_> {
    /// Whether a program with these `mistakes` prints exactly the counts that were seen.
    fn fits(&mut self, mistakes: &[&Mistake]) -> bool {
        let variant = Variant::with(mistakes);
        if !self.is_worth_replaying(&variant) {
            return false;
        }
        self.tried += 1;
        self.tallies.iter().all(|tally| {
            let mut counts =
                variant.counts(tally.questions, self.start, self.engine, &mut self.budget);
            tally.seen.iter().all(|&seen| {
                let count = counts.next();
                self.ran_out_of_budget |= count.is_none();
                count == Some(seen)
            })
        })
    }

    /// Whether the sizes of the counts and the number of draws suit `variant`. No dice are rolled.
    fn is_worth_replaying(&self, variant: &Variant) -> bool {
        let chance = variant.chance();
        // Allow about seven standard deviations, and seven more for small counts.
        let is_near_mean = |row: CountRow| {
            let mean = row.rolls as f64 * chance;
            (row.seen as f64 - mean).abs() <= 7.0 * mean.sqrt() + 7.0
        };
        let has_likely_counts = if variant.rolls_once {
            // Counts that are all 0 fit any mistake that seldom counts, so they are no evidence.
            all_rows(self.tallies).any(|row| row.seen > 0)
        } else if variant.keeps_count {
            all_increments(self.tallies).all(is_near_mean)
        } else {
            all_rows(self.tallies).all(is_near_mean)
        };
        // A program with no recorded draws may have its own copy of the generator.
        let has_likely_draws = |tally: &Tally| {
            let draws = tally.usage.map_or(0, |usage| usage.draws);
            draws == 0 || variant.may_draw(draws, tally.questions)
        };
        has_likely_counts && self.tallies.iter().all(has_likely_draws)
    }

    /// Whether it is unlikely that any of the replays tried would fit by accident.
    fn is_convincing(&self) -> bool {
        let chance_per_replay: f64 = all_rows(self.tallies)
            .map(|row| chance_of_hitting(row.seen))
            .product();
        chance_per_replay * f64::from(self.tried) < COINCIDENCE
    }
}

/// Roughly the highest chance that unrelated dice give exactly `count`. This is the peak of a
/// Poisson distribution whose mean is `count`.
fn chance_of_hitting(count: i64) -> f64 {
    (1.0 + TAU * count.max(0) as f64).sqrt().recip()
}

/// Says what the statistics of the counts suggest, when no replay or trace explains them.
/// `counts` is the start of the message, which quotes them.
fn diagnose_by_odds(tallies: &[Tally], counts: &str) -> Vec<Finding> {
    let other_stream = || {
        let made_no_draws = |tally: &Tally| tally.usage.is_some_and(|usage| usage.draws == 0);
        let causes = if tallies.iter().any(made_no_draws) {
            "a generator other than the course's RandomInt"
        } else {
            "another stream: rand(), another seed, or extra draws"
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
    } else if is_plausible(all_rows(tallies).collect()) {
        vec![other_stream()]
    } else if let Some(not_reset) = running_totals(tallies) {
        vec![not_reset, other_stream()]
    } else if all_rows(tallies).all(|row| row.seen == 0) {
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

/// Reports a counter that is never reset, if the counts are plausible only as running totals.
fn running_totals(tallies: &[Tally]) -> Option<Finding> {
    let as_printed = is_plausible(all_rows(tallies).collect());
    let as_totals = is_plausible(all_increments(tallies).collect());
    let evidence = "Its counts are plausible only as running totals.";
    (as_totals && !as_printed).then(|| counting::not_reset().finding.with_sentence(evidence))
}

/// Whether equal questions in a run always get equal counts, too often for that to be chance.
fn repeats_itself(tallies: &[Tally]) -> bool {
    let mut chance = 1.0;
    for tally in tallies {
        let counts = tally.rows().map(|row| (row.rolls, row.seen));
        for counts in counts.into_group_map().values() {
            if !counts.iter().all_equal() {
                return false;
            }
            chance *= chance_of_hitting(counts[0]).powi(counts.len() as i32 - 1);
        }
    }
    // A program that counts every roll repeats itself too, so the largest must also be plausible.
    let largest = all_rows(tallies).max();
    chance < IMPLAUSIBLE && largest.is_some_and(|largest| is_plausible(vec![largest]))
}

/// Whether most of the counts are right. Questions whose right count is 0 or 1 are ignored,
/// because other dice would often give those too.
fn mostly_right(tallies: &[Tally]) -> bool {
    let informative = || all_rows(tallies).filter(|row| row.right >= 2);
    let right = informative().filter(|row| !row.is_wrong()).count();
    right >= 2 && 2 * right > informative().count()
}

/// Whether each printed count, and their sum, could be the fives of a kind among fair dice.
fn is_plausible(mut rows: Vec<CountRow>) -> bool {
    let total = CountRow {
        rolls: rows.iter().map(|row| row.rolls).sum(),
        right: 0,
        seen: rows.iter().map(|row| row.seen).fold(0, i64::saturating_add),
    };
    rows.push(total);
    // Each row is another chance of a false alarm, so they share the threshold.
    let threshold = IMPLAUSIBLE / rows.len() as f64;
    rows.iter()
        .all(|row| odds::count(row.rolls).tail(row.seen) >= threshold)
}
