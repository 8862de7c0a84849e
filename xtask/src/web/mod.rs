//! `cargo xtask web`: builds the scripts in `web/dist`, each with its WebAssembly inside.
//!
//! They are kept in git, so that installing Carom needs no WebAssembly tools. A stamp in each tells whether
//! it is as new as its sources.

mod module;
mod stamp;

use anyhow::ensure;
use xshell::{Shell, cmd};

use crate::tools;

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
    /// Cargo's.
    profile: &'static str,
    /// In gzipped bytes.
    size_limit: Option<usize>,
    /// Whether it holds its own code as a string, to write into the pages that it saves.
    carries_source: bool,
}

const SCRIPTS: &[Script] = &[
    Script {
        name: "world",
        entry: "world.ts",
        format: "esm",
        package: "carom-js",
        features: "",
        profile: "web",
        size_limit: None,
        carries_source: false,
    },
    Script {
        name: "carom",
        entry: "main.ts",
        format: "iife",
        package: "carom-wasm",
        features: "",
        profile: "web-small",
        size_limit: Some(650_000),
        carries_source: false,
    },
    Script {
        name: "carom-lab",
        entry: "lab/main.ts",
        format: "iife",
        package: "carom-wasm",
        features: "lab",
        profile: "web",
        size_limit: None,
        carries_source: true,
    },
];

/// Rebuilds those of `names`, or of all scripts, that are out of date.
pub fn build(shell: &Shell, names: &[String], quick: bool) -> anyhow::Result<()> {
    let known: Vec<&str> = SCRIPTS.iter().map(|script| script.name).collect();
    ensure!(names.iter().all(|name| known.contains(&&**name)), "choose from {}", known.join(", "));
    tools::npm_packages(shell)?;
    for script in SCRIPTS.iter().filter(|script| names.is_empty() || names.contains(&script.name.into())) {
        let stamp = stamp::of(shell, script, quick)?;
        if !script.has_stamp(shell, &stamp) {
            module::build(shell, script, quick)?;
            script.bundle(shell, &stamp)?;
        }
        if !quick {
            script.check_size(shell)?;
        }
    }
    declare_types(shell)
}

/// Writes the types of the npm package to `web/dist/types`.
fn declare_types(shell: &Shell) -> anyhow::Result<()> {
    let options =
        "--noCheck --noEmit false --declaration --emitDeclarationOnly --rootDir .. --outDir build/types";
    let options = options.split(' ');
    cmd!(shell, "npm run --silent --prefix web types -- {options...}").quiet().run()?;
    for name in ["data", "main", "scene-element", "world", "lab/main", "lab/lab-element"] {
        let types = shell.read_file(format!("web/build/types/web/src/{name}.d.ts"))?;
        shell.write_file(format!("web/dist/types/{name}.d.ts"), types)?;
    }
    Ok(())
}

/// Every script is as new as its sources, and within its size.
pub fn check(shell: &Shell) -> anyhow::Result<()> {
    SCRIPTS.iter().try_for_each(|script| {
        let is_new = script.has_stamp(shell, &stamp::of(shell, script, false)?);
        ensure!(is_new, "{} is older than its sources; run `cargo xtask web`", script.path());
        script.check_size(shell)
    })
}

impl Script {
    fn path(&self) -> String {
        format!("web/dist/{}.js", self.name)
    }

    fn has_stamp(&self, shell: &Shell, stamp: &str) -> bool {
        shell.read_file(self.path()).is_ok_and(|text| text.starts_with(stamp))
    }

    fn bundle(&self, shell: &Shell, stamp: &str) -> anyhow::Result<()> {
        let Self { name, entry, format, .. } = self;
        let _web = shell.push_dir("web");
        let esbuild = shell.current_dir().join("node_modules/.bin/esbuild");
        let options = [
            "--bundle",
            "--minify",
            "--target=es2022,chrome110,safari16.4",
            "--log-level=warning",
            "--loader:.css=text",
            "--loader:.wasm=binary",
            "--loader:.gz=binary",
            // Without the project's own, which leads from the bindings to their types.
            "--tsconfig-raw={}",
        ];
        // A script that builds on the figure's parts gives them its own module.
        let aliases = [
            format!("--alias:bindings/carom=./build/{name}/bindings.js"),
            format!("--alias:bindings/{name}=./build/{name}/bindings.js"),
            format!("--alias:module.wasm.gz=./build/{name}/module.wasm.gz"),
            format!("--alias:module.wasm=./build/{name}/module.wasm"),
        ];
        let output = [format!("--format={format}"), format!("--banner:js={stamp}")];
        cmd!(shell, "{esbuild} src/{entry} {options...} {aliases...} {output...} --outfile=dist/{name}.js")
            .quiet()
            .run()?;
        if self.carries_source {
            cmd!(shell, "node carry-source.js dist/{name}.js").quiet().run()?;
        }
        Ok(())
    }

    fn check_size(&self, shell: &Shell) -> anyhow::Result<()> {
        let size = module::gzip(&shell.read_binary_file(self.path())?)?.len();
        let limit = self.size_limit.unwrap_or(usize::MAX);
        eprintln!("{} is {size} bytes gzipped", self.path());
        ensure!(size <= limit, "that is over the limit of {limit}");
        Ok(())
    }
}
