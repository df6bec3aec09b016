//! Limits the search for a program's mistakes, which replays its games with many sets of them.
//! The limit counts work and not time, so that no verdict depends on the machine's speed.

use std::cell::Cell;

use super::scored::{Ending, Scored};
use crate::{mistake::Mistake, scoring::dice::GameDice};

/// The steps of work that are left. One step is about the time that a replay spends on one die.
pub struct Budget(Cell<usize>);

impl Default for Budget {
    /// This is five times the cost of trying every set of three mistakes on a plain `dice35`.
    fn default() -> Self {
        Self::of(200_000_000)
    }
}

impl Budget {
    pub fn of(steps: usize) -> Self {
        Self(Cell::new(steps))
    }

    pub(crate) fn spend(&self, steps: usize) {
        self.0.set(self.0.get().saturating_sub(steps));
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.0.get() == 0
    }

    /// Plays one game with `mistakes`, and charges for it. Returns its ending (`None` if the dice
    /// ran out) and the number of dice that it took.
    pub(crate) fn replay<G: Scored>(
        &self,
        mistakes: &[&Mistake<G>],
        game_dice: &GameDice,
    ) -> (Option<Ending>, usize) {
        let mut supply = game_dice.supply();
        let ending = G::play(mistakes, &mut supply);
        self.spend(supply.work());
        (ending, supply.used())
    }
}
