//! The workbook reader. In the page it runs in a worker. Natively it reads standard input and prints JSON.

use std::io::{self, Read};

#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn read_workbook(bytes: &[u8]) -> String {
    hidden_profile_workbook::read(bytes)
}

fn main() -> io::Result<()> {
    if cfg!(not(target_arch = "wasm32")) {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        println!("{}", read_workbook(&bytes));
    }
    Ok(())
}
