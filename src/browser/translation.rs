//! Keeps the page right under the browser's own translation.
//!
//! A translator takes a text node out and puts a `<font>` in its place, so the view goes on writing to a node that is
//! no longer shown. Here the node is put back, empty, beside its translation. When the view next changes or removes the
//! node, the stale translation goes, and the translator starts on the new text.

use js_sys::{Array, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MutationObserver, MutationObserverInit, MutationRecord, Node, NodeList};

use super::{observer, page, property};

/// On a text node: its translation, and the text that was translated. On a translation: its text node.
const TRANSLATION: &str = "translation";
const WORDS: &str = "translatedWords";
const SOURCE: &str = "translationOf";

pub fn stay_current() {
    let options = MutationObserverInit::new();
    options.set_subtree(true);
    options.set_child_list(true);
    options.set_character_data(true);
    _ = observer(Box::new(mend)).observe_with_options(&page::document(), &options);
}

fn mend(records: Array, observer: MutationObserver) {
    for record in records.iter().map(MutationRecord::unchecked_from_js) {
        if let Some(target) = record.target() {
            drop_translation(&target);
        }
        for removed in nodes(&record.removed_nodes()) {
            let is_font = |node: &Node| node.node_name() == "FONT" && linked(node, SOURCE).is_none();
            let neighbours = [record.added_nodes().get(0), record.previous_sibling(), record.next_sibling()];
            match (linked(&removed, SOURCE), neighbours.into_iter().flatten().find(is_font)) {
                (Some(source), _) => show_original(&source, &record),
                (None, Some(font)) if removed.node_type() == Node::TEXT_NODE => stand_beside(&removed, &font),
                (None, _) => drop_translation(&removed),
            }
        }
    }
    // These are the changes just made here.
    observer.take_records();
}

fn stand_beside(text: &Node, font: &Node) {
    link(font, SOURCE, text);
    // A node that is still empty from an earlier round has nothing new to translate.
    if linked(text, TRANSLATION).is_none() {
        link(text, TRANSLATION, font);
        link(text, WORDS, &text.node_value().into());
        text.set_node_value(Some(""));
    }
    _ = font.parent_node().map(|parent| parent.insert_before(text, Some(font)));
}

fn drop_translation(text: &Node) {
    if let Some(font) = linked(text, TRANSLATION) {
        link(text, TRANSLATION, &JsValue::UNDEFINED);
        _ = font.parent_node().map(|parent| parent.remove_child(&font));
    }
}

/// The translator has taken its `<font>` away, and may have put a copy of the original there.
fn show_original(text: &Node, record: &MutationRecord) {
    if linked(text, TRANSLATION).is_some_and(|font| !font.is_connected()) {
        link(text, TRANSLATION, &JsValue::UNDEFINED);
        text.set_node_value(property(text, WORDS).as_string().as_deref());
        for copy in nodes(&record.added_nodes()).filter(|added| added != text) {
            _ = copy.parent_node().map(|parent| parent.remove_child(&copy));
        }
    }
}

fn nodes(list: &NodeList) -> impl Iterator<Item = Node> {
    (0..list.length()).filter_map(|position| list.get(position))
}

fn linked(node: &Node, name: &str) -> Option<Node> {
    property(node, name).dyn_into().ok()
}

fn link(node: &Node, name: &str, value: &JsValue) {
    _ = Reflect::set(node, &name.into(), value);
}
