//! Chooses the [`Examples`] for fixing a port: the runs of the original that guide the search, and
//! those that are held back to verify a fix. Some are run on generated inputs and seeds.

use audit_run::{
    Host, Seed, Tracing,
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

/// The most runs on the user's own inputs that the search uses.
const MAX_GIVEN_FOR_SEARCH: usize = 5;
/// The most generated runs that the search uses.
const MAX_GENERATED_FOR_SEARCH: usize = 50;
/// How many inputs and seeds to generate.
const NEW_INPUTS: usize = 200;
const NEW_SEEDS: usize = 50;
/// Generated seeds start above any that `--seeds` can give.
const FIRST_NEW_SEED: u32 = 1_000_001;

impl Original<'_> {
    /// Chooses the examples for a port that received this `judgement`.
    pub(super) fn examples(
        &self,
        host: &Host,
        judgement: &Judgement,
        purpose: Purpose,
    ) -> Examples {
        let mut for_search = self.given_examples(judgement);
        let generated = match purpose {
            Purpose::Fixing => &self
                .generated_examples
                .get_or_init(|| self.generate_examples(host))[..],
            Purpose::Repairing => &[],
        };
        // Runs in Octave are slow, so the search gets at most four of them.
        let search_count = if self.runs_slower_here {
            generated.len().min(16) / 4
        } else {
            MAX_GENERATED_FOR_SEARCH.min(generated.len() / 2)
        };
        let (searched, unseen) = generated.split_at(search_count);
        for_search.extend_from_slice(searched);

        // The other given runs count as unseen too, since a fix must pass the full comparison.
        let given_count: usize = self.cases.iter().map(Vec::len).sum();
        let proof = match unseen.len() + given_count.saturating_sub(MAX_GIVEN_FOR_SEARCH) {
            0 => format!(
                "but is proven on the {} given alone",
                counted(given_count, "run")
            ),
            unseen_count => format!(
                "on {} that the search had not seen",
                counted(unseen_count, "run")
            ),
        };
        Examples {
            for_search,
            unseen: unseen.to_vec(),
            proof,
            numbers: vec![],
        }
    }

    /// Picks a few runs on the user's own inputs. The run that the port failed comes first, then
    /// each input's shortest run, then each input's second shortest, and so on.
    fn given_examples(&self, judgement: &Judgement) -> Vec<Example> {
        let mut runs = vec![];
        for (input, cases) in self.comparison.inputs.iter().zip(&self.cases) {
            for (index, case) in cases.iter().enumerate() {
                let is_reported_case =
                    judgement.case == Some((input.path.clone(), case.chosen_seed()));
                runs.push(((!is_reported_case, index, input.bytes.len()), input, case));
            }
        }
        runs.sort_by_key(|&(order, ..)| order);
        let chosen = runs.into_iter().take(MAX_GIVEN_FOR_SEARCH);
        chosen
            .map(|(_, input, case)| Example {
                stdin: input.bytes.clone(),
                case: case.clone(),
            })
            .collect()
    }

    /// Runs the original twice on generated inputs and seeds. A run is kept if it exits with
    /// status 0, is repeatable, and prints less than 1 MiB.
    fn generate_examples(&self, host: &Host) -> Vec<Example> {
        let (OriginalKind::Program(_), Ok(program)) = (&self.comparison.source, self.program(host))
        else {
            return vec![];
        };
        let Some(runner) = program
            .make_runner(Tracing::Off)
            .ok()
            .and_then(|ready| ready.runner)
        else {
            return vec![];
        };

        let mut examples = vec![];
        for (stdin, seeds) in self.new_inputs_and_seeds() {
            let runs = || runner.runs(&stdin, &seeds).map_while(Result::ok);
            for ((run, &seed), again) in runs().zip(&seeds).zip(runs()) {
                // Stop at a crash or hang, as each similar input could use up the time limit.
                let Some(status) = run.status() else {
                    return examples;
                };
                let case = Case {
                    seed,
                    output: run.output,
                    status,
                };
                if status == 0 && case.is_reproduced_by(&again) && case.output.len() < 1 << 20 {
                    examples.push(Example {
                        stdin: stdin.clone(),
                        case,
                    });
                }
            }
        }
        examples
    }

    /// Generates inputs, each with the seeds to run it on.
    fn new_inputs_and_seeds(&self) -> Vec<(Vec<u8>, Vec<Seed>)> {
        let inputs = self.comparison.inputs.iter();
        let given = inputs.map(|input| &input.bytes[..]).collect_vec();
        let count = if self.runs_slower_here {
            NEW_INPUTS / 25
        } else {
            NEW_INPUTS
        };
        let generated = variations::generate(&given, count);

        let cases = || self.cases.iter().flatten();
        if cases().any(|case| case.chosen_seed().is_some()) {
            // The original takes a seed, so share the new seeds among a few inputs.
            let given = given.iter().map(|input| input.to_vec());
            let inputs = chain(generated, given).take(5).collect_vec();
            let seeds_each = NEW_SEEDS / inputs.len().max(1);
            let mut seeds = (FIRST_NEW_SEED..).map(Case::clock_seed);
            let with_seeds = |stdin| (stdin, seeds.by_ref().take(seeds_each).collect());
            inputs.into_iter().map(with_seeds).collect()
        } else {
            let fixed_seed = cases().take(1).map(|case| case.seed).collect_vec();
            let with_seed = |stdin| (stdin, fixed_seed.clone());
            generated.into_iter().map(with_seed).collect()
        }
    }
}
