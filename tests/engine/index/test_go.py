from .asking import answers, ask, index_of, only, written

NET = "example.com/net/v2"
PROJECT = {
    "go.mod": f"module {NET}\n\ngo 1.22\n",
    "client.go": """
        package net

        import (
            "net/http"
            "sync"

            "example.com/net/v2/gen"
            "example.com/net/v2/retry"
        )

        // Client sends.
        type Client struct {
            *retry.Policy
            sync.Mutex
            Timeout int `json:"timeout"`
            Name string
        }
        type Pool struct{ http.Transport }
        type Sender interface { Closer; Send() }
        type Closer interface { Close() error }

        func New(name string, options ...Option) (*Client, error) {
            return &Client{Timeout: 30, Name: name}, nil
        }
    """,
    "send.go": "package net\n\nfunc (c *Client) Send(a, b int) {}\n",
    "other.go": "package net\n\nfunc Other() {}\n",
    "send_test.go": "package net\n\nfunc Helper() {}\n",
    "retry/policy.go": """
        package retry

        type Policy struct{ Delay int }
        type Mode int

        const (
            Fast Mode = iota
            Slow
        )
        var Codes = []int{429, 503}
    """,
}


def test_names():
    expected = {
        f"{NET} Client.Send": "send.go::Client.Send",
        f"{NET} Client.Delay": "retry/policy.go::Policy.Delay",
        f"{NET} Client.Policy.Delay": "retry/policy.go::Policy.Delay",
        f"{NET} Sender.Close": "client.go::Closer.Close",
        f"{NET} Client.Open": "absent",
        f"{NET} Helper": "absent",
        f"{NET} http": "absent",
        f"{NET}/retry Mode.String": "absent",
        f"{NET}/gone": "absent",
        f"{NET}/gen": "GENERATED",
        f"{NET} Client.Lock": "FOREIGN_BASE",
        f"{NET} Pool.Proxy": "FOREIGN_BASE",
        "example.com/network": "FOREIGN",
    }
    assert answers(index_of(PROJECT), "go", expected) == expected


def test_only_the_files_of_a_package_that_have_the_name_are_parsed():
    index = index_of(PROJECT)
    ask(index, "go", f"{NET} Other")
    assert index.files.trail == {"other.go"}


def test_signatures_types_and_values():
    index = index_of(PROJECT)
    new, client = only(ask(index, "go", f"{NET} New")), only(ask(index, "go", f"{NET} Client"))
    assert only(ask(index, "go", NET)).name == "net"
    assert only(index.type_of(new)) == client
    assert written(index.signatures(new)) == ["name, *options"]
    assert written(index.signatures(only(index.member(client, "Send")))) == ["a, b"]
    assert written(index.signatures(client)) == ["Delay?, Policy?, Mutex?, Timeout=30, Name?"]
    assert index.files.text(client.path).slice(client.definition.doc) == "// Client sends."
    assert only(index.member(client, "Timeout")).definition.decorators == ('`json:"timeout"`',)
    assert only(ask(index, "go", f"{NET}/retry Slow")).definition.type == "Mode"
    assert [item.text for item in index.named("Codes")[0].definition.value.items] == ["429", "503"]
