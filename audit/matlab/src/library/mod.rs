//! The Octave code that stands in for MATLAB, and how it is laid out for a run.

mod charts;
mod files;
mod index;
mod kit;
mod strings;

use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

pub use charts::{does_nothing, gives_handle};
use index::Index;
use itertools::{Itertools, chain};
pub use kit::{KIT, is_in_kit};

const ALIASES: [(&str, &str); 4] = [
    ("clearvars", "clear"),
    ("printf", "fprintf"),
    ("puts", "fprintf"),
    ("quit", "exit"),
];

fn is_defined(translated: &str) -> bool {
    Index::of(Mode::Play).has(translated)
}

/// The name of our stand-in for MATLAB's function `name`, if there is one.
pub fn stand_in(name: &str) -> Option<String> {
    let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
    let translated = match name {
        // A class shows its name, so it keeps MATLAB's.
        "RandStream" => name.to_owned(),
        _ => format!("dice_m_{}", alias.map_or(name, |(_, name)| name)),
    };
    (is_defined(&translated) || charts::has_stand_in(name)).then_some(translated)
}

/// The stand-in for calls of `name` that have an option. Octave's own is right for the others, and faster.
pub fn stand_in_with_options(name: &str) -> Option<String> {
    Some(format!("dice_o_{name}")).filter(|translated| is_defined(translated))
}

/// Writes into `folder` the stand-ins that translated `code` can lead to. It makes these `calls`.
pub fn install<'a>(
    folder: &Path,
    code: impl Iterator<Item = &'a str>,
    calls: &BTreeSet<String>,
    mode: Mode,
) -> io::Result<()> {
    let made = chain!(
        strings::class(calls),
        charts::files(calls),
        kit::borrowed(),
        generators(),
        averages_for_toolbox(),
        shadows_for_batch()
            .into_iter()
            .filter(|_| mode == Mode::Play)
    );
    let made = made.collect_vec();
    let driver = match mode {
        Mode::Play => "dice_prepare dice_play dice_batch",
        Mode::Watch => "dice_prepare dice_watch",
    };
    let mut roots = code.collect_vec();
    roots.extend(chain([driver], made.iter().map(|file| file.text.as_str())));
    let needed = Index::of(mode).needed_by(roots);
    let needed = needed.into_iter().map(|(name, text)| File::of(name, text));
    for inner in made.iter().filter_map(|file| file.path.parent()).unique() {
        fs::create_dir_all(folder.join(inner))?;
    }
    chain(made, needed).try_for_each(|file| fs::write(folder.join(file.path), file.text))
}

/// A file of Octave code, named from the folder that it is installed in.
struct File {
    path: PathBuf,
    text: String,
}

impl File {
    fn of(function: &str, text: impl Into<String>) -> Self {
        Self {
            path: format!("{function}.m").into(),
            text: text.into(),
        }
    }

    fn with_body(function: &str, body: &str) -> Self {
        let text = format!("function varargout = {function}(varargin)\n{body}\nend\n");
        Self::of(function, text)
    }

    fn forwarding(function: &str, call: &str) -> Self {
        Self::with_body(function, &format!("[varargout{{1:nargout}}] = {call};"))
    }

    fn inside(self, folder: &str) -> Self {
        let path = Path::new(folder).join(self.path);
        Self { path, ..self }
    }
}

/// Neither code in a text nor Octave's packages are translated, yet they must draw from the same stream.
fn generators() -> impl Iterator<Item = File> {
    let matlabs = ["rand", "randi", "randn", "randperm", "rng"]
        .map(|name| File::forwarding(name, &format!("dice_m_{name}(varargin{{:}})")));
    let octaves = ["rande", "randg", "randp"]
        .map(|name| File::forwarding(name, &format!("dice_own_generator('{name}', varargin)")));
    chain(matlabs, octaves)
}

/// The statistics package needs options that Octave's own averages lack. `toolbox.m` puts these on the path.
fn averages_for_toolbox() -> [File; 4] {
    ["mean", "median", "std", "var"].map(|name| {
        let file = File::forwarding(name, &format!("dice_m_{name}(varargin{{:}})"));
        file.inside("for_toolbox")
    })
}

/// The clocks that a batch sets, and the printing that a trace follows. `batch.m` puts these on the path.
fn shadows_for_batch() -> [File; 4] {
    let printing = |name| {
        File::forwarding(name, &format!("dice_trace_print('{name}', varargin)")).inside("for_trace")
    };
    [
        File::forwarding("clock", "dice_batch_time()").inside("for_batch"),
        File::forwarding("now", "dice_batch_clock()").inside("for_batch"),
        printing("fprintf"),
        printing("fputs"),
    ]
}

/// Writes the file that Octave runs when `folder` joins its path. It may load a package, which takes long.
pub fn install_prelude(folder: &Path, calls: &BTreeSet<String>) -> io::Result<()> {
    let octaves = calls.iter().map(|name| original_name(name)).filter(|name| {
        let is_ours = name.starts_with("dice_") || is_defined(&format!("dice_m_{name}"));
        !is_ours && !does_nothing(name)
    });
    let names = octaves.map(|name| format!("'{name}'")).join(", ");
    fs::write(
        folder.join("PKG_ADD"),
        format!("dice_prepare({{{names}}});\n"),
    )
}

/// What a script calls the function that Octave knows as `translated`.
fn original_name(translated: &str) -> &str {
    let prefixes = ["dice_m_", "dice_o_"].into_iter();
    let mut stripped = prefixes.filter_map(|prefix| translated.strip_prefix(prefix));
    stripped.next().unwrap_or(translated)
}

/// Whom a script is run for. Each has stand-ins of its own for input, output and dice.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Mode {
    /// For a person.
    Play,
    /// For the judge, with marks that tell the journal which statement is running.
    Watch,
}
