import pytest

from wellread.disk import keep, kept, replacing, write_text


def test_every_cut_and_every_changed_byte_of_a_kept_value_is_noticed(tmp_path):
    keep(path := tmp_path / "memo", value := {"a": ["é\n", 12]})
    assert kept(path) == value
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert kept(path) is None


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    write_text(tmp_path / "out/old", "")
    write_text(tmp_path / "out.partial/left by a kill", "")
    with replacing(tmp_path / "out") as scratch:
        write_text(scratch / "new", "")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out") as scratch:
        write_text(scratch / "half", "")
        raise KeyboardInterrupt
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "out", tmp_path / "out/new"]
