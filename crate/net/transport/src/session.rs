//! One seat's search for its peer: tries every way at once, and shows the game the best as one link.

use kit::link::{LinkEvent, LinkKind, LinkRequest, MAX_MESSAGE, Trouble};
use signal::{RoomCode, Seat, Secret, ToServer};

use crate::Input;
use crate::card::{Card, CardError};
use crate::hub::Hub;
use crate::io::{Context, News};
use crate::online::Online;
use crate::page::{Choice, Notice, Step, View};
use crate::swap::Swap;

/// The ways to the peer, best first. Both phones rank them alike, so they settle on the same one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Hub,
    Swap,
    Online,
}

/// Why the pairing page is up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Asked,
    Scanning,
    /// It opened by itself, and goes the same way if a server turns up.
    NoServer,
}

/// One seat, from looking for an opponent until the link is closed.
pub struct Session {
    pub seat: Seat,
    online: Online,
    swap: Swap,
    hub: Hub,
    page: Option<Page>,
    /// What the game was last told.
    link: Option<(Way, LinkKind)>,
}

impl Session {
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            online: Online::new(seat),
            swap: Swap::new(seat),
            hub: Hub::default(),
            page: None,
            link: None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.online.secret().is_some()
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) {
        let was_stranded = self.is_stranded();
        let news = self.dispatch(input, context);
        match (was_stranded, self.is_stranded(), self.page) {
            (false, true, None) if self.link.is_none() && !self.is_playing() => {
                self.open_page(Page::NoServer, context);
            }
            (true, false, Some(Page::NoServer)) => self.page = None,
            _ => {}
        }
        self.announce(news, context);
    }

    /// Swapping codes is the only way left.
    fn is_stranded(&self) -> bool {
        self.online.never_found_server() && self.hub.is_off()
    }

    fn dispatch(&mut self, input: Input, context: &mut Context) -> Option<(Way, News)> {
        let from = |way| move |news| (way, news);
        match input {
            Input::Request(request) => self.on_request(request, context),
            Input::Page(choice) => self.on_choice(choice, context),
            Input::Socket(id, input) => {
                return self.online.on_socket(id, input, context).map(from(Way::Online));
            }
            Input::Call(id, input) if self.swap.owns(id) => {
                return self.swap.on_call(input, context).map(from(Way::Swap));
            }
            Input::Call(id, input) => {
                return self.online.on_call(id, input, context).map(from(Way::Online));
            }
            Input::Hub(input) => {
                return self.hub.handle(input, context).map(from(Way::Hub));
            }
            Input::Tick => {
                self.online.tick(context);
                self.swap.tick(context);
                self.hub.tick(context);
            }
            Input::Wake => {
                self.online.wake();
                self.swap.wake();
            }
        }
        None
    }

    /// Tells the game of a change of link before any message that came over the new one.
    fn announce(&mut self, news: Option<(Way, News)>, context: &mut Context) {
        let link = if self.hub.is_up() {
            Some((Way::Hub, LinkKind::Bluetooth))
        } else if self.swap.is_up() {
            Some((Way::Swap, LinkKind::WebRtc))
        } else {
            self.online.link(context.now).map(|kind| (Way::Online, kind))
        };
        let news = news.filter(|&(way, _)| link.is_some_and(|(best, _)| best == way));
        if link != self.link || matches!(news, Some((_, News::Renewed))) {
            self.link = link;
            context.emit(link.map_or(LinkEvent::Down, |(_, kind)| LinkEvent::Up(kind)));
            match link {
                Some(_) => self.page = None,
                None => self.online.wake(),
            }
        }
        if let Some((_, News::Message(message))) = news {
            context.emit(LinkEvent::Message(message));
        }
    }

    fn on_request(&mut self, request: LinkRequest, context: &mut Context) {
        match request {
            LinkRequest::Host => self.online.host(context),
            LinkRequest::Prepare => self.go_online_anew(context).probe(context),
            LinkRequest::Join(text) => self.join(&text, context),
            LinkRequest::Meet { secret, .. } => self.meet(secret, context),
            LinkRequest::Bluetooth => self.hub.choose(context),
            LinkRequest::SwapCodes => self.open_page(Page::Asked, context),
            LinkRequest::Scan => {
                // An earlier reply would show in the camera's place.
                self.swap.close(context);
                self.open_page(Page::Scanning, context);
            }
            LinkRequest::Send(message) if message.len() <= MAX_MESSAGE => match self.link {
                Some((Way::Hub, _)) => self.hub.send(&ToServer::Relay(message), context),
                Some((Way::Swap, _)) => self.swap.send(&message, context),
                Some((Way::Online, _)) => self.online.send(message, context),
                None => {}
            },
            LinkRequest::Send(_) | LinkRequest::Close => {}
        }
    }

    fn go_online_anew(&mut self, context: &mut Context) -> &mut Online {
        self.online.close(context);
        self.online = Online::new(self.seat);
        &mut self.online
    }

    fn join(&mut self, text: &str, context: &mut Context) {
        if let Ok(code) = text.parse() {
            self.go_online_anew(context).join(code, context);
        } else if Card::from_text(text) == Err(CardError::NotACode) {
            context.report(Trouble::BadCode);
        } else {
            self.open_page(Page::Asked, context);
            self.swap.enter(text, context);
        }
    }

    /// Closes the ways that the opponent did not come by, since a stranger might.
    fn meet(&mut self, secret: Secret, context: &mut Context) {
        if let (Some((way, _)), false) = (self.link, self.is_playing()) {
            if way != Way::Hub {
                self.hub.close(context);
            }
            if way != Way::Swap {
                self.swap.close(context);
            }
            if way != Way::Online {
                self.online.leave_lobby(context);
            }
        }
        self.online.meet(secret, context);
    }

    fn open_page(&mut self, page: Page, context: &mut Context) {
        if context.site.has_webrtc || page == Page::Scanning {
            self.page = Some(page);
            self.swap.begin(context);
        } else if page == Page::Asked {
            context.report(Trouble::NoWebRtc);
        }
    }

    fn on_choice(&mut self, choice: Choice, context: &mut Context) {
        if self.page == Some(Page::NoServer) {
            self.page = Some(Page::Asked);
        }
        match choice {
            Choice::Entered(text) => match text.parse::<RoomCode>() {
                Ok(code) if self.seat == Seat::Guest && !self.is_playing() => {
                    self.page = None;
                    context.emit(LinkEvent::Scanned(code.to_string()));
                    self.go_online_anew(context).join(code, context);
                }
                _ => self.swap.enter(&text, context),
            },
            Choice::Next => self.swap.set_reading(true),
            Choice::Previous => self.swap.set_reading(false),
            Choice::Restart => self.swap.restart(context),
            Choice::Bluetooth => {
                self.page = None;
                self.hub.choose(context);
            }
            Choice::Close => self.page = None,
        }
    }

    pub fn view(&self, context: &Context) -> Option<View> {
        let page = self.page?;
        let step = match self.swap.step()? {
            Step::ReadOffer if page == Page::Scanning => Step::Scan,
            step => step,
        };
        let unasked = page == Page::NoServer;
        let no_hub =
            if context.site.has_bluetooth { self.hub.trouble } else { Some(Trouble::NoBluetooth) };
        Some(View {
            step,
            notice: self.swap.notice.or(unasked.then_some(Notice::NoServer { no_hub })),
            offers_bluetooth: unasked && context.site.has_bluetooth,
            again: self.is_playing(),
        })
    }

    pub fn close(&mut self, context: &mut Context) {
        self.hub.close(context);
        self.swap.close(context);
        self.online.close(context);
    }
}
