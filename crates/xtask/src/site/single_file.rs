//! Makes `planwhy.html`: the whole page in one file, which works from `file://` and may connect to nothing.

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::Site;

pub fn of(site: &Site) -> Result<String> {
    let text = |name: &str| {
        Ok::<_, anyhow::Error>(std::str::from_utf8(
            site.get(name).with_context(|| format!("the build has no {name}"))?,
        )?)
    };
    let styles =
        site.keys().filter(|name| name.ends_with(".css")).map(|name| text(name)).collect::<Result<String>>()?;
    let glue = classic(text("page.js")?);
    let start = include_str!("../../../../web/static/single.js")
        .replace("import init from \"./page.js\";", "const init = __wbg_init;");
    let script = format!("{glue}\n{}\n{{\n{start}}}", text("guard.js")?);
    let wasm =
        miniz_oxide::deflate::compress_to_vec_zlib(site.get("page_bg.wasm").context("the build has no wasm")?, 9);
    let mut carried = inert("wasm", &STANDARD.encode(wasm)) + &inert("glue", &glue);
    for name in site.keys() {
        if let Some(id) = name.strip_prefix("examples/").and_then(|name| name.strip_suffix(".json")) {
            carried += &inert(&format!("example-{id}"), &text(name)?.replace('<', "\\u003c"));
        }
    }
    let hash = |inline: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(inline)));
    let policy = format!(
        "default-src 'none'; script-src {} 'wasm-unsafe-eval'; worker-src blob:; style-src {}; base-uri 'none'; form-action 'none'",
        hash(&script),
        hash(&styles)
    );
    let main = text("index.html")?.split_inclusive("</main>").next().and_then(|page| page.split_once("<main"));
    Ok(format!(
        r##"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>planwhy</title>
<style>{styles}</style>
<header class="top"><a class="brand" href="#">planwhy</a></header>
<main{}
<footer>Nothing that you paste is sent or stored. This file needs no connection, and never updates itself.</footer>
{carried}<script type="module">{script}</script>
</html>
"##,
        main.context("the page has no main element")?.1
    ))
}

fn inert(id: &str, content: &str) -> String {
    format!("<script type=\"text/plain\" id=\"{id}\">{content}</script>\n")
}

/// wasm-bindgen's module as a plain script. It needs its own address only to fetch the wasm, which it is handed here.
fn classic(module: &str) -> String {
    let lines = module
        .lines()
        .filter(|line| !line.starts_with("export "))
        .map(|line| line.replace("import.meta.url", "location.href"));
    lines.collect::<Vec<_>>().join("\n") + "\n"
}
