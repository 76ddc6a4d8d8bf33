from hibi_engine.index import Reason

from .asking import answers, ask, index_of, only, told, written

ROOT = "core/src/main/java/com/acme/net"
PROJECT = {
    f"{ROOT}/Client.java": """
        package com.acme.net;

        import com.acme.net.retry.*;

        /** Sends. */
        public class Client extends Base implements AutoCloseable {
            public static final int RETRIES = Policy.LIMIT;
            private ImmutableOptions options;
            public Client(String url) {}
            public Client(String url, int... ports) {}
            public void send(String body) {}
            public static class Builder { public Client build() {} }
        }
        class Base { public void send() {} }
    """,
    f"{ROOT}/Pool.java": "package com.acme.net;\npublic class Pool extends Thread { void start(int n) {} }",
    f"{ROOT}/Bean.java": "package com.acme.net;\nimport lombok.Data;\n@Data public class Bean {}",
    f"{ROOT}/retry/Policy.java": """
        package com.acme.net.retry;
        public record Policy(int delay) {
            static final int LIMIT = 3;
            public enum Mode { FAST }
        }
    """,
    "core/src/test/java/com/acme/net/Helper.java": "package com.acme.net;\nclass Helper {}",
}


def test_names():
    expected = {
        "com.acme.net.Client.Builder build": f"{ROOT}/Client.java::Client.Builder.build",
        "com.acme.net.retry Policy.delay": f"{ROOT}/retry/Policy.java::Policy.delay",
        "com.acme.net Base": f"{ROOT}/Client.java::Base",
        "com.acme.net.Gone": "absent",
        "com.acme.net.Client open": "absent",
        "com.acme.net.retry.Policy.Mode SLOW": "absent",
        "com.acme.net.retry.Policy.Mode values": "FOREIGN_BASE",
        "com.acme.net.Client close": "FOREIGN_BASE",
        "com.acme.net.Client toString": "FOREIGN_BASE",
        "com.acme.net.Pool join": "FOREIGN_BASE",
        "com.acme.net.Bean getName": "DECORATED",
        "com.acme.net.ImmutableOptions": "GENERATED",
        "com.acme.net.addon.Thing": "FOREIGN",
        "com.acme.Other": "FOREIGN",
    }
    index = index_of(PROJECT)
    assert answers(index, "java", expected) == expected
    assert index.top_names("java") == ["com.acme.net"]


def test_signatures_types_and_values():
    index = index_of(PROJECT)
    client = only(ask(index, "java", "com.acme.net.Client"))
    assert written(index.signatures(client)) == ["url", "url, *ports"]
    assert written(index.signatures(index.member(client, "send").entities[0])) == ["body", ""]
    assert index.signatures(only(ask(index, "java", "com.acme.net.Pool start"))).open == Reason.FOREIGN_BASE
    assert written(index.signatures(only(ask(index, "java", "com.acme.net.retry.Policy")))) == ["delay"]
    assert only(index.type_of(only(ask(index, "java", "com.acme.net.Client Builder.build")))) == client
    assert index.value_of(only(index.member(client, "RETRIES")))[1].text == "3"
    assert index.files.text(client.path).slice(client.definition.doc) == "/** Sends. */"
    assert told(index.lookup(client.path, ("Policy", "gone"), "Client")) == "absent"
    assert told(index.lookup(client.path, ("com", "acme", "net", "Pool"))) == f"{ROOT}/Pool.java::Pool"
