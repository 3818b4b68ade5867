"""A real server on loopback."""

import http.client
import json
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

JSON = {"Content-Type": "application/json"}
REVIEW = "The soup was cold, but our waiter was lovely about it. "
# Minutes of work each, so that no test depends on how fast the machine is.
ENDLESS = [[REVIEW * 60] * 1_000, [REVIEW * 30_000] * 2, ["good food and " * 140_000] * 2]


def post(client, path, body, **headers):
    return client.post(path, content=json.dumps(body), headers=JSON | headers)


def begin(client, texts):
    """A request that is sent, and whose reply is not yet read."""
    connection = http.client.HTTPConnection(client.base_url.host, client.base_url.port, timeout=60)
    connection.request("POST", "/analyze", json.dumps({"texts": texts}), JSON)
    return closing(connection)


def raw(client, start):
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=30)
    connection.sendall(start.encode())
    return connection


def headed(length):
    return f"POST /analyze HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n"


def metric(client, name):
    found = re.search(rf"^{re.escape(name)} (\S+)", client.get("/metrics").text, re.MULTILINE)
    return float(found[1]) if found else 0


def until(condition):
    for _ in range(300):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("it never happened")


def test_the_results_are_the_librarys_in_bulk_and_from_many_clients(service, texts, analyses):
    expected, counted = [analysis.to_dict() for analysis in analyses], metric(service, "tasci_texts_total")
    assert post(service, "/analyze", {"texts": texts}).json() == {"results": expected}
    with ThreadPoolExecutor(16) as clients:
        replies = clients.map(lambda text: post(service, "/analyze", {"texts": [text]}).json(), texts[:100])
        assert [reply["results"][0] for reply in replies] == expected[:100]
    assert metric(service, "tasci_texts_total") == counted + len(texts) + 100


@pytest.mark.parametrize("texts", [[], ["", "Great \ud83d screen", "Bad\0 battery"], ["a" * 2**20, REVIEW * 90, "Hi"]])
def test_odd_texts(service, analyzer, texts):
    results = post(service, "/analyze", {"texts": texts}).json()["results"]
    assert results == [analyzer.analyze(text).to_dict() for text in texts]


def test_classify(service, analyzer):
    text, terms = "😍 Good food at a silly price.", [[7, 11], "price", "wifi", "\ud83d"]
    expected = [aspect.to_dict() for aspect in analyzer.classify(text, terms)]
    assert post(service, "/classify", {"text": text, "terms": terms}).json() == {"aspects": expected}


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("/analyze", {"text": "secret"}, "body.texts: Field required"),
        ("/analyze", {"texts": ["secret", None]}, "body.texts.1: Input should be a valid string"),
        ("/analyze", {"texts": ["secret"] * 1_001}, "at most 1000 items"),
        ("/analyze", {"texts": ["secret" * 400_000]}, "the limit is 2,000,000"),
        ("/analyze", {"texts": [], "\ud83d": 1}, "body"),
        ("/classify", {"text": "secret", "terms": [[3, 99]]}, "(3, 99) is not a span"),
    ],
)
def test_a_bad_request_is_told_why_and_not_sent_back(service, path, body, message):
    reply = post(service, path, body)
    assert (reply.status_code, message in reply.json()["detail"], "secret" in reply.text) == (422, True, False)


def test_a_body_that_is_not_declared_as_json(service):
    assert "Content-Type" in service.post("/analyze", data={"texts": "x"}).json()["detail"]


def test_a_large_body_is_refused_before_it_is_sent_or_as_it_streams(service):
    with raw(service, headed(10**10)) as connection:
        assert b" 413 " in connection.recv(100)
    closing_client = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="413"):
        closing_client.open(str(service.base_url.join("/analyze")), b" " * 20_000_000)
    assert service.post("/analyze", content=(b" " * 2**20 for _ in range(20)), headers=JSON).status_code == 413


@pytest.mark.parametrize("texts", ENDLESS, ids=["many texts", "long texts", "long sentences"])
def test_large_requests_starve_no_small_one_and_are_dropped_when_their_clients_go(service, texts):
    with begin(service, texts), begin(service, texts):
        until(lambda: metric(service, "tasci_queued_requests") == 2)
        for _ in range(10):
            assert post(service, "/analyze", {"texts": [REVIEW]}).status_code == 200
        assert metric(service, "tasci_queued_requests") == 2

    def is_idle():
        used = metric(service, "process_cpu_seconds_total")
        time.sleep(0.3)
        return metric(service, "process_cpu_seconds_total") - used < 0.05

    until(lambda: metric(service, "tasci_queued_requests") == 0 and is_idle())


def test_a_full_queue_and_slow_clients(start_service):
    with start_service("--max-queue", 1, "--timeout", 1) as client:
        with raw(client, headed(50) + "{") as slow_body, raw(client, "POST /analyze HTT") as slow_headers:
            assert metric(client, "tasci_queued_requests") == 0
            assert post(client, "/analyze", {"texts": ["Good"]}).status_code == 200
            assert (b" 408 " in slow_body.recv(100), slow_headers.recv(100)) == (True, b"")
        with begin(client, ENDLESS[0]):
            until(lambda: metric(client, "tasci_queued_requests") == 1)
            with raw(client, headed(50)) as connection:
                assert re.search(b" 429 .*retry-after", connection.recv(1_000), re.DOTALL)
            assert client.get("/health").json()["status"] == "ok"
        until(lambda: post(client, "/analyze", {"texts": ["Good"]}).status_code == 200)


def test_on_sigterm_it_finishes_what_it_accepted_and_it_logs_no_text(start_service):
    with start_service() as client:
        client.get("/analyze?text=soup")
        post(client, "/analyze", {"texts": "soup"})
        client.post("/analyze", content=b"soup\xff", headers=JSON)
        with begin(client, [REVIEW * 2] * 200) as connection:
            until(lambda: metric(client, "tasci_queued_requests") == 1)
            client.server.terminate()
            assert len(json.load(connection.getresponse())["results"]) == 200
        assert (client.server.wait(30), client.server.stdout.read()) == (0, "")


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--host", "0.0.0.0"], "--no-auth"), (["--host", ""], "--no-auth"), (["--api-key", " "], "not empty")],
)
def test_it_is_not_opened_to_others_by_a_slip(command, options, message):
    assert message in command("serve", *options, fails=True).stderr


def test_a_port_that_is_taken(command, service):
    assert "in use" in command("serve", "--port", service.base_url.port, fails=True).stderr


def test_the_key_and_the_page(start_service, browser):
    with start_service(TASCI_API_KEY="sesame") as client:
        keys = [{}, {"Authorization": "Bearer wrong"}, {"Authorization": "Bearer sesame"}, {"X-API-Key": "sesame"}]
        assert [post(client, "/analyze", {"texts": []}, **key).status_code for key in keys] == [401, 401, 200, 200]
        assert client.get("/metrics").status_code == 401
        assert "key" in client.get("/openapi.json").json()["components"]["securitySchemes"]

        page, asked, text = browser.new_page(), [], "😍😍 <img src=x onerror=alert(1)> The battery is terrible"
        page.on("request", lambda request: asked.append(request.url))
        page.goto(str(client.base_url))
        page.get_by_label("Paste some feedback").fill(text)
        page.get_by_role("button").click()
        page.get_by_label("API key").fill("sesame")
        page.keyboard.press("Enter")
        page.wait_for_selector("mark")
        assert page.locator("mark.negative").all_inner_texts()[-2:] == ["battery", "terrible"]
        assert (page.locator("section p").inner_text(), page.locator("img").count()) == (text, 0)
        assert {url.removeprefix(str(client.base_url).rstrip("/")) for url in asked} == {"/", "/analyze"}
        page.close()


def test_schemathesis_finds_no_fault(service, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = ["--checks", checks, "--max-examples", "100", "--seed", "0", "--generation-database", "none"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", str(service.base_url.join("/openapi.json")), *options]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (result.returncode, "Tested: 4" in result.stdout) == (0, True), result.stdout + result.stderr
