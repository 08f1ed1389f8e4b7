//! Runs the user's command once: cases go in, and memories come out.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, bail, ensure};
use app::{
    memories::{
        cases::OwnCase,
        memory_file::{read_line, write_case},
    },
    shared::text::number::grouped,
};
use llm::{Given, shorten::excerpt};

use crate::{interrupt::Watch, progress, terminal};

const LOOK_EVERY: Duration = Duration::from_millis(20);
/// A line that never ends is cut here, and refused.
const MAX_LINE_BYTES: u64 = 4 << 20;

/// A command is stopped once it has written so many lines in a row that are no memory that was asked for.
const MOST_IDLE_LINES: usize = 10_000;
/// So many of the lines that are not memories at all are passed on.
const REMARKS_SHOWN: usize = 10;

/// Dropping it ends the command, and whatever that has started.
struct Running(Child);

/// `take` says whether a memory is one that was still awaited.
pub fn run(
    command: &str,
    cases: Vec<OwnCase>,
    patience: Duration,
    take: &mut dyn FnMut(String, Given) -> Result<bool>,
) -> Result<()> {
    let watch = Watch::begin();
    let bar = progress::bar("Remembering", cases.len());
    let mut awaited = cases.len();
    let child = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut running = Running(child.context("cannot start its command")?);
    let lines = running.converse(cases).context("cannot talk to its command")?;
    let mut output = Output::default();
    let mut heard = Instant::now();
    loop {
        match lines.recv_timeout(LOOK_EVERY) {
            Ok(bytes) => {
                let is_awaited = output.read(&bytes, take);
                if is_awaited.with_context(|| format!("line {} of its command's output", output.lines))? {
                    awaited -= 1;
                    heard = Instant::now();
                    bar.inc(1);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => match running.0.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => bail!("its command failed, with {status}"),
                None => thread::sleep(LOOK_EVERY),
            },
        }
        ensure!(watch.presses() == 0, "its command was interrupted");
        let is_idle = output.idle_lines > MOST_IDLE_LINES;
        let is_late = heard.elapsed() > patience;
        if awaited == 0 && (is_idle || is_late) {
            terminal::remark("The command went on after its last memory, and was stopped.");
            return Ok(());
        }
        ensure!(!is_idle, "its command wrote {} lines with no new memory, and was stopped", grouped(MOST_IDLE_LINES));
        ensure!(
            !is_late,
            "its command wrote no new memory for {} s, and was stopped. --memory-timeout allows longer",
            patience.as_secs()
        );
    }
}

/// Counts of what a command has written.
#[derive(Default)]
struct Output {
    lines: usize,
    /// Since the last memory that was awaited.
    idle_lines: usize,
    remarks: usize,
}

impl Output {
    /// Says whether the line is a memory that was awaited.
    fn read(&mut self, bytes: &[u8], take: &mut dyn FnMut(String, Given) -> Result<bool>) -> Result<bool> {
        self.lines += 1;
        self.idle_lines += 1;
        let text = String::from_utf8_lossy(bytes);
        let line = text.trim_start_matches('\u{feff}').trim();
        if !is_meant_as_memory(line) {
            self.pass_on(line);
            return Ok(false);
        }
        ensure!(str::from_utf8(bytes).is_ok(), "It is not UTF-8");
        let (id, given) = read_line(line).map_err(Error::msg)?;
        let is_awaited = take(id, given)?;
        if is_awaited {
            self.idle_lines = 0;
        }
        Ok(is_awaited)
    }

    fn pass_on(&mut self, line: &str) {
        if line.is_empty() {
            return;
        }
        self.remarks += 1;
        if self.remarks <= REMARKS_SHOWN {
            terminal::remark(&format!("The command says: {}", excerpt(line, 200)));
        }
    }
}

/// Libraries print banners and logs where the memories go. A memory that is badly written is still an error.
fn is_meant_as_memory(line: &str) -> bool {
    line.starts_with('{')
        && (line == "{" || ["\"id\"", "'id'", "\"memory\"", "'memory'"].iter().any(|key| line.contains(key)))
}

impl Running {
    /// Writing and reading have a thread each, so that a full pipe blocks neither.
    fn converse(&mut self, cases: Vec<OwnCase>) -> Option<Receiver<Vec<u8>>> {
        let mut input = self.0.stdin.take()?;
        let mut output = BufReader::new(self.0.stdout.take()?);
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
