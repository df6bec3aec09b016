//! Reads what a watched run wrote: the script's output, with our marks in it.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use audit_run::model::{Act, Cleared, Draw, Event, Journal, Origin, Place, Stop, Template, Trial};
use itertools::Itertools;

use crate::{
    blame::OctaveError,
    read::Submission,
    translate::{Tracer, Translation},
};

const OPEN: char = '\x1e';
const CLOSE: char = '\x1f';

/// How many fractions each trial is dealt, over and over if it wants more. The number is prime, so
/// that no pattern of draws falls in step with it.
pub const FRACTIONS: usize = 4001;
/// The most values kept of one call.
const KEPT_VALUES: usize = 5000;

const OUT_OF_MEMORY: &str =
    "It runs out of memory here, and MATLAB may have more. --memory raises the limit.";

/// A running script or function.
#[derive(Default)]
struct Frame {
    site: Option<usize>,
    loops: Vec<Place>,
}

pub struct JournalReader<'a> {
    submission: &'a Submission,
    translation: &'a Translation,
    /// Numbers each chain of calls that has been seen.
    places: HashMap<Vec<usize>, usize>,
    tracer: Tracer<'a>,
    /// What each place that has printed may print.
    templates: HashMap<usize, Arc<[Template]>>,
    /// The ids of the places of the loops that have begun, and that the source sets no end to.
    pub open_loops: HashSet<usize>,
    frames: Vec<Frame>,
    events: Vec<Event>,
    fractions: Vec<f64>,
    drawn: usize,
    /// Where the draws of a sampling call start among the events.
    sampling: Option<usize>,
    failure: Option<Stop>,
}

impl<'a> JournalReader<'a> {
    pub fn new(submission: &'a Submission, translation: &'a Translation) -> Self {
        Self {
            submission,
            translation,
            places: HashMap::new(),
            tracer: Tracer::new(submission),
            templates: HashMap::new(),
            open_loops: HashSet::new(),
            frames: vec![],
            events: vec![],
            fractions: vec![],
            drawn: 0,
            sampling: None,
            failure: None,
        }
    }

    /// Reads one trial off the front of `output`. If the output ends first, the journal's
    /// stop is [`Stop::CutShort`].
    pub fn journal(&mut self, output: &mut &str, trial: &Trial) -> Journal {
        self.frames = vec![Frame::default()];
        self.fractions = trial.fractions().take(FRACTIONS).collect();
        self.drawn = 0;
        let (mut is_hurried, mut lines_run) = (false, BTreeSet::new());
        let stop = loop {
            let (text, rest) = output.split_once(OPEN).unwrap_or((output, ""));
            self.printed(text);
            let Some((mark, rest)) = rest.split_once(CLOSE) else {
                *output = "";
                break Stop::CutShort;
            };
            *output = rest;
            match mark.split_once(' ').unwrap_or((mark, "")) {
                // Whatever follows a loop that we broke off is no evidence of how it ends.
                ("end", _) if is_hurried => break Stop::OutOfDice,
                ("hurry", _) => is_hurried = true,
                ("ran", line) => lines_run.extend(line.parse::<usize>()),
                ("end", "" | "exit") => break Stop::Ended,
                ("end", "out-of-dice") => break Stop::OutOfDice,
                ("end", "stalled") => break Stop::Stalled(None),
                ("end", "unanswered") => break Stop::Unanswered,
                ("end", _) => break self.failure.take().unwrap_or(Stop::CutShort),
                (kind, details) => self.mark(kind, details),
            }
        };
        Journal {
            events: std::mem::take(&mut self.events),
            stop,
            lines_run,
        }
    }

    fn mark(&mut self, kind: &str, details: &str) {
        let numbers = || Vec::from_iter(details.split_whitespace().flat_map(str::parse::<f64>));
        match kind {
            "at" => self.arrive(details),
            "(" => self.frames.push(Frame::default()),
            ")" => self.leave(),
            "[" => {
                self.arrive(details);
                let place = self.place();
                if details
                    .parse()
                    .is_ok_and(|site| self.translation.open_loops.contains(&site))
                {
                    self.open_loops.insert(place.id);
                }
                if let Some(frame) = self.frames.last_mut() {
                    frame.loops.push(place);
                }
                self.add(Act::LoopStart);
            }
            "." | "]" => {
                let loops = self.frames.last_mut().map(|frame| &mut frame.loops);
                let (place, act) = match kind {
                    "." => (
                        loops.and_then(|loops| loops.last().cloned()),
                        Act::Iteration,
                    ),
                    _ => (loops.and_then(Vec::pop), Act::LoopEnd),
                };
                self.events.extend(place.map(|place| Event { place, act }));
            }
            "draw" => self.draw(&numbers()),
            "made" => self.made(numbers()),
            "assigned" => self.assigned(numbers()),
            "sampling" => self.sampling = Some(self.events.len()),
            "sampled" => self.sampled(&numbers()),
            "seed" => self.add(Act::Seeding(
                (details != "shuffle").then(|| details.to_owned()),
            )),
            "prompt" => {
                let mut words = details.splitn(3, ' ');
                let number = words.next().unwrap_or_default().parse().unwrap_or(0);
                let after_game = words.next() == Some("1");
                let answer = words.next().unwrap_or_default().to_owned();
                self.add(Act::Prompt {
                    number,
                    after_game,
                    answer,
                });
            }
            "key" => self.add(Act::KeyWait),
            "clc" => self.add(Act::Clearing(Cleared::Window)),
            "clear" => self.add(Act::Clearing(Cleared::Variables)),
            "variables" => self.add(Act::Variables(numbers())),
            "error" | "caught" => {
                let mut failure = OctaveError::read(details, self.submission, self.translation);
                failure.location.get_or_insert(self.place().location);
                let mut stop = failure.blame(self.submission, self.translation);
                if let Stop::Lacking { finding, .. } = &mut stop
                    && failure.message.starts_with("out of memory")
                {
                    finding.message = OUT_OF_MEMORY.to_owned();
                }
                match (kind, stop) {
                    ("error", stop) => self.failure = Some(stop),
                    (_, Stop::Lacking { finding, .. }) => self.add(Act::Doubt(Box::new(finding))),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn arrive(&mut self, site: &str) {
        let sites = &self.translation.sites;
        let Some(site) = site.parse().ok().filter(|&site: &usize| site < sites.len()) else {
            return;
        };
        // A caught error leaves functions without a word.
        let is_elsewhere = |frame: &Frame| {
            let known = frame.site.unwrap_or(site);
            sites[known].owner != sites[site].owner
        };
        while self.frames.len() > 1 && self.frames.last().is_some_and(is_elsewhere) {
            self.leave();
        }
        if let Some(frame) = self.frames.last_mut() {
            frame.site = Some(site);
        }
    }

    /// Leaves the innermost function, and with it any loops that it is in the middle of.
    fn leave(&mut self) {
        let is_inner = self.frames.len() > 1;
        let left = self.frames.pop_if(|_| is_inner);
        for place in left.into_iter().flat_map(|frame| frame.loops).rev() {
            let act = Act::LoopEnd;
            self.events.push(Event { place, act });
        }
    }

    /// The running statement, told apart by the calls that led to it. Recursion counts once.
    fn chain(&self) -> Vec<usize> {
        let mut chain = vec![];
        for site in self.frames.iter().filter_map(|frame| frame.site) {
            let owner = |site: usize| self.translation.sites[site].owner;
            let again = chain.iter().position(|&known| owner(known) == owner(site));
            chain.truncate(again.unwrap_or(chain.len()));
            chain.push(site);
        }
        chain
    }

    fn place(&mut self) -> Place {
        let chain = self.chain();
        let location = match chain.last() {
            Some(&site) => self.translation.sites[site].location.clone(),
            None => self.submission.sources[0].location(1),
        };
        let next = self.places.len();
        Place {
            id: *self.places.entry(chain).or_insert(next),
            location,
        }
    }

    fn add(&mut self, act: Act) {
        let place = self.place();
        self.events.push(Event { place, act });
    }

    fn printed(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let place = self.place();
        let templates = self.templates.get(&place.id).cloned().unwrap_or_else(|| {
            let chain = self.chain().into_iter();
            let sites = chain.map(|site| &self.translation.sites[site]);
            self.tracer.templates(&sites.collect_vec()).into()
        });
        self.templates.insert(place.id, templates.clone());
        let act = Act::Output(text.to_owned(), templates);
        self.events.push(Event { place, act });
    }

    fn draw(&mut self, numbers: &[f64]) {
        let [count, rows, bounds @ ..] = numbers else {
            return;
        };
        let (count, first) = (*count as usize, self.drawn % FRACTIONS);
        self.drawn = first + count % FRACTIONS;
        let dealt = self.fractions.iter().cycle().skip(first);
        let fractions: Vec<f64> = dealt.take(count.min(KEPT_VALUES)).copied().collect();
        let (origin, values) = match *bounds {
            [low, high] => {
                let face = |fraction: &f64| low + (fraction * (high - low + 1.0)).floor();
                (
                    Origin::Range { low, high },
                    fractions.iter().map(face).collect(),
                )
            }
            _ => (Origin::Fractions, fractions.clone()),
        };
        if count > 0 {
            let rows = *rows as usize;
            self.add(Act::Draw(Draw {
                origin,
                count,
                rows,
                fractions,
                values,
            }));
        }
    }

    fn made(&mut self, values: Vec<f64>) {
        let last = self.events.last_mut().map(|event| &mut event.act);
        if let Some(Act::Draw(draw)) = last
            && draw.values.len() == values.len()
        {
            let choices = match draw.origin {
                Origin::Range { low, high } => Some(high - low + 1.0),
                _ => None,
            };
            (draw.origin, draw.values) = (Origin::Formula { choices }, values);
        }
    }

    fn assigned(&mut self, values: Vec<f64>) {
        let mut place = self.place();
        // The values get a place of their own, apart from that of the draws which they were made of.
        place.id = !place.id;
        if !values.is_empty() {
            let act = row_of(Origin::Statement, values);
            self.events.push(Event { place, act });
        }
    }

    fn sampled(&mut self, numbers: &[f64]) {
        if let (Some(start), &[low, high, ref values @ ..]) = (self.sampling.take(), numbers) {
            self.events.truncate(start);
            self.add(row_of(Origin::Permutation { low, high }, values.to_vec()));
        }
    }
}

/// A draw of `values` that have no one fraction behind each.
fn row_of(origin: Origin, values: Vec<f64>) -> Act {
    Act::Draw(Draw {
        origin,
        count: values.len(),
        rows: 1,
        fractions: vec![],
        values,
    })
}
