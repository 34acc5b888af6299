"""`describe_component` from source alone, on projects and repositories that are made here."""

import subprocess

import pytest

from rnmcp_cli.commands.dispatch import dispatch
from rnmcp_cli.commands.session import Session
from tests.support.clients import project_with_no_app

CARD = "export const Card = ({ title }: { title: string }) => <Text>{title}</Text>;\n"
SHAPES = {
    "type P = { a: string; b?: number };\nexport const X: React.FC<P> = (props) => <A />;": "b?: number",
    "interface P { a: string }\nconst X = forwardRef<View, P>((p, ref) => <A />);\n": "interface P",
    "function Base({ a }: { a: 1 }) { return <A />; }\nexport const X = memo(Base);": "{ a: 1 }",
    "export class X extends React.Component<{ a: 2 }, S> { render() { return null; } }": "{ a: 2 }",
    "import { Shared as P } from '@/types';\nconst X = (p: P) => <A />;\nexport default X;": "a: Size",
    "export default memo(({ a, b = 1 }) => <A />);": "names only",
    "function X() { return <A />; }\nX.propTypes = { a: PropTypes.string.isRequired, b: PropTypes.func };": (
        "(PropTypes)"
    ),
    "class X extends Component { static propTypes = { a: PropTypes.any.isRequired }; }": "(PropTypes)",
}


@pytest.fixture(scope="module")
def settings(portal, tmp_path_factory):
    with project_with_no_app(portal, tmp_path_factory.mktemp("hub")) as project:
        yield project.settings


@pytest.fixture
def describe(portal, settings, tmp_path):
    async def run(arguments):
        async with Session(tmp_path, settings) as session:
            return await dispatch(session, "describe_component", arguments)

    def describe(name=None, files=(), **arguments):
        for path, text in dict(files).items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(text.encode())
        reply = portal.call(run, {"name": name, **arguments})
        assert "failed inside rnmcp" not in reply.text, reply.text
        return reply

    return describe


@pytest.mark.parametrize(("source", "part"), SHAPES.items())
def test_each_way_of_declaring_props_is_read(describe, source, part):
    types = "export enum Size { S }\nexport type Shared = { a: Size };"
    text = describe("X", {"src/X.tsx": source, "src/types.ts": types}).text
    assert part in text.partition("## Source")[0] and "<X a={a} />" in text, text
    assert "no app is connected" in text


@pytest.mark.parametrize(
    ("written", "usage"),
    [
        ("React.PropsWithChildren<P>", "<X a={a} c={c} />"),
        ("Omit<Readonly<P>, 'a'> & Partial<{ d: 1 }>", "<X c={c} />"),
        ("Pick<P, 'a' | 'b'>", "<X a={a} />"),
        ("P | { a: 1; e: 1 }", "<X a={a} />"),
        ("Child", "<X a={a} c={c} f={f} />"),
        ("Routes['Home']", "<X />"),
        ("ScreenProps<Routes, 'Home'>", "<X />"),
    ],
)
def test_only_what_a_type_requires_is_in_the_usage(describe, written, usage):
    types = (
        "type P = { a: 1; b?: 1; c: 1 };\ninterface Child extends P { f: Child }\ntype Routes = { Home: {} };"
    )
    assert usage in describe("X", {"X.tsx": f"{types}\nconst X = (props: {written}) => <A />;"}).text


def test_a_nameless_export_is_not_the_type_that_has_its_files_name(describe):
    source = "type Post = { id: 1 };\nexport default ({ post }: { post: Post }) => <A />;"
    assert "<Post post={post} />" in describe("Post", {"Post.tsx": source}).text


@pytest.mark.parametrize(
    "code",
    ["const apiKey: string = 'k3y-4567';", "const secret = `k3y-4567`;", "<A password={'k3y-4567'} />;"],
)
def test_a_named_secret_is_masked_however_it_is_written(describe, code):
    text = describe("X", {"X.tsx": f"function X() {{ {code} return <A kind={{'plain'}} />; }}"}).text
    assert "k3y" not in text and "'plain'" in text


def test_a_bom_and_crlf_change_nothing(describe):
    source = "// A card.\nexport function Card() {\n  return <A />;\n}\n"
    clean = describe("Card", {"Card.jsx": source}).text
    assert describe("card", {"Card.jsx": "\ufeff" + source.replace("\n", "\r\n")}).text == clean
    assert "Card.jsx:2" in clean


def test_the_list_holds_only_the_apps_components(describe):
    others = (
        "export const Theme = createContext(null);\nexport const LIMIT = 3;\nexport const row = () => <A />;"
    )
    files = {"src/Card.tsx": CARD + others, "src/인사.js": "export const 인사 = () => <A />;"}
    files |= dict.fromkeys(["node_modules/x/Card.tsx", "src/Card.test.tsx", ".hidden/Card.tsx"], CARD)
    assert describe(files=files).text == "2 components\nsrc/Card.tsx: Card\nsrc/인사.js: 인사"


def test_a_shared_name_is_refused_with_the_choices(describe):
    reply = describe("Card", {"a/Card.tsx": CARD, "b/Card.ios.tsx": CARD, "b/Card.android.tsx": CARD})
    assert reply.exit_code == 1 and "a/Card.tsx:Card" in reply.text
    assert "a/Card.tsx:1" in describe("a/Card.tsx:Card").text
    assert "Did you mean Card?" in describe("Crad").text


def test_no_name_or_link_reads_outside_the_project(describe, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "Card.tsx").write_text(CARD + "export type P = { hidden: true };")
    (tmp_path / "Card.tsx").symlink_to(outside / "Card.tsx")
    (tmp_path / "linked").symlink_to(outside)
    for name in ("Card", f"../{outside.name}/Card.tsx", f"{outside}/Card.tsx:Card", "linked/Card.tsx"):
        assert describe(name).exit_code == 1
    source = f"import {{ P }} from '../{outside.name}/Card';\nexport const Own = (p: P) => <A />;"
    assert "hidden" not in describe("Own", {"Own.tsx": source}).text


def test_source_keeps_its_fence_and_its_code_but_not_its_secrets(describe):
    source = "export const X = ({ token }) => <A token={token} apiKey='sk-12345678'>\n```\n</A>;"
    text = describe("X", {"X.js": source}).text
    assert "````tsx" in text and "token={token}" in text and "sk-12345678" not in text


def test_history_follows_the_main_line_with_each_merge_as_one_entry(describe, tmp_path):
    def git(*words, author="Author A"):
        identity = ["-c", f"user.name={author}", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *identity, *words], cwd=tmp_path, check=True, capture_output=True)

    def commit(subject, file, text, author="Author A"):
        with (tmp_path / file).open("a") as opened:
            opened.write(text)
        git("add", ".")
        git("commit", "-m", subject, author=author)

    git("init", "-b", "main")
    commit("Add it", "Old.tsx", CARD)
    git("mv", "Old.tsx", "카드.tsx")
    git("commit", "-m", "Rename it")
    git("switch", "-c", "topic")
    commit("First change", "카드.tsx", "// one\n", "Author B")
    commit("Elsewhere", "notes.txt", "x", "Author B")
    commit("Second change", "카드.tsx", "// two\n", "Author B")
    git("switch", "main")
    git("merge", "--no-ff", "-m", "Merge topic", "topic", author="Author C")

    history = describe("Card", history=True).data()["history"]
    assert [each["subject"] for each in history["entries"]] == ["Merge topic", "Rename it", "Add it"]
    merge = history["entries"][0]
    assert [each["subject"] for each in merge["merged"]] == ["Second change", "First change"]
    assert (merge["added"], merge["merged_others"]) == (2, 1)
    assert [(each["name"], each["lines"]) for each in history["people"]] == [("Author B", 2), ("Author A", 1)]
    assert (
        "has not been committed" in describe("New", {"New.js": "const New = () => <A />;"}, history=True).text
    )
