//! Finds the programs that the tasks need, and installs those that are missing.

use std::path::PathBuf;

use anyhow::Context;
use xshell::{Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The version of Rust that is taken from conda-forge where rustup cannot add the WebAssembly target.
const CONDA_RUST: &str = "1.96.0";

/// Installs the packages of `web/package-lock.json`, unless that was done since it last changed.
pub fn npm_packages(shell: &Shell) -> anyhow::Result<()> {
    const RECEIPT: &str = "web/node_modules/.installed-lock.json";
    let lock = shell.read_file("web/package-lock.json")?;
    if shell.read_file(RECEIPT).ok().as_ref() != Some(&lock) {
        let npm = program(shell, &["npm"], "npm")?;
        cmd!(shell, "{npm} ci --prefix web --ignore-scripts --no-audit --no-fund").run()?;
        shell.write_file(RECEIPT, lock)?;
    }
    Ok(())
}

/// Sets `CHROMIUM` and `FIREFOX` to the browsers' paths, unless the user has set them.
pub fn browsers(shell: &Shell) -> anyhow::Result<()> {
    // The headless shell has no window around its pages, and so opens one in less than half the time.
    const SHELL: &str = "chromium-headless-shell";
    let browsers: [(&str, &[&str], &str); 2] = [
        ("CHROMIUM", &[SHELL, "chromium", "chromium-browser", "google-chrome"], SHELL),
        ("FIREFOX", &["firefox-esr", "firefox"], "firefox-esr"),
    ];
    for (variable, names, package) in browsers {
        if shell.var_os(variable).is_none() {
            let browser = program(shell, names, package);
            shell
                .set_var(variable, browser.with_context(|| format!("set {variable} to the browser's path"))?);
        }
    }
    Ok(())
}

/// The `cargo` and `rustc` that can build WebAssembly.
pub fn wasm_toolchain(shell: &Shell) -> anyhow::Result<[PathBuf; 2]> {
    // The toolchain is kept outside the checkout, so that all checkouts share one download.
    let prefix = home()?.join(format!(".cache/carom/rust-{CONDA_RUST}"));
    let own = ["cargo", "rustc"].map(PathBuf::from);
    let conda = own.clone().map(|name| prefix.join("bin").join(name));
    let has_target = |[_, rustc]: &&[PathBuf; 2]| {
        let library =
            cmd!(shell, "{rustc} --print target-libdir --target {WASM_TARGET}").ignore_stderr().read();
        library.is_ok_and(|library| shell.path_exists(library))
    };
    if let Some(toolchain) = [&own, &conda].into_iter().find(has_target) {
        return Ok(toolchain.clone());
    }
    if cmd!(shell, "rustup target add {WASM_TARGET}").run().is_ok() {
        return Ok(own);
    }
    let packages = ["rust", &format!("rust-std-{WASM_TARGET}")].map(|name| format!("{name}={CONDA_RUST}"));
    cmd!(
        shell,
        "micromamba create --quiet --yes --prefix {prefix} --override-channels -c conda-forge {packages...}"
    )
    .run()
    .with_context(|| format!("install Rust's target {WASM_TARGET}, with rustup or micromamba"))?;
    Ok(conda)
}

pub fn home() -> anyhow::Result<PathBuf> {
    std::env::home_dir().context("found no home folder; set HOME")
}

/// The first of `names` on the PATH, after installing Debian's `package` if there is none.
pub fn program(shell: &Shell, names: &[&str], package: &str) -> anyhow::Result<PathBuf> {
    let find = || names.iter().find_map(|name| which::which(name).ok());
    if find().is_none() && which::which("apt-get").is_ok() {
        let launcher = if cmd!(shell, "id -u").read()? == "0" { "env" } else { "sudo" };
        let apt = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"];
        cmd!(shell, "{launcher} {apt...} update").run()?;
        // The font Liberation has the widths that the pictures' labels are laid out for.
        cmd!(shell, "{launcher} {apt...} install --yes --no-install-recommends {package} fonts-liberation")
            .ignore_stdout()
            .run()?;
    }
    find().with_context(|| format!("found no {} on the PATH; install it", names[0]))
}
