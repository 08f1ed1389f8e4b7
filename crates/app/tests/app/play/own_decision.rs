//! "Make it yours", and what is shared of it.

use std::sync::Arc;

use app::{
    play::{
        Beat, Board, BoardResult, NoStory, Story, Verdict,
        last_boards::LastBoards,
        own_decision::{OwnDecision, OwnOption},
        picture,
        play_link::{TemplateSource, unpack_template},
        points::Points,
    },
    recorded,
    shared::storage::Stamp,
    templates::SavedTemplates,
};
use engine::{Action, Case, Drag, Place, Scenario, TemplateEdit, memory::TagMode};
use llm::{decision, wording::Wording};

fn points(text: &str) -> Points {
    let mut points = Points::default();
    points.retype(text.to_owned());
    points
}

fn option(name: &str, for_it: &str, against_it: &str) -> OwnOption {
    OwnOption { name: name.to_owned(), sides: [points(for_it), points(against_it)] }
}

fn june() -> OwnDecision {
    OwnDecision {
        question: " Where do we go in June? ".to_owned(),
        names: "Annika, Bodhi, and Carmen".to_owned(),
        options: vec![
            option("The mountains", "The views are grand\nA friend lends us a hut", "The road is closed in June"),
            option("", "", " \n"),
            option(
                "The coast",
                "Pros:\n- [ ] The train is direct\r\n\n2. Rooms on the coast are cheap\n• We can all swim",
                "-5 degrees at night",
            ),
        ],
    }
}

fn start(decision: &OwnDecision) -> Scenario {
    Story::start(&Case::new(Arc::new(decision.template().unwrap())))
}

#[test]
fn the_answer_follows_from_the_points_and_each_fact_names_its_option() {
    let template = june().template().unwrap();
    assert_eq!(
        (&*template.title, &*template.options[template.correct], template.agents),
        ("Where do we go in June?", "The coast", 3)
    );
    let texts: Vec<&str> = template.facts[3..].iter().map(|fact| fact.text.as_str()).collect();
    assert_eq!(
        texts,
        [
            "The coast: The train is direct",
            "Rooms on the coast are cheap",
            "The coast: We can all swim",
            "The coast: -5 degrees at night"
        ]
    );

    let mut weighed = june();
    weighed.options[2].sides[1].weigh(0, 10);
    assert_eq!(weighed.template().unwrap().correct, 0);
}

#[test]
fn the_form_says_what_it_lacks() {
    let lacks = |change: fn(&mut OwnDecision)| {
        let mut decision = june();
        change(&mut decision);
        decision.template().unwrap_err()
    };
    assert!(lacks(|own| own.question.clear()).contains("what you must decide"));
    assert!(lacks(|own| own.names = "Ann Bo Cy".to_owned()).contains("2 to 8 names"));
    assert!(lacks(|own| own.options[2].name.clear()).starts_with("Option 3 has points"));
    assert!(lacks(|own| own.names = "Ann, Bo, ann".to_owned()).starts_with("“ann” is there twice"));
    assert!(lacks(|own| own.options[0].sides[0] = points("Cheap\ncheap")).contains("cheap” is there twice"));
    assert!(lacks(|own| own.options.truncate(2)).contains("two options"));
    assert!(lacks(|own| own.options[2].name = "the Mountains".to_owned()).contains("both called"));
    assert!(
        lacks(|own| own.options[0].sides[1] = points(""))
            .starts_with("Your facts leave The mountains and The coast level")
    );
}

#[test]
fn a_weight_stays_with_its_point() {
    let mut own = points("Cheap\nClosed\nFar");
    own.weigh(1, 10);
    for (typed, weights) in [
        ("Cheap\nClosed now\nFar", &[1, 10, 1][..]),
        ("New\nCheap\nClosed now\nFar", &[1, 1, 10, 1]),
        ("Closed now\n\nFar", &[10, 1]),
        ("Far", &[1]),
        ("", &[]),
        ("Far\nClosed now", &[1, 10]),
        ("Far\nC", &[1, 10]),
        ("Far\n", &[1]),
        ("Far\nC", &[1, 1]),
    ] {
        own.retype(typed.to_owned());
        assert_eq!(own.each().iter().map(|point| point.weight).collect::<Vec<_>>(), weights, "{typed}");
    }
}

#[test]
fn points_that_may_be_for_the_other_side_are_asked_about() {
    for (for_it, against_it, line) in [
        ("Pros:\n- More pay\nCons:\n- Long hours", "", "Cons:"),
        ("**Pros**\n* Nice team\n\n**Cons**\n* Dull", "", "**Cons**"),
        ("Плюсы:\nМоре\nМинусы: дорого", "", "Минусы: дорого"),
        ("+ More pay\n- Long hours", "", "- Long hours"),
        ("+pay\n-hours", "", "-hours"),
        ("Pay (+)\nHours (-)", "", "Hours (-)"),
        ("Pros\tCons\nPay\tHours", "", "Pros\tCons"),
        ("Pros: pay. Cons: hours", "", "Pros: pay. Cons: hours"),
        ("✅ More pay\n❌ Dull", "", "❌ Dull"),
        ("More pay\nThe catch:\nLong hours", "", "The catch:"),
        ("", "Dull\nPros\nMore pay", "Pros"),
    ] {
        let options = vec![option("Acme", for_it, against_it), option("Globex", "Near", "")];
        let refusal = OwnDecision { options, ..june() }.template().unwrap_err();
        assert!(refusal.starts_with(&format!("Is “{line}” in the right box for Acme?")), "{refusal}");
    }
}

#[test]
fn a_heading_or_a_word_for_nothing_is_no_point() {
    let options = vec![
        option("Acme", "Pros\n+ Near\n+ Big", "N/A\nCons: none"),
        option("Globex", "Pro tools", "Cons:\nnone.\nнет"),
    ];
    let template = OwnDecision { options, ..june() }.template().unwrap();
    let texts: Vec<&str> = template.facts.iter().map(|fact| fact.text.as_str()).collect();
    assert_eq!(texts, ["Acme: Near", "Acme: Big", "Globex: Pro tools"]);
}

#[test]
fn a_line_typed_in_front_of_a_point_leaves_it_its_weight() {
    let mut own = points("hilly");
    own.weigh(0, 10);
    for typed in ["nhilly", "nohilly", "noihilly", "noi\nhilly"] {
        own.retype(typed.to_owned());
    }
    assert_eq!(own.each().iter().map(|point| point.weight).collect::<Vec<_>>(), [1, 10]);
}

#[test]
fn a_line_that_is_typed_over_loses_its_weight() {
    let mut own = points("Closed");
    own.weigh(0, 10);
    own.retype("N".to_owned());
    assert_eq!(own.each()[0].weight, 1);
}

#[test]
fn the_story_quotes_the_deal_breaker_and_facts_that_all_agree_have_none() {
    let mut decision = june();
    decision.options[0].sides[1].weigh(0, 10);
    let board_result = BoardResult::by_rule(&start(&decision));
    let told = Story::of(&board_result.case).unwrap().sentence(Beat::GoesWrong, &board_result);
    assert!(told.starts_with("Together, Annika, Bodhi and Carmen know that The coast is best."), "{told}");
    assert!(told.contains("“The mountains: The road is closed in June”"), "{told}");

    decision.options = vec![option("Tea", "It is hot", ""), option("Juice", "", "It is gone")];
    assert_eq!(Story::of(&Case::new(Arc::new(decision.template().unwrap()))), Err(NoStory::NoDeal));
}

#[test]
fn names_and_weights_are_in_the_link_and_in_no_prompt() {
    let mut decision = june();
    decision.options[0].sides[1].weigh(0, 10);
    let scenario = start(&decision);
    let Ok(TemplateSource::Packed(packed)) = TemplateSource::pack(&scenario.template) else { panic!() };
    assert_eq!(unpack_template(&packed).unwrap(), *scenario.template);

    let prompts = |scenario: &Scenario| {
        let board_result = BoardResult::by_rule(scenario);
        let input = board_result.decider_input.as_ref().unwrap();
        let small = recorded::question(&board_result, TagMode::Shown).unwrap().call.prompt;
        [decision::prompt(&Wording::BUILT_IN, input, &board_result.meeting(), &scenario.settings), small]
    };
    let mut bare = scenario.clone();
    Arc::make_mut(&mut bare.template).names.clear();
    Arc::make_mut(&mut bare.template).facts[2].label.weight = 1;
    assert_eq!(prompts(&scenario), prompts(&bare));
}

#[test]
fn the_picture_has_two_deals_with_different_verdicts_and_keeps_text_as_text() {
    let scenario = start(&OwnDecision { question: "<b>Sea</b> & \"hills\"?".to_owned(), ..june() });
    let [own, other] = picture::deals(&scenario).unwrap();
    assert_eq!((&own.scenario, other.scenario.settings), (&scenario, scenario.settings));
    assert_ne!(Verdict::of(&own).unwrap().outcome, Verdict::of(&other).unwrap().outcome);
    let svg = picture::svg(&scenario).unwrap();
    for text in
        ["&lt;b&gt;Sea&lt;/b&gt; &amp; &quot;hills&quot;?", "The mountains ✗ wrong", "The coast ✓ right", "Simulated"]
    {
        assert!(svg.contains(text), "{text}");
    }
}

#[test]
fn a_saved_template_has_the_board_that_it_was_left_on() {
    let first = start(&june());
    let later = first.apply(Action::Drag(vec![Drag { fact: 0, from: Place::Everyone, to: Place::Agent(2) }])).unwrap();
    let boards = LastBoards::default().with("a", &first).with("ab", &first).with("a", &later);
    let board = |id| boards.of(id, first.template.clone());
    assert_eq!([board("a"), board("ab"), board("b")], [Some(later), Some(first.clone()), None]);
    assert_eq!(boards.of("a", testing::template("bus-1")), None);
}

fn edited(scenario: Scenario, edits: Vec<TemplateEdit>) -> Scenario {
    let mut board = Board::new(scenario, None);
    for edit in edits {
        board.act(Action::Edit(edit), None, &SavedTemplates::default(), Stamp { random: 1, time: 0.0 }).unwrap();
    }
    board.scenario().clone()
}

#[test]
fn the_answer_goes_on_following_the_facts_on_the_board_and_an_authors_key_stays() {
    let before = start(&june());
    let after = edited(before.clone(), vec![TemplateEdit::FactWeight(0, 10)]);
    assert_eq!((before.template.correct, after.template.correct), (1, 0));
    assert_eq!(after.holders(), before.holders());
    let built_in = edited(crate::support::original(), vec![TemplateEdit::FactWeight(6, 10)]);
    assert_eq!(built_in.template.options[built_in.template.correct], "Ostrava Clinical");
}

#[test]
fn an_option_goes_with_its_points_even_if_it_is_the_answer() {
    let options =
        vec![option("Pizza", "Cheap\nNear", ""), option("Sushi", "", "Dear\nFar"), option("Thai", "", "Loud")];
    let after = edited(start(&OwnDecision { options, ..june() }), vec![TemplateEdit::RemoveOption(0)]).template;
    let texts: Vec<&str> = after.facts.iter().map(|fact| fact.text.as_str()).collect();
    assert_eq!(texts, ["Sushi: Dear", "Sushi: Far", "Thai: Loud"]);
    assert_eq!(after.options[after.correct], "Thai");
}

#[test]
fn renaming_an_option_leaves_a_longer_name_alone() {
    let options = vec![option("Air", "Light\nCheaper than Air Pro", ""), option("Air Pro", "Fast", "")];
    let edits = vec![
        TemplateEdit::OptionName(0, "Slim".to_owned()),
        TemplateEdit::Mentions { option: 0, earlier: "Air".to_owned() },
    ];
    let renamed = edited(start(&OwnDecision { options, ..june() }), edits);
    let texts: Vec<&str> = renamed.template.facts.iter().map(|fact| fact.text.as_str()).collect();
    assert_eq!(texts, ["Slim: Light", "Slim: Cheaper than Air Pro", "Air Pro: Fast"]);
}

#[test]
fn an_edit_that_leaves_the_facts_level_makes_no_pick_right_or_wrong() {
    let level = edited(start(&june()), vec![TemplateEdit::FactWeight(0, 2)]);
    assert_eq!(Verdict::of(&BoardResult::by_rule(&level)).unwrap().mark(), "(the facts tie)");
    assert!(!picture::svg(&level).unwrap().contains(['✓', '✗']));
}
