//! The form for a new run, and the run that it makes.

use std::{collections::BTreeMap, sync::Arc};

use engine::{Choice, Pattern, Policy, Settings, choices};
use llm::{
    Blocked, Endpoint, Method, Replies, ReplyLookup, decision,
    live::Talk,
    wording::{PerSlot, Slot, Wording, WordingProblem},
};
use serde::{Deserialize, Serialize};
use study::{Design, Plan};

use super::{
    limits::LimitsForm,
    run::Run,
    spending::{Limits, TokenPrices},
};
use crate::{local_model::model_manifest::Manifest, models::Connection, shared::storage::Stamp};

const SMALL_RUN_TEMPLATES: usize = 12;

choices! {
    /// What the connected model does in a study that has free-text memories.
    #[derive(Default)]
    ModelJob in "model-job" {
        #[default]
        Decide = "decide",
        Both = "both",
        Judge = "judge",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub job: ModelJob,
    pub talk: Talk,
    pub limits: LimitsForm,
    /// Empty for the built-in one.
    pub prompts: PerSlot<String>,
    pub memory_model: String,
}

/// The form as the tab keeps it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SetupDraft {
    #[serde(skip_serializing_if = "Option::is_none")]
    cap: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    job: Option<String>,
    memory_model: String,
    prices: [String; 2],
    prompts: [String; 3],
    talk: String,
    unit: String,
}

impl ModelJob {
    pub fn offered(design: &Design) -> &'static [Self] {
        if design.has_own_policies() && !design.policies.iter().any(|policy| policy.needs_model()) {
            Self::ALL
        } else if design.policies.iter().any(|policy| policy.writes_text()) {
            &[Self::Decide, Self::Both]
        } else {
            &[Self::Decide]
        }
    }
}

impl Setup {
    /// Any text gives a form.
    pub fn read(text: &str) -> Self {
        let draft: SetupDraft = serde_json::from_str(text).unwrap_or_default();
        let [input, output] = draft.prices;
        let [system, decision, summary] = draft.prompts;
        Self {
            job: draft.job.as_deref().and_then(Choice::from_id).unwrap_or_default(),
            talk: Choice::from_id(&draft.talk).unwrap_or(Talk::Scripted),
            limits: LimitsForm {
                prices: TokenPrices { input, output },
                cap: draft.cap,
                unit: Choice::from_id(&draft.unit).unwrap_or_default(),
            },
            prompts: PerSlot { system, decision, summary },
            memory_model: draft.memory_model,
        }
    }

    pub fn write(&self) -> String {
        let Self { job, talk, limits, prompts, memory_model } = self.clone();
        let draft = SetupDraft {
            cap: limits.cap,
            job: (job != ModelJob::default()).then(|| job.id().to_owned()),
            memory_model,
            prices: [limits.prices.input, limits.prices.output],
            prompts: [prompts.system, prompts.decision, prompts.summary],
            talk: talk.id().to_owned(),
            unit: limits.unit.id().to_owned(),
        };
        serde_json::to_string(&draft).unwrap_or_default()
    }

    /// Without the choices that this design gives no meaning.
    pub fn for_design(mut self, design: &Design) -> Self {
        if !ModelJob::offered(design).contains(&self.job) {
            self.job = ModelJob::Decide;
        }
        if self.job == ModelJob::Judge {
            self.talk = Talk::Scripted;
        }
        self
    }

    pub fn prompt_problem(&self, slot: Slot) -> Option<WordingProblem> {
        Wording::default().set(slot, &self.prompts[slot]).err()
    }

    pub fn method(&self, model: &str) -> Result<Method, (Slot, WordingProblem)> {
        let mut method = match self.job {
            ModelJob::Decide => Method::new(model),
            ModelJob::Both => Method { judge: Some(model.to_owned()), ..Method::new(model) },
            ModelJob::Judge => return Ok(Method::judging(model)),
        };
        for &slot in Slot::ALL {
            method.wording.set(slot, &self.prompts[slot]).map_err(|problem| (slot, problem))?;
        }
        let memory_model = self.memory_model.trim();
        if !memory_model.is_empty() && memory_model != model {
            method.memory_model = Some(memory_model.to_owned());
        }
        Ok(method)
    }

    /// The prompt as the plan's first meeting would send it.
    pub fn preview(&self, slot: Slot, plan: &Plan) -> Option<String> {
        let mut method = Method::new("");
        let first = plan.trial(0);
        let mut prompt = None;
        method.wording.set(slot, &self.prompts[slot]).ok()?;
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
                decision::remember_and_decide(&mut ReplyLookup::new(&method, &Replies::default()), meeting, &settings);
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
