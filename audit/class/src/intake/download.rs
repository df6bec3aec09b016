//! Presents a download as a tree of files, folders and zips, in which students can be looked for. A
//! folder or zip (a "container") is opened only when its contents are asked for.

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

/// The most entries that are read from one zip.
const MAX_ENTRIES: usize = 200_000;
/// No student is looked for below this many folders and zips.
const MAX_DEPTH: usize = 6;
/// More folders than this, side by side, are students and not sections.
const MAX_SECTIONS: usize = 64;
/// The total size allowed for the nested zips on one level. Each gets an equal share.
const MAX_INNER_BYTES: u64 = 4 << 30;

/// A folder, zip or single program that the grader gave.
pub struct Download<'a> {
    pub path: &'a Path,
    pub language: &'a dyn Language,
    /// Whether a path on disk is the grader's own, such as the output folder, and so is left out.
    pub is_excluded: &'a dyn Fn(&Path) -> bool,
}

/// A file, a folder or a zip.
pub struct Node<'a> {
    /// The last part of the node's path. A folder's name ends in `/`.
    pub name: String,
    /// The node's own item, or for a folder in a zip, every entry below that folder.
    items: Vec<Rc<Item>>,
    position: TreePosition,
    inside: OnceCell<Vec<Node<'a>>>,
    download: &'a Download<'a>,
}

/// Where a node lies in the tree. This limits how much of a large download is opened.
#[derive(Clone, Copy)]
struct TreePosition {
    /// The byte offset of the node's name within its items' names.
    name_start: usize,
    depth: usize,
    /// An estimate of how many containers the whole download has on the level above.
    breadth_above: usize,
    /// The same estimate for this level.
    breadth: usize,
}

/// What `folder` holds, sorted by name, without hidden and system files.
pub fn children(folder: &Path) -> io::Result<Vec<Item>> {
    let entries: Vec<_> = folder.read_dir()?.try_collect()?;
    let items = entries.iter().sorted_by_key(|entry| entry.file_name());
    let items = items.map(|entry| Item::on_disk(&entry.path()));
    let is_wanted = |item: &Item| !names::is_junk(item.name.trim_end_matches('/'));
    Ok(items.filter(is_wanted).collect())
}

impl<'a> Download<'a> {
    /// The top level of the download. For a single program, that is the program itself.
    pub fn top(&'a self) -> Result<Vec<Node<'a>>, ArchiveError> {
        let path = self.path;
        let item = Item::on_disk(path);
        let is_program =
            self.language.is_source(path) || self.language.corrected_name(&item.name).is_some();
        let items = if path.metadata().map_err(ArchiveError::Unreadable)?.is_dir() {
            children(path).map_err(ArchiveError::Unreadable)?
        } else if is_program {
            vec![item]
        } else {
            Item::in_archive(archive::open(path)?, &item.origin, MAX_ENTRIES)?
        };
        Ok(self.nodes(items.into_iter().map(Rc::new), 0, 0, 1))
    }

    /// Groups `items` into one level of nodes, by the path component that begins at `name_start`.
    pub fn nodes(
        &'a self,
        items: impl Iterator<Item = Rc<Item>>,
        name_start: usize,
        depth: usize,
        breadth_above: usize,
    ) -> Vec<Node<'a>> {
        let mut groups: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for item in items {
            let is_excluded =
                matches!(&item.storage, Storage::Disk(path) if (self.is_excluded)(path));
            let rest = &item.name[name_start..];
            // An entry such as `/x` or `../x` is in nobody's folder. It becomes a node of its own,
            // so that it is reported when it is refused.
            let name = match rest.split_inclusive('/').next() {
                Some("/" | "../") => rest,
                Some(name) if !is_excluded => name,
                _ => continue,
            };
            groups.entry(name.to_owned()).or_default().push(item);
        }

        let containers = groups.keys().filter(|name| is_container(name)).count();
        let position = TreePosition {
            name_start,
            depth,
            breadth_above,
            breadth: breadth_above.saturating_mul(containers.max(1)),
        };
        let node = |(name, items)| Node {
            name,
            items,
            position,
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

    /// Whether the name's only `/` is at its end, which is not so for an entry such as `../x/`.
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

    /// Whether this is a source file, holds one, or is a container that will not be opened to see.
    pub fn has_source(&self) -> bool {
        self.is_source()
            || (self.is_container() && !self.can_open())
            || self.inside().iter().any(Self::has_source)
    }

    /// The node's items, with the folders above the node removed from their names.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let own = |item: &Rc<Item>| item.renamed(&item.name[self.position.name_start..]);
        self.items.iter().map(own)
    }

    /// Whether this is a container within the limits of depth and breadth. Zips cost more to open
    /// than folders, so they are cut off one level sooner.
    fn can_open(&self) -> bool {
        let breadth = if self.is_folder() {
            self.position.breadth_above
        } else {
            self.position.breadth
        };
        self.is_container() && self.position.depth < MAX_DEPTH && breadth <= MAX_SECTIONS
    }

    /// The node's children. There are none for a file, or for a container that is unreadable or
    /// beyond the limits.
    pub fn inside(&self) -> &[Self] {
        let open = || self.can_open().then(|| self.open()).flatten();
        self.inside.get_or_init(|| open().unwrap_or_default())
    }

    fn open(&self) -> Option<Vec<Self>> {
        let (download, item) = (self.download, self.items.last()?);
        let (depth, breadth) = (self.position.depth + 1, self.position.breadth);
        let unzipped = |archive| Item::in_archive(archive, &item.origin, MAX_ENTRIES).ok();
        let items = match (&item.storage, self.is_folder()) {
            (Storage::Zipped(_), true) => {
                let name_start = self.position.name_start + self.name.len();
                return Some(download.nodes(
                    self.items.iter().cloned(),
                    name_start,
                    depth,
                    breadth,
                ));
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

        // A student may have made a link on disk, so it is not followed out of the download.
        let block_outside_link = |mut item: Item| {
            let leads_out =
                |path: &Path| path.is_symlink() && !file::is_inside(download.path, path);
            if matches!(&item.storage, Storage::Disk(path) if leads_out(path)) {
                item.storage = Storage::OutsideLink;
            }
            Rc::new(item)
        };
        Some(download.nodes(items.into_iter().map(block_outside_link), 0, depth, breadth))
    }
}
