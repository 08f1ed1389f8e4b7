//! The form that connects a model.

use app::{
    models::{Advice, Connection, ConnectionForm, ConnectionProblems},
    shared::text::Named,
    t,
};
use engine::Choice;
use leptos::prelude::*;
use llm::{Endpoint, Provider};

use super::connected::{Models, client};
use crate::{
    browser::{address, page},
    components::{Button, Checkbox, Drawer, NumberField, Progress, Refusal, Select, TextField, named},
    local_model::{LocalOffer, TabModel},
    shared::Job,
};

/// What a test or a listing found.
#[derive(Clone)]
struct Finding {
    /// It holds only while the form still says this.
    about: Typed,
    said: Result<String, String>,
}

#[derive(Clone, PartialEq)]
struct Typed {
    endpoint: Endpoint,
    key: String,
}

#[component]
pub fn ModelSettings() -> impl IntoView {
    let models = expect_context::<Models>();
    let form = RwSignal::new(ConnectionForm::of(models.connection.get_untracked().unwrap_or_default()));
    let job = Job::new();
    let listed = RwSignal::new(Vec::<String>::new());
    let finding = RwSignal::new(None::<Finding>);
    let typed = move || form.with(|form| Typed { endpoint: form.endpoint.clone(), key: form.key().to_owned() });
    let found = move || finding.get().filter(|finding| finding.about == typed()).map(|finding| finding.said);
    // Half an address is no mistake, so problems show only once the form has been used.
    let needs_model = RwSignal::new(None::<bool>);
    let problems =
        Memo::new(move |_| needs_model.get().and_then(|needs| form.read().parse(needs).err()).unwrap_or_default());
    let checked = move |needs: bool| {
        form.write().bind_key();
        finding.set(None);
        let connection = form.read_untracked().parse(needs).ok();
        needs_model.set(connection.is_none().then_some(needs));
        page::focus_soon("dialog [aria-invalid=true]".to_owned());
        connection
    };
    let list_models = move || {
        let Some(connection) = checked(false) else { return };
        let server = move || {
            form.with_untracked(|form| (form.endpoint.provider, form.endpoint.base_url.clone(), form.key().to_owned()))
        };
        let asked = server();
        job.start(async move |_| {
            let names = client(&connection).list_models().await;
            if server() != asked {
                return;
            }
            if let (Ok([only]), true) = (names.as_deref(), form.read_untracked().endpoint.model.is_empty()) {
                form.write().endpoint.model = only.clone();
            }
            listed.set(names.clone().unwrap_or_default());
            let said = names.map(|names| t!("model.listed", count = names.len()));
            let said = said.map_err(|failure| failure.advice(connection.endpoint.provider));
            finding.set(Some(Finding { about: untrack(typed), said }));
        });
    };
    let test = move || {
        let Some(connection) = checked(true) else { return };
        let about = untrack(typed);
        job.start(async move |_| {
            let client = client(&connection);
            let provider = connection.endpoint.provider;
            let said = client.test().await.map(|reply| t!("model.works", sent = reply.sent));
            form.write().note_test(Connection { refused: client.refused_fields(), ..connection });
            finding.set(Some(Finding { about, said: said.map_err(|failure| failure.advice(provider)) }));
        });
    };
    let close_with = move |connection: Option<Connection>| {
        models.connect(connection);
        models.is_configuring.set(false);
    };
    // The dialog has done its job, unless the user has gone on to type in it.
    let is_ready = expect_context::<TabModel>().is_ready;
    let untouched = untrack(typed);
    let close = move |&is_ready: &bool, _: Option<&bool>, _: Option<()>| {
        if is_ready && untrack(typed) == untouched {
            models.is_configuring.set(false);
        }
    };
    Effect::watch(move || is_ready.get(), close, false);
    let save = move || {
        if let Some(connection) = checked(true) {
            close_with(Some(connection));
        }
    };
    view! {
        <LocalOffer />
        <form class="stack own-model">
            <h3>{t!("model.own")}</h3>
            <p class="note">{t!("model.intro")}</p>
            <Fields form problems />
            <datalist id="model-names">
                {move || listed.get().into_iter().map(|name| view! { <option value=name></option> }).collect_view()}
            </datalist>
            <Drawer summary=t!("model.advanced")><Advanced form /></Drawer>
            <div class="row">
                <Button on_press=list_models>{t!("model.list")}</Button>
                <Button submits=true on_press=test>{t!("model.test")}</Button>
            </div>
            <Progress job label=t!("model.waiting") />
            <Refusal text=Signal::derive(move || found()?.err()) />
            <p class="note" role="status" aria-label=t!("model.check")>{move || found()?.ok()}</p>
            <div class="row">
                <Button kind="primary" submits=true is_default=true on_press=save>{t!("common.save")}</Button>
                <Show when=move || models.connection.read().is_some()>
                    <Button kind="quiet" on_press=move || close_with(None)>{t!("model.disconnect")}</Button>
                </Show>
            </div>
        </form>
    }
}

#[component]
fn Fields(form: RwSignal<ConnectionForm>, problems: Memo<ConnectionProblems>) -> impl IntoView {
    let text = move |read: fn(&ConnectionForm) -> &str| Signal::derive(move || read(&form.read()).to_owned());
    let take = move |write: fn(&mut ConnectionForm, String)| {
        move |typed: String| {
            write(&mut form.write(), typed);
            Ok(())
        }
    };
    // Browsers keep storage by host, and one GitHub account's sites all have the same one.
    let shares_storage = move || {
        form.read().remembers_key && address::base().split('/').nth(2).is_some_and(|host| host.ends_with(".github.io"))
    };
    view! {
        <Select
            label=t!("model.provider")
            options=named(Provider::ALL)
            value=text(|form| form.endpoint.provider.id())
            on_choose=move |id: String| form.write().choose(Provider::from_id(&id).unwrap_or(Provider::CUSTOM))
        />
        <p class="note">{move || form.read().endpoint.provider.hint()}</p>
        <TextField
            label=t!("model.base-url")
            placeholder="http://localhost:11434/v1".to_owned()
            value=text(|form| &form.endpoint.base_url)
            commit=take(ConnectionForm::type_address)
            refusal=Signal::derive(move || problems.get().address)
        />
        <TextField
            label=t!("model.model")
            suggestions="model-names"
            value=text(|form| &form.endpoint.model)
            commit=take(|form, model| form.endpoint.model = model)
            refusal=Signal::derive(move || problems.get().model)
        />
        <TextField
            label=t!("model.key")
            secret=true
            value=text(ConnectionForm::key)
            commit=take(ConnectionForm::type_key)
            refusal=Signal::derive(move || problems.get().key)
        />
        <Checkbox value=Signal::derive(move || form.read().remembers_key) on_toggle=move |is_on: bool| form.write().remembers_key = is_on>
            {t!("model.remember")}
        </Checkbox>
        <Show when=shares_storage><p class="warning">{t!("model.shared-host")}</p></Show>
    }
}

#[component]
fn Advanced(form: RwSignal<ConnectionForm>) -> impl IntoView {
    view! {
        <div class="row">
            <NumberField
                label=t!("model.cap")
                range=16..=200_000
                value=Signal::derive(move || form.read().endpoint.max_tokens)
                on_commit=move |cap: u32| form.write().endpoint.max_tokens = cap
            />
            <NumberField
                label=t!("model.timeout")
                range=1..=36_000
                value=Signal::derive(move || form.read().endpoint.timeout_seconds())
                on_commit=move |seconds: u32| form.write().endpoint.own_timeout = Some(seconds)
            />
        </div>
        <p class="note">{t!("model.cap-includes")}</p>
        <Checkbox
            value=Signal::derive(move || form.read().endpoint.thinking_off)
            on_toggle=move |is_off: bool| form.write().endpoint.thinking_off = is_off
        >
            {t!("model.thinking-off")}
        </Checkbox>
    }
}
