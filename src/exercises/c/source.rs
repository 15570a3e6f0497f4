//! A C file as a student saved it.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::exercises::pattern;

/// A `.c` or `.h` file.
#[derive(Clone)]
pub struct Source {
    /// It is relative, and has no `..`.
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    /// Some Windows editors save UTF-16, which compilers cannot read.
    pub fn new(path: PathBuf, bytes: &[u8]) -> Self {
        let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
        Self { path, text: text.into_owned() }
    }

    /// Its words, strings and signs, without its comments or spacing. It need not compile.
    pub fn tokens(&self) -> Vec<&str> {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[a-z0-9_]+|\S"#)
        });
        let tokens = TOKEN.find_iter(&self.text).map(|token| token.as_str());
        tokens.filter(|token| !token.starts_with("//") && !token.starts_with("/*")).collect()
    }

    pub fn has_main(&self) -> bool {
        self.tokens().windows(2).any(|pair| pair == ["main", "("])
    }

    /// The headers that it names, as `game.h` in `#include "game.h"`.
    pub fn headers(&self) -> Vec<&Path> {
        let tokens = self.tokens();
        let includes = tokens.windows(3).filter(|three| three[..2] == ["#", "include"]);
        let paths = includes.map(|three| Path::new(three[2].trim_matches('"')));
        paths.filter(|path| has_extension(path, "h")).collect()
    }
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// What is wrong with a file that may hold a program, but is no `.c` file. It follows the name.
pub fn why_not_c(path: &Path) -> Option<&'static str> {
    let has_any = |extensions: &[&str]| extensions.iter().any(|it| has_extension(path, it));
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    if has_any(&["cpp", "cc", "cxx", "c++"]) {
        Some("is named as C++. The assignment is in C, so its name must end in .c")
    } else if name.ends_with(".c.txt") {
        Some("has had .txt added to its name, as Notepad does. Its name must end in .c")
    } else if has_any(&["zip", "tar", "gz", "tgz", "bz2", "xz", "7z", "rar"]) {
        Some("is an archive that must be unpacked first")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(text: &str) -> Source {
        Source::new("a.c".into(), text.as_bytes())
    }

    #[test]
    fn comments_and_spacing_are_no_tokens_but_count_inside_a_string() {
        let plain = source("int main(){puts(\"a // b\");}");
        let spaced = source("/* Ada's\n \"work */ int\r\nmain ( ) { // go\nputs( \"a // b\" ) ; }");
        assert_eq!(plain.tokens(), spaced.tokens());
        assert_ne!(plain.tokens(), source("int main(){puts(\"a //  b\");}").tokens());
        assert!(spaced.has_main());
        assert!(!source("/*\nint main() {}\n*/").has_main());
    }
}
