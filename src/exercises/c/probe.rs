//! Proving that confinement works here. A system may accept every request and enforce none.

use std::io::Write;

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

use super::compiler::Compiler;
use super::source::Source;

/// The error says what a compiler or a program could do, or why they cannot run when confined.
pub async fn prove_confinement(compiler: &Compiler) -> anyhow::Result<()> {
    ensure!(cfg!(unix), "this system has no way to do so");
    let mut secret = NamedTempFile::new()?;
    secret.write_all(b"int secret;\n")?;
    let quoted = format!("{:?}", secret.path().to_string_lossy());
    let source = |text: String| Source { path: "probe.c".into(), text };

    let program = source(format!("#define SECRET {quoted}\n{}", include_str!("support/probe.c")));
    let executable = compiler.compile_as_written(&program).await?;
    let run = executable.run(&[], "").await?;
    ensure!(run.stop.is_success(), "a confined program does not run. {}", run.errors.trim());
    ensure!(run.output.is_empty(), "a confined program can still {}", run.output);

    let reader = source(format!("#include {quoted}\nint main(void) {{ return secret; }}\n"));
    let refusal = compiler.compile_as_written(&reader).await.err();
    refusal.map(drop).context("a confined compiler can still read other files")
}
