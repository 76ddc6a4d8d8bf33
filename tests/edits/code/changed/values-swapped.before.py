def test_cookies():
    cookies = Cookies({"name": "value"})
    assert "name" in cookies
    «assert len(cookies) == 1»
    assert dict(cookies) == {"name": "value"}
    del cookies["name"]
    assert len(cookies) == 0
    return cookies.jar
