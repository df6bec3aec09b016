//! From a failed program's judgement to a proven fix, or to a checklist judged on mended text.

use audit_run::{
    Grammar, Program, RunError,
    model::{Check, Code, Fix, Judgement, Location, Outcome, Severity, Status, Verdict, clipped},
    sys::file,
};
use itertools::{Itertools, chain, izip};

use super::{
    edits::Editor,
    oracle::{Oracle, Purpose},
    patch::{self, MAX_KIB, UserFile},
    runner::CandidateRunner,
    search::Search,
};

/// Edits of one program that has failed.
pub struct Attempt<'a> {
    pub program: &'a Program<'a>,
    /// What the user calls its file.
    pub name: &'a str,
    /// The whole judge.
    pub examine: &'a (dyn Fn(&Program) -> Result<Judgement, RunError> + Sync),
    pub oracle: &'a (dyn Fn(&Judgement, Purpose) -> Box<dyn Oracle> + Sync),
}

impl Attempt<'_> {
    /// Where the program does not parse and one edit mends that, judges its unknown rows with that edit.
    pub fn judge_repaired(&self, judgement: &mut Judgement) -> Result<(), RunError> {
        let unbuilt = judgement
            .findings
            .iter()
            .position(|one| one.code == Code::BUILD);
        let unbuilt = unbuilt.filter(|_| judgement.checks(Status::Unknown).count() > 0);
        let Some((unbuilt, (file, grammar))) = unbuilt.and_then(|at| Some((at, self.source()?)))
        else {
            return Ok(());
        };
        let oracle = (self.oracle)(judgement, Purpose::Repairing);
        let repaired = self
            .search(&file, grammar, &*oracle, judgement)
            .repaired()?;
        let Some((text, repair)) =
            repaired.and_then(|text| Some((text.clone(), file.fix(self.name, &text)?)))
        else {
            return Ok(());
        };
        let after = (self.examine)(&self.program.again(Some(&file.with(&text)))?)?;
        let passes = after.verdict() == Verdict::Pass;
        for (check, Check { outcome, .. }) in izip!(&mut judgement.requirements, after.requirements)
        {
            if check.is(Status::Unknown) {
                let location = outcome.location.clone().and_then(|at| match at.file {
                    Some(_) => Some(at),
                    None => patch::line_in(&text, &file.text, at.line).map(own_line),
                });
                // If the game is then wrong, that may be our edit's doing.
                check.outcome = match outcome.is_unmet() && !passes {
                    true => Outcome::unknown(format!(
                        "With its syntax mended, this seems unmet: {}",
                        outcome.evidence
                    )),
                    false => outcome,
                }
                .at(location);
            }
        }
        let finding = &mut judgement.findings[unbuilt];
        *finding = finding
            .clone()
            .adding(&format!("The rest was judged with {}.", described(&repair)));
        Ok(())
    }

    /// Adds a fix to `judgement` and points it at those lines, or says why there is none.
    pub fn fix(&self, judgement: &mut Judgement) {
        let found = match self.source() {
            Some((file, grammar)) => self.proven(&file, grammar, judgement),
            None => {
                let note = format!(
                    "No fix was found: that needs a .c or .m file of up to {MAX_KIB} KiB, not in UTF-16."
                );
                return judgement.fix_note = Some(note);
            }
        };
        judgement.fix_note = Some(match found {
            Ok(Some((fix, after, proof))) => {
                point_at(&fix, judgement, &after);
                judgement.fix = Some(fix);
                format!("This change makes it pass, {proof}:")
            }
            Ok(None) => "No fix was found.".to_owned(),
            Err(error) => format!("No fix was found, since the search was cut short. {error}"),
        });
    }

    fn source(&self) -> Option<(UserFile, &'static Grammar)> {
        let Program { language, path, .. } = self.program;
        let grammar = language.grammar(path)?;
        Some((UserFile::new(file::read(path).ok()?)?, grammar))
    }

    fn search<'s>(
        &'s self,
        file: &'s UserFile,
        grammar: &'static Grammar,
        oracle: &'s dyn Oracle,
        judgement: &Judgement,
    ) -> Search<'s> {
        let findings = judgement
            .findings
            .iter()
            .filter(|one| one.severity == Severity::Mistake);
        let locations = findings.flat_map(|finding| &finding.location);
        let suspects = locations.filter(|at| at.file.is_none()).map(|at| at.line);
        let editor = Editor::new(grammar, oracle.numbers());
        Search::new(
            CandidateRunner::new(self.program, oracle, grammar),
            editor,
            &file.text,
            suspects.collect(),
        )
    }

    /// A fix, the judgement on the program with it, and what else it was proven on.
    fn proven(
        &self,
        file: &UserFile,
        grammar: &'static Grammar,
        before: &Judgement,
    ) -> Result<Option<(Fix, Judgement, String)>, RunError> {
        let oracle = (self.oracle)(before, Purpose::Fixing);
        self.search(file, grammar, &*oracle, before)
            .first_proven(|text| {
                let Some(fix) = file.fix(self.name, text) else {
                    return Ok(None);
                };
                let bytes = file.with(text);
                let edited = || self.program.again(Some(&bytes));
                let (after, proof) =
                    rayon::join(|| (self.examine)(&edited()?), || oracle.prove(&edited()?));
                let after = after?;
                let mut rows = izip!(&before.requirements, &after.requirements);
                let keeps_all =
                    rows.all(|(before, after)| after.is(Status::Met) || !before.is(Status::Met));
                let proof = proof?.filter(|_| keeps_all && after.verdict() == Verdict::Pass);
                Ok(proof.map(|proof| (fix, after, proof)))
            })
    }
}

fn own_line(line: usize) -> Location {
    Location { file: None, line }
}

/// Moves each mistake, and each row that `fix` makes met, to the nearest of its lines.
fn point_at(fix: &Fix, judgement: &mut Judgement, after: &Judgement) {
    let findings = judgement
        .findings
        .iter_mut()
        .filter(|one| one.severity == Severity::Mistake);
    let rows = izip!(&mut judgement.requirements, &after.requirements);
    let rows = rows.filter(|(before, after)| before.is(Status::Unmet) && after.is(Status::Met));
    let places = chain(
        findings.map(|finding| &mut finding.location),
        rows.map(|(check, _)| &mut check.outcome.location),
    );
    for place in places {
        let named = place.as_ref().map_or(0, |at| at.line);
        let nearest = fix.lines.iter().min_by_key(|line| line.abs_diff(named));
        *place = nearest.copied().map(own_line);
    }
}

/// As in "`end` as line 12".
fn described(repair: &Fix) -> String {
    let added = repair.changes.iter().filter(|change| change.is_added);
    let added = added.map(|change| {
        format!(
            "`{}` as line {}",
            clipped(change.text.trim(), 80),
            change.line
        )
    });
    match added.take(3).join(" and ") {
        added if added.is_empty() => format!("line {} taken out", repair.lines.iter().join(", ")),
        added => added,
    }
}
