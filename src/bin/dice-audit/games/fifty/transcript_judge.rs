//! Judges a FIFTY transcript, which is output in the wording of the handout's model answer.
//! Each round prints its own dice, so it can be checked against the rules without knowing the seed.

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
    transcript::{PrintedGame, PrintedRound, TranscriptLine, TranscriptNumber},
};

/// Judges every round of `games`. With a `seed`, the first game's dice must also be that seed's.
pub fn judge(games: &[PrintedGame], seed: Option<u32>) -> Judgement {
    let mut judge = TranscriptJudge {
        judgement: Judgement::default(),
        seed,
        dice: seed.map(Matlab::new),
    };
    for game in games {
        judge.check_game(game);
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

struct TranscriptJudge {
    judgement: Judgement,
    seed: Option<u32>,
    /// The generator that gives the expected dice. It is set only for the first game, with a seed.
    dice: Option<Matlab>,
}

/// A mistake that one line of the transcript shows.
struct WrongLine<'a> {
    finding: Finding,
    line: TranscriptLine<'a>,
    /// What the line should say.
    expected: String,
}

impl<'a> WrongLine<'a> {
    fn new(finding: Finding, line: TranscriptLine<'a>, expected: String) -> Self {
        Self {
            finding,
            line,
            expected,
        }
    }
}

impl TranscriptJudge {
    fn check_game(&mut self, game: &PrintedGame) {
        // The score after a throw is printed by the next round, or by the game's last line.
        let later_scores = game.rounds.iter().skip(1).map(|round| Some(round.score));
        let next_scores = later_scores.chain([game.end.map(|[score, _]| score)]);
        for (round, next_score, number) in izip!(&game.rounds, next_scores, 1..) {
            let mut wrong_lines = wrong_lines_before_throw(round, number);
            wrong_lines.extend(self.wrong_dice_line(round));
            wrong_lines.extend(wrong_line_after_throw(round, next_score));
            for mut wrong_line in wrong_lines {
                wrong_line
                    .finding
                    .message
                    .insert_str(0, &format!("Round {number}: "));
                self.add(wrong_line, round);
            }
        }

        let (Some([score, rounds]), Some(last)) = (game.end, game.rounds.last()) else {
            return;
        };
        let played = game.rounds.len() as i64;
        // If the last throw should have won, a low final score is a scoring mistake, found above.
        let right_score = Throw::of(last.faces()).apply(last.score.value);
        if !has_won(score.value) && !has_won(right_score) {
            let message = format!("Round {played}: It stops at {} points.", score.value);
            let finding = win_condition::finding(&message);
            self.add(
                WrongLine::new(finding, score.line, score_line(score.value)),
                last,
            );
        }
        match round_count::off_by(rounds.value - played) {
            Some(note) if note.severity == Severity::Note => self.judgement.add_new([note]),
            Some(finding) => self.add(
                WrongLine::new(finding, rounds.line, rounds.line_with(played)),
                last,
            ),
            None => {}
        }
    }

    /// Checks that the dice are from 1 to 6, and that they are the seed's next two if that is known.
    fn wrong_dice_line<'a>(&mut self, round: &PrintedRound<'a>) -> Option<WrongLine<'a>> {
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
        Some(WrongLine::new(
            finding,
            round.dice[0].line,
            dice_line(right),
        ))
    }

    /// Records a wrong line. The first also gives the report its example: the throw and the line.
    fn add(&mut self, wrong_line: WrongLine, round: &PrintedRound) {
        if self.judgement.input.is_none() {
            let ([a, b], score) = (round.dice.map(|die| die.value), round.score.value);
            self.judgement.input = Some(format!("dice {a} and {b} at {score} points"));
            self.judgement.difference = Difference::first(
                &wrong_line.expected, wrong_line.line.text, wrong_line.line.number,
            );
        }
        self.judgement.add_new([wrong_line.finding]);
    }
}

/// Checks the score and the round number that `round` starts with. It should be round `number`.
fn wrong_lines_before_throw<'a>(round: &PrintedRound<'a>, number: i64) -> Vec<WrongLine<'a>> {
    let (mut wrong_lines, score) = (vec![], round.score.value);
    if number == 1 && score != 0 {
        let finding = Finding::mistake(
            Code::UNEXPLAINED,
            format!("The game starts at {score} points."),
            "Start the score at 0, and copy the transcript from its first round.",
        );
        wrong_lines.push(WrongLine::new(
            finding,
            round.score.line,
            round.score.line_with(0),
        ));
    }
    if has_won(score) {
        let finding = win_condition::finding(&format!("It plays on at {score} points."));
        let right = last_line(score, number.unsigned_abs() - 1, Style::Original);
        wrong_lines.push(WrongLine::new(finding, round.score.line, right));
    }
    if round.number.value != number {
        let finding = round_count::finding(format!("It is numbered {}.", round.number.value));
        wrong_lines.push(WrongLine::new(
            finding,
            round.number.line,
            round.number.line_with(number),
        ));
    }
    wrong_lines
}

/// Checks the score that follows the throw, and if that is right, the throw's message.
fn wrong_line_after_throw<'a>(
    round: &PrintedRound<'a>,
    next_score: Option<TranscriptNumber<'a>>,
) -> Option<WrongLine<'a>> {
    let (throw, score) = (Throw::of(round.faces()), round.score.value);
    let right = throw.apply(score);
    if let Some(next) = next_score
        && next.value != right
    {
        let value = next.value;
        let what = format!("takes the score from {score} to {value}, not to {right}");
        let finding = throws::finding(throw, &what);
        return Some(WrongLine::new(finding, next.line, next.line_with(right)));
    }
    let line = round
        .message
        .filter(|line| !same_words(line.text, message(throw)))?;
    let finding = Finding::mistake(
        Code::WORDING,
        "The message is not the one for this throw.",
        "Print the model answer's message for each kind of throw.",
    );
    Some(WrongLine::new(finding, line, message(throw).to_owned()))
}

/// Compares two messages, ignoring spacing and final full stops. The model answer itself ends
/// only some of its messages with one.
fn same_words(a: &str, b: &str) -> bool {
    a.trim_end_matches('.')
        .split_whitespace()
        .eq(b.trim_end_matches('.').split_whitespace())
}
