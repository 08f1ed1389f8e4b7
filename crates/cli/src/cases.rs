//! The `cases` command.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use app::memories::own_code::OwnCode;

use crate::design::DesignArguments;

#[derive(clap::Args)]
pub struct CaseArguments {
    /// Write each agent's private facts, for a whole pipeline, in place of a discussion
    #[arg(long)]
    briefings: bool,
    #[command(flatten)]
    design: DesignArguments,
}

impl CaseArguments {
    pub fn run(self) -> Result<()> {
        let plan = self.design.plan(&[])?;
        let code = if self.briefings { OwnCode::Pipeline } else { OwnCode::Memory };
        let mut output = BufWriter::new(io::stdout().lock());
        code.lines(&plan).try_for_each(|case| output.write_all(case.text.as_bytes()))?;
        Ok(output.flush()?)
    }
}
