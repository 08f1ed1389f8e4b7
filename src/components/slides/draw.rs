//! Draws one slide.

use app::{
    shared::{
        report::{Bar, Body, Card, Column, Counter, HeldFact, Panel, ShownTwist, Slide},
        text::{Named, number::percent},
    },
    t,
};
use engine::{Choice, Stance, signed};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::screen::Fitted;
use crate::components::{face::Face, report::css_share};

pub fn draw(Slide { title, role, body, .. }: Slide) -> impl IntoView {
    let body = match body {
        Body::Facts(columns) => view! { <div class="columns">{columns.into_iter().map(column).collect_view()}</div> }.into_any(),
        Body::Twist(turn) => twist(turn).into_any(),
        Body::Bars(panels) if panels.is_empty() => view! { <p class="points">{t!("reveal.nothing")}</p> }.into_any(),
        Body::Bars(panels) => view! { <div class="columns bars">{panels.into_iter().map(panel).collect_view()}</div> }.into_any(),
        Body::Points(points) => {
            view! { <ul class="points">{points.into_iter().map(|point| view! { <li>{point}</li> }).collect_view()}</ul> }.into_any()
        }
    };
    view! {
        <h3 class="slide-title">{role.map(|agent| view! { <Face agent /> })}{excerpt(&title, 110)}</h3>
        <Fitted>{body}</Fitted>
    }
}

/// Where a slide's numbers come from.
pub fn source(slide: &Slide) -> impl IntoView + use<> {
    view! { <p class="source">{slide.is_simulated.then(SimulatedMark)}{slide.note.clone()}</p> }
}

#[component]
pub fn SimulatedMark() -> impl IntoView {
    view! { <strong class="simulated">{t!("rehearsal.mark")}</strong> }
}

fn mention_bar(share: f64) -> impl IntoView {
    view! { <span class="gauge" role="img" aria-label=t!("reveal.came-up", share = percent(share))><span style:width=css_share(share) /></span> }
}

fn twist(ShownTwist { clues, meaning, beliefs }: ShownTwist) -> impl IntoView {
    let card = |HeldFact { role, holders, subject, text, mentioned }: HeldFact, is_struck: bool| {
        let text = if is_struck { view! { <s>{text}</s> }.into_any() } else { text.into_any() };
        view! {
            <li>
                <span class="holder">{role.map(|agent| view! { <Face agent /> })}{excerpt(&holders, 60)}</span>
                <span>{subject.map(|name| view! { <b>{excerpt(&name, 60)}": "</b> })}{text}</span>
                {mentioned.map(mention_bar)}
            </li>
        }
    };
    view! {
        <div class="twist">
            <ul>{clues.into_iter().map(|fact| card(fact, false)).collect_view()}</ul>
            <p class="upshot">{meaning}</p>
            <ul class="beliefs">{beliefs.into_iter().map(|fact| card(fact, true)).collect_view()}</ul>
        </div>
    }
}

fn mark(Counter { stance, weight }: Counter) -> impl IntoView {
    let (sign, name) = match stance {
        Some(stance) => (if stance == Stance::For { "▲" } else { "▼" }, stance.name()),
        None => ("•", t!("lean.neither")),
    };
    let times = if stance.is_some() && weight > 1 { format!("×{weight}") } else { String::new() };
    let name = [name, times.clone()].concat();
    view! { <span class=["sign ", stance.map_or("", Stance::id)].concat() role="img" aria-label=name>{[sign, &times].concat()}</span> }
}

fn column(Column { name, score, leads, counters, cards }: Column) -> impl IntoView {
    let card = |Card { text, counter, is_new, mentioned }: Card| {
        view! { <li class:new=is_new>{mark(counter)}<span>{text}</span>{mentioned.map(mention_bar)}</li> }
    };
    view! {
        <div class="column" class:leads=leads role="group" aria-label=name.clone()>
            <h3><span>{excerpt(&name, 60)}</span><span class="score">{score.map(signed)}</span></h3>
            {(!counters.is_empty()).then(|| view! { <p class="counters">{counters.into_iter().map(mark).collect_view()}</p> })}
            <ul>{cards.into_iter().map(card).collect_view()}</ul>
        </div>
    }
}

pub fn panel(Panel { title, bars }: Panel) -> impl IntoView {
    let bar = |Bar { label, share, figure, tone }: Bar| {
        view! {
            <li class=tone.id()>
                <span>{excerpt(&label, 60)}</span>
                <strong>{figure}</strong>
                <span class="gauge"><span style:width=css_share(share) /></span>
            </li>
        }
    };
    view! { <div class="column" role="group" aria-label=title.clone()><h3>{title.clone()}</h3><ul>{bars.into_iter().map(bar).collect_view()}</ul></div> }
}
