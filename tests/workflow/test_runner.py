import pytest

from sekterm.core.errors import InputError, StepError
from sekterm.core.runs import RunStatus
from sekterm.store import runs
from sekterm.store.database import Store
from sekterm.workflow.runner import start_run


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "p.db")
    yield store
    store.close()


def test_a_resumed_run_repeats_only_what_did_not_finish(store):
    done = []

    def count(step):
        done.append("count")
        return 3

    def squares(step, fail_at=None):
        for number in range(3):
            if number == fail_at:
                raise StepError("The endpoint went away.")
            if str(number) not in step.saved(int):
                done.append(number)
                step.save(str(number), number**2)
        return list(step.saved(int).values())

    with pytest.raises(StepError), start_run(store, "sums") as run:
        total = run.step("count", "input", int, count)
        run.step("squares", total, list[int], lambda step: squares(step, fail_at=2))
    assert runs.run(store, run.id).error == "The endpoint went away."
    assert [(s.status, s.items) for s in runs.steps(store, run.id)] == [("done", 0), ("failed", 2)]

    with start_run(store, "sums", resume=run.id) as run:
        total = run.step("count", "input", int, count)
        assert run.step("squares", total, list[int], squares) == [0, 1, 4]
    assert done == ["count", 0, 1, 2]
    last = runs.steps(store, run.id)[-1]
    assert runs.step_input(store, last.id, int) == 3
    assert runs.step_output(store, last.id, list[int]) == [0, 1, 4]


def test_a_step_runs_again_when_its_input_differs(store):
    with start_run(store, "sums") as run:
        assert run.step("double", 1, int, lambda _: 2) == 2
        assert run.step("double", 2, int, lambda _: 4) == 4


def test_a_run_is_running_only_while_a_process_holds_it(store):
    with start_run(store, "scan") as run:
        assert runs.run(store, run.id).status is RunStatus.RUNNING
        with pytest.raises(InputError, match="still going"), start_run(store, "", resume=run.id):
            pass
    assert runs.run(store, run.id).status is RunStatus.DONE
    orphan = runs.add_run(store, "scan", "", "")
    assert runs.run(store, orphan).status is RunStatus.INTERRUPTED
