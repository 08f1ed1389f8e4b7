//! Notices and announcements. A modal dialog makes the rest of the page inert, so each has its own.

use crate::ui::{prelude::*, state::notices::Notice};

/// `dialog` is the id of the dialog that they stand in. Only the topmost place shows notices.
pub fn notices(dialog: Option<String>) -> AnyView {
    let notices = &app().notices;
    let shown = move || {
        let is_topmost = notices.dialogs.read().last() == dialog.as_ref();
        all(notices.shown.get().into_iter().filter(|_| is_topmost).map(notice).collect())
    };
    html! {
        <div class="notices" aria-live="polite">
            {live(shown)}
            {paragraph("unseen", live_text(|| notices.announcement.get()))}
        </div>
    }
}

fn notice(Notice { text, is_refusal, offer }: Notice) -> AnyView {
    let notices = &app().notices;
    let (dismissed, accepted) = (text.clone(), text.clone());
    let offer = offer.map(|(label, act)| {
        button(label, move || {
            notices.dismiss(&accepted);
            act();
        })
    });
    let message = if is_refusal { alert(words(text)) } else { sentence(text) };
    let parts = vec![
        message,
        offer.unwrap_or_else(nothing),
        remove_button(t!("common.dismiss"), move || notices.dismiss(&dismissed)),
    ];
    group(if is_refusal { "notice refusal" } else { "notice" }, parts)
}
