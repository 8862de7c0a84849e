//! `cargo xtask web`: builds the scripts, each with its WebAssembly inside.
//!
//! The scripts in `web/dist` are kept in git, so that installing Carom needs no WebAssembly tools. A stamp in each tells
//! whether it is as new as its sources. A quick build is a copy of the npm package and `index.html`, with
//! scripts of its own, in a folder that git ignores.

mod bundle;
mod module;
mod rust_code;
mod script;
mod stamp;
mod types;

use anyhow::bail;
use xshell::Shell;

use self::module::Module;
use self::script::{BINDINGS, SCRIPTS};
use crate::tools;

const DIST: &str = "web/dist";
const QUICK: &str = "web/build/quick";
pub const QUICK_DIST: &str = "web/build/quick/web/dist";

/// Rebuilds `web/dist`, unless it is fresh.
pub fn build_dist(shell: &Shell) -> anyhow::Result<()> {
    if stale_script(shell)?.is_some() {
        let mut modules = Vec::new();
        for bindings in &BINDINGS {
            let module = Module::for_dist(shell, bindings)?;
            module.copy_types(shell, bindings, DIST)?;
            modules.push((bindings.name, module));
        }
        let stamp = stamp::of_sources(shell)?;
        for (name, module) in &modules {
            for script in SCRIPTS.iter().filter(|script| script.bindings.name == *name) {
                bundle::write(shell, script, module, &stamp, DIST)?;
            }
        }
    }
    // The types are always written: they carry comments to users, and the stamp ignores comments.
    types::write(shell, "tsconfig.json", DIST)
}

/// Builds the scripts into `web/build/quick`, with an `index.html` that opens the lab.
pub fn build_quick(shell: &Shell) -> anyhow::Result<()> {
    tools::npm_packages(shell)?;
    let module = Module::quick(shell)?;
    for bindings in &BINDINGS {
        module.copy_types(shell, bindings, QUICK_DIST)?;
    }
    for script in &SCRIPTS {
        bundle::write(shell, script, &module, "/*! A quick build of Carom, for tests. */", QUICK_DIST)?;
    }
    for file in ["index.html", "docs/chapter.html", "package.json", "web/package.json"] {
        shell.write_file(format!("{QUICK}/{file}"), shell.read_file(file)?)?;
    }
    types::write(shell, "tsconfig.quick.json", QUICK_DIST)
}

pub fn check_dist_is_fresh(shell: &Shell) -> anyhow::Result<()> {
    if let Some(script) = stale_script(shell)? {
        bail!("{script} is older than its sources; run `cargo xtask web`");
    }
    Ok(())
}

/// The path of a script in `web/dist` that was built from other sources than the present ones.
fn stale_script(shell: &Shell) -> anyhow::Result<Option<String>> {
    tools::npm_packages(shell)?;
    let stamp = stamp::of_sources(shell)?;
    let mut paths = SCRIPTS.iter().map(|script| format!("{DIST}/{}.js", script.name));
    Ok(paths.find(|path| !shell.read_file(path).is_ok_and(|text| text.starts_with(&stamp))))
}
