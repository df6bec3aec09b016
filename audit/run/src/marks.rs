//! Reading the marks that a traced program writes among its output. `model/trace.rs` lists them.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use regex::bytes::Regex;

use crate::{
    model::{Location, RandomCall, Sums, Trace, TracedDraw},
    sys::byte_regex,
};

/// `None` if the program was not traced.
pub fn read(marked: &[u8], locate: impl Fn(&str, usize) -> Option<Location>) -> Option<Trace> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| byte_regex("\x1edice [^\x1e\x1f]*\x1f"));
    let place = |text: &str| {
        let (line, file) = text.split_once(' ')?;
        locate(file, line.parse().ok().filter(|&line| line > 0)?)
    };
    // A loop makes the same few marks over and over.
    let (mut calls, mut places) = (HashMap::new(), HashMap::new());
    let mut call = |text| {
        let read = || Arc::new(random_call(text, place));
        Arc::clone(calls.entry(text).or_insert_with(read))
    };
    let (mut trace, mut copied, mut has_started) = (Trace::default(), 0, false);
    for mark in MARK.find_iter(marked) {
        trace.output.extend(&marked[copied..mark.start()]);
        copied = mark.end();
        let printed = trace.output.len();
        let words = str::from_utf8(mark.as_bytes()).ok()?;
        let words = words
            .trim_start_matches("\x1edice ")
            .trim_end_matches('\x1f');
        match words.split_once(' ').unwrap_or((words, "")) {
            ("start", _) => has_started = true,
            ("seed", rest) => trace.seedings.push((trace.draws.len(), call(rest))),
            ("draw", rest) => {
                let (value, rest) = rest.split_once(' ')?;
                let (value, call) = (value.parse().ok()?, call(rest));
                trace.draws.push(TracedDraw {
                    value,
                    call,
                    printed,
                });
            }
            ("sums", rest) => {
                let (values, calls) = rest.split_once(' ')?;
                let (values, calls) = (values.parse().ok()?, calls.parse().ok()?);
                trace.sums.push(Sums {
                    values,
                    calls,
                    printed,
                });
            }
            ("printed", rest) => {
                let location = places.entry(rest).or_insert_with(|| place(rest));
                trace
                    .prints
                    .pop_if(|(_, last)| Some(&*last) == location.as_ref());
                trace
                    .prints
                    .extend(location.clone().map(|at| (printed, at)));
            }
            // A later release of `prng` may tell more.
            _ => {}
        }
    }
    trace.output.extend(&marked[copied..]);
    has_started.then_some(trace)
}

/// From text such as `RandomInt(1,6) 12 craps.c`.
fn random_call(text: &str, place: impl Fn(&str) -> Option<Location>) -> RandomCall {
    let (call, site) = text.split_once(' ').unwrap_or((text, ""));
    let mut words = call.split(['(', ',', ')']);
    RandomCall {
        name: words.next().unwrap_or_default().to_owned(),
        arguments: words.filter_map(|word| word.parse().ok()).collect(),
        location: place(site),
    }
}
