//! The network and the clock for a model's client. Each call has a thread.

use std::{
    io::{ErrorKind, Read},
    time::{Duration, Instant},
};

use futures::{FutureExt, future::LocalBoxFuture};
use llm::{MAX_BODY_BYTES, NoResponse, Request, Response, Transport, is_on_this_machine};
use ureq::{
    Agent, Error, Proxy,
    config::ConfigBuilder,
    tls::{RootCerts, TlsConfig},
    typestate::AgentScope,
};

pub const MAX_CONCURRENCY: usize = 256;

/// It trusts what the machine trusts, as a browser does.
pub fn configuration() -> ConfigBuilder<AgentScope> {
    Agent::config_builder().tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
}

pub struct Http {
    agent: Agent,
    began: Instant,
}

impl Http {
    pub fn to(base_url: &str) -> Self {
        // A proxy would look for a server on this machine on its own.
        let proxy = Proxy::try_from_env().filter(|_| !is_on_this_machine(base_url));
        let pooled = configuration()
            .proxy(proxy)
            .max_idle_connections(MAX_CONCURRENCY)
            .max_idle_connections_per_host(MAX_CONCURRENCY);
        // A redirect could carry the key to another host.
        Self { agent: pooled.http_status_as_error(false).max_redirects(0).build().into(), began: Instant::now() }
    }
}

impl Transport for Http {
    fn send(&self, request: Request) -> LocalBoxFuture<'_, Result<Response, NoResponse>> {
        let agent = self.agent.clone();
        blocking::unblock(move || exchange(&agent, request).map_err(|error| cause(&error, &agent))).boxed_local()
    }

    fn sleep(&self, milliseconds: f64) -> LocalBoxFuture<'_, ()> {
        async_io::Timer::after(Duration::from_millis(milliseconds as u64)).map(drop).boxed_local()
    }

    fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64() * 1000.0
    }
}

fn cause(error: &Error, agent: &Agent) -> NoResponse {
    let mut reason = error.to_string();
    let is_of_certificate = reason.contains("certificate");
    match error {
        Error::Timeout(_) => return NoResponse::TimedOut,
        Error::Io(error) if is_cut(error.kind()) => return NoResponse::Lost,
        Error::Protocol(_) => return NoResponse::Lost,
        _ => {}
    }
    if is_of_certificate {
        reason += ". To trust its certificate, set SSL_CERT_FILE to the file of its authority";
    } else if let Some(proxy) = agent.config().proxy() {
        reason +=
            &format!(". HTTPS_PROXY or a like variable names the proxy {}, and NO_PROXY goes round it", proxy.host());
    }
    NoResponse::NotSent(reason)
}

fn is_cut(kind: ErrorKind) -> bool {
    matches!(
        kind,
        ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted | ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof
    )
}

fn exchange(agent: &Agent, Request { url, headers, body, timeout_seconds }: Request) -> Result<Response, Error> {
    let start = ureq::http::Request::builder().method(if body.is_some() { "POST" } else { "GET" }).uri(url);
    let request = headers.into_iter().fold(start, |request, (name, value)| request.header(name, value));
    let timeout = Some(Duration::from_secs(timeout_seconds.into()));
    let response =
        agent.run(agent.configure_request(request.body(body.unwrap_or_default())?).timeout_global(timeout).build())?;
    let retry_after = response.headers().get("retry-after").and_then(|value| value.to_str().ok()).map(str::to_owned);
    let status = response.status().as_u16();
    let mut bytes = Vec::new();
    response.into_body().into_reader().take(MAX_BODY_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Response {
        status,
        retry_after,
        body: String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned(),
    })
}
