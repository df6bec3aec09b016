//! The 35-dice game as a student's script plays it, with the moments at which it can go wrong.

use audit_judge::{
    Replay,
    scoring::{Ending, Supply},
};
use faithful_dice::rules::dice35::{DOUBLING_FACE, STARTING_DICE, dice_left_by, points};

use super::Mistake;

/// In the order that [`play`] reaches them.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Moment {
    Start,
    BeforeRoll,
    AfterRoll,
    AfterDie,
    BeforeDoubling,
    BeforeAdding,
    AfterRound,
}

#[derive(Default)]
pub struct Game {
    /// What each face scores. Index 7 stands for every face above 6.
    pub points: [i64; 8],
    /// How each face changes the number of dice.
    pub change: [i64; 8],
    pub dice: i64,
    pub total: f64,
    /// The rounds that are over.
    pub rounds: u64,
    pub plays_on: bool,
    pub to_roll: usize,
    /// How many dice are scored. If fewer were rolled, those are gone through again.
    pub to_count: usize,
    /// The array of dice. Past the first `to_roll`, it still holds those of earlier rounds.
    pub faces: Vec<u8>,
    /// The die that was counted last.
    pub face: u8,
    pub round: RoundCounts,
    pub last_round: RoundCounts,
    /// What the round's score is multiplied by.
    pub factor: f64,
    /// What the round adds to the total.
    pub gain: f64,
}

/// What is added up during one round.
#[derive(Clone, Copy, Default)]
pub struct RoundCounts {
    pub score: f64,
    pub fives: i32,
    pub sixes: i32,
    pub added: i64,
    pub removed: i64,
}

impl Replay for Game {
    type Moment = Moment;
}

pub fn play(mistakes: &[&Mistake], supply: &mut Supply) -> Option<Ending> {
    /// Bounds a round in which one die stands for ever more.
    const MOST_DICE: usize = 10_000;
    let mut game = Game {
        points: std::array::from_fn(|face| points(face as u8)),
        change: std::array::from_fn(|face| dice_left_by(face as u8) as i64 - 1),
        dice: STARTING_DICE as i64,
        ..Game::default()
    };
    // A search plays millions of dice, and is half again as slow if it stops at each.
    let stops_at_dice = mistakes.iter().any(|one| one.acts_at(Moment::AfterDie));
    game.reach(Moment::Start, mistakes);
    loop {
        (game.plays_on, game.to_roll) = (game.dice > 0, game.dice as usize);
        game.to_count = game.to_roll;
        game.reach(Moment::BeforeRoll, mistakes);
        if !game.plays_on {
            let (draws, rounds, score) = (supply.used(), game.rounds, game.total);
            return Some(Ending {
                draws,
                rounds,
                score,
            });
        }
        let rolled = supply.take(game.to_roll)?;
        game.faces.resize(game.faces.len().max(rolled.len()), 0);
        game.faces[..rolled.len()].copy_from_slice(rolled);
        game.reach(Moment::AfterRoll, mistakes);
        let counted = game.to_count.min(MOST_DICE);
        supply.reuse(counted.saturating_sub(rolled.len()));
        for &face in rolled.iter().cycle().take(counted) {
            game.count(face);
            if stops_at_dice {
                game.reach(Moment::AfterDie, mistakes);
            }
        }
        game.factor = if game.round.fives > 0 { 2.0 } else { 1.0 };
        game.reach(Moment::BeforeDoubling, mistakes);
        game.round.score *= game.factor;
        game.gain = game.round.score;
        game.reach(Moment::BeforeAdding, mistakes);
        game.total += game.gain;
        game.dice += game.round.added - game.round.removed;
        game.rounds += 1;
        game.last_round = std::mem::take(&mut game.round);
        game.reach(Moment::AfterRound, mistakes);
    }
}

impl Game {
    fn count(&mut self, face: u8) {
        let index = usize::from(face.min(7));
        self.face = face;
        self.round.score += self.points[index] as f64;
        self.round.added += self.change[index].max(0);
        self.round.removed -= self.change[index].min(0);
        self.round.fives += i32::from(face == DOUBLING_FACE);
        self.round.sixes += i32::from(face == 6);
    }
}
