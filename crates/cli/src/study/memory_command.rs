//! Runs the user's command once: cases go in, and memories come out.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, ensure};
use hidden_profile_core::{
    formats::memories::{read_line, write_case},
    llm::memories::Given,
    runner::own::cases::OwnCase,
};

use crate::{interrupt::Watch, progress};

const LOOK_EVERY: Duration = Duration::from_millis(20);
/// A line that never ends is cut here, and refused.
const MAX_LINE_BYTES: u64 = 4 << 20;

/// Dropping it ends the command, and whatever that has started.
struct Running(Child);

pub fn run(
    command: &str,
    cases: Vec<OwnCase>,
    patience: Duration,
    take: &mut dyn FnMut(String, Given) -> Result<()>,
) -> Result<()> {
    let (watch, bar) = (Watch::begin(), progress::bar("Remembering", cases.len()));
    let mut running = Running(
        shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot start its command")?,
    );
    let lines = running.converse(cases).context("cannot talk to its command")?;
    let (mut heard, mut number) = (Instant::now(), 0);
    loop {
        match lines.recv_timeout(LOOK_EVERY) {
            Ok(bytes) => {
                number += 1;
                let place = || format!("line {number} of its command's output");
                let line = String::from_utf8(bytes).ok().with_context(|| format!("{} is not UTF-8", place()))?;
                let line = line.trim_start_matches('\u{feff}').trim();
                if !line.is_empty() {
                    read_line(line).map_err(Error::msg).and_then(|(id, given)| take(id, given)).with_context(place)?;
                    heard = Instant::now();
                    bar.inc(1);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => match running.0.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => anyhow::bail!("its command failed, with {status}"),
                None => thread::sleep(LOOK_EVERY),
            },
        }
        ensure!(watch.presses() == 0, "its command was interrupted");
        let seconds = patience.as_secs();
        ensure!(
            heard.elapsed() < patience,
            "its command wrote nothing for {seconds} s, and was stopped. --memory-timeout allows longer"
        );
    }
}

impl Running {
    /// Writing and reading have a thread each, so that a full pipe blocks neither.
    fn converse(&mut self, cases: Vec<OwnCase>) -> Option<Receiver<Vec<u8>>> {
        let (mut input, mut output) = (self.0.stdin.take()?, BufReader::new(self.0.stdout.take()?));
        thread::spawn(move || cases.iter().try_for_each(|case| input.write_all(write_case(case).as_bytes())));
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let mut line = Vec::new();
            while output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
                sender.send(std::mem::take(&mut line)).ok()?;
            }
            Some(())
        });
        Some(lines)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(&self.0),
                rustix::process::Signal::KILL,
            );
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    // Python would otherwise hold its memories back in a buffer, and lose them when it is stopped.
    std::os::unix::process::CommandExt::process_group(shell.args(["-c", command]).env("PYTHONUNBUFFERED", "1"), 0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(shell.arg("/C").env("PYTHONUNBUFFERED", "1"), command);
    shell
}
