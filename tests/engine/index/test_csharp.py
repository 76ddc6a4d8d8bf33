from .asking import answers, ask, index_of, only, told, written

PROJECT = {
    "src/Acme.Net/Acme.Net.csproj": '<Project Sdk="Microsoft.NET.Sdk"></Project>',
    "src/Generator/Template.cs": 'class Template { string Text = "partial class Client { int Written; }"; }',
    "src/Acme.Net/Usings.cs": "global using Acme.Net.Retry;\n",
    "src/Acme.Net/Client.cs": """
        namespace Acme.Net;

        /// <summary>Sends.</summary>
        public partial class Client(string url) : IDisposable
        {
            public int Retries { get; set; } = Policy.Limit;
            public Task<Client> Fork(int depth = 1, params string[] tags) {}
        }
        public class Pool : System.Collections.ArrayList {}
        public class Builder {}
        public enum Mode { Fast }
        [JsonSerializable(typeof(Mode))]
        public partial class Context {}
    """,
    "src/Acme.Net/Client.Send.cs": """
        namespace Acme.Net
        {
            public partial class Client : Base { public void Send() {} }
            public class Base { public void Close() {} }
        }
    """,
    "src/Acme.Net/Retry/Policy.cs": """
        namespace Acme.Net.Retry;

        public static class More { extension(Pool pool) { public bool IsIdle => true; } }
        public record Policy(int Delay) { public const int Limit = 3; }
        public static class Extensions { public static Builder Retrying(this Builder builder, int times) {} }
    """,
    "src/Acme.Net/Services.cs": "namespace Microsoft.Extensions.DependencyInjection;\nclass Services {}",
}
SOURCE = "src/Acme.Net"


def test_names():
    expected = {
        "Acme.Net Client.Send": f"{SOURCE}/Client.Send.cs::Client.Send",
        "Acme.Net Client.Close": f"{SOURCE}/Client.Send.cs::Base.Close",
        "Acme.Net Retry.Policy.Delay": f"{SOURCE}/Retry/Policy.cs::Policy.Delay",
        "Acme.Net.Builder Retrying": f"{SOURCE}/Retry/Policy.cs::Extensions.Retrying",
        "Acme.Net.Pool IsIdle": f"{SOURCE}/Retry/Policy.cs::More.IsIdle",
        "Acme.Net Gone": "absent",
        "Acme.Net Client.Open": "absent",
        "Acme.Net Mode.Slow": "absent",
        "Acme.Net Client.Dispose": "FOREIGN_BASE",
        "Acme.Net Pool.Add": "FOREIGN_BASE",
        "Acme.Net Context.Default": "GENERATED",
        "Acme.Net Client.Written": "GENERATED",
        "Acme.Net Builder.Caching": "SHARED_NAMESPACE",
        "Microsoft.Extensions.DependencyInjection ServiceCollection": "SHARED_NAMESPACE",
        "Acme.Net.Addon": "FOREIGN",
    }
    index = index_of(PROJECT)
    assert answers(index, "csharp", expected) == expected
    assert index.top_names("csharp") == ["Acme.Net"]


def test_signatures_types_and_values():
    index = index_of(PROJECT)
    parts = ask(index, "csharp", "Acme.Net Client").entities
    assert [written(index.signatures(part)) for part in parts] == [["url"], ["url"]]
    fork = only(index.member(parts[0], "Fork"))
    assert written(index.signatures(fork)) == ["depth=1, *tags"]
    assert set(index.type_of(fork).entities) == set(parts)
    assert written(index.signatures(only(ask(index, "csharp", "Acme.Net Builder.Retrying")))) == ["times"]
    assert index.value_of(only(index.member(parts[0], "Retries")))[1].text == "3"
    assert told(index.lookup(fork.path, ("Policy", "Gone"), "Client")) == "absent"
    assert index.files.text(parts[1].path).slice(parts[1].definition.doc) == "/// <summary>Sends.</summary>"
