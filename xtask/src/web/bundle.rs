//! Joins a script's TypeScript and its WebAssembly into one file.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use xshell::{Cmd, Shell};

use super::module::Module;
use super::script::{BINDINGS, Engine, Script};

const OPTIONS: [&str; 7] = [
    "--bundle",
    "--minify",
    "--target=es2022,chrome110,safari16.4",
    "--log-level=warning",
    "--loader:.css=text",
    "--loader:.gz=binary",
    // Ignores web/tsconfig.json, which would resolve `bindings/…` to declarations instead of code.
    "--tsconfig-raw={}",
];

pub fn esbuild(shell: &Shell) -> Cmd<'_> {
    shell.cmd(shell.current_dir().join("web/node_modules/.bin/esbuild")).quiet()
}

/// Writes the script into `folder`, with `banner` as its first line.
pub fn write(
    shell: &Shell,
    script: &Script,
    module: &Module,
    banner: &str,
    folder: &str,
) -> anyhow::Result<()> {
    let Script { name, entry, format, engine, .. } = script;
    let (glue, packed) = (module.glue(), module.packed());
    // The lab reuses the figure's TypeScript, whose imports of `bindings/carom` must get the lab's module.
    let to_glue = BINDINGS.map(|bindings| format!("--alias:bindings/{}=./{glue}", bindings.name));
    let to_module = |source: &str| [&to_glue[..], &[format!("--alias:module.wasm.gz=./{source}")]].concat();
    let imports = match engine {
        Engine::Own => to_module(&packed),
        Engine::OwnWithSource => to_module("web/src/lab/carried-module.ts"),
        Engine::OfPackage => vec!["--alias:bindings/carom=./world.js".into(), "--external:./world.js".into()],
    };
    let mut code = esbuild(shell)
        .arg(format!("web/src/{entry}"))
        .args(OPTIONS)
        .arg(format!("--format={format}"))
        .args(imports)
        .read()?;
    if *engine == Engine::OwnWithSource {
        code = with_own_source(&code, &shell.read_binary_file(&packed)?)?;
    }

    let (path, text) = (format!("{folder}/{name}.js"), format!("{banner}\n{code}\n"));
    // Writing the same text again would make Cargo rebuild the crates that include it.
    if shell.read_file(&path).ok().as_ref() != Some(&text) {
        shell.write_file(path, text)?;
    }
    Ok(())
}

/// Wraps `code` in a function that is given that code and the module as strings, from which `ownScript` in
/// `web/src/lab/files.ts` puts the script together again. A function's `toString` would not do: it gives whatever a
/// user's bundler has made of the function.
fn with_own_source(code: &str, packed_module: &[u8]) -> serde_json::Result<String> {
    let (quoted_code, module) = (serde_json::to_string(code)?, BASE64_STANDARD.encode(packed_module));
    Ok(format!("((caromCode,caromModule)=>{{{code}}})({quoted_code},\"{module}\");"))
}
