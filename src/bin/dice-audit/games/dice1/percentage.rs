//! Mistakes in the percentage, judged against the program's own count.

use audit_judge::{compare::text, numbers::Number};
use audit_run::model::{Code, Finding, counted};
use faithful_dice::internal::dice1::wording::{Answer, DECIMALS};
use itertools::chain;

use super::transcript::PrintedAnswer;

/// The count, the rolls, and the rolls of all questions so far.
type Formula = fn(f64, f64, f64) -> f64;

const WRONG_FORMULAS: [(&str, Formula); 10] = [
    ("multiplies by 100", |count, rolls, _| 100.0 * count / rolls),
    ("divides in integers", |count, rolls, _| {
        (count / rolls).floor()
    }),
    (
        "multiplies by 100 and divides in integers",
        |count, rolls, _| (100.0 * count / rolls).floor(),
    ),
    (
        "divides by the dice instead of the rolls",
        |count, rolls, _| count / (5.0 * rolls),
    ),
    ("divides by one roll too many", |count, rolls, _| {
        count / (rolls + 1.0)
    }),
    ("divides by one roll too few", |count, rolls, _| {
        count / (rolls - 1.0)
    }),
    (
        "divides by the rolls of all questions so far",
        |count, _, total| count / total,
    ),
    ("divides the rolls by the count", |count, rolls, _| {
        rolls / count
    }),
    ("divides by 100 instead of the rolls", |count, _, _| {
        count / 100.0
    }),
    ("divides by 1296 instead of the rolls", |count, _, _| {
        count / 1296.0
    }),
];

pub fn diagnose(answers: &[PrintedAnswer], questions: &[u64]) -> Vec<Finding> {
    let percentages = answers.iter().map(|answer| answer.percentage);
    let mut finite = percentages.filter(|number| number.value.is_finite());
    let decimals = finite
        .find(is_misprinted)
        .map(|Number { text, decimals, .. }| {
            let decimals = counted(decimals, "decimal");
            let message = format!("It prints the percentage as {text}, with {decimals}.");
            let hint = "Print it with %.8f: a point and 8 decimals.";
            Finding::mistake(text::DECIMALS, message, hint)
        });
    chain(decimals, wrong_value(answers, questions)).collect()
}

fn is_misprinted(percentage: &Number) -> bool {
    percentage.decimals != DECIMALS || percentage.text.contains(['e', 'E', ','])
}

fn wrong_value(answers: &[PrintedAnswer], questions: &[u64]) -> Option<Finding> {
    let pairs = || answers.iter().zip(questions.iter().copied());
    let right = |answer: &PrintedAnswer, rolls| {
        let count = answer.count.value as u64;
        Answer { rolls, count }.percentage().to_string()
    };
    let first_misfit = |formula: Formula| {
        let mut total = 0.0;
        pairs().find(|&(answer, rolls)| {
            total += rolls as f64;
            let value = formula(answer.count.value, rolls as f64, total);
            !answer.percentage.shows(value)
        })
    };
    let is_misrounded = |&(answer, rolls): &(&PrintedAnswer, u64)| {
        !is_misprinted(&answer.percentage) && answer.percentage.text != right(answer, rolls)
    };
    let wrong = first_misfit(|count, rolls, _| count / rolls);
    let (answer, rolls) = wrong.or_else(|| pairs().find(is_misrounded))?;
    let mut formulas = WRONG_FORMULAS.iter();
    let (cause, hint) = match wrong.map(|_| formulas.find(|one| first_misfit(one.1).is_none())) {
        None => misrounding(answer, rolls),
        Some(Some(&(cause, _))) if cause.starts_with("multiplies") => (
            cause,
            "Print (double)count / rolls. The handout calls it a percentage but does not multiply by 100.",
        ),
        Some(formula) => (
            formula.map_or("divides by something else", |one| one.0),
            "Print (double)count / rolls.",
        ),
    };
    let (count, printed) = (answer.count.value, answer.percentage.text);
    let right = right(answer, rolls);
    let message = format!("It {cause}: {count} in {rolls} is printed as {printed}, not {right}.");
    Some(Finding::mistake(Code("percentage"), message, hint))
}

/// Why only the last digit is wrong, and how to mend it.
fn misrounding(answer: &PrintedAnswer, rolls: u64) -> (&'static str, &'static str) {
    let count = answer.count.value;
    let in_float = f64::from(count as f32 / rolls as f32);
    let last_places = count / rolls as f64 * 10_f64.powi(DECIMALS as i32);
    if format!("{in_float:.DECIMALS$}") == answer.percentage.text {
        (
            "divides in a float, which holds only about 7 digits",
            "Use a double throughout: (double)count / rolls.",
        )
    } else if last_places.fract() == 0.5 && answer.percentage.value > count / rolls as f64 {
        (
            "rounds an exact tie upward",
            "Round a tie to the even digit, as C's printf does.",
        )
    } else {
        (
            "rounds the last digit differently from C's double and printf",
            "Print (double)count / rolls with %.8f, and do no rounding of your own.",
        )
    }
}
