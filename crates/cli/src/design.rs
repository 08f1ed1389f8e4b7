//! A study's design from the command line. Each flag is a key of a study link, and is read as one.

use std::{path::Path, sync::Arc};

use anyhow::{Error, Result, bail, ensure};
use app::{
    shared::{
        links::{
            fragment::{Fragment, View},
            study_link,
        },
        number_list,
        text::Sentence,
    },
    templates::builtin,
};
use engine::{Choice, Policy, Template};
use study::{Collection, Design, OWN_TAGS, Plan, REFERENCE};

use crate::{templates, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Design (the paper's, unless you say otherwise)")]
#[group(id = "design")]
pub struct DesignArguments {
    /// A link from the page's Findings or Test your agents. The flags below override it
    #[arg(long, value_name = "URL")]
    link: Option<String>,
    /// About fifty cases, for every push. The flags below override it
    #[arg(long, conflicts_with = "link")]
    quick: bool,
    /// Built-in ids, such as scanners-1,lunch-2, or files that the page imports
    #[arg(long, value_name = "IDS_OR_FILES")]
    templates: Vec<String>,
    /// Such as psp,spp: whether support, decoys and irrelevant facts are private or shared. `given` is a file's own holders, and `rotate` gives the key fact to each agent in turn
    #[arg(long)]
    layouts: Option<String>,
    /// Built-in policies, such as rarest,first,last,balanced,all
    #[arg(long)]
    policies: Option<String>,
    /// In percent of the whole discussion, such as 40,60,80
    #[arg(long)]
    budgets: Option<String>,
    /// shown, hidden, or both. Hidden is the default beside your own memories
    #[arg(long)]
    tags: Option<String>,
    /// Such as 17,42,91 or 1-5
    #[arg(long)]
    seeds: Option<String>,
}

impl DesignArguments {
    /// `own` are the user's memories and pipelines, which join any that the link names.
    pub fn plan(&self, own: &[Policy]) -> Result<Plan> {
        let mut design = self.with_flags(self.start(own)?)?;
        let mut templates = self.templates(&mut design)?;
        if self.quick {
            let quick = Design::quick(design.set, &templates);
            let only = if quick.only.is_empty() { design.only } else { quick.only.clone() };
            if design.set == Collection::Mine && !quick.only.is_empty() {
                terminal::remark(&format!("--quick takes {} of your {} tasks.", only.len(), templates.len()));
            }
            templates.retain(|template| only.is_empty() || only.contains(&template.id));
            design = self.with_flags(study_link::write(&Design { only, ..quick }))?;
        }
        let added: Vec<Policy> = own.iter().copied().filter(|policy| !design.policies.contains(policy)).collect();
        design.policies.extend(added);
        Plan::new(design, templates).map_err(|problem| Error::msg(problem.sentence()))
    }

    /// The only built-in policy to print beside the user's code, unless they have chosen some.
    pub fn reference(&self, design: &Design) -> Option<Policy> {
        let is_unchosen = self.link.is_none() && self.policies.is_none();
        (is_unchosen && design.has_own_policies()).then_some(REFERENCE)
    }

    /// The design before any flag.
    fn start(&self, own: &[Policy]) -> Result<Fragment> {
        let beside_own = Fragment::new(View::Study).with("tags", OWN_TAGS.id());
        let fragment = match self.link.as_deref().map(|link| link.find('#').map(|start| &link[start..])) {
            Some(Some(link)) => Fragment::parse(link.trim()).map_err(Error::msg)?,
            Some(None) => bail!("--link has no “#/study” in it. Copy it from Findings, and put it in quotes"),
            None if own.is_empty() => study_link::write(&Design::default()),
            None if own.iter().all(|policy| policy.is_pipeline()) => beside_own.with("policies", REFERENCE.id()),
            None => beside_own,
        };
        let has_design = [View::Study, View::Agents].contains(&fragment.view);
        ensure!(has_design, "--link is not a link to Findings or to Test your agents");
        ensure!(fragment.get("run").is_none(), "--link names a run in a browser, and holds no design");
        Ok(fragment)
    }

    fn with_flags(&self, mut fragment: Fragment) -> Result<Design> {
        let flags = [
            ("layouts", &self.layouts),
            ("policies", &self.policies),
            ("budgets", &self.budgets),
            ("tags", &self.tags),
            ("seeds", &self.seeds),
        ];
        for (key, value) in flags {
            let Some(value) = value else { continue };
            ensure!(!value.trim().is_empty(), "--{key} is empty");
            // Whatever is not a list of numbers and runs of them is left for the link's reader to judge.
            let list = match number_list(value, 0..=u32::MAX) {
                Ok(numbers) => study_link::numbers(&numbers, ","),
                Err(_) => value.split(',').map(str::trim).collect::<Vec<_>>().join(","),
            };
            fragment = fragment.without(key).with(key, list);
        }
        let (design, problems) = study_link::read(&fragment);
        ensure!(problems.is_empty(), "{}", problems.join(" "));
        Ok(design)
    }

    /// Each built-in id or file that `--templates` gives.
    pub fn template_names(&self) -> Vec<String> {
        let split = |value: &String| {
            if Path::new(value).is_file() {
                vec![value.clone()]
            } else {
                value.split(',').map(|name| name.trim().to_owned()).collect()
            }
        };
        self.templates.iter().flat_map(split).collect()
    }

    fn templates(&self, design: &mut Design) -> Result<Vec<Arc<Template>>> {
        let names = self.template_names();
        if !names.iter().all(|name| templates::is_built_in(name)) {
            return from_files(&names, design);
        } else if !names.is_empty() {
            design.set = Collection::Builtin;
            design.only = names;
        }
        ensure!(
            design.set == Collection::Builtin,
            "the link is to templates in a browser. Export them, and add --templates FILE"
        );
        let ids = if design.only.is_empty() { builtin::ids() } else { design.only.clone() };
        ids.iter().map(|id| templates::built_in(id)).collect()
    }
}

/// A link to the user's own templates still chooses among them.
fn from_files(names: &[String], design: &mut Design) -> Result<Vec<Arc<Template>>> {
    let mut all = names.iter().map(|name| templates::named(name)).collect::<Result<Vec<_>>>()?.concat();
    if std::mem::replace(&mut design.set, Collection::Mine) == Collection::Builtin {
        design.only.clear();
    }
    if let Some(id) = design.only.iter().find(|id| all.iter().all(|template| template.id != **id)) {
        bail!("the link names the template “{id}”, and --templates has none with that id");
    }
    all.retain(|template| design.only.is_empty() || design.only.contains(&template.id));
    Ok(all)
}
