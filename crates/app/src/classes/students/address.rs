//! The address at which students reach the site.

use super::invitation::PAGE;

/// The address that a typed one means, without any fragment. None if it is not a web address.
pub fn public_address(typed: &str) -> Option<String> {
    let address = typed.trim().split('#').next()?;
    let (scheme, rest) = address.split_once("://").unwrap_or(("https", address));
    let is_web =
        ["http", "https"].contains(&scheme) && rest.starts_with(|first: char| first.is_alphanumeric() || first == '[');
    (is_web && !rest.contains(char::is_whitespace))
        .then(|| [scheme, "://", rest, if rest.contains('/') { "" } else { "/" }].concat())
}

/// The students' page on the site with this public address.
pub fn join_page(site: &str) -> String {
    let site = site.split('?').next().unwrap_or(site);
    let folder = site.rsplit_once('/').filter(|(_, file)| file.ends_with(".html")).map_or(site, |(folder, _)| folder);
    format!("{}/{PAGE}", folder.trim_end_matches('/'))
}

/// Whether an address leads to the device that opens it, and so not to the teacher's machine.
pub fn is_local(address: &str) -> bool {
    let host = address.split('/').nth(2).unwrap_or_default().to_ascii_lowercase();
    let name = host.split(':').next().unwrap_or_default();
    name == "localhost"
        || name.ends_with(".localhost")
        || ["127.", "0.0.0.0", "[::1]"].iter().any(|start| host.starts_with(start))
}
