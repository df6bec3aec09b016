//! Taking each round's scores from the output, for games that no replay explains.

use audit_judge::scoring::labels;
use audit_run::model::Provenance;
use itertools::{Itertools, iproduct};

use super::rounds::{CutGame, Round, Slot, slots_where};

/// Goes by the number that every round prints as its score, before or after its throw.
pub fn fill_in(games: &mut [CutGame]) {
    let slots = slots_where(games, |line, number| {
        !line.is_closing
            && match line.provenance(number) {
                Provenance::Total => true,
                Provenance::Written | Provenance::Counter | Provenance::Statistic => false,
                _ => labels::is_called_score(line.before(number)),
            }
    });
    let ways = iproduct!(slots, [(0, false), (0, true), (1, false)]);
    let readings = ways.filter_map(|(slot, (earlier, is_after))| {
        let read = |game| rounds(game, slot, earlier, is_after);
        games.iter().map(read).collect::<Option<Vec<_>>>()
    });
    let slips = |all: &Vec<Vec<Round>>| {
        all.iter()
            .flatten()
            .filter(|one| one.is_misscored())
            .count()
    };
    let best = readings.min_by_key(slips).unwrap_or_default();
    for (game, rounds) in games.iter_mut().zip(best) {
        game.rounds = rounds;
    }
    complete_last_rounds(games);
}

/// A score that is printed before each throw does not show what the last throw did. That throw
/// is taken to add what its kind always does.
fn complete_last_rounds(games: &mut [CutGame]) {
    let gain = |round: &Round| Some((round.throw(), round.after?.checked_sub(round.before?)?));
    let rounds = games.iter().flat_map(|game| &game.rounds);
    let gains = rounds.filter_map(gain).collect_vec();
    for last in games.iter_mut().filter_map(|game| game.rounds.last_mut()) {
        let own = gains.iter().filter(|(throw, _)| *throw == last.throw());
        let gain = own.map(|(_, gain)| *gain).all_equal_value().ok();
        last.after = last.after.or_else(|| last.before?.checked_add(gain?));
    }
}

/// The rounds of `game` with their scores, if `slot` is printed for each of them, so many stretches `earlier`.
fn rounds(game: &CutGame, slot: Slot, earlier: usize, is_after: bool) -> Option<Vec<Round>> {
    let printed = |round: usize| {
        let mut lines = game.lines(round.checked_sub(earlier)?).iter();
        lines.find_map(|line| {
            let &(_, number) = line.numbers.iter().find(|(own, _)| *own == slot)?;
            let is_negative = line.before(number).ends_with('-');
            Some(number.value as i64 * if is_negative { -1 } else { 1 })
        })
    };
    let with_scores = |(round, number): (&Round, usize)| {
        let before = number - usize::from(is_after);
        Round {
            before: printed(before).filter(|_| before > 0),
            after: printed(before + 1),
            ..*round
        }
    };
    let is_everywhere = game.whole_rounds().all(|number| printed(number).is_some());
    is_everywhere.then(|| game.rounds.iter().zip(1..).map(with_scores).collect())
}
