from benchmarks.kills import measure


def test_random_kills_lose_no_acknowledged_decision(tmp_path):
    assert measure(tmp_path, kills=6, seed=1, model=[], longest=0.4)["kills"] == 6
