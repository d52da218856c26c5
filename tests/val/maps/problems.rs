//! What an author is told about a faulty map. In `HARBOUR` the legend starts on line 3, and the rows on line 22.

use super::{HARBOUR, assert_only_problem, harbour_with, map_text, problems};
use val::engine::grid::Tile;
use val::shooter::map::{MAX_PROBLEMS, MAX_TEXT_BYTES, Map};

fn replaced(old: &str, new: &str) -> String {
    assert!(HARBOUR.contains(old));
    HARBOUR.replacen(old, new, 1)
}

/// A deathmatch yard with these first rows and heights. Its rows start on line 6, and its heights on line 21.
fn yard(rows: &[&str], heights: &[&str]) -> String {
    let layer = |start: &[&str], rest: &str| {
        let row = |index| format!("#{}#\n", &format!("{}{}", start.get(index).unwrap_or(&""), rest.repeat(12))[..12]);
        format!("{edge}\n{}{edge}\n", (0..12).map(row).collect::<String>(), edge = "#".repeat(14))
    };
    format!("Yard\nmode: deathmatch\n\na lane dock Yard\n\n{}\n{}", layer(rows, "a"), layer(heights, "0"))
}

#[test]
fn one_mistake_in_the_text_is_one_problem() {
    let cases = [
        (String::new(), "1:1: error: The map is empty"),
        (" ".repeat(MAX_TEXT_BYTES + 1), "1:1: error: A map is at most 64 KiB"),
        ("Dear diary,\ntoday I drew a map.".into(), "2:20: error: There are no rows"),
        (replaced("Harbour\n\n", ""), "1:1: error: The map has no name"),
        (replaced("Harbour", "version: 1"), "1:1: error: The map has no name"),
        (replaced("Harbour", &"H".repeat(33)), "1:1: error: The map's name has 33 characters"),
        (replaced("Harbour", "Harbour\nmode: golf"), "2:7: error: \"golf\" is not a mode"),
        (replaced("Harbour", "Harbour\nmode: range"), "2:7: error: The range's dummies"),
        (replaced("Harbour", "Harbour\nversion: one"), "2:10: error: \"one\" is not a version"),
        (replaced("Harbour", "Harbour\nby me"), "2:1: error: Only lines such as"),
        (format!("Harbour\n\n{}", HARBOUR.rsplit_once("\n\n").unwrap().1), "3:1: error: The legend is missing"),
        (replaced("A Site", "A\u{1b}[2JSite"), "5:24: error: The name of place a has a control character, U+001B"),
        (replaced("p attack-pen", "p lobby"), "3:3: error: \"lobby\" is not a role"),
        (replaced("temple  A Site", ""), "5:7: error: Place a needs a role, a theme and a name"),
        (replaced("k lane", "x lane dock Yard\nk lane"), "20:1: error: A place cannot be \"x\""),
        (replaced("k lane", "h lane dock Again\nk lane"), "20:1: error: The letter h is already used on line 19"),
        (replaced("m lane        plaza   Mid\n", ""), "33:25: error: The legend has no place \"m\""),
        (harbour_with([(0, 7, '2')]), "29:1: error: The rows have \"2\" on 1 tile"),
        (harbour_with([(5, 7, 'é')]), "29:6: error: The rows have U+00E9 on 1 tile"),
        (replaced("\n####", "\n###"), "22:60: error: This row has 59 tiles, and the other rows have 60. Add 1"),
        (replaced("#rrrrrrrrrr#", "#rrrrrrrrrrrr#"), "23:61: error: This row has 62 tiles"),
        (replaced("####Xxaaaaa", "\n####Xxaaaaa"), "27:1: error: The rows may have no blank lines"),
        (format!("{HARBOUR}\nMade by me, last June"), "61:1: error: Nothing may follow"),
        (map_text(121, 20, |_, _| 'm'), "9:121: error: The map has 121 columns"),
        (map_text(20, 123, |_, _| 'm'), "129:1: error: The map has 123 rows, and the most is 120. Remove 3 rows"),
        (yard(&[], &[]).replace("#\n\n#", "#\n#"), "20:1: error: The heights start here"),
        (yard(&[], &[]).replacen("#000000000000#\n", "", 1), "21:1: error: The heights are 14 by 13"),
        (yard(&[], &["", "0999", "0^99"]), "23:3: error: The heights have \"9\" on 5 tiles"),
    ];
    cases.iter().for_each(|(text, expected)| assert_only_problem(text, expected));
}

#[test]
fn one_mistake_in_the_layout_is_one_problem() {
    let cases = [
        (
            harbour_with((12..22).map(|column| (column, 0, 'r'))),
            "22:13: error: The edge of the map is open here for 10",
        ),
        (harbour_with([(2, 1, 'r'), (2, 2, 'r')]), "23:3: error: This floor (2 tiles) is walled off"),
        (harbour_with([(2, 1, 'x')]), "23:3: error: A player who lands on this cover"),
        (harbour_with([(27, 2, 'd'), (6, 7, '@')]), "29:7: error: This spawn is outside the spawn zones"),
        (harbour_with([(27, 2, 'd')]), "4:1: error: The defenders have 4 spawns, and need 5. Put 1 more"),
        (harbour_with([(26, 1, '@')]), "25:32: error: The defenders have 6 spawns"),
        (replaced("p attack-pen", "p lane"), "3:1: error: The attackers have no spawn zone"),
        (replaced("g*", "gg"), "22:1: error: The map has 1 orb, and spike needs 2"),
        (replaced("a site", "a lane"), "3:1: error: The map has 1 site"),
        (replaced("k lane", "k site"), "20:1: error: The map has 3 sites, and spike needs 2. Make B Back a lane"),
        (yard(&[], &["222", "222"]), "23:2: error: This floor (6 tiles) is at another height"),
        (yard(&[], &[">11", ">11"]), "22:2: error: These stairs have no flat ground at their foot"),
        (yard(&[], &["0>>>>>>>"]), "22:8: error: These stairs climb above level 5"),
        (yard(&["ax"], &["0>11"]), "22:3: error: Cover cannot stand on stairs"),
        (yard(&[], &["", "0>0", "0<0"]), "23:3: error: These stairs do not line up"),
        (
            yard(&["", "", "a#aaaaaa", "aaaaaaaa", "a#aaaaaa"], &["", "", "00000111", "0>111111", "00000111"]),
            "error: The only way",
        ),
    ];
    for (text, expected) in cases {
        let found = problems(&text);
        assert!(found.len() == 1 && found[0].contains(expected), "expected only {expected:?}, found {found:#?}");
    }
}

#[test]
fn a_site_that_cannot_be_reached_in_time_is_an_error() {
    // One corridor that winds from the attackers' spawn, back and forth, to the sites.
    let maze = map_text(60, 15, |column, row| match (column, row) {
        (2..=6, 1) | (11..=15, 13) => '@',
        (1, 1) => 'p',
        (10, 13) => 'd',
        (20 | 22, 1) => '*',
        (58, 13) => 'a',
        (57, 13) => 'b',
        (..58, 2 | 6 | 10) | (2.., 4 | 8 | 12) => '#',
        _ => 'm',
    });
    let errors = Map::load(&maze).unwrap_err().0;
    assert!(errors.len() == 2 && errors.iter().all(|error| error.message.contains("no time to plant")), "{errors:?}");
}

#[test]
fn what_is_only_unfair_or_untidy_is_advice() {
    let cases = [
        (harbour_with((5..32).map(|row| (32, row, 'm'))), "can shoot into the defenders' spawn zone"),
        (harbour_with([(36, 35, 'p'), (37, 35, 'p'), (38, 35, 'p'), (38, 34, '#')]), "56:29: advice: A player who"),
        (HARBOUR.replace("y lane", "y attack-pen").replace("g lane", "g attack-pen"), "5:1: advice: Attackers reach A"),
        (harbour_with([(44, 11, '#'), (44, 12, '#')]), "6:1: advice: B Site can be entered from 2 lanes"),
        (replaced("p attack", "z lane dock Nowhere\np attack"), "3:1: advice: Nowhere (z) has no floor"),
        (replaced("B Site", "another"), "6:1: advice: Both sites' names start with the same letter"),
        (replaced("temple", "castle"), "5:15: advice: \"castle\" is not a theme"),
        (replaced("Alley", "Al\u{202e}ley"), "9:23: advice: The name of place w has hidden characters"),
    ];
    for (text, expected) in cases {
        let found = problems(&text);
        assert!(Map::load(&text).is_ok() && found.iter().any(|it| it.contains(expected)), "{expected:?}: {found:#?}");
    }
}

#[test]
fn separate_mistakes_are_all_listed_where_the_author_sees_them() {
    let text = harbour_with([(12, 0, 'r'), (2, 1, 'r'), (27, 2, 'd')]).replacen("temple", "castle", 1);
    let saved = format!("\u{feff}\r\n\r\n  {}", text.replace('\n', "\r\n  "));
    let inspection = Map::inspect(&saved);
    let places: Vec<_> = inspection.problems.iter().map(|it| (it.is_error(), it.line, it.column)).collect();
    assert_eq!(places, [(true, 6, 3), (true, 24, 15), (true, 25, 5), (false, 7, 17)]);
    assert_eq!(inspection.problems[2].tile, Some(Tile::new(2, 1)));
    assert!(inspection.draft.unwrap().rows[0].contains('r'));
    assert!(!inspection.preview.unwrap().tiles.floor[0].contains('r'));
}

#[test]
fn a_mistake_made_all_over_the_map_is_counted_and_hides_no_other() {
    let cells = map_text(119, 119, |column, row| if column % 2 == 1 && row % 2 == 1 { 'm' } else { '#' });
    let found = problems(&cells);
    assert!(found.len() < MAX_PROBLEMS, "{found:#?}");
    assert!(found.iter().any(|it| it.ends_with("(3472 more like this.)")), "{found:#?}");
    assert!(found.iter().any(|it| it.contains("0 orbs")), "{found:#?}");
}
