//! Reads the values of one TOML table, and blames a bad one on its line.

use std::{fmt, ops::Range, str::FromStr};

use clap::ValueEnum;
use toml_edit::{Item, TableLike, Value};

/// What people write, and the key that they mean.
const SYNONYMS: [(&str, &str); 6] = [
    ("image", "file"),
    ("picture", "file"),
    ("duration", "seconds"),
    ("length", "seconds"),
    ("subtitle", "caption"),
    ("zoom", "rows"),
];

/// The message leaves the file's name to the caller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{words}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Mistake {
    pub line: Option<usize>,
    pub words: String,
}

impl Mistake {
    pub fn new(words: impl fmt::Display) -> Self {
        Self { line: None, words: words.to_string() }
    }

    pub(super) fn at(text: &str, bytes: Option<Range<usize>>, words: impl fmt::Display) -> Self {
        let line = bytes.map(|bytes| 1 + text.bytes().take(bytes.start).filter(|&byte| byte == b'\n').count());
        Self { line, ..Self::new(words) }
    }
}

pub type Result<T> = std::result::Result<T, Mistake>;

#[derive(Clone)]
pub struct Keys<'a> {
    file: &'a str,
    table: &'a dyn TableLike,
    bytes: Option<Range<usize>>,
}

impl<'a> Keys<'a> {
    pub fn of_file(file: &'a str, table: &'a dyn TableLike) -> Self {
        Self { file, table, bytes: None }
    }

    /// On the key's line, or if it is missing on the table's first.
    pub fn blame(&self, key: &str, words: impl fmt::Display) -> Mistake {
        Mistake::at(self.file, self.table.key(key).and_then(|key| key.span()).or(self.bytes.clone()), words)
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// `owner` is what the table is, as in "a scene".
    pub fn allow_only(&self, known: &[&str], owner: &str) -> Result<()> {
        let Some((key, _)) = self.table.iter().find(|(key, _)| !known.contains(key)) else { return Ok(()) };
        let short: String = key.chars().take(40).collect();
        let distance = |name: &&&str| strsim::damerau_levenshtein(name, &short.to_lowercase());
        let synonym = SYNONYMS.iter().find(|(other, name)| *other == key && known.contains(name)).map(|(_, name)| name);
        let advice = match synonym.or(known.iter().min_by_key(distance).filter(|name| distance(name) <= 2)) {
            Some(name) => format!("did you mean {name}?"),
            None => format!("it takes {}", known.join(", ")),
        };
        Err(self.blame(key, format!("{owner} has no {short:?}; {advice}")))
    }

    /// Refuses the first of these keys that is there.
    pub fn forbid(&self, keys: &[&str], reason: &str) -> Result<()> {
        keys.iter().find(|key| self.has(key)).map_or(Ok(()), |key| Err(self.blame(key, format!("{key} {reason}"))))
    }

    /// A number or a date counts as it was typed, so it needs no quotes.
    pub fn text(&self, key: &str) -> Result<Option<&'a str>> {
        let Some(item) = self.table.get(key) else { return Ok(None) };
        let text = match item.as_value() {
            Some(Value::String(text)) => Some(text.value().as_str()),
            Some(Value::Array(_) | Value::InlineTable(_)) | None => None,
            Some(plain) => plain.span().and_then(|bytes| self.file.get(bytes)),
        };
        text.map(Some).ok_or_else(|| self.blame(key, format!("{key} takes one value, not a list or a table")))
    }

    pub fn read<T, E: fmt::Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> std::result::Result<T, E>,
    ) -> Result<Option<T>> {
        let whole_number = self.table.get(key).and_then(Item::as_integer).map(|number| number.to_string());
        let text = whole_number.as_deref().or(self.text(key)?);
        text.map(parse).transpose().map_err(|error| self.blame(key, format!("{key}: {error}")))
    }

    pub fn parsed<T: FromStr<Err: fmt::Display>>(&self, key: &str) -> Result<Option<T>> {
        self.read(key, str::parse)
    }

    pub fn number(&self, key: &str, [least, most]: [f64; 2]) -> Result<Option<f64>> {
        self.read(key, |text: &str| {
            let number = text.trim().replace('_', "").parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| format!("write a number from {least} to {most}"))
        })
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.read(key, |text: &str| text.parse().map_err(|_| "write true or false"))
    }

    pub fn choice<T: ValueEnum>(&self, key: &str) -> Result<Option<T>> {
        self.read(key, |text: &str| {
            let values = T::value_variants().iter().filter_map(T::to_possible_value);
            let names: Vec<String> = values.map(|value| value.get_name().to_owned()).collect();
            T::from_str(text.trim(), true).map_err(|_| format!("write one of {}", names.join(", ")))
        })
    }

    /// Whether they are written under [[headings]] or in a list. `example` shows how.
    pub fn tables(&self, key: &str, example: &str) -> Result<Vec<Self>> {
        let inner = |table: &'a dyn TableLike, bytes: Option<Range<usize>>| Self { file: self.file, table, bytes };
        let tables = match self.table.get(key) {
            None => Some(Vec::new()),
            Some(Item::ArrayOfTables(tables)) => Some(tables.iter().map(|table| inner(table, table.span())).collect()),
            Some(Item::Value(Value::Array(values))) => {
                values.iter().map(|value| Some(inner(value.as_inline_table()?, value.span()))).collect()
            }
            Some(_) => None,
        };
        tables.ok_or_else(|| self.blame(key, format!("write {example}")))
    }
}
