//! The root component. It owns the state, and asks the worker whenever the input or the address changes.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{body, document, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::engine::Engine;
use crate::message::Task;
use crate::route::{self, Route};
use crate::state::{Action, State};
use crate::{components, examples, files, host, paste};

/// Typing sends nothing until it pauses this long.
const TYPING_MS: u32 = 60;

#[derive(Properties, PartialEq)]
struct AppProps {
    /// What was pasted before the wasm had arrived.
    early_text: AttrValue,
}

pub fn start() {
    let early = document().get_element_by_id("box").map(|area| area.unchecked_into::<HtmlTextAreaElement>().value());
    if let Some(root) = document().get_element_by_id("app") {
        let props = AppProps { early_text: early.unwrap_or_default().into() };
        yew::Renderer::<App>::with_root_and_props(root, props).render();
    }
}

fn first_state(early_text: &str) -> State {
    let state = State::new(window().navigator().platform().is_ok_and(|name| name.starts_with("Win")));
    let action = match paste::apart(&early_text.into()) {
        _ if early_text.is_empty() => return state,
        Some(attachment) => Action::Attach(vec![attachment]),
        None => Action::Type(early_text.to_owned()),
    };
    std::rc::Rc::unwrap_or_clone(State::reduce(state.into(), action))
}

#[component]
fn App(props: &AppProps) -> Html {
    let state = use_reducer(|| first_state(&props.early_text));
    let on_action = use_callback(state.dispatcher(), |action, dispatcher| dispatcher.dispatch(action));
    // An address must not name what the user has since replaced.
    use_effect_with(state.takeovers, |count| {
        if *count > 0 {
            route::leave();
        }
    });
    let engine = use_memo((), |()| Engine::new(on_action.clone()));
    let is_dragging = use_drops(&on_action);
    use_route(&engine, &on_action);
    use_answers(&engine, &state);
    use_escape(&state, &on_action);
    use_effect_with((), |()| components::focus("#box"));
    // The page's script asks before leaving while this is set.
    use_effect_with(state.holds_entries(), |holds| _ = body().toggle_attribute_with_force("data-entered", *holds));

    let is_answered = state.view.is_some() || state.reference.is_some();
    html! {
        <div class={classes!("page", is_answered.then_some("answered"), is_dragging.then_some("dragging"))}>
            { components::page(&state, &on_action) }
        </div>
    }
}

/// Takes files that are dropped anywhere in the window, and says whether some are over it.
#[hook]
fn use_drops(on_action: &Callback<Action>) -> bool {
    let is_dragging = use_state_eq(|| false);
    let (setter, on_action) = (is_dragging.setter(), on_action.clone());
    let listen = move |name: &'static str| {
        let (setter, on_action) = (setter.clone(), on_action.clone());
        EventListener::new_with_options(&window(), name, EventListenerOptions::enable_prevent_default(), move |event| {
            let data = event.unchecked_ref::<DragEvent>().data_transfer();
            let Some(data) = data.filter(|data| data.types().includes(&"Files".into(), 0)) else { return };
            event.prevent_default();
            setter.set(name == "dragover");
            if name == "drop" {
                let (attachments, on_action) = (files::dropped(&data), on_action.clone());
                spawn_local(async move { on_action.emit(Action::Attach(attachments.await)) });
            }
        })
    };
    use_memo((), |()| ["dragover", "dragleave", "drop"].map(listen));
    *is_dragging
}

#[hook]
fn use_route(engine: &Engine, on_action: &Callback<Action>) {
    let (engine, on_action) = (engine.clone(), on_action.clone());
    let follow = move || {
        let (route, fragment) = (route::current(), route::fragment());
        on_action.emit(Action::Navigate { fragment: fragment.clone(), keeps_guest: matches!(route, Route::Cause(_)) });
        match route {
            Route::Home => {}
            Route::Cause(id) => engine.ask(&State::default(), Task::Reference(id)),
            Route::Carried => engine.ask(&State::default(), Task::Open(fragment)),
            Route::Example(id) => {
                let on_action = on_action.clone();
                spawn_local(async move { on_action.emit(examples::load(&id, fragment).await) });
            }
        }
    };
    use_effect_with((), move |()| {
        follow();
        let listener = EventListener::new(&window(), "hashchange", move |_| follow());
        || drop(listener)
    });
}

#[hook]
fn use_escape(state: &State, on_action: &Callback<Action>) {
    let on_action = on_action.clone();
    let way_back = state.reference.as_ref().map(|_| components::way_back(state));
    use_effect_with((state.outlet, way_back), move |(outlet, way_back)| {
        let (outlet, way_back) = (*outlet, way_back.clone());
        let listener = EventListener::new(&window(), "keydown", move |event| {
            match (event.unchecked_ref::<KeyboardEvent>().key().as_str(), &way_back, outlet) {
                ("Escape", Some(fragment), _) => _ = window().location().set_hash(fragment),
                ("Escape", _, Some(_)) => on_action.emit(components::close_panel()),
                _ => {}
            }
        });
        || drop(listener)
    });
}

#[hook]
fn use_answers(engine: &Engine, state: &State) {
    let (asker, current) = (engine.clone(), state.clone());
    use_effect_with((state.edition, state.show_sensitive, state.query.clone()), move |_| {
        let delay = if current.view.is_some() || current.problem.is_some() { TYPING_MS } else { 0 };
        let timeout = Timeout::new(delay, move || match current.input().is_empty() {
            true => asker.abandon(),
            false => asker.ask(&current, Task::View(current.query.clone())),
        });
        || drop(timeout)
    });
    let (asker, current) = (engine.clone(), state.clone());
    let wants_shared = state.outlet.is_some() && state.shared.is_none();
    use_effect_with((wants_shared, state.hidden.clone(), state.edition), move |(is_wanted, hidden, _)| {
        if *is_wanted {
            asker.ask(&current, Task::Share(host::link_base(), hidden.clone()));
        }
    });
    let (asker, current) = (engine.clone(), state.clone());
    use_effect_with(state.wants_json, move |is_wanted| {
        if *is_wanted {
            asker.ask(&current, Task::Json);
        }
    });
}
