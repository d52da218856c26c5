//! Player names: what is accepted unchanged, what is refused, and what counts as a look-alike.

use super::harness::*;
use serde_json::json;

/// What seat 0 is called after asking for `name`, or why not.
fn named(name: &str) -> Result<String, String> {
    named_beside("Alice", name)
}

fn named_beside(taken: &str, name: &str) -> Result<String, String> {
    let mut game = TestMatch::new();
    let [asker, other] = [0, 1].map(|visitor| game.join(visitor, visitor));
    game.request(other, json!({"type": "name", "name": taken})).request(asker, json!({"type": "name", "name": name}));
    let shown = game[other].notices.last().unwrap()["roster"][0]["name"].as_str().unwrap().to_owned();
    game[asker].last_refusal().map_or(Ok(shown), |refusal| Err(refusal.to_owned()))
}

#[test]
fn a_name_is_cleaned_up_as_people_type_it() {
    for (typed, shown) in [
        ("  Zoë \t K.\r\n", "Zoë K."),
        ("Ｂｏｂ", "Bob"),
        ("B\u{200b}o\u{202e}b\u{7}", "Bob"),
        ("李雷", "李雷"),
        (" ", "Player 1"),
    ] {
        assert_eq!(named(typed).as_deref(), Ok(shown));
    }
}

#[test]
fn a_name_cannot_be_markup_blank_or_long() {
    for name in ["<b>Bob</b>", "\u{1b}[2JBob", "\u{3164}", "\u{2800}x", "...", "seventeen letters"] {
        assert_eq!(named(name), Err("bad_name".to_owned()), "{name:?}");
    }
}

#[test]
fn a_name_cannot_pass_for_another_player_or_a_bot() {
    for name in
        ["ALICE", "\u{410}lice", "AIice", "A1ice", "Alicé", "Al ice.", "Ali\u{200d}ce", "GuII", "player 7", "Spectator"]
    {
        assert_eq!(named(name), Err("name_taken".to_owned()), "{name:?}");
    }
    assert_eq!(named("Alicia").as_deref(), Ok("Alicia"));
}

#[test]
fn a_name_and_a_speaker_number_survive_a_reload() {
    let mut game = TestMatch::new();
    let first = game.join(0, 0);
    let second = game.request(first, json!({"type": "name", "name": "Bob"})).leave(first).join(0, 0);
    let speaker = game[first].hello["roster"][0]["speaker"].as_u64().unwrap();
    assert_eq!(game[second].hello["roster"][0], json!({"name": "Bob", "human": true, "speaker": speaker}));
}

#[test]
fn names_in_living_scripts_and_emoji_pass_unchanged() {
    let names = "राम|लक्ष्मीनारायण श्रीवास्तव|\u{95b}ोया|জ\u{9df}া|র\u{200d}্যাব|ਗੁਰਪ੍ਰੀਤ|ஸ்ரீநிவாசன்|శ్రీనివాస్|ಕೃಷ್ಣ|ശ്രീജിത്ത്|ශ්\u{200d}රියානි|\
        ကျော်|ကျော်စွာမြင့်|မျှော်လင့်|សុខ\u{200b}ស្រី|น้ำฝน|ຄຳແພງ|བསྟན་འཛིན|ᠮᠣᠩᠭᠣᠯ|ᠨᠠᠷ\u{180e}ᠠ|\
        علی\u{200c}رضا|مُحَمَّد|عبد الله|ג׳ורג׳|בן־גוריון|ދިވެހި|ܐܦܪܝܡ|ߒߞߏ|𞤀𞤥𞤢𞤣𞤵|ⵎⴰⵙⵉⵏ|ኃይሌ|ᏎᏉᏯ|ᐃᓄᒃ|ᱥᱟᱱᱛᱟᱲ|ꦗꦮ|\
        山田\u{3000}太郎|𠮷田|\u{fa19}田|葛\u{e0100}城|佐々木|ジョン・スミス|ﾀﾛｳ|김민준|ㅋㅋ|阿里·木|\
        Nguyễn Thị Huệ|Zoe\u{308}|O’Brien|N'Golo|Kaʻiulani|Ọlọ́run|ǃXóõ|Gal·la|İbrahim|Þórð|Мар’яна|Ἀλέξης|Գոռ|ნინო|\
        👍🏽|Ada ❤️|👨‍👩‍👧‍👦|🏳️‍🌈|🇳🇬|#️⃣|Ⓜ️|™️|👩🏽‍❤️‍💋‍👨🏿|🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}";
    let mut game = TestMatch::new();
    game.join(0, 0);
    for name in names.split('|') {
        game.request(0, json!({"type": "name", "name": name})).run(seconds(1));
        let roster = game[0].notices.iter().rfind(|notice| notice["type"] == "roster").unwrap();
        assert_eq!((roster["roster"][0]["name"].as_str(), game[0].last_refusal()), (Some(name), None));
    }
}

#[test]
fn names_that_differ_in_a_vowel_sign_or_a_tone_are_different_names() {
    let pairs = "राम रीमा|अमित अमिता|अजू अंजू|কমল কোমল|மாலா மலை|ကျော် ကျား|นก นึก|ปู ปู่|カン ガン|ハル パル|Hùng Hưng|Май Маи|حسن حسين|🐱 🐶";
    for (taken, name) in pairs.split('|').map(|pair| pair.split_once(' ').unwrap()) {
        assert_eq!(named_beside(taken, name).as_deref(), Ok(name), "beside {taken}");
    }
}

#[test]
fn look_alikes_are_refused_in_every_script() {
    let pairs = "राम रा\u{200d}म|\u{95b}ोया ज\u{93c}ोया|علی\u{200c}رضا علیرضا|علي علی|محمد مُحمد|タロウ ﾀﾛｳ|力 カ|Zoë Zoe\u{308}|Сара Capa|❤️ ❤|Bob 𝐁𝐨𝐛";
    for (taken, name) in pairs.split('|').map(|pair| pair.split_once(' ').unwrap()) {
        assert_eq!(named_beside(taken, name), Err("name_taken".to_owned()), "{name} beside {taken}");
    }
}

#[test]
fn a_name_is_measured_in_the_characters_that_a_reader_sees() {
    for character in ["a", "कि", "👍🏽", "🇳🇬"] {
        assert!(named(&character.repeat(16)).is_ok() && named(&character.repeat(17)).is_err(), "{character}");
    }
    assert_eq!(named(&"🐱\u{200d}".repeat(40)), Err("bad_name".to_owned()), "one endless cluster");
}
