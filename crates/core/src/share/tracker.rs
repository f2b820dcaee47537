//! Where to report an incident, with the form filled in.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::base::address::without_registry;
use crate::base::text::clip;
use crate::catalogue::providers::Provider;
use crate::report::{Incident, Party};

/// GitHub is reported to refuse addresses over 8,191 bytes.
const MAX_URL_BYTES: usize = 6000;

/// Where an incident should be reported.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tracker {
    /// The page to open. Opening a prefilled form already sends its text to GitHub.
    pub url: String,
    /// What that page is, in a sentence.
    pub summary: String,
    /// An open thread about the same failure, to read first.
    #[serde(default)]
    pub known: Option<String>,
}

/// A repository's issue form, and the field that takes the error.
const FORMS: [(&str, &str, &str); 5] = [
    ("hashicorp/terraform-provider-aws", "00_bug_report.yml", "actual_behavior"),
    ("hashicorp/terraform-provider-azurerm", "Bug_Report.yml", "actual"),
    ("hashicorp/terraform-provider-google", "00_bug.yml", "actual-behavior"),
    ("hashicorp/terraform", "bug_report.yml", "tf-actual"),
    ("opentofu/opentofu", "bug_report.yml", "tf-actual"),
];

/// The form of whoever is at fault, or else the known issue's thread. Give it an incident of a redacted report.
///
/// `None` if the configuration is at fault, or the input does not say who is.
pub fn tracker(incident: &Incident) -> Option<Tracker> {
    // A changelog, a commit or a pull request is no place to add a report, nor the thread of a fault that was fixed.
    let known = incident
        .known_issue
        .as_ref()
        .filter(|known| known.url.contains("/issues/") && !known.already_fixed)
        .map(|known| known.url.clone());
    let repository = match incident.fault.party {
        Party::Terraform => {
            Some(if incident.fault.opentofu { "opentofu/opentofu" } else { "hashicorp/terraform" }.to_owned())
        }
        Party::Provider | Party::UpstreamProvider => incident.fault.provider.as_deref().and_then(repository),
        _ => None,
    };
    let Some(repository) = repository else {
        return known.map(|url| Tracker {
            url,
            summary: "This failure has been reported already. Add to that report.".to_owned(),
            known: None,
        });
    };
    let doubt =
        if FORMS.iter().any(|(listed, ..)| *listed == repository) { "" } else { ", by the registry's naming rule" };
    Some(Tracker { known, ..form(incident, &repository, doubt) })
}

/// The form of the repository that a link names with `#tracker=`. `None` if that is no `OWNER/REPO`.
pub fn tracker_in(incident: &Incident, repository: &str) -> Option<Tracker> {
    is_repository(repository).then(|| form(incident, repository, ", which the link that brought you here names"))
}

/// Whether a text is a GitHub repository's `OWNER/REPO`.
pub fn is_repository(text: &str) -> bool {
    let is_made_of = |name: &str, signs: &str| {
        (1..=100).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
    };
    let Some((owner, name)) = text.split_once('/') else { return false };
    is_made_of(owner, "-") && !owner.starts_with('-') && is_made_of(name, "-_.") && !name.starts_with('.')
}

/// `grounds` says how the repository is known.
fn form(incident: &Incident, repository: &str, grounds: &str) -> Tracker {
    let form = FORMS.iter().find(|(listed, ..)| *listed == repository);
    let (template, field) =
        form.map_or((String::new(), "body"), |(_, file, field)| (format!("template={file}&"), field));
    let mut url =
        format!("https://github.com/{repository}/issues/new?{template}title={}&{field}=", encoded(&title(incident)));
    let cut = encoded("(cut off: paste the Markdown copy here)");
    let mut is_cut = false;
    for part in crate::render::issue_parts(incident) {
        let room = MAX_URL_BYTES.saturating_sub(url.len() + cut.len());
        is_cut |= encoded(&part).len() + 3 > room;
        url += &encoded(&fitted(&part, room));
    }
    url += if is_cut { &cut } else { "" };
    let subject = crate::base::text::code(incident.address.as_deref().unwrap_or("this failure"));
    let summary =
        format!("Opens a prefilled issue about {subject} in `{repository}`{grounds}. Search its issues first.");
    Tracker { url, summary, known: None }
}

impl Tracker {
    /// All that opening it sends, decoded.
    pub fn preview(&self) -> String {
        percent_decode_str(&self.url.replace(['?', '&'], "\n")).decode_utf8_lossy().into_owned()
    }
}

/// The public registries take a provider only from a GitHub repository of this name. Others have no such rule.
fn repository(source: &str) -> Option<String> {
    let short = without_registry(source).trim_start_matches("-/");
    let home = Provider::named(short.trim_end_matches("-beta")).filter(|provider| provider.has_short_name);
    let public = home.and_then(|provider| provider.source).or((without_registry(source) != source).then_some(short))?;
    let (owner, name) = public.split_once('/')?;
    if !is_repository(public) {
        return None;
    }
    Some(format!("{owner}/terraform-provider-{}", if name == "google-beta" { "google" } else { name }))
}

fn title(incident: &Incident) -> String {
    let finding = incident.findings.iter().find(|finding| !finding.fallout);
    let (address, path) = match &incident.culprit {
        Some(culprit) if incident.fault.party == Party::UpstreamProvider => {
            (culprit.address.as_str(), culprit.path.as_str())
        }
        _ => (incident.address.as_deref().unwrap_or(""), finding.map_or("", |finding| &finding.path)),
    };
    clip(
        &format!(
            "{}: {}{path}",
            finding.map(|finding| finding.kind.headline()).unwrap_or_default(),
            crate::base::address::resource_type(address)
        ),
        200,
    )
}

/// A block of Markdown in the room that is left. Code keeps its fences and the start of each line, so both values show.
fn fitted(part: &str, room: usize) -> String {
    let lines: Vec<&str> = part.lines().collect();
    let shortened = |(width, height): (usize, usize)| match &lines[..] {
        [opening, code @ .., closing] if opening.starts_with("```") => {
            let of_sign =
                code.chunk_by(|one, other| one.get(..1) == other.get(..1)).flat_map(|run| run.iter().take(height));
            format!(
                "{opening}\n{}{closing}\n",
                of_sign.take(4 * height).map(|line| clip(line, width) + "\n").collect::<String>()
            )
        }
        _ => part.to_owned(),
    };
    let sizes = [(400, 20), (200, 6), (100, 2)].into_iter().map(shortened);
    std::iter::once(part.to_owned())
        .chain(sizes)
        .map(|text| text + "\n")
        .find(|text| encoded(text).len() <= room)
        .unwrap_or_default()
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Kind;
    use crate::rules::sample;

    fn url(text: &str) -> Option<String> {
        tracker(&sample::explain(text).incidents[0]).map(|tracker| tracker.url)
    }

    #[test]
    fn the_form_is_offered_beside_a_known_issue() {
        let error = sample::final_plan(
            "aws_batch_compute_environment.x changed the planned action from Update to DeleteThenCreate",
        );
        let at = |version: &str| {
            tracker(&sample::explain(&format!("+ provider hashicorp/aws v{version}\n{error}")).incidents[0]).unwrap()
        };
        assert!(at("6.7.0").known.unwrap().ends_with("/issues/37440"));
        assert!(at("6.7.0").url.contains("/issues/new?") && at("6.7.0").url.contains(&encoded("aws 6.7.0")));
        assert_eq!(at("6.9.0").known, None);
    }

    #[test]
    fn a_long_error_is_cut_to_fit_the_form() {
        let errors: String =
            (0..200).map(|at| sample::result(&sample::changed(&format!("aws_x.y .name{at}"), "Ü", "ü"))).collect();
        let url = url(&errors).unwrap();
        assert!(url.starts_with(
            "https://github.com/hashicorp/terraform-provider-aws/issues/new?template=00_bug_report.yml&title="
        ));
        assert!((4000..=MAX_URL_BYTES).contains(&url.len()));
    }

    #[test]
    fn no_tracker_is_made_up_for_a_private_provider_or_the_configuration() {
        assert_eq!(
            url(&sample::error_from(
                "example.com/acme/x",
                Kind::InconsistentResult,
                &sample::changed("x_y.z .name", "A", "a")
            )),
            None
        );
        assert_eq!(url(&sample::error(Kind::InconsistentFunctionResult, "file")), None);
    }
}
