//! What an assignment tells the judge about a game that ends on a score.

use audit_run::model::{Finding, Player, Trial};
use itertools::Itertools;

use crate::{
    mistake::{Mistake, Replay},
    scoring::dice::{GameDice, Supply},
    stats::Distribution,
};

/// The replay of a game that ends on a score.
pub trait Scored: Replay {
    /// Seeds of MATLAB's stream that between them show every likely mistake.
    const SEEDS: &[u32];

    /// How many of those seeds, beside the scripted games, are enough for a watched program.
    const WATCHED_SEEDS: usize;

    /// Whether a final score says enough, without the dice drawn, to tell several mistakes apart.
    const SCORE_TELLS_MISTAKES_APART: bool;

    /// The dice of the first round.
    const OPENING_DICE: usize;

    /// The score that wins, which a program may well mention at its end.
    const TARGET: Option<i64> = None;

    /// Words that a prompt may have, each with the number that the handout gives for it.
    const NUMBERS: &[(&str, i64)];

    /// The numbers in the rules, which a fix may need.
    const STATED_NUMBERS: &[i64];

    /// The dice of very short games for the candidates of a fix. Each tries few rules, so that a fix of one shows.
    fn drills() -> Vec<Vec<u8>>;

    /// The games whose dice are chosen, simplest first.
    fn scripts() -> Vec<Script>;

    /// The finding for a game that stops in the wrong place, where one rule alone sets how many
    /// dice are rolled.
    fn wrong_number_of_dice() -> Option<Finding> {
        None
    }

    /// The known mistakes, likeliest first.
    fn mistakes() -> &'static [Mistake<Self>];

    /// For each number in the rules, the mistake of having each value in its place. They are only [learnt](super::learn).
    fn wrong_numbers() -> &'static [Vec<Mistake<Self>>];

    fn likely_mistakes() -> Vec<&'static Mistake<Self>> {
        Self::mistakes().iter().filter(|one| !one.is_rare).collect()
    }

    /// The likely mistakes, and then the rare ones.
    fn all_mistakes() -> Vec<&'static Mistake<Self>> {
        let mistakes = Self::mistakes().iter();
        mistakes.sorted_by_key(|one| one.is_rare).collect()
    }

    /// Plays one game with `mistakes`. `None` if the dice run out first.
    fn play(mistakes: &[&Mistake<Self>], dice: &mut Supply) -> Option<Ending>;

    /// Plays one game from the start of `game_dice`.
    fn replay(mistakes: &[&Mistake<Self>], game_dice: &GameDice) -> Option<Ending> {
        Self::play(mistakes, &mut game_dice.supply())
    }

    fn score_odds() -> Distribution;

    /// What to say of a printed round count that is `offset` too high, if the handout has one.
    fn round_count(_offset: i64) -> Option<Finding> {
        None
    }
}

/// A game whose dice are chosen to try one rule.
pub struct Script {
    pub purpose: &'static str,
    pub faces: Vec<u8>,
    /// What a program gets wrong if it plays the simpler scripts rightly, and not this one.
    pub rule: Option<Finding>,
}

impl Script {
    pub fn new(purpose: &'static str, faces: Vec<u8>, rule: impl Into<Option<Finding>>) -> Self {
        Self {
            purpose,
            faces,
            rule: rule.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ending {
    pub draws: usize,
    pub rounds: u64,
    /// A double as in MATLAB, since some mistakes outgrow any integer.
    pub score: f64,
}

/// The scripted games, and then one for each of `seeds`.
pub fn trials<G: Scored>(player: &Player, seeds: &[u32]) -> Vec<Trial> {
    let scripts = G::scripts().into_iter().zip(100..);
    let scripted =
        scripts.map(|(script, seed)| Trial::scripted(script.purpose, script.faces, seed));
    let all = scripted.chain(seeds.iter().copied().map(Trial::seeded));
    all.map(|trial| Trial {
        needed: G::replay(&[], &GameDice::of(&trial)).map_or(0, |ending| ending.draws),
        player: player.clone(),
        ..trial
    })
    .collect()
}
