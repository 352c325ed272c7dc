//! Embeds the rule files and the targets, so that adding one needs no Rust.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rules");
    embed("rules", "rules", "rules.rs")?;
    embed("rules/targets", "toml", "targets.rs")
}

/// Writes a slice expression with the stem and the text of each such file in `folder`.
fn embed(folder: &str, extension: &str, output: &str) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if let Some(stem) = name.strip_suffix(&format!(".{extension}")) {
            let path =
                format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {:?})", format!("/{folder}/{name}"));
            entries.push(format!("({stem:?}, include_str!({path})),"));
        }
    }
    entries.sort();
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join(output), format!("&[{}]", entries.concat()))
}
