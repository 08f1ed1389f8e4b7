//! A real model's decision on Play's board, as far as the replies go.

use super::{model_request::Notebook, outlook::Outlook};
use crate::llm::{
    call::{Call, CallKey, Purpose, Reply, Script, Step},
    decision,
};

#[derive(Clone, Debug, PartialEq)]
pub struct ModelAnswer {
    /// None if it is invalid.
    pub option: Option<usize>,
    pub exchanges: Vec<(Call, Reply)>,
}

pub fn decide(outlook: &Outlook, script: &mut Script) -> Step<Option<usize>> {
    decision::recall_and_decide(script, &outlook.meeting(), &outlook.scenario.settings)
}

impl ModelAnswer {
    pub fn of(outlook: &Outlook, notebook: &Notebook) -> Option<Self> {
        let mut script = notebook.script();
        let option = decide(outlook, &mut script).ok()?;
        Some(Self {
            option,
            exchanges: script.exchanges.into_iter().map(|(call, reply)| (call, reply.clone())).collect(),
        })
    }

    /// Asking again is a new question. The memory that the model made is kept.
    pub fn forget(outlook: &Outlook, notebook: &mut Notebook) {
        let calls = Self::of(outlook, notebook).into_iter().flat_map(|answer| answer.exchanges).map(|(call, _)| call);
        let decisions: Vec<CallKey> =
            calls.filter(|call| call.purpose == Purpose::Decision).map(|call| call.key).collect();
        notebook.forget(&decisions);
    }
}
