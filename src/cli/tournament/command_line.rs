//! Parses `--exec`: a command as it would be typed into a shell, though no shell runs it.

use std::fmt;
use std::process::Command;
use std::str::FromStr;

/// A word that starts with one of these is a pipe, a list or a redirection.
const SHELL_OPERATORS: [&str; 7] = ["&", "|", ";", "<", ">", "1>", "2>"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine {
    typed: String,
    /// From `NAME=value` words before the program.
    variables: Vec<(String, String)>,
    program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    fn parse(typed: &str, backslash_escapes: bool) -> Result<Self, String> {
        let text = if backslash_escapes { typed.to_owned() } else { typed.replace('\\', r"\\") };
        let words = shlex::split(&text).ok_or("a quote is not closed")?;
        // An operator that is a word both before and after unquoting was not quoted.
        let is_operator = |word: &&str| {
            SHELL_OPERATORS.iter().any(|&start| word.starts_with(start)) && words.iter().any(|it| it == word)
        };
        if let Some(operator) = typed.split_whitespace().find(is_operator) {
            return Err(format!("{operator} needs a shell. Put the command in a script that passes its argument on"));
        }
        let variables: Vec<_> = words.iter().map_while(|word| assignment(word)).collect();
        let mut words = words.into_iter().skip(variables.len()).map(expand_home);
        let program = words.next().ok_or("it names no program")?;
        Ok(Self { typed: typed.trim().to_owned(), variables, program, arguments: words.collect() })
    }

    pub fn with_last_argument(&self, argument: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.envs(self.variables.iter().cloned()).args(&self.arguments).arg(argument);
        command
    }
}

fn assignment(word: &str) -> Option<(String, String)> {
    let (name, value) = word.split_once('=')?;
    let is_name = !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    is_name.then(|| (name.to_owned(), value.to_owned()))
}

fn expand_home(word: String) -> String {
    match word.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest).to_string_lossy().into_owned(),
        None => word,
    }
}

impl FromStr for CommandLine {
    type Err = String;
    /// On Windows a backslash is part of a path.
    fn from_str(typed: &str) -> Result<Self, String> {
        Self::parse(typed, !cfg!(windows))
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.typed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(typed: &str, backslash_escapes: bool) -> Vec<String> {
        let line = CommandLine::parse(typed, backslash_escapes).unwrap();
        [vec![line.program], line.arguments].concat()
    }

    #[test]
    fn quotes_and_backslashes_work_as_in_a_shell() {
        assert_eq!(
            words(r#" node  'my bot.mjs' a\ b "c && d" '>' "#, true),
            ["node", "my bot.mjs", "a b", "c && d", ">"]
        );
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let typed = r#""C:\Program Files\nodejs\node.exe" .\bots\new.mjs \\server\share "D:\logs\""#;
        let expected = [r"C:\Program Files\nodejs\node.exe", r".\bots\new.mjs", r"\\server\share", r"D:\logs\"];
        assert_eq!(words(typed, false), expected);
    }

    #[test]
    fn variables_come_before_the_program_and_a_tilde_is_home() {
        let line = CommandLine::parse("LEVEL=3 ~/bot speed=2", true).unwrap();
        assert_eq!(line.variables, [("LEVEL".to_owned(), "3".to_owned())]);
        assert_eq!(std::path::Path::new(&line.program), std::env::home_dir().unwrap().join("bot"));
        assert_eq!(line.arguments, ["speed=2"]);
    }

    #[test]
    fn a_redirection_is_refused_unless_it_is_quoted() {
        for word in [">log", ">>log", "<input", "2>/dev/null", "2>&1"] {
            assert!(CommandLine::parse(&format!("bot {word}"), true).unwrap_err().contains("needs a shell"), "{word}");
            assert_eq!(words(&format!("bot '{word}'"), true), ["bot", word]);
        }
    }

    #[test]
    fn what_cannot_be_run_is_explained() {
        for (typed, why) in [(" ", "no program"), ("node 'bot", "quote"), ("cd bots && node bot", "&& needs a shell")] {
            assert!(CommandLine::parse(typed, true).unwrap_err().contains(why), "{typed}");
        }
    }
}
