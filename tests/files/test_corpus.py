import pytest

from course_eval.files.corpus import read_corpus

EXPECTED = {"label": ["ham", "spam", "ham"], "text": ["See you soon", "Win cash now", "On my way"]}
BODY = "ham,See you soon\nspam,Win cash now\nham,On my way\n"


def test_words_are_distinct_and_in_order(save):
    frame = read_corpus(save('label,text\n1.0,"Win, WIN now win!"\n'))
    assert frame.to_dict("records") == [
        {"label": 1, "text": "Win, WIN now win!", "words": ("win", "now", "!")}
    ]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (BODY, {}),
        ("See you soon\tham\nWin cash now\tspam\nOn my way\tham\n", {}),
        ("Category,Message\n" + BODY, {}),
        ("v1,v2,,,\n" + BODY.replace("\n", ",,,\n"), {}),
        ("junk,text\n" + BODY, {}),
        ("kind,said\n" + BODY, {"header": True}),
        ("kind,said\n" + BODY, {"label": "kind"}),
        ("7,ham,See you soon\n8,spam,Win cash now\n9,ham,On my way", {"label": 1, "text": 2}),
    ],
)
def test_finding_the_columns(save, content, options):
    assert read_corpus(save(content), **options)[["label", "text"]].to_dict("list") == EXPECTED


@pytest.mark.parametrize(
    "messages",
    [
        ['"Hi" she said', "fine, thanks", 'a 5" nail'],
        ['"never closed', "second one", "third, and last"],
        ["a, b, c", "d, e, f", "g; h, i, j"],
        ["one\u2028line", "Text", "ends in \\"],
    ],
)
def test_a_file_with_tabs_may_hold_any_text(save, messages):
    content = "".join(f"ham\t{message}\n" for message in messages)
    assert read_corpus(save(content)).text.tolist() == messages


def test_two_stray_quotes_do_not_swallow_the_rows_between_them(save):
    frame = read_corpus(save('ham\t"Hello there\nspam\tWin cash now\nham\tGoodbye then"\n'))
    assert frame.label.tolist() == ["ham", "spam", "ham"]


@pytest.mark.parametrize("sep", ",;\t")
def test_line_breaks_inside_messages_without_a_header(save, sep):
    frame = read_corpus(save(f'ham{sep}"Dear Al,\r\n\r\nBye"\r\nham{sep}On my way\r\n'))
    assert frame.text.tolist() == ["Dear Al,\n\nBye", "On my way"]


def test_a_first_message_with_a_class_of_its_own_is_kept(save):
    path = save("urgent,Call me at once\n" + BODY)
    with pytest.warns(UserWarning, match="may be a header"):
        assert len(read_corpus(path)) == 4
    assert len(read_corpus(path, header=False)) == 4


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("kind,said\n" + BODY, {}, "line 1.*header=True.*header=False"),
        ("spam,text\n" + BODY, {}, "line 1.*header=True.*header=False"),
        (BODY, {"header": True, "label": 0}, "line 1.*holds labels"),
        (BODY + "ham,Yes, soon\n", {}, "line 4 has 3 cells"),
        (BODY + "ham,\n", {}, "line 4, column 1 is empty"),
        (BODY + ",Who knows\n", {}, "line 4, column 0 is empty"),
        ("a,b\nb,a\n", {}, "not clear which column"),
        ("a,b,c\n", {}, "numbered 0, 1, 2"),
        ("label,text,body\na,b,c\n", {}, "several columns.*text='text'"),
        ("label,text\na,b\n", {"text": "sms"}, "no column 'sms'.*'label', 'text'"),
        ("label,text\na,b\nlabel,text\n", {}, "line 3 repeats the header"),
        ("Kind of mail,What it said\n" + BODY * 7, {}, "line 1 may be a header"),
        (BODY + "Ham,Back at six\n", {}, "look alike.*rename={'Ham': 'ham'}"),
        ("Just some words\nand some more\n", {}, "single column"),
    ],
)
def test_refusals(save, content, options, message):
    with pytest.raises(ValueError, match=message):
        read_corpus(save(content), **options)


def test_other_columns_are_kept(save):
    frame = read_corpus(save("label,text,sender,words\nham,Hi there,al,2\n"))
    assert frame.iloc[0].tolist() == ["ham", "Hi there", ("hi", "there"), "al", 2]
    assert list(frame) == ["label", "text", "words", "sender", "words_unused"]


def test_header_is_not_a_line_number(save):
    with pytest.raises(TypeError, match="header must be"):
        read_corpus(save(BODY), header=0)
