//! Reading a folder or a `.zip` of submissions into memory.
//!
//! Nothing is unpacked under the names that it came with, so a `.zip` cannot write anywhere.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::exercises::c::{has_extension, why_not_c};

/// Only source files and students' own `.zip` files are unpacked, and only the sources are kept.
const MAX_UNPACKED_BYTES: u64 = 2000 << 20;
const MAX_KEPT_BYTES: u64 = 200 << 20;
const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// A student's own `.zip` may hold a whole Visual Studio project.
const MAX_INNER_ZIP_BYTES: u64 = 100 << 20;
const MAX_FILES: usize = 100_000;

pub struct Entry {
    /// It has only plain names. A student's own `.zip` counts as a folder.
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    /// The bytes of a `.c` or `.h` file.
    Source(Vec<u8>),
    /// Why a file that might hold the program could not be read.
    Unreadable(String),
    /// What is wrong with a file that might hold the program, but is no `.c` file.
    NotC(&'static str),
    Other,
}

#[derive(Default)]
struct Archive {
    entries: Vec<Entry>,
    unpacked_bytes: u64,
    kept_bytes: u64,
}

/// Every file in a folder or a `.zip`, but for hidden ones and those in the folder `leave_out`.
pub fn read(path: &Path, leave_out: Option<&Path>) -> anyhow::Result<Vec<Entry>> {
    let mut archive = Archive::default();
    if path.is_dir() {
        archive.add_folder(path, leave_out)?;
    } else {
        let file = File::open(path)?;
        let zip = ZipArchive::new(file).context("it is neither a folder nor a whole .zip file")?;
        archive.add_zip(zip, None)?;
    }
    archive.entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(archive.entries)
}

impl Archive {
    fn add_folder(&mut self, folder: &Path, leave_out: Option<&Path>) -> anyhow::Result<()> {
        let folder = folder.canonicalize()?;
        let leave_out = leave_out.and_then(|path| path.canonicalize().ok());
        let walk = WalkDir::new(&folder).min_depth(1).into_iter();
        for found in walk.filter_entry(|found| Some(found.path()) != leave_out.as_deref()) {
            let found = found?;
            let path = found.path().strip_prefix(&folder)?.to_owned();
            if found.path_is_symlink() {
                // Unpacking can make a link to one of the teacher's files, or to a classmate's.
                let refusal = io::Error::other("it is a link to another file");
                self.add(path, Err::<File, _>(refusal), true)?;
            } else if found.file_type().is_file() {
                // Opening a pipe or a device could wait for ever.
                self.add(path, File::open(found.path()), true)?;
            }
        }
        Ok(())
    }

    /// `inside` is where a student's own `.zip` stands.
    fn add_zip(
        &mut self,
        mut zip: ZipArchive<impl Read + Seek>,
        inside: Option<&Path>,
    ) -> anyhow::Result<()> {
        for index in 0..zip.len() {
            let Some(Ok(name)) = zip.name_for_index(index) else { continue };
            // Some Windows programs write backslashes.
            let name = name.replace('\\', "/");
            if name.ends_with('/') {
                continue;
            }
            let mut path = inside.map(Path::to_owned).unwrap_or_default();
            let parts = Path::new(&name).components();
            path.extend(parts.filter(|part| matches!(part, Component::Normal(_))));
            self.add(path, zip.by_index(index).map_err(Into::into), inside.is_none())?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        path: PathBuf,
        file: io::Result<impl Read>,
        may_be_a_zip: bool,
    ) -> anyhow::Result<()> {
        ensure!(self.entries.len() < MAX_FILES, "it has more than {MAX_FILES} files");
        // CMake keeps test programs of its own in a student's project.
        let is_hidden =
            |name: &str| name.starts_with('.') || matches!(name, "__MACOSX" | "CMakeFiles");
        if path.iter().any(|name| is_hidden(&name.to_string_lossy())) {
            return Ok(());
        }
        let content = if has_extension(&path, "c") || has_extension(&path, "h") {
            match self.read_at_most(file, MAX_SOURCE_BYTES) {
                Ok(bytes) => Content::Source(bytes),
                Err(why) => Content::Unreadable(why),
            }
        } else if may_be_a_zip && has_extension(&path, "zip") {
            let bytes = self.read_at_most(file, MAX_INNER_ZIP_BYTES);
            match bytes.and_then(open_zip) {
                Ok(zip) => {
                    self.add_zip(zip, Some(&path))?;
                    Content::Other
                }
                Err(why) => Content::Unreadable(why),
            }
        } else {
            why_not_c(&path).map_or(Content::Other, Content::NotC)
        };
        if let Content::Source(bytes) = &content {
            self.kept_bytes += bytes.len() as u64;
        }
        ensure!(
            self.kept_bytes <= MAX_KEPT_BYTES && self.unpacked_bytes <= MAX_UNPACKED_BYTES,
            "it is too large: the limit is {} MB of source files, and {} MB with students' own \
             .zip files",
            MAX_KEPT_BYTES >> 20,
            MAX_UNPACKED_BYTES >> 20
        );
        self.entries.push(Entry { path, content });
        Ok(())
    }

    /// A `.zip` can lie about sizes, so this counts what comes out.
    fn read_at_most(&mut self, file: io::Result<impl Read>, limit: u64) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        let read = file.and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        self.unpacked_bytes += bytes.len() as u64;
        match read {
            Ok(length) if length as u64 <= limit => Ok(bytes),
            Ok(_) => Err(format!("it is larger than {} MB", limit >> 20)),
            Err(error) => Err(error.to_string()),
        }
    }
}

fn open_zip(bytes: Vec<u8>) -> Result<ZipArchive<Cursor<Vec<u8>>>, String> {
    ZipArchive::new(Cursor::new(bytes)).map_err(|error| error.to_string())
}
