//! The metadata field `date`, as far as it orders texts.

mod calendar;
mod written;

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use siglum_text::Text;

use self::calendar::{Day, Days};

/// The days on which a work may have been written. Dates sort by the first that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Date {
    nominal: Day,
    first: Day,
    last: Day,
}

impl Date {
    pub fn of(text: &Text) -> Option<Self> {
        Self::parse(text.metadata("date").filter(|_| !text.may_have_editions_date())?)
    }

    /// Whether the text has a date that cannot be read.
    pub fn is_unclear(text: &Text) -> bool {
        let is_unclear = |date: &str| !date.trim().is_empty() && Self::parse(date).is_none();
        text.metadata("date").is_some_and(is_unclear)
    }

    /// None for what could be misread, such as `01/02/1851`, and for what has no year.
    pub(crate) fn parse(written: &str) -> Option<Self> {
        let Days { first, last } = written::days(written)?;
        Some(Self { nominal: if first == Day::EVER { last } else { first }, first, last })
    }

    /// Whether the first date is surely the earlier. Dates that overlap have no order.
    pub fn precedes(earlier: Option<Self>, later: Option<Self>) -> bool {
        earlier.zip(later).is_some_and(|(earlier, later)| earlier.last < later.first)
    }

    /// The year by which it sorts. Those before Christ are negative, and none is 0.
    pub(crate) fn year(self) -> i32 {
        self.nominal.year()
    }

    /// How it sorts against a `limit`. Any day of 1850 equals the year.
    pub(crate) fn against(self, limit: Self) -> Ordering {
        self.nominal.cmp(&self.nominal.clamp(limit.first, limit.last))
    }

    /// Numbers that sort as it does.
    pub fn order(self) -> [i32; 3] {
        [self.nominal, self.first, self.last].map(i32::from)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::words::testing::config;

    fn read(written: &str) -> Option<String> {
        Date::parse(written).map(|date| format!("{} {}", date.first, date.last))
    }

    #[test]
    fn dates_are_read_as_people_catalogues_and_tei_write_them() {
        for (days, forms) in [
            ("1851.3.2 1851.3.2", "1851-03-02; 1851/3/2; 18510302; 1851-03-02T09:30:00Z; 2.3.1851"),
            ("1851.3.2 1851.3.2", "2 March 1851; Mar. 2, 1851; 2nd March 1851, 9:30; 2. März 1851"),
            ("1851.3.25 1851.3.25", "3/25/1851; 25/3/1851"),
            ("1851.3.1 1851.3.31", "1851-03; 03/1851; March 1851"),
            ("1851.3.2 1851.3.5", "1851-03-02/1851-03-05; 1851-03-02/05; 2–5 March 1851"),
            ("1851.3.2 1851.3.5", "March 2-5, 1851; 1851-03-02 - 1851-03-05"),
            ("1851.3.2 1851.4.5", "2 March to 5 April 1851; 1851-03-02/04-05"),
            (
                "1851.1.1 1851.12.31",
                "1851; [1851?]; c1851; 1851~; AD 1851; MDCCCLI; ١٨٥١; 1851 (?)",
            ),
            ("1850.1.1 1855.12.31", "1850–1855; 1850-55; 1850/1855; [between 1850 and 1855]"),
            ("1708.1.1 1709.12.31", "1708/9; 1708 or 1709"),
            ("1850.1.1 1859.12.31", "1850s; [185-?]; 185X; 185u"),
            ("1800.1.1 1899.12.31", "[18--]; 18xx"),
            ("90.1.1 90.12.31", "c. 90; fl. 90; 0090; d. 90 CE"),
            ("-19.1.1 -19.12.31", "-19; 19 BC; −0019; 19 B.C.E."),
            ("-44.3.15 -44.3.15", "-0044-03-15; 15 March 44 BC"),
            ("-29.1.1 -19.12.31", "29-19 B.C.; -0029/-0019; 29 BC – 19 BC"),
            ("-12.1.1 -8.12.31", "12-8 BC"),
            ("-19.1.1 14.12.31", "19 BC – AD 14; -0019/0014"),
            (".. -50.12.31", "../-0050; not after 50 BC; before 50 BC"),
            ("1850.1.1 ..", "1850/..; after 1850; 1850-"),
            ("101.1.1 200.12.31", "2nd century; early 2nd c. AD; saec. II; s. ii"),
            ("-200.1.1 -1.12.31", "2nd–1st century BC"),
            ("795.3.31 796.3.19", "d. 179 AH; AH 179; 179 A.H.; ١٧٩ هـ; 0179-03-02 AH"),
            ("795.1.1 795.12.31", "179/795; d. 179 AH (795 CE)"),
            ("1700.2.29 1700.2.29", "1700-02-29"),
        ] {
            for written in forms.split("; ") {
                assert_eq!(read(written).as_deref(), Some(days), "{written}");
            }
        }
    }

    #[test]
    fn what_could_be_misread_is_no_date() {
        let forms = "01/02/1851; unknown; n.d.; 1851-13-01; 3/25/51; -; 44927; --09-11; ---11; --09; \
                     09:30:00; 1855-1850; b. 1800; 5600 (jewish); ../..; mid; c.; March 2";
        for written in forms.split("; ") {
            assert_eq!(read(written), None, "{written}");
        }
    }

    #[test]
    fn only_dates_that_do_not_overlap_have_an_order() {
        let precedes = |a, b| Date::precedes(Date::parse(a), Date::parse(b));
        assert!(precedes("700", "d. 179 AH") && precedes("../-0050", "10"));
        for [a, b] in [["1851", "1851-03-02"], ["1850/1860", "1855"], ["../1850", "1700"]] {
            assert!(!precedes(a, b) && !precedes(b, a), "{a}, {b}");
        }
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn any_date_runs_forwards(written in "([0-9]{1,9}|[-/–. (x]| ah| bc|th century| may |before ){1,6}") {
            prop_assert!(Date::parse(&written).is_none_or(|date| date.first <= date.last));
        }
    }
}
