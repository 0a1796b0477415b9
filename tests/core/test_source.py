"""From bytes to text."""

import pytest

from gridviz.core.source import decode

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        "",
        "7",
        "5.5\n",
        "> 4 초",
        "■□■\n□□■\n",
        "예제\u3000입력\u30001\r\n2\u30000\r\n",
        "x = 7  # 똠방각하",
        'open("입력.txt", encoding="cp949")',
    ],
)
def test_even_a_short_text_is_read_back(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", b"\0\0\0\0", b"\xff\xff"])
def test_binary_data_is_no_text(data):
    assert decode(data) is None
