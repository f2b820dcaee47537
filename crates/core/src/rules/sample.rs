//! Whole errors from a short form such as `a_b.c .size: was …`, for the examples of causes and known issues.

use crate::report::Kind;

/// The error as Terraform prints it, for a resource of HashiCorp's providers or a made-up one.
pub(crate) fn error(kind: Kind, short: &str) -> String {
    let name = crate::base::address::resource_type(short).split('_').next().unwrap_or("");
    let namespace = if name == "example" { name } else { "hashicorp" };
    error_from(&format!("registry.terraform.io/{namespace}/{name}"), kind, short)
}

pub(crate) fn error_from(provider: &str, kind: Kind, short: &str) -> String {
    let address = crate::base::address::Address::scan(short).map_or("", |address| address.text);
    let rest = short[address.len()..].trim_start();
    let expanding = format!("When expanding the plan for {address} to include new values learned so far during apply");
    let detail = match kind {
        Kind::InconsistentFinalPlan if rest.starts_with("changed") => {
            format!("{expanding}, provider \"{provider}\" {rest}")
        }
        Kind::InconsistentFinalPlan => {
            format!("{expanding}, provider \"{provider}\" produced an invalid new value for {rest}")
        }
        Kind::InconsistentResult => {
            format!(
                "When applying changes to {address}, provider \"{provider}\" produced an unexpected new value: {rest}"
            )
        }
        Kind::InvalidPlan => format!("Provider \"{provider}\" planned an invalid value for {address}{rest}"),
        Kind::InvalidResult => {
            format!("After the apply operation, the provider still indicated an unknown value for {address}{rest}")
        }
        Kind::InvalidObject => format!("Provider \"{provider}\" produced a null value for {address}"),
        Kind::InconsistentFunctionResult => {
            format!("Call to function \"{short}\" failed: function returned an inconsistent result")
        }
    };
    format!("Error: {}\n\n{detail}.\n\n", kind.headline())
}

#[cfg(test)]
pub(crate) use checks::*;

#[cfg(test)]
mod checks {
    use super::*;
    use crate::report::Report;

    pub(crate) fn final_plan(short: &str) -> String {
        error(Kind::InconsistentFinalPlan, short)
    }

    pub(crate) fn result(short: &str) -> String {
        error(Kind::InconsistentResult, short)
    }

    pub(crate) fn invalid_plan(short: &str) -> String {
        error(Kind::InvalidPlan, short)
    }

    /// The short form of one string that became another.
    pub(crate) fn changed(place: &str, before: &str, after: &str) -> String {
        format!("{place}: was cty.StringVal({before:?}), but now cty.StringVal({after:?})")
    }

    pub(crate) fn explain(text: &str) -> Report {
        crate::explain(&[text], &crate::Options::default()).unwrap()
    }

    /// The first cause and its confidence.
    pub(crate) fn diagnosis(text: &str) -> String {
        let report = explain(text);
        format!("{} {}", report.incidents[0].causes[0].id, report.incidents[0].causes[0].confidence.as_str())
    }

    /// Whether a cause is ranked at all.
    pub(crate) fn suggests(text: &str, id: &str) -> bool {
        explain(text).incidents[0].causes.iter().any(|cause| cause.id == id)
    }
}
