//! Imports templates by file, drop or paste. Anything doubtful is shown before anything is stored.

use hidden_profile_core::app::shelf::{ShelfEvent, new_entries};
use web_sys::{DragEvent, File};

use crate::{
    browser::{clock, files, workbook},
    formats::{
        import::{self, Import},
        shelf::{Arrivals, Saved, with_free_ids},
    },
    text::number::grouped,
    ui::prelude::*,
};

const MAX_LISTED: usize = 500;

/// An import that waits for the user's word.
#[derive(Clone)]
struct Review {
    arrivals: Arrivals,
    problems: Vec<String>,
}

pub fn view() -> AnyView {
    let (job, pasted, notes, review) =
        (Job::new(), RwSignal::new(String::new()), RwSignal::new(Vec::new()), RwSignal::new(None::<Review>));
    let receive = async move |import: Import| {
        app().library.reload().await;
        app().notices.clear();
        let arrivals = Arrivals::sort(import.templates, app().library.shelf.read_untracked().entries());
        notes.set(import.notes);
        if import.problems.is_empty() && arrivals.clashes.is_empty() {
            review.set(None);
            commit(arrivals, false);
        } else {
            review.set(Some(Review { arrivals, problems: import.problems }));
        }
    };
    let open = move |files: Vec<File>| job.start(async move |_| receive(read_all(files).await).await);
    let paste = move || job.start(async move |_| receive(import::from_bytes(pasted.get_untracked().as_bytes())).await);
    let paste_box = move || {
        all(vec![
            field("field", t!("import.pasted"), bound(pasted)).kind("textarea").view(),
            row(vec![button(t!("import.add-pasted"), paste)]),
        ])
    };
    let on_drop = move |event: DragEvent| {
        let dropped = files::listed(event.data_transfer().and_then(|transfer| transfer.files()));
        if !dropped.is_empty() {
            event.prevent_default();
            open(dropped);
        }
    };
    let controls = vec![
        file_button(t!("import.import"), ".json,.csv,.tsv,.txt,.xlsx", Arc::new(open)),
        note(t!("import.hint")),
        html! { <a href="sample-tasks.csv" download="sample-tasks.csv">{words(t!("import.sample"))}</a> },
    ];
    html! {
        <div class="panel drop-zone" on:dragover=|event: DragEvent| event.prevent_default() on:drop=on_drop>
            {row(controls)}
            {details(words(t!("import.paste")), paste_box)}
            {job.view(t!("import.reading"))}
            {maybe(move || Some(review_view(review.get()?, review)))}
            {live(move || listed("note", &notes.get()))}
        </div>
    }
}

async fn read_all(files: Vec<File>) -> Import {
    let mut whole = Import::default();
    for file in &files {
        let mut import = read(file).await;
        if files.len() > 1 {
            import
                .problems
                .iter_mut()
                .chain(&mut import.notes)
                .for_each(|message| *message = [&file.name(), ": ", message].concat());
        }
        whole.extend(import);
    }
    whole
}

async fn read(file: &File) -> Import {
    if file.size() > import::MAX_FILE_BYTES as f64 {
        return Import::too_large();
    }
    match files::bytes(file).await {
        Some(bytes) if import::is_workbook(&bytes) => {
            import::from_workbook(&workbook::read(&bytes).await.unwrap_or_default())
        }
        Some(bytes) => import::from_bytes(&bytes),
        None => Import::refused(t!("import.unreadable", name = file.name())),
    }
}

fn listed(class: &'static str, messages: &[String]) -> AnyView {
    let mut items: Vec<AnyView> = messages.iter().take(MAX_LISTED).cloned().map(words).collect();
    items.extend(
        (messages.len() > MAX_LISTED)
            .then(|| words(t!("import.and-more", count = grouped(messages.len() - MAX_LISTED)))),
    );
    if items.is_empty() {
        nothing()
    } else {
        html! { <div class="long-list" tabindex="0">{list(class, items)}</div> }
    }
}

fn review_view(Review { arrivals, problems }: Review, review: RwSignal<Option<Review>>) -> AnyView {
    let choice = |label: String, replaces: bool| {
        let arrivals = arrivals.clone();
        button(label, move || {
            review.set(None);
            commit(arrivals.clone(), replaces);
        })
    };
    let (mut parts, mut buttons) = (Vec::new(), Vec::new());
    if !problems.is_empty() {
        parts.push(alert(all(vec![
            span("strong", t!("import.problems", count = grouped(problems.len()))),
            listed("", &problems),
        ])));
    }
    if !arrivals.clashes.is_empty() {
        let titles: Vec<String> = arrivals.clashes.iter().map(|(_, saved)| saved.template.title.clone()).collect();
        parts.push(alert(all(vec![
            span("strong", t!("import.clashes", count = grouped(titles.len()))),
            listed("", &titles),
        ])));
        buttons.push(choice(t!("import.keep-both"), false));
        buttons.extend((!arrivals.is_ambiguous).then(|| choice(t!("import.replace"), true)));
    } else if !arrivals.new.is_empty() {
        buttons.push(choice(t!("import.sound-ones", count = grouped(arrivals.new.len())), false));
    }
    buttons.push(quiet(t!("common.cancel"), move || review.set(None)));
    stack(vec![all(parts), row(buttons)])
}

fn commit(Arrivals { mut new, already_saved, clashes, .. }: Arrivals, replaces: bool) {
    let library = &app().library;
    let (clashing, namesakes): (Vec<_>, Vec<Saved>) = clashes.into_iter().unzip();
    let removed = if replaces { namesakes } else { Vec::new() };
    new.extend(clashing);
    let (shelf, freed): (_, std::collections::HashSet<&str>) =
        (library.own_templates(), removed.iter().map(|saved| saved.template.id.as_str()).collect());
    let mut taken = shelf.iter().map(|template| template.id.clone()).filter(|id| !freed.contains(id.as_str()));
    let added = new_entries(with_free_ids(new, &mut taken), clock::stamp());
    library.send(ShelfEvent::Replace { old: removed.clone(), new: added.clone() });

    let facts: usize = added.iter().map(|saved| saved.template.facts.len()).sum();
    let mut message = t!("import.done", count = grouped(added.len()), facts = grouped(facts));
    message.extend((already_saved > 0).then(|| [" ", &t!("import.already", count = grouped(already_saved))].concat()));
    app().notices.offer(message, t!("common.undo"), move || {
        library.send(ShelfEvent::Replace { old: added.clone(), new: removed.clone() })
    });
}
