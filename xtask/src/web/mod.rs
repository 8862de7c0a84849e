//! `cargo xtask web`: builds the scripts, each with its WebAssembly inside.
//!
//! Those in `web/dist` are kept in git, so that installing Carom needs no WebAssembly tools. A stamp in each tells
//! whether it is as new as its sources. A quick build is a copy of the npm package and `index.html`, with
//! scripts of its own, in a folder that git ignores.

mod bundle;
mod module;
mod rust_code;
mod stamp;

use anyhow::ensure;
use xshell::{Shell, cmd};

use self::module::Module;
use crate::tools;

const DIST: &str = "web/dist";
const QUICK: &str = "web/build/quick";
pub const QUICK_DIST: &str = "web/build/quick/web/dist";

/// One file of `web/dist`.
struct Script {
    /// Its name without `.js`. TypeScript imports its WebAssembly from `bindings/NAME`.
    name: &'static str,
    /// The TypeScript that it starts from, in `web/src`.
    entry: &'static str,
    /// esbuild's word for a classic script or a module.
    format: &'static str,
    /// The crate of its bindings, and that crate's features.
    package: &'static str,
    features: &'static str,
    /// Whether it holds its own code as a string, to write into the pages that it saves.
    carries_source: bool,
}

const SCRIPTS: [Script; 3] = [
    Script {
        name: "world",
        entry: "world.ts",
        format: "esm",
        package: "carom-js",
        features: "",
        carries_source: false,
    },
    Script {
        name: "carom",
        entry: "main.ts",
        format: "iife",
        package: "carom-wasm",
        features: "",
        carries_source: false,
    },
    Script {
        name: "carom-lab",
        entry: "lab/main.ts",
        format: "iife",
        package: "carom-wasm",
        features: "lab",
        carries_source: true,
    },
];

/// Cargo's options that select the Rust of all three scripts.
const ALL_PACKAGES: [&str; 6] =
    ["--package", "carom-js", "--package", "carom-wasm", "--features", "carom-wasm/lab"];

/// The TypeScript files whose types the npm package has.
const PUBLIC_TYPES: [&str; 6] = ["data", "main", "scene-element", "world", "lab/main", "lab/lab-element"];

/// Rebuilds `web/dist`, unless it is fresh.
pub fn build_dist(shell: &Shell) -> anyhow::Result<()> {
    if stale_script(shell)?.is_some() {
        let mut modules = Vec::new();
        for script in &SCRIPTS {
            let module = Module::for_dist(shell, script)?;
            module.copy_types(shell, script, DIST)?;
            modules.push(module);
        }
        let stamp = stamp::of_sources(shell)?;
        for (script, module) in SCRIPTS.iter().zip(&modules) {
            bundle::write(shell, script, module, &stamp, DIST)?;
        }
    }
    // The stamp ignores comments, but the types carry them to users.
    write_types(shell, "tsconfig.json", DIST)
}

/// Builds the scripts into `web/build/quick`, with an `index.html` that opens the lab.
pub fn build_quick(shell: &Shell) -> anyhow::Result<()> {
    tools::npm_packages(shell)?;
    module::compile_quickly(shell)?;
    for script in &SCRIPTS {
        let module = Module::quick(shell, script)?;
        module.copy_types(shell, script, QUICK_DIST)?;
        bundle::write(shell, script, &module, "/*! A quick build of Carom, for tests. */", QUICK_DIST)?;
    }
    for file in ["index.html", "package.json", "web/package.json"] {
        shell.copy_file(file, format!("{QUICK}/{file}"))?;
    }
    write_types(shell, "tsconfig.quick.json", QUICK_DIST)
}

pub fn check_dist_is_fresh(shell: &Shell) -> anyhow::Result<()> {
    let stale = stale_script(shell)?;
    ensure!(
        stale.is_none(),
        "{} is older than its sources; run `cargo xtask web`",
        stale.unwrap_or_default()
    );
    Ok(())
}

/// The path of a script in `web/dist` that was built from other sources than the present ones.
fn stale_script(shell: &Shell) -> anyhow::Result<Option<String>> {
    tools::npm_packages(shell)?;
    let stamp = stamp::of_sources(shell)?;
    let mut paths = SCRIPTS.iter().map(|script| format!("{DIST}/{}.js", script.name));
    Ok(paths.find(|path| !shell.read_file(path).is_ok_and(|text| text.starts_with(&stamp))))
}

/// Writes the types of the npm package to `types` in `folder`.
fn write_types(shell: &Shell, project: &str, folder: &str) -> anyhow::Result<()> {
    for (name, types) in PUBLIC_TYPES.iter().zip(declare_types(shell, &["--project", project])?) {
        shell.write_file(format!("{folder}/types/{name}.d.ts"), types)?;
    }
    Ok(())
}

/// The declarations of each of `PUBLIC_TYPES`, as `tsc` writes them with `options`.
fn declare_types(shell: &Shell, options: &[&str]) -> anyhow::Result<Vec<String>> {
    let scratch = shell.create_temp_dir()?;
    let folder = scratch.path();
    let mode = "--noCheck --noEmit false --declaration --emitDeclarationOnly --rootDir ..".split(' ');
    cmd!(shell, "npm run --silent --prefix web types -- {mode...} {options...} --outDir {folder}")
        .quiet()
        .run()?;
    PUBLIC_TYPES
        .iter()
        .map(|name| Ok(shell.read_file(folder.join(format!("web/src/{name}.d.ts")))?))
        .collect()
}
