from solo_gm.narration.wrapping import wrap


def test_rows_break_between_words_and_take_their_prefixes():
    assert wrap("one two three four", 11, "> ", "  ") == ["> one two", "  three", "  four"]
    assert wrap("one two three four", None, "> ") == ["> one two three four"]


def test_a_wide_letter_takes_two_columns_and_a_long_word_is_split():
    assert wrap("竜の洞窟へ", 4) == ["竜の", "洞窟", "へ"]
