//! Stands in for the `wasm-bindgen` program, most of whose minutes of compiling go to a test runner that we never use.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use pico_args::Arguments;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = Arguments::from_env();
    if arguments.contains("--version") {
        println!("wasm-bindgen {}", wasm_bindgen_shared::version());
        return Ok(());
    }
    let target: String = arguments.value_from_str("--target")?;
    ensure!(target == "web", "the only target is web");
    let folder: PathBuf = arguments.value_from_str("--out-dir")?;

    let mut bindgen = Bindgen::new();
    bindgen.web(true)?;
    bindgen.omit_default_module_path(false);
    bindgen.typescript(!arguments.contains("--no-typescript"));
    bindgen.demangle(!arguments.contains("--no-demangle"));
    bindgen.keep_lld_exports(arguments.contains("--keep-lld-exports"));
    if let Some(name) = arguments.opt_value_from_str::<_, String>("--out-name")? {
        bindgen.out_name(&name);
    }
    bindgen.input_path(arguments.free_from_str::<PathBuf>()?);
    let unknown = arguments.finish();
    ensure!(unknown.is_empty(), "unknown arguments: {unknown:?}");
    bindgen.generate(folder)
}
