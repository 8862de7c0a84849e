//! A script's first line, with a hash of everything that went into it.

use xshell::{Shell, cmd};
use xxhash_rust::xxh64::Xxh64;

use super::Script;
use crate::tools::WASM_TARGET;

const SHARED_SOURCES: [&str; 4] =
    ["web/package-lock.json", "web/carry-source.js", "web/src/**/*.*", "xtask/src/web/*.rs"];
const CRATE_SOURCES: [&str; 4] = ["Cargo.toml", "src/**/*.rs", "scenes/*.toml", "words/*.json"];

pub fn of(shell: &Shell, Script { package, features, .. }: &Script, quick: bool) -> anyhow::Result<String> {
    let mut hasher = Xxh64::new(0);
    let mut patterns = Vec::from(SHARED_SOURCES.map(String::from));
    let selection = ["--package", package, "--features", features, "--target", WASM_TARGET];
    let crates = cmd!(shell, "cargo tree --locked {selection...} --edges normal,no-proc-macro --prefix none")
        .read()?;
    for line in crates.lines().filter(|line| !line.ends_with("(*)")) {
        // The project's own crates are listed with their folders, and the others with only their versions.
        match line.split_once(' ').filter(|_| line.contains('(')) {
            Some((name, _)) => patterns.extend(CRATE_SOURCES.map(|files| format!("crates/{name}/{files}"))),
            None => hasher.update(line.as_bytes()),
        }
    }
    let root = glob::Pattern::escape(&shell.current_dir().to_string_lossy());
    for pattern in patterns {
        for file in glob::glob(&format!("{root}/{pattern}"))? {
            hasher.update(&shell.read_binary_file(file?)?);
        }
    }
    let manifest = shell.read_file("Cargo.toml")?;
    let profiles = manifest.split("\n[").filter(|table| table.starts_with("profile.web"));
    profiles.for_each(|table| hasher.update(table.as_bytes()));
    let hash = hasher.digest();
    let option = if quick { " --quick" } else { "" };
    Ok(format!(
        "/*! Carom, MIT OR Apache-2.0. Built by `cargo xtask web{option}` from sources {hash:016x}. */"
    ))
}
