//! Runs a test process under a time limit, and with the signals that it would have in a terminal.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use signal_hook::consts::SIGINT;
use wait_timeout::ChildExt;
use xshell::Cmd;

/// Several times what the longest suite takes on two cores.
const TIME_LIMIT: Duration = Duration::from_secs(15 * 60);

pub fn run(command: Cmd) -> anyhow::Result<()> {
    eprintln!("$ {command}");
    run_within(command, Stdio::inherit(), TIME_LIMIT).map(drop)
}

/// What `command` prints, which must be short enough to wait in a pipe.
pub fn read(command: Cmd) -> anyhow::Result<String> {
    let output = run_within(command, Stdio::piped(), TIME_LIMIT)?.wait_with_output()?;
    Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
}

fn run_within(command: Cmd, stdout: Stdio, limit: Duration) -> anyhow::Result<Child> {
    // A shell starts a background job with SIGINT ignored. Children inherit that, and a test of Ctrl-C
    // would wait for ever. A signal that has a handler here gets its default action in a child.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true)))?;
    let text = command.to_string();
    let started = Command::from(command).stdin(Stdio::null()).stdout(stdout).spawn();
    let mut child = started.with_context(|| format!("cannot start `{text}`"))?;
    let Some(status) = child.wait_timeout(limit)? else {
        let config = kill_tree::Config { signal: "SIGKILL".into(), include_target: true };
        kill_tree::blocking::kill_tree_with_config(child.id(), &config)?;
        child.wait()?;
        bail!("`{text}` was ended after {} s", limit.as_secs());
    };
    ensure!(status.success(), "`{text}` failed with {status}");
    Ok(child)
}

#[cfg(all(test, unix))]
mod tests {
    use xshell::{Shell, cmd};

    use super::*;

    #[test]
    fn a_process_past_its_limit_ends_with_its_children() {
        let shell = Shell::new().unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        let command = cmd!(shell, "sh -c '(sleep 20 && echo survived) & wait'");
        let error = run_within(command, writer.into(), Duration::from_millis(300)).unwrap_err();
        assert!(error.to_string().contains("was ended after"), "{error}");
        assert_eq!(std::io::read_to_string(reader).unwrap(), "");
    }

    #[test]
    fn a_test_process_hears_sigint_in_a_background_job() {
        let shell = Shell::new().unwrap();
        if shell.var_os("IN_BACKGROUND").is_some() {
            let error = read(cmd!(shell, "sh -c 'kill -INT $$'")).unwrap_err();
            return assert!(error.to_string().contains("SIGINT"), "{error}");
        }
        let (tests, job) = (std::env::current_exe().unwrap(), "\"$0\" background_job & wait $!");
        let output = cmd!(shell, "sh -c {job} {tests}").env("IN_BACKGROUND", "1").read().unwrap();
        assert!(output.contains("1 passed"), "{output}");
    }
}
