//! C and MATLAB at once, for an original whose ports may be in either.

use std::path::Path;

use audit_run::{
    Candidates, Grammar, Language, Listing, Program, QuickCase, QuickResult, QuickRun, Ready,
    RunError, Survey,
    c::C,
    model::{Runs, Trial},
    sys::Asset,
};

pub struct AnySource {
    pub c: C,
    pub matlab: &'static dyn Language,
    /// Whether a misnamed file is taken for MATLAB.
    pub expects_matlab: bool,
}

impl AnySource {
    fn of(&self, path: &Path) -> &dyn Language {
        self.either(self.matlab.is_source(path))
    }

    fn either(&self, is_matlab: bool) -> &dyn Language {
        if is_matlab { self.matlab } else { &self.c }
    }
}

impl Language for AnySource {
    fn extensions(&self) -> &'static [&'static str] {
        match self.expects_matlab {
            true => &["m", "mlx", "c"],
            false => &["c", "m", "mlx"],
        }
    }

    fn near_misses(&self) -> &'static [&'static str] {
        self.either(self.expects_matlab).near_misses()
    }

    fn is_support(&self, path: &Path) -> bool {
        self.of(path).is_support(path)
    }

    fn smallest(&self, like: &Path) -> Option<Asset> {
        self.of(like).smallest(like)
    }

    fn survey(&self, path: &Path) -> Option<Survey> {
        let survey = self.of(path).survey(path)?;
        let plays = survey.is_program;
        Some(Survey { plays, ..survey })
    }

    fn listings(&self, path: &Path) -> Option<Vec<Listing>> {
        self.of(path).listings(path)
    }

    fn run(&self, program: &Program, trials: &[Trial]) -> Result<Runs, RunError> {
        self.of(&program.path).run(program, trials)
    }

    fn ready<'a>(&'a self, program: &'a Program, is_traced: bool) -> Result<Ready<'a>, RunError> {
        self.of(&program.path).ready(program, is_traced)
    }

    fn grammar(&self, path: &Path) -> Option<&'static Grammar> {
        self.of(path).grammar(path)
    }

    fn run_quickly(
        &self,
        program: &Program,
        candidates: Candidates,
        quick_cases: &[QuickCase],
    ) -> Result<Vec<QuickResult<Vec<QuickRun>>>, RunError> {
        self.of(&program.path)
            .run_quickly(program, candidates, quick_cases)
    }
}
