//! What is typed for a run becomes that very value, or a refusal.

use app::{
    runs::{Limits, LimitsForm, RunState, Spending, TokenPrices, Unit, setup::Setup},
    shared::{FieldProblem, amount, number_list},
};
use llm::{
    Method,
    wording::{PerSlot, Slot, WordingProblem},
};

use crate::support::run_tab::new_run;

const EXPECTED: Option<Spending> = Some(Spending::new(1234, 400_000, 100_000));

fn form(cap: Option<&str>, unit: Unit, [input, output]: [&str; 2]) -> LimitsForm {
    let prices = TokenPrices { input: input.to_owned(), output: output.to_owned() };
    LimitsForm { prices, cap: cap.map(str::to_owned), unit }
}

#[test]
fn a_cap_is_the_number_that_was_typed_or_nothing_starts() {
    let cap =
        |typed: &str, unit: Unit| form(Some(typed), unit, ["2", "8"]).parse(EXPECTED).map(|limits| limits.cap).ok();
    for (typed, unit, value) in [
        ("1,000", Unit::Tokens, 1000.0),
        (" 1 000 ", Unit::Calls, 1000.0),
        ("$0.01", Unit::Money, 0.01),
        ("0,5 €", Unit::Money, 0.5),
        ("0", Unit::Calls, 0.0),
    ] {
        assert_eq!(cap(typed, unit), Some(Some(value)), "{typed}");
    }
    for (typed, unit) in [
        ("1.000", Unit::Tokens),
        ("10k", Unit::Tokens),
        ("$5", Unit::Calls),
        ("-1", Unit::Calls),
        ("1,000", Unit::Money),
        ("1e3", Unit::Money),
        ("$", Unit::Money),
        ("NaN", Unit::Money),
    ] {
        assert_eq!(cap(typed, unit), None, "{typed}");
    }
    assert_eq!((cap("", Unit::Calls), amount("$1,200.50")), (Some(None), Ok(1200.5)));
}

#[test]
fn a_new_run_has_a_cap_and_a_number_never_changes_its_unit() {
    let suggested = |unit: Unit| form(None, unit, ["2", "8"]).parse(EXPECTED).unwrap().cap;
    assert_eq!([Unit::Calls, Unit::Tokens, Unit::Money].map(suggested), [Some(2500.0), Some(1_000_000.0), Some(3.2)]);
    let mut typed = form(Some("100"), Unit::Calls, ["2", "8"]);
    typed.count_in(Unit::Money);
    assert_eq!(typed.parse(None).unwrap_err().cap, Some(FieldProblem::NoCap));
    assert_eq!(
        form(Some("1"), Unit::Money, ["2", ""]).parse(EXPECTED).unwrap_err().prices,
        TokenPrices { input: None, output: Some(FieldProblem::NoPrice) }
    );
    let limits =
        Limits { prices: TokenPrices { input: Some(0.075), output: Some(10.0) }, cap: Some(2000.0), unit: Unit::Money };
    assert_eq!(LimitsForm::of(limits).parse(None), Ok(limits));
}

#[test]
fn seeds_may_be_runs_of_numbers() {
    let seeds = |typed: &str| number_list(typed, 0..=u32::MAX).ok();
    assert_eq!([seeds("1-5"), seeds("3, 1 – 3; 9")], [Some(vec![1, 2, 3, 4, 5]), Some(vec![3, 1, 2, 9])]);
    assert!(["", "5-1", "1-", "-1", "1.5", "0-4294967295", "1-2-3"].iter().all(|typed| seeds(typed).is_none()));
}

#[test]
fn no_placeholder_leads_to_a_label_or_the_answer_and_the_preview_is_what_is_sent() {
    let with = |decision: &str| Setup {
        prompts: PerSlot { decision: decision.into(), ..PerSlot::default() },
        ..Setup::read("")
    };
    for name in ["answer", "correct", "labels", "decoy"] {
        let problem = with(&format!("{{options}} {{memory}} {{{name}}}")).prompt_problem(Slot::Decision);
        assert_eq!(problem, Some(WordingProblem::Unknown(Slot::Decision, name.into())));
    }
    assert_eq!(with("{options}").method("m"), Err((Slot::Decision, WordingProblem::Lacks("memory"))));
    assert_eq!(
        (with(Slot::Decision.built_in()).method("m"), Setup::read(&with("x").write())),
        (Ok(Method::new("m")), with("x"))
    );

    let setup = with("Options:\n{options}\n\n{task} {memory}");
    let run = new_run(setup.method("m").unwrap(), Limits::default());
    let sent = RunState::of(&run).settle(0);
    assert_eq!(
        [Slot::Decision, Slot::Summary].map(|slot| setup.preview(slot, &run.plan).unwrap()),
        [0, 1].map(|call| sent[call].prompt.clone())
    );
}

#[test]
fn a_draft_keeps_its_stored_form() {
    let draft =
        r#"{"cap":"5","memory_model":"m","prices":["2","8"],"prompts":["a","b","c"],"talk":"live","unit":"money"}"#;
    let setup = Setup::read(draft);
    assert_eq!((&*setup.limits.prices.output, &*setup.prompts.system, &*setup.prompts.summary), ("8", "a", "c"));
    assert_eq!(setup.write(), draft);
}
