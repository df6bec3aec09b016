//! Judging a game with free wording by how many dice it drew and the score it ended on.

use itertools::{Itertools, izip};

use super::{Ending, Scored, closing::Closing};
use crate::audit::{
    Code, Difference, Finding, Judgement,
    explain::{self, MAX_AT_ONCE},
    input::plain,
    trial::{Die, Draws, MAX_DRAWS, Record, Trial},
};

fn faces(trial: &Trial, Die { low, high }: Die) -> Vec<u8> {
    let face = |fraction: f64| (low + (fraction * (high - low + 1.0)).floor()) as u8;
    trial.fractions().map(face).collect()
}

impl Draws {
    fn differ_from(self, ending: Option<Ending>) -> bool {
        self != Self::Unknown
            && self != ending.map_or(Self::RanOut, |ending| Self::Counted(ending.draws))
    }
}

/// Judges what was `seen` in each of `trials` by a program that rolled `die`.
pub fn judge<G: Scored>(trials: &[Trial], seen: &[Record]) -> Judgement {
    let die = seen.last().map_or(Die::FAIR, |record| record.die);
    let texts = seen
        .iter()
        .map(|record| plain(&record.output))
        .collect_vec();
    let watched = seen.iter().all(|seen| seen.draws != Draws::Unknown);
    // Without the draws to go by, only the last few lines are taken for the ending.
    let numbered_lines = if watched { usize::MAX } else { 3 };
    let closings = Closing::read_all(
        &texts.iter().map(String::as_str).collect_vec(),
        numbered_lines,
    );
    let right = trials
        .iter()
        .map(|trial| G::play(trial.dice()))
        .collect_vec();

    let wrong = izip!(trials, &right, seen, &closings)
        .find(|&(_, right, seen, closing)| !agrees(Some(*right), seen, closing));
    let Some((trial, expected, first_wrong, closing)) = wrong else {
        return Judgement {
            findings: round_count::<G>(&right, &closings).into_iter().collect(),
            ..Judgement::default()
        };
    };

    let mut findings = vec![];
    let die = if die.high - die.low == 5.0 {
        Die::FAIR
    } else {
        die
    };
    if die != Die::FAIR {
        let message = format!("It draws dice from {} to {}.", die.low, die.high);
        findings.push(Finding::mistake(
            Code::DIE_RANGE,
            message,
            "Roll a die with randi(6).",
        ));
    }
    if seen.iter().all(|seen| seen.draws == Draws::RanOut) {
        let message = format!("It was still rolling after {MAX_DRAWS} dice in every game.");
        findings.push(Finding::mistake(
            Code::ENDLESS,
            message,
            "Check that the loop changes what its condition tests.",
        ));
    } else {
        findings.extend(replays::<G>(trials, seen, &closings, die));
    }
    if findings.is_empty() {
        findings.push(unexplained(&right, seen));
    }
    Judgement {
        findings,
        input: Some(trial.title.clone()),
        difference: Some(difference(*expected, first_wrong, closing)),
    }
}

/// The mistakes, if any are known, whose replay ends every trial as the program did.
fn replays<G: Scored>(
    trials: &[Trial],
    seen: &[Record],
    closings: &[Closing],
    die: Die,
) -> Vec<Finding> {
    let faces = trials.iter().map(|trial| faces(trial, die)).collect_vec();
    let endings = |mistakes: &[G::Mistake]| {
        faces
            .iter()
            .map(|faces| G::replay(mistakes, faces))
            .collect_vec()
    };
    let fits = |mistakes: &[G::Mistake]| {
        izip!(&faces, seen, closings)
            .all(|(faces, seen, closing)| agrees(G::replay(mistakes, faces), seen, closing))
    };
    if fits(&[]) {
        return vec![];
    }
    if let [_] = trials {
        let evidence =
            "gives the same score. One game can agree by chance; `dice-audit run` tries many.";
        return explain::findings(&explain::smallest_sets(&G::suspects(), 1, fits), evidence);
    }

    // Printing one score whatever the dice is no sign of a mistake that happens to give it.
    let draws_tell = izip!(endings(&[]), seen).any(|(right, seen)| seen.draws.differ_from(right));
    let scores_tell = |mistakes: &[G::Mistake]| {
        !endings(mistakes)
            .iter()
            .flatten()
            .map(|ending| ending.score)
            .all_equal()
    };
    let at_once = if seen[0].draws != Draws::Unknown || G::SCORE_IS_TELLING {
        MAX_AT_ONCE
    } else {
        1
    };
    let suspects = [G::suspects(), G::rare_suspects()].concat();
    let sets = explain::smallest_sets(&suspects, at_once, |set| {
        fits(set) && (draws_tell || scores_tell(set))
    });
    explain::findings(
        &sets,
        &format!("ends the same way in all {} games.", trials.len()),
    )
}

fn agrees(ending: Option<Ending>, seen: &Record, closing: &Closing) -> bool {
    !seen.draws.differ_from(ending)
        && ending.map_or(seen.draws == Draws::RanOut, |ending| {
            closing.shows_score(ending.score)
        })
}

/// A round count is read from free wording only if it is off by the same amount in every game.
fn round_count<G: Scored>(right: &[Ending], closings: &[Closing]) -> Option<Finding> {
    let offsets = right
        .iter()
        .zip(closings)
        .map(|(right, closing)| closing.rounds()?.checked_sub_unsigned(right.rounds));
    let offset = offsets.into_iter().all_equal_value().ok()??;
    G::round_count(offset).filter(|_| right.len() > 1)
}

fn unexplained(right: &[Ending], seen: &[Record]) -> Finding {
    let (message, hint) = if right
        .iter()
        .zip(seen)
        .all(|(right, seen)| seen.draws == Draws::Counted(right.draws))
    {
        (
            "It stops after the right number of dice, but does not end by printing the right score, and no known mistake fits.",
            "Print the final score after the loop, and check how each throw adds to it.",
        )
    } else if seen.iter().all(|seen| seen.draws == Draws::Counted(0)) {
        (
            "It draws no dice with rand or randi.",
            "The file must play the game when it is run.",
        )
    } else {
        (
            "No known mistake reproduces this.",
            "Draw one value for each die, when it is rolled, and follow this input by hand. `dice-audit draws matlab` prints a seed's dice.",
        )
    };
    Finding::mistake(Code::UNEXPLAINED, message, hint)
}

fn difference(right: Ending, seen: &Record, closing: &Closing) -> Difference {
    let printed = closing
        .last_words()
        .map_or("no number".to_owned(), |line| format!("\"{}\"", line));
    let Ending { draws, score, .. } = right;
    let actual = match seen.draws {
        Draws::Unknown => {
            return Difference::of_behaviour(format!("a final score of {score}"), printed);
        }
        Draws::Counted(drawn) => format!("stops after {drawn} dice and prints {printed}"),
        Draws::RanOut => format!("is still rolling after {MAX_DRAWS} dice"),
    };
    Difference::of_behaviour(
        format!("stops after {draws} dice with a score of {score}"),
        actual,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::{
        assignments::{dice35::Dice35, fifty::Fifty},
        explain::Mistake,
        scoring::trials,
    };

    fn replay_without_mistakes_is_the_game<G: Scored>() {
        for trial in trials::<G>(true) {
            let ending = G::play(trial.dice());
            assert_eq!(G::replay(&[], &faces(&trial, Die::FAIR)), Some(ending));
            assert!(2 * ending.draws < MAX_DRAWS, "{trial:?}");
            assert!(
                trial.faces.is_empty() || ending.draws == trial.faces.len(),
                "{trial:?}"
            );
        }
    }

    /// Plays each suspect as a script would, and expects its own code back.
    fn every_suspect_is_named<G: Scored>() {
        let trials = trials::<G>(true);
        for suspect in G::suspects() {
            let play = |trial: &Trial| match G::replay(&[suspect], &faces(trial, Die::FAIR)) {
                Some(ending) => Record {
                    draws: Draws::Counted(ending.draws),
                    ..ending.score.to_string().into_bytes().into()
                },
                None => Record {
                    draws: Draws::RanOut,
                    ..vec![].into()
                },
            };
            let findings = judge::<G>(&trials, &trials.iter().map(play).collect_vec()).findings;
            let codes = findings.iter().map(|finding| finding.code).collect_vec();
            assert_eq!(
                codes,
                [suspect.finding().code],
                "{}",
                suspect.finding().message
            );
        }
    }

    /// A command shows only its score, and only for a seed.
    fn the_seeds_alone_show_every_suspect<G: Scored>() {
        for suspect in G::suspects() {
            let shows = |trial: Trial| {
                G::replay(&[suspect], &faces(&trial, Die::FAIR)).map(|ending| ending.score)
                    != Some(G::play(trial.dice()).score)
            };
            assert!(
                G::SEEDS.iter().copied().map(Trial::seeded).any(shows),
                "{}",
                suspect.finding().message
            );
        }
    }

    #[test]
    fn fifty() {
        replay_without_mistakes_is_the_game::<Fifty>();
        every_suspect_is_named::<Fifty>();
        the_seeds_alone_show_every_suspect::<Fifty>();
    }

    #[test]
    fn dice35() {
        replay_without_mistakes_is_the_game::<Dice35>();
        every_suspect_is_named::<Dice35>();
        the_seeds_alone_show_every_suspect::<Dice35>();
    }
}
