//! The TypeScript declarations in `web/dist`: those generated from Rust, and those of the npm package's own files.

use xshell::{Shell, cmd};

use crate::{rust, tools};

/// The TypeScript files whose types the npm package has.
const PUBLIC_FILES: [&str; 14] = [
    "carom-element",
    "element-base",
    "elements",
    "events",
    "follower-element",
    "main",
    "own-engine",
    "react",
    "scene-element",
    "slider-element",
    "value-element",
    "world",
    "lab/main",
    "lab/lab-element",
];

/// Each argument of `xtask-schema`, and the file that is generated from the schema that it prints.
const GENERATED_FILES: [(&str, &str); 2] =
    [("javascript", "types/data.d.ts"), ("page", "bindings/page.d.ts")];

/// Writes all declarations into `folder`. `project` is the `tsconfig` that looks for them there.
pub fn write(shell: &Shell, project: &str, folder: &str) -> anyhow::Result<()> {
    tools::npm_packages(shell)?;
    for (user, file) in GENERATED_FILES {
        let types = cmd!(shell, "node web/node_modules/.bin/json2ts --no-additionalProperties")
            .arg("--bannerComment=// Generated from Rust by `cargo xtask web`. Do not edit.")
            .stdin(rust::schema(shell, user)?)
            .read()?;
        shell.write_file(format!("{folder}/{file}"), types + "\n")?;
    }
    for (name, types) in PUBLIC_FILES.iter().zip(declare(shell, &["--project", project])?) {
        shell.write_file(format!("{folder}/types/{name}.d.ts"), types)?;
    }
    Ok(())
}

/// The declarations of each of `PUBLIC_FILES`, as `tsc` writes them with `options`.
pub fn declare(shell: &Shell, options: &[&str]) -> anyhow::Result<Vec<String>> {
    let scratch = shell.create_temp_dir()?;
    let folder = scratch.path();
    let mode = "--noCheck --noEmit false --declaration --emitDeclarationOnly --rootDir ..".split(' ');
    cmd!(shell, "npm run --silent --prefix web types -- {mode...} {options...} --outDir {folder}")
        .quiet()
        .run()?;
    PUBLIC_FILES
        .iter()
        .map(|name| Ok(shell.read_file(folder.join(format!("web/src/{name}.d.ts")))?))
        .collect()
}
