//! The output of `dice-audit odds`: a game's exact distributions, and the *test of fit*, which says
//! whether a port's results could have come from one. The structs are the JSON format, and
//! [`write()`] prints them as text.

use std::io::{self, Write};

use audit_judge::stats::{
    Bin, Distribution, Quantity,
    fit::{BinCount, FALSE_ALARM_RATE, Fit, FitVerdict, MIN_EXPECTED, MIN_SAMPLES, Statistics},
};
use audit_run::model::counted;
use itertools::Itertools;
use serde::Serialize;

const QUANTILES: [f64; 7] = [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99];

/// The distribution of one result of a game, such as its total score.
#[derive(Serialize)]
pub struct Summary<'a> {
    name: &'static str,
    #[serde(skip)]
    title: &'a str,
    mean: f64,
    standard_deviation: f64,
    /// An upper bound on the probability that was cut off with the distribution's far tails.
    mass_left_out: f64,
    quantiles: [Quantile; 7],
    histogram: Vec<Bin>,
    /// Each value with its probability, in increasing order of value.
    probabilities: &'a [(i64, f64)],
}

#[derive(Serialize)]
struct Quantile {
    probability: f64,
    value: i64,
}

/// The top level of `--format json`.
#[derive(Serialize)]
pub struct Odds<'a> {
    pub game: &'a str,
    pub distributions: Vec<Summary<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fit: Option<FitResult>,
}

/// The result of testing a port's samples against one distribution.
#[derive(Serialize)]
pub struct FitResult {
    /// The name of the distribution that the samples were tested against.
    pub distribution: &'static str,
    #[serde(flatten)]
    pub fit: Fit,
}

impl<'a> Summary<'a> {
    pub fn new(quantity: &'a Quantity) -> Self {
        let Quantity {
            name,
            title,
            distribution,
        } = quantity;
        Self {
            name,
            title,
            mean: distribution.mean(),
            standard_deviation: distribution.standard_deviation(),
            mass_left_out: distribution.left_out(),
            quantiles: QUANTILES.map(|probability| Quantile {
                probability,
                value: distribution.quantile(probability),
            }),
            histogram: histogram(distribution),
            probabilities: distribution.points(),
        }
    }
}

/// Groups the values into few enough bins to fit on a screen. The bins' width is 1, 2 or 5 times a
/// power of ten. The first and last bins also hold the lowest and highest 0.2% of the outcomes.
fn histogram(distribution: &Distribution) -> Vec<Bin> {
    const ROWS: i64 = 22;
    let (low, high) = (distribution.quantile(0.002), distribution.quantile(0.998));
    let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let width = widths
        .find(|width| (high - low) / width < ROWS)
        .unwrap_or(1);
    let row = |value: i64| value.div_euclid(width);

    let mut bins = vec![];
    for points in distribution
        .points()
        .chunk_by(|a, b| row(a.0.clamp(low, high)) == row(b.0.clamp(low, high)))
    {
        let (from, to) = (points[0].0, points[points.len() - 1].0);
        // A bin that holds values beyond the first or last row is open on that side.
        bins.push(Bin {
            from: (row(from) >= row(low)).then_some(from),
            to: (row(to) <= row(high)).then_some(to),
            probability: points.iter().map(|(_, probability)| probability).sum(),
        });
    }
    bins
}

/// Prints the test of fit if there is one, and otherwise every distribution.
pub fn write(out: &mut impl Write, odds: &Odds) -> io::Result<()> {
    let is_wanted = |summary: &&Summary| {
        odds.fit
            .as_ref()
            .is_none_or(|tested| tested.distribution == summary.name)
    };
    for (index, summary) in odds.distributions.iter().filter(is_wanted).enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        writeln!(out, "{}", summary.title)?;
        if let Some(tested) = &odds.fit {
            return write_fit(out, &tested.fit);
        }
        write_summary(out, summary)?;
    }
    Ok(())
}

fn write_summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    writeln!(
        out,
        "  mean                {}",
        with_digits(summary.mean, 10)
    )?;
    writeln!(
        out,
        "  standard deviation  {}",
        with_digits(summary.standard_deviation, 8)
    )?;
    // The quantiles take two lines, and only the first has a label.
    for (label, quantiles) in ["quantiles", ""]
        .into_iter()
        .zip(summary.quantiles.chunks(4))
    {
        let mut shown = quantiles
            .iter()
            .map(|quantile| format!("{:.0}%: {}", 100.0 * quantile.probability, quantile.value));
        writeln!(out, "  {label:<19} {}", shown.join("   "))?;
    }
    if summary.mass_left_out > 0.0 {
        writeln!(out, "  mass left out       {:.0e}", summary.mass_left_out)?;
    }
    writeln!(out)?;

    let tallest = summary
        .histogram
        .iter()
        .map(|bin| bin.probability)
        .fold(0.0, f64::max);
    for (label, bin) in labels(summary.histogram.iter()).zip(&summary.histogram) {
        let row = format!(
            "  {label} {:7.3}%  {}",
            100.0 * bin.probability,
            bar(bin.probability / tallest, 40)
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}

fn write_fit(out: &mut impl Write, fit: &Fit) -> io::Result<()> {
    let samples = counted(fit.samples, "sample");
    if let Some(evidence) = &fit.evidence {
        write_bin_counts(out, &evidence.bins)?;
        write_statistics(out, evidence)?;
    }
    let rate = 100.0 * FALSE_ALARM_RATE;
    match fit.conclusion {
        FitVerdict::Consistent => writeln!(
            out,
            "\nConsistent: {samples} show no departure from the exact odds."
        ),
        FitVerdict::Inconsistent => writeln!(
            out,
            "\nInconsistent: {samples} do not fit the exact odds.\nA right port is told this at most {rate}% of the time."
        ),
        FitVerdict::TooFewSamples => writeln!(
            out,
            "\nToo few samples to tell: {}. The test needs at least {MIN_SAMPLES}, and enough\nto expect {MIN_EXPECTED} of them in each of two bins.",
            fit.samples
        ),
    }
}

/// Prints the observed and the expected number of samples in each bin, as bars side by side.
fn write_bin_counts(out: &mut impl Write, rows: &[BinCount]) -> io::Result<()> {
    const BAR: usize = 18;
    let tallest = rows
        .iter()
        .map(|row| row.expected.max(row.observed as f64))
        .fold(0.0, f64::max);
    for (index, (label, row)) in labels(rows.iter().map(|row| &row.bin))
        .zip(rows)
        .enumerate()
    {
        // The heading is indented by the labels' width, which is the same for all of them.
        if index == 0 {
            writeln!(
                out,
                "\n  {:width$} {:>8} {:BAR$} {:>9}",
                "",
                "observed",
                "",
                "expected",
                width = label.chars().count()
            )?;
        }
        let (observed, expected) = (
            bar(row.observed as f64 / tallest, BAR),
            bar(row.expected / tallest, BAR),
        );
        let row = format!(
            "  {label} {:8} {observed:BAR$} {:9.1} {expected}",
            row.observed, row.expected
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}

/// Prints the tests of the mean and of the shape, and any sample that is out of range.
fn write_statistics(out: &mut impl Write, evidence: &Statistics) -> io::Result<()> {
    let Statistics {
        observed_mean,
        expected_mean,
        chi_squared,
        degrees_of_freedom,
        ..
    } = evidence;
    writeln!(
        out,
        "\n  mean   {observed_mean:.3} against {expected_mean:.3}: p ≤ {}",
        p_value(evidence.mean_p_value)
    )?;
    let freedom = counted(degrees_of_freedom, "degree");
    writeln!(
        out,
        "  shape  chi-squared {chi_squared:.1} on {freedom} of freedom: p = {}",
        p_value(evidence.shape_p_value)
    )?;
    if let Some(outlier) = evidence.outlier {
        writeln!(out, "  range  {outlier} is impossible, or all but")?;
    }
    Ok(())
}

/// Returns a label for each bin, such as `10..19` or `≥ 20`, right-aligned to the same width.
fn labels<'a>(bins: impl Iterator<Item = &'a Bin>) -> impl Iterator<Item = String> {
    let labels = bins
        .map(|bin| match (bin.from, bin.to) {
            (Some(from), Some(to)) if from == to => from.to_string(),
            (Some(from), Some(to)) => format!("{from}..{to}"),
            (None, Some(to)) => format!("≤ {to}"),
            (Some(from), None) => format!("≥ {from}"),
            (None, None) => "any".to_owned(),
        })
        .collect_vec();
    let width = labels
        .iter()
        .map(|label| label.chars().count())
        .max()
        .unwrap_or(0);
    labels
        .into_iter()
        .map(move |label| format!("{label:>width$}"))
}

/// Draws a bar that fills the fraction `share` of `width` columns, to an eighth of a column.
fn bar(share: f64, width: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share * 8.0 * width as f64).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// Formats `value` with `digits` digits in all, or more if its whole part needs them. Callers ask
/// only for digits that cutting off the distribution's tails does not affect.
fn with_digits(value: f64, digits: usize) -> String {
    let whole_digits = value.max(1.0).log10() as usize + 1;
    format!("{value:.0$}", digits.saturating_sub(whole_digits))
}

/// Formats a p-value. One that has underflowed to 0 is shown as `1e-300`.
fn p_value(p: f64) -> String {
    if p >= 0.001 {
        format!("{p:.3}")
    } else {
        format!("{:.0e}", p.max(1e-300))
    }
}
