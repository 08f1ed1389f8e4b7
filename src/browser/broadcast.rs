//! Tells the app's other tabs which kinds of record have changed.

use app::shared::storage::Change;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{BroadcastChannel, MessageEvent};

thread_local! {
    static CHANNEL: Option<BroadcastChannel> = BroadcastChannel::new("hidden-profile-playground").ok();
}

pub fn tell_of(changes: &[Change]) {
    let mut folders: Vec<&str> = Vec::new();
    for Change::Put(key, _) | Change::Delete(key) | Change::Clear(key) in changes {
        folders.extend(key.split_inclusive('/').next().filter(|folder| !folders.contains(folder)));
    }
    folders.into_iter().for_each(tell_of_folder);
}

pub fn tell_of_folder(folder: &str) {
    CHANNEL.with(|channel| channel.as_ref().map(|channel| channel.post_message(&folder.into())));
}

/// `handler` is given the folder of the records that another tab has changed, such as `template/`.
pub fn listen(handler: impl Fn(&str) + 'static) {
    let on_message = move |event: MessageEvent| handler(&event.data().as_string().unwrap_or_default());
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(on_message).into_js_value();
    CHANNEL.with(|channel| channel.as_ref().map(|channel| channel.set_onmessage(Some(on_message.unchecked_ref()))));
}
