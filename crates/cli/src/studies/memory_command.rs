//! Runs the user's command once: cases go in, and memories or answers come out.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, bail, ensure};
use app::{
    memories::{
        memory_file::read_line,
        own_code::{CaseLine, OwnCode},
    },
    shared::text::number::grouped,
};
use llm::{Given, shorten::excerpt};

use super::wording::Words;
use crate::{interrupt::Watch, progress, terminal};

/// In place of a command: whoever started the program reads the cases from its output, and answers on its input.
pub const CALLER: &str = "-";

const LOOK_EVERY: Duration = Duration::from_millis(20);
/// A line that never ends is cut here, and refused.
const MAX_LINE_BYTES: u64 = 4 << 20;

/// A command is stopped once it has written so many lines in a row that are no memory that was asked for.
const MOST_IDLE_LINES: usize = 10_000;
/// One bad result must not cost the good ones that follow it, but a command that writes only bad ones is stopped.
const MOST_REFUSALS_IN_A_ROW: usize = 10;
/// So many of the lines that are not memories at all are passed on.
const REMARKS_SHOWN: usize = 10;

/// Dropping it ends the command, and whatever that has started.
struct Running(Child);

/// `take` says whether a memory is one that was still awaited.
pub fn run(
    code: OwnCode,
    command: &str,
    cases: Vec<CaseLine>,
    patience: Duration,
    take: &mut dyn FnMut(String, Given) -> Result<bool>,
) -> Result<()> {
    let mut output = Output { code, lines: 0, idle_lines: 0, remarks: 0, first_refusal: None, refusals_in_a_row: 0 };
    let ended = listen(&mut output, command, cases, patience, take);
    output.first_refusal.map_or(ended, Err)
}

fn listen(
    output: &mut Output,
    command: &str,
    cases: Vec<CaseLine>,
    patience: Duration,
    take: &mut dyn FnMut(String, Given) -> Result<bool>,
) -> Result<()> {
    let watch = Watch::begin();
    let Words { one, timeout_flag, .. } = Words::of(output.code);
    let bar = progress::bar("Running your code", cases.len());
    let mut awaited = cases.len();
    let mut running = (command != CALLER).then(|| Running::start(command)).transpose()?;
    let lines = match &mut running {
        Some(running) => running.converse(cases).context("cannot talk to its command")?,
        None => ask_caller(&cases)?,
    };
    let mut heard = Instant::now();
    loop {
        match lines.recv_timeout(LOOK_EVERY) {
            Ok(bytes) => match output.read(&bytes, take) {
                Ok(true) => {
                    awaited -= 1;
                    heard = Instant::now();
                    bar.inc(1);
                }
                Ok(false) => {}
                Err(refusal) => output.refuse(refusal)?,
            },
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                let Some(Running(child)) = &mut running else { return Ok(()) };
                match child.try_wait()? {
                    Some(status) if status.success() => return Ok(()),
                    Some(status) => bail!("its command failed, with {status}"),
                    None => thread::sleep(LOOK_EVERY),
                }
            }
        }
        ensure!(watch.presses() == 0, "its command was interrupted");
        let is_idle = output.idle_lines > MOST_IDLE_LINES;
        let is_late = heard.elapsed() > patience;
        if awaited == 0 && (is_idle || is_late) {
            terminal::remark(&format!("The command went on after its last {one}, and was stopped."));
            return Ok(());
        }
        ensure!(!is_idle, "its command wrote {} lines with no new {one}, and was stopped", grouped(MOST_IDLE_LINES));
        ensure!(
            !is_late,
            "its command wrote no new {one} for {} s, and was stopped. {timeout_flag} allows longer",
            patience.as_secs()
        );
    }
}

/// Counts of what a command has written.
struct Output {
    code: OwnCode,
    lines: usize,
    /// Since the last memory that was awaited.
    idle_lines: usize,
    remarks: usize,
    first_refusal: Option<Error>,
    refusals_in_a_row: usize,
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
        let (id, given) = read_line(self.code, line).map_err(Error::msg)?;
        let is_awaited = take(id, given)?;
        if is_awaited {
            self.idle_lines = 0;
            self.refusals_in_a_row = 0;
        }
        Ok(is_awaited)
    }

    fn refuse(&mut self, refusal: Error) -> Result<()> {
        if self.first_refusal.is_none() {
            self.first_refusal = Some(refusal.context(format!("line {} of its command's output", self.lines)));
        }
        self.refusals_in_a_row += 1;
        ensure!(self.refusals_in_a_row < MOST_REFUSALS_IN_A_ROW, "its command was stopped");
        Ok(())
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
        && (line == "{"
            || ["\"id\"", "'id'", "\"memory\"", "'memory'", "\"answer\""].iter().any(|key| line.contains(key)))
}

/// An empty line ends the cases, since the report follows them. The caller must read them all before it answers.
fn ask_caller(cases: &[CaseLine]) -> io::Result<Receiver<Vec<u8>>> {
    let text: String = cases.iter().map(|case| case.text.as_str()).collect();
    writeln!(io::stdout(), "{text}")?;
    Ok(lines_of(io::stdin()))
}

fn lines_of(output: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let mut output = BufReader::new(output);
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut line = Vec::new();
        while output.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
            sender.send(std::mem::take(&mut line)).ok()?;
        }
        Some(())
    });
    lines
}

impl Running {
    fn start(command: &str) -> Result<Self> {
        shell(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map(Self)
            .context("cannot start its command")
    }

    /// Writing and reading have a thread each, so that a full pipe blocks neither.
    fn converse(&mut self, cases: Vec<CaseLine>) -> Option<Receiver<Vec<u8>>> {
        let mut input = self.0.stdin.take()?;
        thread::spawn(move || cases.iter().try_for_each(|case| input.write_all(case.text.as_bytes())));
        Some(lines_of(self.0.stdout.take()?))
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
