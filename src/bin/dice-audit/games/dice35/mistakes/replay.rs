//! Replays the 35-dice game on given dice, as a student's script would play it.
//! It follows the rules, but mistakes may change its variables at fixed points, called *moments*.
//! The judge's search for mistakes runs this loop very many times, so it must stay fast.

use audit_judge::{
    Replay,
    scoring::{Ending, Supply},
};
use faithful_dice::rules::dice35::{DOUBLING_FACE, STARTING_DICE, dice_left_by, points};

pub type Mistake = audit_judge::Mistake<Dice35Game>;

/// The points at which a mistake can change the game, in the order that [`play`] reaches them.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Dice35Moment {
    Start,
    BeforeRoll,
    AfterRoll,
    AfterDie,
    BeforeDoubling,
    BeforeAdding,
    AfterRound,
}

/// The variables of a game in progress.
#[derive(Default)]
pub struct Dice35Game {
    /// What each face scores, indexed by the face. Index 7 stands for every face above 6.
    pub points: [i64; 8],
    /// How each face changes the number of dice, indexed in the same way.
    pub change: [i64; 8],
    /// How many dice are left.
    pub dice: i64,
    pub total: f64,
    /// How many rounds have been completed.
    pub rounds: u64,
    /// Whether another round is played.
    pub plays_on: bool,
    /// How many dice this round draws.
    pub to_roll: usize,
    /// How many dice this round scores. If fewer were drawn, their faces are used again in turn.
    pub to_count: usize,
    /// The script's array of dice. Past the first `to_roll`, it still holds those of earlier rounds.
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
    /// How many dice the round adds for the next one.
    pub added: i64,
    /// How many dice the round takes away.
    pub removed: i64,
}

impl Replay for Dice35Game {
    type Moment = Dice35Moment;
}

/// Plays one game with `mistakes`, and gives `None` if the dice run out first.
pub fn play(mistakes: &[&Mistake], supply: &mut Supply) -> Option<Ending> {
    /// The most dice that a round scores. If one roll stands for all the dice, each 1 doubles them.
    const MAX_DICE_SCORED: usize = 10_000;

    let mut game = Dice35Game {
        points: std::array::from_fn(|face| points(face as u8)),
        change: std::array::from_fn(|face| dice_left_by(face as u8) as i64 - 1),
        dice: STARTING_DICE as i64,
        ..Dice35Game::default()
    };
    // A search plays millions of dice. Looking for a mistake after each takes half as long again.
    let acts_after_each_die = mistakes
        .iter()
        .any(|one| one.acts_at(Dice35Moment::AfterDie));
    game.apply_mistakes(Dice35Moment::Start, mistakes);
    loop {
        (game.plays_on, game.to_roll) = (game.dice > 0, game.dice as usize);
        game.to_count = game.to_roll;
        game.apply_mistakes(Dice35Moment::BeforeRoll, mistakes);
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
        game.apply_mistakes(Dice35Moment::AfterRoll, mistakes);

        let counted = game.to_count.min(MAX_DICE_SCORED);
        supply.reuse(counted.saturating_sub(rolled.len()));
        for &face in rolled.iter().cycle().take(counted) {
            game.count(face);
            if acts_after_each_die {
                game.apply_mistakes(Dice35Moment::AfterDie, mistakes);
            }
        }

        game.factor = if game.round.fives > 0 { 2.0 } else { 1.0 };
        game.apply_mistakes(Dice35Moment::BeforeDoubling, mistakes);
        game.round.score *= game.factor;
        game.gain = game.round.score;
        game.apply_mistakes(Dice35Moment::BeforeAdding, mistakes);

        game.total += game.gain;
        game.dice += game.round.added - game.round.removed;
        game.rounds += 1;
        game.last_round = std::mem::take(&mut game.round);
        game.apply_mistakes(Dice35Moment::AfterRound, mistakes);
    }
}

impl Dice35Game {
    /// Adds one die to the round's score and counts.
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
