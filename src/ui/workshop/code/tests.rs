use super::highlight::{COMMENT, KEYWORD, runs};
use crate::ui::theme;

#[test]
fn each_token_has_its_color_and_no_text_is_lost() {
    let source = "--[=[ a ]] b ]=]if x - 1 then -- 'c\nprint('d -- \\' 落', [[e\n]]) end 落 --[x \n\"open";
    let texts_in = |wanted| -> Vec<&str> {
        let in_color = runs(source).into_iter().filter(|(_, color)| *color == wanted);
        in_color.map(|(run, _)| &source[run]).collect()
    };
    assert_eq!(texts_in(COMMENT), ["--[=[ a ]] b ]=]", "-- 'c", "--[x "]);
    assert_eq!(texts_in(theme::GOOD), ["'d -- \\' 落'", "[[e\n]]", "\"open"]);
    assert_eq!(texts_in(KEYWORD), ["if", "then", "end"]);
    assert_eq!(runs(source).into_iter().map(|(run, _)| &source[run]).collect::<String>(), source);
}
