//! What the judge learnt of a program's games, for an assignment's requirements to go by.

use std::sync::Arc;

use audit_run::model::{Cleared, Location, Provenance, Template, Trial};
use itertools::Itertools;

use crate::{
    explain::Explanations,
    mistake::Replay,
    scoring::{
        dice::GameDice,
        output::{FinalScore, Label, PrintedNumber, final_score},
        replay::{Ending, Scored},
    },
};

pub struct Observations<R: Replay> {
    pub games: Vec<ObservedGame>,
    /// Whether the dice in `games` are surely those that the program played with.
    pub knows_dice: bool,
    /// Each set of mistakes whose replay ends every game as the program did.
    pub explanations: Explanations<'static, R>,
    /// Whether every game took as many dice as the rules do.
    pub stops_rightly: bool,
    pub score_display: Option<ScoreDisplay>,
    /// What only a watched program shows.
    pub landmarks: Option<Landmarks>,
}

pub struct ObservedGame {
    pub title: String,
    pub game_dice: GameDice,
    /// Whether the program ended the game itself.
    pub has_stopped: bool,
    pub prints: Vec<Print>,
    /// The dice drawn before each iteration of the `while` loop that plays the game.
    pub iterations: Vec<usize>,
    /// The numbers in the program's variables at the game's end.
    pub variables: Vec<f64>,
}

/// What one statement printed, or one line of a command's output.
#[derive(Default)]
pub struct Print {
    pub place: u64,
    pub text: String,
    pub templates: Arc<[Template]>,
    pub location: Option<Location>,
    /// The dice drawn, and the iterations begun, before this print.
    pub dice: usize,
    pub iteration: usize,
    /// `None` where no loop is seen to end.
    pub is_after_loop: Option<bool>,
}

/// How a program shows the score that it ends on.
pub enum ScoreDisplay {
    /// After the rounds, in these words.
    Shown(String, Option<Location>),
    OnlyInLastRound,
    Never,
}

#[derive(Default)]
pub struct Landmarks {
    /// Whether the program got as far as a die or its end, so that all before its play was seen.
    pub has_begun: bool,
    pub first_die: Option<Location>,
    pub clearings: Vec<(Cleared, Location)>,
    /// The last call of `rng` before the first die, with its seed unless it shuffles.
    pub seeding: Option<(Option<String>, Location)>,
    pub while_loop: Option<Location>,
    /// A prompt, or a wait for a key, between two throws.
    pub wait: Option<Location>,
}

impl<R: Replay> Observations<R> {
    pub fn is_right(&self) -> bool {
        self.explanations.first().is_some_and(Vec::is_empty)
    }

    /// Keeps only what holds whichever dice the program played with.
    pub fn doubt(&mut self) {
        (self.knows_dice, self.stops_rightly, self.score_display) = (false, false, None);
        self.explanations.clear();
    }
}

impl ObservedGame {
    /// A game of which nothing is known yet but its dice.
    pub fn new(trial: &Trial, game_dice: GameDice) -> Self {
        let title = trial.title.split(':').next().unwrap_or_default();
        Self {
            title: title.to_owned(),
            game_dice,
            has_stopped: true,
            prints: vec![],
            iterations: vec![],
            variables: vec![],
        }
    }

    /// How a sentence about one round starts.
    pub fn naming(&self, round: usize) -> String {
        format!("In the game \"{}\", round {round}", self.title)
    }
}

impl ScoreDisplay {
    /// How `games` that are known to have these `endings` show them. A wrong claim is a finding already.
    pub fn of<G: Scored>(games: &[Vec<PrintedNumber>], endings: &[Ending]) -> Option<Self> {
        let score = endings.first()?.score;
        match final_score::weigh::<G>(games, endings) {
            FinalScore::Right { is_closing: true } => {
                let numbers = games.first()?.iter();
                let right = numbers.filter(|number| number.is_closing && number.is(score));
                let best = right.max_by_key(|number| (!number.is_given(), number.label()))?;
                Some(Self::Shown(best.line.clone(), best.location.clone()))
            }
            FinalScore::Right { is_closing: false } => Some(Self::OnlyInLastRound),
            FinalScore::Wrong { claim: None, .. } => Some(Self::Never),
            FinalScore::Wrong { .. } | FinalScore::Unclear(_) => None,
        }
    }

    /// Where no replay gives the score, `games` still show it if each puts forward the variable that adds up.
    pub fn by_provenance(games: &[Vec<PrintedNumber>]) -> Option<Self> {
        let is_total = |number: &&PrintedNumber| {
            number.is_closing
                && number.provenance == Provenance::Total
                && number.label() >= Label::Bare
        };
        let totals = games
            .iter()
            .map(|game| final_score::claimed(game).filter(is_total));
        let totals: Vec<_> = totals.collect::<Option<_>>()?;
        let varies = !totals.iter().map(|total| total.value()).all_equal();
        let first = totals.first().filter(|_| varies)?;
        Some(Self::Shown(first.line.clone(), first.location.clone()))
    }
}
