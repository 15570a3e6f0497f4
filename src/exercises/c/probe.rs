//! Proving that confinement works here. A system may accept every request and enforce none.

use std::io::Write;

use anyhow::ensure;
use tempfile::NamedTempFile;

use super::compiler::Compiler;
use super::source::Source;
use crate::exercises::launch::ensure_offers_confinement;

impl Compiler {
    /// Confines it and its programs, if that is proved to work here. Otherwise it says why not.
    pub async fn confine(&mut self) -> anyhow::Result<()> {
        self.is_confined = true;
        let proof = prove_confinement(self).await;
        self.is_confined = proof.is_ok();
        proof
    }
}

/// The error says what a compiler or a program could do, or why they cannot run when confined.
async fn prove_confinement(compiler: &Compiler) -> anyhow::Result<()> {
    ensure_offers_confinement()?;
    let mut secret = NamedTempFile::new()?;
    secret.write_all(b"int secret;\n")?;
    let quoted = format!("{:?}", secret.path().to_string_lossy());
    let source = |text: String| Source { path: "probe.c".into(), text };

    let program = source(format!("#define SECRET {quoted}\n{}", include_str!("support/probe.c")));
    let reader = source(format!("#include {quoted}\nint main(void) {{ return secret; }}\n"));
    let (program, reader) =
        tokio::join!(compiler.compile_as_written(&program), compiler.compile_as_written(&reader));

    let run = program?.run(&[], "").await?;
    ensure!(run.stop.is_success(), "a confined program does not run. {}", run.errors.trim());
    ensure!(run.output.is_empty(), "a confined program can still {}", run.output);
    ensure!(reader.is_err(), "a confined compiler can still read other files");
    Ok(())
}
