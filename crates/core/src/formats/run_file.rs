//! A run as it is stored and exported: a header, then a line for each call that has returned.

use std::sync::Arc;

use serde_json::Value;

use super::{VERSION, check_version, connection, fragment::Fragment, json, memories, study_link, template_file};
use crate::{
    engine::policy::Policy,
    llm::{
        call::{CallKey, Reply},
        method::Method,
        reading::Reading,
        request,
        wording::{Slot, Wording},
    },
    runner::{
        experiment::Experiment,
        ledger::Entry,
        run::{Limits, Run},
    },
    study::plan::Plan,
    t,
    text::Choice,
};

const KIND: &str = "hidden-profile-run";
/// A run of this version has a method. Version 1 must refuse it, since it would look its replies up wrongly.
const METHOD_VERSION: u64 = 2;
pub const HEADER_PREFIX: &str = "run/";
pub const ENTRIES_PREFIX: &str = "reply/";
/// For run files, batch results and backups, which are all read line by line.
pub const MAX_FILE_BYTES: usize = 200 << 20;

/// The slash keeps one run's key from being the start of another's.
pub fn header_key(id: &str) -> String {
    [HEADER_PREFIX, id, "/"].concat()
}

/// A record under this prefix holds one entry, or many on separate lines.
pub fn entries_prefix(id: &str) -> String {
    [ENTRIES_PREFIX, id, "/"].concat()
}

/// The key depends on the lines, so a record is never overwritten by a different one.
pub fn entries_key(id: &str, lines: &str) -> String {
    format!("{}{:016x}", entries_prefix(id), xxhash_rust::xxh64::xxh64(lines.as_bytes(), 0))
}

/// The header of a version 1 run.
pub fn write_header(run: &Run) -> String {
    header(run).to_string() + "\n"
}

/// A run that version 1 made stays a version 1 run.
pub fn write_experiment(Experiment { run, method, by_batch }: &Experiment) -> String {
    let mut header = header(run);
    if method.reading != Reading::First {
        header["version"] = METHOD_VERSION.into();
        header["reading"] = method.reading.number().into();
        header["by_batch"] = (*by_batch).into();
        header["memory_model"] = method.memory_model.as_deref().into();
        if let Some(weights) = &method.weights {
            header["weights"] = weights.as_str().into();
        }
        if !method.memories.is_empty() {
            let sets = method.memories.iter().map(|(name, set)| (name.as_str(), memories::to_json(set)));
            header["memories"] = json::object(sets.collect());
        }
        header["prompts"] =
            json::object(Slot::ALL.iter().map(|&slot| (slot.id(), method.wording.own(slot).into())).collect());
    }
    header.to_string() + "\n"
}

fn header(run: &Run) -> Value {
    json::object(vec![
        ("kind", KIND.into()),
        ("version", VERSION.into()),
        ("id", run.id.as_str().into()),
        ("created", run.created.into()),
        ("design", study_link::write(&run.plan.design).to_string().into()),
        ("discussion", run.talk.id().into()),
        ("endpoint", connection::write(&run.endpoint)),
        ("price_in", run.limits.prices[0].into()),
        ("price_out", run.limits.prices[1].into()),
        ("cap", run.limits.cap.into()),
        ("cap_unit", run.limits.unit.id().into()),
        ("refused", run.refused.as_slice().into()),
        ("templates", run.plan.cases.iter().map(|case| template_file::write(&case.template)).collect()),
    ])
}

/// Reads a version 1 run, and refuses a later one. [`read_experiment`] reads both.
pub fn read_header(text: &str) -> Result<Run, String> {
    let header = parse_header(text)?;
    check_version(&header["version"])?;
    read_run(&header)
}

pub fn read_experiment(text: &str) -> Result<Experiment, String> {
    let header = parse_header(text)?;
    match json::count(&header["version"]).map(u64::from) {
        Some(METHOD_VERSION) => {}
        Some(newer) if newer > METHOD_VERSION => return Err(t!("file.newer", version = newer, known = METHOD_VERSION)),
        _ => return check_version(&header["version"]).and_then(|()| read_run(&header)).map(Experiment::first),
    }
    let (run, mut wording) = (read_run(&header)?, Wording::default());
    for &slot in Slot::ALL {
        wording.set(slot, &json::string(&header["prompts"][slot.id()])).map_err(|problem| problem.to_string())?;
    }
    let number = json::count(&header["reading"]).ok_or_else(|| t!("file.missing", field = "reading"))?;
    let reading = Reading::numbered(number)
        .ok_or_else(|| t!("file.newer", version = number, known = Reading::CURRENT.number()))?;
    let [memory_model, weights] = ["memory_model", "weights"].map(|field| header[field].as_str().map(str::to_owned));
    let set = |policy: Policy| {
        let set = memories::from_json(&header["memories"][policy.id()]);
        Ok((policy.id().to_owned(), Arc::new(set.ok_or_else(|| t!("file.missing", field = "memories"))?)))
    };
    let memories = run.plan.design.own_policies().map(set).collect::<Result<_, String>>()?;
    let method = Method { reading, model: run.endpoint.model.clone(), memory_model, wording, weights, memories };
    Ok(Experiment { run, method, by_batch: header["by_batch"] == true })
}

pub(super) fn is_header(line: &str) -> bool {
    line.contains(KIND) && parse_header(line).is_ok()
}

fn parse_header(text: &str) -> Result<Value, String> {
    json::parse(text).ok().filter(|header| header["kind"] == KIND).ok_or_else(|| t!("run.not-one"))
}

fn read_run(header: &Value) -> Result<Run, String> {
    let missing = |field: &str| t!("file.missing", field = field);
    let is_plain = |id: &&str| (1..=40).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let (design, problems) =
        study_link::read(&Fragment::parse(header["design"].as_str().ok_or_else(|| missing("design"))?)?);
    if !problems.is_empty() {
        return Err(problems.join(" "));
    }
    let template = |value: &Value| template_file::read(value).map(Arc::new).map_err(|problems| problems.join(" "));
    let templates = json::items(&header["templates"]).iter().map(template).collect::<Result<_, _>>()?;
    Ok(Run {
        id: header["id"].as_str().filter(is_plain).ok_or_else(|| missing("id"))?.to_owned(),
        created: header["created"].as_f64().unwrap_or_default(),
        plan: Arc::new(Plan::new(design, templates)?),
        talk: json::choice(&header["discussion"]).ok_or_else(|| missing("discussion"))?,
        endpoint: connection::read(&header["endpoint"])?,
        limits: Limits {
            prices: [header["price_in"].as_f64(), header["price_out"].as_f64()],
            cap: header["cap"].as_f64(),
            unit: json::choice(&header["cap_unit"]).unwrap_or_default(),
        },
        refused: json::strings(&header["refused"]).iter().filter_map(|field| request::droppable(field)).collect(),
    })
}

/// A list and not an object, since a large run has tens of thousands: the key, then the failure or the reply's parts.
pub fn write_entry(entry: &Entry) -> String {
    let mut parts = vec![Value::from(format!("{:016x}", entry.key))];
    match &entry.result {
        Ok(reply) => {
            parts.extend([reply.ending.id(), &reply.text, &reply.thinking, &reply.sent].map(Value::from));
            parts.extend([reply.tokens_in, reply.tokens_out].map(Value::from));
        }
        Err(why) => parts.extend(["failed", why].map(Value::from)),
    }
    Value::Array(parts).to_string() + "\n"
}

pub fn read_entry(line: &str) -> Option<Entry> {
    let Value::Array(mut parts) = serde_json::from_str(line).ok()? else { return None };
    let mut text =
        |position: usize| if let Value::String(text) = parts.get_mut(position)?.take() { Some(text) } else { None };
    let key = CallKey::from_str_radix(&text(0)?, 16).ok()?;
    let result = match text(1)?.as_str() {
        "failed" => Err(text(2)?),
        ending => Ok(Reply {
            ending: Choice::from_id(ending)?,
            text: text(2)?,
            thinking: text(3)?,
            sent: text(4)?,
            tokens_in: json::count(parts.get(5)?)?,
            tokens_out: json::count(parts.get(6)?)?,
        }),
    };
    Some(Entry { key, result })
}
