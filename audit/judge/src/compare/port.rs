//! Judges a port against the [`Original`].
//!
//! The verdict depends only on the port's output and exit status. After a mismatch, both programs
//! are run again with tracing, to explain it by their random draws and the lines that print.

use std::sync::Arc;

use audit_run::{
    Assignment, Host, Program, Run, RunError, Runner, Tracing,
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
    text::FormatDifferences,
};
use crate::auditor::Auditor;

const DRAWS: Code = Code("draws");
const OUTPUT: Code = Code("output");

/// A correct port is assumed to take at most this many times as long as the original.
const MAX_SLOWDOWN: u32 = 10;

/// The first case of an input that the port does not reproduce.
struct Mismatch<'a> {
    /// The index of the input.
    input: usize,
    case: &'a Case,
    /// What the port did.
    run: Run,
    /// A `cannot-judge` finding, if the mismatch may not be the port's fault.
    doubt: Option<Finding>,
}

impl Mismatch<'_> {
    fn first_wrong_byte(&self) -> usize {
        let pairs = self.case.output.iter().zip(&self.run.output);
        pairs.take_while(|(right, seen)| right == seen).count()
    }

    /// Whether the output is wrong, and not merely cut short by a crash, hang or other exit status.
    fn prints_wrongly(&self) -> bool {
        if self.run.status() == Some(self.case.status) {
            self.run.output != self.case.output
        } else {
            !self.case.output.starts_with(&self.run.output)
        }
    }

    /// Returns a finding if the port crashed, hung or exited with a different status.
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
            _ => self.run.ending_finding.clone(),
        }
    }

    /// The outcome of the requirement for `input`.
    fn outcome(&self, input: &Input) -> Outcome {
        if let Some(doubt) = &self.doubt {
            return Outcome::unknown(&*doubt.message);
        }
        let what = if let Some(ending) = self.ending() {
            ending.message
        } else if let Some(difference) = Difference::of_bytes(&self.case.output, &self.run.output)
            && let Some(at) = difference.position
        {
            let expected = clipped(&difference.expected, 80);
            let actual = clipped(&difference.actual, 80);
            format!(
                "Line {} of its output is {actual:?}, and not {expected:?}.",
                at.line
            )
        } else {
            "Its output differs.".to_owned()
        };
        Outcome::unmet(format!("With {}: {what}", self.case.title(input)))
    }
}

impl<'a> Original<'a> {
    /// Makes an auditor that judges ports against this original.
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
            fix_threads: None,
        }
    }

    /// Runs the port on every input. The findings describe only the simplest mismatch.
    fn examine(&self, program: &Program) -> Result<Judgement, RunError> {
        let ready = program.make_runner(Tracing::Off)?;
        let build_error = ready.findings.iter().find(|one| one.code == Code::BUILD);
        let mut outcomes =
            vec![build_error.map_or(Outcome::met("It builds, or starts."), Outcome::from)];

        let inputs = &self.comparison.inputs;
        let mut simplest = None::<Mismatch>;
        // Prefer a mismatch that is not in doubt, then a short input, then a short output.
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
            let mismatch = self.first_mismatch(program, &**runner, index)?;
            outcomes.push(match &mismatch {
                Some(mismatch) => mismatch.outcome(input),
                None => Outcome::met(format!(
                    "Every byte and the exit status agree, in {}.",
                    counted(cases.len(), "run")
                )),
            });
            simplest = chain(simplest, mismatch).min_by_key(rank);
        }

        let mut judgement = Judgement::from(ready.findings);
        if let Some(mismatch) = simplest {
            let (input, case) = (&inputs[mismatch.input], mismatch.case);
            let findings = match &mismatch.doubt {
                Some(doubt) => vec![doubt.clone()],
                None => self.explain(program, &mismatch),
            };
            if let Some(cause) = findings.first()
                && cause.severity == Severity::Mistake
            {
                // The first outcome is for building, and those for the inputs follow.
                outcomes[1 + mismatch.input] = cause.into();
            }
            judgement.findings.extend(findings);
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

    /// Runs the port on the cases of the input at index `input`, until one differs.
    fn first_mismatch(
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
            if !case.is_reproduced_by(&run) {
                let mut mismatch = Mismatch {
                    input,
                    case,
                    run,
                    doubt: None,
                };
                mismatch.doubt = self.reason_to_doubt(program, runner, &mismatch);
                return Ok(Some(mismatch));
            }
        }
        Ok(None)
    }

    /// Returns a `cannot-judge` finding if `mismatch` may not be the port's fault.
    fn reason_to_doubt(
        &self,
        program: &Program,
        runner: &dyn Runner,
        mismatch: &Mismatch,
    ) -> Option<Finding> {
        let Mismatch {
            case, run, input, ..
        } = mismatch;
        let cases = &self.cases[*input];
        let ignores_seed = cases.len() > 1 && cases.iter().map(|case| &case.output).all_equal();
        let needs_seed = case.chosen_seed().is_some() && !ignores_seed;
        let may_need_time = (runner.runs_slower_here() && !self.runs_slower_here)
            || self.longest_run * MAX_SLOWDOWN > program.workspace.host.timeout;
        let unrunnable = run
            .ending_finding
            .as_ref()
            .filter(|ending_finding| ending_finding.severity == Severity::Error);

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

    /// Returns the findings for `mismatch`, with its likeliest cause first.
    fn explain(&self, program: &Program, mismatch: &Mismatch) -> Vec<Finding> {
        let ending = mismatch
            .ending()
            .filter(|ending| ending.severity == Severity::Mistake);
        if ending.is_some() && !mismatch.prints_wrongly() {
            return Vec::from_iter(ending);
        }

        let format = FormatDifferences::of(&mismatch.case.output, &mismatch.run.output);
        let cause = self.trace_cause(program, mismatch, format.has_same_values);
        // A formatting mistake points at the line that printed it, and never at a draw.
        let location = cause.location.clone().filter(|_| cause.code == OUTPUT);
        let others = format.findings.into_iter();
        let others = others.map(|other| other.at(location.clone()));
        chain!([cause], others, ending).collect()
    }

    /// Traces both programs. Returns a `draws` finding if their draws diverge before the first wrong
    /// byte, and otherwise an `output` finding.
    fn trace_cause(
        &self,
        program: &Program,
        mismatch: &Mismatch,
        has_same_values: bool,
    ) -> Finding {
        let Mismatch {
            case, run, input, ..
        } = mismatch;
        let stdin = &self.comparison.inputs[*input].bytes;
        let wrong_byte = mismatch.first_wrong_byte();
        // A trace is only useful if its output matches the judged run's, through the wrong byte.
        let reproduces = |trace: &Arc<Trace>, output: &[u8]| {
            let end = |bytes: &[u8]| bytes.len().min(wrong_byte + 1);
            trace.output[..end(&trace.output)] == output[..end(output)]
        };

        let traced_runner = match program.make_runner(Tracing::On) {
            // A port that timed out would only hang again, and for longer.
            Ok(ready) if run.end != End::TimedOut => ready.runner,
            _ => None,
        };
        let trace_port = |block| {
            let trace = traced_runner.as_ref()?.trace(stdin, case.seed, block);
            trace
                .map(Arc::new)
                .filter(|trace| reproduces(trace, &run.output))
        };
        let first_trace = trace_port(0);
        let port = |block| match block {
            0 => first_trace.clone(),
            _ => trace_port(block),
        };
        let original = |block| {
            let trace = self.trace(program.workspace.host, *input, case.seed, block);
            trace.filter(|trace| reproduces(trace, &case.output))
        };
        let outputs = OutputComparison {
            wrong_byte,
            may_shift: false,
            has_same_values,
        };
        let divergence = divergence::find(&original, &port, outputs);

        let port_trace = first_trace.as_deref();
        let printing_line = port_trace.and_then(|trace| trace.printer_of(wrong_byte));
        if let Some(Some(divergence)) = &divergence {
            let port_name = program.path.file_name().unwrap_or_default();
            let message = divergence.message([&self.file_name(), &port_name.to_string_lossy()]);
            return Finding::mistake(DRAWS, message, draws_hint(divergence))
                .at(divergence.location().or(printing_line));
        }

        let what = match (wrong_byte < run.output.len(), &printing_line) {
            (true, Some(_)) => "This line prints the first wrong byte.",
            (true, None) => "Its output differs.",
            (false, Some(_)) => "Its output ends too soon, after what this line prints.",
            (false, None) => "Its output ends too soon.",
        };
        let draws = self.draws_remark(program, port_trace, divergence.is_some());
        let hint = "Start from the first difference.";
        Finding::mistake(OUTPUT, format!("{what}{draws}"), hint).at(printing_line)
    }

    /// The sentence of an `output` finding that says the draws agree, or why they were not compared.
    fn draws_remark(
        &self,
        program: &Program,
        port_trace: Option<&Trace>,
        were_compared: bool,
    ) -> &'static str {
        if were_compared {
            match port_trace {
                Some(trace) if trace.draws.is_empty() => "",
                _ => " The draws agree so far.",
            }
        } else if matches!(self.comparison.source, OriginalKind::Recording(_)) {
            " A recording holds no draws, so they were not compared."
        } else if port_trace.is_none() && !self.comparison.language().is_source(&program.path) {
            " Its draws were not seen. For a Rust port, turn on the feature `trace` of faithful-prng, and they are compared too."
        } else {
            " The draws could not be compared."
        }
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
