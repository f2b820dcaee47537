//! The worker: reads the files, runs the core, and keeps the report so that the page never holds all of it.

mod sharing;
mod view;

use js_sys::Array;
use planwhy_core::render::outline;
use planwhy_core::{Error, Input, MAX_INPUT_BYTES, Options, Report, explain_named, reference, share};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use crate::message::{Body, Query, Reply, Request, Task};

/// Past this, the verdict is sent first, and the attributes of a plan's changes follow.
const TWO_PASS_BYTES: usize = 1 << 20;

const BOX_NAME: &str = "The text in the box";

#[derive(Default)]
struct Memory {
    edition: Option<u32>,
    /// Each input's name and text.
    texts: Vec<(String, String)>,
    /// With whether it shows sensitive values.
    report: Option<(bool, Report)>,
}

pub fn start() {
    let mut memory = Memory::default();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let parts: Array = event.data().unchecked_into();
        let Ok(request) = serde_json::from_str::<Request>(&parts.shift().as_string().unwrap_or_default()) else {
            return;
        };
        let files: Vec<Blob> = parts.iter().map(JsCast::unchecked_into).collect();
        send(request.id, false, memory.answer(&request, &files).unwrap_or_else(Body::Refused));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    send(0, true, Body::Ready);
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn send(id: u32, is_interim: bool, body: Body) {
    let message = serde_json::to_string(&Reply { id, is_interim, body }).unwrap_throw();
    scope().post_message(&message.into()).unwrap_throw();
}

impl Memory {
    fn answer(&mut self, request: &Request, files: &[Blob]) -> Result<Body, String> {
        send(request.id, true, Body::Progress("Reading…".to_owned()));
        if request.is_about_input() {
            self.load(request, files)?;
        }
        let body = match &request.task {
            Task::Reference(id) => {
                let page = reference::page(id).ok_or("This link names a cause that planwhy does not know.")?;
                Ok(Body::Reference(outline::page(&page)))
            }
            Task::Open(link) => match share::open(link) {
                Ok(Some(text)) if text.trim().is_empty() => return Err("This link holds no text.".to_owned()),
                opened => opened.and_then(|text| text.ok_or(Error::DamagedLink)).map(Body::Opened),
            },
            Task::View(query) => {
                self.report(request, query).map(|report| Body::View(view::of(report, request, query, false)))
            }
            Task::Json => self
                .report(request, &Query::default())
                .map(|report| Body::Json(serde_json::to_string(report).unwrap_throw())),
            Task::Share(base, hidden) => {
                let report = self.report.as_ref().map(|(_, report)| report);
                sharing::prepare(&self.inputs(), report, base, hidden).map(|shared| Body::Shared(shared.into()))
            }
        };
        body.map_err(|error| error.to_string())
    }

    fn inputs(&self) -> Vec<Input<'_>> {
        self.texts.iter().map(|(name, text)| Input::new(name, text)).collect()
    }

    fn load(&mut self, request: &Request, files: &[Blob]) -> Result<(), String> {
        if self.edition == Some(request.edition) {
            return Ok(());
        }
        *self = Self::default();
        if files.iter().map(Blob::size).sum::<f64>() > MAX_INPUT_BYTES as f64 {
            return Err(Error::TooLarge.to_string());
        }
        self.texts.extend((!request.text.trim().is_empty()).then(|| (BOX_NAME.to_owned(), request.text.clone())));
        for (name, file) in request.file_names.iter().zip(files) {
            // The browser decodes the text, by its byte order mark if it has one.
            let text = FileReaderSync::new().and_then(|reader| reader.read_as_text(file));
            let text = text.map_err(|_| format!("`{name}` has changed since it was added. Add it again."))?;
            self.texts.push((name.clone(), text));
        }
        self.edition = Some(request.edition);
        Ok(())
    }

    fn report(&mut self, request: &Request, query: &Query) -> Result<&Report, Error> {
        let held = self.report.take().filter(|(shows_sensitive, _)| *shows_sensitive == request.show_sensitive);
        let report = held.map_or_else(|| self.explain(request, query), |(_, report)| Ok(report))?;
        Ok(&self.report.insert((request.show_sensitive, report)).1)
    }

    fn explain(&self, request: &Request, query: &Query) -> Result<Report, Error> {
        let bytes: usize = self.texts.iter().map(|(_, text)| text.len()).sum();
        let mut options = Options::default();
        (options.show_sensitive, options.skip_attributes) = (request.show_sensitive, bytes > TWO_PASS_BYTES);
        if options.skip_attributes {
            send(request.id, true, Body::Progress(format!("Explaining {} MB…", bytes >> 20)));
        }
        let report = explain_named(&self.inputs(), &options)?;
        if !options.skip_attributes || report.plans.is_empty() {
            return Ok(report);
        }
        send(request.id, true, Body::View(view::of(&report, request, query, true)));
        send(request.id, true, Body::Progress("Comparing the attributes of each change…".to_owned()));
        drop(report);
        options.skip_attributes = false;
        explain_named(&self.inputs(), &options)
    }
}
