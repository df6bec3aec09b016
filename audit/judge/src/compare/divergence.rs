//! Where the draws of two programs first part.
//!
//! Only the stream counts. One call for five values is five draws, and `rand` takes the same
//! from the stream as `randi` does.

use std::sync::Arc;

use audit_run::model::{BLOCK, Location, RandomCall, Sums, Trace, TracedDraw};
use itertools::Itertools;

/// Gives a program's trace for a block of its draws.
pub type Tracer<'a> = &'a dyn Fn(u64) -> Option<Arc<Trace>>;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Cause {
    /// The calls choose among different numbers of values, or only one is for a normal value.
    Call,
    /// The calls agree, and take from different places in the stream.
    Stream,
    /// The bounds are moved alike, which the port may make up for.
    Shift,
    /// Only one of the two draws here.
    Count,
}

pub struct Divergence {
    /// Counted from 1.
    pub draw: u64,
    pub cause: Cause,
    pub original: Side,
    pub port: Side,
}

/// What one of the programs did at the parting.
pub struct Side {
    pub call: Option<Arc<RandomCall>>,
    /// Its last seeding, where that is known.
    pub seeding: Option<Arc<RandomCall>>,
}

/// What the outputs showed.
#[derive(Clone, Copy)]
pub struct OutputComparison {
    /// The offset of the first wrong byte. Draws that come after it are no cause of it.
    pub wrong_byte: usize,
    /// Whether the port is known to make up for a [`Cause::Shift`].
    pub may_shift: bool,
    /// Whether the port has every value right, however many draws it makes and when.
    pub has_same_values: bool,
}

/// `None` if either cannot be traced, and `Some(None)` if the draws agree up to the wrong byte.
pub fn find(
    original: Tracer,
    port: Tracer,
    evidence: OutputComparison,
) -> Option<Option<Divergence>> {
    let both = |block| port(block).and_then(|port| Some([original(block)?, port]));
    let first = both(0)?;
    let is_before = |sums: &Sums| sums.printed <= evidence.wrong_byte;
    let sums = || {
        let pairs = first[0].sums.iter().zip(&first[1].sums);
        pairs.take_while(|(ours, theirs)| is_before(ours) && is_before(theirs))
    };
    let other_calls = sums().position(|(ours, theirs)| ours.calls != theirs.calls);
    let other_values = sums().position(|(ours, theirs)| ours.values != theirs.values);
    let last = other_values.unwrap_or(sums().count());
    for block in other_calls.into_iter().chain([last]).sorted().dedup() {
        let traces = if block == 0 {
            first.clone()
        } else {
            both(block as u64)?
        };
        if let Some(divergence) = in_block(&traces, block, evidence) {
            return Some(Some(divergence));
        }
    }
    Some(None)
}

fn in_block(
    traces: &[Arc<Trace>; 2],
    block: usize,
    evidence: OutputComparison,
) -> Option<Divergence> {
    let [original, port] = traces;
    let drawn = traces.each_ref().map(|trace| {
        trace
            .draws
            .partition_point(|draw| draw.printed <= evidence.wrong_byte)
    });
    let (by_both, by_either) = (drawn[0].min(drawn[1]), drawn[0].max(drawn[1]));
    let causes = || {
        original
            .draws
            .iter()
            .zip(&port.draws)
            .map(|(ours, theirs)| cause(ours, theirs))
    };
    let first = |end, wanted: &[Cause]| {
        let mut found = causes().take(end).enumerate();
        found
            .find_map(|(index, cause)| Some((index, cause.filter(|cause| wanted.contains(cause))?)))
    };
    let certain = [Cause::Call, Cause::Stream];
    let total = |trace: &Trace| {
        (
            trace.sums.len(),
            (trace.sums.len() == block).then_some(trace.draws.len()),
        )
    };
    // A program may draw ahead of what it prints, so long as it draws no more in the end.
    let ahead = usize::from(drawn[1] > drawn[0]);
    let more = (by_both < by_either && total(original) != total(port)).then(|| {
        let first = first_extra(&traces[ahead].draws, &traces[1 - ahead].draws, by_both);
        (first, Cause::Count)
    });
    let shift = first(by_both, &[Cause::Shift]).filter(|_| !evidence.may_shift);
    let likely = shift.or(more).or_else(|| first(by_either, &certain));
    let (index, cause) =
        first(by_both, &certain).or(likely.filter(|_| !evidence.has_same_values))?;
    let [original, port] = [0, 1].map(|side| {
        let (trace, has_drawn) = (&traces[side], cause != Cause::Count || side == ahead);
        let draw = trace.draws.get(index).filter(|_| has_drawn);
        let mut seedings = trace.seedings.iter();
        let seeding = seedings.rfind(|(before, seeding)| {
            *before <= index && draw.is_none_or(|draw| is_seeded_by(&draw.call, seeding))
        });
        Side {
            call: draw.map(|draw| Arc::clone(&draw.call)),
            seeding: seeding.map(|(_, call)| Arc::clone(call)),
        }
    });
    let draw = block as u64 * BLOCK + index as u64 + 1;
    Some(Divergence {
        draw,
        cause,
        original,
        port,
    })
}

/// A C program has two generators: the course's, and the `rand` of its own library.
fn is_seeded_by(call: &RandomCall, seeding: &RandomCall) -> bool {
    match &*seeding.name {
        "srand" => call.name == "rand",
        "ut_srand" => call.name != "rand",
        _ => true,
    }
}

/// Where the program that is `ahead` first drew once more between two prints than the other did,
/// before the draw `end`, which only it made.
fn first_extra(ahead: &[TracedDraw], behind: &[TracedDraw], end: usize) -> usize {
    let follows =
        |draws: &[TracedDraw], index: usize| draws[index - 1].printed == draws[index].printed;
    // One that prints everything at the end shows nothing of this.
    let prints_between = (1..ahead.len()).any(|index| !follows(ahead, index));
    let unlike = (1..end).find(|&index| follows(ahead, index) != follows(behind, index));
    unlike
        .filter(|&index| prints_between && follows(ahead, index))
        .unwrap_or(end)
}

fn cause(ours: &TracedDraw, theirs: &TracedDraw) -> Option<Cause> {
    let is_normal = |draw: &TracedDraw| draw.call.name == "randn";
    let bounds = ours.call.bounds().zip(theirs.call.bounds());
    let span = |(low, high): (i64, i64)| high.wrapping_sub(low);
    if is_normal(ours) != is_normal(theirs) || bounds.is_some_and(|(a, b)| span(a) != span(b)) {
        Some(Cause::Call)
    } else if ours.value != theirs.value {
        Some(Cause::Stream)
    } else {
        bounds.filter(|(a, b)| a != b).map(|_| Cause::Shift)
    }
}

impl Divergence {
    /// The port's line that is likeliest to need changing.
    pub fn location(&self) -> Option<Location> {
        let Side { call, seeding } = &self.port;
        let seeding = seeding
            .as_ref()
            .filter(|_| self.cause == Cause::Stream && self.seedings_differ());
        let mut calls = seeding.into_iter().chain(call);
        calls.find_map(|call| call.location.clone())
    }

    fn seedings_differ(&self) -> bool {
        let written = |side: &Side| side.seeding.as_ref().map(ToString::to_string);
        written(&self.original) != written(&self.port) || self.draw > 1
    }

    /// `files` are the names of the original and of the port.
    pub fn message(&self, files: [&str; 2]) -> String {
        let told = |call: &Option<Arc<RandomCall>>, file: &str| {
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
            told(&self.original.call, files[0]),
            told(&self.port.call, files[1]),
        ) {
            (Some(ours), Some(theirs)) => {
                format!("The original calls {ours}, and the port {theirs}.")
            }
            (Some(ours), None) => {
                format!("The original draws more: it calls {ours}, where the port makes no draw.")
            }
            (None, theirs) => format!(
                "The port draws more: it calls {}, where the original makes no draw.",
                theirs.unwrap_or_default()
            ),
        };
        let mut message = format!("Draw {} differs. {calls}", self.draw);
        if self.cause == Cause::Stream {
            message += " They are not at the same place in the same stream.";
            let sides = [("original", &self.original), ("port", &self.port)];
            for ((who, side), file) in sides.into_iter().zip(files) {
                message.extend(
                    told(&side.seeding, file)
                        .map(|call| format!(" The {who} last seeded with {call}.")),
                );
            }
        }
        message
    }
}
