import _thread
import copy
import json
import multiprocessing
import pickle
import threading
import typing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell

import carom

# At t = 1 s a ball at 1 m/s hits an equal one head on, and stops.
HEAD_ON = {
    "ball": [
        {"name": "A", "position": (0, 0), "velocity": np.array([1, 0]), "radius": np.float32(0.5)},
        {"name": "B", "position": [2, 0], "radius": 0.5},
    ]
}


def test_run_gives_what_the_command_line_prints(command):
    assert carom.World("two-balls").run().summary() == json.loads(command("run two-balls --json"))


def test_tables_are_the_command_lines(command):
    command("run gas --until 0.2 --events e.parquet --trajectory t.parquet")
    world = carom.World("gas")
    pd.testing.assert_frame_equal(pd.DataFrame(world.impacts(0.2)), pd.read_parquet("e.parquet"))
    pd.testing.assert_frame_equal(pd.DataFrame(world.balls()), pd.read_parquet("t.parquet"))


def test_measures_are_the_command_lines(command):
    box = {"left": 0, "right": 9, "floor": 0, "ceiling": 9, "periodic": True}
    fills = [{"count": 30, "radius": 0.3, "speed": 1, "mass": mass, "seed": mass} for mass in (1, 4)]
    Path("s.json").write_text(json.dumps({"box": box, "fill": fills}))
    names = ["thermo", "psi6", "speeds", "rdf", "msd", "vacf", "profile-x", "profile-y"]
    files = " ".join(f"--{name} {name}.parquet" for name in names)
    command(f"run s.json --until 5 --every 0.25 --bins 12 --reach 2 --lags 8 {files}")
    world = carom.World("s.json")
    measures = {name: world.measure(name, bins=12, reach=2, lags=8) for name in names}
    for step in range(21):
        world.advance_to(0.25 * step)
        for measure in measures.values():
            measure.sample()
    for name, measure in measures.items():
        pd.testing.assert_frame_equal(pd.DataFrame(measure.table()), pd.read_parquet(f"{name}.parquet"))
    assert abs(world.hexatic_order().mean()) == pytest.approx(measures["psi6"].table()["psi6"][-1])


def test_unwrapped_path_goes_on_outside_a_periodic_box():
    box = {"left": 0, "right": 1, "floor": 0, "ceiling": 1, "periodic": True}
    world = carom.World(carom.scene_from_arrays([(0.5, 0.5)], 0.1, (1, -2), box=box)).run(3.125)
    assert world.unwrapped_positions.tolist() == [[3.625, -5.75]]


def test_equal_balls_swap_velocities():
    world = carom.World(HEAD_ON)
    impact = world.next_impact(5)
    assert (impact["time"], impact["contacts"][0]["impulse"]) == (1, 1)
    assert world.next_impact(3) is None
    assert world.positions.tolist() == [[1, 0], [4, 0]]
    assert world.velocities.tolist() == [[0, 0], [1, 0]]
    assert len(pd.DataFrame(world.impacts(4))) == 0


def test_results_have_the_keys_that_their_types_name():
    def check(value, kind):
        assert kind.__required_keys__ <= set(value) <= set(kind.__annotations__)
        for key in value:
            inner = kind.__annotations__[key]
            inner = inner.__args__[0] if typing.get_origin(inner) is typing.NotRequired else inner
            if hasattr(inner, "__total__"):
                check(value[key], inner)
            for item in getattr(inner, "__args__", ()):
                if hasattr(item, "__total__"):
                    check(
                        next(iter(value[key].values() if isinstance(value[key], dict) else value[key])), item
                    )

    scene = carom.load_scene("two-balls") | {"string": [{"ball": "A", "to": (2, 3), "length": 9}]}
    world = carom.World(scene)
    world.release()
    check(world.next_impact(10), carom.Impact)
    check(world.run().summary(), carom.Summary)
    world = carom.World(HEAD_ON | {"box": {"right": 2.6}, "side": {"right": {"velocity": -1}}})
    check(world.next_impact(1), carom.Impact)


def test_arrays_make_a_scene():
    scene = carom.scene_from_arrays([[0, 0], [2, 0]], 0.5, [[1, 0], [0, 0]], mass=[3, 1], restitution=1)
    assert carom.World(scene).run(2).velocities[:, 0].tolist() == [0.5, 1.5]


def test_file_finds_the_csv_beside_it():
    Path("in").mkdir()
    Path("in/s.toml").write_text("[[fill]]\ncsv = 'b.csv'")
    Path("in/b.csv").write_text("X;Y;Radius\n1,5;2;0,1\n")
    assert carom.World(Path("in/s.toml")).positions.tolist() == [[1.5, 2]]
    assert carom.World(carom.load_scene("in/s.toml")).positions.tolist() == [[1.5, 2]]


def test_every_built_in_scene_survives_as_a_dict():
    for name in carom.built_in_scenes():
        assert carom.World(carom.load_scene(name)).digest == carom.World(name).digest


def test_balls_are_added_pushed_found_and_removed():
    world = carom.World(HEAD_ON)
    assert world.add_ball((0, 5), 1, mass=2, name="C") == 2
    world.push("C", (0, 4))
    world.remove_ball("B")
    world.advance_to(3)
    assert world.positions.tolist() == [[3, 0], [0, 11]]
    assert [world.ball_at(point) for point in [(0.5, 11.5), (9, 9)]] == [1, None]


def test_hand_moves_a_ball_and_lets_it_fall():
    world = carom.World("two-balls")
    assert not world.move_held("A", (2, 0.3))
    assert world.move_held("A", (1, 2))
    world.run(0.5).grab("A")
    world.advance_to(1)
    assert world.positions[0] == pytest.approx([1, 2 - 9.81 / 8])


def test_dragged_ball_stops_at_a_rail_and_slides():
    ball, rail = {"position": (1, 1), "radius": 0.25, "held": True}, {"points": [(2, 0), (2, 3)]}
    world = carom.World({"view": [(0, 0), (4, 3)], "ball": [ball], "rail": [rail]})
    assert world.drag_held(0, (3, 2)) == pytest.approx([1.75, 2])


def test_positions_and_velocities_are_set_from_any_array():
    world = carom.World(HEAD_ON)
    world.set_positions(np.array([[0, 4], [0, 0]], dtype=np.int32).T)
    world.set_velocities([(0, 0), (-3, 0)])
    world.advance_to(2)
    assert world.positions.tolist() == [[-3, 0], [1, 0]]
    assert (world.work, world.heat, world.temperature) == (4.5 - 0.5, 0, 4.5 / 2)
    with pytest.warns(UserWarning, match="overlap"):
        world.set_positions([(0, 0), (0.9, 0)])


def test_arrays_are_writable_copies_of_the_documented_shape_even_when_empty():
    for world in (carom.World(HEAD_ON), carom.World({})):
        for name in ("positions", "unwrapped_positions", "velocities"):
            array = getattr(world, name)
            assert (array.shape, array.dtype) == ((world.ball_count, 2), np.float64)
            array[:] = 7
            assert 7 not in getattr(world, name)
        world.set_positions(world.positions)
        assert (world.balls()["ball"].dtype, world.balls()["name"].dtype) == (np.int64, object)


def test_pickles_copies_and_files_go_on_to_the_same_bits(command):
    world = carom.World("gas").run(0.1)
    world.save("s.json")
    twins = [pickle.loads(pickle.dumps(world)), copy.copy(world), copy.deepcopy(world), carom.World("s.json")]
    expected = json.loads(command("run s.json --until 0.3 --json"))["digest"]
    assert [each.run(0.3).digest for each in [world, *twins]] == [expected] * 5
    assert [path.name for path in Path().iterdir()] == ["s.json"]


def test_save_keeps_a_files_mode_and_spares_a_read_only_one():
    world, path = carom.World(HEAD_ON), Path("s.json")
    path.touch(0o600)
    world.save(path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o400)
    with pytest.raises(PermissionError, match="read-only"):
        world.run(1).save(path)
    assert carom.World(path).time == 0


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (lambda: carom.World({"gravty": [0, 1]}), "^the scene .* did you mean `gravity`"),
        (lambda: carom.World({"gravity": np.array([0, np.nan])}), "gravity.1 is nan"),
        (lambda: carom.World({"gravity": {0, 1}}), "gravity is a set"),
        (lambda: carom.World.from_text("\nrestitution = 2"), "line 2: .* from 0 to 1"),
        (lambda: carom.World.from_text(carom.World("gas").snapshot()[:-9]), "damaged"),
        (lambda: carom.World(HEAD_ON).advance_to(-1), "cannot run to -1"),
        (lambda: carom.World(HEAD_ON).push(-1, (0, 1)), "no ball -1"),
        (lambda: carom.World(HEAD_ON).push("Z", (0, 1)), "no ball 'Z'"),
        (lambda: carom.World(HEAD_ON).push(0, 1), "not a pair"),
        (lambda: carom.World(HEAD_ON).set_velocities([1, 0, 0, 0]), r"shape \(4,\); give \(2, 2\)"),
        (lambda: carom.World(HEAD_ON).set_velocities([(0, 0), (np.nan, 0)]), '"B" .* finite'),
        (lambda: carom.World(HEAD_ON).set_positions(np.zeros((2, 2))), "coincide"),
        (lambda: carom.World(HEAD_ON).measure("mds"), "no measure .* msd"),
        (lambda: carom.World(HEAD_ON).measure("speeds", bins=-1), "negative"),
        (lambda: carom.World(HEAD_ON).add_ball((9, 9), -1), "radius"),
        (lambda: carom.World(HEAD_ON).svg(show="velocty"), "velocities"),
        (lambda: carom.scene_from_arrays([0, 1, 2], 1), "one row of x and y"),
        (lambda: carom.scene_from_arrays([[0, 1]], [1, 2]), "radius has the shape"),
    ],
)
def test_bad_input_raises_with_the_cause(action, words):
    with pytest.raises(carom.InputError, match=words) as caught:
        action()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_missing_file_is_named():
    with pytest.raises(FileNotFoundError, match="two-bals"):
        carom.World("two-bals")


def test_overlap_at_the_start_is_a_warning():
    with pytest.warns(UserWarning, match="overlap"):
        carom.World(carom.scene_from_arrays([[0, 0], [1, 0]], 0.6))


def test_endless_run_lets_other_threads_work_and_stops_at_ctrl_c():
    world = carom.World(carom.scene_from_arrays([[0.5, 0]], 0.1, (1e12, 0), box={"left": 0, "right": 1}))
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        world.advance_to(1)
    assert 0 < world.time < 1
    assert world.energy == 0.5e24


def test_notebook_gets_a_picture_and_a_figure():
    world = carom.World({"ball": [{"name": "<b>", "position": [0, 0], "radius": 1}]})
    assert world._repr_svg_().startswith("<svg") and "&lt;b&gt;" in world._repr_svg_()
    figure = world.figure(show="trails")
    assert (json.loads(figure.scene), figure.show) == (world.scene, "trails")
    assert "carom-scene" in figure._esm


def test_threads_change_no_bit_even_in_a_forked_process():
    box = {"left": 0, "right": 24, "floor": 0, "ceiling": 24}
    scene = {"box": box, "fill": [{"count": 21_000, "radius": 0.05, "speed": 1}]}
    expected = carom.World(scene, threads=1).run(0.4).summary()
    world = carom.World(scene, threads=3).run(0.2)
    if "fork" in multiprocessing.get_all_start_methods():
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(world.run, [0.4]).get(timeout=60).summary() == expected
    world.set_threads(None)
    assert world.run(0.4).summary() == expected


@pytest.mark.parametrize("threads", [0, -1, 1025])
def test_a_number_of_threads_out_of_range_is_refused(threads):
    with pytest.raises(carom.InputError, match="from 1 to 1024"):
        carom.World("gas", threads=threads)


def test_a_notebooks_figure_follows_every_change_to_its_world():
    world = carom.World("two-balls")
    figure, copied = world.figure(), copy.copy(world)
    changes = [
        lambda: world.move_held("A", (1, 2)),
        world.release,
        lambda: world.advance_to(0.25),
        lambda: world.push("A", (1, 0)),
        lambda: world.add_ball((3, 2), 0.1),
        lambda: world.set("restitution", 0.5),
        lambda: world.remove_ball(2),
        lambda: copied.run(1),
    ]
    for change in changes:
        change()
        assert figure.state == world.snapshot()


def test_a_loop_in_a_notebook_sends_few_states_and_the_last():
    shell = InteractiveShell.instance()
    try:
        world, sent = carom.World("head-on"), []
        figure = world.figure()
        figure.observe(lambda change: sent.append(change.new), "state")
        shell.user_ns["world"] = world
        shell.run_cell("for step in range(1000): world.advance_to(step / 1000)")
        assert 0 < len(sent) < 500 and sent[-1] == world.snapshot()
    finally:
        InteractiveShell.clear_instance()


def test_molecules_run_for_ten_seconds_of_the_screen_at_their_temperature():
    world = carom.World("nitrogen").run()
    assert world.time == pytest.approx(10 * 2e-11, rel=1e-12, abs=0)
    assert world.temperature == pytest.approx(300 * 1.380649e-23, rel=1e-12, abs=0)
