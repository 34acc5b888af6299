import asyncio

import pytest

from rnmcp_cli.devices.ios import video
from rnmcp_cli.errors import RnmcpError
from tests.project.projects import write


def test_a_recording_that_was_cut_off_is_not_reported_as_saved(tmp_path):
    write(tmp_path, {"video.mp4": "", "video.log": "Recording started"})
    with pytest.raises(RnmcpError, match="has not finished"):
        asyncio.run(video.stop("udid", tmp_path, tmp_path / "run.mp4"))


def test_a_recording_outlives_a_destination_that_cannot_be_written(tmp_path):
    write(tmp_path, {"video.mp4": "frames", "video.log": ""})
    with pytest.raises(RnmcpError, match="The recording is kept"):
        asyncio.run(video.stop("udid", tmp_path, tmp_path / "missing/run.mp4"))
    asyncio.run(video.stop("udid", tmp_path, tmp_path / "run.mp4"))
    assert (tmp_path / "run.mp4").read_text() == "frames"
