//! What is true of one provider, module or release. `build.rs` makes these tables from the files in `data/`.

/// The value of a field that a row leaves out.
trait Blank {
    const BLANK: Self;
}

impl Blank for &str {
    const BLANK: Self = "";
}

impl Blank for bool {
    const BLANK: Self = false;
}

impl<T> Blank for &[T] {
    const BLANK: Self = &[];
}

impl<T> Blank for Option<T> {
    const BLANK: Self = None;
}

/// Declares a row's struct, and `ALL` of the rows that the data files have under a name.
macro_rules! table {
    ($(#[$doc:meta])* $name:ident from $table:literal { $($(#[$meta:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        pub(crate) struct $name { $($(#[$meta])* pub $field: $kind,)* }

        #[allow(clippy::needless_update, unused_doc_comments, reason = "the rows are generated")]
        impl $name {
            const BLANK: Self = Self { $($(#[$meta])* $field: <$kind as $crate::catalogue::Blank>::BLANK,)* };

            pub(crate) fn all() -> &'static [Self] {
                type Row = $name;
                static ALL: &[Row] = include!(concat!(env!("OUT_DIR"), "/", $table, ".rs"));
                ALL
            }
        }
    };
}

pub(crate) mod facts;
pub(crate) mod hazards;
pub(crate) mod known_issues;
pub(crate) mod lab;

type Text = &'static str;
type Texts = &'static [&'static str];

/// The right side of the "name=value" entry that has this name.
pub(crate) fn entry(entries: Texts, name: &str) -> Option<Text> {
    entries.iter().find_map(|entry| entry.strip_prefix(name)?.strip_prefix('='))
}

/// Whether a "path=pattern|pattern" condition holds of a value.
fn holds(condition: &str, value: &crate::base::value::Value) -> bool {
    let (path, patterns) = condition.split_once('=').unwrap_or((condition, ""));
    let text = value.at(path).and_then(|found| found.primitive_text()).unwrap_or("");
    patterns.split('|').any(|pattern| crate::base::text::glob(pattern, text))
}
