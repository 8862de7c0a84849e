//! The scripts, and what each is built from.

/// One of the two WebAssembly modules. Both come from the crate `carom-wasm`.
pub struct Bindings {
    /// TypeScript imports the module from `bindings/NAME`.
    pub name: &'static str,
    /// The crate's features.
    pub features: &'static str,
}

/// The engine, with all that a figure and the JavaScript package need.
const ENGINE: Bindings = Bindings { name: "carom", features: "" };
const LAB: Bindings = Bindings { name: "carom-lab", features: "lab" };
pub const BINDINGS: [Bindings; 2] = [ENGINE, LAB];

/// Where a script has its WebAssembly.
#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    /// Inside it.
    Own,
    /// Inside it, as a string beside a string of its own code. It writes both into the pages that it saves.
    OwnWithSource,
    /// In `world.js`, which it imports. So a page with both has one engine.
    OfPackage,
}

/// One file of `web/dist`.
pub struct Script {
    /// The file's name without `.js`.
    pub name: &'static str,
    /// The TypeScript that the script starts from, in `web/src`.
    pub entry: &'static str,
    /// esbuild's output format: `iife` for a classic script, or `esm` for a module.
    pub format: &'static str,
    pub bindings: Bindings,
    pub engine: Engine,
}

pub const SCRIPTS: [Script; 4] = [
    Script { name: "world", entry: "package/main.ts", format: "esm", bindings: ENGINE, engine: Engine::Own },
    Script {
        name: "elements",
        entry: "elements.ts",
        format: "esm",
        bindings: ENGINE,
        engine: Engine::OfPackage,
    },
    Script { name: "carom", entry: "main.ts", format: "iife", bindings: ENGINE, engine: Engine::Own },
    Script {
        name: "carom-lab",
        entry: "lab/main.ts",
        format: "iife",
        bindings: LAB,
        engine: Engine::OwnWithSource,
    },
];

/// Cargo's options that select the Rust of all scripts.
pub const ALL_PACKAGES: [&str; 4] = ["--package", "carom-wasm", "--features", "carom-wasm/lab"];
