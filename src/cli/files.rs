//! Reading and writing files and the standard streams.

use crate::Failure;
use shapesat::explore::term;
use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

/// How MLIR bytecode starts.
const BYTECODE_MAGIC: &[u8] = b"ML\xefR";

/// A text and the name under which messages refer to it.
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// An error about this text.
    pub fn error(&self, error: shapesat::Error) -> Failure {
        error.in_file(&self.name).into()
    }
}

/// Reads a program as MLIR. The argument is a file, `-`, or a term; a file may hold a term too.
pub fn read_program(argument: &Path) -> Result<Source, Failure> {
    let source = match argument.to_str().filter(|text| term::is_term(text) && !argument.exists()) {
        Some(text) => Source { name: "<term>".into(), text: text.into() },
        None => read(argument)?,
    };
    if !term::is_term(&source.text) {
        return Ok(source);
    }
    let term = term::parse(&source.text).map_err(|error| error.in_file(&source.name))?;
    Ok(Source { text: term.to_mlir(), ..source })
}

/// Reads a file, or for `-` standard input.
pub fn read(path: &Path) -> Result<Source, Failure> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
    let mut bytes = Vec::new();
    let read = if is_stdin {
        io::stdin().read_to_end(&mut bytes)
    } else {
        fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    read.map_err(|error| Failure(format!("error: cannot read {name}: {error}")))?;
    if bytes.starts_with(BYTECODE_MAGIC) {
        let file = if is_stdin { "FILE" } else { &name };
        return Err(Failure(format!(
            "error: {name} is MLIR bytecode; convert it to text with `mlir-opt {file} -o text.mlir`"
        )));
    }
    match String::from_utf8(bytes) {
        Ok(text) => Ok(Source { name, text }),
        Err(error) => {
            let at = error.utf8_error().valid_up_to();
            let found = shapesat::Diagnostic::error(
                &String::from_utf8_lossy(error.as_bytes()),
                at..at,
                "this is not UTF-8; save the file in that encoding",
            );
            Err(shapesat::Error::Input(found.into()).in_file(&name).into())
        }
    }
}

/// Writes a file, or for `-` standard output. An existing file is replaced whole or not at all.
pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    if path == Path::new("-") {
        return print(text);
    }
    replace(path, text)
        .map_err(|error| Failure(format!("error: cannot write {}: {error}", path.display())))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let Some(old) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else {
        return fs::write(path, text);
    };
    // Following links first keeps them links.
    let path = fs::canonicalize(path)?;
    fs::OpenOptions::new().write(true).open(&path)?;
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(text.as_bytes())?;
    new.as_file().set_permissions(old.permissions())?;
    new.persist(path)?;
    Ok(())
}

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: &str) -> Result<(), Failure> {
    print_to(io::stdout().lock(), text)
}

/// As [`print`], for a stream that wraps standard output.
pub fn print_to(mut stdout: impl Write, text: &str) -> Result<(), Failure> {
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure(format!("error: cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error, if that is still open.
pub fn tell(message: &dyn std::fmt::Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
