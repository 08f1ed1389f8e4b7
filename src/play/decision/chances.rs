//! What the simulated decider is, each option's score and simulated chance, and the paper's figure where there is one.

use app::{
    play::{BoardResult, role_of},
    shared::{report::figures::published, text::number::percent},
    t,
};
use engine::{Choice, Layout, Weights, signed};
use leptos::prelude::*;
use study::paper;

use crate::{browser::page, components::css_share, play::open_board::OpenBoard};

#[component]
pub fn Chances() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    page::reveal_soon(".chances".to_owned());
    let rows = move || {
        let shown = open_board.shown.get();
        let judgement = shown.judgement.as_ref()?;
        let row = |(option, name): (usize, &String)| {
            let chance = judgement.probabilities[option];
            let tone = role_of(option, &shown.case).id();
            let mark = (option == shown.case.template.correct).then(|| t!("decision.correct"));
            view! {
                <tr>
                    <th scope="row">{name.clone()}" "<b class=tone>{mark}</b></th>
                    <td>{signed(judgement.scores.each()[option])}</td>
                    <td class="chance">
                        <span class="meter"><span class=tone style:width=css_share(chance)></span></span>
                        <b>{percent(chance)}</b>
                    </td>
                </tr>
            }
        };
        Some(shown.case.template.options.iter().enumerate().map(row).collect_view())
    };
    let decider = move || {
        if open_board.settings().weights == Weights::FITTED {
            t!("decision.simulated-column")
        } else {
            t!("decision.adjusted-column")
        }
    };
    view! {
        <p class="note">{t!("decision.decider-is")}" "{move || open_board.template().has_weights().then(|| t!("decision.fitted-unweighted"))}</p>
        <table aria-label=t!("decision.scores") hidden=move || open_board.shown.read().judgement.is_none()>
            <thead>
                <tr>
                    <th scope="col">{t!("editor.option")}</th>
                    <th scope="col">{t!("decision.score")}</th>
                    <th scope="col">{decider}</th>
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
        <p class="note">{t!("decision.score-is")}" "{move || in_paper(&open_board.board_result.get())}</p>
    }
}

fn in_paper(board_result: &BoardResult) -> Option<String> {
    let (Layout::Pattern(layout), settings) = (&board_result.scenario.layout, &board_result.scenario.settings) else {
        return None;
    };
    let figure = paper::accuracy(settings.policy, layout.id()).filter(|_| paper::applies(settings))?;
    Some(t!("decision.in-paper", figures = published(Some(figure))))
}
