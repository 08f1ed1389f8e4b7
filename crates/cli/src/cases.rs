//! The `cases` command.

use std::io::{self, BufWriter, Write};

use hidden_profile_core::{formats::memories::write_case, runner::own::cases::OwnCase, study::plan::Plan};

pub fn write(plan: &Plan) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    OwnCase::all(plan).try_for_each(|case| output.write_all(write_case(&case).as_bytes()))?;
    output.flush()
}
