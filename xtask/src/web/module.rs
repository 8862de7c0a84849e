//! A script's WebAssembly module and its JavaScript glue.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::{Shell, cmd};

use super::Script;
use crate::tools::{self, WASM_TARGET};

/// The extensions of WebAssembly that Safari 16.4 and Chrome 110 both have. `wasm-opt` refuses any other.
const EXTENSIONS: [&str; 8] = [
    "bulk-memory",
    "bulk-memory-opt",
    "multivalue",
    "mutable-globals",
    "nontrapping-float-to-int",
    "reference-types",
    "sign-ext",
    "simd",
];

/// Functions that are alike compress well side by side, and not when they are inlined into unlike callers.
/// The first kilobyte is the far end of Rust's stack.
const SHRINKING: [&str; 7] = [
    "--one-caller-inline-max-function-size=20",
    "--low-memory-unused",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    "--reorder-functions-by-name",
];

/// Writes them to `web/build/NAME`, and the glue's types to `web/dist/bindings`.
pub fn build(shell: &Shell, script: &Script, quick: bool) -> anyhow::Result<()> {
    let folder = shell.current_dir().join("web/build").join(script.name);
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(compile(shell, script, if quick { "quick-web" } else { script.profile })?)
        .out_name("bindings")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(&folder)?;
    let types = shell.read_file(folder.join("bindings.d.ts"))?;
    shell.write_file(format!("web/dist/bindings/{}.d.ts", script.name), types)?;

    let bound = folder.join("bindings_bg.wasm");
    let module = shell.read_binary_file(if quick { bound } else { optimize(shell, script, &bound)? })?;
    for private in [shell.current_dir(), cargo_home(shell)?] {
        let private = private.join("").to_string_lossy().into_owned();
        ensure!(!String::from_utf8_lossy(&module).contains(&private), "the module holds the path {private}");
    }
    // Base64 would hide the module's patterns from a server's gzip.
    let packed = if quick || script.size_limit.is_none() { gzip(&module) } else { smallest_gzip(&module) };
    shell.write_file(folder.join("module.wasm.gz"), packed?)?;
    Ok(shell.write_file(folder.join("module.wasm"), module)?)
}

fn compile(
    shell: &Shell,
    Script { package, features, .. }: &Script,
    profile: &str,
) -> anyhow::Result<PathBuf> {
    let [cargo, rustc] = tools::wasm_toolchain(shell)?;
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // A panic's message names its source file. The workspace's own are relative already.
    for registry in shell.read_dir(cargo_home(shell)?.join("registry/src"))? {
        flags.push(format!("--remap-path-prefix={}=", registry.display()));
    }
    let selection = ["--package", package, "--features", features, "--target", WASM_TARGET];
    cmd!(shell, "{cargo} build --locked {selection...} --profile {profile} --target-dir target/wasm")
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    let file = format!("{}.wasm", package.replace('-', "_"));
    Ok(shell.current_dir().join("target/wasm").join(WASM_TARGET).join(profile).join(file))
}

/// Runs `wasm-opt` on `module`, unless only the TypeScript has changed since it last did.
fn optimize(shell: &Shell, script: &Script, module: &Path) -> anyhow::Result<PathBuf> {
    let (last_input, output) =
        (module.with_file_name("last-input.wasm"), module.with_file_name("optimized.wasm"));
    if shell.read_binary_file(&last_input).ok() != Some(shell.read_binary_file(module)?) {
        let extensions = EXTENSIONS.map(|name| format!("--enable-{name}"));
        // This takes half a minute, which is worth it only for a script that other people's pages load.
        let shrinking = if script.size_limit.is_some() { &SHRINKING[..] } else { &[] };
        cmd!(
            shell,
            "node web/node_modules/binaryen/bin/wasm-opt {module} -o {output} --mvp-features {extensions...}"
        )
        .args(shrinking)
        .args(["--strip-debug", "--strip-producers"])
        .run()?;
        shell.copy_file(module, last_input)?;
    }
    Ok(output)
}

fn cargo_home(shell: &Shell) -> anyhow::Result<PathBuf> {
    shell.var_os("CARGO_HOME").map_or_else(|| Ok(tools::home()?.join(".cargo")), |folder| Ok(folder.into()))
}

pub fn gzip(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn smallest_gzip(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    zopfli::compress(zopfli::Options::default(), zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}
