//! Mounts the app. It only runs in a browser.

fn main() {
    #[cfg(target_arch = "wasm32")]
    hidden_profile::start();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("This is a web app: run scripts/serve.");
}
