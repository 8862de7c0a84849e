//! `cargo xtask bench`: builds the engines and hands over to `benches/bench.py`.

use xshell::{Shell, cmd};

use crate::{python, tools, web};

pub fn run(shell: &Shell, arguments: &[String]) -> anyhow::Result<()> {
    let python = python::environment(shell)?;
    cmd!(shell, "{python} -m pip install --quiet --force-reinstall --no-deps .").run()?;
    let bench = || cmd!(shell, "{python} benches/bench.py {arguments...}").quiet();
    if arguments.iter().any(|argument| ["-h", "--help"].contains(&&**argument)) {
        return Ok(bench().run()?);
    }
    let chosen = bench().arg("--list").read()?;
    let needs = |group| chosen.lines().any(|line| line == group);
    if ["gas", "pile", "large-pile", "forces"].into_iter().any(needs) {
        cmd!(
            shell,
            "cargo build --locked --release --manifest-path benches/Cargo.toml --target-dir target/bench"
        )
        .run()?;
    }
    if (needs("lammps") || needs("flows")) && !shell.path_exists("target/lammps/bin/lmp") {
        cmd!(shell, "micromamba create --yes --quiet --prefix ./target/lammps --channel conda-forge lammps")
            .run()?;
    }
    if ["memory", "bodies", "rough-pile", "outputs", "packages", "page"].into_iter().any(needs) {
        cmd!(shell, "cargo build --locked --release").run()?;
    }
    if ["wasm", "forces", "machines", "page", "sizes"].into_iter().any(needs) {
        web::build_dist(shell)?;
    }
    if needs("page") {
        tools::browsers(shell)?;
    }
    if needs("wasm") {
        cmd!(shell, "npm ci --prefix benches --ignore-scripts --no-audit --no-fund").run()?;
    }
    Ok(bench().run()?)
}
