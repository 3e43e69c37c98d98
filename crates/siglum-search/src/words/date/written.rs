//! A date as people, catalogues and TEI write it, to its days.

use jiff::fmt::temporal::Pieces;

use super::calendar::{Day, Days};

/// The beginnings of each month's names.
const MONTHS: [&[&str]; 12] = [
    &["jan"],
    &["feb", "fév"],
    &["mar", "mär"],
    &["apr", "avr"],
    &["may", "mai"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "aoû"],
    &["sep"],
    &["oct", "okt"],
    &["nov"],
    &["dec", "dez", "déc"],
];
/// Words that leave the date as it is. So a year of death stands for the date of the works.
const IDLE: &str =
    "c ca circa about around approx fl floruit d died between from early mid late of";
const NOT_AFTER: [&str; 5] = ["../", "not after ", "before ", "ante ", "by "];
const NOT_BEFORE: [&str; 4] = ["not before ", "after ", "post ", "since "];
const BETWEEN: [&str; 7] = ["/", "–", "—", " to ", " or ", " and ", "-"];
/// No date is longer, and each of its dashes is tried as the middle of a range.
const LONGEST: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Era {
    BeforeChrist,
    Christian,
    Hijri,
}

/// One date, or one end of a range, which may leave some of this to the other end.
#[derive(Clone, Default)]
struct End {
    numbers: Vec<String>,
    month: Option<i32>,
    era: Option<Era>,
    is_century: bool,
    is_dotted: bool,
}

pub(super) fn days(written: &str) -> Option<Days> {
    let plain = plain(Some(written).filter(|written| written.len() <= LONGEST)?);
    let after = |words: &[&str]| words.iter().find_map(|word| plain.strip_prefix(word));
    if let Some(days) = round_years(&plain) {
        Some(days)
    } else if let Some(limit) = after(&NOT_AFTER) {
        Some(Days { first: Day::EVER, ..closed(limit)? })
    } else if let Some(limit) =
        after(&NOT_BEFORE).or(plain.strip_suffix("/..")).or(plain.strip_suffix(['/', '-', '–']))
    {
        Some(Days { last: Day::NEVER, ..closed(limit)? })
    } else {
        closed(&plain)
    }
}

/// In lower case and Western digits, less a cataloguer's marks of doubt.
fn plain(written: &str) -> String {
    let letter = |letter: char| match letter {
        '[' | ']' | '?' | '~' | '%' | '©' | 'ـ' => None,
        '−' => Some('-'),
        '٠'..='٩' | '۰'..='۹' => char::from_digit(u32::from(letter) % 16, 10),
        _ => Some(letter),
    };
    let plain = String::from_iter(written.to_lowercase().chars().filter_map(letter));
    // What follows in brackets is the same date in another era.
    plain.replace("()", "").trim().trim_start_matches('(').replace('(', "/").replace(')', "")
}

/// A decade or a hundred years, as in `1850s`, `185-` and `18XX`.
fn round_years(plain: &str) -> Option<Days> {
    let known = plain.strip_suffix("0s").map_or(plain.to_owned(), |decade| format!("{decade}x"));
    let digits = known.trim_end_matches(['-', 'x', 'u', '_']);
    let years = [10, 100].get(known.len().checked_sub(digits.len() + 1)?)?;
    let first = i32::from(digits.parse::<u8>().ok().filter(|_| known.len() == 4)?) * years;
    Some(Days::years(first, first + years - 1))
}

fn closed(plain: &str) -> Option<Days> {
    let middles = BETWEEN.iter().flat_map(|mark| plain.match_indices(mark));
    let mut ranges =
        middles.filter_map(|(at, mark)| range(&plain[..at], &plain[at + mark.len()..]));
    // As England wrote the first months of a year, `1708/9` is no September.
    let old_style = plain.split_once('/').and_then(|(year, next)| range(year, next));
    let old_style = old_style.filter(|days| days.last.year() == days.first.year() + 1);
    old_style.or_else(|| End::read(plain)?.days()).or_else(|| ranges.next())
}

fn range(from: &str, to: &str) -> Option<Days> {
    let (mut from, mut to) = (End::read(from)?, End::read(to)?);
    let as_hijri = End { era: from.era.or(Some(Era::Hijri)), ..from.clone() };
    if let Some((hijri, christian)) = as_hijri.days().zip(to.days())
        && as_hijri.era == Some(Era::Hijri)
        && to.era != as_hijri.era
        && hijri.overlap(christian)
    {
        return Some(christian);
    }
    from.complete_with(&mut to)?;
    let (from, to) = (from.days()?, to.days()?);
    (from.first <= to.first && from.last <= to.last).then_some(Days { last: to.last, ..from })
}

fn roman(word: &str) -> Option<i32> {
    let value = |letter| Some([1, 5, 10, 50, 100, 500, 1000]["ivxlcdm".find(letter)?]);
    let values = word.chars().map(value).collect::<Option<Vec<i32>>>()?;
    let signed = |at: usize| if values.get(at + 1) > values.get(at) { -1 } else { 1 } * values[at];
    Some((0..values.len()).map(signed).sum())
}

impl End {
    fn read(plain: &str) -> Option<Self> {
        let plain = plain.trim();
        if let Ok(iso) = Pieces::parse(plain) {
            let (year, month, day) = (iso.date().year(), iso.date().month(), iso.date().day());
            let numbers = vec![format!("{:04}", year.abs()), month.to_string(), day.to_string()];
            return Some(Self {
                numbers,
                era: (year < 0).then_some(Era::BeforeChrist),
                ..Self::default()
            });
        }
        let is_time = |word: &&str| word.contains(':') && !word.contains('-');
        let plain = Vec::from_iter(plain.split(' ').filter(|word| !is_time(word))).join(" ");
        let numbers = plain.split(|letter: char| !letter.is_ascii_digit());
        let numbers = numbers.filter(|digits| !digits.is_empty()).map(str::to_owned).collect();
        let mut end = Self { numbers, is_dotted: plain.contains('.'), ..Self::default() };
        if let Some(unsigned) = plain.strip_prefix('-') {
            // XML writes a day of no year as `--09-11`.
            unsigned.starts_with(|first: char| first.is_ascii_digit()).then_some(())?;
            end.era = Some(Era::BeforeChrist);
        }
        let (letters, mut is_ordinal) = (plain.replace('.', ""), false);
        for word in
            letters.split(|letter: char| !letter.is_alphabetic()).filter(|it| !it.is_empty())
        {
            let names = |names: &&[&str]| names.iter().any(|name| word.starts_with(name));
            match word {
                "bc" | "bce" => end.era = Some(Era::BeforeChrist),
                "ad" | "ce" | "م" => end.era = Some(Era::Christian),
                "ah" | "h" | "ه" | "hijri" => end.era = Some(Era::Hijri),
                "st" | "nd" | "rd" | "th" => is_ordinal = true,
                "century" | "centuries" | "cent" | "saec" | "s" => end.is_century = true,
                "c" if is_ordinal => end.is_century = true,
                _ if IDLE.split(' ').any(|idle| idle == word) => {}
                _ => match MONTHS.iter().position(names) {
                    Some(month) if end.month.is_none() => end.month = Some(month as i32 + 1),
                    Some(_) => return None,
                    None if end.numbers.is_empty() => end.numbers.push(roman(word)?.to_string()),
                    None => return None,
                },
            }
        }
        Some(end)
    }

    fn has_year(&self) -> bool {
        self.numbers.iter().any(|number| number.len() > 2)
    }

    /// Gives each end of a range what only the other says. None if they make no range.
    fn complete_with(&mut self, to: &mut Self) -> Option<()> {
        self.era = self.era.or(to.era);
        to.era = to.era.or(self.era.filter(|&era| era == Era::Hijri));
        let is_century = self.is_century || to.is_century;
        (self.is_century, to.is_century) = (is_century, is_century);
        if self.month.or(to.month).is_some() {
            if !self.has_year() && to.has_year() {
                self.numbers.extend(to.numbers.last().cloned());
                (self.month, to.month) = (self.month.or(to.month), to.month.or(self.month));
            }
        } else if let ([from], [last]) = (&self.numbers[..], &mut to.numbers[..]) {
            // As in 1850–55.
            if self.era != Some(Era::BeforeChrist) && !is_century {
                last.insert_str(0, &from[..from.len().saturating_sub(last.len())]);
            }
        } else if !to.has_year() && self.numbers.first()?.len() == 4 {
            // ISO 8601 may leave out what the end shares with the start.
            let shared = self.numbers.len().checked_sub(to.numbers.len()).filter(|&n| n > 0)?;
            to.numbers.splice(..0, self.numbers[..shared].iter().cloned());
            to.era = self.era;
        } else if !self.has_year() {
            return None;
        }
        Some(())
    }

    fn days(&self) -> Option<Days> {
        let values = self.numbers.iter().map(|digits| Some((digits.parse().ok()?, digits.len())));
        let (year, month, day) =
            match (&values.collect::<Option<Vec<(i32, usize)>>>()?[..], self.month) {
                (&[(year, 3..)], Some(month)) => (year, Some(month), None),
                (&[(day, ..=2), (year, digits)], Some(month))
                    if digits > 2 || self.era.is_some() =>
                {
                    (year, Some(month), Some(day))
                }
                (_, Some(_)) => return None,
                (&[(year, _)], _) => (year, None, None),
                (&[(month, ..=2), (year, 4)] | &[(year, 4), (month, ..=2)], _) => {
                    (year, Some(month), None)
                }
                (&[(year, 3..), (month, ..=2), (day, ..=2)], _) => (year, Some(month), Some(day)),
                (&[(first, ..=2), (second, ..=2), (year, 3..)], _) => match (first, second) {
                    (day, month) if day > 12 || day == month || self.is_dotted => {
                        (year, Some(month), Some(day))
                    }
                    (month, day) if day > 12 => (year, Some(month), Some(day)),
                    _ => return None,
                },
                _ => return None,
            };
        let [first, last] = match self.is_century {
            true if month.is_none() && (1..100).contains(&year) => [100 * year - 99, 100 * year],
            false if year <= 9999 => [year; 2],
            _ => return None,
        };
        match self.era {
            Some(Era::Hijri) => Days::hijri_years(first, last),
            Some(Era::BeforeChrist) if self.is_century => Some(Days::years(-last, -first)),
            Some(Era::BeforeChrist) => Days::of(-year, month, day),
            _ if self.is_century => Some(Days::years(first, last)),
            _ => Days::of(year, month, day),
        }
    }
}
