//! The messages of `dice-audit seed`: a line for each seed that gives the dice, and remarks on how
//! far the result can be trusted.

use audit_run::model::counted;

use crate::seed::search::{SeedMatch, SeedSearch};

pub fn match_line(found: &SeedMatch) -> String {
    match found.time {
        Some(time) => format!("seed: {} at {time:.2}\n", found.seed),
        None => format!("seed: {}\n", found.seed),
    }
}

/// Says how many seeds would match by accident, and how many faces would make that unlikely.
pub fn accidental_match_warning(search: &SeedSearch) -> String {
    let accidents = search.accidental_matches();
    let accidents = if accidents < 10.0 {
        format!("{accidents:.2}")
    } else {
        format!("{accidents:.0}")
    };
    let date = if search.date.is_none() {
        ", or the day of the run with --date"
    } else {
        ""
    };
    format!(
        "with {}, about {accidents} of the {} seeds match by accident. Give at least {} faces{date}.",
        counted(search.faces.known_count(), "face"),
        search.seed_count(),
        search.faces_needed()
    )
}

/// Returns a remark to print after the `matches`, unless there is just one and it can be trusted.
pub fn remark(search: &SeedSearch, matches: &[SeedMatch]) -> Option<String> {
    const CAUSES: &str = "The dice were edited, or are not the start of a MATLAB stream";
    match (matches, search.date) {
        ([], Some(date)) => Some(format!(
            "not found: no shuffle seed of {date} gives these dice. {CAUSES}, or the run had another local date or a fixed seed: try without --date."
        )),
        ([], None) => Some(format!(
            "not found: no seed that rng('shuffle') can choose gives these dice. {CAUSES}."
        )),
        _ if !search.is_confident() => {
            Some(format!("not certain: {}", accidental_match_warning(search)))
        }
        // MATLAB replaces the seed 0 with 5489, the Mersenne Twister's default.
        ([SeedMatch { seed: 0, .. }, SeedMatch { seed: 5489, .. }], _) => {
            Some("seeds 0 and 5489 give the same numbers.".to_owned())
        }
        ([_, _, ..], _) => {
            Some("several seeds match; more faces would tell them apart.".to_owned())
        }
        _ => None,
    }
}
