import pytest

from .builders import SUFFIXES, Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture(params=SUFFIXES)
def suffix(request):
    return request.param
