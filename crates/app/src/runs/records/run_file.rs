//! A run's header, as it is stored and as the first line of its file.

use std::{collections::BTreeMap, sync::Arc};

use engine::Choice;
use llm::{
    Memories, Method, request,
    wording::{Slot, Wording},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use study::Plan;

use crate::{
    memories::{memory_file, own_code::OwnCode},
    models::endpoint_record,
    runs::{
        run::Run,
        spending::{Limits, TokenPrices},
    },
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

/// In the order in which they are written. A backup's header is compared with the stored one as text.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct HeaderRecord {
    by_batch: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cap: Option<f64>,
    cap_unit: String,
    commands: BTreeMap<String, String>,
    created: f64,
    /// As a link.
    design: Option<String>,
    discussion: String,
    endpoint: Value,
    id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    judge: Option<String>,
    kind: String,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    lines: Option<usize>,
    memories: BTreeMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory_model: Option<String>,
    name: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    only_judges: bool,
    plain_keys: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    price_in: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    price_out: Option<f64>,
    /// The user's own, by slot.
    prompts: BTreeMap<String, String>,
    refused: Vec<String>,
    templates: Vec<Value>,
    #[serde(skip_deserializing)]
    version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<String>,
}

pub fn write_header(run: &Run) -> String {
    header_line(run, None)
}

/// For a file: the count of the lines that follow shows an import whether it is whole.
pub fn write_counted_header(run: &Run, lines: usize) -> String {
    header_line(run, Some(lines))
}

fn header_line(run: &Run, lines: Option<usize>) -> String {
    let method = &run.method;
    let own_prompt = |slot: &Slot| Some((slot.id().to_owned(), method.wording.own(*slot)?.to_owned()));
    let record = HeaderRecord {
        by_batch: run.by_batch,
        cap: run.limits.cap,
        cap_unit: run.limits.unit.id().to_owned(),
        commands: run.commands.clone(),
        created: run.created,
        design: Some(study_link::write(&run.plan.design).to_string()),
        discussion: run.talk.id().to_owned(),
        endpoint: endpoint_record::write(&run.endpoint),
        id: run.id.clone(),
        judge: method.judge.clone(),
        kind: kind::RUN.to_owned(),
        lines,
        memories: method.memories.iter().map(|(name, set)| (name.clone(), memory_file::to_json(set))).collect(),
        memory_model: method.memory_model.clone(),
        name: run.name.clone(),
        only_judges: method.only_judges,
        plain_keys: method.has_plain_keys,
        price_in: run.limits.prices.input,
        price_out: run.limits.prices.output,
        prompts: Slot::ALL.iter().filter_map(own_prompt).collect(),
        refused: run.refused.iter().map(|&setting| setting.to_owned()).collect(),
        templates: run.plan.cases.iter().map(|case| template_file::write(&case.template)).collect(),
        version: VERSION,
        weights: method.weights.clone(),
    };
    serde_json::to_string(&record).unwrap_or_default() + "\n"
}

pub fn parse_header(text: &str) -> Result<Value, String> {
    json::parse(text).ok().filter(|header| header["kind"] == kind::RUN).ok_or_else(|| t!("run.not-one"))
}

/// A header that may be of any release goes through `legacy` instead.
pub fn read_header(header: &Value) -> Result<Run, String> {
    let record = HeaderRecord::deserialize(header).map_err(|_| t!("run.not-one"))?;
    let plan = read_plan(&record)?;
    let endpoint = endpoint_record::read(&record.endpoint)?;
    let has_plain_id =
        (1..=40).contains(&record.id.len()) && record.id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !has_plain_id {
        return Err(missing("id"));
    }
    Ok(Run {
        talk: Choice::from_id(&record.discussion).ok_or_else(|| missing("discussion"))?,
        method: read_method(&record, &plan, &endpoint.model)?,
        id: record.id,
        name: record.name,
        created: record.created,
        plan: Arc::new(plan),
        endpoint,
        limits: Limits {
            prices: TokenPrices { input: record.price_in, output: record.price_out },
            cap: record.cap,
            unit: Choice::from_id(&record.cap_unit).unwrap_or_default(),
        },
        refused: record.refused.iter().filter_map(|setting| request::droppable(setting)).collect(),
        by_batch: record.by_batch,
        commands: record.commands,
    })
}

fn read_plan(record: &HeaderRecord) -> Result<Plan, String> {
    let link = Fragment::parse(record.design.as_deref().ok_or_else(|| missing("design"))?)?;
    let (design, problems) = study_link::read(&link);
    if !problems.is_empty() {
        return Err(problems.join(" "));
    }
    let template = |value: &Value| template_file::read(value).map(Arc::new).map_err(|problems| problems.join(" "));
    let templates = record.templates.iter().map(template).collect::<Result<_, _>>()?;
    Plan::new(design, templates).map_err(|problem| problem.sentence())
}

fn read_method(record: &HeaderRecord, plan: &Plan, model: &str) -> Result<Method, String> {
    let mut wording = Wording::default();
    for &slot in Slot::ALL {
        if let Some(prompt) = record.prompts.get(slot.id()) {
            wording.set(slot, prompt).map_err(|problem| problem.sentence())?;
        }
    }
    let mut memories = Memories::new();
    for policy in plan.design.own_policies() {
        let set = record
            .memories
            .get(policy.id())
            .and_then(|lines| memory_file::from_json(OwnCode::of(policy), lines))
            .ok_or_else(|| missing("memories"))?;
        memories.insert(policy.id().to_owned(), Arc::new(set));
    }
    Ok(Method {
        model: model.to_owned(),
        memory_model: record.memory_model.clone(),
        judge: record.judge.clone(),
        only_judges: record.only_judges,
        wording,
        weights: record.weights.clone(),
        memories,
        has_plain_keys: record.plain_keys,
    })
}

fn missing(field: &str) -> String {
    t!("file.missing", field = field)
}
