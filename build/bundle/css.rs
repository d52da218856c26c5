//! Minifies style sheets, and rewrites them for the oldest supported browsers: no nesting, and vendor prefixes.

/// Properties that a supported browser knows only with `-webkit-` before them.
const PREFIXED: &[&str] = &["backdrop-filter", "mask", "mask-image", "text-size-adjust", "user-select"];

/// Declares `name` as what `import name from './x.css' with { type: 'css' }` gives.
pub fn declare(name: &str, css: &str) -> String {
    // Every escape in Rust's quoting means the same in JavaScript.
    format!("const {name} = new CSSStyleSheet();\n{name}.replaceSync({:?});\n", compile(css))
}

pub fn compile(css: &str) -> String {
    flatten(&minify(css), None)
}

/// Rewrites the inside of a block as top-level rules. `parent` is the selector of the style rule around it, if any.
fn flatten(block: &str, parent: Option<&str>) -> String {
    let mut css = String::new();
    let mut declarations = String::new();
    let wrap = |declarations: String| match parent {
        Some(selector) if !declarations.is_empty() => format!("{selector}{{{declarations}}}"),
        _ => declarations,
    };
    for statement in split_after(block, &[';', '}']) {
        let Some(body) = statement.strip_suffix('}') else {
            declarations += &with_prefix(statement);
            continue;
        };
        css += &wrap(std::mem::take(&mut declarations));
        let (prelude, body) = body.split_at(split_after(body, &['{'])[0].len());
        let prelude = prelude.trim_end_matches(['{', ' ']);
        if prelude.starts_with('@') {
            css += &format!("{prelude}{{{}}}", flatten(body, parent));
        } else {
            let selector = parent.map_or(prelude.to_owned(), |parent| resolve_selector(prelude, parent));
            css += &flatten(body, Some(&selector));
        }
    }
    css + &wrap(declarations)
}

fn with_prefix(declaration: &str) -> String {
    match declaration.split_once(':') {
        Some((property, _)) if PREFIXED.contains(&property) => {
            format!("-webkit-{};{declaration}", declaration.trim_end_matches(';'))
        }
        _ => declaration.to_owned(),
    }
}

/// Replaces `&`, written or implied, with `:is(parent)`, or with the bare parent where that means the same.
fn resolve_selector(nested: &str, parent: &str) -> String {
    let wrapped = format!(":is({parent})");
    let leading = if split_after(parent, &[',']).len() == 1 { parent } else { &wrapped };
    let resolve = |selector: &str| match selector.strip_prefix('&') {
        Some(rest) => format!("{leading}{}", rest.replace('&', &wrapped)),
        None if selector.contains('&') && !selector.starts_with(['>', '+', '~']) => selector.replace('&', &wrapped),
        None => format!("{leading} {}", selector.replace('&', &wrapped)),
    };
    split_after(nested, &[',']).into_iter().map(resolve).collect()
}

/// Cuts after each separator that is outside strings and brackets.
fn split_after<'a>(css: &'a str, separators: &[char]) -> Vec<&'a str> {
    let (mut depth, mut quote, mut escaped) = (0, None, false);
    let ends_piece = |letter| {
        if std::mem::take(&mut escaped) {
            return false;
        }
        let outer_depth = depth;
        match letter {
            '\\' => escaped = true,
            _ if quote.is_some() => quote = quote.filter(|&opening| opening != letter),
            '"' | '\'' => quote = Some(letter),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        quote.is_none() && depth.min(outer_depth) == 0 && separators.contains(&letter)
    };
    css.split_inclusive(ends_piece).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

/// Drops comments and spare white space, which takes no knowledge of any property or selector.
fn minify(css: &str) -> String {
    let mut minified = String::new();
    let mut quote = None;
    let mut letters = css.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => minified.extend([letter].into_iter().chain(letters.next())),
            _ if quote.is_some() => {
                quote = quote.filter(|&opening| opening != letter);
                minified.push(letter);
            }
            '"' | '\'' => {
                quote = Some(letter);
                minified.push(letter);
            }
            '/' if letters.as_str().starts_with('*') => {
                letters = letters.as_str()[1..].split_once("*/").map_or("", |(_, after)| after).chars();
            }
            _ if letter.is_ascii_whitespace() => {
                if !minified.is_empty() && !minified.ends_with([' ', '{', '}', ';', ',']) {
                    minified.push(' ');
                }
            }
            _ => minified.push(letter),
        }
    }
    minified
}
