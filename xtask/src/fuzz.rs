//! `cargo xtask fuzz`: libFuzzer on one of the readers. It needs a C++ compiler, and no nightly Rust.

use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Arguments {
    /// The reader to feed
    #[arg(value_parser = ["scene", "csv", "xyz", "lammps", "snapshot", "link"])]
    reader: String,
    /// How long to run
    #[arg(long, value_name = "N", default_value_t = 600)]
    seconds: u32,
}

/// The compiler's flags. Coverage guides libFuzzer, and the checks turn a silent fault into a panic.
const FLAGS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Coverflow-checks -Cdebug-assertions";

pub fn run(shell: &Shell, Arguments { reader, seconds }: &Arguments) -> anyhow::Result<()> {
    // Naming the target keeps the flags away from build scripts.
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    cmd!(shell, "cargo build --locked --release -p carom-fuzz --features libfuzzer --target {host} --target-dir target/fuzz")
        .env("RUSTFLAGS", FLAGS)
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
        .run()?;
    let program = shell.current_dir().join(format!("target/fuzz/{host}/release/carom-fuzz"));
    // An input that fails is left in this folder, and the corpus grows from run to run.
    let _folder = shell.push_dir(shell.create_dir(format!("target/fuzz/{reader}"))?);
    let limits = ["-max_len=8192", "-timeout=30", "-rss_limit_mb=1024"];
    let time = format!("-max_total_time={seconds}");
    shell.create_dir("corpus")?;
    Ok(cmd!(shell, "{program} corpus {limits...} {time}").env("CAROM_READER", reader).run()?)
}
