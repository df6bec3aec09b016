//! The zip of pages that Canvas or Moodle hands back to the students.

use std::io::{self, Seek, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::sites::Seat;
use crate::{
    intake::{Enrolment, Person, Site},
    pages,
    store::{Marked, Scheme},
};

/// Canvas shows the page under the name of the student's own file.
const FOR_CANVAS: &str = "<!-- This is a web page. If you are reading this, save it under a name that ends in .html, and open that. -->\n";

/// What the page must be called to reach `student`, who has these `seats`. `None` if it cannot.
pub fn name(site: Site, student: &Enrolment, seats: &[&Seat]) -> Option<String> {
    let Person { name, id } = &student.person;
    match site {
        Site::Blackboard => None,
        Site::Canvas => Some(format!("{}feedback.html", student.address.as_ref()?)),
        Site::Moodle => {
            let number = match id.trim_start_matches(Person::GROUP) {
                "" if student.site.is_none() => &seats.first().filter(|_| seats.len() == 1)?.id,
                number => Some(number).filter(|number| !number.is_empty())?,
            };
            // The name is not read, but a `_` in it would hide the number.
            let name = name.replace(|c: char| !c.is_alphanumeric(), " ");
            Some(format!(
                "{}_{number}_assignsubmission_file_/feedback.html",
                name.trim()
            ))
        }
    }
}

pub fn add(
    zip: &mut ZipWriter<impl Write + Seek>,
    site: Site,
    name: &str,
    scheme: &Scheme,
    marked: &Marked,
) -> io::Result<()> {
    zip.start_file(name, SimpleFileOptions::default())?;
    let mut page = Vec::from(if site == Site::Canvas { FOR_CANVAS } else { "" });
    pages::feedback::write(&mut page, scheme, marked)?;
    zip.write_all(&page)
}
