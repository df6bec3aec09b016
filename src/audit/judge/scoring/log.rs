//! What the judge learnt of a program's games, for an assignment's requirements to go by.

use itertools::Itertools;

use super::{
    Ending, Scored,
    claims::{self, Claim},
    reading::Game,
    series::Series,
    shown::{self, Shown},
    supply::{Deal, Use},
};
use crate::audit::model::{Act, Cleared, Event, Location, Stop, Trial};

/// Of one game. Right games print far fewer.
const MAX_PRINTS: usize = 20_000;

pub struct Log<M> {
    pub games: Vec<GameLog>,
    /// Whether the dice in `games` are surely those that it played with.
    pub knows_dice: bool,
    /// Each set of mistakes that ends every game as it did. Right play is one empty set.
    pub explanations: Vec<Vec<M>>,
    /// Whether every game took as many dice as the rules do.
    pub stops_rightly: bool,
    pub closing: Option<Closing>,
    /// What only a watched program shows.
    pub inside: Option<Inside>,
}

pub struct GameLog {
    pub title: String,
    pub deal: Deal,
    /// Whether it ended the game itself.
    pub has_stopped: bool,
    pub prints: Vec<Print>,
    /// The dice drawn before each lap of the `while` loop that plays it.
    pub laps: Vec<usize>,
    /// What its variables hold at the end.
    pub variables: Vec<f64>,
}

/// What one statement printed, or one line of a command's output.
pub struct Print {
    pub place: u64,
    pub text: String,
    pub location: Option<Location>,
    /// The dice drawn, and the laps begun, before it.
    pub dice: usize,
    pub lap: usize,
    /// `None` where no loop is seen to end.
    pub is_after_loop: Option<bool>,
}

/// How it shows the score that it ends on.
pub enum Closing {
    /// After the rounds, in these words.
    Shown(String, Option<Location>),
    OnlyInLastRound,
    Never,
}

#[derive(Default)]
pub struct Inside {
    /// Whether it got as far as a die or its end, so that all before it plays was seen.
    pub has_begun: bool,
    pub first_die: Option<Location>,
    pub clearings: Vec<(Cleared, Location)>,
    /// The last before the first die, with its seed unless it shuffles.
    pub seeding: Option<(Option<String>, Location)>,
    pub while_loop: Option<Location>,
    /// A prompt, or a wait for a key, between two throws.
    pub wait: Option<Location>,
}

impl<M> Log<M> {
    pub fn is_right(&self) -> bool {
        self.explanations.first().is_some_and(Vec::is_empty)
    }

    /// Keeps only what holds whatever its dice were.
    pub fn doubt(&mut self) {
        (self.knows_dice, self.stops_rightly, self.closing) = (false, false, None);
        self.explanations.clear();
    }
}

impl GameLog {
    pub fn printed(trial: &Trial, deal: Deal, output: &str) -> Self {
        let print = |piece: shown::Piece| Print {
            place: piece.place,
            text: piece.text.to_owned(),
            location: None,
            dice: 0,
            lap: 0,
            is_after_loop: None,
        };
        Self {
            title: title(trial),
            deal,
            has_stopped: true,
            prints: shown::lines(output).into_iter().map(print).collect(),
            laps: vec![],
            variables: vec![],
        }
    }
}

fn title(trial: &Trial) -> String {
    trial.title.split(':').next().unwrap_or_default().to_owned()
}

/// How games that are known to have these `endings` show them. A wrong claim is a finding already.
pub fn closing<G: Scored>(games: &[Vec<Shown>], endings: &[Ending]) -> Option<Closing> {
    let score = endings.first()?.score;
    match claims::weigh::<G>(games, endings) {
        Claim::Right { is_closing: true } => {
            let right = games
                .first()?
                .iter()
                .filter(|shown| shown.is_closing && shown.is(score));
            let shown = right.max_by_key(|shown| (!shown.is_fixed, shown.label()))?;
            Some(Closing::Shown(shown.line.clone(), shown.location.clone()))
        }
        Claim::Right { is_closing: false } => Some(Closing::OnlyInLastRound),
        Claim::Wrong { claim: None, .. } => Some(Closing::Never),
        Claim::Wrong { .. } | Claim::Unclear(_) => None,
    }
}

impl Series<'_> {
    pub fn log<G: Scored>(&self, explanations: Vec<Vec<G::Mistake>>) -> Log<G::Mistake> {
        let while_loop = self.while_loop();
        let loop_id = while_loop.map(|start| start.place.id);
        let games = self.games.iter().zip(self.watched);
        let endings = |mistakes: &Vec<_>| {
            self.replay::<G>(mistakes)
                .into_iter()
                .flatten()
                .collect_vec()
        };
        let closing = explanations
            .first()
            .and_then(|mistakes| closing::<G>(self.shown(), &endings(mistakes)));
        Log {
            games: games
                .map(|(game, watched)| self.game_log(game, watched.trial, loop_id))
                .collect(),
            knows_dice: true,
            explanations,
            stops_rightly: self.first_wrong_stop(&self.replay::<G>(&[])).is_none(),
            // One of many games may have its score in a list that comes later.
            closing: closing
                .filter(|closing| !(matches!(closing, Closing::Never) && self.plays_more())),
            inside: self.games.first().map(|first| Inside {
                first_die: self.first_die(),
                while_loop: while_loop.map(|start| start.place.location.clone()),
                wait: self.games.iter().find_map(wait),
                ..setup(first)
            }),
        }
    }

    /// The outermost `while` loop whose laps go with the length of the game.
    fn while_loop(&self) -> Option<&Event> {
        let events = self.games.iter().flat_map(|game| &game.journal.events);
        let laps = events.filter(|event| matches!(event.act, Act::Lap));
        let is_one_length = self.reading.usage != Use::Ahead
            && self
                .games
                .iter()
                .map(|game| game.deal.faces.len())
                .all_equal();
        laps.unique_by(|lap| lap.place.id).find(|lap| {
            let counts = self
                .games
                .iter()
                .map(|game| laps_of(game, lap.place.id).count());
            let mut calls = self.games.iter().flat_map(|game| &game.calls);
            let has_dice = calls.any(|call| call.loops.iter().any(|run| run.0 == lap.place.id));
            match counts.dedup().collect_vec()[..] {
                [count] => is_one_length && has_dice && count > 1,
                _ => has_dice || self.reading.usage == Use::Ahead,
            }
        })
    }

    fn game_log(&self, game: &Game, trial: &Trial, while_loop: Option<usize>) -> GameLog {
        let events = &game.journal.events[..game.ending.end];
        let laps = while_loop
            .iter()
            .flat_map(|&id| laps_of(game, id))
            .collect_vec();
        let outermost = game
            .calls
            .last()
            .and_then(|call| call.loops.first())
            .map(|run| run.0);
        let game_loop = while_loop.or(self.reading.game_loop).or(outermost);
        let loop_end = (game.ending.start..events.len()).find(|&index| {
            matches!(events[index].act, Act::LoopEnd) && Some(events[index].place.id) == game_loop
        });
        let dice_before = |index: usize| {
            let calls = game.calls.partition_point(|call| call.event < index);
            let dice = calls
                .checked_sub(1)
                .and_then(|last| game.deal.calls.get(last));
            dice.copied().unwrap_or(0)
        };
        let print = |(index, event): (usize, &Event)| {
            let Act::Output(text) = &event.act else {
                return None;
            };
            Some(Print {
                place: event.place.id as u64,
                text: text.clone(),
                location: Some(event.place.location.clone()),
                dice: dice_before(index),
                lap: laps.partition_point(|&lap| lap < index),
                is_after_loop: game_loop.map(|_| loop_end.is_some_and(|end| index > end)),
            })
        };
        let variables = events[game.ending.start..]
            .iter()
            .flat_map(|event| match &event.act {
                Act::Variables(values) => &values[..],
                _ => &[],
            });
        GameLog {
            title: title(trial),
            deal: game.deal.clone(),
            has_stopped: game.is_over
                && (matches!(game.journal.stop, Stop::Ended) || loop_end.is_some()),
            prints: events
                .iter()
                .enumerate()
                .filter_map(print)
                .take(MAX_PRINTS)
                .collect(),
            laps: laps.iter().copied().map(dice_before).collect(),
            variables: variables.copied().collect(),
        }
    }
}

/// The events that start the laps of the first run of a loop.
fn laps_of<'a>(game: &Game<'a>, id: usize) -> impl Iterator<Item = usize> + use<'a> {
    let own = game
        .journal
        .events
        .iter()
        .enumerate()
        .filter(move |(_, event)| event.place.id == id);
    own.take_while(|(_, event)| !matches!(event.act, Act::LoopEnd))
        .filter(|(_, event)| matches!(event.act, Act::Lap))
        .map(|(index, _)| index)
}

fn setup(game: &Game) -> Inside {
    let events = &game.journal.events;
    let first_die = game.calls.first().map(|call| call.event);
    let mut inside = Inside {
        has_begun: first_die.is_some() || matches!(game.journal.stop, Stop::Ended),
        ..Inside::default()
    };
    for Event { place, act } in &events[..first_die.unwrap_or(events.len())] {
        match act {
            Act::Clearing(what) => inside.clearings.push((*what, place.location.clone())),
            Act::Seeding(seed) => inside.seeding = Some((seed.clone(), place.location.clone())),
            _ => {}
        }
    }
    inside
}

fn wait(game: &Game) -> Option<Location> {
    let during = &game.journal.events[game.calls.first()?.event..game.calls.last()?.event];
    let wait = during
        .iter()
        .find(|event| matches!(event.act, Act::Prompt { .. } | Act::KeyWait))?;
    Some(wait.place.location.clone())
}
