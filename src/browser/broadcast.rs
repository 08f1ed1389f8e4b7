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
        if let Some(folder) = key.split_inclusive('/').next()
            && !folders.contains(&folder)
        {
            folders.push(folder);
        }
    }
    for folder in folders {
        tell_of_folder(folder);
    }
}

pub fn tell_of_folder(folder: &str) {
    if let Some(channel) = CHANNEL.with(Clone::clone) {
        _ = channel.post_message(&folder.into());
    }
}

/// `handler` is given the folder of the records that another tab has changed, such as `template/`.
pub fn listen(handler: impl Fn(&str) + 'static) {
    let on_message = move |event: MessageEvent| handler(&event.data().as_string().unwrap_or_default());
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(on_message).into_js_value();
    if let Some(channel) = CHANNEL.with(Clone::clone) {
        channel.set_onmessage(Some(on_message.unchecked_ref()));
    }
}
