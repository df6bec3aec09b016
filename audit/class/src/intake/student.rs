//! One student, and what they handed in.

use std::{
    fmt::{self, Display},
    path::PathBuf,
};

use itertools::Itertools;

use super::{item::Item, layout::Site};

#[derive(Clone, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Person {
    pub name: String,
    pub id: String,
}

impl Person {
    /// What the id of a whole group starts with, so that it is never taken for a student's.
    pub const GROUP: &str = "group ";

    /// People are listed by this.
    pub fn order(&self) -> (String, Self) {
        (self.name.to_lowercase(), self.clone())
    }
}

impl Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&self.name, &self.id].into_iter().dedup();
        write!(f, "{}", parts.filter(|part| !part.is_empty()).format(" "))
    }
}

/// What a download says of a student.
#[derive(Clone, Default)]
pub struct Enrolment {
    pub person: Person,
    /// The platform that gave the id.
    pub site: Option<Site>,
    /// `None` where the platform does not say.
    pub is_late: Option<bool>,
    /// The last attempt and the last upload, which only grow.
    pub handed_in: Option<(String, u64)>,
    /// What a file's name must start with, for Canvas to hand it to this student.
    pub address: Option<String>,
}

impl Enrolment {
    pub fn of(person: Person) -> Self {
        Self {
            person,
            ..Self::default()
        }
    }
}

#[derive(Default)]
pub struct Student {
    pub enrolment: Enrolment,
    /// Whether the download leaves no doubt that all of the work is one student's.
    pub(super) is_vouched_for: bool,
    pub(super) items: Vec<Item>,
}

impl Student {
    /// The one student whose work is all of `paths`. A folder's own name is no part of the work.
    pub fn of(paths: &[PathBuf]) -> Self {
        let item = |path: &PathBuf| match path.is_dir() {
            true => Item::on_disk(path).renamed("/"),
            false => Item::on_disk(path),
        };
        Self {
            items: paths.iter().map(item).collect(),
            ..Self::default()
        }
    }

    pub(super) fn by_hand(name: String, items: Vec<Item>) -> Self {
        let id = String::new();
        Self {
            enrolment: Enrolment::of(Person { name, id }),
            items,
            ..Self::default()
        }
    }
}
