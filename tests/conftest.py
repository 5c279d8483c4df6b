import pytest
from hypothesis import settings

from knightweb.settings import Settings
from knightweb.web import create_app
from tests.support.servers import eventually

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def app():
    app = create_app(Settings(workers=1))
    pool = app.extensions["pool"]
    pool.start()
    eventually(lambda: pool.ready, 300)
    yield app
    pool.close()


@pytest.fixture
def client(app):
    return app.test_client()
