//! A script's WebAssembly module and its JavaScript glue.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::{Shell, cmd};

use super::script::{ALL_PACKAGES, Bindings};
use crate::rust;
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

/// A folder in `web/build` with a gzipped module, its glue and the glue's types.
pub struct Module {
    folder: String,
}

impl Module {
    /// Compiles and optimizes a module.
    pub fn for_dist(shell: &Shell, bindings: &Bindings) -> anyhow::Result<Self> {
        compile(shell, "web", &["--package", "carom-wasm", "--features", bindings.features])?;
        let module = Self { folder: format!("web/build/modules/{}", bindings.name) };
        let bound = module.bind(shell, &compiled_file("web"))?;
        let extensions = EXTENSIONS.map(|name| format!("--enable-{name}"));
        cmd!(shell, "node web/node_modules/binaryen/bin/wasm-opt {bound} -o {bound}")
            .args(["--strip-debug", "--strip-producers", "--mvp-features"])
            .args(extensions)
            .run()?;

        let bytes = shell.read_binary_file(bound)?;
        for folder in [shell.current_dir(), cargo_home(shell)?] {
            let private = folder.join("").to_string_lossy().into_owned();
            ensure!(
                !String::from_utf8_lossy(&bytes).contains(&private),
                "the module holds the path {private}"
            );
        }
        shell.write_file(module.packed(), gzip(&bytes, Compression::best())?)?;
        Ok(module)
    }

    /// Compiles and packs the one module that all scripts of a quick build share.
    pub fn quick(shell: &Shell) -> anyhow::Result<Self> {
        compile(shell, "quick-web", &ALL_PACKAGES)?;
        let module = Self { folder: "web/build/modules/quick".to_owned() };
        let compiled = compiled_file("quick-web");
        let modified =
            |path: &Path| shell.current_dir().join(path).metadata().and_then(|file| file.modified());
        let compiled_at = modified(&compiled)?;
        if !modified(module.packed().as_ref()).is_ok_and(|packed_at| packed_at > compiled_at) {
            let bytes = shell.read_binary_file(module.bind(shell, &compiled)?)?;
            shell.write_file(module.packed(), gzip(&bytes, Compression::fast())?)?;
        }
        Ok(module)
    }

    pub fn glue(&self) -> String {
        format!("{}/bindings.js", self.folder)
    }

    /// The path of the gzipped module. It is gzipped because base64 would hide its patterns from a server's gzip.
    pub fn packed(&self) -> String {
        format!("{}/module.wasm.gz", self.folder)
    }

    /// Copies the glue's types to `bindings` in `folder`, where TypeScript looks for them.
    pub fn copy_types(&self, shell: &Shell, bindings: &Bindings, folder: &str) -> anyhow::Result<()> {
        let types = shell.read_file(format!("{}/bindings.d.ts", self.folder))?;
        Ok(shell.write_file(format!("{folder}/bindings/{}.d.ts", bindings.name), types)?)
    }

    /// Writes the glue for `compiled`. Returns the path of the module that fits that glue.
    fn bind(&self, shell: &Shell, compiled: &Path) -> anyhow::Result<String> {
        rust::helper(shell, "xtask-bindgen")?.arg(compiled).arg(&self.folder).run()?;
        Ok(format!("{}/bindings_bg.wasm", self.folder))
    }
}

fn compile(shell: &Shell, profile: &str, packages: &[&str]) -> anyhow::Result<()> {
    let [cargo, rustc] = tools::wasm_toolchain(shell)?;
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // A panic's message names its source file, and must not reveal this machine's folders. Paths in the workspace are
    // relative already.
    for registry in shell.read_dir(cargo_home(shell)?.join("registry/src"))? {
        flags.push(format!("--remap-path-prefix={}=", registry.display()));
    }
    cmd!(shell, "{cargo} build --locked {packages...} --target {WASM_TARGET} --profile {profile}")
        .args(["--target-dir", "target/wasm"])
        .env("RUSTC", rustc)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    Ok(())
}

fn compiled_file(profile: &str) -> PathBuf {
    format!("target/wasm/{WASM_TARGET}/{profile}/carom_wasm.wasm").into()
}

fn cargo_home(shell: &Shell) -> anyhow::Result<PathBuf> {
    shell.var_os("CARGO_HOME").map_or_else(|| Ok(tools::home()?.join(".cargo")), |folder| Ok(folder.into()))
}

fn gzip(bytes: &[u8], level: Compression) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes)?;
    encoder.finish()
}
