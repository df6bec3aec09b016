//! Mistakes in the percentage, judged against the program's own count.

use super::transcript::PrintedAnswer;
use crate::audit::model::{Code, Finding, counted};
use crate::dice1::wording::{Answer, DECIMALS};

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

const DIVIDE: &str = "Print (double)count / rolls.";

pub fn diagnose(answers: &[PrintedAnswer], questions: &[u64]) -> Vec<Finding> {
    let mut findings = vec![];
    let misprinted = |answer: &&PrintedAnswer| {
        answer.percentage.decimals != DECIMALS || answer.percentage.text.contains(['e', 'E', ','])
    };
    if let Some(answer) = answers
        .iter()
        .filter(|answer| answer.percentage.value.is_finite())
        .find(misprinted)
    {
        let (text, decimals) = (
            answer.percentage.text,
            counted(answer.percentage.decimals, "decimal"),
        );
        let message = format!("It prints the percentage as {text}, with {decimals}.");
        findings.push(Finding::mistake(
            Code("decimals"),
            message,
            "Print it with %.8f: a point and 8 decimals.",
        ));
    }

    let pairs = || answers.iter().zip(questions.iter().copied());
    let right = |answer: &PrintedAnswer, rolls| {
        Answer {
            rolls,
            count: answer.count.value as u64,
        }
        .percentage()
        .to_string()
    };
    let fits = |formula: Formula| {
        let mut total = 0.0;
        pairs().all(|(answer, rolls)| {
            total += rolls as f64;
            answer
                .percentage
                .shows(formula(answer.count.value, rolls as f64, total))
        })
    };
    let wrong = pairs()
        .find(|&(answer, rolls)| !answer.percentage.shows(answer.count.value / rolls as f64));
    let misrounded = || {
        pairs().find(|&(answer, rolls)| {
            !misprinted(&answer) && answer.percentage.text != right(answer, rolls)
        })
    };
    if let Some((answer, rolls)) = wrong.or_else(misrounded) {
        let (cause, hint) = match wrong {
            None => misrounding(answer, rolls),
            Some(_) => {
                let formula = WRONG_FORMULAS.iter().find(|(_, formula)| fits(*formula));
                let cause = formula.map_or("divides by something else", |(name, _)| name);
                let hint = match cause.starts_with("multiplies") {
                    true => {
                        "Print (double)count / rolls. The handout calls it a percentage but does not multiply by 100."
                    }
                    false => DIVIDE,
                };
                (cause, hint)
            }
        };
        let (count, printed) = (answer.count.value, answer.percentage.text);
        findings.push(Finding::mistake(
            Code("percentage"),
            format!(
                "It {cause}: {count} in {rolls} is printed as {printed}, not {}.",
                right(answer, rolls)
            ),
            hint,
        ));
    }
    findings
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
