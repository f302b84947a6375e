use crate::support::{Phone, Player, local};
use kit::{Color, Rect, WIDTH, palette};
use towers::Cell;

pub fn pixels(phone: &Phone, area: Rect) -> Vec<u8> {
    let all = phone.device.frame.pixels();
    let rows = area.y..area.bottom();
    rows.flat_map(|y| (area.x..area.right()).map(move |x| all[(y * WIDTH + x) as usize])).collect()
}

pub fn count(phone: &Phone, area: Rect, color: Color) -> usize {
    pixels(phone, area).into_iter().filter(|&pixel| pixel == color.0).count()
}

#[test]
fn the_field_lies_between_a_bar_of_23_pixels_and_one_of_59() {
    let on_map = |steps: usize| {
        let mut phone = crate::support::phone(1);
        phone.choose_all(&["New Game", "Versus Computer"]);
        phone.press_all(&vec![kit::Key::Right; steps]);
        phone.choose("Easy");
        phone.skip_tutorial();
        phone.screenshot(&format!("map-{steps}"));
        phone
    };
    let (meadow, others) = (on_map(0), [1, 2, 3].map(on_map));
    let differs = |area| others.iter().any(|other| pixels(other, area) != pixels(&meadow, area));
    let field_rows: Vec<_> = (0..320).filter(|&y| differs(Rect::new(0, y, WIDTH, 1))).collect();
    assert_eq!(field_rows, Vec::from_iter(23..320 - 59));
    assert!(differs(Rect::new(0, 23, 1, 238)) && differs(Rect::new(239, 23, 1, 238)));
    assert_eq!(towers_art::cell_area(Cell::new(13, 13)), Rect::new(222, 244, 17, 17));
}

#[test]
fn the_top_bar_has_both_lives_the_cash_and_both_totals() {
    let mut phone = local("Versus Computer", "Easy", &[("Lives", 9), ("Money", 1000)]);
    let bar = |phone: &Phone, left, width| pixels(phone, Rect::new(left, 0, width, 11));
    assert!(count(&phone, Rect::new(1, 0, 11, 11), palette::RED) > 10);
    assert_eq!(count(&phone, Rect::new(28, 0, 11, 11), palette::RED), 0);
    let (sword, shield) = (bar(&phone, 103, 47), bar(&phone, 150, 47));

    phone.build("Arrow Tower");
    assert!(bar(&phone, 103, 47) == sword && bar(&phone, 150, 47) != shield);
    phone.buy("Goblin", 2);
    assert!(bar(&phone, 103, 47) != sword);
    let [lives, their_lives, cash, offence, defence] = phone.standing();
    assert_eq!([lives, their_lives, cash + offence + defence], [9, 9, 1000]);
}
