//! A broker's address, as a teacher types it.

use crate::{classes::students::is_local, t};

/// The address to keep. `is_secure` says whether students open the page over https.
pub fn address(typed: &str, is_secure: bool) -> Result<String, String> {
    let (scheme, rest) = typed.trim().split_once("://").unwrap_or(("wss", typed.trim()));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "wss" | "https" => "wss",
        "ws" | "http" => "ws",
        _ => return Err(t!("broker.not-websocket")),
    };
    let address = [scheme, "://", rest].concat();
    // A broker's query holds a password or a token, under any name.
    if rest.contains(['@', '?']) {
        Err(t!("broker.login-in-address"))
    } else if !rest.starts_with(|first: char| first.is_alphanumeric() || first == '[')
        || rest.contains([' ', '#', '\t', '\n'])
    {
        Err(t!("broker.not-websocket"))
    } else if scheme == "ws" && is_secure && !is_local(&address) {
        Err(t!("broker.insecure"))
    } else {
        Ok(address)
    }
}
