//! Puts each printed snippet into the source as a user would, and has the CLI validate the result.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use hcl_edit::expr::Expression;
use hcl_edit::structure::{Block, Body, Structure};
use xtask::process::Limited;

use crate::capture::Capture;
use crate::failure::Failure;
use crate::scenario::{Files, Scenario};

const BLANK: &str = "<CURRENT_EXPRESSION>";
/// Stands for the blank while the snippet is parsed.
const PARSED_BLANK: &str = "CURRENT_EXPRESSION";

/// The snippets for the log alone, with the plan, and with the source too.
pub fn printed(scenario: &Scenario, capture: &Capture) -> Result<BTreeSet<String>> {
    let log_alone = planwhy_core::explain(&[&capture.log], &planwhy_core::Options::default())?;
    let reports = [log_alone, capture.report_without_source()?, capture.report(scenario)?];
    let workarounds = reports.into_iter().flat_map(|report| report.incidents).flat_map(|one| one.workarounds);
    Ok(workarounds.filter_map(|workaround| workaround.hcl).collect())
}

pub fn validate(failure: &Failure<'_>, snippet: &str) -> Result<()> {
    let original = failure.scenario.configuration()?;
    let edited = placed(original.clone(), snippet)?;
    failure.workspace.change(&original, &edited)?;
    let verdict = failure.workspace.cli("validate -no-color").read(10);
    failure.workspace.change(&edited, &original)?;
    verdict.map(drop).with_context(|| format!("with\n{snippet}\n"))
}

/// The whole snippet goes into the file that has its last block. `# ...` stands for what that block holds already.
pub fn placed(mut files: Files, snippet: &str) -> Result<Files> {
    let snippet: Body = snippet.replace(BLANK, PARSED_BLANK).parse().context("it does not parse")?;
    let last = snippet.blocks().last().context("it has no block")?;
    let mut bodies = Vec::new();
    for (name, bytes) in files.iter().filter(|(name, _)| name.ends_with(".tf")) {
        bodies.push((name.clone(), str::from_utf8(bytes)?.parse::<Body>()?));
    }
    let (name, mut body) = bodies
        .into_iter()
        .min_by_key(|(name, body)| (!body.blocks().any(|block| is_same(block, last)), name.contains('/')))
        .context("the scenario has no source")?;
    merge(&mut body, snippet)?;
    files.insert(name, body.to_string().into_bytes());
    Ok(files)
}

fn is_same(one: &Block, other: &Block) -> bool {
    let labels = |block: &Block| block.labels.iter().map(|label| label.as_str().to_owned()).collect::<Vec<_>>();
    one.ident.as_str() == other.ident.as_str() && labels(one) == labels(other)
}

fn merge(body: &mut Body, snippet: Body) -> Result<()> {
    for structure in snippet {
        let is_merged = match &structure {
            Structure::Attribute(new) => {
                body.get_attribute_mut(&new.key).map(|mut old| merge_value(old.value_mut(), &new.value))
            }
            Structure::Block(new) => {
                body.blocks_mut().find(|old| is_same(old, new)).map(|old| merge(&mut old.body, new.body.clone()))
            }
        };
        if is_merged.transpose()?.is_none() {
            body.set_prefer_oneline(false);
            body.push(structure);
        }
    }
    Ok(())
}

fn merge_value(old: &mut Expression, new: &Expression) -> Result<()> {
    match (&mut *old, new) {
        (Expression::Object(old), Expression::Object(new)) => {
            for (key, value) in new.iter() {
                let name = key.as_ident().map(|name| name.as_str());
                let found = old.iter_mut().find(|(key, _)| key.as_ident().map(|name| name.as_str()) == name);
                let is_merged = found.map(|(_, old)| merge_value(old.expr_mut(), value.expr()));
                if is_merged.transpose()?.is_none() {
                    old.insert(key.clone(), value.clone());
                }
            }
        }
        (Expression::Array(old), Expression::Array(new)) if old.len() == new.len() => {
            old.iter_mut().zip(new.iter()).try_for_each(|(old, new)| merge_value(old, new))?;
        }
        _ => *old = new.to_string().trim().replace(PARSED_BLANK, old.to_string().trim()).parse()?,
    }
    Ok(())
}
