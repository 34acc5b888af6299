from bench.trials import untried_commands


def test_every_command_is_in_the_benchmark():
    assert untried_commands() == []
