//! `scripts/build` sets `SPLIT_WASM`. That turns the split points on, and keeps the relocations that the splitter reads.

fn main() {
    println!("cargo::rerun-if-env-changed=SPLIT_WASM");
    println!("cargo::rustc-check-cfg=cfg(split)");
    if std::env::var_os("SPLIT_WASM").is_some() {
        println!("cargo::rustc-cfg=split");
        println!("cargo::rustc-link-arg-bin=playground=--emit-relocs");
    }
}
