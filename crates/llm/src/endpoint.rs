//! Where calls go, and the key that belongs to that place.

use std::{fmt, net::Ipv4Addr};

use crate::provider::Provider;

const USUAL_REPLY_CAP: u32 = 2048;
/// Enough for a reply of the usual cap from a slow server.
pub const USUAL_TIMEOUT_SECONDS: u32 = 120;
const OLLAMA_PORT: &str = ":11434";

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
        let is_ollama = self.provider == Provider::CUSTOM && host_of(&self.base_url).ends_with(OLLAMA_PORT);
        if is_ollama { Provider::OLLAMA } else { self.provider }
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
pub fn clean_base_url(pasted: &str, provider: Provider) -> Result<String, EndpointProblem> {
    let address = trim_pasted(pasted).split('#').next().unwrap_or_default();
    let (address, query) = address.split_once('?').unwrap_or((address, ""));
    let is_version = |pair: &&str| pair.starts_with("api-version=") && pair.bytes().all(|byte| byte.is_ascii_graphic());
    let version = query.split('&').find(is_version).map(|pair| ["?", pair].concat()).unwrap_or_default();
    let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let host = host.to_ascii_lowercase();
    if host.contains('@') {
        return Err(EndpointProblem::PasswordInUrl);
    }
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "" if is_nearby(&host) => "http",
        "http" => "http",
        "" | "https" => "https",
        _ => return Err(EndpointProblem::BadUrl),
    };
    let is_host = |byte: u8| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte);
    // A browser takes a bare number, such as a port typed alone, for the address of some other machine.
    let name = host.split(':').next().unwrap_or_default();
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && name.split('.').count() != 4;
    if is_number || !host.bytes().all(is_host) || !path.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(EndpointProblem::BadUrl);
    }

    let path = path.trim_end_matches('/');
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
    let path = if lacks_path { ["/", usual_path].concat() } else { path.to_owned() };
    Ok(format!("{scheme}://{host}{path}{version}"))
}

/// Whether an address is plain `http` on another machine, which a browser keeps an `https` page from calling.
pub(crate) fn is_insecure(url: &str) -> bool {
    url.starts_with("http://") && !is_on_this_machine(url)
}

pub fn is_on_this_machine(url: &str) -> bool {
    is_loopback(host_of(url))
}

/// With its port.
fn host_of(url: &str) -> &str {
    url.split(['/', '?']).nth(2).unwrap_or_default()
}

fn without_port(host: &str) -> &str {
    host.split(':').next().unwrap_or_default()
}

fn is_loopback(host: &str) -> bool {
    let name = without_port(host);
    let is_own_number = name.parse::<Ipv4Addr>().is_ok_and(|number| number.is_loopback() || number.is_unspecified());
    name == "localhost" || name.ends_with(".localhost") || is_own_number || host.starts_with("[::1]")
}

/// Only a host on this machine or its own network is taken to mean plain `http`, which carries the key in clear.
fn is_nearby(host: &str) -> bool {
    is_loopback(host) || without_port(host).parse::<Ipv4Addr>().is_ok_and(|number| number.is_private())
}
