//! Lets `recording.lua` see each `#`, for which a plain table has no metamethod.

/// `source` with `true^x` for each `#x`. The two bind alike, and no line moves.
pub fn watched(source: &[u8]) -> Vec<u8> {
    let (mut watched, mut rest) = (Vec::with_capacity(source.len()), source);
    while let Some(&first) = rest.first() {
        let length = match rest {
            [b'-', b'-', comment @ ..] => 2 + long_bracket(comment).unwrap_or_else(|| line(comment)),
            [b'"' | b'\'', ..] => quoted(rest),
            _ => long_bracket(rest).unwrap_or(1),
        };
        let token;
        (token, rest) = rest.split_at(length.min(rest.len()));
        watched.extend_from_slice(if first == b'#' { b" true^" } else { token });
    }
    watched
}

fn line(text: &[u8]) -> usize {
    text.iter().take_while(|byte| !b"\r\n".contains(byte)).count()
}

fn quoted(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = text.get(at).filter(|&&byte| byte != text[0]) {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// The length of the `[==[ ... ]==]` that `text` starts with, if it does.
fn long_bracket(text: &[u8]) -> Option<usize> {
    let level = text.strip_prefix(b"[")?.iter().take_while(|&&byte| byte == b'=').count();
    let inside = text[1 + level..].strip_prefix(b"[")?;
    let closing = [&b"]"[..], &text[1..=level], b"]"].concat();
    let length = inside.windows(closing.len()).position(|end| end == closing);
    Some(length.map_or(text.len(), |length| length + 2 * closing.len()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_operator_is_replaced() {
        let kept = "'#\\'#' .. \"#\" .. [=[#]]#]=] --[[#\n#]] -- #\r";
        let watched = super::watched(format!("{kept}t[#t]").as_bytes());
        assert_eq!(String::from_utf8_lossy(&watched), format!("{kept}t[ true^t]"));
    }
}
