//! The open class's name, the list of the others, and a new one.

use app::{
    classes::{
        ClassHeader, ClassList,
        legacy::class_record::{self, SavedClass},
        link_to, link_to_new,
    },
    lesson::HOMEWORK_STEP,
    shared::{
        links::fragment::{Fragment, View},
        text,
    },
    t,
};
use leptos::prelude::*;

use super::{class_file::OpenClassFile, open_class::OpenClass};
use crate::{
    browser::clock,
    components::{Button, Dialog},
    shared::{Navigation, Notices, StoredRecords},
};

#[component]
pub fn SavedClasses() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let navigation = expect_context::<Navigation>();
    let is_open = RwSignal::new(false);
    let count = move || open_class.class_list.with(|class_list| class_list.classes.len() + class_list.released.len());
    let homework = navigation.in_language(Fragment::new(View::Learn).with("step", HOMEWORK_STEP)).to_string();
    let items = move || {
        let class_list = open_class.class_list.get();
        let all = class_list.classes.iter().rev().map(|header| ListedClass::of(header, &class_list));
        let all = all.chain(class_list.released.iter().map(ListedClass::released));
        all.map(|listed| view! { <Listed listed on_open=move || is_open.set(false) /> }).collect_view()
    };
    view! {
        <div class="row">
            <span class="strong class-name">{move || open_class.header.read().name.clone()}</span>
            <Button on_press=move || is_open.set(true)>
                {move || t!("class.saved-count", count = count())}
            </Button>
            <Button on_press=move || navigation.go(link_to_new())>{t!("class.new")}</Button>
            <a class="button quiet" href=homework>{t!("homework.short")}</a>
        </div>
        <Dialog title=t!("class.saved") is_open on_close=move || is_open.set(false)>
            <OpenClassFile on_open=move || is_open.set(false) />
            <ul class="ruled">{items}</ul>
        </Dialog>
    }
}

struct ListedClass {
    name: String,
    detail: String,
    link: String,
    record_keys: Vec<String>,
    /// The titles of the teacher's own exercises that no other class has.
    exercises: Vec<String>,
}

fn detail(title: &str, students: usize, date: f64) -> String {
    t!("class.saved-detail", title = title, students = students, date = clock::written(date, text::language().code))
}

impl ListedClass {
    fn of(header: &ClassHeader, class_list: &ClassList) -> Self {
        let detail =
            detail(&header.seating.rounds[0].exercise.template.title, header.seating.present(), header.created);
        Self {
            name: header.name.clone(),
            detail,
            link: link_to(header.id).to_string(),
            record_keys: ClassList::record_keys(header),
            exercises: class_list.only_in(header).map(|exercise| exercise.template.title.clone()).collect(),
        }
    }

    fn released(saved: &SavedClass) -> Self {
        Self {
            name: saved.title.clone(),
            detail: clock::written(saved.changed, text::language().code),
            link: if saved.link.starts_with('#') { saved.link.clone() } else { String::new() },
            record_keys: vec![class_record::key(&saved.link)],
            exercises: Vec::new(),
        }
    }
}

#[component]
fn Listed(listed: ListedClass, #[prop(into)] on_open: Callback<()>) -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let stored_records = expect_context::<StoredRecords>();
    let notices = expect_context::<Notices>();
    let ListedClass { name, detail, link, record_keys, mut exercises } = listed;
    exercises.dedup();
    let is_current = link == link_to(open_class.header.read_untracked().id).to_string();
    let deleted = if exercises.is_empty() {
        t!("common.deleted", name = name)
    } else {
        t!("class.deleted-with", name = name, exercises = text::list(&exercises))
    };
    let delete_name = [t!("common.delete"), name.clone()].join(": ");
    let delete = move || stored_records.delete(record_keys.clone(), deleted.clone(), notices);
    // Deleting the open class would change the page, and take the offer to undo with it.
    let tool = if is_current {
        view! { <span class="note">{t!("class.open-now")}</span> }.into_any()
    } else {
        view! { <Button kind="quiet" name=delete_name on_press=delete>{t!("common.delete")}</Button> }.into_any()
    };
    view! {
        <li class="row spread saved-class">
            <div><a href=link on:click=move |_| on_open.run(())>{name}</a><span class="detail">{detail}</span></div>
            {tool}
        </li>
    }
}
