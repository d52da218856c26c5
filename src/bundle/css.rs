//! Style sheets as script.

/// Declares `name` as what `import name from './x.css' with { type: 'css' }` gives.
pub fn declare(name: &str, css: &str) -> String {
    // Every escape in Rust's quoting means the same in JavaScript.
    format!("const {name} = new CSSStyleSheet();\n{name}.replaceSync({:?});\n", squeeze(css))
}

/// Drops comments and spare white space, which takes no knowledge of any property or selector.
fn squeeze(css: &str) -> String {
    let mut squeezed = String::new();
    let mut quote = None;
    let mut letters = css.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => squeezed.extend([letter].into_iter().chain(letters.next())),
            _ if quote.is_some() => {
                quote = quote.filter(|&opening| opening != letter);
                squeezed.push(letter);
            }
            '"' | '\'' => {
                quote = Some(letter);
                squeezed.push(letter);
            }
            '/' if letters.as_str().starts_with('*') => {
                letters = letters.as_str()[1..].split_once("*/").map_or("", |(_, after)| after).chars();
            }
            _ if letter.is_ascii_whitespace() => {
                if !squeezed.is_empty() && !squeezed.ends_with([' ', '{', '}', ';', ',']) {
                    squeezed.push(' ');
                }
            }
            _ => squeezed.push(letter),
        }
    }
    squeezed
}
