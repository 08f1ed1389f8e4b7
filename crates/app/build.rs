//! Chooses the English that is built in: all of it, or in the split page only what its first load needs.

use std::{env, fs, io, path::Path};

const ENGLISH: &str = "../../public/locales/en";
const FIRST_LOAD: &str = "first-load.txt";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=SPLIT_WASM");
    println!("cargo::rerun-if-changed={ENGLISH}");
    let mut paths = fs::read_dir(ENGLISH)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    if env::var_os("SPLIT_WASM").is_some() {
        paths.retain(|path| path.ends_with(FIRST_LOAD));
    }
    let texts = paths.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("english.txt"), texts.join("\n"))
}
