//! Replays a transcript's own dice through the rules.

use prng::Matlab;

use super::{
    codes,
    mistakes::{scoring, win_condition},
    transcript::{Line, PrintedGame, PrintedNumber, PrintedRound},
};
use crate::{
    audit::{
        judge::scoring::ODDS_HINT,
        model::{Code, Difference, Finding, Judgement, Severity, Verdict, counted},
    },
    fifty::wording::{Style, dice_line, last_line, message, score_line},
    rules::{
        Dice,
        fifty::{Throw, has_won},
    },
};

/// Judges `games`. With a `seed`, the first game's dice must be that seed's.
pub fn check(games: &[PrintedGame], seed: Option<u32>) -> Judgement {
    let mut replay = Replay {
        judgement: Judgement::default(),
        seed,
        dice: seed.map(Matlab::new),
    };
    for game in games {
        replay.game(game);
        replay.dice = None;
    }
    let mut judgement = replay.judgement;
    if judgement.verdict() == Verdict::Pass && games.iter().all(|game| game.end.is_none()) {
        judgement.findings.push(Finding::cannot_judge(
            "The transcript stops before the line `You reached a score of …`. Its rounds are right so far.",
        ));
    }
    judgement
}

/// What to say of a final round count that is `offset` too high.
pub fn round_count(offset: i64) -> Option<Finding> {
    let direction = if offset > 0 { "more" } else { "fewer" };
    let message = format!(
        "It reports {} {direction} than it played",
        counted(offset.unsigned_abs(), "round")
    );
    match offset {
        0 => None,
        1 => Some(Finding::note(
            codes::ROUND_COUNT,
            message + ", as the model answer does.",
        )),
        -1 => Some(Finding::note(codes::ROUND_COUNT, message + ".")),
        _ => Some(Finding::mistake(
            codes::ROUND_COUNT,
            message + ".",
            COUNT_ROUNDS,
        )),
    }
}

const COUNT_ROUNDS: &str = "Start the round number at 1, and add 1 after every throw.";

struct Replay {
    judgement: Judgement,
    seed: Option<u32>,
    dice: Option<Matlab>,
}

impl Replay {
    fn game(&mut self, game: &PrintedGame) {
        let next_scores = game
            .rounds
            .iter()
            .skip(1)
            .map(|round| Some(round.score))
            .chain([game.end.map(|[score, _]| score)]);
        for ((round, next_score), number) in game.rounds.iter().zip(next_scores).zip(1..) {
            self.round(round, number, next_score);
        }
        let (Some([score, rounds]), Some(last)) = (game.end, game.rounds.last()) else {
            return;
        };
        let played = game.rounds.len() as i64;
        // A wrongly printed final score has been named already, and is no early stop.
        if !has_won(score.value) && !has_won(Throw::of(last.faces()).apply(last.score.value)) {
            let finding = win_condition(format!(
                "Round {played}: It stops at {} points.",
                score.value
            ));
            self.fault(finding, last, score.line, &score_line(score.value));
        }
        match round_count(rounds.value - played) {
            Some(note) if note.severity == Severity::Note => self.judgement.add_new([note]),
            Some(finding) => self.fault(finding, last, rounds.line, &rounds.line_with(played)),
            None => {}
        }
    }

    fn round(&mut self, round: &PrintedRound, number: i64, next_score: Option<PrintedNumber>) {
        let at = format!("Round {number}: ");
        let score = round.score.value;
        if number == 1 && score != 0 {
            let finding = Finding::mistake(
                Code::UNEXPLAINED,
                format!("{at}The game starts at {score} points."),
                "Start the score at 0, and copy the transcript from its first round.",
            );
            self.fault(finding, round, round.score.line, &round.score.line_with(0));
        }
        if has_won(score) {
            let finding = win_condition(format!("{at}It plays on at {score} points."));
            self.fault(
                finding,
                round,
                round.score.line,
                &last_line(score, number.unsigned_abs() - 1, Style::Original),
            );
        }
        if round.number.value != number {
            let finding = Finding::mistake(
                codes::ROUND_COUNT,
                format!("{at}It is numbered {}.", round.number.value),
                COUNT_ROUNDS,
            );
            self.fault(
                finding,
                round,
                round.number.line,
                &round.number.line_with(number),
            );
        }
        self.dice(round, &at);

        let throw = Throw::of(round.faces());
        let right = throw.apply(score);
        if let Some(next) = next_score.filter(|next| next.value != right) {
            let finding = scoring(
                throw,
                &at,
                &format!(
                    "takes the score from {score} to {}, not to {right}",
                    next.value
                ),
            );
            self.fault(finding, round, next.line, &next.line_with(right));
        } else if let Some(line) = round
            .message
            .filter(|line| !same_words(line.text, message(throw)))
        {
            let finding = Finding::mistake(
                Code::WORDING,
                format!("{at}The message is not the one for this throw."),
                "Print the model answer's message for each kind of throw.",
            );
            self.fault(finding, round, line, message(throw));
        }
    }

    fn dice(&mut self, round: &PrintedRound, at: &str) {
        let shown = round.dice.map(|die| die.value);
        let right = shown.map(|face| {
            self.dice
                .as_mut()
                .map_or(face.clamp(1, 6), |dice| dice.roll().into())
        });
        let finding = match (
            shown.iter().find(|face| !(1..=6).contains(*face)),
            self.seed,
        ) {
            (Some(face), _) => Finding::mistake(
                Code::DIE_RANGE,
                format!("{at}A die shows {face}."),
                "Roll a die with randi(6).",
            ),
            (None, Some(seed)) if shown != right => Finding::mistake(
                Code::WRONG_GENERATOR,
                format!(
                    "{at}The dice show {} and {} where rng({seed}) gives {} and {}.",
                    shown[0], shown[1], right[0], right[1]
                ),
                format!(
                    "Draw one randi for each die from MATLAB's stream; Octave's own differs. `dice-audit seed` finds a run's seed. {ODDS_HINT}"
                ),
            ),
            _ => return,
        };
        self.fault(finding, round, round.dice[0].line, &dice_line(right));
    }

    /// Records a mistake. The first one also gives the report its evidence.
    fn fault(&mut self, finding: Finding, round: &PrintedRound, actual: Line, expected: &str) {
        if self.judgement.input.is_none() {
            let [first, second] = round.dice.map(|die| die.value);
            self.judgement.input = Some(format!(
                "dice {first} and {second} at {} points",
                round.score.value
            ));
            self.judgement.difference = Difference::first(expected, actual.text, actual.number);
        }
        self.judgement.add_new([finding]);
    }
}

/// The model answer is itself careless with full stops.
fn same_words(a: &str, b: &str) -> bool {
    a.trim_end_matches('.')
        .split_whitespace()
        .eq(b.trim_end_matches('.').split_whitespace())
}
