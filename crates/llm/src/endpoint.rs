//! Where calls go, and the key that belongs to that place.

use std::fmt;

use url::{Host, Url};

use crate::provider::Provider;

const USUAL_REPLY_CAP: u32 = 2048;
/// Enough for a reply of the usual cap from a slow server.
pub const USUAL_TIMEOUT_SECONDS: u32 = 120;
const OLLAMA_PORT: u16 = 11434;

/// A model and how to reach it. It has no key, so it can be stored and exported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub provider: Provider,
    pub base_url: String,
    pub model: String,
    /// The cap on each reply, thinking included.
    pub max_tokens: u32,
    /// None unless the user chose one.
    pub own_timeout: Option<u32>,
    pub thinking_off: bool,
}

impl Default for Endpoint {
    fn default() -> Self {
        Self {
            provider: Provider::CUSTOM,
            base_url: String::new(),
            model: String::new(),
            max_tokens: USUAL_REPLY_CAP,
            own_timeout: None,
            thinking_off: false,
        }
    }
}

impl Endpoint {
    /// Unless the user chose one, it grows with the reply cap, so that a reply that is paid for has time to arrive.
    pub fn timeout_seconds(&self) -> u32 {
        let usual = USUAL_TIMEOUT_SECONDS * self.max_tokens.div_ceil(USUAL_REPLY_CAP).max(1);
        self.own_timeout.unwrap_or(usual)
    }

    /// The provider whose rules its calls follow. A custom server on Ollama's port is Ollama.
    pub fn dialect(&self) -> Provider {
        let is_on_ollamas_port = Url::parse(&self.base_url).is_ok_and(|url| url.port() == Some(OLLAMA_PORT));
        if self.provider == Provider::CUSTOM && is_on_ollamas_port { Provider::OLLAMA } else { self.provider }
    }

    /// Whether its model is known to take a temperature and pay no heed to it.
    pub fn may_ignore_temperature(&self) -> bool {
        let model = self.model.to_ascii_lowercase();
        model.contains("gemini") || (model.contains("deepseek") && !self.thinking_off)
    }
}

/// Why what was typed is no address or no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndpointProblem {
    BadUrl,
    PasswordInUrl,
    BadKey,
}

/// A secret that is only ever given up to the base URL it was entered for.
#[derive(Clone, PartialEq, Eq)]
pub struct ApiKey {
    secret: String,
    base_url: String,
}

impl ApiKey {
    /// None for an empty field. Spaces, quotes and a leading "Bearer" come along with pasting, and are dropped.
    pub fn parse(pasted: &str, base_url: &str) -> Result<Option<Self>, EndpointProblem> {
        let trimmed = trim_pasted(pasted);
        let secret = trim_pasted(trimmed.strip_prefix("Bearer ").unwrap_or(trimmed));
        if !secret.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(EndpointProblem::BadKey);
        }
        Ok((!secret.is_empty()).then(|| Self { secret: secret.to_owned(), base_url: base_url.to_owned() }))
    }

    pub fn secret_for(&self, base_url: &str) -> Option<&str> {
        (self.base_url == base_url).then_some(&self.secret)
    }

    /// Servers echo keys in their errors. A placeholder such as "x" is no secret, and hiding it would garble replies.
    pub fn hide_in(&self, text: &str) -> String {
        if self.secret.len() < 8 { text.to_owned() } else { text.replace(&self.secret, "[key]") }
    }
}

impl fmt::Debug for ApiKey {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("ApiKey")
    }
}

fn trim_pasted(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || "\"'\u{200b}\u{feff}".contains(character))
}

/// The base URL that a pasted address means. Of a query only the version is kept, since the rest may hold a key.
///
/// Frozen: keys and replies are filed under it, so its host, port and path are spelled as they were typed.
pub fn clean_base_url(pasted: &str, provider: Provider) -> Result<String, EndpointProblem> {
    let typed = trim_pasted(pasted);
    let url = parse_address(typed).ok_or(EndpointProblem::BadUrl)?;
    if !url.username().is_empty() || url.password().is_some() {
        return Err(EndpointProblem::PasswordInUrl);
    }
    let host = url.host_str().unwrap_or_default();
    let with_port = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
    let path = url.path().trim_end_matches('/');
    // The parser drops a usual port, and mends mistakes: a port typed alone becomes some other machine's address.
    let lower = typed.to_ascii_lowercase();
    let after_scheme = lower.strip_prefix(&format!("{}://", url.scheme())).unwrap_or(&lower);
    let was_typed = |host: &&str| after_scheme.starts_with(&[host, path].concat().to_ascii_lowercase());
    let spellings = if url.port().is_some() { vec![&*with_port] } else { vec![&*with_port, host] };
    let host = spellings.into_iter().find(was_typed).ok_or(EndpointProblem::BadUrl)?;

    let mut base_url = format!("{}://{host}{}", url.scheme(), base_path(path, provider));
    if let Some(version) = url.query().unwrap_or_default().split('&').find(|pair| pair.starts_with("api-version=")) {
        base_url = format!("{base_url}?{version}");
    }
    Ok(base_url)
}

/// With no scheme, only a host on this machine or its own network means plain `http`, which carries the key in clear.
fn parse_address(typed: &str) -> Option<Url> {
    if typed.split(['?', '#']).next()?.contains("://") {
        return Url::parse(typed).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    }
    let plain = Url::parse(&format!("http://{typed}")).ok()?;
    // A lone word is more likely a pasted key, or "http" without its colon, than a server.
    let is_server = plain.host_str()?.contains(['.', ':']) || plain.port().is_some() || is_loopback(&plain);
    if !is_server || plain.host_str()?.contains([',', ';']) {
        return None;
    }
    let is_private = matches!(plain.host(), Some(Host::Ipv4(number)) if number.is_private());
    if is_private || is_loopback(&plain) { Some(plain) } else { Url::parse(&format!("https://{typed}")).ok() }
}

/// The path without the route of one kind of call, or the provider's usual path if that leaves none.
fn base_path(path: &str, provider: Provider) -> String {
    let usual_path = provider.base_url.splitn(4, '/').nth(3).unwrap_or_default();
    let routes = ["/chat/completions", "/completions", "/messages", "/responses"];
    let mut path = routes.iter().find_map(|route| path.strip_suffix(route)).unwrap_or(path);
    // After a base path, `/models` is the list of models. Azure has a base path that is only `/models`.
    let is_base = |base: &&str| base.ends_with("/v1") || (!provider.base_url.is_empty() && base.ends_with(usual_path));
    path = path.strip_suffix("/models").filter(is_base).unwrap_or(path);
    if ["/api/chat", "/api/generate", "/api/tags"].contains(&path) {
        path = "/v1";
    }
    let lacks_path = path.is_empty() && !usual_path.is_empty();
    if lacks_path { ["/", usual_path].concat() } else { path.to_owned() }
}

/// Whether an address is plain `http` on another machine, which a browser keeps an `https` page from calling.
pub(crate) fn is_insecure(address: &str) -> bool {
    Url::parse(address).is_ok_and(|url| url.scheme() == "http" && !is_loopback(&url))
}

pub fn is_on_this_machine(address: &str) -> bool {
    Url::parse(address).is_ok_and(|url| is_loopback(&url))
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(number)) => number.is_loopback() || number.is_unspecified(),
        Some(Host::Ipv6(number)) => number.is_loopback(),
        None => false,
    }
}
