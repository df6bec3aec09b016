//! All that is known of a program, and the requirements that both scored games share.

use super::observations::{Landmarks, Observations, ScoreDisplay};
use crate::audit::judge::{
    mistake::Replay,
    scoring::{dice::faults::BIASED_DIE, output::final_score::FINAL_SCORE},
};
use crate::audit::model::{
    Cleared, Code, Finding, Judgement, Location, Outcome, Outline, Severity, Verdict,
};

pub const UNSUPPORTED: Code = Code("unsupported");

pub struct Evidence<'a, R: Replay> {
    pub judgement: &'a Judgement,
    /// `None` if it never ran.
    pub observed: Option<&'a Observations<R>>,
    /// `None` for a command.
    pub outline: Option<&'a Outline>,
}

impl<'a, R: Replay> Evidence<'a, R> {
    /// The first mistake with one of these `codes`.
    pub fn mistake(&self, codes: &[Code]) -> Option<&'a Finding> {
        let mut findings = self.judgement.findings.iter();
        findings
            .find(|finding| finding.severity == Severity::Mistake && codes.contains(&finding.code))
    }

    pub fn broken_by(&self, codes: &[Code]) -> Option<Outcome> {
        self.mistake(codes).map(Outcome::from)
    }

    /// The first finding that says that it breaks the requirement `id`.
    pub fn breaking(&self, id: &str) -> Option<Outcome> {
        let mut findings = self.judgement.findings.iter();
        findings
            .find(|one| one.breaks == Some(id))
            .map(Outcome::from)
    }

    pub fn landmarks(&self) -> Option<&'a Landmarks> {
        self.observed?.landmarks.as_ref()
    }

    pub fn first_die(&self) -> Option<Location> {
        self.landmarks()?.first_die.clone()
    }

    /// A mistake with no line of its own is shown at the loop that plays the rounds.
    pub fn in_the_loop(&self, outcome: Outcome) -> Outcome {
        let start = self
            .landmarks()
            .and_then(|landmarks| landmarks.while_loop.clone())
            .filter(|_| outcome.is_unmet());
        outcome.near(start)
    }

    /// Why a row that no rule could judge is unknown.
    pub fn unseen(&self) -> &'static str {
        match self.observed {
            _ if self.mistake(&[Code::BUILD]).is_some() => {
                "It could not be run, so this was not seen."
            }
            _ if self.mistake(&[Code::CRASH, Code::ENDLESS]).is_some() => {
                "It does not get far enough to show this."
            }
            Some(observed) if observed.knows_dice => {
                "Its mistakes could not be told apart, so this may or may not be among them."
            }
            _ => "Its games could not be followed die by die.",
        }
    }

    /// For every row about playing, if it has no means to roll a die.
    pub fn no_game(&self) -> Option<Outcome> {
        let is_diceless = self.has_no_dice() && self.outline?.first_random_call().is_none();
        is_diceless.then(|| Outcome::unmet("It rolls no dice, so it plays no round."))
    }

    fn has_no_dice(&self) -> bool {
        self.judgement.verdict() == Verdict::Fail
            && self
                .landmarks()
                .is_some_and(|landmarks| landmarks.has_begun && landmarks.first_die.is_none())
    }

    /// That it is valid, and plays to an end.
    pub fn runs(&self) -> Option<Outcome> {
        if let Some(finding) = self.mistake(&[Code::BUILD, Code::OCTAVE_ONLY, Code::CRASH]) {
            let said = finding.log.iter().flat_map(|log| log.lines().last());
            let said: String = said.map(|line| format!(" {}", line.trim())).collect();
            return Some(
                Outcome::unmet(finding.message.clone() + &said).at(finding.location.clone()),
            );
        }
        let games = self.observed.map_or(&[][..], |observed| &observed.games);
        let ended = games.iter().filter(|game| game.has_stopped).count();
        let is_cut_short = self
            .judgement
            .findings
            .iter()
            .any(|finding| finding.code == UNSUPPORTED);
        match (ended, self.judgement.verdict()) {
            (_, Verdict::Error) => None,
            _ if self.mistake(&[Code::ENDLESS]).is_some() => self.broken_by(&[Code::ENDLESS]),
            _ if self.has_no_dice() => Some(Outcome::met("It ends without an error.")),
            (0, _) => Some(Outcome::unmet("None of its games comes to an end.")),
            _ if is_cut_short => Some(Outcome::unknown(
                "It plays to the end, but what follows could not be run here.",
            )),
            _ => Some(Outcome::met(format!(
                "It plays {ended} games to their end without an error."
            ))),
        }
    }

    /// That it clears `what` before the first die.
    pub fn clears(&self, what: Cleared) -> Option<Outcome> {
        let (names, thing): (&[_], _) = match what {
            Cleared::Window => (&["clc"], "the window"),
            Cleared::Variables => (&["clear", "clearvars"], "all the variables"),
        };
        let Some(outline) = self.outline else {
            return Some(Outcome::needs_source());
        };
        let done = self
            .landmarks()
            .and_then(|landmarks| landmarks.clearings.iter().find(|done| done.0 == what));
        let has_begun = self
            .landmarks()
            .is_some_and(|landmarks| landmarks.has_begun);
        Some(match (done, outline.call(names)) {
            (Some((_, location)), _) => {
                Outcome::met(format!("It clears {thing} before the first die."))
                    .at(location.clone())
            }
            (None, Some(location)) if !has_begun => Outcome::met(format!(
                "It has `{}`, though it was not seen to run.",
                names[0]
            ))
            .at(location),
            (None, None) if !has_begun && !outline.is_whole => return None,
            _ if what == Cleared::Variables && outline.is_function => Outcome::unknown(
                "It has no `clear`, but it is a function, which starts with no variables.",
            ),
            (None, location) => Outcome::unmet(format!(
                "No `{}` clears {thing} before the first die.",
                names[0]
            ))
            .at(location),
        })
    }

    /// That its dice are fair and fresh. `right` says how many a round has.
    pub fn dice(&self, right: &str) -> Option<Outcome> {
        let faults = [
            Code::DIE_RANGE,
            BIASED_DIE,
            Code::DICE_COUNT,
            Code::ROLLS_ONCE,
            Code::RESEEDS,
        ];
        let observed = self
            .observed
            .filter(|observed| observed.stops_rightly || !observed.explanations.is_empty());
        let outcome = self.no_game().or(self.broken_by(&faults));
        Some(
            outcome
                .or(observed.map(|_| Outcome::met(right)))?
                .near(self.first_die()),
        )
    }

    /// That a `while` loop plays the rounds, given the `outcome` of when it stops.
    pub fn while_loop(&self, outcome: Option<Outcome>) -> Option<Outcome> {
        let is_broken = outcome.as_ref().is_some_and(Outcome::is_unmet);
        let Some(outline) = self.outline else {
            let unseen = "It stops where it should, but only the source can show the loop.";
            return outcome.map(|outcome| {
                if is_broken {
                    outcome
                } else {
                    Outcome::unknown(unseen)
                }
            });
        };
        let seen = self
            .landmarks()
            .and_then(|landmarks| landmarks.while_loop.clone());
        match (seen, outline.first_while.clone()) {
            (Some(location), _) => Some(outcome?.at(location)),
            (None, None) if outline.is_whole => Some(Outcome::unmet("It has no `while` loop.")),
            (None, written) if is_broken => Some(outcome?.at(written)),
            (None, Some(location)) if self.has_no_dice() => {
                Some(Outcome::unmet("Its `while` loop plays no round.").at(location))
            }
            (None, written) => outcome.map(|_| {
                Outcome::unmet("Its rounds are not played by a `while` loop.").at(written)
            }),
        }
    }

    /// That it shows its score at the end. `in_last_round` is for one that only its last round shows.
    pub fn final_score(&self, in_last_round: Outcome) -> Option<Outcome> {
        let closing = self
            .observed
            .and_then(|observed| observed.score_display.as_ref());
        let shown = closing.map(|closing| match closing {
            ScoreDisplay::Shown(line, location) => {
                Outcome::met(format!("It ends with \"{line}\".")).at(location.clone())
            }
            ScoreDisplay::OnlyInLastRound => in_last_round,
            ScoreDisplay::Never => Outcome::unmet("It does not show the score that it ends on."),
        });
        self.no_game().or(self.broken_by(&[FINAL_SCORE])).or(shown)
    }
}
