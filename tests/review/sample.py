CLIENT = """def send(request, timeout=30, proxies=None):
    log("sending", request)
    connection = connect(request.host, proxies)
    if request.size > 4096:
        raise TooLarge(request)
    reply = connection.exchange(request, timeout)
    log("received", reply)
    return reply
"""
GUIDE = """# Guide

Pass `proxies` to go through a proxy.

An oversized request raises `TooLarge` at once.

The `timeout` is 30 seconds by default.

That is all there is to know.
"""
QUOTES = {"proxies": "go through a proxy", "large": "oversized request", "timeout": "by default"}


def verdicts(repo):
    return {verdict["assertionId"]: verdict for verdict in repo.check()["verdicts"]}


def gating(repo):
    return {id for id, verdict in verdicts(repo).items() if verdict["gates"]}


def paste(repo, command, **options):
    done = repo.run("sh", "-c", command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
