//! `scripts/build` splits the wasm in two, and needs the linker's record of what refers to what.

fn main() {
    println!("cargo::rerun-if-env-changed=SPLIT_WASM");
    if std::env::var_os("SPLIT_WASM").is_some() {
        println!("cargo::rustc-link-arg-bin=playground=--emit-relocs");
    }
}
