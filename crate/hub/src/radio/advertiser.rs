//! Keeps the hub findable. A controller stops advertising when a central connects, and neither
//! Linux nor BlueZ starts it again before a disconnection, so the second phone would find nothing.

use std::time::Duration;

use bluer::adv::{Advertisement, AdvertisementHandle};
use bluer::{Adapter, AdapterEvent, Address, DeviceEvent, DeviceProperty, Uuid};
use futures_util::stream::{self, BoxStream, StreamExt};

/// The kernel's default of 1.28 s makes phones slow to find the hub and to connect.
const MIN_INTERVAL: Duration = Duration::from_millis(100);
const MAX_INTERVAL: Duration = Duration::from_millis(120);

pub struct Advertiser {
    adapter: Adapter,
    advertisement: Advertisement,
    /// None while the adapter refuses, as one does that can take no more connections.
    handle: Option<AdvertisementHandle>,
}

impl Advertiser {
    pub async fn start(adapter: Adapter, service: Uuid, name: &str) -> bluer::Result<Self> {
        let advertisement = Advertisement {
            service_uuids: [service].into(),
            local_name: Some(name.to_owned()),
            discoverable: Some(true),
            min_interval: Some(MIN_INTERVAL),
            max_interval: Some(MAX_INTERVAL),
            ..Default::default()
        };
        let handle = Some(adapter.advertise(advertisement.clone()).await?);
        Ok(Self { adapter, advertisement, handle })
    }

    pub async fn restart(&mut self) {
        let was_advertising = self.handle.take().is_some();
        // Lets bluer's own task unregister the old advertisement first.
        tokio::task::yield_now().await;
        match self.adapter.advertise(self.advertisement.clone()).await {
            Ok(handle) => self.handle = Some(handle),
            Err(error) if was_advertising => {
                report!(
                    "No other phone can find the hub until the adapter advertises again: {error}"
                );
            }
            Err(_) => {}
        }
    }

    pub async fn retry_if_refused(&mut self) {
        if self.handle.is_none() {
            self.restart().await;
        }
    }
}

/// Yields at least once whenever a device connects to the adapter.
pub async fn connections(adapter: &Adapter) -> bluer::Result<BoxStream<'_, ()>> {
    let changed = adapter.events().await?.filter_map(async |event| match event {
        // bluer also reports a removal, and ends the device's events, when a device only loses an
        // interface such as its battery.
        AdapterEvent::DeviceAdded(address) | AdapterEvent::DeviceRemoved(address) => Some(address),
        AdapterEvent::PropertyChanged(_) => None,
    });
    let addresses = stream::iter(adapter.device_addresses().await?).chain(changed);
    let devices = addresses.filter_map(move |address| connections_of(adapter, address));
    Ok(devices.flatten_unordered(None).boxed())
}

/// None if the device is gone.
async fn connections_of(adapter: &Adapter, address: Address) -> Option<BoxStream<'static, ()>> {
    let device = adapter.device(address).ok()?;
    let later = device.events().await.ok()?.filter_map(async |DeviceEvent::PropertyChanged(it)| {
        matches!(it, DeviceProperty::Connected(true)).then_some(())
    });
    let already = device.is_connected().await.ok()?.then_some(());
    Some(stream::iter(already).chain(later).boxed())
}
