//! What a function's surroundings say about the device: the words in one attribute.

use crate::ir::Function;
use serde::Deserialize;

/// The attribute that describes a device, and the words in it that matter.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Environment {
    /// Its names.
    attributes: Vec<String>,
    /// Each is a parameter: 1 if the attribute has the word, and 0 if it has not.
    words: Vec<String>,
}

impl Environment {
    /// The parameters that the innermost such attribute around `function` sets, if there is one.
    pub fn parameters(&self, text: &str, function: &Function) -> Vec<(&str, i64)> {
        let headers = function.headers.iter().map(|header| &text[header.range()]);
        let mut values = headers
            .flat_map(|header| self.attributes.iter().filter_map(|name| value_of(header, name)));
        let Some(mut value) = values.next() else { return Vec::new() };
        if !value.contains('<') {
            value = value_of(&text[..function.span.start as usize], value).unwrap_or(value);
        }
        let has = |word: &str| value.split(|c| !is_in_name(c)).any(|own| own == word);
        self.words.iter().map(|word| (word.as_str(), has(word).into())).collect()
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_.$#".contains(c)
}

/// What follows the first `name =` outside a comment: a name, and its angle brackets if it has any.
fn value_of<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    let value = text.match_indices(name).find_map(|(at, _)| {
        let value =
            text[at + name.len()..].trim_start_matches('"').trim_start().strip_prefix('=')?;
        let line = text[..at].rsplit('\n').next()?;
        let is_hidden = line.ends_with(is_in_name) || line.trim_start().starts_with("//");
        (!is_hidden).then(|| value.trim_start())
    })?;
    let mut depth = 0;
    let end = value.find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth <= 0 && !is_in_name(c)
    });
    Some(&value[..end.unwrap_or(value.len())])
}
