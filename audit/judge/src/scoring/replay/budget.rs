//! A bound on the search among mistakes. It counts work, so that no verdict depends on the machine.

use std::cell::Cell;

use super::scored::{Ending, Scored};
use crate::{mistake::Mistake, scoring::dice::GameDice};

/// The work that is left. One step is about as long as a replay takes over one die.
pub struct Budget(Cell<usize>);

impl Default for Budget {
    /// Five times what it takes to try every three mistakes on a plain `dice35`.
    fn default() -> Self {
        Self::of(200_000_000)
    }
}

impl Budget {
    pub fn of(steps: usize) -> Self {
        Self(Cell::new(steps))
    }

    pub fn spend(&self, steps: usize) {
        self.0.set(self.0.get().saturating_sub(steps));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0
    }

    /// How a game with `mistakes` ends on `game_dice`, and how many dice it has taken by then.
    pub fn replay<G: Scored>(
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
