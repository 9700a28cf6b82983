"""Invented examples. In each, [[kind:value]] marks what must be hidden."""

import re

_MARK = re.compile(r"\[\[(\w+):(.*?)\]\](?!\])", re.DOTALL)


def raw(marked):
    return _MARK.sub(r"\2", marked)


def expected(marked):
    return _MARK.sub(lambda mark: f"<{mark[1].upper()}>", marked)


EMAILS = [
    "Write to [[email:ann.lee+x@cs.example.ac.uk]].",
    "<[[email:o'neil@example.org]]>, '[[email:b_7@example.museum]]'",
    "mailto:[[email:ann@example.com]]?subject=Hi",
    "[[email:ANN@EXAMPLE.COM]] and [[email:Ann.Lee@Example.Com]] wrote.",
    "[[email:zoë@bücher.example]] or [[email:иван@пример.рф]]",
    "请联系[[email:li.wei@example.cn]]获取",
    "See [[email:ann [at] example [dot] org]] today",
    "See [[email:ann(AT)example(DOT)org]] today",
    "See [[email:ann{at}example.org]] today",
    "See [[email:ann <at> example <dot> org]] today",
    "See [[email:ann_at_example.org]] today",
    "See [[email:ann dot lee at cs dot example dot edu]] today",
    "See [[email:annlee AT example DOT org]] today",
    "See [[email:ann.lee at example.org]] today",
    "See [[email:annlee at gmail.com]] today",
    "Ann Lee <[[email:ann at example.org]]>",
    "Email: [[email:annlee at example.de]]",
    "See [[email:annlee @ example.org]] today",
    "See [[email:annlee @ cs . example . edu]] today",
    "See [[email:annlee@example. org]] today",
    "See [[email:annlee@example[.]org]] today",
    "See [[email:{ann, bo.li}@example.org]] today",
    "See [[email:ann\u00adlee\u200b＠exam\u00adple．org]] today",
    "See [[email:annlee\n@example.org]] today",
    "See [[email:annlee@\r\nexample.org]] today",
    "See [[email:ann-\nlee@example.org]] today",
    "See [[email:ann\n.lee@example.org]] today",
    "Write to [[email:ann.\nlee@example.org]] today",
    "E-mail: [[email:annal\nee@example.org]]",
    "See [[email:annlee@exam-\nple.org]] today",
    "See [[email:annlee@exam\nple.org]] today",
    "See [[email:annlee@cs.example.\nac.uk]] today",
    "See [[email:annlee@example\n.org]] today",
    "Many thanks.\n[[email:ann@example.org]].\nThe end",
    "[[email:ann@example.org]]. It was late.",
    "[[email:ann@example.org]].The end",
    "[[email:ann@example.org]],[[email:bo@example.org]];[[email:cy@example.org]]",
    "[[email:ann@example.org1]] is a footnote",
    "Ann Lee\n[[email:ann@example.org]]\nexample.org",
    "letters/[[email:ann@example.org.pdf]]",
    "Wait...[[email:ann@example.org]]",
    "See [[email:annlee -at- example -dot- org]] or [[email:bo*at*example.org]] today",
    "See [[email:annlee [ät] example.de]] or [[email:bo [at] gmail]] or [[email:cy@hotmail]]",
    "See [[email:ann%40example.org]], [[email:bo&#64;example.org]], [[email:c\\_y\\@example.org]]",
    "My address is [[email:annlee at example.edu]].",
    "Write to [[email:office at example dot org]] or [[email:Ann.Lee@Example.Museum]]",
    "The form lists [[email:ann.\nlee@example.org]] on page two",
    "The form lists [[email:ann.l\nee@cs.exa\nmple.org]].",
    "Send it to [[email:ann. lee@example.org]] or to [[email:bo\nli@example.org]].",
    "Write to me\n[[email:ann@example.org]] or to us. [[email:bo@example.org]] is quicker.",
    "See example.org\n[[email:ann@example.org]]",
]

PHONES = [
    "It is [[phone:(617) 555-0165]], or [[phone:617.555.0166 ext. 12]].",
    "Room 214 [[phone:617-555-0165]] 10 am",
    "[[phone:617-555-0165]] [[phone:617-555-0166]]",
    "It was [[phone:617 555 0165]], he said.",
    "It was [[phone:+44 (0)20 7946 0515]] 24 hours a day",
    "It was [[phone:(+49) 30 901820]] then",
    "It was ([[phone:+33 1 23 45 67 89]]) then",
    "It was [[phone:0044 20 7946 0515]] then",
    "It was [[phone:01 23 45 67 89]] or [[phone:06.12.34.56.78]] then",
    "It was [[phone:030/901820]] or [[phone:(02) 5550 1234]] then",
    "It was [[phone:090-1234-5678]] or [[phone:8 (912) 345-67-89]] then",
    "It was [[phone:07400123456]] then",
    "Call me on [[phone:612 34 56 78]].",
    "Call [[phone:555-0165]] now",
    "Call [[phone:6175550165]] now",
    "My phone number is [[phone:6175550165]].",
    "Tel.[[phone:358 0594]], [[phone:358 0595]] or [[phone:358 0596]]",
    "Tel: [[phone:020 7946 0515]] / [[phone:020 7946 0516]]",
    "Phone:\n[[phone:358 0594]]\n12 High Street",
    "Berlin 10115\n[[phone:781 1704]] office",
    "Berlin 10115\n[[phone:+49 30 901820]]",
    "Tel: [[phone:+44 20 7946 0515]]\n10115 Berlin",
    "Tel: [[phone:020 7946\n0515]] today",
    "It was [[phone:+44\n20 7946 0515]] then",
    "It was [[phone:(617)\n555-0165]] then",
    "It was [[phone:617\u2011555\u20110165]] or [[phone:617\u200b-555-01\u00ad65]]",
    "Physics | [[phone:6123 4567]] | Room 9",
    "电话：[[phone:１３１ ２３４５ ６７８９]]。",
    "هاتف [[phone:٠١٠٠١٢٣٤٥٦٧]]",
    "Tel: [[phone:0800 100 200]]",
    "Dial [[phone:1-800-555-0100]].",
    "Ask about the project at [[phone:617-555-0165]] (m) or P: [[phone:617-555-0166]] M-F",
    "B214 [[phone:617-555-0165]]; 12:30 [[phone:617-555-0166]]; lee_[[phone:617-555-0167]].pdf",
    "Ring home—[[phone:0121 234 5678]]—before six.",
    "Ring [[phone:+82 10-2000-0000]], Fax [[phone:2212-3456]], Tel: [[phone:6162.9344]]",
    "Ask the office at [[phone:409 20 796]].",
    "tel:[[phone:+16175550165]]",
    "My number is [[phone:98765 43210]]. Her new number: [[phone:555-0165]]",
    "☎ [[phone:555-0165]]",
    "Emergency contact [[phone:91234567]]",
    "我的号码是[[phone:13812345678]]。",
    "Ann Lee, [[phone:6175550165]], Boston",
    "Ann Lee • [[phone:617•555•0165]] • [[phone:( 617 ) 555-0166]] · [[phone:617--555--0167]]",
]

ACCOUNTS = [
    "It lists [[ssn:523-59-7781]].",
    "It lists [[ssn:523 59 7781]] by her name.",
    "It lists [[ssn:523 - 59 - 7781]] by her name.",
    "It lists [[ssn:523-\n59-7781]] by her name.",
    "SSN [[ssn:523597781]], social security no. [[ssn:078.05.1120]]",
    "Student ID: [[ssn:523-59-7781]]",
    "Use [[card:4111 1111 1111 1111]] 04/27",
    "Use [[card:4242 4242 4242 4242]] or [[card:5555555555554444]]",
    "Use [[card:3782 822463 10005]] or [[card:6011-1111-1111-1117]]",
    "Use [[card:4111-1111-\n1111-1111]] or [[card:411111111\n1111111]]",
    "Use [[card:4111.1111.1111.1111]].",
    "Card number: [[card:4111 1111 1111 1112]]",
    "Order 17 [[card:4012888888881881]]",
    "[[ssn:523597781]] is my social security number, or was it [[ssn:912-70-1234]]?",
    "Lee,12,[[card:4012888888881881]],27",
    "Paid with [[card:40128888 88881881]].",
    "To [[iban:DE89 3704 0044 0532 0130 00]] BY MAY",
    "To [[iban:IT 60 X 05428 11101 000000123456]].",
    "Bank account: [[iban:GB82 WEST 1234 5698 7654 33]]",
    "To [[iban:gb82west12345698765432]].",
    "To [[iban:GB82 WEST 1234\n5698 7654 32]] 100 euros",
    "To [[iban:FR14-2004-1010-0505-0001-3M02-606]].",
    "To [[iban:NO93 8601 1117 947]].",
    "IBAN: [[iban:DE88 3704 0044 0532 0130 00]]",
    "IBAN: [[iban:SN08 SN01 0015 2000 0485 0000 3035]] for rent",
    "IBAN: [[iban:XX12 3456 7890 AB12 3456 7890 12]], as well as [[phone:617-555-0165]]",
    "IBAN[[iban:DE89370400440532013000]]",
]

IPS = [
    "From [[ip:203.0.113.57]]:8080 and [[ip:192.168.1.10]]/24.",
    "The DNS server is [[ip:8.8.8.8]].",
    "It was [[ip:23.14.9.128]] at noon.",
    "From [[ip:198.51.\n100.42]] then",
    "[[ip:198.51.\n100.42]] [[ip:198.51.100.43]]\n7 times",
    "Edited by [[ip:5.9.120.44]], then [[ip:66.3.14.20]] and [[ip:10.0.0.12]].",
    "[[ip:198.51.100.42]] [[ip:198.51.100.43]]-[[ip:198.51.100.50]]",
    "http://[[ip:198.51.100.42]]/index",
    "From [[ip:2001:db8::1]]: nothing",
    "From ([[ip:2001:0db8:85a3:0000:0000:8a2e:0370:7334]]):443",
    "From [[ip:fe80::1ff:fe23:4567:890a]]%eth0",
    "From [[ip:::ffff:198.51.100.42]].",
    "IP:[[ip:2001:db8:85a3::8a2e:\n370:7334]].",
    "From [[ip:2001:db8::]].",
]

PERSONAL = EMAILS + PHONES + ACCOUNTS + IPS

HARMLESS = [
    "From 1996–2000, 2009 2010 2011 2012 and 2014-03-12 14:22:05 +0200.",
    "Nature, 438, 449–453 (2005). Cell 145 (6) 851-862. Science 12(34) 1062-1164.",
    "Cell 2011;145:851-862. Cell: 998-1004.",
    "doi:10.1046/j.1461-0248.2002.00335.x and 10.1002/0471142727.mb1503s56",
    "https://example.org/page/617-555-0165",
    "ISBN 0-12-575640-2, 978-0-8374-6501-2, ISBN-10: 0306406152, ISBN 0 306 40615 2",
    "ISSN 0378-5955, ORCID 0000-0002-1825-0097, arXiv:2104.08653, PMID: 23193287",
    "Boston, MA 02139-4307",
    "Grant 2015-67013-23006, award 617-555-0165, cat. no. 711-035-152",
    "It rose by +0.25 0.33 0.41 and +12.345678, or +1 200 000.",
    "The population was 1 234 567 890, or 1.234.567.890, or 1,234,567,890.",
    "Groups of 250 500 1000 cells; 4000 5000 6000 7000; 128 256 512 1024.",
    "Controls 612 34 56 78\nCases 523 59 7781\nAll 1135 93 7837",
    "Pi is 3.141592653589793 and e is 0.4111111111111111.",
    "Sessions ran 09.00-17.00, 0900-1700 and on 03.11.2016 or 03/11/2016 10 30.",
    "Bits 0101 1010 0011 and rows 01 02 03 04 05.",
    "We called 1234567 variants in contact with residues 1021-1187.",
    "Mobile phones 1990-2010 rose to 22.600.000 users.",
    "SPSS 28.0.1.1, v10.2.33.140, version 120.0.60.99, Chrome 120.0.0.0, Python 3.11.7.",
    "3.1.2.4 Validity; see section 12.3.1.2; EC 3.4.21.107 and 2.7.1.137.",
    "Use 127.0.0.1, 0.0.0.0 or 255.255.255.0; OID 1.3.6.1.4.1.311.",
    "Face::add, x[100::2], std::dec, 1:2:3:4:5:6:7:8, 12:30:45, 00:1a:2b:3c:4d:5e, ::1",
    "It is available at example.org, or look at the dot com era, at www.example.org/a.",
    "Data were deposited at clinicaltrials.gov. We looked at it. Then at e.g. this.",
    "Follow @ann.lee; y = x @ self.weight; logo@2x.png; react@18.2.0; Fe3O4@SiO2.The end",
    "Sold 12 @ 3.50 each, and 52 @-@ 54 @.@ 5",
    "import python\n\n    @typing.final",
    "Genes GB14642 and AB12 3456 7890; chr1:123456789-123456999; rs123456789.",
    "It cost $617 555 0165 in 1073–1056 BC under Law No. 205/1993.",
    "Ecology 73:393-400\n1394 Ann Lee, 145(12):887-94.\n30. Bo Li",
    "Department of Biology, Kashiwa 277-8562, Japan",
    "0022-3514/98/$3.00",
    "It is estimated at 12 345 678, and x = 3 + 4567890123.",
    "Firefox 115.0.2.100 and FlowJo 10.8.1.100; 10.5\n3.2\n4.1",
    "Contact details at example.org, or write reviews at example.com. A stay-at-home.Then P@10.The",
    "<PHONE> 1234567 <EMAIL> <IP> 1.2.3.4",
]


def jumble(rng, size=12):
    """Whole and torn examples, run together in ways that nobody planned for."""
    pieces = []
    for case in rng.choices(PERSONAL + HARMLESS, k=size):
        text = raw(case)
        start, end = sorted(rng.choices(range(len(text) + 1), k=2))
        pieces += rng.choice([text, text[start:], text[:end], text[start:end]])
        pieces += rng.choice(["", " ", " ", ", ", "\n", "\n\n"])
    return "".join(pieces).strip() or "Nothing."
