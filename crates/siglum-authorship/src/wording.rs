//! Names of methods, and pieces of the sentences that sum up a result.

/// Gives an enum `Display`, and a `FromStr` that takes any letter case.
macro_rules! named {
    ($type:ty, $kind:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::AuthorshipError;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name.trim().to_lowercase().as_str() {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::AuthorshipError::UnknownName {
                        kind: $kind,
                        name: name.to_owned(),
                        known: [$($name),+].join(", "),
                    }),
                }
            }
        }
    };
}
pub(crate) use named;

/// "1 text" or "2 texts".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b" or "a, b and c".
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Each of `names` once with its count, the commonest first.
pub(crate) fn commonest<'a>(names: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// The place of `name` among `groups`, in its own letter case or else in any.
pub(crate) fn find_group(groups: &[String], name: &str) -> crate::error::Result<usize> {
    const LISTED: usize = 30;
    let exact = groups.iter().position(|group| group == name);
    let loose =
        || groups.iter().position(|group| group.to_lowercase() == name.trim().to_lowercase());
    exact.or_else(loose).ok_or_else(|| {
        let known = match groups.len() {
            0 => "none: name the files Group_Title.txt, or give a metadata table".to_owned(),
            1..=LISTED => groups.join(", "),
            _ => format!("{} and others", groups[..LISTED].join(", ")),
        };
        crate::AuthorshipError::UnknownGroup { name: name.to_owned(), known }
    })
}
