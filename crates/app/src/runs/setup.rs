//! The form for a new run, and the run that it makes.

use std::{collections::BTreeMap, sync::Arc};

use engine::{Choice, Pattern, Policy, Settings};
use llm::{
    Blocked, Endpoint, Method, Replies, ReplyLookup, decision,
    live::Talk,
    wording::{Slot, Wording, WordingProblem},
};
use study::{Design, Plan};

use super::{limits::LimitsForm, run::Run, spending::Limits};
use crate::{
    local_model::model_manifest::Manifest,
    models::Connection,
    shared::{files::json, storage::Stamp},
};

const SMALL_RUN_TEMPLATES: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub talk: Talk,
    pub limits: LimitsForm,
    /// For each slot. Empty for the built-in one.
    pub prompts: [String; 3],
    pub memory_model: String,
}

impl Setup {
    /// Any text gives a form.
    pub fn read(draft: &str) -> Self {
        let draft = json::parse(draft).unwrap_or_default();
        Self {
            talk: json::choice(&draft["talk"]).unwrap_or(Talk::Scripted),
            limits: LimitsForm {
                prices: [0, 1].map(|side| json::string(&draft["prices"][side])),
                cap: draft["cap"].as_str().map(str::to_owned),
                unit: json::choice(&draft["unit"]).unwrap_or_default(),
            },
            prompts: [0, 1, 2].map(|slot| json::string(&draft["prompts"][slot])),
            memory_model: json::string(&draft["memory_model"]),
        }
    }

    pub fn write(&self) -> String {
        let fields = vec![
            ("talk", self.talk.id().into()),
            ("prices", self.limits.prices.as_slice().into()),
            ("cap", self.limits.cap.as_deref().into()),
            ("unit", self.limits.unit.id().into()),
            ("prompts", self.prompts.as_slice().into()),
            ("memory_model", self.memory_model.as_str().into()),
        ];
        json::object(fields).to_string()
    }

    pub fn prompt_problem(&self, slot: Slot) -> Option<WordingProblem> {
        Wording::default().set(slot, &self.prompts[slot as usize]).err()
    }

    pub fn method(&self, model: &str) -> Result<Method, (Slot, WordingProblem)> {
        let mut method = Method::new(model);
        for &slot in Slot::ALL {
            method.wording.set(slot, &self.prompts[slot as usize]).map_err(|problem| (slot, problem))?;
        }
        method.memory_model =
            Some(self.memory_model.trim()).filter(|name| !["", model].contains(name)).map(str::to_owned);
        Ok(method)
    }

    /// The prompt as the plan's first meeting would send it.
    pub fn preview(&self, slot: Slot, plan: &Plan) -> Option<String> {
        let mut method = Method::new("");
        let first = plan.trial(0);
        let mut prompt = None;
        method.wording.set(slot, &self.prompts[slot as usize]).ok()?;
        let policy = match slot {
            Slot::System => return Some(method.system().to_owned()),
            Slot::Decision => {
                Some(plan.settings(first).policy).filter(|policy| !policy.needs_model()).unwrap_or(Policy::RAREST)
            }
            Slot::Summary => Policy::SUMMARY,
        };
        plan.with_meeting(first, &mut |meeting| {
            let settings = Settings { policy, ..plan.settings(first) };
            let step =
                decision::recall_and_decide(&mut ReplyLookup::new(&method, &Replies::default()), meeting, &settings);
            if let Err(Blocked::Calls(mut calls)) = step {
                prompt = calls.pop().map(|call| call.prompt);
            }
        });
        prompt
    }
}

/// A new run, from values that have been checked.
pub fn new_run(
    plan: Arc<Plan>,
    talk: Talk,
    method: Method,
    limits: Limits,
    connection: Connection,
    stamp: Stamp,
) -> Run {
    let id = format!("{:x}{:06x}", stamp.time as u64 / 1000, stamp.random >> 40);
    let Connection { endpoint, refused, .. } = connection;
    Run {
        id,
        name: String::new(),
        created: stamp.time,
        plan,
        talk,
        method,
        endpoint,
        limits,
        refused,
        by_batch: false,
        commands: BTreeMap::new(),
    }
}

/// A new run for the model on this machine. It costs nothing, so it has no cap.
pub fn local_run(plan: Arc<Plan>, manifest: &Manifest, stamp: Stamp) -> Run {
    let endpoint = Endpoint { model: manifest.name.clone(), ..Endpoint::default() };
    let method = Method::local(&manifest.name, &manifest.weights);
    let connection = Connection { endpoint, ..Connection::default() };
    new_run(plan, Talk::Scripted, method, Limits::default(), connection, stamp)
}

/// The paper's sharpest contrast, on a few templates spread over the set.
pub fn small_plan(whole: &Plan) -> Option<Arc<Plan>> {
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
