import logging
import threading

import pytest

from backtrack import InputError
from backtrack.progress import Progress
from backtrack.web import jobs
from backtrack.web.form import Form

NOTHING = Form({})


class Endless:
    """A task that runs until it is stopped."""

    def __init__(self):
        self.ended = threading.Event()

    def __call__(self, form, job):
        job.on_words("halfway", 0.5)
        job.interrupt.wait(30)
        self.ended.set()
        return {}


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(jobs, "TICK", 0.005)


def until(messages, words):
    return next(message for message in messages if words in message.get("progress", ""))


def test_progress_comes_until_the_request_is_dropped():
    messages = jobs.Jobs().run(task := Endless(), NOTHING)
    assert until(messages, "halfway") == {"progress": "halfway", "fraction": 0.5, "soFar": ""}
    assert not task.ended.is_set()
    messages.close()
    assert task.ended.wait(10)


def test_time_is_limited():
    *_, last = jobs.Jobs(most_seconds=0.05).run(task := Endless(), NOTHING)
    assert "stopped after 0.05 seconds" in last["error"]
    assert task.ended.wait(10)


def test_only_so_many_run_at_once(monkeypatch):
    pool = jobs.Jobs(most_at_once=1)
    first, second = pool.run(Endless(), NOTHING), pool.run(lambda form, job: {"ran": True}, NOTHING)
    until(first, "halfway")
    until(second, "waiting")
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "MOST_WAIT", 0)
        assert "busy" in list(pool.run(Endless(), NOTHING))[-1]["error"]
    first.close()
    assert list(second)[-1]["result"] == {"ran": True}


def test_waiting_for_the_compiler_is_not_timed_and_can_be_cancelled():
    compiled, pool = threading.Event(), jobs.Jobs(most_at_once=1, most_seconds=0.5)
    messages = pool.run(lambda form, job: jobs.wait_for_compiler(lambda: compiled.wait(30)), NOTHING)
    for _ in range(120):
        until(messages, "compiling")
    messages.close()
    assert list(pool.run(lambda form, job: {}, NOTHING))[-1]["result"] == {}
    compiled.set()


def test_errors_become_messages_and_files_are_removed(caplog):
    def task(form, job):
        folders.append(job.folder)
        (job.folder / "file").touch()
        raise InputError("no good", 3) if form.flag("input") else KeyError("secret")

    folders, pool = [], jobs.Jobs()
    assert list(pool.run(task, Form({"input": "on"})))[-1] == {"error": "line 3: no good"}
    assert "secret" not in list(pool.run(task, NOTHING))[-1]["error"]
    assert "secret" in caplog.text
    assert [folder.exists() for folder in folders] == [False, False]


def test_the_librarys_warnings_go_to_the_page(monkeypatch, caplog):
    monkeypatch.setattr(log := logging.getLogger("backtrack"), "filters", [jobs.divert_notice])
    *_, last = jobs.Jobs().run(lambda form, job: log.warning("mine"), NOTHING)
    log.warning("the server's")
    assert (last["warnings"], caplog.messages) == (["mine"], ["the server's"])


def test_a_count_says_what_is_known_if_it_is_cancelled():
    job = jobs.Job()
    job.on_count(Progress(fraction=0.25, nodes=9000, solutions=1200, seconds=1, nodes_per_second=9000, seconds_left=3))
    so_far = "It has at least 1,200 solutions."
    assert job.progress() == {"progress": "1,200 solutions so far", "fraction": 0.25, "soFar": so_far}
