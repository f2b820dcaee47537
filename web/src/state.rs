//! The page's state, and the one function that changes it.

use std::rc::Rc;

use planwhy_core::render::outline::Block;
use yew::prelude::*;

use crate::input::{Attachment, Input};
use crate::message::{Body, Query, Reply, Request, Shared, Task, View};

const NO_SOURCE: &str = "That folder holds no Terraform source. Add a log or a plan as a file.";

/// An example or a link's text. It is shown in front of the user's input, and leaves that as it is.
#[derive(Clone, PartialEq)]
pub struct Guest {
    pub input: Input,
    /// The route that shows it.
    pub fragment: String,
    /// Its label, if it is an example.
    pub example: Option<&'static str>,
    is_edited: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outlet {
    Link,
    Markdown,
    Tracker,
}

#[derive(Clone, Default, PartialEq)]
pub struct State {
    entered: Input,
    pub guest: Option<Guest>,
    /// What the user entered and then cleared or replaced, the latest last.
    earlier: Vec<Input>,
    /// Changes whenever the input that is shown does.
    pub edition: u32,
    /// How often the user put their own input in front.
    pub takeovers: u32,
    pub show_sensitive: bool,
    pub query: Query,
    pub progress: Option<AttrValue>,
    pub view: Option<Rc<View>>,
    pub problem: Option<AttrValue>,
    /// Why a link or a folder was not taken. It goes when the address or the input changes.
    pub refusal: Option<AttrValue>,
    pub reference: Option<Rc<[Block]>>,
    pub outlet: Option<Outlet>,
    /// The texts that the user took out of what is shared.
    pub hidden: Vec<String>,
    pub shared: Option<Rc<Shared>>,
    pub wants_json: bool,
    pub powershell: bool,
}

pub enum Action {
    Type(String),
    /// What the box then holds, and what stands beside it.
    Paste(String, Option<Attachment>),
    Attach(Vec<Attachment>),
    Detach(usize),
    Clear,
    Restore,
    /// The address now has this fragment. A reference leaves the guest where it is.
    Navigate {
        fragment: String,
        keeps_guest: bool,
    },
    ShowExample(&'static str, String, Input),
    RefuseLink(&'static str),
    ShowSensitive(bool),
    Ask(Query),
    UsePowershell(bool),
    Share(Option<Outlet>),
    Hide(Vec<String>),
    DownloadJson,
    Receive(Request, Reply),
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            Action::Type(text) => state.type_in(&text),
            Action::Paste(text, attachment) => state.paste(&text, attachment),
            Action::Attach(attachments) => state.attach(attachments),
            Action::Detach(at) => {
                let attachments = &mut state.edit().attachments;
                attachments.drain(at..(at + 1).min(attachments.len()));
            }
            Action::Clear => {
                state.take_over();
                state.set_aside();
            }
            Action::Restore => state.restore(),
            Action::Navigate { fragment, keeps_guest } => {
                (state.reference, state.refusal) = (None, None);
                if !keeps_guest && state.guest.as_ref().is_some_and(|guest| guest.fragment != fragment) {
                    state.host(None);
                }
            }
            Action::ShowExample(label, fragment, input) => state.welcome(input, fragment, Some(label)),
            Action::RefuseLink(problem) => state.refusal = Some(problem.into()),
            Action::ShowSensitive(show) => state.show_sensitive = show,
            Action::Ask(query) => state.query = query,
            Action::UsePowershell(powershell) => state.powershell = powershell,
            Action::Share(outlet) => state.outlet = outlet,
            Action::Hide(hidden) => (state.hidden, state.shared) = (hidden, None),
            Action::DownloadJson => state.wants_json = true,
            Action::Receive(request, reply) => state.receive(request, reply),
        }
        if state.input().is_empty() {
            (state.view, state.problem) = (None, None);
        }
        state.into()
    }
}

impl State {
    pub fn new(powershell: bool) -> Self {
        Self { powershell, ..Self::default() }
    }

    pub fn input(&self) -> &Input {
        self.guest.as_ref().map_or(&self.entered, |guest| &guest.input)
    }

    pub fn example(&self) -> Option<&'static str> {
        self.guest.as_ref()?.example
    }

    pub fn can_restore(&self) -> bool {
        !self.earlier.is_empty() || self.guest.is_some() && !self.entered.is_empty()
    }

    /// Whether leaving the page would lose something that the user entered.
    pub fn holds_entries(&self) -> bool {
        !self.entered.is_empty() || self.guest.as_ref().is_some_and(|guest| guest.is_edited)
    }

    /// Forgets all that belonged to the input that was shown. Secrets are shown for one input, never for the next too.
    fn turn_page(&mut self) {
        (self.edition, self.show_sensitive, self.wants_json) = (self.edition + 1, false, false);
        (self.query, self.outlet, self.shared, self.reference, self.refusal, self.progress) = Default::default();
    }

    /// The input that is shown, about to change.
    fn edit(&mut self) -> &mut Input {
        self.turn_page();
        match &mut self.guest {
            Some(guest) => {
                guest.is_edited = true;
                &mut guest.input
            }
            None => &mut self.entered,
        }
    }

    fn set_aside(&mut self) {
        self.earlier.extend(Some(std::mem::take(&mut self.entered)).filter(|input| !input.is_empty()));
    }

    fn host(&mut self, guest: Option<Guest>) {
        let leaving = std::mem::replace(&mut self.guest, guest);
        self.earlier.splice(..0, leaving.filter(|guest| guest.is_edited).map(|guest| guest.input));
        self.view = None;
        self.turn_page();
    }

    fn welcome(&mut self, input: Input, fragment: String, example: Option<&'static str>) {
        let is_here = self.guest.as_ref().is_some_and(|guest| guest.fragment == fragment);
        if !is_here && fragment == crate::route::fragment() {
            self.host(Some(Guest { input, fragment, example, is_edited: false }));
        }
    }

    /// The user brings something of their own. It joins a link's text, and never an example.
    fn take_over(&mut self) -> &mut Input {
        if self.guest.is_some() {
            self.set_aside();
            self.entered =
                self.guest.take_if(|guest| guest.example.is_none()).map(|guest| guest.input).unwrap_or_default();
            self.host(None);
        }
        self.takeovers += 1;
        self.edit()
    }

    fn type_in(&mut self, text: &str) {
        let held = self.example().map_or("", |_| &self.input().text);
        let kept = held.lines().filter(|line| text.contains(line)).map(str::len).sum::<usize>();
        // Two errors share their fixed wording, so an edit of the example is what keeps nearly all of it.
        if kept * 10 > held.len() * 8 { self.edit() } else { self.take_over() }.set_text(text);
    }

    /// The browser cannot undo this, so text that it replaces is set aside.
    fn paste(&mut self, text: &str, attachment: Option<Attachment>) {
        let before = self.take_over().clone();
        self.earlier.extend((before.text.len() > text.len()).then_some(before));
        self.entered.set_text(text);
        attachment.into_iter().for_each(|attachment| self.entered.attach(attachment));
    }

    fn attach(&mut self, attachments: Vec<Attachment>) {
        let (empty, usable): (Vec<_>, Vec<_>) = attachments.into_iter().partition(|one| one.files.is_empty());
        usable.into_iter().for_each(|attachment| self.take_over().attach(attachment));
        if !empty.is_empty() {
            self.refusal = Some(NO_SOURCE.into());
        }
    }

    /// What was in the box goes to the back of the queue, so nothing is lost.
    fn restore(&mut self) {
        let is_behind_guest = self.guest.is_some() && !self.entered.is_empty();
        if !is_behind_guest {
            let current = std::mem::replace(&mut self.entered, self.earlier.pop().unwrap_or_default());
            self.earlier.splice(..0, Some(current).filter(|input| !input.is_empty()));
        }
        self.takeovers += 1;
        self.host(None);
    }

    fn receive(&mut self, request: Request, reply: Reply) {
        if request.is_about_input() && request.edition != self.edition {
            return;
        }
        if !reply.is_interim {
            self.progress = None;
        }
        match (reply.body, request.task) {
            (Body::Progress(stage), _) => self.progress = Some(stage.into()),
            (Body::View(view), _) => (self.view, self.problem) = (Some(view.into()), None),
            (Body::Shared(shared), Task::Share(_, hidden)) if hidden == self.hidden => {
                self.shared = Some(shared.into())
            }
            (Body::Json(_), _) => self.wants_json = false,
            (Body::Reference(page), _) => self.reference = Some(page.into()),
            (Body::Opened(text), Task::Open(fragment)) => {
                let mut input = Input::default();
                input.set_text(&text);
                self.welcome(input, fragment, None);
            }
            (Body::Refused(problem), Task::Open(_) | Task::Reference(_)) => self.refusal = Some(problem.into()),
            (Body::Refused(problem), task) => {
                (self.problem, self.outlet, self.wants_json) = (Some(problem.into()), None, false);
                self.view.take_if(|_| matches!(task, Task::View(_)));
            }
            (Body::Ready | Body::Shared(_) | Body::Opened(_), _) => {}
        }
    }
}
