//! Sets up a study with a real decider, and says what it will take before it starts.

use super::run_link;
use crate::{
    browser::clock,
    engine::{layout::Pattern, policy::Policy},
    llm::live::Talk,
    runner::{
        forecast::{TOKENS_PER_REPLY, forecast},
        run::{Limits, Run, Spending, Unit},
    },
    study::plan::{Design, Plan},
    text::number::{decimal, fixed, grouped, parse_decimal},
    ui::prelude::*,
};

const SMALL_RUN_TEMPLATES: usize = 12;

pub fn view(plan: RwSignal<Option<Arc<Plan>>>) -> AnyView {
    let (talk, limits, expected, job) =
        (RwSignal::new(Talk::Scripted), RwSignal::new(Limits::default()), RwSignal::new(None), Job::new());
    let draft = move |plan: Arc<Plan>| Run {
        id: format!("{:x}{:x}", clock::date() as u64 / 1000, clock::fresh_seed()),
        created: clock::date(),
        plan,
        talk: talk.get(),
        endpoint: app().models.connection.get_untracked().unwrap_or_default().endpoint,
        limits: limits.get_untracked(),
        refused: Vec::new(),
    };
    watch(move || {
        expected.set(None);
        let Some(run) = plan.get().map(draft) else { return };
        job.start(async move |pace| expected.set(Some(forecast(&run, pace).await)));
    });
    let create = move |plan: Option<Arc<Plan>>, starts: bool| {
        let Some(run) = plan.map(draft) else { return };
        if app().models.connection.read_untracked().is_none() {
            return app().models.is_configuring.set(true);
        } else if starts && app().runs.is_busy() {
            return app().notices.refuse(t!("run.one-at-a-time"));
        } else if run.limits.unit == Unit::Money
            && run.limits.cap.is_some()
            && run.limits.cost(Spending::default()).is_none()
        {
            return app().notices.refuse(t!("launch.cap-needs-prices"));
        }
        spawn(async move {
            let id = run.id.clone();
            if let Err(problem) = app().runs.save(run).await {
                return app().notices.refuse(problem);
            }
            app().navigation.go(run_link(&id));
            if starts {
                app().runs.start(id, false);
            }
        });
    };
    let small = move || small_plan(&*plan.get()?);
    let model = || match app().models.name() {
        name if name.is_empty() => t!("launch.no-model"),
        name => t!("launch.model", model = name),
    };
    let estimate = move || {
        expected
            .get()
            .map(|expected| {
                t!("launch.forecast", spending = spending(expected, &limits.get()), reply = TOKENS_PER_REPLY)
            })
            .unwrap_or_default()
    };
    panel(
        t!("launch.title"),
        vec![
            row(vec![paragraph("", live_text(model)), crate::ui::widgets::errand::settings_button()]),
            select(
                "field",
                t!("launch.talk"),
                Arc::new(|| named(Talk::ALL)),
                by_id(move || talk.get(), move |new| talk.set(new)),
            ),
            live_note(move || talk.get().hint()),
            limit_fields(bound(limits)),
            job.view(t!("launch.counting")),
            status(t!("launch.estimate"), "strong", live_text(estimate)),
            row(vec![
                once("button primary", t!("launch.small"), move || create(small(), true)),
                once("button", t!("launch.start"), move || create(plan.get_untracked(), true)),
                once("button quiet", t!("launch.batch"), move || create(plan.get_untracked(), false)),
            ]),
            live_note(move || {
                small()
                    .map(|small| t!("launch.small-hint", decisions = small.trials(), templates = small.cases.len()))
                    .unwrap_or_default()
            }),
        ],
    )
}

/// The paper's sharpest contrast, on a few templates spread over the set.
fn small_plan(whole: &Plan) -> Option<Arc<Plan>> {
    let cases = whole.cases.iter().step_by(whole.cases.len().div_ceil(SMALL_RUN_TEMPLATES));
    let templates: Vec<_> = cases.map(|case| case.template.clone()).collect();
    let is_labelled = whole.cases.iter().any(|case| case.unlabelled == 0);
    let design = Design {
        set: whole.design.set,
        only: templates.iter().map(|template| template.id.clone()).collect(),
        layouts: if is_labelled { vec![Pattern::Psp, Pattern::Spp] } else { vec![Pattern::Given] },
        policies: vec![Policy::RAREST, Policy::FIRST],
        budgets: vec![60],
        seeds: whole.design.seeds[..1].to_vec(),
        shared: whole.design.shared,
        ..Design::default()
    };
    Plan::new(design, templates).ok().map(Arc::new)
}

pub fn spending(spending: Spending, limits: &Limits) -> String {
    let [tokens_in, tokens_out] = spending.tokens.map(|tokens| grouped(tokens.min(u32::MAX.into()) as usize));
    let used = t!("run.spending", calls = grouped(spending.calls), tokens_in = tokens_in, tokens_out = tokens_out);
    limits.cost(spending).map_or(used.clone(), |cost| {
        t!("run.cost", spending = used, cost = decimal(cost, if cost < 1.0 { 4 } else { 2 }))
    })
}

pub fn limit_fields(limits: Binding<Limits>) -> AnyView {
    let amount = |label: String, part: fn(&mut Limits) -> &mut Option<f64>| {
        let (Binding { get, set }, shown, name) = (limits.clone(), limits.get.clone(), label.clone());
        let write = move || {
            part(&mut shown())
                .map(|value| fixed(value, 6).trim_end_matches('0').trim_end_matches('.').to_owned())
                .unwrap_or_default()
        };
        let parse = move |text: String| {
            let mut limits = get();
            // "10,000" could be ten or ten thousand.
            let is_ambiguous =
                text.split_once(',').is_some_and(|(whole, rest)| whole.trim() != "0" && rest.trim().len() == 3);
            match parse_decimal(&text).filter(|_| !is_ambiguous) {
                None if !text.trim().is_empty() => return app().notices.refuse(t!("launch.bad-amount", field = name)),
                value => *part(&mut limits) = value,
            }
            set(limits);
        };
        field("field", label, bind(write, parse)).on_leaving().placeholder(t!("launch.optional")).view()
    };
    let (Binding { get, set }, shown) = (limits.clone(), limits.get.clone());
    let concurrency = bind(|| app().runs.concurrency.get(), |calls| app().runs.set_concurrency(calls));
    group(
        "row limits",
        vec![
            amount(t!("launch.price-in"), |limits| &mut limits.prices[0]),
            amount(t!("launch.price-out"), |limits| &mut limits.prices[1]),
            amount(t!("launch.cap"), |limits| &mut limits.cap),
            select(
                "field",
                t!("launch.unit"),
                Arc::new(|| named(Unit::ALL)),
                by_id(move || shown().unit, move |unit| set(Limits { unit, ..get() })),
            ),
            number_field("field", t!("launch.concurrency"), [1, 64], concurrency),
        ],
    )
}
