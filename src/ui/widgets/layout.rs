//! Text and containers.

use crate::ui::prelude::*;

pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    html! { <div class=class>{children}</div> }
}

/// Side by side, wrapping where there is no room.
pub fn row(children: Vec<AnyView>) -> AnyView {
    group("row", children)
}

pub fn stack(children: Vec<AnyView>) -> AnyView {
    group("stack", children)
}

/// Without a wrapper.
pub fn all(children: Vec<AnyView>) -> AnyView {
    children.into_any()
}

pub fn words(text: String) -> AnyView {
    text.into_any()
}

pub fn span(class: &'static str, text: String) -> AnyView {
    html! { <span class=class>{words(text)}</span> }
}

pub fn paragraph(class: &'static str, content: AnyView) -> AnyView {
    html! { <p class=class>{content}</p> }
}

pub fn sentence(text: String) -> AnyView {
    paragraph("", words(text))
}

pub fn note(text: String) -> AnyView {
    paragraph("note", words(text))
}

pub fn live_note(text: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    paragraph("note", live_text(text))
}

pub fn warning(text: String) -> AnyView {
    paragraph("warning", words(text))
}

pub fn alert(content: AnyView) -> AnyView {
    html! { <div class="alert" role="alert">{content}</div> }
}

/// An alert for as long as there is a problem.
pub fn problem(problem: RwSignal<Option<String>>) -> AnyView {
    maybe(move || problem.get().map(words).map(alert))
}

pub fn status(name: String, class: &'static str, content: AnyView) -> AnyView {
    html! { <div class=class role="status" aria-label=name>{content}</div> }
}

/// Focusable, so that a change of view can move a screen reader to it.
pub fn page_title(text: String) -> AnyView {
    html! { <h1 tabindex="-1">{words(text)}</h1> }
}

pub fn heading(text: String) -> AnyView {
    html! { <h2 tabindex="-1">{words(text)}</h2> }
}

pub fn subheading(text: String) -> AnyView {
    html! { <h3>{words(text)}</h3> }
}

pub fn panel(title: String, children: Vec<AnyView>) -> AnyView {
    group("panel", vec![heading(title), all(children)])
}

pub fn list(class: &'static str, items: Vec<AnyView>) -> AnyView {
    let items: Vec<AnyView> = items.into_iter().map(|item| html! { <li>{item}</li> }).collect();
    html! { <ul class=class>{items}</ul> }
}

pub fn link(class: &'static str, text: String, address: String) -> AnyView {
    html! { <a class=class href=address>{words(text)}</a> }
}

/// Its content is built when it is first opened.
pub fn details(summary: AnyView, content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(summary: AnyView, content: Getter<AnyView>) -> AnyView {
        let was_opened = RwSignal::new(false);
        let body = group("stack", vec![when(move || was_opened.get(), move || content())]);
        html! { <details><summary on:click=move |_| was_opened.set(true)>{summary}</summary>{body}</details> }
    }
    erased(summary, Arc::new(content))
}
