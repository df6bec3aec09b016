//! Judging a transcript in the model answer's wording, round by round, on the dice that it shows.

use audit_judge::scoring::ODDS_HINT;
use audit_run::model::{Code, Difference, Finding, Judgement, Severity, Verdict};
use faithful_dice::{
    internal::fifty::wording::{Style, dice_line, last_line, message, score_line},
    rules::{
        Dice,
        fifty::{Throw, has_won},
    },
};
use itertools::izip;
use prng::Matlab;

use super::{
    mistakes::{round_count, throws, win_condition},
    transcript::{Field, Line, PrintedGame, PrintedRound},
};

/// With a `seed`, the first game's dice must be that seed's.
pub fn judge(games: &[PrintedGame], seed: Option<u32>) -> Judgement {
    let mut judge = Judge {
        judgement: Judgement::default(),
        seed,
        dice: seed.map(Matlab::new),
    };
    for game in games {
        judge.game(game);
        judge.dice = None;
    }
    let mut judgement = judge.judgement;
    if judgement.verdict() == Verdict::Pass && games.iter().all(|game| game.end.is_none()) {
        judgement.findings.push(Finding::cannot_judge(
            "The transcript stops before the line `You reached a score of …`. Its rounds are right so far.",
        ));
    }
    judgement
}

struct Judge {
    judgement: Judgement,
    seed: Option<u32>,
    /// The seed's stream, during the first game.
    dice: Option<Matlab>,
}

/// A mistake, the line that shows it, and what that line should be.
type Fault<'a> = (Finding, Line<'a>, String);

impl Judge {
    fn game(&mut self, game: &PrintedGame) {
        let later_scores = game.rounds.iter().skip(1).map(|round| Some(round.score));
        let next_scores = later_scores.chain([game.end.map(|[score, _]| score)]);
        for (round, next_score, number) in izip!(&game.rounds, next_scores, 1..) {
            let faults = [
                before_throw(round, number),
                Vec::from_iter(self.dice(round)),
                Vec::from_iter(after_throw(round, next_score)),
            ];
            for (mut finding, line, right) in faults.concat() {
                finding.message.insert_str(0, &format!("Round {number}: "));
                self.add((finding, line, right), round);
            }
        }
        let (Some([score, rounds]), Some(last)) = (game.end, game.rounds.last()) else {
            return;
        };
        let played = game.rounds.len() as i64;
        // A wrongly printed final score has been named already, and is no early stop.
        if !has_won(score.value) && !has_won(Throw::of(last.faces()).apply(last.score.value)) {
            let message = format!("Round {played}: It stops at {} points.", score.value);
            let finding = win_condition::finding(&message);
            self.add((finding, score.line, score_line(score.value)), last);
        }
        match round_count::off_by(rounds.value - played) {
            Some(note) if note.severity == Severity::Note => self.judgement.add_new([note]),
            Some(finding) => self.add((finding, rounds.line, rounds.line_with(played)), last),
            None => {}
        }
    }

    fn dice<'a>(&mut self, round: &PrintedRound<'a>) -> Option<Fault<'a>> {
        let shown = round.dice.map(|die| die.value);
        let right = shown.map(|face| match &mut self.dice {
            Some(dice) => dice.roll().into(),
            None => face.clamp(1, 6),
        });
        let ([a, b], [c, d]) = (shown, right);
        let finding = match shown.iter().find(|face| !(1..=6).contains(*face)) {
            Some(face) => Finding::mistake(
                Code::DIE_RANGE,
                format!("A die shows {face}."),
                "Roll a die with randi(6).",
            ),
            None if shown == right => return None,
            None => Finding::mistake(
                Code::WRONG_GENERATOR,
                format!(
                    "The dice show {a} and {b} where rng({}) gives {c} and {d}.",
                    self.seed?
                ),
                format!(
                    "Draw one randi for each die from MATLAB's stream; Octave's own differs. `dice-audit seed` finds a run's seed. {ODDS_HINT}"
                ),
            ),
        };
        Some((finding, round.dice[0].line, dice_line(right)))
    }

    /// The first fault also gives the report its evidence.
    fn add(&mut self, (finding, actual, expected): Fault, round: &PrintedRound) {
        if self.judgement.input.is_none() {
            let ([a, b], score) = (round.dice.map(|die| die.value), round.score.value);
            self.judgement.input = Some(format!("dice {a} and {b} at {score} points"));
            self.judgement.difference = Difference::first(&expected, actual.text, actual.number);
        }
        self.judgement.add_new([finding]);
    }
}

/// What is wrong with the score and the number that head the round which should be `number`.
fn before_throw<'a>(round: &PrintedRound<'a>, number: i64) -> Vec<Fault<'a>> {
    let (mut faults, score) = (vec![], round.score.value);
    if number == 1 && score != 0 {
        let finding = Finding::mistake(
            Code::UNEXPLAINED,
            format!("The game starts at {score} points."),
            "Start the score at 0, and copy the transcript from its first round.",
        );
        faults.push((finding, round.score.line, round.score.line_with(0)));
    }
    if has_won(score) {
        let finding = win_condition::finding(&format!("It plays on at {score} points."));
        let right = last_line(score, number.unsigned_abs() - 1, Style::Original);
        faults.push((finding, round.score.line, right));
    }
    if round.number.value != number {
        let finding = round_count::finding(format!("It is numbered {}.", round.number.value));
        faults.push((finding, round.number.line, round.number.line_with(number)));
    }
    faults
}

/// What is wrong with the score that follows the throw, or else with the throw's message.
fn after_throw<'a>(round: &PrintedRound<'a>, next_score: Option<Field<'a>>) -> Option<Fault<'a>> {
    let (throw, score) = (Throw::of(round.faces()), round.score.value);
    let right = throw.apply(score);
    if let Some(next @ Field { value, .. }) = next_score.filter(|next| next.value != right) {
        let what = format!("takes the score from {score} to {value}, not to {right}");
        return Some((
            throws::finding(throw, &what),
            next.line,
            next.line_with(right),
        ));
    }
    let line = round
        .message
        .filter(|line| !same_words(line.text, message(throw)))?;
    let finding = Finding::mistake(
        Code::WORDING,
        "The message is not the one for this throw.",
        "Print the model answer's message for each kind of throw.",
    );
    Some((finding, line, message(throw).to_owned()))
}

/// The model answer is itself careless with full stops.
fn same_words(a: &str, b: &str) -> bool {
    a.trim_end_matches('.')
        .split_whitespace()
        .eq(b.trim_end_matches('.').split_whitespace())
}
