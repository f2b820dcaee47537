//! Times, durations and quantities as numbers, so that two spellings of one can be recognised.

use std::time::Duration;

use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// Unix seconds, for `2024-01-02T03:04:05.678+07:00` and its shorter forms.
pub(crate) fn instant(text: &str) -> Option<i64> {
    let (date, rest) = text.split_at_checked(10).filter(|(date, _)| date.as_bytes()[4] == b'-')?;
    let clock = rest.get(1..).unwrap_or("00:00:00").trim_end_matches("UTC").replace(' ', "");
    let (clock, zone) = clock.split_at(clock.find(['Z', '+', '-']).unwrap_or(clock.len()));
    let zone = match zone.split_at_checked(3) {
        Some((hours, minutes)) => format!("{hours}:{}", minutes.trim_start_matches(':')),
        None => "Z".to_owned(),
    };
    OffsetDateTime::parse(&format!("{date}T{clock}{zone}"), &Rfc3339).ok().map(OffsetDateTime::unix_timestamp)
}

/// For Go's `1h30m0s` and ISO's `PT90M`. Before ISO's `T`, `M` is a month.
pub(crate) fn duration(text: &str) -> Option<Duration> {
    let spelt = match text.strip_prefix('P') {
        Some(iso) => {
            let (days, clock) = iso.split_once('T').unwrap_or((iso, ""));
            days.to_ascii_lowercase().replace('m', "months") + &clock.to_ascii_lowercase()
        }
        None => Some(text).filter(|text| !text.contains(|c: char| c.is_ascii_uppercase()))?.to_owned(),
    };
    humantime::parse_duration(&spelt).ok()
}

/// The amount of a Kubernetes quantity such as `1000m`, `1k` or `2Gi`, or of a plain number.
pub(crate) fn quantity(text: &str) -> Option<f64> {
    let (number, unit) = leading_number(text)?;
    let power =
        |base: f64, units: [&str; 4]| units.iter().position(|known| *known == unit).map(|at| base.powi(at as i32 + 1));
    match unit {
        "" => Some(number),
        "m" => Some(number / 1000.0),
        _ => Some(number * power(1000.0, ["k", "M", "G", "T"]).or(power(1024.0, ["Ki", "Mi", "Gi", "Ti"]))?),
    }
}

/// Longer numbers are ids, and would compare equal once rounded.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let scaled: u64 = (digits.len() <= 14).then(|| format!("{whole}{fraction}").parse().ok())??;
    Some((scaled as f64 / 10_f64.powi(fraction.len() as i32), rest))
}

/// A quantity as Kubernetes stores it: no fraction, and the largest suffix of its own kind that keeps it whole.
pub(crate) fn canonical_quantity(text: &str) -> Option<String> {
    let thousandths = quantity(text)? * 1000.0;
    let mut amount =
        Some(thousandths.round()).filter(|whole| (whole - thousandths).abs() < 1e-6 && *whole < 9e15)? as u64;
    if !amount.is_multiple_of(1000) {
        return Some(format!("{amount}m"));
    }
    amount /= 1000;
    let is_binary = text.ends_with('i') && amount >= 1024;
    let (base, suffixes) = if is_binary { (1024, ["Ki", "Mi", "Gi", "Ti"]) } else { (1000, ["k", "M", "G", "T"]) };
    let mut suffix = "";
    for larger in suffixes {
        if amount == 0 || !amount.is_multiple_of(base) {
            break;
        }
        (amount, suffix) = (amount / base, larger);
    }
    Some(format!("{amount}{suffix}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn quantities_as_the_server_spells_them() {
        let given = ["0.5", "1000m", "1024Mi", "1.5Gi", "128Mi", "2000", "100m"];
        let stored = given.map(|text| super::canonical_quantity(text).unwrap());
        assert_eq!(stored, ["500m", "1", "1Gi", "1536Mi", "128Mi", "2k", "100m"]);
    }
}
