//! Chooses among the user's templates and the built-in ones.

use crate::{engine::template::Template, ui::prelude::*};

/// The Templates view lists them all; a menu of thousands would help nobody.
const MAX_SAVED_IN_MENU: usize = 200;

pub fn template_picker(class: &'static str, Binding { get, set }: Binding<Arc<Template>>) -> AnyView {
    let (library, job) = (&app().library, Job::new());
    library.fetch_listings();
    let current = get.clone();
    let chosen = Memo::new(move |_| {
        let template = current();
        match library.saved_as(&template) {
            Some(saved) => saved.key,
            None if library.is_original(&template) => template.id.clone(),
            None => String::new(),
        }
    });
    let options = move || {
        let (shelf, listings) = (library.shelf.get(), library.listings.get());
        let mine = shelf
            .iter()
            .take(MAX_SAVED_IN_MENU)
            .map(|saved| (saved.key.clone(), t!("picker.mine", title = saved.template.title)));
        let mut options: Vec<(String, String)> =
            mine.chain(listings.iter().map(|entry| (entry.id.clone(), entry.title.clone()))).collect();
        if options.iter().all(|(id, _)| *id != chosen.get()) {
            options.insert(0, (chosen.get(), get().title.clone()));
        }
        options
    };
    let choose = move |id: String| {
        let set = set.clone();
        job.start(async move |_| {
            let saved =
                library.shelf.get_untracked().iter().find(|saved| saved.key == id).map(|saved| saved.template.clone());
            match if let Some(template) = saved { Ok(template) } else { library.builtin(&id).await } {
                Ok(template) => set(template),
                Err(problem) => app().notices.refuse(problem),
            }
        });
    };
    select(class, t!("picker.label"), Arc::new(options), bind(move || chosen.get(), choose))
}
