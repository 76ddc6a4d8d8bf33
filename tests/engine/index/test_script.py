import pytest

from hibi_engine.index import Reason

from .asking import answers, ask, index_of, only, told, written

TYPED = {
    "package.json": """{"name": "@acme/net", "exports": {
        ".": {"types": "./dist/index.d.ts", "import": "./dist/esm/index.mjs"},
        "./plugins/*": "./dist/plugins/*.js", "./bundle": "./bundle.min.js"}}""",
    "tsconfig.json": '{"compilerOptions": {"paths": {"#core/*": ["./src/*"],}}} // with a comment',
    "src/index.ts": """
        import { hidden } from './client.js'
        export * from '#core/client'
        export * as limits from './limits'
        export { Level as LogLevel } from './limits'
        export { default as send } from './send'
    """,
    "src/send.ts": "export default async function send(url: string, {retries = 3, ...rest}: Options = {}) {}",
    "src/plugins/cache.ts": "export const cache = { size: 10, ttl: 5 } as const",
    "src/limits.ts": """
        const BASE = 5
        export const RETRIES = BASE
        export enum Level { Low, High = 2 }
        export type Mode = 'fast' | 'slow'
    """,
    "src/client.ts": """
        import { EventEmitter } from 'node:events'
        interface Shared { timeout?: number }
        export interface Options extends Shared { /** How often. */ retries: number }
        export type More = Partial<Options> & { extra: string }
        export type Loose = { [key: string]: number }
        const internal = 1
        class Base { close(): void {} }
        export class Client extends Base {
            constructor(private url: string, options?: Options, ...rest: string[]) { super(); this.sent = 0 }
            async fork(): Promise<Client | null> {}
        }
        export class Pool extends EventEmitter {}
        export class Bag { fill(more) { Object.assign(this, more) } }
    """,
    "src/patch.ts": "Client.prototype.retry = function () {}\nclient.tag = 1",
}


def test_es_modules():
    expected = {
        "@acme/net Client.close": "src/client.ts::Base.close",
        "@acme/net Client.url": "src/client.ts::Client.url",
        "@acme/net Client.sent": "src/client.ts::Client.sent",
        "@acme/net Client.retry": "src/patch.ts::Client.retry",
        "@acme/net send": "src/send.ts::send",
        "@acme/net LogLevel.High": "src/limits.ts::Level.High",
        "@acme/net limits.RETRIES": "src/limits.ts::RETRIES",
        "@acme/net More.timeout": "src/client.ts::Shared.timeout",
        "@acme/net More.extra": "src/client.ts::More.extra",
        "@acme/net/plugins/cache cache.ttl": "src/plugins/cache.ts::cache.ttl",
        "@acme/net/plugins/cache cache.age": "absent",
        "@acme/net hidden": "absent",
        "@acme/net internal": "absent",
        "@acme/net Client.open": "absent",
        "@acme/net More.gone": "absent",
        "@acme/net LogLevel.Mid": "absent",
        "@acme/net/limits": "absent",
        "@acme/net/bundle": "GENERATED",
        "@acme/net Client.tag": "RUN_TIME",
        "@acme/net Bag.x": "RUN_TIME",
        "@acme/net Loose.x": "DYNAMIC",
        "@acme/net Pool.on": "FOREIGN_BASE",
        "@acme/other x": "FOREIGN",
    }
    assert answers(index_of(TYPED), "script", expected) == expected


@pytest.mark.parametrize(
    ("source", "name", "answer"),
    [
        ("exports.a = 1", "a", "index.js::a"),
        ("exports.a = 1", "b", "absent"),
        ("function f() {}\nmodule.exports = { a: f }", "a", "index.js::f"),
        ("module.exports = { a() {} }", "a", "index.js::module.exports.a"),
        ("module.exports = { a() {} }", "b", "absent"),
        ("module.exports = { ...others }", "b", "DYNAMIC"),
        ("class A { static a() {} }\nmodule.exports = A", "a", "index.js::A.a"),
        ("module.exports = make()", "a", "UNTYPED"),
        ("module.exports = function () {}", "a", "UNTYPED"),
        ("module.exports = require('other')", "a", "FOREIGN_WILDCARD"),
        ("for (const k of keys) exports[k] = 1", "a", "RUN_TIME"),
        ("Object.defineProperty(exports, key, {})", "a", "RUN_TIME"),
        ("const api = module.exports = {}", "a", "RUN_TIME"),
        ("window.net = {}", "a", "RUN_TIME"),
        ("export * from 'other'", "a", "FOREIGN_WILDCARD"),
        ("export default { a: 1 }", "a", "index.js::default.a"),
        ("export const a = 1, { b } = c", "b", "index.js::b"),
        ("const a = 1; export { a }", "a", "index.js::a"),
    ],
)
def test_what_a_module_exports(source, name, answer):
    index = index_of({"package.json": '{"name": "m"}', "index.js": source})
    assert told(ask(index, "script", f"m {name}")) == answer


def test_nothing_is_absent_from_a_file_with_no_grammar():
    index = index_of({"a.ts": "", "Icon.vue": "<script>export type Name = string</script>"})
    assert told(ask(index, "script", "./Icon.vue Name", near="a.ts")) == "UNSUPPORTED"


def test_declarations_beside_plain_javascript():
    index = index_of(
        {
            "package.json": '{"name": "m", "main": "lib/m.js"}',
            "lib/m.js": "exports.run = () => {}",
            "lib/m.d.ts": "export interface Options { a: 1 }",
        }
    )
    assert told(ask(index, "script", "m Options.a")) == "lib/m.d.ts::Options.a"


def test_signatures_types_and_values():
    index = index_of(TYPED)
    client = only(ask(index, "script", "@acme/net Client"))
    (constructor,) = index.signatures(client).overloads
    assert written(index.signatures(client)) == ["url, options?, *rest"]
    options = only(index.type_of(constructor.entity, constructor.parameters[1].type))
    assert index.members(options) == (("retries", "timeout"), None)
    retries = only(index.member(options, "retries"))
    assert index.files.text(retries.path).slice(retries.definition.doc) == "/** How often. */"
    assert only(index.type_of(only(index.member(client, "fork")))) == client
    assert index.signatures(only(ask(index, "script", "@acme/net Pool"))).open == Reason.FOREIGN_BASE
    pattern = only(ask(index, "script", "@acme/net send")).definition.parameters[1]
    assert ([(key.name, key.default.text) for key in pattern.keys], pattern.is_passed_on) == (
        [("retries", "3")],
        True,
    )
    assert index.value_of(only(ask(index, "script", "@acme/net limits.RETRIES")))[1].text == "5"
    mode = only(ask(index, "script", "@acme/net limits.Mode")).definition.value
    assert [item.content for item in mode.items] == ["fast", "slow"]
