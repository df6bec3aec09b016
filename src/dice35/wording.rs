//! The 35-dice game's output. The assignment prescribes none.

use std::io::{self, Write};

use prng::Matlab;

use super::rules::{self, Round};

/// Printed before the final score.
pub const TOTAL_LABEL: &str = "Total score:";

/// What `dice35` prints for the game played with `rng`.
///
/// ```
/// use faithful_dice::{prng::Matlab, transcript};
///
/// assert_eq!(transcript::dice35(Matlab::new(42)), "Total score: 278\n");
/// ```
pub fn transcript(rng: Matlab) -> String {
    format!("{TOTAL_LABEL} {}\n", rules::total_score(rng))
}

/// Writes the table of rounds for `--trace`.
pub fn write_trace(out: &mut impl Write, rounds: impl Iterator<Item = Round>) -> io::Result<()> {
    writeln!(out, "Round  Dice  1s  2s  3s  4s  5s  6s  Score  Total")?;
    for round in rounds {
        write!(out, "{:5} {:5}", round.number, round.dice)?;
        for count in round.faces {
            write!(out, " {count:3}")?;
        }
        writeln!(out, " {:6} {:6}", round.score, round.total)?;
    }
    Ok(())
}
