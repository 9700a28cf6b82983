"""Small documents for the cleaning tests. The authors and works cited in them are made up."""

from wellread.corpus.clean.cleaner import clean_documents
from wellread.corpus.clean.params import CleanParams
from wellread.corpus.clean.rules import build_rules
from wellread.document import Block, Document

BODY = "The tide came in twice a day, and we measured how far it reached on each occasion."

PROSE = [
    BODY,
    "Figure 2 shows the yield, and Table 1 lists the plots.",
    "Fig. 3a and 3b are alike. Table manners were not.",
    "Figure 1 A shows the control.",
    "Table 2 (below) gives the means.",
    "Smith, J. (2001) argued in Nature 12(3), 45-67 that this was not so, and we agree.",
    "However, Anne, who was born in 1866, said nothing to the Press.",
    "J. K. Marsh, who wrote in 1998, was the first to see it (Marsh, 1998).",
    "Washington, D.C., was founded in 1790. It has been the capital since 1800.",
    "1. In 1905, Einstein published four papers.\n2. In 1915, he finished the theory.",
    "References to the sea are everywhere in her work.",
    "Literature",
    "Copyright law changed in 1976, and the phrase “all rights reserved” lost its force.",
    "Copyright 1976 was a turning point for authors.",
    "The © symbol was introduced in 1909. All rights reserved is what it came to mean.",
    "She owns the copyright. All rights reserved, she said, and left.",
    "Used with permission, the tool is harmless.",
    "This work is published under the name of her husband, who never read it.",
    "This book is protected by copyright until 2040.",
    "Photos by the dozen lay on the floor.",
    "² Paula Arden, “the first to see it”, was wrong about this in 2001.",
    "No part of this argument depends on the weather.",
    "(c) 2005 was the driest year.",
    "Choose between (a) staying, (b) leaving and (c) waiting, under section 5(a)(b).",
    "(a) The first condition holds.",
    "He waited... and waited.... 3",
    "Amazon.com was founded in 1994; ASP.NET/C# and/or Node.js/Deno came later.",
    "The dose was 10.1000/100 ml, or 10.25/30 on the old scale.",
    "Write to ann@www.example.org or to bob@example.com/office.",
    "Export it as “photo.jpg”, or as any .png file.",
    "Slide 3 of the deck was blank, and the concept 2.1 times as hard.",
    "1984",
    "I read it on Project Gutenberg, where the ebook is free.",
    "NÃO SEI, disse João. «Voilà», répondit-elle: “Café”… Så är det. «Déjà»",
    "Abbildung 2 zeigt, dass die Werte seit 2001 gestiegen sind.",
    "Рисунок 2 показывает рост. Иванов, который жил в 1905 году, это знал.",
    "图1显示了2001年以来的变化。然而，这并不是全部原因……",
    "图 1 显示了变化的趋势。",
    "しかし、2001年に彼は『雪』を書いた。",
    "ذهب الولد إلى المدرسة في عام 2001، ثم عاد.",
    "वह 2001 में दिल्ली गया। เขาไปโรงเรียนทุกวัน",
    "FIRST CITIZEN:\nSpeak, speak.\n\tWe  are   accounted poor. ",
]

LISTS = {
    "References": [
        "Arden, P. Q., & Birch, L. (2001). Why tides are late and what we can do about it. "
        "Journal of Shores, 12(3), 45–67. https://doi.org/10.1000/js.2001.3",
        "Coastal Survey Office. (2019, May 4). Annual report. Retrieved from http://example.org/r",
        "van der Dune, K. (n.d.). Sand. Harbour Press.",
        "Eider, M. (1999). Mud flats. In R. Fenn (Ed.), Wet places (pp. 1–20). Leeds: Tern.",
    ],
    "Works Cited": [
        "Arden, Paula. The Late Tide. Harbour Press, 2001.",
        "---. “Salt and Its Uses.” Shore Studies, vol. 12, no. 3, 2003, pp. 45-67.",
        "Birch, Leo, and Mina Eider. Mud. Tern, 1999.",
        "“Sandbanks.” Coastal Encyclopedia, 4 May 2019, www.example.org/sand.",
        "Fenn, Ruth. Wet Places. New York: Tern, 1987. Print.",
    ],
    "BIBLIOGRAPHY": [
        "Arden, Paula. 2001. The Late Tide. Chicago: Harbour Press.",
        "———. 2003. “Salt and Its Uses.” Shore Studies 12 (3): 45–67.",
        "Birch, Leo. Mud: A History. London: Tern, 1999.",
    ],
    "7. References": [
        "[1] P. Arden and L. Birch, “Late tides,” IEEE Trans. Shores, vol. 2, pp. 4–7, 2001.",
        "[2] M. Eider, Mud Flats. Leeds, UK: Tern, 1999.",
        "[3] Ruth Fenn and Karl Dune. 2019. Sand is all you need. In Proceedings of SHORE. 1–9.",
    ],
    "Literature Cited": [
        "1. Arden PQ, Birch L. Tides are late in spring. J Shores. 2001;12(3):45-67.",
        "2. Eider M, et al. Mud that moves. Wet Res. 1999;4:1-9.",
        "3. Fenn, R. & Dune, K. Sand. Shores 12, 45–67 (2019).",
    ],
    "Reference list": [
        "Arden, P. (2001) The late tide. 2nd edn. Leeds: Tern.",
        "Birch, L. and Eider, M. (1999) ‘Mud’, Shore Studies, 12(3), pp. 45–67.",
        "Fenn, R. 1987, Wet places, Harbour Press, Sydney.",
    ],
    "Literaturverzeichnis": [
        "Ährens, Paula (2001): Die späte Flut. Kiel: Möwe Verlag.",
        "Birke, L. (1999): Schlick und Sand. In: Küste 12 (3), S. 45-67.",
        "Eider, M. (Hrsg.) (2003): Nasse Orte. Bremen.",
    ],
    "Referências": [
        "AREIA, Paula. A maré tardia. São Paulo: Gaivota, 2001.",
        "BREJO, L. Lama e sal. Revista da Costa, v. 12, n. 3, p. 45-67, 1999.",
        "DUNA, K. Lugares úmidos. Lisboa: Farol, 2003.",
    ],
    "Список литературы": [
        "1. Волнов П. К. Поздний прилив. — М.: Чайка, 2001. — 240 с.",
        "2. Песков Л. И. Ил и соль // Берега. 1999. № 3. С. 45–67.",
        "3. Дюнина М. А. Влажные места. СПб.: Маяк, 2003.",
    ],
    "参考文献": [
        "[1] 海明, 沙丽. 晚潮研究[J]. 海岸学报, 2001, 12(3): 45-67.",
        "[2] 江波. 泥滩[M]. 北京: 海鸥出版社, 1999.",
        "[3] 浜田潮 (2003). 『湿地』 灯台書店.",
    ],
}


def document(*blocks, id="doc", source="notes"):
    blocks = [Block(block) if isinstance(block, str) else block for block in blocks]
    return Document(id, source, tuple(b._replace(number=n) for n, b in enumerate(blocks)))


def params(rules=None):
    return CleanParams() if rules is None else CleanParams.model_validate({"rules": rules})


def cleaned(*blocks, rules=None):
    """The texts that are left of these blocks."""
    (outcome,) = clean_documents([document(*blocks)], build_rules(params(rules)))
    return [block.text for block in outcome.document.blocks]
