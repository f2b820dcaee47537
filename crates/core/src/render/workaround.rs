//! The blocks of one workaround.

use super::block::{Block, Tone, commands, fold, text};
use crate::report::{Danger, Effect, Workaround};

/// A longer snippet is mostly the blocks round the change, and would push the rest off the first screen.
const SHOWN_SNIPPET_LINES: usize = 14;

pub(super) fn tone(risk: Danger) -> Tone {
    match risk {
        Danger::Safe => Tone::Quiet,
        Danger::Caution => Tone::Caution,
        Danger::Destructive => Tone::Alarm,
    }
}

/// The first cure that is a patch, or else the first cure.
pub(super) fn best_cure(all: &[Workaround]) -> Option<usize> {
    let cures = |one: &Workaround| one.effect == Effect::Cures;
    all.iter().position(|one| cures(one) && one.patch.is_some()).or_else(|| all.iter().position(cures))
}

pub(super) fn title(one: &Workaround) -> Block {
    let labels = [
        (Tone::Plain, one.effect.as_str()),
        (tone(one.risk), one.risk.as_str()),
        if one.proof.has_failed {
            (Tone::Caution, "failed when tested")
        } else {
            (Tone::Plain, one.proof.basis.as_str())
        },
    ];
    Block::Title(one.title.clone(), labels.map(|(tone, label)| (tone, label.to_owned())).to_vec())
}

fn cost(one: &Workaround) -> Option<Block> {
    (one.risk != Danger::Safe).then(|| Block::Text(tone(one.risk), one.cost.clone()))
}

fn change(one: &Workaround) -> Option<Block> {
    one.patch.clone().map(Block::Patch).or_else(|| one.hcl.clone().map(|hcl| Block::Code("hcl".to_owned(), hcl)))
}

fn no_patch(one: &Workaround) -> Option<Block> {
    one.no_patch.as_ref().map(|reason| text(format!("No patch. {reason}")))
}

fn fails_when(one: &Workaround) -> Option<Block> {
    one.fails_when.as_ref().map(|when| text(format!("Fails when: {when}")))
}

fn grounds(one: &Workaround) -> impl Iterator<Item = Block> {
    fails_when(one)
        .into_iter()
        .chain([text(&one.proof.summary)])
        .chain(one.proof.url.iter().map(|url| Block::Link("Source".to_owned(), url.clone())))
}

/// For the first screen. A cure with no edit to show is told in words.
pub(super) fn leading(one: &Workaround, with_commands: bool) -> Vec<Block> {
    let is_long = one.patch.is_none() && one.hcl.as_ref().is_some_and(|hcl| hcl.lines().count() > SHOWN_SNIPPET_LINES);
    let (change, long_change) = if is_long { (None, change(one)) } else { (change(one), None) };
    let is_told = one.effect == Effect::Cures && one.patch.is_none() && change.is_none();
    let (detail, run) = (text(&one.detail), commands(&one.commands, &one.powershell));
    let (shown_detail, folded_detail) = if is_told { (Some(detail), None) } else { (None, Some(detail)) };
    let (shown_run, folded_run) = if with_commands { (run, None) } else { (None, run) };
    let folded = folded_detail.into_iter().chain(folded_run).chain(grounds(one));
    let shown = [
        Some(title(one)),
        cost(one),
        if one.proof.has_failed { fails_when(one) } else { None },
        shown_detail,
        no_patch(one),
        change,
        fold("The change, as HCL", long_change.into_iter().collect()),
        shown_run,
        fold("Why, and how sure", folded.collect()),
    ];
    shown.into_iter().flatten().collect()
}

pub(super) fn whole(one: &Workaround) -> Vec<Block> {
    [cost(one), Some(text(&one.detail)), no_patch(one), change(one), commands(&one.commands, &one.powershell)]
        .into_iter()
        .flatten()
        .chain(grounds(one))
        .collect()
}

pub(super) fn choice(one: &Workaround) -> Block {
    Block::Choice(Box::new(title(one)), whole(one))
}
