//! The 35-dice game's output. The assignment prescribes none.

use std::io::{self, Write};

use crate::rules::dice35::Round;

pub const TOTAL_LABEL: &str = "Total score:";

pub fn write_total(out: &mut impl Write, total: i64) -> io::Result<()> {
    writeln!(out, "{TOTAL_LABEL} {total}")
}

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
