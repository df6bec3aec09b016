//! Which of an original's runs the search for a fix may see, and which are kept to prove it on.

use audit_run::{
    Host,
    model::{Judgement, counted},
};
use itertools::{Itertools, chain};

use super::{
    case::Case,
    comparison::OriginalKind,
    examples::{Example, Examples},
    original::Original,
    variations,
};
use crate::fix::Purpose;

/// How many of the teacher's runs are screened, and how many of our own.
const GIVEN: usize = 5;
const VARIED: usize = 50;
const NEW_INPUTS: usize = 200;
const NEW_SEEDS: u32 = 50;
/// Past any that `--seeds` gives.
const FIRST_NEW_SEED: u32 = 1_000_001;

impl Original<'_> {
    /// For a port that has had this `judgement`.
    pub(super) fn examples(
        &self,
        host: &Host,
        judgement: &Judgement,
        purpose: Purpose,
    ) -> Examples {
        let inputs = &self.comparison.inputs;
        let of_input = inputs
            .iter()
            .zip(&self.cases)
            .map(|(input, cases)| cases.iter().map(move |case| (input, case)).enumerate());
        // Each input's shortest run comes before any input's second.
        let all = of_input.flatten().sorted_by_key(|&(turn, (input, case))| {
            let has_failed = judgement.case == Some((input.path.clone(), case.chosen_seed()));
            (!has_failed, turn, input.bytes.len())
        });
        let runs = all.len();
        let example = |(_, (input, case)): (_, (&super::inputs::Input, &Case))| Example {
            stdin: input.bytes.clone(),
            case: case.clone(),
        };
        let mut for_search = all.take(GIVEN).map(example).collect_vec();
        let further = match purpose {
            Purpose::Fixing => &self.further.get_or_init(|| self.further_examples(host))[..],
            Purpose::Repairing => &[],
        };
        let (varied, unseen) = further.split_at(if self.is_slowed {
            further.len().min(16) / 4
        } else {
            VARIED.min(further.len() / 2)
        });
        for_search.extend_from_slice(varied);
        let untouched = unseen.len() + runs.saturating_sub(GIVEN);
        let proof = match untouched {
            0 => format!("but is proven on the {} given alone", counted(runs, "run")),
            _ => format!(
                "on {} that the search had not seen",
                counted(untouched, "run")
            ),
        };
        Examples {
            for_search,
            unseen: unseen.to_vec(),
            proof,
            numbers: vec![],
        }
    }

    /// What the original does on other inputs and seeds, where it ends as usual and does the same twice.
    fn further_examples(&self, host: &Host) -> Vec<Example> {
        let (OriginalKind::Program(_), Ok(program)) = (&self.comparison.source, self.program(host))
        else {
            return vec![];
        };
        let Some(runner) = program.ready(false).ok().and_then(|ready| ready.runner) else {
            return vec![];
        };
        let given = self
            .comparison
            .inputs
            .iter()
            .map(|input| &input.bytes[..])
            .collect_vec();
        let count = if self.is_slowed {
            NEW_INPUTS / 25
        } else {
            NEW_INPUTS
        };
        let inputs = variations::of(&given, count);
        let cases = || self.cases.iter().flatten();
        let requests = match cases().find(|case| case.chosen_seed().is_some()) {
            Some(_) => {
                let inputs = chain(inputs, given.iter().map(|input| input.to_vec()))
                    .take(5)
                    .collect_vec();
                let each = NEW_SEEDS as usize / inputs.len().max(1);
                let mut seeds = (FIRST_NEW_SEED..).map(Case::shuffled);
                inputs
                    .into_iter()
                    .map(|stdin| (stdin, seeds.by_ref().take(each).collect()))
                    .collect_vec()
            }
            None => {
                let seed = cases().take(1).map(|case| case.seed).collect_vec();
                inputs
                    .into_iter()
                    .map(|stdin| (stdin, seed.clone()))
                    .collect()
            }
        };
        let mut examples = vec![];
        for (stdin, seeds) in requests {
            let runs = || runner.runs(&stdin, &seeds).map_while(Result::ok);
            for ((run, &seed), again) in runs().zip(&seeds).zip(runs()) {
                // A hang would take the whole time limit again for each input like it.
                let Some(status) = run.status() else {
                    return examples;
                };
                let case = Case {
                    seed,
                    output: run.output,
                    status,
                };
                if status == 0 && case.is_repeated_by(&again) && case.output.len() < 1 << 20 {
                    examples.push(Example {
                        stdin: stdin.clone(),
                        case,
                    });
                }
            }
        }
        examples
    }
}
