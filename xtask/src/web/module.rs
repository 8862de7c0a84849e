//! A script's WebAssembly module and its JavaScript glue.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::{Shell, cmd};

use super::script::{ALL_PACKAGES, Script};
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
    /// Compiles and optimizes the module of `script`.
    pub fn for_dist(shell: &Shell, script: &Script) -> anyhow::Result<Self> {
        compile(shell, "web", &["--package", script.package, "--features", script.features])?;
        let module = Self { folder: format!("web/build/modules/{}", script.name) };
        let bound = module.bind(shell, &compiled_file("web", script))?;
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

    /// Packs a module that `compile_quickly` built. In a quick build, the figure and the lab share one module.
    pub fn quick(shell: &Shell, script: &Script) -> anyhow::Result<Self> {
        let module = Self { folder: format!("web/build/modules/quick-{}", script.package) };
        let compiled = compiled_file("quick-web", script);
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
    pub fn copy_types(&self, shell: &Shell, script: &Script, folder: &str) -> anyhow::Result<()> {
        let types = shell.read_file(format!("{}/bindings.d.ts", self.folder))?;
        Ok(shell.write_file(format!("{folder}/bindings/{}.d.ts", script.name), types)?)
    }

    /// Writes the glue for `compiled`. Returns the path of the module that fits that glue.
    fn bind(&self, shell: &Shell, compiled: &Path) -> anyhow::Result<String> {
        rust::helper(shell, "xtask-bindgen")?.arg(compiled).arg(&self.folder).run()?;
        Ok(format!("{}/bindings_bg.wasm", self.folder))
    }
}

/// Compiles the modules of all scripts in one call of Cargo, so that the engine is compiled only once.
pub fn compile_quickly(shell: &Shell) -> anyhow::Result<()> {
    compile(shell, "quick-web", &ALL_PACKAGES)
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

fn compiled_file(profile: &str, script: &Script) -> PathBuf {
    format!("target/wasm/{WASM_TARGET}/{profile}/{}.wasm", script.package.replace('-', "_")).into()
}

fn cargo_home(shell: &Shell) -> anyhow::Result<PathBuf> {
    shell.var_os("CARGO_HOME").map_or_else(|| Ok(tools::home()?.join(".cargo")), |folder| Ok(folder.into()))
}

fn gzip(bytes: &[u8], level: Compression) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes)?;
    encoder.finish()
}
