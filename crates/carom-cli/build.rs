//! Chooses the folder of the scripts that `carom` serves and writes into its pages.
//!
//! That is `web/dist`, unless `CAROM_SCRIPTS` has the absolute path of another. `cargo xtask test web` sets it to
//! the folder of a quick build.

fn main() {
    println!("cargo::rerun-if-env-changed=CAROM_SCRIPTS");
    // A relative path starts from `src`, where the scripts are included.
    let folder = std::env::var("CAROM_SCRIPTS").unwrap_or_else(|_| "../../../web/dist".to_owned());
    println!("cargo::rustc-env=CAROM_SCRIPTS={folder}");
}
