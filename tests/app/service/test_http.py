"""The HTTP API, in a real server."""

import base64
import gzip
import json
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

import httpx
import pytest
from jsonschema import Draft202012Validator
from support.books import ROOT
from support.command import invoke
from support.command import sorites as run
from support.server import HEAVY, HEAVY_QUESTION, running

from sorites.app.service.isolation import MOST_HEAVY_JOBS

BOOK = "Every member who has paid can vote.\nInes is a member."


@pytest.fixture(scope="module")
def client():
    with (
        running("--timeout", 8, "--max-upload", 2_000_000) as url,
        httpx.Client(base_url=url, timeout=120, trust_env=False) as client,
    ):
        yield client


def prove(client, rulebook=BOOK, question="Can Ines vote?", **more):
    return client.post("/api/prove", json={"rulebook": rulebook, "question": question, **more})


def assert_as_described(client, response):
    """It has each field that OpenAPI asks for, and no other."""
    spec = client.get("/openapi.json").json()
    for schema in spec["components"]["schemas"].values():
        schema["additionalProperties"] = False
    described = spec["paths"][response.url.path]["post"]["responses"][str(response.status_code)]
    Draft202012Validator(spec | described["content"]["application/json"]["schema"]).validate(response.json())


@pytest.mark.parametrize(
    ("name", "question", "fields", "flags"),
    [
        ("lab-access.txt", "May Dana Whitlock work alone in the Laser Lab?", {}, []),
        ("lab-access.txt", "Is Felix Aune certified?", {"world": "open"}, ["--world", "open"]),
        ("lab-access.txt", "Is Felix Aune certified?", {"why_not": True, "missing": True}, ["--why-not", "--missing"]),
        ("friends.txt", "Is Ana nice?", {"assume": ["Ana is big."]}, ["--assume", "Ana is big."]),
        ("friends.txt", "Is Bob nice?", {"prover": "neural"}, ["--prover", "neural"]),
        ("access.md", "Who may approve handbook.pdf?", {}, []),
    ],
)
def test_it_returns_what_the_command_prints(client, name, question, fields, flags):
    path = ROOT / "examples" / name
    response = prove(client, path.read_text(encoding="utf-8"), question, **fields)
    assert response.json() == json.loads(invoke("prove", path, question, "--json", *flags).stdout)
    assert_as_described(client, response)


def test_a_figure_and_what_it_lacks_are_as_described(client):
    book = "A pupil's fee is their age times $2. Ann and Bob are pupils. Ann was born on 3 May 2020."
    known = prove(client, book, "What is Ann's age?", today="2030-05-02")
    assert known.json()["value"] == {"amount": "9", "unit": "years", "text": "9 years"}
    lacking = prove(client, book, "What is Bob's fee?", why_not=True, missing=True)
    assert (lacking.json()["value"], lacking.json()["missing_figures"]) == (None, ["Bob's age"])
    assert_as_described(client, known)
    assert_as_described(client, lacking)
    assert "a full date" in prove(client, today="soon").json()["detail"]


def test_a_models_unchecked_proof_is_as_described(client):
    response = prove(client, "Bob is big. Big people are usually nice.", "Bob is nice.", prover="neural")
    assert (response.json()["status"], response.json()["checked"]) == ("unchecked", False)
    assert_as_described(client, response)


def test_each_unreadable_sentence_has_its_position_and_reason(client):
    response = prove(client, "Ines is a member. Most members can vote.\n\nFew members are tall.")
    refusals = response.json()["refusals"]
    assert (response.status_code, [(one["line"], one["column"]) for one in refusals]) == (422, [(1, 19), (3, 1)])
    assert "'Most'" in refusals[0]["reason"]
    assert_as_described(client, response)
    assert prove(client, question="Why?").json()["refusals"][0]["line"] == 0


def test_check_reads_the_rest_beside_a_refusal(client):
    response = client.post("/api/check", json={"rulebook": "Most cats purr. Cats are animals."})
    assert [(one["column"], one["refused"], one["rules"]) for one in response.json()["sentences"]] == [
        (1, True, []),
        (17, False, ["If X is a cat, then X is an animal."]),
    ]
    assert_as_described(client, response)
    response = client.post("/api/check", json={"rulebook": "Tom is grey. Tom is not grey."})
    assert (response.json()["ok"], response.json()["findings"][0]["kind"]) == (False, "contradiction")
    assert_as_described(client, response)


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ("{", "not valid JSON"),
        (b'{"rulebook": "\xa3"}', "UTF-8"),
        ("[]", "the body"),
        ('{"rulebook": "A is b."}', "question: Field required"),
        ('{"rulebook": 3, "question": NaN}', "rulebook"),
        ('{"rulebook": "", "question": "Is A b?"}', "no sentences"),
        ('{"rulebook": "Al is big.", "question": "Is Al big?", "wrold": "open"}', "wrold"),
        ('{"rulebook": "Al is big.", "question": "Is Al big?", "prover": "examples"}', "'exact' or 'neural'"),
        ('{"rulebook": "Al is big.", "question": "Is Al big?", "facts": ["examples/applicants.csv"]}', "facts"),
        ('{"rulebook": "Al is \\ud800 \\u0000.", "question": "Is Al big?"}', "line 1"),
        ('{"rulebook": "Al is big.", "question": "Who is big?", "prover": "neural"}', "yes/no"),
    ],
)
def test_a_bad_request_is_told_why(client, body, detail):
    response = client.post("/api/prove", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422 and detail in response.json()["detail"]


def test_a_rulebook_is_text_and_never_a_path(client):
    assert prove(client, str(ROOT / "examples/friends.txt"), "Is Bob nice?").status_code == 422
    assert client.get("/page/..%2Fhttp.py").status_code == 404


def test_it_answers_only_to_this_machines_names(client):
    assert client.get("/", headers={"Host": "localhost"}).status_code == 200
    assert client.get("/", headers={"Host": "example.org"}).status_code == 400


def test_a_body_with_no_stated_length_is_limited_too(client):
    chunks = (b" " * 100_000 for _ in range(11))
    assert client.post("/api/prove", content=chunks, headers={"Content-Type": "application/json"}).status_code == 413


def test_a_port_that_is_taken_is_a_clear_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.returncode == 2 and "choose another --port" in result.stderr


@pytest.mark.slow
def test_a_request_is_stopped_when_its_client_leaves_and_when_the_server_does():
    with ThreadPoolExecutor() as pool, running("--timeout", 600) as url:
        with httpx.Client(base_url=url, timeout=0.5, trust_env=False) as impatient:
            for _ in range(MOST_HEAVY_JOBS):
                with pytest.raises(httpx.TimeoutException):
                    prove(impatient, HEAVY, HEAVY_QUESTION)
        # Were those still running, this one would be turned away as one too many.
        last = pool.submit(
            httpx.post, f"{url}/api/prove", json={"rulebook": HEAVY, "question": HEAVY_QUESTION}, timeout=99
        )
        assert not wait([last], 10).done
    assert "stopping" in last.result().json()["detail"]


@pytest.mark.slow
def test_fifty_clients_of_which_one_is_a_burden(client):
    done = Event()

    def burden():
        try:
            with ThreadPoolExecutor(6) as pool:
                heavy = [pool.submit(prove, client, HEAVY, HEAVY_QUESTION) for _ in range(6)]
                assert {prove(client, "Bob is big. " * 400_000).status_code for _ in range(3)} == {413}
                return {(one.result().status_code, one.result().json()["error"]) for one in heavy}
        finally:
            done.set()

    def ordinary(number):
        answered, paid = 0, number % 2 == 0
        with httpx.Client(base_url=client.base_url, timeout=120, verify=False, trust_env=False) as own:
            while not done.wait(0.2):
                rulebook = BOOK.replace("Ines", f"Ines{number}") + f" Ines{number} has paid." * paid
                response = prove(own, rulebook, question := f"Can Ines{number} vote?")
                assert response.status_code == 200
                assert (response.json()["question"], response.json()["answer"]) == (question, str(paid).lower())
                answered += not done.is_set()
        return answered

    with ThreadPoolExecutor(50) as pool:
        burdening = pool.submit(burden)
        assert min(pool.map(ordinary, range(49))) >= 1
    assert (422, "too_heavy") in burdening.result() <= {(422, "too_heavy"), (429, "busy")}


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"rulebook": BOOK, "question": "Can Ines vote?"}, "checked"),
        (
            {"rulebook": "You can usually vote if you paid on time.", "question": "Can I vote?", "reader": "document"},
            "document",
        ),
    ],
)
def test_an_interview_is_one_step_at_a_time_and_keeps_no_state(client, fields, status):
    first = client.post("/api/interview", json=fields)
    assert_as_described(client, first)
    asked = first.json()["next"]["question"]
    for reply, answer in (True, "true"), ("no", "false"), (None, "unknown"):
        last = client.post("/api/interview", json=fields | {"replies": [{"question": asked, "reply": reply}]})
        assert_as_described(client, last)
        assert (last.json()["verdict"]["answer"], last.json()["verdict"]["status"]) == (answer, status)
    unfit = client.post("/api/interview", json=fields | {"replies": [{"question": asked, "reply": 7}]})
    assert unfit.status_code == 422 and "it takes yes, no" in unfit.json()["detail"]


MEMBERS = {"name": "members.csv", "text": "Member,Has paid\nAl,yes\nBo,no"}


def decide(client, **fields):
    return client.post("/api/decide", json={"rulebook": "Every member who has paid can vote.", **fields})


def test_decide_returns_what_the_command_prints(client):
    book, table = ROOT / "examples/benefits.md", ROOT / "examples/applicants.csv"
    packed = base64.b64encode(gzip.compress(table.read_bytes())).decode()
    files = [{"name": "applicants.csv.gz", "base64": packed}]
    response = decide(client, rulebook=book.read_text(encoding="utf-8"), files=files, claims=["is in need"])
    printed = invoke("decide", book, "is in need", "--facts", table, "--json").stdout
    assert response.json()["decisions"] == list(map(json.loads, printed.splitlines()))
    assert response.json()["counts"] == {"true": 4, "false": 1, "unknown": 1}
    assert_as_described(client, response)


def test_decide_takes_rows_and_writes_files(client):
    rows = [{"member": "Al", "settled": True}]
    (decision,) = decide(client, rows=rows, columns={"settled": "has paid"}, reasons=False).json()["decisions"]
    assert (decision["answer"], decision["reason"]) == ("true", "")
    written = decide(client, files=[MEMBERS], format="csv", wide=True, assume=["Bo has paid."])
    assert written.content.decode("utf-8-sig").splitlines()[2] == 'Bo,"members.csv, row 3",true,'
    assert written.headers["content-disposition"] == 'attachment; filename="decisions.csv"'


@pytest.mark.parametrize(
    ("fields", "detail"),
    [
        ({}, "no table"),
        ({"files": [MEMBERS], "rows": [{"a": 1}]}, "not both"),
        ({"files": [MEMBERS, MEMBERS]}, "two files are called members.csv"),
        ({"files": [MEMBERS] * 21}, "at most 20"),
        ({"files": [{"name": "a.csv", "base64": "%%é"}]}, "base64 is damaged"),
        ({"files": [{"name": "a.csv.gz", "base64": "H4sIAAA="}]}, "a.csv.gz"),
        ({"files": [{"name": "a.csv", "text": "\ud800,\u0000"}]}, "NUL"),
        ({"files": [{"name": "\u0000", "text": "Member,Has paid\nAl,maybe so"}]}, "maybe so"),
        ({"files": [MEMBERS], "wide": True}, "CSV or XLSX"),
        ({"files": [MEMBERS], "world": "classical"}, "'closed' or 'open'"),
        ({"files": [MEMBERS], "rulebook": "Al is big. " * 100_000}, "larger than the 1,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_is_told_why(client, fields, detail):
    body = json.dumps({"rulebook": "Every member who has paid can vote.", **fields})
    response = client.post("/api/decide", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422 and detail in response.json()["detail"]


def test_a_files_name_is_a_label_and_never_a_path(client, tmp_path):
    (path := tmp_path / "members.csv").write_text(MEMBERS["text"])
    assert "either its text or its base64" in decide(client, files=[{"name": str(path)}]).json()["detail"]
    for name in (str(path), str(tmp_path), "-"):
        response = decide(client, files=[{"name": name, "text": "Member,Has paid\nCy,yes\nDi,no"}])
        assert [one["name"] for one in response.json()["decisions"]] == ["Cy", "Di"]
    looking_up = f"A member's fee is given by the table in {path}, by their tier."
    assert decide(client, rulebook=looking_up, rows=[{"member": "Al"}]).status_code == 422


def test_uploads_have_a_limit_of_their_own(client):
    padded = [{"name": "members.csv", "text": MEMBERS["text"] + " " * 100_000 * size} for size in (1, 21)]
    many = [padded[0] | {"name": f"{number}.csv"} for number in range(12)]
    assert [decide(client, files=files).status_code for files in (many, padded[1:])] == [200, 413]


def test_the_classical_world_and_formulas(client):
    response = prove(client, "Every cat is grey. Rex is not grey.", "Is Rex a cat?", world="classical")
    assert response.json()["answer"] == "false"
    assert_as_described(client, response)
    assert prove(client, "all x (P(x) -> Q(x))\nP(a)", "Q(a) | R(a)", reader="formulas").json()["answer"] == "true"
    response = client.post(
        "/api/check", json={"rulebook": "No cat barks.\nRex is a cat.\nRex barks.", "world": "classical"}
    )
    assert response.json()["findings"][0]["sources"] == ["line 1", "line 2", "line 3"]
    assert_as_described(client, response)


def test_a_rows_proof_needs_a_table(client):
    body = {"rulebook": "You can vote if you are 18.", "reader": "document", "source": "row 2", "question": "votes"}
    reply = client.post("/page/row", json=body)
    assert 400 <= reply.status_code < 500 and "needs the table" in reply.text
