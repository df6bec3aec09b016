//! FIFTY as a student's script plays it, with the moments at which it can go wrong.

use audit_judge::{
    Replay,
    scoring::{Ending, Supply},
};
use faithful_dice::rules::fifty::{Throw, has_won};

use super::Mistake;

/// In the order that [`play`] reaches them.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Moment {
    Start,
    AfterThrow,
    AfterScoring,
    AfterRound,
}

pub struct Game {
    /// How many dice are drawn for a throw.
    pub dice: usize,
    pub has_two_players: bool,
    /// Counted from 1.
    pub round: u64,
    pub faces: [u8; 2],
    /// The kind of throw that the faces are taken for.
    pub throw: Throw,
    /// The thrower's score before the throw.
    pub before: i64,
    pub score: i64,
    /// The highest score of any player, after the throw.
    pub best: i64,
    pub is_over: bool,
}

impl Replay for Game {
    type Moment = Moment;
}

/// Shows `watch` the game after each throw is scored, with the dice that were drawn before that throw.
pub fn play(
    mistakes: &[&Mistake],
    supply: &mut Supply,
    mut watch: impl FnMut(&Game, usize),
) -> Option<Ending> {
    let mut game = Game {
        dice: 2,
        has_two_players: false,
        round: 0,
        faces: [0; 2],
        throw: Throw::NonDouble,
        before: 0,
        score: 0,
        best: 0,
        is_over: false,
    };
    game.reach(Moment::Start, mistakes);
    let mut rival = game.has_two_players.then_some(game.score);
    while !game.is_over {
        let (drawn, rolled) = (supply.used(), supply.take(game.dice)?);
        game.round += 1;
        game.faces = [*rolled.first()?, *rolled.last()?];
        game.throw = Throw::of(game.faces);
        game.reach(Moment::AfterThrow, mistakes);
        (game.before, game.score) = (game.score, game.throw.apply(game.score));
        game.reach(Moment::AfterScoring, mistakes);
        watch(&game, drawn);
        game.best = game.score.max(rival.unwrap_or(game.score));
        game.is_over = has_won(game.best);
        game.reach(Moment::AfterRound, mistakes);
        if let Some(rival) = &mut rival {
            std::mem::swap(rival, &mut game.score);
        }
    }
    Some(Ending {
        draws: supply.used(),
        rounds: game.round,
        score: game.best as f64,
    })
}
