//! Helpers for editing `out/marks.csv` as a grader would, and for reading the files of `grade`.

use std::{collections::BTreeMap, fs, path::PathBuf};

use itertools::Itertools;

use crate::harness::Folder;

pub struct Sheet(pub Vec<Vec<String>>);

impl Sheet {
    pub fn open(folder: &Folder) -> Self {
        let mut reader = csv::ReaderBuilder::new();
        let table = reader
            .has_headers(false)
            .from_path(folder.path().join("out/marks.csv"));
        Self(
            table
                .expect("marks.csv")
                .into_deserialize()
                .try_collect()
                .expect("a table"),
        )
    }

    /// Sets the student's cell under `heading`, and adds that column if it is missing.
    pub fn set(mut self, student: &str, heading: &str, cell: &str) -> Self {
        if !self.0[0].iter().any(|one| one == heading) {
            self.0.iter_mut().for_each(|row| row.push(String::new()));
            *self.0[0].last_mut().expect("the new column") = heading.into();
        }
        let column = self.0[0].iter().position(|one| one == heading);
        let row = self.0.iter_mut().find(|row| row[0] == student);
        row.expect("the student")[column.expect("the column")] = cell.into();
        self
    }

    pub fn text(&self, separator: u8) -> String {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator)
            .from_writer(vec![]);
        for row in &self.0 {
            writer.write_record(row).expect("room in memory");
        }
        String::from_utf8(writer.into_inner().expect("room in memory")).expect("text")
    }

    pub fn save(self, folder: &Folder) -> Self {
        save(folder, self.text(b','));
        self
    }
}

pub fn save(folder: &Folder, bytes: impl AsRef<[u8]>) {
    fs::write(folder.path().join("out/marks.csv"), bytes).expect("a writable folder");
}

pub fn page(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(format!("out/feedback/{name}.html"))).expect("a page")
}

/// Reads every file under `out`, except those in the `.unfinished` folder of an interrupted run.
pub fn contents(folder: &Folder) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![folder.path().join("out")]);
    while let Some(path) = pending.pop() {
        match path.read_dir() {
            Ok(_) if path.ends_with(".unfinished") => {}
            Ok(entries) => pending.extend(entries.flatten().map(|entry| entry.path())),
            Err(_) => drop(found.insert(path.clone(), fs::read(path).expect("a file"))),
        }
    }
    found
}
