//! The dialog that connects a model.

use super::{prelude::*, state::models::Connection};
use crate::llm::{
    endpoint::{ApiKey, Endpoint, clean_base_url},
    provider::Provider,
};

/// The form as typed.
#[derive(Clone, Default)]
struct Draft {
    endpoint: Endpoint,
    key: String,
    /// The server that the key was typed for.
    key_host: String,
    remembers_key: bool,
}

impl Draft {
    fn of(connection: Connection) -> Self {
        let Connection { endpoint, key, remembers_key } = connection;
        let key = key.as_ref().and_then(|key| key.secret_for(&endpoint.base_url)).unwrap_or_default().to_owned();
        let mut draft = Self { endpoint, key, key_host: String::new(), remembers_key };
        draft.key_host = draft.host();
        draft
    }

    fn host(&self) -> String {
        let address = clean_base_url(&self.endpoint.base_url, self.endpoint.provider).unwrap_or_default();
        address.splitn(4, '/').take(3).collect()
    }

    /// A key that was typed before any address belongs to the first one that is chosen or used.
    fn bind_key(&mut self) {
        if self.key_host.is_empty() && !self.key.is_empty() {
            self.key_host = self.host();
        }
    }

    /// A key never follows the form to another server.
    fn move_to(&mut self, base_url: String) {
        self.endpoint.base_url = base_url;
        if !self.key_host.is_empty() && self.key_host != self.host() {
            (self.key, self.key_host) = Default::default();
        }
    }

    fn connection(&self, needs_model: bool) -> Result<Connection, String> {
        let base_url = clean_base_url(&self.endpoint.base_url, self.endpoint.provider)?;
        let (key, model) = (ApiKey::parse(&self.key, &base_url)?, self.endpoint.model.trim().to_owned());
        if needs_model && model.is_empty() {
            return Err(t!("model.no-name"));
        }
        Ok(Connection {
            endpoint: Endpoint { base_url, model, ..self.endpoint.clone() },
            key,
            remembers_key: self.remembers_key,
        })
    }
}

pub fn form() -> AnyView {
    let models = &app().models;
    let draft = RwSignal::new(Draft::of(models.connection.get_untracked().unwrap_or_default()));
    let (job, failure, success) = (Job::new(), RwSignal::new(None), RwSignal::new(String::new()));
    let listed = RwSignal::new(Vec::<String>::new());
    let checked = move |needs_model: bool| {
        draft.write().bind_key();
        let connection = draft.get_untracked().connection(needs_model);
        success.set(String::new());
        failure.set(connection.clone().err());
        connection.ok()
    };
    let list_models = move || {
        let Some(connection) = checked(false) else { return };
        job.start(async move |_| match connection.client().list_models().await {
            Ok(names) => {
                success.set(t!("model.listed", count = names.len()));
                if let (Some(first), true) = (names.first(), connection.endpoint.model.is_empty() && names.len() == 1) {
                    draft.write().endpoint.model = first.clone();
                }
                listed.set(names);
            }
            Err(problem) => failure.set(Some(problem.advice(connection.endpoint.provider))),
        });
    };
    let test = move || {
        let Some(connection) = checked(true) else { return };
        job.start(async move |_| match connection.client().test().await {
            Ok(reply) => success.set(t!("model.works", sent = reply.sent)),
            Err(problem) => failure.set(Some(problem.advice(connection.endpoint.provider))),
        });
    };
    let close_with = move |connection: Option<Connection>| {
        models.connect(connection);
        models.is_configuring.set(false);
    };
    let suggestions =
        live(move || all(listed.get().into_iter().map(|name| html! { <option value=name></option> }).collect()));
    stack(vec![
        note(t!("model.intro")),
        fields(draft),
        html! { <datalist id="model-names">{suggestions}</datalist> },
        row(vec![button(t!("model.list"), list_models), button(t!("model.test"), test)]),
        job.view(t!("model.waiting")),
        problem(failure),
        status(t!("model.check"), "note", live_text(move || success.get())),
        row(vec![
            primary(t!("common.save"), move || _ = checked(true).map(|connection| close_with(Some(connection)))),
            when(
                move || models.connection.read().is_some(),
                move || quiet(t!("model.disconnect"), move || close_with(None)),
            ),
        ]),
    ])
}

fn fields(draft: RwSignal<Draft>) -> AnyView {
    let endpoint = move || draft.get().endpoint;
    let choose = move |provider: Provider| {
        let mut draft = draft.write();
        draft.endpoint.provider = provider;
        if provider != Provider::CUSTOM {
            draft.move_to(provider.base_url.to_owned());
            draft.bind_key();
        }
    };
    let type_key = move |key: String| {
        let mut draft = draft.write();
        (draft.key, draft.key_host) = (key, draft.host());
    };
    let advanced = move || {
        let cap =
            bind(move || endpoint().max_tokens as usize, move |cap| draft.write().endpoint.max_tokens = cap as u32);
        let timeout = bind(
            move || endpoint().timeout_seconds as usize,
            move |wait| draft.write().endpoint.timeout_seconds = wait as u32,
        );
        let thinking =
            bind(move || endpoint().thinking_off, move |is_off| draft.write().endpoint.thinking_off = is_off);
        all(vec![
            row(vec![
                number_field("field", t!("model.cap"), [16, 200_000], cap),
                number_field("field", t!("model.timeout"), [1, 3600], timeout),
            ]),
            checkbox(words(t!("model.thinking-off")), thinking),
        ])
    };
    all(vec![
        select(
            "field",
            t!("model.provider"),
            Arc::new(|| named(Provider::ALL)),
            by_id(move || endpoint().provider, choose),
        ),
        live_note(move || endpoint().provider.hint()),
        field("field", t!("model.base-url"), bind(move || endpoint().base_url, move |url| draft.write().move_to(url)))
            .placeholder("http://localhost:11434/v1".to_owned())
            .view(),
        field(
            "field",
            t!("model.model"),
            bind(move || endpoint().model, move |model| draft.write().endpoint.model = model),
        )
        .suggesting("model-names")
        .view(),
        field("field", t!("model.key"), bind(move || draft.get().key, type_key)).kind("password").view(),
        checkbox(
            words(t!("model.remember")),
            bind(move || draft.get().remembers_key, move |is_on| draft.write().remembers_key = is_on),
        ),
        details(words(t!("model.advanced")), advanced),
    ])
}
