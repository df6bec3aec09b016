//! The step about the message that each kind of double prints.

use audit_judge::numbers::Number;
use audit_run::model::Outcome;
use faithful_dice::rules::fifty::Throw;
use itertools::Itertools;

use super::{
    round_output::missed,
    rounds::{CutGame, Line, Round, Slot, followed, whole_rounds, witnesses},
};

pub fn for_each_double(games: &[CutGame]) -> Option<Outcome> {
    /// The throws of each kind that are looked at. The first games are scripted to have every double.
    const SAMPLES: usize = 12;
    followed(games)?;
    let mut examples = vec![];
    for kind in [Throw::DoubleThree, Throw::DoubleSix, Throw::OtherDouble] {
        let rounds = whole_rounds(games).filter(|&(game, round)| game.throw(round) == Some(kind));
        let mut example = None;
        for (game, round) in rounds.take(SAMPLES) {
            let Some(line) = own_line(games, game, round) else {
                return without_message(games, game, round);
            };
            example.get_or_insert(line);
        }
        examples.push(example?);
    }
    let words = examples.iter().map(|line| line.quoted()).join(", ");
    Some(Outcome::met(format!("It prints {words}.")).at(examples[0].location()))
}

fn without_message(games: &[CutGame], game: &CutGame, number: usize) -> Option<Outcome> {
    let gains = witnesses(games, |game, round| Some(game.throw(round)?.apply(0)));
    let is_gain = |(slot, number): &(Slot, Number)| gains.contains(slot) && number.value > 0.0;
    let tells_gain = |line: &&Line| is_message(line) && line.numbers.iter().any(is_gain);
    if let Some(line) = game.lines(number).iter().find(tells_gain) {
        let words = line.quoted();
        let reason = format!("Several kinds of throw share {words}, each with its own points.");
        return Some(Outcome::unknown(reason).at(line.location()));
    }
    let (round, [face, _]) = (game.observed.naming(number), game.round(number)?.faces);
    let evidence = format!(
        "{round} threw {face} {face}, and printed no message that is just for that kind of double."
    );
    Some(missed(games, evidence))
}

/// The first line of words in a round of `game` that no round with another kind of throw has.
pub fn own_line<'a>(games: &[CutGame], game: &'a CutGame, round: usize) -> Option<&'a Line<'a>> {
    let own = game.round(round)?;
    // A throw that is scored as another kind gets that kind's message too, by the same mistake.
    let is_other = |other: Round| {
        let is_intruder =
            other.is_misscored() && (other.throw() == Throw::NonDouble || !own.is_misscored());
        other.throw() != own.throw() && !is_intruder
    };
    let is_alike = |a: &Line, b: &Line| {
        a.shape == b.shape && (a.print.place == b.print.place || a.print.text == b.print.text)
    };
    let is_shared = |line: &Line| {
        let others = whole_rounds(games).filter(|&(game, n)| game.round(n).is_some_and(is_other));
        let mut lines = others.flat_map(|(game, other)| game.lines(other));
        lines.any(|other| is_alike(line, other))
    };
    let mut lines = game.lines(round).iter();
    lines.find(|line| is_message(line) && !is_shared(line))
}

fn is_message(line: &Line) -> bool {
    !line.is_closing && has_words(&line.print.text)
}

/// `score = 25`, from a missing semicolon, has no words.
pub fn has_words(text: &str) -> bool {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let shown = text.split_once(" =");
    let shown = shown.filter(|(name, _)| name.trim().chars().all(is_in_name));
    let words = shown
        .map_or(text, |(_, value)| value)
        .replace("logical", "");
    words.matches(char::is_alphabetic).nth(1).is_some()
}
