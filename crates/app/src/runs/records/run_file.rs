//! A run's header, as it is stored and as the first line of its file.

use std::sync::Arc;

use engine::{Choice, Policy};
use llm::{
    Method, request,
    wording::{Slot, Wording},
};
use serde_json::Value;
use study::Plan;

use crate::{
    memories::memory_file,
    models::endpoint_record,
    runs::{run::Run, spending::Limits},
    shared::{
        files::{json, kind},
        links::{fragment::Fragment, study_link},
        text::Sentence,
    },
    t,
    templates::template_file,
};

pub const VERSION: u32 = 3;
pub const HEADER_PREFIX: &str = "run/";
pub const ENTRIES_PREFIX: &str = "reply/";
/// For run files and batch results, which are read line by line.
pub const MAX_FILE_BYTES: usize = 200 << 20;

/// The slash keeps one run's key from being the start of another's.
pub fn header_key(id: &str) -> String {
    [HEADER_PREFIX, id, "/"].concat()
}

/// A record under this prefix holds one entry, or many on separate lines.
pub fn entries_prefix(id: &str) -> String {
    [ENTRIES_PREFIX, id, "/"].concat()
}

/// The id of the run whose entries a record has, if it has any.
pub fn run_of_entries(key: &str) -> Option<&str> {
    key.strip_prefix(ENTRIES_PREFIX)?.split('/').next()
}

/// The key depends on the lines, so a record is never overwritten by a different one. It sorts after those of live calls
/// and of earlier turns, so that where an import brings a second reply to a call, the first still stands.
pub fn entries_key(id: &str, turn: u32, lines: &str) -> String {
    format!("{}turn-{turn:08}-{:016x}", entries_prefix(id), xxhash_rust::xxh64::xxh64(lines.as_bytes(), 0))
}

pub fn write_header(run: &Run) -> String {
    header(run).to_string() + "\n"
}

/// For a file: the count of the lines that follow shows an import whether it is whole.
pub fn write_counted_header(run: &Run, lines: usize) -> String {
    let mut header = header(run);
    header["lines"] = lines.into();
    header.to_string() + "\n"
}

fn header(run: &Run) -> Value {
    let method = &run.method;
    let prompts = Slot::ALL.iter().map(|&slot| (slot.id(), method.wording.own(slot).into()));
    let memories = method.memories.iter().map(|(name, set)| (name.as_str(), memory_file::to_json(set)));
    json::object(vec![
        ("kind", kind::RUN.into()),
        ("version", VERSION.into()),
        ("id", run.id.as_str().into()),
        ("name", run.name.as_str().into()),
        ("created", run.created.into()),
        ("design", study_link::write(&run.plan.design).to_string().into()),
        ("discussion", run.talk.id().into()),
        ("endpoint", endpoint_record::write(&run.endpoint)),
        ("price_in", run.limits.prices[0].into()),
        ("price_out", run.limits.prices[1].into()),
        ("cap", run.limits.cap.into()),
        ("cap_unit", run.limits.unit.id().into()),
        ("refused", run.refused.as_slice().into()),
        ("by_batch", run.by_batch.into()),
        ("memory_model", method.memory_model.as_deref().into()),
        ("weights", method.weights.as_deref().into()),
        ("plain_keys", method.has_plain_keys.into()),
        ("prompts", json::object(prompts.collect())),
        ("memories", json::object(memories.collect())),
        (
            "commands",
            json::object(run.commands.iter().map(|(name, hash)| (name.as_str(), hash.as_str().into())).collect()),
        ),
        ("templates", run.plan.cases.iter().map(|case| template_file::write(&case.template)).collect()),
    ])
}

pub fn parse_header(text: &str) -> Result<Value, String> {
    json::parse(text).ok().filter(|header| header["kind"] == kind::RUN).ok_or_else(|| t!("run.not-one"))
}

/// A header that may be of any release goes through `legacy` instead.
pub fn read_header(header: &Value) -> Result<Run, String> {
    let missing = |field: &str| t!("file.missing", field = field);
    let is_plain = |id: &&str| (1..=40).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let link = Fragment::parse(header["design"].as_str().ok_or_else(|| missing("design"))?)?;
    let (design, problems) = study_link::read(&link);
    if !problems.is_empty() {
        return Err(problems.join(" "));
    }
    let template = |value: &Value| template_file::read(value).map(Arc::new).map_err(|problems| problems.join(" "));
    let templates = json::items(&header["templates"]).iter().map(template).collect::<Result<_, _>>()?;
    let plan = Plan::new(design, templates).map_err(|problem| problem.sentence())?;
    let endpoint = endpoint_record::read(&header["endpoint"])?;
    let commands = header["commands"].as_object().into_iter().flatten();
    Ok(Run {
        id: header["id"].as_str().filter(is_plain).ok_or_else(|| missing("id"))?.to_owned(),
        name: json::string(&header["name"]),
        created: header["created"].as_f64().unwrap_or_default(),
        talk: json::choice(&header["discussion"]).ok_or_else(|| missing("discussion"))?,
        method: read_method(header, &plan, &endpoint.model)?,
        plan: Arc::new(plan),
        endpoint,
        limits: Limits {
            prices: [header["price_in"].as_f64(), header["price_out"].as_f64()],
            cap: header["cap"].as_f64(),
            unit: json::choice(&header["cap_unit"]).unwrap_or_default(),
        },
        refused: json::strings(&header["refused"]).iter().filter_map(|field| request::droppable(field)).collect(),
        by_batch: header["by_batch"] == true,
        commands: commands.map(|(name, hash)| (name.clone(), json::string(hash))).collect(),
    })
}

fn read_method(header: &Value, plan: &Plan, model: &str) -> Result<Method, String> {
    let mut wording = Wording::default();
    for &slot in Slot::ALL {
        wording.set(slot, &json::string(&header["prompts"][slot.id()])).map_err(|problem| problem.sentence())?;
    }
    let set = |policy: Policy| {
        let set = memory_file::from_json(&header["memories"][policy.id()]);
        Ok((policy.id().to_owned(), Arc::new(set.ok_or_else(|| t!("file.missing", field = "memories"))?)))
    };
    Ok(Method {
        model: model.to_owned(),
        memory_model: header["memory_model"].as_str().map(str::to_owned),
        wording,
        weights: header["weights"].as_str().map(str::to_owned),
        memories: plan.design.own_policies().map(set).collect::<Result<_, String>>()?,
        has_plain_keys: header["plain_keys"] == true,
    })
}
