import pytest

from config.settings import BadSettings, checked_settings


@pytest.mark.parametrize(
    ("listen", "host", "port"),
    [
        (9000, "127.0.0.1", 9000),
        ("9000", "127.0.0.1", 9000),
        (" :9000 ", "127.0.0.1", 9000),
        ("localhost", "localhost", 8018),
        ("box2", "box2", 8018),
        ("192.168.1.20", "192.168.1.20", 8018),
        ("http://localhost:81/", "localhost", 81),
        ("[::1]:9000", "::1", 9000),
    ],
)
def test_listen_is_on_loopback_unless_it_names_an_address(listen, host, port):
    web = checked_settings({"web": {"listen": listen}}).web
    assert (web.host, web.port, web.url) == (host, port, f"http://{web.listen}")


@pytest.mark.parametrize(
    ("web", "named"),
    [
        ({"listen": "0.0.0.0:80"}, "web.url must say"),
        ({"listen": 70000}, "web.listen"),
        ({"listen": True}, "web.listen"),
        ({"listen": "a b"}, "web.listen"),
        ({"url": "games.example.org"}, "https://"),
        ({"url": "https://example.org/?a=>"}, "web.url"),
        ({"port": 80}, "web.port is unknown"),
    ],
)
def test_a_wrong_setting_is_named(web, named):
    with pytest.raises(BadSettings, match=named):
        checked_settings({"web": web})


def test_pages_are_off_by_default():
    assert checked_settings({}).web is None
