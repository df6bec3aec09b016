//! The dice of one game, and a replay's way through them.

use audit_run::model::{MAX_DRAWS, Trial};

/// How a program uses the dice that it draws.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum DiceUse {
    /// Every die, in order.
    #[default]
    All,
    /// In order, but drawn ahead of need, so that the last calls are not used up.
    Ahead,
    /// Each round takes what it needs from the front of one call.
    Front,
    /// Each round takes the whole of one call.
    Whole,
}

/// The faces that a game had, in order.
#[derive(Clone)]
pub struct GameDice {
    pub faces: Vec<u8>,
    /// Where each call's faces end.
    pub calls: Vec<usize>,
    pub usage: DiceUse,
}

impl GameDice {
    /// The calls that [`DiceUse::Ahead`] may leave untouched: one throw, drawn a die at a time.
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
            usage: DiceUse::All,
        }
    }

    pub fn uses_every_die(&self) -> bool {
        self.usage == DiceUse::All
    }

    /// Whether each die is drawn in the round that uses it.
    pub fn is_in_step(&self) -> bool {
        self.usage != DiceUse::Ahead
    }

    pub fn supply(&self) -> Supply<'_> {
        Supply {
            game_dice: self,
            used: 0,
            work: 0,
        }
    }

    /// Whether a program that drew just these dice stopped where a replay that used `draws` of them did.
    pub fn ends_after(&self, draws: usize) -> bool {
        match self.usage {
            DiceUse::All | DiceUse::Front | DiceUse::Whole => draws == self.faces.len(),
            DiceUse::Ahead => {
                let started = self.calls.partition_point(|&end| end < draws) + 1;
                self.calls.len() <= started + Self::SPARE_CALLS
            }
        }
    }
}

/// A [`GameDice`], as far as a replay has got through it.
pub struct Supply<'a> {
    game_dice: &'a GameDice,
    used: usize,
    work: usize,
}

impl<'a> Supply<'a> {
    /// A round takes a replay as long as this many dice do.
    const ROUND_WORK: usize = 10;

    /// The dice of one round.
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        let GameDice {
            faces,
            calls,
            usage,
        } = self.game_dice;
        let end = match usage {
            DiceUse::Front | DiceUse::Whole => {
                *calls.get(calls.partition_point(|&end| end <= self.used))?
            }
            DiceUse::All | DiceUse::Ahead => self.used.checked_add(count)?,
        };
        let taken = faces.get(self.used..end)?.get(..count)?;
        if *usage == DiceUse::Whole && self.used + count != end {
            return None;
        }
        self.used = end;
        self.work += Self::ROUND_WORK + count;
        Some(taken)
    }

    /// Notes that a round goes through `count` more dice than it took.
    pub fn reuse(&mut self, count: usize) {
        self.work += count;
    }

    /// How long the replay has been, in dice.
    pub fn work(&self) -> usize {
        Self::ROUND_WORK + self.work
    }

    pub fn used(&self) -> usize {
        self.used
    }
}
