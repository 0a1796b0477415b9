import pytest

from gridviz.terminal.keys import KeyDecoder


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("\x1b[C\x1bOD\x1b[1;5A", "right left up"),
        ("\x1b[5~\x1b[6~\x1b[1~\x1b[4~\x1b[H\x1bOF", "pageup pagedown home end home end"),
        (" \r\x7f[", "space enter backspace ["),
        ("ㅂㅣㅗㅎ", "q l h g"),
        ("비활", "q l g h k f"),
        ("\x1b[15~\x1b[[A\x1b[?1;2cq", "q"),
        ("\x1b[2;9R\x1b[2;17R", "narrow-glyphs wide-glyphs"),
    ],
)
def test_keys_are_the_same_however_they_are_split(text, keys):
    decoder = KeyDecoder()
    assert KeyDecoder().feed(text) == keys.split()
    assert [key for char in text for key in decoder.feed(char)] == keys.split()


def test_a_lone_escape_waits():
    decoder = KeyDecoder()
    assert (decoder.feed("\x1b"), decoder.waiting, decoder.give_up()) == ([], True, ["escape"])
