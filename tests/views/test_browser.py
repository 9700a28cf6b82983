"""The browser fixture notices what it promises to."""


def test_errors_and_requests_for_other_files_are_noticed(visit, complaints, tmp_path):
    (tmp_path / "other.css").write_text("p { display: none }")
    (tmp_path / "page.html").write_text(
        '<link rel="stylesheet" href="other.css"><p>Shown</p>'
        '<script>console.error("logged"); throw new Error("thrown")</script>'
    )
    page = visit(tmp_path / "page.html")
    assert page.is_visible("p")
    assert {"logged", "thrown", f"request to {(tmp_path / 'other.css').as_uri()}"} <= {*complaints}
    complaints.clear()
