//! A script's first line, with a hash of everything that goes into the scripts. Comments and tests do not count.

use std::path::PathBuf;

use xshell::{Shell, cmd};
use xxhash_rust::xxh64::xxh64;

use super::script::ALL_PACKAGES;
use super::{bundle, rust_code, types};
use crate::tools::WASM_TARGET;

/// The npm packages that make the scripts or go into them. The others serve the tests.
const NPM_PACKAGES: [&str; 5] = ["binaryen", "esbuild", "fflate", "json-schema-to-typescript", "typescript"];
/// The files that a crate includes as they are. A scene's comments count, since users read them.
const CRATE_DATA: [&str; 2] = ["scenes/*.toml", "words/*.json"];

pub fn of_sources(shell: &Shell) -> anyhow::Result<String> {
    let sources = [crates(shell)?, typescript_and_styles(shell)?, build_settings(shell)?].concat();
    let hash = xxh64(sources.join("\n").as_bytes(), 0);
    Ok(format!("/*! Carom, MIT OR Apache-2.0. Built by `cargo xtask web` from sources {hash:016x}. */"))
}

/// The name, version and features of every crate in the scripts, and the code and data of the project's own.
fn crates(shell: &Shell) -> anyhow::Result<Vec<String>> {
    let tree = cmd!(shell, "cargo tree --locked {ALL_PACKAGES...} --target {WASM_TARGET} --prefix none")
        .args(["--edges", "normal,no-proc-macro", "--format", "{f} {p}"])
        .read()?;
    let mut sources = Vec::new();
    for line in tree.lines().filter(|line| !line.ends_with("(*)")) {
        // Only the project's own crates are listed with a folder, which differs from one checkout to another.
        let Some((description, _folder)) = line.split_once(" (") else {
            sources.push(line.to_owned());
            continue;
        };
        sources.push(description.to_owned());
        let name = description.split(' ').nth(1).unwrap_or_default();
        sources.extend(code_in(shell, &format!("crates/{name}/src"))?);
        for pattern in CRATE_DATA {
            sources.extend(read_all(shell, &format!("crates/{name}/{pattern}"))?);
        }
    }
    Ok(sources)
}

/// What esbuild and `tsc` make of `web/src`, without comments.
fn typescript_and_styles(shell: &Shell) -> anyhow::Result<Vec<String>> {
    const OUTPUT: &str = "web/build/without-comments";
    shell.remove_path(OUTPUT)?;
    bundle::esbuild(shell)
        .args(["web/src/**/*.ts", "web/src/**/*.css", "--minify-whitespace", "--log-level=warning"])
        .arg(format!("--outdir={OUTPUT}"))
        .run()?;
    Ok([read_all(shell, &format!("{OUTPUT}/**/*.*"))?, types::declare(shell, &["--removeComments"])?]
        .concat())
}

/// The code, the tools' versions and the Cargo profile that build the scripts.
fn build_settings(shell: &Shell) -> anyhow::Result<Vec<String>> {
    let mut settings = Vec::new();
    for folder in ["xtask/src/web", "xtask/bindgen/src", "xtask/schema/src"] {
        settings.extend(code_in(shell, folder)?);
    }
    let package: serde_json::Value = serde_json::from_str(&shell.read_file("web/package.json")?)?;
    settings.extend(NPM_PACKAGES.map(|name| package["devDependencies"][name].to_string()));
    let manifest = shell.read_file("Cargo.toml")?;
    let profiles = manifest.split("\n[").filter(|table| table.starts_with("profile.web"));
    let lines = profiles.flat_map(str::lines).filter(|line| !line.is_empty() && !line.starts_with('#'));
    settings.extend(lines.map(String::from));
    Ok(settings)
}

fn code_in(shell: &Shell, folder: &str) -> anyhow::Result<Vec<String>> {
    let mut files = Vec::new();
    for path in paths(shell, &format!("{folder}/**/*.rs"))? {
        files.push((path.clone(), shell.read_file(path)?));
    }
    rust_code::without_comments_and_tests(&files)
}

fn read_all(shell: &Shell, pattern: &str) -> anyhow::Result<Vec<String>> {
    paths(shell, pattern)?.into_iter().map(|path| Ok(shell.read_file(path)?)).collect()
}

/// The files that match `pattern`, in alphabetical order.
fn paths(shell: &Shell, pattern: &str) -> anyhow::Result<Vec<PathBuf>> {
    let root = glob::Pattern::escape(&shell.current_dir().to_string_lossy());
    Ok(glob::glob(&format!("{root}/{pattern}"))?.collect::<Result<_, _>>()?)
}
