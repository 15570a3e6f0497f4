//! Paths as teachers write them, and folders that are bad places for a database.

use std::path::{Path, PathBuf};

/// The starts of the names of folders that another program keeps in step with a server.
const SYNCED: [&str; 9] = [
    "onedrive",
    "dropbox",
    "google drive",
    "my drive",
    "icloud",
    "mobile documents",
    "cloudstorage",
    "nextcloud",
    "owncloud",
];

/// Replaces a leading `~` with the user's own folder, which a file or Windows' shell does not.
pub fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// What can happen to a database in this place, if it is a bad one. Both paths are absolute.
pub fn risk(database: &Path, temporary: &Path) -> Option<&'static str> {
    let folders = database.parent()?.iter().map(|name| name.to_string_lossy().to_lowercase());
    let folders: Vec<String> = folders.collect();
    if database.starts_with(temporary) || folders.iter().any(|name| name == "tmp" || name == "temp")
    {
        Some("a temporary folder, where it can be deleted without warning")
    } else if folders.iter().any(|name| SYNCED.iter().any(|start| name.starts_with(start))) {
        Some("a synced folder, such as OneDrive, where it can be damaged")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_leading_tilde_is_the_home_folder() {
        let home = std::env::home_dir().unwrap();
        assert_eq!(expand_home(Path::new("~/year9.db")), home.join("year9.db"));
        for path in ["~year9.db", "old/~/year9.db"] {
            assert_eq!(expand_home(Path::new(path)), Path::new(path));
        }
    }

    #[test]
    fn temporary_and_synced_folders_are_recognised() {
        for (path, expected) in [
            ("/var/folders/x/T/year9.db", Some("temporary")),
            ("/Users/ann/AppData/Local/Temp/Temp1_hurklehall.zip/year9.db", Some("temporary")),
            ("/Users/ann/OneDrive - Hill School/Documents/year9.db", Some("synced")),
            ("/Users/ann/Library/Mobile Documents/year9.db", Some("synced")),
            ("/home/ann/templates/dropbox.db", None),
        ] {
            let risk = risk(Path::new(path), Path::new("/var/folders/x/T"));
            assert_eq!(risk.and_then(|risk| risk.split(' ').nth(1)), expected, "{path}");
        }
    }
}
