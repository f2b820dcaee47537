//! What one run of a program costs.

use std::ffi::OsString;
use std::process::Stdio;

use anyhow::{Context, Result};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use xtask::process::{Limited, command};
use xtask::target;

/// A program and its arguments.
pub type Call = Vec<OsString>;

#[derive(Clone, Copy)]
pub struct Cost {
    /// Of CPU, the kernel's part too.
    pub seconds: f64,
    pub peak_bytes: f64,
}

/// Each call's cheapest run. They take turns, so that a slow spell of the machine falls on all of them.
pub fn costs<const N: usize>(rounds: usize, calls: [Call; N]) -> Result<[Cost; N]> {
    let mut best = [Cost { seconds: f64::MAX, peak_bytes: f64::MAX }; N];
    for _ in 0..rounds {
        for (call, best) in calls.iter().zip(&mut best) {
            let Cost { seconds, peak_bytes } = cost(call)?;
            *best = Cost { seconds: best.seconds.min(seconds), peak_bytes: best.peak_bytes.min(peak_bytes) };
        }
    }
    Ok(best)
}

fn cost(call: &Call) -> Result<Cost> {
    let (peak, before) = (target("bench/peak"), childrens_seconds()?);
    let time = which::which("time").context("this needs GNU time, as from `sudo apt-get install time`")?;
    let mut timed = command(time, &["--format=%M", "--output"]);
    timed.arg(&peak).args(call).stdout(Stdio::null()).stderr(Stdio::null());
    timed.run(5)?;
    let kilobytes: f64 = std::fs::read_to_string(peak)?.trim().parse()?;
    Ok(Cost { seconds: childrens_seconds()? - before, peak_bytes: kilobytes * 1024.0 })
}

/// GNU time rounds to hundredths, which is more than some runs take.
fn childrens_seconds() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
