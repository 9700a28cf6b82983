"""Pages written as raw drawing operators, for what no typesetter would do."""

from reportlab.pdfgen.canvas import Canvas

SCRAPS = ["-", "1", "12.", "[3]", "Figure 1.", "W", "J.", r"\264", "a-", "http://a.", "@", "o", " "]
SCRAPS += [r"\225", r"\255", r"\240", r"\014", r"\002", "A B S T", ". . . . . 4", "References"]
SCRAPS += ["the river carried every stone across the", "Morning came.", "x"] * 3
NUMBERS = [0, 0.001, -1, 0.5, 2, 30, -200, 1e5, 1e30]


def wild_page(rng):
    """Mostly lines of text, with now and then an absurd size, spacing or matrix."""
    steps = [f"BT /F1 10 Tf 72 {rng.choice([780, 400, 60])} Td"]
    for _ in range(rng.choice([3, 30, 120])):
        odd, text = rng.choice(NUMBERS), rng.choice(SCRAPS)
        usual = ["", "0 -12 Td", "0 -12 Td", "200 0 Td", "-200 -12 Td", "20 0 Td", "-20 24 Td"]
        usual += [f"/F{rng.randint(1, 3)} {rng.choice([6, 10, 10, 24])} Tf"]
        matrix = " ".join(f"{rng.choice([0, 1, 1, odd]):f}" for _ in range(4))
        absurd = [f"{odd:f} {name}" for name in ("Tz", "Tc", "Tw", "Ts")]
        absurd += [f"/F1 {odd:f} Tf", f"{matrix} 90 500 Tm", f"[{odd * 1000:f}] TJ"]
        steps.append(f"{rng.choice(absurd if rng.random() < 0.05 else usual)} ({text}) Tj")
    return " ".join([*steps, "ET"])


def save_streams(path, pages, size=(612, 792)):
    canvas = Canvas(str(path), pagesize=size)
    for stream in pages:
        for font in ("Helvetica", "Times-Bold", "Courier"):
            canvas.setFont(font, 10)
        canvas.addLiteral(stream)
        canvas.showPage()
    canvas.save()
    return path
