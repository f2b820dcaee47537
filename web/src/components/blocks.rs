//! Lays out the blocks of a report's outline.

use std::collections::HashSet;

use planwhy_core::render::outline::{ADVICE_LABELS, Block, Tone};
use yew::prelude::*;

use super::code;
use super::folding::{details, long};
use super::widgets::*;

const SHOWN_ITEMS: usize = 8;
const SHOWN_BLOCKS: usize = 60;

#[derive(Clone, Copy)]
pub struct Layout {
    pub powershell: bool,
}

fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Quiet => "good",
        Tone::Caution => "warn",
        Tone::Alarm => "bad",
        _ => "",
    }
}

impl Layout {
    pub fn all(self, blocks: &[Block]) -> Html {
        long(blocks.to_vec(), SHOWN_BLOCKS, "of these", move |block| self.block(block))
    }

    /// The first `open` of them start unfolded.
    pub fn entries(self, entries: &[Block], class: &'static str, open: usize) -> Html {
        let mut names = HashSet::new();
        let cards = entries.iter().enumerate().filter_map(|(at, entry)| {
            let Block::Entry(name, title, blocks) = entry else { return None };
            let key = if names.insert(name) { name.clone() } else { format!("{name} {at}") };
            Some(keyed(&key, self.entry(title, blocks, at < open)))
        });
        tag("div", class, cards.collect())
    }

    fn entry(self, title: &str, blocks: &[Block], is_open: bool) -> Html {
        let blocks = blocks.to_vec();
        details("card", is_open, prose("h3", "", title), Callback::from(move |()| self.columns(&blocks)))
    }

    /// What happened stands beside what to do, so that both fit the first screen.
    fn columns(self, blocks: &[Block]) -> Html {
        let is_advice =
            |block: &Block| matches!(block, Block::Row(_, label, _) if ADVICE_LABELS.contains(&label.as_str()));
        let Some(start) = blocks.iter().position(is_advice) else { return self.all(blocks) };
        let (facts, rest) = blocks.split_at(start);
        let (advice, folds) = rest.split_at(rest.iter().take_while(|block| !matches!(block, Block::Fold(..))).count());
        let parts = [("stack facts", facts), ("stack advice", advice), ("stack folds", folds)];
        tag("div", "columns", parts.map(|(class, blocks)| tag("div", class, vec![self.all(blocks)])).into())
    }

    fn folded(self, class: &'static str, summary: Html, blocks: &[Block]) -> Html {
        let blocks = blocks.to_vec();
        details(class, false, summary, Callback::from(move |()| self.all(&blocks)))
    }

    pub fn block(self, block: &Block) -> Html {
        match block {
            Block::Verdict(tone, verdict) => tag("h2", "verdict", vec![prose("span", class(*tone), verdict)]),
            Block::Entry(_, title, blocks) => self.entry(title, blocks, false),
            Block::Row(tone, label, blocks) => tag(
                "div",
                "step",
                vec![text("h4", "", label), tag("div", class(*tone), vec![stack(vec![self.all(blocks)])])],
            ),
            Block::Text(tone, words) => prose("p", class(*tone), words),
            Block::Title(title, labels) => {
                let badges = labels.iter().flat_map(|(tone, label)| {
                    [" ".into(), tag("span", "badge", vec![text("span", class(*tone), label)])]
                });
                tag("span", "title", std::iter::once(prose("strong", "", title)).chain(badges).collect())
            }
            Block::List(items) => {
                tag("div", "list", vec![long(items.clone(), SHOWN_ITEMS, "items", |item| prose("p", "", item))])
            }
            Block::Code(_, code) => code::snippet(code),
            Block::Commands(posix, powershell) => code::commands(if self.powershell { powershell } else { posix }),
            Block::Diff(diff) => code::diff(&diff.lines),
            Block::Trail(steps) => code::trail(steps),
            Block::Patch(patch) => code::patch(patch),
            Block::Link(label, url) => tag("p", "", vec![link("", label, url)]),
            Block::Fold(label, blocks) => self.folded("fold", label.into(), blocks),
            Block::Choice(title, blocks) => self.folded("fold choice", self.block(title), blocks),
            _ => Html::default(),
        }
    }
}
