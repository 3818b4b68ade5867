import pytest

from tasci import InputError
from tasci.tables.reading import open_table
from tasci.tables.table import Table
from tasci.tables.text_columns import choose_text_columns

PROSE = ["The app crashes a lot.", "Good", "my driver was late again", "Nice and cheap!"]
COURTESY = [f"Hello {name}, we are sorry to hear that. Please contact us so that we can help." for name in "ABCD"]
PLAIN_REPLIES = [f"Our team has looked into case {n} and a fix will be in the next release of the app." for n in "ABCD"]
OPTIONS = ["A friend told me", "I saw an advert", "A friend told me", "A friend told me;I saw an advert"]
PEOPLE = ["Ann Marie Lee", "Bo van Dam", "Cy Poe", "Di Ray"]


def choose(columns, names=()):
    table = Table.scan(columns, lambda: zip(*columns.values(), strict=True))
    choice = choose_text_columns(table, names)
    return [[table.columns[index].name for index in part] for part in (choice.taken, choice.also_plausible)]


@pytest.mark.parametrize(
    ("columns", "taken", "others"),
    [
        ({"replyContent": PLAIN_REPLIES, "content": PROSE}, ["content"], []),
        ({"Response from the owner": PLAIN_REPLIES, "Words": PROSE}, ["Words"], []),
        ({"Response": PLAIN_REPLIES, "Review": PROSE}, ["Review"], []),
        ({"b": COURTESY, "a": PROSE}, ["a"], []),
        ({"Name": PEOPLE, "Response": PROSE}, ["Response"], []),
        ({"feedback": ["1", "0", "1", "1"], "verified_reviews": PROSE}, ["verified_reviews"], []),
        ({"Feedback": ["Yes", "No", "Yes", "No"], "Why?": PROSE}, ["Why?"], []),
        ({"How did you hear of us?": OPTIONS, "Why?": PROSE}, ["Why?"], []),
        ({"Reasons: It costs too much": ["It costs too much", "", "", ""], "Why?": PROSE}, ["Why?"], []),
        ({"review_title": PROSE, "product_title": PLAIN_REPLIES, "review": PROSE}, ["review"], ["review_title"]),
        ({"review_date": ["Reviewed in Spain on 1 May"] * 4, "review": ["Good"] * 4}, ["review"], []),
        ({"text": PROSE, "response_text": PLAIN_REPLIES, "Agent comment": PLAIN_REPLIES}, ["text"], []),
        ({"Feedback": ["Complaint", "Praise"] * 2, "Tell us more": PROSE}, ["Tell us more"], []),
        ({"Score": list("1234"), "Reason for score": PROSE}, ["Reason for score"], []),
        ({"What is your name?": PEOPLE, "Explain your rating": PROSE}, ["Explain your rating"], []),
        ({"id": list("123456"), "More?": ["No", "No", "None", "no", "N/A", "Too many ads"]}, ["More?"], []),
        ({"Title": PROSE, "Review": [""] * 4}, ["Review"], ["Title"]),
        ({"description": PLAIN_REPLIES, "review": PROSE}, ["review"], ["description"]),
        ({"Reason": OPTIONS, "Tell us more": PROSE}, ["Tell us more"], []),
        ({"Contact details": PROSE, "Who should we call?": PEOPLE, "Why?": PROSE}, ["Why?"], []),
        ({"Why?": PROSE, "Other comments": PROSE}, ["Why?", "Other comments"], []),
        ({"pros": PROSE, "cons": PROSE, "who": PEOPLE}, ["pros", "cons"], []),
        ({"id": ["1", "2"], "review": ["", ""]}, ["review"], []),
        ({"id": ["1", "2"], "avis": ["good app", "too slow"]}, ["avis"], []),
    ],
)
def test_the_customers_own_words_are_found(columns, taken, others):
    assert choose(columns) == [taken, others]


@pytest.mark.parametrize("columns", [{"id": list("1234"), "reply": PLAIN_REPLIES}, {"id": list("1234"), "Q": OPTIONS}])
def test_replies_and_tick_boxes_are_not_taken_even_as_a_last_resort(columns):
    with pytest.raises(InputError, match="--text-column: 'id'"):
        choose(columns)


def test_columns_can_be_named_loosely():
    columns = {"Reviewer": PEOPLE, "What did you like?": PROSE, "What did you dislike?": PROSE}
    assert choose(columns, ["dislike", "REVIEWER", "2", "3"])[0] == [
        "What did you dislike?",
        "Reviewer",
        "What did you like?",
    ]
    with pytest.raises(InputError, match="several columns"):
        choose(columns, ["what did"])
    with pytest.raises(InputError, match=r"no column 'review'.*'Reviewer'"):
        choose(columns, ["review"])


@pytest.mark.parametrize(
    ("name", "rows", "taken"),
    [
        ("amazon-alexa.tsv", 1999, [3]),
        ("amazon-perfume.xlsx", 1999, [5]),
        ("google-play-uber.csv", 1999, [2]),
        ("trustpilot-vodafone.csv", 1999, [1]),
        ("zomato-restaurants.csv", 1999, [2]),
        ("surveymonkey-cncf.csv", 97, [74, 76, 78, 81, 83, 85, 87, 89, 92, 94, 96, 98, 99, 100, 101, 102]),
    ],
)
def test_real_exports(data, name, rows, taken):
    with open_table(data / "exports" / name) as table:
        assert (table.row_count, choose_text_columns(table).taken) == (rows, taken)
