//! What needs no BlueZ. The rest of the program is tested in `e2e/bluetooth.spec.ts`.

use std::process::Command;

fn complaint(args: &[&str]) -> String {
    let nowhere = concat!("unix:path=", env!("CARGO_TARGET_TMPDIR"), "/no-bus");
    let mut hub = Command::new(env!("CARGO_BIN_EXE_stb-hub"));
    // Empty, it counts as unset.
    hub.env("STB_HUB_NAME", "");
    let output = hub.args(args).env("DBUS_SYSTEM_BUS_ADDRESS", nowhere).output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_machine_that_cannot_be_a_hub_is_told_why() {
    let cause = if cfg!(target_os = "linux") { "start dbus and bluez" } else { "needs Linux" };
    assert!(complaint(&[]).contains(cause));
}

#[test]
fn a_name_too_long_to_advertise_is_refused() {
    assert!(complaint(&["--name", &"ä".repeat(15)]).contains("1 to 29 bytes"));
}
