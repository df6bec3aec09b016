//! Finding every program at or under some paths, and whatever should have been one.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use audit_run::{Assignment, model::Subject, sys::file};
use itertools::Itertools;

use super::{
    claim::Claim,
    download::{self, Download, Node},
    item::{Item, Storage},
    names, platforms,
    problem::Problem,
    programs,
    student::Student,
    work::Work,
};

const MAX_DEPTH: usize = 40;

pub struct ProgramSearch<'a> {
    assignment: &'a dyn Assignment,
    /// Whether any platform's names have been undone already.
    is_restored: bool,
    /// Folders without a program that lie beside one, and so may be nobody's.
    pub passed_over: Vec<String>,
}

impl<'a> ProgramSearch<'a> {
    pub fn new(assignment: &'a dyn Assignment) -> Self {
        Self {
            assignment,
            is_restored: false,
            passed_over: vec![],
        }
    }

    /// The programs at or under `paths`. A file that another uses is part of that one, and the
    /// kit's files are no submissions.
    pub fn subjects(&mut self, paths: &[PathBuf]) -> Vec<Subject> {
        let language = self.assignment.language();
        let is_support = |path: &&PathBuf| path.is_file() && language.is_support(path);
        if paths.iter().all(|path| is_support(&path)) {
            let refuse = |path: &PathBuf| Subject::refused(path, Problem::Support);
            return paths.iter().map(refuse).collect();
        }
        let mut found = vec![];
        for path in paths.iter().filter(|path| !is_support(path)) {
            let subjects = match path.is_dir() {
                true => self.folder(path, 0),
                false => self
                    .packed(path)
                    .unwrap_or_else(|| vec![Subject::file(path.clone())]),
            };
            found.extend(self.or_barren(subjects, path));
        }
        let files = found.iter().filter_map(Subject::path);
        let sources = files.filter(|path| language.is_source(path) && path.is_file());
        let lesser = programs::lesser(&sources.collect_vec(), self.assignment);
        found.retain(|subject| subject.path().is_none_or(|path| !lesser.contains(path)));
        found
    }

    fn or_barren(&self, subjects: Vec<Subject>, folder: &Path) -> Vec<Subject> {
        if !subjects.is_empty() {
            return subjects;
        }
        let items = download::children(folder).unwrap_or_default();
        let names = items.iter().map(|item| &*item.name);
        let problem = Problem::barren(self.assignment.language(), names);
        vec![Subject::refused(folder, problem)]
    }

    /// `depth` stays 0 down to the folder that holds the students.
    fn folder(&mut self, folder: &Path, depth: usize) -> Vec<Subject> {
        let items = match download::children(folder) {
            Ok(items) if depth < MAX_DEPTH => items,
            Ok(_) => return vec![Subject::refused(folder, Problem::Buried(MAX_DEPTH))],
            Err(error) => return vec![Subject::refused(folder, Problem::from(error))],
        };
        let download = self.download(folder);
        let level = download.nodes(items.into_iter().map(Rc::new), 0, 0, 1);
        let (mut found, items) = self.students(&level, false, folder);
        let below = depth + usize::from(depth > 0 || items.len() > 1 || folder.is_symlink());
        let (mut fruitful, mut barren) = (0, vec![]);
        for item in &items {
            let Storage::Disk(path) = &item.storage else {
                continue;
            };
            let subjects = self.entry(path, depth, below);
            let is_part = names::is_project_part(&item.name);
            if path.is_dir() && subjects.is_empty() {
                barren.push((found.len(), path, is_part));
            }
            fruitful += usize::from(path.is_dir() && !subjects.is_empty() && !is_part);
            found.extend(subjects);
        }
        let language = self.assignment.language();
        let may_play = |one: &&Subject| one.path().is_none_or(|path| language.plays(path));
        let has_players = || found.iter().filter(may_play).nth(1).is_some();
        let is_class = fruitful > 1 || (depth == 0 && (fruitful > 0 || has_players()));
        for (place, path, is_part) in barren.into_iter().rev() {
            if is_class && !is_part {
                found.splice(place..place, self.or_barren(vec![], path));
            } else if depth == 0 && !found.is_empty() && (is_class || !is_part) {
                self.passed_over.push(path.display().to_string());
            }
        }
        found
    }

    /// Links among the students are the grader's. A student's own lead only to sources.
    fn entry(&mut self, path: &Path, depth: usize, below: usize) -> Vec<Subject> {
        let language = self.assignment.language();
        if path.is_symlink() {
            let is_followed = path.canonicalize().is_ok_and(|target| {
                let is_loop = file::is_inside(&target, file::folder_of(path));
                (depth == 0 && !is_loop)
                    || (target.is_file()
                        && (language.is_source(&target) || !language.is_source(path)))
            });
            if !is_followed {
                return vec![Subject::refused(path, Problem::Link)];
            }
        }
        match path.is_dir() {
            true => self.folder(path, below),
            false if language.is_source(path) && !language.is_support(path) => {
                vec![Subject::file(path.to_owned())]
            }
            false => self.packed(path).unwrap_or_default(),
        }
    }

    fn download<'p>(&self, path: &'p Path) -> Download<'p>
    where
        'a: 'p,
    {
        Download {
            path,
            language: self.assignment.language(),
            is_ours: &|_| false,
        }
    }

    /// The subjects of the students whom a platform named in `level`, and the other items.
    fn students<'n>(
        &mut self,
        level: &'n [Node<'n>],
        opens: bool,
        folder: &Path,
    ) -> (Vec<Subject>, Vec<Item>) {
        let level = level.iter().collect_vec();
        let items = |nodes: &[&Node]| nodes.iter().flat_map(|node| node.items()).collect();
        let claim = (!self.is_restored).then(|| Claim::best(&level, opens));
        let Some(claim) = claim.flatten() else {
            return (vec![], items(&level));
        };
        let (students, others) = (
            platforms::students(&claim, claim.layout()),
            items(&claim.others),
        );
        let of_student = |student: &Student| {
            let first = student.items.first().map(|item| item.origin.clone());
            let name = first.unwrap_or_else(|| {
                folder
                    .join(&student.enrolment.person.name)
                    .display()
                    .to_string()
            });
            self.unpacked(&student.items, &name)
        };
        (students.iter().flat_map(of_student).collect(), others)
    }

    /// `None` if `path` is no archive.
    fn packed(&mut self, path: &Path) -> Option<Vec<Subject>> {
        let name = path.file_name()?.to_string_lossy();
        if names::is_other_archive(&name) {
            return Some(vec![Subject::refused(path, Problem::OtherArchive)]);
        } else if !names::is_zip(&name) {
            return None;
        }
        let download = self.download(path);
        let level = download.top().unwrap_or_default();
        let (mut found, others) = self.students(&level, true, path);
        let origin = path.display().to_string();
        if found.is_empty() {
            found = self.unpacked(&[Item::on_disk(path)], &origin);
        } else if others.iter().any(|item| !names::is_paperwork(&item.name)) {
            found.extend(self.unpacked(&others, &origin));
        }
        Some(found)
    }

    /// The subjects among `items`, each named as it came. Without any, `name` is refused.
    fn unpacked(&mut self, items: &[Item], name: &str) -> Vec<Subject> {
        let work = match Work::unpack(items) {
            Ok(work) => work,
            Err(error) => return vec![Subject::refused(name.as_ref(), Problem::from(error))],
        };
        let (root, language) = (work.folder.path(), self.assignment.language());
        let origin = |inner: &str| {
            let file = work.files.iter().find(|file| file.name == inner);
            let below = |top: &Item| Some(top.origin.clone() + inner.strip_prefix(&top.name)?);
            let known = file.map(|file| file.origin.clone());
            let known = known.or_else(|| items.iter().find_map(below));
            known.unwrap_or_else(|| format!("{name}/{inner}").trim_end_matches('/').to_owned())
        };
        let mut search = Self::new(self.assignment);
        search.is_restored = true;
        let mut found = search.folder(root, 0);
        for subject in &mut found {
            let inner = Path::new(&subject.name).strip_prefix(root).unwrap_or(root);
            subject.name = origin(&inner.to_string_lossy());
            subject.unpacked = Some(Arc::clone(&work.folder));
        }
        for (inner, problem) in &work.problems {
            found.push(Subject::refused(origin(inner).as_ref(), problem));
        }
        if found.is_empty() {
            let problem = Problem::barren(language, work.names());
            found.push(Subject::refused(name.as_ref(), problem));
        }
        found
    }
}
