//! A trial of a watched program, with the random calls picked out of its journal.

use audit_run::model::{Act, Draw, Event, Journal, Location, Place, Stop, Trial};

#[derive(Clone)]
pub struct WatchedTrial<'a> {
    pub trial: &'a Trial,
    pub journal: &'a Journal,
    pub calls: Vec<RandomCall<'a>>,
    /// Whether the trial is taken to have ended before the program was done with it.
    pub is_broken_off: bool,
}

#[derive(Clone)]
pub struct RandomCall<'a> {
    /// The call's index among the journal's events.
    pub event: usize,
    pub place: &'a Place,
    pub draw: &'a Draw,
    /// The loops around the call, from the outermost in.
    pub loops: Vec<LoopRun>,
}

/// One run of a loop, from its start to its end.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct LoopRun {
    /// The id of the loop's place.
    pub id: usize,
    /// The index of the event that started this run.
    start: usize,
}

impl<'a> WatchedTrial<'a> {
    pub fn new(trial: &'a Trial, journal: &'a Journal) -> Self {
        let (mut calls, mut loops) = (vec![], vec![]);
        for (event, Event { place, act }) in journal.events.iter().enumerate() {
            match act {
                Act::LoopStart => loops.push(LoopRun {
                    id: place.id,
                    start: event,
                }),
                Act::LoopEnd => drop(loops.pop()),
                Act::Draw(draw) => calls.push(RandomCall {
                    event,
                    place,
                    draw,
                    loops: loops.clone(),
                }),
                _ => {}
            }
        }
        Self {
            trial,
            journal,
            calls,
            is_broken_off: matches!(journal.stop, Stop::OutOfDice),
        }
    }

    /// Whether the trial's dice are all MATLAB's own, and so a fair sample.
    pub fn is_random(&self) -> bool {
        self.trial.faces.is_empty()
    }
}

impl RandomCall<'_> {
    /// The run of the loop `id` that the call was made in.
    pub fn run_of(&self, id: usize) -> Option<LoopRun> {
        self.loops.iter().find(|run| run.id == id).copied()
    }

    pub fn outermost_loop(&self) -> Option<usize> {
        self.loops.first().map(|run| run.id)
    }

    pub fn location(&self) -> Location {
        self.place.location.clone()
    }
}
