//! `stb-hub` relays a duel between two phones over Bluetooth LE. A browser can be a central but
//! never a peripheral, so two phones need a third device to connect to.
//!
//! Start at `seats`, which has the rules and no I/O. `radio` ties them to BlueZ, and
//! [`signal::bluetooth`] describes the GATT service.

#[cfg(target_os = "linux")]
mod radio;
#[cfg(any(target_os = "linux", test))]
mod seats;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

/// What a scan response has room for.
const LONGEST_NAME: usize = 29;

#[derive(Parser)]
#[command(version, about)]
struct Args {
    /// The Bluetooth adapter to use, such as hci1 [default: the first]
    #[arg(long, env = "STB_HUB_ADAPTER")]
    adapter: Option<String>,

    /// The name that phones see
    #[arg(long, env = "STB_HUB_NAME", default_value = "Tower Battles", value_parser = name)]
    name: String,
}

fn name(text: &str) -> Result<String, String> {
    let fits = (1..=LONGEST_NAME).contains(&text.len());
    fits.then(|| text.to_owned()).ok_or(format!("a name is 1 to {LONGEST_NAME} bytes long"))
}

fn ignore_empty_variable(flag: clap::Arg) -> clap::Arg {
    let value = flag.get_env().and_then(std::env::var_os);
    if value.is_some_and(|value| value.is_empty()) { flag.env(None) } else { flag }
}

fn main() -> ExitCode {
    let matches = Args::command().mut_args(ignore_empty_variable).get_matches();
    let Args { adapter, name } =
        Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Err(error) = run(adapter.as_deref(), &name) {
        eprintln!("stb-hub: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

#[cfg(target_os = "linux")]
use radio::run;

#[cfg(not(target_os = "linux"))]
fn run(_adapter: Option<&str>, _name: &str) -> anyhow::Result<()> {
    anyhow::bail!("the hub needs Linux with BlueZ, such as a Raspberry Pi")
}
