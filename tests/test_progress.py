from wordaxes import progress


def test_a_long_job_shows_progress_and_a_short_one_does_not(monkeypatch, caplog):
    clock = iter([0, 1, 20, 21, 600])
    monkeypatch.setattr(progress, "time", type("Clock", (), {"monotonic": lambda: next(clock)}))
    caplog.set_level(progress.NOTICE, "wordaxes")
    task = progress.Progress("Counting", 100)
    for done in (1, 25, 26, 50):
        task.update(done)
    assert caplog.messages == ["Counting: 25%, about 60 s left", "Counting: 50%, about 10 min left"]
