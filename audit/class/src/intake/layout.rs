//! The ways in which a download can hold a class.

use std::fmt::{self, Display};

use clap::ValueEnum;

use super::labels::Platform;

#[derive(Clone, Copy, Debug, Eq, PartialEq, ValueEnum)]
pub enum Layout {
    /// An assignment's download from Canvas
    Canvas,
    /// A quiz's uploaded files from Canvas
    CanvasQuiz,
    /// A download from Moodle, with a submission for each student
    Moodle,
    /// A download from Moodle, with a submission for each group
    MoodleGroups,
    /// A download from Blackboard
    Blackboard,
    /// A folder, zip or file for each student
    Folders,
    /// A folder or zip for each section, and in it one for each student
    Sections,
    /// All of it is one student's
    Single,
}

impl Layout {
    pub(super) fn platform(self) -> Option<Platform> {
        match self {
            Self::Canvas => Some(Platform::Canvas),
            Self::CanvasQuiz => Some(Platform::CanvasQuiz),
            Self::Moodle | Self::MoodleGroups => Some(Platform::Moodle),
            Self::Blackboard => Some(Platform::Blackboard),
            Self::Folders | Self::Sections | Self::Single => None,
        }
    }

    pub(super) fn site(self) -> Option<Site> {
        self.platform().map(|platform| match platform {
            Platform::Canvas | Platform::CanvasQuiz => Site::Canvas,
            Platform::Moodle => Site::Moodle,
            Platform::Blackboard => Site::Blackboard,
        })
    }
}

/// Where work comes from, and where marks go back to.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Site {
    Blackboard,
    Canvas,
    Moodle,
}

impl Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Blackboard => "Blackboard",
            Self::Canvas => "Canvas",
            Self::Moodle => "Moodle",
        })
    }
}

/// The layout's name for `--layout`.
impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.to_possible_value().ok_or(fmt::Error)?;
        f.write_str(value.get_name())
    }
}
