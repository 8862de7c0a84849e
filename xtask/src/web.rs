//! `cargo xtask web`: builds `web/dist/carom.js`, one classic script with the WebAssembly inside.

use std::io::Write;

use anyhow::ensure;
use flate2::Compression;
use flate2::write::GzEncoder;
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use xshell::{Shell, cmd};
use xxhash_rust::xxh64::Xxh64;

use crate::tools::{self, WASM_TARGET};

const SCRIPT: &str = "web/dist/carom.js";
/// What a page that embeds one figure may be made to download, in gzipped bytes.
const SIZE_LIMIT: usize = 250_000;
/// Everything that goes into the script, apart from the crates from the registry.
const SOURCES: [&str; 12] = [
    "Cargo.toml",
    "crates/carom/Cargo.toml",
    "crates/carom/src/**/*.rs",
    "crates/carom/scenes/*.toml",
    "crates/carom-draw/Cargo.toml",
    "crates/carom-draw/src/**/*.rs",
    "crates/carom-draw/words/*.json",
    "crates/carom-wasm/Cargo.toml",
    "crates/carom-wasm/src/**/*.rs",
    "web/package-lock.json",
    "web/src/**/*.*",
    "xtask/src/web.rs",
];

pub fn build(shell: &Shell) -> anyhow::Result<()> {
    tools::npm_packages(shell)?;
    bindings(shell)?;
    let banner = format!("--banner:js={}", stamp(shell)?);
    {
        let _web = shell.push_dir("web");
        cmd!(shell, "node node_modules/binaryen/bin/wasm-opt -Oz --strip-producers build/carom_bg.wasm -o build/small.wasm").run()?;
        // Base64 hides the module's patterns from a server's gzip, and xz packs it a fifth tighter anyway.
        let packed = data_encoding::BASE64.encode(&xz(&shell.read_binary_file("build/small.wasm")?)?);
        shell.write_file("build/module.txt", packed)?;
        let options = [
            "--bundle",
            "--minify",
            "--format=iife",
            "--target=es2022",
            "--loader:.css=text",
            "--external:stream/web",
        ];
        let esbuild = shell.current_dir().join("node_modules/.bin/esbuild");
        cmd!(
            shell,
            "{esbuild} src/main.ts {options...} {banner} --log-level=warning --outfile=dist/carom.js"
        )
        .run()?;
    }
    check_size(shell)
}

/// Builds the module, and writes it to `web/build` with its JavaScript glue and that glue's types.
pub fn bindings(shell: &Shell) -> anyhow::Result<()> {
    let rustc = tools::wasm_rustc(shell)?;
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // Panic messages name their source files, and should not tell where those were built.
    let home = std::env::home_dir().unwrap_or_default().join(".cargo");
    let registries = shell.var_os("CARGO_HOME").map_or(home, Into::into).join("registry/src");
    let sysroot = cmd!(shell, "{rustc} --print sysroot").read()?;
    for folder in shell.read_dir(registries).unwrap_or_default().into_iter().chain([sysroot.into()]) {
        flags.push(format!("--remap-path-prefix={}=", folder.display()));
    }
    cmd!(shell, "cargo build --locked --package carom-wasm --profile web --target {WASM_TARGET} --target-dir target/wasm")
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    let root = shell.current_dir();
    let mut output = wasm_bindgen_cli_support::Bindgen::new()
        .input_path(root.join(format!("target/wasm/{WASM_TARGET}/web/carom_wasm.wasm")))
        .out_name("carom")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    shorten_panics(output.wasm_mut());
    output.emit(root.join("web/build"))
}

/// Makes a panic trap at once. It would format a message first, which WebAssembly has nowhere to print.
fn shorten_panics(module: &mut walrus::Module) {
    let is_panic = |name: &str| {
        ["core", "std", "alloc"].iter().any(|library| name.starts_with(library))
            && ["::panicking::", "_fail", "::handle_", "::capacity_overflow"]
                .iter()
                .any(|part| name.contains(part))
            && !name.contains('<')
    };
    let panics = module.funcs.iter_mut().filter(|function| function.name.as_deref().is_some_and(is_panic));
    for function in panics {
        let body = function.kind.unwrap_local_mut();
        let mut body = body.builder_mut().func_body();
        body.instrs_mut().clear();
        body.unreachable();
    }
}

pub fn check_stamp(shell: &Shell) -> anyhow::Result<()> {
    let script = shell.read_file(SCRIPT)?;
    ensure!(script.starts_with(&stamp(shell)?), "{SCRIPT} is older than its sources; run `cargo xtask web`");
    Ok(())
}

pub fn check_size(shell: &Shell) -> anyhow::Result<()> {
    let size = gzip(&shell.read_binary_file(SCRIPT)?)?.len();
    eprintln!("{SCRIPT} is {size} bytes gzipped");
    ensure!(size <= SIZE_LIMIT, "that is over the limit of {SIZE_LIMIT}");
    Ok(())
}

/// The script's first line, with a hash of its sources.
fn stamp(shell: &Shell) -> anyhow::Result<String> {
    let mut hasher = Xxh64::new(0);
    let root = glob::Pattern::escape(&shell.current_dir().to_string_lossy());
    for pattern in SOURCES {
        for file in glob::glob(&format!("{root}/{pattern}"))? {
            hasher.update(&shell.read_binary_file(file?)?);
        }
    }
    // Only these lines of Cargo.lock matter. The project's own crates are listed with their paths.
    let crates = cmd!(shell, "cargo tree --locked --package carom-wasm --target {WASM_TARGET} --edges normal,no-proc-macro --prefix none").read()?;
    crates.lines().filter(|line| !line.contains('(')).for_each(|line| hasher.update(line.as_bytes()));
    Ok(format!(
        "/*! Carom, MIT OR Apache-2.0. Built by `cargo xtask web` from sources {:016x}. */",
        hasher.digest()
    ))
}

fn xz(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(9);
    // The page allocates the whole dictionary, and code has no alignment to exploit.
    (options.lzma_options.dict_size, options.lzma_options.pb) = (1 << 20, 0);
    options.set_check_sum_type(CheckType::Crc32);
    let mut encoder = XzWriter::new(Vec::new(), options)?;
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn gzip(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}
