//! The three scripts, and what each is built from.

/// One file of `web/dist`.
pub struct Script {
    /// The file's name without `.js`. TypeScript imports its WebAssembly from `bindings/NAME`.
    pub name: &'static str,
    /// The TypeScript that the script starts from, in `web/src`.
    pub entry: &'static str,
    /// esbuild's output format: `iife` for a classic script, or `esm` for a module.
    pub format: &'static str,
    /// The crate of its bindings, and that crate's features.
    pub package: &'static str,
    pub features: &'static str,
    /// Whether the script holds its own code as a string, to write into the pages that it saves.
    pub carries_source: bool,
}

pub const SCRIPTS: [Script; 3] = [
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
pub const ALL_PACKAGES: [&str; 6] =
    ["--package", "carom-js", "--package", "carom-wasm", "--features", "carom-wasm/lab"];
