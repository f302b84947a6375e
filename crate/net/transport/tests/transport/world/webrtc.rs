//! RtcConnections that open once each end has the other's description and a candidate.

use transport::{Id, Input, RtcAction, RtcInput};

use super::Mail;

type Owner = (usize, Id);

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
    has_candidate: bool,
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

impl Network {
    pub fn perform(&mut self, owner: Owner, action: RtcAction, mail: &mut Mail) {
        if matches!(action, RtcAction::Start { .. }) {
            self.ends.push(End { owner: Some(owner), ..End::default() });
        }
        let own = self.ends.iter().position(|end| end.owner == Some(owner)).expect("a live rtc");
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
            RtcAction::TakeCandidate(_) => self.ends[own].has_candidate = true,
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
        self.ends[own].has_candidate |= sdp.contains("a=candidate:");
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
        {
            self.tell(*other, input, mail);
        }
    }

    fn tell(&self, end: usize, input: RtcInput, mail: &mut Mail) {
        mail.extend(self.ends[end].owner.map(|(phone, id)| (phone, Input::Rtc(id, input))));
    }
}
