//! The dice of one game, and a replay's way through them.

use super::Ending;
use crate::audit::model::{MAX_DRAWS, Trial};

/// How a program uses the dice that it draws.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Use {
    /// Every one, in order.
    #[default]
    All,
    /// In order, but it draws ahead of need, so its last calls are not used up.
    Ahead,
    /// Each round takes what it needs from the front of one call.
    Front,
    /// Each round takes the whole of one call.
    Whole,
}

#[derive(Clone)]
pub struct Deal {
    pub faces: Vec<u8>,
    /// Where each call's faces end.
    pub calls: Vec<usize>,
    pub usage: Use,
}

impl Deal {
    /// The calls that [`Use::Ahead`] may leave untouched: one throw, drawn a die at a time.
    pub const SPARE_CALLS: usize = 2;

    /// The dice that `randi(6)` gives in a trial.
    pub fn of(trial: &Trial) -> Self {
        let faces = trial.fractions().map(|fraction| 1 + (fraction * 6.0) as u8);
        Self::plain(faces.take(MAX_DRAWS).collect())
    }

    pub fn plain(faces: Vec<u8>) -> Self {
        Self {
            faces,
            calls: vec![],
            usage: Use::All,
        }
    }

    pub fn uses_every_die(&self) -> bool {
        self.usage == Use::All
    }

    /// Whether each die is drawn in the round that uses it.
    pub fn is_in_step(&self) -> bool {
        self.usage != Use::Ahead
    }

    pub fn supply(&self) -> Supply<'_> {
        Supply {
            deal: self,
            used: 0,
        }
    }

    /// Whether a game that stopped with these dice stopped where `ending` does.
    pub fn ends_at(&self, ending: Ending) -> bool {
        match self.usage {
            Use::All | Use::Front | Use::Whole => ending.draws == self.faces.len(),
            Use::Ahead => {
                let started = self.calls.partition_point(|&end| end < ending.draws) + 1;
                self.calls.len() <= started + Self::SPARE_CALLS
            }
        }
    }
}

pub struct Supply<'a> {
    deal: &'a Deal,
    used: usize,
}

impl<'a> Supply<'a> {
    /// The dice of one round.
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        let Deal {
            faces,
            calls,
            usage,
        } = self.deal;
        let end = match usage {
            Use::Front | Use::Whole => {
                *calls.get(calls.partition_point(|&end| end <= self.used))?
            }
            Use::All | Use::Ahead => self.used.checked_add(count)?,
        };
        let taken = faces.get(self.used..end)?.get(..count)?;
        if *usage == Use::Whole && self.used + count != end {
            return None;
        }
        self.used = end;
        Some(taken)
    }

    pub fn used(&self) -> usize {
        self.used
    }
}
