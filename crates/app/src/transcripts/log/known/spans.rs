//! OpenTelemetry's spans, by the GenAI conventions or by OpenInference's. Only what a model put out is speech.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::{
    chat::ChatMessage,
    lists::{each, items},
};
use crate::{
    shared::files::json,
    t,
    transcripts::log::{
        entries::Entries,
        parts::{add_content, words},
        roles::Aside,
    },
};

/// It also ends the search in a file whose parents run in a circle.
const DEEPEST_SPAN: usize = 40;

/// As the Python SDK writes it, or as OTLP does.
#[derive(Deserialize)]
struct WrittenSpan {
    name: String,
    #[serde(alias = "spanId")]
    span_id: Option<String>,
    context: Option<Context>,
    #[serde(alias = "parent_span_id", alias = "parentSpanId")]
    parent_id: Option<String>,
    #[serde(default, alias = "startTimeUnixNano")]
    start_time: Value,
    #[serde(default)]
    attributes: Value,
}

#[derive(Deserialize)]
struct Context {
    span_id: String,
}

struct Span {
    name: String,
    id: String,
    parent_id: String,
    /// A number, or a date in ISO 8601.
    start: String,
    attributes: BTreeMap<String, Value>,
}

pub(super) fn read(data: &Value) -> Option<Result<Entries, String>> {
    let mut spans = spans_in(data)?;
    let is_marked = |name: &String| name.starts_with("gen_ai.") || name == "openinference.span.kind";
    spans.iter().find(|span| span.attributes.keys().any(is_marked))?;
    let number = |span: &Span| span.start.parse().unwrap_or(0.0);
    spans.sort_by(|first, second| f64::total_cmp(&number(first), &number(second)).then(first.start.cmp(&second.start)));
    let by_id: BTreeMap<&str, &Span> = spans.iter().map(|span| (span.id.as_str(), span)).collect();
    let agents: BTreeMap<&str, Option<&str>> = by_id.iter().map(|(id, span)| (*id, span.agent(&by_id))).collect();
    let agent_of = |span: &Span| agents[span.id.as_str()];

    // A span that wraps a call of its own agent's repeats that call's reply.
    let mut wrappers = BTreeSet::new();
    for span in spans.iter().filter(|span| !span.messages("output").is_empty()) {
        let own = span.lineage(&by_id).skip(1).take_while(|outer| outer.tool_result().is_none());
        wrappers.extend(own.filter(|outer| agent_of(outer) == agent_of(span)).map(|outer| &outer.id));
    }

    let mut entries = Entries::default();
    let mut has_output = false;
    for span in spans.iter().filter(|span| !wrappers.contains(&span.id)) {
        let agent = agent_of(span);
        let instructions = span.parsed("gen_ai.system_instructions");
        add_content(&mut entries, Some(Aside::Instructions), agent.unwrap_or("system"), &instructions);
        // The earlier messages of a prompt are in earlier spans.
        let inputs = span.messages("input");
        for message in inputs.iter().take_while(|message| !message.is_from_model()) {
            message.add_as(&mut entries, Some(Aside::Instructions), agent);
        }
        for message in span.messages("output") {
            message.add_as(&mut entries, None, agent);
            has_output = true;
        }
        if let Some((tool, result)) = span.tool_result() {
            entries.result("", Some(tool), &words(result));
        }
    }
    Some(if has_output { Ok(entries) } else { Err(t!("log.no-content")) })
}

fn spans_in(data: &Value) -> Option<Vec<Span>> {
    let resources = items(data).iter().flat_map(|export| json::items(&export["resourceSpans"]));
    let scopes = resources.flat_map(|resource| json::items(&resource["scopeSpans"]));
    let exported: Vec<Value> = scopes.flat_map(|scope| json::items(&scope["spans"])).cloned().collect();
    let written: Vec<WrittenSpan> = each(if exported.is_empty() { items(data) } else { &exported })?;
    let span = |written: WrittenSpan| {
        let attributes =
            if written.attributes.is_array() { from_pairs(&written.attributes) } else { written.attributes };
        Some(Span {
            name: written.name,
            id: written.span_id.or(written.context.map(|context| context.span_id))?,
            parent_id: written.parent_id.unwrap_or_default(),
            start: words(&written.start_time),
            attributes: serde_json::from_value(attributes).unwrap_or_default(),
        })
    };
    written.into_iter().map(span).collect()
}

/// OTLP writes an object as a list of keys and values, and names each value's type.
fn from_pairs(pairs: &Value) -> Value {
    json::items(pairs).iter().map(|pair| (json::string(&pair["key"]), untyped(&pair["value"]))).collect()
}

fn untyped(typed: &Value) -> Value {
    match typed.as_object().and_then(|fields| fields.iter().next()) {
        Some((kind, value)) if kind == "kvlistValue" => from_pairs(&value["values"]),
        Some((kind, value)) if kind == "arrayValue" => json::items(&value["values"]).iter().map(untyped).collect(),
        Some((_, value)) => value.clone(),
        None => Value::Null,
    }
}

impl Span {
    fn text(&self, name: &str) -> Option<&str> {
        self.attributes.get(name)?.as_str()
    }

    /// An attribute that may be JSON in a string.
    fn parsed(&self, name: &str) -> Value {
        let parsed = self.text(name).and_then(|text| serde_json::from_str(text).ok());
        parsed.or_else(|| self.attributes.get(name).cloned()).unwrap_or_default()
    }

    /// Itself, and then the spans that it is inside.
    fn lineage<'a>(&'a self, by_id: &'a BTreeMap<&str, &'a Self>) -> impl Iterator<Item = &'a Self> {
        std::iter::successors(Some(self), |span| by_id.get(span.parent_id.as_str()).copied()).take(DEEPEST_SPAN)
    }

    fn agent<'a>(&'a self, by_id: &'a BTreeMap<&str, &'a Self>) -> Option<&'a str> {
        self.lineage(by_id).find_map(|span| {
            let is_agent = span.text("openinference.span.kind") == Some("AGENT");
            span.text("gen_ai.agent.name").or(span.text("agent.name")).or(is_agent.then_some(&span.name))
        })
    }

    fn tool_result(&self) -> Option<(&str, &Value)> {
        let tool = self.text("gen_ai.tool.name").or(self.text("tool.name"))?;
        Some((tool, self.attributes.get("gen_ai.tool.call.result").or(self.attributes.get("output.value"))?))
    }

    /// `side` is "input" or "output".
    fn messages(&self, side: &str) -> Vec<ChatMessage> {
        let gen_ai = self.parsed(&format!("gen_ai.{side}.messages"));
        each(json::items(&gen_ai)).unwrap_or_else(|| self.flattened_messages(side))
    }

    /// OpenInference has an attribute for each field, such as `llm.output_messages.0.message.content`.
    fn flattened_messages(&self, side: &str) -> Vec<ChatMessage> {
        let message = |position: usize| {
            let field = |name: &str| self.text(&format!("llm.{side}_messages.{position}.message.{name}"));
            let part = |position: usize| {
                let field = |name: &str| field(&format!("contents.{position}.message_content.{name}"));
                Some(json::object(vec![("type", field("type")?.into()), ("text", field("text").into())]))
            };
            let parts: Vec<Value> = (0..).map_while(part).collect();
            let content = if parts.is_empty() { field("content").into() } else { parts.into() };
            Some(ChatMessage::new(field("role")?, content))
        };
        (0..).map_while(message).collect()
    }
}
