import random
import re

import pytest


@pytest.fixture(scope="module")
def page(app):
    app.show("Selectors")
    return app


def found(app, selector, **options):
    elements = app.data("query_selector", selector=selector, **options)["elements"]
    return [f"{each['type']}#{each['test_id']}" if each["test_id"] else each["type"] for each in elements]


MATCHES = {
    "#page > Text": ["Text#direct", "Text#nfd"],
    "Card > Text": ["Text#carded"],
    "Card Text": ["Text#carded", "Text#amount"],
    "#page > #amount": [],
    "Field": ["Field#email"],
    "#email": ["TextInput#email"],
    "TextInput#email": ["TextInput#email"],
    "Field#email > View > TextInput": ["TextInput#email"],
    "#list": ["FlatList#list"],
    "#row": ["Pressable#row"] * 3,
    "Row": ["Row#row"] * 3,
    "Legacy": ["Legacy"],
    "#page > Animated.View[testID]": ["Animated.View#animated"],
    ':display-name("Row"):last-of-type': ["Row#row"],
    "Row:nth-of-type(4)": [],
    "Row:first-of-type #tick": ["Text#tick"],
    "Row:nth-of-type(2) #tick": [],
    "Row[name=Eggs]": ["Row#row"],
    "Row[done]": ["Row#row"],
    "Row[done=false]": ["Row#row"] * 2,
    "[placeholder^='you']": ["TextInput#email"],
    "[placeholder$='.com'][placeholder*='@']": ["TextInput#email"],
    "[title='저장']": ["Button"],
    '#"a:b/c"': ["Switch#a:b/c"],
    "#direct, Legacy, #direct": ["Text#direct", "Legacy"],
    ':text("저장")': ["Button"],
    'Text:text("저장")': ["Text"],
    ':text("12 000")': ["Text#amount"],
    ':text("Total: 12 000 won")': ["Text#carded"],
    ':text("Good morning")': ["View#pair"],
    ':text("한글")': ["Text#nfd"],
    'Row:text("Eggs")': ["Row#row"],
    ':has-press:text("Tea")': ["Pressable#row"],
    'Row:not(:text("Eggs"))': ["Row#row"] * 2,
    "Row:not([done], [name=Tea])": ["Row#row"],
    "Row:has(#tick)": ["Row#row"],
    "View:has(> #direct)": ["View#page"],
    "Row:not(:has(#tick))": ["Row#row"] * 2,
    ":role(button)": ["Button", "Button"],
    ":role(button):enabled": ["Button"],
    "Button:disabled": ["Button"],
    ":role(checkbox):checked": ["Pressable#row"],
    ":checked": ["Pressable#row", "Switch#a:b/c"],
    ":has-scroll": ["FlatList#list"],
    "#unseen": [],
    ':text("Not displayed")': [],
    '#page:text("Not displayed")': [],
}


def test_the_whole_language(page):
    assert {selector: found(page, selector) for selector in MATCHES} == MATCHES


def test_hidden_elements_are_listed_only_on_request(page):
    assert "hidden screen" in page.ok("query_selector #unseen")
    assert re.fullmatch(
        r'1 match\ne\d+ Text#unseen "Not displayed" hidden', page.ok("query_selector #unseen --hidden")
    )


def test_a_match_has_its_text_and_its_real_bounds(page):
    first, second = page.data("query_selector", selector="#pair Text")["elements"]
    assert (first["text"], second["text"]) == ("Good", "morning")
    assert first["bounds"][1] == second["bounds"][1] > 0
    assert abs(second["bounds"][0] - first["bounds"][2]) <= 1


def test_every_way_to_an_element_gives_one_ref(page):
    ways = ["Button[title='저장']", "[title='저장']", ':text("저장")', ":role(button):enabled"]
    [ref] = {page.data("query_selector", selector=way)["elements"][0]["ref"] for way in ways}
    assert f'button [ref={ref}] "저장"' in page.ok("describe_ui")


def test_a_malformed_selector_is_an_error_even_where_absence_is_expected(page):
    assert "column 6" in page.fails("query_selector", selector="Text[[")
    assert "never closed" in page.fails("expect --absent", target=':text("gone)')


def test_no_match_names_the_nearest(page):
    assert "Nearest: #email" in page.ok("query_selector #emial")
    assert "Nearest: #email" in page.ok("query_selector email")
    assert "Nearest: :role(button)" in page.ok("query_selector button")
    for words in ("Step 2!", "text=Step 2!"):
        assert ':text("Step 2!")' in page.fails("tap", target=words)
    assert "Nearest: Legacy" in page.ok("query_selector legacy")
    assert ':text("저장")' in page.ok("query_selector 저장")


def random_tree(rng, numbers, depth):
    is_text = depth == 0 or rng.random() < 0.25
    node = {"n": next(numbers), "type": "Text" if is_text else rng.choice(["View", "Alpha"]), "children": []}
    if is_text:
        node["text"] = rng.choice(["red", "green", "blue"])
    else:
        node["children"] = [random_tree(rng, numbers, depth - 1) for _ in range(rng.randint(2, 3))]
    return node


def random_step(rng, depth):
    """The text of a compound, and a plain slow test of a node against it."""
    name = rng.choice(["View", "Alpha", "Text"])
    # Alpha's own View has no `n`, and is no node of the tree.
    text, tests = f"{name}[n]", [lambda node: node["type"] == name]
    if rng.random() < 0.3:
        word = rng.choice(["red", "green", "blue"])
        text += f':text("{word}")'
        tests.append(lambda node: any(each.get("text") == word for each in [node, *descendants(node)]))
    if rng.random() < 0.2:
        digit = str(rng.randrange(10))
        text += f":not([n$='{digit}'])"
        tests.append(lambda node: not str(node["n"]).endswith(digit))
    if depth and rng.random() < 0.3:
        inner_text, inner = random_step(rng, depth - 1)
        is_child = rng.random() < 0.5
        text += f":has({'> ' * is_child}{inner_text})"
        tests.append(lambda node: any(map(inner, node["children"] if is_child else descendants(node))))
    return text, lambda node: all(test(node) for test in tests)


def descendants(node):
    return [each for child in node["children"] for each in (child, *descendants(child))]


@pytest.mark.parametrize("seed", range(3))
def test_the_matcher_agrees_with_a_plain_slow_one(app, seed):
    rng, numbers = random.Random(seed), iter(range(1, 10_000))
    root = {"n": 0, "type": "View", "children": [random_tree(rng, numbers, 3) for _ in range(3)]}
    nodes = [root, *descendants(root)]
    for node in nodes:
        node["id"] = f"n{node['n']}"
    app.show("Selectors.Tree", root=root)
    for _ in range(60):
        selector, test = random_step(rng, 2)
        expected = [node for node in nodes if test(node)]
        for _ in range(rng.randrange(3)):
            (text, test), is_child = random_step(rng, 1), rng.random() < 0.5
            selector += f" {'> ' * is_child}{text}"
            below = {
                each["n"]
                for node in expected
                for each in (node["children"] if is_child else descendants(node))
            }
            expected = [node for node in nodes if node["n"] in below and test(node)]
        actual = app.data("query_selector --limit 1000", selector=selector)["elements"]
        assert [each["test_id"] for each in actual] == [node["id"] for node in expected], selector
