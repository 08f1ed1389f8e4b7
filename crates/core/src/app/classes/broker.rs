//! A broker's address, as a teacher types it.

use crate::{classroom::sheet::is_local, t};

/// The address to keep. `is_secure` says whether students open the page over https.
pub fn address(typed: &str, is_secure: bool) -> Result<String, String> {
    let (scheme, rest) = typed.trim().split_once("://").unwrap_or(("wss", typed.trim()));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "wss" | "https" => "wss",
        "ws" | "http" => "ws",
        _ => return Err(t!("broker.not-websocket")),
    };
    let address = [scheme, "://", rest].concat();
    let (socket, _) = split_login(&address);
    let host = socket.split('/').nth(2).unwrap_or_default();
    if !host.starts_with(|first: char| first.is_alphanumeric() || first == '[') || rest.contains([' ', '#', '\t', '\n'])
    {
        Err(t!("broker.not-websocket"))
    } else if scheme == "ws" && is_secure && !is_local(&socket) {
        Err(t!("broker.insecure"))
    } else {
        Ok(address)
    }
}

/// The address without `user:password@`, and those two, which MQTT takes in its own way.
pub fn split_login(address: &str) -> (String, Option<(&str, &str)>) {
    let (scheme, rest) = address.split_once("://").unwrap_or_default();
    match rest.split('/').next().and_then(|authority| authority.rsplit_once('@')) {
        Some((login, _)) => {
            ([scheme, "://", &rest[login.len() + 1..]].concat(), Some(login.split_once(':').unwrap_or((login, ""))))
        }
        None => (address.to_owned(), None),
    }
}
