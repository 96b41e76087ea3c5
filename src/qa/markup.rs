//! Putting users' text into HTML and XML.

/// The text, safe between tags and inside an attribute's quotes. Characters that XML cannot hold become U+FFFD.
pub fn text(plain: impl ToString) -> String {
    let is_barred = |letter: char| {
        letter < ' ' && !matches!(letter, '\t' | '\n' | '\r') || matches!(letter, '\u{fffe}' | '\u{ffff}')
    };
    quick_xml::escape::escape(&plain.to_string().replace(is_barred, "\u{fffd}")).into_owned()
}
