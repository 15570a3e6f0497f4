//! Compiling a student's C program in a temporary folder.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, ensure};
use regex::Regex;
use tempfile::TempDir;

use super::executable::Executable;
use super::rewrite::{Input, Site, rewrite};
use super::source::{Source, has_extension};
use super::syntax::{Code, Unit};
use super::toolchain::Toolchain;
use crate::exercises::launch::{Access, Job, Limits, Run, Stop, Terms};
use crate::exercises::{excerpt, pattern};

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    clock: Duration::from_secs(120),
    megabytes: Some(2048),
    file_megabytes: 50,
};
const MAX_MESSAGE_LINES: usize = 40;

const SUPPORT: &str = concat!(
    include_str!("support/run.c"),
    include_str!("support/memory.c"),
    include_str!("support/chance.c"),
);
const DIALOGUE_SUPPORT: &str = include_str!("support/dialogue.c");

/// A word in the compiler's errors, and what to do about it.
const ADVICE: [(&str, &str); 3] = [
    ("scanf_s", "Only Visual Studio has scanf_s. Use scanf, with no size arguments."),
    ("conio.h", "Only Windows has conio.h. Take out its #include, and use getchar for getch."),
    ("windows.h", "Only Windows has windows.h. Take out its #include, and any use of it."),
];

pub struct Compiler {
    toolchain: Rc<Toolchain>,
    input: Input,
    /// Whether it and its programs are confined. Only the probe sets it.
    pub(super) is_confined: bool,
}

/// A program that is ready to be judged.
pub struct Build {
    pub executable: Executable,
    pub code: Code,
    pub sites: Vec<Site>,
}

pub enum Compilation {
    Built(Build),
    /// It compiles, but we cannot parse it, for this reason.
    Unparsed(Executable, String),
    Failed,
}

impl Compiler {
    /// It starts unconfined.
    pub async fn find(input: Input) -> anyhow::Result<Self> {
        let dialogue = if input == Input::Asked { DIALOGUE_SUPPORT } else { "" };
        let toolchain = Toolchain::find(&[SUPPORT, dialogue].concat()).await?;
        Ok(Self { toolchain: toolchain.into(), input, is_confined: false })
    }

    /// Compiles a program of our own.
    pub(super) async fn compile_as_written(&self, source: &Source) -> anyhow::Result<Executable> {
        let mut workshop = Workshop::new(self)?;
        workshop.add(source)?;
        let run = workshop.link(None, &workshop.c_files).await?;
        ensure!(run.stop.is_success(), "{}", errors(&run).join("\n"));
        Ok(workshop.finish())
    }

    /// Compiles the `.c` files among `sources` into one program. It also gives the compiler's first
    /// errors and warnings, safe to show on a terminal.
    pub async fn compile(&self, sources: &[Source]) -> anyhow::Result<(Compilation, Vec<String>)> {
        let mut workshop = Workshop::new(self)?;
        for source in sources {
            let name = excerpt(&source.path.to_string_lossy(), 100);
            workshop.add(source).with_context(|| format!("cannot copy {name}"))?;
        }
        let checked = workshop.check().await?;
        if !checked.stop.is_success() {
            return Ok((Compilation::Failed, errors(&checked)));
        }
        let warnings = first_lines(&checked.errors, 0);
        let support = workshop.put("support.o", &self.toolchain.support)?;
        let why_not = match workshop.parse(sources).await? {
            Ok(code) => {
                let (texts, sites) = rewrite(&code, self.input);
                let mut files = Vec::new();
                for (number, text) in texts.iter().enumerate() {
                    files.push(workshop.put(&format!("rewritten{number}.c"), text.as_bytes())?);
                }
                if workshop.link(Some(&support), &files).await?.stop.is_success() {
                    let build = Build { executable: workshop.finish(), code, sites };
                    return Ok((Compilation::Built(build), warnings));
                }
                "It uses C that the checker does not understand.".to_owned()
            }
            Err(why) => why,
        };
        // The fault is the program's own only if it cannot be linked as it was written.
        let linked = workshop.link(Some(&support), &workshop.c_files).await?;
        if linked.stop.is_success() {
            return Ok((Compilation::Unparsed(workshop.finish(), why_not), warnings));
        }
        Ok((Compilation::Failed, errors(&linked)))
    }
}

/// The folder in which one program is built. The student's files are in `sources` within it.
struct Workshop<'a> {
    compiler: &'a Compiler,
    folder: TempDir,
    c_files: Vec<PathBuf>,
    /// A header of ours that this program needs.
    prelude: Option<String>,
}

impl<'a> Workshop<'a> {
    fn new(compiler: &'a Compiler) -> anyhow::Result<Self> {
        let folder = TempDir::new().context("cannot make a temporary folder")?;
        Ok(Self { compiler, folder, c_files: Vec::new(), prelude: None })
    }

    fn sources(&self) -> PathBuf {
        self.folder.path().join("sources")
    }

    fn add(&mut self, source: &Source) -> std::io::Result<()> {
        let path = self.sources().join(&source.path);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(path, &source.text)?;
        if has_extension(&source.path, "c") {
            // Without `./`, a name that starts with a dash would be an option.
            self.c_files.push(Path::new(".").join(&source.path));
        }
        Ok(())
    }

    /// Adds a file of our own, and gives its path as the compiler sees it.
    fn put(&self, name: &str, bytes: &[u8]) -> std::io::Result<String> {
        fs::write(self.folder.path().join(name), bytes)?;
        Ok(format!("../{name}"))
    }

    /// Finds the errors and warnings in the files as they were written.
    async fn check(&mut self) -> anyhow::Result<Run> {
        let options = ["-Wall", "-fsyntax-only", "-x", "c"];
        let run = self.run(&options, &self.c_files).await?;
        let declarations = missing_declarations(&run.errors);
        if run.stop.is_success() || declarations.is_empty() {
            return Ok(run);
        }
        self.prelude = Some(self.put("prelude.h", declarations.as_bytes())?);
        let second = self.run(&options, &self.c_files).await?;
        Ok(if second.stop.is_success() { second } else { run })
    }

    /// The inner error says why the program cannot be parsed.
    async fn parse(&self, sources: &[Source]) -> anyhow::Result<Result<Code, String>> {
        let mut code = Code { sources: sources.to_vec(), units: Vec::new() };
        for file in &self.c_files {
            let options = ["-w", "-E", "-o", "../unit.i", "-x", "c"];
            let run = self.run(&options, std::slice::from_ref(file)).await?;
            let bytes = fs::read(self.folder.path().join("unit.i")).unwrap_or_default();
            let unit = Unit::preprocessed(String::from_utf8_lossy(&bytes).into_owned());
            let Some(unit) = unit.filter(|_| run.stop.is_success()) else {
                return Ok(Err("It is too large to parse.".to_owned()));
            };
            if let Some(location) = unit.first_error() {
                return Ok(Err(format!("The checker cannot parse {}", code.quote(&location))));
            }
            code.units.push(unit);
        }
        // This could pass the student's own code off as a system header's, which is not judged.
        if sources.iter().any(|source| source.tokens().windows(2).any(is_line_directive)) {
            return Ok(Err("It renumbers its lines with #line.".to_owned()));
        }
        // A header that is reached as `../game.h` goes by another path, so names are compared.
        let used: Vec<&PathBuf> = code.units.iter().flat_map(|unit| &unit.files).collect();
        let is_used = |path: &Path| used.iter().any(|it| it.file_name() == path.file_name());
        code.sources.retain(|source| has_extension(&source.path, "c") || is_used(&source.path));
        Ok(Ok(code))
    }

    async fn link(
        &self,
        support: Option<&str>,
        files: &[impl AsRef<OsStr>],
    ) -> anyhow::Result<Run> {
        // Only a debugger would read the unwind tables.
        let mut options =
            vec!["-w", "-pipe", "-fno-asynchronous-unwind-tables", "-o", "../program"];
        options.extend(support);
        options.extend(["-x", "c"]);
        let mut files: Vec<&OsStr> = files.iter().map(AsRef::as_ref).collect();
        files.push("-lm".as_ref());
        self.run(&options, &files).await
    }

    async fn run(&self, options: &[&str], files: &[impl AsRef<OsStr>]) -> anyhow::Result<Run> {
        let Compiler { toolchain, is_confined, .. } = self.compiler;
        let mut words = toolchain.words.clone();
        if let Some(prelude) = &self.prelude {
            words.extend(["-include".into(), prelude.into()]);
        }
        words.extend(options.iter().map(OsString::from));
        words.extend(files.iter().map(OsString::from));
        let access = is_confined.then(|| Access {
            folder: self.folder.path().to_owned(),
            readable: Vec::new(),
            executable: toolchain.tools.clone(),
            starts_others: true,
        });
        let mut environment = vec![
            ("TMPDIR", self.folder.path().into()),
            // Some systems put this cache in front of the compiler. It lives in the home folder.
            ("CCACHE_DISABLE", "1".into()),
        ];
        environment.extend(std::env::var_os("PATH").map(|path| ("PATH", path)));
        let job = Job {
            words,
            folder: Some(self.sources()),
            environment: Some(environment),
            terms: Terms { limits: LIMITS, access },
        };
        job.run("").await
    }

    fn finish(self) -> Executable {
        let Compiler { toolchain, is_confined, .. } = self.compiler;
        Executable { folder: self.folder, toolchain: toolchain.clone(), is_confined: *is_confined }
    }
}

/// What these errors show to be missing, which another compiler would not have asked for.
fn missing_declarations(errors: &str) -> String {
    static CONFLICT: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"error: conflicting types for '([a-z_0-9]+)'"));
    let mut declarations = String::new();
    // The newest compilers know these words without the header.
    if ["bool", "true", "false"].iter().any(|word| errors.contains(word)) {
        declarations += "#include <stdbool.h>\n";
    }
    // GCC lets a `void` function be called before it is declared, and Clang does not.
    for conflict in CONFLICT.captures_iter(errors) {
        declarations += &format!("void {}();\n", &conflict[1]);
    }
    declarations
}

fn is_line_directive(tokens: &[&str]) -> bool {
    tokens[0] == "#" && (tokens[1] == "line" || tokens[1].parse::<u32>().is_ok())
}

/// Why a program does not compile. It starts at the first error, so that warnings cannot hide it.
fn errors(run: &Run) -> Vec<String> {
    let first_error = run.errors.lines().position(is_error).unwrap_or(0);
    let mut messages = first_lines(&run.errors, first_error);
    if !matches!(run.stop, Stop::Exited(_)) {
        messages.push("error: the compiler ran out of time or memory".to_owned());
    }
    let output = run.errors.to_lowercase();
    let advice = ADVICE.iter().filter(|(word, _)| output.contains(word));
    messages.extend(advice.map(|(_, advice)| (*advice).to_owned()));
    messages
}

fn first_lines(output: &str, start: usize) -> Vec<String> {
    output.lines().skip(start).take(MAX_MESSAGE_LINES).map(|line| excerpt(line, 200)).collect()
}

/// Whether a line from the compiler or the linker is an error. Indented lines quote the source.
pub fn is_error(line: &str) -> bool {
    let signs = ["error: ", "undefined reference", "Undefined symbols", "multiple definition"];
    !line.starts_with(' ') && signs.iter().any(|sign| line.contains(sign))
}
