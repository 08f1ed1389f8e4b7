//! Where a live class meets, and the login that lets its phones in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Broker {
    /// It never has a login in it.
    pub address: String,
    pub login: Login,
}

/// Every phone needs it, so it is in the students' link. It is empty if the broker asks for none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Login {
    pub user: String,
    pub password: String,
}

impl Broker {
    /// Older links and classes have their login in the address, as `user:password@`. A site's `room.json` may too.
    pub fn read(address: &str, login: Login) -> Self {
        let (scheme, rest) = address.split_once("://").unwrap_or_default();
        let Some((inner, host)) = rest.rsplit_once('@') else { return Self { address: address.to_owned(), login } };
        let (user, password) = inner.split_once(':').unwrap_or((inner, ""));
        Self { address: [scheme, "://", host].concat(), login: Login { user: user.into(), password: password.into() } }
    }
}
