import pytest

from .asking import answers, ask, index_of, only, told, written

MANIFEST = {"Cargo.toml": '[package]\nname = "my-net"\n'}
PROJECT = MANIFEST | {
    "src/lib.rs": """
        mod client;
        pub mod retry;
        pub use client::{Client, Mode as Speed};
        pub use serde::Serialize;
        pub mod prelude {
            pub use super::retry::*;
            pub use crate::Client;
        }
    """,
    "src/client.rs": """
        use crate::retry::Policy;

        /// Sends.
        #[derive(Debug, Clone)]
        pub struct Client { pub policy: Policy, pub timeout: u64 }
        pub enum Mode { Fast, Slow { delay: u8 } }

        impl Client {
            pub fn new(url: &str) -> Result<Self, Error> {}
            pub fn send(&self, body: &[u8]) {}
        }
        impl Default for Client {
            fn default() -> Self { Self { policy: Policy::new(), timeout: TIMEOUT } }
        }
        const TIMEOUT: u64 = 30;
    """,
    "src/retry/mod.rs": """
        mod more;
        pub struct Policy { pub delay: u8 }
        pub struct Attempts;
        impl Iterator for Attempts {}
        pub trait Retry { fn retry(&self) {} }
        #[macro_export]
        macro_rules! again { () => {} }
    """,
    "src/retry/more.rs": "impl super::Policy { pub fn double(&mut self) {} }\n",
}


def test_names():
    expected = {
        "my_net Client.send": "src/client.rs::Client.send",
        "my_net Client.default": "src/client.rs::Client.Default.default",
        "my_net Client.policy.delay": "src/retry/mod.rs::Policy.delay",
        "my_net Speed.Slow.delay": "src/client.rs::Mode.Slow.delay",
        "my_net::retry Policy.double": "src/retry/more.rs::Policy.double",
        "my_net::prelude Policy": "src/retry/mod.rs::Policy",
        "my_net::prelude Client": "src/client.rs::Client",
        "my_net again": "src/retry/mod.rs::again",
        "my_net Policy": "absent",
        "my_net::prelude Speed": "absent",
        "my_net::gone": "absent",
        "my_net Client.open": "absent",
        "my_net Speed.Medium": "absent",
        "my_net Client.clone": "FOREIGN_BASE",
        "my_net Client.retry": "EXTENDED",
        "my_net::retry Attempts.count": "FOREIGN_BASE",
        "my_net Serialize": "FOREIGN",
        "serde Serialize": "FOREIGN",
    }
    assert answers(index_of(PROJECT), "rust", expected) == expected


@pytest.mark.parametrize(
    ("source", "name", "answer"),
    [
        ("#[derive(Builder)] pub struct A;", "A.x", "MACRO"),
        ("#[derive(Builder)] pub struct A;", "ABuilder", "MACRO"),
        ("#[derive(Builder)] pub struct A;", "B", "absent"),
        ("#[cfg_attr(a, derive(strum::Display, EnumIter))] pub enum A {}", "A.iter", "MACRO"),
        ("pub struct A;\n#[bon] impl A {}", "A.x", "MACRO"),
        ("pub struct A;\nimpl A { getters!(); }", "A.x", "MACRO"),
        ("pub struct A;\nimpl Deref for A {}", "A.x", "FOREIGN_BASE"),
        ("macro_rules! m { () => { pub fn x() {} } }\nm!();", "x", "MACRO"),
        ("macro_rules! m { () => { pub fn x() {} } }\nm!();", "y", "absent"),
        ("macro_rules! m { ($n:ident) => { paste! { fn [<a $n>]() {} } } }\nm!(b);", "ab", "MACRO"),
        ("cfg_if! { if #[cfg(a)] { pub use a::*; } }", "x", "MACRO"),
        ('include!("more.rs");', "x", "MACRO"),
        ("pub use other::*;", "x", "FOREIGN_WILDCARD"),
        ("pub mod made;", "made", "UNRESOLVED_IMPORT"),
    ],
)
def test_what_macros_and_traits_leave_open(source, name, answer):
    assert told(ask(index_of(MANIFEST | {"src/lib.rs": source}), "rust", f"my_net {name}")) == answer


def test_signatures_types_and_values():
    index = index_of(PROJECT)
    client = only(ask(index, "rust", "my_net Client"))
    assert only(index.type_of(only(index.member(client, "new")))) == client
    assert written(index.signatures(only(index.member(client, "send")))) == ["body"]
    assert index.value_of(only(index.member(client, "timeout")))[1].text == "30"
    assert index.files.text(client.path).slice(client.definition.doc) == "/// Sends."
    assert told(index.lookup("src/retry/more.rs", ("crate", "Client", "gone"))) == "absent"
    assert told(index.lookup("src/client.rs", ("Vec", "new"))) == "UNBOUND"


def test_a_type_among_fixtures_may_be_implemented_in_another_of_them():
    files = {"src/lib.rs": "pub mod fixtures;", "src/fixtures/mod.rs": "mod more;\npub struct A;"}
    index = index_of(MANIFEST | files | {"src/fixtures/more.rs": "impl super::A { pub fn b() {} }"})
    assert told(ask(index, "rust", "my_net::fixtures A.b")) == "EXTENDED"


def test_super_starts_from_the_inline_module_around_it():
    index = index_of(MANIFEST | {"src/lib.rs": "fn top() {}\nmod inner { fn run() {} }"})
    assert told(index.lookup("src/lib.rs", ("super", "top"), "inner.run")) == "src/lib.rs::top"
