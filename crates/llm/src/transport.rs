//! The network and the clock, as the client sees them. The browser supplies real ones; tests supply their own.

use futures::future::LocalBoxFuture;

/// A transport stops reading a body once it is longer than this.
pub const MAX_BODY_BYTES: usize = 4 << 20;

#[derive(Clone, PartialEq, Eq)]
pub struct Request {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    /// A JSON body makes it a POST.
    pub body: Option<String>,
    pub timeout_seconds: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    /// Most providers do not let a page read this header.
    pub retry_after: Option<String>,
    pub body: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoResponse {
    /// No connection was made, for this reason, so nothing was sent.
    NotSent(String),
    /// It may have been sent. A browser does not say whether the network, the server or CORS was at fault.
    Lost,
    TimedOut,
}

pub trait Transport {
    /// Dropping the future aborts the request.
    fn send(&self, request: Request) -> LocalBoxFuture<'_, Result<Response, NoResponse>>;

    fn sleep(&self, milliseconds: f64) -> LocalBoxFuture<'_, ()>;

    /// Milliseconds since some fixed moment.
    fn now(&self) -> f64;

    /// Whether requests come from an `https` page.
    fn is_secure(&self) -> bool {
        false
    }
}
