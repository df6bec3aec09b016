//! The steps that come before the first round.

use std::{collections::HashSet, sync::LazyLock};

use audit_judge::scoring::{Landmarks, Observations, Print};
use audit_run::{
    model::{Cleared, Outcome, Status},
    sys::regex,
};
use itertools::Itertools;
use regex::Regex;

use super::{messages::has_words, views::Views};

pub fn copyright(Views { evidence, .. }: &Views) -> Option<Outcome> {
    static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r"(?i)copy\s?-?\s?(?:right|write)|©|\(c\).{0,40}\b(?:19|20)\d\d\b|all rights reserved|derechos|direitos|droits d'auteur|urheberrecht|版权|著作権",
        )
    });
    // A form that is not filled in, or the handout's own step.
    static EMPTY: LazyLock<Regex> = LazyLock::new(|| {
        regex(r"(?i)^\D{0,9}\d{0,2}[^©0-9]*copyright(?: your program| here| notice)?[^\w©]*$")
    });
    static PERHAPS: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\blicen[sc]e|^\W*\(c\)|copyright"));
    /// The lines of a header that are quoted on each side of the notice.
    const AROUND: usize = 6;

    let Some(outline) = evidence.outline else {
        return Some(Outcome::needs_source());
    };
    let comments = &outline.comments;
    let is_notice = |text: &str| NOTICE.is_match(text) && !EMPTY.is_match(text);
    let notice = comments.iter().position(|(_, text)| is_notice(text));
    let Some(index) =
        notice.or_else(|| comments.iter().position(|(_, text)| PERHAPS.is_match(text)))
    else {
        return Some(Outcome::unmet("No comment holds a copyright notice."));
    };
    let location = &comments[index].0;
    let header = comments
        .iter()
        .enumerate()
        .filter(|(other, (there, text))| {
            let distance = other.abs_diff(index);
            let is_near = distance <= AROUND && there.line.abs_diff(location.line) <= distance + 1;
            is_near && there.file == location.file && text.contains(char::is_alphanumeric)
        });
    let header = header.map(|(_, (_, text))| text).join(" / ");
    let outcome = match notice {
        Some(_) => Outcome::met(format!("Its header reads \"{header}\".")),
        None => Outcome::unknown(format!("This may be meant as a notice: \"{header}\".")),
    };
    Some(outcome.at(location.clone()))
}

/// The worse outcome of the two kinds of clearing, or both where they are alike.
pub fn clears(Views { evidence, .. }: &Views) -> Option<Outcome> {
    let both = [Cleared::Window, Cleared::Variables].map(|what| evidence.clears(what));
    let with = |status| {
        both.iter()
            .flatten()
            .filter(move |one| one.status == status)
    };
    let mut statuses = [Status::Unmet, Status::Unknown].into_iter();
    let status = statuses.find(|&status| with(status).next().is_some());
    let status = status.or(both.iter().all(Option::is_some).then_some(Status::Met))?;
    let evidence = with(status).map(|one| &one.evidence).dedup().join(" ");
    Some(Outcome {
        evidence,
        ..with(status).next()?.clone()
    })
}

pub fn shuffles(Views { evidence, .. }: &Views) -> Option<Outcome> {
    let Some(outline) = evidence.outline else {
        return Some(Outcome::needs_source());
    };
    let (landmarks, written) = (evidence.landmarks(), outline.call(&["rng"]));
    Some(
        match landmarks.and_then(|landmarks| landmarks.seeding.clone()) {
            Some((None, location)) => {
                Outcome::met("It calls rng('shuffle') before the first die.").at(location)
            }
            Some((Some(_), location)) => Outcome::unmet(
                "The last seed that it gives before the first die is a number, not 'shuffle'.",
            )
            .at(location),
            None if evidence.has_begun() || (outline.is_whole && written.is_none()) => {
                Outcome::unmet("It does not call rng('shuffle') before the first die.").at(written)
            }
            None => {
                let call = outline.calls.iter().find(|call| {
                    call.name == "rng" && call.texts.eq_ignore_ascii_case("shuffle")
                })?;
                Outcome::met("It has rng('shuffle'), though it was not seen to run.")
                    .at(call.location.clone())
            }
        },
    )
}

/// Words before the first round that are not just that round's own heading.
pub fn welcome(views: &Views) -> Option<Outcome> {
    let Observations {
        games, landmarks, ..
    } = views.evidence.observed?;
    let prints = &games.first()?.prints;
    let opening = match landmarks {
        Some(Landmarks { while_loop, .. }) => {
            let is_early =
                |print: &&Print| print.dice == 0 || (while_loop.is_some() && print.iteration == 0);
            prints.iter().take_while(is_early).count()
        }
        None => {
            let before = views.all.first()?.first()?.stretches.first()?.len();
            // Where no round prints anything, the last line is the result.
            before.min(prints.len().saturating_sub(1))
        }
    };
    let (opening, later) = prints.split_at(opening);
    let routine: HashSet<_> = later.iter().map(|print| print.place).collect();
    let is_welcome = |print: &&Print| {
        let says_so = print.text.to_lowercase().contains("welcome");
        has_words(&print.text) && (says_so || !routine.contains(&print.place))
    };
    let Some(print) = opening.iter().find(is_welcome) else {
        let has_begun = landmarks.as_ref().is_none_or(|seen| seen.has_begun);
        return has_begun.then(|| Outcome::unmet("It prints no words before the first round."));
    };
    let words = print.text.lines().find(|line| has_words(line));
    let evidence = format!("It opens with \"{}\".", words.unwrap_or_default().trim());
    Some(Outcome::met(evidence).at(print.location.clone()))
}
