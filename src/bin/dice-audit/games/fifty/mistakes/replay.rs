//! Replays FIFTY on given dice, as a student's script would play it.
//! It follows the rules, but mistakes may change its variables at fixed points, called *moments*.
//! The judge's search for mistakes runs this loop very many times, so it must stay fast.

use audit_judge::{
    Replay,
    scoring::{Ending, Supply},
};
use faithful_dice::rules::fifty::{Throw, has_won};

pub type Mistake = audit_judge::Mistake<FiftyGame>;

/// The points at which a mistake can change the game, in the order that [`play`] reaches them.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum FiftyMoment {
    Start,
    AfterThrow,
    AfterScoring,
    AfterRound,
}

/// The variables of a game in progress.
pub struct FiftyGame {
    /// How many dice are drawn for a throw.
    pub dice: usize,
    pub has_two_players: bool,
    /// The number of the current round, counted from 1.
    pub round: u64,
    pub faces: [u8; 2],
    /// The kind of throw that the faces are taken for.
    pub throw: Throw,
    /// The thrower's score before the throw.
    pub before: i64,
    /// The thrower's score.
    pub score: i64,
    /// The highest score of any player, after the throw.
    pub best: i64,
    pub is_over: bool,
}

impl Replay for FiftyGame {
    type Moment = FiftyMoment;
}

/// Plays one game with `mistakes`, and gives `None` if the dice run out first. After each throw is
/// scored, `on_round` is given the game and the number of dice that were drawn before that throw.
pub fn play(
    mistakes: &[&Mistake],
    supply: &mut Supply,
    mut on_round: impl FnMut(&FiftyGame, usize),
) -> Option<Ending> {
    let mut game = FiftyGame {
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
    game.apply_mistakes(FiftyMoment::Start, mistakes);

    // With two players, the scores change places after every throw.
    let mut other_score = game.has_two_players.then_some(game.score);
    while !game.is_over {
        let (dice_before, rolled) = (supply.used(), supply.take(game.dice)?);
        game.round += 1;
        game.faces = [*rolled.first()?, *rolled.last()?];
        game.throw = Throw::of(game.faces);
        game.apply_mistakes(FiftyMoment::AfterThrow, mistakes);

        (game.before, game.score) = (game.score, game.throw.apply(game.score));
        game.apply_mistakes(FiftyMoment::AfterScoring, mistakes);
        on_round(&game, dice_before);

        game.best = game.score.max(other_score.unwrap_or(game.score));
        game.is_over = has_won(game.best);
        game.apply_mistakes(FiftyMoment::AfterRound, mistakes);
        if let Some(other_score) = &mut other_score {
            std::mem::swap(other_score, &mut game.score);
        }
    }
    Some(Ending {
        draws: supply.used(),
        rounds: game.round,
        score: game.best as f64,
    })
}
