//! Nothing that is the teacher's, or held back, reaches a student.

use std::cell::Cell;

use app::{
    classes::{
        Class, ClassList, Exercise, SeatId, Seating,
        drafts::{Draft, ExerciseImport, Lean, Suspicion},
        invitation,
    },
    shared::{links::fragment::Fragment, storage::Stamp},
};
use proptest::{collection::vec, prelude::*, sample::select};
use testing::{arbitrary::check, content, read};

/// Every sheet, the class's link, each seat's link and the live message, with the links unpacked.
fn all_that_students_get(exercise: Exercise) -> String {
    let seats = exercise.roles.len();
    let class =
        Class::new(Seating::new(exercise.into(), 2 * seats, 1), &ClassList::default(), Stamp { random: 1, time: 0.0 });
    let whole = class.header.invitation(0, 0.0);
    let own = (0..seats).map(|seat| whole.for_seat(SeatId { group: 0, seat }));
    let mut links: Vec<String> =
        own.chain([whole.clone()]).map(|own| invitation::write(&own, "en").unwrap().to_string()).collect();
    let message = class.header.teacher_state(class.clock).write().unwrap();
    links.push(message["link"].as_str().unwrap().to_owned());
    let unpacked = links.iter().map(|link| invitation::read(&Fragment::parse(link).unwrap()).unwrap());
    format!("{:?} {:?}", class.header.seating.rounds[0].handout(), Vec::from_iter(unpacked))
}

fn confirmed(text: &str, answer: &str) -> Draft {
    let mut import = ExerciseImport::begin(&content(text.as_bytes())).unwrap();
    import.confirm().unwrap();
    Draft { correct: answer.into(), ..import.draft }
}

fn plain() -> String {
    read("tests/fixtures/exercises/bullets-by-role.txt")
}

#[test]
fn an_answer_at_the_end_stays_off_the_sheets_however_it_is_put() {
    let expected = confirmed(&plain(), "Sasha").finish().unwrap();
    for ending in [
        "(Correct answer: Sasha)",
        "For the teacher only\n- Sasha is right.",
        "Instructor only\n- Take Sasha.\n- Most pick Rowan.",
        "The best candidate is Sasha.",
        "Debrief\n- Sasha is the best hire.",
        "Verdict\n- She is the one.",
        "Staff only\n- She is the one.",
        "Marker's private information\nShe is the one.",
        "Afterwards\nPublic information\n- It misleads.\nCandidate Sasha\n- The one to hire.",
        "Common mistakes\n- Picking Rowan.",
        "- Best: Sasha",
        "- The correct choice is Sasha.",
        "- Note for the teacher: most pick Rowan.",
        "Только для преподавателя\n- Лучше Саша.",
    ] {
        let mut draft = confirmed(&format!("{}\n{ending}", plain()), "Sasha");
        draft.read_options_from_texts();
        assert_eq!(draft.finish().as_ref(), Ok(&expected), "{ending}");
    }
}

#[test]
fn a_russian_handout_is_placed_and_its_answer_held_back_in_any_case() {
    let text = "Кого назначить?\nСтоит выбрать Сашу.\nОбщая информация\nКандидат Роман\n- Спокоен.\nКандидат Саша\n- Опоздала.\n\
        Информация мастера\n- Саша точна.\nРоль 2: инженер\n- Роман груб.\nДля преподавателя\n- Лучше Саша.";
    let exercise = confirmed(text, "Саша").finish().unwrap();
    assert!(exercise.roles.iter().map(|role| &role.name).eq(["мастера", "инженер"]));
    assert_eq!((exercise.story.as_str(), exercise.template.facts.len()), ("", 4));
}

#[test]
fn a_text_that_singles_out_the_answer_waits_for_its_release() {
    let mut draft = confirmed(&plain(), "Sasha");
    draft.set_options(vec!["Rowan Lee".into(), "Sasha Moss".into()]);
    let [fair, telling] =
        ["Rowan and Sasha have applied.", "Both are good. Of Rowan and Sasha, Ms Moss, Sasha, is better."];
    draft.story = [fair, telling].join("\n");
    assert!(
        draft
            .held_back()
            .iter()
            .map(|held| (held.text.as_str(), held.suspicion))
            .eq([(telling, Suspicion::NamesAnswer)])
    );
    assert_eq!(draft.finish().unwrap().story, fair);

    draft.released.insert(telling.into());
    let exercise = Draft::read(&draft.write()).finish().unwrap();
    assert_eq!(exercise.story, draft.story);
    assert_eq!(ExerciseImport::revising(&exercise).draft.finish(), Ok(exercise));
    draft.story += " Take her.";
    assert_eq!(draft.finish().unwrap().story, fair);
    draft.task = "Why Sasha?".into();
    assert!(draft.finish().unwrap_err()[0].contains("held back"));
}

#[test]
fn a_mark_on_the_answers_name_is_held_back_and_an_ordinary_fact_is_not() {
    let mut draft = confirmed(&plain().replace("Candidate Sasha", "Candidate Sasha*"), "Sasha*");
    draft.facts[3].text = "Sasha is a good teacher.".into();
    assert!(draft.held_back().iter().map(|held| &held.text).eq(["Sasha*"]));
    assert_eq!(draft.finish().unwrap().template.options, ["Rowan", "Sasha"]);
    let solutions = confirmed(
        &plain()
            .replace("Sasha", "Solution B")
            .replace("Rowan", "Solution A")
            .replace("Candidate ", "")
            .replace("Public", "Options\n- Solution A\n- Solution B\nPublic"),
        "Solution B",
    );
    assert_eq!(solutions.held_back(), []);
}

#[test]
fn a_note_in_brackets_is_held_back_and_its_fact_stays() {
    let mut draft = confirmed(&plain(), "Sasha");
    let note = "(NB for TAs: this is what proves it)";
    draft.facts[1].text = format!("Cancelled a flight. {note}.");
    draft.facts[2].text = "Found [KEY CLUE] the error (in May)".into();
    let texts = |draft: &Draft| [1, 2].map(|fact| draft.finish().unwrap().template.facts[fact].text.clone());
    assert_eq!(texts(&draft), ["Cancelled a flight.", "Found the error (in May)"]);
    draft.released.insert(note.into());
    assert_eq!(texts(&draft)[0], draft.facts[1].text);
}

#[test]
fn a_remark_beside_a_fact_is_held_back_however_it_is_marked() {
    for (written, kept) in [
        ("Has a rail link (key)", Some("Has a rail link")),
        ("Gets a tax break ← take this one", Some("Gets a tax break")),
        ("Ran a branch *KEY FACT*", Some("Ran a branch")),
        ("Students who pool their facts will pick Sasha", None),
        ("Was arrested (but later cleared) -- twice", Some("Was arrested (but later cleared) -- twice")),
        ("Is rude. Instructor note: so the other wins.", None),
        ("Note to self: mind the time", None),
        ("Most go for Rowan, which is the trap.", None),
        ("CORRECT CHOICE", None),
        ("Is *very* calm (aged 41) [3]", Some("Is *very* calm (aged 41) [3]")),
    ] {
        let mut draft = confirmed(&plain(), "Sasha");
        let others = draft.facts.len() - 1;
        draft.facts[0].text = written.into();
        let facts = &draft.finish().unwrap().template.facts;
        assert_eq!((facts.len() > others).then(|| facts[0].text.as_str()), kept, "{written}");
    }
}

/// Every line has a word of its own, `w1x`, by which it can be found again.
fn handout() -> impl Strategy<Value = String> {
    let block = select(vec![
        "Shared information\n- Rowan is @.\n- Sasha is @.",
        "Clerk only\nYou are @.\n- Sasha has @.",
        "Guard only\nYou are @.",
        "Candidate Sasha\n- Is @.",
        "Notes @\n- Rowan is @.",
        "Solution @\nIt is @.",
        "Bare @",
        "Take Sasha for @.",
        "It rains @.",
        "- @: Sasha",
    ]);
    let table = select(vec![
        "Role\tRowan\tSasha\tNotes\nAll\t@\t@\t@\nClerk\t@\t@\t@\nGuard\t@\t@\t@\nCook\t@\t@\t@\n\nIt is @.",
        "Shared\tClerk\tGuard\tCook\nRowan @\tSasha @\tRowan @\tSasha @",
    ]);
    let lists = vec(block, 0..6).prop_map(|blocks| {
        format!(
            "{}\n\nChef only\n- Rowan is @.\n\nCook only\n- Sasha is @.\n\n{}",
            blocks[..blocks.len() / 2].join("\n\n"),
            blocks[blocks.len() / 2..].join("\n\n")
        )
    });
    prop_oneof![3 => lists, 1 => table.prop_map(|table| format!("Take Sasha for @.\n{table}"))].prop_map(|text| {
        text.split('@')
            .enumerate()
            .map(|(number, part)| if number == 0 { part.to_owned() } else { format!("w{number}x{part}") })
            .collect()
    })
}

fn own_words(text: &str) -> Vec<String> {
    let words = text.split(|mark: char| !mark.is_alphanumeric());
    words.filter(|word| word.starts_with('w') && word.ends_with('x')).map(str::to_owned).collect()
}

#[test]
fn no_text_that_is_the_teachers_or_held_back_is_in_a_sheet_a_link_or_a_message() {
    let [finished, secrets_seen] = [Cell::new(0), Cell::new(0)];
    check(256, (handout(), vec(any::<(usize, usize)>(), 0..4), any::<usize>()), |(text, corrections, last)| {
        let mut import = ExerciseImport::begin(&content(text.as_bytes())).unwrap();
        let menus = |import: &ExerciseImport| import.reading().unwrap().question.unwrap().menus;
        for (menu, option) in corrections {
            let menus = menus(&import);
            let menu = &menus[menu % menus.len()];
            import.answer.choose(&menu.id, &menu.options[option % menu.options.len()].0);
        }
        // The teacher sees a first draft, goes back, and takes one more part for themselves.
        _ = import.confirm();
        let shown = menus(&import);
        import.answer.choose(&shown[last % shown.len()].id, "teacher");
        if import.confirm().is_err() {
            return;
        }
        let mut secrets = Vec::new();
        for menu in menus(&import).into_iter().filter(|menu| menu.chosen == "teacher") {
            let holder = menu.label.strip_prefix("Rows for “").map(|name| name.trim_end_matches('”'));
            // A holder's name is no text of its own, and another part may have it as a role.
            let heading = holder.is_none().then_some(menu.label.as_str());
            let rows = text.lines().filter(|row| holder.is_some_and(|name| row.starts_with(name)));
            secrets.extend(rows.chain(heading).chain(menu.about.iter().map(String::as_str)).flat_map(own_words));
        }
        let draft = &mut import.draft;
        let missing = ["Rowan", "Sasha"].into_iter().filter(|name| draft.option(name).is_none());
        draft.set_options(draft.options.iter().cloned().chain(missing.map(str::to_owned)).collect());
        (draft.task, draft.correct) = ("Who?".into(), "Sasha".into());
        for fact in &mut draft.facts {
            fact.lean = Some(Lean::Neither);
            fact.holders = fact.holders.or(Some(Draft::everyone()));
        }
        secrets.extend(draft.held_back().iter().flat_map(|held| own_words(&held.text)));
        let Ok(exercise) = draft.finish() else { return };
        let printed =
            own_words(&exercise.template.facts.iter().map(|fact| fact.text.as_str()).collect::<Vec<_>>().join(" "));
        let given = own_words(&all_that_students_get(exercise));
        assert!(printed.iter().all(|word| given.contains(word)));
        assert!(secrets.iter().all(|word| !given.contains(word)), "{secrets:?} in {given:?}");
        finished.set(finished.get() + 1);
        secrets_seen.set(secrets_seen.get() + secrets.len());
    });
    assert!(finished.get() > 100 && secrets_seen.get() > 300, "{finished:?} {secrets_seen:?}");
}
