def configure(app):
    app.set("name", "kettle", public=True)
    app.set("read_retries", 5)
    app.set("retries", 5)
    return app.freeze(validate=True, strict=False)
