//! A backup may be older than what the phone and the server know of a duel.

use crate::backups::{back_up, restore};
use crate::support::mail::*;
use crate::*;

/// The host is in the main menu. With its link, and a backup that holds the invitation.
fn backed_up_invitation(server: &mut Server) -> (Phone, String, String) {
    let mut host = online_phone(1);
    let link = server.invite(&mut host);
    host.press(Key::RightSoft);
    let file = back_up(&mut host);
    (host, link, file)
}

#[test]
fn a_backup_does_not_bring_back_an_invitation_whose_match_has_been_played() {
    let (mut server, mut guest) = (Server::default(), online_phone(2));
    let (mut host, link, file) = backed_up_invitation(&mut server);
    server.follow(&mut guest, &link);
    server.choose(&mut guest, &["Accept", "Menu", "Exit", "Resign"]);
    server.serve(&mut host);
    server.choose(&mut host, &["Continue", "Main Menu"]);
    assert_eq!(count_stored(&host, "towers.duel"), 0);

    restore(&mut host, &file);
    assert!(count_stored(&host, "towers.duel") == 0 && host.find("Continue").is_none());
}

#[test]
fn an_invitation_that_was_withdrawn_after_its_backup_goes_once_the_server_says_so() {
    let mut server = Server::default();
    let (mut host, _, file) = backed_up_invitation(&mut server);
    server.choose(&mut host, &["Continue", "Withdraw"]);
    restore(&mut host, &file);
    assert_eq!(count_stored(&host, "towers.duel"), 1);
    server.serve(&mut host);
    assert!(count_stored(&host, "towers.duel") == 0 && unanswered(&host).is_empty());
}
