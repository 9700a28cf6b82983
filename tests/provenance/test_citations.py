import pytest

from tests.provenance.corpora import tracer_of
from wellread.provenance.citations import cited_in
from wellread.provenance.works import Works

FORMS = {
    "It transfers (Halpern, 1998).": ["Halpern 1998"],
    "It transfers (Halpern 1998).": ["Halpern 1998"],
    "It transfers [Halpern, 1998a, p. 12].": ["Halpern 1998"],
    "It transfers (Halpern 1998: 12–14).": ["Halpern 1998"],
    "It transfers (Halpern 1998:123).": ["Halpern 1998"],
    "(Ito et al., 2005; 2011)": ["Ito 2005", "Ito 2011"],
    "It transfers (see Halpern, 1998, for a review).": ["Halpern 1998"],
    "Halpern, 1998": ["Halpern 1998"],
    "As Halpern (1998) says": ["Halpern 1998"],
    "In Diane F. Halpern’s (1998, pp. 3-4) view": ["Halpern 1998"],
    "However, Lee and Cho (2001) differ": ["Lee Cho 2001"],
    "Recently, Lee, Cho, and Ito (2001) agreed": ["Lee Cho Ito 2001"],
    "Kelly and Connelly (2001) agreed": ["Kelly Connelly 2001"],
    "(Connelly, Cho, & Ito, 2001)": ["Connelly Cho Ito 2001"],
    "So (Lee\n   &  Cho,\n2001) say": ["Lee Cho 2001"],
    "Ito et al. (2003) and Page et al., 2004 agree": ["Ito 2003", "Page 2004"],
    "Ito and colleagues (2003)": ["Ito 2003"],
    "(e.g., Ito et al., 1999, 2003; Lee & Cho 2001)": ["Ito 1999", "Ito 2003", "Lee Cho 2001"],
    "(Figure 2; Müller, 2004; Peñalver y Núñez, 2012)": ["Müller 2004", "Peñalver Núñez 2012"],
    "(van der Berg & O’Neil, in press)": ["Berg O’Neil in press"],
    "(García Márquez, n.d.; Clutton-Brock, 1991)": ["Márquez n.d.", "Clutton-Brock 1991"],
    "(Иванов, 2010)": ["Иванов 2010"],
    "a sample that starts midway, Lee, 2002) and": ["Lee 2002"],
    "We met in London, 1998, and again in Paris 2001.": [],
    "Darwin (1809–1882) sailed (March 1832) on it (see Table 1999).": [],
    "It cost (about 2000) or Plan (20001) or (Model 2000).": [],
}

CORPUS = """Thinking can be taught (Halpern, 1998), and Müller and Ito (2004) agree.

Others doubt it (Lindqvist et al., 2011; Halpern, 2003; Okafor & Brandt, 2015).

Ferreira JP, Nakamura T, Wu K. 2009. On doubt. Journal of Doubt 12:45–67.

Abernathy, R. T., & Sole, M. (1987). Thinking aloud. Leeds: Tern."""


@pytest.mark.parametrize("text", FORMS)
def test_the_usual_forms(text):
    assert [" ".join([*cited.names, cited.year]) for cited in cited_in(text)] == FORMS[text]


def test_wording_and_positions():
    text = "As Lee and Cho (2001) say (see Ito et al., 1999, 2003)."
    assert [(cited.text, text[cited.start : cited.stop]) for cited in cited_in(text)] == [
        ("Lee and Cho (2001)", "Lee and Cho (2001)"),
        ("Ito et al., 1999", "Ito et al., 1999"),
        ("Ito et al., 2003", ", 2003"),
    ]


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    works = Works(tracer_of(tmp_path_factory.mktemp("cited"), *"abcd", CORPUS).parts)
    return lambda text: works.judge(next(cited_in(text)))


@pytest.mark.parametrize(
    ("text", "verdict", "page"),
    [
        ("Halpern (1998)", "found", 1),
        ("(Halpern, 2003b)", "found", 2),
        ("(Muller & Ito, 2004)", "found", 1),
        ("Lindqvist et al. (2011)", "found", 2),
        ("(Ferreira et al., 2009)", "found", 3),
        ("(Ferreira, Nakamura & Wu, 2009)", "found", 3),
        ("Abernathy and Sole (1987)", "found", 4),
        ("(Halpern, 2002)", "wrong_year", 2),
        ("(Okafor & Brandt, 2016)", "wrong_year", 2),
        ("(Salpern, 1998)", "near_miss", 1),
        ("(Lindquisd et al., 1990)", "near_miss", 2),
        ("(Okafor & Bradnt, 2015)", "near_miss", 2),
        ("(Okafor & Halpern, 2015)", "near_miss", 2),
        ("(Zybrowski, 1998)", "invented", None),
        ("(Okafor & Zybrowski, 2015)", "invented", None),
        ("(Xu, 2009)", "invented", None),  # one letter from Wu, but that is half of the name
    ],
)
def test_verdicts(judge, text, verdict, page):
    ruling = judge(text)
    assert ruling.verdict == verdict
    assert (ruling.nearest and ruling.nearest.place.block.location) == (page and f"page {page}")


def test_a_verdict_gives_the_real_name_or_years(judge):
    assert judge("(Salpern, 1998)").resembles == "Halpern"
    assert judge("(Mueller, 2004)").resembles == "Müller"
    assert judge("(Halpern, 1950)").years == ["1998", "2003"]
