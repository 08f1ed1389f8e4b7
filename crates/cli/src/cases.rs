//! The `cases` command.

use std::io::{self, BufWriter, Write};

use app::memories::{cases::OwnCase, memory_file::write_case};
use study::Plan;

pub fn write(plan: &Plan) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    OwnCase::all(plan).try_for_each(|case| output.write_all(write_case(&case).as_bytes()))?;
    output.flush()
}
