//! A script's WebAssembly module and its JavaScript glue, made as small as they can be.

use std::io::Write;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use xshell::{Shell, cmd};

use super::Script;
use crate::tools::{self, WASM_TARGET};

/// A panic traps at once, since WebAssembly has nowhere to print its message. That also keeps the paths of
/// the build out of the module.
const RUSTC_FLAGS: &str =
    "-Ctarget-feature=+simd128 -Zunstable-options -Cpanic=immediate-abort -Zlocation-detail=none";
const CARGO_FLAGS: [&str; 2] = ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"];
const SHRINKING: [&str; 3] = ["-Oz", "--low-memory-unused", "--reorder-functions-by-name"];
const STRIPPING: [&str; 2] = ["--strip-debug", "--strip-producers"];

/// Writes them to `web/build/NAME`, and the glue's types to `web/dist/bindings`.
pub fn build(
    shell: &Shell,
    Script { name, package, features, size_limit, .. }: &Script,
) -> anyhow::Result<()> {
    let [cargo, rustc] = tools::wasm_toolchain(shell)?;
    let selection = ["--package", package, "--features", features, "--target", WASM_TARGET];
    cmd!(
        shell,
        "{cargo} build --locked {selection...} --profile web --target-dir target/wasm {CARGO_FLAGS...}"
    )
    .env("RUSTC", rustc)
    .env("RUSTFLAGS", RUSTC_FLAGS)
    // Stable Rust takes the -Z flags only with this.
    .env("RUSTC_BOOTSTRAP", "1")
    .run()?;
    let root = shell.current_dir();
    let folder = root.join("web/build").join(name);
    let (large, small) = (folder.join("bindings_bg.wasm"), folder.join("module.wasm"));
    let shrunk_before = shell.read_binary_file(folder.join("shrunk.wasm")).ok();
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(root.join(format!("target/wasm/{WASM_TARGET}/web/{}.wasm", package.replace('-', "_"))))
        .out_name("bindings")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(&folder)?;
    let types = shell.read_file(folder.join("bindings.d.ts"))?;
    shell.write_file(format!("web/dist/bindings/{name}.d.ts"), types)?;

    // Shrinking takes half a minute and gains a few kB. A change to the TypeScript alone need not wait for it.
    let passes = SHRINKING.iter().filter(|_| size_limit.is_some());
    if shrunk_before != Some(shell.read_binary_file(&large)?) {
        cmd!(
            shell,
            "node web/node_modules/binaryen/bin/wasm-opt {passes...} {STRIPPING...} {large} -o {small}"
        )
        .run()?;
        shell.copy_file(&large, folder.join("shrunk.wasm"))?;
    }
    let streams = folder.join("module.streams");
    cmd!(shell, "node web/split.js {small} {streams}").quiet().run()?;
    // Base64 hides the module's patterns from a server's gzip, and xz packs it a fifth tighter anyway.
    let packed = data_encoding::BASE64.encode(&xz(&shell.read_binary_file(streams)?)?);
    Ok(shell.write_file(folder.join("module.xz.txt"), packed)?)
}

fn xz(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(9);
    // The page allocates the whole dictionary, and code has no alignment to exploit.
    (options.lzma_options.dict_size, options.lzma_options.pb) = (1 << 20, 0);
    options.lzma_options.nice_len = 273;
    options.set_check_sum_type(CheckType::Crc32);
    let mut encoder = XzWriter::new(Vec::new(), options)?;
    encoder.write_all(bytes)?;
    encoder.finish()
}
