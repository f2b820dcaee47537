//! Each cause's reference and the hazards as plain HTML, so that a search for the error can find them.

use anyhow::Result;
use planwhy_core::{reference, render};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd, html};

/// Each page by its file name.
pub fn all() -> Result<impl Iterator<Item = (String, String)>> {
    let links: String = reference::causes().map(|(id, title)| format!("- [{title}]({id}.html)\n")).collect();
    let index = document(
        "../",
        "The causes of \"Provider produced inconsistent final plan\"",
        &format!("## The causes\n\n{links}"),
    );
    let pages = reference::causes().filter_map(|(id, _)| reference::page(id)).map(|page| {
        let headline = page.example.lines().next().unwrap_or("").trim_start_matches("Error: ");
        (
            format!("causes/{}.html", page.id),
            document("../", &format!("{headline}: {}", page.title), &render::page_markdown(&page)),
        )
    });
    let hazards = document("./", "What makes an apply fail, by resource", &super::hazards::markdown()?);
    Ok(pages.chain([("causes/index.html".to_owned(), index), ("hazards.html".to_owned(), hazards)]))
}

/// `root` leads from the page to the top of the site.
fn document(root: &str, title: &str, markdown: &str) -> String {
    // The Markdown is made to stand under another heading.
    let raised = |level: HeadingLevel| HeadingLevel::try_from(level as usize - 1).unwrap_or(level);
    let events = Parser::new(markdown).map(|event| match event {
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Event::Start(Tag::Heading { level: raised(level), id, classes, attrs })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(raised(level))),
        other => other,
    });
    let (mut escaped_title, mut body) = (String::new(), String::new());
    html::push_html(&mut escaped_title, std::iter::once(Event::Text(title.into())));
    html::push_html(&mut body, events);
    include_str!("../../../../web/static/article.html")
        .replace("__ROOT__", root)
        .replace("__TITLE__", &escaped_title)
        .replace("__BODY__", &body)
}
