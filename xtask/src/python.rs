//! The Python package's generated types, and its checks, which build the wheel and test it as an installed package.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

use crate::{rust, test_process, tools};

const REQUIREMENTS: &str = "xtask/requirements.txt";
const TYPES: &str = "crates/carom-py/python/carom/_types.py";
const UV: &str = "uv==0.13.15";

/// The interpreter of a virtual environment with the pinned tools. They are installed again when their list changes.
pub fn environment(shell: &Shell) -> anyhow::Result<PathBuf> {
    let folder = shell.current_dir().join("target/python");
    let (python, receipt) = (interpreter(&folder), folder.join("installed.txt"));
    let wanted = shell.read_file(REQUIREMENTS)?;
    if shell.read_file(&receipt).ok().as_ref() != Some(&wanted) {
        let system = tools::program(shell, &["python3", "python"], "python3-venv")?;
        cmd!(shell, "{system} -m venv {folder}").run().context("install Python 3.11 or later, with venv")?;
        // uv installs the rest in a fifth of pip's time.
        cmd!(shell, "{python} -m pip install --quiet {UV}").run()?;
        cmd!(shell, "{python} -m uv pip install --quiet --requirement {REQUIREMENTS}").run()?;
        shell.write_file(receipt, wanted)?;
    }
    Ok(python)
}

fn interpreter(environment: &Path) -> PathBuf {
    environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
}

pub fn write_types(shell: &Shell) -> anyhow::Result<()> {
    Ok(shell.write_file(TYPES, generate_types(shell)?)?)
}

/// A `TypedDict` for each part of a scene and of a result. The options are in `pyproject.toml`.
fn generate_types(shell: &Shell) -> anyhow::Result<String> {
    let python = environment(shell)?;
    let types =
        cmd!(shell, "{python} -m datamodel_code_generator").stdin(rust::schema(shell, "python")?).read()?;
    Ok(cmd!(shell, "{python} -m ruff format --stdin-filename {TYPES}").stdin(types).read()? + "\n")
}

/// Runs the lints and the tests. `carom` must have been built, since the tests compare with it.
pub fn check(shell: &Shell, pytest_arguments: &[String]) -> anyhow::Result<()> {
    let python = environment(shell)?;
    ensure!(shell.read_file(TYPES)? == generate_types(shell)?, "{TYPES} is stale; run `cargo xtask types`");
    cmd!(shell, "{python} -m ruff format --check --quiet").run()?;
    cmd!(shell, "{python} -m ruff check --quiet").run()?;
    cmd!(shell, "{python} -m mypy").run()?;

    let carom = shell.current_dir().join("target/debug/carom");
    let scratch = shell.create_temp_dir()?;
    let (wheels, empty) = (scratch.path().join("wheels"), scratch.path().join("empty"));
    // Unoptimized, since these tests run little and the engine takes long to optimize.
    let quick = ["--profile", "dev", "--config", "profile.dev.package.carom.opt-level=0"];
    let maturin = python.with_file_name("maturin");
    cmd!(shell, "{maturin} build --locked {quick...} --interpreter {python} --out {wheels}").run()?;
    let wheel = shell.read_dir(wheels)?.pop().context("maturin wrote no wheel")?;
    ensure!(wheel.to_string_lossy().contains("-abi3-"), "the wheel serves one version of Python only");

    // The wheel must work in an environment that has only its declared dependencies.
    cmd!(shell, "{python} -m venv --without-pip {empty}").run()?;
    let bare_python = interpreter(&empty);
    cmd!(shell, "{python} -m uv pip install --quiet --python {bare_python} {wheel}").run()?;
    let script = "import carom; print(carom.World('two-balls').run().digest)";
    let digest = test_process::read(cmd!(shell, "{bare_python} -I -c {script}"))?;
    let summary = test_process::read(cmd!(shell, "{carom} run two-balls --json"))?;
    ensure!(
        summary.contains(&format!("\"digest\":\"{digest}\"")),
        "the wheel ends on {digest}, unlike {summary}"
    );

    cmd!(shell, "{python} -m uv pip install --quiet --reinstall --no-deps {wheel}").run()?;
    test_process::run(cmd!(shell, "{python} -m pytest --quiet {pytest_arguments...}"))
}
