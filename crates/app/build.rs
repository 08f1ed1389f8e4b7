//! Chooses the English that is built in: all of it, or in the split page only what its first load needs.

use std::{env, fs, io, path::Path};

const CATALOGUE: &str = "../../public/locales/en.txt";
const END_OF_FIRST_LOAD: &str = "\n# On demand";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=SPLIT_WASM");
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let whole = fs::read_to_string(CATALOGUE)?;
    let end = whole.find(END_OF_FIRST_LOAD).filter(|_| env::var_os("SPLIT_WASM").is_some());
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("english.txt"), &whole[..end.unwrap_or(whole.len())])
}
