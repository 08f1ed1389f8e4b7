//! A learner's progress, and homework from its link to the teacher's CSV.

use app::{
    lesson::{
        Chapter, Course, Figures, HandedIn, Page, PastedReceipts, Receipt,
        progress::Progress,
        questions::{self, IDS, LessonQuestion},
    },
    shared::{
        choosing::{Answer, names::NAMES},
        links::fragment::Fragment,
        report::Body,
        text::{self, LANGUAGES},
    },
};
use engine::Unhurried;
use futures::executor::block_on;
use proptest::{collection::vec, option, sample::subsequence};
use testing::{arbitrary::check, json, read, template};

fn questions() -> Vec<LessonQuestion> {
    text::switch_to(&LANGUAGES[0], read("public/lessons/en.txt").leak());
    let task = template("scanners-1");
    questions::all(&block_on(Figures::of(&task, &Unhurried)).unwrap(), &task.options, task.correct)
}

fn pasted(text: &str) -> PastedReceipts {
    PastedReceipts::of(text, &Answer::default())
}

fn meeting_only() -> Course {
    Course::read(&Fragment::parse("#/learn?homework=meeting").unwrap()).0
}

fn code(progress: &str) -> String {
    Receipt::of(&Progress(progress.into()), &meeting_only()).unwrap().code()
}

#[test]
fn released_progress_is_kept_and_a_first_answer_stands() {
    let mut progress = Progress("alone,short,rescue,".into());
    assert_eq!(
        Vec::from_iter(Page::all().filter(|&page| progress.is_finished(page)).map(Page::id)),
        ["alone", "short", "rescue"]
    );
    assert_eq!(progress.next_page(&Course::default()), Page::Meeting);
    assert_eq!(progress.next_page(&Course { homework: Some(vec![Chapter::Agents]) }).id(), "owners");
    progress.give("owners", 2);
    progress.give("owners", 0);
    progress.finish(Page::Step(0));
    assert_eq!(progress.0, "alone,short,rescue,owners=2,");
}

#[test]
fn homework_has_its_chapters_and_the_ending() {
    assert_eq!(Vec::from_iter(meeting_only().pages().map(Page::id)), ["meeting", "remedies", "quiz", "ending"]);
    assert_eq!(meeting_only().after(Page::Remedies), Some(Page::Quiz));
    assert!(Course::read(&Fragment::parse("#/learn?homework=meting").unwrap()).1[0].contains("meting"));
}

#[test]
fn receipts_are_counted_once_each_and_a_mistyped_one_is_named() {
    let questions = questions();
    let early = code("reader=1,meeting=0,meeting,");
    let full = code("reader=1,meeting=0,meeting,remedies=1,remedies,quiz-1=1,quiz-2=0,quiz-3=0,quiz,");
    let other = code("reader=2,meeting=1,meeting,");
    let mistyped = other.replacen("HW-0", "HW-1", 1);
    let stack = pasted(&format!("Ann: {early}\nAnn\t{full}\n=Bo, {}\nCy {mistyped}", other.to_lowercase()));
    assert_eq!(stack.refusals, [format!("Cy: {mistyped} is mistyped or cut short.")]);
    assert!(pasted(&format!("Ann {early}\nDi {full}")).warnings[0].starts_with("“Di” and “Ann” used one browser"));
    assert_eq!(pasted(&format!("Ann {early}\nDi {full}")).receipts[0].receipt.code(), early);
    let csv = stack.csv(&questions);
    let rows: Vec<&str> = csv.lines().collect();
    assert!(
        rows[1].starts_with(&format!("Ann,{full},meeting ending,1,2,0,0,1,the Loft,0,Someone who asks,1,,,")),
        "{csv}"
    );
    assert!(rows[2].starts_with(&format!("'=Bo,{other},meeting ending,0,1,0,0,0,the Mill,1,,")), "{csv}");
    let Body::Bars(panels) = &stack.slides(&questions)[0].body else { panic!("no bars") };
    assert_eq!(
        Vec::from_iter(panels[0].bars.iter().map(|bar| (bar.label.as_str(), bar.share))),
        [("the Loft", 0.5), ("✓ the Mill", 0.5)]
    );
}

#[test]
fn receipts_of_this_release_keep_their_meaning() {
    let csv = pasted(&read("tests/fixtures/v2/receipts.txt")).csv(&questions());
    assert_eq!(csv, read("tests/fixtures/v2/homework.csv"));
}

#[test]
fn a_receipt_holds_all_that_its_learner_did() {
    let pages = Vec::from_iter(Page::all().filter(|&page| page != Page::Ending));
    let parts = (
        0..1_usize << 24,
        subsequence(Course::OPTIONAL.to_vec(), 0..=3),
        subsequence(pages, 0..=17),
        vec(option::of(0..3_usize), IDS.len()),
    );
    check(128, parts, |(learner, chapters, finished, answers)| {
        let receipt = Receipt { learner, course: Course { homework: Some(chapters) }, finished, answers };
        assert_eq!(
            pasted(&format!("Ann {} thanks", receipt.code())).receipts,
            [HandedIn { name: "Ann".into(), receipt }]
        );
    });
}

#[test]
fn progress_that_the_store_refused_goes_on_in_the_tab() {
    let latest = |stored: Option<&str>| Progress::latest(stored.map(str::to_owned), "alone,short,".into()).0;
    assert_eq!([None, Some("alone,")].map(latest), ["alone,short,"; 2]);
    // Another tab has gone another way, or has started over.
    assert_eq!([Some("alone,owners,"), Some("")].map(latest), ["alone,owners,", ""]);
}

#[test]
fn receipts_have_their_senders_names_as_teachers_paste_them() {
    for example in json("tests/fixtures/receipts.json").as_array().unwrap() {
        let read = pasted(example["paste"].as_str().unwrap());
        let names: Vec<&str> = read.receipts.iter().map(|entry| entry.name.as_str()).collect();
        assert_eq!(serde_json::json!(names), example["names"], "{}", example["kind"]);
        assert!(read.question.preview.rows.iter().map(|row| &row[0].text).eq(names));
        assert_eq!((read.refusals, read.warnings), (vec![], vec![]), "{}", example["kind"]);
    }
}

#[test]
fn another_column_gives_other_names_and_a_code_that_is_only_cut_short_is_named() {
    let form = format!("Name,Login,Receipt\nAnn Lee,al7,{}\nBo Ek,be2,{}", code("reader=1,"), code("reader=2,"));
    let mut answer = Answer::default();
    answer.choose(NAMES, "1");
    assert!(PastedReceipts::of(&form, &answer).receipts.iter().map(|entry| &entry.name).eq(["al7", "be2"]));
    assert_eq!(pasted("Ann: HW-0089-5600-2R09-8X...").refusals.len(), 1);
}

#[test]
fn homework_asks_whose_work_it_is_in_a_new_tab_or_after_a_receipt() {
    let asks = |progress: &str| {
        [(true, false), (false, true), (false, false)]
            .map(|(is_new_tab, is_from_start)| Progress(progress.into()).may_be_anothers(is_new_tab, is_from_start))
    };
    assert_eq!(asks(""), [false; 3]);
    assert_eq!(asks("meeting=1,"), [true, false, false]);
    assert_eq!(asks("meeting,ending,reader=7,"), [true, true, false]);
}
