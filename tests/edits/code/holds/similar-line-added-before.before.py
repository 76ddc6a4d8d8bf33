def configure(app):
    app.set("name", "kettle", public=True)
    «app.set("retries", 5)»
    return app.freeze(validate=True, strict=False)
