//! What an upload holds for each student, and who is left out of it.

use std::io::{self, Write};

use audit_run::model::{by_reason, counted};
use faithful_text::visible;
use itertools::Itertools;

use super::{
    feedback,
    gradebook::{Gradebook, GradebookError},
    matching,
    sites::Seat,
};
use crate::{
    intake::{Person, Site},
    marking::{Mark, Points},
    store::{Entry, Markbook},
};

#[derive(Default)]
pub struct Plan<'a> {
    pub marks: Vec<(&'a Seat, Points)>,
    /// For each of the book's entries, the name of their page in the zip.
    pub pages: Vec<Option<String>>,
    /// Those on the sheet whose marks are not final.
    pub undecided: Vec<String>,
    /// Who is left out or changed, each with the reason.
    remarks: Vec<(Person, &'static str)>,
}

impl<'a> Plan<'a> {
    /// There is a mark for each of the book's entries.
    pub fn new(
        gradebook: &'a Gradebook,
        book: &Markbook,
        marks: &[Mark],
        counts_undecided: bool,
    ) -> Result<Self, GradebookError> {
        // Another platform's id means nothing here.
        let other_site = |entry: &Entry| entry.student.site.filter(|site| *site != gradebook.site);
        let person = |(entry, mark): (&Entry, &Mark)| {
            other_site(entry).map_or(mark.person.clone(), |_| Person::default())
        };
        let people = book.entries.iter().zip(marks).map(person).collect_vec();
        let owners = matching::owners(gradebook, &people);
        let mut seats = owners
            .iter()
            .copied()
            .zip(&gradebook.seats)
            .into_group_map();
        if owners.iter().all(Option::is_none) {
            let other = book.entries.iter().find_map(other_site);
            return Err(other.map_or(GradebookError::Nobody, |other| {
                GradebookError::OtherSite(gradebook.site, other)
            }));
        }
        let mut plan = Self::default();
        for seat in seats.remove(&None).unwrap_or_default() {
            plan.remark("On the sheet only, and left as they are", seat);
        }
        for (place, (entry, mark)) in book.entries.iter().zip(marks).enumerate() {
            let seats = seats.remove(&Some(place)).unwrap_or_default();
            let mut tell = |reason| plan.remarks.push((mark.person.clone(), reason));
            let is_held = !mark.is_final && !counts_undecided;
            let page = feedback::name(gradebook.site, &entry.student, &seats);
            if seats.is_empty() {
                tell("In the marks only, and not uploaded");
            } else if is_held {
                tell("Undecided, and left as they are");
            } else if gradebook.site == Site::Moodle
                && !seats
                    .iter()
                    .any(|seat| matching::is_named(seat, &mark.person))
            {
                tell("Under another name on the sheet; check that it is this assignment's");
            } else if page.is_none() && gradebook.site != Site::Blackboard {
                tell("With no known upload to attach a page to");
            }
            let is_marked = seats.iter().any(|seat| !gradebook.is_excused(seat));
            plan.undecided
                .extend((!mark.is_final && is_marked).then(|| mark.person.to_string()));
            let before = plan.marks.len();
            for seat in seats.into_iter().filter(|_| !is_held) {
                plan.fill(gradebook, seat, mark.points, book.scheme.rubric.total());
            }
            plan.pages.push(page.filter(|_| plan.marks.len() > before));
        }
        Ok(plan)
    }

    fn fill(&mut self, gradebook: &Gradebook, seat: &'a Seat, points: Points, total: Points) {
        let (old, new) = (gradebook.cell(seat), gradebook.scaled(points, total));
        if gradebook.is_excused(seat) {
            return self.remark("Excused, and left so", seat);
        } else if seat.is_locked {
            return self.remark("Locked on the platform, and left so", seat);
        } else if Points::typed(old).is_some_and(|old| old != new) {
            self.remark("With an earlier mark, which this replaces", seat);
        }
        match gradebook.site {
            _ if points <= total => {}
            Site::Moodle => self.remark(
                "Held to the maximum, since Moodle ignores a higher mark",
                seat,
            ),
            _ => self.remark("Above the maximum", seat),
        }
        self.marks.push((seat, new));
    }

    fn remark(&mut self, reason: &'static str, seat: &Seat) {
        let (name, id) = (seat.name.clone(), seat.id.clone());
        self.remarks.push((Person { name, id }, reason));
    }

    pub fn write(&self, out: &mut impl Write, gradebook: &Gradebook) -> io::Result<()> {
        for (people, reason) in by_reason(self.remarks.iter().cloned()) {
            let names = people.iter().map(|person| visible(&person.to_string()));
            writeln!(out, "{reason}:\n  {}", names.format("\n  "))?;
        }
        let (marks, title) = (
            counted(self.marks.len(), "mark"),
            visible(&gradebook.column.title),
        );
        writeln!(
            out,
            "{marks} for {title} in {}, out of {}.",
            gradebook.site, gradebook.maximum
        )
    }
}
