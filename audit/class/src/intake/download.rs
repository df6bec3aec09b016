//! A download as a tree, whose folders and zips are opened only when they are looked into.

use std::{cell::OnceCell, collections::BTreeMap, io, path::Path, rc::Rc};

use audit_run::{
    Language,
    sys::{
        archive::{self, ArchiveError},
        file,
    },
};
use itertools::Itertools;

use super::{
    item::{Item, Storage},
    names,
};

const MAX_ENTRIES: usize = 200_000;
/// No student is looked for below this many folders and zips.
const MAX_DEPTH: usize = 6;
/// More folders than this, side by side, are students and not sections.
const MAX_SECTIONS: usize = 64;
/// What the zips inside a zip may take together, on each level.
const MAX_INNER_BYTES: u64 = 4 << 30;

pub struct Download<'a> {
    pub path: &'a Path,
    pub language: &'a dyn Language,
    /// Whether something on disk is the grader's, and so is left out.
    pub is_ours: &'a dyn Fn(&Path) -> bool,
}

/// A file, a folder or a zip.
pub struct Node<'a> {
    /// A folder's ends in `/`.
    pub name: String,
    /// What the node stands for. In a zip, that is every entry below it.
    items: Vec<Rc<Item>>,
    place: Place,
    inside: OnceCell<Vec<Node<'a>>>,
    download: &'a Download<'a>,
}

#[derive(Clone, Copy)]
struct Place {
    /// Where the node's name starts in its items' names.
    start: usize,
    depth: usize,
    /// About how many folders and zips the whole download has on the level above, and on this one.
    breadths: [usize; 2],
}

/// What `folder` holds, without its litter.
pub fn children(folder: &Path) -> io::Result<Vec<Item>> {
    let entries: Vec<_> = folder.read_dir()?.try_collect()?;
    let items = entries.iter().sorted_by_key(|entry| entry.file_name());
    let items = items.map(|entry| Item::on_disk(&entry.path()));
    let is_wanted = |item: &Item| !names::is_litter(item.name.trim_end_matches('/'));
    Ok(items.filter(is_wanted).collect())
}

impl<'a> Download<'a> {
    /// What the download holds. A program that is given alone is all of it.
    pub fn top(&'a self) -> Result<Vec<Node<'a>>, ArchiveError> {
        let (path, item) = (self.path, Item::on_disk(self.path));
        let is_program =
            self.language.is_source(path) || self.language.corrected_name(&item.name).is_some();
        let items = match path.metadata().map_err(ArchiveError::Unreadable)?.is_dir() {
            true => children(path).map_err(ArchiveError::Unreadable)?,
            false if is_program => vec![item],
            false => Item::in_archive(archive::open(path)?, &item.origin, MAX_ENTRIES)?,
        };
        Ok(self.nodes(items.into_iter().map(Rc::new), 0, 0, 1))
    }

    /// `items`, gathered by the part of their names that begins at `start`.
    pub fn nodes(
        &'a self,
        items: impl Iterator<Item = Rc<Item>>,
        start: usize,
        depth: usize,
        breadth: usize,
    ) -> Vec<Node<'a>> {
        let mut groups: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for item in items {
            let is_ours = matches!(&item.storage, Storage::Disk(path) if (self.is_ours)(path));
            let rest = &item.name[start..];
            // An entry that starts at the root, or above it, is in nobody's folder. It gets a row to be refused in.
            let name = match rest.split_inclusive('/').next() {
                Some("/" | "../") => rest,
                Some(name) if !is_ours => name,
                _ => continue,
            };
            groups.entry(name.to_owned()).or_default().push(item);
        }
        let containers = groups.keys().filter(|name| is_container(name)).count();
        let breadths = [breadth, breadth.saturating_mul(containers.max(1))];
        let node = |(name, items)| Node {
            name,
            items,
            place: Place {
                start,
                depth,
                breadths,
            },
            inside: OnceCell::new(),
            download: self,
        };
        groups.into_iter().map(node).collect()
    }
}

fn is_container(name: &str) -> bool {
    name.ends_with('/') || names::is_zip(name)
}

impl<'a> Node<'a> {
    pub fn is_container(&self) -> bool {
        is_container(&self.name)
    }

    pub fn is_folder(&self) -> bool {
        self.name
            .find('/')
            .is_some_and(|at| at + 1 == self.name.len())
    }

    pub fn is_zipped(&self) -> bool {
        matches!(self.items[0].storage, Storage::Zipped(_))
    }

    pub fn is_source(&self) -> bool {
        self.download.language.is_source(&self.name) && !self.is_container()
    }

    /// Whether this is a source, or may hold one.
    pub fn has_source(&self) -> bool {
        self.is_source()
            || (self.is_container() && !self.can_open())
            || self.inside().iter().any(Self::has_source)
    }

    /// What the node stands for, named from the node's own name on.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let own = |item: &Rc<Item>| item.renamed(&item.name[self.place.start..]);
        self.items.iter().map(own)
    }

    fn can_open(&self) -> bool {
        let [above, here] = self.place.breadths;
        let breadth = if self.is_folder() { above } else { here };
        self.is_container() && self.place.depth < MAX_DEPTH && breadth <= MAX_SECTIONS
    }

    /// Nothing, for a file, for what cannot be read, and for what cannot be a section.
    pub fn inside(&self) -> &[Self] {
        let open = || self.can_open().then(|| self.open()).flatten();
        self.inside.get_or_init(|| open().unwrap_or_default())
    }

    fn open(&self) -> Option<Vec<Self>> {
        let (download, item) = (self.download, self.items.last()?);
        let (depth, breadth) = (self.place.depth + 1, self.place.breadths[1]);
        let unzipped = |archive| Item::in_archive(archive, &item.origin, MAX_ENTRIES).ok();
        let items = match (&item.storage, self.is_folder()) {
            (Storage::Zipped(_), true) => {
                let start = self.place.start + self.name.len();
                return Some(download.nodes(self.items.iter().cloned(), start, depth, breadth));
            }
            (Storage::Zipped(entry), false) if entry.size() <= MAX_INNER_BYTES / breadth as u64 => {
                let mut archive = tempfile::tempfile().ok()?;
                entry.copy(&mut archive).ok()?;
                unzipped(archive)?
            }
            (Storage::Disk(path), true) => children(path).ok()?,
            (Storage::Disk(path), false) => unzipped(archive::open(path).ok()?)?,
            _ => return None,
        };
        let fenced = |mut item: Item| {
            let leads_out =
                |path: &Path| path.is_symlink() && !file::is_inside(download.path, path);
            if matches!(&item.storage, Storage::Disk(path) if leads_out(path)) {
                item.storage = Storage::WayOut;
            }
            Rc::new(item)
        };
        Some(download.nodes(items.into_iter().map(fenced), 0, depth, breadth))
    }
}
