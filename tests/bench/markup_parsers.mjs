// Reads {path: content} as JSON. Writes HTML for each page that MDX or Asciidoctor can parse.
import { createRequire } from "node:module";
import { json } from "node:stream/consumers";

const require = createRequire(`${process.argv[2]}/`);
const load = (name) => import(require.resolve(name));
const plugins = [(await load("remark-gfm")).default, (await load("remark-frontmatter")).default];
const mdx = (await load("@mdx-js/mdx")).createProcessor({ remarkPlugins: plugins });
const library = await load("@asciidoctor/core");
const asciidoctor = library.convert ? library : library.default();

const escaped = (text) => text.replaceAll("<", "&lt;");
const unknown = (value) => `<i title="${JSON.stringify(value).replace(/\W/g, " ")}"></i>`;

function html(node) {
  const inner = (node.children ?? []).map(html).join(" ");
  if (node.type === "code") return `${unknown(node.meta)}<pre>${escaped(node.value)}</pre>`;
  if (node.type === "text" || node.type === "inlineCode") return escaped(node.value);
  if (node.type === "delete" || ["del", "s"].includes(node.name)) return `<del>${inner}</del>`;
  if (node.type.endsWith("Expression")) return node.data.estree.body.length ? unknown(node.value) : "";
  if (node.type === "definition") return "";
  return unknown([node.attributes, node.alt, node.title, node.value]) + inner;
}

const found = {};
for (const [path, content] of Object.entries(await json(process.stdin))) {
  try {
    found[path] = path.endsWith(".mdx")
      ? html(mdx.parse(content))
      : await asciidoctor.convert(content, { safe: "secure", attributes: { showtitle: true } });
  } catch {}
}
process.stdout.write(JSON.stringify(found));
