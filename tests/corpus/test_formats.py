import gzip
import json
import re

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

import tasci
from tasci.corpus import LabelledAspect, LabelledSentence, Layer, read_corpus
from tasci.corpus.annotations import Annotation, annotated_sentences
from tasci.corpus.faults import Faults
from tasci.corpus.names import settle_names
from tasci.corpus.splits import hold_out, without
from tasci.model.config import Labels

TEXT = "The crème brûlée & tea was cold ."
RECORD = json.dumps({"text": TEXT, "aspects": [{"start": 4, "end": 16, "polarity": "negative"}]})
ESCAPED = TEXT.replace("&", "&amp;")
SAME_LABEL = {
    "a.jsonl": f"{RECORD}\n",
    "a.json": f"[\n{RECORD}\n]",
    "a.xml": f"""<?xml version="1.0" encoding="UTF-8"?>\n<sentences><sentence id="1"><text>{ESCAPED}</text>
        <aspectTerms><aspectTerm term="crème brûlée" polarity="negative" from="4" to="16"/></aspectTerms>
        </sentence></sentences>""",
    "b.xml": f"""<Reviews><Review><sentences><sentence><text>{ESCAPED}</text><Opinions>
        <Opinion target="crème brûlée" polarity="negative" from="5" to="17"/>
        </Opinions></sentence></sentences></Review></Reviews>""",
    "a.raw": "The $T$ & tea was cold .\ncrème brûlée\n-1\n",
    "a.txt": f"{TEXT}####[([1, 2], [6], 'NEG')]\n",
    "a.csv": f"text,term,polarity\n{TEXT},crème brûlée,negative\n",
    "b.csv": f"id;Sentiment;Review;Aspect_Term\n7;Negative ;{TEXT}; Crème  Brûlée\n;;;\n",
}


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return settle_names(read_corpus(tmp_path / name, **options).sentences, Labels())

    return read


def labels(sentences):
    return [(a.span and s.text[slice(*a.span)], a.polarity) for s in sentences for a in s.aspects]


@pytest.mark.parametrize("name", SAME_LABEL)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gzip"])
def test_every_format_gives_the_same_label_however_it_is_saved(read, name, encoding):
    content = SAME_LABEL[name].replace("\n", "\r\n")
    saved = (f"{name}.gz", gzip.compress(content.encode())) if encoding == "gzip" else (name, content.encode(encoding))
    (sentence,) = read(*saved)
    assert (sentence.text, labels([sentence])) == (TEXT, [("crème brûlée", "negative")])


def test_a_file_labels_only_the_layers_that_it_has(read):
    layers = {name: read(name, SAME_LABEL[name])[0].layers.listed() for name in ("a.csv", "a.raw", "a.txt")}
    assert layers == {"a.csv": "terms, polarity", "a.raw": "polarity", "a.txt": "terms, polarity, opinions"}
    assert read("a.csv", SAME_LABEL["a.csv"], layers=Layer.named(["polarity,intent"]))[0].layers == Layer.POLARITY


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", f'{RECORD}\n\n{{"text": "x"}}', "line 3: `aspects` is missing"),
        ("a.jsonl", f"{RECORD}\n{RECORD.replace('16', '99')}", "line 2: (4, 99) is not a span"),
        ("a.jsonl", f"{RECORD}\n{RECORD}\n{{oops", "line 3 is not valid JSON"),
        ("a.xml", SAME_LABEL["a.xml"].replace('term="cr', 'term="x'), "line 3: 'xème brûlée' is not in"),
        ("a.xml", SAME_LABEL["a.xml"].replace("&amp;", "&"), "line 2: not valid XML"),
        ("a.raw", "a $T$\nb\n1\nc $T$\n1\nd $T$\ne\n0\n", "line 4: expected three lines"),
        ("a.txt", "a b####[([0], [1], 'POS')]\nc d####[([2], [1], 'POS')]", "line 2: [2] are not among its 2 tokens"),
        ("a.txt", "a b####[([0], [1], 'POS')]\nc d####[__import__('os')]", "line 2: expected a sentence"),
        ("a.csv", 'text,term,polarity\n"Good\ntea",tea,positive\nBad soup,sop,negative', "line 4: 'sop' is not in"),
        ("a.csv", "text,term,polarity\nGood tea,tea,positive\nBad soup,soup,", "line 3: the term 'soup' has no pol"),
        ("a.csv", "text,term,polarity\nGood tea,tea,positive\n,soup,negative", "line 3: it has labels but no text"),
        ("a.csv", "text,term,polarity\n" + "a b,c,positive\n" * 8, "Also line 6: 'c' is not in 'a b'. And 3 more"),
        ("a.csv", "text,intent\nGood tea,praise\nGood tea,warn", "line 3: the intent is 'warn', but"),
        (
            "a.csv",
            "text,term,polarity\na,a,positive\nb,b,neg\nc,c,postive",
            "line 4: the polarity 'postive' looks like",
        ),
        ("a.csv", "text,term,polarity\na,a,positive\nb,b,neg\nc,c,dunno", "line 4: 'dunno' is not a polarity"),
        ("a.csv", "text,term,polarity,category\na,a,positive,price\nb,,,price", "line 3: the category 'price' has no"),
        ("a.csv", "correct,text,term,polarity\nno,a,a,positive", "has lost the `original` column"),
        ("a.jsonl", RECORD.replace('"start"', '"term": "tea", "start"'), "the term is 'tea', but (4, 16) is"),
        ("a.csv", "review,stars\nGood tea,5", "needs the columns text, term and polarity"),
    ],
)
def test_a_bad_row_is_named_by_file_line_and_cause(read, name, content, message):
    with pytest.raises(tasci.InputError, match=f"{name}.*{re.escape(message)}"):
        read(name, content)


def test_a_bad_row_of_a_workbook_has_its_row_number(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate([["text", "term", "polarity"], ["Good tea", "tea", 1], ["Bad tea", "pot", -1]]):
            sheet.write_row(index + 2, 0, row)
    with pytest.raises(tasci.InputError, match="line 5: 'pot'"):
        read_corpus(tmp_path / "a.xlsx")


def test_a_sheets_reviews_are_cut_into_sentences_and_repeated_terms_are_told_apart(read):
    review = "Good tea. We left. Then bad tea"
    rows = f"{review},tea,1\nJust a visit,,\n{review},tea,-1\n"
    sentences = read("a.csv", f"text,term,polarity\n{rows}")
    assert [(s.text, s.previous, s.aspects) for s in sentences] == [
        ("Good tea.", None, (LabelledAspect((5, 8), "positive"),)),
        ("We left.", "Good tea.", ()),
        ("Then bad tea", "We left.", (LabelledAspect((9, 12), "negative"),)),
        ("Just a visit", None, ()),
    ]


@given(st.lists(st.sampled_from(["Tea", "tea", "😍", "pot", ".", "é", "!", "\n", "Dr."]), min_size=1), st.data())
def test_a_term_keeps_its_characters_wherever_sentences_end(words, data):
    text = " ".join(words)
    first = data.draw(st.integers(0, len(words) - 1))
    start = len(" ".join([*words[:first], ""]))
    term = " ".join(words[first : first + data.draw(st.integers(1, 3))])
    faults = Faults("a")
    sentences = annotated_sentences(text, [Annotation("line 1", term, "positive", start=start)], faults)
    faults.check()
    assert labels(sentences) == [(term, "positive")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "row,text,term,polarity\n1,{text},bar,1.0\n2,{text} ,bar,-1.0"),
        ("a.csv", "Sentence,Aspect Term,polarity,from,opinion\n{text},bar,pos,0,NULL\n{text},bar,neg,20,NULL"),
        ("a.csv", "review,sentence,term,polarity\n{text},Barman and so on,bar,1\n{text},Barman and so on,bar,-1"),
        ("a.csv", "text,english,term,polarity,Previous,correct\n{text},True,bar,1,a,x\n{text},True,bar,-1,b,x"),
        (
            "a.jsonl",
            '{{"text": "{text}", "aspects": [{{"term": "bar", "polarity": "positive"}},'
            ' {{"term": "bar", "start": null, "end": null, "polarity": "negative"}}]}}',
        ),
    ],
)
def test_untidy_labels_land_on_the_right_words(read, name, content):
    (sentence,) = read(name, content.format(text="barman good bar bad bar"))
    assert sentence.aspects == (LabelledAspect((12, 15), "positive"), LabelledAspect((20, 23), "negative"))


def test_a_rare_opposite_is_no_slip(read):
    rows = "".join(f"Text {n},{'dissatisfied' if n == 5 else 'satisfied'}\n" for n in range(9))
    assert read("a.csv", f"text,intent\n{rows}")[5].intent == "dissatisfied"


def test_a_sentence_of_a_dev_review_is_not_trained_on():
    training = [LabelledSentence(text) for text in ("good food", "Slow service.")]
    assert without(training, [LabelledSentence("Good food. Bad staff.")]) == training[1:]


def test_own_names_keep_their_usual_spelling(read):
    rows = [("Billing", "Good"), ("billing", "bad"), ("Billing", "Good"), ("Tier 1", "so-so")]
    content = "text,term,category,polarity\n" + "".join(f"a {n},a,{c},{p}\n" for n, (c, p) in enumerate(rows))
    found = [(aspect.category, aspect.polarity) for s in read("a.csv", content) for aspect in s.aspects]
    assert found == [("Billing", "Good"), ("Billing", "bad"), ("Billing", "Good"), ("Tier 1", "so-so")]


def test_rows_that_overlap_a_test_set_are_left_out(read):
    overlapping = json.dumps({"text": "a", "aspects": [], "overlaps": ["rest14"]})
    assert [s.text for s in read("a.jsonl", f"{overlapping}\n{RECORD}", held_out=["rest14"])] == [TEXT]


def test_a_dev_part_shares_no_review_and_no_wording_with_the_rest():
    texts = [(f"{review}", text) for review in range(20) for text in (f"a{review}", f"b{review}", "Thanks!")]
    rest, dev = hold_out([LabelledSentence(text, document=review) for review, text in texts], 9)
    assert (len(rest), len(dev)) == (54, 6)
    assert {s.document for s in dev}.isdisjoint(s.document for s in rest if s.text != "Thanks!")


@pytest.mark.parametrize(
    ("original", "converted"),
    [
        ("semeval14/Restaurants_Test_Gold.xml", "rest14/test"),
        ("semeval14/Laptops_Test_Gold.xml", "lap14/test"),
        ("twitter14/test.raw", "twitter14/test"),
    ],
)
def test_published_files_give_the_labels_of_their_converted_copies(data, original, converted):
    ours = read_corpus(data / "original" / original).sentences
    assert sorted(labels(ours)) == sorted(labels(read_corpus(data / f"aspects/{converted}.jsonl.gz").sentences))


def test_every_published_file_is_read_whole(data):
    for path in (data / "original").glob("*/*"):
        content = path.read_text(encoding="utf-8")
        expected = {
            ".xml": content.count("<text>") - content.count("OutOfScope"),
            ".raw": len(content.split("\n")) // 3,
        }
        count = len(settle_names(read_corpus(path).sentences, Labels()))
        assert count == expected.get(path.suffix, content.count("####")), path.name
