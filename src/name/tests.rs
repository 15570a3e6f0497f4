use proptest::prelude::*;

use super::*;
use crate::input;

fn key(name: &str) -> NameKey {
    Name::parse(name).unwrap().key()
}

fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split('|').map(|pair| pair.split_once('=').unwrap())
}

#[test]
fn real_names_are_kept_as_typed() {
    let names = "José|李明|O'Neil|Anne-Marie J.|प्रिया|محمد|Nguyễn|bot_7|Ka‘iulani|Kaʻiulani|O´Neil|\
            Gal·la|マリア・ロペス|ジャン＝ポール|Ravi s/o Kumar|María Fernanda García López|\
            Daria O'Neil, Jr.|ג׳ורג׳ בן־דוד|བསྟན་འཛིན་|阿卜杜拉•买买提|ကျော်မြှော်|\
            علی\u{200c}رضا|ශ්\u{200d}රියානි|മോഹന്\u{200d}";
    for name in names.split('|') {
        assert_eq!(input::clean(name.to_owned()), name);
        assert_eq!(Name::parse(name).unwrap().as_str(), name);
    }
    assert_eq!(Name::parse("  O’Neil   Jr ").unwrap().as_str(), "O'Neil Jr");
}

#[test]
fn width_is_counted_in_columns() {
    assert!(Name::parse(&"李".repeat(20)).is_ok());
    assert_eq!(Name::parse(&"李".repeat(21)), Err(BadName::TooWide));
    assert_eq!(Name::parse(&"a".repeat(41)), Err(BadName::TooWide));
}

#[test]
fn symbols_and_towers_of_accents_are_refused() {
    for name in [
        "=1+1",
        "#12",
        "<b>",
        "a😀",
        "[a]",
        "(a)",
        "a@b",
        "＝a",
        "/a",
        "4,4",
        "a\u{202e}b",
        "\u{200d}a",
        "\u{301}a",
        &format!("x{}", "\u{301}".repeat(9)),
    ] {
        assert_eq!(Name::parse(name), Err(BadName::Character), "{name}");
    }
    assert_eq!(Name::parse("..."), Err(BadName::NoLetter));
}

#[test]
fn case_normalisation_and_look_alikes_make_no_new_name() {
    for (one, other) in [
        ("José", "JOSE\u{301}"),
        ("Alice", "\u{410}lice"),
        ("Ian", "\u{406}an"),
        ("Mia", "\u{41c}\u{399}\u{391}"),
        ("Alice", "A\u{4cf}ice"),
        ("Иван", "Ивaн"),
        ("O'Neil", "O´Neil"),
        ("Ka'iulani", "Ka‘iulani"),
        ("Anne-Marie", "Anne–Marie"),
        ("علیرضا", "علی\u{200c}رضا"),
        ("Bill", "BILL"),
        ("bob", "\u{412}OB"),
        ("Dave", "Da\u{3bd}e"),
        ("Tom", "T0M"),
        ("Alice", "A1ice"),
        ("Ada", "Ａｄａ"),
        ("Strauß", "STRAUSS"),
        ("Strauß", "STRAUẞ"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("Иван", "иВАН"),
        ("İpek", "ipek"),
    ] {
        assert_eq!(key(one), key(other), "{one} and {other}");
    }
}

#[test]
fn different_spellings_are_different_names() {
    for (one, other) in pairs(
        "Mei=Mel|Maria=Marla|Ella=Elia|Amie=Arnie|Al=A1|Jo=J0|Ian=lan|\
            María=Marĺa|Amié=Arnié|José=Jose|Ann=Anna|bot 1=bot 7|李明=李朋",
    ) {
        assert_ne!(key(one), key(other), "{one} and {other}");
    }
}

#[test]
fn stored_keys_keep_their_spelling() {
    assert_eq!(key("Miriam O'Neil 10").as_str(), "miriam o'neil 10");
    assert_eq!(key("José 李明").as_str(), "jose\u{301} 李明");
}

#[test]
fn a_loose_key_forgives_accents_and_punctuation_but_not_vowel_signs() {
    for (one, other) in pairs(
        "Søren Łukasz=soren lukasz|Strauß=STRAUSS|Đặng=dang|Işık=ISIK|\
            O´Neil, Jr.=oneil jr|Kaʻiulani=kaiulani|Anne-Marie=anne marie|山田 太郎=山田太郎|\
            Νίκος=ΝΙΚΟΣ|Алёна=алена|مُحَمَّد=محمد|علی=علي|Ａｄａ=ada",
    ) {
        assert_eq!(NameKey::loose(one), NameKey::loose(other), "{one} and {other}");
    }
    for (one, other) in pairs("Mei=Mel|कमल=कमला|सुमन=समन|มานี=มานู|カン=ガン|민수=민서")
    {
        assert_ne!(NameKey::loose(one), NameKey::loose(other), "{one} and {other}");
    }
}

#[test]
fn a_listed_name_is_made_safe_and_short() {
    for (listed, name) in pairs("Sam (Sammy) Lee=Sam Sammy Lee|<b>\u{202e}Ada😀=b Ada|###=Student")
    {
        assert_eq!(Name::from_list(listed).as_str(), name);
    }
    let long = Name::from_list(&"李".repeat(30));
    assert_eq!(long.as_str(), "李".repeat(20));
    assert_eq!(long.with_number(12).as_str(), format!("{} 12", "李".repeat(18)));
    assert_eq!(Name::from_list("Sam Lee").with_number(2).as_str(), "Sam Lee 2");
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn any_listed_text_gives_a_valid_name(text in "(.|[a /,\u{301}\u{200d}ب]){0,60}") {
        let name = Name::from_list(&text);
        for name in [name.with_number(10), name] {
            prop_assert_eq!(Name::parse(name.as_str()), Ok(name));
        }
    }
}

#[test]
fn the_longest_generated_name_is_a_valid_name() {
    let longest = |words: [&'static str; 40]| words.into_iter().max_by_key(|w| w.len()).unwrap();
    assert!(Name::parse(&format!("{} {} 999999", longest(ADJECTIVES), longest(ANIMALS))).is_ok());
}
