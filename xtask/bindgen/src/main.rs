//! `xtask-bindgen MODULE FOLDER` writes `bindings.js`, `bindings.d.ts` and `bindings_bg.wasm` into the folder.
//!
//! It is a program of its own because wasm-bindgen takes long to compile, and most tasks do not need it.

use anyhow::bail;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: xtask-bindgen MODULE FOLDER") };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("bindings")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)
}
