use towers::challenge::{Date, DateError};

use super::date;

#[test]
fn known_days_have_their_numbers_and_weekdays() {
    for (text, number, weekday) in [
        ("1970-01-01", 0, 3),
        ("2000-02-29", 11_016, 1),
        ("2026-12-30", 20_817, 2),
        ("2100-03-01", 47_541, 0),
        ("9999-12-31", 2_932_896, 4),
    ] {
        assert_eq!((date(text).number(), date(text).weekday()), (number, weekday), "{text}");
    }
    assert_eq!(date("1970-01-01").plus(-1), None);
    assert_eq!(date("9999-12-31").plus(1), None);
    assert_eq!(Date::at(u64::MAX), date("9999-12-31"));
    assert_eq!(date("2028-02-17").month(), (date("2028-02-01"), 29));
}

#[test]
fn every_day_for_two_centuries_reads_back_as_it_is_written() {
    for day in (0..73_000).map(|number| Date::try_from(number).unwrap()) {
        assert_eq!(day.to_string().parse(), Ok(day));
    }
}

#[test]
fn a_bad_date_is_refused_with_its_cause() {
    for text in
        ["", "today", "2027-1-5", "05.01.2027", "2027-01-05-1", "2027-+1-05", "２０２７-01-05"]
    {
        assert_eq!(text.parse::<Date>(), Err(DateError::Malformed), "{text}");
    }
    assert_eq!("1969-12-31".parse::<Date>(), Err(DateError::BadYear));
    assert_eq!("2027-13-01".parse::<Date>(), Err(DateError::BadMonth));
    assert_eq!("2100-02-29".parse::<Date>(), Err(DateError::BadDay { last: 28 }));
    assert_eq!("2027-04-00".parse::<Date>(), Err(DateError::BadDay { last: 30 }));
}
