//! Reading and writing the files that a teacher names.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use crate::config::Config;
use crate::{gradebook, store};

/// Reads a class list or a gradebook. Of one that is too large, it reads just enough to show that.
pub fn read_class_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(gradebook::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

pub fn is_workbook_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx"))
}

/// The one rule for `--output`. It may replace the gradebook given to `--into`, or a table whose
/// headers show that this command wrote it. Anything else needs `--force`, and a database is safe
/// even from that.
pub fn ensure_may_write(
    output: &Path,
    into: Option<&Path>,
    force: bool,
    are_own_headers: impl Fn(&[String]) -> bool,
) -> anyhow::Result<()> {
    let name = output.display();
    ensure!(!store::is_database(output), "{name} is a database. Give --output another name.");
    ensure!(!output.is_dir(), "{name} is a folder. Give --output a file's name.");
    let has_folder = std::path::absolute(output)?.parent().is_some_and(Path::is_dir);
    ensure!(has_folder, "cannot write {name}: its folder does not exist");

    let has_content = fs::metadata(output).is_ok_and(|old| old.is_file() && old.len() > 0);
    if force || !has_content || into.is_some_and(|into| is_same_file(into, output)) {
        return Ok(());
    }
    let old = File::open(output).with_context(|| format!("cannot read {name}"))?;
    let why = if into.is_some() {
        "is not the gradebook that is being filled, so it is kept."
    } else {
        "is not a table as this command wrote it, so it is kept.\n\
         To fill one of its columns, give it to --into, with --column."
    };
    ensure!(
        gradebook::headers_as_written(old).is_some_and(|headers| are_own_headers(&headers)),
        "{name} exists, and {why}\n\
         To replace it, add --force. Otherwise give --output another name."
    );
    Ok(())
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

/// Refuses an `--output` whose ending does not suit a filled copy of this gradebook.
pub fn ensure_same_format(
    gradebook: &Path,
    is_workbook: bool,
    output: &Path,
) -> anyhow::Result<()> {
    ensure!(
        is_workbook == is_workbook_name(output),
        "the copy has the same format as {}, so give --output the same ending.",
        gradebook.display()
    );
    Ok(())
}

/// Writes a file whole, or leaves what was there untouched.
pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace_with(path, |file| file.write_all(bytes).with_context(|| cannot_write(path)))
}

/// As [`replace`], for a file that `write` makes in pieces.
pub fn replace_with<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let failed = || cannot_write(path);
    let old = fs::metadata(path).ok();
    // A pipe or a device cannot be replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::create(path).with_context(failed)?);
    }
    let full =
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).with_context(failed)?;
    let file = tempfile::Builder::new()
        .make_in(full.parent().unwrap_or(&full), |path| File::create_new(path))
        .with_context(failed)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions()).with_context(failed)?;
    }
    let written = write(&mut SyncedInSlices { file: file.as_file(), unsynced: 0 })?;
    file.as_file().sync_all().with_context(failed)?;
    file.persist(&full).map_err(io::Error::from).with_context(failed)?;
    Ok(written)
}

/// A server's commit waits behind whatever else is being forced to its disk. So a large file goes
/// there a slice at a time.
struct SyncedInSlices<'a> {
    file: &'a File,
    unsynced: usize,
}

impl Write for SyncedInSlices<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced >= store::SLICE_BYTES {
            self.file.sync_data()?;
            self.unsynced = 0;
        }
        let written = self.file.write(bytes)?;
        self.unsynced += written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}. If it is open in a spreadsheet, close it", path.display())
}

/// How to run a subcommand on this database, from this folder.
pub fn command_for(database: &Path, subcommand: &str) -> String {
    let path = database.display().to_string();
    if database == Config::default().database {
        format!("hurklehall {subcommand}")
    } else if path.contains(' ') {
        format!("hurklehall --db \"{path}\" {subcommand}")
    } else {
        format!("hurklehall --db {path} {subcommand}")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_suggested_command_names_any_database_but_the_default() {
        let key = |database: &str| super::command_for(database.as_ref(), "key");
        assert_eq!(key("hurklehall.db"), "hurklehall key");
        assert_eq!(key("year9.db"), "hurklehall --db year9.db key");
        assert_eq!(key("year 9.db"), "hurklehall --db \"year 9.db\" key");
    }
}
