def test_cookies():
    cookies = Cookies({'name': 'value'})
    assert 'name' in cookies
    assert len(cookies) == 2
    assert dict(cookies) == {'name': 'other'}
    del cookies["name"]
    assert len(cookies) == 1
    return cookies.jar
