//! Findings about a watched program that plays no whole game.

use super::reading::Call;
use crate::audit::model::{Act, Code, Event, Finding, Journal, Location, Origin};

const LOOP: &str = "Check that the loop changes what its condition tests.";

fn last_lap(journal: &Journal) -> Option<&Event> {
    journal
        .events
        .iter()
        .rfind(|event| matches!(event.act, Act::Lap))
}

fn location(event: Option<&Event>) -> Option<Location> {
    event.map(|event| event.place.location.clone())
}

pub fn stalled(journal: &Journal, calls: &[Call]) -> Finding {
    rolls_once(journal, calls).unwrap_or_else(|| {
        let message = "A loop goes on and on without rolling a die.";
        Finding::mistake(Code::ENDLESS, message, LOOP).at(location(last_lap(journal)))
    })
}

pub fn still_rolling(journal: &Journal) -> Finding {
    let message = "It goes on rolling in every game, long after the rules would have ended it.";
    Finding::mistake(Code::ENDLESS, message, LOOP).at(location(last_lap(journal)))
}

/// Whether a loop makes several laps, all on dice that were drawn before it.
pub fn rolls_once(journal: &Journal, calls: &[Call]) -> Option<Finding> {
    /// More than this are a supply for many rounds.
    const ONE_ROUND: usize = 70;
    let lap = last_lap(journal)?;
    let laps = journal.events.iter().enumerate();
    let mut laps =
        laps.filter(|(_, event)| matches!(event.act, Act::Lap) && event.place.id == lap.place.id);
    let ((first_lap, _), _) = laps.next().zip(laps.next())?;
    let is_before = |call: &Call| call.event < first_lap && call.loops.len() <= 1;
    let dice: usize = calls
        .iter()
        .filter(|call| call.draw.origin != Origin::Statement)
        .map(|call| call.draw.count)
        .sum();
    let finding = Finding::mistake(
        Code::ROLLS_ONCE,
        "It rolls its dice before the loop, and plays every round with the same ones.",
        "Roll them inside the loop.",
    );
    (calls.iter().all(is_before) && dice <= ONE_ROUND)
        .then_some(finding.at(calls.first()?.place.location.clone()))
}

/// Why a program with this `journal` could not be brought to play, if it asked anything.
pub fn unanswered(journal: &Journal) -> Option<Finding> {
    journal.events.iter().rev().find_map(|event| match &event.act {
        Act::Prompt { answer, .. } => {
            let reason = format!(
                "It asks for input, and no answer that we tried leads to a game on its own dice. The last was \"{answer}\"."
            );
            Some(Finding::cannot_judge(reason).at(location(Some(event))))
        }
        _ => None,
    })
}

pub fn no_dice() -> Finding {
    Finding::mistake(
        Code::UNEXPLAINED,
        "It rolls no dice.",
        "The file must play the game when it is run. Check that the loop's condition holds at the start.",
    )
}
