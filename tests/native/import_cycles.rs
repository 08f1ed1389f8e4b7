//! No files of the view layer import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};

use syn::{Item, UseTree};

use crate::support::files;

type Module = Vec<String>;

fn leaves(tree: &UseTree, mut path: Module) -> Vec<Module> {
    match tree {
        UseTree::Path(step) => {
            match step.ident.to_string().as_str() {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                name => path.push(name.to_owned()),
            }
            leaves(&step.tree, path)
        }
        UseTree::Group(group) => group.items.iter().flat_map(|tree| leaves(tree, path.clone())).collect(),
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![[path, vec![ident.to_string()]].concat()]
        }
        UseTree::Glob(_) => vec![path],
    }
}

/// The files that are in a circle, or lead to one. A module counts as using those that it declares.
fn tangled(sources: Vec<(String, String)>) -> Vec<String> {
    let module = |path: &str| -> Module {
        path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').skip(1).map(str::to_owned).collect()
    };
    let modules: BTreeSet<Module> = sources.iter().map(|(path, _)| module(path)).collect();
    let imports = |(path, text): &(String, String)| {
        let own = module(path);
        let named = syn::parse_file(text).unwrap().items.into_iter().flat_map(|item| match item {
            Item::Use(import) => leaves(&import.tree, own.clone()),
            Item::Mod(child) => vec![[own.clone(), vec![child.ident.to_string()]].concat()],
            _ => Vec::new(),
        });
        let owner = |name: Module| modules.iter().rfind(|module| name.starts_with(module)).cloned();
        (own.clone(), named.filter_map(owner).filter(|other| *other != own).collect::<Vec<_>>())
    };
    let mut graph: BTreeMap<_, _> = sources.iter().map(imports).collect();
    while let Some((leaf, _)) = graph.iter().find(|(_, used)| used.iter().all(|other| !graph.contains_key(other))) {
        graph.remove(&leaf.clone());
    }
    graph.keys().map(|module| module.join("/")).collect()
}

#[test]
fn the_views_import_one_way() {
    assert_eq!(tangled(files("src/ui", ".rs")), Vec::<String>::new());
}

#[test]
fn a_circle_is_found() {
    let sources = [("a", "use super::b::B;"), ("b", "use crate::ui::{a::A, c};"), ("c", "")];
    assert_eq!(
        tangled(sources.map(|(name, text)| (format!("src/ui/{name}.rs"), text.into())).into()),
        ["ui/a", "ui/b"]
    );
}
