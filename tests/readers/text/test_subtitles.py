from tests.readers.samples import blocks, texts, write


def test_cues_are_rejoined_and_a_pause_ends_a_paragraph(tmp_path):
    cues = (
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>The tide</i> turned\nin\n\n"
        "2\n00:00:02,000 --> 00:00:03,000\n1984\n\n"
        "3\n00:00:03,000 --> 00:00:04,000\n[Music]\nat Dover.\n"
        "4\n01:02:03,000 --> 01:02:04,000\nNo.\n\n"
        "5\n01:02:04,000 --> 01:02:05,000\nNo.\n"
    )
    assert [(b.text, b.location) for b in blocks(write(tmp_path / "a.srt", cues))] == [
        ("The tide turned in 1984 at Dover.", "0:00:01"),
        ("No. No.", "1:02:03"),
    ]


def test_each_speakers_turn_is_a_paragraph_without_their_name(tmp_path):
    said = ["<v Host>Why &amp; how?</v>", "Guest: The Moon", "Guest: pulls.", "Remember: twice."]
    cues = (
        f"cue-{n}\n00:0{n}.000 --> 00:0{n + 1}.000 align:start\n{s}" for n, s in enumerate(said)
    )
    path = write(tmp_path / "a.vtt", "WEBVTT\n\n" + "\n\nNOTE unsaid\n\n".join(cues))
    assert texts(path) == ["Why & how?", "The Moon pulls. Remember: twice."]


def test_scrolling_captions_are_read_once(tmp_path):
    cues = (
        "WEBVTT\n\n00:00.000 --> 00:02.000\n \nthe<00:00:01.000><c> tide</c>\n\n"
        "00:02.000 --> 00:02.010\nthe tide\n \n\n"
        "00:02.010 --> 00:04.000\nthe tide\ngoes<c> out</c>\n"
    )
    assert texts(write(tmp_path / "a.vtt", cues)) == ["the tide goes out"]
