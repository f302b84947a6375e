//! Starts the hub on a BlueZ adapter, and explains what is wrong when that fails.

/// Like `println!`, but a log that nobody reads any more does not stop the match.
macro_rules! report {
    ($($line:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stdout(), $($line)*);
    }};
}

mod advertiser;
mod service;

use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use bluer::{Adapter, ErrorKind, InternalErrorKind, Session};
use futures_util::StreamExt;
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::MissedTickBehavior;

use advertiser::Advertiser;
use service::Service;

const TICK: Duration = Duration::from_secs(1);

pub fn run(adapter: Option<&str>, name: &str) -> anyhow::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let mut interrupt = signal(SignalKind::interrupt())?;
        let mut terminate = signal(SignalKind::terminate())?;
        // BlueZ withdraws the service and the advertisement when our bus connection closes.
        tokio::select! {
            failure = serve(adapter, name) => failure,
            _ = interrupt.recv() => Ok(()),
            _ = terminate.recv() => Ok(()),
        }
    })
}

async fn serve(adapter: Option<&str>, name: &str) -> anyhow::Result<()> {
    let session = Session::new().await.map_err(explain(
        "cannot reach the system D-Bus, through which BlueZ is used: install and start dbus and bluez",
    ))?;
    let adapter = find_adapter(&session, adapter).await?;
    let unpowered = "cannot switch the adapter on: try `rfkill unblock bluetooth`";
    if !adapter.is_powered().await.map_err(explain(unpowered))? {
        adapter.set_powered(true).await.map_err(explain(unpowered))?;
    }

    let service = Service::default();
    let _application = adapter
        .serve_gatt_application(service.application()?)
        .await
        .map_err(explain("cannot offer the service: the adapter must support Bluetooth LE"))?;
    let mut connections = advertiser::connections(&adapter).await.map_err(explain(GONE))?;
    let uuid = signal::bluetooth::SERVICE.parse()?;
    let mut advertiser = Advertiser::start(adapter.clone(), uuid, name).await.map_err(explain(
        "cannot advertise: the adapter must support the peripheral role, and not be in use for it",
    ))?;
    report!("{name:?} is ready on {}. Choose Bluetooth on both phones.", adapter.name());

    let mut ticks = tokio::time::interval(TICK);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            Some(()) = connections.next() => advertiser.restart().await,
            _ = ticks.tick() => {
                service.tick().await;
                let powered = adapter.is_powered().await.map_err(explain(GONE))?;
                ensure!(powered, "the adapter was switched off");
                advertiser.retry_if_refused().await;
            }
        }
    }
}

async fn find_adapter(session: &Session, wanted: Option<&str>) -> anyhow::Result<Adapter> {
    let mut names = session.adapter_names().await.map_err(explain(NO_BLUEZ))?;
    names.sort();
    let first = names.first().context(
        "there is no Bluetooth adapter: plug one in, or switch it on (`rfkill unblock bluetooth`)",
    )?;
    let name = wanted.unwrap_or(first);
    let known = names.iter().any(|known| known == name);
    ensure!(known, "there is no adapter {name:?}; this machine has {}", names.join(", "));
    Ok(session.adapter(name)?)
}

const GONE: &str = "the adapter is gone";
const NO_BLUEZ: &str = "BlueZ is not running: install bluez, then `sudo systemctl start bluetooth`";
const NO_PERMISSION: &str = "no permission to use Bluetooth: run as root, or join the group with \
                             `sudo usermod -aG bluetooth $USER` and log in again";

/// Any step can fail for want of BlueZ or of permission. Failing that, it is the step's own cause.
fn explain(own_cause: &'static str) -> impl FnOnce(bluer::Error) -> anyhow::Error {
    move |error| {
        let cause = match &error.kind {
            ErrorKind::NotAuthorized => NO_PERMISSION,
            ErrorKind::Internal(InternalErrorKind::DBus(name)) => match name.rsplit('.').next() {
                Some("AccessDenied") => NO_PERMISSION,
                Some("ServiceUnknown" | "NameHasNoOwner") => NO_BLUEZ,
                _ => own_cause,
            },
            _ => own_cause,
        };
        anyhow!("{cause}\n  ({error})")
    }
}
