def send(
    url,
    retries = 5,
):
    return get(url,  # comment
               retries)
