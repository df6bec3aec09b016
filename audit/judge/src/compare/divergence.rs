//! Finds the first *draw* (a value taken from the random number generator) at which a port differs
//! from its original. One call for five values is five draws, and `rand` draws as `randi` does.
//!
//! A [`Trace`] lists the draws of one block of [`BLOCK`] draws, and has checksums of all full
//! blocks.

use std::sync::Arc;

use audit_run::model::{BLOCK, Location, RandomCall, Sums, Trace, TracedDraw};
use itertools::{Itertools, chain};

/// Returns a program's trace for the block with a given index, or `None` if it cannot be traced.
pub type Tracer<'a> = &'a dyn Fn(u64) -> Option<Arc<Trace>>;

/// The way in which two programs' draws differ.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Cause {
    /// The calls have ranges of different sizes, or only one of them is `randn`.
    Call,
    /// The calls are compatible, but the generators gave different values.
    Stream,
    /// The ranges have the same size but different bounds, as with 0 to 5 and 1 to 6.
    Shift,
    /// Only one of the programs makes this draw.
    Count,
}

/// The first draw at which two programs differ.
pub struct Divergence {
    /// The number of the draw, counted from 1.
    pub draw: u64,
    pub cause: Cause,
    original: CallsAtDivergence,
    port: CallsAtDivergence,
}

/// What one of the two programs did at the divergence.
struct CallsAtDivergence {
    /// The call that made the draw, or `None` if this program made no draw there.
    call: Option<Arc<RandomCall>>,
    /// The last call that seeded its generator, if that is known.
    seeding: Option<Arc<RandomCall>>,
}

/// What is known from the two outputs. It limits which differences can be blamed.
#[derive(Clone, Copy)]
pub struct OutputComparison {
    /// The offset of the first wrong byte. Draws made after it was printed cannot have caused it.
    pub wrong_byte: usize,
    /// Whether to ignore a [`Cause::Shift`], because shifted bounds do not affect the result.
    pub may_shift: bool,
    /// Whether the port prints the right values. If so, shifted bounds and extra draws are ignored.
    pub has_same_values: bool,
}

/// Finds the first divergence. Returns `None` if either program cannot be traced, and `Some(None)`
/// if the draws agree up to the first wrong byte.
pub fn find(
    original: Tracer,
    port: Tracer,
    outputs: OutputComparison,
) -> Option<Option<Divergence>> {
    let trace_both = |block| port(block).and_then(|port| Some([original(block)?, port]));
    let first = trace_both(0)?;

    // The checksums show which blocks are worth tracing in full.
    let is_before_wrong_byte = |sums: &Sums| sums.printed <= outputs.wrong_byte;
    let sums = || {
        let pairs = first[0].sums.iter().zip(&first[1].sums);
        pairs.take_while(|(a, b)| is_before_wrong_byte(a) && is_before_wrong_byte(b))
    };
    let calls_differ_in = sums().position(|(a, b)| a.calls != b.calls);
    let values_differ_in = sums().position(|(a, b)| a.values != b.values);
    let last_block = values_differ_in.unwrap_or(sums().count());

    for block in chain(calls_differ_in, [last_block]).sorted().dedup() {
        let traces = if block == 0 {
            first.clone()
        } else {
            trace_both(block as u64)?
        };
        if let Some(divergence) = find_in_block(&traces, block, outputs) {
            return Some(Some(divergence));
        }
    }
    Some(None)
}

/// Looks for a divergence in one block. `traces` are the original's and then the port's.
fn find_in_block(
    traces: &[Arc<Trace>; 2],
    block: usize,
    outputs: OutputComparison,
) -> Option<Divergence> {
    const CERTAIN: &[Cause] = &[Cause::Call, Cause::Stream];
    let [original, port] = traces;

    // Count the draws that each program made before it printed the wrong byte.
    let drawn = traces.each_ref().map(|trace| {
        trace
            .draws
            .partition_point(|draw| draw.printed <= outputs.wrong_byte)
    });
    let (by_both, by_either) = (drawn[0].min(drawn[1]), drawn[0].max(drawn[1]));
    // This is the index in `traces` of the program that made more of those draws.
    let ahead = usize::from(drawn[1] > drawn[0]);

    let first_with_cause = |end: usize, wanted: &[Cause]| {
        let pairs = original.draws.iter().zip(&port.draws).take(end);
        pairs.enumerate().find_map(|(index, (a, b))| {
            let cause = compare_draws(a, b)?;
            wanted.contains(&cause).then_some((index, cause))
        })
    };
    let (index, cause) = if let Some(found) = first_with_cause(by_both, CERTAIN) {
        found
    } else if outputs.has_same_values {
        return None;
    } else if !outputs.may_shift
        && let Some(found) = first_with_cause(by_both, &[Cause::Shift])
    {
        found
    } else if by_both < by_either && draw_count(original, block) != draw_count(port, block) {
        // Drawing earlier than the other program is harmless, unless the totals differ too.
        let index = first_extra_draw(&traces[ahead].draws, &traces[1 - ahead].draws, by_both);
        (index, Cause::Count)
    } else {
        first_with_cause(by_either, CERTAIN)?
    };

    let [original, port] = [0, 1].map(|side| {
        let has_drawn = cause != Cause::Count || side == ahead;
        calls_at(&traces[side], index, has_drawn)
    });
    Some(Divergence {
        draw: block as u64 * BLOCK + index as u64 + 1,
        cause,
        original,
        port,
    })
}

/// A run's total draws, as far as its trace of `block` shows: the number of full blocks, and the
/// draws left over if `block` is the last one.
fn draw_count(trace: &Trace, block: usize) -> (usize, Option<usize>) {
    let full_blocks = trace.sums.len();
    (
        full_blocks,
        (full_blocks == block).then_some(trace.draws.len()),
    )
}

/// Finds the call that made draw `index`, if the program `has_drawn`, and the seeding before it.
fn calls_at(trace: &Trace, index: usize, has_drawn: bool) -> CallsAtDivergence {
    let draw = trace.draws.get(index).filter(|_| has_drawn);
    let seeding = trace.seedings.iter().rfind(|(draws_before, seeding)| {
        *draws_before <= index && draw.is_none_or(|draw| is_seeded_by(&draw.call, seeding))
    });
    CallsAtDivergence {
        call: draw.map(|draw| Arc::clone(&draw.call)),
        seeding: seeding.map(|(_, call)| Arc::clone(call)),
    }
}

/// Whether `seeding` seeds the generator that `call` draws from. A C program has two generators:
/// the standard library's, seeded by `srand`, and the course's, seeded by `ut_srand`.
fn is_seeded_by(call: &RandomCall, seeding: &RandomCall) -> bool {
    match &*seeding.name {
        "srand" => call.name == "rand",
        "ut_srand" => call.name != "rand",
        _ => true,
    }
}

/// Finds the first draw that `ahead` made at a point where `behind` printed instead. If the prints
/// do not show one, returns `end`, the index of the first draw that only `ahead` made.
fn first_extra_draw(ahead: &[TracedDraw], behind: &[TracedDraw], end: usize) -> usize {
    let follows_print =
        |draws: &[TracedDraw], index: usize| draws[index - 1].printed != draws[index].printed;
    // If a program prints everything at the end, its prints say nothing about where it drew.
    let prints_between_draws = (1..ahead.len()).any(|index| follows_print(ahead, index));
    match (1..end).find(|&index| follows_print(ahead, index) != follows_print(behind, index)) {
        Some(index) if prints_between_draws && !follows_print(ahead, index) => index,
        _ => end,
    }
}

/// Returns how the original's draw and the port's differ, or `None` if they agree.
fn compare_draws(original: &TracedDraw, port: &TracedDraw) -> Option<Cause> {
    let is_normal = |draw: &TracedDraw| draw.call.name == "randn";
    let bounds = original.call.bounds().zip(port.call.bounds());
    let span = |(low, high): (i64, i64)| high.wrapping_sub(low);
    if is_normal(original) != is_normal(port) || bounds.is_some_and(|(a, b)| span(a) != span(b)) {
        Some(Cause::Call)
    } else if original.value != port.value {
        Some(Cause::Stream)
    } else {
        bounds.filter(|(a, b)| a != b).map(|_| Cause::Shift)
    }
}

impl Divergence {
    /// The port's line that is likeliest to need changing.
    pub fn location(&self) -> Option<Location> {
        let CallsAtDivergence { call, seeding } = &self.port;
        let blames_seeding = self.cause == Cause::Stream && self.may_blame_seeding();
        let seeding = seeding.as_ref().filter(|_| blames_seeding);
        let mut calls = chain(seeding, call);
        calls.find_map(|call| call.location.clone())
    }

    /// Whether the port's seeding is suspect: it is written differently from the original's, or the
    /// streams agreed at first.
    fn may_blame_seeding(&self) -> bool {
        let written = |side: &CallsAtDivergence| side.seeding.as_ref().map(ToString::to_string);
        written(&self.original) != written(&self.port) || self.draw > 1
    }

    /// Describes the divergence. `files` are the file names of the original and of the port.
    pub fn message(&self, files: [&str; 2]) -> String {
        let describe = |call: &Option<Arc<RandomCall>>, file: &str| {
            call.as_ref().map(|call| match &call.location {
                Some(at) => format!(
                    "{call} at {}:{}",
                    at.file.as_deref().unwrap_or(file),
                    at.line
                ),
                None => call.to_string(),
            })
        };
        let calls = match (
            describe(&self.original.call, files[0]),
            describe(&self.port.call, files[1]),
        ) {
            (Some(original), Some(port)) => {
                format!("The original calls {original}, and the port {port}.")
            }
            (Some(original), None) => {
                format!(
                    "The original draws more: it calls {original}, where the port makes no draw."
                )
            }
            (None, port) => format!(
                "The port draws more: it calls {}, where the original makes no draw.",
                port.unwrap_or_default()
            ),
        };

        let mut message = format!("Draw {} differs. {calls}", self.draw);
        if self.cause == Cause::Stream {
            message += " They are not at the same place in the same stream.";
            let sides = [("original", &self.original), ("port", &self.port)];
            for ((who, side), file) in sides.into_iter().zip(files) {
                message.extend(
                    describe(&side.seeding, file)
                        .map(|call| format!(" The {who} last seeded with {call}.")),
                );
            }
        }
        message
    }
}
