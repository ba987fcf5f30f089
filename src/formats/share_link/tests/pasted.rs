//! Links amid the text that people paste with them.

use super::*;

const SAMPLES: [&str; 7] = [
    "https://ishikawapuyo.net/simu/pn.html?~9.1_o1__u03",
    "https://24ik.github.io/pon2/stable/studio/?field=0_rg..&steps=rb&goal=_0",
    "https://www.puyop.com/s/99",
    "https://puyonexus.com/chainsim/??(6,12)44",
    "https://www.pndsng.com/puyo/index.html?a76bb",
    "https://example.com/fumen/?v115@bhI8KeAgH",
    "v115@bhI8KeAgH",
];

#[test]
fn a_link_may_come_as_mail_and_chat_programs_pass_it_on() {
    for link in SAMPLES {
        let encoded: String = url::form_urlencoded::byte_serialize(link.as_bytes()).collect();
        let framed = [
            " <LINK>\r\n",
            "\u{FEFF}\"LINK\"",
            "Try this: LINK.",
            "(LINK), and tell me!",
            "[a puzzle](LINK)",
            "[LINK](LINK)",
            "<LINK|a puzzle>",
            "**LINK**",
            "_LINK_",
            "||LINK||",
            "これ解ける？「LINK」です\n#なぞぷよ",
            "LINKを解いて",
            "Hello,\n\n> LINK\n\nThanks",
            "LINK gg",
            "LINK\nthanks",
            "LINK 12",
            "LINK&fbclid=IwAR_x-1",
            "LINK&utm_source=chat&utm_medium=social#top",
            "LINK?utm_source=chat",
        ];
        let altered = [
            link.replace('&', "&amp;").replace('_', "\\_"),
            link.replace('/', "/\u{200B}").replace('~', "%7E"),
            link.replace("https", "ttp"),
            link.replace("https", "HTTP").replace(".com/", ".COM/"),
            format!("https://example.org/url?q={encoded}&sa=D"),
        ];
        for text in framed.map(|frame| frame.replace("LINK", link)).into_iter().chain(altered) {
            assert!(is_link(&text), "{text}");
            assert_eq!(read("link", &text).map(|read| read.0), Ok(level(link)), "{text}");
        }
    }
    let warnings = read("link", "puyop.com/s/99 gg").unwrap().1;
    assert_eq!(warnings[0].cause, "left out: what follows the link, from `gg` on");
}

#[test]
fn a_wrapped_link_is_joined_unless_its_end_could_be_a_word() {
    let link = format!("https://www.puyop.com/s/_{}", "0c1g2o".repeat(20));
    let [a, b, c] = [&link[..65], &link[65..130], &link[130..]];
    for text in [
        format!("{a}\r\n{b}\r\n{c}\r\nThanks,"),
        format!("> {a}\n> {b}\n> {c}"),
        format!("<{a} {b}\n {c}> gg"),
    ] {
        assert_eq!(level(&text), level(&link), "{text}");
    }
    assert_eq!(level("ishikawapuyo.net/simu/pn.html?~9.1_\n  o1__u03#top"), level(SAMPLES[0]));
    let cause = read("link", &format!("{a}\ngg")).unwrap_err().cause;
    assert!(cause.starts_with("`gg` may be the rest of the link"), "{cause}");
}

#[test]
fn a_file_that_cites_a_link_is_not_one() {
    assert!(!is_link("basics/01-first-pop"));
    for link in SAMPLES {
        for text in [
            "# LINK\ntitle = 'x'",
            "hint='See LINK'",
            "hint = \"\"\"\nLINK\n\"\"\"",
            "// From LINK\nint a[1][6] = {{0, 0, 0, 0, 0, 1}};",
            "//LINK\n{{0,0,0,0,0,1}}",
            "0 0 0 1 1 1\nLINK",
        ] {
            assert!(!is_link(&text.replace("LINK", link)), "{text}: {link}");
        }
    }
}
