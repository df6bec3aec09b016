//! The verdict on a port comes from its bytes and its exit status. The traces only explain it.

use std::sync::Arc;

use audit_run::{
    Assignment, Host, Program, Run, RunError, Runner,
    model::{
        Check, Code, Difference, End, Finding, Judgement, Outcome, Severity, Trace, clipped,
        counted,
    },
};
use itertools::{Itertools, chain};

use super::{
    case::Case,
    comparison::OriginalKind,
    divergence::{self, Cause, Divergence, OutputComparison},
    inputs::Input,
    original::Original,
    text::Likeness,
};
use crate::auditor::Auditor;

const DRAWS: Code = Code("draws");
const OUTPUT: Code = Code("output");

/// A port that takes this many times as long as the original is not merely slower.
const PATIENCE: u32 = 10;

/// The first case of an input on which a port is not the original.
struct Mismatch<'a> {
    /// The input's place.
    input: usize,
    case: &'a Case,
    run: Run,
    /// Why this may not be the port's fault.
    doubt: Option<Finding>,
}

impl Mismatch<'_> {
    fn first_wrong_byte(&self) -> usize {
        let pairs = self.case.output.iter().zip(&self.run.output);
        pairs.take_while(|(right, seen)| right == seen).count()
    }

    /// Whether the output is wrong, and not just cut short by a bad end.
    fn prints_wrongly(&self) -> bool {
        match self.run.status() == Some(self.case.status) {
            true => self.run.output != self.case.output,
            false => !self.case.output.starts_with(&self.run.output),
        }
    }

    /// The finding about how the port ended, if that is not as the original did.
    fn ending(&self) -> Option<Finding> {
        let right = self.case.status;
        match self.run.status() {
            Some(status) if status == right => None,
            Some(status) if right != 0 => {
                let message =
                    format!("It exits with status {status}, and the original with {right}.");
                Some(Finding::mistake(
                    Code::CRASH,
                    message,
                    "End with the original's status.",
                ))
            }
            _ => self.run.trouble.clone(),
        }
    }

    fn outcome(&self, input: &Input) -> Outcome {
        let difference = Difference::of_bytes(&self.case.output, &self.run.output);
        let what = match (&self.doubt, self.ending(), difference) {
            (Some(doubt), ..) => return Outcome::unknown(&*doubt.message),
            (_, Some(ending), _) => ending.message,
            (
                ..,
                Some(Difference {
                    position: Some(at),
                    expected,
                    actual,
                }),
            ) => {
                let [expected, actual] = [expected, actual].map(|line| clipped(&line, 80));
                format!(
                    "Line {} of its output is {actual:?}, and not {expected:?}.",
                    at.line
                )
            }
            _ => "Its output differs.".to_owned(),
        };
        Outcome::unmet(format!("With {}: {what}", self.case.title(input)))
    }
}

impl<'a> Original<'a> {
    pub fn auditor(self, host: Host<'a>) -> Auditor<'a> {
        let original = Arc::new(self);
        let examining = Arc::clone(&original);
        Auditor {
            assignment: original.comparison,
            assignments: &[],
            examiner: Box::new(move |program| examining.examine(program)),
            oracle: Box::new(move |host, judgement, purpose| {
                Box::new(original.examples(host, judgement, purpose))
            }),
            host,
            is_strict: false,
            fixers: None,
        }
    }

    fn examine(&self, program: &Program) -> Result<Judgement, RunError> {
        let ready = program.ready(false)?;
        let unbuilt = ready.findings.iter().find(|one| one.code == Code::BUILD);
        let mut outcomes =
            vec![unbuilt.map_or(Outcome::met("It builds, or starts."), Outcome::from)];
        let (inputs, mut worst) = (&self.comparison.inputs, None::<Mismatch>);
        let rank = |one: &Mismatch| {
            (
                one.doubt.is_some(),
                inputs[one.input].bytes.len(),
                one.case.output.len(),
            )
        };
        for (index, (input, cases)) in inputs.iter().zip(&self.cases).enumerate() {
            let Some(runner) = &ready.runner else {
                outcomes.push(Outcome::unknown("It does not build, so this was not seen."));
                continue;
            };
            let found = self.mismatch(program, &**runner, index)?;
            let agreed = || {
                Outcome::met(format!(
                    "Every byte and the exit status agree, in {}.",
                    counted(cases.len(), "run")
                ))
            };
            outcomes.push(
                found
                    .as_ref()
                    .map_or_else(agreed, |found| found.outcome(input)),
            );
            worst = chain(worst, found).min_by_key(rank);
        }
        let mut judgement = Judgement::from(ready.findings);
        if let Some(mismatch) = worst {
            let (input, case) = (&inputs[mismatch.input], mismatch.case);
            let found = mismatch
                .doubt
                .clone()
                .map_or_else(|| self.explain(program, &mismatch), |doubt| vec![doubt]);
            if let Some(cause) = found
                .first()
                .filter(|cause| cause.severity == Severity::Mistake)
            {
                outcomes[1 + mismatch.input] = cause.into();
            }
            judgement.findings.extend(found);
            judgement.input = Some(case.title(input));
            judgement.difference = Difference::of_bytes(&case.output, &mismatch.run.output);
            judgement.case = Some((input.path.clone(), case.chosen_seed()));
        }
        let rows = self.comparison.requirements().into_iter().zip(outcomes);
        judgement.requirements = rows
            .map(|(requirement, outcome)| Check {
                requirement,
                outcome,
            })
            .collect();
        judgement.compiler = ready.compiler;
        Ok(judgement)
    }

    fn mismatch(
        &self,
        program: &Program,
        runner: &dyn Runner,
        input: usize,
    ) -> Result<Option<Mismatch<'_>>, RunError> {
        let cases = &self.cases[input];
        let seeds = cases.iter().map(|case| case.seed).collect_vec();
        for (case, run) in cases
            .iter()
            .zip(runner.runs(&self.comparison.inputs[input].bytes, &seeds))
        {
            let run = run?;
            if !case.is_repeated_by(&run) {
                let mut mismatch = Mismatch {
                    input,
                    case,
                    run,
                    doubt: None,
                };
                mismatch.doubt = self.excuse(program, runner, &mismatch);
                return Ok(Some(mismatch));
            }
        }
        Ok(None)
    }

    /// Why `mismatch` is no evidence against the port.
    fn excuse(
        &self,
        program: &Program,
        runner: &dyn Runner,
        mismatch: &Mismatch,
    ) -> Option<Finding> {
        let Mismatch {
            case, run, input, ..
        } = mismatch;
        let cases = &self.cases[*input];
        let needs_seed = case.chosen_seed().is_some()
            && !(cases.len() > 1 && cases.iter().map(|case| &case.output).all_equal());
        let may_need_time = (runner.is_slowed() && !self.is_slowed)
            || self.longest_run * PATIENCE > program.workspace.host.timeout;
        let unrunnable = run
            .trouble
            .as_ref()
            .filter(|trouble| trouble.severity == Severity::Error);
        let reason = if needs_seed && !runner.takes_seed() {
            "The original is run on seeds of our choosing, and this port cannot be given them. Give it as a command with {seed}, as in `-- ./port {seed}`.".to_owned()
        } else if let Some(doubt) = self.doubt.as_ref().or(run.doubt.as_ref()) {
            format!("It does not agree with the original, but Octave may be the cause: {doubt}.")
        } else if mismatch.prints_wrongly() {
            return None;
        } else if run.end == End::TimedOut && may_need_time {
            "It reached the time limit, and a right port may need longer here. --timeout raises that.".to_owned()
        } else {
            return unrunnable.cloned();
        };
        Some(Finding::cannot_judge(reason))
    }

    fn explain(&self, program: &Program, mismatch: &Mismatch) -> Vec<Finding> {
        let ending = mismatch
            .ending()
            .filter(|ending| ending.severity == Severity::Mistake);
        let Mismatch {
            case, run, input, ..
        } = mismatch;
        if ending.is_some() && !mismatch.prints_wrongly() {
            return Vec::from_iter(ending);
        }
        let (wrong_byte, likeness) = (
            mismatch.first_wrong_byte(),
            Likeness::of(&case.output, &run.output),
        );
        // A trace is of use only if it shows the run that was judged.
        let repeats = |trace: &Arc<Trace>, output: &[u8]| {
            let start = |bytes: &[u8]| bytes.len().min(wrong_byte + 1);
            trace.output[..start(&trace.output)] == output[..start(output)]
        };
        // One that hangs would only hang again, and for longer.
        let traced = program
            .ready(true)
            .ok()
            .filter(|_| run.end != End::TimedOut);
        let traced = traced.and_then(|ready| ready.runner);
        let trace_port = |block| {
            let trace =
                traced
                    .as_ref()?
                    .trace(&self.comparison.inputs[*input].bytes, case.seed, block);
            trace
                .map(Arc::new)
                .filter(|trace| repeats(trace, &run.output))
        };
        let first = trace_port(0);
        let port = |block| {
            if block == 0 {
                first.clone()
            } else {
                trace_port(block)
            }
        };
        let original = |block| {
            let trace = self.trace(program.workspace.host, *input, case.seed, block);
            trace.filter(|trace| repeats(trace, &case.output))
        };
        let has_same_values = likeness.has_same_values;
        let divergence = divergence::find(
            &original,
            &port,
            OutputComparison {
                wrong_byte,
                may_shift: false,
                has_same_values,
            },
        );
        let printer = first
            .as_ref()
            .and_then(|trace| trace.printer_of(wrong_byte));
        let cause = match divergence {
            Some(Some(divergence)) => {
                let port = program
                    .path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy();
                let message = divergence.message([&self.file_name(), &port]);
                Finding::mistake(DRAWS, message, draws_hint(&divergence))
                    .at(divergence.location().or(printer))
            }
            agreed => {
                let draws = match (agreed, &first, &self.comparison.source) {
                    (Some(_), Some(trace), _) if trace.draws.is_empty() => "",
                    (Some(_), ..) => " The draws agree so far.",
                    (.., OriginalKind::Recording(_)) => {
                        " A recording holds no draws, so they were not compared."
                    }
                    (_, None, _) if !self.comparison.language().is_source(&program.path) => {
                        " Its draws were not seen. For a Rust port, turn on the feature `trace` of faithful-prng, and they are compared too."
                    }
                    _ => " The draws could not be compared.",
                };
                let what = match (wrong_byte < run.output.len(), &printer) {
                    (true, Some(_)) => "This line prints the first wrong byte.",
                    (true, None) => "Its output differs.",
                    (false, Some(_)) => "Its output ends too soon, after what this line prints.",
                    (false, None) => "Its output ends too soon.",
                };
                Finding::mistake(
                    OUTPUT,
                    format!("{what}{draws}"),
                    "Start from the first difference.",
                )
                .at(printer)
            }
        };
        let location = cause.location.clone().filter(|_| cause.code == OUTPUT);
        let others = likeness
            .findings
            .into_iter()
            .map(|other| other.at(location.clone()));
        chain!([cause], others, ending).collect()
    }
}

fn draws_hint(divergence: &Divergence) -> &'static str {
    match divergence.cause {
        Cause::Call => "Make the original's call, with the same bounds and in the same order.",
        Cause::Stream => {
            "Use the original's generator, and seed it where and as the original does."
        }
        Cause::Shift => {
            "Use the original's bounds. If the port makes up for its own, start from the first difference instead."
        }
        Cause::Count => {
            "Draw exactly where the original does, even if it leaves a value unused. Check the loop or the test that leads here."
        }
    }
}
