//! What editors and shells need to complete scenes and commands.

use carom::Scene;
use clap_complete::Shell;

use crate::failure::Failure;
use crate::output::print;

pub fn schema() -> Result<(), Failure> {
    print(|out| writeln!(out, "{:#}", Scene::json_schema()))
}

pub fn completions(shell: Shell, mut command: clap::Command) -> Result<(), Failure> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "carom", &mut script);
    print(|out| out.write_all(&script))
}
