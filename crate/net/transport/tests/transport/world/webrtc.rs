//! Peer connections that open once each end has the other's description and a candidate, and
//! that fail and recover as Chromium's do.

use transport::{Id, Input, Millis, RtcAction, RtcInput};

use super::Mail;

type Owner = (usize, Id);

const ICE_TIMEOUT: Millis = 17_000;

#[derive(Default)]
pub struct Network {
    /// No packet gets from one phone to another.
    pub blocked: bool,
    pub offline: bool,
    /// A description names its end by its place here.
    ends: Vec<End>,
}

#[derive(Default)]
struct End {
    /// None once closed.
    owner: Option<Owner>,
    remote: Option<usize>,
    /// Of every candidate that it was given. A second with the same foundation is ignored.
    foundations: Vec<String>,
    /// ICE has a candidate that it has not given up on.
    has_candidate: bool,
    blocked_for: Millis,
    open: bool,
}

/// Laid out as Chromium does it.
pub fn sdp(number: usize) -> String {
    let fingerprint = vec![format!("{:02X}", number as u8); 32].join(":");
    format!(
        "v=0\r\no=- 5859143481017011054 2 IN IP4 127.0.0.1\r\ns=-\r\nt=0 0\r\n\
         m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\na=ice-ufrag:{number:04}\r\n\
         a=ice-pwd:0arKzXt8T6MS2i+Ds1I0xLFc\r\na=fingerprint:sha-256 {fingerprint}\r\na=mid:0\r\n"
    )
}

pub fn candidate(host: &str, kind: &str) -> String {
    format!("candidate:3911065855 1 udp 2113937151 {host} 42529 typ {kind} generation 0")
}

impl End {
    fn take_candidate(&mut self, candidate: &str) {
        let foundation = candidate.split(' ').next().unwrap().to_owned();
        if !self.foundations.contains(&foundation) {
            self.foundations.push(foundation);
            (self.has_candidate, self.blocked_for) = (true, 0);
        }
    }
}

impl Network {
    pub fn pass(&mut self, duration: Millis, mail: &mut Mail) {
        for own in 0..self.ends.len() {
            let end = &mut self.ends[own];
            end.blocked_for = if self.blocked { end.blocked_for + duration } else { 0 };
            end.has_candidate &= end.blocked_for < ICE_TIMEOUT;
            self.open_if_ready(own, mail);
        }
    }

    /// Firefox does this to a channel that has been silent for about 25 s.
    pub fn close_channels(&self, phone: usize) -> Vec<Input> {
        let owners = self.ends.iter().filter_map(|end| end.owner);
        owners
            .filter(|owner| owner.0 == phone)
            .map(|(_, id)| Input::Rtc(id, RtcInput::Ended))
            .collect()
    }

    pub fn candidates_taken(&self) -> usize {
        self.ends.iter().map(|end| end.foundations.len()).sum()
    }

    pub fn perform(&mut self, owner: Owner, action: RtcAction, mail: &mut Mail) {
        if matches!(action, RtcAction::Start { .. }) {
            self.ends.push(End { owner: Some(owner), ..End::default() });
        }
        let own =
            self.ends.iter().position(|end| end.owner == Some(owner)).expect("a live connection");
        match action {
            RtcAction::Start { offer, .. } => {
                offer.inspect(|offer| self.take_description(own, offer));
                self.tell(own, RtcInput::Described(sdp(own)), mail);
                if !self.offline {
                    self.tell(own, RtcInput::Candidate(candidate("10.0.0.2", "host")), mail);
                }
                self.tell(own, RtcInput::Gathered, mail);
            }
            RtcAction::TakeAnswer(answer) => self.take_description(own, &answer),
            RtcAction::TakeCandidate(candidate) => self.ends[own].take_candidate(&candidate),
            RtcAction::Send(bytes) => self.tell_peer(own, RtcInput::Received(bytes), mail),
            RtcAction::Close => {
                self.tell_peer(own, RtcInput::Ended, mail);
                self.ends[own] = End::default();
            }
        }
        self.open_if_ready(own, mail);
    }

    pub fn forget(&mut self, phone: usize) {
        for end in self.ends.iter_mut().filter(|end| end.owner.is_some_and(|o| o.0 == phone)) {
            *end = End::default();
        }
    }

    pub fn live_ends(&self) -> usize {
        self.ends.iter().filter(|end| end.owner.is_some()).count()
    }

    fn take_description(&mut self, own: usize, sdp: &str) {
        let user = sdp.lines().find_map(|line| line.strip_prefix("a=ice-ufrag:"));
        self.ends[own].remote = user.unwrap().parse().ok();
        for line in sdp.lines().filter(|line| line.starts_with("a=candidate:")) {
            self.ends[own].take_candidate(&line[2..]);
        }
    }

    fn open_if_ready(&mut self, own: usize, mail: &mut Mail) {
        let Some(other) = self.ends[own].remote else { return };
        let ready = |end: &End, peer| end.remote == Some(peer) && end.has_candidate && !end.open;
        if !self.blocked && ready(&self.ends[own], other) && ready(&self.ends[other], own) {
            for end in [own, other] {
                self.ends[end].open = true;
                self.tell(end, RtcInput::Opened, mail);
            }
        }
    }

    fn tell_peer(&self, own: usize, input: RtcInput, mail: &mut Mail) {
        if let (End { open: true, remote: Some(other), .. }, false) =
            (&self.ends[own], self.blocked)
            && [own, *other].iter().all(|&end| self.ends[end].has_candidate)
        {
            self.tell(*other, input, mail);
        }
    }

    fn tell(&self, end: usize, input: RtcInput, mail: &mut Mail) {
        mail.extend(self.ends[end].owner.map(|(phone, id)| (phone, Input::Rtc(id, input))));
    }
}
