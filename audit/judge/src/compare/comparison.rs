//! An original and its inputs, as an assignment.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use audit_run::{
    Assignment, Language,
    c::C,
    model::{Requirement, Subject, SubjectKind},
    sys::{Asset, digest::Digest, file},
};
use itertools::chain;

use super::{
    any_source::AnySource,
    error::CompareError,
    inputs::{self, Input},
    recording::Recording,
};

/// The id of the one requirement that is not about an input.
const BUILDS: &str = "builds";

pub struct Settings {
    /// Files, and folders of them.
    pub inputs: Vec<PathBuf>,
    /// For an original that has no fixed seed. `None` leaves the choice to us.
    pub seeds: Option<Vec<u32>>,
    pub cflags: Option<Vec<String>>,
    /// Names that a report has another use for, and that no row may take.
    pub reserved: &'static [&'static str],
    /// See [`Assignment::known_starter_files`].
    pub starter_files: &'static [Asset],
    /// What runs an original or a port that is in MATLAB.
    pub matlab: &'static dyn Language,
}

pub enum OriginalKind {
    Program(Subject),
    Recording(Recording),
}

pub struct Comparison {
    pub(super) source: OriginalKind,
    pub(super) inputs: Vec<Input>,
    pub(super) seeds: Option<Vec<u32>>,
    pub(super) language: AnySource,
    name: String,
    rows: Vec<Requirement>,
    own: Vec<PathBuf>,
    starter_files: &'static [Asset],
}

impl Comparison {
    /// Runs nothing.
    pub fn new(original: Subject, settings: Settings) -> Result<Self, CompareError> {
        let own = chain(
            original.path(),
            settings.inputs.iter().map(PathBuf::as_path),
        );
        let own = own.filter_map(|path| path.canonicalize().ok()).collect();
        let (source, inputs, name) = match original.path().filter(|path| path.is_dir()) {
            Some(folder) => {
                let (recording, inputs) = Recording::open(folder, &settings.inputs)?;
                let name = PathBuf::from(&recording.original_name);
                (OriginalKind::Recording(recording), inputs, name)
            }
            None => {
                let name = match &original.kind {
                    SubjectKind::Command(first, _) => first.into(),
                    _ => PathBuf::from(&original.name),
                };
                (
                    OriginalKind::Program(original),
                    inputs::given(&settings.inputs)?,
                    name,
                )
            }
        };
        let beside = match &source {
            OriginalKind::Program(subject) => subject.path(),
            OriginalKind::Recording(_) => None,
        };
        let language = AnySource {
            c: C::for_ports_of(beside, settings.cflags),
            matlab: settings.matlab,
            expects_matlab: settings.matlab.is_source(&name),
        };
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: stem.to_lowercase(),
            rows: rows(&inputs, settings.reserved),
            language,
            seeds: settings.seeds,
            starter_files: settings.starter_files,
            own,
            source,
            inputs,
        })
    }

    /// Of the original with its helpers, its inputs and seeds, and how its ports are built.
    pub fn digest(&self) -> Digest {
        let (words, files) = match &self.source {
            OriginalKind::Recording(recording) => (String::new(), file::entries(&recording.folder)),
            OriginalKind::Program(subject) => match &subject.kind {
                SubjectKind::File(path) => {
                    let helpers = self.language().uses(path);
                    (String::new(), chain([path.clone()], helpers).collect())
                }
                SubjectKind::Command(first, rest) => (
                    subject.name.clone(),
                    chain([first], rest).map(PathBuf::from).collect(),
                ),
                SubjectKind::Refused(_) => Default::default(),
            },
        };
        let C { flags, library, .. } = &self.language.c;
        let settings = format!("{words} {flags:?} {library:?} {:?}", self.seeds);
        let files = files.iter().filter(|path| path.is_file());
        let files = files.map(|path| fs::read(path).unwrap_or_default());
        let inputs = self.inputs.iter();
        let inputs = inputs.flat_map(|input| [input.name.clone().into(), input.bytes.clone()]);
        Digest::of(chain!([settings.into_bytes()], files, inputs))
    }

    /// Whether `path` is the original, an input or a folder of inputs, and so nobody's work.
    pub fn is_own(&self, path: &Path) -> bool {
        path.canonicalize()
            .is_ok_and(|path| self.own.contains(&path))
    }
}

fn rows(inputs: &[Input], reserved: &[&str]) -> Vec<Requirement> {
    let names = inputs.iter().map(|input| &*input.name);
    let taken: HashSet<_> = chain!([BUILDS], reserved.iter().copied()).collect();
    let row = |input: &Input| {
        let mut id = input.name.clone();
        while taken.contains(&*id) || (id != input.name && names.clone().any(|other| other == id)) {
            id.insert_str(0, "input-");
        }
        let file = input.path.as_deref().and_then(Path::file_name);
        let given = file.map_or("with no input".to_owned(), |file| {
            format!("for {}", file.display())
        });
        Requirement::new(id, format!("Prints what the original does {given}"))
    };
    let builds = Requirement::new(BUILDS, "Builds, or parses, with no error");
    chain([builds], inputs.iter().map(row)).collect()
}

impl Assignment for Comparison {
    fn name(&self) -> &str {
        &self.name
    }

    fn language(&self) -> &dyn Language {
        &self.language
    }

    fn known_starter_files(&self) -> &[Asset] {
        self.starter_files
    }

    fn requirements(&self) -> Vec<Requirement> {
        self.rows.clone()
    }
}
