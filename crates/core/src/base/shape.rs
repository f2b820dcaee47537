//! What a string looks like, and what an attribute's name suggests.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::base::text::{any_glob, contains_any};

/// A digest in hex or base64, perhaps behind a label such as `sha256:`.
pub(crate) fn is_hash(text: &str) -> bool {
    let digest = text.rsplit(':').next().unwrap_or(text).trim_matches('"');
    let is_hex = matches!(digest.len(), 32 | 40 | 64 | 128) && digest.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hex || (matches!(digest.len(), 24 | 28 | 44 | 88) && digest.ends_with('=') && STANDARD.decode(digest).is_ok())
}

pub(crate) fn holds_hash(text: &str) -> bool {
    is_hash(text) || text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c)).any(is_hash)
}

/// The id of a whole cloud resource: an ARN, an Azure or Google path, or an AWS id such as `sg-0a1b2c3d`.
pub(crate) fn is_resource_id(text: &str) -> bool {
    let is_aws_id = text.split_once('-').is_some_and(|(kind, id)| {
        kind.bytes().all(|byte| byte.is_ascii_lowercase())
            && matches!(id.len(), 8 | 17)
            && id.bytes().all(|b| b.is_ascii_hexdigit())
    });
    is_aws_id || any_glob(&["arn:*", "/subscriptions/*", "projects/*", "https://*.googleapis.com/*/projects/*"], text)
}

/// Whether two absolute paths name one file from two working directories. Log groups and URL paths look like paths too.
pub(crate) fn is_moved_file(one: &str, other: &str) -> bool {
    const HOMES: [&str; 9] = [
        "/home/*",
        "/Users/*",
        "/root/*",
        "/tmp/*",
        "/builds/*",
        "/*workspace*/*",
        "/*runner*/*",
        "*/.terra*",
        "*/_work/*",
    ];
    let name = super::folder::file_name;
    let is_on_disk = |text: &str| {
        let has_drive = text.get(1..3).is_some_and(|start| start == ":\\" || start == ":/");
        has_drive
            || text.starts_with('/')
                && (any_glob(&HOMES, text) || name(one) == name(other) && !text.starts_with("/aws/"))
    };
    is_on_disk(one) && is_on_disk(other) && !is_resource_id(one)
}

/// The text that a base64 string holds, if it holds text.
pub(crate) fn decoded_base64(text: &str) -> Option<String> {
    const SHORTEST: usize = 12;
    let is_candidate = text.len() >= SHORTEST && text.len().is_multiple_of(4) && !text.contains([':', ' ', '-']);
    let decoded = String::from_utf8(STANDARD.decode(is_candidate.then_some(text)?).ok()?).ok()?;
    let is_text = decoded.chars().all(|c| !c.is_control() || c.is_ascii_whitespace());
    // Random words decode to valid UTF-8 now and then, but hardly ever to mostly ASCII.
    (is_text && decoded.bytes().filter(u8::is_ascii).count() * 2 > decoded.len()).then_some(decoded)
}

/// Whether a lower-case attribute name is one that providers compute and users do not set.
pub(crate) fn is_computed_name(name: &str) -> bool {
    const NAMES: [&str; 26] = [
        "id",
        "arn",
        "uid",
        "etag",
        "status",
        "status_*",
        "*_status",
        "revision",
        "generation",
        "*fingerprint",
        "*_at",
        "*_on",
        "last_*",
        "*updated*",
        "*modified*",
        "created*",
        "*timestamp",
        "*_hash",
        "*_parsed",
        "*_rendered",
        "*_url",
        "self_link",
        "resource_version",
        "version_id",
        "*endpoint",
        "*_date",
    ];
    any_glob(&NAMES, name)
}

/// Whether a lower-case attribute name suggests a file, or what is in one.
pub(crate) fn is_file_name(name: &str) -> bool {
    const WORDS: [&str; 10] =
        ["source", "file", "filename", "content", "code", "zip", "archive", "context", "etag", "md5hash"];
    name.split(['_', '-']).any(|word| WORDS.contains(&word) || word.starts_with("md5"))
}

/// Whether an attribute name suggests a secret.
pub(crate) fn is_secret_name(name: &str) -> bool {
    const WORDS: [&str; 11] = [
        "password",
        "passwd",
        "passphrase",
        "secret",
        "token",
        "privatekey",
        "apikey",
        "accesskey",
        "credential",
        "connectionstring",
        "authorization",
    ];
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    let names_something_else = ["name", "arn", "id", "type", "version", "ttl", "length", "url", "tokens"]
        .iter()
        .any(|end| name.ends_with(end));
    contains_any(&name, &WORDS) && !names_something_else
}

/// The name of a number that goes up with each update.
pub(crate) fn is_counter_name(name: &str) -> bool {
    super::text::any_glob(&["*version", "*revision", "*generation", "*serial", "*version_number"], name)
}

/// The attributes that an update keeps, unless the catalogue knows better.
pub(crate) const IDENTITY_NAMES: [&str; 5] = ["id", "arn", "name", "self_link", "uid"];
