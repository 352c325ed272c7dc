//! Makes up names for new values: `%v0`, `%v1`, and so on, but for those that the text has.

use rustc_hash::FxHashSet;

const PREFIX: &str = "%v";

/// The numbers that follow the prefix somewhere in a text, even in a comment.
#[derive(Default)]
pub struct Taken(FxHashSet<u32>);

impl Taken {
    pub fn in_texts<'t>(texts: impl IntoIterator<Item = &'t str>) -> Taken {
        let mut taken = Taken::default();
        for text in texts {
            for at in memchr::memchr_iter(b'%', text.as_bytes()) {
                if let Some(rest) = text[at..].strip_prefix(PREFIX) {
                    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                    taken.0.extend(rest[..digits].parse::<u32>());
                }
            }
        }
        taken
    }
}

/// A source of names that are new in a function and around it.
pub struct Fresh<'a> {
    taken: [&'a Taken; 2],
    next: u32,
}

impl<'a> Fresh<'a> {
    pub fn new(taken: [&'a Taken; 2]) -> Self {
        Fresh { taken, next: 0 }
    }

    pub fn name(&mut self) -> String {
        while self.taken.iter().any(|taken| taken.0.contains(&self.next)) {
            self.next += 1;
        }
        self.next += 1;
        format!("{PREFIX}{}", self.next - 1)
    }
}
