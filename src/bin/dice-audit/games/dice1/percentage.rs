//! Finds mistakes in dice1's "percentage", which should be the count divided by the rolls, to 8
//! decimals. It is checked against the program's own count, so a wrong count is not blamed twice. A
//! *question* is a number of rolls that the user types at the prompt.

use audit_judge::{compare::text, numbers::Number};
use audit_run::model::{Code, Finding, counted};
use faithful_dice::internal::dice1::wording::{Answer, DECIMALS};
use itertools::chain;

use super::transcript::PrintedAnswer;

/// Computes a percentage from the count, the rolls, and the rolls of all questions so far.
type Formula = fn(f64, f64, f64) -> f64;

/// The wrong formulas to try, in order. Each has words that follow "It" in the message.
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

/// The cause of a wrong percentage, in words that follow "It", and the hint for fixing it.
type CauseAndHint = (&'static str, &'static str);

/// Returns at most one finding about the format of the percentages, and one about their values.
pub fn diagnose(answers: &[PrintedAnswer], questions: &[u64]) -> Vec<Finding> {
    let percentages = answers.iter().map(|answer| answer.percentage);
    let mut finite = percentages.filter(|number| number.value.is_finite());
    let decimals = finite
        .find(has_wrong_format)
        .map(|Number { text, decimals, .. }| {
            let decimals = counted(decimals, "decimal");
            let message = format!("It prints the percentage as {text}, with {decimals}.");
            let hint = "Print it with %.8f: a point and 8 decimals.";
            Finding::mistake(text::DECIMALS, message, hint)
        });
    chain(decimals, wrong_value(answers, questions)).collect()
}

fn has_wrong_format(percentage: &Number) -> bool {
    percentage.decimals != DECIMALS || percentage.text.contains(['e', 'E', ','])
}

/// Reports the first percentage that is not the count divided by the rolls. If all are close
/// enough to that, it reports the first whose digits are rounded wrongly.
fn wrong_value(answers: &[PrintedAnswer], questions: &[u64]) -> Option<Finding> {
    let pairs = || answers.iter().zip(questions.iter().copied());
    let right = |answer: &PrintedAnswer, rolls| {
        let count = answer.count.value as u64;
        Answer { rolls, count }.percentage().to_string()
    };
    let first_mismatch = |formula: Formula| {
        let mut total = 0.0;
        pairs().find(|&(answer, rolls)| {
            total += rolls as f64;
            let value = formula(answer.count.value, rolls as f64, total);
            !answer.percentage.shows(value)
        })
    };
    let is_misrounded = |&(answer, rolls): &(&PrintedAnswer, u64)| {
        !has_wrong_format(&answer.percentage) && answer.percentage.text != right(answer, rolls)
    };

    let miscalculated = first_mismatch(|count, rolls, _| count / rolls);
    let (answer, rolls) = miscalculated.or_else(|| pairs().find(is_misrounded))?;
    let (cause, hint) = if miscalculated.is_some() {
        explain_formula(|formula| first_mismatch(formula).is_none())
    } else {
        explain_rounding(answer, rolls)
    };

    let (count, printed) = (answer.count.value, answer.percentage.text);
    let right = right(answer, rolls);
    let message = format!("It {cause}: {count} in {rolls} is printed as {printed}, not {right}.");
    Some(Finding::mistake(Code("percentage"), message, hint))
}

/// Names the first wrong formula that gives every percentage that the program printed.
fn explain_formula(fits_every_answer: impl Fn(Formula) -> bool) -> CauseAndHint {
    let fitting = WRONG_FORMULAS
        .iter()
        .find(|&&(_, formula)| fits_every_answer(formula));
    let cause = fitting.map_or("divides by something else", |&(cause, _)| cause);
    let hint = if cause.starts_with("multiplies") {
        "Print (double)count / rolls. The handout calls it a percentage but does not multiply by 100."
    } else {
        "Print (double)count / rolls."
    };
    (cause, hint)
}

/// Explains a percentage that is wrong only in its last digit.
fn explain_rounding(answer: &PrintedAnswer, rolls: u64) -> CauseAndHint {
    let count = answer.count.value;
    let in_float = f64::from(count as f32 / rolls as f32);
    // In units of the last printed decimal, an exact tie ends in .5.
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
