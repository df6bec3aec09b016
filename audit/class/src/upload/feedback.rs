//! Builds the zip of feedback pages that Canvas or Moodle hands back to the students.

use std::io::{self, Seek, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::platforms::StudentRow;
use crate::{
    intake::{Enrolment, Person, Platform},
    pages,
    store::{MarkedStudent, MarkingScheme},
};

/// A first line for each page, because Canvas shows it under the name of the student's own file.
const FOR_CANVAS: &str = "<!-- This is a web page. If you are reading this, save it under a name that ends in .html, and open that. -->\n";

/// The name in the zip that makes the platform deliver a page to `student`, or `None` if no name
/// will. `rows` are the student's rows in the gradebook.
pub(super) fn name_in_zip(
    platform: Platform,
    student: &Enrolment,
    rows: &[&StudentRow],
) -> Option<String> {
    let Person { name, id } = &student.person;
    match platform {
        Platform::Blackboard => None,
        Platform::Canvas => Some(format!(
            "{}feedback.html",
            student.feedback_prefix.as_ref()?
        )),
        Platform::Moodle => {
            let number = match (id.trim_start_matches(Person::GROUP_PREFIX), rows) {
                // For work that came without an id, the worksheet has the participant's number.
                ("", [only]) if student.platform.is_none() => &only.id,
                ("", _) => return None,
                (number, _) => number,
            };
            // Moodle ignores the name, but a `_` in it would hide the number.
            let name = name.replace(|c: char| !c.is_alphanumeric(), " ");
            Some(format!(
                "{}_{number}_assignsubmission_file_/feedback.html",
                name.trim()
            ))
        }
    }
}

/// Adds one student's page to `zip`, under `name`.
pub fn add(
    zip: &mut ZipWriter<impl Write + Seek>,
    platform: Platform,
    name: &str,
    scheme: &MarkingScheme,
    marked: &MarkedStudent,
) -> io::Result<()> {
    zip.start_file(name, SimpleFileOptions::default())?;
    let mut page = Vec::from(if platform == Platform::Canvas {
        FOR_CANVAS
    } else {
        ""
    });
    pages::feedback::write(&mut page, scheme, marked)?;
    zip.write_all(&page)
}
